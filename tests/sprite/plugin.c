// Loading by name, reloading, and drawing from atlases.
#include "support.h"

#include <koma/assets.h>
#include <koma/hook.h>
#include <koma/sprite.h>

static koma_engine *start(test_rig *rig) {
    koma_path folder = koma_path_format("game.folder=%s", scratch_folder.text);
    return rig_start(
        rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(koma_sprite_plugin(), koma_draw_plugin()),
                                .settings = KOMA_NAMES(folder.text)});
}

static void save_aseprite(const char *name, ase_writer *file) {
    koma_path path = scratch_path(name);
    assert_true(koma_file_write(path.text, file->bytes.items, file->bytes.count, NULL));
    koma_free(NULL, file->bytes.items);
}

enum { SIDE = 24 };

typedef struct shot {
    koma_sprite sprite;
    int frame;
    koma_texture texture; // drawn in its place, if there is one
    koma_sprite_style style;
    uint32_t pixels[SIDE][SIDE];
} shot;

static void draw_shot(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const shot *wanted = user;
    if (wanted->texture.key)
        koma_draw_sprite(k, wanted->texture, koma_xy(12, 12), &wanted->style);
    else
        koma_draw_frame(k, wanted->sprite, wanted->frame, koma_xy(12, 12), &wanted->style);
}

// Draws at 12, 12 on black.
static shot take(koma_engine *k, shot taken) {
    koma_image image;
    assert_true(koma_hook_add(k, KOMA_ON_DRAW, draw_shot, &taken, 0));
    assert_true(koma_draw_capture(k, KOMA_CAPTURE_GAME, &image));
    koma_hook_remove(k, KOMA_ON_DRAW, draw_shot, &taken);
    koma_image_copy(&(koma_image){SIDE, SIDE, (uint8_t *)taken.pixels}, 0, 0, &image,
                    (koma_area){0, 0, SIDE, SIDE});
    koma_image_free(&image, koma_engine_allocator(k));
    return taken;
}

static uint32_t color_drawn(koma_engine *k, koma_sprite sprite, int frame) {
    return take(k, (shot){.sprite = sprite, .frame = frame}).pixels[12][12];
}

TEST(a_handle_depends_on_the_name_and_grid_alone) {
    save_pixels("a.png", 2, 1, PIXELS(RED, GREEN));
    save_pixels("b.png", 1, 1, PIXELS(BLUE));
    test_rig first = {0}, second = {0};
    koma_sprite a = koma_sprite_load(start(&first), "a.png");
    size_t allocations = first.allocations;
    assert_int_equal(koma_sprite_load(first.k, "a.png").id, a.id);
    assert_int_equal(first.allocations, allocations);
    koma_sprite cut = koma_sprite_load_grid(first.k, "a.png", &(koma_sheet_grid){.width = 1});
    assert_int_equal(koma_sprite_sheet(first.k, a)->frame_count, 1);
    assert_int_equal(koma_sprite_sheet(first.k, cut)->frame_count, 2);

    assert_true(koma_sprite_load(start(&second), "b.png").id);
    assert_int_equal(koma_sprite_load(second.k, "a.png").id, a.id);
    assert_string_equal(koma_sprite_name(second.k, a), "a.png");
    rig_stop(&first);
    rig_stop(&second);
}

TEST(a_missing_file_a_stale_handle_and_a_wrong_frame_are_named) {
    save_pixels("a.png", 1, 1, PIXELS(RED));
    test_rig rig = {0};
    assert_int_equal(koma_sprite_load(start(&rig), "gone.ase").id, 0);
    assert_contains(koma_last_error(rig.k), "gone.ase");
    assert_null(koma_sprite_sheet(rig.k, (koma_sprite){0}));
    assert_contains(koma_last_error(rig.k), "koma_sprite_sheet: that sprite is not loaded");
    color_drawn(rig.k, koma_sprite_load(rig.k, "a.png"), 1);
    assert_contains(koma_last_error(rig.k), "a.png has no frame 1");
    rig_stop(&rig);
}

TEST(a_rotated_and_trimmed_frame_draws_as_the_plain_texture_also_when_flipped) {
    save_pixels("plain.png", 6, 4, (const uint32_t[24]){[7] = RED, GREEN, BLUE, [13] = GREEN});
    save_pixels("packed.png", 2, 3, PIXELS(GREEN, RED, 0, GREEN, 0, BLUE));
    scratch_write("packed.json",
                  "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 3, \"h\": 2},"
                  "\"rotated\": true, \"spriteSourceSize\": {\"x\": 1, \"y\": 1},"
                  "\"sourceSize\": {\"w\": 6, \"h\": 4}}]}");
    test_rig rig = {0};
    koma_sprite packed = koma_sprite_load(start(&rig), "packed.json");
    koma_texture plain = koma_texture_load(rig.k, "plain.png");
    for (int bits = 0; bits < 32; bits++) {
        koma_sprite_style style = {.flip_x = bits & 1, .flip_y = bits & 2, .centered = bits & 4};
        if (bits & 8) style.scale = koma_xy(-2, 2), style.origin = koma_xy(1, 0);
        if (bits & 16) style.angle = KOMA_PI / 2;
        shot expected = take(rig.k, (shot){.texture = plain, .style = style});
        shot drawn = take(rig.k, (shot){.sprite = packed, .style = style});
        assert_memory_equal(drawn.pixels, expected.pixels, sizeof drawn.pixels);
    }
    assert_int_equal(take(rig.k, (shot){.sprite = packed}).pixels[13][13], RED);
    rig_stop(&rig);
}

