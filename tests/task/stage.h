// An engine whose game runs a given function in its next tick.
#ifndef TESTS_TASK_STAGE_H
#define TESTS_TASK_STAGE_H

#include "rig.h"

#include <koma/state.h>
#include <koma/task.h>

static test_rig rig;
static void (*on_start)(koma_engine *k), (*next_tick)(koma_engine *k);

static inline void stage_tick(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    if (next_tick) next_tick(k);
    next_tick = NULL;
}

static inline void stage_begin(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    koma_hook_add(k, KOMA_ON_TICK, stage_tick, NULL, 0);
    if (on_start) on_start(k);
}

static inline koma_engine *stage(void (*start)(koma_engine *k), const char *setting) {
    static const koma_plugin game = {KOMA_ABI, "game", .flags = KOMA_PLUGIN_DEVELOPMENT,
                                     .start = stage_begin};
    rig = (test_rig){0};
    on_start = start;
    return rig_start(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(koma_task_plugin(), &game),
                                              .settings = KOMA_NAMES(setting)});
}

#endif
