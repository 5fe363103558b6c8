// A game with one moving thing, on a simulated monitor, and a record of how its frames went.
#ifndef TESTS_LOOP_WORLD_H
#define TESTS_LOOP_WORLD_H

#include "monitor.h"
#include "rig.h"

#include <koma/motion.h>
#include <koma/setting.h>

#include <math.h>

// What happened since the last world_watch.
typedef struct {
    int steps, ticks, draws, late, skipped, polls;
    uint32_t fewest_ticks, most_ticks; // in one step
    float least_move, most_move;       // from one draw to the next, in ticks' worth
    float least_blend;
    int64_t slept_ns, lost_ns, longest_undrawn_ns;
} tally;

typedef struct {
    test_rig rig;
    koma_engine *k;
    monitor monitor;
    int64_t tick_ns, draw_ns, host_ns; // what each costs
    int64_t noise_ns;                  // a draw takes up to this much more
    koma_motion thing;                 // moves by 1 in each tick, and wraps at LAP
    float shown;
    int64_t drawn_ns, polled_ns, idle_ns;
    koma_frame frame;
    tally seen;
} world;

enum { LAP = 1024 };

#define assert_between(value, low, high)                                               \
    do {                                                                               \
        double value_ = (double)(value), low_ = (double)(low), high_ = (double)(high); \
        if (!(value_ >= low_ && value_ <= high_))                                      \
            fail_msg("%s is %.9g, not %.9g to %.9g", #value, value_, low_, high_);     \
    } while (0)

static inline void world_on_poll(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    world *w = user;
    w->seen.polls++;
    w->polled_ns = w->rig.now_ns;
}

static inline void world_on_host(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    world *w = user;
    w->rig.now_ns += w->host_ns;
}

static inline void world_on_tick(koma_engine *k, void *user, void *arg) {
    (void)arg;
    world *w = user;
    w->rig.now_ns += w->tick_ns;
    if (w->thing.at.x >= LAP) koma_motion_teleport(&w->thing, (koma_vec2){0, 0});
    koma_motion_move(k, &w->thing, (koma_vec2){w->thing.at.x + 1, 0});
}

static inline void world_on_draw(koma_engine *k, void *user, void *arg) {
    (void)arg;
    world *w = user;
    float x = koma_motion_blend(k, &w->thing).x, move = fmodf(x - w->shown + LAP, LAP);
    w->seen.least_move = fminf(w->seen.least_move, move);
    w->seen.most_move = fmaxf(w->seen.most_move, move);
    w->seen.least_blend = fminf(w->seen.least_blend, koma_blend(k));
    if (w->rig.now_ns - w->drawn_ns > w->seen.longest_undrawn_ns)
        w->seen.longest_undrawn_ns = w->rig.now_ns - w->drawn_ns;
    w->shown = x;
    w->drawn_ns = w->rig.now_ns;
    w->rig.now_ns += w->draw_ns + random_ns(&w->monitor.random, 0, w->noise_ns);
}

static inline void world_on_present(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    world *w = user;
    w->rig.now_ns = monitor_present(&w->monitor, w->rig.now_ns);
}

static inline void world_on_frame(koma_engine *k, void *user, void *arg) {
    (void)k;
    world *w = user;
    const koma_frame *frame = arg;
    w->frame = *frame;
    w->seen.steps++;
    w->seen.ticks += (int)frame->ticks;
    w->seen.draws += frame->drawn;
    w->seen.late += frame->late;
    w->seen.skipped += (int)frame->skipped;
    w->seen.lost_ns += frame->lost_ns;
    if (frame->ticks < w->seen.fewest_ticks) w->seen.fewest_ticks = frame->ticks;
    if (frame->ticks > w->seen.most_ticks) w->seen.most_ticks = frame->ticks;
}

static inline void world_on_idle(koma_engine *k, void *user, void *arg) {
    (void)k;
    ((world *)user)->idle_ns = *(const int64_t *)arg;
}

// Forgets what was seen so far.
static inline void world_watch(world *w) {
    w->seen = (tally){.fewest_ticks = UINT32_MAX, .least_move = LAP, .least_blend = 1};
}

// Starts a zeroed world, with no display.
static inline void world_start(world *w, koma_engine_desc desc) {
    w->k = rig_start(&w->rig, desc);
    w->monitor.random = koma_rng_seed(1);
    koma_hook_add(w->k, KOMA_ON_POLL, world_on_poll, w, 0);
    koma_hook_add(w->k, KOMA_ON_HOST, world_on_host, w, 0);
    koma_hook_add(w->k, KOMA_ON_TICK, world_on_tick, w, 0);
    koma_hook_add(w->k, KOMA_ON_DRAW, world_on_draw, w, 0);
    koma_hook_add(w->k, KOMA_ON_PRESENT, world_on_present, w, 0);
    koma_hook_add(w->k, KOMA_ON_FRAME, world_on_frame, w, 0);
    koma_hook_add(w->k, KOMA_ON_IDLE, world_on_idle, w, 0);
    world_watch(w);
}

#define WORLD(w, ...) \
    world w = {0};    \
    world_start(&w, (koma_engine_desc){__VA_ARGS__})
#define WORLD_WITH(w, ...) WORLD(w, .settings = KOMA_NAMES(__VA_ARGS__))
#define PLAIN_WORLD(w) WORLD(w, .plugins = NULL)

// Changes the monitor without telling the engine. 0 ignores vsync.
static inline void world_retune(world *w, double hz) {
    assert_true(koma_rate_from_hz(hz, &w->monitor.refresh));
    w->monitor.phase_ns = w->rig.now_ns - random_ns(&w->monitor.random, 0, 10 * KOMA_MS);
    w->monitor.shown = 0;
}

// Asks for vsync on a monitor that always claims to be 60 Hz, under a game with uneven work.
static inline void world_plug(world *w, double hz, int queue) {
    world_retune(w, hz);
    w->monitor.queue = queue;
    w->monitor.jitter_ns = 100 * KOMA_US;
    w->noise_ns = 2 * KOMA_MS;
    koma_display_set(w->k, (koma_display){.vsync = true, .refresh_hz = 60});
}

static inline void world_step(world *w) {
    int64_t deadline_ns = koma_step(w->k);
    if (deadline_ns <= w->rig.now_ns) return;
    w->seen.slept_ns += deadline_ns - w->rig.now_ns;
    w->rig.now_ns = monitor_wake_ns(&w->monitor, deadline_ns);
}

static inline void world_run(world *w, double seconds) {
    int64_t end_ns = w->rig.now_ns + (int64_t)(seconds * 1e9);
    for (int steps = 0; w->rig.now_ns < end_ns && koma_running(w->k); steps++) {
        if (steps > 10000 * seconds + 100) fail_msg("the loop spins");
        world_step(w);
    }
}

// Runs for a while, and then watches for `seconds`.
static inline void world_settle_and_run(world *w, double seconds) {
    world_run(w, 3);
    world_watch(w);
    world_run(w, seconds);
}

static inline void world_set(world *w, const char *name, const char *value) {
    if (!koma_setting_set(w->k, name, value)) fail_msg("%s", koma_last_error(w->k));
}

#endif
