// The plugin, and its public functions.
#include "internal.h"

#include <koma/loop.h>
#include <koma/setting.h>
#include <koma/ui.h>

#include <limits.h>
#include <string.h>

reloader *koma_reload_enter(koma_engine *k, const char *caller) {
    return koma_plugin_data(k, koma_reload_plugin(), KOMA_HOST, caller);
}

typedef struct {
    const char *path;
    const koma_plugin *plugin;
    koma_library *library;
    koma_error *error;
} opening;

static void open_copy(void *user) {
    opening *job = user;
    job->plugin = koma_plugin_open_copy(job->path, &job->library, job->error);
}

const koma_plugin *koma_reload_open(reloader *self, const char *path, koma_error *error) {
    opening job = {.path = path, .error = error};
    koma_reload_guard(self);
    if (!koma_array_reserve(self->allocator, &self->libraries, 1u))
        koma_error_set(error, "out of memory");
    else if (!koma_guard_call(open_copy, &job, error))
        koma_error_set(error, "%s crashed as it was loaded: %s", path, error->message);
    else if (job.plugin)
        self->libraries.items[self->libraries.count++] = job.library;
    return job.plugin;
}

bool koma_reload(koma_engine *k, const koma_plugin *plugin, koma_reload_way way) {
    reloader *self = koma_reload_enter(k, __func__);
    return self && koma_reload_swap(self, plugin, way, NULL);
}

bool koma_reload_load(reloader *self, const char *path, koma_reload_way way,
                      const koma_plugin **opened) {
    koma_error error;
    const koma_plugin *plugin = koma_reload_open(self, path, &error);
    if (!plugin)
        return koma_reload_report(self, KOMA_RELOAD_REFUSED, "%s. The old code goes on",
                                  error.message);
    if (opened && (!*opened || (plugin->name && strcmp(plugin->name, (*opened)->name) == 0)))
        *opened = plugin;
    return koma_reload_swap(self, plugin, way, NULL);
}

bool koma_reload_file(koma_engine *k, const char *path, koma_reload_way way) {
    reloader *self = koma_reload_enter(k, __func__);
    return self && koma_reload_load(self, path, way, NULL);
}

bool koma_reload_undo(koma_engine *k) {
    reloader *self = koma_reload_enter(k, __func__);
    return self && koma_reload_go_back(self);
}

koma_reload_status koma_reload_measure(koma_engine *k) {
    const reloader *self = koma_reload_enter(k, __func__);
    if (!self) return (koma_reload_status){.message = ""};
    const notice *note = &self->notice;
    return (koma_reload_status){note->outcome, note->count, note->message.message,
                                self->watcher.building};
}

static void serve_request(reloader *self) {
    request requested = self->requested;
    self->requested = REQUEST_NONE;
    if (requested == REQUEST_UNDO) koma_reload_go_back(self);
    if (requested == REQUEST_RERUN) koma_reload_swap(self, NULL, KOMA_RELOAD_RERUN, NULL);
    if (requested == REQUEST_RELOAD && !koma_reload_watch_all(self))
        koma_log(self->k, KOMA_LOG_INFO, "no library has changed");
}

static void on_host(koma_engine *k, void *user, void *arg) {
    (void)arg;
    reloader *self = user;
    if (self->crash.pending) koma_reload_recover(self);
    if (self->requested) serve_request(self);
    koma_reload_watch_step(self);
    const char *task = koma_reload_overdue_task(self);
    if (task)
        koma_reload_swap(
            self, NULL, KOMA_RELOAD_RERUN,
            koma_path_format("the task %s is not durable, and was still on the old code", task)
                .text);
    if (self->halted) koma_loop_hold(k);
    koma_reload_notice_step(self);
}

// The next step must not begin with a crash still holding everything back.
static void on_settle(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    reloader *self = user;
    if (self->crash.pending && !self->swapping) koma_reload_recover(self);
}

// A failed game is not saved on its way out.
static void on_finish(koma_engine *k, void *user, void *arg) {
    const reloader *self = user;
    on_settle(k, user, arg);
    if (self->halted && !koma_exit_status(k))
        koma_fail(k, "the game did not recover from its crash");
}

