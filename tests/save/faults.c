// What needs a process of its own to show: being killed, and a disk that fills up.
#include "toy_rig.h"

#include <koma/save.h>

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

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
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
