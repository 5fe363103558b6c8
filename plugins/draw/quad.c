// Sprites, and the way from any rectangle to a quad in the recording.
#include "drawing.h"

#include <string.h>

static bool is_visible(const koma_quad *quad, koma_area clip) {
    koma_vec2 low = quad->corners[0].at, high = low;
    float sum = low.x + low.y;
    for (int i = 1; i < 4; i++) {
        koma_vec2 at = quad->corners[i].at;
        low = koma_xy(koma_min(low.x, at.x), koma_min(low.y, at.y));
        high = koma_xy(koma_max(high.x, at.x), koma_max(high.y, at.y));
        sum += at.x + at.y;
    }
    return clip.width && isfinite(sum) && high.x > (float)clip.x && high.y > (float)clip.y &&
           low.x < (float)(clip.x + clip.width) && low.y < (float)(clip.y + clip.height);
}

// The batch that the next quad belongs to: the last one, if nothing has changed since.
static koma_batch *batch_for(drawing *self, const koma_surface *source, bool flash) {
    const pen *now = &self->pen;
    uint64_t order = (uint64_t)now->stage << 32 | ((uint32_t)now->layer ^ 0x80000000u);
    koma_blend_mode blend = flash ? KOMA_BLEND_ADD : now->blend;
    if (self->runs.count) {
        run *last = &self->runs.items[self->runs.count - 1];
        if (last->order == order && last->batch.texture == source && last->batch.blend == blend &&
            last->batch.silhouette == flash &&
            memcmp(&last->batch.clip, &now->clip, sizeof now->clip) == 0)
            return &last->batch;
    }
    run *added = koma_array_push(self->allocator, &self->runs);
    if (!added) return NULL;
    *added = (run){order, {source, flash, blend, now->clip, (uint32_t)self->quads.count, 0}};
    return &added->batch;
}

void koma_draw_add_quad(drawing *self, const koma_surface *source, bool flash,
                        const koma_quad *quad) {
    if (!is_visible(quad, self->pen.clip)) return;
    if (self->quads.count >= MAX_QUADS && self->pen.stage != STAGE_VIEW) {
        koma_misuse(self->k, "a frame may hold %d quads; the rest are not drawn", MAX_QUADS);
        return;
    }
    koma_batch *batch = koma_array_reserve(self->allocator, &self->quads, 1u)
                            ? batch_for(self, source, flash)
                            : NULL;
    if (!batch) {
        koma_draw_report_no_memory(self);
        return;
    }
    batch->count++;
    self->quads.items[self->quads.count++] = *quad;
}

// One axis of a box, on whole pixels. A picture of whole size keeps that size and moves in step
// with its anchor, and so with a camera that follows it. For the rest, neighbours share an edge.
static koma_vec2 snap_edges(float anchor, float offset, float length, bool is_picture) {
    if (!is_picture || snap(length) != length)
        return koma_xy(snap(anchor + offset), snap(anchor + (offset + length)));
    float start = snap(anchor) + snap(offset);
    return koma_xy(start, start + length);
}

void koma_draw_add_box(drawing *self, const box *shape) {
    const transform *camera = &self->pen.camera;
    koma_vec2 anchor = transform_point(camera, shape->at), turn = camera->turn;
    if (shape->angle != 0) turn = turn_by(turn, koma_vec2_polar(shape->angle, 1));
    koma_rect place = shape->place, source = shape->source;
    koma_color color = shape->color;
    float right = source.x + source.w, bottom = source.y + source.h;
    koma_quad quad = {{{{place.x, place.y}, color, {source.x, source.y}},
                       {{place.x + place.w, place.y}, color, {right, source.y}},
                       {{place.x + place.w, place.y + place.h}, color, {right, bottom}},
                       {{place.x, place.y + place.h}, color, {source.x, bottom}}}};
    if (turn.y == 0 && !(shape->texture && shape->texture->smooth)) {
        koma_vec2 x = snap_edges(anchor.x, place.x * turn.x, place.w * turn.x, shape->texture);
        koma_vec2 y = snap_edges(anchor.y, place.y * turn.x, place.h * turn.x, shape->texture);
        quad.corners[0].at = koma_xy(x.x, y.x);
        quad.corners[1].at = koma_xy(x.y, y.x);
        quad.corners[2].at = koma_xy(x.y, y.y);
        quad.corners[3].at = koma_xy(x.x, y.y);
    } else {
        for (int i = 0; i < 4; i++)
            quad.corners[i].at = koma_vec2_add(anchor, turn_by(quad.corners[i].at, turn));
    }
    koma_draw_add_quad(self, shape->texture, shape->flash, &quad);
}

// The sprite gives up as much of its own colour as its silhouette then adds.
static void add_flashing(drawing *self, box shape, koma_color flash) {
    koma_color own = shape.color;
    unsigned rest = 255u - flash.a;
    shape.color = (koma_color){times(own.r, rest), times(own.g, rest), times(own.b, rest), own.a};
    koma_draw_add_box(self, &shape);
    flash.a = times(flash.a, own.a);
    shape.color = premultiply(flash);
    shape.flash = true;
    koma_draw_add_box(self, &shape);
}

void koma_draw_sprite(koma_engine *k, koma_texture handle, koma_vec2 at,
                      const koma_sprite_style *style) {
    static const koma_sprite_style plain;
    drawing *self = koma_draw_enter(k, __func__);
    const koma_surface *surface = self ? koma_draw_use_texture(self, handle, __func__) : NULL;
    if (!surface) return;
    if (!style) style = &plain;

    koma_area area = style->source;
    if (!resolve_area(surface, &area)) {
        koma_misuse(k, "%s called %s with a source of %dx%d at %d,%d, outside a texture of %dx%d",
                    koma_plugin_current(k), __func__, area.width, area.height, area.x, area.y,
                    surface->width, surface->height);
        return;
    }
    koma_vec2 size = {(float)area.width, (float)area.height};
    koma_vec2 whole = {(float)surface->width, (float)surface->height};
    koma_rect source = {(float)area.x / whole.x, (float)area.y / whole.y, size.x / whole.x,
                        size.y / whole.y};
    if (style->flip_x) source = koma_xywh(source.x + source.w, source.y, -source.w, source.h);
    if (style->flip_y) source = koma_xywh(source.x, source.y + source.h, source.w, -source.h);

    koma_vec2 scale = style->scale.x != 0 || style->scale.y != 0 ? style->scale : koma_xy(1, 1);
    koma_vec2 origin = style->origin;
    if (style->centered) origin = koma_vec2_add(origin, koma_vec2_scale(size, 0.5f));
    box shape = {
        .texture = surface,
        .at = at,
        .place = {-origin.x * scale.x, -origin.y * scale.y, size.x * scale.x, size.y * scale.y},
        .source = source,
        .angle = style->angle,
        .color = style_color(style->tint, style->fade),
    };
    if (style->flash.a)
        add_flashing(self, shape, style->flash);
    else
        koma_draw_add_box(self, &shape);
}
