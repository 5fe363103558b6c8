// An engine with the input plugin, and a record of what its ticks saw of one action.
#ifndef TESTS_INPUT_WATCH_H
#define TESTS_INPUT_WATCH_H

#include "press.h"
#include "rig.h"

#include <koma/input.h>
#include <koma/setting.h>
#include <koma/state.h>

typedef struct {
    test_rig rig;
    const char *name;
    koma_action seen; // by the last tick
    int presses, releases, ticks_down;
    size_t posted; // bytes, ever
} watch;

static inline void watch_tick(koma_engine *k, void *user, void *arg) {
    (void)arg;
    watch *w = user;
    w->seen = koma_input_action(k, 0, w->name);
    w->presses += koma_input_pressed(k, w->name);
    w->releases += koma_input_released(k, w->name);
    w->ticks_down += koma_input_down(k, w->name);
}

static inline void watch_ticked(koma_engine *k, void *user, void *input) {
    (void)k;
    ((watch *)user)->posted += ((const koma_tick_input *)input)->size;
}

static inline koma_engine *watch_start(watch *w, const char *name) {
    *w = (watch){.name = name};
    koma_engine *k =
        rig_start(&w->rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(koma_builtin_find("input"))});
    koma_hook_add(k, KOMA_ON_TICK, watch_tick, w, 0);
    koma_hook_add(k, KOMA_ON_TICKED, watch_ticked, w, 0);
    return k;
}

// Runs a tick, and returns what it saw.
static inline koma_action watch_next(watch *w) {
    koma_tick(w->rig.k);
    return w->seen;
}

#define assert_near(actual, expected) assert_float_equal(actual, expected, 0.01f)

#endif
