// One tick for every actor.
#include "sweep.h"

// Waking only queues notices, so no game code runs until every actor has moved.
void koma_anim_advance(anim_stage *stage) {
    stage->head->marks.advanced = true;
    // Several groups at a time, since a branch on each would often be mispredicted.
    enum { BATCH = 64 / LANES };
    for (uint32_t first = 0, count = stage->head->group_count; first < count; first += BATCH) {
        uint64_t woken =
            koma_anim_sweep(&stage->groups[first], count - first < BATCH ? count - first : BATCH);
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
