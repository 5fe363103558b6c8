// Looking at actors and their boxes.
#include "actors.h"

#include <koma/loop.h>

bool koma_actor_alive(koma_engine *k, koma_actor actor) {
    const anim_stage *stage = koma_anim_enter(k, KOMA_ANY_WORLD, __func__);
    return stage && anim_alive(stage, actor);
}

bool koma_actor_next(koma_engine *k, koma_actor *actor) {
    const anim_stage *stage = koma_anim_enter(k, KOMA_ANY_WORLD, __func__);
    uint32_t index = actor->id.generation ? actor->id.index + 1 : 0;
    for (; stage && index < stage->head->pool.used; index++) {
        actor->id = koma_pool_id_at(stage->slots, index);
        if (actor->id.generation & 1) return true;
    }
    return false;
}

static koma_vec2 position_of(anim_ref ref) {
    return koma_xy(ref.group->x[lane_of(ref)], ref.group->y[lane_of(ref)]);
}

static koma_vec2 origin_of(anim_ref ref) {
    return koma_xy(ref.group->from_x[lane_of(ref)], ref.group->from_y[lane_of(ref)]);
}

koma_vec2 koma_actor_position(koma_engine *k, koma_actor actor) {
    const anim_stage *stage = koma_anim_enter_actor(k, KOMA_ANY_WORLD, actor, __func__);
    return stage ? position_of(anim_ref_at(stage, actor.id.index)) : koma_xy(0, 0);
}

koma_vec2 koma_actor_blend(koma_engine *k, koma_actor actor) {
    const anim_stage *stage = koma_anim_enter_actor(k, KOMA_DRAW | KOMA_HOST, actor, __func__);
    if (!stage) return koma_xy(0, 0);
    anim_ref ref = anim_ref_at(stage, actor.id.index);
    float blend = koma_blend(k);
    return blend == 1 ? position_of(ref) : koma_vec2_lerp(origin_of(ref), position_of(ref), blend);
}

koma_vec2 koma_actor_velocity(koma_engine *k, koma_actor actor) {
    const anim_stage *stage = koma_anim_enter_actor(k, KOMA_ANY_WORLD, actor, __func__);
    if (!stage) return koma_xy(0, 0);
    anim_ref ref = anim_ref_at(stage, actor.id.index);
    return koma_xy(ref.group->velocity_x[lane_of(ref)], ref.group->velocity_y[lane_of(ref)]);
}

bool koma_actor_playing(koma_engine *k, koma_actor actor, const char *clip) {
    const anim_stage *stage = koma_anim_enter_actor(k, KOMA_ANY_WORLD, actor, __func__);
    if (!stage) return false;
    const anim_actor *self = &stage->actors[actor.id.index];
    if (!clip) return self->mode != MODE_PASSIVE;
    uint32_t key = koma_name_key(clip);
    return self->links.clip->key == key || self->links.clip->action_key == key;
}

koma_actor_info koma_actor_inspect(koma_engine *k, koma_actor actor) {
    const anim_stage *stage = koma_anim_enter_actor(k, KOMA_ANY_WORLD, actor, __func__);
    if (!stage) return (koma_actor_info){.clip = NULL};
    anim_ref ref = anim_ref_at(stage, actor.id.index);
    anim_actor now = koma_anim_peek(stage, ref);
    const koma_anim_frame *frame = anim_frames(&now) + now.frame;
    bool clip_locks = now.mode == MODE_HOLDING || (now.mode == MODE_PLAYING && frame->locks);
    return (koma_actor_info){
        .set = {now.set},
        .tag = now.tag,
        .at = position_of(ref),
        .moved = koma_vec2_sub(position_of(ref), origin_of(ref)),
        .stance = now.stance,
        .clip = now.links.clip,
        .frame = frame,
        .frame_index = now.frame,
        .ms = now.time / stage->units_per_ms,
        .speed = (float)now.speed / NORMAL_SPEED,
        .plays = now.plays,
        .queued = now.queued,
        .hit_stop = now.hit_stop,
        .flipped = now.flip,
        .active = now.mode != MODE_PASSIVE,
        .locked = now.locked || clip_locks,
    };
}

// Steps through an actor's boxes at this moment: its clip's, its frame's, then the hit boxes of
// the frames that it passed over.
typedef struct {
    const koma_anim_def *def;
    koma_anim_range boxes, of_frame, passed; // what is left of each
    koma_vec2 at, pivot;
    bool flip, passed_flip, hits_only;
} box_walk;

static box_walk walk_boxes(const anim_stage *stage, uint32_t index) {
    anim_ref ref = anim_ref_at(stage, index);
    anim_actor now = koma_anim_peek(stage, ref);
    const koma_anim_frame *frame = anim_frames(&now) + now.frame;
    return (box_walk){now.links.set->def, now.links.clip->boxes, frame->boxes,
                      now.passed,         position_of(ref),      frame->pivot,
                      now.flip,           now.passed_flip,       false};
}

