// Linux: timer descriptors, which unlike sleeps have no slack, so the thread's setting stays as it
// is. There are two so that the next can be set before this one fires. The kernel then programs the
// hardware once a frame instead of twice, which in a virtual machine is a third of a sleep's cost.
#include "../system.h"

#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

// With no descriptors to spare, the timers belong to no process, and every sleep is a plain one.
bool koma_system_open_timers(koma_timers *timers) {
    int first = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    int second = first < 0 ? -1 : timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    if (second >= 0)
        *timers = (koma_timers){.handles = {first, second}, .process = getpid()};
    else if (first >= 0)
        close(first);
    return true;
}

void koma_system_close_timers(koma_timers *timers) {
    if (!timers->process) return;
    close((int)timers->handles[0]);
    close((int)timers->handles[1]);
}

static struct timespec to_timespec(int64_t ns) {
    return (struct timespec){.tv_sec = (time_t)(ns / KOMA_SECOND),
                             .tv_nsec = (long)(ns % KOMA_SECOND)};
}

static bool set_timer(koma_timers *timers, int which, int64_t deadline_ns) {
    struct itimerspec once = {.it_value = to_timespec(deadline_ns)};
    if (timerfd_settime((int)timers->handles[which], TFD_TIMER_ABSTIME, &once, NULL)) return false;
    timers->set_ns[which] = deadline_ns;
    return true;
}

static bool sleep_on_timer(koma_timers *timers, int64_t deadline_ns, int64_t next_ns) {
    // The timer with the later time is the one that was set ahead, if either was.
    int which = timers->set_ns[1] > timers->set_ns[0];
    if (timers->set_ns[which] != deadline_ns && !set_timer(timers, which, deadline_ns))
        return false;
    if (next_ns) set_timer(timers, !which, next_ns);
    timers->set_ns[which] = 0;
    uint64_t expiries;
    return read((int)timers->handles[which], &expiries, sizeof expiries) > 0;
}

// A forked child shares the timers, and would steal its parent's wakes. It sleeps the plain way.
void koma_system_sleep_until(koma_timers *timers, int64_t deadline_ns, int64_t next_ns) {
    if (timers->process == getpid() && sleep_on_timer(timers, deadline_ns, next_ns)) return;
    struct timespec deadline = to_timespec(deadline_ns);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &deadline, NULL);
}
