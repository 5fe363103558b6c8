// The precise wait, on virtual machines that sleep well and badly.
#include "machine.h"

#include <stdlib.h>

static machine desktop(void) {
    return (machine){.reading_ns = 100, .oversleep_ns = 20 * KOMA_US, .jitter_ns = 20 * KOMA_US};
}

// How many of 1,000 intervals are more than 5 microseconds off.
static int count_uneven(koma_pacer *pacer, machine *m, int hz) {
    int uneven = 0;
    for (int i = 0; i < 1000; i++) {
        int64_t before_ns = m->now_ns;
        koma_pacer_wait(pacer);
        uneven += llabs(m->now_ns - before_ns - KOMA_SECOND / hz) > 5 * KOMA_US;
    }
    return uneven;
}

TEST(exact_clock_needs_one_sleep_and_none_for_the_past) {
    machine m = {0};
    koma_pacer pacer = pacer_on(&m, 0);
    assert_int_equal(koma_pacer_wait_until(&pacer, 1234567), 1234567);
    assert_int_equal(koma_pacer_wait_until(&pacer, INT64_MIN), 1234567);
    assert_int_equal(m.sleeps, 1);
    assert_int_equal(koma_pacer_wait_until(&pacer, INT64_MAX), INT64_MAX);
}

TEST(clock_that_moves_only_in_sleep_is_not_spun_on) {
    machine m = desktop();
    koma_pacer pacer = pacer_on(&m, 60);
    run_frames(&pacer, 100);
    m = (machine){.now_ns = m.now_ns};
    run_frames(&pacer, 500);
    assert_int_equal(m.now_ns / KOMA_US, 10 * KOMA_SECOND / KOMA_US);
}

TEST(board_woken_by_every_interrupt_sleeps_again) {
    machine m = {.interrupt_ns = KOMA_MS, .granule_ns = KOMA_MS};
    koma_pacer pacer = pacer_on(&m, 60);
    assert_int_equal(run_frames(&pacer, 60), 60);
    assert_int_equal(m.now_ns, KOMA_SECOND);
    assert_int_equal(m.sleeps, 1000);
}

TEST(clock_with_no_sleep_is_polled) {
    machine m = {.reading_ns = KOMA_US};
    koma_pacer pacer;
    assert_true(koma_pacer_init_clock(&pacer, 0, (koma_clock){machine_now_ns, NULL, &m}));
    assert_int_equal(koma_pacer_wait_until(&pacer, 5 * KOMA_MS), 5 * KOMA_MS);
}

TEST(coarse_sleep_keeps_the_mean_rate_without_spinning) {
    const int64_t granules_ns[] = {KOMA_MS, 15625 * KOMA_US};
    const int rates[] = {30, 60, 144, 1000};
    for (int i = 0; i < 8; i++) {
        machine m = {.reading_ns = 100, .granule_ns = granules_ns[i / 4]};
        int hz = rates[i % 4];
        koma_pacer pacer = pacer_on(&m, hz);
        int draws = run_frames(&pacer, 60 * hz);
        assert_between(m.now_ns - 60 * KOMA_SECOND, 0, m.granule_ns + 200 * KOMA_US);
        assert_between(m.awake_ns, 0, 0.005 * (double)m.now_ns);
        if (hz <= 60) assert_int_equal(draws, 60 * hz);
    }
}

TEST(oversleep_is_learnt_so_intervals_are_even) {
    machine m = desktop();
    koma_pacer pacer = pacer_on(&m, 60);
    assert_between(count_uneven(&pacer, &m, 60), 0, 10);
}

TEST(late_wake_spoils_one_interval_and_is_then_made_up) {
    machine m = {.reading_ns = 100};
    koma_pacer pacer = pacer_on(&m, 100);
    m.leap_ns = 60 * KOMA_US;
    assert_int_equal(count_uneven(&pacer, &m, 100), 1);
    assert_between(m.now_ns - 10 * KOMA_SECOND, 0, KOMA_US);
}

TEST(preemption_does_not_lengthen_the_spin) {
    machine idle = desktop(), loaded = desktop();
    loaded.preempted_percent = 30;
    koma_pacer first = pacer_on(&idle, 60), second = pacer_on(&loaded, 60);
    run_frames(&first, 2000);
    run_frames(&second, 2000);
    assert_between(loaded.awake_ns, 1, idle.awake_ns);
}

TEST(spin_stays_in_budget_however_sleep_scatters) {
    const int rates[] = {60, 144, 360, 1000};
    for (int i = 0; i < 16; i++) {
        machine m = {.reading_ns = 100, .jitter_ns = (20 * KOMA_US) << i / 4};
        koma_pacer pacer = pacer_on(&m, rates[i % 4]);
        run_frames(&pacer, 3000);
        assert_between(m.awake_ns, 0, 0.005 * (double)m.now_ns);
    }
}

TEST(wait_never_ends_early) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        machine m = {.seed = seed, .reading_ns = seed % 2 ? 300 : 0, .preempted_percent = 2};
        m.jitter_ns = random_below(&m.seed, 300 * KOMA_US);
        koma_pacer pacer = pacer_on(&m, 0);
        for (int i = 0; i < 500; i++) {
            int64_t deadline_ns = m.now_ns + (random_below(&m.seed, 20 * KOMA_MS) >> i % 12);
            int64_t woke_ns = koma_pacer_wait_until(&pacer, deadline_ns);
            assert_true(woke_ns >= deadline_ns && woke_ns == m.now_ns);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_clock_needs_one_sleep_and_none_for_the_past),
        cmocka_unit_test(clock_that_moves_only_in_sleep_is_not_spun_on),
        cmocka_unit_test(board_woken_by_every_interrupt_sleeps_again),
        cmocka_unit_test(clock_with_no_sleep_is_polled),
        cmocka_unit_test(coarse_sleep_keeps_the_mean_rate_without_spinning),
        cmocka_unit_test(oversleep_is_learnt_so_intervals_are_even),
        cmocka_unit_test(late_wake_spoils_one_interval_and_is_then_made_up),
        cmocka_unit_test(preemption_does_not_lengthen_the_spin),
        cmocka_unit_test(spin_stays_in_budget_however_sleep_scatters),
        cmocka_unit_test(wait_never_ends_early),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
