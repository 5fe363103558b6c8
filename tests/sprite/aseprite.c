#include "support.h"

static void add_layers(ase_writer *out, int count) {
    for (int i = 0; i < count; i++) ase_layer(out, (ase_layer_desc){0});
}

static void assert_only_frame(ase_writer *out, const uint32_t *expected, size_t size) {
    koma_sheet sheet = decode(out);
    assert_frame_near(&sheet, 0, expected, size, 0);
    koma_sheet_free(&sheet);
}

#define assert_picture(out, ...) \
    assert_only_frame(out, PIXELS(__VA_ARGS__), sizeof PIXELS(__VA_ARGS__))

TEST(linked_cels_are_drawn_from_any_frame_at_their_own_place) {
    ase_writer out = ase_begin(2, 1, 32, ASE_LAYER_OPACITY, 0);
    add_layers(&out, 1);
    ase_dot(&out, 0, 0, 0, RED);
    ase_frame(&out, 50);
    ase_dot(&out, 0, 1, 0, GREEN);
    const ase_cel_desc links[] = {{.link = 1, .x = 1}, {.link = 0}, {.link = 1, .x = 0}};
    for (size_t i = 0; i < KOMA_COUNT(links); i++) {
        ase_frame(&out, 0);
        ase_cel(&out, links[i]);
    }
    ase_frame(&out, 70);
    koma_sheet sheet = decode(&out);
    assert_frame(&sheet, 2, 0, GREEN);
    assert_frame(&sheet, 3, RED, 0);
    assert_frame(&sheet, 4, GREEN, 0);
    assert_frame(&sheet, 5, 0, 0);
    assert_ptr_equal(sheet.frames[2].image.pixels, sheet.frames[1].image.pixels);
    assert_int_equal(sheet.frames[1].ms, 50);
    assert_int_equal(sheet.frames[2].ms, 100); // from the header
    koma_sheet_free(&sheet);
}

TEST(cels_are_cut_to_the_canvas) {
    for (int raw = 0; raw < 2; raw++) {
        ase_writer out = ase_begin(2, 1, 32, ASE_LAYER_OPACITY, 0);
        add_layers(&out, 2);
        ase_cel(&out, (ase_cel_desc){.x = -1,
                                     .y = -1,
                                     .width = 2,
                                     .height = 2,
                                     .raw = raw,
                                     .pixels = PIXELS(RED, RED, RED, GREEN)});
        ase_dot(&out, 1, 2, 0, BLUE);
        assert_picture(&out, GREEN, 0);
    }
}

TEST(old_palette_chunks_give_the_colours_when_they_are_alone) {
    for (int type = 0x04; type <= 0x11; type += 0x0D) {
        ase_writer out = ase_begin(2, 1, 8, ASE_LAYER_OPACITY, 0);
        uint8_t full = type == 0x04 ? 255 : 63;
        ase_chunk(&out, type);
        ase_bytes(&out, (uint8_t[]){2, 0, 1, 1, full, 0, 0, 2, 1, 0, 0, full}, 12);
        add_layers(&out, 1);
        ase_cel(&out, (ase_cel_desc){.width = 2, .height = 1, .pixels = "\1\4"});
        assert_picture(&out, RED, BLUE);
    }
}

TEST(a_new_palette_outranks_an_old_one_and_may_change_with_the_frame) {
    ase_writer out = ase_begin(1, 1, 8, ASE_LAYER_OPACITY, 0);
    ase_palette(&out, 1, 1, PIXELS(0x80FF0000));
    ase_chunk(&out, 0x04);
    ase_bytes(&out, (uint8_t[]){1, 0, 1, 1, 9, 9, 9}, 7);
    add_layers(&out, 1);
    ase_cel(&out, (ase_cel_desc){.width = 1, .height = 1, .pixels = "\1"});
    ase_frame(&out, 100);
    ase_palette(&out, 1, 1, PIXELS(GREEN));
    ase_cel(&out, (ase_cel_desc){.link = 0});
    koma_sheet sheet = decode(&out);
    assert_frame(&sheet, 0, 0x80FF0000);
    assert_frame(&sheet, 1, GREEN);
    koma_sheet_free(&sheet);
}

TEST(the_transparent_index_is_clear_except_on_a_background) {
    for (int background = 0; background < 2; background++) {
        ase_writer out = ase_begin(2, 1, 8, ASE_LAYER_OPACITY, 1);
        ase_palette(&out, 0, 2, PIXELS(RED, GREEN));
        ase_layer(&out, (ase_layer_desc){.background = background});
        ase_cel(&out, (ase_cel_desc){.width = 2, .height = 1, .pixels = "\0\1"});
        assert_picture(&out, RED, background ? GREEN : 0);
    }
}

