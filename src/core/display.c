// Whether vsync works, and when the display refreshes, learnt from when presents return.
//
// A probe runs a few frames with no limiter and starts every other one late. A display absorbs the
// delay, and a present that is merely slow does not. From then on a least-squares line through the
// returns gives the refreshes without their jitter, until too many returns miss it.
#include "core/core.h"

#include <stdlib.h>

enum {
    WARM_UP = 4,       // frames that a driver may queue before it first blocks
    UNBLOCKED = 8,     // a probe gives up after this many frames, if none has blocked
    LONG_MEMORY = 256, // the returns that the line is drawn through
    STRIKES = 16,      // a miss adds two and a hit takes one away
    LOCK_PARTS = 500,  // ticks lock within 0.2%
};

#define SHORTEST_PERIOD_NS (KOMA_SECOND / 600)
#define LONGEST_PERIOD_NS (KOMA_SECOND / 20)
#define BLOCK_NS (300 * KOMA_US) // a quicker present did not wait for anything
#define LONGEST_PATIENCE_NS (64 * KOMA_SECOND)

static bool is_near(int64_t value, int64_t target, int64_t parts) {
    return llabs(value - target) <= target / parts;
}

static void begin_probe(koma_vsync *vsync) {
    *vsync = (koma_vsync){.pacing = KOMA_PACING_PROBE, .patience_ns = vsync->patience_ns};
}

// A busy moment can spoil a probe, so one that leaves room for doubt is tried again, ever later.
static void fail_probe(koma_vsync *vsync, int64_t interval_ns, int64_t now_ns) {
    if (vsync->patience_ns < LONGEST_PATIENCE_NS)
        vsync->patience_ns = vsync->patience_ns ? 2 * vsync->patience_ns : KOMA_SECOND;
    vsync->pacing = KOMA_PACING_LIMITER;
    vsync->retry_ns = now_ns + vsync->patience_ns;
    vsync->suspected = interval_ns >= SHORTEST_PERIOD_NS;
}

