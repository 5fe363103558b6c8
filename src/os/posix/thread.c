#include "os/thread.h"

#include <pthread.h>

static void *enter(void *thread) {
    koma_os_thread_main(thread);
    return NULL;
}

bool koma_os_thread_create(koma_thread *thread) {
    pthread_t handle;
    if (pthread_create(&handle, NULL, enter, thread) != 0) return false;
    thread->handle = (uintptr_t)handle;
    return true;
}

void koma_os_thread_wait(uintptr_t handle) { pthread_join((pthread_t)handle, NULL); }
