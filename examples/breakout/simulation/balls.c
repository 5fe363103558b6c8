// The balls. Each step is swept, so at no speed does one pass through anything.
#include "simulation.h"

#include <koma/random.h>

enum { FIRST_SPEED = 215, SPEED_PER_LEVEL = 9, SPEED_PER_RETURN = 3, TOP_SPEED = 420 };
enum { MOST_BOUNCES = 16 }; // in one tick
enum { LONGEST_CATCH_MS = 2000, BOUNCES_BEFORE_NUDGE = 12 };
// What a ball can strike, other than the brick of that index.
enum { STRUCK_EDGE = -1, STRUCK_PADDLE = -2 };

static const float flattest = 0.28f, split_angle = 0.4f;

static const koma_rect edges[] = {
    {0, 0, FIELD_LEFT, 2 * SCREEN_HEIGHT},
    {FIELD_RIGHT, 0, SCREEN_WIDTH - FIELD_RIGHT, 2 * SCREEN_HEIGHT},
    {0, 0, SCREEN_WIDTH, FIELD_TOP},
};
static const koma_rect barrier = {0, BARRIER_TOP, SCREEN_WIDTH, SCREEN_HEIGHT};

// A ball that crawled sideways would take an age to come back.
void balls_turn(ball *b, koma_vec2 heading) {
    b->turned_at = b->motion.at;
    b->heading = heading;
    if (fabsf(heading.y) >= flattest) return;
    b->heading.x = copysignf(sqrtf(1 - flattest * flattest), heading.x);
    b->heading.y = copysignf(flattest, heading.y);
}

// The player aims with the part of the paddle that the ball is on.
static koma_vec2 aim(const paddle *p, float x) {
    float offset = koma_clamp((x - p->motion.at.x) / (p->width / 2), -1, 1);
    return koma_vec2_rotate(koma_xy(0, -1), offset * WIDEST_ANGLE);
}

static koma_vec2 resting_place(const paddle *p, float grip) {
    float reach = p->width / 2 - BALL_RADIUS;
    return koma_xy(p->motion.at.x + koma_clamp(grip, -reach, reach), PADDLE_TOP - BALL_RADIUS);
}

void balls_serve(match *m) {
    koma_pool_each (b, &m->balls) koma_pool_remove(&m->balls, b);
    m->speed = koma_min(FIRST_SPEED + SPEED_PER_LEVEL * (float)m->level, TOP_SPEED);
    m->streak = 0;
    ball *served = koma_pool_add(&m->balls);
    if (!served) return;
    served->held = UINT32_MAX;
    served->grip = m->lives % 2 ? 9 : -9;
    koma_motion_teleport(&served->motion, resting_place(&m->paddle, served->grip));
}

static void release(koma_engine *k, match *m, ball *b) {
    b->held = 0;
    balls_turn(
        b, koma_vec2_rotate(aim(&m->paddle, b->motion.at.x), koma_random_float(k, -0.1f, 0.1f)));
    course_announce(k, m, (breakout_moment){BREAKOUT_PADDLE, .at = b->motion.at});
}

void balls_release(koma_engine *k, match *m) {
    koma_pool_each (b, &m->balls)
        if (b->held) release(k, m, b);
}

void balls_split(match *m) {
    ball originals[KOMA_COUNT(m->balls.items)];
    size_t count = 0;
    koma_pool_each (b, &m->balls) originals[count++] = *b;
    for (size_t i = 0; i < 2 * count; i++) {
        ball *twin = koma_pool_add(&m->balls);
        if (!twin) return;
        *twin = (ball){.motion = originals[i / 2].motion};
        balls_turn(twin,
                   koma_vec2_rotate(originals[i / 2].heading, i % 2 ? split_angle : -split_angle));
    }
}

