// One timed run of a limiter.
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "limiter.h"

#include <stdint.h>

enum { MAX_FRAMES = 1000 };

typedef struct workload {
    const char *name;
    int hz, frames;
    int64_t work_ns; // in each frame
    int busy;        // other processes that spin meanwhile
} workload;

enum { CPU_PERCENT, MEDIAN_ERROR_US, P95_ERROR_US, RATE_ERROR_PERCENT, FIGURES };

// False if the limiter or the busy processes could not start.
bool measure(const limiter *subject, const workload *load, double figures[FIGURES]);

#endif
