#include "rig.h"

#include <koma/state.h>

static void log_message(koma_engine *k, void *user, void *arg) {
    (void)user;
    const koma_message *message = arg;
    koma_log(k, KOMA_LOG_INFO, "%s %.*s in %s at %d", message->channel, (int)message->size,
             (const char *)message->data, koma_world_now(k) == KOMA_SIM ? "sim" : "host",
             (int)koma_tick_number(k));
}

TEST(posts_reach_the_next_tick_once_and_in_order) {
    test_rig rig = {0};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){0});
    koma_post_listen(k, "menu", log_message, NULL);
    koma_post(k, "menu", "a", 1);
    koma_post(k, "unheard", NULL, 0);
    koma_post(k, "menu", "b", 1);
    rig_ticks(&rig, 2);
    assert_string_equal(rig.log, "menu a in sim at 0\nmenu b in sim at 0\n");
    rig_stop(&rig);
}

static void cause_effects(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    koma_cue(k, KOMA_CUE_ACT, "out", "save", 4);
    koma_cue(k, KOMA_CUE_SHOW, "out", "beep", 4);
    koma_quit(k);
}

TEST(a_replayed_tick_shows_but_does_not_act) {
    test_rig rig = {0};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){0});
    koma_hook_add(k, KOMA_ON_TICK, cause_effects, NULL, 0);
    koma_cue_listen(k, "out", log_message, NULL);
    koma_tick_with(k, (koma_tick_input){.mode = KOMA_TICK_SILENT});
    koma_tick_with(k, (koma_tick_input){.mode = KOMA_TICK_PLAYBACK});
    assert_true(koma_running(k));
    koma_tick(k);
    assert_false(koma_running(k));
    assert_string_equal(rig.log,
                        "out beep in host at 2\nout save in host at 3\nout beep in host at 3\n");
    rig_stop(&rig);
}

TEST(warm_ticks_allocate_nothing) {
    test_rig rig = {0};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){0});
    koma_hook_add(k, KOMA_ON_TICK, cause_effects, NULL, 0);
    size_t warm = 0;
    for (int i = 0; i < 100; i++) {
        if (i == 2) warm = rig.allocations;
        koma_post(k, "menu", "a", 1);
        koma_tick(k);
    }
    assert_int_equal(rig.allocations, warm);
    rig_stop(&rig);
}

static void take_random(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    koma_random_int(k, 0, 9);
}

static void read_clock(koma_engine *k, void *result, void *arg) {
    (void)arg;
    *(int64_t *)result = koma_now_ns(k);
}

TEST(a_call_from_the_wrong_world_is_named_once_and_changes_nothing) {
    test_rig rig = {.now_ns = 5};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){0});
    uint64_t hash = koma_state_hash(k);
    koma_hook_add(k, KOMA_ON_DRAW, take_random, NULL, 0);
    koma_render(k);
    koma_render(k);
    assert_int_equal(koma_state_hash(k), hash);
    assert_int_equal(koma_misuse_count(k), 2);
    assert_string_equal(rig.log, "koma cannot call koma_random_int from a draw\n");

    int64_t now = -1;
    koma_hook_add(k, KOMA_ON_TICK, read_clock, &now, 0);
    koma_tick(k);
    assert_int_equal(now, 0);
    assert_contains(rig.log, "koma_now_ns from a tick");
    rig_stop(&rig);
}

static void give_up(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    if (koma_tick_number(k) == 4) koma_fail(k, "the level has no exit");
}

TEST(a_game_that_fails_ends_with_its_message_and_status_1) {
    test_rig rig = {0};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){0});
    koma_hook_add(k, KOMA_ON_TICK, give_up, NULL, 0);
    assert_int_equal(koma_run(k), 1);
    assert_int_equal(koma_tick_number(k), 5);
    assert_string_equal(rig.log, "the level has no exit\n");
    rig_stop(&rig);
}

TEST(durations_are_whole_ticks) {
    test_rig rig = {0};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){0});
    assert_int_equal(koma_ticks_from_ms(k, 300), 18);
    assert_int_equal(koma_ticks_from_ms(k, 301), 19);
    assert_int_equal(koma_ticks_from_ms(k, 0), 0);
    rig_stop(&rig);
}

TEST(messages_unpack_whole_or_not_at_all_wherever_input_is_cut) {
    static const uint8_t payload[300] = {1};
    koma_buffer buffer = {0};
    size_t ends[3];
    for (size_t i = 0; i < 3; i++) {
        assert_true(koma_message_append(NULL, &buffer, &(koma_message){"c", payload, i * 150}));
        ends[i] = buffer.count;
    }
    for (size_t cut = 1; cut <= buffer.count; cut++) {
        uint8_t *exact = memcpy(koma_alloc(NULL, cut, 1), buffer.items, cut);
        koma_tick_input input = {.data = exact, .size = cut};
        size_t count = 0;
        for (koma_message message; koma_message_next(&input, &message); count++)
            assert_int_equal(message.size, count * 150);
        assert_int_equal(count, (cut >= ends[0]) + (cut >= ends[1]) + (cut >= ends[2]));
        koma_free(NULL, exact);
    }
    koma_free(NULL, buffer.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(posts_reach_the_next_tick_once_and_in_order),
        cmocka_unit_test(a_replayed_tick_shows_but_does_not_act),
        cmocka_unit_test(warm_ticks_allocate_nothing),
        cmocka_unit_test(a_call_from_the_wrong_world_is_named_once_and_changes_nothing),
        cmocka_unit_test(a_game_that_fails_ends_with_its_message_and_status_1),
        cmocka_unit_test(durations_are_whole_ticks),
        cmocka_unit_test(messages_unpack_whole_or_not_at_all_wherever_input_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
