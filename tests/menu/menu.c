// Menus by each device, the player's settings, and rebinding.
#include "press.h"
#include "rig.h"
#include "scratch.h"

#include <koma/menu.h>
#include <koma/random.h>
#include <koma/setting.h>
#include <koma/state.h>

typedef struct {
    int32_t presses, choice, level;
    bool secret;
} game;

static const char *const choices[] = {"A", "B", "C", NULL};

static void press(koma_engine *k, void *state) { (void)k, ((game *)state)->presses++; }
static bool is_secret(koma_engine *k, const void *state) {
    return (void)k, ((const game *)state)->secret;
}

static void start(koma_engine *k, void *state, void *volume) {
    game *g = state;
    koma_setting_add(k, &(koma_setting){"game.volume", "", .number = volume, .max = 1});
    koma_input_bind(k, "jump", "Z, Space, pad.south");
    koma_input_bind(k, "fire", "X");
    koma_menu_add(
        k, &(koma_menu_desc){
               "main", .first_row = {0, 0, 210, 20},
               .items = KOMA_ITEMS({"Hidden", .shown = is_secret}, {"Button", .press = press},
                                   {"Toggle", .toggle = &g->secret},
                                   {"Choice", .value = &g->choice, .choices = choices},
                                   {"Slider", .value = &g->level, .max = 10, .step = 2},
                                   {"Volume", .setting = "game.volume"},
                                   {"Controls", .opens = "controls"})});
    koma_menu_add_controls(k, &(koma_menu_desc){.name = "controls"},
                           KOMA_NAMES("jump", "fire", "move"));
    koma_scene_reset(k, "main", NULL);
}

static const koma_plugin plugin = {KOMA_ABI,
                                   "game",
                                   .needs = KOMA_NAMES("menu", "config", "text", "headless"),
                                   .state_size = sizeof(game),
                                   .data_size = sizeof(double),
                                   .start = start};

static const game *begin(test_rig *rig, const char *folder) {
    koma_path path = scratch_path(folder),
              user = koma_path_format("game.user_folder=%s", path.text);
    *rig = (test_rig){0};
    rig_start(rig, (koma_engine_desc){KOMA_PLUGINS(&plugin),
                                      .settings = KOMA_NAMES(user.text, "loop.seed=1",
                                                             "text.system_fonts=false")});
    rig_steps(rig, 1); // the first frame reads the player's bindings
    return koma_block_find(rig->k, "game")->memory;
}

static void end(test_rig *rig) {
    koma_render(rig->k);
    koma_finish(rig->k);
    assert_string_equal(rig->log, "");
    rig_stop(rig);
}

static void tap(test_rig *rig, koma_key key) {
    key_tap(rig->k, key);
    rig_ticks(rig, 2);
}

static void choose(test_rig *rig, const char *label, koma_key key) {
    for (int i = 0; strcmp(koma_menu_selected(rig->k), label) != 0; i++) {
        assert_true(i < 20);
        tap(rig, KOMA_KEY_DOWN);
    }
    tap(rig, key);
}

static void click(test_rig *rig, float x, float y, bool down) {
    koma_event_emit(rig->k, &(koma_event){KOMA_EVENT_MOUSE_BUTTON, .down = down, .at = {x, y}});
    rig_ticks(rig, 1);
}

static double volume(const test_rig *rig) {
    return *koma_setting_find(rig->k, "game.volume")->number;
}

static const char *bound(const test_rig *rig, const char *action) {
    return koma_input_binding(rig->k, action).controls;
}

TEST(keys_work_each_kind_of_row_and_skip_hidden_ones) {
    test_rig rig;
    const game *g = begin(&rig, "keys");
    tap(&rig, KOMA_KEY_ENTER);
    tap(&rig, KOMA_KEY_ESCAPE);
    tap(&rig, KOMA_KEY_UP);
    assert_true(g->presses == 1 && strcmp(koma_menu_selected(rig.k), "Controls") == 0);
    choose(&rig, "Toggle", KOMA_KEY_SPACE);
    assert_true(g->secret && strcmp(koma_menu_selected(rig.k), "Toggle") == 0);
    choose(&rig, "Choice", KOMA_KEY_LEFT);
    choose(&rig, "Slider", KOMA_KEY_LEFT);
    assert_true(g->choice == 2 && g->level == 0);
    key_down(rig.k, KOMA_KEY_RIGHT);
    rig_ticks(&rig, 20);
    assert_int_equal(g->level, 2);
    rig_ticks(&rig, 60);
    assert_int_equal(g->level, 10);
    end(&rig);
}

TEST(the_mouse_points_clicks_and_drags_but_not_by_lying_there) {
    test_rig rig;
    const game *g = begin(&rig, "mouse");
    mouse_to(rig.k, 50, 50);
    rig_ticks(&rig, 1);
    assert_string_equal(koma_menu_selected(rig.k), "Button");
    mouse_to(rig.k, 51, 50);
    rig_ticks(&rig, 1);
    assert_string_equal(koma_menu_selected(rig.k), "Choice");
    click(&rig, 300, 50, true);
    click(&rig, 300, 50, false);
    click(&rig, 150, 70, true);
    assert_true(g->choice == 0 && g->level == 4);
    mouse_to(rig.k, 999, 5);
    rig_ticks(&rig, 1);
    assert_true(g->level == 10 && g->presses == 0);
    end(&rig);
}

