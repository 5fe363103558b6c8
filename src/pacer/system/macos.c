// macOS: Mach's clock and its absolute wait. Neither counts the time that the machine sleeps.
#include "../system.h"

#include <mach/mach_time.h>

// The result is rounded down, and nothing on the way is larger than it.
static uint64_t scale(uint64_t value, uint32_t times, uint32_t over) {
    return value / over * times + value % over * times / over;
}

static mach_timebase_info_data_t timebase(void) {
    mach_timebase_info_data_t base;
    mach_timebase_info(&base);
    return base;
}

int64_t koma_system_now_ns(void) {
    mach_timebase_info_data_t base = timebase();
    return (int64_t)scale(mach_absolute_time(), base.numer, base.denom);
}

bool koma_system_open_timers(koma_timers *timers) {
    (void)timers;
    return true;
}

void koma_system_close_timers(koma_timers *timers) { (void)timers; }

void koma_system_sleep_until(koma_timers *timers, int64_t deadline_ns, int64_t next_ns) {
    (void)timers, (void)next_ns;
    mach_timebase_info_data_t base = timebase();
    if (deadline_ns > 0) mach_wait_until(scale((uint64_t)deadline_ns, base.denom, base.numer) + 1);
}
