// Joins the schedule, the precise wait and the meter.
#include <koma/pacer.h>

#include "waiter.h"

bool koma_pacer_init(koma_pacer *pacer, double hz) {
    return koma_pacer_init_clock(pacer, hz, (koma_clock){0});
}

bool koma_pacer_init_clock(koma_pacer *pacer, double hz, koma_clock clock) {
    *pacer = (koma_pacer){0};
    koma_rate rate;
    return koma_rate_from_hz(hz, &rate) && koma_pacer_init_rate(pacer, rate, clock);
}

bool koma_pacer_init_rate(koma_pacer *pacer, koma_rate rate, koma_clock clock) {
    *pacer = (koma_pacer){0};
    if ((rate.count && !rate.seconds) || !koma_waiter_open(&pacer->waiter, clock)) return false;
    int64_t now_ns = koma_pacer_now_ns(pacer);
    koma_schedule_start(&pacer->schedule, rate, now_ns);
    koma_schedule_advance(&pacer->schedule, now_ns);
    return true;
}

void koma_pacer_close(koma_pacer *pacer) { koma_waiter_close(&pacer->waiter); }

int64_t koma_pacer_now_ns(const koma_pacer *pacer) { return koma_waiter_now_ns(&pacer->waiter); }

int64_t koma_pacer_wait_until(koma_pacer *pacer, int64_t deadline_ns) {
    return koma_waiter_wait(&pacer->waiter, koma_pacer_now_ns(pacer), deadline_ns);
}

bool koma_pacer_wait(koma_pacer *pacer) {
    koma_schedule *schedule = &pacer->schedule;
    int64_t deadline_ns = koma_schedule_deadline_ns(schedule), now_ns = koma_pacer_now_ns(pacer);
    // A coarse sleep also wakes late, but only the caller's own delay is helped by skipping a draw.
    bool missed =
        schedule->rate.count && now_ns - deadline_ns > koma_rate_time_ns(schedule->rate, 1) / 2;
    if (now_ns >= schedule->began_ns)
        now_ns = koma_waiter_wait(&pacer->waiter, now_ns, deadline_ns);

    koma_beat beat = koma_schedule_advance(schedule, now_ns);
    bool draw = koma_schedule_should_draw(schedule, now_ns, beat.late || (missed && !beat.jumped));
    if (beat.jumped) koma_meter_restart(&pacer->meter);
    koma_meter_add(&pacer->meter, now_ns, draw);
    pacer->lost_ns += beat.lost_ns;
    return draw;
}

bool koma_pacer_set_rate(koma_pacer *pacer, double hz) {
    koma_rate rate;
    if (!koma_rate_from_hz(hz, &rate)) return false;
    koma_schedule_set_rate(&pacer->schedule, rate);
    return true;
}

double koma_pacer_target(const koma_pacer *pacer) { return koma_rate_hz(pacer->schedule.rate); }

double koma_pacer_fps(const koma_pacer *pacer) { return koma_meter_fps(&pacer->meter); }

double koma_pacer_draw_rate(const koma_pacer *pacer) { return koma_meter_draw_rate(&pacer->meter); }

int64_t koma_pacer_lost_ns(const koma_pacer *pacer) { return pacer->lost_ns; }
