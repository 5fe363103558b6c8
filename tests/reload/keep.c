// Keeping the state, running the input again, and what recordings and rewind make of both.
#include "press.h"
#include "session.h"

TEST(new_code_takes_over_the_state_where_it_stands) {
    session s, untouched;
    session_start(&s, "first", NULL);
    session_start(&untouched, "first", NULL);
    play(&s, 30);
    uint64_t hash = koma_state_hash(s.k);
    const void *address = koma_block_find(s.k, "subject")->memory;
    assert_true(reload_to(&s, "second"));
    assert_outcome(&s, KOMA_RELOAD_KEPT, "Reloaded subject: kept the state");
    assert_int_equal(koma_state_hash(s.k), hash);
    assert_ptr_equal(koma_block_find(s.k, "subject")->memory, address);
    play(&s, 2);
    play(&untouched, 32);
    assert_int_equal(field(&s, "total"), 30 + 20);
    assert_int_equal(field(&s, "roll"), field(&untouched, "roll"));
    session_stop(&s);
    session_stop(&untouched);
}

TEST(fields_move_by_name_and_a_new_one_has_its_starting_value) {
    session s;
    session_start(&s, "first", NULL);
    play(&s, 30);
    assert_true(reload_to(&s, "grown"));
    assert_outcome(&s, KOMA_RELOAD_KEPT, "kept");
    assert_int_equal(field(&s, "total"), 30);
    assert_int_equal(field(&s, "added"), 7);
    assert_true(reload_to(&s, "first"));
    assert_int_equal(field(&s, "total"), 30);
    session_stop(&s);
}

TEST(undescribed_state_is_kept_until_its_size_changes) {
    session s;
    session_start(&s, "bare", NULL);
    play(&s, 30);
    assert_true(reload_to(&s, "bare_second"));
    assert_outcome(&s, KOMA_RELOAD_KEPT, "kept");
    assert_int_equal(*(int32_t *)koma_block_find(s.k, "subject")->memory, 30);
    assert_true(reload_to(&s, "bare_grown"));
    assert_outcome(&s, KOMA_RELOAD_RERAN,
                   "re-ran 30 ticks, because the state of subject has changed");
    assert_int_equal(((int32_t *)koma_block_find(s.k, "subject")->memory)[1], 300);
    session_stop(&s);
}

static void play_with_input(session *s) {
    play(s, 10);
    key_tap(s->k, KOMA_KEY_SPACE);
    play(s, 100);
    assert_true(koma_setting_set(s->k, "subject.bonus", "2"));
    key_down(s->k, KOMA_KEY_SPACE);
    play(s, 90);
}

TEST(a_rerun_ends_where_the_new_code_would_have_from_the_start) {
    session s, fresh;
    session_start(&s, "first", NULL);
    session_start(&fresh, "grown", NULL);
    play_with_input(&s);
    play_with_input(&fresh);
    assert_true(koma_reload_file(s.k, library("grown").text, KOMA_RELOAD_RERUN));
    assert_outcome(&s, KOMA_RELOAD_RERAN, "re-ran 200 ticks. It differs");
    assert_int_equal(field(&s, "total"), 200 * 10 + 90 * 2);
    assert_int_equal(field(&s, "presses"), 20);
    assert_int_equal(koma_state_hash(s.k), koma_state_hash(fresh.k));
    session_stop(&s);
    session_stop(&fresh);
}

TEST(a_rerun_is_as_true_when_the_plugin_was_switched_on_late) {
    session s;
    session_start(&s, "first", KOMA_NAMES("--without", "reload", "--set", "subject.task=durable"));
    play_with_input(&s);
    uint64_t hash = koma_state_hash(s.k);
    assert_true(koma_plugin_start(s.k, koma_reload_plugin()));
    assert_true(koma_reload(s.k, NULL, KOMA_RELOAD_RERUN));
    assert_outcome(&s, KOMA_RELOAD_RERAN, "Nothing differs");
    assert_int_equal(koma_state_hash(s.k), hash);
    session_stop(&s);
}

TEST(a_watched_rerun_names_the_first_tick_that_differs) {
    session s;
    session_start(&s, "first", KOMA_NAMES("--watch"));
    play(&s, 200);
    assert_true(koma_reload_file(s.k, library("second").text, KOMA_RELOAD_RERUN));
    assert_outcome(&s, KOMA_RELOAD_RERAN, "It first differs in tick 0");
    session_stop(&s);
}

TEST(f9_reruns_and_shift_f9_goes_back) {
    session s;
    session_start(&s, "first", NULL);
    play(&s, 130);
    key_tap(s.k, KOMA_KEY_F9);
    play(&s, 1);
    assert_outcome(&s, KOMA_RELOAD_RERAN, "Nothing differs");
    reload_to(&s, "second");
    key_tap(s.k, KOMA_KEY_F9);
    play(&s, 1);
    assert_int_equal(field(&s, "total"), 1320);
    key_down_with(s.k, KOMA_KEY_F9, KOMA_SHIFT);
    play(&s, 1);
    assert_outcome(&s, KOMA_RELOAD_UNDONE, "before the last reload");
    assert_int_equal(field(&s, "total"), 131 + 10);
    assert_false(koma_reload_undo(s.k));
    session_stop(&s);
}

TEST(what_a_start_cues_is_not_heard_again_when_state_is_kept) {
    session s;
    int heard = 0;
    koma_cue_listen(session_start(&s, "first", NULL), "music", count_call, &heard);
    play(&s, 2);
    reload_to(&s, "second");
    play(&s, 2);
    assert_int_equal(heard, 1);
    session_stop(&s);
}

