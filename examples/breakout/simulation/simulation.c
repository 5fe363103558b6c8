// Describes the state to the engine, and starts the parts of the simulation.
#include "simulation.h"

#include <koma/setting.h>

KOMA_TYPE(brick_type, brick, KOMA_FIELD(brick, letter), KOMA_FIELD(brick, strength));
KOMA_TYPE(paddle_type, paddle, KOMA_FIELD(paddle, motion), KOMA_FIELD(paddle, velocity),
          KOMA_FIELD(paddle, width), KOMA_FIELD(paddle, reload));
KOMA_TYPE(ball_type, ball, KOMA_FIELD(ball, motion), KOMA_FIELD(ball, heading),
          KOMA_FIELD(ball, turned_at), KOMA_FIELD(ball, grip), KOMA_FIELD(ball, held),
          KOMA_FIELD(ball, idle_bounces));
KOMA_TYPE(capsule_type, capsule, KOMA_FIELD(capsule, motion), KOMA_FIELD(capsule, power));
KOMA_TYPE(shot_type, shot, KOMA_FIELD(shot, motion));
KOMA_TYPE(drone_type, drone, KOMA_HANDLE_FIELD(drone, actor), KOMA_FIELD(drone, course),
          KOMA_FIELD(drone, popped));
KOMA_TYPE(timer_type, power_timer, KOMA_FIELD(power_timer, power),
          KOMA_FIELD(power_timer, ticks_left));
KOMA_TYPE(tuning_type, breakout_tuning, KOMA_FIELD(breakout_tuning, paddle_width),
          KOMA_FIELD(breakout_tuning, ball_speed), KOMA_FIELD(breakout_tuning, score),
          KOMA_FIELD(breakout_tuning, catches), KOMA_FIELD(breakout_tuning, shoots),
          KOMA_FIELD(breakout_tuning, burns), KOMA_FIELD(breakout_tuning, has_barrier));
KOMA_TYPE(match_type, match, KOMA_FIELD(match, phase), KOMA_FIELD(match, lives),
          KOMA_FIELD(match, clock), KOMA_FIELD(match, phase_began), KOMA_FIELD(match, last_break),
          KOMA_FIELD(match, next_drone), KOMA_FIELD(match, countdown), KOMA_FIELD(match, level),
          KOMA_FIELD(match, level_name), KOMA_FIELD(match, score), KOMA_FIELD(match, streak),
          KOMA_FIELD(match, bricks_left), KOMA_FIELD(match, drones_allowed),
          KOMA_FIELD(match, speed), KOMA_STRUCT_FIELD(match, tuning, tuning_type),
          KOMA_STRUCT_FIELD(match, powers, timer_type),
          KOMA_STRUCT_FIELD(match, paddle, paddle_type), KOMA_POOL_FIELD(match, balls, ball_type),
          KOMA_POOL_FIELD(match, capsules, capsule_type), KOMA_POOL_FIELD(match, shots, shot_type),
          KOMA_POOL_FIELD(match, drones, drone_type), KOMA_STRUCT_FIELD(match, bricks, brick_type));
KOMA_TYPE(high_score_type, high_score, KOMA_FIELD(high_score, score), KOMA_FIELD(high_score, level),
          KOMA_FIELD(high_score, initials));

static const koma_field table_fields[] = {KOMA_STRUCT_FIELD(score_table, rows, high_score_type)};
const koma_type score_table_type = {"score_table", sizeof(score_table), table_fields, 1};

static const koma_field fields[] = {
    KOMA_STRUCT_FIELD(breakout, match, match_type),
    KOMA_STRUCT_FIELD(breakout, scores, score_table_type),
    KOMA_FIELD(breakout, new_place),
    KOMA_FIELD(breakout, initial),
    KOMA_FIELD(breakout, idle_ticks),
};
const koma_type breakout_type = {"breakout", sizeof(breakout), fields, KOMA_COUNT(fields)};

const breakout_setup *breakout_setup_of(koma_engine *k) {
    return koma_plugin_data(k, koma_plugin_find(k, "breakout"), KOMA_ANY_WORLD, __func__);
}

void breakout_start(koma_engine *k, breakout *g, breakout_setup *setup) {
    setup->game = g;
    setup->first_level = 1;
    koma_setting_add(k, &(koma_setting){"breakout.level", "The level that a new game starts at",
                                        KOMA_SETTING_FIXED, .integer = &setup->first_level,
                                        .min = 1, .max = (int32_t)setup->level_count});
    koma_input_bind(
        k, "move", "Left/Right, A/D, pad.left/pad.right, pad.left_stick.left/pad.left_stick.right");
    koma_input_bind(k, "serve", "Space, Enter, mouse.left, pad.south");
    koma_input_bind(k, "pause", "P, Escape, pad.start");
    koma_input_bind(k, "quit", "Escape");
    door_start(k);
    bricks_start(k);
    powers_start(k);
    course_start(k, g);
    scores_start(k, g);
    screens_start(k, g);
    bot_start(k, setup);
    koma_scene_reset(k, "title", NULL);
}
