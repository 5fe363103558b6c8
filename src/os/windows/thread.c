#include "os/thread.h"

#include <process.h>
#include <windows.h>

static unsigned __stdcall enter(void *thread) {
    koma_os_thread_main(thread);
    return 0;
}

bool koma_os_thread_create(koma_thread *thread) {
    thread->handle = _beginthreadex(NULL, 0, enter, thread, 0, NULL);
    return thread->handle != 0;
}

void koma_os_thread_wait(uintptr_t handle) {
    WaitForSingleObject((HANDLE)handle, INFINITE);
    CloseHandle((HANDLE)handle);
}
