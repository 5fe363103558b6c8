// The loop under load, under its settings, and under callers that keep their own time.
#include "world.h"

#include <koma/pacer.h>

#define PERIOD_NS (KOMA_SECOND / 60)
#define HOUR_NS (3600 * KOMA_SECOND)

// Each way that frames can be paced.
enum { BY_LIMITER, BY_VSYNC, BY_NOTHING, PACINGS };

static void pace(world *w, int pacing) {
    if (pacing == BY_VSYNC) world_plug(w, 60, 0);
    if (pacing == BY_NOTHING) world_set(w, "loop.fps", "0");
    w->monitor.cost_ns = 200 * KOMA_US;
    world_settle_and_run(w, 0);
}

TEST(by_default_each_of_sixty_frames_a_second_has_one_tick) {
    WORLD_WITH(w, "loop.ticks=600");
    w.monitor.jitter_ns = 500 * KOMA_US;
    world_run(&w, 20);
    koma_loop_stats stats = koma_loop_measure(w.k);
    assert_int_equal(stats.ticks, 600);
    assert_int_equal(stats.draws, 600);
    assert_int_equal(w.seen.most_ticks, 1);
    assert_between(w.seen.least_blend, 1, 1);
    assert_between(stats.mean_fps, 59.96, 60.01);
    assert_between(stats.elapsed_ns, 9.98e9, 10e9);
    rig_stop(&w.rig);
}

TEST(any_cap_keeps_ticks_at_their_rate_and_movement_even) {
    static const char *const caps[] = {"0.5", "2", "24", "30", "59.94", "120", "144", "1000"};
    for (size_t i = 0; i < KOMA_COUNT(caps); i++) {
        PLAIN_WORLD(w);
        world_set(&w, "loop.fps", caps[i]);
        w.monitor.jitter_ns = 50 * KOMA_US;
        world_settle_and_run(&w, 100);
        double move = 60 / strtod(caps[i], NULL);
        assert_between(w.seen.ticks, 5999, 6001 + move);
        assert_between(w.seen.least_move, move - 0.001, move + 0.001);
        assert_between(w.seen.most_move, move - 0.001, move + 0.001);
        rig_stop(&w.rig);
    }
}

TEST(a_thousand_ticks_a_second_at_thirty_frames_keep_real_time) {
    WORLD_WITH(w, "loop.tick_rate=1000", "loop.fps=30");
    w.tick_ns = 500 * KOMA_US;
    world_settle_and_run(&w, 10);
    assert_between(w.seen.ticks, 9999, 10001);
    assert_int_equal(w.seen.draws, 300);
    assert_int_equal(w.seen.lost_ns, 0);
    rig_stop(&w.rig);
}

TEST(draws_of_40_ms_leave_ticks_at_sixty_a_second) {
    for (int pacing = 0; pacing < PACINGS; pacing++) {
        PLAIN_WORLD(w);
        pace(&w, pacing);
        w.draw_ns = 40 * KOMA_MS;
        world_settle_and_run(&w, 10);
        assert_between(w.seen.ticks, 597, 603);
        assert_between(w.seen.draws, 199, 250);
        assert_int_equal(w.seen.lost_ns, 0);
        if (pacing != BY_NOTHING) assert_between(koma_loop_measure(w.k).fps, 58, 62);
        rig_stop(&w.rig);
    }
}

TEST(however_slow_the_ticks_it_draws_after_the_number_nearest_to_100_ms) {
    static const int cases[][2] = {{24, 96}, {33, 99}, {45, 90}, {55, 110}, {120, 120}, {300, 300}};
    for (size_t i = 0; i < KOMA_COUNT(cases); i++) {
        PLAIN_WORLD(w);
        w.tick_ns = cases[i][0] * KOMA_MS;
        world_settle_and_run(&w, 5);
        assert_int_equal(w.seen.longest_undrawn_ns / KOMA_MS, cases[i][1]);
        rig_stop(&w.rig);
    }
}

static void quit(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    koma_quit(k);
}

