// Breakout's New game and Continue.
#include "press.h"
#include "rig.h"
#include "scratch.h"

#include "simulation/simulation.h"

#include <koma/state.h>

static breakout *start(test_rig *rig, const char *folder, const char *setting) {
    koma_path path = scratch_path(folder),
              user = koma_path_format("game.user_folder=%s", path.text);
    *rig = (test_rig){0};
    rig_start(rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(&breakout_simulation),
                                      .settings = KOMA_NAMES(user.text, setting)});
    rig_ticks(rig, 1);
    return koma_block_find(rig->k, "breakout")->memory;
}

static void tap(test_rig *rig, koma_key key) {
    key_tap(rig->k, key);
    rig_ticks(rig, 2);
}

static void close_window(test_rig *rig) {
    assert_int_equal(koma_finish(rig->k), 0);
    assert_string_equal(rig->log, "");
    rig_stop(rig);
}

TEST(continue_resumes_mid_serve_and_new_game_does_not) {
    test_rig rig;
    breakout *g = start(&rig, "serve", NULL);
    assert_false(breakout_can_continue(rig.k));
    tap(&rig, KOMA_KEY_SPACE);
    key_down(rig.k, KOMA_KEY_LEFT);
    rig_ticks(&rig, 200);
    assert_int_equal(g->phase, PHASE_SERVE);
    g->score = g->best = 70;
    float x = g->paddle.motion.at.x;
    close_window(&rig);

    g = start(&rig, "serve", NULL);
    assert_true(g->phase == PHASE_TITLE && g->best == 70);
    tap(&rig, KOMA_KEY_SPACE);
    rig_ticks(&rig, 10);
    assert_true(g->phase == PHASE_SERVE && g->score == 70 && g->paddle.motion.at.x == x);
    assert_false(koma_input_down(rig.k, "move"));
    tap(&rig, KOMA_KEY_SPACE);
    assert_int_equal(g->phase, PHASE_PLAY);
    close_window(&rig);

    g = start(&rig, "serve", NULL);
    tap(&rig, KOMA_KEY_DOWN);
    tap(&rig, KOMA_KEY_SPACE);
    assert_true(g->phase == PHASE_INTRO && g->score == 0 && g->best == 70);
    close_window(&rig);
}

TEST(the_pause_menu_saves_and_quits_or_gives_the_save_up) {
    test_rig rig;
    start(&rig, "menu", NULL);
    const koma_key quit[] = {KOMA_KEY_SPACE, KOMA_KEY_P, KOMA_KEY_DOWN, KOMA_KEY_SPACE};
    for (size_t i = 0; i < KOMA_COUNT(quit); i++) tap(&rig, quit[i]);
    assert_false(koma_running(rig.k));
    close_window(&rig);

    const breakout *g = start(&rig, "menu", NULL);
    tap(&rig, KOMA_KEY_SPACE);
    assert_true(g->phase == PHASE_INTRO && !g->paused);
    const koma_key give_up[] = {KOMA_KEY_P, KOMA_KEY_DOWN, KOMA_KEY_DOWN, KOMA_KEY_SPACE};
    for (size_t i = 0; i < KOMA_COUNT(give_up); i++) tap(&rig, give_up[i]);
    close_window(&rig);
    start(&rig, "menu", NULL);
    assert_false(breakout_can_continue(rig.k));
    close_window(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(continue_resumes_mid_serve_and_new_game_does_not),
        cmocka_unit_test(the_pause_menu_saves_and_quits_or_gives_the_save_up),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
