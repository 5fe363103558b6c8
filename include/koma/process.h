// Other programs, such as a compiler. For the host world. Arguments reach the program as they are:
// no shell sees them.
#ifndef KOMA_PROCESS_H
#define KOMA_PROCESS_H

#include <koma/base.h>

KOMA_BEGIN_C

enum { KOMA_PROCESS_OUTPUT_LIMIT = 1 << 20 }; // bytes; what comes after is dropped

// Zeroed is idle.
typedef struct koma_process {
    const koma_allocator *allocator; // set these two before starting, if at all
    bool background; // it gives way to the game, and is deaf to the terminal's Ctrl+C

    bool running;
    int status;              // once it has ended: its exit status, or -1 if it was killed
    KOMA_ARRAY(char) output; // its standard output and error so far; see koma_process_output
    intptr_t id, group, pipe;
} koma_process;

// Starts `argv[0]`, found on the PATH, with no input. `argv` ends in NULL. A process that has ended
// may be started again, and its output is then added to.
KOMA_API bool koma_process_start(koma_process *process, const char *const *argv, koma_error *error);
// Gathers its output and returns whether it is still running. With `wait`, it returns at the end.
KOMA_API bool koma_process_poll(koma_process *process, bool wait);
// That output as text, valid until the next call here.
KOMA_API const char *koma_process_output(const koma_process *process);
// Ends it if it is running, with all that a background one has started, and frees the output.
KOMA_API void koma_process_close(koma_process *process);

KOMA_END_C

#endif
