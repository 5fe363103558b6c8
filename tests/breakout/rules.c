// Breakout's paddle, ball, bricks and lives.
#include "table.h"

#include <koma/random.h>

TEST(the_intro_leads_to_a_serve_that_rides_the_paddle) {
    test_rig rig;
    const match *m = &open_game(&rig, NULL, NULL)->match;
    tap(&rig, KOMA_KEY_ENTER);
    assert_true(m->phase == PHASE_INTRO && m->lives == 3 && m->bricks_left == 55);
    key_down(rig.k, KOMA_KEY_LEFT);
    rig_ticks(&rig, 300);
    assert_int_equal(m->phase, PHASE_SERVE);
    assert_true(paddle_rect(&m->paddle).x == FIELD_LEFT);
    assert_true(fabsf(m->balls.items[0].motion.at.x - m->paddle.motion.at.x) < 10);
    close_game(&rig);
}

TEST(paddle_follows_whichever_device_moved_last) {
    test_rig rig;
    const match *m = serve(&rig, open_game(&rig, NULL, NULL));
    mouse_to(rig.k, 100, 5);
    rig_ticks(&rig, 2);
    assert_true(m->paddle.motion.at.x == 100);
    pad_axis(rig.k, 0, KOMA_PAD_LEFT_X, 0.6f);
    rig_ticks(&rig, 20);
    assert_in_range((int)m->paddle.motion.at.x, 160, 172);
    close_game(&rig);
}

TEST(ball_leaves_the_paddle_towards_the_end_that_it_met) {
    for (int side = -1; side <= 1; side++) {
        test_rig rig;
        match *m = serve(&rig, open_game(&rig, NULL, NULL));
        const ball *b = place_ball(m, koma_xy((float)(FIELD_MIDDLE + side * 27), PADDLE_TOP - 6),
                                   koma_xy(0, 1));
        rig_ticks(&rig, 2);
        assert_true(b->heading.y < 0);
        assert_float_equal(b->heading.x, (float)side * 0.836f, 0.01f);
        close_game(&rig);
    }
}

TEST(a_streak_raises_the_points_and_each_brick_takes_its_own_hits) {
    test_rig rig;
    match *m = serve(&rig, open_game(&rig, NULL, NULL));
    lay(&rig, ".r.R.%.=");
    const int hits[] = {1, 2, 3};
    for (int i = 0; i < 3; i++)
        for (int hit = 1; hit <= hits[i]; hit++) {
            strike(&rig, m, 1 + 2 * i);
            assert_int_equal(letter_at(&rig, 1 + 2 * i) != 0, hit < hits[i]);
        }
    assert_int_equal(m->score, 10 + 2 * 20 + 3 * 40);
    for (int hit = 0; hit < 300; hit++) strike(&rig, m, 7);
    assert_true(letter_at(&rig, 7) == '=' && m->bricks_left == 1);
    close_game(&rig);
}

TEST(bombs_go_off_one_after_another_and_wait_out_a_pause) {
    test_rig rig;
    match *m = serve(&rig, open_game(&rig, NULL, NULL));
    lay(&rig, "r=***%r");
    strike(&rig, m, 2);
    tap(&rig, KOMA_KEY_P);
    rig_ticks(&rig, 100);
    assert_int_equal(letter_at(&rig, 3), '*');
    tap(&rig, KOMA_KEY_P);
    rig_ticks(&rig, 6);
    assert_true(!letter_at(&rig, 3) && letter_at(&rig, 4));
    rig_ticks(&rig, 14);
    assert_true(!letter_at(&rig, 5) && letter_at(&rig, 6) && letter_at(&rig, 1) == '=');
    close_game(&rig);
}

TEST(a_wall_of_nothing_but_bombs_clears_itself) {
    test_rig rig;
    match *m = serve(&rig, open_game(&rig, NULL, NULL));
    for (int i = 0; i < (ROW + 1) * BREAKOUT_COLUMNS; i++)
        door(&rig)->set_brick(rig.k, wall_cell(i), '*');
    strike(&rig, m, 6);
    rig_ticks(&rig, 60);
    assert_true(m->phase == PHASE_CLEARED && m->lives == 4);
    rig_ticks(&rig, 250);
    assert_true(m->phase == PHASE_SERVE && m->level == 1);
    assert_string_equal(m->level_name, "Sweetheart");
    close_game(&rig);
}

