// Tweens: a task moves a value to a target, a step each tick, and returns when it is there.
//
//     koma_tween(t, &g->fade, 1, 30, KOMA_EASE_OUT_CUBIC);
//
// The value is a local or state. To run several at once, or to cancel one, give each a child task.
#ifndef KOMA_TWEEN_H
#define KOMA_TWEEN_H

#include <koma/task.h>

KOMA_BEGIN_C

// IN starts gently, OUT ends gently, and IN_OUT does both.
// clang-format off
typedef enum koma_easing {
    KOMA_EASE_LINEAR,
    KOMA_EASE_IN_QUAD,    KOMA_EASE_OUT_QUAD,    KOMA_EASE_IN_OUT_QUAD,
    KOMA_EASE_IN_CUBIC,   KOMA_EASE_OUT_CUBIC,   KOMA_EASE_IN_OUT_CUBIC,
    KOMA_EASE_IN_QUART,   KOMA_EASE_OUT_QUART,   KOMA_EASE_IN_OUT_QUART,
    KOMA_EASE_IN_QUINT,   KOMA_EASE_OUT_QUINT,   KOMA_EASE_IN_OUT_QUINT,
    KOMA_EASE_IN_SINE,    KOMA_EASE_OUT_SINE,    KOMA_EASE_IN_OUT_SINE,
    KOMA_EASE_IN_EXPO,    KOMA_EASE_OUT_EXPO,    KOMA_EASE_IN_OUT_EXPO,
    KOMA_EASE_IN_CIRC,    KOMA_EASE_OUT_CIRC,    KOMA_EASE_IN_OUT_CIRC,
    KOMA_EASE_IN_BACK,    KOMA_EASE_OUT_BACK,    KOMA_EASE_IN_OUT_BACK,
    KOMA_EASE_IN_ELASTIC, KOMA_EASE_OUT_ELASTIC, KOMA_EASE_IN_OUT_ELASTIC,
    KOMA_EASE_IN_BOUNCE,  KOMA_EASE_OUT_BOUNCE,  KOMA_EASE_IN_OUT_BOUNCE,
    KOMA_EASE_COUNT
} koma_easing;
// clang-format on

// Exactly 0 up to a `progress` of 0, and 1 from 1 on. The same bits on every machine. Any world.
KOMA_API float koma_ease(koma_easing easing, float progress);

// The first step is on the next tick, and the last gives exactly `to`. 0 ticks sets it at once.
KOMA_API koma_outcome koma_tween(koma_task *t, float *value, float to, uint32_t ticks,
                                 koma_easing easing);
KOMA_API koma_outcome koma_tween_vec2(koma_task *t, koma_vec2 *value, koma_vec2 to, uint32_t ticks,
                                      koma_easing easing);
KOMA_API koma_outcome koma_tween_color(koma_task *t, koma_color *value, koma_color to,
                                       uint32_t ticks, koma_easing easing);
// Drawn smoothly between ticks.
KOMA_API koma_outcome koma_tween_motion(koma_task *t, koma_motion *motion, koma_vec2 to,
                                        uint32_t ticks, koma_easing easing);

KOMA_END_C

#endif
