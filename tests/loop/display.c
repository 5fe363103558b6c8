// The loop on a display whose vsync works, does not, or changes.
#include "world.h"

static void assert_one_tick_a_frame(const world *w) {
    assert_int_equal(w->seen.fewest_ticks, 1);
    assert_int_equal(w->seen.most_ticks, 1);
    assert_between(w->seen.least_blend, 1, 1);
}

static void assert_moves_evenly(const world *w, double hz) {
    assert_between(w->seen.least_move, 60 / hz - 0.01, 60 / hz + 0.01);
    assert_between(w->seen.most_move, 60 / hz - 0.01, 60 / hz + 0.01);
}

TEST(at_59_94_hz_every_frame_of_ten_minutes_has_one_tick) {
    PLAIN_WORLD(w);
    world_plug(&w, 59.94, 0);
    world_run(&w, 600);
    assert_one_tick_a_frame(&w);
    assert_between(w.seen.draws, 35964, 35966);
    assert_int_equal(w.seen.late, 0);
    assert_between(koma_loop_measure(w.k).refresh_hz, 59.935, 59.945);
    rig_stop(&w.rig);
}

TEST(the_lock_also_holds_behind_a_queue_of_frames) {
    for (int queue = 1; queue <= 3; queue++) {
        PLAIN_WORLD(w);
        world_plug(&w, 59.94, queue);
        world_settle_and_run(&w, 600);
        assert_one_tick_a_frame(&w);
        rig_stop(&w.rig);
    }
}

TEST(strict_keeps_wall_clock_time_at_59_94_hz) {
    WORLD_WITH(w, "loop.strict=true");
    world_plug(&w, 59.94, 0);
    world_settle_and_run(&w, 600);
    assert_between(w.seen.ticks, 35999, 36002);
    assert_moves_evenly(&w, 59.94);
    rig_stop(&w.rig);
}

TEST(ticks_lock_within_a_fifth_of_a_percent_and_no_further) {
    static const struct {
        double hz;
        uint32_t ticks, frames;
    } cases[] = {{59.9, 1, 1},  {60.1, 1, 1},   {59.85, 0, 0}, {60.15, 0, 0}, {119.88, 1, 2},
                 {119.7, 0, 0}, {239.76, 1, 4}, {29.97, 2, 1}, {144, 0, 0},   {50, 0, 0}};
    for (size_t i = 0; i < KOMA_COUNT(cases); i++) {
        PLAIN_WORLD(w);
        world_plug(&w, cases[i].hz, 0);
        world_run(&w, 20);
        assert_int_equal(koma_loop_measure(w.k).locked_ticks, cases[i].ticks);
        assert_int_equal(koma_loop_measure(w.k).locked_frames, cases[i].frames);
        rig_stop(&w.rig);
    }
}

TEST(movement_is_even_on_faster_displays) {
    static const double rates[] = {75, 120, 144, 165};
    for (size_t i = 0; i < 2 * KOMA_COUNT(rates); i++) {
        PLAIN_WORLD(w);
        world_plug(&w, rates[i / 2], (int)i % 2);
        world_settle_and_run(&w, 60);
        assert_moves_evenly(&w, rates[i / 2]);
        assert_between(w.seen.ticks, 3599, 3601);
        assert_between(w.seen.draws, 60 * rates[i / 2] - 1, 60 * rates[i / 2] + 1);
        rig_stop(&w.rig);
    }
}

static void teleport_every_tenth_tick(koma_engine *k, void *user, void *arg) {
    (void)arg;
    world *w = user;
    if (koma_tick_number(k) % 10 == 0)
        koma_motion_teleport(&w->thing, (koma_vec2){w->thing.at.x < 500 ? 500 : 0, 0});
}

TEST(a_teleport_does_not_smear) {
    PLAIN_WORLD(w);
    world_plug(&w, 144, 0);
    koma_hook_add(w.k, KOMA_ON_TICK, teleport_every_tenth_tick, &w, 1);
    for (int frame = 0; frame < 1000; frame++) {
        world_step(&w);
        assert_between(fmodf(w.shown, 500), 0, 9);
    }
    assert_between(w.seen.least_blend, 0, 0.2);
    rig_stop(&w.rig);
}

TEST(a_present_that_blocks_is_not_late_and_is_the_only_wait) {
    WORLD_WITH(w, "loop.fps=60");
    world_plug(&w, 60, 0);
    w.noise_ns = 0;
    w.draw_ns = 1600 * KOMA_US;
    world_settle_and_run(&w, 10);
    assert_int_equal(w.frame.pacing, KOMA_PACING_VSYNC);
    assert_int_equal(w.seen.late, 0);
    assert_int_equal(w.seen.slept_ns, 0);
    assert_between(w.seen.draws, 600, 601);
    rig_stop(&w.rig);
}

