// Breakout's art. Each sheet is a function that gives the colour of one pixel of one frame.
#ifndef BREAKOUT_PAINT_H
#define BREAKOUT_PAINT_H

#include <koma/math.h>

typedef koma_color painter(int frame, int x, int y);

painter paint_bricks;
painter paint_ball, paint_blast, paint_capsule, paint_drone, paint_paddle;
painter paint_floor, paint_frame, paint_logo;

#define CLEAR koma_rgba(0)

// White for a positive amount and black for a negative one, to lie over any colour.
koma_color light(float amount);
// For a sprite that the game tints.
koma_color grey(float brightness);
// The colour lit or shaded by `amount`, from -1 to 1.
koma_color lit(uint32_t rgb, float amount);
// From 0 to 1, and always the same for the same numbers.
float noise(int a, int b, int c);
// From the middle of the pixel to a point.
float distance(int x, int y, float to_x, float to_y);
// The character at x, y of a picture drawn in text, or '.' outside it. `rows` ends in NULL.
char stencil(const char *const *rows, int x, int y);

#endif
