// `koma replay --verify`: five engines play the recording side by side, each treated differently,
// and are compared after every tick. They share the game's library, so a static variable, like
// rand() or the clock, gives each of them something else.
#include "replay.h"

#include <koma/loop.h>
#include <koma/pacer.h>
#include <koma/serial.h>
#include <koma/setting.h>

#include <time.h>

enum { PLAIN, TWIN, RESTORED, DRAWN, SKIPPING, RUNS };

// The restored run also goes back this far, for what a single tick would not show.
enum { ROLLBACK_TICKS = 50 };

typedef struct {
    koma_engine *k;
    koma_place place;
} run;

typedef struct {
    const koma_recording *recording;
    run runs[RUNS];
    koma_snapshot before_tick, earlier;
    koma_place earlier_place;
    koma_rng skips;
    uint64_t tick, ticks;
    koma_error error;
} verifier;

static void discard_log(void *user, koma_log_level level, const char *text) {
    (void)user, (void)level, (void)text;
}

// Whether the run has kept the rules, and is where the plain one is.
static bool agrees(verifier *v, int index, const char *cause) {
    koma_engine *k = v->runs[index].k;
    unsigned long long tick = v->tick;
    if (koma_misuse_count(k) || koma_exit_status(k))
        return koma_error_set(&v->error, "tick %llu: %s", tick, koma_last_error(k));
    koma_difference found;
    if (index == PLAIN || !koma_state_differs(v->runs[PLAIN].k, k, &found)) return true;
    return koma_error_set(&v->error, "tick %llu, plugin %s: %s is %s, not %s, %s", tick,
                          found.plugin, found.field, found.right, found.left, cause);
}

// Hashes are left to the plain run, which the others must equal.
static void advance(verifier *v, int index) {
    koma_recording unchecked = *v->recording;
    unchecked.checked_from = SIZE_MAX;
    koma_tick_mode mode = index == DRAWN ? KOMA_TICK_PLAYBACK : KOMA_TICK_SILENT;
    koma_recording_play(v->runs[index].k, &unchecked, &v->runs[index].place, mode, NULL);
}

static bool go_back(verifier *v, const koma_snapshot *snapshot, koma_place place) {
    run *restored = &v->runs[RESTORED];
    if (!koma_snapshot_restore(restored->k, snapshot))
        return koma_error_set(&v->error, "%s", koma_last_error(restored->k));
    for (restored->place = place; restored->place.tick <= v->tick;) advance(v, RESTORED);
    return agrees(v, RESTORED,
                  "after a snapshot is restored: a tick keeps something outside the state");
}

static bool check_restoring(verifier *v) {
    run *restored = &v->runs[RESTORED];
    koma_place place = restored->place;
    if (v->tick % ROLLBACK_TICKS == 0) {
        koma_snapshot_save(restored->k, &v->earlier);
        v->earlier_place = place;
    }
    koma_snapshot_save(restored->k, &v->before_tick);
    advance(v, RESTORED);
    bool is_due = (v->tick + 1) % ROLLBACK_TICKS == 0 || v->tick + 1 == v->ticks;
    return go_back(v, &v->before_tick, place) &&
           (!is_due || go_back(v, &v->earlier, v->earlier_place));
}

static bool check_drawing(verifier *v, int index, int draws) {
    advance(v, index);
    if (!agrees(v, index,
                "when frames are drawn: a tick reads something that a draw or a cue sets"))
        return false;
    for (int i = 0; i < draws; i++) koma_render(v->runs[index].k);
    return !draws || agrees(v, index, "after a draw: drawing writes to the state");
}

static bool check_runs(verifier *v) {
    if (!agrees(v, PLAIN, "")) return false;
    advance(v, TWIN);
    // Some frames are skipped, and some are drawn twice, as on a fast display.
    int draws = koma_rng_int(&v->skips, -4, 2);
    return agrees(v, TWIN,
                  "in a second run: a tick reads something outside the state, such as rand(), the "
                  "clock or a static variable") &&
           check_restoring(v) && check_drawing(v, DRAWN, 1) &&
           check_drawing(v, SKIPPING, draws > 0 ? draws : 0);
}

// A fault between the runs names its field, and may be why the file differs, so it is looked for
// to the end even when the file has differed already.
static bool check_all(verifier *v) {
    run *plain = &v->runs[PLAIN];
    koma_error left;
    bool as_recorded = koma_recording_check(plain->k, v->recording, &plain->place, &left);
    bool repeats = true;
    for (; repeats && v->tick < v->ticks; v->tick++) {
        as_recorded &= koma_recording_play(plain->k, v->recording, &plain->place, KOMA_TICK_SILENT,
                                           as_recorded ? &left : NULL);
        repeats = check_runs(v);
    }
    if (!as_recorded && repeats) v->error = left;
    if (!as_recorded && !repeats) koma_log(plain->k, KOMA_LOG_WARNING, "%s", left.message);
    return as_recorded && repeats;
}

static bool start_runs(verifier *v, const replay_job *job) {
    for (size_t i = 0; i < RUNS; i++) {
        koma_engine_desc base = {.recorded = job->recording.settings,
                                 .log = i == PLAIN ? NULL : discard_log};
        v->runs[i].k = koma_launch_start(&job->launch, &base, &v->error);
        if (!v->runs[i].k) return false;
    }
    uint64_t limit = *koma_setting_find(v->runs[PLAIN].k, "loop.ticks")->count;
    v->ticks = limit < job->recording.ticks ? limit : job->recording.ticks;
    return true;
}

// A game that reads time() passes all of the above if it is recorded and checked within one second,
// so such a recording is played once more in the next.
static bool check_later(verifier *v, const replay_job *job, time_t began) {
    if (koma_file_stat(job->path).modified_ns / KOMA_SECOND != began) return true;
    koma_pacer pacer;
    koma_pacer_init(&pacer, 50);
    while (time(NULL) == began) koma_pacer_wait(&pacer);
    koma_pacer_close(&pacer);

    koma_engine_desc base = {.recorded = job->recording.settings, .log = discard_log};
    koma_engine *k = koma_launch_start(&job->launch, &base, &v->error);
    bool same = k != NULL;
    for (koma_place place = {0}; same && place.tick < v->ticks;)
        same = koma_recording_play(k, v->recording, &place, KOMA_TICK_SILENT, &v->error);
    koma_engine_destroy(k);
    return same || koma_error_set(&v->error, "%s a second later, so it reads the time of day",
                                  v->error.message);
}

int replay_verify(const replay_job *job) {
    verifier v = {.recording = &job->recording, .skips = koma_rng_seed(job->recording.ticks)};
    time_t began = time(NULL);
    int status = 1;
    if (!start_runs(&v, job)) {
        status = koma_launch_report(&v.error);
    } else if (koma_replay_compare(v.runs[PLAIN].k, v.recording) >= 0) {
        status = !check_all(&v) || !check_later(&v, job, began);
        if (status)
            fprintf(stderr, "koma: error: %s: %s\n", job->path, v.error.message);
        else
            printf("%s: verified %llu ticks; the state hash is %016llx\n", job->path,
                   (unsigned long long)v.tick, (unsigned long long)koma_state_hash(v.runs[0].k));
    }
    if (v.runs[RESTORED].k) {
        koma_snapshot_free(v.runs[RESTORED].k, &v.before_tick);
        koma_snapshot_free(v.runs[RESTORED].k, &v.earlier);
    }
    for (size_t i = RUNS; i--;) koma_engine_destroy(v.runs[i].k);
    return status;
}
