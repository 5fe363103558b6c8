// One step of the loop, and the loop around it.
#include "core/core.h"

// Events and a host hook that take this long were seeking or reloading, with the game stood still.
#define STALL_NS (50 * KOMA_MS)
// A step's ticks stop after this long, so that a backlog does not shut out events and draws.
#define TICK_BUDGET_NS (KOMA_STARVED_NS / 4)
// A tool that has drawn nothing for this long is woken less often, as waking is all that it costs.
#define DOZE_AFTER_NS (2 * KOMA_SECOND)
#define DOZE_NS (50 * KOMA_MS)
// Below this, the game is as good as paused.
#define SLOWEST_SPEED 0.001

static void on_fps(koma_engine *k, void *user) {
    (void)user;
    k->loop.capped = true;
}

static void add_switch(koma_engine *k, const char *name, const char *help, bool *value) {
    koma_setting setting = {.name = name, .help = help};
    setting.boolean = value;
    koma_setting_add(k, &setting);
}

void koma_loop_install(koma_engine *k) {
    static const char *const hooks[KOMA_STEP_HOOKS] = {
        KOMA_ON_POLL,   KOMA_ON_HOST,    KOMA_ON_DRAW,  KOMA_ON_OVERLAY,
        KOMA_ON_RENDER, KOMA_ON_PRESENT, KOMA_ON_FRAME, KOMA_ON_IDLE};
    koma_loop *loop = &k->loop;
    for (int i = 0; i < KOMA_STEP_HOOKS; i++)
        loop->hooks[i] = koma_list_make(k, KOMA_LIST_HOOK, hooks[i]);
    loop->fps = (koma_rate){60, 1};
    loop->tick_limit = UINT64_MAX;
    loop->realtime = loop->redraw = true;
    loop->speed = 1;

    koma_setting_add(k, &(koma_setting){"loop.fps", "Frames a second; 0 is uncapped",
                                        .rate = &loop->fps, .changed = on_fps});
    koma_setting_add(k, &(koma_setting){"loop.ticks", "Ends the run after this many ticks",
                                        .count = &loop->tick_limit});
    koma_setting_add(k, &(koma_setting){"loop.speed", "Slow motion below 1, fast-forward above",
                                        .number = &loop->speed, .max = 64});
    koma_setting_add(
        k, &(koma_setting){"loop.steps", "Ticks to run while paused", .count = &loop->steps});
    add_switch(k, "loop.paused", "Stops the ticks", &loop->paused);
    add_switch(k, "loop.realtime", "Off, each step is one tick and nothing waits", &loop->realtime);
    add_switch(k, "loop.strict", "Never locks ticks to the display", &loop->strict);
    add_switch(k, "loop.on_demand", "Draws only after koma_redraw", &loop->on_demand);
}

static void run_hook(koma_engine *k, koma_step_hook hook, void *arg) {
    koma_list_run(k, k->loop.hooks[hook], arg);
}

static int64_t clock_ns(const koma_loop *loop) { return koma_pacer_now_ns(&loop->pacer); }

static void render(koma_engine *k) {
    koma_loop *loop = &k->loop;
    koma_world world = k->world;
    loop->redraw = false;
    k->world = KOMA_DRAW;
    run_hook(k, KOMA_HOOK_DRAW, NULL);
    k->world = world;
    run_hook(k, KOMA_HOOK_OVERLAY, NULL);
    if (loop->logic) loop->rendering_ns = clock_ns(loop);
    run_hook(k, KOMA_HOOK_RENDER, NULL);
    run_hook(k, KOMA_HOOK_PRESENT, NULL);
}

void koma_render(koma_engine *k) {
    if (!koma_world_check(k, KOMA_HOST, __func__)) return;
    koma_step_phase phase = k->loop.phase;
    k->loop.phase = KOMA_INSIDE_STEP;
    render(k);
    k->loop.phase = phase;
}

static bool may_tick(koma_engine *k) {
    if (k->loop.totals.ticks >= k->loop.tick_limit) koma_quit(k);
    return koma_running(k);
}

static void tick(koma_engine *k, koma_frame *frame) {
    if (!may_tick(k)) return;
    koma_tick(k);
    frame->ticks++;
    k->loop.totals.ticks++;
    may_tick(k);
}

static bool is_paused(const koma_loop *loop) { return loop->paused || loop->speed < SLOWEST_SPEED; }

