// Breakout's power-ups, and the door through which an add-on brings its own.
#include "table.h"

TEST(powers_add_up_run_out_and_go_with_a_life) {
    test_rig rig;
    match *m = serve(&rig, open_game(&rig, NULL, NULL));
    lay(&rig, "=============");
    feed(&rig, m, "Barrier");
    feed(&rig, m, "Slow");
    feed(&rig, m, "Wide");
    feed(&rig, m, "Triple");
    assert_float_equal(m->tuning.paddle_width, PADDLE_WIDTH * 1.6f * 0.7f, 0.01f);
    assert_int_equal(m->score, 3 * 100 + 300);
    rig_ticks(&rig, 590);
    assert_true(m->tuning.ball_speed < 1);
    rig_ticks(&rig, 10);
    assert_true(m->tuning.ball_speed == 1 && m->lives == 3);
    place_ball(m, koma_xy(20, SCREEN_HEIGHT), koma_xy(0, 1));
    rig_ticks(&rig, 70);
    assert_true(m->lives == 2 && m->tuning.score == 1 && m->paddle.width == PADDLE_WIDTH);
    close_game(&rig);
}

TEST(a_life_is_lost_only_with_the_last_ball) {
    test_rig rig;
    match *m = serve(&rig, open_game(&rig, NULL, NULL));
    feed(&rig, m, "Multi");
    assert_int_equal(koma_pool_count(&m->balls), 3);
    place_ball(m, koma_xy(20, SCREEN_HEIGHT), koma_xy(0, 1));
    rig_ticks(&rig, 3);
    assert_true(koma_pool_count(&m->balls) == 2 && m->lives == 3);
    for (int i = 0; i < 5; i++) {
        feed(&rig, m, "Multi");
        feed(&rig, m, "Life");
    }
    assert_true(koma_pool_count(&m->balls) == KOMA_COUNT(m->balls.items) && m->lives == MOST_LIVES);
    close_game(&rig);
}

TEST(fire_goes_through_all_but_steel) {
    test_rig rig;
    match *m = serve(&rig, open_game(&rig, NULL, NULL));
    lay(&rig, ".%.=");
    feed(&rig, m, "Fire");
    strike(&rig, m, 1);
    assert_true(!letter_at(&rig, 1) && m->balls.items[0].heading.y < 0);
    strike(&rig, m, 3);
    assert_true(letter_at(&rig, 3) && m->balls.items[0].heading.y > 0);
    close_game(&rig);
}

TEST(a_caught_ball_waits_for_the_button_while_the_laser_breaks_bricks) {
    test_rig rig;
    match *m = serve(&rig, open_game(&rig, NULL, NULL));
    lay(&rig, "....rrrrr");
    feed(&rig, m, "Catch");
    feed(&rig, m, "Laser");
    const ball *b = place_ball(m, koma_xy(FIELD_MIDDLE, PADDLE_TOP - 6), koma_xy(0, 1));
    rig_ticks(&rig, 60);
    assert_true(b->held && !letter_at(&rig, 5) && letter_at(&rig, 6) && !letter_at(&rig, 7));
    tap(&rig, KOMA_KEY_SPACE);
    assert_true(!b->held && b->heading.y < 0);
    close_game(&rig);
}

static void turn_neighbour_to_gift(koma_engine *k, breakout_cell cell) {
    const breakout_game *game = KOMA_SERVICE(k, breakout_game, set_brick);
    game->set_brick(k, (breakout_cell){cell.column + 1, cell.row}, '?');
    game->set_brick(k, (breakout_cell){-5, 99}, '?');
    game->turn_ball(k, 0, koma_xy(3, 4));
}

static void shrink(breakout_tuning *tuning) { tuning->paddle_width = 0; }

static void add_to_each_level(koma_engine *k, void *user, void *moment) {
    (void)user;
    if (((const breakout_moment *)moment)->kind == BREAKOUT_INTRO)
        KOMA_SERVICE(k, breakout_game, set_brick)->set_brick(k, (breakout_cell){1, ROW}, '@');
}

static void start_add_on(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    static const breakout_brick magic = {KOMA_PROVIDES(breakout_brick), '@', .strength = 1,
                                         .points = 7, .broken = turn_neighbour_to_gift};
    static const breakout_power tiny = {
        KOMA_PROVIDES(breakout_power), "Tiny", 'T', .weight = 1000000, .ms = 60000, .tune = shrink};
    koma_service_add(k, &magic.service);
    koma_service_add(k, &tiny.service);
    koma_hook_add(k, BREAKOUT_ON_MOMENT, add_to_each_level, NULL, 0);
}

static const koma_plugin add_on = {KOMA_ABI, "magic", .needs = KOMA_NAMES("breakout"),
                                   .start = start_add_on};

TEST(an_add_on_brings_a_brick_and_a_power) {
    test_rig rig;
    match *m = serve(&rig, open_game(&rig, &add_on, NULL));
    strike(&rig, m, 1);
    assert_true(m->score == 7 && letter_at(&rig, 2) == '?');
    koma_vec2 at, heading;
    assert_true(door(&rig)->ball_at(rig.k, 0, &at, &heading) && heading.x == 0.6f);
    assert_false(door(&rig)->ball_at(rig.k, 1, &at, &heading));
    strike(&rig, m, 2);
    assert_int_equal(m->capsules.items[0].power, koma_name_key("Tiny"));
    feed(&rig, m, "Tiny");
    rig_ticks(&rig, 20);
    assert_true(m->paddle.width > 0 && m->paddle.width < PADDLE_WIDTH / 2.0f);
    close_game(&rig);
}

TEST(the_game_goes_on_when_an_add_on_is_switched_off) {
    test_rig rig;
    match *m = serve(&rig, open_game(&rig, &add_on, NULL));
    feed(&rig, m, "Tiny");
    door(&rig)->drop(rig.k, m->paddle.motion.at, "Tiny");
    assert_true(koma_plugin_stop(rig.k, "magic"));
    strike(&rig, m, 1);
    assert_true(!letter_at(&rig, 1) && !letter_at(&rig, 2));
    feed(&rig, m, "Slow");
    assert_true(m->tuning.paddle_width == PADDLE_WIDTH);
    close_game(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(powers_add_up_run_out_and_go_with_a_life),
        cmocka_unit_test(a_life_is_lost_only_with_the_last_ball),
        cmocka_unit_test(fire_goes_through_all_but_steel),
        cmocka_unit_test(a_caught_ball_waits_for_the_button_while_the_laser_breaks_bricks),
        cmocka_unit_test(an_add_on_brings_a_brick_and_a_power),
        cmocka_unit_test(the_game_goes_on_when_an_add_on_is_switched_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
