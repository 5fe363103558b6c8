// Settings, keys and controls from the project file and the player's.
#include "press.h"
#include "rig.h"
#include "scratch.h"

#include <koma/koma.h>

typedef struct {
    int32_t a, b, c, d, size;
} numbers;

static void tick(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    if (koma_input_pressed(k, "cancel")) koma_config_set(k, "toy.a", "8");
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    numbers *n = data;
    *n = (numbers){1, 1, 1, 1, 1};
    koma_setting_add(k, &(koma_setting){"toy.a", .integer = &n->a, .max = 9});
    koma_setting_add(k, &(koma_setting){"toy.b", .integer = &n->b});
    koma_setting_add(k, &(koma_setting){"toy.c", .integer = &n->c});
    koma_setting_add(k, &(koma_setting){"toy.d", .integer = &n->d});
    koma_setting_add(k,
                     &(koma_setting){"toy.size", .scope = KOMA_SETTING_FIXED, .integer = &n->size});
    koma_input_bind(k, "jump", "Z");
    koma_hook_add(k, KOMA_ON_TICK, tick, NULL, 0);
}

static const koma_plugin toy = {KOMA_ABI, "toy", .needs = KOMA_NAMES("input", "keys", "config"),
                                .data_size = sizeof(numbers), .start = start};

// NULL leaves a file as it is.
static koma_engine *launch(test_rig *rig, const char *project, const char *user) {
    if (project) scratch_write("game/" KOMA_PROJECT_FILE, project);
    if (user) scratch_write("user/" KOMA_USER_FILE, user);
    koma_path game = koma_path_format("game.folder=%s/game", scratch_folder.text);
    koma_path home = koma_path_format("game.user_folder=%s/user", scratch_folder.text);
    *rig = (test_rig){.k = NULL};
    if (rig_try(rig, (koma_engine_desc){KOMA_PLUGINS(&toy),
                                        .settings = KOMA_NAMES(game.text, home.text, "toy.d=4")}))
        rig_steps(rig, 1);
    return rig->k;
}

static int32_t number(koma_engine *k, const char *name) {
    return *koma_setting_find(k, name)->integer;
}

TEST(defaults_then_project_then_user_then_command_line) {
    test_rig rig;
    koma_engine *k =
        launch(&rig, "[settings]\nToy.B = 2\ntoy.c = 2\ntoy.d = 2\nloop.tick_rate = 30",
               "[settings]\ntoy.c = 3\ntoy.d = 3");
    assert_int_equal(number(k, "toy.a"), 1);
    assert_int_equal(number(k, "toy.b"), 2);
    assert_int_equal(number(k, "toy.c"), 3);
    assert_int_equal(number(k, "toy.d"), 4);
    assert_int_equal(koma_tick_rate(k).count, 30);
    assert_int_equal(koma_setting_source(k, "toy.c"), KOMA_FROM_USER);
    assert_string_equal(rig.log, "");
    rig_stop(&rig);
}

TEST(a_mistake_in_the_projects_settings_stops_the_game_with_its_line) {
    static const char *const cases[][2] = {
        {"[settings]\n\ntoy.sise = 2",
         "koma.ini:3: no setting is called \"toy.sise\"; did you mean \"toy.size\"?"},
        {"[settings]\nfps = 2", "did you mean \"loop.fps\"?"},
        {"[settings]\ntoy.a = 10", "koma.ini:2: toy.a"},
        {"[settings]\nloop.fps = fast", "koma.ini:2: loop.fps"},
    };
    for (size_t i = 0; i < KOMA_COUNT(cases); i++) {
        test_rig rig;
        assert_null(launch(&rig, cases[i][0], ""));
        assert_contains(rig.error.message, cases[i][1]);
        rig_stop(&rig);
    }
}

TEST(a_setting_of_a_plugin_that_is_off_is_no_mistake) {
    test_rig rig;
    assert_non_null(launch(&rig, "[settings]\nreload.way = keep", ""));
    assert_string_equal(rig.log, "");
    rig_stop(&rig);
}

TEST(a_mistake_in_the_players_file_is_a_warning_and_the_rest_holds) {
    test_rig rig;
    koma_engine *k = launch(
        &rig, "[settings]\ntoy.a = 2",
        "[settings]\ntoy.a = many\nwhat\ntoy.b = 3\n[keys]\nF99 = set\n[controls]\njump = Zed");
    assert_int_equal(number(k, "toy.a"), 2);
    assert_int_equal(number(k, "toy.b"), 3);
    assert_string_equal(koma_input_binding(k, "jump").controls, "Z");
    assert_contains(rig.log, "settings.ini:2 is ignored");
    assert_contains(rig.log, "settings.ini:3: expected");
    assert_contains(rig.log, "settings.ini:6 is ignored");
    assert_contains(rig.log, "settings.ini:8 is ignored");
    rig_stop(&rig);
}

