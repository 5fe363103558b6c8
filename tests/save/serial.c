#include "rig.h"

#include <koma/serial.h>

typedef struct {
    int16_t health;
    koma_vec2 at;
} foe;

typedef struct {
    bool awake;
    int32_t coins;
    float speed;
    uint8_t keys[4];
    char name[8];
    uint32_t texture;
    KOMA_POOL(foe, 8) foes;
} first;

KOMA_TYPE(foe_type, foe, KOMA_FIELD(foe, health), KOMA_FIELD(foe, at));
KOMA_TYPE(first_type, first, KOMA_FIELD(first, awake), KOMA_FIELD(first, coins),
          KOMA_FIELD(first, speed), KOMA_FIELD(first, keys), KOMA_FIELD(first, name),
          KOMA_TRANSIENT_FIELD(first, texture), KOMA_POOL_FIELD(first, foes, foe_type));

// Three foes, of which the second is gone.
static first sample(void) {
    first value = {true, -300, 2.5f, {1, 2, 3, 4}, "Marisa", 77, {{0}, {{0}}, {{0}}}};
    for (int16_t i = 1; i <= 3; i++) *koma_pool_add(&value.foes) = (foe){i, {i, -i}};
    koma_pool_remove(&value.foes, &value.foes.items[1]);
    return value;
}

static koma_buffer sample_bytes(void) {
    koma_buffer bytes = {0};
    first value = sample();
    assert_true(koma_serial_write(NULL, &bytes, &first_type, &value));
    return bytes;
}

static bool migrate(const koma_type *type, void *value, koma_error *error) {
    koma_buffer bytes = sample_bytes();
    bool read = koma_serial_read(bytes.items, bytes.count, type, value, error);
    koma_free(NULL, bytes.items);
    return read;
}

TEST(a_value_comes_back_whatever_it_is_read_over) {
    first expected = sample(), value;
    memset(&value, 0x5a, sizeof value);
    assert_true(migrate(&first_type, &value, NULL));
    assert_int_equal(koma_type_hash(&first_type, &value), koma_type_hash(&first_type, &expected));
    assert_int_equal(value.texture, 0x5a5a5a5a);
}

typedef struct {
    koma_vec2 at;
    uint32_t armour;
    double health;
} later_foe;

typedef struct {
    KOMA_POOL(later_foe, 20) foes;
    int64_t coins;
    uint32_t lives;
    uint16_t keys[6];
    char name[4];
    int8_t speed;
} later;

KOMA_TYPE(later_foe_type, later_foe, KOMA_FIELD(later_foe, at), KOMA_FIELD(later_foe, armour),
          KOMA_FIELD(later_foe, health));
KOMA_TYPE(later_type, later, KOMA_POOL_FIELD(later, foes, later_foe_type), KOMA_FIELD(later, coins),
          KOMA_FIELD(later, lives), KOMA_FIELD(later, keys), KOMA_FIELD(later, name),
          KOMA_FIELD(later, speed));

TEST(fields_may_be_added_removed_reordered_resized_and_retyped) {
    later value = {.lives = 3, .keys = {9, 9, 9, 9, 9, 9}};
    koma_pool_add(&value.foes)->armour = 5;
    assert_true(migrate(&later_type, &value, NULL));
    assert_int_equal(value.coins, -300);
    assert_int_equal(value.lives, 3);
    assert_int_equal(value.speed, 3);
    assert_memory_equal(value.keys, ((uint16_t[]){1, 2, 3, 4, 9, 9}), sizeof value.keys);
    assert_string_equal(value.name, "Mar");
    assert_int_equal(koma_pool_count(&value.foes), 2);
    assert_int_equal(value.foes.items[0].armour, 0);
    const later_foe *third = koma_pool_get(&value.foes, ((koma_id){2, 1}));
    assert_true(third && third->health == 3 && third->at.y == -3);
    assert_ptr_equal(koma_pool_add(&value.foes), &value.foes.items[1]);
}

