// From events to what a tick sees.
#include "watch.h"

TEST(tap_between_ticks_is_one_press_and_one_release) {
    watch w;
    koma_engine *k = watch_start(&w, "confirm");
    key_tap(k, KOMA_KEY_SPACE);
    rig_ticks(&w.rig, 5);
    assert_true(w.presses == 1 && w.releases == 1 && w.ticks_down == 1);
    rig_stop(&w.rig);
}

TEST(frames_with_no_tick_then_three_show_a_press_to_one_tick) {
    watch w;
    koma_engine *k = watch_start(&w, "confirm");
    rig_steps(&w.rig, 4);
    koma_step(k);
    uint64_t before = koma_tick_number(k);
    key_down(k, KOMA_KEY_ENTER);
    koma_step(k);
    koma_step(k);
    assert_int_equal(koma_tick_number(k), before);
    w.rig.now_ns += 51 * KOMA_MS;
    koma_step(k);
    assert_int_equal(koma_tick_number(k), before + 3);
    assert_true(w.presses == 1 && w.releases == 0 && w.ticks_down == 3);
    rig_stop(&w.rig);
}

TEST(letting_go_and_pressing_again_between_ticks_is_seen) {
    watch w;
    koma_engine *k = watch_start(&w, "confirm");
    key_down(k, KOMA_KEY_SPACE);
    watch_next(&w);
    key_up(k, KOMA_KEY_SPACE);
    key_down(k, KOMA_KEY_SPACE);
    koma_action seen = watch_next(&w);
    assert_true(seen.down && seen.pressed && seen.released);
    rig_ticks(&w.rig, 3);
    assert_true(w.presses == 2 && w.releases == 1);
    rig_stop(&w.rig);
}

TEST(second_key_and_key_repeat_do_not_press_a_held_action) {
    watch w;
    koma_engine *k = watch_start(&w, "confirm");
    key_down(k, KOMA_KEY_SPACE);
    watch_next(&w);
    key_down(k, KOMA_KEY_ENTER);
    watch_next(&w);
    key_up(k, KOMA_KEY_SPACE);
    koma_event_emit(
        k, &(koma_event){KOMA_EVENT_KEY, .key = KOMA_KEY_ENTER, .down = true, .repeat = true});
    rig_ticks(&w.rig, 2);
    assert_true(w.presses == 1 && w.releases == 0);
    rig_stop(&w.rig);
}

TEST(losing_focus_releases_keys_buttons_and_sticks) {
    watch w;
    koma_engine *k = watch_start(&w, "move");
    key_down(k, KOMA_KEY_LEFT);
    pad_button(k, 1, KOMA_PAD_UP, true);
    pad_axis(k, 0, KOMA_PAD_LEFT_X, -1);
    assert_true(watch_next(&w).down);
    koma_event_emit(k, &(koma_event){.type = KOMA_EVENT_FOCUS_LOST});
    koma_action seen = watch_next(&w);
    assert_true(seen.released && seen.value.x == 0 && seen.value.y == 0);
    rig_stop(&w.rig);
}

TEST(unplugging_a_gamepad_releases_only_what_it_held) {
    watch w;
    koma_engine *k = watch_start(&w, "move");
    pad_button(k, 0, KOMA_PAD_UP, true);
    pad_axis(k, 2, KOMA_PAD_LEFT_X, 1);
    assert_true(watch_next(&w).x == 1 && w.seen.y == -1);
    koma_event_emit(k, &(koma_event){.type = KOMA_EVENT_PAD_REMOVED, .pad = 2});
    assert_true(watch_next(&w).x == 0 && w.seen.y == -1);
    koma_event_emit(k, &(koma_event){.type = KOMA_EVENT_PAD_REMOVED, .pad = 0});
    assert_true(watch_next(&w).released);
    rig_stop(&w.rig);
}

static void swallow(koma_engine *k, void *user, void *event) {
    (void)k, (void)user;
    ((koma_event *)event)->consumed = true;
}

TEST(tool_that_swallows_everything_hides_presses_and_sticks_no_key) {
    watch w;
    koma_engine *k = watch_start(&w, "move");
    key_down(k, KOMA_KEY_LEFT);
    pad_axis(k, 0, KOMA_PAD_LEFT_Y, 1);
    watch_next(&w);
    koma_hook_add(k, KOMA_ON_EVENT, swallow, NULL, KOMA_EVENT_PRIORITY_TOOL);
    assert_true(key_up(k, KOMA_KEY_LEFT));
    pad_axis(k, 0, KOMA_PAD_LEFT_Y, 0.9f);
    assert_true(key_down(k, KOMA_KEY_RIGHT));
    rig_ticks(&w.rig, 2);
    assert_true(w.presses == 1 && w.releases == 1 && !w.seen.down);
    rig_stop(&w.rig);
}

