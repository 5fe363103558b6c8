// Sparks, shards, blasts, fireworks, flying scores and the shaking of the screen.
#include "view.h"

#include <koma/random.h>
#include <koma/state.h>

#include <inttypes.h>

static const float lifetime = 0.8f, gravity = 480;

static void remember(koma_engine *k, void *user, void *cue) {
    (void)k;
    stage *s = user;
    breakout_moment *slot = &s->moments[s->moment_count % KOMA_COUNT(s->moments)];
    if (koma_message_read(cue, slot, sizeof *slot)) s->moment_count++;
    if (slot->kind == BREAKOUT_INTRO) s->moment_count = 0;
}

// After a rewind, they have not happened yet.
static void forget(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    ((stage *)user)->moment_count = 0;
}

void effects_listen(stage *s) {
    koma_cue_listen(s->engine, BREAKOUT_ON_MOMENT, remember, s);
    koma_hook_add(s->engine, KOMA_ON_RESTORED, forget, s, 0);
}

// Counting back from the latest; NULL at the first that is over.
static const breakout_moment *recall(const picture *p, size_t back, float *age) {
    const stage *s = p->stage;
    if (back >= s->moment_count || back >= KOMA_COUNT(s->moments)) return NULL;
    const breakout_moment *moment =
        &s->moments[(s->moment_count - 1 - back) % KOMA_COUNT(s->moments)];
    *age = picture_seconds_since(p, moment->clock);
    return *age < lifetime ? moment : NULL;
}

koma_vec2 effects_shake(const picture *p) {
    static const float forces[BREAKOUT_MOMENT_KINDS] = {
        [BREAKOUT_BLAST] = 3.5f, [BREAKOUT_POP] = 2, [BREAKOUT_MISS] = 5};
    float force = 0, age;
    const breakout_moment *moment;
    for (size_t i = 0; (moment = recall(p, i, &age)); i++)
        force = koma_max(force, forces[moment->kind % BREAKOUT_MOMENT_KINDS] - 12 * age);
    koma_vec2 shake = koma_vec2_polar(p->seconds * 70, force);
    return koma_xy(roundf(shake.x), roundf(shake.y));
}

typedef struct {
    int count;
    float speed, size, spread;
    koma_color color;
} burst;

// Seeding from the place gives each frame the same pieces, a little further on.
static void draw_burst(const picture *p, koma_vec2 from, float age, burst style) {
    koma_rng rng = koma_rng_seed((uint64_t)(int64_t)(from.x * 977 + from.y * 31 + style.speed));
    for (int i = 0; i < style.count; i++) {
        float angle = koma_rng_float(&rng, 0, KOMA_TAU);
        float speed = koma_rng_float(&rng, 0.3f, 1) * style.speed;
        float left = 1 - age / (koma_rng_float(&rng, 0.4f, 1) * lifetime);
        koma_vec2 at = koma_vec2_add(from, koma_vec2_polar(angle, speed * age));
        at.x += koma_rng_float(&rng, -style.spread, style.spread);
        at.y += gravity * age * age / 2;
        if (left > 0 && at.x < FIELD_RIGHT)
            koma_draw_rect(p->k, koma_rect_around(at, koma_xy(style.size, style.size)),
                           faded(style.color, 2 * left));
    }
}

static void draw_flash(const picture *p, koma_vec2 at, float age) {
    koma_rect place = koma_rect_around(at, koma_xy(BRICK_WIDTH, BRICK_HEIGHT));
    if (age < 0.15f) koma_draw_rect(p->k, place, faded(koma_rgb(WHITE), 1 - age / 0.15f));
}

static void draw_ring(const picture *p, const breakout_moment *moment, float age) {
    if (age < 0.3f)
        koma_draw_circle_outline(p->k, moment->at, 8 + 110 * age, 2,
                                 faded(moment->color, 1 - age / 0.3f));
}