TEST(grey_pixels_keep_their_alpha) {
    ase_writer out = ase_begin(1, 1, 16, ASE_LAYER_OPACITY, 0);
    add_layers(&out, 1);
    ase_cel(&out, (ase_cel_desc){.width = 1, .height = 1, .pixels = "\x40\x80"});
    assert_picture(&out, 0x80404040);
}

TEST(hidden_groups_and_reference_layers_are_left_out_with_or_without_uuids) {
    for (int flags = 1; flags < 8; flags += 2) {
        ase_writer out = ase_begin(4, 1, 32, flags, 0);
        const ase_layer_desc layers[] = {{.type = ASE_GROUP},
                                         {.type = ASE_GROUP, .level = 1, .hidden = true},
                                         {.type = ASE_GROUP, .level = 2},
                                         {.level = 3},
                                         {.level = 1},
                                         {.reference = true},
                                         {.hidden = true}};
        for (size_t i = 0; i < KOMA_COUNT(layers); i++) ase_layer(&out, layers[i]);
        for (int layer = 3; layer < 7; layer++) ase_dot(&out, layer, layer - 3, 0, RED);
        assert_picture(&out, 0, RED, 0, 0);
    }
}

TEST(a_translucent_group_fades_as_a_whole_only_if_the_file_says_so) {
    for (int blends = 0; blends < 2; blends++) {
        ase_writer out = ase_begin(2, 1, 32, ASE_LAYER_OPACITY | blends * ASE_GROUP_BLENDING, 0);
        ase_layer(&out, (ase_layer_desc){.type = ASE_GROUP, .clearness = 127});
        ase_layer(&out, (ase_layer_desc){.level = 1});
        ase_layer(&out, (ase_layer_desc){.level = 1});
        ase_layer(&out, (ase_layer_desc){.type = ASE_GROUP, .level = 1, .clearness = 127});
        ase_layer(&out, (ase_layer_desc){.level = 2});
        ase_dot(&out, 1, 0, 0, RED);
        ase_dot(&out, 2, 0, 0, GREEN);
        ase_dot(&out, 4, 1, 0, BLUE);
        assert_picture(&out, blends ? 0x8000FF00 : GREEN, blends ? 0x40FF0000 : BLUE);
    }
}

TEST(layer_opacity_multiplies_cel_opacity_if_the_file_has_it) {
    for (int flags = 0; flags <= ASE_LAYER_OPACITY; flags++) {
        ase_writer out = ase_begin(1, 1, 32, flags, 0);
        ase_layer(&out, (ase_layer_desc){.clearness = 127});
        ase_cel(&out,
                (ase_cel_desc){.width = 1, .height = 1, .clearness = 127, .pixels = PIXELS(RED)});
        assert_picture(&out, flags ? 0x400000FF : 0x800000FF);
    }
}

TEST(z_index_moves_a_cel_among_the_layers_and_settles_ties) {
    const struct {
        int bottom_z, top_z;
        uint32_t shown;
    } cases[] = {{0, 0, BLUE},  {1, 0, BLUE}, {2, 0, RED},
                 {0, -1, BLUE}, {0, -2, RED}, {1, -1, RED}};
    for (size_t i = 0; i < KOMA_COUNT(cases); i++) {
        ase_writer out = ase_begin(1, 1, 32, ASE_LAYER_OPACITY, 0);
        add_layers(&out, 3);
        ase_dot(&out, 2, 0, cases[i].top_z, BLUE);
        ase_dot(&out, 0, 0, cases[i].bottom_z, RED);
        assert_picture(&out, cases[i].shown);
    }
}

TEST(z_index_cannot_lift_a_cel_out_of_a_blended_group) {
    for (int blends = 0; blends < 2; blends++) {
        ase_writer out = ase_begin(1, 1, 32, ASE_LAYER_OPACITY | blends * ASE_GROUP_BLENDING, 0);
        ase_layer(&out, (ase_layer_desc){.type = ASE_GROUP});
        ase_layer(&out, (ase_layer_desc){.level = 1});
        add_layers(&out, 1);
        ase_dot(&out, 1, 0, 9, RED);
        ase_dot(&out, 2, 0, 0, BLUE);
        assert_picture(&out, blends ? BLUE : RED);
    }
}

