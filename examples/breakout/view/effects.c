// Sparks, shards, flying scores, the ball's trail and the shaking of the screen.
#include "view.h"

#include <koma/loop.h>
#include <koma/random.h>
#include <koma/state.h>

static const float lifetime = 0.7f, gravity = 420;

static void remember(koma_engine *k, void *user, void *cue) {
    (void)k;
    breakout_effects *effects = user;
    breakout_moment *slot = &effects->moments[effects->count % KOMA_COUNT(effects->moments)];
    if (koma_message_read(cue, slot, sizeof *slot)) effects->count++;
}

// After a rewind, they have not happened yet.
static void forget(koma_engine *k, void *effects, void *arg) {
    (void)k, (void)arg;
    ((breakout_effects *)effects)->count = 0;
}

void breakout_effects_start(koma_engine *k, breakout_effects *effects) {
    koma_cue_listen(k, BREAKOUT_MOMENT, remember, effects);
    koma_hook_add(k, KOMA_ON_RESTORED, forget, effects, 0);
}

float breakout_seconds_since(koma_engine *k, const breakout *g, uint32_t clock) {
    float ticks = (float)(g->clock - clock) + (g->paused ? 1 : koma_blend(k));
    return ticks * koma_tick_seconds(k);
}

// Counting back from the latest; NULL past the oldest.
static const breakout_moment *recall(const breakout_effects *effects, size_t back) {
    if (back >= effects->count || back >= KOMA_COUNT(effects->moments)) return NULL;
    return &effects->moments[(effects->count - 1 - back) % KOMA_COUNT(effects->moments)];
}

koma_vec2 breakout_shake(koma_engine *k, const breakout *g, const breakout_effects *effects) {
    koma_vec2 shake = {0, 0};
    const breakout_moment *moment;
    for (size_t i = 0; (moment = recall(effects, i)); i++) {
        float age = breakout_seconds_since(k, g, moment->clock);
        if (age > lifetime) break;
        float force = moment->kind == MOMENT_MISS ? 4 : (float)moment->points / 50;
        float left = force - 12 * age;
        if (left > 0) shake = koma_vec2_add(shake, koma_vec2_polar(age * 70, left));
    }
    return koma_xy(roundf(shake.x), roundf(shake.y));
}

typedef struct {
    int count;
    float speed, size, spread;
    koma_color color;
} burst;

// Seeding from the moment gives each frame the same pieces, a little further on.
static void draw_burst(koma_engine *k, const breakout_moment *moment, float age, burst style) {
    koma_rng rng = koma_rng_seed(moment->clock + (uint64_t)(moment->at.x + SCREEN_WIDTH));
    for (int i = 0; i < style.count; i++) {
        float angle = koma_rng_float(&rng, 0, KOMA_TAU);
        float speed = koma_rng_float(&rng, 0.3f, 1) * style.speed;
        float left = 1 - age / (koma_rng_float(&rng, 0.4f, 1) * lifetime);
        koma_vec2 at = koma_vec2_add(moment->at, koma_vec2_polar(angle, speed * age));
        at.x += koma_rng_float(&rng, -style.spread, style.spread);
        at.y += gravity * age * age / 2;
        if (left > 0)
            koma_draw_rect(k, koma_rect_around(at, koma_xy(style.size, style.size)),
                           breakout_faded(style.color, 2 * left));
    }
}

static void draw_flash(koma_engine *k, koma_rect place, float age) {
    float left = 1 - age / 0.15f;
    if (left > 0) koma_draw_rect(k, place, breakout_faded(koma_rgb(0xffffff), left));
}

static void draw_moment(koma_engine *k, const breakout_moment *moment, float age) {
    koma_rect brick = koma_rect_around(moment->at, koma_xy(BRICK_WIDTH, BRICK_HEIGHT));
    koma_color color = breakout_color(moment->color);
    switch (moment->kind) {
    case MOMENT_CRACK:
        draw_flash(k, brick, age);
        draw_burst(k, moment, age, (burst){4, 50, 1, 10, color});
        break;
    case MOMENT_BREAK:
        draw_flash(k, brick, age);
        draw_burst(k, moment, age, (burst){14, 80, 2, 10, color});
        koma_draw_text_styled(k, koma_xy(moment->at.x, moment->at.y - 5 - 24 * age),
                              &(koma_text_style){.shadow = koma_rgb(0x0b0d1c),
                                                 .fade = koma_max(0, 3 * age / lifetime - 2),
                                                 .align = KOMA_ALIGN_CENTER},
                              "%d", moment->points);
        break;
    case MOMENT_MISS:
        draw_burst(k, moment, age, (burst){40, 230, 2, 4, breakout_color(RED)});
        break;
    default: draw_burst(k, moment, age, (burst){6, 70, 1, 0, koma_rgb(0xbfe9ff)});
    }
}

// The trail reaches back no further than the last bounce.
static void draw_trail(koma_engine *k, const breakout *g, float since_bounce) {
    koma_vec2 ball = koma_motion_blend(k, &g->ball.motion), heading = g->ball.heading;
    koma_vec2 side = koma_xy(-heading.y * BALL_RADIUS, heading.x * BALL_RADIUS);
    float length = g->ball.speed * koma_clamp(since_bounce - koma_tick_seconds(k), 0, 0.16f);
    const koma_vertex trail[] = {
        {.at = koma_vec2_add(ball, side), .color = koma_rgba(0x6fc4ffb0)},
        {.at = koma_vec2_sub(ball, side), .color = koma_rgba(0x6fc4ffb0)},
        {.at = koma_vec2_sub(ball, koma_vec2_scale(heading, length)),
         .color = koma_rgba(0x4f6fff00)},
    };
    koma_draw_blend(k, KOMA_BLEND_ADD);
    koma_draw_triangles(k, (koma_texture){0}, trail, KOMA_COUNT(trail));
    koma_draw_blend(k, KOMA_BLEND_NORMAL);
}

void breakout_draw_effects(koma_engine *k, const breakout *g, const breakout_effects *effects) {
    const breakout_moment *moment = recall(effects, 0);
    if (moment && g->phase == PHASE_PLAY)
        draw_trail(k, g, breakout_seconds_since(k, g, moment->clock));
    for (size_t i = 0; (moment = recall(effects, i)); i++) {
        float age = breakout_seconds_since(k, g, moment->clock);
        if (age > lifetime) break;
        draw_moment(k, moment, age);
    }
}
