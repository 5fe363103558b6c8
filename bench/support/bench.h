// What the benchmarks share: their options, medians and report rows.
#ifndef BENCH_H
#define BENCH_H

#include <stdbool.h>
#include <stddef.h>

// Each benchmark interleaves us and the peers this many times, and reports medians.
enum { BENCH_ROUNDS = 5 };

// Reads `[--json] [CASE-PREFIX]`.
void bench_start(int argc, char **argv);
// Whether the command line asks for this case.
bool bench_wants(const char *name);

// The value below which `fraction` of the samples lie. Sorts them.
double bench_percentile(double *samples, size_t count, double fraction);
double bench_median(double *samples, size_t count);

// Prints one row. A NaN in `theirs` reports the peer as missing.
void bench_row(const char *name, const char *peer, const char *unit, double ours, double theirs);

#endif
