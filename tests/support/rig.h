// An engine for a test: virtual time, a log that the test can read, and an allocator that counts
// and can be made to fail.
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include "test.h"

#include <koma/loop.h>
#include <koma/plugin.h>
#include <koma/tick.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    koma_engine *k;
    koma_error error;   // why rig_try failed
    int64_t now_ns;     // add to it to spend time
    char log[8192];     // every line so far
    size_t allocations; // ever asked for
    size_t live;        // not yet freed
    size_t fail_at;     // if not 0, the allocation of that number fails
} test_rig;

static inline int64_t rig_now_ns(void *user) { return ((test_rig *)user)->now_ns; }

static inline void rig_sleep_until(void *user, int64_t deadline_ns) {
    test_rig *rig = user;
    if (deadline_ns > rig->now_ns) rig->now_ns = deadline_ns;
}

static inline void rig_log(void *user, koma_log_level level, const char *text) {
    (void)level;
    test_rig *rig = user;
    size_t used = strlen(rig->log);
    snprintf(rig->log + used, sizeof rig->log - used, "%s\n", text);
}

static inline void *rig_alloc(void *user, size_t size) {
    test_rig *rig = user;
    void *memory = ++rig->allocations == rig->fail_at ? NULL : calloc(1, size);
    rig->live += memory != NULL;
    return memory;
}

static inline void rig_free(void *user, void *memory) {
    ((test_rig *)user)->live--;
    free(memory);
}

// Creates the engine of a zeroed rig. Needed plugins come from the built-in ones.
static inline koma_engine *rig_try(test_rig *rig, koma_engine_desc desc) {
    if (!desc.find) desc.find = koma_builtin_find;
    desc.clock = (koma_clock){rig_now_ns, rig_sleep_until, rig};
    desc.allocator = (koma_allocator){rig_alloc, rig_free, rig};
    desc.log = rig_log;
    desc.log_user = rig;
    return rig->k = koma_engine_create(&desc, &rig->error);
}

static inline koma_engine *rig_start(test_rig *rig, koma_engine_desc desc) {
    if (!rig_try(rig, desc)) fail_msg("%s", rig->error.message);
    return rig->k;
}

// Destroys the engine, and checks that it gave all its memory back.
static inline void rig_stop(test_rig *rig) {
    koma_engine_destroy(rig->k);
    rig->k = NULL;
    assert_int_equal(rig->live, 0);
}

// Runs ticks directly, with no events and no drawing.
static inline void rig_ticks(test_rig *rig, int count) {
    for (int i = 0; i < count; i++) koma_tick(rig->k);
}

// Runs whole frames, waiting in virtual time after each.
static inline void rig_steps(test_rig *rig, int count) {
    for (int i = 0; i < count; i++) rig_sleep_until(rig, koma_step(rig->k));
}

#endif
