#include "press.h"
#include "toy_rig.h"

#include <koma/command.h>
#include <koma/serial.h>
#include <koma/setting.h>

enum { TICKS = 2000 };

// Plays with the bot, and notes the hash before each tick and after the last.
static void play_noting(test_rig *rig, uint64_t *hashes, int ticks) {
    for (int i = 0; i <= ticks; i++) {
        hashes[i] = koma_state_hash(rig->k);
        if (i < ticks) koma_tick(rig->k);
    }
}

TEST(a_seek_reaches_the_state_of_any_tick) {
    static uint64_t hashes[TICKS + 1];
    test_rig rig;
    koma_engine *k = toy_start(&rig, NULL, "toy.bot=on", "toy.bot_saves=on");
    play_noting(&rig, hashes, TICKS);
    koma_rng rng = koma_rng_seed(1);
    for (int i = 0; i < 300; i++) {
        int tick = koma_rng_int(&rng, 0, TICKS);
        assert_true(koma_replay_seek(k, (uint64_t)tick));
        assert_int_equal(koma_state_hash(k), hashes[tick]);
    }
    assert_true(koma_replay_seek(k, UINT64_MAX));
    assert_int_equal(koma_replay_measure(k).tick, TICKS);
    assert_string_equal(rig.log, "");
    rig_stop(&rig);
}

TEST(the_file_follows_rewinds) {
    test_rig rig;
    koma_path file = path_setting("replay.record", "rewound.krec");
    koma_engine *k = toy_start(&rig, NULL, "toy.bot=on", "toy.bot_saves=on", file.text);
    koma_rng rng = koma_rng_seed(2);
    for (int i = 0; i < 40; i++) {
        rig_ticks(&rig, koma_rng_int(&rng, 0, 200));
        uint64_t now = koma_replay_measure(k).tick, back = (uint64_t)koma_rng_int(&rng, 0, 150);
        assert_true(koma_replay_seek(k, now > back ? now - back : 0));
    }
    uint64_t ticks = koma_replay_measure(k).tick;
    koma_finish(k);
    koma_bytes bytes = read_scratch("rewound.krec");
    koma_recording recording = open_bytes(bytes);
    assert_true(recording.finished);
    assert_null(recording.change);
    assert_int_equal(recording.ticks, ticks);
    assert_int_equal(replayed_hash(&recording), koma_state_hash(k));
    koma_free(NULL, bytes.data);
    rig_stop(&rig);
}

TEST(a_snapshot_taken_and_restored_every_tick_gives_the_same_hashes) {
    static uint64_t hashes[501];
    test_rig rig;
    toy_start(&rig, NULL, "toy.bot=on");
    play_noting(&rig, hashes, 500);
    rig_stop(&rig);

    koma_engine *k = toy_start(&rig, NULL, "toy.bot=on");
    koma_snapshot snapshot = {0};
    for (int i = 0; i < 500; i++) {
        assert_true(koma_snapshot_save(k, &snapshot));
        // As rollback does: a guess at the input, and then the real one.
        koma_tick_with(k, (koma_tick_input){(const uint8_t *)"toy\0\1\2", 6, KOMA_TICK_SILENT});
        assert_true(koma_snapshot_restore(k, &snapshot));
        koma_tick_with(k, koma_tick_sample(k));
        assert_int_equal(koma_state_hash(k), hashes[i + 1]);
    }
    assert_null(koma_replay_log(k).change);
    assert_log_is_true(k);
    koma_snapshot_free(k, &snapshot);
    rig_stop(&rig);
}

TEST(the_log_stays_true_when_an_abandoned_future_is_restored) {
    test_rig rig;
    koma_engine *k = toy_start(&rig, NULL, "toy.bot=on");
    koma_snapshot future = {0};
    rig_ticks(&rig, 300);
    koma_snapshot_save(k, &future);
    koma_replay_seek(k, 100);
    rig_ticks(&rig, 400);
    assert_true(koma_snapshot_restore(k, &future));
    rig_ticks(&rig, 200);
    assert_contains(koma_replay_log(k).change, "another course");
    assert_log_is_true(k);
    koma_snapshot_free(k, &future);
    rig_stop(&rig);
}

static const koma_plugin ballast = {KOMA_ABI, "ballast", .state_size = 60000};