TEST(ticks_of_twice_their_period_slow_the_game_which_still_draws_and_quits) {
    for (int pacing = 0; pacing < PACINGS; pacing++) {
        PLAIN_WORLD(w);
        pace(&w, pacing);
        w.tick_ns = 2 * PERIOD_NS;
        world_settle_and_run(&w, 10);
        assert_between(w.seen.ticks, 255, 301);
        assert_between(w.seen.longest_undrawn_ns, 90 * KOMA_MS, 135 * KOMA_MS);
        assert_between(w.seen.lost_ns + w.seen.ticks * PERIOD_NS, 9.9e9, 10.1e9);
        assert_between(koma_loop_measure(w.k).fps, 25, 35);

        int64_t asked_ns = w.rig.now_ns;
        koma_hook_add(w.k, KOMA_ON_POLL, quit, NULL, 0);
        assert_int_equal(koma_run(w.k), 0);
        assert_between(w.rig.now_ns - asked_ns, 0, 2 * PERIOD_NS);
        rig_stop(&w.rig);
    }
}

TEST(a_late_frame_skips_its_draw_and_the_next_catches_up) {
    PLAIN_WORLD(w);
    pace(&w, BY_LIMITER);
    w.tick_ns = 55 * KOMA_MS;
    world_step(&w);
    assert_true(w.frame.late && !w.frame.drawn);
    w.tick_ns = 0;
    world_step(&w);
    assert_int_equal(w.frame.ticks, 3);
    assert_true(w.frame.drawn);
    assert_int_equal(w.seen.skipped, 3);
    rig_stop(&w.rig);
}

TEST(the_backlog_is_capped_and_the_rest_is_reported_lost) {
    PLAIN_WORLD(w);
    pace(&w, BY_LIMITER);
    w.rig.now_ns += 750 * KOMA_MS;
    world_step(&w);
    assert_between(w.frame.ticks, 15, 17);
    assert_between(w.frame.lost_ns + w.frame.ticks * PERIOD_NS, 766 * KOMA_MS, 767 * KOMA_MS);
    rig_stop(&w.rig);
}

TEST(a_jump_of_the_clock_gives_one_tick_and_spoils_no_statistics) {
    enum { IN_WAIT, BACKWARDS, IN_TICK, IN_DRAW, IN_HOST, PLACES };
    for (int i = 0; i < PLACES * PACINGS; i++) {
        PLAIN_WORLD(w);
        pace(&w, i % PACINGS);
        koma_loop_stats before = koma_loop_measure(w.k);
        int place = i / PACINGS;
        w.rig.now_ns += place == IN_WAIT ? HOUR_NS : place == BACKWARDS ? -KOMA_SECOND : 0;
        if (place == BACKWARDS) w.monitor.shown = 0;
        w.tick_ns = place == IN_TICK ? HOUR_NS : 0;
        w.draw_ns = place == IN_DRAW ? HOUR_NS : 0;
        w.host_ns = place == IN_HOST ? HOUR_NS : 0;
        while (!w.frame.jumped) world_step(&w);
        w.tick_ns = w.draw_ns = w.host_ns = 0;
        world_run(&w, 0.5);

        koma_loop_stats after = koma_loop_measure(w.k);
        assert_int_equal(w.seen.most_ticks, 1);
        assert_between(w.seen.ticks, 29, 33);
        assert_int_equal(after.lost_ns, 0);
        assert_int_equal(after.skipped_draws, 0);
        assert_between(after.fps, before.fps * 0.98, before.fps * 1.02);
        assert_between(after.elapsed_ns - before.elapsed_ns, 0.45e9, 0.55e9);
        rig_stop(&w.rig);
    }
}

TEST(a_host_that_seeks_or_reloads_causes_no_burst) {
    for (int pacing = 0; pacing < PACINGS; pacing++) {
        PLAIN_WORLD(w);
        pace(&w, pacing);
        w.host_ns = 200 * KOMA_MS;
        world_step(&w);
        w.host_ns = 0;
        world_run(&w, 1);
        assert_int_equal(w.seen.most_ticks, 1);
        assert_int_equal(w.seen.lost_ns, 200 * KOMA_MS);
        rig_stop(&w.rig);
    }
}

TEST(a_busy_host_does_not_slow_the_game) {
    PLAIN_WORLD(w);
    w.host_ns = 20 * KOMA_MS;
    world_settle_and_run(&w, 10);
    assert_between(w.seen.ticks, 599, 602);
    rig_stop(&w.rig);
}