// Returns the time when they were over.
static int64_t run_owed_ticks(koma_engine *k, const koma_pulse *pulse, koma_frame *frame,
                              int64_t now_ns) {
    koma_loop *loop = &k->loop;
    koma_timeline *timeline = &loop->timeline;
    bool paused = is_paused(loop);
    koma_timeline_set_speed(timeline, k->tick_rate, paused ? 1 : loop->speed);
    koma_timeline_advance(timeline, pulse, paused || loop->held);
    if (paused && loop->steps && !loop->held) {
        loop->steps--;
        tick(k, frame);
    }
    loop->held = false;

    // A tick's cues may pause or hold the game, and then the ticks after it wait.
    int64_t limit_ns = now_ns + TICK_BUDGET_NS;
    while (koma_timeline_owes(timeline) && now_ns < limit_ns && koma_running(k) && !loop->paused &&
           !loop->held) {
        frame->lost_ns += koma_timeline_begin_tick(timeline, pulse);
        tick(k, frame);
        now_ns = clock_ns(loop);
    }
    koma_timeline_settle(timeline);
    return now_ns;
}

// Frames that passed with no step. Those whose ticks were given up never happened.
static uint32_t missed_frames(const koma_loop *loop, const koma_pulse *pulse,
                              const koma_frame *frame) {
    if (pulse->periods < 2) return 0;
    int64_t played = frame->ticks * loop->timeline.tick_ns / pulse->period_ns;
    if (!loop->overloaded || played >= pulse->periods) return pulse->periods - 1;
    return played ? (uint32_t)played - 1 : 0;
}

// Runs the ticks and the draw that the clock calls for. Returns how many frames that stood for.
static uint32_t paced_frame(koma_engine *k, koma_frame *frame) {
    koma_loop *loop = &k->loop;
    int64_t now_ns = clock_ns(loop), host_ns = now_ns - frame->start_ns;
    koma_pulse pulse = {.fresh = !loop->started};
    if (loop->started && host_ns >= STALL_NS) {
        pulse.fresh = true;
        pulse.jumped = host_ns > KOMA_JUMP_NS || frame->start_ns - frame->due_ns > KOMA_JUMP_NS;
        if (!pulse.jumped && !loop->held && !is_paused(loop)) frame->lost_ns = host_ns;
    }
    loop->started = true;
    bool due = koma_pulse_take(loop, now_ns, &pulse);
    frame->pacing = pulse.pacing;
    frame->period_ns = pulse.period_ns;
    frame->jumped = pulse.jumped;
    loop->deadline_ns = koma_schedule_deadline_ns(&loop->frames);
    if (!due) return 0;

    int64_t ticking_ns = now_ns;
    now_ns = run_owed_ticks(k, &pulse, frame, now_ns);
    bool behind = koma_timeline_owes(&loop->timeline) && koma_running(k);
    int64_t past_ns = now_ns - loop->deadline_ns;
    bool overdue = pulse.pacing == KOMA_PACING_LIMITER && past_ns >= 0 && past_ns < KOMA_JUMP_NS;
    loop->overloaded = frame->lost_ns || (loop->overloaded && behind);
    uint32_t missed = missed_frames(loop, &pulse, frame);
    if (!frame->resting) {
        // The schedule cannot tell a slow tick from a slow draw, and would make this one wait
        // twice.
        bool starved = now_ns - ticking_ns >= KOMA_STARVED_NS;
        frame->drawn =
            koma_schedule_should_draw(&loop->frames, now_ns, (behind || overdue) && !starved);
        frame->skipped = (loop->dozing ? 0 : missed) + !frame->drawn;
        frame->late = frame->skipped;
    }
    return missed + 1;
}

static uint32_t unpaced_frame(koma_engine *k, koma_frame *frame) {
    koma_loop *loop = &k->loop;
    bool held = loop->held;
    loop->held = loop->started = false;
    loop->timeline.unshown = 0;
    loop->deadline_ns = frame->start_ns;
    if (!held) tick(k, frame);
    frame->drawn = !frame->resting;
    return 1;
}

static void count(koma_loop *loop, const koma_frame *frame, uint32_t frames) {
    koma_loop_stats *totals = &loop->totals;
    int64_t interval_ns = frame->start_ns - loop->counted_ns;
    if (frame->jumped) {
        koma_meter_restart(&loop->meter);
    } else {
        if (loop->counting) {
            loop->span_ns += interval_ns;
            loop->spanned += frames;
        }
        // Frames that had no step are spread over the time that they passed in.
        for (uint32_t age = frames < KOMA_METER_FRAMES ? frames : KOMA_METER_FRAMES; --age;)
            koma_meter_add(&loop->meter, frame->start_ns - interval_ns * age / frames, false);
        koma_meter_add(&loop->meter, frame->start_ns, frame->drawn);
        totals->elapsed_ns = loop->span_ns + frame->end_ns - frame->start_ns;
    }
    loop->counting = !frame->jumped;
    loop->counted_ns = frame->start_ns;
    totals->frames += frames;
    totals->draws += frame->drawn;
    totals->skipped_draws += frame->skipped;
    totals->lost_ns += frame->lost_ns;
    totals->pacing = frame->pacing;
}

