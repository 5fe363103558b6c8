// Times each call and each frame, and finds what made a frame late.
#include "internal.h"

#include <koma/tick.h>

#include <string.h>

void koma_stats_recorder_start(recorder *self) {
    self->costs[COST_SYSTEM] = (cost){.plugin = "system", .phase = "wait"};
    self->costs[COST_OTHER] = (cost){.plugin = "other", .phase = "hooks"};
    self->cost_count = FIRST_COST;
}

// The engine keeps one copy of each name, so their addresses are the key.
static size_t find_cost(recorder *self, const koma_call *call) {
    uint32_t key = (uint32_t)((uintptr_t)call->hook * 31 + (uintptr_t)call->plugin);
    for (size_t slot = key * 2654435761u >> 16;; slot++) {
        uint8_t *number = &self->index[slot % KOMA_COUNT(self->index)];
        if (!*number) {
            if (self->cost_count == MOST_COSTS) return COST_OTHER;
            *number = (uint8_t)self->cost_count++;
            self->costs[*number] = (cost){.plugin = call->plugin, .phase = call->hook};
        }
        const cost *found = &self->costs[*number];
        if (found->phase == call->hook && found->plugin == call->plugin) return *number;
    }
}

size_t koma_stats_time_call(koma_engine *k, recorder *self, koma_call *call, int64_t times_ns[2]) {
    size_t number = find_cost(self, call);
    int64_t charged_ns = self->charged_ns;
    times_ns[0] = koma_profile_now_ns(k);
    koma_call_proceed(k, call);
    times_ns[1] = koma_profile_now_ns(k);
    int64_t own_ns = times_ns[1] - times_ns[0] - (self->charged_ns - charged_ns);
    self->charged_ns += own_ns;
    self->costs[number].frame_ns += own_ns;
    self->costs[number].calls++;
    return number;
}

// Idle work takes the place of the planned wait. What is left over, the system kept.
static int64_t unexplained_ns(const recorder *self, int64_t frame_ns) {
    int64_t idle_ns = 0;
    for (size_t i = COST_OTHER; i < self->cost_count; i++) {
        const cost *entry = &self->costs[i];
        if (strcmp(entry->phase, KOMA_ON_IDLE) == 0)
            idle_ns += entry->frame_ns;
        else
            frame_ns -= entry->frame_ns;
    }
    return frame_ns - (idle_ns > self->planned_ns ? idle_ns : self->planned_ns);
}

// The time that a cost may take without being to blame.
static int64_t allowance_ns(const recorder *self, const cost *entry, const koma_frame *frame) {
    if (frame->pacing >= KOMA_PACING_PROBE && strcmp(entry->phase, KOMA_ON_PRESENT) == 0)
        return self->period_ns;
    if (strcmp(entry->phase, KOMA_ON_IDLE) == 0 && self->planned_ns) return self->planned_ns;
    return entry->usual_ns;
}

// The cause is what grew the most, which is not always what costs the most.
static void blame(recorder *self, const koma_frame *frame) {
    cost *cause = &self->costs[COST_SYSTEM];
    int64_t cause_ns = unexplained_ns(self, self->latest.frame_ns), most_ns = cause_ns;
    for (size_t i = COST_OTHER; i < self->cost_count; i++) {
        cost *entry = &self->costs[i];
        int64_t excess_ns = entry->frame_ns - allowance_ns(self, entry, frame);
        if (excess_ns <= most_ns) continue;
        most_ns = excess_ns;
        cause_ns = entry->frame_ns;
        cause = entry;
    }
    cause->late_frames++;
    self->latest.cause = cause;
    self->latest.cause_ns = cause_ns;
}

static void settle_costs(recorder *self, bool counts, bool is_usual) {
    for (size_t i = COST_OTHER; i < self->cost_count; i++) {
        cost *entry = &self->costs[i];
        if (counts) entry->total_ns += entry->frame_ns;
        if (counts && entry->frame_ns > entry->worst_ns) entry->worst_ns = entry->frame_ns;
        if (is_usual) entry->usual_ns += (entry->frame_ns - entry->usual_ns) / 8;
        entry->frame_ns = 0;
    }
    self->planned_ns = 0;
}

// Returns whether it was late: nearer to two periods than to one.
static bool add_frame(koma_engine *k, recorder *self, const koma_frame *frame, bool profiled) {
    int64_t frame_ns = frame->end_ns - self->drawn_ns;
    self->recent_ns[self->frame_times.count % RECENT_FRAMES] = frame_ns;
    koma_stats_histogram_add(&self->frame_times, frame_ns);
    if (frame->period_ns)
        self->period_ns = frame->period_ns;
    else if (!self->period_ns || frame->pacing != KOMA_PACING_VSYNC)
        self->period_ns = koma_rate_time_ns(koma_tick_rate(k), 1);
    if (frame_ns <= self->period_ns * 3 / 2) return false;

    self->late_frames++;
    self->latest = (late_frame){.tick = koma_tick_number(k), .frame_ns = frame_ns};
    if (profiled) blame(self, frame);
    if (frame_ns > self->worst.frame_ns) self->worst = self->latest;
    return true;
}

bool koma_stats_record_step(koma_engine *k, recorder *self, const koma_frame *frame,
                            bool profiled) {
    int64_t waited_ns = frame->due_ns < frame->start_ns ? frame->due_ns : frame->start_ns;
    if (waited_ns > self->ended_ns) self->planned_ns += waited_ns - self->ended_ns;
    self->ended_ns = frame->end_ns;
    if (!frame->drawn && !frame->jumped && !frame->resting) return false;

    bool is_frame = frame->drawn && !frame->jumped;
    bool is_timed = is_frame && self->has_drawn && frame->end_ns >= self->drawn_ns;
    bool is_late = is_timed && add_frame(k, self, frame, profiled);
    settle_costs(self, !frame->jumped, is_timed && !is_late);
    self->has_drawn = is_frame;
    self->drawn_ns = frame->end_ns;
    return is_late;
}

size_t koma_stats_rank(const recorder *self, const int64_t values[MOST_COSTS],
                       size_t order[MOST_COSTS]) {
    size_t count = 0;
    for (size_t i = 0; i < self->cost_count; i++) {
        if (values[i] <= 0) continue;
        size_t place = count++;
        for (; place && values[order[place - 1]] < values[i]; place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
    return count;
}