static void draw_points(const picture *p, const breakout_moment *moment, float age) {
    koma_text_style style = {.color = koma_rgb(moment->points >= 80 ? GOLD : WHITE),
                             .shadow = koma_rgb(INK),
                             .fade = koma_clamp(5 * age - 2, 0, 1),
                             .align = KOMA_ALIGN_CENTER};
    koma_draw_text_styled(p->k, koma_xy(moment->at.x, moment->at.y - 5 - 26 * age), &style,
                          "%" PRIu32, moment->points);
}

static void draw_power_name(const picture *p, const breakout_moment *moment, float age) {
    const breakout_power *power = capsules_power(p->stage->engine, moment->power);
    koma_font_style style = lettering(WHITE, 16, KOMA_ALIGN_CENTER);
    style.fade = koma_max(0, 3 * age / lifetime - 2);
    float x = koma_clamp(moment->at.x, FIELD_LEFT + 44, FIELD_RIGHT - 44);
    if (power)
        koma_text_draw(p->k, koma_xy(roundf(x), roundf(PADDLE_TOP - 30 - 30 * age)), &style, "%s",
                       words(p->view, power->name));
}

static void draw_moment(const picture *p, const breakout_moment *moment, float age) {
    koma_vec2 at = moment->at;
    switch (moment->kind) {
    case BREAKOUT_WALL:
    case BREAKOUT_PADDLE: draw_burst(p, at, age, (burst){6, 80, 1, 0, koma_rgb(0xbfe9ff)}); break;
    case BREAKOUT_CLANG:
    case BREAKOUT_CRACK:
        draw_flash(p, at, age);
        draw_burst(p, at, age, (burst){5, 60, 2, 12, moment->color});
        break;
    case BREAKOUT_BREAK:
        draw_flash(p, at, age);
        draw_burst(p, at, age, (burst){10, 95, 3, 11, moment->color});
        draw_burst(p, at, age, (burst){6, 130, 1, 11, koma_rgb(WHITE)});
        draw_points(p, moment, age);
        break;
    case BREAKOUT_BLAST:
        draw_clip(p, ART_BLAST, "blast", age, at, &(koma_sprite_style){.centered = true});
        draw_burst(p, at, age, (burst){16, 210, 2, 4, koma_rgb(0xffb040)});
        break;
    case BREAKOUT_POP:
        draw_ring(p, moment, age);
        draw_burst(p, at, age, (burst){18, 140, 2, 4, moment->color});
        draw_points(p, moment, age);
        break;
    case BREAKOUT_CATCH:
        draw_ring(p, moment, age);
        draw_power_name(p, moment, age);
        break;
    case BREAKOUT_MISS:
        draw_clip(p, ART_BLAST, "blast", age, at, &(koma_sprite_style){.centered = true});
        draw_burst(p, at, age, (burst){40, 300, 3, 26, koma_rgb(0xc8d4f0)});
        break;
    default: break;
    }
}

static void draw_fireworks(const picture *p) {
    static const uint32_t colors[] = {0xff5a78, GOLD, 0x60e888, 0x58d8f0, 0xc890ff};
    const float interval = 0.16f;
    float seconds = koma_min(picture_seconds_since(p, p->match->phase_began), 60);
    for (int i = (int)(seconds / interval); i >= 0; i--) {
        float age = seconds - (float)i * interval;
        if (age > lifetime) break;
        koma_rng rng = koma_rng_seed((uint64_t)i + p->match->score);
        float x = koma_rng_float(&rng, FIELD_LEFT + 40, FIELD_RIGHT - 40);
        koma_vec2 at = koma_xy(x, koma_rng_float(&rng, 40, 200));
        koma_color color = koma_rgb(colors[(size_t)i % KOMA_COUNT(colors)]);
        draw_burst(p, at, age, (burst){48, 170, 2, 0, color});
    }
}

void draw_effects(const picture *p) {
    float age;
    const breakout_moment *moment;
    for (size_t i = 0; (moment = recall(p, i, &age)); i++) draw_moment(p, moment, age);
    const match *m = p->match;
    if (m->phase == PHASE_CLEARED || (m->phase == PHASE_OVER && m->lives)) draw_fireworks(p);
}
