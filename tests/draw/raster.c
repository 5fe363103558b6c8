// Properties of the rasteriser, on seeded input.
#include "easel.h"

enum { SIDE = 40, GRID = 6 };

static void jittered_mesh(koma_engine *k, easel *e) {
    uint32_t seed = *(const uint32_t *)e->user;
    koma_vec2 at[GRID + 1][GRID + 1];
    for (int y = 0; y <= GRID; y++) {
        for (int x = 0; x <= GRID; x++) {
            // Halves put corners and edges exactly on pixel centres, where ties are.
            koma_vec2 off = roll_point(&seed, -4, 4);
            at[y][x] = koma_xy((float)x * 10 - 10 + floorf(off.x) / 2,
                               (float)y * 10 - 10 + floorf(off.y) / 2);
        }
    }
    koma_draw_blend(k, KOMA_BLEND_ADD);
    for (int y = 0; y < GRID; y++) {
        for (int x = 0; x < GRID; x++) {
            koma_draw_triangle(k, at[y][x], at[y][x + 1], at[y + 1][x], koma_rgb(1));
            koma_draw_triangle(k, at[y + 1][x], at[y][x + 1], at[y + 1][x + 1], koma_rgb(1));
        }
    }
}

static void ring_and_disc(koma_engine *k, easel *e) {
    uint32_t seed = *(const uint32_t *)e->user;
    koma_draw_blend(k, KOMA_BLEND_ADD);
    koma_vec2 center = roll_point(&seed, 0, SIDE);
    if (seed & 256)
        koma_draw_circle(k, center, roll(&seed, 60, 300), koma_rgb(1));
    else
        koma_draw_circle_outline(k, center, 70, 70, koma_rgb(1));
}

TEST(meshes_and_circles_cover_each_pixel_exactly_once) {
    easel e;
    easel_start(&e, SIDE, SIDE);
    for (uint32_t seed = 0; seed < 100; seed++) {
        e.user = &seed;
        easel_shoot(&e, seed % 2 ? jittered_mesh : ring_and_disc);
        for (int i = 0; i < SIDE * SIDE; i++)
            assert_int_equal(easel_pixel(&e, i % SIDE, i / SIDE), 1);
    }
    easel_stop(&e);
}

typedef struct {
    koma_color under, pixels[SIDE];
    koma_sprite_style style;
    koma_blend_mode mode;
} trial;

static void one_row(koma_engine *k, easel *e) {
    const trial *test = e->user;
    koma_draw_clear(k, test->under);
    koma_draw_blend(k, test->mode);
    koma_draw_sprite(k, e->textures[0], koma_xy(0, 0), &test->style);
}

static float expected_red(const trial *test, koma_color texel) {
    koma_color tint = test->style.tint;
    float alpha = (float)(texel.a * tint.a) / (255 * 255), under = test->under.r;
    float over = (float)(texel.r * tint.r) / 255 * alpha;
    switch (test->mode) {
    case KOMA_BLEND_NORMAL: return over + under * (1 - alpha);
    case KOMA_BLEND_ADD: return koma_min(over + under, 255);
    case KOMA_BLEND_MULTIPLY: return under * (over / 255 + 1 - alpha);
    default: return over;
    }
}

// Every width takes its own mix of wide vectors, narrow ones and single pixels.
TEST(sprites_of_every_width_match_the_blending_formulas) {
    easel e;
    koma_engine *k = easel_start(&e, SIDE, 1);
    uint32_t seed = 5;
    for (int round = 0; round < 32 * (SIDE - 1); round++) {
        int width = 1 + round / 32;
        trial test = {roll_color(&seed), .mode = (koma_blend_mode)(round % 4)};
        test.under.a = 255;
        test.style.tint = round & 4 ? roll_color(&seed) : ink('W');
        test.style.flip_x = round & 8;
        for (int x = 0; x < width; x++) {
            test.pixels[x] = roll_color(&seed);
            if (round & 16) test.pixels[x].a = test.pixels[x].a < 128 ? 0 : 255;
        }
        e.textures[0] = koma_texture_create(
            k, &(koma_texture_desc){
                   .name = "row", .width = width, .height = 1, .pixels = test.pixels});
        e.user = &test;
        easel_shoot(&e, one_row);
        for (int x = 0; x < width; x++)
            assert_float_equal(
                *koma_image_at(&e.shot, x, 0),
                expected_red(&test, test.pixels[test.style.flip_x ? width - 1 - x : x]), 2);
        assert_int_equal(*koma_image_at(&e.shot, width, 0), test.under.r);
    }
    easel_stop(&e);
}

static void ramp(koma_engine *k, easel *e) {
    (void)e;
    koma_vertex corners[] = {{.at = {0, 0}, .color = {0, 0, 200, 255}},
                             {.at = {100, 0}, .color = {200, 0, 0, 255}},
                             {.at = {0, 100}, .color = {0, 200, 200, 255}}};
    koma_draw_triangles(k, (koma_texture){0}, corners, 3);
}

TEST(colours_change_evenly_across_a_triangle) {
    easel e;
    easel_start(&e, SIDE, SIDE);
    easel_shoot(&e, ramp);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            assert_int_equal(easel_pixel(&e, x, y),
                             (2 * x + 1) << 16 | (2 * y + 1) << 8 | (199 - 2 * x));
    easel_stop(&e);
}

static void shuffled_layers(koma_engine *k, easel *e) {
    const int *layers = e->user;
    for (int i = 0; i < 200; i++) {
        koma_draw_layer(k, layers[i]);
        koma_draw_rect(k, koma_xywh((float)(i % SIDE), 0, 1, 1), koma_rgb((uint32_t)i));
    }
}

TEST(the_highest_layer_and_then_the_latest_call_is_on_top) {
    easel e;
    easel_start(&e, SIDE, 1);
    for (uint32_t seed = 0, round = 0; round < 20; round++) {
        int layers[200], top[SIDE];
        for (int i = 0; i < 200; i++) {
            layers[i] = (int)roll(&seed, -4, 4);
            if (i < SIDE || layers[i] >= layers[top[i % SIDE]]) top[i % SIDE] = i;
        }
        e.user = layers;
        easel_shoot(&e, shuffled_layers);
        for (int x = 0; x < SIDE; x++) assert_int_equal(easel_pixel(&e, x, 0), top[x]);
    }
    easel_stop(&e);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_and_circles_cover_each_pixel_exactly_once),
        cmocka_unit_test(sprites_of_every_width_match_the_blending_formulas),
        cmocka_unit_test(colours_change_evenly_across_a_triangle),
        cmocka_unit_test(the_highest_layer_and_then_the_latest_call_is_on_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
