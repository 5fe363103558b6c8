#include "os/process.h"

#include <string.h>

bool koma_process_start(koma_process *process, const char *const *argv, koma_error *error) {
    if (process->running) return koma_error_set(error, "cannot run %s: another is running", *argv);
    process->status = -1;
    process->running = koma_os_process_create(process, argv, error);
    return process->running;
}

static void gather(koma_process *process, bool wait) {
    char piece[4096];
    for (size_t size; (size = koma_os_process_read(process, piece, sizeof piece, wait));) {
        if (process->output.count + size > KOMA_PROCESS_OUTPUT_LIMIT ||
            !koma_array_reserve(process->allocator, &process->output, size + 1))
            return;
        memcpy(process->output.items + process->output.count, piece, size);
        process->output.count += size;
        process->output.items[process->output.count] = '\0';
    }
}

bool koma_process_poll(koma_process *process, bool wait) {
    while (process->running) {
        // Asked first, so that nothing it wrote is missed.
        bool ended = koma_os_process_ended(process);
        gather(process, wait && !ended);
        if (ended) {
            process->running = false;
            koma_os_process_release(process);
        }
        if (!wait) break;
    }
    return process->running;
}

const char *koma_process_output(const koma_process *process) {
    return process->output.count ? process->output.items : "";
}

void koma_process_close(koma_process *process) {
    if (process->running) koma_os_process_release(process);
    koma_free(process->allocator, process->output.items);
    *process = (koma_process){.allocator = process->allocator, .background = process->background};
}
