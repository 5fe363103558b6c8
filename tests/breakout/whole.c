// Breakout's bot, and the whole game beside its simulation.
#include "scratch.h"
#include "table.h"

#include <koma/assets.h>
#include <koma/launch.h>
#include <koma/setting.h>

TEST(bot_plays_at_once_gets_through_every_level_and_starts_again) {
    enum { TICKS = 108000 };
    test_rig rig;
    const match *m =
        &open_game(&rig, NULL, KOMA_NAMES("breakout.autoplay=true", "loop.seed=1"))->match;
    uint32_t in_play = 0, games = 0, furthest = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        bool was_over = m->phase == PHASE_OVER;
        koma_tick(rig.k);
        games += was_over && m->phase != PHASE_OVER;
        if (m->level > furthest) furthest = m->level;
        in_play += m->phase == PHASE_PLAY;
        if (tick == 30) assert_true(in_play > 0);
    }
    assert_true(games >= 2 && furthest == 9 && in_play > TICKS / 100 * 90);
    close_game(&rig);
}

TEST(bot_lets_go_when_it_is_switched_off_and_leaves_the_pause_menu_alone) {
    test_rig rig;
    const match *m = &open_game(&rig, NULL, KOMA_NAMES("breakout.autoplay=true"))->match;
    assert_true(*koma_setting_find(rig.k, "game.scratch")->boolean);
    while (!koma_input_down(rig.k, "move")) koma_tick(rig.k);
    tap(&rig, KOMA_KEY_P);
    rig_ticks(&rig, 10);
    assert_string_equal(koma_scene_top(rig.k), "pause");
    tap(&rig, KOMA_KEY_P);
    assert_true(koma_setting_set(rig.k, "breakout.autoplay", "false"));
    rig_ticks(&rig, 10);
    assert_true(m->paddle.velocity == 0);
    close_game(&rig);
}

TEST(bot_keeps_out_of_the_players_folder) {
    test_rig rig = {0};
    rig_start(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(&breakout_simulation),
                                       .defaults = KOMA_NAMES("game.scratch=false")});
    const bool *scratch = koma_setting_find(rig.k, "game.scratch")->boolean;
    assert_false(*scratch);
    assert_true(koma_setting_set(rig.k, "breakout.autoplay", "true"));
    assert_true(*scratch);
    rig_stop(&rig);
}

// `settings` are names and values in turn.
static koma_engine *launch_game(test_rig *rig, koma_launch *launch, const char *const *settings) {
    *rig = (test_rig){0};
    *launch = (koma_launch){.headless = true};
    assert_true(koma_launch_game(launch, "breakout", &rig->error));
    for (; *settings; settings += 2)
        assert_true(koma_launch_set(launch, settings[0], settings[1], &rig->error));
    koma_engine_desc base = {
        .log = rig_log, .log_user = rig, .allocator = {rig_alloc, rig_free, rig}};
    return rig->k = koma_launch_start(launch, &base, &rig->error);
}

// Level 6 has drones, so this also fails when art/drone.anim.c is out of date.
TEST(whole_game_drawing_as_it_goes_has_the_hashes_of_its_simulation) {
    test_rig whole, bare;
    koma_launch launch;
    assert_non_null(launch_game(
        &whole, &launch,
        KOMA_NAMES("breakout.autoplay", "true", "loop.seed", "1", "breakout.level", "6")));
    while (koma_tick_number(whole.k) < 3600) koma_step(whole.k);
    open_game(&bare, NULL, KOMA_NAMES("breakout.autoplay=true", "loop.seed=1", "breakout.level=6"));
    rig_ticks(&bare, 3599);
    assert_int_equal(koma_state_hash(whole.k), koma_state_hash(bare.k));
    close_game(&whole);
    close_game(&bare);
    koma_launch_free(&launch);
}

TEST(the_demonstration_plays_to_its_end_and_round_again) {
    test_rig rig;
    koma_launch launch;
    assert_non_null(launch_game(&rig, &launch, KOMA_NAMES("breakout.language", "ja")));
    rig_steps(&rig, 6000);
    close_game(&rig);
    koma_launch_free(&launch);
}

TEST(an_edited_level_is_laid_at_once_and_a_mistake_in_it_changes_nothing) {
    koma_path file = scratch_write("私の levels/a.txt", "rr...........");
    koma_path folder = koma_path_folder(file.text);
    test_rig rig;
    koma_launch launch;
    assert_non_null(launch_game(&rig, &launch, KOMA_NAMES("breakout.levels", folder.text)));
    const match *m = serve(&rig, koma_block_find(rig.k, "breakout")->memory);
    scratch_write("私の levels/a.txt", "name: Two\nrrrrr........");
    koma_assets_poll(rig.k);
    rig_ticks(&rig, 200);
    assert_true(m->bricks_left == 5 && m->phase == PHASE_SERVE && m->lives == 3);

    scratch_write("私の levels/a.txt", "\nrrx..........");
    koma_assets_poll(rig.k);
    rig_ticks(&rig, 2);
    assert_contains(rig.log, "a.txt:2:3: no brick has the letter \"x\"");
    assert_true(m->bricks_left == 5 && koma_running(rig.k));
    rig_stop(&rig);
    koma_launch_free(&launch);
}

static void expect_no_start(const char *name, const char *text, const char *message) {
    koma_path file = scratch_write(name, text), folder = koma_path_folder(file.text);
    test_rig rig;
    koma_launch launch;
    assert_null(launch_game(&rig, &launch, KOMA_NAMES("breakout.levels", folder.text)));
    assert_contains(rig.error.message, message);
    assert_int_equal(rig.live, 0);
    koma_launch_free(&launch);
}

TEST(a_level_that_is_wrong_missing_or_huge_stops_the_game_from_starting) {
    static char huge[LEVEL_FILE_LIMIT + 2];
    memset(huge, '\n', sizeof huge - 1);
    expect_no_start("wrong/a.txt", "rr", "a.txt:1:3:");
    expect_no_start("none/a.md", "rr", "has no .txt file");
    expect_no_start("huge/a.txt", huge, "a.txt");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bot_plays_at_once_gets_through_every_level_and_starts_again),
        cmocka_unit_test(bot_lets_go_when_it_is_switched_off_and_leaves_the_pause_menu_alone),
        cmocka_unit_test(bot_keeps_out_of_the_players_folder),
        cmocka_unit_test(whole_game_drawing_as_it_goes_has_the_hashes_of_its_simulation),
        cmocka_unit_test(the_demonstration_plays_to_its_end_and_round_again),
        cmocka_unit_test(an_edited_level_is_laid_at_once_and_a_mistake_in_it_changes_nothing),
        cmocka_unit_test(a_level_that_is_wrong_missing_or_huge_stops_the_game_from_starting),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
