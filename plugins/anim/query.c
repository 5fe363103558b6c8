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

// An actor's boxes at this moment: its clip's, then its frame's.
typedef struct {
    const koma_anim_box *table;
    koma_anim_range of_clip, of_frame;
    size_t count;
    koma_vec2 at, pivot;
    bool flip;
} box_view;

static box_view view_boxes(const anim_stage *stage, uint32_t index) {
    anim_ref ref = anim_ref_at(stage, index);
    anim_actor now = koma_anim_peek(stage, ref);
    const koma_anim_frame *frame = anim_frames(&now) + now.frame;
    koma_anim_range of_clip = now.links.clip->boxes;
    return (box_view){now.links.set->def->boxes,
                      of_clip,
                      frame->boxes,
                      (size_t)of_clip.count + frame->boxes.count,
                      position_of(ref),
                      frame->pivot,
                      now.flip};
}

static koma_anim_box box_at(const box_view *view, size_t index) {
    koma_anim_box box = index < view->of_clip.count
                            ? view->table[view->of_clip.first + index]
                            : view->table[view->of_frame.first + index - view->of_clip.count];
    float x = box.area.x - view->pivot.x;
    box.area.x = view->at.x + (view->flip ? -x - box.area.w : x);
    box.area.y = view->at.y + (box.area.y - view->pivot.y);
    return box;
}

size_t koma_actor_boxes(koma_engine *k, koma_actor actor, koma_anim_box *boxes, size_t capacity) {
    const anim_stage *stage = koma_anim_enter_actor(k, KOMA_ANY_WORLD, actor, __func__);
    if (!stage) return 0;
    box_view view = view_boxes(stage, actor.id.index);
    for (size_t i = 0; i < view.count && i < capacity; i++) boxes[i] = box_at(&view, i);
    return view.count;
}

static bool find_box(const box_view *view, koma_rect area, koma_box_kind kind, koma_anim_box *box) {
    for (size_t i = 0; i < view->count; i++) {
        *box = box_at(view, i);
        if (box->kind == kind && koma_rect_overlaps(box->area, area)) return true;
    }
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
    box_view strikes = view_boxes(stage, attacker.id.index);
    box_view body = view_boxes(stage, target.id.index);
    for (size_t i = 0; i < strikes.count; i++) {
        koma_anim_box strike = box_at(&strikes, i), hurt;
        if (strike.kind != KOMA_BOX_HIT || !find_box(&body, strike.area, KOMA_BOX_HURT, &hurt))
            continue;
        if (hit) *hit = (koma_hit){strike.name, hurt.name, overlap_of(strike.area, hurt.area)};
        return true;
    }
    return false;
}

size_t koma_actors_in(koma_engine *k, koma_rect area, koma_box_kind kind, koma_actor *actors,
                      size_t capacity) {
    const anim_stage *stage = koma_anim_enter(k, KOMA_ANY_WORLD, __func__);
    size_t count = 0;
    for (uint32_t i = 0; stage && i < stage->head->pool.used; i++) {
        if (!(stage->slots[i].generation & 1)) continue;
        box_view view = view_boxes(stage, i);
        koma_anim_box box;
        if (!find_box(&view, area, kind, &box)) continue;
        if (count < capacity) actors[count].id = koma_pool_id_at(stage->slots, i);
        count++;
    }
    return count;
}
