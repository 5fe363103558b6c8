#include "core/core.h"

void *koma_block_add(koma_engine *k, const char *name, size_t size, const koma_type *type) {
    koma_error error;
    bool ok = false;
    if (!k->starting)
        koma_error_set(&error, "only a plugin's start can add state");
    else if (koma_block_find(k, name))
        koma_error_set(&error, "another state block has that name");
    else if (type && type->size != size)
        koma_error_set(&error, "its size is not that of %s, which describes it", type->name);
    else
        ok = !type || koma_type_check(type, &error);
    if (!ok) {
        koma_refuse(k, "state %s: %s", name, error.message);
        return NULL;
    }

    void *memory = koma_member_alloc_keyed(k, koma_name_key(name), size);
    koma_block block = {name, k->current->name, type, memory, size};
    if (!block.memory || !koma_registry_publish(k, KOMA_LIST_BLOCK, name, &block, sizeof block))
        return NULL;
    k->layout++;
    k->spans_are_whole = false;
    return block.memory;
}

const koma_block *koma_block_find(koma_engine *k, const char *name) {
    return koma_registry_find(k, KOMA_LIST_BLOCK, name);
}

const koma_block *koma_block_at(koma_engine *k, size_t index) {
    return koma_registry_at(k, KOMA_LIST_BLOCK, index);
}
