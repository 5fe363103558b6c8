// Three loops move one thing steadily, on the same simulated display and with the same noise.
#include "monitor.h"
#include "smooth.h"

#include <koma/hook.h>
#include <koma/loop.h>
#include <koma/pacer.h>

#include <stdlib.h>

const char *const loop_names[LOOPS] = {"komaloop", "accumulator", "interpolated"};

// Every loop gets this long to fill the driver's queue. Ticks are counted from the first frame.
#define SETTLE_NS KOMA_SECOND

typedef struct {
    scene stage;
    monitor screen;
    koma_rng work;
    int64_t now_ns, polled_ns;
    int64_t ticks, frame_ticks;
    int64_t sampled_ns[2]; // the polls that the last two ticks took their input from
    double blend, shown_px;
    double delays_ns, frames;
    size_t capacity;
    outcome result;
} run;

static void tick(run *self) {
    self->now_ns += random_ns(&self->work, 200 * KOMA_US, KOMA_MS);
    self->sampled_ns[0] = self->sampled_ns[1];
    self->sampled_ns[1] = self->polled_ns;
    self->ticks++;
    self->frame_ticks++;
}

static void draw(run *self, double blend) {
    self->blend = blend;
    self->now_ns += random_ns(&self->work, KOMA_MS, 4 * KOMA_MS);
    if (self->stage.hitches && koma_rng_next(&self->work) % 1000 == 0) self->now_ns += 20 * KOMA_MS;
}

static void add_move(run *self, double px) {
    if (self->result.refreshes < self->capacity)
        self->result.moves_px[self->result.refreshes++] = px;
}

static void present(run *self) {
    int64_t before = self->screen.shown;
    self->now_ns = monitor_present(&self->screen, self->now_ns);
    double px = ((double)self->ticks - 1 + self->blend) * PIXELS_A_SECOND / TICK_HZ;
    if (self->now_ns > SETTLE_NS) {
        // A refresh that got no new frame shows the old one again.
        for (int64_t i = before + 1; i < self->screen.shown; i++) add_move(self, 0);
        add_move(self, px - self->shown_px);
        double sampled_ns = (double)self->sampled_ns[0] * (1 - self->blend) +
                            (double)self->sampled_ns[1] * self->blend;
        self->delays_ns +=
            (double)monitor_refresh_ns(&self->screen, self->screen.shown) - sampled_ns;
        self->frames++;
    }
    self->result.uneven_ticks += self->ticks && self->frame_ticks != 1;
    self->frame_ticks = 0;
    self->shown_px = px;
}

// The usual fixed timestep, paced by vsync, on a perfect clock.
static void run_accumulator(run *self, bool interpolates) {
    const double tick_ns = (double)KOMA_SECOND / TICK_HZ;
    double owed_ns = 0;
    while (self->now_ns < self->stage.seconds * KOMA_SECOND) {
        int64_t passed_ns = self->now_ns - self->polled_ns;
        self->polled_ns = self->now_ns;
        owed_ns += (double)(passed_ns < KOMA_BACKLOG_NS ? passed_ns : KOMA_BACKLOG_NS);
        while (owed_ns >= tick_ns) {
            tick(self);
            owed_ns -= tick_ns;
        }
        draw(self, interpolates ? owed_ns / tick_ns : 1);
        present(self);
    }
}

static void on_poll(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    run *self = user;
    self->polled_ns = self->now_ns;
}

static void on_tick(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    tick(user);
}

static void on_draw(koma_engine *k, void *user, void *arg) {
    (void)arg;
    draw(user, koma_blend(k));
}

static void on_present(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    present(user);
}

static int64_t now_ns(void *user) { return ((run *)user)->now_ns; }

static void run_ours(run *self) {
    koma_engine *k = start_engine((koma_engine_desc){.clock = {.now_ns = now_ns, .user = self}});
    koma_hook_add(k, KOMA_ON_POLL, on_poll, self, 0);
    koma_hook_add(k, KOMA_ON_TICK, on_tick, self, 0);
    koma_hook_add(k, KOMA_ON_DRAW, on_draw, self, 0);
    koma_hook_add(k, KOMA_ON_PRESENT, on_present, self, 0);
    koma_display_set(k, (koma_display){.vsync = true}); // it is not told the rate
    while (self->now_ns < self->stage.seconds * KOMA_SECOND) {
        int64_t deadline_ns = koma_step(k);
        if (deadline_ns > self->now_ns) self->now_ns = monitor_wake_ns(&self->screen, deadline_ns);
    }
    koma_engine_destroy(k);
}

outcome simulate(loop_kind kind, scene stage) {
    run self = {
        .stage = stage,
        .screen = {.queue = stage.queue,
                   .jitter_ns = 200 * KOMA_US,
                   .random = koma_rng_seed(stage.seed)},
        .work = koma_rng_seed(~stage.seed),
        .capacity = (size_t)(stage.hz * stage.seconds),
    };
    self.screen.phase_ns = -random_ns(&self.work, 0, KOMA_SECOND);
    self.result.moves_px = calloc(self.capacity, sizeof(double));
    if (!self.result.moves_px || !koma_rate_from_hz(stage.hz, &self.screen.refresh))
        die("cannot set up the simulated display");
    if (kind == OUR_LOOP)
        run_ours(&self);
    else
        run_accumulator(&self, kind == INTERPOLATOR);
    self.result.delay_ms = self.delays_ns / self.frames / KOMA_MS;
    return self.result;
}
