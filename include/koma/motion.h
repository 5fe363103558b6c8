// Smooth movement on displays that are out of step with the ticks. A tick moves a koma_motion, and
// a draw asks where to show it.
#ifndef KOMA_MOTION_H
#define KOMA_MOTION_H

#include <koma/math.h>

KOMA_BEGIN_C

// A position in state. Zeroed is still at the origin; {.at = place} is still there.
typedef struct koma_motion {
    koma_vec2 at;   // where it is: read this, and change it through the functions
    koma_vec2 from; // where the tick that last moved it found it
    float stamp;    // tells which tick that was
} koma_motion;

// Moves it, any number of times in a tick. Simulation.
KOMA_API void koma_motion_move(koma_engine *k, koma_motion *motion, koma_vec2 to);
// Puts it somewhere without passing through the places between. Simulation.
KOMA_API void koma_motion_teleport(koma_motion *motion, koma_vec2 to);
// Where to draw it in this frame. Exactly `at` when ticks and frames are locked one to one.
KOMA_API koma_vec2 koma_motion_blend(const koma_engine *k, const koma_motion *motion);
// The same for a blend of one's own, as for a second engine that is drawn in the first one's frame.
KOMA_API koma_vec2 koma_motion_between(const koma_engine *k, const koma_motion *motion,
                                       float blend);

KOMA_END_C

#endif
