// The program that paints the duel's art. Colours are 0xRRGGBB, and angles are degrees clockwise.
#ifndef DUEL_PAINT_H
#define DUEL_PAINT_H

#include <koma/image.h>
#include <koma/math.h>
#include <koma/random.h>

enum { INK = 0x1b1226 };

// One material, from shadow to light.
typedef struct {
    uint32_t dark, base, light;
} ramp;

// canvas.c. Whatever fails ends the program.
koma_image canvas_create(int width, int height);
// Writes and frees it.
void canvas_save(koma_image *canvas, const char *folder, const char *name);
void plot(koma_image *canvas, int x, int y, uint32_t color);
bool is_painted(const koma_image *canvas, int x, int y);
void fill_box(koma_image *canvas, int x, int y, int width, int height, uint32_t color);
// A limb whose radius goes from one end's to the other's, lit from above and in front.
void capsule(koma_image *canvas, koma_vec2 from, koma_vec2 to, float from_radius, float to_radius,
             ramp colors);
void disc(koma_image *canvas, koma_vec2 center, float radius, uint32_t color);
// Moves all of `part` onto `canvas`, with an outline unless that is 0.
void stamp(koma_image *canvas, koma_image *part, uint32_t outline);
// Whether an ordered dither that covers this share of the pixels covers this one.
bool dither(int x, int y, float share);

static inline ramp flat(uint32_t color) { return (ramp){color, color, color}; }
static inline koma_vec2 toward(koma_vec2 from, float degrees, float length) {
    return koma_vec2_add(from, koma_vec2_polar(degrees * KOMA_PI / 180, length));
}

// A fighter, facing right.
typedef struct {
    koma_vec2 hip;                   // from the ground between the feet
    float lean;                      // of the back, forwards from upright
    koma_vec2 near_foot, far_foot;   // likewise from the ground
    koma_vec2 sword_hand, free_hand; // from the shoulders
    float sword;                     // the way it points
    float wind;                      // 0 lets cloth hang, and 1 streams it behind
    float swing;                     // the arc that the blade has just swept, if any
    bool winces;
} pose;

enum { POSE_COUNT = 52 };
pose pose_at(int index);

void paint_fighters(const char *folder);
void paint_effects(const char *folder);
void paint_backdrop(const char *folder);

#endif
