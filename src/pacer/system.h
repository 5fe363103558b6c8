// What the pacer needs from an operating system, beside koma_system_now_ns. The build picks the
// file of system/ that provides it.
#ifndef PACER_SYSTEM_H
#define PACER_SYSTEM_H

#include <koma/pacer.h>

// Gets what sleeping needs, which may be nothing. False if the system cannot sleep.
bool koma_system_open_timers(koma_timers *timers);
void koma_system_close_timers(koma_timers *timers);
// One sleep, as exact as the system allows. It may end early. `next_ns` is a hint: when the next
// sleep will probably end, or 0.
void koma_system_sleep_until(koma_timers *timers, int64_t deadline_ns, int64_t next_ns);

#endif
