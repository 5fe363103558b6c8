// Game time: which ticks a frame owes, and where it stands between the last two.
//
// A tick runs as soon as time passes the moment at which it begins, and so takes the state to or
// beyond the frame's time. The blend leads back from there, and is 1 where the two coincide.
#include "core/loop.h"

// Beyond this, some whole ratio is always near, and a tick is too short to see anyway.
enum { WIDEST_LOCK = 16 };

void koma_timeline_set_speed(koma_timeline *timeline, koma_rate tick_rate, double speed) {
    if (speed == timeline->speed) return;
    koma_rate rate = tick_rate;
    if (speed != 1 && !koma_rate_from_hz(koma_rate_hz(tick_rate) * speed, &rate))
        rate = (koma_rate){1000000, 1}; // the fastest that there is
    timeline->speed = speed;
    timeline->tick_ns = koma_rate_time_ns(rate, 1);
    // What is left of the present tick passes at the new speed.
    int64_t left_ns = timeline->tick_ns * timeline->unshown / KOMA_WHOLE_TICK;
    koma_schedule_start(&timeline->ticks, rate, timeline->time_ns + left_ns);
}

// Finds whether a whole number of frames makes a tick, or a whole number of ticks a frame.
static void find_lock(koma_timeline *timeline, const koma_pulse *pulse) {
    int64_t frame_ns = pulse->period_ns, tick_ns = timeline->tick_ns, ticks = 1, frames = 1;
    timeline->locked_ticks = timeline->locked_frames = 0;
    if (!frame_ns) return;
    if (frame_ns < tick_ns)
        frames = (tick_ns + frame_ns / 2) / frame_ns;
    else
        ticks = (frame_ns + tick_ns / 2) / tick_ns;
    if (ticks * frames > WIDEST_LOCK || timeline->ticks.rate.count > UINT32_MAX / WIDEST_LOCK)
        return;
    int64_t error_ns = tick_ns * ticks - frame_ns * frames;
    int64_t slack_ns = pulse->slack_ns ? pulse->slack_ns * frames + ticks : 0;
    if (error_ns >= slack_ns || -error_ns >= slack_ns) return;
    timeline->locked_ticks = (uint32_t)ticks;
    timeline->locked_frames = (uint32_t)frames;
}

// Counts frames in place of time, on a grid that has a line at every tick.
static int64_t locked_time_ns(const koma_timeline *timeline, const koma_pulse *pulse) {
    const koma_schedule *ticks = &timeline->ticks;
    koma_rate grid = {ticks->rate.count * timeline->locked_frames, ticks->rate.seconds};
    int64_t half_ns = timeline->tick_ns / timeline->locked_frames / 2;
    int64_t line = koma_rate_count(grid, timeline->time_ns - ticks->epoch_ns + half_ns);
    line += (int64_t)pulse->periods * timeline->locked_ticks;
    return ticks->epoch_ns + koma_rate_time_ns(grid, line);
}

void koma_timeline_advance(koma_timeline *timeline, const koma_pulse *pulse, bool still) {
    int64_t passed_ns = pulse->at_ns - timeline->pulse_ns;
    if (passed_ns > 0 || pulse->fresh) timeline->pulse_ns = pulse->at_ns;
    find_lock(timeline, pulse);
    if (still || pulse->fresh) {
        koma_schedule_start(&timeline->ticks, timeline->ticks.rate, timeline->time_ns);
        if (!still) timeline->time_ns += timeline->tick_ns;
    } else if (timeline->locked_ticks) {
        timeline->time_ns = locked_time_ns(timeline, pulse);
    } else if (passed_ns > 0) {
        timeline->time_ns += passed_ns;
    }
}

bool koma_timeline_owes(const koma_timeline *timeline) {
    return koma_schedule_deadline_ns(&timeline->ticks) < timeline->time_ns;
}

int64_t koma_timeline_begin_tick(koma_timeline *timeline, const koma_pulse *pulse) {
    koma_schedule *ticks = &timeline->ticks;
    // A frame's own ticks are no backlog, however long the frame or the tick.
    int64_t own_ns = pulse->period_ns > timeline->tick_ns ? pulse->period_ns : timeline->tick_ns;
    int64_t due_ns = koma_schedule_deadline_ns(ticks), now_ns = timeline->time_ns - own_ns;
    if (now_ns < due_ns) now_ns = due_ns;
    if (now_ns < ticks->began_ns) now_ns = ticks->began_ns;
    koma_beat beat = koma_schedule_advance(ticks, now_ns);
    return beat.jumped ? now_ns - due_ns : beat.lost_ns;
}

void koma_timeline_settle(koma_timeline *timeline) {
    int64_t ahead_ns = koma_schedule_deadline_ns(&timeline->ticks) - timeline->time_ns;
    timeline->unshown =
        ahead_ns > 0 ? (int32_t)(ahead_ns * KOMA_WHOLE_TICK / timeline->tick_ns) : 0;
}