TEST(the_last_level_wins_the_game_with_points_for_each_life) {
    test_rig rig;
    breakout *g = open_game(&rig, NULL, KOMA_NAMES("breakout.level=10"));
    match *m = serve(&rig, g);
    for (int i = 0; i < CELLS; i++) wall_set(m, i, (brick){0});
    rig_ticks(&rig, 400);
    assert_string_equal(koma_scene_top(rig.k), "scores");
    assert_true(g->scores.rows[0].score == 4 * 5000 && g->scores.rows[0].level == 10);
    close_game(&rig);
}

TEST(a_pause_stops_everything_drones_too) {
    test_rig rig;
    match *m = serve(&rig, open_game(&rig, NULL, KOMA_NAMES("breakout.level=3")));
    for (int i = 0; i < 260; i++) {
        place_ball(m, koma_xy(20, 300), koma_xy(0, -1));
        rig_ticks(&rig, 1);
    }
    assert_int_equal(koma_pool_count(&m->drones), 1);
    koma_actor actor = m->drones.items[0].actor;
    tap(&rig, KOMA_KEY_ESCAPE);
    uint32_t clock = m->clock;
    koma_vec2 at = koma_actor_position(rig.k, actor);
    rig_ticks(&rig, 100);
    assert_true(m->clock == clock && koma_actor_position(rig.k, actor).x == at.x);
    tap(&rig, KOMA_KEY_ESCAPE);
    assert_true(m->clock > clock && koma_actor_position(rig.k, actor).x != at.x);

    lay(&rig, "");
    place_ball(m, koma_vec2_add(koma_actor_position(rig.k, actor), koma_xy(0, 14)), koma_xy(0, -1));
    rig_ticks(&rig, 2);
    assert_true(m->score == 250 && koma_pool_count(&m->capsules) == 1);
    rig_ticks(&rig, 25);
    assert_false(koma_actor_alive(rig.k, actor));
    close_game(&rig);
}

TEST(no_speed_takes_the_ball_through_a_row_of_bricks) {
    test_rig rig;
    match *m = serve(&rig, open_game(&rig, NULL, NULL));
    lay(&rig, "=============");
    const match fresh = *m;
    koma_rng rng = koma_rng_seed(1);
    for (int round = 0; round < 3000; round++) {
        *m = fresh;
        m->tuning.has_barrier = true;
        float x = koma_rng_float(&rng, 20, 370);
        const ball *b = place_ball(m, koma_xy(x, 170), koma_xy(koma_rng_float(&rng, -2, 2), -1));
        m->speed = koma_exp2(koma_rng_float(&rng, 9, 20));
        rig_ticks(&rig, 1);
        assert_true(b->motion.at.y > BRICKS_TOP + (ROW + 1) * BRICK_HEIGHT);
        assert_true(b->motion.at.x > FIELD_LEFT && b->motion.at.x < FIELD_RIGHT);
    }
    close_game(&rig);
}

TEST(a_ball_does_not_orbit_between_steel_for_ever) {
    test_rig rig;
    match *m = serve(&rig, open_game(&rig, NULL, NULL));
    lay(&rig, "......=");
    const ball *b = place_ball(m, koma_xy(FIELD_MIDDLE, 60), koma_xy(0, -1));
    for (int ticks = 0; b->motion.at.y < 200; ticks++) {
        assert_true(ticks < 1200);
        rig_ticks(&rig, 1);
    }
    close_game(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_intro_leads_to_a_serve_that_rides_the_paddle),
        cmocka_unit_test(paddle_follows_whichever_device_moved_last),
        cmocka_unit_test(ball_leaves_the_paddle_towards_the_end_that_it_met),
        cmocka_unit_test(a_streak_raises_the_points_and_each_brick_takes_its_own_hits),
        cmocka_unit_test(bombs_go_off_one_after_another_and_wait_out_a_pause),
        cmocka_unit_test(a_wall_of_nothing_but_bombs_clears_itself),
        cmocka_unit_test(the_last_level_wins_the_game_with_points_for_each_life),
        cmocka_unit_test(a_pause_stops_everything_drones_too),
        cmocka_unit_test(no_speed_takes_the_ball_through_a_row_of_bricks),
        cmocka_unit_test(a_ball_does_not_orbit_between_steel_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
