// Breakout's rules and its bot.
#include "press.h"
#include "rig.h"

#include "simulation/simulation.h"

#include <koma/launch.h>
#include <koma/setting.h>
#include <koma/state.h>

static breakout *start(test_rig *rig, const char *const *settings) {
    *rig = (test_rig){0};
    rig_start(rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(&breakout_simulation),
                                      .settings = settings});
    return koma_block_find(rig->k, "breakout")->memory;
}

static void tap(test_rig *rig, koma_key key) {
    key_tap(rig->k, key);
    rig_ticks(rig, 1);
}

static breakout *start_playing(test_rig *rig) {
    breakout *g = start(rig, NULL);
    for (int i = 0; i < 3; i++) tap(rig, KOMA_KEY_SPACE);
    assert_int_equal(g->phase, PHASE_PLAY);
    return g;
}

static void place_ball(breakout *g, koma_vec2 at, koma_vec2 heading) {
    koma_motion_teleport(&g->ball.motion, at);
    g->ball.heading = koma_vec2_normalize(heading);
}

static void drop_ball(test_rig *rig, breakout *g) {
    place_ball(g, koma_xy(20, SCREEN_HEIGHT), koma_xy(0, 1));
    rig_ticks(rig, 3);
}

// Sends the ball at a brick from just below it.
static void strike(test_rig *rig, breakout *g, int index) {
    koma_vec2 below = koma_vec2_add(koma_rect_center(breakout_brick_rect(index)), koma_xy(0, 9));
    place_ball(g, below, koma_xy(0, -1));
    rig_ticks(rig, 1);
}

enum { BOTTOM_ROW = 5 * COLUMNS };

TEST(title_waits_then_the_intro_leads_to_a_serve_that_rides_the_paddle) {
    test_rig rig;
    breakout *g = start(&rig, NULL);
    rig_ticks(&rig, 300);
    assert_int_equal(g->phase, PHASE_TITLE);
    tap(&rig, KOMA_KEY_ENTER);
    assert_true(g->phase == PHASE_INTRO && g->lives == 3 && breakout_count_bricks(g) == 60);
    key_down(rig.k, KOMA_KEY_LEFT);
    rig_ticks(&rig, 300);
    assert_int_equal(g->phase, PHASE_SERVE);
    assert_true(breakout_paddle_rect(g->paddle.motion.at).x == FIELD_LEFT);
    assert_true(g->ball.motion.at.x == g->paddle.motion.at.x);
    assert_int_equal(koma_misuse_count(rig.k), 0);
    rig_stop(&rig);
}

TEST(paddle_follows_whichever_device_moved_last) {
    test_rig rig;
    breakout *g = start_playing(&rig);
    mouse_to(rig.k, 100, 5);
    rig_ticks(&rig, 2);
    assert_true(g->paddle.motion.at.x == 100);
    pad_axis(rig.k, 0, KOMA_PAD_LEFT_X, 0.6f);
    rig_ticks(&rig, 20);
    assert_true(g->paddle.motion.at.x > 140 && g->paddle.motion.at.x < 150);
    rig_stop(&rig);
}

TEST(ball_leaves_the_paddle_towards_the_end_that_it_met) {
    for (int side = -1; side <= 1; side++) {
        test_rig rig;
        breakout *g = start_playing(&rig);
        place_ball(g, koma_xy((float)(FIELD_MIDDLE + side * 20), PADDLE_TOP - 5), koma_xy(0, 1));
        rig_ticks(&rig, 2);
        assert_true(g->ball.heading.y < 0);
        assert_float_equal(g->ball.heading.x, (float)side * 0.84f, 0.01f);
        rig_stop(&rig);
    }
}

TEST(streak_raises_the_points_and_strong_bricks_take_more_hits) {
    test_rig rig;
    breakout *g = start_playing(&rig);
    g->bricks[BOTTOM_ROW + 1].strength = 2;
    strike(&rig, g, BOTTOM_ROW);
    assert_true(g->score == 10 && g->ball.heading.y > 0);
    strike(&rig, g, BOTTOM_ROW + 1);
    assert_int_equal(g->score, 10);
    strike(&rig, g, BOTTOM_ROW + 1);
    assert_true(g->score == 30 && breakout_count_bricks(g) == 58);
    rig_stop(&rig);
}

TEST(last_brick_brings_a_life_and_the_next_level) {
    test_rig rig;
    breakout *g = start_playing(&rig);
    for (int i = 0; i < ROWS * COLUMNS; i++) g->bricks[i].strength = i == BOTTOM_ROW;
    strike(&rig, g, BOTTOM_ROW);
    assert_true(g->phase == PHASE_CLEARED && g->lives == 4);
    rig_ticks(&rig, 200);
    assert_true(g->phase == PHASE_SERVE && g->level == 2 && breakout_count_bricks(g) == 42);
    rig_stop(&rig);
}

