// The work that every contender's tasks do.
#ifndef BENCH_TASKS_WORK_H
#define BENCH_TASKS_WORK_H

#include <stdint.h>

typedef enum { EVERY_TICK, MIXED, SPAWN, ASLEEP } workload;

// The state block of the game plugin.
typedef struct {
    workload kind;
    uint32_t to_spawn;
    uint64_t resumes, sum;
} job;

// Eight bodies, each with its own code and live locals, that wait from 1 to 8 ticks.
#define EACH_BODY(X) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8)
#define MIXED_LOOP(n, work, seed, WAIT)           \
    for (uint32_t random = (seed), local = 0;;) { \
        random = random * 1664525u + 1013904223u; \
        local += random >> (n);                   \
        (work)->sum = local;                      \
        (work)->resumes++;                        \
        WAIT(1 + (random >> 29));                 \
    }
#define STEADY_LOOP(work, seed, WAIT)                                 \
    for (uint64_t local = (seed), step = local | 1;; local += step) { \
        (work)->sum = local;                                          \
        WAIT(1);                                                      \
    }

double now_ns(void);
// Nanoseconds for each resume, or for each spawn and finish. NaN if the peer is missing.
double time_boost(workload kind, uint32_t count, uint32_t ticks);
double time_ucontext(uint32_t count, uint32_t ticks);
double time_luajit(uint32_t count, uint32_t ticks);

#endif
