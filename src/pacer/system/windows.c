// Windows: a high-resolution waitable timer, which leaves the process's timer period alone.
#include "../system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which older headers lack.
enum { HIGH_RESOLUTION = 2, TIMER_UNIT_NS = 100 };

int64_t koma_system_now_ns(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return count.QuadPart / frequency.QuadPart * KOMA_SECOND +
           count.QuadPart % frequency.QuadPart * KOMA_SECOND / frequency.QuadPart;
}

bool koma_system_open_timers(koma_timers *timers) {
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    // Before version 1803 of Windows 10 there is only the kind that ticks every 15.6 ms.
    if (!timer) timer = CreateWaitableTimerExW(NULL, NULL, 0, TIMER_ALL_ACCESS);
    timers->handles[0] = (intptr_t)timer;
    return timer != NULL;
}

void koma_system_close_timers(koma_timers *timers) { CloseHandle((HANDLE)timers->handles[0]); }

void koma_system_sleep_until(koma_timers *timers, int64_t deadline_ns, int64_t next_ns) {
    (void)next_ns;
    HANDLE timer = (HANDLE)timers->handles[0];
    int64_t left_ns = deadline_ns - koma_system_now_ns();
    if (left_ns <= 0) return;
    // A negative time is relative, and so unmoved by changes to the date.
    LARGE_INTEGER due = {.QuadPart = -((left_ns - 1) / TIMER_UNIT_NS + 1)};
    if (SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE)) WaitForSingleObject(timer, INFINITE);
}
