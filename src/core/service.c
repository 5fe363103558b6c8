#include "core/core.h"

#include <koma/service.h>

#include <string.h>

typedef void (*any_function)(void);

bool koma_service_add(koma_engine *k, const koma_service *table) {
    if (!table->name || table->size < sizeof *table)
        return koma_refuse(k, "a service table must begin with KOMA_PROVIDES or KOMA_WRAPS");
    return koma_list_add(k, KOMA_LIST_SERVICE, table->name, NULL, (void *)table, 0);
}

// Walks the providers of one version from the top down. `*left` starts as SIZE_MAX.
static const koma_service *next_provider(koma_list *list, uint32_t version, size_t *left) {
    if (!list) return NULL;
    koma_list_tidy(list);
    if (*left > list->settled) *left = list->settled;
    while (*left) {
        const koma_entry *entry = &list->entries.items[--*left];
        const koma_service *table = entry->item;
        if (entry->owner->on && table->version == version) return table;
    }
    return NULL;
}

static bool has_function(const koma_service *table, size_t offset) {
    any_function function = NULL;
    if (offset + sizeof function <= table->size)
        memcpy(&function, (const char *)table + offset, sizeof function);
    return function != NULL;
}

const void *koma_service_find(koma_engine *k, const char *name, uint32_t version,
                              size_t function_offset, const void *above) {
    koma_list *list = koma_list_find(k, KOMA_LIST_SERVICE, name);
    size_t left = SIZE_MAX;
    for (const koma_service *table; (table = next_provider(list, version, &left));) {
        if (above) {
            if (table == above) above = NULL;
            continue;
        }
        if (has_function(table, function_offset)) return table;
        if (!table->wraps) break;
    }
    return NULL;
}

const void *koma_service_at(koma_engine *k, const char *name, uint32_t version, size_t index) {
    koma_list *list = koma_list_find(k, KOMA_LIST_SERVICE, name);
    size_t left = SIZE_MAX;
    const koma_service *table = next_provider(list, version, &left);
    for (; table && index; index--) table = next_provider(list, version, &left);
    return table;
}
