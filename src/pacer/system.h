// What the pacer needs from an operating system, beside koma_system_now_ns. The build picks one
// file of system/.
#ifndef PACER_SYSTEM_H
#define PACER_SYSTEM_H

#include <koma/clock.h>

// Gets what sleeping needs, which may be nothing. False if the system cannot sleep.
bool koma_system_open_timer(void **timer);
// Accepts NULL.
void koma_system_close_timer(void *timer);
// One sleep, as exact as the system allows. It may end early.
void koma_system_sleep_until(void *timer, int64_t deadline_ns);

#endif
