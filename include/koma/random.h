// Random numbers, from two streams: the simulation's, which is part of the state, and one for
// drawing and tools, which is not.
//
// C leaves the order of arguments and operands open, so never take two numbers in one expression:
// another compiler would play another game.
#ifndef KOMA_RANDOM_H
#define KOMA_RANDOM_H

#include <koma/engine.h>

KOMA_BEGIN_C

// From the simulation's stream, seeded by `loop.seed`. In any other world these report the misuse
// and leave that stream alone.
KOMA_API int32_t koma_random_int(koma_engine *k, int32_t low, int32_t high); // both included
KOMA_API float koma_random_float(koma_engine *k, float low, float high);
KOMA_API bool koma_random_chance(koma_engine *k, float probability);

// A generator (PCG32). Keep one in your state for a stream of your own.
typedef struct koma_rng {
    uint64_t state;
} koma_rng;

KOMA_API koma_rng koma_rng_seed(uint64_t seed);
KOMA_API uint32_t koma_rng_next(koma_rng *rng);
KOMA_API int32_t koma_rng_int(koma_rng *rng, int32_t low, int32_t high); // both included
KOMA_API float koma_rng_float(koma_rng *rng, float low, float high);

// The stream for drawing and the host. A tick that asks is reported, and gets the simulation's.
KOMA_API koma_rng *koma_draw_rng(koma_engine *k);

KOMA_END_C

#endif