// Returns what the ball meets first, if `hit` says that it meets anything.
static int sweep(const match *m, koma_circle body, koma_vec2 by, koma_contact *hit) {
    int struck = STRUCK_EDGE;
    for (size_t i = 0; i < KOMA_COUNT(edges); i++) koma_sweep_circle(body, by, edges[i], hit);
    if (m->tuning.has_barrier && body.center.y < BARRIER_TOP)
        koma_sweep_circle(body, by, barrier, hit);

    // Only a falling ball meets the paddle, which therefore cannot pin it against a side.
    if (by.y > 0 && body.center.y < PADDLE_TOP + PADDLE_HEIGHT &&
        koma_sweep_circle(body, by, paddle_rect(&m->paddle), hit))
        struck = STRUCK_PADDLE;
    int index = wall_sweep(m, body, by, hit);
    return index >= 0 ? index : struck;
}

// A true bounce off a corner could go anywhere. This one keeps its slope, so it can be foreseen.
static koma_vec2 rebound(koma_vec2 heading, koma_vec2 normal) {
    koma_vec2 turned = fabsf(normal.x) > fabsf(normal.y) ? koma_xy(-heading.x, heading.y)
                                                         : koma_xy(heading.x, -heading.y);
    return koma_vec2_dot(turned, normal) > 0 ? turned : koma_vec2_scale(heading, -1);
}

static void meet_paddle(koma_engine *k, match *m, ball *b) {
    balls_turn(b, aim(&m->paddle, b->motion.at.x));
    b->grip = b->motion.at.x - m->paddle.motion.at.x;
    b->held = m->tuning.catches ? koma_ticks_from_ms(k, LONGEST_CATCH_MS) : 0;
    b->idle_bounces = 0;
    m->speed = koma_min(m->speed + SPEED_PER_RETURN / (float)koma_pool_count(&m->balls), TOP_SPEED);
    m->streak = 0;
    course_announce(k, m, (breakout_moment){BREAKOUT_PADDLE, .at = b->motion.at});
}

static void meet(koma_engine *k, match *m, ball *b, int struck, koma_vec2 normal) {
    bool harms = struck >= 0 && m->bricks[struck].strength != UNBREAKABLE;
    bool burns = harms && m->tuning.burns;
    if (!burns) balls_turn(b, rebound(b->heading, normal));
    b->idle_bounces = harms ? 0 : b->idle_bounces + 1;
    if (b->idle_bounces > BOUNCES_BEFORE_NUDGE) // steel could keep it in one orbit for ever
        balls_turn(b, koma_vec2_rotate(b->heading, koma_random_float(k, -0.2f, 0.2f)));
    if (struck >= 0)
        wall_strike(k, m, struck, burns ? UNBREAKABLE : 1);
    else
        course_announce(k, m, (breakout_moment){BREAKOUT_WALL, .at = b->motion.at});
}

static void fly(koma_engine *k, match *m, ball *b) {
    float distance = m->speed * m->tuning.ball_speed * koma_tick_seconds(k);
    for (int i = 0; i < MOST_BOUNCES && !b->held; i++) {
        koma_vec2 by = koma_vec2_scale(b->heading, distance);
        koma_contact hit = {0};
        int struck = sweep(m, (koma_circle){b->motion.at, BALL_RADIUS}, by, &hit);
        koma_motion_move(k, &b->motion, hit.found ? hit.at : koma_vec2_add(b->motion.at, by));
        if (!hit.found) break;
        if (struck == STRUCK_PADDLE)
            meet_paddle(k, m, b);
        else
            meet(k, m, b, struck, hit.normal);
        distance *= 1 - hit.time;
    }
    koma_vec2 normal;
    if (drones_hit(k, m, (koma_circle){b->motion.at, BALL_RADIUS}, &normal) && !m->tuning.burns &&
        koma_vec2_dot(b->heading, normal) < 0)
        balls_turn(b, koma_vec2_reflect(b->heading, normal));
}

void balls_tick(koma_engine *k, match *m) {
    koma_pool_each (b, &m->balls) {
        if (b->held) {
            koma_motion_move(k, &b->motion, resting_place(&m->paddle, b->grip));
            if (m->phase == PHASE_PLAY && (--b->held == 0 || koma_input_pressed(k, "serve")))
                release(k, m, b);
            continue;
        }
        fly(k, m, b);
        if (b->motion.at.y > SCREEN_HEIGHT + BALL_RADIUS) koma_pool_remove(&m->balls, b);
    }
}
