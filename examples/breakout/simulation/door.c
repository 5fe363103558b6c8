// The service through which bricks and powers, the game's own and an add-on's, act on the game.
#include "simulation.h"

static match *match_of(koma_engine *k) { return &breakout_setup_of(k)->game->match; }

static char brick_at(koma_engine *k, breakout_cell cell) {
    int index = wall_index(cell);
    return index < 0 ? '\0' : match_of(k)->bricks[index].letter;
}

static void set_brick(koma_engine *k, breakout_cell cell, char letter) {
    int index = wall_index(cell);
    if (index >= 0) wall_set(match_of(k), index, wall_new_brick(wall_kind(k, letter)));
}

static void strike(koma_engine *k, breakout_cell cell, int hits) {
    if (brick_at(k, cell) && hits > 0) wall_strike(k, match_of(k), wall_index(cell), hits);
}

static void drop(koma_engine *k, koma_vec2 at, const char *power) {
    capsules_drop(k, match_of(k), at, power);
}

static ball *nth_ball(koma_engine *k, size_t index) {
    match *m = match_of(k);
    koma_pool_each (b, &m->balls)
        if (index-- == 0) return b;
    return NULL;
}

static bool ball_at(koma_engine *k, size_t index, koma_vec2 *at, koma_vec2 *heading) {
    const ball *b = nth_ball(k, index);
    if (!b) return false;
    *at = b->motion.at;
    *heading = b->heading;
    return true;
}

static void turn_ball(koma_engine *k, size_t index, koma_vec2 heading) {
    ball *b = nth_ball(k, index);
    if (b) balls_turn(b, koma_vec2_normalize(heading));
}

static void split_balls(koma_engine *k) { balls_split(match_of(k)); }
static void add_score(koma_engine *k, uint32_t points) { course_score(match_of(k), points); }
static void add_life(koma_engine *k) { course_add_life(match_of(k)); }

static void announce(koma_engine *k, breakout_moment moment) {
    course_announce(k, match_of(k), moment);
}

void door_start(koma_engine *k) {
    static const breakout_game game = {
        KOMA_PROVIDES(breakout_game), .brick_at = brick_at,
        .set_brick = set_brick,       .strike = strike,
        .cell_rect = wall_rect,       .drop = drop,
        .split_balls = split_balls,   .add_score = add_score,
        .add_life = add_life,         .announce = announce,
        .ball_at = ball_at,           .turn_ball = turn_ball,
    };
    koma_service_add(k, &game.service);
}
