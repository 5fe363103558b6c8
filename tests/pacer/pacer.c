// The pacer in a user's loop, in virtual time.
#include "machine.h"

#include <math.h>

// Runs a loop whose update and draw take time. Returns the longest time from a draw to the next.
static int64_t run_game(koma_pacer *pacer, machine *m, int frames, int update_ms, int draw_ms) {
    int64_t longest_ns = 0, drawn_ns = m->now_ns;
    for (int i = 0; i < frames; i++) {
        m->now_ns += update_ms * KOMA_MS;
        bool draw = koma_pacer_wait(pacer);
        if (m->now_ns - drawn_ns > longest_ns) longest_ns = m->now_ns - drawn_ns;
        if (!draw) continue;
        drawn_ns = m->now_ns;
        m->now_ns += draw_ms * KOMA_MS;
    }
    return longest_ns;
}

TEST(fractional_rate_is_exact_after_a_year_of_uptime) {
    machine m = {.now_ns = YEAR};
    koma_pacer pacer = pacer_on(&m, 59.94);
    assert_int_equal(run_frames(&pacer, 2997 * 12), 2997 * 12);
    assert_int_equal(m.now_ns, YEAR + 600 * KOMA_SECOND);
    assert_true(koma_pacer_target(&pacer) == 59.94);
    assert_between(koma_pacer_fps(&pacer), 59.93999, 59.94001);
}

TEST(uncapped_never_sleeps_or_skips) {
    machine m = {0};
    koma_pacer pacer = pacer_on(&m, 0);
    run_game(&pacer, &m, 100, 2, 38);
    assert_int_equal(m.sleeps, 0);
    assert_true(koma_pacer_fps(&pacer) == 25 && koma_pacer_draw_rate(&pacer) == 25);
}

TEST(pacer_that_failed_never_waits) {
    machine m = {0};
    koma_pacer pacer;
    assert_false(koma_pacer_init(&pacer, NAN));
    assert_false(koma_pacer_init(&pacer, -60));
    assert_false(koma_pacer_init_clock(&pacer, 60, (koma_clock){NULL, machine_sleep_until, &m}));
    assert_int_equal(run_frames(&pacer, 100000), 100000);
    assert_true(koma_pacer_wait_until(&pacer, INT64_MAX) < INT64_MAX);
    koma_pacer_close(&pacer);
}

TEST(late_frames_skip_their_draws_and_catch_up) {
    machine m = {0};
    koma_pacer pacer = pacer_on(&m, 100);
    m.now_ns += 37 * KOMA_MS;
    assert_int_equal(run_frames(&pacer, 3), 0);
    assert_int_equal(m.now_ns, 37 * KOMA_MS);
    assert_true(koma_pacer_wait(&pacer));
    assert_int_equal(m.now_ns, 40 * KOMA_MS);
}

TEST(frame_that_is_barely_late_is_drawn) {
    machine m = {0};
    koma_pacer pacer = pacer_on(&m, 100);
    m.now_ns += 15 * KOMA_MS;
    assert_true(koma_pacer_wait(&pacer));
}

TEST(slow_draws_never_slow_the_updates) {
    for (int draw_ms = 20; draw_ms <= 200; draw_ms += 20) {
        machine m = {0};
        koma_pacer pacer = pacer_on(&m, 60);
        run_game(&pacer, &m, 6000, 1, draw_ms);
        assert_between(m.now_ns, 100 * KOMA_SECOND, 100 * KOMA_SECOND + KOMA_BACKLOG_NS);
        assert_int_equal(koma_pacer_lost_ns(&pacer), 0);
        assert_between(koma_pacer_draw_rate(&pacer), 700.0 / draw_ms, 1100.0 / draw_ms);
    }
}

TEST(overloaded_loop_slows_still_draws_and_reports_lost_time) {
    machine m = {0};
    koma_pacer pacer = pacer_on(&m, 50);
    assert_between(run_game(&pacer, &m, 500, 40, 0), 80 * KOMA_MS, 100 * KOMA_MS);
    assert_true(koma_pacer_fps(&pacer) == 25);
    assert_between(koma_pacer_lost_ns(&pacer), 9730 * KOMA_MS, 9750 * KOMA_MS);
}

