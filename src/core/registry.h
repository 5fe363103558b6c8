// The one table behind hooks, services, commands, settings and state blocks: named lists of
// entries, each owned by a plugin and kept in a defined order.
#ifndef KOMA_SRC_CORE_REGISTRY_H
#define KOMA_SRC_CORE_REGISTRY_H

#include <koma/hook.h>
#include <koma/plugin.h>
#include <koma/setting.h>

typedef struct koma_member koma_member;

// Each kind has its own names, so a channel in a recording can never reach a hook.
typedef enum {
    KOMA_LIST_PLUGIN,
    KOMA_LIST_HOOK,
    KOMA_LIST_POST,
    KOMA_LIST_CUE,
    KOMA_LIST_SERVICE,
    KOMA_LIST_COMMAND,
    KOMA_LIST_SETTING,
    KOMA_LIST_BLOCK,
} koma_list_kind;

typedef struct {
    koma_member *owner; // NULL once removed
    koma_hook_fn fn;
    void *item;
    int priority;
    uint32_t serial;
} koma_entry;

// Lists live as long as the engine. One that is being run only grows, and is tidied afterwards.
typedef struct koma_list {
    struct koma_list *next_in_bucket, *next;
    KOMA_ARRAY(koma_entry) entries;
    size_t settled; // this many entries are in order
    uint32_t key, running;
    koma_list_kind kind;
    bool untidy;
    koma_source source; // of a setting's `value`
    void *value;        // a plugin's koma_member, or the text offered for a setting
    char name[];
} koma_list;

typedef struct {
    koma_list **buckets, *all;
    size_t bucket_count, list_count;
    uint32_t serial;
} koma_registry;

koma_list *koma_list_find(const koma_engine *k, koma_list_kind kind, const char *name);
// Finds it or makes it. Like all that allocates here, it reports when memory runs out.
koma_list *koma_list_make(koma_engine *k, koma_list_kind kind, const char *name);
// Adds an entry that the current plugin owns.
bool koma_list_add(koma_engine *k, koma_list_kind kind, const char *name, koma_hook_fn fn,
                   void *item, int priority);
// Drops removed entries and sorts the rest, unless the list is being run.
void koma_list_tidy(koma_list *list);

// Copies `item` into memory that the current plugin owns, to be found by name and by index.
void *koma_registry_publish(koma_engine *k, koma_list_kind kind, const char *name, const void *item,
                            size_t size);
// The last entry under `name`, or NULL.
const koma_entry *koma_registry_top(koma_engine *k, koma_list_kind kind, const char *name);
// The item of that entry, and the item at `index` among all that were published.
void *koma_registry_find(koma_engine *k, koma_list_kind kind, const char *name);
void *koma_registry_at(koma_engine *k, koma_list_kind kind, size_t index);

// Removes what `owner` added, if anything, and has every list sorted again.
void koma_registry_sweep(koma_engine *k, const koma_member *owner);
void koma_registry_free(koma_engine *k);

#endif