TEST(quit_ends_the_run_unless_it_is_consumed) {
    watch w;
    koma_engine *k = watch_start(&w, "move");
    koma_hook_add(k, KOMA_ON_EVENT, swallow, NULL, 0);
    koma_event_emit(k, &(koma_event){.type = KOMA_EVENT_QUIT});
    assert_true(koma_running(k));
    koma_hook_remove(k, KOMA_ON_EVENT, swallow, NULL);
    koma_event_emit(k, &(koma_event){.type = KOMA_EVENT_QUIT});
    assert_false(koma_running(k));
    rig_stop(&w.rig);
}

TEST(diagonals_are_no_faster_and_opposites_cancel) {
    watch w;
    koma_engine *k = watch_start(&w, "move");
    key_down(k, KOMA_KEY_D);
    key_down(k, KOMA_KEY_RIGHT);
    key_down(k, KOMA_KEY_W);
    watch_next(&w);
    assert_near(koma_input_vector(k, "move").x, 0.707f);
    assert_near(koma_input_vector(k, "move").y, -0.707f);
    assert_true(koma_input_axis(k, "move") == 1);
    key_down(k, KOMA_KEY_LEFT);
    assert_true(watch_next(&w).vector.x == 0 && w.seen.vector.y == -1);
    rig_stop(&w.rig);
}

TEST(dead_zone_is_round_and_has_no_jump_at_its_edge) {
    watch w;
    koma_engine *k = watch_start(&w, "move");
    pad_axis(k, 0, KOMA_PAD_LEFT_X, 0.12f);
    pad_axis(k, 0, KOMA_PAD_LEFT_Y, -0.12f);
    rig_ticks(&w.rig, 2);
    assert_int_equal(w.posted, 0);
    pad_axis(k, 0, KOMA_PAD_LEFT_X, 0.18f);
    assert_near(koma_vec2_length(watch_next(&w).vector), 0.02f);
    pad_axis(k, 0, KOMA_PAD_LEFT_X, 0.99f);
    assert_near(watch_next(&w).vector.y, -0.12f);
    koma_setting_set(k, "input.dead_zone", "1");
    assert_true(watch_next(&w).vector.x == 0);
    rig_stop(&w.rig);
}

TEST(stick_that_trembles_at_the_threshold_steps_once) {
    watch w;
    koma_engine *k = watch_start(&w, "move");
    int steps = 0;
    for (int i = 0; i < 40; i++) {
        pad_axis(k, 0, KOMA_PAD_LEFT_Y, i % 2 ? 0.64f : 0.56f);
        steps += watch_next(&w).step_y;
    }
    assert_true(steps == 1 && w.presses == 1 && w.releases == 0);
    rig_stop(&w.rig);
}

TEST(taps_in_consecutive_ticks_each_step_whatever_else_is_down) {
    enum { ALONE, UP_HELD, UP_TAPPED_ONCE };
    for (int other = ALONE; other <= UP_TAPPED_ONCE; other++) {
        watch w;
        koma_engine *k = watch_start(&w, "move");
        if (other == UP_HELD) key_down(k, KOMA_KEY_UP);
        if (other == UP_TAPPED_ONCE) key_tap(k, KOMA_KEY_UP);
        for (int tick = 0; tick < 5; tick++) {
            if (tick < 3) key_tap(k, KOMA_KEY_RIGHT);
            assert_int_equal(watch_next(&w).step_x, tick < 3);
            assert_int_equal(w.seen.step_y, other != ALONE && tick == 0 ? -1 : 0);
        }
        assert_int_equal(w.presses, other == UP_HELD ? 1 : 3);
        rig_stop(&w.rig);
    }
}

TEST(pointer_follows_the_mouse_also_outside_the_picture) {
    watch w;
    koma_engine *k = watch_start(&w, "pointer");
    mouse_to(k, 3000.25f, -12.5f);
    assert_true(watch_next(&w).changed && !w.seen.down);
    assert_true(koma_input_pointer(k).x == 3000.25f && koma_input_pointer(k).y == -12.5f);
    assert_false(watch_next(&w).changed);
    rig_stop(&w.rig);
}

TEST(fractions_of_a_wheel_notch_add_up_to_one_press) {
    watch w;
    koma_engine *k = watch_start(&w, "zoom");
    koma_input_bind(k, "zoom", "wheel.down/wheel.up");
    float total = 0;
    for (int i = 0; i < 6; i++) {
        koma_event_emit(k, &(koma_event){KOMA_EVENT_WHEEL, .scroll = {0, 0.25f}});
        total += watch_next(&w).value.x;
    }
    assert_true(total == 1 && w.presses == 1 && w.releases == 1);
    rig_stop(&w.rig);
}

