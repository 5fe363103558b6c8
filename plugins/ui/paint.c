// Smooth shapes out of hard-edged ones: round corners come from a texture, and lines and polygons
// have a fringe, a pixel wide, that fades out.
#include "internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The texture has a top left quarter of a disc for each radius, and below it the same of a ring.
enum { MAX_RADIUS = 32, CORNERS_WIDTH = MAX_RADIUS * (MAX_RADIUS + 1) / 2 };
enum { ICON_SIDE = 16, MAX_ICON_POINTS = 24 };

bool koma_ui_painting(const koma_ui *ui) { return ui->run == RUN_PAINT; }

koma_color koma_ui_faded(koma_color color, float opacity) {
    color.a = (uint8_t)((float)color.a * koma_clamp(opacity, 0, 1) + 0.5f);
    return color;
}

void koma_ui_apply_level(koma_ui *ui) {
    if (!koma_ui_painting(ui)) return;
    // Nothing stays pushed at the outermost level, as each plugin that paints gets a fresh pen.
    if (ui->has_pushed) koma_draw_pop(ui->k);
    ui->has_pushed = ui->depth > 0;
    if (!ui->has_pushed) return;
    koma_draw_push(ui->k);
    koma_draw_layer(ui->k, ui_top(ui)->layer);
    koma_draw_clip(ui->k, koma_ui_to_pixels(ui, ui_top(ui)->clip));
}

static bool shows(koma_ui *ui, koma_rect rect) {
    return koma_ui_painting(ui) && koma_rect_overlaps(rect, ui_top(ui)->clip);
}

static int hairline(const koma_ui *ui) { return (int)koma_max(1, floorf(ui->scale + 0.25f)); }

static int corner_x(int radius) { return radius * (radius - 1) / 2; }

static bool prepare_corners(koma_ui *ui) {
    int line = hairline(ui);
    if (ui->corner_line == line) return true;
    const koma_allocator *allocator = koma_engine_allocator(ui->k);
    koma_image image;
    if (!koma_image_create(&image, allocator, CORNERS_WIDTH, 2 * MAX_RADIUS, NULL)) return false;
    for (int radius = 1; radius <= MAX_RADIUS; radius++) {
        for (int i = 0; i < radius * radius; i++) {
            int x = i % radius, y = i / radius;
            koma_vec2 from_centre = {(float)(radius - x) - 0.5f, (float)(radius - y) - 0.5f};
            float depth = (float)radius + 0.5f - koma_vec2_length(from_centre);
            float disc = koma_clamp(depth, 0, 1), hole = koma_clamp(depth - (float)line, 0, 1);
            koma_color solid = koma_ui_faded(koma_rgb(0xffffff), disc);
            koma_color ring = koma_ui_faded(koma_rgb(0xffffff), disc - hole);
            memcpy(koma_image_at(&image, corner_x(radius) + x, y), &solid, sizeof solid);
            memcpy(koma_image_at(&image, corner_x(radius) + x, MAX_RADIUS + y), &ring, sizeof ring);
        }
    }
    ui->corners = koma_texture_create(ui->k, &(koma_texture_desc){.name = "ui/corners",
                                                                  .width = image.width,
                                                                  .height = image.height,
                                                                  .pixels = image.pixels});
    koma_image_free(&image, allocator);
    if (ui->corners.key) ui->corner_line = line;
    return ui->corners.key != 0;
}

// Returns the radius that they came out at, in pixels.
static float paint_corners(koma_ui *ui, koma_rect box, float wanted, bool ring, koma_color color) {
    float side = floorf(koma_min(koma_min(box.w, box.h) / 2, MAX_RADIUS));
    side = koma_min(side, roundf(wanted * ui->scale));
    if (!(side >= 1) || !prepare_corners(ui)) return 0;
    int radius = (int)side;
    koma_sprite_style style = {.source = {corner_x(radius), ring ? MAX_RADIUS : 0, radius, radius},
                               .tint = color};
    for (int corner = 0; corner < 4; corner++) {
        style.flip_x = corner & 1;
        style.flip_y = corner & 2;
        koma_vec2 at = {box.x + (style.flip_x ? box.w - side : 0),
                        box.y + (style.flip_y ? box.h - side : 0)};
        koma_draw_sprite(ui->k, ui->corners, at, &style);
    }
    return side;
}