TEST(a_hidden_window_ticks_on_with_no_draw_and_no_spin) {
    for (int pacing = 0; pacing < PACINGS; pacing++) {
        PLAIN_WORLD(w);
        pace(&w, pacing);
        koma_display_set(w.k, (koma_display){.hidden = true, .vsync = pacing == BY_VSYNC});
        world_run(&w, 10);
        assert_between(w.seen.ticks, 599, 601);
        assert_between(w.seen.steps, 599, 602);
        assert_int_equal(w.seen.draws + w.seen.skipped, 0);
        rig_stop(&w.rig);
    }
}

TEST(on_demand_draws_only_when_asked_and_does_not_spin) {
    for (int pacing = 0; pacing < PACINGS; pacing++) {
        PLAIN_WORLD(w);
        pace(&w, pacing);
        world_set(&w, "loop.on_demand", "true");
        for (int i = 0; i < 10; i++) {
            koma_redraw(w.k);
            world_run(&w, 1);
        }
        assert_int_equal(w.seen.draws, 10);
        assert_int_equal(w.seen.skipped, 0);
        assert_between(w.seen.steps, 590, 630);
        assert_between(w.seen.ticks, 597, 611);
        rig_stop(&w.rig);
    }
}

TEST(on_demand_steps_less_often_once_unused_and_loses_no_tick) {
    for (int pacing = 0; pacing < PACINGS; pacing++) {
        PLAIN_WORLD(w);
        pace(&w, pacing);
        world_set(&w, "loop.on_demand", "true");
        world_run(&w, 10);
        assert_between(w.seen.steps, 270, 300);
        assert_between(w.seen.ticks, 594, 603);
        int draws = w.seen.draws, steps = w.seen.steps;
        koma_redraw(w.k);
        world_run(&w, 1);
        assert_int_equal(w.seen.draws, draws + 1);
        assert_int_equal(w.seen.skipped, 0);
        assert_between(w.seen.steps - steps, 58, 64);
        rig_stop(&w.rig);
    }
}

TEST(sleep_of_any_granularity_keeps_the_mean_rate) {
    static const int64_t grains_ns[] = {KOMA_MS, 15625 * KOMA_US};
    for (size_t i = 0; i < KOMA_COUNT(grains_ns); i++) {
        PLAIN_WORLD(w);
        while (w.rig.now_ns < 100 * KOMA_SECOND)
            w.rig.now_ns = (koma_step(w.k) / grains_ns[i] + 1) * grains_ns[i];
        assert_between(w.seen.ticks, 5999, 6001);
        assert_int_equal(w.seen.draws, w.seen.ticks);
        rig_stop(&w.rig);
    }
}

TEST(a_year_of_uptime_brings_no_drift) {
    WORLD_WITH(w, "loop.tick_rate=1", "loop.fps=1/3000");
    w.rig.now_ns = 100 * 365 * 24 * HOUR_NS;
    world_set(&w, "loop.speed", "0.001");
    world_run(&w, 365 * 24 * 3600 + 1);
    assert_int_equal(w.seen.ticks, 365 * 24 * 3600 / 1000 + 1);
    assert_int_equal(w.seen.lost_ns, 0);
    rig_stop(&w.rig);
}

TEST(events_are_polled_after_the_wait) {
    PLAIN_WORLD(w);
    w.draw_ns = 3 * KOMA_MS;
    world_set(&w, "loop.ticks", "61");
    koma_run(w.k);
    assert_between(w.polled_ns, KOMA_SECOND, KOMA_SECOND + 10 * KOMA_US);
    assert_int_equal(w.drawn_ns, w.polled_ns);
    rig_stop(&w.rig);
}

TEST(an_early_step_only_polls) {
    PLAIN_WORLD(w);
    int64_t deadline_ns = koma_step(w.k);
    for (w.rig.now_ns = 0; w.rig.now_ns < deadline_ns; w.rig.now_ns += KOMA_MS)
        assert_int_equal(koma_step(w.k), deadline_ns);
    assert_int_equal(w.seen.polls, 18);
    assert_int_equal(w.seen.ticks, 1);
    assert_int_equal(w.seen.draws, 1);
    assert_int_equal(koma_loop_measure(w.k).frames, 1);
    rig_stop(&w.rig);
}