TEST(two_local_players_have_their_own_keys_and_gamepads) {
    watch w;
    koma_engine *k = watch_start(&w, "move");
    koma_input_bind(k, "p1.move", "WASD, pad1.dpad");
    koma_input_bind(k, "p2.move", "arrows, pad2.dpad");
    key_down(k, KOMA_KEY_A);
    pad_button(k, 1, KOMA_PAD_DOWN, true);
    assert_true(watch_next(&w).x == -1 && w.seen.y == 0);
    assert_true(koma_input_action(k, 1, "move").x == 0 && koma_input_vector(k, "p2.move").y == 1);
    rig_stop(&w.rig);
}

static void hold_left(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    koma_input_inject(k, "move", koma_xy(-0.5f, 0));
}

TEST(injection_outranks_devices_and_ends_with_its_plugin) {
    static const koma_plugin bot = {.abi = KOMA_ABI, .name = "bot", .start = hold_left};
    watch w;
    koma_engine *k = watch_start(&w, "move");
    key_down(k, KOMA_KEY_RIGHT);
    assert_true(koma_plugin_start(k, &bot));
    rig_ticks(&w.rig, 3);
    assert_true(w.seen.value.x == -0.5f && w.presses == 1);
    assert_true(koma_plugin_stop(k, "bot"));
    assert_true(watch_next(&w).value.x == 1);
    rig_stop(&w.rig);
}

TEST(injected_taps_are_each_one_press) {
    watch w;
    koma_engine *k = watch_start(&w, "confirm");
    for (int i = 0; i < 3; i++) {
        koma_input_tap(k, "confirm");
        watch_next(&w);
    }
    koma_input_inject(k, "confirm", koma_xy(1, 0));
    koma_input_inject(k, "confirm", koma_xy(0, 0));
    rig_ticks(&w.rig, 3);
    assert_true(w.presses == 4 && w.releases == 4 && w.ticks_down == 4);
    rig_stop(&w.rig);
}

TEST(misspelt_action_and_wrong_player_are_named) {
    watch w;
    koma_engine *k = watch_start(&w, "confrim");
    assert_false(watch_next(&w).down);
    assert_contains(w.rig.log, "no action is called \"confrim\"; did you mean \"confirm\"?");
    assert_false(koma_input_action(k, KOMA_MAX_PLAYERS, "move").down);
    assert_contains(w.rig.log, "a player from 0 to 3");
    rig_stop(&w.rig);
}

TEST(every_press_in_a_random_session_is_seen_and_released) {
    watch w;
    koma_engine *k = watch_start(&w, "confirm");
    koma_rng rng = koma_rng_seed(1);
    bool down = false;
    for (int tick = 0; tick < 5000; tick++) {
        bool pressed = false;
        for (int events = koma_rng_int(&rng, -3, 4); events > 0; events--) {
            down = !down;
            pressed |= down;
            (down ? key_down : key_up)(k, KOMA_KEY_SPACE);
        }
        assert_int_equal(watch_next(&w).pressed, pressed);
        assert_int_equal(w.seen.down, down || pressed);
        assert_int_equal(w.presses - w.releases, w.seen.down);
    }
    rig_stop(&w.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tap_between_ticks_is_one_press_and_one_release),
        cmocka_unit_test(frames_with_no_tick_then_three_show_a_press_to_one_tick),
        cmocka_unit_test(letting_go_and_pressing_again_between_ticks_is_seen),
        cmocka_unit_test(second_key_and_key_repeat_do_not_press_a_held_action),
        cmocka_unit_test(losing_focus_releases_keys_buttons_and_sticks),
        cmocka_unit_test(unplugging_a_gamepad_releases_only_what_it_held),
        cmocka_unit_test(tool_that_swallows_everything_hides_presses_and_sticks_no_key),
        cmocka_unit_test(quit_ends_the_run_unless_it_is_consumed),
        cmocka_unit_test(diagonals_are_no_faster_and_opposites_cancel),
        cmocka_unit_test(dead_zone_is_round_and_has_no_jump_at_its_edge),
        cmocka_unit_test(stick_that_trembles_at_the_threshold_steps_once),
        cmocka_unit_test(pointer_follows_the_mouse_also_outside_the_picture),
        cmocka_unit_test(fractions_of_a_wheel_notch_add_up_to_one_press),
        cmocka_unit_test(two_local_players_have_their_own_keys_and_gamepads),
        cmocka_unit_test(injection_outranks_devices_and_ends_with_its_plugin),
        cmocka_unit_test(injected_taps_are_each_one_press),
        cmocka_unit_test(misspelt_action_and_wrong_player_are_named),
        cmocka_unit_test(every_press_in_a_random_session_is_seen_and_released),
        cmocka_unit_test(taps_in_consecutive_ticks_each_step_whatever_else_is_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
