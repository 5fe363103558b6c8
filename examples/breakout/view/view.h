// How Breakout looks. Nothing in this folder changes the game.
#ifndef BREAKOUT_VIEW_H
#define BREAKOUT_VIEW_H

#include "simulation/simulation.h"

#include <koma/draw.h>

// The latest moments, oldest overwritten first. Every effect is worked out from a moment and its
// age, so effects need no updating, stop with a pause, and are smooth at any frame rate.
typedef struct {
    breakout_moment moments[32];
    size_t count; // ever heard
} breakout_effects;

// effects.c
void breakout_effects_start(koma_engine *k, breakout_effects *effects);
// Seconds since the game's clock showed `clock`, in this frame.
float breakout_seconds_since(koma_engine *k, const breakout *g, uint32_t clock);
koma_vec2 breakout_shake(koma_engine *k, const breakout *g, const breakout_effects *effects);
void breakout_draw_effects(koma_engine *k, const breakout *g, const breakout_effects *effects);

// field.c
koma_color breakout_color(int color);
koma_color breakout_faded(koma_color color, float opacity);
void breakout_draw_brick(koma_engine *k, koma_rect place, breakout_brick brick);
void breakout_draw_backdrop(koma_engine *k);
void breakout_draw_field(koma_engine *k, const breakout *g);

// screens.c
void breakout_draw_title(koma_engine *k, const breakout *g);
void breakout_draw_status(koma_engine *k, const breakout *g);

#endif
