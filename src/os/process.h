// What each system supplies for koma/process.h.
#ifndef KOMA_SRC_OS_PROCESS_H
#define KOMA_SRC_OS_PROCESS_H

#include <koma/process.h>

// Fills `id`, `group` and `pipe`.
bool koma_os_process_create(koma_process *process, const char *const *argv, koma_error *error);
// Takes output that is there, waiting a few milliseconds for some if `wait` is set.
size_t koma_os_process_read(koma_process *process, char *text, size_t size, bool wait);
// Whether it has ended; then sets `status`.
bool koma_os_process_ended(koma_process *process);
// Ends it if it is `running`, and gives back what the system lent.
void koma_os_process_release(koma_process *process);

#endif
