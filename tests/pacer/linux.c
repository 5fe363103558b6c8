// The system's clock and timers. Nothing here depends on how fast the machine is.
#include "machine.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static int first_free_descriptor(void) {
    int descriptor = open("/dev/null", O_RDONLY);
    close(descriptor);
    return descriptor;
}

static int count_open_descriptors(void) {
    int count = 0;
    for (int descriptor = 0; descriptor < 256; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

TEST(thread_keeps_its_timer_slack_throughout) {
    assert_int_equal(prctl(PR_SET_TIMERSLACK, 123456UL), 0);
    int slack = prctl(PR_GET_TIMERSLACK);
    int64_t began_ns = koma_system_now_ns();
    koma_pacer pacer;
    assert_true(koma_pacer_init(&pacer, 1000));
    run_frames(&pacer, 20);
    assert_true(koma_system_now_ns() - began_ns >= 20 * KOMA_MS);
    assert_int_equal(prctl(PR_GET_TIMERSLACK), slack);
    koma_pacer_close(&pacer);
    assert_int_equal(prctl(PR_GET_TIMERSLACK), slack);
}

TEST(closing_releases_its_own_descriptors_and_no_others) {
    int before = count_open_descriptors();
    koma_pacer pacer = {0};
    koma_pacer_close(&pacer);
    assert_true(koma_pacer_init(&pacer, 60));
    koma_pacer_close(&pacer);
    assert_int_equal(count_open_descriptors(), before);
    int reused = open("/dev/null", O_RDONLY);
    koma_pacer_close(&pacer);
    assert_int_equal(close(reused), 0);
}

TEST(with_no_descriptors_to_spare_it_still_paces) {
    int before = count_open_descriptors();
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    struct rlimit tight = {(rlim_t)first_free_descriptor() + 1, usual.rlim_max};
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &tight), 0);
    koma_pacer pacer;
    int64_t began_ns = koma_system_now_ns();
    bool started = koma_pacer_init(&pacer, 1000);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_true(started);
    run_frames(&pacer, 20);
    assert_true(koma_system_now_ns() - began_ns >= 20 * KOMA_MS);
    koma_pacer_close(&pacer);
    assert_int_equal(count_open_descriptors(), before);
}

static void ignore(int number) { (void)number; }

TEST(signals_do_not_cut_a_wait_short) {
    assert_int_equal(sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL), 0);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
    koma_pacer pacer;
    assert_true(koma_pacer_init(&pacer, 0));
    int64_t deadline_ns = koma_system_now_ns() + 20 * KOMA_MS;
    koma_pacer_wait_until(&pacer, deadline_ns);
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    assert_true(koma_system_now_ns() >= deadline_ns);
    koma_pacer_close(&pacer);
}

TEST(forked_child_cannot_hold_up_its_parent) {
    koma_pacer pacer;
    assert_true(koma_pacer_init(&pacer, 0));
    int64_t began_ns = koma_system_now_ns();
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        usleep(10000);
        koma_pacer_wait_until(&pacer, began_ns + 60 * KOMA_SECOND);
        _exit(0);
    }
    int64_t waited_ns = koma_pacer_wait_until(&pacer, began_ns + 50 * KOMA_MS) - began_ns;
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    assert_between(waited_ns, 50 * KOMA_MS, 30 * KOMA_SECOND);
    koma_pacer_close(&pacer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thread_keeps_its_timer_slack_throughout),
        cmocka_unit_test(closing_releases_its_own_descriptors_and_no_others),
        cmocka_unit_test(with_no_descriptors_to_spare_it_still_paces),
        cmocka_unit_test(signals_do_not_cut_a_wait_short),
        cmocka_unit_test(forked_child_cannot_hold_up_its_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
