// What the input plugin posts, and how its state fares under rewinds, peers and damage.
#include "watch.h"

static uint64_t input_hash(koma_engine *k) { return koma_block_hash(koma_block_find(k, "input")); }

static const koma_key some_keys[] = {KOMA_KEY_LEFT, KOMA_KEY_RIGHT, KOMA_KEY_UP, KOMA_KEY_SPACE};

// Presses or releases a key on one tick in `odds`.
static void type_at_random(koma_engine *k, koma_rng *rng, unsigned *held, int odds) {
    if (koma_rng_int(rng, 1, odds) != 1) return;
    int which = koma_rng_int(rng, 0, KOMA_COUNT(some_keys) - 1);
    *held ^= 1u << which;
    (*held & 1u << which ? key_down : key_up)(k, some_keys[which]);
}

TEST(state_is_all_zeros_at_rest_and_holding_posts_nothing) {
    watch w;
    koma_engine *k = watch_start(&w, "move");
    key_down(k, KOMA_KEY_Q);
    rig_ticks(&w.rig, 10);
    assert_true(w.posted == 0 && input_hash(k) == 0);
    key_down(k, KOMA_KEY_UP);
    rig_ticks(&w.rig, 100);
    assert_true(w.posted == 8 && input_hash(k) != 0);
    key_up(k, KOMA_KEY_UP);
    rig_ticks(&w.rig, 1);
    assert_int_equal(input_hash(k), 0);
    rig_stop(&w.rig);
}

TEST(hour_of_five_key_changes_a_second_posts_under_150_kb_without_allocating) {
    watch w;
    koma_engine *k = watch_start(&w, "move");
    koma_rng rng = koma_rng_seed(2);
    unsigned held = 0;
    size_t warm = 0;
    for (int tick = 0; tick < 216000; tick++) {
        type_at_random(k, &rng, &held, 12);
        koma_tick(k);
        if (tick == 1000) warm = w.rig.allocations;
    }
    assert_in_range(w.posted, 100000, 150000);
    assert_int_equal(w.rig.allocations, warm);
    rig_stop(&w.rig);
}

TEST(posts_give_the_same_hashes_under_other_bindings) {
    watch player, viewer;
    koma_engine *live = watch_start(&player, "move"), *copy = watch_start(&viewer, "move");
    koma_input_bind(copy, "extra", "Space");
    koma_input_rebind(copy, "move", "I/J/K/L");
    koma_rng rng = koma_rng_seed(3);
    unsigned held = 0;
    for (int tick = 0; tick < 2000; tick++) {
        type_at_random(live, &rng, &held, 2);
        if (tick % 7 == 0) pad_axis(live, 0, KOMA_PAD_LEFT_Y, koma_rng_float(&rng, -1, 1));
        if (tick % 9 == 0) mouse_to(live, koma_rng_float(&rng, -50, 900), 4);
        key_tap(copy, KOMA_KEY_I);
        koma_tick_input input = koma_tick_sample(live);
        koma_tick_with(live, input);
        input.mode = KOMA_TICK_PLAYBACK;
        koma_tick_with(copy, input);
        assert_int_equal(koma_state_hash(live), koma_state_hash(copy));
    }
    assert_true(player.presses > 10 && viewer.presses == player.presses);
    // What the viewer tapped while watching is gone when they take over.
    assert_false(watch_next(&viewer).down);
    rig_stop(&player.rig);
    rig_stop(&viewer.rig);
}

TEST(bytes_of_a_post_are_pinned) {
    watch w;
    koma_engine *k = watch_start(&w, "move");
    key_down(k, KOMA_KEY_LEFT);
    mouse_to(k, 1.5f, -2);
    static const uint8_t expected[] = {'i',  'n',  0,    14,   0x04, 0x0c, 0x00, 0x4b, 0x85,
                                       0x89, 0x79, 0x5f, 0x7f, 0x01, 0x80, 0xff, 0xfd, 0x7f};
    koma_tick_input input = koma_tick_sample(k);
    assert_int_equal(input.size, sizeof expected);
    assert_memory_equal(input.data, expected, sizeof expected);
    rig_stop(&w.rig);
}

TEST(state_follows_the_devices_again_after_a_rewind) {
    watch w;
    koma_engine *k = watch_start(&w, "move");
    koma_snapshot snapshot = {0};
    key_down(k, KOMA_KEY_LEFT);
    watch_next(&w);
    assert_true(koma_snapshot_save(k, &snapshot));
    key_up(k, KOMA_KEY_LEFT);
    key_down(k, KOMA_KEY_DOWN);
    rig_ticks(&w.rig, 5);
    assert_true(koma_snapshot_restore(k, &snapshot));
    assert_true(koma_input_axis(k, "move") == -1);
    assert_true(watch_next(&w).x == 0 && w.seen.y == 1);
    koma_snapshot_free(k, &snapshot);
    rig_stop(&w.rig);
}

