#include "toy_rig.h"

#include <koma/save.h>
#include <koma/serial.h>
#include <koma/setting.h>

// Starts the toy with its player's files in the scratch folder `name`, and runs the first tick.
static koma_engine *start_in(test_rig *rig, const char *name, const char *setting) {
    koma_path folder = path_setting("game.user_folder", name);
    koma_engine *k = toy_start(rig, NULL, folder.text, setting);
    koma_tick(k);
    return k;
}

// Plays a while and saves. Returns the state that was saved.
static toy play_and_save(const char *folder, const char *setting) {
    test_rig rig;
    koma_engine *k = start_in(&rig, folder, setting);
    toy_move(k, TOY_RIGHT);
    rig_ticks(&rig, 200);
    toy_move(k, TOY_SAVE);
    toy saved = *toy_state(k);
    rig_stop(&rig);
    return saved;
}

static void load(koma_engine *k) {
    uint32_t loads = toy_state(k)->loads;
    toy_move(k, TOY_LOAD);
    koma_tick(k);
    assert_int_equal(toy_state(k)->loads, loads + 1);
}

static void assert_file_holds(const char *name, koma_bytes expected) {
    koma_bytes bytes = read_scratch(name);
    assert_int_equal(bytes.size, expected.size);
    assert_memory_equal(bytes.data, expected.data, bytes.size);
    koma_free(NULL, bytes.data);
}

TEST(a_loaded_game_goes_on_as_the_saved_one_did) {
    test_rig saver, loader;
    koma_engine *k = start_in(&saver, "on", "loop.seed=1");
    assert_false(koma_save_exists(k, "game"));
    rig_ticks(&saver, 150);
    toy_move(k, TOY_SAVE);
    koma_save_wait(k);
    rig_ticks(&saver, 101);

    assert_true(koma_save_exists(start_in(&loader, "on", "loop.seed=2"), "game"));
    load(loader.k);
    rig_ticks(&loader, 100);
    toy_state(loader.k)->loads = 0;
    koma_difference found = {.plugin = NULL};
    koma_state_differs(k, loader.k, &found);
    assert_string_equal(found.field, "");
    rig_stop(&saver);
    rig_stop(&loader);
}

TEST(a_save_can_be_loaded_before_it_has_reached_the_disk) {
    test_rig rig;
    koma_engine *k = start_in(&rig, "quick", NULL);
    for (int i = 0; i < 20; i++) toy_move(k, TOY_SAVE);
    uint64_t saved_at = koma_tick_number(k);
    load(k);
    assert_int_equal(koma_tick_number(k), saved_at + 1);
    rig_stop(&rig);
    load(start_in(&rig, "quick", NULL));
    assert_int_equal(koma_tick_number(rig.k), saved_at + 1);
    rig_stop(&rig);
}

TEST(the_end_of_a_run_saves_if_asked_unless_the_game_failed) {
    test_rig rig;
    for (int fails = 1; fails >= 0; fails--) {
        koma_engine *k = start_in(&rig, "exit", NULL);
        toy_move(k, TOY_SAVE_ON_EXIT);
        rig_ticks(&rig, 48);
        if (fails) koma_fail(k, "broken");
        koma_finish(k);
        rig_stop(&rig);
        assert_int_equal(koma_save_exists(start_in(&rig, "exit", NULL), "game"), !fails);
        rig_stop(&rig);
    }
    assert_int_equal(koma_tick_number(start_in(&rig, "exit", "save.load=game")), 51);
    assert_log_is_true(rig.k);
    rig_stop(&rig);
}

TEST(the_starting_save_is_not_loaded_again_when_the_plugin_restarts) {
    play_and_save("restart", NULL);
    test_rig rig;
    koma_engine *k = start_in(&rig, "restart", "save.load=game");
    rig_steps(&rig, 3);
    assert_true(koma_plugin_stop(k, "toy") && koma_plugin_stop(k, "save"));
    assert_true(koma_plugin_start(k, koma_plugin_entry()));
    koma_tick(k);
    assert_int_equal(toy_state(k)->loads, 0);
    rig_stop(&rig);
}

