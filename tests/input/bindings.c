// Bindings as text, and changing them while the game runs.
#include "watch.h"

#include <koma/command.h>

TEST(every_key_name_reads_back_as_its_key) {
    int named = 0;
    for (int key = 0; key < 512; key++) {
        const char *name = koma_key_name((koma_key)key);
        if (name) assert_int_equal(koma_key_from_name(name, NULL), key);
        named += name != NULL;
    }
    assert_int_equal(named, 105);
    assert_string_equal(koma_key_name(KOMA_KEY_KEYPAD_0), "Keypad0");
    assert_int_equal(KOMA_KEY_MENU, 0x65);
}

TEST(case_blanks_and_stray_commas_do_not_matter) {
    static const char *const spellings[] = {"LeftShift", " leftshift ,", "Q,,LEFT SHIFT\r\n",
                                            "\tleft_shift", "Z / LeftShift"};
    for (size_t i = 0; i < KOMA_COUNT(spellings); i++) {
        watch w;
        koma_engine *k = watch_start(&w, "run");
        assert_true(koma_input_bind(k, "run", spellings[i]));
        key_down(k, KOMA_KEY_LEFT_SHIFT);
        assert_true(watch_next(&w).value.x == 1);
        rig_stop(&w.rig);
    }
}

TEST(bad_text_is_explained_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"Spcae", "did you mean \"Space\"?"},
        {"pad.suoth", "did you mean \"pad.south\"?"},
        {"arows", "did you mean \"arrows\"?"},
        {"pad5.south", "no control is called \"pad5.south\""},
        {"A/B/C", "neither an axis"},
        {"/", "Slash"},
        {"A, mouse.position", "cannot be mixed"},
        {"wasd,wasd,wasd,wasd,wasd,wasd,wasd,wasd,wasd,wasd,wasd,wasd,Q", "at most 48"},
    };
    watch w;
    koma_engine *k = watch_start(&w, "cancel");
    for (size_t i = 0; i < KOMA_COUNT(cases); i++) {
        assert_false(koma_input_bind(k, "cancel", cases[i][0]));
        assert_contains(koma_last_error(k), cases[i][1]);
    }
    assert_false(koma_input_bind(k, "two words", "A"));
    assert_false(koma_input_bind(k, "p2.", "A"));
    assert_false(koma_input_bind(k, NULL, "A"));
    key_down(k, KOMA_KEY_ESCAPE);
    assert_true(watch_next(&w).pressed);
    rig_stop(&w.rig);
}

TEST(players_choice_outlasts_the_game_binding_again) {
    watch w;
    koma_engine *k = watch_start(&w, "jump");
    koma_input_bind(k, "jump", "Z");
    koma_input_rebind(k, "jump", "X, pad.north");
    koma_input_bind(k, "jump", "C/V, WASD");
    koma_binding binding = koma_input_binding(k, "jump");
    assert_string_equal(binding.controls, "X, pad.north");
    assert_string_equal(binding.defaults, "C/V, WASD");
    assert_true(binding.rebound);
    assert_string_equal(koma_input_binding_at(k, 4).action, "jump");
    assert_null(koma_input_binding_at(k, 5).action);

    key_down(k, KOMA_KEY_V);
    assert_false(watch_next(&w).down);
    koma_input_rebind(k, "jump", NULL);
    assert_true(watch_next(&w).pressed);
    assert_true(koma_input_rebind(k, "jump", koma_input_binding(k, "jump").controls));
    assert_true(koma_input_rebind(k, "jump", koma_input_binding(k, "jump").controls));
    koma_input_rebind(k, "jump", "");
    assert_true(watch_next(&w).released);
    rig_stop(&w.rig);
}

static void assert_binds_by_its_name(koma_event event, const char *expected) {
    watch w;
    koma_engine *k = watch_start(&w, "fire");
    char name[32];
    assert_true(koma_input_control_name(&event, name, sizeof name));
    if (expected) assert_string_equal(name, expected);
    assert_true(koma_input_rebind(k, "fire", name));
    koma_event_emit(k, &event);
    assert_true(watch_next(&w).pressed);
    rig_stop(&w.rig);
}

TEST(any_pressed_control_can_be_bound_by_the_name_it_is_given) {
    assert_binds_by_its_name((koma_event){KOMA_EVENT_KEY, .key = KOMA_KEY_COMMA, .down = true},
                             "Comma");
    assert_binds_by_its_name((koma_event){KOMA_EVENT_WHEEL, .scroll = {0, -1}}, "wheel.down");
    assert_binds_by_its_name(
        (koma_event){KOMA_EVENT_PAD_AXIS, .axis = KOMA_PAD_RIGHT_Y, .value = -1},
        "pad.right_stick.up");
    for (int i = 0; i < KOMA_MOUSE_BUTTON_COUNT; i++)
        assert_binds_by_its_name((koma_event){KOMA_EVENT_MOUSE_BUTTON, .button = i, .down = true},
                                 NULL);
    for (int i = 0; i < KOMA_PAD_BUTTON_COUNT; i++)
        assert_binds_by_its_name((koma_event){KOMA_EVENT_PAD_BUTTON, .button = i, .down = true},
                                 NULL);
    for (int i = 0; i < KOMA_PAD_AXIS_COUNT; i++)
        assert_binds_by_its_name((koma_event){KOMA_EVENT_PAD_AXIS, .axis = i, .value = 1}, NULL);
    char name[32];
    assert_false(koma_input_control_name(&(koma_event){KOMA_EVENT_KEY, .key = KOMA_KEY_A}, name,
                                         sizeof name));
}

TEST(rebind_command_shows_sets_and_restores) {
    watch w;
    koma_engine *k = watch_start(&w, "cancel");
    assert_true(koma_command_run(k, "rebind cancel Q, mouse.right"));
    assert_true(koma_command_run(k, "rebind"));
    assert_contains(w.rig.log, "cancel: Q, mouse.right\n");
    assert_true(koma_command_run(k, "rebind cancel none"));
    assert_string_equal(koma_input_binding(k, "cancel").controls, "");
    assert_true(koma_command_run(k, "rebind cancel default"));
    assert_false(koma_input_binding(k, "cancel").rebound);
    assert_false(koma_command_run(k, "rebind cancle Q"));
    assert_contains(koma_last_error(k), "did you mean \"cancel\"?");
    rig_stop(&w.rig);
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    for (size_t at = 1;; at++) {
        test_rig rig = {.fail_at = at};
        koma_engine *k =
            rig_try(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(koma_builtin_find("input"))});
        bool ok = k && koma_input_rebind(k, "move", "WASD, arrows, I/J/K/L, pad.dpad, Q/E");
        if (!ok) assert_contains(k ? koma_last_error(k) : rig.error.message, "memory");
        rig_stop(&rig);
        if (rig.allocations < at) break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_name_reads_back_as_its_key),
        cmocka_unit_test(case_blanks_and_stray_commas_do_not_matter),
        cmocka_unit_test(bad_text_is_explained_and_changes_nothing),
        cmocka_unit_test(players_choice_outlasts_the_game_binding_again),
        cmocka_unit_test(any_pressed_control_can_be_bound_by_the_name_it_is_given),
        cmocka_unit_test(rebind_command_shows_sets_and_restores),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
