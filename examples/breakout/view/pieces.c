// What moves: the paddle, balls, capsules, shots and drones.
#include "view.h"

enum { PADDLE_END = 12, TRAIL = 44 };

static koma_color paddle_color(const breakout_tuning *tuning) {
    if (tuning->score > 1) return koma_rgb(GOLD);
    if (tuning->shoots) return koma_rgb(0xff5a78);
    return koma_rgb(tuning->catches ? 0x60e888 : 0x58a8ff);
}

static void draw_paddle(const picture *p) {
    const match *m = p->match;
    if (m->phase == PHASE_MISSED || !m->lives) return;
    float width = roundf(m->paddle.width);
    float left = roundf(picture_place(p, &m->paddle.motion).x - width / 2);
    koma_draw_rect(p->k, koma_xywh(left + 5, PADDLE_TOP + 5, width - 2, PADDLE_HEIGHT - 1),
                   faded(koma_rgb(INK), 0.5f));
    draw_clip(p, ART_PADDLE, "body", 0, koma_xy(left + PADDLE_END, PADDLE_TOP),
              &(koma_sprite_style){.scale = {width / PADDLE_END - 2, 1}});
    for (int side = 0; side < 2; side++) {
        koma_vec2 at = koma_xy(side ? left + width - PADDLE_END : left, PADDLE_TOP);
        if (m->tuning.shoots)
            draw_clip(p, ART_PADDLE, "gun", 0, koma_xy(at.x, at.y - 7),
                      &(koma_sprite_style){.flip_x = side});
        draw_clip(p, ART_PADDLE, "end", p->seconds, at,
                  &(koma_sprite_style){.flip_x = side, .tint = paddle_color(&m->tuning)});
    }
}

static void draw_barrier(const picture *p) {
    koma_color color = faded(koma_rgb(0xc890ff), 0.75f + 0.25f * koma_sin(9 * p->seconds));
    for (int x = FIELD_LEFT; x < FIELD_RIGHT; x += 4) {
        float ripple = roundf(1.4f * koma_sin((float)x * 0.11f + 12 * p->seconds));
        koma_draw_rect(p->k, koma_xywh((float)x, BARRIER_TOP + 1 + ripple, 4, 2), color);
    }
    koma_draw_rect(p->k, koma_xywh(FIELD_LEFT, BARRIER_TOP, FIELD_RIGHT - FIELD_LEFT, 12),
                   faded(color, 0.2f));
}

// The trail reaches back no further than the last bounce.
static void draw_trail(const picture *p, const ball *b, koma_vec2 at, koma_color color) {
    float length = koma_min(koma_vec2_dot(koma_vec2_sub(at, b->turned_at), b->heading), TRAIL);
    if (b->held || !(length > 0)) return;
    koma_vec2 side = koma_xy(-b->heading.y * BALL_RADIUS, b->heading.x * BALL_RADIUS);
    const koma_vertex trail[] = {
        {.at = koma_vec2_add(at, side), .color = faded(color, 0.8f)},
        {.at = koma_vec2_sub(at, side), .color = faded(color, 0.8f)},
        {.at = koma_vec2_sub(at, koma_vec2_scale(b->heading, length)), .color = faded(color, 0)},
    };
    koma_draw_blend(p->k, KOMA_BLEND_ADD);
    koma_draw_triangles(p->k, (koma_texture){0}, trail, KOMA_COUNT(trail));
    koma_draw_blend(p->k, KOMA_BLEND_NORMAL);
}

static void draw_ball(const picture *p, const ball *b) {
    bool burns = p->match->tuning.burns;
    koma_vec2 at = picture_place(p, &b->motion);
    draw_trail(p, b, at, koma_rgb(burns ? 0xff7020 : 0x58b0ff));
    draw_clip(p, ART_BALL, burns ? "fire" : "plain", p->seconds, at,
              &(koma_sprite_style){.centered = true});
}

static void draw_capsule(const picture *p, const capsule *falling) {
    const breakout_power *power = capsules_power(p->stage->engine, falling->power);
    if (!power) return;
    koma_vec2 at = picture_place(p, &falling->motion);
    at = koma_xy(roundf(at.x), roundf(at.y));
    draw_clip(p, ART_CAPSULE, "", p->seconds, at,
              &(koma_sprite_style){.centered = true, .tint = power->color});
    koma_draw_text_styled(p->k, koma_xy(at.x - 3, at.y - 5),
                          &(koma_text_style){.shadow = koma_rgb(INK)}, "%c", power->letter);
}

static void draw_shot(const picture *p, const shot *flying) {
    koma_vec2 at = picture_place(p, &flying->motion);
    koma_draw_rect(p->k, koma_xywh(at.x - 2, at.y - 1, 4, 12), koma_rgba(0xff406090));
    koma_draw_rect(p->k, koma_xywh(at.x - 1, at.y, 2, 8), koma_rgb(0xffe8ec));
}

// koma_draw_actor would do, but the demonstration's actors are in another engine.
static void draw_drone(const picture *p, const drone *d) {
    koma_actor_info actor = koma_actor_inspect(p->stage->engine, d->actor);
    if (!actor.frame) return;
    koma_vec2 at = koma_vec2_sub(actor.at, koma_vec2_scale(actor.moved, 1 - p->blend));
    koma_draw_frame(p->k, p->view->art[ART_DRONE], actor.frame->image, at,
                    &(koma_sprite_style){.centered = true, .flip_x = actor.flipped});
}

void draw_pieces(const picture *p) {
    const match *m = p->match;
    if (m->tuning.has_barrier) draw_barrier(p);
    koma_pool_each (d, &m->drones) draw_drone(p, d);
    koma_pool_each (flying, &m->shots) draw_shot(p, flying);
    koma_pool_each (falling, &m->capsules) draw_capsule(p, falling);
    draw_paddle(p);
    koma_pool_each (b, &m->balls) draw_ball(p, b);
}
