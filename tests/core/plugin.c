#include "rig.h"

#include <koma/command.h>
#include <koma/setting.h>
#include <koma/state.h>

#define PLUGIN(...) (&(koma_plugin){.abi = KOMA_ABI, .name = __VA_ARGS__})

static void announce(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    koma_log(k, KOMA_LOG_INFO, "%s", koma_plugin_current(k));
}

static const char *refusal(koma_engine_desc desc) {
    static test_rig rig;
    rig = (test_rig){0};
    assert_null(rig_try(&rig, desc));
    assert_int_equal(rig.live, 0);
    return rig.error.message;
}

TEST(order_is_needs_then_priority_then_name_however_they_are_given) {
    const koma_plugin *plugins[] = {
        PLUGIN("a", .needs = KOMA_NAMES("z"), .start = announce),
        PLUGIN("b", .needs = KOMA_NAMES("?absent"), .start = announce),
        PLUGIN("c", .needs = KOMA_NAMES("?a"), .priority = -5, .start = announce),
        PLUGIN("late", .priority = 1, .start = announce),
        PLUGIN("y", .priority = -1, .start = announce),
        PLUGIN("z", .start = announce),
        NULL,
    };
    koma_rng rng = koma_rng_seed(1);
    for (int round = 0; round < 50; round++) {
        int other = koma_rng_int(&rng, 0, 5);
        const koma_plugin *first = plugins[0];
        plugins[0] = plugins[other];
        plugins[other] = first;
        test_rig rig = {0};
        rig_start(&rig, (koma_engine_desc){.plugins = plugins});
        assert_string_equal(rig.log, "y\nb\nz\na\nc\nlate\n");
        rig_stop(&rig);
    }
}

TEST(plugins_stop_in_reverse) {
    test_rig rig = {0};
    rig_start(&rig, (koma_engine_desc){
                        KOMA_PLUGINS(PLUGIN("a", .stop = announce), PLUGIN("b", .stop = announce)),
                        .find = NULL});
    rig_stop(&rig);
    assert_string_equal(rig.log, "b\na\n");
}

TEST(a_missing_or_switched_off_need_is_named) {
    const koma_plugin *game = PLUGIN("game", .needs = KOMA_NAMES("physics"));
    assert_string_equal(refusal((koma_engine_desc){.plugins = KOMA_PLUGINS(game)}),
                        "the game plugin needs physics, which is missing");
    assert_string_equal(refusal((koma_engine_desc){.plugins = KOMA_PLUGINS(game, PLUGIN("physics")),
                                                   .without = KOMA_NAMES("physics")}),
                        "the game plugin needs physics, which is switched off");
}

TEST(a_cycle_names_its_members_and_no_others) {
    const koma_plugin *const *plugins = KOMA_PLUGINS(PLUGIN("a", .needs = KOMA_NAMES("egg")),
                                                     PLUGIN("egg", .needs = KOMA_NAMES("hen")),
                                                     PLUGIN("hen", .needs = KOMA_NAMES("egg")));
    assert_contains(refusal((koma_engine_desc){.plugins = plugins}),
                    "cycle: egg needs hen needs egg");
}

TEST(a_newer_abi_or_a_repeated_name_is_refused) {
    const koma_plugin future = {.abi = KOMA_ABI + 1, .name = "future"};
    assert_contains(refusal((koma_engine_desc){.plugins = KOMA_PLUGINS(&future)}),
                    "the future plugin was built for a newer engine");
    assert_contains(
        refusal((koma_engine_desc){.plugins = KOMA_PLUGINS(PLUGIN("twin"), PLUGIN("twin"))}),
        "two plugins are called twin");
}

static void say_tick(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    koma_log(k, KOMA_LOG_INFO, "%s ticks", koma_plugin_current(k));
}

static bool do_nothing(koma_engine *k, void *user, const char *text) {
    (void)k, (void)user, (void)text;
    return true;
}

static void register_everything(koma_engine *k, void *state, void *data) {
    (void)state;
    koma_hook_add(k, KOMA_ON_TICK, say_tick, NULL, 0);
    koma_command_add(k, &(koma_command){.name = "jump", .run = do_nothing});
    koma_setting_add(k, &(koma_setting){.name = "busy.on", .boolean = data});
}

static void register_then_fail(koma_engine *k, void *state, void *data) {
    register_everything(k, state, data);
    koma_fail(k, "no luck");
}

