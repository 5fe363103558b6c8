// An engine to draw in, and pictures written as text to check it against.
#ifndef TESTS_DRAW_EASEL_H
#define TESTS_DRAW_EASEL_H

#include "rig.h"

#include <koma/koma.h>

typedef struct easel easel;
typedef void (*painter)(koma_engine *k, easel *self);

struct easel {
    test_rig rig;
    painter game, overlay;
    koma_texture textures[4];
    const void *user;
    koma_image shot;
};

static inline koma_color ink(char letter) {
    static const char letters[] = "RGBYW.-";
    static const uint32_t colors[] = {0xff0000ff, 0x00ff00ff, 0x0000ffff, 0xffff00ff,
                                      0xffffffff, 0x000000ff, 0xff00ff00};
    return koma_rgba(colors[strchr(letters, letter) - letters]);
}

static inline void easel_draw(koma_engine *k, void *user, void *arg) {
    (void)arg;
    easel *self = user;
    painter paint = koma_world_now(k) == KOMA_DRAW ? self->game : self->overlay;
    if (paint) paint(k, self);
}

static inline koma_engine *easel_open(easel *self, const koma_plugin *platform,
                                      const char *const *settings) {
    *self = (easel){.game = NULL};
    koma_engine *k = rig_start(
        &self->rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(platform, koma_draw_plugin()),
                                       .settings = settings});
    koma_hook_add(k, KOMA_ON_DRAW, easel_draw, self, 0);
    koma_hook_add(k, KOMA_ON_OVERLAY, easel_draw, self, 0);
    return k;
}

static inline koma_engine *easel_start(easel *self, int width, int height) {
    koma_path wide = koma_path_format("window.width=%d", width);
    koma_path high = koma_path_format("window.height=%d", height);
    return easel_open(self, koma_headless_plugin(), KOMA_NAMES(wide.text, high.text));
}

static inline void easel_stop(easel *self) {
    koma_image_free(&self->shot, koma_engine_allocator(self->rig.k));
    rig_stop(&self->rig);
}

static inline void easel_capture(easel *self, koma_capture what) {
    koma_image_free(&self->shot, koma_engine_allocator(self->rig.k));
    if (!koma_draw_capture(self->rig.k, what, &self->shot)) fail_msg("%s", self->rig.log);
}

static inline void easel_shoot(easel *self, painter game) {
    self->game = game;
    easel_capture(self, KOMA_CAPTURE_WINDOW);
}

// As 0xRRGGBB.
static inline uint32_t easel_pixel(const easel *self, int x, int y) {
    const uint8_t *pixel = koma_image_at(&self->shot, x, y);
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

// A texture from rows of ink letters; '-' is clear.
static inline koma_texture easel_texture(koma_engine *k, int width, const char *rows) {
    koma_color pixels[64];
    int count = (int)strlen(rows);
    for (int i = 0; i < count; i++) pixels[i] = ink(rows[i]);
    return koma_texture_create(
        k, &(koma_texture_desc){.width = width, .height = count / width, .pixels = pixels});
}

// The last capture as ink letters, with a space between rows and '?' for any other colour.
static inline const char *easel_letters(const easel *self, char text[1024]) {
    char *end = text;
    for (int y = 0; y < self->shot.height; y++, *end++ = ' ') {
        for (int x = 0; x < self->shot.width; x++, end++) {
            *end = '?';
            for (const char *letter = "RGBYW."; *letter; letter++) {
                koma_color color = ink(*letter);
                if (memcmp(&color, koma_image_at(&self->shot, x, y), 4) == 0) *end = *letter;
            }
        }
    }
    end[-1] = '\0';
    return text;
}

#define assert_picture(self, rows) assert_string_equal(easel_letters(self, (char[1024]){0}), rows)

// A seeded number from `low` up to `high`.
static inline float roll(uint32_t *seed, float low, float high) {
    *seed = *seed * 1664525 + 1013904223;
    return koma_lerp(low, high, (float)(*seed >> 8) / (1 << 24));
}

static inline koma_vec2 roll_point(uint32_t *seed, float low, float high) {
    float x = roll(seed, low, high);
    return koma_xy(x, roll(seed, low, high));
}

static inline koma_color roll_color(uint32_t *seed) {
    koma_color color = koma_rgb((uint32_t)roll(seed, 1, 0xffffff));
    color.a = (uint8_t)roll(seed, 0, 256);
    return color;
}

#endif
