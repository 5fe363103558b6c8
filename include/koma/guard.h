// Surviving a crash in code that is being worked on. The `reload` plugin uses this under `--watch`.
//
// A crash is a bad memory access, a stack overflow, a division by zero, an illegal instruction or
// abort(), as from a failed assert. What the crashed code was doing is left half done, so a
// released game should not use this. A guard belongs to the thread that opened it.
#ifndef KOMA_GUARD_H
#define KOMA_GUARD_H

#include <koma/base.h>

KOMA_BEGIN_C

typedef struct koma_guard koma_guard;

// Takes over the process's handlers for crashes, which still get those outside koma_guard_call.
// NULL when memory runs out.
KOMA_API koma_guard *koma_guard_open(const koma_allocator *allocator);
// NULL is fine.
KOMA_API void koma_guard_close(koma_guard *guard, const koma_allocator *allocator);

// Calls `run`. If that crashes, it is abandoned, and this fails with the kind of crash. Calls may
// nest, and the innermost catches. A guard must be open.
KOMA_API bool koma_guard_call(void (*run)(void *user), void *user, koma_error *error);
// Where this thread's last crash was in the library that holds `anchor`, or else where that library
// had called from, as an offset for addr2line. False if the system cannot tell.
KOMA_API bool koma_guard_locate(const void *anchor, size_t *offset);

KOMA_END_C

#endif
