// What needs a process of its own to show: being killed, and a disk that fills up.
#include "toy_rig.h"

#include <koma/save.h>

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

static koma_engine *start_in(test_rig *rig, const char *name) {
    koma_path folder = path_setting("game.user_folder", name);
    koma_engine *k = toy_start(rig, NULL, folder.text);
    koma_tick(k);
    return k;
}

// Returns the tick at which the folder's save was made.
static uint64_t saved_tick(const char *folder) {
    test_rig rig;
    koma_engine *k = start_in(&rig, folder);
    toy_move(k, TOY_LOAD);
    koma_tick(k);
    assert_string_equal(rig.log, "");
    assert_int_equal(toy_state(k)->loads, 1);
    uint64_t tick = koma_tick_number(k) - 1;
    rig_stop(&rig);
    return tick;
}

static void save_once(const char *folder) {
    test_rig rig;
    toy_move(start_in(&rig, folder), TOY_SAVE);
    rig_stop(&rig);
}

// Saves in a child whose files cannot grow past `limit`. A write past it kills the child or, with
// the signal ignored, fails as on a full disk. Returns the child's wait status.
static int save_within(const char *folder, rlim_t limit, bool survives) {
    pid_t child = fork();
    if (!child) {
        test_rig rig;
        koma_engine *k = start_in(&rig, folder);
        signal(SIGXFSZ, survives ? SIG_IGN : SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, limit});
        toy_move(k, TOY_REST);
        toy_move(k, TOY_SAVE);
        koma_save_wait(k);
        koma_tick(k);
        _exit(koma_save_status(k, "game").failed && strstr(rig.log, "game.ksave: cannot write"));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

TEST(death_at_any_byte_of_a_write_leaves_the_last_good_save) {
    save_once("death");
    koma_path path = scratch_path("death/game.ksave");
    for (rlim_t limit = 0; limit < koma_file_stat(path.text).size; limit++) {
        assert_true(WIFSIGNALED(save_within("death", limit, false)));
        assert_int_equal(saved_tick("death"), 2);
    }
    assert_int_equal(save_within("death", RLIM_INFINITY, false), 0);
    assert_int_equal(saved_tick("death"), 3);
}

static bool count_and_age(void *count, const char *name) {
    koma_path in_folder = koma_path_join("drafts", name), path = scratch_path(in_folder.text);
    *(int *)count += strstr(name, "game.ksave") != NULL;
    return utime(path.text, &(struct utimbuf){1000, 1000}) == 0;
}

TEST(the_draft_of_a_killed_write_is_removed_once_it_is_old) {
    koma_path folder = scratch_path("drafts");
    scratch_write("drafts/game.ksave.1.tmp", "the player's own");
    assert_true(WIFSIGNALED(save_within("drafts", 100, false)));
    for (int expected = 3; expected >= 2; expected--) {
        save_once("drafts");
        int count = 0;
        assert_true(koma_folder_list(folder.text, count_and_age, &count, NULL));
        assert_int_equal(count, expected);
    }
}

// Plays in a child that dies when a file would pass `limit`. Returns its wait status.
static int play_within(const char *setting, const char *other, rlim_t limit, bool survives) {
    pid_t child = fork();
    if (!child) {
        test_rig rig;
        signal(SIGXFSZ, survives ? SIG_IGN : SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, limit});
        koma_engine *k = toy_start(&rig, NULL, setting, other, "toy.bot=on", "loop.seed=1");
        rig_ticks(&rig, 250);
        _exit(koma_finish(k));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

TEST(death_at_any_byte_of_a_recording_leaves_one_that_plays) {
    koma_path record = path_setting("replay.record", "cut.krec");
    assert_int_equal(play_within(record.text, "game.scratch=on", RLIM_INFINITY, false), 0);
    koma_bytes whole = read_scratch("cut.krec");
    for (rlim_t limit = open_bytes(whole).first_record; limit < whole.size; limit++) {
        assert_int_not_equal(play_within(record.text, "game.scratch=on", limit, limit % 2), 0);
        koma_bytes left = read_scratch("cut.krec");
        assert_int_equal(left.size, limit);
        assert_memory_equal(left.data, whole.data, left.size);
        koma_recording recording = open_bytes(left);
        assert_false(recording.finished);
        replayed_hash(&recording);
        koma_free(NULL, left.data);
    }
    koma_free(NULL, whole.data);
}

TEST(a_crashed_runs_recording_outlives_a_start_on_a_full_disk) {
    koma_path folder = path_setting("game.user_folder", "crashed");
    assert_true(WIFSIGNALED(play_within(folder.text, "game.scratch=off", 250, false)));
    assert_int_equal(play_within(folder.text, "game.scratch=off", 0, true), 0);
    koma_bytes kept = read_scratch("crashed/crashed.krec");
    assert_int_equal(kept.size, 250);
    koma_free(NULL, kept.data);
}

TEST(a_full_disk_is_reported_and_leaves_the_last_good_save) {
    save_once("full");
    assert_int_equal(WEXITSTATUS(save_within("full", 100, true)), 1);
    assert_int_equal(saved_tick("full"), 2);
}

TEST(a_kill_at_any_moment_leaves_a_good_save) {
    save_once("kill");
    for (long round = 0; round < 30; round++) {
        pid_t child = fork();
        if (!child) {
            test_rig rig;
            for (koma_engine *k = start_in(&rig, "kill");;) toy_move(k, TOY_SAVE);
        }
        nanosleep(&(struct timespec){.tv_nsec = round * 300000}, NULL);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        assert_true(saved_tick("kill") >= 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(death_at_any_byte_of_a_write_leaves_the_last_good_save),
        cmocka_unit_test(a_full_disk_is_reported_and_leaves_the_last_good_save),
        cmocka_unit_test(a_kill_at_any_moment_leaves_a_good_save),
        cmocka_unit_test(the_draft_of_a_killed_write_is_removed_once_it_is_old),
        cmocka_unit_test(death_at_any_byte_of_a_recording_leaves_one_that_plays),
        cmocka_unit_test(a_crashed_runs_recording_outlives_a_start_on_a_full_disk),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