TEST(an_erased_slot_is_empty_now_and_in_the_next_run) {
    play_and_save("erase", NULL);
    test_rig rig;
    toy_move(start_in(&rig, "erase", NULL), TOY_ERASE);
    koma_tick(rig.k);
    assert_false(koma_save_exists(rig.k, "game"));
    rig_stop(&rig);
    assert_false(koma_save_exists(start_in(&rig, "erase", NULL), "game"));
    rig_stop(&rig);
}

TEST(a_part_loads_by_itself_and_outlives_a_load) {
    toy saved = play_and_save("part", NULL);
    assert_true(saved.records.best > 0);
    test_rig rig;
    koma_engine *k = start_in(&rig, "part", NULL);
    assert_int_equal(toy_state(k)->records.best, saved.records.best);
    assert_int_equal(toy_state(k)->score, 0);
    toy_move(k, TOY_RIGHT);
    rig_ticks(&rig, 2000);
    toy_move(k, TOY_LOAD);
    uint32_t best = toy_state(k)->records.best;
    koma_tick(k);
    assert_true(toy_state(k)->score < best);
    assert_int_equal(toy_state(k)->records.best, best);
    rig_stop(&rig);
}

// Expects the file to be reported and left alone, and saving to work all the same.
static void expect_kept(const char *folder, const char *complaint) {
    koma_path name = koma_path_join(folder, "game.ksave");
    koma_bytes before = read_scratch(name.text);
    test_rig rig;
    koma_engine *k = start_in(&rig, folder, NULL);
    assert_contains(rig.log, complaint);
    assert_contains(rig.log, "game.ksave");
    assert_true(koma_save_status(k, "game").unreadable);
    assert_false(koma_save_exists(k, "game"));
    toy_move(k, TOY_ERASE);
    toy_move(k, TOY_SAVE);
    rig_stop(&rig);
    assert_file_holds(name.text, before);
    load(start_in(&rig, folder, NULL));
    rig_stop(&rig);
    koma_free(NULL, before.data);
}

TEST(a_newer_file_is_reported_and_never_overwritten) {
    play_and_save("newer", "toy.version=2");
    expect_kept("newer", "a newer game saved it (version 2; this is 1)");
    scratch_write("engine/game.ksave", "KOMA-SAV\x02 and whatever follows");
    expect_kept("engine", "a newer engine saved it");
}

TEST(a_damaged_or_foreign_file_is_reported_and_never_overwritten) {
    scratch_write("empty/game.ksave", "");
    expect_kept("empty", "damaged");
    play_and_save("foreign", "game.name=chess");
    expect_kept("foreign", "another game saved it");
}

TEST(a_file_that_turns_newer_or_damaged_during_the_run_is_kept) {
    for (int round = 0; round < 8; round++) {
        bool had_save = round & 1, is_damaged = round & 2, erases = round & 4;
        koma_path folder = koma_path_format("midway%d", round),
                  name = koma_path_join(folder.text, "game.ksave");
        if (had_save) play_and_save(folder.text, NULL);
        test_rig rig;
        koma_engine *k = start_in(&rig, folder.text, NULL);
        if (is_damaged)
            scratch_write(name.text, "KOMA-SAV\x01 but cut short");
        else
            play_and_save(folder.text, "toy.version=2");
        koma_bytes theirs = read_scratch(name.text);
        if (erases) toy_move(k, TOY_ERASE);
        koma_save_wait(k);
        toy_move(k, TOY_SAVE);
        koma_save_wait(k);
        koma_tick(k);
        assert_contains(rig.log, "the file is left as it is");
        assert_true(koma_save_status(k, "game").unreadable && !koma_save_status(k, "game").failed);
        rig_stop(&rig);
        assert_file_holds(name.text, theirs);
        koma_free(NULL, theirs.data);
        load(start_in(&rig, folder.text, NULL));
        rig_stop(&rig);
    }
}

