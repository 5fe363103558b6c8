#include "test.h"

#include <koma/pool.h>
#include <koma/random.h>

enum { CAPACITY = 16, STEPS = 3000 };

typedef struct {
    int32_t value;
} thing;

typedef KOMA_POOL(thing, CAPACITY) thing_pool;

TEST(a_pool_agrees_with_a_list_of_everything_ever_added) {
    thing_pool pool = {0};
    static struct {
        koma_id id;
        bool alive;
    } added[STEPS];
    int32_t count = 0;
    uint32_t alive = 0;
    koma_rng rng = koma_rng_seed(5);
    for (int step = 0; step < STEPS; step++) {
        if (!count || koma_rng_int(&rng, 0, 2) == 0) {
            thing *item = koma_pool_add(&pool);
            assert_true((item != NULL) == (alive < CAPACITY));
            if (!item) continue;
            assert_int_equal(item->value, 0);
            item->value = count;
            added[count].id = koma_pool_id(&pool, item);
            added[count++].alive = true;
            alive++;
        } else {
            int32_t pick = koma_rng_int(&rng, count > 30 ? count - 30 : 0, count - 1);
            thing *item = koma_pool_get(&pool, added[pick].id);
            assert_int_equal(item ? item->value : -1, added[pick].alive ? pick : -1);
            koma_pool_remove(&pool, item);
            koma_pool_remove(&pool, item);
            alive -= added[pick].alive;
            added[pick].alive = false;
        }
        uint32_t seen = 0;
        koma_pool_each (item, &pool) seen += added[item->value].alive ? 1 : CAPACITY + 1;
        assert_int_equal(seen, alive);
        assert_int_equal(koma_pool_count(&pool), alive);
    }
}

TEST(a_zeroed_handle_names_nothing) {
    thing_pool pool = {0};
    assert_non_null(koma_pool_add(&pool));
    assert_null(koma_pool_get(&pool, (koma_id){0}));
}

TEST(a_damaged_free_list_gives_out_nothing_in_use_or_out_of_bounds) {
    thing_pool pool = {0};
    thing *first = koma_pool_add(&pool);
    pool.head.free = 1;
    assert_ptr_equal(koma_pool_add(&pool), first + 1);
    pool.head.free = 1000;
    assert_ptr_equal(koma_pool_add(&pool), first + 2);
}

TEST(clearing_empties_a_pool_and_its_old_handles_stay_stale) {
    thing_pool pool = {0};
    koma_id ids[CAPACITY];
    for (int i = 0; i < CAPACITY; i++) {
        thing *item = koma_pool_add(&pool);
        ids[i] = koma_pool_id(&pool, item);
    }
    koma_pool_clear(&pool);
    assert_int_equal(koma_pool_count(&pool), 0);
    for (int i = 0; i < CAPACITY; i++) assert_non_null(koma_pool_add(&pool));
    for (int i = 0; i < CAPACITY; i++) assert_null(koma_pool_get(&pool, ids[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pool_agrees_with_a_list_of_everything_ever_added),
        cmocka_unit_test(a_zeroed_handle_names_nothing),
        cmocka_unit_test(clearing_empties_a_pool_and_its_old_handles_stay_stale),
        cmocka_unit_test(a_damaged_free_list_gives_out_nothing_in_use_or_out_of_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
