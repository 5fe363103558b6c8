// Pixel art, sixteen pixels at a time. A masked store skips the clear pixels and the ends of the
// row alike, and never reads the target. Only this file is compiled for AVX-512.
#include "span.h"

#include <immintrin.h>

enum { LINE = 16 }; // pixels in a vector, and in a line of the cache

static inline void put_opaque(uint32_t *to, const uint32_t *from, int count) {
    __m512i some = _mm512_maskz_loadu_epi32((__mmask16)((1u << count) - 1), from);
    _mm512_mask_storeu_epi32(to, _mm512_test_epi32_mask(some, some), some);
}

void koma_span_cut_out_avx512(const span_block *block) {
    int width = block->width, height = block->height;
    ptrdiff_t to_stride = block->to_stride, from_stride = block->from_stride;
    uint32_t *to = block->to;
    const uint32_t *from = block->from;
    for (int y = 0; y < height; y++) {
        uint32_t *under = to + y * to_stride;
        const uint32_t *over = from + y * from_stride;
        const uint32_t *ahead = y + 4 < height ? under + 4 * to_stride : under;
        int x = 0;
        if (width > 2 * LINE) {
            x = (int)(-(uintptr_t)under / sizeof *under % LINE);
            put_opaque(under, over, x);
        }
        for (; x + LINE < width; x += LINE) {
            __builtin_prefetch(ahead + x, 1);
            put_opaque(under + x, over + x, LINE);
        }
        put_opaque(under + x, over + x, width - x);
    }
}
