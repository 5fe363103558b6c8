// Stacks with guard pages, and the means to learn that code on one has overflowed or hung. For
// systems with an MMU. These calls need no engine.
#ifndef KOMA_PAGES_H
#define KOMA_PAGES_H

#include <koma/base.h>

KOMA_BEGIN_C

// Zeroed memory from `low` up, with `guard` bytes below it that fault when touched.
typedef struct koma_pages {
    char *low;
    size_t size, guard;
} koma_pages;

// Maps at least `size` bytes, resident only once touched. Fails rather than go without the guard.
KOMA_API bool koma_pages_map(koma_pages *pages, size_t size, koma_error *error);
KOMA_API void koma_pages_unmap(koma_pages pages);
// Makes the guard good again after a fault in it, where the system disarms it.
KOMA_API void koma_pages_rearm(koma_pages pages);

// Hears this thread's memory faults. It must stay where it is until it is stopped.
typedef struct koma_trap {
    // Leaves for another stack if the fault is its own. If it returns, the next in line is asked,
    // and in the end whatever handled faults before.
    void (*hit)(void *user, const void *address);
    void *user;
    struct koma_trap *next;
} koma_trap;

KOMA_API bool koma_trap_start(koma_trap *trap, koma_error *error);
KOMA_API void koma_trap_stop(koma_trap *trap);

// Calls `look` on another thread every `period_ms`. NULL if the system cannot.
typedef struct koma_watchdog koma_watchdog;
KOMA_API koma_watchdog *koma_watchdog_start(const koma_allocator *allocator, uint32_t period_ms,
                                            void (*look)(void *user), void *user);
// Returns once `look` can no longer run. NULL is fine.
KOMA_API void koma_watchdog_stop(const koma_allocator *allocator, koma_watchdog *watchdog);

KOMA_END_C

#endif
