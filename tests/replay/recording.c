#include "toy_rig.h"

#include <koma/assets.h>
#include <koma/save.h>
#include <koma/setting.h>

// Records the bot, which saves and loads too. The hash is that of the last state.
static koma_bytes record(int ticks, uint64_t *hash) {
    test_rig rig;
    koma_path file = path_setting("replay.record", "run.krec");
    koma_engine *k = toy_start(&rig, NULL, file.text, "toy.bot=on", "toy.bot_saves=on",
                               "loop.seed=42", "toy.gravity=3", "loop.tick_rate=50");
    rig_ticks(&rig, ticks / 2);
    assert_true(koma_setting_set(k, "toy.gravity", "-2"));
    rig_ticks(&rig, ticks - ticks / 2);
    assert_int_equal(koma_finish(k), 0);
    if (hash) *hash = koma_state_hash(k);
    rig_stop(&rig);
    return read_scratch("run.krec");
}

TEST(a_recording_played_twice_in_a_process_gives_the_same_hashes) {
    uint64_t hash;
    koma_bytes bytes = record(1000, &hash);
    koma_recording recording = open_bytes(bytes);
    assert_true(recording.finished);
    assert_int_equal(recording.ticks, 1000);
    assert_int_equal(recording.state_hash, hash);
    assert_string_equal(recording.game, "toy");
    assert_int_equal(replayed_hash(&recording), hash);
    assert_int_equal(replayed_hash(&recording), hash);
    koma_free(NULL, bytes.data);
}

TEST(any_draw_rate_gives_the_same_hashes) {
    uint64_t hash;
    koma_bytes bytes = record(500, &hash);
    koma_recording recording = open_bytes(bytes);
    const struct {
        const char *fps;
        uint64_t draws;
    } cases[] = {{"loop.fps=60", 0}, {"loop.fps=30", 300}, {"loop.fps=144", 1440}};
    for (size_t i = 0; i < KOMA_COUNT(cases); i++) {
        test_rig rig;
        koma_engine *k = toy_start(&rig, &recording, cases[i].fps, "loop.ticks=500");
        koma_display_set(k, (koma_display){.hidden = !cases[i].draws});
        assert_true(koma_replay_play(k, &recording));
        assert_int_equal(koma_run(k), 0);
        assert_in_range(koma_loop_measure(k).draws + 5, cases[i].draws, cases[i].draws + 10);
        assert_null(koma_replay_measure(k).desync);
        assert_int_equal(koma_state_hash(k), hash);
        rig_stop(&rig);
    }
    koma_free(NULL, bytes.data);
}

static void *sized_alloc(void *user, size_t size) {
    (void)user;
    max_align_t *memory = calloc(1, size + sizeof *memory);
    memcpy(memory, &size, sizeof size);
    return memory + 1;
}

static void poisoning_free(void *user, void *memory) {
    (void)user;
    max_align_t *start = (max_align_t *)memory - 1;
    size_t size;
    memcpy(&size, start, sizeof size);
    for (volatile uint8_t *byte = memory; size--;) *byte++ = 0xa5;
    free(start);
}

TEST(poisoned_padding_and_freed_memory_give_the_same_hashes) {
    uint64_t hash;
    koma_bytes bytes = record(600, &hash);
    koma_recording recording = open_bytes(bytes);
    koma_engine_desc desc = toy_desc(&recording, KOMA_NAMES("toy.poison=on"));
    desc.find = koma_builtin_find;
    desc.allocator = (koma_allocator){sized_alloc, poisoning_free, NULL};
    koma_engine *k = koma_engine_create(&desc, NULL);
    assert_int_equal(play_all(k, &recording), hash);
    koma_engine_destroy(k);
    koma_free(NULL, bytes.data);
}

