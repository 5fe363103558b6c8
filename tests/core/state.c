#include "rig.h"

#include <koma/state.h>

typedef struct {
    bool hot;
    koma_vec2 at;
} spark;

typedef struct {
    uint8_t lives;
    int64_t score;
    uint32_t texture;
    KOMA_POOL(spark, 1000) sparks;
} world;

KOMA_TYPE(spark_type, spark, KOMA_FIELD(spark, hot), KOMA_FIELD(spark, at));
KOMA_TYPE(world_type, world, KOMA_FIELD(world, lives), KOMA_FIELD(world, score),
          KOMA_TRANSIENT_FIELD(world, texture), KOMA_POOL_FIELD(world, sparks, spark_type));

static void tick(koma_engine *k, void *state, void *arg) {
    (void)arg;
    world *w = state;
    w->score += koma_random_int(k, 0, 9);
    koma_pool_each (item, &w->sparks) {
        if (koma_random_chance(k, 0.02f)) koma_pool_remove(&w->sparks, item);
    }
    spark *added = koma_pool_add(&w->sparks);
    added->at.x = koma_random_float(k, 0, 1);
}

static void start(koma_engine *k, void *state, void *data) {
    (void)data;
    koma_hook_add(k, KOMA_ON_TICK, tick, state, 0);
}

static const koma_plugin game = {.abi = KOMA_ABI,
                                 .name = "game",
                                 .state_size = sizeof(world),
                                 .state_type = &world_type,
                                 .start = start};
static const koma_plugin plain = {.abi = KOMA_ABI, .name = "plain", .state_size = 8};

static world *start_game(test_rig *rig, const char *seed) {
    rig_start(rig,
              (koma_engine_desc){.plugins = KOMA_PLUGINS(&game), .settings = KOMA_NAMES(seed)});
    return koma_block_find(rig->k, "game")->memory;
}

TEST(one_seed_gives_one_hash_in_engines_that_run_side_by_side) {
    test_rig a = {0}, b = {0}, c = {0};
    start_game(&a, "loop.seed=1");
    start_game(&b, "loop.seed=1");
    start_game(&c, "loop.seed=2");
    for (int i = 0; i < 100; i++) rig_ticks(&a, 1), rig_ticks(&b, 1), rig_ticks(&c, 1);
    assert_int_equal(koma_state_hash(a.k), UINT64_C(0xc1b95a397f869275));
    assert_int_equal(koma_state_hash(b.k), koma_state_hash(a.k));
    assert_int_not_equal(koma_state_hash(c.k), koma_state_hash(a.k));
    rig_stop(&a), rig_stop(&b), rig_stop(&c);
}

TEST(a_hash_covers_fields_and_not_padding_transients_or_dead_items) {
    test_rig rig = {0};
    world *w = start_game(&rig, "loop.seed=1");
    rig_ticks(&rig, 3);
    uint64_t hash = koma_state_hash(rig.k);
    ((uint8_t *)w)[1] = ((uint8_t *)w->sparks.items)[1] = 0xff;
    w->texture = 5;
    w->sparks.items[500].hot = true;
    assert_int_equal(koma_state_hash(rig.k), hash);
    w->sparks.items[0].hot = true;
    assert_int_not_equal(koma_state_hash(rig.k), hash);
    rig_stop(&rig);
}

TEST(an_undescribed_block_is_hashed_as_bytes_once_it_is_used) {
    test_rig rig = {0};
    start_game(&rig, "loop.seed=1");
    uint64_t hash = koma_state_hash(rig.k);
    assert_true(koma_plugin_start(rig.k, &plain));
    assert_int_equal(koma_state_hash(rig.k), hash);
    ((uint8_t *)koma_block_find(rig.k, "plain")->memory)[7] = 1;
    assert_int_not_equal(koma_state_hash(rig.k), hash);
    rig_stop(&rig);
}

typedef struct {
    int32_t a, b, c;
} triple;
KOMA_TYPE(no_middle, triple, KOMA_FIELD(triple, a), KOMA_FIELD(triple, c));
KOMA_TYPE(no_end, triple, KOMA_FIELD(triple, a), KOMA_FIELD(triple, b));
KOMA_TYPE(twice, triple, KOMA_FIELD(triple, a), KOMA_FIELD(triple, a));

TEST(a_description_that_forgets_a_field_is_refused) {
    koma_error error;
    assert_false(koma_type_check(&no_middle, &error));
    assert_string_equal(error.message, "the description of triple skips a field before c");
    assert_false(koma_type_check(&no_end, &error));
    assert_contains(error.message, "before its end");
    assert_false(koma_type_check(&twice, &error));
    assert_contains(error.message, "triple.a is described out of order");
}

TEST(a_restored_game_plays_on_as_it_did) {
    test_rig rig = {0};
    start_game(&rig, "loop.seed=7");
    koma_snapshot snapshot = {0};
    for (int round = 0; round < 20; round++) {
        assert_true(koma_snapshot_save(rig.k, &snapshot));
        assert_true(snapshot.bytes.count < sizeof(world) / 10);
        rig_ticks(&rig, round);
        uint64_t hash = koma_state_hash(rig.k);
        rig_ticks(&rig, 50);
        assert_true(koma_snapshot_restore(rig.k, &snapshot));
        assert_int_equal(koma_tick_number(rig.k), snapshot.tick);
        rig_ticks(&rig, round);
        assert_int_equal(koma_state_hash(rig.k), hash);
    }
    koma_snapshot_free(rig.k, &snapshot);
    rig_stop(&rig);
}

TEST(a_snapshot_fits_only_its_own_engine_and_plugins) {
    test_rig a = {0}, b = {0};
    start_game(&a, "loop.seed=1");
    start_game(&b, "loop.seed=1");
    koma_snapshot snapshot = {0};
    assert_true(koma_snapshot_save(a.k, &snapshot));
    assert_false(koma_snapshot_restore(b.k, &snapshot));
    assert_true(koma_plugin_start(a.k, &plain));
    assert_false(koma_snapshot_restore(a.k, &snapshot));
    assert_contains(koma_last_error(a.k), "plugins have changed");
    koma_snapshot_free(a.k, &snapshot);
    rig_stop(&a), rig_stop(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_seed_gives_one_hash_in_engines_that_run_side_by_side),
        cmocka_unit_test(a_hash_covers_fields_and_not_padding_transients_or_dead_items),
        cmocka_unit_test(an_undescribed_block_is_hashed_as_bytes_once_it_is_used),
        cmocka_unit_test(a_description_that_forgets_a_field_is_refused),
        cmocka_unit_test(a_restored_game_plays_on_as_it_did),
        cmocka_unit_test(a_snapshot_fits_only_its_own_engine_and_plugins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
