// Tasks across a reload.
#include "session.h"

static void start_with_task(session *s, const char *task, const char *setting) {
    koma_path chosen = koma_path_format("subject.task=%s", task);
    session_start(s, "first",
                  KOMA_NAMES("--set", chosen.text, "--set", setting ? setting : chosen.text));
    play(s, 10);
}

TEST(a_durable_task_restarts_once_on_the_new_code) {
    static const char *const builds[] = {"second", "grown"};
    for (size_t i = 0; i < KOMA_COUNT(builds); i++) {
        session s;
        start_with_task(&s, "durable", NULL);
        assert_true(reload_to(&s, builds[i]));
        assert_outcome(&s, KOMA_RELOAD_KEPT, "kept the state");
        play(&s, 3);
        assert_int_equal(field(&s, "by_task"), 10 + 30);
        assert_int_equal(koma_task_count(s.k), 1);
        session_stop(&s);
    }
}

TEST(a_waiting_task_and_its_callback_finish_on_the_old_code) {
    session s;
    start_with_task(&s, "brief", NULL);
    assert_true(reload_to(&s, "second"));
    assert_outcome(&s, KOMA_RELOAD_KEPT, "1 task finishes on the old code");
    for (int i = 0; i < 5; i++) assert_true(reload_to(&s, "second"));
    play(&s, 400);
    assert_int_equal(field(&s, "by_task"), 1001);
    assert_outcome(&s, KOMA_RELOAD_KEPT, "kept");
    session_stop(&s);
}

TEST(a_layout_never_changes_under_a_waiting_task) {
    session s;
    start_with_task(&s, "brief", NULL);
    assert_true(koma_reload_file(s.k, library("grown").text, KOMA_RELOAD_KEEP));
    assert_outcome(&s, KOMA_RELOAD_RERAN, "layout changed under the task brief");
    play(&s, 30);
    assert_int_equal(field(&s, "by_task"), 10010);
    session_stop(&s);
}

TEST(an_edit_to_an_endless_task_from_the_start_takes_effect_at_once) {
    session s;
    start_with_task(&s, "opener", NULL);
    assert_true(reload_to(&s, "second"));
    assert_outcome(&s, KOMA_RELOAD_RERAN, "the task count runs from the start");
    assert_int_equal(field(&s, "by_task"), 100);
    assert_int_equal(koma_task_count(s.k), 1);
    session_stop(&s);
}

TEST(an_edit_to_a_later_endless_task_takes_effect_when_patience_ends) {
    session s;
    start_with_task(&s, "later", "reload.patience=1");
    assert_true(reload_to(&s, "second"));
    play(&s, 60);
    assert_int_equal(field(&s, "by_task"), 65);
    play(&s, 1);
    assert_outcome(&s, KOMA_RELOAD_RERAN, "the task count is not durable");
    assert_int_equal(field(&s, "by_task"), 660);
    session_stop(&s);
}

TEST(keep_on_request_leaves_an_endless_task_alone) {
    session s;
    start_with_task(&s, "opener", "reload.patience=1");
    assert_true(koma_reload_file(s.k, library("second").text, KOMA_RELOAD_KEEP));
    play(&s, 100);
    assert_outcome(&s, KOMA_RELOAD_KEPT, "on the old code");
    assert_int_equal(field(&s, "by_task"), 110);
    session_stop(&s);
}

TEST(a_start_that_spawns_something_new_is_run_again) {
    session s;
    start_with_task(&s, "none", NULL);
    koma_setting_set(s.k, "subject.task", "durable");
    assert_true(reload_to(&s, "first"));
    assert_outcome(&s, KOMA_RELOAD_RERAN, "other tasks or actors");
    assert_int_equal(field(&s, "by_task"), 10);
    session_stop(&s);
}

#define CRASHED "subject crashed in its task count"
#ifdef _WIN32 // where the task plugin hears of a fault first
#define OVERFLOWED "the task count of subject overflowed its stack"
#else
#define OVERFLOWED CRASHED
#endif

TEST(a_crash_in_a_task_names_it_and_rolls_back) {
    static const char *const faults[] = {"subject.fault=task", "subject.fault=task_overflow"};
    static const char *const reports[] = {CRASHED, OVERFLOWED};
    for (size_t i = 0; i < KOMA_COUNT(faults); i++) {
        session s;
        start_with_task(&s, "durable", faults[i]);
        uint64_t hash = koma_state_hash(s.k);
        reload_to(&s, "faulty");
        play(&s, 3);
        assert_outcome(&s, KOMA_RELOAD_ROLLED_BACK, reports[i]);
        assert_int_equal(koma_state_hash(s.k), hash);
        koma_command_run(s.k, "pause");
        play(&s, 2);
        assert_true(reload_to(&s, "second"));
        play(&s, 1);
        assert_int_equal(field(&s, "by_task"), 12 + 10);
        session_stop(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_durable_task_restarts_once_on_the_new_code),
        cmocka_unit_test(a_waiting_task_and_its_callback_finish_on_the_old_code),
        cmocka_unit_test(a_layout_never_changes_under_a_waiting_task),
        cmocka_unit_test(an_edit_to_an_endless_task_from_the_start_takes_effect_at_once),
        cmocka_unit_test(an_edit_to_a_later_endless_task_takes_effect_when_patience_ends),
        cmocka_unit_test(keep_on_request_leaves_an_endless_task_alone),
        cmocka_unit_test(a_start_that_spawns_something_new_is_run_again),
        cmocka_unit_test(a_crash_in_a_task_names_it_and_rolls_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
