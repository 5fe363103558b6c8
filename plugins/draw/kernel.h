// Blending a block of pixels, in the compiler's portable vectors. A file that includes this defines
// VECTOR_PIXELS first, and the two functions declared below after.
#ifndef PLUGINS_DRAW_KERNEL_H
#define PLUGINS_DRAW_KERNEL_H

#include "span.h"

#include <string.h>

typedef uint32_t pixels __attribute__((vector_size(VECTOR_PIXELS * 4)));
typedef int32_t signed_pixels __attribute__((vector_size(VECTOR_PIXELS * 4)));
typedef uint16_t lanes __attribute__((vector_size(VECTOR_PIXELS * 4))); // two channels of a pixel

#define INLINE static inline __attribute__((always_inline))

// a * b / 255, rounded to nearest.
INLINE lanes product(lanes a, lanes b);
// Each channel stops at 255: light that was added to a clear target is brighter than its alpha.
INLINE pixels add(pixels a, pixels b);

INLINE pixels load(const uint32_t *from) {
    pixels some;
    memcpy(&some, from, sizeof some);
    return some;
}

INLINE void store(uint32_t *to, pixels some) { memcpy(to, &some, sizeof some); }
INLINE pixels repeat(uint32_t pixel) { return (pixels){0} + pixel; }
INLINE lanes red_blue(pixels some) { return (lanes)some & 0xff; }
INLINE lanes alpha_green(pixels some) { return (lanes)some >> 8; }
INLINE pixels join(lanes low, lanes high) { return (pixels)(low | high << 8); }

INLINE lanes alphas(pixels some) {
    pixels alpha = some >> 24;
    return (lanes)(alpha | alpha << 16);
}

INLINE pixels modulate(pixels a, pixels b) {
    return join(product(red_blue(a), red_blue(b)), product(alpha_green(a), alpha_green(b)));
}

INLINE pixels blend(pixels under, pixels over, span_mode mode) {
    lanes rest = alphas(~over);
    switch (mode) {
    case SPAN_NORMAL:
        return add(join(product(red_blue(under), rest), product(alpha_green(under), rest)), over);
    case SPAN_ADD: return add(under, over & 0xffffff);
    case SPAN_MULTIPLY: return modulate(under, add(join(rest, rest), over));
    case SPAN_CUTOUT: return over | (under & ~(pixels)((signed_pixels)over >> 31));
    default: return over;
    }
}

INLINE pixels shade(pixels under, pixels over, pixels tint, span_mode mode, bool tinted) {
    return blend(under, tinted ? modulate(over, tint) : over, mode);
}

// A row is `leading` vectors and then a last one. That may overlap the one before it, so it is
// worked out before either is stored.
INLINE void blend_rows(span_block block, span_mode mode, bool tinted, int leading) {
    pixels tint = repeat(block.tint);
    int last = block.width - VECTOR_PIXELS;
    for (int y = 0; y < block.height; y++) {
        uint32_t *under = block.to + y * block.to_stride;
        const uint32_t *over = block.from + y * block.from_stride;
        // Each row is on another page, where the CPU's own prefetching does not follow.
        const uint32_t *ahead = y + 4 < block.height ? under + 4 * block.to_stride : under;
        pixels end = shade(load(under + last), load(over + last), tint, mode, tinted);
#pragma GCC unroll 4
        for (ptrdiff_t i = 0; i < leading; i++) {
            ptrdiff_t x = i * VECTOR_PIXELS;
            if (leading > 3 && i % 2 == 0) __builtin_prefetch(ahead + x, 1);
            store(under + x, shade(load(under + x), load(over + x), tint, mode, tinted));
        }
        store(under + last, end);
    }
}

INLINE void blend_narrow_rows(span_block block, span_mode mode, bool tinted) {
    for (int y = 0; y < block.height; y++) {
        uint32_t *under = block.to + y * block.to_stride;
        const uint32_t *over = block.from + y * block.from_stride;
        for (int x = 0; x < block.width; x++)
            under[x] =
                shade(repeat(under[x]), repeat(over[x]), repeat(block.tint), mode, tinted)[0];
    }
}

// At the sizes of most sprites the loop along a row costs as much as the work in it, so the short
// ones have copies with no such loop.
INLINE void blend_by_width(const span_block *block, span_mode mode, bool tinted) {
    int leading = (block->width - 1) / VECTOR_PIXELS;
    switch (block->width < VECTOR_PIXELS ? -1 : leading) {
    case -1: blend_narrow_rows(*block, mode, tinted); break;
    case 0: blend_rows(*block, mode, tinted, 0); break;
    case 1: blend_rows(*block, mode, tinted, 1); break;
    case 2: blend_rows(*block, mode, tinted, 2); break;
    case 3: blend_rows(*block, mode, tinted, 3); break;
    default: blend_rows(*block, mode, tinted, leading); break;
    }
}

INLINE void blend_in_mode(const span_block *block, span_mode mode) {
    if (block->tint == SPAN_WHITE)
        blend_by_width(block, mode, false);
    else
        blend_by_width(block, mode, true);
}

// Each case is its own copy of the loop, with nothing left to decide inside it.
INLINE void blend_block(const span_block *block) {
    switch (block->mode) {
    case SPAN_NORMAL: blend_in_mode(block, SPAN_NORMAL); break;
    case SPAN_ADD: blend_in_mode(block, SPAN_ADD); break;
    case SPAN_MULTIPLY: blend_in_mode(block, SPAN_MULTIPLY); break;
    case SPAN_REPLACE: blend_in_mode(block, SPAN_REPLACE); break;
    case SPAN_CUTOUT: blend_in_mode(block, SPAN_CUTOUT); break;
    }
}

#endif
