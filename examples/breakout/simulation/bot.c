// A player made of code: --set breakout.autoplay=true
//
// It looks at the state and presses the same actions as a person, so its games record and replay
// like any other. It remembers nothing, and so plays on after a rewind.
#include "simulation.h"

#include <koma/random.h>
#include <koma/setting.h>

// Where the ball will come down, if only the sides are in its way.
static float landing_x(const ball *b) {
    const float left = FIELD_LEFT + BALL_RADIUS, width = FIELD_RIGHT - BALL_RADIUS - left;
    float drop = PADDLE_TOP - BALL_RADIUS - b->motion.at.y;
    float unfolded = b->motion.at.x + drop * b->heading.x / b->heading.y - left;
    float across = fmodf(fabsf(unfolded), 2 * width);
    return left + (across < width ? across : 2 * width - across);
}

// The falling ball that will reach the paddle first, or NULL.
static const ball *most_urgent(const match *m) {
    const ball *urgent = NULL;
    float least = INFINITY;
    koma_pool_each (b, &m->balls) {
        if (b->heading.y <= 0 || b->motion.at.y > PADDLE_TOP) continue;
        float way = (PADDLE_TOP - b->motion.at.y) / b->heading.y;
        if (way < least) urgent = b;
        least = koma_min(least, way);
    }
    return urgent;
}

static koma_vec2 lowest_brick(const match *m) {
    int index = CELLS - 1;
    while (index > 0 && (!m->bricks[index].letter || m->bricks[index].strength == UNBREAKABLE))
        index--;
    return koma_rect_center(wall_rect(wall_cell(index)));
}

// Its hand shakes more as the ball gets faster, so that it misses now and then.
static float tremor(const match *m) {
    koma_rng rng = koma_rng_seed(m->score + (uint64_t)m->last_break + (uint64_t)m->speed);
    float reach = m->speed * m->speed / 4500;
    return koma_rng_float(&rng, -reach, reach);
}

static float best_place(const match *m) {
    const ball *b = most_urgent(m);
    koma_vec2 target = lowest_brick(m);
    if (!b) {
        koma_pool_each (falling, &m->capsules)
            if (falling->motion.at.y > SCREEN_HEIGHT / 2.0f) return falling->motion.at.x;
        return m->tuning.shoots ? target.x + m->paddle.width / 3 : FIELD_MIDDLE;
    }
    float x = landing_x(b), angle = koma_atan2(target.x - x, PADDLE_TOP - target.y);
    return x - koma_clamp(angle / WIDEST_ANGLE, -0.7f, 0.7f) * m->paddle.width / 2 + tremor(m);
}

static float steer(const match *m) {
    float gap = best_place(m) - m->paddle.motion.at.x;
    float stopping = m->paddle.velocity * m->paddle.velocity / (2 * PADDLE_BRAKING);
    if (fabsf(gap) < stopping + 4) return 0;
    return gap > 0 ? 1 : -1;
}

static bool holds_a_ball(const match *m) {
    koma_pool_each (b, &m->balls)
        if (b->held) return true;
    return false;
}

static void play(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const breakout_setup *setup = user;
    if (!setup->autoplay) return;
    const match *m = &setup->game->match;
    bool is_playing = koma_scene_is_top(k, "play");
    koma_input_inject(k, "move", koma_xy(is_playing && m->phase == PHASE_PLAY ? steer(m) : 0, 0));
    bool watches_intro = m->phase == PHASE_INTRO && m->score; // of every level but the first
    if (is_playing && !watches_intro && holds_a_ball(m)) koma_input_tap(k, "serve");
    // The pause menu and the options are left to whoever is watching.
    bool is_between_games = koma_scene_depth(k) == 1 && !is_playing;
    if (is_between_games && !koma_scene_is_changing(k)) koma_input_tap(k, "menu.confirm");
}

static void take_or_leave_controls(koma_engine *k, void *user) {
    const breakout_setup *setup = user;
    koma_input_inject(k, "move", koma_xy(0, 0));
    // What the bot achieves must not replace the player's own scores and saves.
    if (setup->autoplay) koma_setting_offer(k, "game.scratch", "true", KOMA_FROM_GAME);
}

void bot_start(koma_engine *k, breakout_setup *setup) {
    koma_setting_add(k, &(koma_setting){"breakout.autoplay", "Lets a bot play",
                                        .boolean = &setup->autoplay,
                                        .changed = take_or_leave_controls, .user = setup});
    take_or_leave_controls(k, setup);
    koma_hook_add(k, KOMA_ON_SAMPLE, play, setup, 0);
}
