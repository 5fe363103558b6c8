// A frame limiter under test. One runs at a time, so each keeps its state in its own file.
#ifndef BENCH_LIMITER_H
#define BENCH_LIMITER_H

#include <koma/api.h>

#include <stdbool.h>

typedef struct limiter {
    bool (*start)(int hz);
    void (*wait)(void);
    void (*stop)(void); // may be NULL
} limiter;

// What each module of peers/ defines.
KOMA_EXPORT extern const limiter peer_limiter;

// Those of methods.c, which need no other library.
extern const limiter our_limiter, millisecond_spin, frame_poll, raylib_method, one_sleep;

#endif
