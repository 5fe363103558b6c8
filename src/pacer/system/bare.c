// A board has no system clock, so its program supplies one.
#include "../system.h"

#include <stddef.h>

int64_t koma_system_now_ns(void) { return 0; }

bool koma_system_open_timer(void **timer) {
    *timer = NULL;
    return false;
}

void koma_system_close_timer(void *timer) { (void)timer; }

void koma_system_sleep_until(void *timer, int64_t deadline_ns) {
    (void)timer;
    (void)deadline_ns;
}
