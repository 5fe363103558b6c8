#include "waiter.h"

#include "system.h"

#include <stddef.h>

bool koma_waiter_open(koma_waiter *waiter, koma_clock clock) {
    if (!clock.now_ns && (clock.sleep_until || !koma_system_open_timer(&waiter->timer)))
        return false;
    waiter->clock = clock;
    return true;
}

void koma_waiter_close(koma_waiter *waiter) {
    koma_system_close_timer(waiter->timer);
    waiter->timer = NULL;
}

int64_t koma_waiter_now_ns(const koma_waiter *waiter) {
    return waiter->clock.now_ns ? waiter->clock.now_ns(waiter->clock.user) : koma_system_now_ns();
}

int64_t koma_waiter_wait(koma_waiter *waiter, int64_t now_ns, int64_t deadline_ns) {
    for (int64_t began_ns = now_ns; now_ns < deadline_ns && now_ns >= began_ns;) {
        if (waiter->clock.sleep_until)
            waiter->clock.sleep_until(waiter->clock.user, deadline_ns);
        else if (!waiter->clock.now_ns)
            koma_system_sleep_until(waiter->timer, deadline_ns);
        now_ns = koma_waiter_now_ns(waiter);
    }
    return now_ns;
}
