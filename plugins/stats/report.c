// The figures of a whole run, in words and as JSON.
#include "internal.h"

#include <koma/json.h>
#include <koma/state.h>

#include <cJSON.h>
#include <inttypes.h>
#include <math.h>

static const char *pacing_name(koma_pacing pacing) {
    static const char *const names[] = {"none", "limiter", "probe", "vsync"};
    return names[pacing];
}

phrase koma_stats_describe_pacing(const koma_loop_stats *loop) {
    if (loop->pacing == KOMA_PACING_NONE) return (phrase){"not paced"};
    if (loop->pacing == KOMA_PACING_PROBE) return (phrase){"measuring the display"};
    char display[48] = "", lock[48] = "interpolated";
    if (loop->refresh_hz > 0)
        snprintf(display, sizeof display, ", %.2f Hz display", loop->refresh_hz);
    if (loop->locked_ticks)
        snprintf(lock, sizeof lock, "ticks locked %" PRIu32 ":%" PRIu32, loop->locked_ticks,
                 loop->locked_frames);
    phrase result;
    snprintf(result.text, sizeof result.text, "%s%s, %s", pacing_name(loop->pacing), display, lock);
    return result;
}

phrase koma_stats_describe_late(const late_frame *late) {
    phrase result;
    size_t used = (size_t)snprintf(result.text, sizeof result.text, "%.1f ms at tick %" PRIu64,
                                   milliseconds(late->frame_ns), late->tick);
    if (late->cause)
        snprintf(result.text + used, sizeof result.text - used, ": %s %s took %.1f ms",
                 late->cause->plugin, late->cause->phase, milliseconds(late->cause_ns));
    return result;
}

phrase koma_stats_describe_spread(spread times) {
    phrase result;
    snprintf(result.text, sizeof result.text, "p50 %.2f  p99 %.2f  max %.2f ms  1%% low %.1f FPS",
             times.p50_ms, times.p99_ms, times.max_ms, times.low_fps);
    return result;
}

static double seconds(int64_t ns) { return (double)ns / KOMA_SECOND; }

// A run is measured from its first frame, whose tick therefore takes no time.
static double ticks_per_second(const koma_loop_stats *loop) {
    if (loop->ticks < 2 || loop->elapsed_ns <= 0) return 0;
    return (double)(loop->ticks - 1) / seconds(loop->elapsed_ns);
}

static size_t rank_by_total(const recorder *source, size_t order[MOST_COSTS]) {
    int64_t totals_ns[MOST_COSTS];
    for (size_t i = 0; i < source->cost_count; i++) totals_ns[i] = source->costs[i].total_ns;
    return koma_stats_rank(source, totals_ns, order);
}

void koma_stats_log_summary(koma_engine *k, const recorder *source) {
    koma_loop_stats loop = koma_loop_measure(k);
    koma_log(k, KOMA_LOG_INFO, "%" PRIu64 " ticks in %.2f s at %.2f FPS (%s)", loop.ticks,
             seconds(loop.elapsed_ns), loop.mean_fps, koma_stats_describe_pacing(&loop).text);
    koma_log(k, KOMA_LOG_INFO, "%" PRIu64 " draws, %" PRIu64 " skipped; %.0f ms of game time lost",
             loop.draws, loop.skipped_draws, milliseconds(loop.lost_ns));
    if (source->frame_times.count)
        koma_log(
            k, KOMA_LOG_INFO, "frame time: %s",
            koma_stats_describe_spread(koma_stats_histogram_spread(&source->frame_times)).text);
    if (source->late_frames)
        koma_log(k, KOMA_LOG_INFO, "late frames: %" PRId64 "; the worst was %s",
                 source->late_frames, koma_stats_describe_late(&source->worst).text);
    size_t order[MOST_COSTS];
    if (!rank_by_total(source, order) || !loop.frames) return;
    const cost *top = &source->costs[order[0]];
    koma_log(k, KOMA_LOG_INFO, "most time: %s %s, %.3f ms a frame", top->plugin, top->phase,
             milliseconds(top->total_ns) / (double)loop.frames);
}

