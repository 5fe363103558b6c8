// An actor's time: catching up with its lane, and arming the lane until the next thing can happen.
#include "actors.h"

#include <float.h>

// The longest that an actor sleeps, in ticks, which keeps its progress precise.
enum { LONGEST_SLEEP = 1024 };

static bool follows_speed(const anim_actor *actor) {
    return actor->mode == MODE_PASSIVE && actor->links.clip->stride_speed > 0;
}

// Whether anything happens as a frame begins. If not, the frame is found only when somebody asks.
static bool minds_frames(const anim_actor *actor) {
    return actor->mode == MODE_PLAYING || actor->links.clip->has_events;
}

static bool on_last_frame(const anim_actor *actor) {
    const koma_anim_clip *clip = actor->links.clip;
    return actor->lap + 1 == clip->laps && actor->frame == clip->last_frame;
}

static double units_per_progress(const anim_stage *stage, const anim_actor *actor) {
    double units = stage->units_per_tick * actor->speed;
    return follows_speed(actor) ? units / actor->links.clip->stride_speed : units;
}

static float progress_limit(const anim_actor *actor) {
    return LONGEST_SLEEP * (follows_speed(actor) ? actor->links.clip->stride_speed : 1);
}

// The limit only bites at absurd speeds, where it bounds the work of one tick.
static inline double unspent_time(const anim_stage *stage, anim_ref ref) {
    float progress = ref.group->progress[lane_of(ref)];
    float limit = 2 * progress_limit(ref.actor);
    if (!(progress >= 0 && progress <= limit)) progress = limit;
    return progress * units_per_progress(stage, ref.actor);
}

static koma_vec2 to_world(koma_anim_stance stance, koma_vec2 relative) {
    koma_vec2 forward = anim_vector(stance.facing);
    float sideways = forward.x < 0 ? -relative.y : relative.y;
    return koma_xy(forward.x * relative.x - forward.y * sideways,
                   forward.y * relative.x + forward.x * sideways);
}

static void skip_ahead(const anim_stage *stage, anim_actor *actor, double time) {
    const koma_anim_clip *clip = actor->links.clip;
    const koma_anim_frame *frames = anim_frames(actor);
    double lap_time = frames[clip->frames.count - 1].end_ms * stage->units_per_ms;
    time += actor->time;
    if (clip->laps) {
        double end = frames[clip->last_frame].end_ms * stage->units_per_ms;
        if (time >= (clip->laps - 1 - actor->lap) * lap_time + end) {
            actor->time = end;
            actor->lap = clip->laps - 1;
            actor->frame = clip->last_frame;
            return;
        }
    }
    int64_t laps = (int64_t)(time / lap_time);
    actor->time = time - (double)laps * lap_time;
    if (clip->laps) actor->lap = (uint16_t)(actor->lap + laps);
    actor->frame = anim_seek(frames, clip->frames.count, actor->time, stage->units_per_ms);
}

// Goes on from the end of a frame. False when there is nothing left to spend time on.
static bool leave_frame(anim_stage *stage, anim_ref ref) {
    anim_actor *actor = ref.actor;
    const koma_anim_clip *clip = actor->links.clip;
    if (on_last_frame(actor)) {
        if (actor->mode != MODE_PLAYING) return false;
        koma_anim_end(stage, ref, KOMA_CLIP_FINISHED);
        if (koma_anim_dequeue(stage, ref)) return true;
        if (!clip->holds) koma_anim_resume_passive(stage, ref);
        return false;
    }
    if (++actor->frame == clip->frames.count) {
        actor->frame = 0;
        actor->time = 0;
        if (clip->laps) actor->lap++;
    }
    if (clip->has_events) koma_anim_announce_frame(stage, ref);
    while (actor->queued && koma_anim_chain_is_due(actor)) {
        koma_anim_end(stage, ref, KOMA_CLIP_INTERRUPTED);
        koma_anim_dequeue(stage, ref);
    }
    return true;
}

// No query has seen the present frame, so its hit boxes are kept for a tick. Of two runs of such
// frames in one tick, from different laps or clips, the first is kept.
static void note_passed(anim_actor *actor) {
    const koma_anim_def *def = actor->links.set->def;
    uint16_t first = actor->links.clip->frames.first, index = (uint16_t)(first + actor->frame);
    koma_anim_range boxes = def->frames[index].boxes, *passed = &actor->passed;
    bool strikes = false;
    for (size_t i = 0; i < boxes.count; i++)
        strikes |= def->boxes[boxes.first + i].kind == KOMA_BOX_HIT;
    if (!strikes) return;
    if (!passed->count) {
        *passed = (koma_anim_range){index, 1};
        actor->passed_flip = actor->flip;
    } else if (passed->first >= first && index >= passed->first + passed->count) {
        passed->count = (uint16_t)(index + 1 - passed->first);
    }
}