TEST(a_gamepad_moves_chooses_and_rebinds_its_own_buttons) {
    test_rig rig;
    begin(&rig, "pad");
    pad_axis(rig.k, 0, KOMA_PAD_LEFT_Y, -1);
    rig_ticks(&rig, 2);
    const int buttons[] = {KOMA_PAD_SOUTH, KOMA_PAD_SOUTH, KOMA_PAD_EAST};
    for (size_t i = 0; i < 2 * KOMA_COUNT(buttons); i++) {
        pad_button(rig.k, 0, buttons[i / 2], i % 2 == 0);
        rig_ticks(&rig, 20);
    }
    assert_string_equal(koma_scene_top(rig.k), "controls");
    assert_string_equal(bound(&rig, "jump"), "Z, Space, pad.east");
    assert_string_equal(koma_menu_label(rig.k, koma_input_prompt(rig.k, "jump", 1, 0)).name,
                        "Pad east");
    assert_string_equal(koma_input_prompt(rig.k, "fire", 1, 0).name, "X");
    end(&rig);
}

TEST(settings_and_bindings_last_to_the_next_run_and_a_clash_swaps) {
    test_rig rig;
    begin(&rig, "kept");
    for (int i = 0; i < 3; i++) choose(&rig, "Volume", KOMA_KEY_RIGHT);
    choose(&rig, "Controls", KOMA_KEY_ENTER);
    choose(&rig, "jump", KOMA_KEY_ENTER);
    tap(&rig, KOMA_KEY_X);
    choose(&rig, "move", KOMA_KEY_ENTER);
    tap(&rig, KOMA_KEY_I);
    end(&rig);

    begin(&rig, "kept");
    assert_true(volume(&rig) == 0.3);
    assert_string_equal(bound(&rig, "jump"), "X, Space, pad.south");
    assert_string_equal(bound(&rig, "fire"), "Z");
    assert_contains(bound(&rig, "move"), "I/Left/Down/Right, W/A/S/D, pad.up/");
    choose(&rig, "Controls", KOMA_KEY_ENTER);
    choose(&rig, "Reset", KOMA_KEY_ENTER);
    end(&rig);
    begin(&rig, "kept");
    assert_string_equal(bound(&rig, "fire"), "X");
    end(&rig);
}

TEST(escape_or_five_seconds_end_the_wait_for_a_key) {
    test_rig rig;
    begin(&rig, "wait");
    choose(&rig, "Controls", KOMA_KEY_ENTER);
    tap(&rig, KOMA_KEY_ENTER);
    tap(&rig, KOMA_KEY_ESCAPE);
    tap(&rig, KOMA_KEY_ENTER);
    rig_ticks(&rig, 300);
    tap(&rig, KOMA_KEY_Q);
    assert_true(koma_scene_is_top(rig.k, "controls") && !koma_input_binding(rig.k, "jump").rebound);
    end(&rig);
}

TEST(a_replay_of_any_input_has_the_same_state_and_changes_no_setting) {
    static const koma_key keys[] = {KOMA_KEY_DOWN,  KOMA_KEY_DOWN,   KOMA_KEY_RIGHT, KOMA_KEY_LEFT,
                                    KOMA_KEY_ENTER, KOMA_KEY_ESCAPE, KOMA_KEY_Q};
    test_rig live, replay;
    begin(&live, "live");
    begin(&replay, "replay");
    koma_rng rng = koma_rng_seed(1);
    bool changed = false;
    for (int tick = 0; tick < 600; tick++) {
        koma_key key = keys[koma_rng_next(&rng) % KOMA_COUNT(keys)];
        key_tap(live.k, key);
        key_tap(replay.k, key);
        koma_tick_input input = koma_tick_sample(live.k);
        koma_tick_with(live.k, input);
        input.mode = KOMA_TICK_PLAYBACK;
        koma_tick_with(replay.k, input);
        assert_int_equal(koma_state_hash(replay.k), koma_state_hash(live.k));
        assert_true(volume(&replay) == 0 && !koma_input_binding(replay.k, "jump").rebound);
        changed |= volume(&live) > 0;
    }
    assert_true(changed);
    end(&live);
    end(&replay);
}

TEST(a_row_that_cannot_work_is_refused_by_name) {
    test_rig rig;
    begin(&rig, "bad");
    int32_t value = 0;
    assert_false(koma_menu_add(
        rig.k, &(koma_menu_desc){"a", .items = KOMA_ITEMS({"Flat", .value = &value})}));
    assert_contains(rig.log, "\"Flat\" needs choices");
    assert_false(koma_menu_add_controls(rig.k, &(koma_menu_desc){.name = "b"}, KOMA_NAMES("duck")));
    assert_contains(rig.log, "no action is called \"duck\"");
    rig_stop(&rig);
}

TEST(swapping_controls_keeps_groups_and_gamepad_numbers) {
    char text[64];
    assert_true(koma_controls_swap("a/d, pad2.south", "A", "d", text, sizeof text));
    assert_string_equal(text, "D/A, pad2.south");
    assert_true(koma_controls_swap(text, "pad.south", "pad.north", text, sizeof text));
    assert_string_equal(text, "D/A, pad2.north");
    assert_false(koma_controls_swap("Space", "A", "D", text, 5));
    assert_false(koma_controls_swap("Space", "wasd", "D", text, sizeof text));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_work_each_kind_of_row_and_skip_hidden_ones),
        cmocka_unit_test(the_mouse_points_clicks_and_drags_but_not_by_lying_there),
        cmocka_unit_test(a_gamepad_moves_chooses_and_rebinds_its_own_buttons),
        cmocka_unit_test(settings_and_bindings_last_to_the_next_run_and_a_clash_swaps),
        cmocka_unit_test(escape_or_five_seconds_end_the_wait_for_a_key),
        cmocka_unit_test(a_replay_of_any_input_has_the_same_state_and_changes_no_setting),
        cmocka_unit_test(a_row_that_cannot_work_is_refused_by_name),
        cmocka_unit_test(swapping_controls_keeps_groups_and_gamepad_numbers),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
