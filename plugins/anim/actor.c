// Creating, placing and steering actors.
#include "actors.h"

#include <string.h>

// Only an exponent of all ones carries into the sign bit. This tests both floats at once.
static bool is_finite(koma_vec2 v) {
    uint64_t bits;
    memcpy(&bits, &v, sizeof bits);
    return !(((bits & 0x7f8000007f800000) + 0x0080000000800000) & 0x8000000080000000);
}

static bool check_finite(koma_engine *k, koma_vec2 v, const char *caller) {
    return is_finite(v) || koma_misuse(k, "%s: (%g, %g) is not finite", caller, v.x, v.y);
}

static void place(anim_ref ref, koma_vec2 at) {
    ref.group->x[lane_of(ref)] = ref.group->from_x[lane_of(ref)] = at.x;
    ref.group->y[lane_of(ref)] = ref.group->from_y[lane_of(ref)] = at.y;
    ref.actor->shift = koma_xy(0, 0);
}

koma_actor koma_actor_create(koma_engine *k, koma_anim set, koma_vec2 at) {
    anim_stage *stage = koma_anim_enter(k, KOMA_SIM, __func__);
    if (!stage || !check_finite(k, at, __func__)) return (koma_actor){{0, 0}};
    anim_set *found = koma_anim_set_find(stage, set.key);
    if (!found) {
        koma_misuse(k, "%s: the animation set is not loaded", __func__);
        return (koma_actor){{0, 0}};
    }
    anim_head *head = stage->head;
    anim_actor *actor = koma_pool_take(&head->pool, stage->slots, stage->actors, sizeof *actor,
                                       (size_t)stage->capacity);
    if (!actor) {
        koma_refuse(k, "there is room for %d actors; raise the setting anim.actors",
                    (int)stage->capacity);
        return (koma_actor){{0, 0}};
    }
    uint32_t index = (uint32_t)(actor - stage->actors);
    anim_ref ref = anim_ref_at(stage, index);
    if (index / LANES == head->group_count)
        memset(&stage->groups[head->group_count++], 0, sizeof(anim_group));
    head->units_per_ms = stage->units_per_ms;
    head->units_per_tick = stage->units_per_tick;
    actor->set = set.key;
    actor->speed = NORMAL_SPEED;
    actor->links = (anim_links){.set = found, .index = index};
    place(ref, at);
    koma_actor handle = {koma_pool_id_at(stage->slots, index)};
    koma_anim_resume_passive(stage, ref);
    koma_anim_commit(stage, ref);
    return handle;
}

// A group is nothing but rows of floats, one for each lane.
static void clear_lane(anim_ref ref) {
    for (size_t row = 0; row < sizeof(anim_group); row += sizeof(float[LANES]))
        memset((char *)ref.group + row + lane_of(ref) * sizeof(float), 0, sizeof(float));
}

void koma_actor_destroy(koma_engine *k, koma_actor actor) {
    anim_stage *stage = koma_anim_enter(k, KOMA_SIM, __func__);
    if (!stage || !anim_alive(stage, actor)) return;
    anim_ref ref = anim_ref_at(stage, actor.id.index);
    size_t first = stage->notices.count;
    koma_anim_interrupt(stage, ref);
    for (size_t i = first; i < stage->notices.count; i++)
        stage->notices.items[i].public.destroyed = true;
    clear_lane(ref);
    koma_pool_release(&stage->head->pool, stage->slots, stage->actors, sizeof(anim_actor),
                      ref.actor);
    koma_anim_commit(stage, ref);
    koma_anim_cancel_tasks(k, actor);
}

void koma_actor_set_tag(koma_engine *k, koma_actor actor, uint32_t tag) {
    anim_stage *stage = koma_anim_enter_actor(k, KOMA_SIM, actor, __func__);
    if (stage) stage->actors[actor.id.index].tag = tag;
}

static void make_restless(anim_ref ref) {
    ref.actor->restless = true;
    ref.group->guards.due[lane_of(ref)] = -1;
}

void koma_actor_move(koma_engine *k, koma_actor actor, koma_vec2 to) {
    anim_stage *stage = koma_anim_enter_actor(k, KOMA_SIM, actor, __func__);
    if (!stage || !check_finite(k, to, __func__)) return;
    anim_ref ref = anim_ref_at(stage, actor.id.index);
    float *x = &ref.group->x[lane_of(ref)], *y = &ref.group->y[lane_of(ref)];
    if (koma_world_now(k) == KOMA_START) {
        place(ref, to);
    } else if (!stage->head->marks.advanced) {
        // The sweep will take this place for where the tick found the actor.
        ref.actor->shift = koma_vec2_add(ref.actor->shift, koma_xy(to.x - *x, to.y - *y));
        make_restless(ref);
    }
    *x = to.x;
    *y = to.y;
}

void koma_actor_teleport(koma_engine *k, koma_actor actor, koma_vec2 to) {
    anim_stage *stage = koma_anim_enter_actor(k, KOMA_SIM, actor, __func__);
    if (stage && check_finite(k, to, __func__)) place(anim_ref_at(stage, actor.id.index), to);
}