TEST(loaded_state_keeps_its_pointer_and_releases_actions_unknown_here) {
    watch saver, loader;
    koma_engine *from = watch_start(&saver, "move"), *to = watch_start(&loader, "pointer");
    koma_input_inject(from, "p3.secret", koma_xy(1, 0));
    mouse_to(from, 40, 50);
    koma_tick(from);
    const koma_block *block = koma_block_find(from, "input");
    memcpy(koma_block_find(to, "input")->memory, block->memory, block->size);
    assert_true(!watch_next(&loader).changed && loader.seen.value.x == 40);
    koma_input_bind(to, "secret", "");
    assert_false(koma_input_down(to, "p3.secret"));
    rig_stop(&saver.rig);
    rig_stop(&loader.rig);
}

typedef struct {
    uint8_t bytes[128];
    size_t size;
} packet;

static packet take_packet(koma_engine *k) {
    koma_tick_input input = koma_tick_sample(k);
    packet taken = {.size = input.size};
    if (input.size) memcpy(taken.bytes, input.data, input.size);
    return taken;
}

static void tick_joined(koma_engine *k, packet first, const packet *second) {
    memcpy(first.bytes + first.size, second->bytes, second->size);
    koma_tick_with(k, (koma_tick_input){first.bytes, first.size + second->size, KOMA_TICK_LIVE});
}

TEST(two_peers_with_delayed_input_agree_and_keep_its_timing) {
    enum { DELAY = 3, TICKS = 2000 };
    watch one, two;
    koma_engine *peers[] = {watch_start(&one, "p2.move"), watch_start(&two, "p2.move")};
    koma_setting_set(peers[0], "input.player", "1");
    koma_setting_set(peers[1], "input.player", "2");
    packet queue[DELAY + 1][2] = {0};
    bool was_up[TICKS];
    koma_rng rng = koma_rng_seed(4);
    unsigned held[2] = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < 2; i++) {
            type_at_random(peers[i], &rng, &held[i], 2);
            queue[(tick + DELAY) % (DELAY + 1)][i] = take_packet(peers[i]);
        }
        was_up[tick] = held[1] & 4;
        const packet *due = queue[tick % (DELAY + 1)];
        tick_joined(peers[0], due[0], &due[1]);
        tick_joined(peers[1], due[1], &due[0]);
        assert_int_equal(koma_state_hash(peers[0]), koma_state_hash(peers[1]));
        if (tick >= DELAY) assert_int_equal(one.seen.y < 0, was_up[tick - DELAY]);
    }
    rig_stop(&one.rig);
    rig_stop(&two.rig);
}

TEST(damaged_posts_are_harmless_and_soon_corrected) {
    watch w;
    koma_engine *k = watch_start(&w, "move");
    koma_rng rng = koma_rng_seed(5);
    for (int round = 0; round < 2000; round++) {
        uint8_t bytes[400] = {0x85, 0x0c, 0x00, 0x4b};
        for (size_t i = round % 2 ? 4 : 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)(koma_rng_next(&rng) & (round % 3 || i % 4 ? 0xff : 0x45));
        koma_post(k, "in", bytes, (size_t)koma_rng_int(&rng, 0, sizeof bytes));
        assert_true(koma_vec2_length(watch_next(&w).vector) < 1.001f);
        assert_true(fabsf(koma_input_axis(k, "move")) <= 1);
        rig_ticks(&w.rig, 2);
        assert_int_equal(input_hash(k), 0);
    }
    rig_stop(&w.rig);
}

TEST(events_with_impossible_numbers_are_ignored) {
    watch w;
    koma_engine *k = watch_start(&w, "move");
    key_down(k, (koma_key)9999);
    pad_button(k, -1, KOMA_PAD_UP, true);
    pad_button(k, 0, 99, true);
    pad_axis(k, KOMA_MAX_PADS, 0, 1);
    pad_axis(k, 0, KOMA_PAD_LEFT_X, NAN);
    mouse_to(k, INFINITY, 0);
    rig_ticks(&w.rig, 2);
    assert_int_equal(w.posted, 0);
    rig_stop(&w.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(state_is_all_zeros_at_rest_and_holding_posts_nothing),
        cmocka_unit_test(hour_of_five_key_changes_a_second_posts_under_150_kb_without_allocating),
        cmocka_unit_test(posts_give_the_same_hashes_under_other_bindings),
        cmocka_unit_test(bytes_of_a_post_are_pinned),
        cmocka_unit_test(state_follows_the_devices_again_after_a_rewind),
        cmocka_unit_test(loaded_state_keeps_its_pointer_and_releases_actions_unknown_here),
        cmocka_unit_test(two_peers_with_delayed_input_agree_and_keep_its_timing),
        cmocka_unit_test(damaged_posts_are_harmless_and_soon_corrected),
        cmocka_unit_test(events_with_impossible_numbers_are_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
