// One tick for every actor.
#include "actors.h"

// As many floats as the narrowest vector registers hold.
enum { VECTOR = 4 };

// Has no branches, so that compilers do all of a vector's lanes at once. Adds a bit to `woken` for
// each lane that has left its guard.
__attribute__((always_inline)) static inline void sweep_vector(anim_group *group, int first,
                                                               int32_t *woken) {
    const anim_guards *guard = &group->guards;
    for (int i = first; i < first + VECTOR; i++) {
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
        int32_t outside = -(progress > guard->due[i]) | -(speed < guard->slowest[i]) |
                          -(speed > guard->fastest[i]) | -(ahead < guard->cosine[i] * speed) |
                          -(y < guard->least_y[i]) | -(y > guard->most_y[i]);
        *woken |= outside & anim_lane_bits[i];
    }
}

static unsigned sweep(anim_group *group) {
    _Static_assert(LANES == 2 * VECTOR, "a group is two vectors");
    int32_t woken = 0;
    sweep_vector(group, 0, &woken);
    sweep_vector(group, VECTOR, &woken);
    return (unsigned)woken;
}

// Waking only queues notices, so no game code runs until every actor has moved.
void koma_anim_advance(anim_stage *stage) {
    stage->head->marks.advanced = true;
    // Several groups at a time, since a branch on each would often be mispredicted.
    enum { BATCH = 64 / LANES };
    for (uint32_t first = 0, count = stage->head->group_count; first < count; first += BATCH) {
        uint64_t woken = 0;
        for (uint32_t i = 0; i < BATCH && first + i < count; i++)
            woken |= (uint64_t)sweep(&stage->groups[first + i]) << i * LANES;
        for (; woken; woken &= woken - 1) {
            uint32_t index = first * LANES + (uint32_t)__builtin_ctzll(woken);
            if (stage->actors[index].links.set) koma_anim_wake(stage, index);
        }
    }
    koma_anim_deliver(stage);
}

void koma_actors_advance(koma_engine *k) {
    anim_stage *stage = koma_anim_enter(k, KOMA_SIM, __func__);
    if (!stage) return;
    if (koma_world_now(k) != KOMA_SIM || stage->head->marks.advanced)
        koma_misuse(k, "%s: actors advance once in a tick, and only there", __func__);
    else
        koma_anim_advance(stage);
}
