#include "core/core.h"

// Counts ticks from 1 and wraps within what a float holds exactly, so that a koma_motion is all
// floats and shows as such in saves and desync reports.
static float stamp_of(uint64_t tick) { return (float)((uint32_t)(tick & 0xffffff) + 1); }

void koma_motion_move(koma_engine *k, koma_motion *motion, koma_vec2 to) {
    float stamp = stamp_of(k->state->tick);
    if (k->world != KOMA_SIM) { // a start places things; there is nothing to move from
        koma_motion_teleport(motion, to);
        return;
    }
    if (motion->stamp != stamp) motion->from = motion->at;
    motion->at = to;
    motion->stamp = stamp;
}

void koma_motion_teleport(koma_motion *motion, koma_vec2 to) {
    *motion = (koma_motion){.at = to, .from = to};
}

koma_vec2 koma_motion_blend(const koma_engine *k, const koma_motion *motion) {
    return koma_motion_between(k, motion, koma_blend(k));
}

koma_vec2 koma_motion_between(const koma_engine *k, const koma_motion *motion, float blend) {
    bool just_moved = motion->stamp == stamp_of(k->state->tick - 1);
    if (!just_moved || blend == 1) return motion->at;
    return koma_vec2_lerp(motion->from, motion->at, blend);
}
