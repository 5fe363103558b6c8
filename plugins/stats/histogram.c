// Percentiles of any number of frame times.
#include "internal.h"

// Each doubling of the time has the same number of buckets.
static size_t bucket_of(int64_t ns) {
    size_t octave = 0;
    for (; ns >= 2 << OCTAVE_BITS; ns /= 2) octave++;
    size_t bucket = (octave << OCTAVE_BITS) + (size_t)ns;
    return bucket < BUCKETS ? bucket : BUCKETS - 1;
}

void koma_stats_histogram_add(histogram *self, int64_t ns) {
    size_t bucket = bucket_of(ns);
    self->buckets[bucket].count++;
    self->buckets[bucket].sum_ns += ns;
    self->count++;
    if (ns > self->max_ns) self->max_ns = ns;
}

// Walks down through the `count` slowest frames. Returns the last one's time, and adds up them all.
static int64_t slowest_ns(const histogram *self, int64_t count, int64_t *sum_ns) {
    int64_t mean_ns = 0;
    for (size_t i = BUCKETS; count && i--;) {
        int64_t held = self->buckets[i].count, taken = held < count ? held : count;
        if (!held) continue;
        mean_ns = self->buckets[i].sum_ns / held;
        *sum_ns += mean_ns * taken;
        count -= taken;
    }
    return mean_ns;
}

spread koma_stats_histogram_spread(const histogram *self) {
    int64_t half_ns = 0, tail_ns = 0, tail = (self->count + 99) / 100;
    spread result = {.max_ms = milliseconds(self->max_ns)};
    result.p50_ms = milliseconds(slowest_ns(self, (self->count + 1) / 2, &half_ns));
    result.p99_ms = milliseconds(slowest_ns(self, tail, &tail_ns));
    if (tail_ns) result.low_fps = (double)tail * KOMA_SECOND / (double)tail_ns;
    return result;
}
