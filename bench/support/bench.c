#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool json;
static const char *prefix = "";

void bench_start(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--json") == 0)
            json = true;
        else
            prefix = argv[i];
    }
    if (json) return;
    printf("%-32s %-16s %12s %12s %-6s %s\n", "case", "peer", "ours", "theirs", "unit",
           "theirs/ours");
}

bool bench_wants(const char *name) { return strncmp(name, prefix, strlen(prefix)) == 0; }

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double bench_percentile(double *samples, size_t count, double fraction) {
    qsort(samples, count, sizeof *samples, ascending);
    return samples[(size_t)lround(fraction * (double)(count - 1))];
}

double bench_median(double *samples, size_t count) { return bench_percentile(samples, count, 0.5); }

void bench_row(const char *name, const char *peer, const char *unit, double ours, double theirs) {
    char figure[32];
    snprintf(figure, sizeof figure, "%.6g", theirs);
    if (json)
        printf("{\"case\": \"%s\", \"peer\": \"%s\", \"unit\": \"%s\", \"ours\": %.6g, "
               "\"theirs\": %s}\n",
               name, peer, unit, ours, isnan(theirs) ? "null, \"missing\": true" : figure);
    else if (isnan(theirs))
        printf("%-32s %-16s %12.6g %12s %s\n", name, peer, ours, "missing", unit);
    else
        printf("%-32s %-16s %12.6g %12s %-6s %.2f\n", name, peer, ours, figure, unit,
               theirs / ours);
    fflush(stdout);
}
