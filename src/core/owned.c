// The memory that a plugin owns, and what is set aside while it is suspended.
#include "core/core.h"

#include <string.h>

union koma_owned {
    struct {
        union koma_owned *next;
        size_t size;
        uint32_t key; // 0 unless it can be set aside
    };
    max_align_t alignment;
};

static union koma_owned *take_spare(koma_engine *k, uint32_t key, size_t size) {
    for (union koma_owned **link = &k->spares; *link; link = &(*link)->next) {
        union koma_owned *spare = *link;
        if (spare->key != key || spare->size != size) continue;
        *link = spare->next;
        memset(spare + 1, 0, size);
        return spare;
    }
    return NULL;
}

void *koma_member_alloc_keyed(koma_engine *k, uint32_t key, size_t size) {
    size_t total = size + sizeof(union koma_owned);
    union koma_owned *owned = key ? take_spare(k, key, size) : NULL;
    if (!owned) owned = koma_core_alloc(k, total < size ? SIZE_MAX : total);
    if (!owned) return NULL;
    *owned = (union koma_owned){.next = k->current->owned, .size = size, .key = key};
    k->current->owned = owned;
    return owned + 1;
}

void *koma_member_alloc(koma_engine *k, size_t size) { return koma_member_alloc_keyed(k, 0, size); }

static void give_up(koma_engine *k, union koma_owned **list, bool suspending) {
    while (*list) {
        union koma_owned *owned = *list;
        *list = owned->next;
        if (suspending && owned->key) {
            owned->next = k->spares;
            k->spares = owned;
        } else {
            koma_free(&k->allocator, owned);
        }
    }
}

void koma_member_free(koma_engine *k, koma_member *member, bool suspending) {
    give_up(k, &member->owned, suspending);
    member->state = member->data = NULL;
}

void koma_plugin_free_spares(koma_engine *k) { give_up(k, &k->spares, false); }