koma_vec2 koma_anim_catch_up(anim_stage *stage, anim_ref ref) {
    anim_actor *actor = ref.actor;
    double left = unspent_time(stage, ref);
    bool unseen = actor->time == 0 && !actor->lap && ref.group->progress[lane_of(ref)] == 1;
    ref.group->progress[lane_of(ref)] = 0;
    koma_vec2 travel = {0, 0};
    if (actor->mode > MODE_PLAYING) return travel;
    if (!minds_frames(actor)) {
        skip_ahead(stage, actor, left);
        return travel;
    }
    for (bool going = true; going; unseen = true) {
        const koma_anim_frame *frame = anim_frames(actor) + actor->frame;
        double end = frame->end_ms * stage->units_per_ms, rest = end - actor->time;
        going = left >= rest;
        double spent = going ? rest : left;
        if (actor->mode == MODE_PLAYING) {
            float seconds = (float)(spent * stage->seconds_per_unit);
            travel = koma_vec2_add(travel, koma_vec2_scale(frame->velocity, seconds));
            if (going && unseen) note_passed(actor);
        }
        left -= spent;
        actor->time = going ? end : actor->time + spent;
        going = going && leave_frame(stage, ref);
    }
    return travel;
}

anim_actor koma_anim_peek(const anim_stage *stage, anim_ref ref) {
    anim_actor actor = *ref.actor;
    if (actor.mode > MODE_PLAYING) return actor;
    double time = unspent_time(stage, ref);
    if (minds_frames(&actor))
        actor.time =
            fmin(actor.time + time, anim_frames(&actor)[actor.frame].end_ms * stage->units_per_ms);
    else
        skip_ahead(stage, &actor, time);
    return actor;
}

// The most progress that leaves the actor in its frame.
static float progress_due(const anim_stage *stage, const anim_actor *actor) {
    float limit = progress_limit(actor);
    if (actor->restless || actor->passed.count || actor->mode == MODE_LOST) return -1;
    if (actor->mode == MODE_HOLDING || !minds_frames(actor)) return limit;
    const koma_anim_frame *frame = anim_frames(actor) + actor->frame;
    double rest = frame->end_ms * stage->units_per_ms - actor->time;
    if (actor->mode == MODE_PLAYING && !frame->locks) return -1;
    if (rest <= 0) return actor->mode == MODE_PASSIVE && on_last_frame(actor) ? limit : -1;
    double units = units_per_progress(stage, actor);
    // Rounded down by more than a float's error, since to wake early costs only time.
    return rest < limit * units ? (float)(rest / units) * 0.999999f : limit;
}

static void arm_motion(const anim_stage *stage, anim_ref ref) {
    const anim_actor *actor = ref.actor;
    const koma_anim_clip *clip = actor->links.clip;
    anim_guards *guard = &ref.group->guards;
    bool playing = actor->mode == MODE_PLAYING;
    float seconds = actor->hit_stop ? 0 : stage->tick_seconds;
    koma_vec2 push = {0, 0};
    if (playing)
        push = koma_vec2_scale(to_world(actor->stance, anim_frames(actor)[actor->frame].velocity),
                               seconds * (float)actor->speed * (1.0f / NORMAL_SPEED));
    guard->own_x[lane_of(ref)] = playing && !clip->adds_x ? 0 : seconds;
    guard->own_y[lane_of(ref)] = playing && !clip->adds_y ? 0 : seconds;
    guard->push_x[lane_of(ref)] = push.x;
    guard->push_y[lane_of(ref)] = push.y;
    guard->per_tick[lane_of(ref)] = !actor->hit_stop && !follows_speed(actor);
    guard->per_speed[lane_of(ref)] = !actor->hit_stop && follows_speed(actor);
    guard->due[lane_of(ref)] = actor->hit_stop ? -1 : progress_due(stage, actor);
}

