// The ball's flight. Each step is swept, so at no speed does it pass through anything.
#include "simulation.h"

#include <koma/random.h>

enum { FIRST_SPEED = 150, SPEED_PER_LEVEL = 15, SPEED_PER_RETURN = 3, TOP_SPEED = 420 };
enum { MOST_BOUNCES = 16 }; // in one tick
// What the ball can strike, other than the brick of that index.
enum { STRUCK_WALL = -1, STRUCK_PADDLE = -2 };

static const koma_rect walls[] = {
    {0, 0, FIELD_LEFT, 2 * SCREEN_HEIGHT},
    {FIELD_RIGHT, 0, SCREEN_WIDTH - FIELD_RIGHT, 2 * SCREEN_HEIGHT},
    {0, 0, SCREEN_WIDTH, FIELD_TOP},
};

static void send_up(breakout *g, float angle, float speed) {
    g->ball.heading = koma_vec2_rotate(koma_xy(0, -1), angle);
    g->ball.speed = koma_min(speed, TOP_SPEED);
    g->streak = 0;
}

void breakout_carry_ball(koma_engine *k, breakout *g) {
    koma_motion_move(k, &g->ball.motion, koma_xy(g->paddle.motion.at.x, PADDLE_TOP - BALL_RADIUS));
}

void breakout_launch_ball(koma_engine *k, breakout *g) {
    float angle = koma_random_float(k, 0.2f, 0.6f);
    if (koma_random_chance(k, 0.5f)) angle = -angle;
    send_up(g, angle, FIRST_SPEED + SPEED_PER_LEVEL * (float)(g->level - 1));
    breakout_show(k, g, (breakout_moment){.kind = MOMENT_PADDLE, .at = g->ball.motion.at});
}

static int rows_above(float y) { return (int)koma_clamp((y - BRICKS_TOP) / BRICK_HEIGHT, 0, ROWS); }

// Returns what the ball meets first, if `hit` says that it meets anything.
static int sweep(const breakout *g, koma_circle ball, koma_vec2 by, koma_contact *hit) {
    int struck = STRUCK_WALL;
    for (size_t i = 0; i < KOMA_COUNT(walls); i++) koma_sweep_circle(ball, by, walls[i], hit);

    // Only a falling ball meets the paddle, which therefore cannot pin it against a wall.
    koma_rect paddle = breakout_paddle_rect(g->paddle.motion.at);
    if (by.y > 0 && ball.center.y < paddle.y + paddle.h && koma_sweep_circle(ball, by, paddle, hit))
        struck = STRUCK_PADDLE;

    koma_vec2 size = koma_xy(2 * ball.radius, 2 * ball.radius);
    koma_rect path = koma_sweep_bounds(koma_rect_around(ball.center, size), by);
    int first = rows_above(path.y), end = rows_above(path.y + path.h + BRICK_HEIGHT);
    for (int i = first * COLUMNS; i < end * COLUMNS; i++)
        if (g->bricks[i].strength && koma_sweep_circle(ball, by, breakout_brick_rect(i), hit))
            struck = i;
    return struck;
}

// A true bounce off a corner can leave the ball crawling sideways. This one keeps its slope.
static koma_vec2 rebound(koma_vec2 heading, koma_vec2 normal) {
    koma_vec2 turned = fabsf(normal.x) > fabsf(normal.y) ? koma_xy(-heading.x, heading.y)
                                                         : koma_xy(heading.x, -heading.y);
    return koma_vec2_dot(turned, normal) > 0 ? turned : koma_vec2_scale(heading, -1);
}

static void bounce(koma_engine *k, breakout *g, int struck, const koma_contact *hit) {
    if (struck ==
        STRUCK_PADDLE) { // the player aims with the part of the paddle that the ball meets
        float offset = (hit->at.x - g->paddle.motion.at.x) / (PADDLE_WIDTH / 2.0f);
        send_up(g, koma_clamp(offset, -1, 1) * WIDEST_ANGLE, g->ball.speed + SPEED_PER_RETURN);
        breakout_show(k, g, (breakout_moment){.kind = MOMENT_PADDLE, .at = hit->at});
        return;
    }
    g->ball.heading = rebound(g->ball.heading, hit->normal);
    if (struck == STRUCK_WALL)
        breakout_show(k, g, (breakout_moment){.kind = MOMENT_WALL, .at = hit->at});
    else
        breakout_strike_brick(k, g, struck);
}

void breakout_move_ball(koma_engine *k, breakout *g) {
    breakout_ball *ball = &g->ball;
    float distance = ball->speed * koma_tick_seconds(k);
    for (int i = 0; i < MOST_BOUNCES && g->phase == PHASE_PLAY; i++) {
        koma_vec2 by = koma_vec2_scale(ball->heading, distance);
        koma_contact hit = {0};
        int struck = sweep(g, (koma_circle){ball->motion.at, BALL_RADIUS}, by, &hit);
        koma_motion_move(k, &ball->motion, hit.found ? hit.at : koma_vec2_add(ball->motion.at, by));
        if (!hit.found) return;
        bounce(k, g, struck, &hit);
        distance *= 1 - hit.time;
    }
}
