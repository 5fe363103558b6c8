// Shapes, as quads. No shape covers a pixel twice, so translucent ones are even.
#include "drawing.h"

static drawing *enter(koma_engine *k, const char *caller) {
    drawing *self = koma_draw_enter(k, caller);
    return self && !is_clipped_away(self) ? self : NULL;
}

static void add_rect(drawing *self, koma_rect rect, koma_color color) {
    if (rect.w > 0 && rect.h > 0)
        koma_draw_add_box(self, &(box){.place = rect, .color = premultiply(color)});
}

static void add_polygon(drawing *self, const koma_vec2 points[4], koma_color color) {
    koma_quad quad;
    for (int i = 0; i < 4; i++)
        quad.corners[i] = (koma_vertex){.at = transform_point(&self->pen.camera, points[i]),
                                        .color = premultiply(color)};
    koma_draw_add_quad(self, NULL, false, &quad);
}

static bool is_blank(const drawing *self) {
    for (size_t i = self->runs.count; i--;) {
        uint32_t stage = stage_of(&self->runs.items[i]);
        if (stage == self->pen.stage) return false;
        if (stage < self->pen.stage && self->pen.target) break;
    }
    return true;
}

void koma_draw_clear(koma_engine *k, koma_color color) {
    drawing *self = enter(k, __func__);
    if (!self) return;
    pen kept = self->pen;
    self->pen.camera = (transform){.turn.x = 1};
    self->pen.blend = KOMA_BLEND_REPLACE;
    if (is_blank(self)) self->pen.layer = INT32_MIN;
    add_rect(self, koma_xywh(0, 0, kept.size.x, kept.size.y), color);
    self->pen = kept;
}

void koma_draw_rect(koma_engine *k, koma_rect rect, koma_color color) {
    drawing *self = enter(k, __func__);
    if (self) add_rect(self, rect, color);
}

// The quads between two closed paths of `count` points each.
static void add_band(drawing *self, const koma_vec2 *outer, const koma_vec2 *inner, int count,
                     koma_color color) {
    for (int i = 0, last = count - 1; i < count; last = i++)
        add_polygon(self, (koma_vec2[]){outer[last], outer[i], inner[i], inner[last]}, color);
}

void koma_draw_rect_outline(koma_engine *k, koma_rect rect, float thickness, koma_color color) {
    drawing *self = enter(k, __func__);
    if (!self || !(thickness > 0)) return;
    if (2 * thickness >= koma_min(rect.w, rect.h)) {
        add_rect(self, rect, color);
        return;
    }
    float top = rect.y + thickness, height = rect.h - 2 * thickness;
    add_rect(self, koma_xywh(rect.x, rect.y, rect.w, thickness), color);
    add_rect(self, koma_xywh(rect.x, top, thickness, height), color);
    add_rect(self, koma_xywh(rect.x + rect.w - thickness, top, thickness, height), color);
    add_rect(self, koma_xywh(rect.x, top + height, rect.w, thickness), color);
}

void koma_draw_line(koma_engine *k, koma_vec2 from, koma_vec2 to, float thickness,
                    koma_color color) {
    drawing *self = enter(k, __func__);
    if (!self || !(thickness > 0)) return;
    koma_vec2 along = koma_vec2_sub(to, from);
    if (along.x == 0 || along.y == 0) {
        koma_vec2 size =
            along.y == 0 ? koma_xy(fabsf(along.x), thickness) : koma_xy(thickness, fabsf(along.y));
        add_rect(self, koma_rect_around(koma_vec2_lerp(from, to, 0.5f), size), color);
        return;
    }
    koma_vec2 side =
        koma_vec2_scale(koma_vec2_normalize(koma_xy(-along.y, along.x)), thickness / 2);
    add_polygon(self,
                (koma_vec2[]){koma_vec2_sub(from, side), koma_vec2_sub(to, side),
                              koma_vec2_add(to, side), koma_vec2_add(from, side)},
                color);
}

