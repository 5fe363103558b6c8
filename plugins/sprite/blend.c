// Alpha compositing, a row at a time.
#include "blend.h"

#include <string.h>

// Loops over this many pixels have no branches, so that compilers turn them into vector code.
enum { BLOCK = 8, ALPHA = 3 };

// The product is below 2^16, so the float quotient truncates to just what integer division gives.
static inline uint32_t mix_channel(uint32_t under, uint32_t over, int index, float weight,
                                   float total) {
    int from = channel_of(under, index);
    float distance = (float)(channel_of(over, index) - from);
    return (uint32_t)(from + (int)(distance * weight / total)) << 8 * index;
}

static inline uint32_t composite(uint32_t under, uint32_t over, int opacity) {
    int above = multiply_bytes(channel_of(over, ALPHA), opacity), below = channel_of(under, ALPHA);
    int alpha = above + below - multiply_bytes(above, below);
    float weight = (float)above, total = (float)(alpha + (alpha == 0));
    return mix_channel(under, over, 0, weight, total) | mix_channel(under, over, 1, weight, total) |
           mix_channel(under, over, 2, weight, total) | (uint32_t)alpha << 24;
}

static inline void composite_block(uint8_t *under_bytes, const uint8_t *over_bytes, int opacity) {
    uint32_t under[BLOCK], over[BLOCK], any = 0, partial = 0;
    memcpy(over, over_bytes, sizeof over);
    for (int i = 0; i < BLOCK; i++) {
        any |= over[i];
        partial |= ((over[i] >> 24) + 1) & 0xFE;
    }
    if (!(any >> 24)) return;
    memcpy(under, under_bytes, sizeof under);
    // Most pixel art is wholly clear or wholly opaque.
    if (partial || opacity != 255)
        for (int i = 0; i < BLOCK; i++) under[i] = composite(under[i], over[i], opacity);
    else
        for (int i = 0; i < BLOCK; i++) under[i] = over[i] >> 24 ? over[i] : under[i];
    memcpy(under_bytes, under, sizeof under);
}

static uint32_t interpolate(uint32_t from, uint32_t to, int amount) {
    uint32_t result = 0;
    for (int i = 0; i < 4; i++) {
        int start = channel_of(from, i);
        result |= (uint32_t)(start + multiply_bytes(channel_of(to, i) - start, amount)) << 8 * i;
    }
    return result;
}

// The mode fades to normal as what lies under it fades out. Aseprite does this in two steps.
static uint32_t blend_pixel(uint32_t under, uint32_t over, int opacity, blend_mode mode) {
    int above = channel_of(over, ALPHA), below = channel_of(under, ALPHA);
    if (!above) return under;
    uint32_t normal = composite(under, over, opacity);
    if (!below || mode == BLEND_NORMAL) return normal;
    uint32_t color = koma_blend_color(under, over, mode) | (uint32_t)above << 24;
    uint32_t blended = composite(under, color, opacity);
    return interpolate(interpolate(normal, blended, below), blended,
                       multiply_bytes(below, multiply_bytes(above, opacity)));
}

void koma_blend_row(uint8_t *under, const uint8_t *over, int count, int opacity, blend_mode mode) {
    size_t at = 0, end = (size_t)count * 4;
    if (mode == BLEND_NORMAL)
        for (; end - at >= BLOCK * 4; at += BLOCK * 4)
            composite_block(under + at, over + at, opacity);
    for (; at < end; at += 4) {
        uint32_t below, above;
        memcpy(&below, under + at, 4);
        memcpy(&above, over + at, 4);
        bool covers = channel_of(above, ALPHA) == 255 && opacity == 255 && mode == BLEND_NORMAL;
        below = covers ? above : blend_pixel(below, above, opacity, mode);
        memcpy(under + at, &below, 4);
    }
}
