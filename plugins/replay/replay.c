// The plugin: keeps the log in step with the ticks, whatever restores or changes the game.
#include "internal.h"

#include <koma/assets.h>
#include <koma/setting.h>

#include <limits.h>
#include <string.h>

replay *koma_replay_enter(koma_engine *k, const char *caller) {
    return koma_plugin_data(k, koma_replay_plugin(), KOMA_HOST, caller);
}

static void note_change(replay *self, const char *format, const char *name) {
    if (!self->change[0]) snprintf(self->change, sizeof self->change, format, name);
}

void koma_replay_mark(koma_engine *k, const char *reason) {
    replay *self = koma_replay_enter(k, __func__);
    if (self) snprintf(self->change, sizeof self->change, "%s", *reason ? reason : "a change");
}

void koma_replay_flush(koma_engine *k, replay *self) {
    if (self->rerunning) return;
    for (size_t i = 0; i < REPLAY_FILES; i++)
        koma_replay_file_flush(k, &self->files[i], &self->log.bytes);
    if (!self->log.failed || self->mode != REPLAY_LOGGING) return;
    koma_log(k, KOMA_LOG_WARNING, "the recording stops here: it is out of memory, or at %d MB",
             KOMA_RECORDING_LIMIT >> 20);
    self->files[RECORD_FILE].lost = self->files[RECORD_FILE].file != NULL;
    self->mode = REPLAY_OVER;
    koma_history_free(k, &self->history);
}

void koma_replay_cut_files(koma_engine *k, replay *self, size_t size) {
    for (size_t i = 0; i < REPLAY_FILES; i++) koma_replay_file_cut(k, &self->files[i], size);
}

// Nothing from before now can be gone back to.
static void forget_the_past(koma_engine *k, replay *self) {
    self->change[0] = 0;
    self->change_serial = ++self->cut_serial;
    self->cuts.count = 0;
    for (self->plugins = 0; koma_plugin_at(k, self->plugins);) self->plugins++;
    koma_history_drop_from(k, &self->history, 0);
    koma_history_keep(k, &self->history, self->place.tick);
    self->indexed = self->place.tick;
}

void koma_replay_begin(koma_engine *k, replay *self) {
    if (self->mode != REPLAY_PLAYING) {
        self->mode = REPLAY_LOGGING;
        koma_replay_cut_files(k, self, 0);
        koma_log_begin(k, &self->log, &self->place, (uint32_t)self->check_ticks);
        if (koma_tick_number(k))
            koma_log_change(k, &self->log, &self->place, "recording began in a running game");
    }
    forget_the_past(k, self);
    koma_replay_flush(k, self);
}

// The game goes on from a place in its past, so what came after that did not happen.
static void drop_the_future(koma_engine *k, replay *self) {
    koma_place place = self->place;
    if (place.tick == self->log.view.ticks && place.offset == self->log.view.size) return;
    koma_log_cut(&self->log, place);
    koma_replay_cut_files(k, self, (size_t)place.offset);
    koma_history_drop_from(k, &self->history, place.tick + 1);

    while (self->cuts.count && self->cuts.items[self->cuts.count - 1].tick >= place.tick)
        self->cuts.count--;
    replay_cut *cut = koma_array_push(koma_engine_allocator(k), &self->cuts);
    if (cut)
        *cut = (replay_cut){++self->cut_serial, place.tick};
    else
        forget_the_past(k, self);
}

void koma_replay_settle(koma_engine *k, replay *self) {
    if (self->mode == REPLAY_IDLE && (self->always || self->files[RECORD_FILE].file))
        koma_replay_begin(k, self);
    if (self->mode != REPLAY_LOGGING && self->mode != REPLAY_PLAYING) return;
    if (koma_plugin_at(k, self->plugins)) note_change(self, "%s was switched on", "a plugin");
    if (!self->change[0]) return;
    if (self->mode == REPLAY_LOGGING) {
        drop_the_future(k, self);
        koma_log_change(k, &self->log, &self->place, self->change);
    }
    forget_the_past(k, self);
    koma_replay_flush(k, self);
}