static void assert_limited_to(const world *w, double fps, double seconds) {
    assert_int_equal(w->frame.pacing, KOMA_PACING_LIMITER);
    assert_between(w->seen.draws, fps * seconds - 1, fps * seconds + 1);
    assert_between(w->seen.ticks, 60 * seconds - 2, 60 * seconds + 2);
}

TEST(a_lower_cap_gives_the_pacing_to_the_limiter) {
    WORLD_WITH(w, "loop.fps=60");
    world_plug(&w, 144, 0);
    world_settle_and_run(&w, 10);
    assert_limited_to(&w, 60, 10);
    assert_one_tick_a_frame(&w);

    world_set(&w, "loop.fps", "0");
    world_settle_and_run(&w, 10);
    assert_moves_evenly(&w, 144);
    rig_stop(&w.rig);
}

TEST(the_limiter_takes_over_when_the_driver_ignores_vsync) {
    PLAIN_WORLD(w);
    world_plug(&w, 0, 0);
    w.noise_ns = 100 * KOMA_US;
    world_run(&w, 0.1);
    assert_between(w.seen.draws, 6, 17);
    world_watch(&w);
    world_run(&w, 100);
    assert_limited_to(&w, 60, 100);
    assert_one_tick_a_frame(&w);
    rig_stop(&w.rig);
}

TEST(a_slow_present_is_not_taken_for_vsync) {
    for (int64_t ms = 1; ms <= 14; ms++) {
        PLAIN_WORLD(w);
        world_plug(&w, 0, 0);
        w.noise_ns = 100 * KOMA_US;
        w.monitor.cost_ns = ms * KOMA_MS;
        world_run(&w, 70);
        world_watch(&w);
        world_run(&w, 10);
        assert_limited_to(&w, 60, 10);
        rig_stop(&w.rig);
    }
}

TEST(vsync_may_stop_working_and_start_again) {
    PLAIN_WORLD(w);
    world_plug(&w, 144, 0);
    world_run(&w, 5);
    world_retune(&w, 0);
    w.noise_ns = 100 * KOMA_US;
    world_settle_and_run(&w, 10);
    assert_limited_to(&w, 60, 10);

    world_retune(&w, 144);
    world_settle_and_run(&w, 10);
    assert_moves_evenly(&w, 144);
    rig_stop(&w.rig);
}

TEST(another_display_is_measured_afresh) {
    PLAIN_WORLD(w);
    world_plug(&w, 60, 0);
    world_run(&w, 5);
    world_retune(&w, 75);
    koma_display_set(w.k, (koma_display){.vsync = true, .refresh_hz = 60, .id = 1});
    world_run(&w, 0.4);
    assert_between(koma_loop_measure(w.k).refresh_hz, 74.5, 75.5);
    rig_stop(&w.rig);
}

TEST(a_change_of_rate_is_noticed_even_unannounced) {
    static const double rates[] = {60, 59.94, 75, 120, 144, 50};
    size_t count = KOMA_COUNT(rates);
    for (size_t i = 0; i < count * count; i++) {
        PLAIN_WORLD(w);
        world_plug(&w, rates[i / count], 0);
        world_run(&w, 10);
        world_retune(&w, rates[i % count]);
        world_run(&w, 20);
        assert_between(koma_loop_measure(w.k).refresh_hz, rates[i % count] - 0.03,
                       rates[i % count] + 0.03);
        assert_between(w.seen.ticks, 1795, 1805);
        rig_stop(&w.rig);
    }
}

TEST(a_missed_refresh_is_one_late_frame_and_is_made_up) {
    PLAIN_WORLD(w);
    world_plug(&w, 60, 0);
    world_settle_and_run(&w, 0);
    w.draw_ns = 20 * KOMA_MS;
    world_step(&w);
    w.draw_ns = 0;
    world_run(&w, 1);
    assert_int_equal(w.seen.late, 1);
    assert_int_equal(w.seen.ticks, w.seen.draws + 1);
    rig_stop(&w.rig);
}

TEST(a_long_frame_that_the_queue_hides_disturbs_nothing) {
    PLAIN_WORLD(w);
    world_plug(&w, 60, 2);
    world_settle_and_run(&w, 0);
    int64_t first = w.monitor.shown;
    w.draw_ns = 35 * KOMA_MS;
    world_step(&w);
    w.draw_ns = 0;
    world_run(&w, 1);
    assert_int_equal(w.monitor.shown - first, w.seen.draws);
    assert_one_tick_a_frame(&w);
    rig_stop(&w.rig);
}

TEST(a_game_that_is_heavy_from_the_start_still_finds_the_refresh_rate) {
    PLAIN_WORLD(w);
    world_plug(&w, 60, 0);
    w.draw_ns = 40 * KOMA_MS;
    world_settle_and_run(&w, 10);
    assert_between(koma_loop_measure(w.k).refresh_hz, 59.9, 60.1);
    assert_between(w.seen.ticks, 597, 603);
    assert_between(w.seen.skipped, 398, 402);
    rig_stop(&w.rig);
}