TEST(a_newer_game_finds_its_own_save_after_an_older_one_ran) {
    play_and_save("versions", "toy.version=2");
    test_rig rig;
    toy_move(start_in(&rig, "versions", NULL), TOY_SAVE);
    rig_stop(&rig);
    load(start_in(&rig, "versions", "toy.version=2"));
    assert_true(koma_tick_number(rig.k) > 200);
    rig_stop(&rig);
}

TEST(whichever_allocation_fails_the_next_run_has_the_last_save_that_was_accepted) {
    for (size_t fail_at = 1;; fail_at++) {
        koma_path name = koma_path_format("memory/%zu", fail_at),
                  folder = path_setting("game.user_folder", name.text);
        play_and_save(name.text, NULL);
        test_rig rig = {.fail_at = fail_at};
        uint64_t saved_at = 0;
        if (rig_try(&rig, toy_desc(NULL, KOMA_NAMES(folder.text, "replay.always=false")))) {
            koma_tick(rig.k);
            koma_post(rig.k, "toy", &(uint8_t){TOY_LOAD}, 1);
            rig_ticks(&rig, 10);
            bool asked = koma_post(rig.k, "toy", &(uint8_t){TOY_SAVE}, 1);
            koma_tick(rig.k);
            uint64_t now = koma_tick_number(rig.k);
            koma_save_wait(rig.k);
            koma_tick(rig.k);
            if (asked && koma_running(rig.k) && !koma_save_status(rig.k, "game").failed)
                saved_at = now;
            if (!saved_at) assert_contains(rig.log, "out of memory");
        }
        rig_stop(&rig);
        bool none_failed = rig.allocations < fail_at;
        assert_true(toy_state(start_in(&rig, name.text, "save.load=game"))->loads > 0);
        if (saved_at) assert_int_equal(koma_tick_number(rig.k), saved_at + 1);
        rig_stop(&rig);
        if (none_failed) break;
    }
}

TEST(every_damaged_byte_and_every_cut_is_noticed) {
    play_and_save("flip", NULL);
    koma_path path = scratch_path("flip/game.ksave");
    koma_bytes bytes = read_whole(path.text);
    for (size_t i = 0; i < 2 * bytes.size; i++) {
        uint8_t flip = i % 2 ? 1 : 0;
        bytes.data[i / 2] ^= flip;
        FILE *file = koma_file_open(path.text, "wb", NULL);
        fwrite(bytes.data, 1, flip ? bytes.size : i / 2, file);
        fclose(file);
        bytes.data[i / 2] ^= flip;
        test_rig rig;
        assert_true(koma_save_status(start_in(&rig, "flip", NULL), "game").unreadable);
        rig_stop(&rig);
    }
    koma_free(NULL, bytes.data);
}

static void object(koma_engine *k, void *user, void *arg) {
    (void)k, (void)user;
    koma_error_set(&((koma_transfer *)arg)->error, "not during a boss");
}

TEST(a_save_that_is_objected_to_leaves_the_last_one) {
    play_and_save("object", NULL);
    koma_bytes before = read_scratch("object/game.ksave");
    test_rig rig;
    koma_engine *k = start_in(&rig, "object", NULL);
    koma_hook_add(k, KOMA_ON_EXPORT, object, NULL, 0);
    toy_move(k, TOY_SAVE);
    koma_tick(k);
    assert_contains(rig.log, "cannot save to the slot game: not during a boss");
    assert_true(koma_save_status(k, "game").failed && koma_save_exists(k, "game"));
    rig_stop(&rig);
    assert_file_holds("object/game.ksave", before);
    koma_free(NULL, before.data);
}

static bool no_file(void *user, const char *name) {
    (void)user;
    print_error("found %s\n", name);
    return false;
}