TEST(third_miss_ends_the_game_and_the_best_score_stays) {
    test_rig rig;
    breakout *g = start_playing(&rig);
    strike(&rig, g, BOTTOM_ROW);
    for (int lives = 2; lives >= 0; lives--) {
        drop_ball(&rig, g);
        assert_int_equal(g->lives, lives);
        tap(&rig, KOMA_KEY_SPACE);
    }
    assert_int_equal(g->phase, PHASE_OVER);
    rig_ticks(&rig, 60);
    tap(&rig, KOMA_KEY_SPACE);
    assert_true(g->phase == PHASE_INTRO && g->score == 0 && g->best == 10 && g->lives == 3);
    rig_stop(&rig);
}

TEST(pause_freezes_the_game_and_its_menu_leads_out) {
    test_rig rig;
    breakout *g = start_playing(&rig);
    tap(&rig, KOMA_KEY_P);
    uint64_t frozen = koma_type_hash(&breakout_type, g);
    key_down(rig.k, KOMA_KEY_LEFT);
    rig_ticks(&rig, 100);
    assert_int_equal(koma_type_hash(&breakout_type, g), frozen);
    tap(&rig, KOMA_KEY_SPACE);
    assert_true(!g->paused && g->phase == PHASE_PLAY);
    tap(&rig, KOMA_KEY_ESCAPE);
    tap(&rig, KOMA_KEY_DOWN);
    rig_ticks(&rig, 1);
    tap(&rig, KOMA_KEY_DOWN);
    tap(&rig, KOMA_KEY_ENTER);
    assert_true(!g->paused && g->phase == PHASE_TITLE && koma_running(rig.k));
    tap(&rig, KOMA_KEY_ESCAPE);
    assert_false(koma_running(rig.k));
    rig_stop(&rig);
}

static void assert_ball_is_in_the_open(const breakout *g) {
    koma_circle core = {g->ball.motion.at, BALL_RADIUS - 0.01f};
    assert_true(core.center.x > FIELD_LEFT && core.center.x < FIELD_RIGHT);
    assert_true(core.center.y > FIELD_TOP);
    for (int i = 0; i < ROWS * COLUMNS; i++)
        if (g->bricks[i].strength)
            assert_false(koma_overlap_circle_rect(core, breakout_brick_rect(i), NULL));
}

TEST(no_speed_takes_the_ball_through_a_row_of_bricks) {
    test_rig rig;
    breakout *g = start_playing(&rig);
    const breakout fresh = *g;
    koma_rng rng = koma_rng_seed(1);
    for (int round = 0; round < 3000; round++) {
        *g = fresh;
        for (int i = 0; i < ROWS * COLUMNS; i++) g->bricks[i].strength = i / COLUMNS == 5 ? 200 : 0;
        float x = koma_rng_float(&rng, 20, 300);
        place_ball(g, koma_xy(x, 110), koma_xy(koma_rng_float(&rng, -2, 2), -1));
        g->ball.speed = koma_exp2(koma_rng_float(&rng, 9, 20));
        rig_ticks(&rig, 1);
        assert_true(g->ball.motion.at.y > BRICKS_TOP + 6 * BRICK_HEIGHT);
        assert_ball_is_in_the_open(g);
    }
    rig_stop(&rig);
}

TEST(bot_clears_levels_loses_starts_again_and_is_nearly_always_in_play) {
    enum { TICKS = 108000 };
    test_rig rig;
    const breakout *g = start(&rig, KOMA_NAMES("breakout.autoplay=true"));
    uint32_t in_play = 0, games = 0, furthest = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        bool was_over = g->phase == PHASE_OVER;
        koma_tick(rig.k);
        games += was_over && g->phase != PHASE_OVER;
        if (g->level > furthest) furthest = g->level;
        in_play += g->phase == PHASE_PLAY;
        if (g->phase == PHASE_PLAY && tick % 8 == 0) assert_ball_is_in_the_open(g);
    }
    assert_true(games >= 2 && furthest >= 3 && in_play > TICKS / 100 * 97);
    assert_int_equal(koma_misuse_count(rig.k), 0);
    rig_stop(&rig);
}

