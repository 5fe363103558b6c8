// What the fuzzers share.
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <koma/engine.h>

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A broken promise is a finding, just as a crash is.
static inline void fuzz_require(bool holds) {
    if (!holds) abort();
}

static inline void *fuzz_alloc(void *budget, size_t size) {
    size_t *left = budget;
    if (size > *left) return NULL;
    *left -= size;
    return calloc(1, size);
}

static inline void fuzz_free(void *budget, void *memory) {
    (void)budget;
    free(memory);
}

// Runs out after `*budget` bytes. That keeps runs quick, and tries the paths that handle it.
static inline koma_allocator fuzz_allocator(size_t *budget) {
    return (koma_allocator){fuzz_alloc, fuzz_free, budget};
}

static inline void fuzz_log(void *user, koma_log_level level, const char *text) {
    (void)user, (void)level, (void)text;
}

#endif
