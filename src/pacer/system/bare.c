// A board has no system clock, so its program supplies one.
#include "../system.h"

int64_t koma_system_now_ns(void) { return 0; }

bool koma_system_open_timers(koma_timers *timers) {
    (void)timers;
    return false;
}

void koma_system_close_timers(koma_timers *timers) { (void)timers; }

void koma_system_sleep_until(koma_timers *timers, int64_t deadline_ns, int64_t next_ns) {
    (void)timers;
    (void)next_ns;
    (void)deadline_ns;
}