static void assert_nothing_registered(test_rig *rig) {
    rig->log[0] = '\0';
    rig_ticks(rig, 1);
    assert_string_equal(rig->log, "");
    assert_null(koma_command_find(rig->k, "jump"));
    assert_null(koma_setting_find(rig->k, "busy.on"));
    assert_null(koma_block_find(rig->k, "busy"));
    assert_null(koma_plugin_at(rig->k, 0));
}

TEST(a_start_that_fails_halfway_leaves_nothing) {
    test_rig rig = {0};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){0});
    koma_snapshot snapshot = {0};
    assert_true(koma_snapshot_save(k, &snapshot));
    assert_false(koma_plugin_start(k, PLUGIN("busy", .state_size = 4, .data_size = 1,
                                             .start = register_then_fail, .stop = announce)));
    assert_string_equal(rig.log, "busy\nbusy cannot start: no luck\n");
    assert_nothing_registered(&rig);
    assert_true(koma_running(k));
    assert_true(koma_snapshot_restore(k, &snapshot));
    koma_snapshot_free(k, &snapshot);
    rig_stop(&rig);
}

TEST(a_plugin_switches_off_and_on_while_running) {
    const koma_plugin *busy =
        PLUGIN("busy", .state_size = 4, .data_size = 1, .start = register_everything);
    test_rig rig = {0};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(busy)});
    assert_true(koma_setting_set(k, "busy.on", "yes"));
    assert_true(koma_plugin_stop(k, "busy"));
    assert_nothing_registered(&rig);

    assert_null(koma_plugin_data(k, busy, KOMA_ANY_WORLD, "busy_jump"));
    assert_string_equal(koma_last_error(k), "koma called busy_jump, but the busy plugin is off");

    assert_true(koma_plugin_start(k, busy));
    assert_true(*(bool *)koma_plugin_data(k, busy, KOMA_ANY_WORLD, "busy_jump"));
    rig_ticks(&rig, 1);
    assert_contains(rig.log, "busy ticks");
    rig_stop(&rig);
}

TEST(a_plugin_that_another_needs_cannot_stop) {
    test_rig rig = {0};
    const koma_plugin *const *plugins =
        KOMA_PLUGINS(PLUGIN("base"), PLUGIN("game", .needs = KOMA_NAMES("base")));
    koma_engine *k = rig_start(&rig, (koma_engine_desc){.plugins = plugins});
    assert_false(koma_plugin_stop(k, "base"));
    assert_string_equal(koma_last_error(k), "the base plugin cannot stop: game needs it");
    rig_stop(&rig);
}

TEST(each_allocation_of_a_start_may_fail) {
    const koma_plugin *busy = PLUGIN("busy", .settings = KOMA_NAMES("loop.seed=4"), .state_size = 4,
                                     .data_size = 1, .start = register_everything);
    size_t failures = 0;
    for (bool started = false; !started;) {
        test_rig rig = {.fail_at = failures + 1};
        started = rig_try(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(busy),
                                                   .settings = KOMA_NAMES("busy.on=1")});
        if (started) assert_true(rig.allocations < rig.fail_at);
        if (!started) assert_contains(rig.error.message, "out of memory");
        failures += !started;
        rig_stop(&rig);
    }
    assert_true(failures > 20);
}

TEST(an_engine_runs_in_one_block_of_memory) {
    static unsigned char memory[16 << 10];
    koma_arena arena = {memory, sizeof memory, 0};
    const koma_plugin *game = PLUGIN("game", .state_size = 64);
    koma_engine *k =
        koma_engine_create(&(koma_engine_desc){.plugins = KOMA_PLUGINS(game),
                                               .allocator = koma_arena_allocator(&arena)},
                           NULL);
    assert_non_null(k);
    const unsigned char *state = koma_block_find(k, "game")->memory;
    assert_true(state > memory && state < memory + arena.used);
    koma_engine_destroy(k);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order_is_needs_then_priority_then_name_however_they_are_given),
        cmocka_unit_test(plugins_stop_in_reverse),
        cmocka_unit_test(a_missing_or_switched_off_need_is_named),
        cmocka_unit_test(a_cycle_names_its_members_and_no_others),
        cmocka_unit_test(a_newer_abi_or_a_repeated_name_is_refused),
        cmocka_unit_test(a_start_that_fails_halfway_leaves_nothing),
        cmocka_unit_test(a_plugin_switches_off_and_on_while_running),
        cmocka_unit_test(a_plugin_that_another_needs_cannot_stop),
        cmocka_unit_test(each_allocation_of_a_start_may_fail),
        cmocka_unit_test(an_engine_runs_in_one_block_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
