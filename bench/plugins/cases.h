#ifndef BENCH_PLUGINS_CASES_H
#define BENCH_PLUGINS_CASES_H

#include <stdbool.h>

// Start-up and dispatch with 10, 100 and 1,000 plugins.
void bench_scale(void);
// From a finished library of Breakout's to the first frame on it. False if a reload went wrong.
bool bench_reload(void);

#endif
