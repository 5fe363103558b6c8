#include "../system.h"

#include <time.h>

int64_t koma_system_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * KOMA_SECOND + now.tv_nsec;
}

bool koma_system_open_timer(void **timer) {
    *timer = NULL;
    return true;
}

void koma_system_close_timer(void *timer) { (void)timer; }

void koma_system_sleep_until(void *timer, int64_t deadline_ns) {
    (void)timer;
    int64_t left_ns = deadline_ns - koma_system_now_ns();
    if (left_ns <= 0) return;
    struct timespec left = {(time_t)(left_ns / KOMA_SECOND), (long)(left_ns % KOMA_SECOND)};
    nanosleep(&left, NULL);
}