TEST(clock_jump_gives_no_burst_and_spares_the_statistics) {
    for (int i = 0; i < 4; i++) {
        machine m = {.now_ns = YEAR};
        koma_pacer pacer = pacer_on(&m, 50);
        run_frames(&pacer, 100);
        *(i & 1 ? &m.leap_ns : &m.now_ns) += i & 2 ? -HOUR : HOUR;
        assert_true(koma_pacer_wait(&pacer));
        int64_t after_ns = m.now_ns;
        assert_true(after_ns < YEAR - HOUR / 2 || after_ns > YEAR + HOUR / 2);
        assert_true(koma_pacer_fps(&pacer) == 50);
        assert_int_equal(run_frames(&pacer, 5), 5);
        assert_int_equal(m.now_ns, after_ns + 100 * KOMA_MS);
        assert_true(koma_pacer_fps(&pacer) == 50);
        assert_int_equal(koma_pacer_lost_ns(&pacer), 0);
    }
}

TEST(period_of_minutes_is_not_a_jump) {
    machine m = {0};
    koma_pacer pacer = pacer_on(&m, 1.0 / 120);
    assert_int_equal(run_frames(&pacer, 30), 30);
    assert_int_equal(m.now_ns, HOUR);
    assert_true(koma_pacer_fps(&pacer) == 1.0 / 120);
}

TEST(rate_changes_from_the_next_frame) {
    machine m = {0};
    koma_pacer pacer = pacer_on(&m, 100);
    run_frames(&pacer, 100);
    assert_true(koma_pacer_set_rate(&pacer, 25));
    assert_false(koma_pacer_set_rate(&pacer, NAN));
    assert_true(koma_pacer_target(&pacer) == 25);
    assert_true(koma_pacer_wait(&pacer));
    assert_int_equal(m.now_ns, 1040 * KOMA_MS);
}

TEST(setting_the_rate_every_frame_adds_no_drift) {
    machine m = {.oversleep_ns = KOMA_MS};
    koma_pacer pacer = pacer_on(&m, 60);
    for (int i = 0; i < 600; i++)
        assert_true(koma_pacer_set_rate(&pacer, 60) && koma_pacer_wait(&pacer));
    assert_int_equal(m.now_ns, 10001 * KOMA_MS);
}

TEST(every_period_is_a_frame_or_is_reported_lost) {
    for (uint64_t seed = 0; seed < 50; seed++) {
        machine m = {.seed = seed, .jitter_ns = 300 * KOMA_US, .preempted_percent = 5};
        int64_t period_ns = (1 + random_below(&m.seed, 40)) * KOMA_MS;
        koma_pacer pacer = pacer_on(&m, 1e9 / (double)period_ns);
        for (int64_t frame = 1; frame <= 1000; frame++) {
            bool stall = random_below(&m.seed, 50) == 0;
            m.now_ns += random_below(&m.seed, stall ? 600 * KOMA_MS : period_ns);
            koma_pacer_wait(&pacer);
            assert_between(m.now_ns - frame * period_ns - koma_pacer_lost_ns(&pacer), 0,
                           KOMA_BACKLOG_NS + period_ns);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fractional_rate_is_exact_after_a_year_of_uptime),
        cmocka_unit_test(uncapped_never_sleeps_or_skips),
        cmocka_unit_test(pacer_that_failed_never_waits),
        cmocka_unit_test(late_frames_skip_their_draws_and_catch_up),
        cmocka_unit_test(frame_that_is_barely_late_is_drawn),
        cmocka_unit_test(slow_draws_never_slow_the_updates),
        cmocka_unit_test(overloaded_loop_slows_still_draws_and_reports_lost_time),
        cmocka_unit_test(clock_jump_gives_no_burst_and_spares_the_statistics),
        cmocka_unit_test(period_of_minutes_is_not_a_jump),
        cmocka_unit_test(rate_changes_from_the_next_frame),
        cmocka_unit_test(setting_the_rate_every_frame_adds_no_drift),
        cmocka_unit_test(every_period_is_a_frame_or_is_reported_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
