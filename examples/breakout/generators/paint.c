// Writes each sheet as a PNG, with its frames side by side. The JSON file beside it names them.
#include "paint.h"

#include <koma/file.h>
#include <koma/image.h>
#include <koma/random.h>

#include <string.h>

koma_color light(float amount) {
    uint8_t level = amount > 0 ? 255 : 0;
    return (koma_color){level, level, level, (uint8_t)(koma_min(fabsf(amount), 1) * 255)};
}

koma_color grey(float brightness) { return lit(0x000000, brightness); }

koma_color lit(uint32_t rgb, float amount) {
    koma_color color = koma_rgb(rgb);
    float goal = amount > 0 ? 255 : 0, part = koma_min(fabsf(amount), 1);
    return (koma_color){(uint8_t)koma_lerp(color.r, goal, part),
                        (uint8_t)koma_lerp(color.g, goal, part),
                        (uint8_t)koma_lerp(color.b, goal, part), 255};
}

float noise(int a, int b, int c) {
    koma_rng rng = koma_rng_seed((uint64_t)(a * 1000003LL + b * 1009LL + c));
    return koma_rng_float(&rng, 0, 1);
}

float distance(int x, int y, float to_x, float to_y) {
    return koma_vec2_length(koma_xy((float)x + 0.5f - to_x, (float)y + 0.5f - to_y));
}

char stencil(const char *const *rows, int x, int y) {
    for (; *rows && y > 0; y--) rows++;
    if (!*rows || y < 0 || x < 0 || (size_t)x >= strlen(*rows)) return '.';
    return (*rows)[x];
}

typedef struct {
    const char *file;
    painter *paint;
    int width, height, frames;
} sheet;

static bool write_sheet(const sheet *s, const char *folder, koma_error *error) {
    koma_image image;
    if (!koma_image_create(&image, NULL, s->width * s->frames, s->height, error)) return false;
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) {
            koma_color color = s->paint(x / s->width, x % s->width, y);
            memcpy(koma_image_at(&image, x, y), &color, sizeof color);
        }
    bool saved = koma_image_save(&image, NULL, koma_path_join(folder, s->file).text, error);
    koma_image_free(&image, NULL);
    return saved;
}

int main(int argc, char **argv) {
    static const sheet sheets[] = {
        {"ball.png", paint_ball, 16, 16, 5},      {"blast.png", paint_blast, 72, 72, 10},
        {"bricks.png", paint_bricks, 28, 12, 23}, {"capsule.png", paint_capsule, 24, 14, 8},
        {"drone.png", paint_drone, 28, 28, 18},   {"floor.png", paint_floor, 52, 52, 4},
        {"frame.png", paint_frame, 12, 12, 8},    {"logo.png", paint_logo, 40, 56, 8},
        {"paddle.png", paint_paddle, 12, 10, 6},
    };
    koma_error error = {"usage: breakout_paint FOLDER", true};
    bool ok = argc == 2;
    for (size_t i = 0; ok && i < KOMA_COUNT(sheets); i++)
        ok = write_sheet(&sheets[i], argv[1], &error);
    if (!ok) fprintf(stderr, "%s\n", error.message);
    return !ok;
}