void koma_replay_check(koma_engine *k, replay *self) {
    koma_error error;
    self->own_import = true;
    bool same = koma_recording_check(k, &self->log.view, &self->place, &error);
    self->own_import = false;
    if (same || self->desync.message[0]) return;
    self->desync = error;
    koma_log(k, KOMA_LOG_WARNING, "%s", error.message);
}

// A run whose files are scratch ones is a bot's or a test's, and can simply be run again.
static void open_latest(koma_engine *k, replay *self) {
    self->has_run_live = true;
    if (self->always && !*koma_setting_find(k, "game.scratch")->boolean)
        koma_replay_file_open_latest(k, &self->files[LATEST_FILE]);
    koma_replay_flush(k, self);
}

static void on_input(koma_engine *k, void *user, void *arg) {
    replay *self = user;
    koma_tick_input *input = arg;
    if (!self->seeking) koma_replay_settle(k, self);
    if (self->seeking || self->mode == REPLAY_PLAYING) {
        koma_tick_mode mode = input->mode == KOMA_TICK_LIVE ? KOMA_TICK_PLAYBACK : input->mode;
        *input = koma_recording_next(&self->log.view, &self->place);
        input->mode = mode;
    } else if (self->mode == REPLAY_LOGGING) {
        drop_the_future(k, self);
        if (!self->has_run_live && input->mode == KOMA_TICK_LIVE) open_latest(k, self);
        koma_log_input(k, &self->log, &self->place, *input);
        if (input->size) koma_replay_flush(k, self);
    }
}

static void on_ticked(koma_engine *k, void *user, void *arg) {
    (void)arg;
    replay *self = user;
    uint64_t tick = self->place.tick;
    if (self->seeking || self->mode == REPLAY_PLAYING) {
        koma_replay_check(k, self);
    } else if (self->mode != REPLAY_LOGGING) {
        return;
    } else if (tick % self->log.view.check_ticks == 0) {
        // A cue's listener may have restored a snapshot, or changed the game.
        drop_the_future(k, self);
        koma_replay_settle(k, self);
        koma_log_check(k, &self->log, &self->place);
        koma_replay_flush(k, self);
    }
    if (tick > self->indexed) self->indexed = tick;
    if (tick % KEY_TICKS == 0) koma_history_keep(k, &self->history, tick);
}

// Each snapshot carries its place in the log, so that the log follows whoever restores it.
typedef struct {
    koma_place place;
    uint64_t cut_serial;
} bookmark;

static void on_snapshot(koma_engine *k, void *user, void *snapshot) {
    const replay *self = user;
    bookmark mark = {self->place, self->change[0] ? 0 : self->cut_serial};
    void *room = koma_snapshot_put(k, snapshot, sizeof mark);
    if (room) memcpy(room, &mark, sizeof mark);
}

static bool is_in_the_log(const replay *self, bookmark mark) {
    if (mark.cut_serial < self->change_serial) return false;
    for (size_t i = self->cuts.count; i-- && self->cuts.items[i].serial > mark.cut_serial;)
        if (self->cuts.items[i].tick < mark.place.tick) return false;
    return true;
}

static void on_restore(koma_engine *k, void *user, void *snapshot) {
    (void)k;
    replay *self = user;
    bookmark mark;
    memcpy(&mark, koma_snapshot_take(snapshot, sizeof mark), sizeof mark);
    if (self->mode == REPLAY_PLAYING || is_in_the_log(self, mark))
        self->place = mark.place;
    else
        note_change(self, "%s was restored", "a snapshot of another course of the game");
}

static void on_unload(koma_engine *k, void *user, void *plugin) {
    (void)k;
    note_change(user, "the %s plugin was reloaded or switched off", ((koma_plugin *)plugin)->name);
}

static void on_asset_changed(koma_engine *k, void *user, void *name) {
    (void)k;
    note_change(user, "the asset %s changed", name);
}

// In a tick, an import is the doing of that tick's input.
static void on_imported(koma_engine *k, void *user, void *arg) {
    (void)arg;
    replay *self = user;
    if (koma_world_now(k) != KOMA_SIM && !self->own_import)
        note_change(self, "%s was replaced", "the state");
}

