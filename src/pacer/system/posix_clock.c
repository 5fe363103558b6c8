// The clock of every POSIX system but macOS.
#include <koma/clock.h>

#include <time.h>

int64_t koma_system_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * KOMA_SECOND + now.tv_nsec;
}
