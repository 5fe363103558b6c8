// The loop that moves every actor. Each CPU's file builds it for its own vectors, and all give the
// same bits, since no operations are fused or reordered.
#ifndef ANIM_SWEEP_H
#define ANIM_SWEEP_H

#include "actors.h"

// Sweeps up to 64 lanes, and returns a bit for each that has left its guard.
uint64_t koma_anim_sweep(anim_group *groups, size_t count);

// Has no branches, so that compilers do all of a vector's lanes at once. `outside` gets all ones
// for each lane that has left its guard.
__attribute__((always_inline)) static inline void
anim_sweep_lanes(anim_group *group, int first, int end, int32_t outside[LANES]) {
    const anim_guards *guard = &group->guards;
    for (int i = first; i < end; i++) {
        float x = group->velocity_x[i], y = group->velocity_y[i];
        group->from_x[i] = group->x[i];
        group->from_y[i] = group->y[i];
        group->x[i] += x * guard->own_x[i] + guard->push_x[i];
        group->y[i] += y * guard->own_y[i] + guard->push_y[i];

        float heading_y = y * guard->weight_y[i];
        float speed = sqrtf(x * x + heading_y * heading_y);
        float ahead = x * guard->facing_x[i] + heading_y * guard->facing_y[i];
        float progress = group->progress[i] + guard->per_tick[i] + speed * guard->per_speed[i];
        group->progress[i] = progress;
        outside[i] = -(progress > guard->due[i]) | -(speed < guard->slowest[i]) |
                     -(speed > guard->fastest[i]) | -(ahead < guard->cosine[i] * speed) |
                     -(y < guard->least_y[i]) | -(y > guard->most_y[i]);
    }
}

// For vectors of four floats, which are the narrowest.
static inline uint64_t anim_sweep_narrow(anim_group *groups, size_t count) {
    uint64_t woken = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t outside[LANES], bits = 0;
        anim_sweep_lanes(&groups[i], 0, LANES / 2, outside);
        anim_sweep_lanes(&groups[i], LANES / 2, LANES, outside);
        for (int lane = 0; lane < LANES; lane++) bits |= outside[lane] & anim_lane_bits[lane];
        woken |= (uint64_t)bits << i * LANES;
    }
    return woken;
}

#endif
