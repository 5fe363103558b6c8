// Playing clips, and controlling their time.
#include "actors.h"

#include <koma/setting.h>

// Hooks that keep interrupting each other's clips would never let a tick end.
enum { MAX_ROUNDS = 32 };

typedef enum { START_IF_ALLOWED, START_FORCED, START_QUEUED, START_CHAINED } start_kind;

static bool report_unknown(koma_engine *k, const anim_set *set, const char *name,
                           const char *caller) {
    koma_guess guess = {.typo = name};
    for (size_t i = 0; i < set->def->clip_count; i++)
        koma_guess_consider(&guess, set->def->clips[i].action);
    if (!guess.best) return koma_misuse(k, "%s: %s has no clip \"%s\"", caller, set->name, name);
    return koma_misuse(k, "%s: %s has no clip \"%s\"; did you mean \"%s\"?", caller, set->name,
                       name, guess.best);
}

static bool enqueue(anim_actor *actor, uint32_t key, bool chained) {
    if (actor->queued == KOMA_ACTOR_MAX_QUEUED) return false;
    actor->chained |= (uint8_t)(chained << actor->queued);
    actor->queue[actor->queued++] = key;
    return true;
}

static bool start_clip(koma_engine *k, koma_actor actor, const char *name, start_kind kind,
                       const char *caller) {
    anim_stage *stage = koma_anim_enter_actor(k, KOMA_SIM, actor, caller);
    if (!stage) return false;
    if (stage->round > MAX_ROUNDS)
        return koma_misuse(k, "%s: hooks keep starting clips in answer to each other", caller);
    anim_ref ref = anim_ref_at(stage, actor.id.index);
    anim_actor *self = ref.actor;
    uint32_t key = koma_name_key(name);
    koma_anim_choice choice = koma_anim_set_action(self->links.set, self->stance, key);
    if (choice.match == KOMA_MATCH_NONE) return report_unknown(k, self->links.set, name, caller);

    bool allowed = kind == START_FORCED || koma_anim_may_interrupt(self, choice);
    if (kind == START_QUEUED && self->mode == MODE_PLAYING) return enqueue(self, key, false);
    if (kind == START_CHAINED && (!allowed || self->queued)) return enqueue(self, key, true);
    if (!allowed) return false;
    if (self->mode == MODE_PLAYING) self->passed = (koma_anim_range){0, 0};
    koma_anim_interrupt(stage, ref);
    koma_anim_begin(stage, ref, choice, MODE_PLAYING);
    koma_anim_commit(stage, ref);
    return true;
}

bool koma_actor_play(koma_engine *k, koma_actor actor, const char *clip) {
    return start_clip(k, actor, clip, START_IF_ALLOWED, __func__);
}

bool koma_actor_force(koma_engine *k, koma_actor actor, const char *clip) {
    return start_clip(k, actor, clip, START_FORCED, __func__);
}

bool koma_actor_queue(koma_engine *k, koma_actor actor, const char *clip) {
    return start_clip(k, actor, clip, START_QUEUED, __func__);
}

bool koma_actor_chain(koma_engine *k, koma_actor actor, const char *clip) {
    return start_clip(k, actor, clip, START_CHAINED, __func__);
}

void koma_actor_stop(koma_engine *k, koma_actor actor) {
    anim_stage *stage = koma_anim_enter_actor(k, KOMA_SIM, actor, __func__);
    if (!stage || stage->actors[actor.id.index].mode == MODE_PASSIVE) return;
    anim_ref ref = anim_ref_at(stage, actor.id.index);
    koma_anim_interrupt(stage, ref);
    koma_anim_resume_passive(stage, ref);
    koma_anim_commit(stage, ref);
}

void koma_actor_set_speed(koma_engine *k, koma_actor actor, float speed) {
    anim_stage *stage = koma_anim_enter_actor(k, KOMA_SIM, actor, __func__);
    if (!stage) return;
    if (!(speed >= 0 && speed <= MAX_SPEED)) {
        koma_misuse(k, "%s: %g is not from 0 to %d", __func__, speed, MAX_SPEED);
        return;
    }
    anim_ref ref = anim_ref_at(stage, actor.id.index);
    koma_anim_catch_up(stage, ref);
    ref.actor->speed = (uint32_t)lroundf(speed * NORMAL_SPEED);
    koma_anim_commit(stage, ref);
}

void koma_actor_hit_stop(koma_engine *k, koma_actor actor, uint32_t ticks) {
    anim_stage *stage = koma_anim_enter_actor(k, KOMA_SIM, actor, __func__);
    if (!stage || ticks <= stage->actors[actor.id.index].hit_stop) return;
    anim_ref ref = anim_ref_at(stage, actor.id.index);
    ref.actor->hit_stop = ticks;
    koma_anim_commit(stage, ref);
}
