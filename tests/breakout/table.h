// A game of Breakout for a test to play, and to arrange.
#ifndef TESTS_BREAKOUT_TABLE_H
#define TESTS_BREAKOUT_TABLE_H

#include "press.h"
#include "rig.h"

#include "simulation/simulation.h"

#include <koma/state.h>

static inline breakout *open_game(test_rig *rig, const koma_plugin *add_on,
                                  const char *const *settings) {
    *rig = (test_rig){0};
    rig_start(rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(&breakout_simulation, add_on),
                                      .settings = settings});
    rig_ticks(rig, 1);
    return koma_block_find(rig->k, "breakout")->memory;
}

// Nothing may have been logged.
static inline void close_game(test_rig *rig) {
    assert_int_equal(koma_finish(rig->k), 0);
    assert_string_equal(rig->log, "");
    rig_stop(rig);
}

// Also waits out any transition that the key starts.
static inline void tap(test_rig *rig, koma_key key) {
    key_tap(rig->k, key);
    rig_ticks(rig, 2);
    while (koma_scene_is_changing(rig->k)) rig_ticks(rig, 1);
}

// From the title, with the ball just served.
static inline match *serve(test_rig *rig, breakout *g) {
    for (int i = 0; i < 3; i++) tap(rig, KOMA_KEY_SPACE);
    assert_int_equal(g->match.phase, PHASE_PLAY);
    return &g->match;
}

static inline const breakout_game *door(const test_rig *rig) {
    return KOMA_SERVICE(rig->k, breakout_game, announce);
}

// Replaces the wall by one row, and one far brick that keeps the level from ending.
enum { ROW = 8 };
static inline void lay(const test_rig *rig, const char *letters) {
    for (int i = 0; i < CELLS; i++) door(rig)->set_brick(rig->k, wall_cell(i), i ? '\0' : 'w');
    for (int i = 0; letters[i]; i++)
        door(rig)->set_brick(rig->k, (breakout_cell){i, ROW}, letters[i]);
}

static inline char letter_at(const test_rig *rig, int column) {
    return door(rig)->brick_at(rig->k, (breakout_cell){column, ROW});
}

static inline ball *place_ball(match *m, koma_vec2 at, koma_vec2 heading) {
    ball *b = m->balls.items;
    koma_motion_teleport(&b->motion, at);
    b->heading = koma_vec2_normalize(heading);
    return b;
}

// Sends the ball at a brick of that row from just below it.
static inline void strike(test_rig *rig, match *m, int column) {
    koma_vec2 middle = koma_rect_center(wall_rect((breakout_cell){column, ROW}));
    place_ball(m, koma_vec2_add(middle, koma_xy(0, 11)), koma_xy(0, -1));
    rig_ticks(rig, 1);
}

static inline void miss(test_rig *rig, match *m) {
    place_ball(m, koma_xy(20, SCREEN_HEIGHT), koma_xy(0, 1));
    rig_ticks(rig, 70);
}

// Puts a capsule on the paddle.
static inline void feed(test_rig *rig, match *m, const char *power) {
    door(rig)->drop(rig->k, m->paddle.motion.at, power);
    rig_ticks(rig, 1);
}

#endif
