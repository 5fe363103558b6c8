// The reload plugin's host data, and what its files share.
#ifndef KOMA_RELOAD_INTERNAL_H
#define KOMA_RELOAD_INTERNAL_H

#include <koma/guard.h>
#include <koma/reload.h>
#include <koma/replay.h>
#include <koma/serial.h>
#include <koma/thread.h>

// Plugins in the order that they start.
typedef KOMA_ARRAY(const koma_plugin *) plugin_list;

// A moment that the game can be put back to, on the code that it had or on other code.
typedef struct {
    bool valid;
    plugin_list plugins;            // the game and its add-ons
    KOMA_ARRAY(const char *) names; // theirs, and NULL
    koma_buffer state;              // theirs, by field name
    koma_snapshot rest;             // everyone else's, with the tasks
    koma_buffer log_bytes;
    koma_recording log;
    uint64_t shape, opening; // see koma_reload_shape, and `opening` below
} checkpoint;

// A library that is followed, and the sources that it is built from.
typedef struct {
    koma_origin origin;
    koma_file_info seen; // the library at the last look
    int64_t seen_ns;     // since when it has been so
    uint64_t scanned;    // a hash of the sources, written by the scanning thread
    uint64_t built;      // that hash when the last build began; 0 before the first scan
    bool stale;
} watched;

typedef struct {
    KOMA_ARRAY(watched) files;
    koma_thread scanner;
    bool scanning;
    int64_t scan_due_ns;
    koma_build build;
    size_t building; // the index of that file, plus 1; or 0
    int64_t building_since_ns;
} watcher;

// The first crash since the last was dealt with.
typedef struct {
    bool pending;
    bool in_tick;
    bool has_trace; // the guard caught it
    bool in_engine; // it was not in the game or an add-on
    koma_error reason, cause;
} crash;

typedef struct {
    koma_reload_outcome outcome;
    uint64_t count;
    koma_error message, headline; // of that outcome, and of what is shown
    char details[4096];           // the compiler's
    int64_t since_ns;
    bool shown;
    bool urgent;   // it stays until it is put right
    bool is_asset; // it is no outcome, but about an asset
} notice;

typedef enum { REQUEST_NONE, REQUEST_RELOAD, REQUEST_RERUN, REQUEST_UNDO } request;

typedef struct {
    koma_engine *k;
    const koma_allocator *allocator;
    bool watching;
    int32_t way, patience;
    request requested;

    plugin_list group;    // what a reload restarts
    plugin_list switched; // by the `plugin` command, to be found by name
    KOMA_ARRAY(koma_library *) libraries;
    koma_buffer pristine; // each built-in plugin's state as its own start left it
    uint64_t opening;     // a hash of their state as the game's start left it
    checkpoint previous, next;
    bool swapping;
    bool halted;       // the game's state is torn, so its code is not called
    bool paused_by_us; // and so the next good code unpauses

    // Tasks that were left on old code, and the tick by which they should have ended.
    KOMA_ARRAY(koma_id) lingering;
    uint64_t lingering_until;
    KOMA_ARRAY(uint32_t) openers; // keys of names

    koma_guard *guard;
    crash crash;
    watcher watcher;
    notice notice;
} reloader;

reloader *koma_reload_enter(koma_engine *k, const char *caller);
// Opens a copy of a library, which then stays mapped.
const koma_plugin *koma_reload_open(reloader *self, const char *path, koma_error *error);
// Opens it and swaps it in. If `opened` has its plugin's name, it becomes the new one first.
bool koma_reload_load(reloader *self, const char *path, koma_reload_way way,
                      const koma_plugin **opened);

// restart.c: the steps of a transaction. Those that fail leave the cause in koma_last_error.
bool koma_reload_is_restarted(const koma_plugin *plugin);
bool koma_reload_list_set(reloader *self, plugin_list *to, const plugin_list *from);
// Notes the plugins that are on as the group.
bool koma_reload_find_group(reloader *self);
void koma_reload_note_pristine(reloader *self, const koma_plugin *plugin);
// The same for those that were on before this plugin was.
void koma_reload_assume_pristine(reloader *self);
void koma_reload_note_opening(reloader *self);
// A hash of where the group's fields are, and what they are called.
uint64_t koma_reload_shape(reloader *self);
// Stops the group, puts all else back to the start, and starts the plugins of `group`.
bool koma_reload_restart(reloader *self);
bool koma_checkpoint_take(reloader *self, checkpoint *to);
// Lays a checkpoint's state over a group that has just restarted.
bool koma_checkpoint_apply(reloader *self, const checkpoint *from, koma_error *error);
void koma_checkpoint_free(reloader *self, checkpoint *point);

// swap.c: the transaction. `why` is a reason to re-run that the caller already has, or NULL.
bool koma_reload_swap(reloader *self, const koma_plugin *plugin, koma_reload_way way,
                      const char *why);
bool koma_reload_go_back(reloader *self);
// Deals with a pending crash.
void koma_reload_recover(reloader *self);

// crash.c
void koma_reload_guard(reloader *self);
void koma_reload_unguard(reloader *self);

// tasks.c. Each does nothing without the `task` plugin.
// Notes the names of the tasks that the group's start has just spawned, and are not durable.
void koma_reload_note_openers(reloader *self);
// The name of a live task that is one of those, and of any that would stay on old code; or NULL.
const char *koma_reload_opening_task(reloader *self);
const char *koma_reload_suspended_task(reloader *self);
void koma_reload_restart_tasks(koma_engine *k, void *user, void *arg);
// Notes the tasks that are left on old code, and returns how many.
size_t koma_reload_note_lingering(reloader *self);
// Once their time is up, the name of one that is still there; otherwise NULL.
const char *koma_reload_overdue_task(reloader *self);

// For a guard that has just caught a crash: the name of the task that it was in, or NULL.
const char *koma_reload_crashed_task(reloader *self, const char **plugin);

// watch.c and sources.c
void koma_reload_watch_step(reloader *self);
// Builds what can be built, and loads the rest if it has changed.
bool koma_reload_watch_all(reloader *self);
// Such as "game.c:71", if the last crash was in a watched library and addr2line knows; else empty.
koma_path koma_reload_crash_line(reloader *self);
void koma_reload_watch_stop(reloader *self);
// A hash of the names, sizes and times of the source files in a folder; never 0. Any thread.
uint64_t koma_reload_scan(const char *folder);

// notice.c. The first logs an outcome, shows it, and returns whether it is a good one.
bool koma_reload_report(reloader *self, koma_reload_outcome outcome, const char *format, ...)
    KOMA_PRINTF(3, 4);
void koma_reload_report_details(reloader *self, const char *text, koma_log_level level);
void koma_reload_show(reloader *self, bool urgent, const char *text);
void koma_reload_hide(reloader *self);
void koma_reload_notice_step(reloader *self);
void koma_reload_notice_draw(koma_engine *k, void *user, void *ui);

void koma_reload_commands_start(reloader *self);

#endif
