// Moving about in the log: seeking, playing, indexing and running it again.
#include "internal.h"

#include <string.h>

// The furthest that is safe to run unasked: the last tick may be the one that ended the run.
static uint64_t index_end(const replay *self) {
    const koma_recording *view = &self->log.view;
    return view->whole_ticks - (view->finished && view->whole_ticks);
}

koma_replay_status koma_replay_measure(koma_engine *k) {
    replay *self = koma_replay_enter(k, __func__);
    if (!self) return (koma_replay_status){0};
    koma_replay_settle(k, self);
    const replay_history *history = &self->history;
    uint64_t last = self->log.view.ticks;
    return (koma_replay_status){
        .tick = self->place.tick,
        .first = history->keys.count ? history->keys.items[0].tick : self->place.tick,
        .last = last,
        .indexed = self->indexed < last ? self->indexed : last,
        .history_bytes = history->bytes,
        .desync = self->desync.message[0] ? self->desync.message : NULL,
    };
}

koma_recording koma_replay_log(koma_engine *k) {
    replay *self = koma_replay_enter(k, __func__);
    if (!self) return (koma_recording){.data = NULL};
    koma_replay_settle(k, self);
    if (self->mode == REPLAY_PLAYING) return self->log.view;
    koma_recording log;
    if (self->log.failed ||
        !koma_recording_open(&log, self->log.bytes.items, (size_t)self->place.offset, NULL))
        return (koma_recording){.data = NULL};
    log.ticks = log.whole_ticks = self->place.tick;
    return log;
}

// When going back, it leaves snapshots at 4, 16, 64... ticks short of the target, so that going
// back a tick at a time runs only a few ticks for each.
static void run_to(koma_engine *k, replay *self, uint64_t tick, bool leave_trail) {
    self->seeking = true;
    // Counted here, because a crash guard may keep the hooks that move the place from running.
    for (uint64_t now = self->place.tick; now < tick && !koma_exit_status(k); now++) {
        koma_tick_with(k, (koma_tick_input){.mode = KOMA_TICK_SILENT});
        uint64_t left = tick - self->place.tick;
        bool is_power_of_four = !(left & (left - 1)) && left & UINT64_C(0x5555555555555554);
        if (leave_trail && is_power_of_four) koma_history_keep(k, &self->history, self->place.tick);
    }
    self->seeking = false;
}

static bool go_to(koma_engine *k, replay *self, uint64_t tick) {
    const replay_key *key = koma_history_find(&self->history, tick);
    bool goes_back = tick < self->place.tick;
    if (!key && goes_back)
        return koma_refuse(k, "there is no history to go back to: see replay.history_mb");
    if (key && (goes_back || key->tick > self->place.tick) &&
        !koma_snapshot_restore(k, &key->snapshot))
        return false;
    run_to(k, self, tick, goes_back && !self->history.even);
    return self->place.tick == tick;
}

bool koma_replay_seek(koma_engine *k, uint64_t tick) {
    replay *self = koma_replay_enter(k, __func__);
    if (!self) return false;
    koma_replay_status status = koma_replay_measure(k);
    if (self->mode != REPLAY_LOGGING && self->mode != REPLAY_PLAYING)
        return koma_refuse(k, "this run is not being logged: see replay.always");
    if (tick < status.first && self->history.keys.count) tick = status.first;
    return go_to(k, self, tick < status.last ? tick : status.last);
}

bool koma_replay_play(koma_engine *k, const koma_recording *recording) {
    replay *self = koma_replay_enter(k, __func__);
    if (!self || !koma_manifest_same_game(k, recording)) return false;
    if (koma_tick_number(k) || self->place.tick || self->files[RECORD_FILE].file)
        return koma_refuse(k, "a recording plays only in a game that has not ticked or recorded");
    self->mode = REPLAY_PLAYING;
    self->log.view = *recording;
    self->place = (koma_place){0};
    self->history.even = true;
    koma_replay_check(k, self);
    koma_replay_begin(k, self);
    return true;
}

