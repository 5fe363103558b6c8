#include "sweep.h"

#include <immintrin.h>

__attribute__((target("avx2"))) static uint64_t sweep_avx2(anim_group *groups, size_t count) {
    uint64_t woken = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t outside[LANES];
        anim_sweep_lanes(&groups[i], 0, LANES, outside);
        __m256 signs = _mm256_castsi256_ps(_mm256_loadu_si256((const void *)outside));
        woken |= (uint64_t)_mm256_movemask_ps(signs) << i * LANES;
    }
    return woken;
}

uint64_t koma_anim_sweep(anim_group *groups, size_t count) {
    return __builtin_cpu_supports("avx2") ? sweep_avx2(groups, count)
                                          : anim_sweep_narrow(groups, count);
}
