// Snapshots: the scheduler's counts, the live part of each array, and of each stack.
#include "scheduler.h"

#include <string.h>

typedef struct {
    task_counts is;
    uint32_t cleanups, signals;
} header;

typedef struct {
    void *memory;
    size_t size;
} span;

enum { SPANS = 9, PREFETCH_DISTANCE = 8 };

// Returns their total size.
__attribute__((always_inline)) static inline size_t list_spans(const koma_task *t,
                                                               span spans[SPANS]) {
    size_t positions = t->is.positions, nears = (positions + FAN - 1) / FAN;
    const span all[SPANS] = {
        {t->records, t->ledger->used * sizeof *t->records},
        {t->order, positions * sizeof *t->order},
        {t->wake, positions * sizeof *t->wake},
        {t->context, positions * sizeof *t->context},
        {t->near, nears * sizeof *t->near},
        {t->far, (nears + FAN - 1) / FAN * sizeof *t->far},
        {t->buckets, t->is.links ? t->is.buckets * sizeof *t->buckets : 0},
        {t->cleanups.items, t->cleanups.count * sizeof *t->cleanups.items},
        {t->signals.items, t->signals.count * sizeof *t->signals.items},
    };
    size_t total = 0;
#pragma GCC unroll 9
    for (size_t i = 0; i < SPANS; i++) total += (spans[i] = all[i]).size;
    return total;
}

// With few tasks most arrays are a few words long, and a call would cost more than the copy.
static inline void copy_span(void *to, const void *from, size_t size) {
    enum { WORD = 4, PIECE = 16, LONGEST = 128 };
    if (size >= PIECE && size <= LONGEST) {
        for (size_t at = 0; at + PIECE < size; at += PIECE)
            memcpy((char *)to + at, (const char *)from + at, PIECE);
        memcpy((char *)to + size - PIECE, (const char *)from + size - PIECE, PIECE);
    } else if (size == WORD) {
        memcpy(to, from, WORD);
    } else if (size) {
        memcpy(to, from, size);
    }
}

static inline size_t live_size(const koma_task *t, uint32_t position) {
    uint32_t slot = t->order[position];
    return slot ? (size_t)((char *)t->records[slot].stack - (char *)t->context[position]) : 0;
}

static inline void prefetch_stack(const koma_task *t, uint32_t position) {
    if (position + PREFETCH_DISTANCE >= t->is.positions) return;
    const char *context = t->context[position + PREFETCH_DISTANCE];
    __builtin_prefetch(context);
    __builtin_prefetch(context + 64);
    __builtin_prefetch(context + 128);
}

void koma_tasks_on_snapshot(koma_engine *k, void *user, void *arg) {
    const koma_task *t = user;
    span spans[SPANS];
    size_t total = sizeof(header) + list_spans(t, spans);
    for (uint32_t i = 0; i < t->is.positions; i++) total += live_size(t, i);
    char *out = koma_snapshot_put(k, arg, total);
    if (!out) return;

    header counts = {t->is, (uint32_t)t->cleanups.count, (uint32_t)t->signals.count};
    memcpy(out, &counts, sizeof counts);
    out += sizeof counts;
#pragma GCC unroll 9
    for (size_t i = 0; i < SPANS; out += spans[i++].size)
        copy_span(out, spans[i].memory, spans[i].size);
    for (uint32_t i = 0; i < t->is.positions; i++) {
        size_t size = live_size(t, i);
        prefetch_stack(t, i);
        // The gaps between locals are copied too, so they go unwatched until their frames return.
        ASAN_FORGET(t->context[i], size);
        memcpy(out, t->context[i], size);
        out += size;
    }
}

// Arrays and stacks are never given back, so there is room for all that was saved.
void koma_tasks_on_restore(koma_engine *k, void *user, void *arg) {
    (void)k;
    koma_task *t = user;
    header counts;
    memcpy(&counts, koma_snapshot_take(arg, sizeof counts), sizeof counts);
    t->is = counts.is;
    t->cleanups.count = counts.cleanups;
    t->signals.count = counts.signals;
    if (!t->is.links) {
        t->is.buckets = 1;
        if (t->buckets) t->buckets[0] = NULL;
    }

    span spans[SPANS];
    const char *in = koma_snapshot_take(arg, list_spans(t, spans));
#pragma GCC unroll 9
    for (size_t i = 0; i < SPANS; in += spans[i++].size)
        copy_span(spans[i].memory, in, spans[i].size);
    const char *stacks = in;
    for (uint32_t i = 0; i < t->is.positions; i++) {
        size_t size = live_size(t, i);
        prefetch_stack(t, i);
        if (size) stack_forget(t, t->records[t->order[i]].stack);
        memcpy(t->context[i], in, size);
        in += size;
    }
    koma_snapshot_take(arg, (size_t)(in - stacks));
}