typedef struct {
    bool awake;
    uint32_t coins;
} unsigned_coins;
typedef struct {
    KOMA_POOL(foe, 2) foes;
} small_pool;
typedef struct {
    foe coins;
} struct_coins;

KOMA_TYPE(unsigned_type, unsigned_coins, KOMA_FIELD(unsigned_coins, awake),
          KOMA_FIELD(unsigned_coins, coins));
KOMA_TYPE(small_type, small_pool, KOMA_POOL_FIELD(small_pool, foes, foe_type));
KOMA_TYPE(struct_type, struct_coins, KOMA_STRUCT_FIELD(struct_coins, coins, foe_type));

TEST(what_would_be_lost_is_named_and_nothing_changes) {
    koma_error error;
    unsigned_coins value = {false, 1};
    assert_false(migrate(&unsigned_type, &value, &error));
    assert_string_equal(error.message,
                        "unsigned_coins.coins was -300, which its new type cannot hold");
    assert_false(value.awake);
    assert_false(migrate(&small_type, &(small_pool){.foes.head = {0}}, &error));
    assert_contains(error.message, "had 3 items, but now has room for 2");
    assert_false(migrate(&struct_type, &(struct_coins){.coins = {0}}, &error));
    assert_contains(error.message, "struct_coins.coins was of a type that cannot be converted");
}

// Reads one number of one type as another.
static bool convert(koma_kind from_kind, uint32_t from_size, const void *from, koma_kind kind,
                    uint32_t size, void *to) {
    koma_field old = {"n", from_kind, from_size, .size = from_size};
    koma_field new = {"n", kind, size, .size = size};
    koma_buffer bytes = {0};
    assert_true(koma_serial_write(NULL, &bytes, &(koma_type){"t", from_size, &old, 1}, from));
    bool fits =
        koma_serial_read(bytes.items, bytes.count, &(koma_type){"t", size, &new, 1}, to, NULL);
    koma_free(NULL, bytes.items);
    return fits;
}

TEST(numbers_convert_up_to_the_very_limits) {
    for (int32_t n = -130; n <= 257; n++) {
        int8_t narrow = 0;
        uint8_t byte = 0;
        assert_int_equal(convert(KOMA_KIND_INT, 4, &n, KOMA_KIND_INT, 1, &narrow), n == (int8_t)n);
        assert_int_equal(convert(KOMA_KIND_INT, 4, &n, KOMA_KIND_UINT, 1, &byte), n == (uint8_t)n);
        assert_true(narrow == (n == (int8_t)n ? n : 0) && byte == (n == (uint8_t)n ? n : 0));
    }
    int64_t wide;
    float real;
    assert_false(convert(KOMA_KIND_UINT, 8, &(uint64_t){UINT64_MAX}, KOMA_KIND_INT, 8, &wide));
    assert_false(convert(KOMA_KIND_FLOAT, 8, &(double){NAN}, KOMA_KIND_INT, 8, &wide));
    assert_false(convert(KOMA_KIND_FLOAT, 8, &(double){1e300}, KOMA_KIND_FLOAT, 4, &real));
    assert_true(convert(KOMA_KIND_FLOAT, 8, &(double){-0x1p63}, KOMA_KIND_INT, 8, &wide));
    assert_true(wide == INT64_MIN);
}

TEST(damaged_bytes_change_nothing_or_leave_a_sound_value) {
    koma_buffer bytes = sample_bytes();
    koma_rng rng = koma_rng_seed(3);
    int accepted = 0;
    for (int i = 0; i < 20000; i++) {
        uint8_t *byte = &bytes.items[koma_rng_int(&rng, 0, (int32_t)bytes.count - 1)], was = *byte;
        *byte = (uint8_t)koma_rng_next(&rng);
        size_t size = i % 8 ? bytes.count : (size_t)koma_rng_int(&rng, 0, (int32_t)bytes.count);
        static const first zeros;
        first value;
        memset(&value, 0, sizeof value);
        if (koma_serial_read(bytes.items, size, &first_type, &value, NULL))
            accepted++;
        else
            assert_memory_equal(&value, &zeros, sizeof value);
        assert_in_range(value.foes.head.used, 0, 8);
        assert_in_range(*(uint8_t *)&value.awake, 0, 1);
        *byte = was;
    }
    assert_in_range(accepted, 1000, 19000);
    koma_free(NULL, bytes.items);
}

