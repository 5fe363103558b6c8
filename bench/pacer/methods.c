// Our pacer, and the limiters that people write for themselves.
#include "limiter.h"

#include <koma/pacer.h>

#include <sys/prctl.h>
#include <time.h>

static koma_pacer pacer;

static bool start_ours(int hz) { return koma_pacer_init(&pacer, hz); }
static void wait_ours(void) { koma_pacer_wait(&pacer); }
static void stop_ours(void) { koma_pacer_close(&pacer); }

const limiter our_limiter = {start_ours, wait_ours, stop_ours};

static int64_t period_ns, mark_ns;

static bool start(int hz) {
    period_ns = KOMA_SECOND / hz;
    mark_ns = koma_system_now_ns();
    return true;
}

static void sleep_until(int64_t ns) {
    struct timespec time = {ns / KOMA_SECOND, ns % KOMA_SECOND};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL);
}

// Polls a clock that moves in steps of `step_ns`, and returns its last reading.
static int64_t spin_until(int64_t ns, int64_t step_ns) {
    for (;;) {
        int64_t now_ns = koma_system_now_ns() / step_ns * step_ns;
        if (now_ns >= ns) return now_ns;
    }
}

static void wait_millisecond_spin(void) { spin_until(mark_ns += period_ns, KOMA_MS); }

const limiter millisecond_spin = {.start = start, .wait = wait_millisecond_spin};

static void wait_frame_poll(void) { mark_ns = spin_until(mark_ns + period_ns, KOMA_MS); }

const limiter frame_poll = {.start = start, .wait = wait_frame_poll};

// Sleeps for 95% of what is left of the period, and spins for the rest.
static void wait_raylib(void) {
    int64_t deadline_ns = mark_ns + period_ns;
    sleep_until(deadline_ns - (deadline_ns - koma_system_now_ns()) / 20);
    mark_ns = spin_until(deadline_ns, 1);
}

const limiter raylib_method = {.start = start, .wait = wait_raylib};

static bool start_one_sleep(int hz) { return prctl(PR_SET_TIMERSLACK, 1UL) == 0 && start(hz); }
static void wait_one_sleep(void) { sleep_until(mark_ns += period_ns); }
static void restore_default_slack(void) { prctl(PR_SET_TIMERSLACK, 0UL); }

const limiter one_sleep = {start_one_sleep, wait_one_sleep, restore_default_slack};
