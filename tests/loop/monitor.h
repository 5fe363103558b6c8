// A simulated monitor and its driver, in virtual time. The smoothness benchmark uses it too.
#ifndef TESTS_LOOP_MONITOR_H
#define TESTS_LOOP_MONITOR_H

#include <koma/clock.h>
#include <koma/random.h>

typedef struct {
    koma_rate refresh; // uncapped is a driver that ignores vsync
    int queue;         // frames that the driver takes without blocking; 0 is double buffering
    int64_t phase_ns;  // the time of refresh 0
    int64_t cost_ns;   // of a present, apart from any wait
    int64_t jitter_ns; // a thread wakes up to this late, and once in 100 up to ten times that
    koma_rng random;
    int64_t shown; // the refresh that scans out the latest frame
} monitor;

static inline int64_t random_ns(koma_rng *random, int64_t low_ns, int64_t high_ns) {
    return low_ns + (int64_t)(koma_rng_next(random) % (uint64_t)(high_ns - low_ns + 1));
}

static inline int64_t monitor_refresh_ns(const monitor *self, int64_t refresh) {
    return self->phase_ns + koma_rate_time_ns(self->refresh, refresh);
}

// When a thread that asked for `deadline_ns` really wakes.
static inline int64_t monitor_wake_ns(monitor *self, int64_t deadline_ns) {
    int64_t scale = koma_rng_next(&self->random) % 100 ? 1 : 10;
    return deadline_ns + random_ns(&self->random, 0, scale * self->jitter_ns);
}

// Presents a frame at `now_ns`, and returns the time when the call returns.
static inline int64_t monitor_present(monitor *self, int64_t now_ns) {
    now_ns += self->cost_ns;
    if (!self->refresh.count) return now_ns;
    int64_t next = koma_rate_count(self->refresh, now_ns - self->phase_ns) + 1;
    self->shown = next > self->shown ? next : self->shown + 1;
    int64_t free_ns = monitor_refresh_ns(self, self->shown - self->queue);
    return free_ns > now_ns ? monitor_wake_ns(self, free_ns) : now_ns;
}

#endif