static bool next_range(box_walk *walk) {
    walk->boxes = walk->of_frame;
    walk->of_frame.count = 0;
    if (walk->boxes.count) return true;
    if (!walk->passed.count) return false;
    const koma_anim_frame *frame = &walk->def->frames[walk->passed.first++];
    walk->passed.count--;
    walk->boxes = frame->boxes;
    walk->pivot = frame->pivot;
    walk->flip = walk->passed_flip;
    return walk->hits_only = true;
}

static bool next_box(box_walk *walk, koma_anim_box *box) {
    do {
        while (!walk->boxes.count)
            if (!next_range(walk)) return false;
        *box = walk->def->boxes[walk->boxes.first++];
        walk->boxes.count--;
    } while (walk->hits_only && box->kind != KOMA_BOX_HIT);
    float x = box->area.x - walk->pivot.x;
    box->area.x = walk->at.x + (walk->flip ? -x - box->area.w : x);
    box->area.y = walk->at.y + (box->area.y - walk->pivot.y);
    return true;
}

size_t koma_actor_boxes(koma_engine *k, koma_actor actor, koma_anim_box *boxes, size_t capacity) {
    const anim_stage *stage = koma_anim_enter_actor(k, KOMA_ANY_WORLD, actor, __func__);
    if (!stage) return 0;
    box_walk walk = walk_boxes(stage, actor.id.index);
    size_t count = 0;
    for (koma_anim_box box; next_box(&walk, &box); count++)
        if (count < capacity) boxes[count] = box;
    return count;
}

static bool find_box(box_walk walk, koma_rect area, koma_box_kind kind, koma_anim_box *box) {
    while (next_box(&walk, box))
        if (box->kind == kind && koma_rect_overlaps(box->area, area)) return true;
    return false;
}

static koma_rect overlap_of(koma_rect a, koma_rect b) {
    float x = koma_max(a.x, b.x), y = koma_max(a.y, b.y);
    return koma_xywh(x, y, koma_min(a.x + a.w, b.x + b.w) - x, koma_min(a.y + a.h, b.y + b.h) - y);
}

bool koma_actor_hits(koma_engine *k, koma_actor attacker, koma_actor target, koma_hit *hit) {
    const anim_stage *stage = koma_anim_enter_actor(k, KOMA_ANY_WORLD, attacker, __func__);
    if (!stage || koma_actor_equal(attacker, target)) return false;
    if (!anim_alive(stage, target)) return koma_anim_report_stale(k, __func__);
    box_walk strikes = walk_boxes(stage, attacker.id.index);
    box_walk body = walk_boxes(stage, target.id.index);
    for (koma_anim_box strike, hurt; next_box(&strikes, &strike);) {
        if (strike.kind != KOMA_BOX_HIT || !find_box(body, strike.area, KOMA_BOX_HURT, &hurt))
            continue;
        if (hit) *hit = (koma_hit){strike.name, hurt.name, overlap_of(strike.area, hurt.area)};
        return true;
    }
    return false;
}

// Has no branches, so that compilers do all of a vector's lanes at once.
static unsigned lanes_near(const anim_group *group, koma_vec2 least, koma_vec2 most) {
    int32_t near = 0;
    for (int i = 0; i < LANES; i++)
        near |= -(group->x[i] >= least.x) & -(group->x[i] <= most.x) & -(group->y[i] >= least.y) &
                -(group->y[i] <= most.y) & anim_lane_bits[i];
    return (unsigned)near;
}

size_t koma_actors_in(koma_engine *k, koma_rect area, koma_box_kind kind, koma_actor *actors,
                      size_t capacity) {
    const anim_stage *stage = koma_anim_enter(k, KOMA_ANY_WORLD, __func__);
    if (!stage) return 0;
    koma_vec2 least = koma_vec2_sub(koma_xy(area.x, area.y), stage->reach);
    koma_vec2 most = koma_vec2_add(koma_xy(area.x + area.w, area.y + area.h), stage->reach);
    size_t count = 0;
    for (uint32_t group = 0; group < stage->head->group_count; group++) {
        for (unsigned near = lanes_near(&stage->groups[group], least, most); near;
             near &= near - 1) {
            uint32_t index = group * LANES + (uint32_t)__builtin_ctz(near);
            koma_anim_box box;
            if (index >= stage->head->pool.used || !(stage->slots[index].generation & 1) ||
                !find_box(walk_boxes(stage, index), area, kind, &box))
                continue;
            if (count < capacity) actors[count].id = koma_pool_id_at(stage->slots, index);
            count++;
        }
    }
    return count;
}
