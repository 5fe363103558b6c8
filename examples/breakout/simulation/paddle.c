// The paddle, which follows whichever was used last of keys, gamepad and mouse; and its shots.
#include "simulation.h"

enum { ACCELERATION = 3600 }; // starting gently lets a tap make a fine adjustment
enum { GROWTH = 160, NARROWEST = 28, WIDEST = 240 };
enum { RELOAD_MS = 450, SHOT_SPEED = 480, SHOT_RADIUS = 1, GUN_INSET = 5 };

koma_rect paddle_rect(const paddle *p) {
    return koma_xywh(p->motion.at.x - p->width / 2, PADDLE_TOP, p->width, PADDLE_HEIGHT);
}

void paddle_tick(koma_engine *k, match *m) {
    paddle *p = &m->paddle;
    float seconds = koma_tick_seconds(k);
    float width = koma_clamp(m->tuning.paddle_width, NARROWEST, WIDEST);
    p->width = koma_approach(p->width, width, GROWTH * seconds);

    float wanted = koma_input_axis(k, "move") * PADDLE_SPEED;
    float rate = wanted * p->velocity < 0 || wanted == 0 ? PADDLE_BRAKING : ACCELERATION;
    p->velocity = koma_approach(p->velocity, wanted, rate * seconds);

    koma_action pointer = koma_input_action(k, 0, "pointer");
    float x = pointer.changed ? pointer.value.x : p->motion.at.x + p->velocity * seconds;
    float inside = koma_clamp(x, FIELD_LEFT + p->width / 2, FIELD_RIGHT - p->width / 2);
    if (inside != x) p->velocity = 0;
    koma_motion_move(k, &p->motion, koma_xy(inside, PADDLE_TOP));
}

static void shoot(koma_engine *k, match *m) {
    paddle *p = &m->paddle;
    p->reload = koma_ticks_from_ms(k, RELOAD_MS);
    for (int side = -1; side <= 1; side += 2) {
        shot *fired = koma_pool_add(&m->shots);
        float x = p->motion.at.x + (float)side * (p->width / 2 - GUN_INSET);
        if (fired) koma_motion_teleport(&fired->motion, koma_xy(x, PADDLE_TOP));
    }
    course_announce(k, m, (breakout_moment){BREAKOUT_SHOT, .at = p->motion.at});
}

void shots_tick(koma_engine *k, match *m) {
    if (m->paddle.reload)
        m->paddle.reload--;
    else if (m->tuning.shoots)
        shoot(k, m);

    koma_vec2 by = koma_xy(0, -SHOT_SPEED * koma_tick_seconds(k));
    koma_pool_each (flying, &m->shots) {
        koma_circle body = {flying->motion.at, SHOT_RADIUS};
        int struck = wall_sweep(m, body, by, &(koma_contact){0});
        koma_motion_move(k, &flying->motion, koma_vec2_add(body.center, by));
        if (struck >= 0) wall_strike(k, m, struck, 1);
        if (struck >= 0 || flying->motion.at.y < FIELD_TOP || drones_hit(k, m, body, NULL))
            koma_pool_remove(&m->shots, flying);
    }
}
