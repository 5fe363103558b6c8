// A lakeside shrine at dusk, as three layers for parallax, one above another in the file.
#include "paint.h"

enum { WIDTH = 480, HEIGHT = 180, HORIZON = 116, BANK = 146, SUN_X = 240, SUN_Y = 88 };

static uint32_t gradient(const uint32_t *colors, int count, float at, int x, int y) {
    float place = koma_clamp(at, 0, 1) * (float)(count - 1);
    int band = (int)place;
    // Only the last part of each band is dithered into the next.
    return colors[band + (band + 1 < count && dither(x, y, (place - (float)band) * 3 - 2))];
}

static void paint_sky(koma_image *layer) {
    static const uint32_t colors[] = {0x241a47, 0x33215c, 0x4d2a6e, 0x70357c, 0x9c4482,
                                      0xc75a80, 0xe87c78, 0xf7a274, 0xffc888};
    koma_rng rng = koma_rng_seed(3);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            float glow = koma_vec2_length(koma_xy((float)(x - SUN_X) / 3, (float)(y - SUN_Y)));
            float height = (float)y / HORIZON * 0.92f + 0.2f * koma_max(0, 1 - glow / 70);
            plot(layer, x, y, gradient(colors, KOMA_COUNT(colors), height, x, y));
            if (koma_rng_int(&rng, 0, 220 + y * y / 2) == 0 && y < 44) plot(layer, x, y, 0xd9c2f0);
        }
    disc(layer, koma_xy(SUN_X, SUN_Y), 23, 0xffdc9c);
    disc(layer, koma_xy(SUN_X, SUN_Y), 20, 0xfff3c9);
    for (int cloud = 0; cloud < 13; cloud++) {
        float x = (float)cloud * 38 + koma_rng_float(&rng, -10, 10);
        int y = 36 + cloud * 23 % 44;
        if (y > 56 && fabsf(x - SUN_X) < 60) continue;
        ramp colors_of =
            y < 56 ? (ramp){0xc75a80, 0x70357c, 0x70357c} : (ramp){0xffc888, 0xc75a80, 0xc75a80};
        for (int wisp = 0; wisp < 3; wisp++) {
            float half = koma_rng_float(&rng, 12, 34), row = (float)(y + wisp * 2);
            x += koma_rng_float(&rng, -14, 14);
            for (int side = -1; side <= 1; side += 2)
                capsule(layer, koma_xy(x, row), koma_xy(x + half * (float)side, row + 1), 2.4f,
                        0.6f, colors_of);
        }
    }
}

// Peaks that fall away towards the sun. `scale` is their width.
static float ridge(int x, float scale, float height) {
    float at = (float)x / scale, rough = 0;
    for (int octave = 1; octave <= 8; octave *= 2)
        rough += fabsf(remainderf(at * (float)octave * 1.07f + (float)octave * 0.37f, 2)) /
                 (float)octave;
    return height * rough * koma_clamp(fabsf((float)(x - SUN_X)) / 110, 0.28f, 1);
}

static void paint_range(koma_image *layer, float scale, float height, ramp colors) {
    for (int x = 0; x < WIDTH; x++) {
        int top = HORIZON - (int)ridge(x, scale, height), sunward = x < SUN_X ? 1 : -1;
        for (int y = top; y < HORIZON; y++) {
            // Looking down and away from the sun slants each lit face.
            int probe = x + sunward * (y - top) / 2;
            bool lit =
                ridge(probe + sunward, scale, height) < ridge(probe, scale, height) && y < top + 13;
            bool misty = dither(x, y, (float)(y - HORIZON + 9) / 10);
            plot(layer, x, y, lit ? colors.light : misty ? colors.base : colors.dark);
        }
    }
}