TEST(hard_light_multiplies_by_dark_and_screens_by_light) {
    ase_writer out = ase_begin(1, 1, 32, ASE_LAYER_OPACITY, 0);
    add_layers(&out, 1);
    ase_layer(&out, (ase_layer_desc){.mode = 8});
    ase_dot(&out, 0, 0, 0, 0xFF646464);
    ase_dot(&out, 1, 0, 0, 0xFFFFCC33);
    // Under 100: 0.2 gives 100 * 0.4, and 0.8 gives 255 - 155 * 0.4.
    assert_picture(&out, 0xFFFFC128);
}

// Rows are blended in blocks and in floats. This is the same sum for one pixel, in integers.
static uint32_t plain_over(uint32_t under, uint32_t over, int opacity) {
    int above = ((int)(over >> 24) * opacity + 127) / 255, below = (int)(under >> 24);
    int alpha = above + below - (above * below + 127) / 255;
    uint32_t result = (uint32_t)alpha << 24;
    for (int shift = 0; alpha && shift < 24; shift += 8) {
        int from = (int)(under >> shift & 255), to = (int)(over >> shift & 255);
        result |= (uint32_t)(from + (to - from) * above / alpha) << shift;
    }
    return result;
}

TEST(normal_blending_is_exact_for_every_pair_of_alphas) {
    enum { WIDTH = 259, COUNT = WIDTH * 256 };
    static uint32_t layers[2][COUNT];
    uint32_t seed = 1;
    for (int opacity = 255; opacity > 0; opacity -= 100) {
        ase_writer out = ase_begin(WIDTH, 256, 32, ASE_LAYER_OPACITY, 0);
        add_layers(&out, 2);
        for (int layer = 0; layer < 2; layer++) {
            for (uint32_t i = 0; i < COUNT; i++) {
                seed = seed * 1664525 + 1013904223;
                layers[layer][i] = seed >> 8 | (layer ? i / WIDTH : i % WIDTH) << 24;
            }
            ase_cel(&out, (ase_cel_desc){.layer = layer,
                                         .clearness = layer * (255 - opacity),
                                         .width = WIDTH,
                                         .height = 256,
                                         .pixels = layers[layer],
                                         .raw = true});
        }
        for (int i = 0; i < COUNT; i++)
            layers[0][i] = plain_over(layers[0][i], layers[1][i], opacity);
        assert_only_frame(&out, layers[0], sizeof layers[0]);
    }
}

TEST(tiles_are_flipped_and_cut_to_the_canvas) {
    const uint32_t a = RED, b = GREEN, c = BLUE, d = 0xFFFFFFFF;
    ase_writer out = ase_begin(11, 2, 32, ASE_LAYER_OPACITY | ASE_LAYER_UUIDS, 0);
    ase_tileset(&out, 2, PIXELS(0, 0, 0, 0, a, b, c, d));
    ase_layer(&out, (ase_layer_desc){.type = ASE_TILEMAP});
    const uint32_t tiles[] = {1,
                              1 | ASE_FLIP_X,
                              1 | ASE_FLIP_Y,
                              1 | ASE_FLIP_DIAGONAL,
                              1 | ASE_FLIP_DIAGONAL | ASE_FLIP_X,
                              77};
    ase_cel(&out, (ase_cel_desc){.x = -1, .width = 6, .height = 1, .pixels = tiles, .tiles = true});
    assert_picture(&out, b, b, a, c, d, a, c, c, a, 0, 0, d, d, c, a, b, b, d, d, b, 0, 0);
}

