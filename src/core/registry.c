#include "core/core.h"

#include <stdlib.h>
#include <string.h>

uint32_t koma_name_key(const char *name) {
    uint32_t key = 2166136261u; // FNV-1a
    for (; *name; name++) key = (key ^ (uint8_t)*name) * 16777619u;
    return key ? key : 1;
}

koma_list *koma_list_find(const koma_engine *k, koma_list_kind kind, const char *name) {
    const koma_registry *registry = &k->registry;
    if (!registry->buckets) return NULL;
    uint32_t key = koma_name_key(name);
    koma_list *list = registry->buckets[key & (registry->bucket_count - 1)];
    while (list && (list->key != key || list->kind != kind || strcmp(list->name, name) != 0))
        list = list->next_in_bucket;
    return list;
}

static void file_in_bucket(koma_registry *registry, koma_list *list) {
    koma_list **bucket = &registry->buckets[list->key & (registry->bucket_count - 1)];
    list->next_in_bucket = *bucket;
    *bucket = list;
}

static bool add_buckets(koma_engine *k) {
    koma_registry *registry = &k->registry;
    size_t count = registry->bucket_count ? registry->bucket_count * 4 : 64;
    koma_list **buckets = koma_core_alloc(k, count * sizeof *buckets);
    if (!buckets) return false;
    koma_free(&k->allocator, registry->buckets);
    registry->buckets = buckets;
    registry->bucket_count = count;
    for (koma_list *list = registry->all; list; list = list->next) file_in_bucket(registry, list);
    return true;
}

koma_list *koma_list_make(koma_engine *k, koma_list_kind kind, const char *name) {
    koma_registry *registry = &k->registry;
    koma_list *list = koma_list_find(k, kind, name);
    if (list) return list;
    if (registry->list_count == registry->bucket_count && !add_buckets(k)) return NULL;
    size_t name_size = strlen(name) + 1;
    list = koma_core_alloc(k, sizeof *list + name_size);
    if (!list) return NULL;
    memcpy(list->name, name, name_size);
    list->key = koma_name_key(name);
    list->kind = kind;
    list->next = registry->all;
    registry->all = list;
    registry->list_count++;
    file_in_bucket(registry, list);
    return list;
}

bool koma_list_add(koma_engine *k, koma_list_kind kind, const char *name, koma_hook_fn fn,
                   void *item, int priority) {
    koma_list *list = koma_list_make(k, kind, name);
    if (!list) return false;
    koma_entry *entry = koma_array_push(&k->allocator, &list->entries);
    if (!entry) return koma_core_out_of_memory(k);
    *entry = (koma_entry){k->current, fn, item, priority, k->registry.serial++};
    list->untidy = true;
    return true;
}

static int entry_order(const void *left, const void *right) {
    const koma_entry *a = left, *b = right;
    if (a->priority != b->priority) return a->priority < b->priority ? -1 : 1;
    if (a->owner != b->owner) return a->owner->rank < b->owner->rank ? -1 : 1;
    return a->serial < b->serial ? -1 : 1;
}

void koma_list_tidy(koma_list *list) {
    if (!list->untidy || list->running) return;
    koma_entry *entries = list->entries.items;
    size_t kept = 0;
    bool sorted = true;
    for (size_t i = 0; i < list->entries.count; i++) {
        if (!entries[i].owner) continue;
        if (kept && entry_order(&entries[kept - 1], &entries[i]) > 0) sorted = false;
        entries[kept++] = entries[i];
    }
    if (!sorted) qsort(entries, kept, sizeof *entries, entry_order);
    list->entries.count = list->settled = kept;
    list->untidy = false;
}

// The list with no name holds every item of its kind.
void *koma_registry_publish(koma_engine *k, koma_list_kind kind, const char *name, const void *item,
                            size_t size) {
    if (!name || !*name) {
        koma_refuse(k, "%s added something with no name", k->current->name);
        return NULL;
    }
    void *copy = koma_member_alloc(k, size);
    if (!copy) return NULL;
    memcpy(copy, item, size);
    bool added =
        koma_list_add(k, kind, name, NULL, copy, 0) && koma_list_add(k, kind, "", NULL, copy, 0);
    return added ? copy : NULL;
}

const koma_entry *koma_registry_top(koma_engine *k, koma_list_kind kind, const char *name) {
    koma_list *list = *name ? koma_list_find(k, kind, name) : NULL;
    if (list) koma_list_tidy(list);
    return list && list->settled ? &list->entries.items[list->settled - 1] : NULL;
}

void *koma_registry_find(koma_engine *k, koma_list_kind kind, const char *name) {
    const koma_entry *entry = koma_registry_top(k, kind, name);
    return entry && entry->owner->on ? entry->item : NULL;
}

void *koma_registry_at(koma_engine *k, koma_list_kind kind, size_t index) {
    koma_list *list = koma_list_find(k, kind, "");
    if (list) koma_list_tidy(list);
    return list && index < list->settled ? list->entries.items[index].item : NULL;
}

void koma_registry_sweep(koma_engine *k, const koma_member *owner) {
    for (koma_list *list = k->registry.all; list; list = list->next) {
        for (size_t i = 0; i < list->entries.count; i++)
            if (list->entries.items[i].owner == owner) list->entries.items[i].owner = NULL;
        list->untidy = true;
    }
}

void koma_registry_free(koma_engine *k) {
    for (koma_list *list = k->registry.all, *next; list; list = next) {
        next = list->next;
        koma_free(&k->allocator, list->entries.items);
        koma_free(&k->allocator, list->value);
        koma_free(&k->allocator, list);
    }
    koma_free(&k->allocator, k->registry.buckets);
}