// Returns when this step's own work began: after any steps that the platform made while polling.
static int64_t poll(koma_engine *k) {
    koma_loop *loop = &k->loop;
    int64_t start_ns = clock_ns(loop), ended_ns = loop->ended_ns;
    if (loop->phase == KOMA_POLLING) return start_ns;
    loop->phase = KOMA_POLLING;
    run_hook(k, KOMA_HOOK_POLL, NULL);
    return loop->ended_ns == ended_ns ? start_ns : clock_ns(loop);
}

static void doze_if_unused(koma_loop *loop, const koma_frame *frame) {
    if (!frame->resting || !loop->on_demand) loop->used_ns = frame->start_ns;
    loop->dozing = frame->start_ns - loop->used_ns >= DOZE_AFTER_NS;
    if (loop->dozing && loop->deadline_ns < frame->start_ns + DOZE_NS)
        loop->deadline_ns = frame->start_ns + DOZE_NS;
}

int64_t koma_step(koma_engine *k) {
    koma_loop *loop = &k->loop;
    koma_step_phase outer = loop->phase;
    if (outer == KOMA_INSIDE_STEP || !koma_world_check(k, KOMA_HOST, __func__))
        return loop->deadline_ns;
    koma_frame frame = {.start_ns = poll(k)};
    frame.due_ns = loop->totals.frames ? loop->deadline_ns : frame.start_ns;
    loop->phase = KOMA_INSIDE_STEP;
    run_hook(k, KOMA_HOOK_HOST, NULL);

    frame.resting = loop->resting = loop->display.hidden || (loop->on_demand && !loop->redraw);
    bool paced = loop->realtime || is_paused(loop);
    uint32_t frames = paced ? paced_frame(k, &frame) : unpaced_frame(k, &frame);
    if (frame.drawn) render(k);

    frame.end_ns = loop->ended_ns = clock_ns(loop);
    frame.jumped |= paced && (uint64_t)(frame.end_ns - frame.start_ns) > KOMA_JUMP_NS;
    int64_t idle_ns = loop->deadline_ns;
    if (loop->logic) loop->logic->learn(loop, &frame, &idle_ns);
    if (paced) doze_if_unused(loop, &frame);
    if (frames) count(loop, &frame, frames);
    run_hook(k, KOMA_HOOK_FRAME, &frame);
    run_hook(k, KOMA_HOOK_IDLE, &idle_ns);
    loop->phase = outer;
    return loop->deadline_ns;
}

int koma_finish(koma_engine *k) {
    if (!k->loop.finished) {
        k->loop.finished = true;
        koma_hook_run(k, KOMA_ON_FINISH, NULL);
    }
    return koma_exit_status(k);
}

int koma_run(koma_engine *k) {
    if (k->loop.phase != KOMA_OUTSIDE_STEP || k->world != KOMA_HOST)
        return !koma_misuse(k, "%s cannot call koma_run from inside the engine", k->current->name);
    while (koma_running(k)) {
        int64_t deadline_ns = koma_step(k);
        if (deadline_ns > k->loop.ended_ns && koma_running(k))
            koma_pacer_wait_until(&k->loop.pacer, deadline_ns);
    }
    return koma_finish(k);
}

void koma_loop_hold(koma_engine *k) {
    if (koma_world_check(k, KOMA_HOST, __func__)) k->loop.held = true;
}

int64_t koma_profile_now_ns(const koma_engine *k) { return clock_ns(&k->loop); }

void koma_redraw(koma_engine *k) { k->loop.redraw = true; }

float koma_blend(const koma_engine *k) {
    return k->world == KOMA_SIM ? 1 : 1 - (float)k->loop.timeline.unshown / KOMA_WHOLE_TICK;
}

koma_loop_stats koma_loop_measure(const koma_engine *k) {
    const koma_loop *loop = &k->loop;
    koma_loop_stats stats = loop->totals;
    stats.fps = koma_meter_fps(&loop->meter);
    stats.draw_rate = koma_meter_draw_rate(&loop->meter);
    if (loop->span_ns > 0)
        stats.mean_fps = (double)loop->spanned * KOMA_SECOND / (double)loop->span_ns;
    if (loop->vsync.pacing == KOMA_PACING_VSYNC)
        stats.refresh_hz = (double)KOMA_SECOND / (double)loop->vsync.period_ns;
    stats.locked_ticks = loop->timeline.locked_ticks;
    stats.locked_frames = loop->timeline.locked_frames;
    return stats;
}
