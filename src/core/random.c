#include "core/core.h"

uint32_t koma_rng_next(koma_rng *rng) {
    uint64_t old = rng->state;
    rng->state = old * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    uint32_t mixed = (uint32_t)((old ^ old >> 18) >> 27), turn = (uint32_t)(old >> 59);
    return mixed >> turn | mixed << (-turn & 31);
}

koma_rng koma_rng_seed(uint64_t seed) {
    koma_rng rng = {0};
    koma_rng_next(&rng);
    rng.state += seed;
    koma_rng_next(&rng);
    return rng;
}

int32_t koma_rng_int(koma_rng *rng, int32_t low, int32_t high) {
    if (high < low) return koma_rng_int(rng, high, low);
    uint32_t span = (uint32_t)high - (uint32_t)low + 1, value = koma_rng_next(rng);
    if (!span) return (int32_t)value;
    // The lowest values would make the remainder uneven.
    while (value < -span % span) value = koma_rng_next(rng);
    return (int32_t)((uint32_t)low + value % span);
}

float koma_rng_float(koma_rng *rng, float low, float high) {
    return koma_lerp(low, high, (float)(koma_rng_next(rng) >> 8) * 0x1p-24f);
}

static koma_rng *simulation_rng(koma_engine *k, const char *caller) {
    return koma_world_check(k, KOMA_SIM, caller) ? &k->state->random : &k->draw_random;
}

int32_t koma_random_int(koma_engine *k, int32_t low, int32_t high) {
    return koma_rng_int(simulation_rng(k, __func__), low, high);
}

float koma_random_float(koma_engine *k, float low, float high) {
    return koma_rng_float(simulation_rng(k, __func__), low, high);
}

bool koma_random_chance(koma_engine *k, float probability) {
    return koma_rng_float(simulation_rng(k, __func__), 0, 1) < probability;
}

koma_rng *koma_draw_rng(koma_engine *k) {
    bool allowed = koma_world_check(k, KOMA_DRAW | KOMA_HOST, __func__);
    return allowed ? &k->draw_random : &k->state->random;
}
