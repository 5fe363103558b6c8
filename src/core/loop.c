#include "core/core.h"

void koma_loop_install(koma_engine *k) {
    koma_loop *loop = &k->loop;
    loop->fps = (koma_rate){60, 1};
    loop->tick_limit = UINT64_MAX;
    loop->realtime = true;
    loop->blend = 1;
    koma_setting_add(
        k, &(koma_setting){"loop.fps", "Frames a second; 0 is uncapped", .rate = &loop->fps});
    koma_setting_add(k, &(koma_setting){"loop.realtime",
                                        "Off, each step is one tick and nothing waits",
                                        .boolean = &loop->realtime});
    koma_setting_add(k,
                     &(koma_setting){"loop.paused", "Stops the ticks", .boolean = &loop->paused});
    koma_setting_add(k, &(koma_setting){"loop.ticks", "Ends the run after this many ticks",
                                        .count = &loop->tick_limit});
}

static bool may_tick(koma_engine *k) {
    if (k->loop.totals.ticks >= k->loop.tick_limit) koma_quit(k);
    return koma_running(k) && !k->loop.paused;
}

static void tick(koma_engine *k, koma_frame *frame) {
    if (!may_tick(k)) return;
    koma_tick(k);
    frame->ticks++;
    k->loop.totals.ticks++;
    may_tick(k);
}

static void run_due_ticks(koma_engine *k, koma_frame *frame) {
    koma_loop *loop = &k->loop;
    int64_t now = frame->start_ns;
    while (koma_schedule_deadline_ns(&loop->ticks) <= now) {
        koma_beat beat = koma_schedule_advance(&loop->ticks, now);
        frame->lost_ns += beat.lost_ns;
        if (beat.jumped) koma_meter_restart(&loop->meter);
        tick(k, frame);
    }
    do koma_schedule_advance(&loop->frames, now);
    while (loop->fps.count && koma_schedule_deadline_ns(&loop->frames) <= now);
}

void koma_render(koma_engine *k) {
    if (!koma_world_check(k, KOMA_HOST, __func__)) return;
    koma_world world = k->world;
    k->world = KOMA_DRAW;
    koma_hook_run(k, KOMA_ON_DRAW, NULL);
    k->world = world;
    koma_hook_run(k, KOMA_ON_OVERLAY, NULL);
    koma_hook_run(k, KOMA_ON_RENDER, NULL);
    koma_hook_run(k, KOMA_ON_PRESENT, NULL);
}

int64_t koma_step(koma_engine *k) {
    koma_loop *loop = &k->loop;
    koma_frame frame = {.start_ns = koma_now_ns(k)};
    if (!loop->totals.frames++) {
        loop->started_ns = frame.start_ns;
        koma_schedule_start(&loop->frames, loop->fps, frame.start_ns);
        koma_schedule_start(&loop->ticks, k->tick_rate, frame.start_ns);
    }
    koma_hook_run(k, KOMA_ON_POLL, NULL);
    koma_hook_run(k, KOMA_ON_HOST, NULL);
    koma_schedule_set_rate(&loop->frames, loop->fps);

    bool timed = loop->realtime || loop->paused;
    if (timed)
        run_due_ticks(k, &frame);
    else
        tick(k, &frame);

    int64_t now = koma_now_ns(k);
    int64_t deadline = timed ? koma_schedule_deadline_ns(&loop->frames) : now;
    frame.late = timed && loop->fps.count && now >= deadline;
    frame.drawn =
        !loop->display.hidden && koma_schedule_should_draw(&loop->frames, now, frame.late);
    if (frame.drawn) koma_render(k);

    frame.end_ns = koma_now_ns(k);
    loop->totals.draws += frame.drawn;
    loop->totals.skipped_draws += !frame.drawn;
    loop->totals.lost_ns += frame.lost_ns;
    loop->totals.elapsed_ns = frame.start_ns - loop->started_ns;
    koma_meter_add(&loop->meter, frame.start_ns, frame.drawn);
    koma_hook_run(k, KOMA_ON_FRAME, &frame);
    koma_hook_run(k, KOMA_ON_IDLE, &deadline);
    return deadline;
}

int koma_finish(koma_engine *k) {
    if (!k->loop.finished) {
        k->loop.finished = true;
        koma_hook_run(k, KOMA_ON_FINISH, NULL);
    }
    return koma_exit_status(k);
}

int koma_run(koma_engine *k) {
    while (koma_running(k)) {
        int64_t deadline = koma_step(k);
        if (koma_running(k)) koma_pacer_wait_until(&k->loop.pacer, deadline);
    }
    return koma_finish(k);
}

float koma_blend(const koma_engine *k) { return k->loop.blend; }
void koma_display_set(koma_engine *k, koma_display display) { k->loop.display = display; }

koma_loop_stats koma_loop_measure(const koma_engine *k) {
    koma_loop_stats stats = k->loop.totals;
    stats.fps = koma_meter_fps(&k->loop.meter);
    stats.draw_rate = koma_meter_draw_rate(&k->loop.meter);
    return stats;
}
