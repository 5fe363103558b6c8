// A machine in virtual time, whose sleeps can be coarse, late or interrupted.
#ifndef TESTS_PACER_MACHINE_H
#define TESTS_PACER_MACHINE_H

#include "test.h"

#include <koma/pacer.h>

#define HOUR (3600 * KOMA_SECOND)
#define YEAR (365 * 24 * HOUR)

// cmocka's own range check is unsigned.
#define assert_between(value, low, high)                                            \
    do {                                                                            \
        double value_ = (double)(value);                                            \
        if (!(value_ >= (double)(low) && value_ <= (double)(high)))                 \
            fail_msg("%s is %.9g, not %.9g to %.9g", #value, value_, (double)(low), \
                     (double)(high));                                               \
    } while (0)

// A zeroed one sleeps exactly, and its time moves only then.
typedef struct machine {
    int64_t now_ns;
    int64_t reading_ns;              // what reading the clock takes
    int64_t granule_ns;              // sleeps end on a multiple of this
    int64_t oversleep_ns, jitter_ns; // and then this much later, plus up to this
    int64_t interrupt_ns;            // no sleep is longer than this
    int64_t leap_ns;                 // added once, during the next sleep
    int preempted_percent;           // of sleeps, which end 1 to 4 ms late
    uint64_t seed;
    int64_t sleeps, awake_ns;
} machine;

static inline int64_t random_below(uint64_t *seed, int64_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return limit ? (int64_t)((*seed >> 8) % (uint64_t)limit) : 0;
}

static inline int64_t machine_now_ns(void *user) {
    machine *m = user;
    m->awake_ns += m->reading_ns;
    return m->now_ns += m->reading_ns;
}

static inline void machine_sleep_until(void *user, int64_t end_ns) {
    machine *m = user;
    if (m->interrupt_ns && end_ns > m->now_ns + m->interrupt_ns)
        end_ns = m->now_ns + m->interrupt_ns;
    if (m->granule_ns) end_ns += (m->granule_ns - end_ns % m->granule_ns) % m->granule_ns;
    end_ns += m->oversleep_ns + random_below(&m->seed, m->jitter_ns);
    if (random_below(&m->seed, 100) < m->preempted_percent)
        end_ns += KOMA_MS + random_below(&m->seed, 3 * KOMA_MS);
    m->now_ns = end_ns + m->leap_ns;
    m->leap_ns = 0;
    m->sleeps++;
}

static inline koma_pacer pacer_on(machine *m, double hz) {
    koma_pacer pacer;
    assert_true(
        koma_pacer_init_clock(&pacer, hz, (koma_clock){machine_now_ns, machine_sleep_until, m}));
    return pacer;
}

// Runs empty frames, and returns how many were drawn.
static inline int run_frames(koma_pacer *pacer, int frames) {
    int draws = 0;
    for (int i = 0; i < frames; i++) draws += koma_pacer_wait(pacer);
    return draws;
}

#endif
