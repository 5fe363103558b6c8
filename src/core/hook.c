#include "core/core.h"

typedef struct {
    koma_call public;
    koma_entry entry;
    void *arg;
    const koma_member *bypass;
    size_t next_wrapper;
} call_in_progress;

static bool is_live(const koma_entry *entry) { return entry->owner && entry->owner->on; }

// Takes the entry by value, because the function may add to its list and so move it.
static void invoke(koma_engine *k, koma_entry entry, void *arg) {
    koma_member *caller = k->current;
    k->current = entry.owner;
    entry.owner->calls++;
    entry.fn(k, entry.item, arg);
    entry.owner->calls--;
    k->current = caller;
}

void koma_call_proceed(koma_engine *k, koma_call *call) {
    call_in_progress *progress = (call_in_progress *)call;
    const koma_list *wrappers = k->hot.call;
    while (progress->next_wrapper < wrappers->settled) {
        const koma_entry *wrapper = &wrappers->entries.items[progress->next_wrapper++];
        if (!is_live(wrapper) || wrapper->owner == progress->bypass) continue;
        invoke(k, *wrapper, call);
        return;
    }
    invoke(k, progress->entry, progress->arg);
}

void koma_entry_call(koma_engine *k, const char *hook, koma_entry entry, void *arg,
                     const koma_member *bypass) {
    call_in_progress progress = {{hook, entry.owner->name}, entry, arg, bypass, 0};
    uint32_t calls = entry.owner->calls;
    koma_world world = k->world;
    koma_list_tidy(k->hot.call);
    k->hot.call->running++;
    koma_call_proceed(k, &progress.public);
    k->hot.call->running--;
    // A crash guard may have jumped out of the call.
    entry.owner->calls = calls;
    k->world = world;
}

void koma_list_run(koma_engine *k, koma_list *list, void *arg) {
    if (!list || !list->entries.count) return;
    if (list->untidy) koma_list_tidy(list);
    list->running++;
    for (size_t i = 0; i < list->settled; i++) {
        const koma_entry *entry = &list->entries.items[i];
        if (!is_live(entry)) continue;
        if (k->hot.call->entries.count)
            koma_entry_call(k, list->name, *entry, arg, NULL);
        else
            invoke(k, *entry, arg);
    }
    list->running--;
}

void koma_hook_run(koma_engine *k, const char *hook, void *arg) {
    koma_list_run(k, koma_list_find(k, KOMA_LIST_HOOK, hook), arg);
}

void koma_hook_run_as_start(koma_engine *k, const char *hook, void *arg) {
    koma_world world = k->world;
    if (!koma_world_check(k, KOMA_HOST, __func__)) return;
    k->world = KOMA_START;
    koma_hook_run(k, hook, arg);
    k->world = world;
}

bool koma_hook_add(koma_engine *k, const char *hook, koma_hook_fn fn, void *user, int priority) {
    if (!fn) return koma_misuse(k, "%s added no function to the hook %s", k->current->name, hook);
    return koma_list_add(k, KOMA_LIST_HOOK, hook, fn, user, priority);
}

void koma_hook_remove(koma_engine *k, const char *hook, koma_hook_fn fn, void *user) {
    koma_list *list = koma_list_find(k, KOMA_LIST_HOOK, hook);
    for (size_t i = 0; list && i < list->entries.count; i++) {
        koma_entry *entry = &list->entries.items[i];
        if (entry->fn != fn || entry->item != user) continue;
        entry->owner = NULL;
        list->untidy = true;
    }
}
