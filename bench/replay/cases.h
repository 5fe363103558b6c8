#ifndef BENCH_REPLAY_CASES_H
#define BENCH_REPLAY_CASES_H

#include "bench.h"

#include <koma/koma.h>

// An hour of Breakout: its size, re-simulating it, seeking in it, and what logging it costs.
void bench_hour(void);
// Snapshots, restores and saves, beside a memcpy of as many bytes.
void bench_snapshots(void);

// Ends the program with the message, since a figure from a broken run would mean nothing.
void bench_require(bool holds, const char *message);

#endif
