// Our side: a plugin built apart from the engine, on the public headers.
#include "work.h"

#include <koma/koma.h>

typedef struct {
    job *work;
    uint32_t seed;
} args;

#define WAIT(ticks) koma_wait(t, ticks)
#define BODY(n)                                            \
    static void mixed##n(koma_task *t, const void *a) {    \
        job *work = ((const args *)a)->work;               \
        MIXED_LOOP(n, work, ((const args *)a)->seed, WAIT) \
    }
#define NAME(n) mixed##n,
EACH_BODY(BODY)

static void steady(koma_task *t, const args *a) {
    job *work = a->work;
    STEADY_LOOP(work, a->seed, WAIT)
}

static void brief(koma_task *t, const args *a) { (void)t, a->work->sum = a->seed; }
static void asleep(koma_task *t) { koma_wait(t, 100000000); }

static void tick(koma_engine *k, job *work) {
    static const koma_task_fn mixed[] = {EACH_BODY(NAME)};
    for (uint32_t i = 0; i < work->to_spawn; i++) {
        args a = {work, i * 2654435761u};
        switch (work->kind) {
        case EVERY_TICK: koma_spawn(k, steady, args, a); break;
        case SPAWN: koma_spawn(k, brief, args, {work, i}); break;
        case ASLEEP: koma_spawn_plain(k, asleep); break;
        case MIXED:
            koma_task_spawn(k, &(koma_task_desc){"mixed", .run = mixed[i % 8], .args = &a,
                                                 .args_size = sizeof a});
        }
    }
    if (work->kind != SPAWN) work->to_spawn = 0;
}

static const char *const needs[] = {"task", NULL};
KOMA_GAME(job, tick, .needs = needs)