TEST(playing_seeking_and_rewinding_leave_the_users_folder_unchanged) {
    test_rig rig, viewer;
    koma_engine *k = start_in(&rig, "user", "toy.bot=on");
    koma_setting_set(k, "toy.bot_saves", "on");
    toy_move(k, TOY_SAVE_ON_EXIT);
    rig_ticks(&rig, 900);
    koma_save_wait(k);
    assert_true(toy_state(k)->loads > 0);
    koma_path game = scratch_path("user/game.ksave"), records = scratch_path("user/records.ksave");
    assert_true(koma_file_remove(game.text, NULL) && koma_file_remove(records.text, NULL));

    koma_recording log = koma_replay_log(k);
    koma_path folder = path_setting("game.user_folder", "user");
    assert_true(
        koma_replay_play(toy_start(&viewer, &log, folder.text, "game.scratch=false"), &log));
    rig_ticks(&viewer, 902);
    assert_int_equal(koma_state_hash(viewer.k), koma_state_hash(k));
    assert_true(koma_replay_seek(viewer.k, 100) && koma_replay_seek(viewer.k, 800));
    koma_finish(viewer.k);
    rig_stop(&viewer);
    for (uint64_t tick = 900; tick; tick -= 9) assert_true(koma_replay_seek(k, tick));
    rig_stop(&rig);

    koma_path path = scratch_path("user");
    assert_true(koma_folder_list(path.text, no_file, NULL, NULL));
}

TEST(a_rewind_does_not_make_the_game_forget_its_save) {
    test_rig rig;
    koma_engine *k = start_in(&rig, "rewound", NULL);
    toy_move(k, TOY_SAVE);
    rig_ticks(&rig, 5);
    assert_true(koma_replay_seek(k, 1));
    koma_tick(k);
    assert_true(koma_save_exists(k, "game"));
    rig_stop(&rig);
}

TEST(a_save_goes_to_the_folder_that_is_in_force) {
    play_and_save("player", NULL);
    koma_bytes before = read_scratch("player/game.ksave");
    test_rig rig;
    koma_engine *k = start_in(&rig, "player", NULL);
    assert_true(koma_setting_set(k, "game.user_folder", ""));
    toy_move(k, TOY_SAVE);
    rig_stop(&rig);
    assert_file_holds("player/game.ksave", before);
    koma_free(NULL, before.data);
}

// The toy's next version: it has lost most fields, and gained one that its start sets.
typedef struct {
    uint32_t lives;
    uint64_t score;
} sequel;

KOMA_TYPE(sequel_type, sequel, KOMA_FIELD(sequel, lives), KOMA_FIELD(sequel, score));

static void sequel_tick(koma_engine *k, void *state, void *arg) {
    (void)arg;
    if (koma_tick_number(k) != 5) return;
    ((sequel *)state)->lives = 1;
    koma_load(k, "game");
}

static void note_version(koma_engine *k, void *user, void *arg) {
    (void)user;
    koma_log(k, KOMA_LOG_INFO, "loaded version %u", (unsigned)((koma_loaded *)arg)->version);
}

static void sequel_start(koma_engine *k, void *state, void *data) {
    (void)data;
    ((sequel *)state)->lives = 3;
    koma_save_open(k, &(koma_save_desc){.name = "game", .version = 2});
    koma_hook_add(k, KOMA_ON_TICK, sequel_tick, state, 0);
    koma_hook_add(k, KOMA_ON_LOADED, note_version, NULL, 0);
}

TEST(a_new_field_is_as_the_start_left_it) {
    toy saved = play_and_save("sequel", NULL);
    koma_plugin plugin = {KOMA_ABI,
                          "toy",
                          .needs = KOMA_NAMES("save"),
                          .state_size = sizeof(sequel),
                          .state_type = &sequel_type,
                          .start = sequel_start};
    koma_path folder = path_setting("game.user_folder", "sequel");
    koma_engine_desc desc = toy_desc(NULL, KOMA_NAMES(folder.text));
    desc.plugins = KOMA_PLUGINS(&plugin);
    test_rig rig = {0};
    const sequel *g = koma_block_find(rig_start(&rig, desc), "toy")->memory;
    rig_ticks(&rig, 7);
    assert_int_equal(g->score, saved.score);
    assert_int_equal(g->lives, 3);
    assert_string_equal(rig.log, "loaded version 1\n");
    rig_stop(&rig);
}