static void paint_lake(koma_image *layer) {
    static const uint32_t colors[] = {0xe08a80, 0xb85c82, 0x86427e, 0x5c3370, 0x422a5e};
    koma_rng rng = koma_rng_seed(8);
    for (int y = HORIZON; y < HEIGHT; y++) {
        int depth = y - HORIZON, ripple = koma_rng_int(&rng, -4, 4);
        for (int x = 0; x < WIDTH; x++) {
            bool mirrored = (float)depth < ridge(x + ripple, 31, 13) * 0.7f && depth % 4 != 0;
            plot(layer, x, y,
                 mirrored ? 0x6b3a78
                          : gradient(colors, KOMA_COUNT(colors), (float)depth / 36, x, y));
        }
        int half = koma_rng_int(&rng, 5, 22) - depth / 5;
        if (depth % 2)
            fill_box(layer, SUN_X + ripple * 2 - half, y, half * 2, 1,
                     depth < 16 ? 0xfff3c9 : 0xf7a274);
        for (int glint = 0; glint < 2; glint++) {
            int x = koma_rng_int(&rng, 0, WIDTH);
            fill_box(layer, x, y, koma_rng_int(&rng, 3, 12), 1, depth < 14 ? 0xf7a274 : 0x9c4f86);
        }
    }
}

static void paint_gate(koma_image *layer, int x, int foot) {
    enum { WOOD = 0x8f2748, LIT = 0xd94f58, ROOF = 0x33204f };
    for (int side = -1; side <= 1; side += 2) {
        fill_box(layer, x + side * 12 - 2, foot - 33, 4, 33, WOOD);
        fill_box(layer, x + side * 12 - 2, foot - 33, 1, 33, LIT);
        fill_box(layer, x + side * 12 - 3, foot - 3, 6, 3, ROOF);
        for (int y = 1; y < 12; y += 2)
            fill_box(layer, x + side * 12 - 3 + y % 3, foot + y, 4, 1, WOOD);
    }
    fill_box(layer, x - 18, foot - 26, 36, 2, WOOD);
    fill_box(layer, x - 1, foot - 33, 2, 8, WOOD);
    for (int i = -22; i < 22; i++) {
        int y = foot - 35 - i * i / 150;
        fill_box(layer, x + i, y, 1, 3, WOOD);
        fill_box(layer, x + i, y - 1, 1, 2, ROOF);
    }
}

static void paint_blossom(koma_image *layer, koma_rng *rng, koma_vec2 center) {
    static const ramp tiers[] = {{0x5c2a62, 0x7d3470, 0x7d3470},
                                 {0xa3457f, 0xc75c8e, 0xe07ba0},
                                 {0xe07ba0, 0xf5a3b8, 0xffd0d0}};
    for (int tier = 0; tier < 3; tier++)
        for (int i = 0; i < 34 - tier * 8; i++) {
            float angle = koma_rng_float(rng, 0, KOMA_TAU);
            koma_vec2 out = koma_vec2_polar(angle, sqrtf(koma_rng_float(rng, 0, 1)));
            koma_vec2 at = {center.x + out.x * (float)(19 - tier * 2),
                            center.y + out.y * (float)(8 - tier) - (float)tier * 3};
            float radius = koma_rng_float(rng, 1.5f, 4.4f - (float)tier * 0.7f);
            capsule(layer, at, at, radius, radius, tiers[tier]);
        }
}

// `side` is the way that it leans.
static void paint_tree(koma_image *layer, float x, float side) {
    static const ramp bark = {0x241633, 0x38203f, 0x57304d};
    static const koma_vec2 trunk[] = {{0, 152}, {4, 134}, {3, 114}, {11, 96}, {14, 78}};
    static const koma_vec2 boughs[] = {{-14, 58}, {14, 46}, {44, 54}, {-20, 82},
                                       {62, 72},  {10, 66}, {36, 78}};
    koma_rng rng = koma_rng_seed((uint64_t)x);
    for (size_t i = 1; i < KOMA_COUNT(trunk); i++)
        capsule(layer, koma_xy(x + trunk[i - 1].x * side, trunk[i - 1].y),
                koma_xy(x + trunk[i].x * side, trunk[i].y), 8 - (float)i, 7 - (float)i, bark);
    for (size_t i = 0; i < KOMA_COUNT(boughs); i++)
        capsule(layer, koma_xy(x + 9 * side, 102), koma_xy(x + boughs[i].x * side, boughs[i].y + 2),
                2.2f, 0.8f, bark);
    for (size_t i = 0; i < KOMA_COUNT(boughs); i++)
        paint_blossom(layer, &rng, koma_xy(x + boughs[i].x * side, boughs[i].y));
}

