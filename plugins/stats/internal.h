// What the files of the stats plugin share.
#ifndef KOMA_STATS_INTERNAL_H
#define KOMA_STATS_INTERNAL_H

#include <koma/file.h>
#include <koma/hook.h>
#include <koma/loop.h>
#include <koma/stats.h>

static inline double milliseconds(int64_t ns) { return (double)ns / KOMA_MS; }

// Frame times in constant memory. A bucket is under 1% wide, and stands for the mean of what fell
// in it. Zeroed is empty.
enum { OCTAVE_BITS = 7, BUCKETS = 30 << OCTAVE_BITS };

typedef struct {
    struct {
        int64_t count, sum_ns;
    } buckets[BUCKETS];
    int64_t count, max_ns;
} histogram;

typedef struct {
    double p50_ms, p99_ms, max_ms;
    double low_fps; // the rate of the slowest 1% of frames
} spread;

void koma_stats_histogram_add(histogram *self, int64_t ns);
spread koma_stats_histogram_spread(const histogram *self);

// The time that one plugin spends in one hook, less that of the hooks which it runs in turn.
typedef struct {
    const char *plugin, *phase;
    int64_t calls, total_ns, worst_ns; // the worst is of a frame, not of a call
    int64_t frame_ns;                  // since the last drawn frame
    int64_t usual_ns;                  // in frames that were on time
    int64_t late_frames;               // that it caused
} cost;

// The first two stand for no hook: time outside them all, and whatever did not fit in the table.
enum { COST_SYSTEM, COST_OTHER, FIRST_COST, MOST_COSTS = 256 };

typedef struct {
    const cost *cause; // NULL if calls were not being timed
    uint64_t tick;
    int64_t frame_ns, cause_ns;
} late_frame;

enum { RECENT_FRAMES = 300 };

// A frame's time is from the end of one drawn step to the end of the next.
typedef struct {
    cost costs[MOST_COSTS];
    uint8_t index[2 * MOST_COSTS]; // a hash table of `costs`; 0 is free
    size_t cost_count;
    int64_t charged_ns; // to all costs together

    histogram frame_times;
    int64_t recent_ns[RECENT_FRAMES]; // a ring, which `frame_times.count` goes round
    int64_t period_ns;                // what a frame should take
    int64_t late_frames;
    late_frame latest, worst;

    bool has_drawn;
    int64_t drawn_ns, ended_ns;
    int64_t planned_ns; // waiting that the loop asked for, since the last drawn frame
} recorder;

void koma_stats_recorder_start(recorder *self);
// Makes the call, and charges its time. Returns its cost's number, and when it began and ended.
size_t koma_stats_time_call(koma_engine *k, recorder *self, koma_call *call, int64_t times_ns[2]);
// Counts a step. True if it ended a late frame, which is then `latest`.
bool koma_stats_record_step(koma_engine *k, recorder *self, const koma_frame *frame, bool profiled);
// Fills `order` with the numbers of the costs, by falling `values`, and returns how many are not 0.
size_t koma_stats_rank(const recorder *self, const int64_t values[MOST_COSTS],
                       size_t order[MOST_COSTS]);

// Calls are kept here until the step is over, since a tick may not touch files.
enum { PENDING_CALLS = 16384 };

typedef struct {
    FILE *file;
    koma_path path;
    int64_t origin_ns, written, dropped;
    char *labels[MOST_COSTS]; // each cost's name, as JSON
    size_t pending;
    struct {
        size_t cost;
        int64_t start_ns, end_ns;
    } calls[PENDING_CALLS];
} trace;

// NULL, with a refusal, on failure.
trace *koma_stats_trace_open(koma_engine *k, const char *path);
void koma_stats_trace_call(trace *self, size_t number, const int64_t times_ns[2]);
void koma_stats_trace_step(koma_engine *k, trace *self, const recorder *source,
                           const koma_frame *frame, bool was_late);
// Frees it. False, with `error`, if the file could not all be written. NULL is fine.
bool koma_stats_trace_close(koma_engine *k, trace *self, koma_error *error);

typedef struct overlay overlay;

// Zeroed memory of this size is an overlay.
size_t koma_stats_overlay_size(void);
void koma_stats_overlay_draw(koma_engine *k, overlay *self, const recorder *source);

typedef struct {
    char text[160];
} phrase;

// "vsync at 59.94 Hz, locked 1:1"
phrase koma_stats_describe_pacing(const koma_loop_stats *loop);
// "41.7 ms at tick 300: pacing draw took 40.0 ms"
phrase koma_stats_describe_late(const late_frame *late);
// "p50 16.67  p99 16.70  max 17.01 ms  1% low 59.1 FPS"
phrase koma_stats_describe_spread(spread times);
bool koma_stats_save(koma_engine *k, const recorder *source, const char *path, koma_error *error);
void koma_stats_log_summary(koma_engine *k, const recorder *source);

#endif