TEST(tags_play_by_their_direction_and_repeat) {
    ase_writer out = ase_begin(1, 1, 32, 0, 0);
    ase_tags(&out, 7);
    ase_tag(&out, "bounce", 0, 2, KOMA_SHEET_PING_PONG, 0);
    ase_tag(&out, "thrice", 0, 2, KOMA_SHEET_PING_PONG, 3);
    ase_tag(&out, "rebound", 1, 3, KOMA_SHEET_PING_PONG_REVERSE, 0);
    ase_tag(&out, "back", 2, 3, KOMA_SHEET_REVERSE, 2);
    ase_tag(&out, "pair", 0, 1, KOMA_SHEET_PING_PONG, 0);
    ase_tag(&out, "one", 3, 3, KOMA_SHEET_PING_PONG, 2);
    ase_tag(&out, "long", 2, 9, KOMA_SHEET_FORWARD, 0);
    for (int i = 0; i < 3; i++) ase_frame(&out, 100);
    koma_sheet sheet = decode(&out);
    const char *const orders[][2] = {{"bounce", "0 1 2 1"},  {"thrice", "0 1 2 1 0 1 2"},
                                     {"rebound", "3 2 1 2"}, {"back", "3 2 3 2"},
                                     {"pair", "0 1"},        {"one", "3 3"},
                                     {"long", "2 3"},        {"", "0 1 2 3"}};
    for (size_t i = 0; i < KOMA_COUNT(orders); i++) assert_clip(&sheet, orders[i][0], orders[i][1]);

    const int for_ever[] = {0, 1, 2, 1, 0, 1, 2, 1, 0}, thrice[] = {0, 1, 2, 1, 0, 1, 2, 2, 2};
    for (int step = 0; step < 9; step++) {
        assert_int_equal(koma_sheet_frame_at(&sheet, &sheet.clips[0], step * 100), for_ever[step]);
        assert_int_equal(koma_sheet_frame_at(&sheet, &sheet.clips[1], step * 100 + 99),
                         thrice[step]);
    }
    koma_sheet_free(&sheet);
}

static void add_user_data(ase_writer *out, const char *text) {
    ase_chunk(out, 0x2020);
    ase_number(out, text != NULL, 4);
    if (text) ase_string(out, text);
}

TEST(slices_move_hide_and_give_frames_their_pivots) {
    ase_writer out = ase_begin(9, 9, 32, 0, 0);
    ase_tags(&out, 2);
    ase_tag(&out, "a", 0, 0, 0, 0);
    ase_tag(&out, "b", 0, 0, 0, 0);
    add_user_data(&out, NULL);
    add_user_data(&out, "second");
    ase_slice(&out, "box", 1, 2,
              (int32_t[]){1, -1, 2, 5, 6, 1, 1, 3, 4, 3, 0, 0, 0, 0, 0, 0, 0, 0});
    add_user_data(&out, "hurt");
    ase_slice(&out, "feet", 2, 2, (int32_t[]){1, 2, 2, 4, 4, 1, 3, 3, 3, 2, 4, 4, 2, 3});
    for (int i = 0; i < 3; i++) ase_frame(&out, 100);
    koma_sheet sheet = decode(&out);

    const koma_sheet_slice *box = koma_sheet_find_slice(&sheet, "box");
    assert_null(koma_sheet_slice_at(box, 0));
    assert_int_equal(koma_sheet_slice_at(box, 2)->bounds.x, -1);
    assert_int_equal(koma_sheet_slice_at(box, 2)->center.height, 4);
    assert_null(koma_sheet_slice_at(box, 3));
    assert_string_equal(box->data, "hurt");
    assert_string_equal(sheet.clips[0].data, "");
    assert_string_equal(sheet.clips[1].data, "second");
    for (int i = 0; i < 4; i++)
        assert_true(sheet.frames[i].pivot_x == (i < 3 ? 3 : 5) && sheet.frames[i].pivot_y == 5);
    koma_sheet_free(&sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linked_cels_are_drawn_from_any_frame_at_their_own_place),
        cmocka_unit_test(cels_are_cut_to_the_canvas),
        cmocka_unit_test(old_palette_chunks_give_the_colours_when_they_are_alone),
        cmocka_unit_test(a_new_palette_outranks_an_old_one_and_may_change_with_the_frame),
        cmocka_unit_test(the_transparent_index_is_clear_except_on_a_background),
        cmocka_unit_test(grey_pixels_keep_their_alpha),
        cmocka_unit_test(hidden_groups_and_reference_layers_are_left_out_with_or_without_uuids),
        cmocka_unit_test(a_translucent_group_fades_as_a_whole_only_if_the_file_says_so),
        cmocka_unit_test(layer_opacity_multiplies_cel_opacity_if_the_file_has_it),
        cmocka_unit_test(z_index_moves_a_cel_among_the_layers_and_settles_ties),
        cmocka_unit_test(z_index_cannot_lift_a_cel_out_of_a_blended_group),
        cmocka_unit_test(hard_light_multiplies_by_dark_and_screens_by_light),
        cmocka_unit_test(normal_blending_is_exact_for_every_pair_of_alphas),
        cmocka_unit_test(tiles_are_flipped_and_cut_to_the_canvas),
        cmocka_unit_test(tags_play_by_their_direction_and_repeat),
        cmocka_unit_test(slices_move_hide_and_give_frames_their_pivots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