TEST(playing_needs_only_a_block_of_memory) {
    uint64_t hash;
    koma_bytes bytes = record(600, &hash);
    koma_recording recording = open_bytes(bytes);
    static unsigned char memory[96 << 10];
    koma_arena arena = {memory, sizeof memory, 0};
    koma_engine *k =
        koma_engine_create(&(koma_engine_desc){KOMA_PLUGINS(koma_plugin_entry()), koma_builtin_find,
                                               .recorded = recording.settings,
                                               .allocator = koma_arena_allocator(&arena)},
                           NULL);
    assert_int_equal(play_all(k, &recording), hash);
    koma_engine_destroy(k);
    koma_free(NULL, bytes.data);
}

TEST(changed_rules_are_named_by_interval_and_plugin) {
    test_rig rig;
    koma_engine *k = toy_start(&rig, NULL, "replay.check_ticks=40");
    rig_ticks(&rig, 200);
    koma_recording log = koma_replay_log(k);
    test_rig other;
    toy_start(&other, &log, "toy.fault=rules");
    koma_place place = {0};
    while (koma_recording_play(other.k, &log, &place, KOMA_TICK_SILENT, &other.error))
        assert_true(place.tick < log.ticks);
    assert_string_equal(
        other.error.message,
        "the game leaves the recording in ticks 80 to 119: the state of toy differs");
    rig_stop(&other);
    rig_stop(&rig);
}

TEST(a_file_that_is_cut_anywhere_plays_up_to_the_cut) {
    koma_bytes bytes = record(130, NULL);
    koma_recording whole = open_bytes(bytes), part;
    koma_error error;
    uint64_t reached = 0;
    for (size_t size = 0; size < bytes.size; size++) {
        bool opens = koma_recording_open(&part, bytes.data, size, &error);
        assert_int_equal(opens, size >= whole.first_record);
        if (!opens) continue;
        assert_false(part.finished);
        assert_in_range(part.whole_ticks, reached, whole.ticks);
        if (part.whole_ticks > reached) replayed_hash(&part);
        reached = part.whole_ticks;
    }
    assert_int_equal(reached, 130);
    koma_free(NULL, bytes.data);
}

TEST(no_damaged_byte_passes_for_a_finished_recording) {
    koma_bytes bytes = record(130, NULL);
    for (size_t i = 0; i < bytes.size; i++) {
        koma_recording recording;
        bytes.data[i] ^= 0x14;
        assert_false(koma_recording_open(&recording, bytes.data, bytes.size, NULL) &&
                     recording.finished);
        bytes.data[i] ^= 0x14;
    }
    koma_free(NULL, bytes.data);
}

TEST(foreign_and_newer_files_say_what_they_are) {
    koma_recording recording;
    koma_error error;
    assert_false(koma_recording_open(&recording, "\x89PNG\r\n\x1a\n....", 12, &error));
    assert_string_equal(error.message, "not a komaloop recording");
    assert_false(koma_recording_open(&recording, "KOMA-REC\x02", 9, &error));
    assert_contains(error.message, "newer engine");
}

TEST(a_recording_cannot_set_a_host_setting) {
    test_rig rig = {0};
    koma_recording hostile = {.settings = "loop.seed=1\0replay.record=stolen\0"};
    assert_null(rig_try(&rig, toy_desc(&hostile, NULL)));
    assert_contains(rig.error.message, "a recording may not set replay.record");
}

static void read_level(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    koma_bytes level;
    assert_true(koma_asset_read(k, "level.txt", 99, &level, NULL));
    koma_free(koma_engine_allocator(k), level.data);
}

static koma_engine *start_with_add_on(test_rig *rig, const koma_plugin *add_on) {
    koma_path folder = path_setting("game.folder", ".");
    koma_engine_desc desc = toy_desc(NULL, KOMA_NAMES(folder.text));
    desc.plugins = KOMA_PLUGINS(koma_plugin_entry(), koma_replay_plugin(), add_on);
    *rig = (test_rig){0};
    return rig_start(rig, desc);
}

