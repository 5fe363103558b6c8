// A player made of code: --set breakout.autoplay=true
//
// It looks at the state and presses the same actions as a person, so its games record and replay
// like any other. It remembers nothing, and so plays on after a rewind.
#include "simulation.h"

#include <koma/random.h>
#include <koma/setting.h>

// Where the ball will come down, if only the side walls are in its way.
static float landing_x(const breakout_ball *ball) {
    const float left = FIELD_LEFT + BALL_RADIUS, width = FIELD_RIGHT - BALL_RADIUS - left;
    float drop = PADDLE_TOP - BALL_RADIUS - ball->motion.at.y;
    float unfolded = ball->motion.at.x + drop * ball->heading.x / ball->heading.y - left;
    float across = fmodf(fabsf(unfolded), 2 * width);
    return left + (across < width ? across : 2 * width - across);
}

static koma_vec2 lowest_brick(const breakout *g) {
    int index = ROWS * COLUMNS - 1;
    while (index > 0 && !g->bricks[index].strength) index--;
    return koma_rect_center(breakout_brick_rect(index));
}

// Its hand shakes more as the ball gets faster, so that every game comes to an end.
static float tremor(const breakout *g) {
    koma_rng rng = koma_rng_seed(g->score + (uint64_t)g->ball.speed + g->phase_began);
    float reach = g->ball.speed * g->ball.speed / 6000;
    return koma_rng_float(&rng, -reach, reach);
}

// The place from which the paddle would send the ball at a brick.
static float best_place(const breakout *g) {
    if (g->ball.heading.y <= 0) return FIELD_MIDDLE;
    float x = landing_x(&g->ball);
    koma_vec2 target = lowest_brick(g);
    float angle = koma_atan2(target.x - x, PADDLE_TOP - target.y);
    return x - koma_clamp(angle / WIDEST_ANGLE, -0.7f, 0.7f) * PADDLE_WIDTH / 2 + tremor(g);
}

static float steer(const breakout *g) {
    float gap = best_place(g) - g->paddle.motion.at.x;
    float stopping = g->paddle.velocity * g->paddle.velocity / (2 * PADDLE_BRAKING);
    if (fabsf(gap) < stopping + 3) return 0;
    return gap > 0 ? 1 : -1;
}

static void play(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const breakout_bot *bot = user;
    const breakout *g = bot->game;
    if (!bot->playing) return;
    bool in_play = g->phase == PHASE_PLAY;
    koma_input_inject(k, "move", koma_xy(in_play && !g->paused ? steer(g) : 0, 0));
    // The pause menu is left to whoever is watching.
    if (!in_play && !g->paused && g->phase != PHASE_CLEARED) koma_input_tap(k, "confirm");
}

static void take_or_leave_controls(koma_engine *k, void *user) {
    const breakout_bot *bot = user;
    koma_input_inject(k, "move", koma_xy(0, 0));
    // What the bot achieves must not replace the player's own scores and saves.
    if (bot->playing) koma_setting_offer(k, "game.scratch", "true", KOMA_FROM_GAME);
}

void breakout_bot_start(koma_engine *k, breakout_bot *bot, const breakout *g) {
    bot->game = g;
    koma_setting_add(k, &(koma_setting){"breakout.autoplay", "Lets a bot play",
                                        .boolean = &bot->playing, .changed = take_or_leave_controls,
                                        .user = bot});
    take_or_leave_controls(k, bot);
    koma_hook_add(k, KOMA_ON_SAMPLE, play, bot, 0);
}