TEST(a_browser_that_calls_once_a_refresh_gets_even_movement) {
    static const double rates[] = {59.94, 144};
    for (size_t i = 0; i < KOMA_COUNT(rates); i++) {
        PLAIN_WORLD(w);
        monitor browser = {.jitter_ns = 100 * KOMA_US, .random = koma_rng_seed(2)};
        assert_true(koma_rate_from_hz(rates[i], &browser.refresh));
        w.noise_ns = 3 * KOMA_MS;
        koma_display_set(w.k, (koma_display){.calls_step = true});
        for (int frame = 0; frame < 10000; frame++) {
            if (frame == 500) world_watch(&w);
            koma_step(w.k);
            w.rig.now_ns = monitor_present(&browser, w.rig.now_ns);
        }
        assert_int_equal(w.seen.draws, 9500);
        assert_moves_evenly(&w, rates[i]);
        rig_stop(&w.rig);
    }
}

TEST(idle_work_gets_time_under_vsync_and_misses_no_refresh) {
    PLAIN_WORLD(w);
    world_plug(&w, 60, 0);
    w.draw_ns = 5 * KOMA_MS;
    world_settle_and_run(&w, 0);
    for (int frame = 0; frame < 600; frame++) {
        world_step(&w);
        assert_between(w.idle_ns - w.frame.end_ns, 2 * KOMA_MS, 6 * KOMA_MS);
        w.rig.now_ns = w.idle_ns;
    }
    assert_one_tick_a_frame(&w);
    rig_stop(&w.rig);
}

// Any monitor, driver, cap and load that the machine can bear, with hitches and a hidden window.
TEST(game_time_keeps_to_the_clock_whatever_happens) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        static const char *const caps[] = {"0", "30", "60", "100", "500"};
        PLAIN_WORLD(w);
        koma_rng *random = &w.monitor.random;
        *random = koma_rng_seed(seed);
        if (seed % 3 == 0) world_set(&w, "loop.fps", caps[seed % 5]);
        w.monitor.cost_ns = random_ns(random, 200 * KOMA_US, KOMA_MS);
        w.tick_ns = random_ns(random, 0, 4 * KOMA_MS);
        for (uint32_t change = 0; change < 6; change++) {
            double hz = (double)random_ns(random, 4000, 24000) / 100;
            world_plug(&w, koma_rng_next(random) % 5 ? hz : 0, (int)random_ns(random, 0, 2));
            koma_display_set(w.k, (koma_display){.vsync = true, .hidden = change == seed % 8});
            w.draw_ns = random_ns(random, 0, 100 * KOMA_MS);
            world_step(&w);
            w.draw_ns = random_ns(random, 0, 12 * KOMA_MS);
            world_run(&w, 2);
        }
        double ticks = (double)w.rig.now_ns * 60e-9;
        // The last frame is not yet counted, and each new display may gain two ticks.
        assert_between(w.seen.ticks, ticks - 6, ticks + 12);
        assert_between(w.seen.least_blend, 0, 1);
        assert_between(w.seen.most_move, 0, LAP / 2.0); // it never goes back
        rig_stop(&w.rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_59_94_hz_every_frame_of_ten_minutes_has_one_tick),
        cmocka_unit_test(the_lock_also_holds_behind_a_queue_of_frames),
        cmocka_unit_test(strict_keeps_wall_clock_time_at_59_94_hz),
        cmocka_unit_test(ticks_lock_within_a_fifth_of_a_percent_and_no_further),
        cmocka_unit_test(movement_is_even_on_faster_displays),
        cmocka_unit_test(a_teleport_does_not_smear),
        cmocka_unit_test(a_present_that_blocks_is_not_late_and_is_the_only_wait),
        cmocka_unit_test(a_lower_cap_gives_the_pacing_to_the_limiter),
        cmocka_unit_test(the_limiter_takes_over_when_the_driver_ignores_vsync),
        cmocka_unit_test(a_slow_present_is_not_taken_for_vsync),
        cmocka_unit_test(vsync_may_stop_working_and_start_again),
        cmocka_unit_test(another_display_is_measured_afresh),
        cmocka_unit_test(a_change_of_rate_is_noticed_even_unannounced),
        cmocka_unit_test(a_missed_refresh_is_one_late_frame_and_is_made_up),
        cmocka_unit_test(a_long_frame_that_the_queue_hides_disturbs_nothing),
        cmocka_unit_test(a_game_that_is_heavy_from_the_start_still_finds_the_refresh_rate),
        cmocka_unit_test(a_browser_that_calls_once_a_refresh_gets_even_movement),
        cmocka_unit_test(idle_work_gets_time_under_vsync_and_misses_no_refresh),
        cmocka_unit_test(game_time_keeps_to_the_clock_whatever_happens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