// Builds a tree, and remembers whether any of it failed.
typedef struct {
    cJSON *root;
    bool failed;
} builder;

// Six decimals hold a nanosecond, and keep the noise of binary fractions out of the file.
static void number(builder *self, cJSON *object, const char *key, double value) {
    self->failed |= !cJSON_AddNumberToObject(object, key, round(value * 1e6) / 1e6);
}

static void text(builder *self, cJSON *object, const char *key, const char *value) {
    self->failed |= !cJSON_AddStringToObject(object, key, value);
}

static void name_cost(builder *self, cJSON *object, const cost *entry) {
    text(self, object, "plugin", entry->plugin);
    text(self, object, "phase", entry->phase);
}

static void add_loop(builder *self, koma_engine *k) {
    koma_loop_stats loop = koma_loop_measure(k);
    cJSON *root = self->root;
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, koma_state_hash(k));
    number(self, root, "ticks", (double)loop.ticks);
    number(self, root, "draws", (double)loop.draws);
    number(self, root, "skipped_draws", (double)loop.skipped_draws);
    number(self, root, "seconds", seconds(loop.elapsed_ns));
    number(self, root, "fps", loop.mean_fps);
    text(self, root, "state_hash", hash);
    number(self, root, "ticks_per_second", ticks_per_second(&loop));
    number(self, root, "lost_seconds", seconds(loop.lost_ns));
    text(self, root, "pacing", pacing_name(loop.pacing));
    number(self, root, "refresh_hz", loop.refresh_hz);
    self->failed |= !cJSON_AddBoolToObject(root, "locked", loop.locked_ticks != 0);
}

static void add_frames(builder *self, const recorder *source) {
    spread times = koma_stats_histogram_spread(&source->frame_times);
    cJSON *frame_ms = cJSON_AddObjectToObject(self->root, "frame_ms");
    number(self, frame_ms, "p50", times.p50_ms);
    number(self, frame_ms, "p99", times.p99_ms);
    number(self, frame_ms, "max", times.max_ms);
    number(self, self->root, "one_percent_low_fps", times.low_fps);
    number(self, self->root, "late_frames", (double)source->late_frames);
    if (!source->late_frames) return;

    cJSON *worst = cJSON_AddObjectToObject(self->root, "worst_late_frame");
    number(self, worst, "tick", (double)source->worst.tick);
    number(self, worst, "ms", milliseconds(source->worst.frame_ns));
    if (!source->worst.cause) return;
    name_cost(self, worst, source->worst.cause);
    number(self, worst, "cause_ms", milliseconds(source->worst.cause_ns));
}

static void add_cost(builder *self, cJSON *list, const cost *entry) {
    cJSON *row = cJSON_CreateObject();
    if (!cJSON_AddItemToArray(list, row)) {
        cJSON_Delete(row);
        row = NULL;
    }
    name_cost(self, row, entry);
    number(self, row, "calls", (double)entry->calls);
    number(self, row, "total_ms", milliseconds(entry->total_ns));
    number(self, row, "worst_frame_ms", milliseconds(entry->worst_ns));
    number(self, row, "late_frames", (double)entry->late_frames);
}

bool koma_stats_save(koma_engine *k, const recorder *source, const char *path, koma_error *error) {
    builder self = {.root = cJSON_CreateObject()};
    add_loop(&self, k);
    add_frames(&self, source);
    cJSON *costs = cJSON_AddArrayToObject(self.root, "costs");
    size_t order[MOST_COSTS], count = rank_by_total(source, order);
    for (size_t i = 0; i < count; i++) add_cost(&self, costs, &source->costs[order[i]]);
    const cost *system = &source->costs[COST_SYSTEM];
    if (system->late_frames) add_cost(&self, costs, system);

    bool ok = self.failed || !costs
                  ? koma_error_set(error, "cannot write %s: out of memory", path)
                  : koma_json_save(koma_engine_allocator(k), path, self.root, error);
    cJSON_Delete(self.root);
    return ok;
}