TEST(the_pivot_lands_on_the_point_and_a_flip_mirrors_about_it) {
    ase_writer out = ase_begin(8, 1, 32, ASE_LAYER_OPACITY, 0);
    ase_layer(&out, (ase_layer_desc){0});
    ase_slice(&out, "feet", 2, 1, (int32_t[]){0, 1, 0, 2, 1, 1, 1});
    ase_dot(&out, 0, 5, 0, RED);
    save_aseprite("pivot.ase", &out);
    test_rig rig = {0};
    koma_sprite sprite = koma_sprite_load(start(&rig), "pivot.ase");
    assert_int_equal(take(rig.k, (shot){.sprite = sprite}).pixels[11][15], RED);
    assert_int_equal(take(rig.k, (shot){.sprite = sprite, .style.flip_x = true}).pixels[11][8],
                     RED);
    rig_stop(&rig);
}

TEST(frames_share_a_page_until_it_is_full) {
    // Only the corners are drawn on, but that is enough to keep each frame from being trimmed.
    const int sizes[][2] = {{9, 9}, {5, 30}, {2048, 1}, {2049, 1}, {1, 2048}, {2000, 9}, {3, 3}};
    ase_writer out = ase_begin(2049, 2048, 32, ASE_LAYER_OPACITY, 0);
    ase_layer(&out, (ase_layer_desc){0});
    ase_layer(&out, (ase_layer_desc){0});
    for (uint32_t i = 0; i < KOMA_COUNT(sizes); i++) {
        if (i) ase_frame(&out, 100);
        ase_dot(&out, 0, 0, 0, GREEN + i);
        ase_cel(&out, (ase_cel_desc){.layer = 1,
                                     .x = sizes[i][0] - 1,
                                     .y = sizes[i][1] - 1,
                                     .width = 1,
                                     .height = 1,
                                     .pixels = PIXELS(RED)});
    }
    save_aseprite("pages.ase", &out);
    test_rig rig = {0};
    size_t textures = koma_draw_measure(start(&rig)).textures;
    koma_sprite sprite = koma_sprite_load(rig.k, "pages.ase");
    assert_int_equal(koma_draw_measure(rig.k).textures - textures, 3);
    for (uint32_t i = 0; i < KOMA_COUNT(sizes); i++)
        assert_int_equal(color_drawn(rig.k, sprite, (int)i), GREEN + i);
    rig_stop(&rig);
}

static void count_reload(koma_engine *k, void *count, void *sprite) {
    assert_non_null(koma_sprite_sheet(k, *(const koma_sprite *)sprite));
    ++*(int *)count;
}

// Each version has another size, since a clock may not move between two writes.
TEST(a_changed_file_or_image_is_reloaded_in_place_and_a_broken_one_is_not) {
    save_pixels("art/live.png", 1, 1, PIXELS(RED));
    scratch_write("art/live.json", "{\"grid\": {\"w\": 1}}");
    test_rig rig = {0};
    int reloads = 0;
    koma_sprite sprite = koma_sprite_load(start(&rig), "art/live.json");
    const koma_sheet *sheet = koma_sprite_sheet(rig.k, sprite);
    size_t textures = koma_draw_measure(rig.k).textures;
    koma_hook_add(rig.k, KOMA_ON_SPRITE_RELOADED, count_reload, &reloads, 0);

    save_pixels("art/live.png", 3, 1, PIXELS(GREEN, BLUE, RED));
    koma_assets_poll(rig.k);
    assert_int_equal(sheet->frame_count, 3);
    assert_int_equal(color_drawn(rig.k, sprite, 1), BLUE);

    scratch_write("art/next.png", "half written");
    scratch_write("art/live.json", "{\"grid\": {}, \"meta\": {\"image\": \"next.png\"}}");
    koma_assets_poll(rig.k);
    assert_contains(rig.log, "next.png: not a PNG");
    assert_int_equal(color_drawn(rig.k, sprite, 0), GREEN);
    assert_int_equal(reloads, 1);

    save_pixels("art/next.png", 1, 1, PIXELS(BLUE));
    koma_assets_poll(rig.k);
    assert_int_equal(color_drawn(rig.k, sprite, 0), BLUE);
    assert_int_equal(reloads, 2);
    assert_int_equal(koma_draw_measure(rig.k).textures, textures);
    rig_stop(&rig);
}

TEST(each_failed_allocation_is_refused_and_no_leak) {
    save_pixels("m.png", 1, 1, PIXELS(RED));
    scratch_write("m.json",
                  "{\"frames\": {\"a1\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}},"
                  "\"animations\": {\"a\": [\"a1\"]},"
                  "\"meta\": {\"slices\": [{\"name\": \"s\", \"keys\": []}]}}");
    for (size_t failure = 1, loaded = 0; !loaded; failure++) {
        test_rig rig = {0};
        start(&rig);
        rig.fail_at = rig.allocations + failure;
        loaded = koma_sprite_load(rig.k, "m.json").id;
        if (!loaded) assert_contains(koma_last_error(rig.k), "memory");
        rig_stop(&rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_handle_depends_on_the_name_and_grid_alone),
        cmocka_unit_test(a_missing_file_a_stale_handle_and_a_wrong_frame_are_named),
        cmocka_unit_test(a_rotated_and_trimmed_frame_draws_as_the_plain_texture_also_when_flipped),
        cmocka_unit_test(the_pivot_lands_on_the_point_and_a_flip_mirrors_about_it),
        cmocka_unit_test(frames_share_a_page_until_it_is_full),
        cmocka_unit_test(a_changed_file_or_image_is_reloaded_in_place_and_a_broken_one_is_not),
        cmocka_unit_test(each_failed_allocation_is_refused_and_no_leak),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
