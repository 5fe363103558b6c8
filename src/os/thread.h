// What each system supplies for koma/thread.h.
#ifndef KOMA_SRC_OS_THREAD_H
#define KOMA_SRC_OS_THREAD_H

#include <koma/thread.h>

// Sets `handle` to a new thread that calls koma_os_thread_main.
bool koma_os_thread_create(koma_thread *thread);
void koma_os_thread_wait(uintptr_t handle);

void koma_os_thread_main(koma_thread *thread);

#endif