static void store_velocity(anim_group *groups, uint32_t index, koma_vec2 velocity) {
    groups[index / LANES].velocity_x[index % LANES] = velocity.x;
    groups[index / LANES].velocity_y[index % LANES] = velocity.y;
}

__attribute__((noinline, cold)) static void set_velocity_or_report(koma_engine *k, koma_actor actor,
                                                                   koma_vec2 velocity) {
    const char *caller = "koma_actor_set_velocity";
    anim_stage *stage = koma_anim_enter_actor(k, KOMA_SIM, actor, caller);
    if (stage && check_finite(k, velocity, caller))
        store_velocity(stage->groups, actor.id.index, velocity);
}

// The usual case makes no call, and so has no registers to save.
void koma_actor_set_velocity(koma_engine *k, koma_actor actor, koma_vec2 velocity) {
    const anim_stage *stage = koma_plugin_recent_data(k, &koma_anim_descriptor, KOMA_SIM);
    if (stage && anim_alive(stage, actor) && is_finite(velocity))
        store_velocity(stage->groups, actor.id.index, velocity);
    else
        set_velocity_or_report(k, actor, velocity);
}

void koma_actors_set_velocity(koma_engine *k, const koma_actor *actors, const koma_vec2 *velocities,
                              size_t count) {
    const anim_stage *stage = koma_anim_enter(k, KOMA_SIM, __func__);
    if (!stage) return;
    size_t faulty = count;
    for (size_t i = 0; i < count; i++) {
        if (anim_alive(stage, actors[i]) && is_finite(velocities[i]))
            store_velocity(stage->groups, actors[i].id.index, velocities[i]);
        else
            faulty = i;
    }
    // Reported out here, so that the loop makes no call and keeps all it needs in registers.
    if (faulty < count && check_finite(k, velocities[faulty], __func__))
        koma_anim_report_stale(k, __func__);
}

void koma_actor_set_flag(koma_engine *k, koma_actor actor, const char *flag, bool raised) {
    anim_stage *stage = koma_anim_enter_actor(k, KOMA_SIM, actor, __func__);
    if (!stage) return;
    anim_ref ref = anim_ref_at(stage, actor.id.index);
    anim_actor *self = ref.actor;
    uint32_t key = koma_name_key(flag);
    size_t at = 0;
    while (at < self->flag_count && self->flags[at] != key) at++;
    if (raised == (at < self->flag_count)) return;
    if (at == KOMA_ACTOR_MAX_FLAGS) {
        koma_misuse(k, "%s: \"%s\" is one more than the %d flags that an actor can have raised",
                    __func__, flag, KOMA_ACTOR_MAX_FLAGS);
        return;
    }
    if (raised) {
        self->flags[self->flag_count++] = key;
    } else {
        self->flags[at] = self->flags[--self->flag_count];
        self->flags[self->flag_count] = 0;
    }
    uint32_t bits = koma_anim_flag_bits(self->links.set, self);
    if (bits == self->links.flags) return;
    self->links.flags = bits;
    self->flags_changed = true;
    make_restless(ref);
}

void koma_actor_face(koma_engine *k, koma_actor actor, koma_direction direction) {
    anim_stage *stage = koma_anim_enter_actor(k, KOMA_SIM, actor, __func__);
    if (!stage || direction == KOMA_ANY_DIRECTION) return;
    anim_ref ref = anim_ref_at(stage, actor.id.index);
    anim_actor *self = ref.actor;
    int ways = self->links.set->def->directions;
    if (ways == 2 && (direction == KOMA_UP || direction == KOMA_DOWN)) return;
    koma_direction facing = koma_direction_of(koma_direction_vector(direction), ways);
    if (facing == self->stance.facing) return;
    koma_anim_catch_up(stage, ref);
    koma_anim_stance stance = koma_anim_turn(self->stance, facing);
    if (self->mode == MODE_PASSIVE) {
        koma_anim_show_passive(stage, ref, stance);
    } else {
        // The clip goes on, so it is flipped only if its art has a side and that side changed.
        const koma_anim_clip *clip = self->links.clip;
        bool sided = clip->direction != KOMA_UP && clip->direction != KOMA_DOWN;
        if (self->links.set->def->mirrors && sided && stance.leftward != self->stance.leftward)
            self->flip = !self->flip;
        self->stance = stance;
    }
    koma_anim_commit(stage, ref);
}

void koma_actor_set_locked(koma_engine *k, koma_actor actor, bool locked) {
    anim_stage *stage = koma_anim_enter_actor(k, KOMA_SIM, actor, __func__);
    if (!stage || stage->actors[actor.id.index].locked == locked) return;
    anim_ref ref = anim_ref_at(stage, actor.id.index);
    ref.actor->locked = locked;
    ref.actor->restless = true;
    koma_anim_commit(stage, ref);
}
