#ifndef KOMA_TASK_HOSTED_SYSTEM_H
#define KOMA_TASK_HOSTED_SYSTEM_H

#include "scheduler.h"

#include <koma/pages.h>

typedef struct task_system {
    koma_trap trap;
    uint32_t stacks; // ever made

    int32_t stall_ms;
    koma_watchdog *watchdog;
    uint32_t rounds, looks; // what the watchdog last saw, and for how many looks
    const uint32_t *turn;
} task_system;

// Starts to watch for a task that never waits, if this is a development run.
void koma_tasks_watch(task_plugin *self);

#endif
