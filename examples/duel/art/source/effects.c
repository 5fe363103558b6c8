// Sparks and dust: a row of frames for each.
#include "paint.h"

enum { CELL = 48, FRAMES = 5 };

static void paint_burst(koma_image *sheet, koma_vec2 center, int frame, int rays, ramp colors) {
    koma_rng rng = koma_rng_seed((uint64_t)rays);
    float age = (float)frame / (FRAMES - 1);
    for (int i = 0; i < rays; i++) {
        float angle = 360 * (float)i / (float)rays + koma_rng_float(&rng, -14, 14);
        float reach = koma_rng_float(&rng, 13, 22);
        koma_vec2 tail = toward(center, angle, reach * age * 0.92f);
        koma_vec2 head = toward(center, angle, reach * (0.62f + 0.38f * sqrtf(age)));
        float width = 2.6f - 1.9f * age;
        capsule(sheet, tail, head, width, 0.5f, flat(frame < 3 ? colors.base : colors.dark));
        if (frame < 3) capsule(sheet, tail, head, width - 0.9f, 0.1f, flat(colors.light));
    }
    if (frame < 2) disc(sheet, center, frame ? 3 : 6, colors.light);
}

static void paint_ring(koma_image *sheet, koma_vec2 center, int frame, uint32_t color) {
    for (int angle = 0; angle < 360; angle += 2 + frame * frame)
        disc(sheet, toward(center, (float)angle, 7 + 3.5f * (float)frame),
             1.3f - 0.16f * (float)frame, color);
}

static void paint_dust(koma_image *sheet, koma_vec2 center, int frame) {
    static const ramp dust = {0xa8788c, 0xd9a8a0, 0xf7d7b8};
    float age = (float)frame;
    for (int i = 0; i < 6; i++) {
        float side = i % 2 ? 1 : -1, rank = floorf((float)i / 2);
        koma_vec2 at = {center.x + side * (3 + rank * 3 + age * (1.2f + rank * 0.6f)),
                        center.y - 2 - age * (1.1f - rank * 0.3f)};
        float radius = 3.4f - rank * 0.5f - fabsf(age - 1) * 0.65f;
        capsule(sheet, at, at, radius, radius, dust);
    }
}

void paint_effects(const char *folder) {
    koma_image sheet = canvas_create(CELL * FRAMES, CELL * 3);
    for (int frame = 0; frame < FRAMES; frame++) {
        float x = ((float)frame + 0.5f) * CELL;
        paint_burst(&sheet, koma_xy(x, CELL * 0.5f), frame, 9,
                    (ramp){0xf2622e, 0xffc93c, 0xffffff});
        paint_ring(&sheet, koma_xy(x, CELL * 1.5f), frame, 0x8fdcff);
        paint_burst(&sheet, koma_xy(x, CELL * 1.5f), frame, 4,
                    (ramp){0x3574d4, 0x8fdcff, 0xffffff});
        paint_dust(&sheet, koma_xy(x, CELL * 2.5f), frame);
    }
    canvas_save(&sheet, folder, "effects.png");
}
