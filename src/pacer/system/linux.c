// Linux: timer descriptors, which unlike sleeps have no slack, so the thread's setting stays as it
// is. There are two so that the next can be set before this one fires. The kernel then programs the
// hardware once a frame instead of twice, which in a virtual machine is a third of a sleep's cost.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for ppoll
#include "../system.h"

#include <poll.h>
#include <sys/timerfd.h>
#include <unistd.h>

// A forked process shares the timers and may set them too, so a sleep also has its own limit.
#define GRACE_NS (5 * KOMA_MS)

static struct timespec to_timespec(int64_t ns) {
    return (struct timespec){.tv_sec = (time_t)(ns / KOMA_SECOND),
                             .tv_nsec = (long)(ns % KOMA_SECOND)};
}

bool koma_system_open_timers(koma_timers *timers) {
    timers->handles[0] = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    if (timers->handles[0] < 0) return false;
    timers->handles[1] = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    if (timers->handles[1] < 0) close((int)timers->handles[0]);
    return timers->handles[1] >= 0;
}

void koma_system_close_timers(koma_timers *timers) {
    close((int)timers->handles[0]);
    close((int)timers->handles[1]);
}

// Setting a timer also clears its last expiry, so none is ever read.
static void set_timer(koma_timers *timers, int which, int64_t deadline_ns) {
    struct itimerspec once = {.it_value = to_timespec(deadline_ns)};
    timerfd_settime((int)timers->handles[which], TFD_TIMER_ABSTIME, &once, NULL);
    timers->set_ns[which] = deadline_ns;
}

void koma_system_sleep_until(koma_timers *timers, int64_t deadline_ns, int64_t next_ns) {
    int64_t left_ns = deadline_ns - koma_system_now_ns();
    if (left_ns <= 0) return;
    // The timer with the later time is the one that was set ahead, if either was.
    int which = timers->set_ns[1] > timers->set_ns[0];
    if (timers->set_ns[which] != deadline_ns) set_timer(timers, which, deadline_ns);
    if (next_ns) set_timer(timers, !which, next_ns);

    struct pollfd timer = {.fd = (int)timers->handles[which], .events = POLLIN};
    struct timespec limit = to_timespec(left_ns < INT32_MAX ? left_ns + GRACE_NS : INT32_MAX);
    ppoll(&timer, 1, &limit, NULL);
    timers->set_ns[which] = 0;
}