static void drag_for_two_seconds(koma_engine *k, void *user, void *arg) {
    (void)arg;
    world *w = user;
    for (int timer = 0; timer < 200; timer++) {
        w->rig.now_ns += 10 * KOMA_MS;
        koma_step(k);
    }
}

TEST(steps_from_inside_the_poll_keep_a_dragged_window_ticking) {
    PLAIN_WORLD(w);
    pace(&w, BY_LIMITER);
    w.monitor.cost_ns = 0;
    koma_hook_add(w.k, KOMA_ON_POLL, drag_for_two_seconds, &w, 0);
    world_step(&w);
    assert_int_equal(w.seen.polls, 1);
    assert_between(w.seen.ticks, 120, 121);
    assert_between(w.seen.draws, 120, 121);
    assert_int_equal(w.seen.lost_ns, 0);
    assert_false(w.frame.jumped);
    rig_stop(&w.rig);
}

static void step_again(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    koma_step(k);
}

TEST(a_step_from_elsewhere_inside_a_step_does_nothing) {
    static const char *const hooks[] = {KOMA_ON_HOST,    KOMA_ON_TICK,  KOMA_ON_DRAW,
                                        KOMA_ON_PRESENT, KOMA_ON_FRAME, KOMA_ON_IDLE};
    PLAIN_WORLD(w);
    for (size_t i = 0; i < KOMA_COUNT(hooks); i++) koma_hook_add(w.k, hooks[i], step_again, &w, 0);
    world_run(&w, 1);
    koma_render(w.k);
    assert_int_equal(w.seen.steps, 60);
    assert_int_equal(w.seen.ticks, 60);
    rig_stop(&w.rig);
}

TEST(out_of_real_time_each_step_is_one_tick_and_nothing_waits) {
    WORLD_WITH(w, "loop.realtime=false", "loop.ticks=1000");
    assert_int_equal(koma_run(w.k), 0);
    assert_int_equal(w.seen.steps, 1000);
    assert_int_equal(w.seen.ticks, 1000);
    assert_int_equal(w.rig.now_ns, 0);
    rig_stop(&w.rig);
}

TEST(the_tick_limit_is_exact_even_while_catching_up) {
    WORLD_WITH(w, "loop.fps=7", "loop.ticks=100");
    koma_run(w.k);
    assert_int_equal(koma_tick_number(w.k), 100);
    rig_stop(&w.rig);
}

TEST(a_pause_shows_the_last_tick_steps_singly_and_owes_nothing) {
    PLAIN_WORLD(w);
    world_plug(&w, 144, 0);
    world_run(&w, 1);
    world_set(&w, "loop.paused", "true");
    world_settle_and_run(&w, 1);
    assert_int_equal(w.seen.ticks, 0);
    assert_between(w.seen.draws, 144, 145);
    assert_between(w.shown, w.thing.at.x, w.thing.at.x);

    world_set(&w, "loop.steps", "2");
    world_run(&w, 1);
    assert_int_equal(w.seen.ticks, 2);
    world_set(&w, "loop.paused", "false");
    world_run(&w, 1);
    assert_between(w.seen.ticks, 62, 63);
    assert_int_equal(w.seen.most_ticks, 1);
    rig_stop(&w.rig);
}

TEST(a_hold_lasts_one_step_and_owes_nothing) {
    PLAIN_WORLD(w);
    for (int i = 0; i < 30; i++) {
        koma_loop_hold(w.k);
        world_step(&w);
    }
    assert_int_equal(w.seen.ticks, 0);
    assert_int_equal(w.seen.draws, 30);
    world_step(&w);
    assert_int_equal(w.seen.ticks, 1);
    rig_stop(&w.rig);
}

TEST(speed_scales_the_ticks_and_movement_stays_even) {
    static const char *const speeds[] = {"0.1", "0.5", "0.03125", "3", "1.7", "64", "0", "1"};
    PLAIN_WORLD(w);
    for (size_t i = 0; i < KOMA_COUNT(speeds); i++) {
        double speed = strtod(speeds[i], NULL);
        world_set(&w, "loop.speed", speeds[i]);
        world_settle_and_run(&w, 10);
        assert_between(w.seen.ticks, 600 * speed - 1, 600 * speed + 1);
        assert_between(w.seen.least_move, speed - 0.001, speed + 0.001);
        assert_between(w.seen.most_move, speed - 0.001, speed + 0.001);
    }
    assert_false(koma_setting_set(w.k, "loop.speed", "-1"));
    rig_stop(&w.rig);
}

