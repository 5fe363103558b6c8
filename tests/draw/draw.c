// What each drawing call puts on the screen.
#include "easel.h"

// Runs `paint` on a fresh screen, with the texture "RG B-" at hand, and checks the picture.
static void check(int width, int height, painter paint, const void *user, const char *rows) {
    easel e;
    koma_engine *k = easel_start(&e, width, height);
    e.textures[0] = easel_texture(k, 2, "RGB-");
    e.user = user;
    easel_shoot(&e, paint);
    assert_picture(&e, rows);
    assert_string_equal(e.rig.log, "");
    easel_stop(&e);
}

static void dot(koma_engine *k, float x, char letter) {
    koma_draw_rect(k, koma_xywh(x, 0, 1, 1), ink(letter));
}

static void styled_sprite(koma_engine *k, easel *e) {
    koma_draw_sprite(k, e->textures[0], koma_xy(2, 2), e->user);
}

TEST(sprite_styles_place_the_pixels) {
    static const struct {
        koma_sprite_style style;
        const char *rows;
    } cases[] = {
        {{.fade = 0}, ".... .... ..RG ..B."},
        {{.centered = true}, ".... .RG. .B.. ...."},
        {{.origin = {2, 1}}, ".... RG.. B... ...."},
        {{.flip_x = true}, ".... .... ..GR ...B"},
        {{.flip_y = true}, ".... .... ..B. ..RG"},
        {{.scale = {-1, 1}}, ".... .... GR.. .B.."},
        {{.centered = true, .scale = {2, 2}}, "RRGG RRGG BB.. BB.."},
        {{.angle = KOMA_PI / 2}, ".... .... BR.. .G.."},
        {{.source = {1, 0, 1, 2}}, ".... .... ..G. ...."},
        {{.tint = {255, 255, 0, 255}}, ".... .... ..RG ...."},
        {{.flash = {255, 255, 0, 255}}, ".... .... ..YY ..Y."},
        {{.flash = {255, 255, 0, 255}, .fade = 1}, ".... .... .... ...."},
    };
    for (size_t i = 0; i < KOMA_COUNT(cases); i++)
        check(4, 4, styled_sprite, &cases[i].style, cases[i].rows);
}

static void blends(koma_engine *k, easel *e) {
    koma_draw_clear(k, koma_rgb(0x804020));
    for (int mode = 0; mode <= KOMA_BLEND_REPLACE; mode++) {
        koma_draw_blend(k, (koma_blend_mode)mode);
        koma_draw_rect(k, koma_xywh((float)mode, 0, 1, 1), koma_rgba(0xff800080));
    }
    koma_draw_blend(k, KOMA_BLEND_NORMAL);
    koma_draw_sprite(k, e->textures[0], koma_xy(4, 0),
                     &(koma_sprite_style){.flash = {0, 0, 255, 51}});
}

TEST(blend_modes_follow_their_formulas) {
    easel e;
    koma_engine *k = easel_start(&e, 5, 1);
    e.textures[0] = easel_texture(k, 1, "R");
    easel_shoot(&e, blends);
    static const uint32_t wanted[] = {0xc06010, 0xff8020, 0x803010, 0x804000, 0xcc0033};
    for (int x = 0; x < 5; x++) assert_int_equal(easel_pixel(&e, x, 0), wanted[x]);
    easel_stop(&e);
}

static void shapes(koma_engine *k, easel *e) {
    (void)e;
    koma_draw_rect_outline(k, koma_xywh(0, 0, 4, 4), 1, ink('R'));
    koma_draw_circle(k, koma_xy(7, 2), 2, ink('G'));
    koma_draw_line(k, koma_xy(4, 4), koma_xy(4, 0), 1, ink('W'));
    koma_draw_triangle(k, koma_xy(9, 0), koma_xy(13.2f, 0), koma_xy(9, 4.2f), ink('B'));
    koma_draw_circle_outline(k, koma_xy(15, 2), 2, 1, ink('Y'));
    koma_draw_line(k, koma_xy(17, 0), koma_xy(21, 4), 1, ink('R'));
}

TEST(shapes_cover_the_pixels_whose_centres_they_hold) {
    check(21, 4, shapes, NULL,
          "RRRRW.GG.BBBB.YY.R... "
          "R..RWGGGGBBB.Y..Y.R.. "
          "R..RWGGGGBB..Y..Y..R. "
          "RRRRW.GG.B....YY....R");
}

