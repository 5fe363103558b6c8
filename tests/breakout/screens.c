// Breakout's title, saves and high scores.
#include "scratch.h"
#include "table.h"

#include <koma/menu.h>

static breakout *open_in(test_rig *rig, const char *folder) {
    koma_path path = scratch_path(folder),
              user = koma_path_format("game.user_folder=%s", path.text);
    return open_game(rig, NULL, KOMA_NAMES(user.text));
}

TEST(continue_resumes_mid_serve_and_new_game_does_not) {
    test_rig rig;
    match *m = &open_in(&rig, "serve")->match;
    assert_string_equal(koma_menu_selected(rig.k), "New game");
    tap(&rig, KOMA_KEY_SPACE);
    key_down(rig.k, KOMA_KEY_LEFT);
    rig_ticks(&rig, 200);
    m->score = 70;
    float x = m->paddle.motion.at.x;
    close_game(&rig);

    m = &open_in(&rig, "serve")->match;
    assert_string_equal(koma_menu_selected(rig.k), "Continue");
    tap(&rig, KOMA_KEY_SPACE);
    rig_ticks(&rig, 10);
    assert_true(m->phase == PHASE_SERVE && m->score == 70 && m->paddle.motion.at.x == x);
    tap(&rig, KOMA_KEY_SPACE);
    assert_int_equal(m->phase, PHASE_PLAY);
    close_game(&rig);

    m = &open_in(&rig, "serve")->match;
    tap(&rig, KOMA_KEY_DOWN);
    tap(&rig, KOMA_KEY_SPACE);
    assert_true(m->phase == PHASE_INTRO && m->score == 0);
    close_game(&rig);
}

TEST(a_game_that_was_left_from_the_menu_continues_after_a_moment_with_no_menu) {
    test_rig rig;
    const match *m = serve(&rig, open_in(&rig, "menu"));
    const koma_key leave[] = {KOMA_KEY_P, KOMA_KEY_UP, KOMA_KEY_ENTER, KOMA_KEY_ESCAPE};
    for (size_t i = 0; i < KOMA_COUNT(leave); i++) tap(&rig, leave[i]);
    assert_false(koma_running(rig.k));
    float y = m->balls.items[0].motion.at.y;
    close_game(&rig);

    m = &open_in(&rig, "menu")->match;
    tap(&rig, KOMA_KEY_SPACE);
    rig_ticks(&rig, 50);
    assert_true(koma_scene_is_top(rig.k, "play") && m->balls.items[0].motion.at.y == y);
    rig_ticks(&rig, 20);
    assert_true(m->balls.items[0].motion.at.y < y);
    close_game(&rig);
}

static void lose_with(test_rig *rig, breakout *g, uint32_t score) {
    match *m = serve(rig, g);
    m->score = score;
    for (int lives = 2; lives >= 0; lives--) {
        miss(rig, m);
        assert_int_equal(m->lives, lives);
        tap(rig, lives ? KOMA_KEY_SPACE : KOMA_KEY_P);
    }
    rig_ticks(rig, 220);
    assert_string_equal(koma_scene_top(rig->k), "scores");
}

TEST(the_five_best_scores_are_kept_in_order_with_their_initials) {
    test_rig rig;
    breakout *g = open_in(&rig, "scores");
    lose_with(&rig, g, 300);
    const koma_key keys[] = {KOMA_KEY_DOWN,  KOMA_KEY_ENTER, KOMA_KEY_UP,
                             KOMA_KEY_ENTER, KOMA_KEY_ENTER, KOMA_KEY_ENTER};
    for (size_t i = 0; i < KOMA_COUNT(keys); i++) tap(&rig, keys[i]);
    const uint32_t scores[] = {100, 500, 400, 600, 200, 50};
    for (size_t i = 0; i < KOMA_COUNT(scores); i++) {
        lose_with(&rig, g, scores[i]);
        assert_int_equal(scores_take_initials(g), scores[i] != 50);
        tap(&rig, KOMA_KEY_ESCAPE);
    }
    close_game(&rig);

    g = open_in(&rig, "scores");
    for (uint32_t i = 0; i < HIGH_SCORES; i++)
        assert_int_equal(g->scores.rows[i].score, 600 - 100 * i);
    assert_string_equal(g->scores.rows[3].initials, "BZA");
    assert_string_equal(koma_menu_selected(rig.k), "New game");
    close_game(&rig);
}

TEST(a_lost_game_cannot_be_continued_by_closing_the_window_quickly) {
    test_rig rig;
    match *m = serve(&rig, open_in(&rig, "lost"));
    tap(&rig, KOMA_KEY_P);
    tap(&rig, KOMA_KEY_P);
    m->lives = 1;
    m->score = 90;
    miss(&rig, m);
    close_game(&rig);
    const breakout *g = open_in(&rig, "lost");
    assert_string_equal(koma_menu_selected(rig.k), "New game");
    assert_int_equal(g->scores.rows[0].score, 90);
    close_game(&rig);
}

TEST(an_idle_title_gives_way_to_the_demonstration_from_which_space_still_starts) {
    test_rig rig;
    open_in(&rig, "idle");
    rig_ticks(&rig, 1000);
    assert_string_equal(koma_scene_top(rig.k), "demo");
    tap(&rig, KOMA_KEY_ESCAPE);
    assert_true(koma_scene_is_top(rig.k, "title") && koma_running(rig.k));
    rig_ticks(&rig, 1000);
    tap(&rig, KOMA_KEY_SPACE);
    assert_string_equal(koma_scene_top(rig.k), "play");
    close_game(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(continue_resumes_mid_serve_and_new_game_does_not),
        cmocka_unit_test(a_game_that_was_left_from_the_menu_continues_after_a_moment_with_no_menu),
        cmocka_unit_test(the_five_best_scores_are_kept_in_order_with_their_initials),
        cmocka_unit_test(a_lost_game_cannot_be_continued_by_closing_the_window_quickly),
        cmocka_unit_test(
            an_idle_title_gives_way_to_the_demonstration_from_which_space_still_starts),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
