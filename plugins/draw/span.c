// Four pixels at a time, in the compiler's portable vectors: SSE2, NEON, WebAssembly or plain code.
#define VECTOR_PIXELS 4
#include "kernel.h"

INLINE lanes product(lanes a, lanes b) {
    lanes wide = a * b + 128;
    return (wide + (wide >> 8)) >> 8;
}

INLINE pixels add(pixels a, pixels b) {
    typedef uint8_t channels __attribute__((vector_size(sizeof a)));
    channels sum = (channels)a + (channels)b;
    return (pixels)(sum | (channels)(sum < (channels)a));
}

void koma_span_blend_portable(const span_block *block) { blend_block(block); }

void koma_span_fill(uint32_t *to, uint32_t color, int count) {
    int x = 0;
    for (; x + VECTOR_PIXELS <= count; x += VECTOR_PIXELS) store(to + x, repeat(color));
    for (; x < count; x++) to[x] = color;
}

void koma_span_mirror(uint32_t *to, const uint32_t *from, int count) {
    int x = 0;
    for (; x + VECTOR_PIXELS <= count; x += VECTOR_PIXELS) {
        pixels four = load(from - x - 3);
        store(to + x, (pixels){four[3], four[2], four[1], four[0]});
    }
    for (; x < count; x++) to[x] = from[-x];
}

void koma_span_whiten(uint32_t *row, int count) {
    for (int x = 0; x < count; x++) row[x] = (row[x] >> 24) * 0x01010101;
}

void koma_span_shade(uint32_t *row, uint32_t first, uint32_t last, int count) {
    pixels levels[4], steps[4]; // of each channel, with 16 bits of fraction
    for (int i = 0; i < 4; i++) {
        int32_t from = (int32_t)(first >> 8 * i & 0xff), to = (int32_t)(last >> 8 * i & 0xff);
        uint32_t step = count > 1 ? (uint32_t)((to - from) * 0x10000 / (count - 1)) : 0;
        levels[i] = (pixels){0, 1, 2, 3} * step + ((uint32_t)from << 16 | 0x8000);
        steps[i] = repeat(step * VECTOR_PIXELS);
    }
    for (int x = 0; x < count; x += VECTOR_PIXELS) {
        pixels tint = levels[0] >> 16 | (levels[1] >> 8 & 0xff00) | (levels[2] & 0xff0000) |
                      levels[3] >> 16 << 24;
        store(row + x, modulate(load(row + x), tint));
        for (int i = 0; i < 4; i++) levels[i] += steps[i];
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
