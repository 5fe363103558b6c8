#include "core/core.h"

#include <string.h>

void *koma_snapshot_put(koma_engine *k, koma_snapshot *snapshot, size_t size) {
    if (!koma_array_reserve(&k->allocator, &snapshot->bytes, size)) {
        snapshot->incomplete = true;
        return NULL;
    }
    snapshot->bytes.count += size;
    return snapshot->bytes.items + snapshot->bytes.count - size;
}

const void *koma_snapshot_take(koma_snapshot *snapshot, size_t size) {
    snapshot->cursor += size;
    return snapshot->bytes.items + snapshot->cursor - size;
}

// Saving and restoring are one walk, which copies whole stretches and jumps over the dead end of
// each list. A list's length comes before it, so in a restore it is already in place.
typedef struct {
    koma_engine *k;
    koma_snapshot *snapshot;
    bool restoring;
    uint8_t *done; // the block is copied up to here
} copier;

static void copy_up_to(copier *c, uint8_t *end) {
    size_t size = (size_t)(end - c->done);
    if (!size) return;
    if (c->restoring) {
        memcpy(c->done, koma_snapshot_take(c->snapshot, size), size);
    } else {
        void *room = koma_snapshot_put(c->k, c->snapshot, size);
        if (room) memcpy(room, c->done, size);
    }
    c->done = end;
}

// Jumping over less than this costs more than copying it.
enum { WORTH_SKIPPING = 512 };

static void copy_lists(copier *c, const koma_type *type, uint8_t *base) {
    for (size_t i = 0; i < type->field_count; i++) {
        const koma_field *field = &type->fields[i];
        if (field->size < WORTH_SKIPPING) continue;
        uint8_t *items = base + field->offset;
        if (field->length_back) {
            if (c->restoring) copy_up_to(c, items);
            copy_up_to(c, items + koma_field_length(field, base) * koma_field_item_size(field));
            c->done = items + field->size;
        } else if (field->type && field->type->size == field->size) {
            copy_lists(c, field->type, items);
        }
    }
}

static void copy_blocks(copier c) {
    koma_list *blocks = koma_list_find(c.k, KOMA_LIST_BLOCK, "");
    koma_list_tidy(blocks);
    for (size_t i = 0; i < blocks->settled; i++) {
        const koma_block *block = blocks->entries.items[i].item;
        if (koma_names_include(c.snapshot->without, block->plugin)) continue;
        c.done = block->memory;
        if (block->type) copy_lists(&c, block->type, block->memory);
        copy_up_to(&c, (uint8_t *)block->memory + block->size);
    }
}

static uint64_t layout_of(const koma_engine *k, const koma_snapshot *snapshot) {
    if (!snapshot->without) return k->layout;
    uint64_t layout = 0;
    for (size_t i = 0; i < k->members.count; i++) {
        const koma_member *member = k->members.items[i];
        if (!koma_names_include(snapshot->without, member->name))
            layout = layout * UINT32_MAX + member->started_at;
    }
    return layout;
}

bool koma_snapshot_save(koma_engine *k, koma_snapshot *snapshot) {
    if (!koma_world_check(k, KOMA_HOST, __func__)) return false;
    snapshot->bytes.count = 0;
    snapshot->engine = k;
    snapshot->layout = layout_of(k, snapshot);
    snapshot->tick = k->state->tick;
    snapshot->incomplete = false;
    copy_blocks((copier){.k = k, .snapshot = snapshot});
    koma_hook_run(k, KOMA_ON_SNAPSHOT, snapshot);
    return !snapshot->incomplete || koma_core_out_of_memory(k);
}

bool koma_snapshot_restore(koma_engine *k, const koma_snapshot *snapshot) {
    if (!koma_world_check(k, KOMA_HOST, __func__)) return false;
    if (snapshot->engine != k || snapshot->incomplete)
        return koma_refuse(k, "this engine did not save that snapshot");
    if (snapshot->layout != layout_of(k, snapshot))
        return koma_refuse(k, "the plugins have changed since that snapshot");
    koma_snapshot reader = *snapshot;
    reader.cursor = 0;
    copy_blocks((copier){.k = k, .snapshot = &reader, .restoring = true});
    koma_hook_run(k, KOMA_ON_RESTORE, &reader);
    koma_hook_run(k, KOMA_ON_RESTORED, NULL);
    return true;
}

void koma_snapshot_free(koma_engine *k, koma_snapshot *snapshot) {
    koma_free(&k->allocator, snapshot->bytes.items);
    *snapshot = (koma_snapshot){.engine = NULL};
}