void koma_ui_fill(koma_ui *ui, koma_rect rect, float radius, koma_color color) {
    if (!shows(ui, rect) || !color.a) return;
    koma_rect box = koma_ui_to_pixels(ui, rect);
    float side = paint_corners(ui, box, radius, false, color);
    if (side > 0) {
        koma_draw_rect(ui->k, koma_rect_inset(koma_cut_top(&box, side), side, 0), color);
        koma_draw_rect(ui->k, koma_rect_inset(koma_cut_bottom(&box, side), side, 0), color);
    }
    koma_draw_rect(ui->k, box, color);
}

void koma_ui_outline(koma_ui *ui, koma_rect rect, float radius, koma_color color) {
    if (!shows(ui, rect) || !color.a) return;
    koma_rect box = koma_ui_to_pixels(ui, rect);
    float line = (float)hairline(ui), side = paint_corners(ui, box, radius, true, color);
    koma_rect across = koma_rect_inset(box, side, 0);
    koma_rect down = koma_rect_inset(box, 0, koma_max(side, line));
    koma_draw_rect(ui->k, koma_cut_top(&across, line), color);
    koma_draw_rect(ui->k, koma_cut_bottom(&across, line), color);
    koma_draw_rect(ui->k, koma_cut_left(&down, line), color);
    koma_draw_rect(ui->k, koma_cut_right(&down, line), color);
}

// The strip between the edges a-b and c-d, each in its own colour.
static void paint_strip(koma_ui *ui, const koma_vec2 corners[4], koma_color near, koma_color far) {
    koma_vertex a = {corners[0], near, {0, 0}}, b = {corners[1], near, {0, 0}};
    koma_vertex c = {corners[2], far, {0, 0}}, d = {corners[3], far, {0, 0}};
    koma_draw_triangles(ui->k, (koma_texture){0}, (const koma_vertex[]){a, b, d, a, d, c}, 6);
}

static koma_vec2 moved(koma_vec2 point, koma_vec2 direction, float distance) {
    return koma_vec2_add(point, koma_vec2_scale(direction, distance));
}

static koma_vec2 normal_of(koma_vec2 from, koma_vec2 to) {
    return koma_vec2_normalize(koma_xy(to.y - from.y, from.x - to.x));
}

void koma_ui_line(koma_ui *ui, koma_vec2 from, koma_vec2 to, float thickness, koma_color color) {
    koma_vec2 span = {fabsf(to.x - from.x) + thickness + 2, fabsf(to.y - from.y) + thickness + 2};
    if (!shows(ui, koma_rect_around(koma_vec2_lerp(from, to, 0.5f), span))) return;
    from = koma_vec2_scale(from, ui->scale);
    to = koma_vec2_scale(to, ui->scale);
    koma_vec2 across = normal_of(from, to);
    float core = koma_max(thickness * ui->scale - 1, 0) / 2;
    const float offsets[] = {-core - 1, -core, core, core + 1};
    koma_color solid = koma_ui_faded(color, thickness * ui->scale), clear = koma_ui_faded(color, 0);
    for (int i = 0; i < 3; i++) {
        if (offsets[i] == offsets[i + 1]) continue;
        koma_vec2 strip[] = {moved(from, across, offsets[i]), moved(to, across, offsets[i]),
                             moved(from, across, offsets[i + 1]),
                             moved(to, across, offsets[i + 1])};
        paint_strip(ui, strip, i == 0 ? clear : solid, i == 2 ? clear : solid);
    }
}

// A corner in pixels, with both of its edges moved `distance` along their normals.
static koma_vec2 offset_corner(const koma_ui *ui, const koma_vec2 *corners, size_t count,
                               size_t index, float distance) {
    koma_vec2 corner = corners[index % count];
    koma_vec2 mean = koma_vec2_lerp(normal_of(corners[(index + count - 1) % count], corner),
                                    normal_of(corner, corners[(index + 1) % count]), 0.5f);
    return moved(koma_vec2_scale(corner, ui->scale), mean,
                 distance / koma_max(koma_vec2_dot(mean, mean), 0.25f));
}

void koma_ui_polygon(koma_ui *ui, const koma_vec2 *corners, size_t count, koma_color color) {
    if (!koma_ui_painting(ui) || count < 3) return;
    float area = 0;
    for (size_t i = 0, before = count - 1; i < count; before = i++)
        area += (corners[before].x - corners[i].x) * (corners[before].y + corners[i].y);
    float out = area > 0 ? 0.5f : -0.5f;
    koma_vec2 first = offset_corner(ui, corners, count, 0, -out);
    for (size_t i = 0; i < count; i++) {
        koma_vec2 strip[4];
        for (size_t j = 0; j < 4; j++)
            strip[j] = offset_corner(ui, corners, count, i + j % 2, j < 2 ? -out : out);
        if (i > 0 && i + 1 < count) koma_draw_triangle(ui->k, first, strip[0], strip[1], color);
        paint_strip(ui, strip, color, koma_ui_faded(color, 0));
    }
}

