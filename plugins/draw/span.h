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
// Multiplies by a colour, after turning each pixel white if `silhouette`. `to` may be `from`.
void koma_span_tint(uint32_t *to, const uint32_t *from, uint32_t color, bool silhouette, int count);
// Multiplies by a colour that changes by `step` with each pixel: red, green, blue and alpha.
void koma_span_shade(uint32_t *pixels, const float color[4], const float step[4], int count);
// Blends `height` rows. A stride of 0 uses one row for all.
void koma_span_blend(uint32_t *to, ptrdiff_t to_stride, const uint32_t *from, ptrdiff_t from_stride,
                     koma_blend_mode mode, int width, int height);
void koma_span_fill(uint32_t *to, uint32_t color, int count);

#endif