static void open_outside(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    koma_save_open(k, &(koma_save_desc){.name = "../game"});
}

TEST(misuse_is_named) {
    test_rig rig;
    koma_engine *k = start_in(&rig, "misuse", NULL);
    assert_false(koma_save_exists(k, "gaem"));
    assert_contains(rig.log, "no slot is called \"gaem\"");
    koma_save(k, "game");
    assert_contains(rig.log, "cannot call koma_save from the host world");
    assert_false(koma_plugin_start(k, &(koma_plugin){KOMA_ABI, "climber", .start = open_outside}));
    assert_contains(rig.log, "\"../game\" cannot name a slot");
    rig_stop(&rig);
}

TEST(a_game_that_never_saves_has_no_state_and_no_folder) {
    koma_path folder = path_setting("game.user_folder", "never"), path = scratch_path("never");
    test_rig rig = {0};
    rig_start(&rig, (koma_engine_desc){KOMA_PLUGINS(koma_save_plugin()),
                                       .settings = KOMA_NAMES(folder.text)});
    rig_steps(&rig, 10);
    koma_finish(rig.k);
    assert_int_equal(koma_block_hash(koma_block_find(rig.k, "save")), 0);
    rig_stop(&rig);
    assert_false(koma_file_stat(path.text).exists);
}

TEST(the_kept_sample_loads) {
    koma_bytes bytes = read_whole(SOURCE_DIR "/tests/save/samples/format-1.ksave");
    koma_path path = scratch_path("sample/game.ksave");
    assert_true(koma_file_write(path.text, bytes.data, bytes.size, NULL));
    test_rig rig;
    koma_engine *k = start_in(&rig, "sample", "save.load=game");
    assert_int_equal(koma_tick_number(k), 456);
    assert_int_equal(koma_block_hash(koma_block_find(k, "toy")), UINT64_C(0xfe8a3398428cbd2d));
    rig_stop(&rig);
    koma_free(NULL, bytes.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_game_goes_on_as_the_saved_one_did),
        cmocka_unit_test(a_save_can_be_loaded_before_it_has_reached_the_disk),
        cmocka_unit_test(the_end_of_a_run_saves_if_asked_unless_the_game_failed),
        cmocka_unit_test(the_starting_save_is_not_loaded_again_when_the_plugin_restarts),
        cmocka_unit_test(an_erased_slot_is_empty_now_and_in_the_next_run),
        cmocka_unit_test(a_part_loads_by_itself_and_outlives_a_load),
        cmocka_unit_test(a_newer_file_is_reported_and_never_overwritten),
        cmocka_unit_test(a_damaged_or_foreign_file_is_reported_and_never_overwritten),
        cmocka_unit_test(every_damaged_byte_and_every_cut_is_noticed),
        cmocka_unit_test(a_save_that_is_objected_to_leaves_the_last_one),
        cmocka_unit_test(playing_seeking_and_rewinding_leave_the_users_folder_unchanged),
        cmocka_unit_test(a_rewind_does_not_make_the_game_forget_its_save),
        cmocka_unit_test(a_save_goes_to_the_folder_that_is_in_force),
        cmocka_unit_test(a_new_field_is_as_the_start_left_it),
        cmocka_unit_test(misuse_is_named),
        cmocka_unit_test(a_game_that_never_saves_has_no_state_and_no_folder),
        cmocka_unit_test(the_kept_sample_loads),
        cmocka_unit_test(a_file_that_turns_newer_or_damaged_during_the_run_is_kept),
        cmocka_unit_test(a_newer_game_finds_its_own_save_after_an_older_one_ran),
        cmocka_unit_test(
            whichever_allocation_fails_the_next_run_has_the_last_save_that_was_accepted),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
