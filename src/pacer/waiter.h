// The precise wait.
#ifndef PACER_WAITER_H
#define PACER_WAITER_H

#include <koma/pacer.h>

// False if `clock` cannot tell the time.
bool koma_waiter_open(koma_waiter *waiter, koma_clock clock);
void koma_waiter_close(koma_waiter *waiter);
int64_t koma_waiter_now_ns(const koma_waiter *waiter);
// Waits from `now_ns` until the deadline, and returns the time when it woke.
int64_t koma_waiter_wait(koma_waiter *waiter, int64_t now_ns, int64_t deadline_ns);

#endif