TEST(another_game_plugin_or_asset_is_named) {
    koma_plugin levels = {KOMA_ABI, "levels", "1", .needs = KOMA_NAMES("assets"),
                          .start = read_level};
    koma_plugin newer = levels, renamed = levels;
    newer.version = "2";
    renamed.name = "mazes";
    test_rig rig, other;
    scratch_write("level.txt", "##");
    koma_recording log = koma_replay_log(start_with_add_on(&rig, &levels));
    assert_int_equal(koma_replay_compare(rig.k, &log), 0);

    scratch_write("level.txt", "#.");
    assert_int_equal(koma_replay_compare(start_with_add_on(&other, &newer), &log), 2);
    assert_contains(other.log, "recorded with version \"1\" of levels; this is \"2\"");
    assert_contains(other.log, "the asset level.txt has changed");
    rig_stop(&other);

    assert_int_equal(koma_replay_compare(start_with_add_on(&other, &renamed), &log), 3);
    assert_contains(other.log, "recorded with the levels plugin, which is not on");
    assert_contains(other.log, "recorded without the mazes plugin");
    rig_stop(&other);

    assert_false(koma_replay_play(toy_start(&other, &log, "game.name=chess"), &log));
    assert_contains(other.log, "this is a recording of toy, not of chess");
    rig_stop(&other);
    rig_stop(&rig);
}

TEST(the_latest_run_is_kept_and_a_crashed_one_outlives_the_next) {
    koma_path folder = path_setting("game.user_folder", "latest");
    koma_path latest = scratch_path("latest/latest.krec");
    test_rig rig;
    toy_start(&rig, NULL, folder.text, "game.scratch=true");
    rig_ticks(&rig, 10);
    rig_stop(&rig);
    assert_false(koma_file_stat(latest.text).exists);

    toy_move(toy_start(&rig, NULL, folder.text, "game.scratch=false"), TOY_LEFT);
    koma_bytes at_crash = read_whole(latest.text);
    rig_stop(&rig);
    assert_true(koma_file_write(latest.text, at_crash.data, at_crash.size, NULL));

    toy_move(toy_start(&rig, NULL, folder.text, "game.scratch=false"), TOY_RIGHT);
    assert_contains(rig.log, "crashed.krec");
    rig_stop(&rig);
    koma_bytes kept = read_scratch("latest/crashed.krec"), next = read_whole(latest.text);
    assert_int_equal(kept.size, at_crash.size);
    assert_memory_equal(kept.data, at_crash.data, kept.size);
    assert_true(open_bytes(next).finished);
    koma_free(NULL, at_crash.data);
    koma_free(NULL, kept.data);
    koma_free(NULL, next.data);
}

TEST(recording_can_begin_in_a_running_game) {
    const char *const logging[] = {"replay.always=true", "replay.always=false"};
    for (size_t i = 0; i < KOMA_COUNT(logging); i++) {
        test_rig rig;
        koma_engine *k = toy_start(&rig, NULL, "toy.bot=on", logging[i]);
        rig_ticks(&rig, 150);
        koma_path path = scratch_path("late.krec");
        assert_true(koma_setting_set(k, "replay.record", path.text));
        rig_ticks(&rig, 150);
        koma_finish(k);
        koma_bytes bytes = read_whole(path.text);
        koma_recording recording = open_bytes(bytes);
        assert_int_equal(recording.ticks, i ? 150 : 300);
        assert_int_equal(replayed_hash(&recording), koma_state_hash(k));
        koma_free(NULL, bytes.data);
        rig_stop(&rig);
    }
}

TEST(a_file_that_cannot_be_written_fails_the_start) {
    test_rig rig = {0};
    koma_path file = koma_path_format("replay.record=%s/none/x.krec", scratch_folder.text);
    assert_null(rig_try(&rig, toy_desc(NULL, KOMA_NAMES(file.text))));
    assert_contains(rig.error.message, "x.krec: cannot write");
}

TEST(a_full_disk_lets_the_game_go_on_and_fails_the_run) {
    if (!koma_file_stat("/dev/full").exists) skip();
    test_rig rig;
    koma_engine *k = toy_start(&rig, NULL, "replay.record=/dev/full");
    rig_ticks(&rig, 10);
    assert_true(koma_running(k));
    assert_int_equal(koma_finish(k), 1);
    assert_contains(rig.log, "holds only part of the run");
    rig_stop(&rig);
}