static void paint_stroke(koma_ui *ui, const koma_vec2 *points, size_t count, koma_color color) {
    static const float thickness = 1.25f;
    for (size_t i = 1; i < count; i++) {
        // Longer at both ends, to close the joints.
        koma_vec2 along = koma_vec2_normalize(koma_vec2_sub(points[i], points[i - 1]));
        koma_ui_line(ui, moved(points[i - 1], along, -0.4f), moved(points[i], along, 0.4f),
                     thickness, color);
    }
}

void koma_ui_icon(koma_ui *ui, koma_rect rect, const char *icon, koma_color color) {
    if (!icon || !shows(ui, rect)) return;
    koma_rect grid = koma_rect_around(koma_rect_center(rect), koma_xy(ICON_SIDE, ICON_SIDE));
    koma_rect pixels = koma_ui_to_pixels(ui, grid);
    while (*icon) {
        bool filled = *icon == 'F';
        icon += filled;
        // A stroke is sharpest along the middle of its pixels, and a fill along their edges.
        float shift = !filled && hairline(ui) % 2 ? -0.5f : 0;
        koma_vec2 origin =
            koma_vec2_scale(koma_xy(pixels.x + shift, pixels.y + shift), 1 / ui->scale);
        koma_vec2 points[MAX_ICON_POINTS];
        size_t count = 0;
        for (char *end; count < MAX_ICON_POINTS; icon = end) {
            float x = (float)strtol(icon, &end, 10), y = (float)strtol(end, &end, 10);
            if (end == icon) break;
            points[count++] = koma_vec2_add(origin, koma_xy(x, y));
        }
        (filled ? koma_ui_polygon : paint_stroke)(ui, points, count, color);
        icon += strcspn(icon, ";");
        icon += *icon == ';';
    }
}

koma_font_style koma_ui_pixel_style(const koma_ui *ui, const koma_font_style *style) {
    koma_font_style pixels = style ? *style : (koma_font_style){0};
    if (!(pixels.size > 0)) pixels.size = ui->theme.text_size;
    if (!pixels.color.a) pixels.color = ui->theme.text;
    pixels.size *= ui->scale;
    pixels.wrap *= ui->scale;
    pixels.line_height =
        roundf(pixels.line_height > 0 ? pixels.line_height * ui->scale : pixels.size * 1.35f);
    return pixels;
}

koma_vec2 koma_ui_text_size(koma_ui *ui, const koma_font_style *style, const char *text) {
    koma_font_style pixels = koma_ui_pixel_style(ui, style);
    koma_vec2 size = koma_text_measure(ui->k, &pixels, text);
    return koma_xy(ceilf(size.x / ui->scale), ceilf(size.y / ui->scale));
}

// Cuts one line to a width. `text` has room for the ellipsis.
static size_t shorten(koma_engine *k, const koma_font_style *style, char *text, float width) {
    static const char ellipsis[] = "…";
    size_t length = strcspn(text, "\r\n");
    if (koma_text_width(k, style, text, length) <= width + 1) return length;
    width -= koma_text_width(k, style, ellipsis, sizeof ellipsis - 1);
    length = koma_text_offset_at(k, style, text, length, width - style->size / 4);
    if (length == 0) return 0;
    memcpy(text + length, ellipsis, sizeof ellipsis);
    return length + sizeof ellipsis - 1;
}

void koma_ui_text(koma_ui *ui, koma_rect rect, const koma_font_style *style, const char *format,
                  ...) {
    if (!shows(ui, rect)) return;
    char text[2 * MAX_LINE + sizeof "…"];
    va_list args;
    va_start(args, format);
    vsnprintf(text, 2 * MAX_LINE, format, args);
    va_end(args);

    koma_font_style pixels = koma_ui_pixel_style(ui, style);
    koma_rect box = koma_ui_to_pixels(ui, rect);
    size_t length = pixels.wrap > 0 ? strlen(text) : shorten(ui->k, &pixels, text, box.w);
    if (!(pixels.wrap > 0)) pixels.line_height = box.h;
    float share = pixels.align == KOMA_ALIGN_RIGHT ? 1 : pixels.align ? 0.5f : 0;
    koma_text_draw_span(ui->k, koma_xy(box.x + box.w * share, box.y), &pixels, text, length);
}