TEST(bots_input_alone_repeats_its_game) {
    test_rig bot, copy;
    const breakout *g = start(&bot, KOMA_NAMES("breakout.autoplay=true"));
    start(&copy, NULL);
    for (int tick = 0; tick < 3000; tick++) {
        koma_tick_input input = koma_tick_sample(bot.k);
        koma_tick_with(bot.k, input);
        koma_tick_with(copy.k, input);
    }
    assert_true(g->score > 0);
    assert_int_equal(koma_state_hash(copy.k), koma_state_hash(bot.k));
    rig_stop(&bot);
    rig_stop(&copy);
}

TEST(bot_lets_go_when_it_is_switched_off) {
    test_rig rig;
    const breakout *g = start(&rig, KOMA_NAMES("breakout.autoplay=true"));
    while (!koma_input_down(rig.k, "move")) koma_tick(rig.k);
    assert_true(koma_setting_set(rig.k, "breakout.autoplay", "false"));
    rig_ticks(&rig, 10);
    assert_true(g->paddle.velocity == 0);
    rig_stop(&rig);
}

TEST(bot_leaves_the_pause_menu_to_the_person_watching) {
    test_rig rig;
    const breakout *g = start(&rig, KOMA_NAMES("breakout.autoplay=true"));
    while (!koma_input_down(rig.k, "move")) koma_tick(rig.k);
    tap(&rig, KOMA_KEY_P);
    tap(&rig, KOMA_KEY_DOWN);
    rig_ticks(&rig, 10);
    assert_true(g->paused && g->pause_choice == CHOICE_QUIT);
    rig_stop(&rig);
}

static uint64_t hash_of_a_minute(const char *seed) {
    test_rig rig;
    start(&rig, KOMA_NAMES("breakout.autoplay=true", seed));
    rig_ticks(&rig, 3600);
    uint64_t hash = koma_state_hash(rig.k);
    rig_stop(&rig);
    return hash;
}

TEST(whole_game_drawing_every_frame_has_the_hashes_of_its_simulation) {
    koma_launch launch = {.headless = true};
    koma_error error;
    assert_true(koma_launch_game(&launch, "breakout", &error));
    assert_true(koma_launch_set(&launch, "breakout.autoplay", "true", &error));
    assert_true(koma_launch_set(&launch, "loop.seed", "1", &error));
    koma_engine *k = koma_launch_start(&launch, NULL, &error);
    assert_non_null(k);
    while (koma_tick_number(k) < 3600) koma_step(k);
    assert_int_equal(koma_state_hash(k), hash_of_a_minute("loop.seed=1"));
    assert_int_equal(koma_misuse_count(k), 0);
    koma_engine_destroy(k);
    koma_launch_free(&launch);
}

TEST(bot_keeps_out_of_the_players_folder) {
    test_rig rig = {0};
    koma_engine *k =
        rig_start(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(&breakout_simulation,
                                                                   koma_builtin_find("assets")),
                                           .defaults = KOMA_NAMES("game.scratch=false")});
    const bool *scratch = koma_setting_find(k, "game.scratch")->boolean;
    assert_false(*scratch);
    assert_true(koma_setting_set(k, "breakout.autoplay", "true"));
    assert_true(*scratch);
    rig_stop(&rig);
}

// Any change to the rules or the bot changes this number. Nothing else may.
TEST(one_seed_gives_one_hash_on_every_machine) {
    assert_int_equal(hash_of_a_minute("loop.seed=1"), 0x786f1e2cc0a71271);
    assert_int_not_equal(hash_of_a_minute("loop.seed=2"), hash_of_a_minute("loop.seed=1"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(title_waits_then_the_intro_leads_to_a_serve_that_rides_the_paddle),
        cmocka_unit_test(paddle_follows_whichever_device_moved_last),
        cmocka_unit_test(ball_leaves_the_paddle_towards_the_end_that_it_met),
        cmocka_unit_test(streak_raises_the_points_and_strong_bricks_take_more_hits),
        cmocka_unit_test(last_brick_brings_a_life_and_the_next_level),
        cmocka_unit_test(third_miss_ends_the_game_and_the_best_score_stays),
        cmocka_unit_test(pause_freezes_the_game_and_its_menu_leads_out),
        cmocka_unit_test(no_speed_takes_the_ball_through_a_row_of_bricks),
        cmocka_unit_test(bot_clears_levels_loses_starts_again_and_is_nearly_always_in_play),
        cmocka_unit_test(bots_input_alone_repeats_its_game),
        cmocka_unit_test(bot_lets_go_when_it_is_switched_off),
        cmocka_unit_test(bot_leaves_the_pause_menu_to_the_person_watching),
        cmocka_unit_test(whole_game_drawing_every_frame_has_the_hashes_of_its_simulation),
        cmocka_unit_test(bot_keeps_out_of_the_players_folder),
        cmocka_unit_test(one_seed_gives_one_hash_on_every_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