static int compare_ns(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

static int64_t median_ns(int64_t *intervals_ns) {
    qsort(intervals_ns, KOMA_PROBE_SAMPLES / 2, sizeof *intervals_ns, compare_ns);
    return intervals_ns[KOMA_PROBE_SAMPLES / 4];
}

// The interval that most of the probe's frames kept to, delayed or not; otherwise 0.
static int64_t steady_interval_ns(koma_vsync *vsync, bool was_delayed) {
    int64_t plain_ns = median_ns(vsync->intervals_ns[0]);
    int64_t delayed_ns = median_ns(vsync->intervals_ns[1]);
    int64_t delay_ns = vsync->delays_ns / (KOMA_PROBE_SAMPLES / 2);
    if (was_delayed && (delay_ns < BLOCK_NS / 3 || llabs(delayed_ns - plain_ns) > delay_ns / 2))
        return 0;

    int64_t sum_ns = 0, steady = 0;
    for (int i = 0; i < KOMA_PROBE_SAMPLES; i++) {
        int64_t interval_ns = vsync->intervals_ns[i % 2][i / 2];
        if (!is_near(interval_ns, (plain_ns + delayed_ns) / 2, 6)) continue;
        sum_ns += interval_ns;
        steady++;
    }
    return steady >= KOMA_PROBE_SAMPLES * 3 / 4 ? sum_ns / steady : 0;
}

// A heavy game takes several refreshes for each frame. Only the system's claim can tell how many.
static int64_t refreshes_in(const koma_loop *loop, int64_t interval_ns) {
    double hz = loop->display.refresh_hz;
    if (!(hz >= 20 && hz <= 600)) return 1;
    int64_t claim_ns = (int64_t)(KOMA_SECOND / hz), count = (interval_ns + claim_ns / 2) / claim_ns;
    bool fits = count > 1 && is_near(interval_ns, count * claim_ns, 32);
    return fits && loop->vsync.longest_block_ns < claim_ns * 9 / 8 ? count : 1;
}

static void judge_probe(koma_loop *loop, int64_t seen_ns) {
    koma_vsync *vsync = &loop->vsync;
    int64_t interval_ns = steady_interval_ns(vsync, !loop->display.calls_step);
    int64_t period_ns = interval_ns / refreshes_in(loop, interval_ns);
    if (period_ns < SHORTEST_PERIOD_NS || period_ns > LONGEST_PERIOD_NS) {
        fail_probe(vsync, SHORTEST_PERIOD_NS, seen_ns);
        return;
    }
    vsync->pacing = KOMA_PACING_VSYNC;
    vsync->period_ns = period_ns;
    vsync->memory = KOMA_PROBE_SAMPLES / 2;
}

// Most displays match the ticks, so the probe's frames take one tick each for as long as that keeps
// near the clock. The first two are short by chance: one starts between refreshes, one is queued.
static void assume_tick_rate(const koma_loop *loop, koma_pulse *pulse) {
    const koma_vsync *vsync = &loop->vsync;
    int64_t tick_ns = loop->timeline.tick_ns, expected_ns = loop->timeline.pulse_ns + tick_ns;
    int64_t error_ns = pulse->at_ns - expected_ns;
    bool is_first = !vsync->probed && !vsync->patience_ns;
    bool has_matched = loop->timeline.locked_ticks || vsync->probed <= WARM_UP;
    if (is_first ? error_ns > tick_ns / 2 : !has_matched || llabs(error_ns) > tick_ns / 4) return;
    pulse->period_ns = pulse->slack_ns = tick_ns;
    if (!is_first) pulse->at_ns = expected_ns;
}

static void probe(koma_loop *loop, int64_t seen_ns, koma_pulse *pulse) {
    koma_vsync *vsync = &loop->vsync;
    int64_t interval_ns = seen_ns - vsync->refresh_ns;
    vsync->refresh_ns = seen_ns;
    if (!loop->strict) assume_tick_rate(loop, pulse);
    if (!vsync->anchored) return;

    if (vsync->blocked_ns > vsync->longest_block_ns) vsync->longest_block_ns = vsync->blocked_ns;
    int sample = vsync->probed++ - WARM_UP;
    if (sample >= 0) vsync->intervals_ns[sample % 2][sample / 2] = interval_ns;
    if (vsync->probed == UNBLOCKED && vsync->longest_block_ns < BLOCK_NS &&
        !loop->display.calls_step)
        fail_probe(vsync, interval_ns, seen_ns);
    else if (sample == KOMA_PROBE_SAMPLES - 1)
        judge_probe(loop, seen_ns);
}

// Moves the line towards a return that came `error_ns` after it, as least squares would.
static void refine(koma_vsync *vsync, int64_t error_ns) {
    if (vsync->memory < LONG_MEMORY)
        vsync->memory++;
    else
        vsync->patience_ns = 0;
    int64_t n = vsync->memory;
    vsync->refresh_ns += error_ns * 2 * (2 * n - 1) / (n * (n + 1));
    vsync->period_ns += error_ns * 6 / (n * (n + 1));
}

// Counts the refreshes up to `seen_ns`. Only a present that blocked, and returned on the line,
// proves that one was missed: a driver's queue can hide a long frame, which then counts as one.
static uint32_t follow(koma_loop *loop, int64_t seen_ns) {
    koma_vsync *vsync = &loop->vsync;
    int64_t period_ns = vsync->period_ns, lag_ns = seen_ns - vsync->refresh_ns;
    int64_t count = lag_ns > 0 ? (lag_ns + period_ns / 2) / period_ns : 0;
    int64_t error_ns = lag_ns - count * period_ns;
    bool waited = loop->display.calls_step || (vsync->presented && vsync->blocked_ns >= BLOCK_NS);
    bool hit = waited && count && llabs(error_ns) <= period_ns / 6;
    if (!hit && count > 1) count = lag_ns >= 3 * period_ns ? lag_ns / period_ns - 1 : 1;
    vsync->refresh_ns += count * period_ns;
    if (hit) refine(vsync, error_ns);

    if (hit && vsync->blocked_ns < period_ns * 3 / 2)
        vsync->strikes -= vsync->strikes > 0;
    else if (waited || (vsync->presented && !count))
        vsync->strikes += 2;
    return (uint32_t)count;
}

static void track(koma_loop *loop, int64_t seen_ns, koma_pulse *pulse) {
    koma_vsync *vsync = &loop->vsync;
    if (vsync->anchored) {
        pulse->periods = follow(loop, seen_ns);
    } else {
        vsync->refresh_ns = seen_ns;
        if (seen_ns - loop->timeline.pulse_ns > vsync->period_ns * 3 / 2) return;
    }
    pulse->at_ns = vsync->refresh_ns;
    pulse->period_ns = vsync->period_ns;
    // A lock holds until the estimate is sure that it should not, so that it cannot come and go.
    int64_t doubt_ns =
        loop->timeline.locked_ticks ? 32 * KOMA_MS / vsync->memory / vsync->memory : 0;
    if (!loop->strict) pulse->slack_ns = vsync->period_ns / LOCK_PARTS + doubt_ns;
    if (vsync->strikes >= STRIKES) begin_probe(vsync);
}

// A cap within 1% of the refresh rate was meant to be that rate.
static bool is_cap_lower(const koma_loop *loop) {
    return loop->capped && koma_rate_time_ns(loop->fps, 1) > loop->vsync.period_ns * 101 / 100;
}

static bool take_pulse(koma_loop *loop, int64_t now_ns, koma_pulse *pulse) {
    koma_vsync *vsync = &loop->vsync;
    if (vsync->pacing == KOMA_PACING_LIMITER && vsync->suspected && now_ns >= vsync->retry_ns)
        begin_probe(vsync);
    bool probing = vsync->pacing == KOMA_PACING_PROBE;
    bool paces = probing || (vsync->pacing == KOMA_PACING_VSYNC && !is_cap_lower(loop));
    if (!paces || loop->resting) {
        vsync->anchored = vsync->presented = false;
        return false;
    }

    bool by_present = vsync->presented && !loop->display.calls_step;
    int64_t seen_ns = by_present ? vsync->presented_ns : now_ns;
    if (pulse->fresh || (uint64_t)(now_ns - loop->frames.began_ns) > KOMA_JUMP_NS)
        vsync->anchored = by_present = false;
    pulse->pacing = vsync->pacing;
    pulse->at_ns = seen_ns;
    pulse->periods = 1;
    if (!by_present && !loop->display.calls_step && (probing || !vsync->anchored)) {
        vsync->anchored = false; // nothing has been seen of the display to go by
        return true;
    }
    if (probing)
        probe(loop, seen_ns, pulse);
    else
        track(loop, seen_ns, pulse);
    vsync->anchored = probing || vsync->pacing == KOMA_PACING_VSYNC;
    return true;
}

static void learn(koma_loop *loop, const koma_frame *frame, int64_t *idle_ns) {
    koma_vsync *vsync = &loop->vsync;
    vsync->presented = frame->drawn && frame->pacing >= KOMA_PACING_PROBE;
    if (!frame->drawn) return;
    vsync->presented_ns = frame->end_ns;
    vsync->blocked_ns = frame->end_ns - loop->rendering_ns;
    vsync->suspected |= vsync->blocked_ns >= 4 * BLOCK_NS;
    if (!vsync->presented || frame->jumped) return;

    // The interval that this delay falls in is the sample after next.
    if (vsync->pacing == KOMA_PACING_PROBE && vsync->probed >= WARM_UP && vsync->probed % 2 == 0) {
        int64_t delay_ns = loop->display.calls_step ? 0 : vsync->blocked_ns / 3;
        vsync->delays_ns += delay_ns;
        loop->deadline_ns = frame->end_ns + delay_ns;
    }
    // The wait is inside the present, so idle work borrows from the next frame, and with care.
    int64_t work_ns = loop->rendering_ns - frame->start_ns;
    vsync->work_ns -= vsync->work_ns / 32;
    if (work_ns > vsync->work_ns) vsync->work_ns = work_ns;
    if (vsync->pacing == KOMA_PACING_VSYNC)
        *idle_ns = frame->end_ns + (vsync->period_ns - vsync->work_ns) / 3;
}

void koma_display_set(koma_engine *k, koma_display display) {
    static const koma_display_logic logic = {take_pulse, learn};
    koma_loop *loop = &k->loop;
    koma_display old = loop->display;
    if (display.hidden == old.hidden && display.vsync == old.vsync && display.id == old.id &&
        display.refresh_hz == old.refresh_hz && display.calls_step == old.calls_step)
        return;
    bool may_pace = display.vsync || display.calls_step;
    loop->display = display;
    loop->logic = may_pace ? &logic : NULL;
    loop->vsync = (koma_vsync){.pacing = may_pace ? KOMA_PACING_PROBE : KOMA_PACING_NONE};
    loop->redraw = true;
}
