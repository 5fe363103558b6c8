#include "machine.h"

#include <math.h>

static void assert_fraction(double hz, uint32_t count, uint32_t seconds) {
    koma_rate rate;
    assert_true(koma_rate_from_hz(hz, &rate));
    assert_int_equal(rate.count, count);
    assert_int_equal(rate.seconds, seconds);
}

TEST(rates_become_the_fractions_they_stand_for) {
    assert_fraction(60, 60, 1);
    assert_fraction(59.94, 2997, 50);
    assert_fraction(60000.0 / 1001, 60000, 1001);
    assert_fraction(23.976, 2997, 125);
    assert_fraction(0.1, 1, 10);
    assert_fraction(1.0 / 86400, 1, 86400);
    assert_fraction(1e6, 1000000, 1);
    assert_fraction(0, 0, 1);
}

TEST(impossible_rates_are_refused_and_change_nothing) {
    const double bad[] = {NAN, -1, -1e-300, INFINITY, -INFINITY, 1000001, 1e-300};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        koma_rate rate = {7, 3};
        assert_false(koma_rate_from_hz(bad[i], &rate));
        assert_true(rate.count == 7 && rate.seconds == 3);
    }
}

TEST(any_rate_of_three_decimals_is_exact) {
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        int64_t thousandths = 1 + random_below(&seed, 2000000);
        koma_rate rate;
        assert_true(koma_rate_from_hz((double)thousandths / 1000, &rate));
        assert_int_equal(rate.count * INT64_C(1000), thousandths * rate.seconds);
    }
}

TEST(any_rate_is_matched_to_a_billionth) {
    uint64_t seed = 2;
    for (int i = 0; i < 20000; i++) {
        double hz = pow(10, (double)random_below(&seed, 14000000) / 1e6 - 8);
        koma_rate rate;
        assert_true(koma_rate_from_hz(hz, &rate));
        assert_between(koma_rate_hz(rate) / hz, 1 - 1e-9, 1 + 1e-9);
    }
}

TEST(whole_cycles_take_whole_seconds_for_two_centuries) {
    assert_int_equal(koma_rate_time_ns((koma_rate){60, 1}, 18), 300 * KOMA_MS);
    koma_rate ntsc = {2997, 50};
    int64_t frames = 200 * YEAR / (50 * KOMA_SECOND) * 2997;
    assert_int_equal(koma_rate_time_ns(ntsc, frames), 200 * YEAR);
    assert_int_equal(koma_rate_count(ntsc, 200 * YEAR), frames);
}

TEST(count_is_the_inverse_of_time_on_both_sides_of_zero) {
    uint64_t seed = 3;
    for (int i = 0; i < 50000; i++) {
        int64_t limit = i % 2 ? UINT32_MAX : 5000;
        koma_rate rate = {(uint32_t)(1 + random_below(&seed, limit)),
                          (uint32_t)(1 + random_below(&seed, limit))};
        int64_t ns = random_below(&seed, 2 * YEAR) - YEAR, n = koma_rate_count(rate, ns);
        assert_true(koma_rate_time_ns(rate, n) <= ns);
        assert_true(koma_rate_time_ns(rate, n + 1) > ns);
        assert_between((double)n - (double)ns / 1e9 * koma_rate_hz(rate), -1.01, 0.01);
    }
}

TEST(uncapped_has_no_period) {
    koma_rate uncapped = {0};
    assert_true(koma_rate_hz(uncapped) == 0);
    assert_int_equal(koma_rate_time_ns(uncapped, 9), 0);
    assert_int_equal(koma_rate_count(uncapped, KOMA_SECOND), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rates_become_the_fractions_they_stand_for),
        cmocka_unit_test(impossible_rates_are_refused_and_change_nothing),
        cmocka_unit_test(any_rate_of_three_decimals_is_exact),
        cmocka_unit_test(any_rate_is_matched_to_a_billionth),
        cmocka_unit_test(whole_cycles_take_whole_seconds_for_two_centuries),
        cmocka_unit_test(count_is_the_inverse_of_time_on_both_sides_of_zero),
        cmocka_unit_test(uncapped_has_no_period),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
