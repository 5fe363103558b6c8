// A page can start no program, so there is never one to read or to end.
#include "os/process.h"

bool koma_os_process_create(koma_process *process, const char *const *argv, koma_error *error) {
    (void)process;
    return koma_error_set(error, "cannot run %s: a web page starts no programs", argv[0]);
}

size_t koma_os_process_read(koma_process *process, char *text, size_t size, bool wait) {
    (void)process, (void)text, (void)size, (void)wait;
    return 0;
}

bool koma_os_process_ended(koma_process *process) { return !process->running; }
void koma_os_process_release(koma_process *process) { (void)process; }
