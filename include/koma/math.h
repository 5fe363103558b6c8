// Vectors, rectangles and maths that gives the same bits on every machine. Any world.
//
// x runs right and y runs down, so a positive angle, in radians, turns clockwise. C's + - * / and
// sqrtf, floorf, fabsf and fmodf repeat everywhere; its sin, cos, atan2, exp and pow do not, so a
// tick uses the ones here.
#ifndef KOMA_MATH_H
#define KOMA_MATH_H

#include <koma/base.h>

#include <math.h>

KOMA_BEGIN_C

#define KOMA_PI 3.14159265358979323846f
#define KOMA_TAU (2 * KOMA_PI)

typedef struct koma_vec2 {
    float x, y;
} koma_vec2;

// The top left corner, and the size.
typedef struct koma_rect {
    float x, y, w, h;
} koma_rect;

// sRGB with straight alpha.
typedef struct koma_color {
    uint8_t r, g, b, a;
} koma_color;

// Within one unit in the last place, for angles up to a million.
KOMA_API float koma_sin(float angle);
KOMA_API float koma_cos(float angle);
// From -pi to pi; 0 for (0, 0).
KOMA_API float koma_atan2(float y, float x);
KOMA_API float koma_exp2(float exponent);
// NaN for a negative base.
KOMA_API float koma_pow(float base, float exponent);

static inline float koma_min(float a, float b) { return a < b ? a : b; }
static inline float koma_max(float a, float b) { return a > b ? a : b; }
static inline float koma_clamp(float x, float low, float high) {
    return koma_min(koma_max(x, low), high);
}
static inline float koma_lerp(float from, float to, float t) { return from + (to - from) * t; }
// Moves `from` towards `to` by at most `step`.
static inline float koma_approach(float from, float to, float step) {
    return koma_clamp(to, from - step, from + step);
}

static inline koma_vec2 koma_xy(float x, float y) {
    koma_vec2 v = {x, y};
    return v;
}
static inline koma_vec2 koma_vec2_add(koma_vec2 a, koma_vec2 b) {
    return koma_xy(a.x + b.x, a.y + b.y);
}
static inline koma_vec2 koma_vec2_sub(koma_vec2 a, koma_vec2 b) {
    return koma_xy(a.x - b.x, a.y - b.y);
}
static inline koma_vec2 koma_vec2_scale(koma_vec2 v, float by) {
    return koma_xy(v.x * by, v.y * by);
}
static inline float koma_vec2_dot(koma_vec2 a, koma_vec2 b) { return a.x * b.x + a.y * b.y; }
static inline float koma_vec2_length(koma_vec2 v) { return sqrtf(koma_vec2_dot(v, v)); }
// The same direction at length 1. Zero stays zero.
static inline koma_vec2 koma_vec2_normalize(koma_vec2 v) {
    float length = koma_vec2_length(v);
    return length > 0 ? koma_xy(v.x / length, v.y / length) : v;
}
static inline koma_vec2 koma_vec2_lerp(koma_vec2 from, koma_vec2 to, float t) {
    return koma_xy(koma_lerp(from.x, to.x, t), koma_lerp(from.y, to.y, t));
}
static inline koma_vec2 koma_vec2_polar(float angle, float length) {
    return koma_xy(koma_cos(angle) * length, koma_sin(angle) * length);
}
static inline float koma_vec2_angle(koma_vec2 v) { return koma_atan2(v.y, v.x); }
static inline koma_vec2 koma_vec2_rotate(koma_vec2 v, float angle) {
    koma_vec2 turn = koma_vec2_polar(angle, 1);
    return koma_xy(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}
// Bounces `v` off a surface whose normal has length 1.
static inline koma_vec2 koma_vec2_reflect(koma_vec2 v, koma_vec2 normal) {
    return koma_vec2_sub(v, koma_vec2_scale(normal, 2 * koma_vec2_dot(v, normal)));
}

static inline koma_rect koma_xywh(float x, float y, float w, float h) {
    koma_rect r = {x, y, w, h};
    return r;
}
static inline koma_rect koma_rect_around(koma_vec2 center, koma_vec2 size) {
    return koma_xywh(center.x - size.x / 2, center.y - size.y / 2, size.x, size.y);
}
static inline koma_vec2 koma_rect_center(koma_rect r) {
    return koma_xy(r.x + r.w / 2, r.y + r.h / 2);
}
// The left and top edges are inside; the right and bottom ones are not.
static inline bool koma_rect_contains(koma_rect r, koma_vec2 point) {
    return point.x >= r.x && point.x < r.x + r.w && point.y >= r.y && point.y < r.y + r.h;
}
// Rectangles that only touch do not overlap.
static inline bool koma_rect_overlaps(koma_rect a, koma_rect b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

// From 0xRRGGBBAA.
static inline koma_color koma_rgba(uint32_t hex) {
    koma_color c = {(uint8_t)(hex >> 24), (uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex};
    return c;
}
// From 0xRRGGBB, opaque.
static inline koma_color koma_rgb(uint32_t hex) { return koma_rgba(hex << 8 | 0xff); }

KOMA_END_C

#endif
