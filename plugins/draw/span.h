// The rasteriser's inner loops, over a row of premultiplied 0xAARRGGBB pixels.
#ifndef PLUGINS_DRAW_SPAN_H
#define PLUGINS_DRAW_SPAN_H

#include <koma/renderer.h>

// A walk across a texture, in texels with 32 bits of fraction.
typedef struct {
    int64_t u, v, step_u, step_v;
} texel_walk;

// Reads `count` pixels along a walk. Outside the texture, its edge goes on.
void koma_span_sample(uint32_t *to, const koma_surface *from, texel_walk walk, int count);
// Reads `count` pixels leftwards, starting with `from`.
void koma_span_mirror(uint32_t *to, const uint32_t *from, int count);
// Turns each pixel white, keeping its alpha.
void koma_span_whiten(uint32_t *row, int count);
// Multiplies by a colour that changes evenly from the first pixel to the last. The row must have
// room for a multiple of four pixels.
void koma_span_shade(uint32_t *row, uint32_t first, uint32_t last, int count);
void koma_span_fill(uint32_t *to, uint32_t color, int count);

#define SPAN_WHITE UINT32_C(0xffffffff)

typedef enum {
    SPAN_NORMAL = KOMA_BLEND_NORMAL,
    SPAN_ADD = KOMA_BLEND_ADD,
    SPAN_MULTIPLY = KOMA_BLEND_MULTIPLY,
    SPAN_REPLACE = KOMA_BLEND_REPLACE,
    SPAN_CUTOUT, // as NORMAL, for pixels that are all either opaque or zero
} span_mode;

typedef struct {
    uint32_t *to;
    const uint32_t *from;
    ptrdiff_t to_stride, from_stride; // a `from_stride` of 0 uses one row for all
    int width, height;
    uint32_t tint;
    span_mode mode;
} span_block;

// Picks the fastest of the versions below that this CPU has. All give the same pixels.
void koma_span_blend(const span_block *block);
void koma_span_blend_portable(const span_block *block);
void koma_span_blend_avx2(const span_block *block);
// For SPAN_CUTOUT with no tint.
void koma_span_cut_out_avx512(const span_block *block);

#endif
