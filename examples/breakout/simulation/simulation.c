// Describes the state to the engine, and joins the rules to it.
#include "simulation.h"

#include <koma/game.h>

KOMA_TYPE(brick_type, breakout_brick, KOMA_FIELD(breakout_brick, strength),
          KOMA_FIELD(breakout_brick, color));
KOMA_TYPE(paddle_type, breakout_paddle, KOMA_FIELD(breakout_paddle, motion),
          KOMA_FIELD(breakout_paddle, velocity));
KOMA_TYPE(ball_type, breakout_ball, KOMA_FIELD(breakout_ball, motion),
          KOMA_FIELD(breakout_ball, heading), KOMA_FIELD(breakout_ball, speed));

static const koma_field fields[] = {
    KOMA_FIELD(breakout, phase),
    KOMA_FIELD(breakout, paused),
    KOMA_FIELD(breakout, pause_choice),
    KOMA_FIELD(breakout, title_choice),
    KOMA_FIELD(breakout, lives),
    KOMA_FIELD(breakout, clock),
    KOMA_FIELD(breakout, phase_began),
    KOMA_FIELD(breakout, level),
    KOMA_FIELD(breakout, score),
    KOMA_FIELD(breakout, best),
    KOMA_FIELD(breakout, streak),
    KOMA_STRUCT_FIELD(breakout, paddle, paddle_type),
    KOMA_STRUCT_FIELD(breakout, ball, ball_type),
    KOMA_STRUCT_FIELD(breakout, bricks, brick_type),
};
const koma_type breakout_type = {"breakout", sizeof(breakout), fields, KOMA_COUNT(fields)};

static void tick(koma_engine *k, void *state, void *arg) {
    (void)arg;
    bool was_under_way = breakout_is_under_way(state);
    breakout_tick(k, state);
    breakout_keep_progress(k, state, was_under_way);
}

void breakout_simulation_start(koma_engine *k, breakout *g, breakout_bot *bot) {
    koma_input_bind(k, "confirm", "Space, Enter, mouse.left, pad.south");
    koma_input_bind(k, "pause", "P, pad.start");
    koma_hook_add(k, KOMA_ON_TICK, tick, g, 0);
    breakout_progress_start(k, g);
    breakout_bot_start(k, bot, g);
}

static void start(koma_engine *k, void *state, void *data) {
    breakout_simulation_start(k, state, data);
}

const koma_plugin breakout_simulation = {
    .abi = KOMA_ABI,
    .name = "breakout",
    .needs = KOMA_NAMES("input", "save"),
    .priority = KOMA_GAME_PRIORITY,
    .state_size = sizeof(breakout),
    .state_type = &breakout_type,
    .data_size = sizeof(breakout_bot),
    .start = start,
};