static void layers(koma_engine *k, easel *e) {
    (void)e;
    koma_draw_clear(k, ink('W'));
    koma_draw_layer(k, 5);
    dot(k, 0, 'R');
    koma_draw_layer(k, -5);
    koma_draw_rect(k, koma_xywh(0, 0, 3, 1), ink('B'));
    koma_draw_layer(k, 0);
    dot(k, 1, 'Y');
    koma_draw_layer(k, 5);
    koma_draw_layer(k, 0);
    dot(k, 1, 'G');
}

TEST(layers_outrank_call_order_and_the_clear_lies_under_them) { check(4, 1, layers, NULL, "RGBW"); }

static void clips(koma_engine *k, easel *e) {
    (void)e;
    koma_draw_push(k);
    koma_draw_clip(k, koma_xywh(1, 0, 3, 1));
    koma_draw_clear(k, ink('R'));
    koma_draw_clip(k, koma_xywh(3, -9, 99, 99));
    koma_draw_clear(k, ink('G'));
    koma_draw_clip(k, koma_xywh(0, 0, 1, 1));
    koma_draw_clear(k, ink('W'));
    koma_draw_pop(k);
    dot(k, 5, 'B');
}

TEST(clips_nest_until_popped) { check(6, 1, clips, NULL, ".RRG.B"); }

static void through_camera(koma_engine *k, easel *e) {
    koma_draw_camera(k, e->user);
    koma_draw_sprite(k, e->textures[0], koma_xy(100, 50), NULL);
    koma_draw_camera(k, NULL);
    dot(k, 3, 'W');
}

TEST(camera_centres_zooms_and_turns) {
    check(4, 4, through_camera, &(koma_camera){.center = {101, 51}}, "...W .RG. .B.. ....");
    check(4, 4, through_camera, &(koma_camera){{101, 51}, .zoom = 2}, "RRGW RRGG BB.. BB..");
    check(4, 4, through_camera, &(koma_camera){{101, 51}, 1, KOMA_PI / 2}, "...W .G.. .RB. ....");
}

TEST(camera_maps_a_point_there_and_back) {
    koma_camera camera = {{40, -7}, 2.5f, 0.7f};
    koma_vec2 size = {320, 180};
    koma_vec2 middle = koma_camera_to_screen(&camera, size, camera.center);
    assert_float_equal(middle.x, 160, 1e-3);
    koma_vec2 back =
        koma_camera_to_world(&camera, size, koma_camera_to_screen(&camera, size, koma_xy(3, 9)));
    assert_float_equal(back.x, 3, 1e-3);
    assert_float_equal(back.y, 9, 1e-3);
}

static void followed(koma_engine *k, easel *e) {
    const koma_vec2 *at = e->user;
    koma_draw_camera(k, &(koma_camera){.center = *at});
    koma_draw_sprite(k, e->textures[0], *at,
                     &(koma_sprite_style){.source = {0, 0, 1, 1}, .centered = true});
}

TEST(a_sprite_that_the_camera_follows_never_jitters) {
    uint32_t seed = 1;
    for (int i = 0; i < 40; i++) {
        koma_vec2 at = roll_point(&seed, -500, 500);
        check(3, 3, followed, &at, "... .R. ...");
    }
}

static void tiles(koma_engine *k, easel *e) {
    koma_draw_camera(k, e->user);
    for (int x = -30; x < 30; x++)
        koma_draw_sprite(k, e->textures[0], koma_xy((float)x, -5),
                         &(koma_sprite_style){.source = {0, 0, 1, 1}, .scale = {1, 10}});
}

TEST(tiles_leave_no_seam_at_any_zoom) {
    uint32_t seed = 2;
    for (int i = 0; i < 40; i++) {
        koma_camera camera = {.center = roll_point(&seed, -2, 2)};
        camera.zoom = roll(&seed, 0.6f, 4);
        check(24, 1, tiles, &camera, "RRRRRRRRRRRRRRRRRRRRRRRR");
    }
}