enum { MAX_CIRCLE_POINTS = 256 };

// Enough points to stay within an eighth of a pixel of the circle, in four equal quarters.
static int circle_point_count(const drawing *self, float radius) {
    float pixels = radius * koma_vec2_length(self->pen.camera.turn);
    return 4 * (int)koma_clamp(ceilf(1.6f * sqrtf(pixels)), 2, MAX_CIRCLE_POINTS / 4.0f);
}

static void circle_points(koma_vec2 center, float radius, int count, koma_vec2 *points) {
    koma_vec2 step = koma_vec2_polar(KOMA_TAU / (float)count, 1), spoke = {radius, 0};
    int quarter = count / 4;
    for (int i = 0; i < quarter; i++, spoke = turn_by(spoke, step)) {
        koma_vec2 across = {-spoke.y, spoke.x};
        points[i] = koma_vec2_add(center, spoke);
        points[i + quarter] = koma_vec2_add(center, across);
        points[i + 2 * quarter] = koma_vec2_sub(center, spoke);
        points[i + 3 * quarter] = koma_vec2_sub(center, across);
    }
}

// As horizontal slices, which take a rasteriser one span a row where a fan takes many.
static void add_disc(drawing *self, koma_vec2 center, float radius, koma_color color) {
    koma_vec2 points[MAX_CIRCLE_POINTS];
    int count = circle_point_count(self, radius);
    circle_points(center, radius, count, points);
    for (int i = 0, top = count * 3 / 4; i < count / 2; i++) {
        int right = top + i, left = top + count - i;
        add_polygon(self,
                    (koma_vec2[]){points[left % count], points[right % count],
                                  points[(right + 1) % count], points[(left - 1) % count]},
                    color);
    }
}

void koma_draw_circle(koma_engine *k, koma_vec2 center, float radius, koma_color color) {
    drawing *self = enter(k, __func__);
    if (self && radius > 0) add_disc(self, center, radius, color);
}

void koma_draw_circle_outline(koma_engine *k, koma_vec2 center, float radius, float thickness,
                              koma_color color) {
    drawing *self = enter(k, __func__);
    if (!self || !(radius > 0 && thickness > 0)) return;
    koma_vec2 outer[MAX_CIRCLE_POINTS], inner[MAX_CIRCLE_POINTS];
    int count = circle_point_count(self, radius);
    circle_points(center, radius, count, outer);
    circle_points(center, koma_max(radius - thickness, 0), count, inner);
    add_band(self, outer, inner, count, color);
}

void koma_draw_triangle(koma_engine *k, koma_vec2 a, koma_vec2 b, koma_vec2 c, koma_color color) {
    drawing *self = enter(k, __func__);
    if (self) add_polygon(self, (koma_vec2[]){a, b, c, c}, color);
}

void koma_draw_triangles(koma_engine *k, koma_texture handle, const koma_vertex *vertices,
                         size_t count) {
    drawing *self = koma_draw_enter(k, __func__);
    if (!self) return;
    if (count % 3) {
        koma_misuse(k, "%s called %s with a count that is no multiple of 3", koma_plugin_current(k),
                    __func__);
        return;
    }
    const koma_surface *surface = handle.key ? koma_draw_use_texture(self, handle, __func__) : NULL;
    if (handle.key && !surface) return;
    koma_vec2 size = {surface ? (float)surface->width : 1, surface ? (float)surface->height : 1};
    for (; count; count -= 3) {
        koma_quad quad;
        for (int i = 0; i < 3; i++, vertices++)
            quad.corners[i] = (koma_vertex){
                transform_point(&self->pen.camera, vertices->at),
                premultiply(vertices->color),
                {koma_clamp(vertices->source.x / size.x, 0, 1),
                 koma_clamp(vertices->source.y / size.y, 0, 1)},
            };
        quad.corners[3] = quad.corners[2];
        koma_draw_add_quad(self, surface, false, &quad);
    }
}
