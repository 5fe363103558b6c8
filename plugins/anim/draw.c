// Drawing actors.
#include "file.h"

enum { MOST_BOXES_SHOWN = 32 };

static void draw_actor(koma_engine *k, koma_actor actor, koma_sprite_style style,
                       const char *caller) {
    const anim_stage *stage = koma_anim_enter_actor(k, KOMA_DRAW | KOMA_HOST, actor, caller);
    if (!stage) return;
    anim_actor now = koma_anim_peek(stage, anim_ref_at(stage, actor.id.index));
    const anim_file *file = now.links.set->file;
    const koma_sheet *sheet = file ? koma_sprite_sheet(k, file->sprite) : NULL;
    const koma_anim_frame *frame = anim_frames(&now) + now.frame;
    // The art may have lost frames in a reload that the set could not follow.
    if (sheet && frame->image < sheet->frame_count) {
        const koma_sheet_frame *art = &sheet->frames[frame->image];
        style.origin.x += frame->pivot.x - art->pivot_x;
        style.origin.y += frame->pivot.y - art->pivot_y;
        if (style.scale.x == 0 && style.scale.y == 0) style.scale = koma_xy(1, 1);
        if (now.flip != style.flip_x) style.scale.x = -style.scale.x;
        if (style.flip_y) style.scale.y = -style.scale.y;
        style.flip_x = style.flip_y = style.centered = false;
        koma_draw_frame(k, file->sprite, frame->image, koma_actor_blend(k, actor), &style);
    }
    if (stage->show_boxes) koma_draw_actor_boxes(k, actor);
}

void koma_draw_actor(koma_engine *k, koma_actor actor) {
    draw_actor(k, actor, (koma_sprite_style){.angle = 0}, __func__);
}

void koma_draw_actor_styled(koma_engine *k, koma_actor actor, const koma_sprite_style *style) {
    draw_actor(k, actor, style ? *style : (koma_sprite_style){.angle = 0}, __func__);
}

void koma_draw_actor_boxes(koma_engine *k, koma_actor actor) {
    static const uint32_t colors[] = {
        [KOMA_BOX_HURT] = 0x4cc9f0, [KOMA_BOX_HIT] = 0xff4d5e, [KOMA_BOX_OTHER] = 0xffd166};
    if (!koma_anim_enter_actor(k, KOMA_DRAW | KOMA_HOST, actor, __func__)) return;
    koma_vec2 at = koma_actor_blend(k, actor);
    koma_vec2 lag = koma_vec2_sub(at, koma_actor_position(k, actor));
    koma_anim_box boxes[MOST_BOXES_SHOWN];
    size_t count = koma_actor_boxes(k, actor, boxes, KOMA_COUNT(boxes));
    for (size_t i = 0; i < count && i < KOMA_COUNT(boxes); i++) {
        koma_rect area = boxes[i].area;
        koma_draw_rect_outline(k, koma_xywh(area.x + lag.x, area.y + lag.y, area.w, area.h), 1,
                               koma_rgb(colors[boxes[i].kind % KOMA_COUNT(colors)]));
    }
    koma_draw_rect(k, koma_rect_around(at, koma_xy(2, 2)), koma_rgb(0xffffff));
}