TEST(each_allocation_may_fail) {
    for (size_t fail_at = 1;; fail_at++) {
        test_rig rig = {.fail_at = fail_at};
        if (rig_try(&rig, toy_desc(NULL, KOMA_NAMES("toy.bot=on", "toy.bot_saves=on")))) {
            rig_ticks(&rig, 70);
            koma_replay_seek(rig.k, 30);
            rig_ticks(&rig, 40);
            koma_finish(rig.k);
        }
        rig_stop(&rig);
        if (rig.allocations < fail_at) break;
    }
}

TEST(a_playback_short_of_memory_is_right_or_says_why) {
    koma_bytes bytes = read_whole(SOURCE_DIR "/tests/replay/samples/format-1.krec");
    koma_recording recording = open_bytes(bytes);
    for (size_t nth = 1;; nth++) {
        test_rig rig;
        koma_engine *k = toy_start(&rig, &recording, "replay.always=false");
        rig.fail_at = rig.allocations + nth;
        bool played = koma_replay_play(k, &recording) && koma_replay_seek(k, 900) &&
                      koma_replay_seek(k, 130) && koma_replay_seek(k, recording.ticks);
        bool none_failed = rig.allocations < rig.fail_at;
        if (!played || koma_state_hash(k) != recording.state_hash) {
            assert_false(none_failed);
            assert_contains(rig.log, "out of memory");
        }
        rig_stop(&rig);
        if (none_failed) break;
    }
    koma_free(NULL, bytes.data);
}

TEST(damage_before_the_end_is_never_taken_for_a_crash) {
    enum { END_MESSAGE_SIZE = 21 };
    koma_bytes bytes = read_whole(SOURCE_DIR "/tests/replay/samples/format-1.krec");
    for (size_t bit = 0; bit < 8 * (bytes.size - END_MESSAGE_SIZE); bit++) {
        koma_recording recording;
        bytes.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(koma_recording_open(&recording, bytes.data, bytes.size, NULL));
        bytes.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    koma_free(NULL, bytes.data);
}

TEST(the_kept_sample_opens_and_plays) {
    koma_bytes bytes = read_whole(SOURCE_DIR "/tests/replay/samples/format-1.krec");
    koma_recording recording = open_bytes(bytes);
    assert_int_equal(recording.ticks, 1000);
    assert_int_equal(replayed_hash(&recording), recording.state_hash);
    koma_free(NULL, bytes.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_played_twice_in_a_process_gives_the_same_hashes),
        cmocka_unit_test(any_draw_rate_gives_the_same_hashes),
        cmocka_unit_test(poisoned_padding_and_freed_memory_give_the_same_hashes),
        cmocka_unit_test(playing_needs_only_a_block_of_memory),
        cmocka_unit_test(changed_rules_are_named_by_interval_and_plugin),
        cmocka_unit_test(a_file_that_is_cut_anywhere_plays_up_to_the_cut),
        cmocka_unit_test(no_damaged_byte_passes_for_a_finished_recording),
        cmocka_unit_test(foreign_and_newer_files_say_what_they_are),
        cmocka_unit_test(a_recording_cannot_set_a_host_setting),
        cmocka_unit_test(another_game_plugin_or_asset_is_named),
        cmocka_unit_test(the_latest_run_is_kept_and_a_crashed_one_outlives_the_next),
        cmocka_unit_test(recording_can_begin_in_a_running_game),
        cmocka_unit_test(a_file_that_cannot_be_written_fails_the_start),
        cmocka_unit_test(a_full_disk_lets_the_game_go_on_and_fails_the_run),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(the_kept_sample_opens_and_plays),
        cmocka_unit_test(a_playback_short_of_memory_is_right_or_says_why),
        cmocka_unit_test(damage_before_the_end_is_never_taken_for_a_crash),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
