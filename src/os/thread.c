#include "os/thread.h"

void koma_os_thread_main(koma_thread *thread) {
    thread->run(thread->user);
    __atomic_store_n(&thread->done, 1, __ATOMIC_RELEASE);
}

void koma_thread_start(koma_thread *thread, void (*run)(void *user), void *user) {
    *thread = (koma_thread){.run = run, .user = user};
    thread->started = koma_os_thread_create(thread);
    if (!thread->started) run(user);
}

bool koma_thread_busy(const koma_thread *thread) {
    return thread->started && !__atomic_load_n(&thread->done, __ATOMIC_ACQUIRE);
}

void koma_thread_join(koma_thread *thread) {
    if (thread->started) koma_os_thread_wait(thread->handle);
    thread->started = false;
}
