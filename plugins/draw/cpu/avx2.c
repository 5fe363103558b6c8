// Eight pixels at a time. Only this file is compiled for AVX2.
#define VECTOR_PIXELS 8
#include "kernel.h"

#include <immintrin.h>

INLINE lanes product(lanes a, lanes b) {
    return (lanes)_mm256_mulhi_epu16((__m256i)(a * b + 128), _mm256_set1_epi16(257));
}

INLINE pixels add(pixels a, pixels b) { return (pixels)_mm256_adds_epu8((__m256i)a, (__m256i)b); }

void koma_span_blend_avx2(const span_block *block) { blend_block(block); }
