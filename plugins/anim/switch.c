// Going from one clip to another.
#include "actors.h"

#include <string.h>

void koma_anim_begin(anim_stage *stage, anim_ref ref, koma_anim_choice choice, anim_mode mode) {
    anim_actor *actor = ref.actor;
    actor->links.clip = &actor->links.set->def->clips[choice.clip];
    actor->clip = actor->links.clip->key;
    actor->mode = (uint8_t)mode;
    actor->flip = choice.flip;
    actor->time = 0;
    actor->lap = actor->frame = 0;
    actor->plays += mode == MODE_PLAYING;
    actor->flags_changed = false;
    ref.group->progress[lane_of(ref)] = 0;
    if (actor->links.clip->has_events) koma_anim_announce_frame(stage, ref);
}

// Enters a loop as far through as the actor was in the one before, so the same foot is down.
static void carry_phase(const anim_stage *stage, anim_actor *actor, const koma_anim_clip *clip) {
    uint32_t old_ms = anim_frames(actor)[actor->links.clip->frames.count - 1].end_ms;
    actor->links.clip = clip;
    actor->clip = clip->key;
    const koma_anim_frame *frames = anim_frames(actor);
    uint32_t new_ms = frames[clip->frames.count - 1].end_ms;
    if (new_ms != old_ms) actor->time = (double)(int64_t)(actor->time * new_ms / old_ms);
    actor->frame = anim_seek(frames, clip->frames.count, actor->time, stage->units_per_ms);
}

// The actor must have caught up.
void koma_anim_show_passive(anim_stage *stage, anim_ref ref, koma_anim_stance stance) {
    anim_actor *actor = ref.actor;
    anim_set *set = actor->links.set;
    koma_anim_choice choice = koma_anim_set_choose(set, stance, actor->links.flags);
    const koma_anim_clip *clip = &set->def->clips[choice.clip], *old = actor->links.clip;
    bool starts_or_stops = !stance.band != !actor->stance.band;
    actor->stance = stance;
    actor->flip = choice.flip;
    if (clip == old) return;
    if (starts_or_stops || clip->laps || old->laps)
        koma_anim_begin(stage, ref, choice, MODE_PASSIVE);
    else
        carry_phase(stage, actor, clip);
}

void koma_anim_resume_passive(anim_stage *stage, anim_ref ref) {
    anim_actor *actor = ref.actor;
    anim_set *set = actor->links.set;
    if (!actor->locked) {
        koma_vec2 velocity = {ref.group->velocity_x[lane_of(ref)],
                              ref.group->velocity_y[lane_of(ref)]};
        actor->stance.vertical = KOMA_LEVEL; // the jump that it was in may be long over
        actor->stance = koma_anim_steer_in(set->def, set->cosine, actor->stance, velocity);
    }
    koma_anim_begin(stage, ref, koma_anim_set_choose(set, actor->stance, actor->links.flags),
                    MODE_PASSIVE);
}

bool koma_anim_may_interrupt(const anim_actor *actor, koma_anim_choice choice) {
    if (actor->mode != MODE_PLAYING) return true;
    const koma_anim_def *def = actor->links.set->def;
    const koma_anim_clip *old = actor->links.clip, *clip = &def->clips[choice.clip];
    const koma_anim_frame *frame = anim_frames(actor) + actor->frame;
    if (clip->priority > old->priority || !frame->locks) return true;
    if (!frame->cancels) return false;
    for (size_t i = 0; i < old->cancel_into.count; i++) {
        const char *name = def->names[old->cancel_into.first + i];
        if (strcmp(name, clip->name) == 0 || strcmp(name, clip->action) == 0) return true;
    }
    return !old->cancel_into.count;
}

// Leaves the actor holding its frame, so that no clip can end twice.
void koma_anim_end(anim_stage *stage, anim_ref ref, koma_clip_end end) {
    anim_actor *actor = ref.actor;
    if (actor->mode != MODE_PLAYING && actor->mode != MODE_LOST) return;
    anim_notice *notice =
        koma_anim_notify(stage, ref, actor->mode == MODE_LOST ? NULL : actor->links.clip);
    if (notice) {
        notice->public.end = end;
        notice->ticket = actor->ticket;
    }
    actor->ticket = 0;
    actor->mode = MODE_HOLDING;
}

static koma_anim_choice first_queued(anim_actor *actor) {
    return koma_anim_set_action(actor->links.set, actor->stance, actor->queue[0]);
}

static koma_anim_choice pop_queued(anim_actor *actor) {
    koma_anim_choice choice = first_queued(actor);
    memmove(actor->queue, actor->queue + 1, sizeof actor->queue - sizeof actor->queue[0]);
    actor->queue[KOMA_ACTOR_MAX_QUEUED - 1] = 0;
    actor->queued--;
    actor->chained >>= 1;
    return choice;
}

static void end_unplayed(anim_stage *stage, anim_ref ref, koma_anim_choice choice) {
    const koma_anim_clip *clip = &ref.actor->links.set->def->clips[choice.clip];
    anim_notice *notice =
        koma_anim_notify(stage, ref, choice.match == KOMA_MATCH_NONE ? NULL : clip);
    if (notice) notice->public.end = KOMA_CLIP_INTERRUPTED;
}

void koma_anim_interrupt(anim_stage *stage, anim_ref ref) {
    koma_anim_end(stage, ref, KOMA_CLIP_INTERRUPTED);
    while (ref.actor->queued) end_unplayed(stage, ref, pop_queued(ref.actor));
}

bool koma_anim_dequeue(anim_stage *stage, anim_ref ref) {
    while (ref.actor->queued) {
        koma_anim_choice choice = pop_queued(ref.actor);
        if (choice.match != KOMA_MATCH_NONE) {
            koma_anim_begin(stage, ref, choice, MODE_PLAYING);
            return true;
        }
        end_unplayed(stage, ref, choice);
    }
    return false;
}

bool koma_anim_chain_is_due(anim_actor *actor) {
    if (!(actor->chained & 1)) return false;
    koma_anim_choice choice = first_queued(actor);
    return choice.match != KOMA_MATCH_NONE && koma_anim_may_interrupt(actor, choice);
}