TEST(idle_work_may_run_until_the_next_frame) {
    PLAIN_WORLD(w);
    w.draw_ns = 3 * KOMA_MS;
    int64_t deadline_ns = koma_step(w.k);
    assert_int_equal(deadline_ns, PERIOD_NS + 1);
    assert_int_equal(w.idle_ns, deadline_ns);
    rig_stop(&w.rig);
}

static void check_blend(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    assert_between(koma_blend(k), 1, 1);
}

TEST(a_tick_cannot_learn_the_frame_rate_from_the_blend) {
    WORLD_WITH(w, "loop.fps=144");
    koma_hook_add(w.k, KOMA_ON_TICK, check_blend, NULL, 0);
    world_run(&w, 1);
    assert_between(w.seen.least_blend, 0, 0.2);
    rig_stop(&w.rig);
}

TEST(a_thing_that_stops_is_drawn_where_it_stopped) {
    WORLD_WITH(w, "loop.fps=144");
    world_run(&w, 1);
    koma_hook_remove(w.k, KOMA_ON_TICK, world_on_tick, &w);
    world_settle_and_run(&w, 1);
    assert_between(w.seen.most_move, 0, 0);
    assert_between(w.shown, w.thing.at.x, w.thing.at.x);
    rig_stop(&w.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_default_each_of_sixty_frames_a_second_has_one_tick),
        cmocka_unit_test(any_cap_keeps_ticks_at_their_rate_and_movement_even),
        cmocka_unit_test(a_thousand_ticks_a_second_at_thirty_frames_keep_real_time),
        cmocka_unit_test(draws_of_40_ms_leave_ticks_at_sixty_a_second),
        cmocka_unit_test(however_slow_the_ticks_it_draws_after_the_number_nearest_to_100_ms),
        cmocka_unit_test(ticks_of_twice_their_period_slow_the_game_which_still_draws_and_quits),
        cmocka_unit_test(a_late_frame_skips_its_draw_and_the_next_catches_up),
        cmocka_unit_test(the_backlog_is_capped_and_the_rest_is_reported_lost),
        cmocka_unit_test(a_jump_of_the_clock_gives_one_tick_and_spoils_no_statistics),
        cmocka_unit_test(a_host_that_seeks_or_reloads_causes_no_burst),
        cmocka_unit_test(a_busy_host_does_not_slow_the_game),
        cmocka_unit_test(a_hidden_window_ticks_on_with_no_draw_and_no_spin),
        cmocka_unit_test(on_demand_draws_only_when_asked_and_does_not_spin),
        cmocka_unit_test(on_demand_steps_less_often_once_unused_and_loses_no_tick),
        cmocka_unit_test(sleep_of_any_granularity_keeps_the_mean_rate),
        cmocka_unit_test(a_year_of_uptime_brings_no_drift),
        cmocka_unit_test(events_are_polled_after_the_wait),
        cmocka_unit_test(an_early_step_only_polls),
        cmocka_unit_test(steps_from_inside_the_poll_keep_a_dragged_window_ticking),
        cmocka_unit_test(a_step_from_elsewhere_inside_a_step_does_nothing),
        cmocka_unit_test(out_of_real_time_each_step_is_one_tick_and_nothing_waits),
        cmocka_unit_test(the_tick_limit_is_exact_even_while_catching_up),
        cmocka_unit_test(a_pause_shows_the_last_tick_steps_singly_and_owes_nothing),
        cmocka_unit_test(a_hold_lasts_one_step_and_owes_nothing),
        cmocka_unit_test(speed_scales_the_ticks_and_movement_stays_even),
        cmocka_unit_test(idle_work_may_run_until_the_next_frame),
        cmocka_unit_test(a_tick_cannot_learn_the_frame_rate_from_the_blend),
        cmocka_unit_test(a_thing_that_stops_is_drawn_where_it_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
