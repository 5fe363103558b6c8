// When frames are due, and which of them to draw.
#include <koma/pacer.h>

static int64_t due_ns(const koma_schedule *schedule, int64_t frame) {
    return schedule->epoch_ns + koma_rate_time_ns(schedule->rate, frame);
}

void koma_schedule_start(koma_schedule *schedule, koma_rate rate, int64_t now_ns) {
    *schedule =
        (koma_schedule){.rate = rate, .epoch_ns = now_ns, .began_ns = now_ns, .drawn_ns = now_ns};
}

void koma_schedule_set_rate(koma_schedule *schedule, koma_rate rate) {
    koma_rate old = schedule->rate;
    if ((uint64_t)rate.count * old.seconds == (uint64_t)old.count * rate.seconds &&
        (rate.count == 0) == (old.count == 0))
        return;
    schedule->rate = rate;
    schedule->epoch_ns = schedule->began_ns;
    if (schedule->frame > 0) schedule->frame = 1;
}

int64_t koma_schedule_deadline_ns(const koma_schedule *schedule) {
    return schedule->rate.count ? due_ns(schedule, schedule->frame) : schedule->began_ns;
}

// Drops whole frames, so that those which remain keep their phase.
static int64_t cap_backlog(koma_schedule *schedule, int64_t now_ns, int64_t deadline_ns) {
    if (now_ns - deadline_ns <= KOMA_BACKLOG_NS) return 0;
    schedule->frame =
        koma_rate_count(schedule->rate, now_ns - KOMA_BACKLOG_NS - schedule->epoch_ns);
    return due_ns(schedule, schedule->frame) - deadline_ns;
}

koma_beat koma_schedule_advance(koma_schedule *schedule, int64_t now_ns) {
    int64_t deadline_ns = koma_schedule_deadline_ns(schedule);
    koma_beat beat = {.jumped = now_ns < schedule->began_ns || now_ns - deadline_ns > KOMA_JUMP_NS};
    if (beat.jumped) {
        koma_schedule_start(schedule, schedule->rate, now_ns);
    } else if (schedule->rate.count) {
        beat.lost_ns = cap_backlog(schedule, now_ns, deadline_ns);
        beat.late = due_ns(schedule, schedule->frame + 1) <= now_ns;
    }
    schedule->frame++;
    schedule->began_ns = now_ns;
    return beat;
}

bool koma_schedule_should_draw(koma_schedule *schedule, int64_t now_ns, bool late) {
    if (late && !schedule->skipping) schedule->skipped_ns = now_ns;
    // Looking half a turn ahead picks the turn nearest to the limit, not the first one past it.
    int64_t soon_ns = now_ns + (schedule->skipping ? (now_ns - schedule->asked_ns) / 2 : 0);
    schedule->asked_ns = now_ns;
    // A draw that alone outlasts the limit must still leave the updates time to catch up.
    bool starved = soon_ns - schedule->drawn_ns >= KOMA_STARVED_NS &&
                   soon_ns - schedule->skipped_ns >= KOMA_STARVED_NS / 2;
    schedule->skipping = late && !starved;
    if (!schedule->skipping) schedule->drawn_ns = now_ns;
    return !schedule->skipping;
}
