// The BSDs and the web: a relative sleep, which is the only kind that all of them have.
#include "../system.h"

#include <time.h>

bool koma_system_open_timers(koma_timers *timers) {
    (void)timers;
    return true;
}

void koma_system_close_timers(koma_timers *timers) { (void)timers; }

void koma_system_sleep_until(koma_timers *timers, int64_t deadline_ns, int64_t next_ns) {
    (void)timers;
    (void)next_ns;
    int64_t left_ns = deadline_ns - koma_system_now_ns();
    if (left_ns <= 0) return;
    struct timespec left = {(time_t)(left_ns / KOMA_SECOND), (long)(left_ns % KOMA_SECOND)};
    nanosleep(&left, NULL);
}
