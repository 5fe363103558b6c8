// Layer blending that rounds as Aseprite does, so that a frame equals what the artist saw.
#ifndef SPRITE_BLEND_H
#define SPRITE_BLEND_H

#include <koma/base.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a pixel is read as 0xAABBGGRR");

// Numbered as in Aseprite's files.
typedef enum blend_mode {
    BLEND_NORMAL,
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_OVERLAY,
    BLEND_DARKEN,
    BLEND_LIGHTEN,
    BLEND_COLOR_DODGE,
    BLEND_COLOR_BURN,
    BLEND_HARD_LIGHT,
    BLEND_SOFT_LIGHT,
    BLEND_DIFFERENCE,
    BLEND_EXCLUSION,
    BLEND_HUE,
    BLEND_SATURATION,
    BLEND_COLOR,
    BLEND_LUMINOSITY,
    BLEND_ADDITION,
    BLEND_SUBTRACT,
    BLEND_DIVIDE,
    BLEND_MODE_COUNT,
} blend_mode;

// a * b / 255, rounded.
static inline int multiply_bytes(int a, int b) {
    int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

// Lays `count` RGBA pixels over `under`, in place.
void koma_blend_row(uint8_t *under, const uint8_t *over, int count, int opacity, blend_mode mode);
// The colour that `over` takes on, by a mode other than normal, where it covers an opaque `under`.
uint32_t koma_blend_color(uint32_t under, uint32_t over, blend_mode mode);

static inline int channel_of(uint32_t pixel, int index) { return (int)(pixel >> 8 * index & 255); }

#endif