bool koma_replay_index(koma_engine *k, int64_t ns) {
    replay *self = koma_replay_enter(k, __func__);
    if (!self) return false;
    koma_replay_settle(k, self);
    uint64_t end = index_end(self);
    if (self->mode != REPLAY_PLAYING || !self->history.keys.count || self->indexed >= end ||
        !koma_snapshot_save(k, &self->bookmark))
        return false;
    int64_t until_ns = koma_now_ns(k) + ns;
    bool going;
    do {
        uint64_t next = self->indexed + KEY_TICKS - self->indexed % KEY_TICKS;
        going = go_to(k, self, next < end ? next : end) && self->indexed < end;
    } while (going && koma_now_ns(k) < until_ns);
    return koma_snapshot_restore(k, &self->bookmark) && going;
}

// Changes in the old run are passed over, and all its hashes count: they are what happened.
static void compare_with_old(koma_engine *k, const koma_recording *old, koma_place place,
                             koma_rerun *result) {
    record taken;
    while (!result->differs && koma_record_take(old, &place, &taken) &&
           taken.kind == RECORD_CHECK) {
        result->differs = !koma_check_compare(k, old, place.tick, taken.body, &result->report);
        if (result->differs) result->tick = place.tick;
    }
}

static void run_again(koma_engine *k, replay *self, const koma_recording *old, koma_rerun *result) {
    self->mode = REPLAY_LOGGING;
    self->desync.message[0] = 0;
    self->history.even = self->seeking = false;
    koma_replay_begin(k, self);
    self->rerunning = true;
    koma_place place = {0};
    compare_with_old(k, old, place, result);
    while (place.tick < old->ticks && !koma_exit_status(k)) {
        koma_tick_input input = koma_recording_next(old, &place);
        input.mode = KOMA_TICK_SILENT;
        koma_tick_with(k, input);
        compare_with_old(k, old, place, result);
    }
    result->ticks = place.tick;
    self->rerunning = false;
    koma_replay_flush(k, self);
}

// The copy is the plugin's, so that a caller who jumps out of a crashing tick leaks nothing.
static bool set_aside(koma_engine *k, replay *self, const koma_recording *recording) {
    if (!recording->data) return koma_refuse(k, "there is no log to go by: see replay.always");
    self->old_log.count = 0;
    koma_writer copy = {koma_engine_allocator(k), &self->old_log, false};
    koma_write_bytes(&copy, recording->data, recording->size);
    return !copy.failed || koma_refuse(k, "out of memory");
}

bool koma_replay_rerun(koma_engine *k, const koma_recording *recording,
                       bool (*restart)(koma_engine *k, void *user), void *user,
                       koma_rerun *result) {
    *result = (koma_rerun){.ticks = 0};
    replay *self = koma_replay_enter(k, __func__);
    if (!self || !set_aside(k, self, recording)) return false;
    koma_recording old = *recording;
    old.data = self->old_log.items;

    koma_tick_restart(k);
    koma_replay_mark(k, "a re-run failed");
    if (!restart(k, user)) return false;
    run_again(k, self, &old, result);
    return !koma_exit_status(k);
}

bool koma_replay_resume(koma_engine *k, const koma_recording *recording) {
    replay *self = koma_replay_enter(k, __func__);
    if (!self || !set_aside(k, self, recording)) return false;
    koma_recording view;
    if (!koma_recording_open(&view, self->old_log.items, self->old_log.count, NULL) ||
        view.finished || recording->ticks < view.whole_ticks)
        return koma_refuse(k, "only a log from koma_replay_log can be resumed");
    koma_buffer abandoned = self->log.bytes;
    self->log = (replay_log){.bytes = self->old_log, .view = view};
    self->old_log = abandoned;
    self->place = (koma_place){recording->ticks, view.whole_ticks, view.size};
    koma_log_cut(&self->log, self->place);
    koma_replay_cut_files(k, self, 0);
    self->mode = REPLAY_LOGGING;
    self->history.even = self->seeking = self->rerunning = self->own_import = false;
    koma_replay_mark(k, "the game was put back");
    koma_replay_settle(k, self);
    return true;
}
