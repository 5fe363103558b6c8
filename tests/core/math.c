#include "test.h"

#include <koma/field.h>

// Within one unit in the last place of the C library's answer in doubles.
static void assert_close(float ours, double exact) {
    float size = fabsf((float)exact);
    if (!(fabs(ours - exact) <= nextafterf(size, INFINITY) - size))
        fail_msg("%.9g is not %.9g", ours, exact);
}

typedef struct {
    float values[5];
} results;
KOMA_TYPE(results_type, results, KOMA_FIELD(results, values));

TEST(functions_are_accurate_and_give_the_same_bits_on_every_target) {
    koma_rng rng = koma_rng_seed(9);
    uint64_t hash = 0;
    for (int i = 0; i < 50000; i++) {
        float reach = i % 2 ? 10 : 999999;
        float a = koma_rng_float(&rng, -reach, reach);
        float b = koma_rng_float(&rng, -10, 10);
        float base = koma_rng_float(&rng, 0.001f, 100);
        results ours = {
            {koma_sin(a), koma_cos(a), koma_atan2(a, b), koma_exp2(b * 10), koma_pow(base, b)}};
        const double x = a, y = b;
        assert_close(ours.values[0], sin(x));
        assert_close(ours.values[1], cos(x));
        assert_close(ours.values[2], atan2(x, y));
        assert_close(ours.values[3], exp2((double){b * 10}));
        assert_close(ours.values[4], pow(base, y));
        hash = hash * 31 + koma_type_hash(&results_type, &ours);
    }
    assert_int_equal(hash, UINT64_C(0x55f768db8f15d69a));
}

TEST(edge_cases_have_plain_answers) {
    assert_true(koma_sin(0) == 0 && koma_cos(0) == 1);
    assert_true(isnan(koma_sin(INFINITY)) && fabsf(koma_sin(3e38f)) <= 1);
    assert_true(koma_atan2(0, 0) == 0 && koma_atan2(0, -1) == KOMA_PI);
    assert_true(koma_exp2(10) == 1024 && koma_exp2(-1000) == 0 && isinf(koma_exp2(1000)));
    assert_true(koma_pow(0, 2) == 0 && koma_pow(0, 0) == 1 && isnan(koma_pow(-1, 0.5f)));
    assert_true(koma_vec2_normalize(koma_xy(0, 0)).x == 0);
}

TEST(random_integers_cover_their_range_evenly) {
    koma_rng rng = koma_rng_seed(0);
    int counts[5] = {0};
    for (int i = 0; i < 50000; i++) {
        int32_t value = koma_rng_int(&rng, -2, 2);
        assert_in_range(value + 2, 0, 4);
        counts[value + 2]++;
    }
    for (int i = 0; i < 5; i++) assert_in_range(counts[i], 9600, 10400);
    assert_int_equal(koma_rng_int(&rng, INT32_MAX, INT32_MAX), INT32_MAX);
    int32_t first = koma_rng_int(&rng, INT32_MIN, INT32_MAX);
    assert_int_not_equal(first, koma_rng_int(&rng, INT32_MIN, INT32_MAX));
}

static bool is_less(const void *item, uint64_t key) { return *(const uint8_t *)item < key; }

TEST(bisecting_finds_the_first_of_equal_items_or_the_gap) {
    static const uint8_t items[] = {1, 3, 3, 3, 4, 7, 7, 9};
    for (size_t count = 0; count <= KOMA_COUNT(items); count++) {
        for (uint64_t key = 0; key <= 10; key++) {
            size_t place = 0;
            while (place < count && items[place] < key) place++;
            assert_int_equal(koma_bisect(items, count, 1, key, is_less), place);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_are_accurate_and_give_the_same_bits_on_every_target),
        cmocka_unit_test(edge_cases_have_plain_answers),
        cmocka_unit_test(random_integers_cover_their_range_evenly),
        cmocka_unit_test(bisecting_finds_the_first_of_equal_items_or_the_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
