// Which clock paces a step, and how many frames it says have passed.
#include "core/loop.h"

// With nothing to draw, frames only carry ticks and events, and need come no faster than this.
static const koma_rate resting_rate = {60, 1};
static const koma_rate uncapped = {0, 1};

static koma_rate limiter_rate(const koma_loop *loop) {
    koma_rate fps = loop->fps;
    bool is_faster = !fps.count || fps.count > (uint64_t)resting_rate.count * fps.seconds;
    bool idles = loop->resting || (!loop->realtime && !fps.count);
    return idles && is_faster ? resting_rate : fps;
}

bool koma_pulse_take(koma_loop *loop, int64_t now_ns, koma_pulse *pulse) {
    koma_schedule *frames = &loop->frames;
    bool by_display = loop->logic && loop->logic->pulse(loop, now_ns, pulse);
    koma_rate rate = by_display ? uncapped : limiter_rate(loop);
    if (pulse->fresh) koma_schedule_start(frames, rate, now_ns);
    koma_schedule_set_rate(frames, rate);
    if (!by_display) {
        pulse->pacing = rate.count ? KOMA_PACING_LIMITER : KOMA_PACING_NONE;
        pulse->period_ns = koma_rate_time_ns(rate, 1);
        pulse->slack_ns = 2; // the rounding of two periods: only an exact ratio locks
    }
    if (now_ns < koma_schedule_deadline_ns(frames) && now_ns >= frames->began_ns) return false;

    int64_t first = frames->frame;
    koma_beat beat;
    do {
        beat = koma_schedule_advance(frames, now_ns);
        pulse->jumped |= beat.jumped;
    } while (beat.late);
    pulse->fresh |= pulse->jumped;

    if (!by_display) {
        pulse->periods = (uint32_t)(frames->frame - first);
        pulse->at_ns =
            rate.count ? frames->epoch_ns + koma_rate_time_ns(rate, frames->frame - 1) : now_ns;
    }
    if (pulse->fresh) {
        pulse->periods = 1;
        pulse->at_ns = now_ns;
    }
    return true;
}
