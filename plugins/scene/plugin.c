// The scenes that have been declared, and calling them.
#include "internal.h"

#include <koma/setting.h>
#include <koma/state.h>

#include <string.h>

// After the game's own tick and before its tasks; then after those too.
enum { TICK_PRIORITY = KOMA_TASK_HOOK_PRIORITY / 2, CHANGE_PRIORITY = 2 * KOMA_TASK_HOOK_PRIORITY };

scene_host *koma_scene_enter(koma_engine *k, unsigned worlds, const char *caller) {
    return koma_plugin_data(k, koma_scene_plugin(), worlds, caller);
}

const scene_record *koma_scene_find(const scene_host *host, uint32_t key) {
    const scene_record *record = host->newest;
    while (record && (record->key != key || record->is_view)) record = record->older;
    return record;
}

bool koma_scene_check_name(koma_engine *k, const scene_host *host, const char *name) {
    if (koma_scene_find(host, koma_name_key(name))) return true;
    koma_guess guess = {.typo = name};
    for (const scene_record *record = host->newest; record; record = record->older)
        koma_guess_consider(&guess, record->desc.name);
    return koma_refuse_unknown(k, "scene", &guess);
}

static void dispatch(koma_engine *k, void *user, void *arg) {
    const koma_scene_desc *desc = user;
    scene_call call = *(const scene_call *)arg;
    if (call == SCENE_ENTER && desc->enter) desc->enter(k, desc->user);
    if (call == SCENE_TICK && desc->tick) desc->tick(k, desc->user);
    if (call == SCENE_DRAW && desc->draw) desc->draw(k, desc->user);
    if (call == SCENE_LEAVE && desc->leave) desc->leave(k, desc->user);
}

void koma_scene_call(koma_engine *k, const scene_host *host, uint32_t key, scene_call call) {
    const scene_record *record = koma_scene_find(host, key);
    if (record) koma_hook_run(k, record->hook, &call);
}

static bool add(koma_engine *k, scene_host *host, const koma_scene_desc *desc, bool is_view) {
    scene_record *record = koma_alloc(koma_engine_allocator(k), 1, sizeof *record);
    if (!record) return koma_refuse(k, "out of memory");
    const char *plugin = koma_plugin_current(k);
    *record = (scene_record){host->newest,          *desc,   koma_name_key(desc->name),
                             koma_name_key(plugin), is_view, SCENE_HOOK_PREFIX};
    record->desc.name =
        memcpy(record->hook + strlen(SCENE_HOOK_PREFIX), desc->name, strlen(desc->name));
    const koma_block *state = koma_block_find(k, plugin);
    if (!desc->user && state) record->desc.user = state->memory;
    host->newest = record;
    return koma_hook_add(k, record->hook, dispatch, &record->desc, is_view ? -1 : 0);
}

bool koma_scene_add(koma_engine *k, const koma_scene_desc *desc) {
    scene_host *host = koma_scene_enter(k, KOMA_HOST, __func__);
    if (!host) return false;
    if (!desc->name || !*desc->name || strlen(desc->name) >= SCENE_NAME_SIZE)
        return koma_refuse(k, "a scene needs a name of up to %d bytes", SCENE_NAME_SIZE - 1);
    if (koma_scene_find(host, koma_name_key(desc->name)))
        return koma_refuse(k, "there is already a scene called \"%s\"", desc->name);
    return add(k, host, desc, false);
}

bool koma_scene_add_view(koma_engine *k, const char *name,
                         void (*draw)(koma_engine *k, const void *user), void *user) {
    scene_host *host = koma_scene_enter(k, KOMA_HOST, __func__);
    return host && koma_scene_check_name(k, host, name) &&
           add(k, host, &(koma_scene_desc){name, .draw = draw, .user = user}, true);
}

// Forgets one plugin's scenes, or with 0 everyone's. The stack keeps their names, so a plugin that
// is reloaded finds it as it was.
static void forget(koma_engine *k, scene_host *host, uint32_t owner) {
    for (scene_record **link = &host->newest, *record; (record = *link);) {
        if (owner && record->owner != owner) {
            link = &record->older;
            continue;
        }
        *link = record->older;
        koma_hook_remove(k, record->hook, dispatch, &record->desc);
        koma_free(koma_engine_allocator(k), record);
    }
}

static void on_unload(koma_engine *k, void *host, void *plugin) {
    forget(k, host, koma_name_key(((const koma_plugin *)plugin)->name));
}

static void start(koma_engine *k, void *state, void *data) {
    scene_host *host = data;
    host->state = state;
    koma_hook_add(k, KOMA_ON_TICK, koma_scene_on_tick, host, TICK_PRIORITY);
    koma_hook_add(k, KOMA_ON_TICK, koma_scene_on_tick_end, host, CHANGE_PRIORITY);
    koma_hook_add(k, KOMA_ON_UNLOAD, on_unload, host, 0);
    koma_scene_drawing_start(k, host);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    forget(k, data, 0);
}

KOMA_TYPE(stay_type, scene_stay, KOMA_FIELD(scene_stay, key), KOMA_FIELD(scene_stay, serial),
          KOMA_FIELD(scene_stay, ticks));
KOMA_TYPE(stack_type, scene_stack, KOMA_FIELD(scene_stack, depth),
          KOMA_LIST_FIELD(scene_stack, stays, depth, stay_type));
KOMA_TYPE(curtain_type, scene_curtain, KOMA_FIELD(scene_curtain, closed),
          KOMA_FIELD(scene_curtain, length), KOMA_FIELD(scene_curtain, color),
          KOMA_FIELD(scene_curtain, kind));
KOMA_TYPE(state_type, scene_state, KOMA_STRUCT_FIELD(scene_state, now, stack_type),
          KOMA_STRUCT_FIELD(scene_state, next, stack_type), KOMA_FIELD(scene_state, serials),
          KOMA_STRUCT_FIELD(scene_state, curtain, curtain_type), KOMA_FIELD(scene_state, changing));

const koma_plugin *koma_scene_plugin(void) {
    static const char *const needs[] = {"?task", "?draw", NULL};
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "scene",
        .version = KOMA_VERSION,
        .summary = "A stack of screens, with transitions",
        .needs = needs,
        .state_size = sizeof(scene_state),
        .state_type = &state_type,
        .data_size = sizeof(scene_host),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
