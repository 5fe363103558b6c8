// Brushes, and the program's entry: `duel_paint FOLDER` writes the duel's PNGs there.
#include "paint.h"

#include <koma/file.h>

#include <stdlib.h>
#include <string.h>

static void require(bool ok, const koma_error *error) {
    if (ok) return;
    fprintf(stderr, "%s\n", error->message);
    exit(1);
}

koma_image canvas_create(int width, int height) {
    koma_image canvas;
    koma_error error;
    require(koma_image_create(&canvas, NULL, width, height, &error), &error);
    return canvas;
}

void canvas_save(koma_image *canvas, const char *folder, const char *name) {
    koma_error error;
    koma_path path = koma_path_join(folder, name);
    require(koma_image_save(canvas, NULL, path.text, &error), &error);
    koma_image_free(canvas, NULL);
}

static bool is_inside(const koma_image *canvas, int x, int y) {
    return x >= 0 && y >= 0 && x < canvas->width && y < canvas->height;
}

void plot(koma_image *canvas, int x, int y, uint32_t color) {
    koma_color pixel = koma_rgb(color);
    if (is_inside(canvas, x, y)) memcpy(koma_image_at(canvas, x, y), &pixel, sizeof pixel);
}

bool is_painted(const koma_image *canvas, int x, int y) {
    return is_inside(canvas, x, y) && koma_image_at(canvas, x, y)[3];
}

void fill_box(koma_image *canvas, int x, int y, int width, int height, uint32_t color) {
    for (int i = 0; i < width * height; i++) plot(canvas, x + i % width, y + i / width, color);
}

void capsule(koma_image *canvas, koma_vec2 from, koma_vec2 to, float from_radius, float to_radius,
             ramp colors) {
    koma_vec2 axis = koma_vec2_sub(to, from);
    float span = koma_max(koma_vec2_dot(axis, axis), 1e-6f);
    float reach = koma_max(from_radius, to_radius) + 1;
    int right = (int)(koma_max(from.x, to.x) + reach),
        bottom = (int)(koma_max(from.y, to.y) + reach);
    for (int y = (int)(koma_min(from.y, to.y) - reach); y <= bottom; y++)
        for (int x = (int)(koma_min(from.x, to.x) - reach); x <= right; x++) {
            koma_vec2 point = koma_vec2_sub(koma_xy((float)x + 0.5f, (float)y + 0.5f), from);
            float along = koma_clamp(koma_vec2_dot(point, axis) / span, 0, 1);
            koma_vec2 out = koma_vec2_sub(point, koma_vec2_scale(axis, along));
            float radius = koma_lerp(from_radius, to_radius, along);
            if (koma_vec2_length(out) > radius) continue;
            float lit = koma_vec2_dot(out, koma_xy(0.7f, -0.7f)) / radius;
            plot(canvas, x, y,
                 lit > 0.36f    ? colors.light
                 : lit < -0.26f ? colors.dark
                                : colors.base);
        }
}

void disc(koma_image *canvas, koma_vec2 center, float radius, uint32_t color) {
    capsule(canvas, center, center, radius, radius, flat(color));
}

void stamp(koma_image *canvas, koma_image *part, uint32_t outline) {
    for (int y = 0; y < part->height; y++)
        for (int x = 0; x < part->width; x++) {
            bool borders = is_painted(part, x - 1, y) || is_painted(part, x + 1, y) ||
                           is_painted(part, x, y - 1) || is_painted(part, x, y + 1);
            if (is_painted(part, x, y))
                memcpy(koma_image_at(canvas, x, y), koma_image_at(part, x, y), 4);
            else if (outline && borders)
                plot(canvas, x, y, outline);
        }
    memset(part->pixels, 0, (size_t)part->width * (size_t)part->height * 4);
}

bool dither(int x, int y, float share) {
    static const uint8_t order[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    return (float)order[y & 3][x & 3] + 0.5f < share * 16;
}

int main(int argc, char **argv) {
    require(argc == 2, &(koma_error){.message = "usage: duel_paint FOLDER"});
    paint_fighters(argv[1]);
    paint_effects(argv[1]);
    paint_backdrop(argv[1]);
    return 0;
}