TEST(history_keeps_to_its_budget_and_still_reaches_the_start) {
    test_rig rig = {0};
    koma_engine_desc desc = toy_desc(NULL, KOMA_NAMES("toy.bot=on", "replay.history_mb=1"));
    desc.plugins = KOMA_PLUGINS(koma_plugin_entry(), koma_replay_plugin(), &ballast);
    koma_engine *k = rig_start(&rig, desc);
    rig_ticks(&rig, 7);
    uint64_t early = koma_state_hash(k);
    for (int i = 0; i < 100; i++) {
        rig_ticks(&rig, 60);
        assert_in_range(koma_replay_measure(k).history_bytes, 60000, 1 << 20);
    }
    assert_true(koma_replay_seek(k, 7));
    assert_int_equal(koma_state_hash(k), early);
    rig_stop(&rig);
}

TEST(with_no_history_going_back_is_refused) {
    test_rig rig;
    koma_engine *k = toy_start(&rig, NULL, "replay.history_mb=0");
    rig_ticks(&rig, 100);
    assert_false(koma_replay_seek(k, 50));
    assert_contains(rig.log, "replay.history_mb");
    assert_int_equal(koma_tick_number(k), 100);
    rig_stop(&rig);
}

TEST(holding_the_key_runs_time_back_and_letting_go_plays_on) {
    test_rig rig;
    koma_engine *k = toy_start(&rig, NULL, "toy.bot=on");
    assert_true(koma_plugin_start(k, koma_rewind_plugin()));
    assert_true(koma_plugin_start(k, koma_builtin_find("keys")));
    rig_steps(&rig, 300);
    uint64_t from = koma_tick_number(k);
    key_down(k, KOMA_KEY_BACKSPACE);
    rig_steps(&rig, 61);
    assert_int_equal(koma_tick_number(k), from - 75);
    key_up(k, KOMA_KEY_BACKSPACE);
    rig_steps(&rig, 10);
    assert_in_range(koma_tick_number(k), from - 66, from - 64);
    assert_log_is_true(k);

    from = koma_tick_number(k);
    assert_true(koma_command_run(k, "rewind 0.5"));
    assert_int_equal(koma_tick_number(k), from - 30);
    assert_false(koma_command_run(k, "rewind far"));
    rig_stop(&rig);
}

TEST(indexing_leaves_the_playback_where_it_was) {
    static uint64_t hashes[TICKS + 1];
    test_rig rig, viewer;
    toy_start(&rig, NULL, "toy.bot=on", "toy.bot_saves=on");
    play_noting(&rig, hashes, TICKS);
    koma_recording log = koma_replay_log(rig.k);
    koma_engine *k = toy_start(&viewer, &log, "replay.always=false");
    assert_true(koma_replay_play(k, &log));
    for (uint64_t tick = 0; koma_replay_index(k, 0); koma_tick(k))
        assert_int_equal(koma_state_hash(k), hashes[tick++]);
    assert_int_equal(koma_replay_measure(k).indexed, TICKS);
    assert_true(koma_replay_seek(k, 1234));
    koma_tick(k);
    assert_int_equal(koma_state_hash(k), hashes[1235]);
    assert_null(koma_replay_measure(k).desync);
    rig_stop(&viewer);
    rig_stop(&rig);
}

// As live reload does: the game's new code starts, and takes over the old state.
static void reload_keeping_state(koma_engine *k) {
    koma_buffer state = {0};
    koma_transfer transfer = {.kind = KOMA_TRANSFER_RELOAD};
    assert_true(koma_state_export(k, &transfer, &state));
    assert_true(koma_plugin_stop(k, "toy"));
    assert_true(koma_plugin_start(k, koma_plugin_entry()));
    assert_true(koma_state_import(k, &transfer, state.items, state.count));
    koma_free(koma_engine_allocator(k), state.items);
}

TEST(recording_and_rewind_stay_true_across_a_reload) {
    test_rig rig;
    koma_engine *k = toy_start(&rig, NULL, "toy.bot=on", "toy.fault=rules");
    rig_ticks(&rig, 333);
    assert_true(koma_setting_set(k, "toy.fault", "none"));
    reload_keeping_state(k);
    uint64_t at_reload = koma_state_hash(k);
    rig_ticks(&rig, 300);
    assert_contains(koma_replay_log(k).change, "the toy plugin was reloaded");
    assert_int_equal(koma_replay_log(k).change_tick, 333);
    assert_log_is_true(k);

    assert_true(koma_replay_seek(k, 0));
    assert_int_equal(koma_replay_measure(k).tick, 333);
    assert_int_equal(koma_state_hash(k), at_reload);
    rig_ticks(&rig, 200);
    assert_log_is_true(k);
    rig_stop(&rig);
}

TEST(a_marked_edit_of_the_state_is_replayed) {
    test_rig rig;
    koma_engine *k = toy_start(&rig, NULL, "toy.bot=on");
    rig_ticks(&rig, 120);
    toy_state(k)->score = 9000;
    koma_replay_mark(k, "the score was edited");
    rig_ticks(&rig, 130);
    assert_log_is_true(k);
    rig_stop(&rig);
}

