// New code that crashes or will not start.
#include "session.h"

static void start_with_fault(session *s, const char *game, const char *fault) {
    koma_path setting = koma_path_format("subject.fault=%s", fault);
    session_start(s, game, KOMA_NAMES("--watch", "--set", setting.text));
}

static int times_logged(const session *s, const char *words) {
    int count = 0;
    for (const char *at = s->rig.log; (at = strstr(at, words)); at++) count++;
    return count;
}

TEST(good_then_crashing_then_fixed_rolls_back_and_then_runs) {
    static const char *const cases[][2] = {
        {"tick", "subject crashed in its tick hook at tick 30: a null pointer"},
        {"abort", "an abort"},
        {"overflow", "stack overflow"},
        {"draw", "subject crashed in its draw hook"},
        {"start", "subject crashed in its start"},
    };
    for (size_t i = 0; i < KOMA_COUNT(cases); i++) {
        session s;
        start_with_fault(&s, "first", cases[i][0]);
        play(&s, 30);
        uint64_t hash = koma_state_hash(s.k);
        reload_to(&s, "faulty");
        play(&s, 10);
        assert_outcome(&s, KOMA_RELOAD_ROLLED_BACK, cases[i][1]);
        assert_true(is_paused(&s));
        assert_int_equal(koma_state_hash(s.k), hash);

        assert_true(reload_to(&s, "second"));
        assert_false(is_paused(&s));
        play(&s, 1);
        assert_int_equal(field(&s, "total"), 40);
        assert_int_equal(koma_misuse_count(s.k), 0);
        session_stop(&s);
    }
}

TEST(the_old_code_goes_on_when_unpaused) {
    session s;
    start_with_fault(&s, "first", "command");
    play(&s, 30);
    reload_to(&s, "faulty");
    play(&s, 5);
    assert_false(koma_command_run(s.k, "poke"));
    play(&s, 1);
    assert_outcome(&s, KOMA_RELOAD_ROLLED_BACK, "crashed in its command");
    koma_command_run(s.k, "pause");
    play(&s, 2);
    assert_int_equal(field(&s, "total"), 32);
    assert_int_equal(koma_replay_measure(s.k).last, 32);
    session_stop(&s);
}

TEST(a_tick_that_crashes_does_nothing_to_the_players_files) {
    session s;
    int saves = 0;
    start_with_fault(&s, "first", "tick");
    koma_cue_listen(s.k, "save", count_call, &saves);
    reload_to(&s, "faulty");
    play(&s, 2);
    koma_command_run(s.k, "pause");
    play(&s, 2);
    assert_int_equal(field(&s, "total"), 2);
    assert_int_equal(saves, 0);
    session_stop(&s);
}

TEST(a_crash_during_a_rerun_brings_back_the_whole_run) {
    session s;
    start_with_fault(&s, "first", "tick");
    play(&s, 300);
    assert_false(koma_reload_file(s.k, library("faulty").text, KOMA_RELOAD_RERUN));
    assert_outcome(&s, KOMA_RELOAD_ROLLED_BACK, "at tick 0");
    assert_int_equal(field(&s, "total"), 300);
    assert_true(koma_reload_file(s.k, library("second").text, KOMA_RELOAD_RERUN));
    assert_int_equal(field(&s, "total"), 3000);
    session_stop(&s);
}

TEST(a_start_that_fails_leaves_the_old_code_running) {
    session s;
    start_with_fault(&s, "first", "refusal");
    play(&s, 30);
    assert_false(reload_to(&s, "faulty"));
    assert_outcome(&s, KOMA_RELOAD_REFUSED, "subject cannot start: the level is missing");
    play(&s, 1);
    assert_int_equal(field(&s, "total"), 31);
    session_stop(&s);
}

TEST(a_stop_that_crashes_does_not_keep_its_fix_out) {
    session s;
    start_with_fault(&s, "faulty", "stop");
    play(&s, 3);
    assert_true(reload_to(&s, "first"));
    play(&s, 1);
    assert_int_equal(field(&s, "total"), 301);
    session_stop(&s);
}

TEST(a_first_build_that_crashes_is_reported_once_and_waits_for_its_fix) {
    static const char *const faults[] = {"tick", "draw"};
    for (size_t i = 0; i < KOMA_COUNT(faults); i++) {
        session s;
        start_with_fault(&s, "faulty", faults[i]);
        play(&s, 50);
        koma_command_run(s.k, "pause");
        play(&s, 50);
        assert_outcome(&s, KOMA_RELOAD_HALTED, "waits for new code");
        assert_int_equal(times_logged(&s, "crashed"), 1);

        assert_true(reload_to(&s, "second"));
        assert_outcome(&s, KOMA_RELOAD_RERAN, "re-ran 1 tick");
        play(&s, 1);
        assert_int_equal(field(&s, "total"), 20);
        assert_int_equal(koma_finish(s.k), 0);
        session_stop(&s);
    }
}

TEST(a_halted_game_survives_a_fix_that_is_no_fix) {
    session s;
    start_with_fault(&s, "faulty", "tick");
    play(&s, 3);
    assert_false(reload_to(&s, "faulty"));
    assert_outcome(&s, KOMA_RELOAD_HALTED, "crashed");
    koma_setting_set(s.k, "subject.fault", "start");
    assert_false(reload_to(&s, "faulty"));
    play(&s, 3);
    assert_true(reload_to(&s, "first"));
    assert_int_equal(field(&s, "total"), 1);
    session_stop(&s);
}

TEST(a_first_start_that_crashes_is_an_error) {
    session s;
    assert_null(session_try(&s, library("faulty").text,
                            KOMA_NAMES("--watch", "--set", "subject.fault=start")));
    assert_contains(s.rig.error.message, "subject cannot start: it crashed: a null pointer");
    session_stop(&s);
}

TEST(a_run_that_nobody_attends_fails_instead_of_waiting) {
    session s;
    session_start(&s, "faulty", KOMA_NAMES("--watch", "--ticks", "100"));
    assert_int_equal(koma_run(s.k), 1);
    assert_int_equal(times_logged(&s, "crashed"), 1);
    session_stop(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(good_then_crashing_then_fixed_rolls_back_and_then_runs),
        cmocka_unit_test(the_old_code_goes_on_when_unpaused),
        cmocka_unit_test(a_tick_that_crashes_does_nothing_to_the_players_files),
        cmocka_unit_test(a_crash_during_a_rerun_brings_back_the_whole_run),
        cmocka_unit_test(a_start_that_fails_leaves_the_old_code_running),
        cmocka_unit_test(a_stop_that_crashes_does_not_keep_its_fix_out),
        cmocka_unit_test(a_first_build_that_crashes_is_reported_once_and_waits_for_its_fix),
        cmocka_unit_test(a_halted_game_survives_a_fix_that_is_no_fix),
        cmocka_unit_test(a_first_start_that_crashes_is_an_error),
        cmocka_unit_test(a_run_that_nobody_attends_fails_instead_of_waiting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