static void close_log(koma_engine *k, replay *self) {
    if (self->mode == REPLAY_LOGGING) {
        drop_the_future(k, self);
        koma_log_end(k, &self->log, &self->place, !self->change[0]);
        koma_replay_flush(k, self);
        self->mode = REPLAY_OVER;
    }
    for (size_t i = 0; i < REPLAY_FILES; i++) koma_replay_file_close(&self->files[i]);
}

static void on_finish(koma_engine *k, void *user, void *arg) {
    (void)arg;
    replay *self = user;
    koma_replay_settle(k, self);
    close_log(k, self);
    const replay_file *asked_for = &self->files[RECORD_FILE];
    if (asked_for->lost) koma_fail(k, "%s holds only part of the run", asked_for->path.text);
}

// Set in a running game, the file gets the whole log so far.
static void open_record_file(koma_engine *k, void *user) {
    replay *self = user;
    koma_error error;
    koma_replay_file_close(&self->files[RECORD_FILE]);
    if (!self->record_path.text[0]) return;
    if (self->mode == REPLAY_PLAYING || self->mode == REPLAY_OVER)
        koma_refuse(k, "replay.record: this run is not being logged");
    else if (!koma_replay_file_open(&self->files[RECORD_FILE], self->record_path.text, &error))
        koma_refuse(k, "%s", error.message);
    koma_replay_flush(k, self);
}

static void on_ready(koma_engine *k, void *user, void *arg) {
    (void)arg;
    open_record_file(k, user);
    koma_replay_settle(k, user);
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    replay *self = data;
    self->always = true;
    self->check_ticks = 120;
    self->history.budget_mb = 64;
    koma_setting_add(k,
                     &(koma_setting){"replay.record", "Records the run to this file",
                                     .text = self->record_path.text, .text_size = sizeof(koma_path),
                                     .changed = open_record_file, .user = self});
    koma_setting_add(k, &(koma_setting){"replay.always",
                                        "Logs every run, and keeps the latest in the user folder",
                                        .boolean = &self->always});
    koma_setting_add(
        k, &(koma_setting){"replay.check_ticks", "Ticks between the hashes in a new recording",
                           .integer = &self->check_ticks, .min = 1, .max = LONGEST_CHECK_TICKS});
    koma_setting_add(k, &(koma_setting){"replay.history_mb", "Memory for rewinding and seeking",
                                        .integer = &self->history.budget_mb, .max = 2047});
    // Last before a tick, to log the input as others leave it; first after it, to hash its result.
    koma_hook_add(k, KOMA_ON_INPUT, on_input, self, INT_MAX);
    koma_hook_add(k, KOMA_ON_TICKED, on_ticked, self, INT_MIN);
    koma_hook_add(k, KOMA_ON_READY, on_ready, self, INT_MAX);
    koma_hook_add(k, KOMA_ON_FINISH, on_finish, self, INT_MIN);
    koma_hook_add(k, KOMA_ON_SNAPSHOT, on_snapshot, self, 0);
    koma_hook_add(k, KOMA_ON_RESTORE, on_restore, self, 0);
    koma_hook_add(k, KOMA_ON_UNLOAD, on_unload, self, 0);
    koma_hook_add(k, KOMA_ON_ASSET_CHANGED, on_asset_changed, self, 0);
    koma_hook_add(k, KOMA_ON_IMPORTED, on_imported, self, 0);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    replay *self = data;
    close_log(k, self);
    koma_history_free(k, &self->history);
    koma_snapshot_free(k, &self->bookmark);
    koma_free(koma_engine_allocator(k), self->cuts.items);
    koma_free(koma_engine_allocator(k), self->old_log.items);
    koma_free(koma_engine_allocator(k), self->log.bytes.items);
}

const koma_plugin *koma_replay_plugin(void) {
    static const char *const needs[] = {"assets", NULL};
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "replay",
        .version = KOMA_VERSION,
        .summary = "Records the run, and seeks in it",
        .needs = needs,
        .data_size = sizeof(replay),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
