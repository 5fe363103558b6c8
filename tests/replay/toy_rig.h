// The toy game in a test rig.
#ifndef TESTS_TOY_RIG_H
#define TESTS_TOY_RIG_H

#include "games/toy.h"
#include "rig.h"
#include "scratch.h"

#include <koma/replay.h>
#include <koma/state.h>

// Starts the toy with the replay plugin and these settings. `recording` may be NULL.
#define toy_start(rig, recording, ...) toy_start_with(rig, recording, KOMA_NAMES(__VA_ARGS__))

static inline koma_engine_desc toy_desc(const koma_recording *recording,
                                        const char *const *settings) {
    static const koma_plugin *plugins[3];
    static const char *const defaults[] = {"game.name=toy", NULL};
    plugins[0] = koma_plugin_entry();
    plugins[1] = koma_replay_plugin();
    return (koma_engine_desc){.plugins = plugins,
                              .settings = settings,
                              .defaults = defaults,
                              .recorded = recording ? recording->settings : NULL};
}

static inline koma_engine *toy_start_with(test_rig *rig, const koma_recording *recording,
                                          const char *const *settings) {
    *rig = (test_rig){.k = NULL};
    return rig_start(rig, toy_desc(recording, settings));
}

static inline toy *toy_state(koma_engine *k) { return koma_block_find(k, "toy")->memory; }

// Makes the move in one tick.
static inline void toy_move(koma_engine *k, uint8_t move) {
    assert_true(koma_post(k, "toy", &move, 1));
    koma_tick(k);
}

// "name=PATH", for a path in the scratch folder.
static inline koma_path path_setting(const char *name, const char *file) {
    koma_path path = scratch_path(file);
    return koma_path_format("%s=%s", name, path.text);
}

static inline koma_bytes read_whole(const char *path) {
    koma_bytes bytes;
    koma_error error;
    if (!koma_file_read(NULL, path, 1 << 26, &bytes, &error)) fail_msg("%s", error.message);
    return bytes;
}

static inline koma_bytes read_scratch(const char *name) {
    koma_path path = scratch_path(name);
    return read_whole(path.text);
}

static inline koma_recording open_bytes(koma_bytes bytes) {
    koma_recording recording;
    koma_error error;
    if (!koma_recording_open(&recording, bytes.data, bytes.size, &error))
        fail_msg("%s", error.message);
    return recording;
}

// Plays it all, expecting every hash to match, and returns the last state's.
static inline uint64_t play_all(koma_engine *k, const koma_recording *recording) {
    koma_error error;
    for (koma_place place = {0}; place.tick < recording->ticks;)
        if (!koma_recording_play(k, recording, &place, KOMA_TICK_PLAYBACK, &error))
            fail_msg("%s", error.message);
    return koma_state_hash(k);
}

// The same in a new engine.
static inline uint64_t replayed_hash(const koma_recording *recording) {
    test_rig rig;
    uint64_t hash = play_all(toy_start(&rig, recording, "replay.always=false"), recording);
    rig_stop(&rig);
    return hash;
}

// Expects the log of a running engine to lead to its present state.
static inline void assert_log_is_true(koma_engine *k) {
    koma_recording log = koma_replay_log(k);
    assert_non_null(log.data);
    assert_int_equal(replayed_hash(&log), koma_state_hash(k));
}

#endif
