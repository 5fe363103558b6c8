// Sprites, and the way from any rectangle to a quad in the recording.
#include "drawing.h"

#include <string.h>

static inline bool meets_clip(koma_vec2 low, koma_vec2 high, koma_area clip) {
    return clip.width && high.x > (float)clip.x && high.y > (float)clip.y &&
           low.x < (float)(clip.x + clip.width) && low.y < (float)(clip.y + clip.height);
}

static bool is_visible(const koma_quad *quad, koma_area clip) {
    koma_vec2 low = quad->corners[0].at, high = low;
    float sum = low.x + low.y;
    for (int i = 1; i < 4; i++) {
        koma_vec2 at = quad->corners[i].at;
        low = koma_xy(koma_min(low.x, at.x), koma_min(low.y, at.y));
        high = koma_xy(koma_max(high.x, at.x), koma_max(high.y, at.y));
        sum += at.x + at.y;
    }
    return isfinite(sum) && meets_clip(low, high, clip);
}

// The batch that the next quad belongs to: the last one, if nothing has changed since.
static inline koma_batch *batch_for(drawing *self, const koma_surface *source, bool flash) {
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

// Room for one more quad, or NULL.
static inline koma_quad *next_quad(drawing *self, const koma_surface *source, bool flash) {
    if (self->quads.count >= MAX_QUADS && self->pen.stage != STAGE_VIEW) {
        koma_misuse(self->k, "a frame may hold %d quads; the rest are not drawn", MAX_QUADS);
        return NULL;
    }
    koma_batch *batch = koma_array_reserve(self->allocator, &self->quads, 1u)
                            ? batch_for(self, source, flash)
                            : NULL;
    if (!batch) {
        koma_draw_report_no_memory(self);
        return NULL;
    }
    batch->count++;
    return &self->quads.items[self->quads.count++];
}

void koma_draw_add_quad(drawing *self, const koma_surface *source, bool flash,
                        const koma_quad *quad) {
    koma_quad *added = is_visible(quad, self->pen.clip) ? next_quad(self, source, flash) : NULL;
    if (added) *added = *quad;
}

// One axis of a box, on whole pixels. A picture of whole size keeps that size and moves in step
// with its anchor, and so with a camera that follows it. For the rest, neighbours share an edge.
static inline koma_vec2 snap_edges(float anchor, float offset, float length, bool is_picture) {
    if (!is_picture || snap(length) != length)
        return koma_xy(snap(anchor + offset), snap(anchor + (offset + length)));
    float start = snap(anchor) + snap(offset);
    return koma_xy(start, start + length);
}

static inline void set_corners(koma_quad *quad, const box *shape, const koma_vec2 at[4]) {
    koma_rect source = shape->source;
    float right = source.x + source.w, bottom = source.y + source.h;
    quad->corners[0] = (koma_vertex){at[0], shape->color, {source.x, source.y}};
    quad->corners[1] = (koma_vertex){at[1], shape->color, {right, source.y}};
    quad->corners[2] = (koma_vertex){at[2], shape->color, {right, bottom}};
    quad->corners[3] = (koma_vertex){at[3], shape->color, {source.x, bottom}};
}

static void add_free_box(drawing *self, const box *shape, koma_vec2 anchor, koma_vec2 turn) {
    koma_rect place = shape->place;
    float right = place.x + place.w, bottom = place.y + place.h;
    koma_vec2 at[] = {{place.x, place.y}, {right, place.y}, {right, bottom}, {place.x, bottom}};
    for (int i = 0; i < 4; i++) at[i] = koma_vec2_add(anchor, turn_by(at[i], turn));
    koma_quad quad;
    set_corners(&quad, shape, at);
    koma_draw_add_quad(self, shape->texture, shape->flash, &quad);
}

void koma_draw_add_box(drawing *self, const box *shape) {
    const transform *camera = &self->pen.camera;
    koma_vec2 anchor = transform_point(camera, shape->at), turn = camera->turn;
    if (shape->angle != 0) turn = turn_by(turn, koma_vec2_polar(shape->angle, 1));
    if (turn.y != 0 || (shape->texture && shape->texture->smooth)) {
        add_free_box(self, shape, anchor, turn);
        return;
    }
    koma_rect place = shape->place;
    koma_vec2 x = snap_edges(anchor.x, place.x * turn.x, place.w * turn.x, shape->texture);
    koma_vec2 y = snap_edges(anchor.y, place.y * turn.x, place.h * turn.x, shape->texture);
    koma_vec2 low = {koma_min(x.x, x.y), koma_min(y.x, y.y)};
    koma_vec2 high = {koma_max(x.x, x.y), koma_max(y.x, y.y)};
    if (!isfinite(x.x + x.y + y.x + y.y) || !meets_clip(low, high, self->pen.clip)) return;
    koma_quad *quad = next_quad(self, shape->texture, shape->flash);
    if (quad)
        set_corners(quad, shape, (koma_vec2[]){{x.x, y.x}, {x.y, y.x}, {x.y, y.y}, {x.x, y.y}});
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
    if (is_clipped_away(self)) return;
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