static void on_started(koma_engine *k, void *user, void *plugin) {
    (void)k;
    reloader *self = user;
    koma_reload_note_pristine(self, plugin);
    if (!self->swapping) self->previous.valid = false;
}

static void on_unload(koma_engine *k, void *user, void *plugin) {
    (void)k, (void)plugin;
    reloader *self = user;
    if (!self->swapping) self->previous.valid = false;
}

static void on_ready(koma_engine *k, void *self, void *arg) {
    (void)k, (void)arg;
    koma_reload_note_opening(self);
}

static void on_origin(koma_engine *k, void *user, void *origin) {
    (void)user;
    koma_reload_watch(k, origin);
}

static void on_watch_changed(koma_engine *k, void *user) {
    (void)k;
    reloader *self = user;
    if (self->watching) koma_reload_guard(self);
}

static void add_settings(koma_engine *k, reloader *self) {
    static const char *const ways[] = {"auto", "keep", "rerun", NULL};
    self->patience = 5;
    koma_setting_add(k, &(koma_setting){"reload.watch", "Builds and reloads on each save",
                                        .boolean = &self->watching, .changed = on_watch_changed,
                                        .user = self});
    koma_setting_add(k, &(koma_setting){"reload.way",
                                        "Whether a reload keeps the state or runs the input again",
                                        .integer = &self->way, .choices = ways});
    koma_setting_add(k, &(koma_setting){"reload.patience",
                                        "Seconds that a task may stay on old code before a re-run",
                                        .integer = &self->patience, .max = 86400});
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    reloader *self = data;
    self->k = k;
    self->allocator = koma_engine_allocator(k);
    add_settings(k, self);
    koma_reload_assume_pristine(self);
    koma_reload_commands_start(self);
    koma_hook_add(k, KOMA_ON_HOST, on_host, self, INT_MIN);
    koma_hook_add(k, KOMA_ON_FRAME, on_settle, self, INT_MIN);
    koma_hook_add(k, KOMA_ON_FINISH, on_finish, self, INT_MIN);
    koma_hook_add(k, KOMA_ON_STARTED, on_started, self, 0);
    koma_hook_add(k, KOMA_ON_UNLOAD, on_unload, self, 0);
    koma_hook_add(k, KOMA_ON_READY, on_ready, self, INT_MAX);
    koma_hook_add(k, KOMA_ON_KEPT, koma_reload_restart_tasks, self, INT_MIN);
    koma_hook_add(k, KOMA_ON_ORIGIN, on_origin, self, 0);
    koma_hook_add(k, KOMA_ON_UI, koma_reload_notice_draw, self, 100);
    on_watch_changed(k, self);
    // A hash for each tick lets a re-run name the very first that differs.
    if (self->watching) koma_setting_offer(k, "replay.check_ticks", "1", KOMA_FROM_DEFAULT);
}

static bool runs_loaded_code(const reloader *self) {
    const koma_plugin *plugin;
    for (size_t i = 0; (plugin = koma_plugin_at(self->k, i)); i++)
        if (koma_builtin_find(plugin->name) != plugin) return true;
    return false;
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)k, (void)state;
    reloader *self = data;
    koma_reload_watch_stop(self);
    koma_reload_unguard(self);
    koma_checkpoint_free(self, &self->previous);
    koma_checkpoint_free(self, &self->next);
    if (!runs_loaded_code(self))
        while (self->libraries.count)
            koma_library_close(self->libraries.items[--self->libraries.count]);
    void *arrays[] = {self->group.items,    self->switched.items,  self->libraries.items,
                      self->pristine.items, self->lingering.items, self->openers.items};
    for (size_t i = 0; i < KOMA_COUNT(arrays); i++) koma_free(self->allocator, arrays[i]);
}

const koma_plugin *koma_reload_plugin(void) {
    static const char *const needs[] = {"assets", NULL};
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "reload",
        .version = KOMA_VERSION,
        .summary = "Builds and loads new code while the game runs",
        .needs = needs,
        .priority = -99, // it sees all that have state start, and outlasts them
        .flags = KOMA_PLUGIN_DEVELOPMENT,
        .data_size = sizeof(reloader),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
