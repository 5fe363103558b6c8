// Starting and stopping plugins.
#include "core/core.h"

#include <string.h>

bool koma_names_include(const char *const *names, const char *name) {
    for (; names && *names; names++)
        if (strcmp(*names, name) == 0) return true;
    return false;
}

static bool take_on(koma_engine *k, const koma_plugin *plugin) {
    if (!plugin->abi || !plugin->name || !*plugin->name)
        return koma_refuse(k, "a plugin needs a name and .abi = KOMA_ABI");
    if (plugin->abi > KOMA_ABI)
        return koma_refuse(k, "the %s plugin was built for a newer engine (ABI %u; this is %u)",
                           plugin->name, (unsigned)plugin->abi, KOMA_ABI);
    koma_list *list = koma_list_make(k, KOMA_LIST_PLUGIN, plugin->name);
    if (list && !list->value) list->value = koma_core_alloc(k, sizeof(koma_member));
    if (!list || !list->value) return false;

    koma_member *member = list->value;
    if (member->plugin == plugin) return true;
    if (member->plugin) return koma_refuse(k, "two plugins are called %s", plugin->name);
    if (!koma_array_reserve(&k->allocator, &k->members, 1u)) return koma_core_out_of_memory(k);
    *member = (koma_member){
        .name = list->name, .plugin = plugin, .fresh = true, .suspended = member->suspended};
    k->members.items[k->members.count++] = member;
    return true;
}

static bool take_on_needs(koma_engine *k, const koma_plugin *plugin, const char *const *without) {
    for (const char *const *need = plugin->needs; need && *need; need++) {
        if (**need == '?' || koma_member_find(k, *need)) continue;
        bool is_off = koma_names_include(without, *need);
        const koma_plugin *found = k->find && !is_off ? k->find(*need) : NULL;
        if (!found)
            return koma_refuse(k, "the %s plugin needs %s, which is %s", plugin->name, *need,
                               is_off ? "switched off" : "missing");
        if (!take_on(k, found)) return false;
    }
    return true;
}

typedef void (*life_fn)(koma_engine *k, void *state, void *data);

static void call_life_fn(koma_engine *k, void *user, void *function) {
    const koma_member *member = user;
    (*(life_fn *)function)(k, member->state, member->data);
}

static void call_in_start_world(koma_engine *k, koma_member *member, const char *name,
                                life_fn function) {
    if (!function) return;
    koma_world world = k->world;
    k->world = KOMA_START;
    koma_entry call = {.owner = member, .fn = call_life_fn, .item = member};
    koma_entry_call(k, name, call, &function, member);
    k->world = world;
}

static bool start_member(koma_engine *k, koma_member *member) {
    const koma_plugin *plugin = member->plugin;
    koma_member *caller = k->current;
    k->current = member;
    if (plugin->state_size)
        member->state = koma_block_add(k, member->name, plugin->state_size, plugin->state_type);
    if (plugin->data_size)
        member->data = koma_member_alloc_keyed(k, ~koma_name_key(member->name), plugin->data_size);
    k->current = caller;

    if (!k->start_failed) {
        member->on = true;
        member->started_at = ++k->layout;
        call_in_start_world(k, member, "start", plugin->start);
    }
    if (!k->start_failed) koma_hook_run(k, KOMA_ON_STARTED, (void *)plugin);
    if (k->start_failed && !k->error.is_usage)
        koma_error_set(&k->error, "%s cannot start: %s", member->name, k->error.message);
    return !k->start_failed;
}

static void stop_member(koma_engine *k, koma_member *member) {
    if (member->on) {
        koma_hook_run_as_start(k, KOMA_ON_UNLOAD, (void *)member->plugin);
        call_in_start_world(k, member, "stop", member->plugin->stop);
    }
    member->on = false;
    member->plugin = NULL;
    memset(k->shortcuts, 0, sizeof k->shortcuts);
    k->head.recent_plugin = NULL;
    k->layout++;
    k->spans_are_whole = false;
}

static void drop_member_at(koma_engine *k, size_t index, bool suspending) {
    koma_member **place = &k->members.items[index], *member = *place;
    stop_member(k, member);
    koma_registry_sweep(k, member);
    koma_member_free(k, member, suspending);
    member->suspended = suspending;
    memmove(place, place + 1, (--k->members.count - index) * sizeof *place);
}

