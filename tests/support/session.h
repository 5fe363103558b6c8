// A headless run of real libraries, launched as `koma run` would, in virtual time.
#ifndef TESTS_SESSION_H
#define TESTS_SESSION_H

#include "rig.h"
#include "scratch.h"

#include <koma/koma.h>

typedef struct {
    test_rig rig;
    koma_launch launch;
    koma_engine *k;
} session;

static inline koma_path library(const char *name) {
    return koma_path_format(BUILD_DIR "/tests/reload/%s" KOMA_LIBRARY_SUFFIX, name);
}

// `options` are those of `koma run`. On failure, `rig.error` says why.
static inline koma_engine *session_try(session *s, const char *game, const char *const *options) {
    test_rig *rig = &s->rig;
    *s = (session){.launch = {.headless = true, .live = true}};
    bool ok = koma_launch_game(&s->launch, game, &rig->error);
    for (int i = 0; ok && options && options[i];)
        ok = koma_launch_option(&s->launch, (char **)options, &i, &rig->error);
    koma_engine_desc base = {.clock = {rig_now_ns, rig_sleep_until, rig},
                             .allocator = {rig_alloc, rig_free, rig},
                             .log = rig_log,
                             .log_user = rig};
    return s->k = rig->k = ok ? koma_launch_start(&s->launch, &base, &rig->error) : NULL;
}

// Starts one of the libraries that the tests are built with.
static inline koma_engine *session_start(session *s, const char *name, const char *const *options) {
    if (!session_try(s, library(name).text, options)) fail_msg("%s", s->rig.error.message);
    return s->k;
}

static inline void session_stop(session *s) {
    rig_stop(&s->rig);
    koma_launch_free(&s->launch);
}

// Each step is a tick, unless the game is paused, and a sixtieth of a second.
static inline void play(session *s, int steps) {
    for (int i = 0; i < steps; i++) {
        s->rig.now_ns += KOMA_SECOND / 60;
        koma_step(s->k);
    }
}

static inline bool reload_to(session *s, const char *name) {
    return koma_reload_file(s->k, library(name).text, KOMA_RELOAD_AUTO);
}

static inline int32_t field_of(session *s, const char *plugin, const char *name) {
    const koma_block *block = koma_block_find(s->k, plugin);
    for (size_t i = 0; block && block->type && i < block->type->field_count; i++)
        if (strcmp(block->type->fields[i].name, name) == 0)
            return *(int32_t *)((char *)block->memory + block->type->fields[i].offset);
    fail_msg("%s has no field %s", plugin, name);
    return 0;
}

static inline int32_t field(session *s, const char *name) { return field_of(s, "subject", name); }
static inline bool is_paused(session *s) {
    return *koma_setting_find(s->k, "loop.paused")->boolean;
}

static inline void count_call(koma_engine *k, void *counter, void *arg) {
    (void)k, (void)arg;
    ++*(int *)counter;
}

#define assert_outcome(s, expected, words)                       \
    do {                                                         \
        koma_reload_status status = koma_reload_measure((s)->k); \
        assert_contains(status.message, words);                  \
        assert_int_equal(status.outcome, expected);              \
    } while (0)

#endif
