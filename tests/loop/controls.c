// Keys, through the whole loop: the game's own, and those of the tempo plugin.
#include "world.h"

#include <koma/command.h>
#include <koma/event.h>
#include <koma/input.h>
#include <koma/launch.h>

static void tap(world *w, const char *name) {
    koma_event event = {
        .type = KOMA_EVENT_KEY, .key = koma_key_from_name(name, NULL), .down = true};
    koma_event_emit(w->k, &event);
    event.down = false;
    koma_event_emit(w->k, &event);
}

static void count_presses(koma_engine *k, void *user, void *arg) {
    (void)arg;
    *(int *)user += koma_input_pressed(k, "confirm");
}

TEST(a_press_in_a_frame_of_no_ticks_is_seen_by_one_of_the_next_three) {
    WORLD(w, .plugins = KOMA_PLUGINS(koma_builtin_find("input")),
          .settings = KOMA_NAMES("loop.fps=240"));
    int presses = 0;
    koma_hook_add(w.k, KOMA_ON_TICK, count_presses, &presses, 0);
    world_step(&w);
    world_step(&w);
    tap(&w, "Enter");
    world_step(&w);
    assert_int_equal(w.frame.ticks, 0);
    w.rig.now_ns += 42 * KOMA_MS;
    world_step(&w);
    assert_int_equal(w.frame.ticks, 3);
    assert_int_equal(presses, 1);
    world_run(&w, 1);
    assert_int_equal(presses, 1);
    rig_stop(&w.rig);
}

// The ticks of the second after a key is tapped.
static int ticks_after(world *w, const char *key) {
    world_watch(w);
    tap(w, key);
    world_run(w, 1);
    return w->seen.ticks;
}

TEST(function_keys_pause_step_slow_and_hurry_the_game) {
    WORLD(w, .plugins = KOMA_PLUGINS(koma_tempo_plugin(), koma_builtin_find("keys")));
    world_step(&w);
    assert_int_equal(ticks_after(&w, "F5"), 0);
    assert_int_equal(ticks_after(&w, "F6"), 1);
    assert_between(ticks_after(&w, "F5"), 60, 61);
    assert_between(ticks_after(&w, "F7"), 30, 31);
    assert_between(ticks_after(&w, "F8"), 60, 61);
    assert_between(ticks_after(&w, "F8"), 120, 122);
    assert_int_equal(ticks_after(&w, "F6"), 1);
    rig_stop(&w.rig);
}

TEST(slower_and_faster_stop_at_their_ends_and_lead_back_to_one) {
    WORLD(w, .plugins = KOMA_PLUGINS(koma_tempo_plugin()));
    const double *speed = koma_setting_find(w.k, "loop.speed")->number;
    for (int i = 0; i < 20; i++) assert_true(koma_command_run(w.k, "slower"));
    assert_between(*speed, 1.0 / 64, 1.0 / 64);
    for (int i = 0; i < 20; i++) assert_true(koma_command_run(w.k, "faster"));
    assert_between(*speed, 64, 64);
    assert_true(koma_command_run(w.k, "speed 0.7") && koma_command_run(w.k, "faster"));
    assert_between(*speed, 1, 1);
    assert_false(koma_command_run(w.k, "step soon"));
    assert_contains(koma_last_error(w.k), "soon");
    rig_stop(&w.rig);
}

TEST(a_released_game_has_no_keys_that_cheat) {
    assert_true(koma_launch_includes(&(koma_launch){.released = false}, koma_tempo_plugin()));
    assert_false(koma_launch_includes(&(koma_launch){.released = true}, koma_tempo_plugin()));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_press_in_a_frame_of_no_ticks_is_seen_by_one_of_the_next_three),
        cmocka_unit_test(function_keys_pause_step_slow_and_hurry_the_game),
        cmocka_unit_test(slower_and_faster_stop_at_their_ends_and_lead_back_to_one),
        cmocka_unit_test(a_released_game_has_no_keys_that_cheat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
