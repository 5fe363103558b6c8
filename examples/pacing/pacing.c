// Bars that show how even the motion is, under a load of your choosing:
//
//     koma run pacing --set pacing.draw_ms=40    slow draws: fewer frames, the same speed
//     koma run pacing --set pacing.tick_ms=33    slow ticks: the game slows, and still draws
//     koma run pacing --set loop.tick_rate=10    see what interpolation does
#include <koma/koma.h>

enum { WIDTH = 640, HEIGHT = 360, LANES = 3, SPACING = 160 };

static const float speeds[LANES] = {60, 240, 480}; // pixels a second

typedef struct {
    koma_motion bars[LANES];
} pacing;

// The load is no part of the game, so it lives in the plugin's data and not in its state.
typedef struct {
    pacing *game;
    double tick_ms, draw_ms;
} host;

static void burn(koma_engine *k, double ms) {
    if (ms == 0) return;
    int64_t end_ns = koma_profile_now_ns(k) + (int64_t)(ms * KOMA_MS);
    while (koma_profile_now_ns(k) < end_ns) continue;
}

static void tick(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const host *self = user;
    for (int lane = 0; lane < LANES; lane++) {
        koma_motion *bar = &self->game->bars[lane];
        // Wrapping is a teleport, or the bar would be seen to rush back.
        while (bar->at.x >= SPACING) koma_motion_teleport(bar, koma_xy(bar->at.x - SPACING, 0));
        koma_motion_move(k, bar, koma_xy(bar->at.x + speeds[lane] * koma_tick_seconds(k), 0));
    }
    burn(k, self->tick_ms);
}

static void draw_bars(koma_engine *k, float offset, float y, koma_color color) {
    for (int x = -4 * SPACING; x < WIDTH; x += SPACING)
        koma_draw_rect(k, koma_xywh((float)x + offset, y, 16, 24), color);
}

static void draw(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const host *self = user;
    const pacing *g = self->game;
    koma_text_style blended = {.color = koma_rgb(0x5fd38d)}, plain = {.color = koma_rgb(0xffb454)};
    koma_draw_clear(k, koma_rgb(0x1a1e29));
    for (int lane = 0; lane < LANES; lane++) {
        float y = 162 + 58 * (float)lane;
        koma_draw_rect(k, koma_xywh(0, y, WIDTH, 52), koma_rgb(0x242a39));
        draw_bars(k, koma_motion_blend(k, &g->bars[lane]).x, y + 1, blended.color);
        draw_bars(k, g->bars[lane].at.x, y + 27, plain.color);
    }
    koma_draw_text_styled(k, koma_xy(380, 126), &blended, "upper bars: interpolated");
    koma_draw_text_styled(k, koma_xy(380, 138), &plain,
                          "lower bars: where the last tick left them");
    koma_draw_text(k, koma_xy(380, 8), "each tick wastes %g ms\neach draw wastes %g ms",
                   self->tick_ms, self->draw_ms);
    koma_draw_text(k, koma_xy(8, 342), "F3 statistics  F5 pause  F6 step  F7 slower  F8 faster");
    burn(k, self->draw_ms);
}

static void start(koma_engine *k, void *state, void *data) {
    host *self = data;
    self->game = state;
    koma_setting_add(k, &(koma_setting){"pacing.tick_ms", "Time that each tick wastes",
                                        .number = &self->tick_ms, .max = 10000});
    koma_setting_add(k, &(koma_setting){"pacing.draw_ms", "Time that each draw wastes",
                                        .number = &self->draw_ms, .max = 10000});
    koma_hook_add(k, KOMA_ON_TICK, tick, self, 0);
    koma_hook_add(k, KOMA_ON_DRAW, draw, self, 0);
}

KOMA_PLUGIN(.name = "pacing", .summary = "Moving bars under an artificial load",
            .needs = KOMA_NAMES("draw"),
            .settings = KOMA_NAMES("window.title=Pacing", "window.width=640", "window.height=360"),
            .priority = KOMA_GAME_PRIORITY, .state_size = sizeof(pacing), .data_size = sizeof(host),
            .start = start)
