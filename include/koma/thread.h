// Threads, for host work that must not hold up a frame. A thread may not call its engine.
#ifndef KOMA_THREAD_H
#define KOMA_THREAD_H

#include <koma/base.h>

KOMA_BEGIN_C

// Zeroed is idle. It must stay where it is from the start until the join.
typedef struct koma_thread {
    void (*run)(void *user);
    void *user;
    uintptr_t handle;
    int done;
    bool started;
} koma_thread;

// Calls `run` on a new thread. Where the system gives none, it is called before this returns.
KOMA_API void koma_thread_start(koma_thread *thread, void (*run)(void *user), void *user);
// Whether `run` has yet to return. Never waits.
KOMA_API bool koma_thread_busy(const koma_thread *thread);
// Waits for `run` to return, and leaves the thread idle. One that is idle already is fine.
KOMA_API void koma_thread_join(koma_thread *thread);

KOMA_END_C

#endif
