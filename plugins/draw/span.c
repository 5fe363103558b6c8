// Four pixels at a time, in the compiler's portable vectors: SSE2, NEON, WebAssembly or plain code.
#include "span.h"

#include <string.h>

typedef uint32_t pixels __attribute__((vector_size(16)));
typedef uint16_t lanes __attribute__((vector_size(16))); // two channels of each of four pixels

#define INLINE static inline __attribute__((always_inline))

INLINE pixels load(const uint32_t *from) {
    pixels four;
    memcpy(&four, from, sizeof four);
    return four;
}

INLINE void store(uint32_t *to, pixels four) { memcpy(to, &four, sizeof four); }
INLINE pixels repeat(uint32_t pixel) { return (pixels){pixel, pixel, pixel, pixel}; }
INLINE lanes red_blue(pixels four) { return (lanes)four & 0xff; }
INLINE lanes alpha_green(pixels four) { return (lanes)four >> 8; }
INLINE pixels join(lanes low, lanes high) { return (pixels)(low | high << 8); }
INLINE lanes saturate(lanes sum) { return (sum | (lanes)(sum > 255)) & 0xff; }

INLINE lanes alphas(pixels four) {
    pixels alpha = four >> 24;
    return (lanes)(alpha | alpha << 16);
}

// a * b / 255, rounded to nearest.
INLINE lanes product(lanes a, lanes b) {
    lanes wide = a * b + 128;
    return (wide + (wide >> 8)) >> 8;
}

// Sums saturate, because light that was added to a clear target is brighter than its alpha.
INLINE pixels add(lanes low, lanes high, pixels other) {
    return join(saturate(low + red_blue(other)), saturate(high + alpha_green(other)));
}

INLINE pixels modulate(pixels a, pixels b) {
    return join(product(red_blue(a), red_blue(b)), product(alpha_green(a), alpha_green(b)));
}

INLINE pixels blend(pixels under, pixels over, koma_blend_mode mode) {
    if (mode == KOMA_BLEND_ADD) return add(red_blue(under), alpha_green(under), over & 0xffffff);
    lanes rest = alphas(~over);
    if (mode == KOMA_BLEND_MULTIPLY) return modulate(under, add(rest, rest, over));
    return add(product(red_blue(under), rest), product(alpha_green(under), rest), over);
}

INLINE void blend_rows(uint32_t *to, ptrdiff_t to_stride, const uint32_t *from,
                       ptrdiff_t from_stride, koma_blend_mode mode, int width, int height) {
    for (int y = 0; y < height; y++) {
        uint32_t *under = to + y * to_stride;
        const uint32_t *over = from + y * from_stride;
        int x = 0;
        for (; x + 4 <= width; x += 4)
            store(under + x, blend(load(under + x), load(over + x), mode));
        for (; x < width; x++) under[x] = blend(repeat(under[x]), repeat(over[x]), mode)[0];
    }
}

void koma_span_blend(uint32_t *to, ptrdiff_t to_stride, const uint32_t *from, ptrdiff_t from_stride,
                     koma_blend_mode mode, int width, int height) {
    switch (mode) {
    case KOMA_BLEND_NORMAL:
        blend_rows(to, to_stride, from, from_stride, KOMA_BLEND_NORMAL, width, height);
        break;
    case KOMA_BLEND_ADD:
        blend_rows(to, to_stride, from, from_stride, KOMA_BLEND_ADD, width, height);
        break;
    case KOMA_BLEND_MULTIPLY:
        blend_rows(to, to_stride, from, from_stride, KOMA_BLEND_MULTIPLY, width, height);
        break;
    case KOMA_BLEND_REPLACE:
        for (int y = 0; y < height; y++)
            memcpy(to + y * to_stride, from + y * from_stride, (size_t)width * sizeof *to);
        break;
    }
}

void koma_span_fill(uint32_t *to, uint32_t color, int count) {
    int x = 0;
    for (; x + 4 <= count; x += 4) store(to + x, repeat(color));
    for (; x < count; x++) to[x] = color;
}

INLINE pixels tint(pixels four, pixels color, bool silhouette) {
    return modulate(silhouette ? join(alphas(four), alphas(four)) : four, color);
}

void koma_span_tint(uint32_t *to, const uint32_t *from, uint32_t color, bool silhouette,
                    int count) {
    int x = 0;
    for (; x + 4 <= count; x += 4) store(to + x, tint(load(from + x), repeat(color), silhouette));
    for (; x < count; x++) to[x] = tint(repeat(from[x]), repeat(color), silhouette)[0];
}

void koma_span_shade(uint32_t *row, const float color[4], const float step[4], int count) {
    static const int shifts[4] = {16, 8, 0, 24};
    for (int x = 0; x < count; x++) {
        uint32_t shade = 0;
        for (int i = 0; i < 4; i++)
            shade |= (uint32_t)koma_clamp(color[i] + step[i] * (float)x + 0.5f, 0, 255)
                     << shifts[i];
        row[x] = modulate(repeat(row[x]), repeat(shade))[0];
    }
}

INLINE int64_t texel(int64_t place, int size) {
    int64_t index = place >> 32;
    return index < 0 ? 0 : index >= size ? size - 1 : index;
}

// `weight` 256ths of the way from one pixel to another.
INLINE uint32_t mix(uint32_t from, uint32_t to, uint32_t weight) {
    const uint32_t mask = 0x00ff00ff, half = 0x00800080;
    uint32_t low = (from & mask) * (256 - weight) + (to & mask) * weight + half;
    uint32_t high = (from >> 8 & mask) * (256 - weight) + (to >> 8 & mask) * weight + half;
    return (low >> 8 & mask) | (high & ~mask);
}

static void sample_smooth(uint32_t *to, const koma_surface *from, texel_walk walk, int count) {
    const int64_t one = INT64_C(1) << 32;
    int64_t u = walk.u - one / 2, v = walk.v - one / 2;
    for (int x = 0; x < count; x++, u += walk.step_u, v += walk.step_v) {
        const uint32_t *upper = from->pixels + texel(v, from->height) * from->stride;
        const uint32_t *lower = from->pixels + texel(v + one, from->height) * from->stride;
        int64_t left = texel(u, from->width), right = texel(u + one, from->width);
        uint32_t across = (uint32_t)u >> 24, down = (uint32_t)v >> 24;
        to[x] = mix(mix(upper[left], upper[right], across), mix(lower[left], lower[right], across),
                    down);
    }
}

INLINE bool stays_within(int64_t start, int64_t step, int count, int size) {
    uint64_t limit = (uint64_t)size << 32;
    return (uint64_t)start < limit && (uint64_t)(start + step * (count - 1)) < limit;
}

void koma_span_sample(uint32_t *to, const koma_surface *from, texel_walk walk, int count) {
    const uint32_t *texels = from->pixels;
    int64_t u = walk.u, v = walk.v, stride = from->stride;
    int width = from->width, height = from->height;
    if (from->smooth) {
        sample_smooth(to, from, walk, count);
    } else if (!stays_within(u, walk.step_u, count, width) ||
               !stays_within(v, walk.step_v, count, height)) {
        for (int x = 0; x < count; x++, u += walk.step_u, v += walk.step_v)
            to[x] = texels[texel(v, height) * stride + texel(u, width)];
    } else if (walk.step_v) {
        for (int x = 0; x < count; x++, u += walk.step_u, v += walk.step_v)
            to[x] = texels[(v >> 32) * stride + (u >> 32)];
    } else {
        const uint32_t *row = texels + (v >> 32) * stride;
        for (int x = 0; x < count; x++, u += walk.step_u) to[x] = row[u >> 32];
    }
}