static void absurd(koma_engine *k, easel *e) {
    static const float numbers[] = {NAN, INFINITY, -INFINITY, 3e38f, -1e20f, 1e-30f, 0, 2};
    uint32_t seed = 3;
    for (int i = 0; i < 2000; i++) {
        float n[6];
        for (int j = 0; j < 6; j++) n[j] = numbers[(int)roll(&seed, 0, 7.99f)];
        koma_vec2 a = {n[0], n[1]}, b = {n[2], n[3]}, c = {n[4], n[5]};
        koma_draw_push(k);
        koma_draw_clip(k, koma_xywh(1, 1, 2, 2));
        if (i % 4 == 1) koma_draw_camera(k, &(koma_camera){c, n[0], n[2]});
        if (i % 4 == 2) koma_draw_clip(k, koma_xywh(n[0], n[1], n[2], n[3]));
        koma_draw_sprite(k, e->textures[0], a,
                         &(koma_sprite_style){.scale = b, .angle = n[4], .fade = n[5]});
        koma_draw_line(k, a, b, n[4], ink('R'));
        koma_draw_circle(k, a, n[2], ink('R'));
        koma_draw_triangles(k, e->textures[0],
                            (koma_vertex[]){{a, ink('R'), b}, {b, ink('G'), c}, {c, ink('B'), a}},
                            3);
        koma_draw_text_styled(k, a, &(koma_text_style){.scale = n[2], .wrap = n[3]}, "a b");
        koma_draw_pop(k);
    }
    koma_draw_rect(k, koma_xywh(1, 1, 2, 2), ink('W'));
}

TEST(absurd_numbers_stay_inside_the_clip) { check(4, 4, absurd, NULL, ".... .WW. .WW. ...."); }

static void formatted(koma_engine *k, easel *e) {
    koma_draw_text_styled(k, koma_xy(6, -1), e->user, "%d", 3 + 4);
}

TEST(text_is_formatted_aligned_and_shadowed) {
    check(7, 3, formatted, &(koma_text_style){.align = KOMA_ALIGN_RIGHT},
          "WWWWW.. ....W.. ....W..");
    check(9, 2, formatted, &(koma_text_style){ink('R'), ink('B'), .align = KOMA_ALIGN_CENTER},
          "...RRRRR. ....BBBRB");
}

static void assert_cells(const char *text, float wrap_cells, float columns, float rows) {
    koma_vec2 size =
        koma_draw_text_size(&(koma_text_style){.scale = 2, .wrap = wrap_cells * 12}, text);
    assert_float_equal(size.x, columns * 12, 0);
    assert_float_equal(size.y, rows * 20, 0);
}

TEST(text_is_measured_in_characters_and_wraps_between_words) {
    assert_cells("naïve ♥", 0, 7, 1);
    assert_cells("ab\r\nc", 0, 2, 2);
    assert_cells("a\tb", 0, 5, 1);
    assert_cells("cut \xe2\x99", 0, 5, 1);
    assert_cells("one two three", 7, 7, 2);
    assert_cells("one   two", 4, 3, 2);
    assert_cells("unbreakable", 4, 4, 3);
    assert_cells("ab", 0.5f, 1, 2);
}

static void plain_text(koma_engine *k, easel *e) {
    koma_draw_text(k, koma_xy(0, 2), "%s", (const char *)e->user);
}

TEST(every_character_has_its_own_picture) {
    char all[512] = "°×µ…←↑→↓♥•±£€ß¡¿æÆøØ·÷àáâãäåçèéêëìíîïñòóôõöùúûüýÿÀÉÑÖÇ日";
    for (int c = ' '; c <= '~'; c++) all[strlen(all)] = (char)c;
    static char seen[200][1024];
    size_t count = 0;
    easel e;
    easel_start(&e, 6, 12);
    for (const char *at = all; *at; count++) {
        char one[5] = {*at++};
        for (int i = 1; (*at & 0xc0) == 0x80; i++) one[i] = *at++;
        e.user = one;
        easel_shoot(&e, plain_text);
        easel_letters(&e, seen[count]);
        for (size_t i = 0; i < count; i++)
            if (strcmp(seen[i], seen[count]) == 0) fail_msg("%s looks like another", one);
    }
    easel_stop(&e);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprite_styles_place_the_pixels),
        cmocka_unit_test(blend_modes_follow_their_formulas),
        cmocka_unit_test(shapes_cover_the_pixels_whose_centres_they_hold),
        cmocka_unit_test(layers_outrank_call_order_and_the_clear_lies_under_them),
        cmocka_unit_test(clips_nest_until_popped),
        cmocka_unit_test(camera_centres_zooms_and_turns),
        cmocka_unit_test(camera_maps_a_point_there_and_back),
        cmocka_unit_test(a_sprite_that_the_camera_follows_never_jitters),
        cmocka_unit_test(tiles_leave_no_seam_at_any_zoom),
        cmocka_unit_test(absurd_numbers_stay_inside_the_clip),
        cmocka_unit_test(text_is_formatted_aligned_and_shadowed),
        cmocka_unit_test(text_is_measured_in_characters_and_wraps_between_words),
        cmocka_unit_test(every_character_has_its_own_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