static bool restart_game(koma_engine *k, void *user) {
    (void)user;
    return koma_plugin_stop(k, "toy") && koma_plugin_stop(k, "save") &&
           koma_plugin_start(k, koma_plugin_entry());
}

TEST(a_rerun_finds_the_first_tick_that_differs_and_can_be_undone) {
    test_rig rig;
    koma_path file = path_setting("replay.record", "rerun.krec");
    koma_engine *k = toy_start(&rig, NULL, "toy.bot=on", "replay.check_ticks=1", file.text);
    rig_ticks(&rig, 400);
    uint64_t before = koma_state_hash(k);
    koma_recording log = koma_replay_log(k), undo = log;
    undo.data = memcpy(koma_alloc(NULL, log.size, 1), log.data, log.size);

    koma_rerun result;
    koma_setting_set(k, "toy.fault", "rules");
    assert_true(koma_replay_rerun(k, &log, restart_game, NULL, &result));
    assert_true(result.differs);
    assert_int_equal(result.tick, 101);
    assert_int_equal(result.ticks, 400);
    assert_contains(result.report.message, "in tick 100: the state of toy differs");
    assert_int_not_equal(koma_state_hash(k), before);

    koma_setting_set(k, "toy.fault", "none");
    assert_true(koma_replay_rerun(k, &undo, restart_game, NULL, &result));
    assert_false(result.differs);
    assert_int_equal(koma_state_hash(k), before);
    assert_true(koma_replay_seek(k, 50));
    koma_finish(k);
    koma_bytes bytes = read_scratch("rerun.krec");
    koma_recording recording = open_bytes(bytes);
    assert_null(recording.change);
    assert_int_equal(replayed_hash(&recording), koma_state_hash(k));
    koma_free(NULL, bytes.data);
    koma_free(NULL, (void *)undo.data);
    rig_stop(&rig);
}

TEST(an_earlier_log_can_be_resumed) {
    test_rig rig;
    koma_path file = path_setting("replay.record", "resumed.krec");
    koma_engine *k = toy_start(&rig, NULL, "toy.bot=on", file.text);
    rig_ticks(&rig, 333);
    koma_recording earlier = koma_replay_log(k);
    earlier.data = memcpy(koma_alloc(NULL, earlier.size, 1), earlier.data, earlier.size);
    koma_snapshot then = {0};
    koma_snapshot_save(k, &then);
    koma_replay_seek(k, 20);
    rig_ticks(&rig, 700);

    assert_true(koma_snapshot_restore(k, &then) && koma_replay_resume(k, &earlier));
    rig_ticks(&rig, 200);
    koma_finish(k);
    koma_bytes bytes = read_scratch("resumed.krec");
    koma_recording recording = open_bytes(bytes);
    assert_int_equal(recording.ticks, 533);
    assert_memory_equal(bytes.data, earlier.data, earlier.size);
    assert_int_equal(replayed_hash(&recording), koma_state_hash(k));
    koma_snapshot_free(k, &then);
    koma_free(NULL, bytes.data);
    koma_free(NULL, (void *)earlier.data);
    rig_stop(&rig);
}

TEST(a_warm_game_logs_and_keeps_history_without_allocating) {
    test_rig rig;
    toy_start(&rig, NULL, "toy.bot=on");
    rig_ticks(&rig, 40000);
    size_t warm = rig.allocations;
    rig_ticks(&rig, 1000);
    assert_int_equal(rig.allocations, warm);
    rig_stop(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seek_reaches_the_state_of_any_tick),
        cmocka_unit_test(the_file_follows_rewinds),
        cmocka_unit_test(a_snapshot_taken_and_restored_every_tick_gives_the_same_hashes),
        cmocka_unit_test(the_log_stays_true_when_an_abandoned_future_is_restored),
        cmocka_unit_test(history_keeps_to_its_budget_and_still_reaches_the_start),
        cmocka_unit_test(with_no_history_going_back_is_refused),
        cmocka_unit_test(holding_the_key_runs_time_back_and_letting_go_plays_on),
        cmocka_unit_test(indexing_leaves_the_playback_where_it_was),
        cmocka_unit_test(recording_and_rewind_stay_true_across_a_reload),
        cmocka_unit_test(a_marked_edit_of_the_state_is_replayed),
        cmocka_unit_test(a_rerun_finds_the_first_tick_that_differs_and_can_be_undone),
        cmocka_unit_test(an_earlier_log_can_be_resumed),
        cmocka_unit_test(a_warm_game_logs_and_keeps_history_without_allocating),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