static const koma_plugin described = {KOMA_ABI, "described", .state_size = sizeof(first),
                                      .state_type = &first_type};
static const koma_plugin plain = {KOMA_ABI, "plain", .state_size = 16};

static void *memory_of(const test_rig *rig, const char *name) {
    return koma_block_find(rig->k, name)->memory;
}

TEST(the_first_field_that_differs_is_named) {
    test_rig left = {0}, right = {0};
    koma_engine_desc desc = {.plugins = KOMA_PLUGINS(&described, &plain)};
    rig_start(&left, desc);
    rig_start(&right, desc);
    first *a = memory_of(&left, "described"), *b = memory_of(&right, "described");
    *a = *b = sample();
    b->texture++;
    b->foes.items[5].health++;
    koma_difference found;
    assert_false(koma_state_differs(left.k, right.k, &found));

    ((uint8_t *)memory_of(&right, "plain"))[12] = 7;
    assert_true(koma_state_differs(left.k, right.k, &found));
    assert_string_equal(found.field, "plain, byte 12");
    b->foes.items[2].at.y = 0.25f;
    assert_true(koma_state_differs(left.k, right.k, &found));
    assert_string_equal(found.plugin, "described");
    assert_string_equal(found.field, "described.foes.items[2].at[1]");
    assert_string_equal(found.left, "-3");
    assert_string_equal(found.right, "0.25");
    rig_stop(&left);
    rig_stop(&right);
}

TEST(undescribed_state_survives_a_reload_but_saving_it_names_the_fix) {
    test_rig rig = {0};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(&plain)});
    uint8_t *state = memory_of(&rig, "plain");
    state[3] = 1;
    koma_buffer bytes = {0};
    koma_transfer save = {.kind = KOMA_TRANSFER_SAVE}, reload = {.kind = KOMA_TRANSFER_RELOAD};
    assert_false(koma_state_export(k, &save, &bytes));
    assert_contains(save.error.message, "the state of plain has no description");
    assert_contains(save.error.message, "KOMA_TYPE");
    assert_int_equal(bytes.count, 0);

    assert_true(koma_state_export(k, &reload, &bytes));
    state[3] = 2;
    assert_false(koma_state_import(k, &save, bytes.items, bytes.count));
    assert_true(koma_state_import(k, &reload, bytes.items, bytes.count));
    assert_int_equal(state[3], 1);
    koma_free(koma_engine_allocator(k), bytes.items);
    rig_stop(&rig);
}

TEST(an_import_that_fails_in_a_later_block_changes_no_earlier_one) {
    test_rig rig = {0};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(&described)});
    koma_buffer bytes = {0};
    koma_transfer save = {.kind = KOMA_TRANSFER_SAVE};
    assert_true(koma_state_export(k, &save, &bytes));
    *(first *)memory_of(&rig, "described") = sample();
    uint64_t hash = koma_state_hash(k);
    assert_false(koma_state_import(k, &save, bytes.items, bytes.count - 1));
    assert_int_equal(koma_state_hash(k), hash);
    koma_free(koma_engine_allocator(k), bytes.items);
    rig_stop(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_comes_back_whatever_it_is_read_over),
        cmocka_unit_test(fields_may_be_added_removed_reordered_resized_and_retyped),
        cmocka_unit_test(what_would_be_lost_is_named_and_nothing_changes),
        cmocka_unit_test(numbers_convert_up_to_the_very_limits),
        cmocka_unit_test(damaged_bytes_change_nothing_or_leave_a_sound_value),
        cmocka_unit_test(the_first_field_that_differs_is_named),
        cmocka_unit_test(undescribed_state_survives_a_reload_but_saving_it_names_the_fix),
        cmocka_unit_test(an_import_that_fails_in_a_later_block_changes_no_earlier_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