static void paint_lantern(koma_image *layer, int x) {
    static const uint8_t half_widths[] = {1, 2, 1, 2, 4, 6, 8, 9, 4, 4, 4, 4, 4, 4, 4, 6,
                                          6, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 5, 6, 6};
    int top = BANK + 3 - (int)KOMA_COUNT(half_widths);
    for (int row = 0; row < (int)KOMA_COUNT(half_widths); row++) {
        int half = half_widths[row];
        fill_box(layer, x - half, top + row, half * 2, 1,
                 row == 8 || row == 17 ? 0x241633 : 0x3d2f5c);
        fill_box(layer, x < SUN_X ? x + half - 1 : x - half, top + row, 1, 1, 0x9c6b8c);
    }
    fill_box(layer, x - 2, top + 9, 4, 5, 0xffa94d);
    fill_box(layer, x - 1, top + 10, 2, 3, 0xfff3c9);
}

static void paint_terrace(koma_image *layer) {
    static const int rows[] = {BANK + 2, BANK + 6, BANK + 12, BANK + 20, BANK + 30, HEIGHT + 4};
    static const uint32_t stones[] = {0x8a5f80, 0x7a5579, 0x6b4b72, 0x5c4169, 0x4d375e, 0x402e52};
    koma_rng rng = koma_rng_seed(4);
    fill_box(layer, 0, BANK, WIDTH, HEIGHT - BANK, 0x33244a);
    for (int row = 0; row + 1 < (int)KOMA_COUNT(rows); row++)
        for (int x = -koma_rng_int(&rng, 0, 20), width; x < WIDTH; x += width + 1) {
            width = koma_rng_int(&rng, 14, 24) + row * 7;
            int height = rows[row + 1] - rows[row] - 1,
                shade = row + (koma_rng_int(&rng, 0, 2) == 0);
            fill_box(layer, x, rows[row], width, height, stones[shade]);
            fill_box(layer, x + 1, rows[row], width - 2, 1, shade ? stones[shade - 1] : 0xb57a8a);
            int chip = koma_rng_int(&rng, 1, width - 5);
            fill_box(layer, x + chip, rows[row] + height - 1, 4, 1, 0x402e52);
        }
    for (int x = 0; x < WIDTH; x++) {
        int height = koma_rng_int(&rng, 0, 3) +
                     (int)(2.5f * koma_max(0, koma_sin((float)x / 9) + koma_sin((float)x / 23)));
        fill_box(layer, x, BANK - height, 1, height + 2, x % 3 ? 0x27394d : 0x33565c);
        if (height > 2) plot(layer, x, BANK - height, 0x6b8f6b);
    }
    for (int petal = 0; petal < 70; petal++) {
        int x = koma_rng_int(&rng, 0, WIDTH);
        fill_box(layer, x, koma_rng_int(&rng, BANK + 2, HEIGHT), 2, 1,
                 petal % 2 ? 0xc75c8e : 0xe89ab0);
    }
}

void paint_backdrop(const char *folder) {
    koma_image layers[3], sheet = canvas_create(WIDTH, HEIGHT * 3);
    for (int i = 0; i < 3; i++) layers[i] = canvas_create(WIDTH, HEIGHT);
    paint_sky(&layers[0]);
    paint_range(&layers[0], 57, 34, (ramp){0x94508a, 0xc76e88, 0xbd6a8e});
    paint_range(&layers[1], 31, 13, (ramp){0x5c3370, 0x7d4380, 0x7d4380});
    paint_lake(&layers[1]);
    paint_gate(&layers[1], 318, HORIZON + 10);
    paint_tree(&layers[2], 34, 1);
    paint_tree(&layers[2], WIDTH - 30, -1);
    paint_lantern(&layers[2], 118);
    paint_lantern(&layers[2], WIDTH - 104);
    paint_terrace(&layers[2]);
    for (int i = 0; i < 3; i++) {
        koma_image_copy(&sheet, 0, i * HEIGHT, &layers[i], (koma_area){0, 0, WIDTH, HEIGHT});
        koma_image_free(&layers[i], NULL);
    }
    canvas_save(&sheet, folder, "backdrop.png");
}
