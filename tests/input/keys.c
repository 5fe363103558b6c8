// Keys that run commands.
#include "press.h"
#include "rig.h"

#include <koma/command.h>
#include <koma/input.h>

static bool say(koma_engine *k, void *word, const char *text) {
    koma_log(k, KOMA_LOG_INFO, "%s(%s)", (const char *)word, text);
    return true;
}

static void add_commands(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    koma_command_add(k, &(koma_command){"grow", "", "F11, Alt+Enter", say, "grow"});
    koma_command_add(k, &(koma_command){"back", "", "hold Backspace", say, "back"});
    koma_command_add(k, &(koma_command){"open", "", "`", say, "open"});
}

static koma_engine *start(test_rig *rig) {
    static const koma_plugin tool = {.abi = KOMA_ABI, .name = "tool", .start = add_commands};
    *rig = (test_rig){0};
    return rig_start(
        rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(koma_builtin_find("keys"),
                                                        koma_builtin_find("input"), &tool)});
}

TEST(commands_own_keys_run_it_and_never_reach_the_game) {
    test_rig rig;
    koma_engine *k = start(&rig);
    assert_true(key_down_with(k, KOMA_KEY_ENTER, KOMA_ALT));
    koma_tick(k);
    assert_false(koma_input_down(k, "confirm"));
    key_up(k, KOMA_KEY_ENTER);
    assert_false(key_down(k, KOMA_KEY_ENTER));
    key_tap(k, KOMA_KEY_GRAVE);
    key_down_with(k, KOMA_KEY_F11, KOMA_SHIFT);
    koma_event_emit(
        k, &(koma_event){KOMA_EVENT_KEY, .key = KOMA_KEY_F11, .down = true, .repeat = true});
    assert_string_equal(rig.log, "grow()\nopen()\ngrow()\n");
    rig_stop(&rig);
}

TEST(held_command_ends_on_release_or_loss_of_focus) {
    test_rig rig;
    koma_engine *k = start(&rig);
    key_tap(k, KOMA_KEY_BACKSPACE);
    key_down(k, KOMA_KEY_BACKSPACE);
    koma_event_emit(k, &(koma_event){.type = KOMA_EVENT_FOCUS_LOST});
    key_up(k, KOMA_KEY_BACKSPACE);
    assert_string_equal(rig.log, "back(on)\nback(off)\nback(on)\nback(off)\n");
    rig_stop(&rig);
}

TEST(bind_and_unbind_outrank_commands_own_keys) {
    test_rig rig;
    koma_engine *k = start(&rig);
    assert_true(koma_command_run(k, "bind ctrl+SHIFT+g grow by 2"));
    assert_true(koma_command_run(k, "bind hold LeftAlt open"));
    assert_true(koma_command_run(k, "unbind F11"));
    assert_false(key_down_with(k, KOMA_KEY_G, KOMA_CTRL));
    assert_false(key_down(k, KOMA_KEY_F11));
    key_down_with(k, KOMA_KEY_G, KOMA_CTRL | KOMA_SHIFT);
    key_down_with(k, KOMA_KEY_LEFT_ALT, KOMA_ALT);
    assert_string_equal(rig.log, "grow(by 2)\nopen(on)\n");
    assert_true(koma_command_run(k, "bind"));
    assert_contains(rig.log, "Ctrl+Shift+G: grow by 2\n");
    assert_contains(rig.log, "hold Backspace: back\n");
    assert_null(strstr(rig.log, "F11"));
    rig_stop(&rig);
}

TEST(bad_key_or_command_is_explained) {
    static const char *const cases[][2] = {{"bind Ctl+A grow", "is not Ctrl, Shift, Alt or Super"},
                                           {"bind Escap grow", "did you mean \"Escape\"?"},
                                           {"bind A gorw 2", "no command is called \"gorw\""},
                                           {"unbind", "name is missing"}};
    test_rig rig;
    koma_engine *k = start(&rig);
    for (size_t i = 0; i < KOMA_COUNT(cases); i++) {
        assert_false(koma_command_run(k, cases[i][0]));
        assert_contains(koma_last_error(k), cases[i][1]);
    }
    assert_false(key_down(k, KOMA_KEY_A));
    rig_stop(&rig);
}

TEST(keys_go_back_to_the_game_when_their_plugin_stops) {
    test_rig rig;
    koma_engine *k = start(&rig);
    assert_true(koma_plugin_stop(k, "tool"));
    assert_false(key_down(k, KOMA_KEY_F11));
    rig_stop(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_own_keys_run_it_and_never_reach_the_game),
        cmocka_unit_test(held_command_ends_on_release_or_loss_of_focus),
        cmocka_unit_test(bind_and_unbind_outrank_commands_own_keys),
        cmocka_unit_test(bad_key_or_command_is_explained),
        cmocka_unit_test(keys_go_back_to_the_game_when_their_plugin_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
