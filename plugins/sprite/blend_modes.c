// The colour formulas of the blend modes, which are those of the W3C's compositing specification.
#include "blend.h"

#include <math.h>
#include <stdlib.h>

// a / b as a byte, rounded, and 255 from 1 up.
static int divide_bytes(int a, int b) {
    if (!a) return 0;
    return a >= b ? 255 : (a * 255 + b / 2) / b;
}

static int screen(int under, int over) { return under + over - multiply_bytes(under, over); }

static int hard_light(int under, int over) {
    return over < 128 ? multiply_bytes(under, 2 * over) : screen(under, 2 * over - 255);
}

static int soft_light(int under_byte, int over_byte) {
    double under = under_byte / 255.0, over = over_byte / 255.0;
    double lifted = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : sqrt(under);
    double reach = over <= 0.5 ? under * (1 - under) : lifted - under;
    return (int)lround((under + (2 * over - 1) * reach) * 255);
}

static int blend_channel(int under, int over, blend_mode mode) {
    switch (mode) {
    case BLEND_MULTIPLY: return multiply_bytes(under, over);
    case BLEND_SCREEN: return screen(under, over);
    case BLEND_OVERLAY: return hard_light(over, under);
    case BLEND_DARKEN: return under < over ? under : over;
    case BLEND_LIGHTEN: return under > over ? under : over;
    case BLEND_COLOR_DODGE: return divide_bytes(under, 255 - over);
    case BLEND_COLOR_BURN: return 255 - divide_bytes(255 - under, over);
    case BLEND_HARD_LIGHT: return hard_light(under, over);
    case BLEND_SOFT_LIGHT: return soft_light(under, over);
    case BLEND_DIFFERENCE: return abs(under - over);
    case BLEND_EXCLUSION: return under + over - 2 * multiply_bytes(under, over);
    case BLEND_ADDITION: return under + over < 255 ? under + over : 255;
    case BLEND_SUBTRACT: return under > over ? under - over : 0;
    case BLEND_DIVIDE: return divide_bytes(under, over);
    default: return over;
    }
}

typedef struct rgb {
    double value[3]; // 0 to 1
} rgb;

static double lowest(rgb c) { return fmin(c.value[0], fmin(c.value[1], c.value[2])); }
static double highest(rgb c) { return fmax(c.value[0], fmax(c.value[1], c.value[2])); }
static double saturation(rgb c) { return highest(c) - lowest(c); }
static double luminosity(rgb c) { return 0.3 * c.value[0] + 0.59 * c.value[1] + 0.11 * c.value[2]; }

static rgb with_luminosity(rgb c, double wanted) {
    double shift = wanted - luminosity(c);
    for (int i = 0; i < 3; i++) c.value[i] += shift;
    double grey = luminosity(c), low = lowest(c), high = highest(c);
    for (int i = 0; i < 3; i++) {
        if (low < 0 && grey > low) c.value[i] = grey + (c.value[i] - grey) * grey / (grey - low);
        if (high > 1 && high > grey)
            c.value[i] = grey + (c.value[i] - grey) * (1 - grey) / (high - grey);
    }
    return c;
}

// Where channels are equal, Aseprite can take one of them for both the middle and an end, and
// leave another unchanged. That shows in its pictures, so the ties fall the same way here.
static rgb with_saturation(rgb c, double wanted) {
    double *v = c.value;
    int low = v[1] < v[2] ? 1 : 2, high = v[1] > v[2] ? 1 : 2, middle = 1;
    if (v[0] < v[low]) low = 0;
    if (v[0] > v[high]) high = 0;
    if (v[0] > v[1] && v[1] <= v[2]) middle = v[0] > v[2] ? 2 : 0;
    if (v[0] <= v[1] && v[1] > v[2]) middle = v[2] > v[0] ? 2 : 0;

    bool is_grey = v[high] <= v[low];
    v[middle] = is_grey ? 0 : (v[middle] - v[low]) * wanted / (v[high] - v[low]);
    v[high] = is_grey ? 0 : wanted;
    v[low] = 0;
    return c;
}

static rgb blend_whole_color(rgb under, rgb over, blend_mode mode) {
    if (mode == BLEND_LUMINOSITY) return with_luminosity(under, luminosity(over));
    if (mode == BLEND_HUE) over = with_saturation(over, saturation(under));
    if (mode == BLEND_SATURATION) over = with_saturation(under, saturation(over));
    return with_luminosity(over, luminosity(under));
}

static rgb to_rgb(uint32_t pixel) {
    return (rgb){
        {channel_of(pixel, 0) / 255.0, channel_of(pixel, 1) / 255.0, channel_of(pixel, 2) / 255.0}};
}

uint32_t koma_blend_color(uint32_t under, uint32_t over, blend_mode mode) {
    uint32_t color = 0;
    if (mode >= BLEND_HUE && mode <= BLEND_LUMINOSITY) {
        rgb whole = blend_whole_color(to_rgb(under), to_rgb(over), mode);
        for (int i = 0; i < 3; i++) color |= ((uint32_t)(int)(whole.value[i] * 255) & 255) << 8 * i;
        return color;
    }
    for (int i = 0; i < 3; i++)
        color |= (uint32_t)blend_channel(channel_of(under, i), channel_of(over, i), mode) << 8 * i;
    return color;
}
