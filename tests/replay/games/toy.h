// A small game for the tests of recordings and saves. The kept sample files were made with it, so
// its rules and its state must not change.
#ifndef TESTS_TOY_H
#define TESTS_TOY_H

#include <koma/plugin.h>

typedef struct {
    uint8_t age; // padding follows
    koma_vec2 at;
} toy_spark;

typedef struct {
    uint32_t best;
} toy_records;

typedef struct {
    bool had_save; // padding follows
    int32_t push, gravity;
    uint32_t score, loads;
    float x;
    toy_records records;
    KOMA_POOL(toy_spark, 100) sparks;
} toy;

// What the player can do: a post of one of these bytes on the channel "toy".
enum { TOY_LEFT, TOY_REST, TOY_RIGHT, TOY_SAVE, TOY_LOAD, TOY_ERASE, TOY_SAVE_ON_EXIT, TOY_CRASH };

#endif