static bool start_fresh(koma_engine *k, const koma_plugin *const *plugins,
                        const char *const *without) {
    size_t first = k->members.count;
    for (; plugins && *plugins; plugins++)
        if (!((*plugins)->name && koma_names_include(without, (*plugins)->name)) &&
            !take_on(k, *plugins))
            return false;
    for (size_t i = first; i < k->members.count; i++)
        if (!take_on_needs(k, k->members.items[i]->plugin, without)) return false;
    if (!koma_plugins_order(k)) return false;

    for (size_t i = 0; i < k->members.count; i++) {
        const koma_member *member = k->members.items[i];
        if (member->fresh && !koma_settings_offer(k, member->plugin->settings, KOMA_FROM_GAME))
            return false;
    }
    for (size_t i = 0; i < k->members.count; i++)
        if (k->members.items[i]->fresh && !start_member(k, k->members.items[i])) return false;
    return true;
}

bool koma_plugins_start(koma_engine *k, const koma_plugin *const *plugins,
                        const char *const *without) {
    uint64_t layout = k->layout;
    bool started = start_fresh(k, plugins, without);
    for (size_t i = k->members.count; i--;) {
        koma_member *member = k->members.items[i];
        if (member->fresh && !started) drop_member_at(k, i, member->suspended);
        member->fresh = false;
    }
    if (started) return true;
    koma_plugins_order(k);
    k->layout = layout;
    return false;
}

// For plugins that started in a running engine, after its layout was `since`.
static void tell_ready(koma_engine *k, uint64_t since) {
    koma_list *ready = koma_list_find(k, KOMA_LIST_HOOK, KOMA_ON_READY);
    if (!ready) return;
    koma_list_tidy(ready);
    ready->running++;
    for (size_t i = 0; i < ready->settled; i++) {
        koma_entry entry = ready->entries.items[i];
        if (entry.owner && entry.owner->started_at > since)
            koma_entry_call(k, ready->name, entry, NULL, NULL);
    }
    ready->running--;
}

bool koma_plugin_start(koma_engine *k, const koma_plugin *plugin) {
    return koma_plugin_start_all(k, KOMA_PLUGINS(plugin));
}

bool koma_plugin_start_all(koma_engine *k, const koma_plugin *const *plugins) {
    if (!*plugins) return true;
    if (!koma_world_check(k, KOMA_HOST, __func__)) return false;
    if (k->starting) return koma_refuse(k, "name %s in `needs` to start it", plugins[0]->name);
    uint64_t since = k->layout;
    k->starting = true;
    bool started = koma_plugins_start(k, plugins, NULL);
    k->starting = k->start_failed = false;
    if (started) tell_ready(k, since);
    return started || koma_refuse(k, "%s", k->error.message);
}

static bool stop_by_name(koma_engine *k, const char *name, bool suspending) {
    const koma_member *member = koma_member_find(k, name);
    if (!member) return koma_refuse(k, "no plugin called %s is on", name);
    if (member->calls || k->starting)
        return koma_refuse(k, "the %s plugin cannot stop in the middle of a call", name);
    size_t index = 0;
    for (size_t i = 0; i < k->members.count; i++) {
        const koma_member *other = k->members.items[i];
        if (other == member) index = i;
        if (koma_names_include(other->plugin->needs, name))
            return koma_refuse(k, "the %s plugin cannot stop: %s needs it", name, other->name);
    }
    drop_member_at(k, index, suspending);
    return true;
}

bool koma_plugin_stop(koma_engine *k, const char *name) {
    return koma_world_check(k, KOMA_HOST, __func__) && stop_by_name(k, name, false);
}

bool koma_plugin_suspend(koma_engine *k, const char *name) {
    return koma_world_check(k, KOMA_HOST, __func__) && stop_by_name(k, name, true);
}

// Nothing is swept, which would take a pass over every list for each plugin. Entries whose owner is
// off are skipped instead, so the memory that they point to stays until all have stopped.
void koma_plugins_stop_all(koma_engine *k) {
    size_t count = k->members.count;
    for (; k->members.count; k->members.count--)
        stop_member(k, k->members.items[k->members.count - 1]);
    for (size_t i = 0; i < count; i++) koma_member_free(k, k->members.items[i], false);
    koma_member_free(k, &k->root, false);
    koma_plugin_free_spares(k);
}
