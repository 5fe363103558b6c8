// Time in integer nanoseconds, and rates as exact fractions, so that error never adds up.
#ifndef KOMA_CLOCK_H
#define KOMA_CLOCK_H

#include <koma/api.h>

#include <stdbool.h>
#include <stdint.h>

KOMA_BEGIN_C

#define KOMA_US INT64_C(1000)
#define KOMA_MS INT64_C(1000000)
#define KOMA_SECOND INT64_C(1000000000)

// A source of time. Tests and boards supply their own; a zeroed one means the system's.
typedef struct koma_clock {
    int64_t (*now_ns)(void *user);                        // monotonic
    void (*sleep_until)(void *user, int64_t deadline_ns); // may wake early or late
    void *user;
} koma_clock;

// The system's monotonic time. Always 0 on a board with no operating system.
KOMA_API int64_t koma_system_now_ns(void);

// `count` events in every `seconds` seconds. A count of 0 means uncapped.
typedef struct koma_rate {
    uint32_t count, seconds;
} koma_rate;

// Finds the fraction that `hz` stands for: 59.94 is 2997/50. False for NaN, a negative rate, or
// one above a million or, other than 0, below a billionth.
KOMA_API bool koma_rate_from_hz(double hz, koma_rate *rate);
KOMA_API double koma_rate_hz(koma_rate rate);
// When event `n` is due, counting from event 0. Exact for centuries. Uncapped gives 0.
KOMA_API int64_t koma_rate_time_ns(koma_rate rate, int64_t n);
// The last event that is due `ns` after event 0. Uncapped gives 0.
KOMA_API int64_t koma_rate_count(koma_rate rate, int64_t ns);

KOMA_END_C

#endif