TEST(keys_and_controls_come_from_both_files_and_outlast_a_restart) {
    test_rig rig;
    koma_engine *k =
        launch(&rig, "[keys]\nF2 = set toy.a 2\nF4 = set toy.b 2\n[controls]\njump = X\nduck = C",
               "[keys]\nF4 = set toy.b 3\n[controls]\nduck = V");
    assert_true(koma_plugin_stop(k, "toy") && koma_plugin_start(k, &toy));
    rig_steps(&rig, 1);
    key_tap(k, KOMA_KEY_F2);
    key_tap(k, KOMA_KEY_F4);
    assert_int_equal(number(k, "toy.a"), 2);
    assert_int_equal(number(k, "toy.b"), 3);
    assert_string_equal(koma_input_binding(k, "jump").controls, "X");
    assert_string_equal(koma_input_binding(k, "duck").controls, "V");
    assert_string_equal(koma_input_binding(k, "duck").defaults, "C");
    rig_stop(&rig);
}

TEST(an_action_may_be_typed_in_any_letter_case) {
    test_rig rig;
    koma_engine *k = launch(&rig, "[controls]\nJump = X", "[controls]\nJUMP = V");
    assert_string_equal(koma_input_binding(k, "jump").defaults, "X");
    assert_string_equal(koma_input_binding(k, "jump").controls, "V");
    assert_null(koma_input_binding(k, "Jump").action);
    assert_string_equal(rig.log, "");
    rig_stop(&rig);
}

TEST(what_is_remembered_holds_in_the_next_run_until_it_is_forgotten) {
    test_rig rig;
    koma_engine *k = launch(&rig, "", "");
    assert_true(koma_config_set(k, "toy.a", "5"));
    assert_false(koma_config_set(k, "toy.a", "50"));
    assert_true(koma_config_set(k, "toy.size", "7"));
    assert_true(koma_config_rebind(k, "jump", "J, pad.south"));
    assert_true(koma_command_run(k, "remember bind Ctrl+K set toy.c 6"));
    assert_true(koma_command_run(k, "set toy.b = 6") && koma_command_run(k, "remember toy.b"));
    assert_int_equal(number(k, "toy.a"), 5);
    assert_int_equal(number(k, "toy.size"), 1);
    rig_stop(&rig);

    k = launch(&rig, NULL, NULL);
    key_down_with(k, KOMA_KEY_K, KOMA_CTRL);
    assert_int_equal(number(k, "toy.a") + number(k, "toy.b") + number(k, "toy.c") +
                         number(k, "toy.size"),
                     5 + 6 + 6 + 7);
    assert_string_equal(koma_input_binding(k, "jump").controls, "J, pad.south");
    assert_true(koma_command_run(k, "forget toy.a") && koma_command_run(k, "forget rebind jump"));
    rig_stop(&rig);

    k = launch(&rig, NULL, NULL);
    assert_int_equal(number(k, "toy.a"), 1);
    assert_string_equal(koma_input_binding(k, "jump").controls, "Z");
    rig_stop(&rig);
}

TEST(only_a_live_tick_changes_the_players_file) {
    for (koma_tick_mode mode = KOMA_TICK_LIVE; mode <= KOMA_TICK_SILENT; mode++) {
        test_rig rig;
        koma_engine *k = launch(&rig, "", "");
        key_tap(k, KOMA_KEY_ESCAPE);
        koma_tick_input input = koma_tick_sample(k);
        input.mode = mode;
        koma_tick_with(k, input);
        rig_stop(&rig);
        assert_int_equal(number(launch(&rig, NULL, NULL), "toy.a"), mode == KOMA_TICK_LIVE ? 8 : 1);
        rig_stop(&rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_then_project_then_user_then_command_line),
        cmocka_unit_test(a_mistake_in_the_projects_settings_stops_the_game_with_its_line),
        cmocka_unit_test(a_setting_of_a_plugin_that_is_off_is_no_mistake),
        cmocka_unit_test(a_mistake_in_the_players_file_is_a_warning_and_the_rest_holds),
        cmocka_unit_test(keys_and_controls_come_from_both_files_and_outlast_a_restart),
        cmocka_unit_test(an_action_may_be_typed_in_any_letter_case),
        cmocka_unit_test(what_is_remembered_holds_in_the_next_run_until_it_is_forgotten),
        cmocka_unit_test(only_a_live_tick_changes_the_players_file),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