TEST(an_add_on_keeps_its_state_and_follows_its_games) {
    session s;
    koma_path addon = library("addon");
    session_start(&s, "first", KOMA_NAMES("--with", addon.text));
    play(&s, 4);
    s.rig.log[0] = '\0';
    assert_true(reload_to(&s, "grown"));
    assert_contains(s.rig.log, "ready with the add-on");
    play(&s, 1);
    assert_int_equal(field_of(&s, "addon", "sum"), 1 + 2 + 3 + 4 + 7);
    assert_true(reload_to(&s, "addon"));
    assert_outcome(&s, KOMA_RELOAD_KEPT, "Reloaded addon");
    assert_int_equal(field(&s, "total"), 14);
    session_stop(&s);
}

static void assert_recording_ends_alike(const char *path, const char *game, uint64_t hash) {
    session player;
    koma_bytes bytes;
    koma_recording recording;
    koma_error error;
    assert_true(koma_file_read(NULL, path, 1 << 20, &bytes, NULL));
    assert_true(koma_recording_open(&recording, bytes.data, bytes.size, NULL));
    session_start(&player, game, NULL);
    for (koma_place place = {0}; place.tick < recording.ticks;)
        if (!koma_recording_play(player.k, &recording, &place, KOMA_TICK_SILENT, &error))
            fail_msg("%s", error.message);
    assert_int_equal(koma_state_hash(player.k), hash);
    session_stop(&player);
    koma_free(NULL, bytes.data);
}

// Whatever is done to a run, its recording plays to the same end on the code that it ended on.
TEST(a_recording_stays_truthful_through_any_reloads) {
    static const char *const builds[] = {"first", "second", "grown", "faulty"};
    koma_path path = scratch_path("run.krec");
    for (uint64_t seed = 1; seed <= 20; seed++) {
        session s;
        koma_rng rng = koma_rng_seed(seed);
        session_start(&s, "first", KOMA_NAMES("--record", path.text));
        for (int i = 0; i < 8; i++) {
            key_tap(s.k, KOMA_KEY_SPACE);
            play(&s, koma_rng_int(&rng, 1, 150));
            koma_setting_set(s.k, "loop.paused", "false");
            koma_path build = library(builds[koma_rng_int(&rng, 0, 3)]);
            koma_reload_file(s.k, build.text,
                             koma_rng_int(&rng, 0, 1) ? KOMA_RELOAD_AUTO : KOMA_RELOAD_RERUN);
            if (koma_rng_int(&rng, 0, 3) == 0) koma_reload_undo(s.k);
        }
        play(&s, 1);
        assert_true(reload_to(&s, "second"));
        play(&s, 130);
        uint64_t hash = koma_state_hash(s.k);
        assert_int_equal(koma_finish(s.k), 0);
        session_stop(&s);
        assert_recording_ends_alike(path.text, "second", hash);
    }
}

TEST(rewind_stops_at_a_keep_and_crosses_a_rerun) {
    session s;
    session_start(&s, "first", KOMA_NAMES("--set", "replay.history_mb=8"));
    play(&s, 100);
    reload_to(&s, "second");
    play(&s, 100);
    assert_true(koma_replay_seek(s.k, 150));
    assert_int_equal(field(&s, "total"), 100 + 500);
    koma_replay_seek(s.k, 20);
    assert_int_equal(koma_tick_number(s.k), 100);
    assert_int_equal(field(&s, "total"), 100);
    assert_true(koma_reload(s.k, NULL, KOMA_RELOAD_RERUN));
    assert_true(koma_replay_seek(s.k, 20));
    assert_int_equal(field(&s, "total"), 200);
    session_stop(&s);
}

TEST(without_a_log_the_game_starts_afresh_and_says_so) {
    session s;
    session_start(&s, "bare", KOMA_NAMES("--without", "replay"));
    play(&s, 30);
    assert_true(reload_to(&s, "bare_grown"));
    assert_outcome(&s, KOMA_RELOAD_RERAN, "started afresh");
    assert_int_equal(koma_tick_number(s.k), 0);
    session_stop(&s);
}

TEST(another_plugins_library_is_refused) {
    session s;
    session_start(&s, "first", NULL);
    assert_false(reload_to(&s, "juggler"));
    assert_outcome(&s, KOMA_RELOAD_REFUSED, "No plugin called \"juggler\" is on");
    session_stop(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_code_takes_over_the_state_where_it_stands),
        cmocka_unit_test(fields_move_by_name_and_a_new_one_has_its_starting_value),
        cmocka_unit_test(undescribed_state_is_kept_until_its_size_changes),
        cmocka_unit_test(a_rerun_ends_where_the_new_code_would_have_from_the_start),
        cmocka_unit_test(a_rerun_is_as_true_when_the_plugin_was_switched_on_late),
        cmocka_unit_test(a_watched_rerun_names_the_first_tick_that_differs),
        cmocka_unit_test(f9_reruns_and_shift_f9_goes_back),
        cmocka_unit_test(what_a_start_cues_is_not_heard_again_when_state_is_kept),
        cmocka_unit_test(an_add_on_keeps_its_state_and_follows_its_games),
        cmocka_unit_test(a_recording_stays_truthful_through_any_reloads),
        cmocka_unit_test(rewind_stops_at_a_keep_and_crosses_a_rerun),
        cmocka_unit_test(without_a_log_the_game_starts_afresh_and_says_so),
        cmocka_unit_test(another_plugins_library_is_refused),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