// The velocities at which koma_anim_steer would leave the stance as it is.
static void arm_stance(anim_ref ref) {
    const anim_actor *actor = ref.actor;
    const koma_anim_def *def = actor->links.set->def;
    anim_guards *guard = &ref.group->guards;
    koma_anim_stance stance = actor->stance;
    float slowest = 0, fastest = FLT_MAX, least_y = -FLT_MAX, most_y = FLT_MAX;
    bool steers = actor->mode == MODE_PASSIVE && !actor->locked;
    if (steers) {
        slowest = def->bands[stance.band].from * (1 - def->speed_hysteresis);
        if (stance.band + 1 < def->band_count)
            fastest = def->bands[stance.band + 1].from * (1 - FLT_EPSILON);
    }
    if (steers && def->vertical_from > 0) {
        const float least[] = {-def->vertical_from, -FLT_MAX, FLT_MIN};
        const float most[] = {def->vertical_from, -FLT_MIN, FLT_MAX};
        least_y = least[stance.vertical];
        most_y = most[stance.vertical];
    }
    koma_vec2 facing = anim_vector(stance.facing);
    guard->weight_y[lane_of(ref)] = !def->side_view;
    guard->slowest[lane_of(ref)] = slowest;
    guard->fastest[lane_of(ref)] = fastest;
    guard->facing_x[lane_of(ref)] = facing.x;
    guard->facing_y[lane_of(ref)] = facing.y;
    guard->cosine[lane_of(ref)] = steers && stance.band ? actor->links.set->cosine : -2;
    guard->least_y[lane_of(ref)] = least_y;
    guard->most_y[lane_of(ref)] = most_y;
}

void koma_anim_arm(const anim_stage *stage, anim_ref ref) {
    arm_motion(stage, ref);
    arm_stance(ref);
}

// The sweep has pushed the actor at one frame's velocity for whole ticks. This puts it where its
// frames really take it, so that the distance owes nothing to the length of a tick.
static void settle_travel(anim_stage *stage, anim_ref ref) {
    anim_group *group = ref.group;
    koma_anim_stance stance = ref.actor->stance;
    float ticks = group->progress[lane_of(ref)];
    koma_vec2 travel = to_world(stance, koma_anim_catch_up(stage, ref));
    group->x[lane_of(ref)] += travel.x - ticks * group->guards.push_x[lane_of(ref)];
    group->y[lane_of(ref)] += travel.y - ticks * group->guards.push_y[lane_of(ref)];
}

static void apply_rules(anim_stage *stage, anim_ref ref) {
    anim_actor *actor = ref.actor;
    const anim_set *set = actor->links.set;
    bool yields = actor->mode == MODE_PLAYING && !anim_frames(actor)[actor->frame].locks;
    if (actor->locked || (actor->mode != MODE_PASSIVE && !yields)) return;
    koma_vec2 velocity = {ref.group->velocity_x[lane_of(ref)], ref.group->velocity_y[lane_of(ref)]};
    koma_anim_stance stance = koma_anim_steer_in(set->def, set->cosine, actor->stance, velocity);
    if (!yields) {
        koma_anim_show_passive(stage, ref, stance);
    } else if (stance.band || actor->flags_changed ||
               (stance.vertical != actor->stance.vertical && stance.vertical != KOMA_LEVEL)) {
        koma_anim_interrupt(stage, ref);
        koma_anim_resume_passive(stage, ref);
    }
}

// Most of what a crowd costs is here, so all that it calls is inlined.
__attribute__((flatten)) void koma_anim_wake(anim_stage *stage, uint32_t index) {
    anim_ref ref = anim_ref_at(stage, index);
    anim_actor *actor = ref.actor;
    if (actor->restless) {
        ref.group->from_x[lane_of(ref)] -= actor->shift.x;
        ref.group->from_y[lane_of(ref)] -= actor->shift.y;
        actor->shift = koma_xy(0, 0);
    }
    if (actor->hit_stop) {
        if (!--actor->hit_stop) koma_anim_arm(stage, ref);
        return;
    }
    actor->restless = false;
    actor->passed = (koma_anim_range){0, 0};
    if (actor->mode == MODE_PLAYING) {
        settle_travel(stage, ref);
    } else if (actor->mode == MODE_LOST) {
        koma_anim_interrupt(stage, ref);
        koma_anim_resume_passive(stage, ref);
    } else {
        koma_anim_catch_up(stage, ref);
    }
    apply_rules(stage, ref);
    arm_motion(stage, ref);
    if (actor->mode == MODE_PASSIVE) arm_stance(ref); // else it has ignored velocity all along
}
