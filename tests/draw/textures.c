// Textures: handles, files, updates and drawing into them.
#include "easel.h"

static void first_texture(koma_engine *k, easel *e) {
    koma_draw_sprite(k, e->textures[0], koma_xy(0, 0), NULL);
}

static void assert_same(koma_texture a, koma_texture b) { assert_memory_equal(&a, &b, sizeof a); }

static void save_png(const koma_path *folder, int width, char letter) {
    koma_color pixels[] = {ink(letter), ink(letter), ink(letter)};
    koma_path path = koma_path_join(folder->text, "a.png");
    assert_true(koma_image_save(&(koma_image){width, 1, (uint8_t *)pixels}, NULL, path.text, NULL));
}

TEST(a_png_follows_its_file_and_outlasts_a_broken_save) {
    koma_path folder;
    assert_true(koma_folder_create_scratch(&folder, NULL));
    save_png(&folder, 1, 'R');
    easel e;
    koma_engine *k = easel_start(&e, 3, 1);
    koma_setting_set(k, "game.folder", folder.text);
    e.textures[0] = koma_texture_load(k, "a.png");
    assert_same(koma_texture_load(k, "a.png"), e.textures[0]);
    easel_shoot(&e, first_texture);
    assert_picture(&e, "R..");

    save_png(&folder, 2, 'G');
    koma_hook_run(k, KOMA_ON_ASSET_CHANGED, "a.png");
    easel_shoot(&e, first_texture);
    assert_picture(&e, "GG.");

    koma_path path = koma_path_join(folder.text, "a.png");
    assert_true(koma_file_write(path.text, "\x89PNG", 4, NULL));
    koma_assets_poll(k);
    easel_shoot(&e, first_texture);
    assert_picture(&e, "GG.");
    assert_contains(e.rig.log, "keeping the old picture");

    assert_int_equal(koma_texture_load(k, "missing.png").key, 0);
    assert_contains(koma_last_error(k), "missing.png");
    easel_stop(&e);
    koma_file_remove(folder.text, NULL);
}

TEST(an_update_changes_only_its_area) {
    easel e;
    koma_engine *k = easel_start(&e, 3, 2);
    e.textures[0] = easel_texture(k, 3, "RRRRRR");
    koma_color pixels[] = {ink('G'), ink('B')};
    assert_true(koma_texture_update(k, e.textures[0], (koma_area){1, 0, 1, 2}, pixels));
    assert_false(koma_texture_update(k, e.textures[0], (koma_area){2, 0, 2, 1}, pixels));
    assert_contains(e.rig.log, "outside a texture of 3x2");
    easel_shoot(&e, first_texture);
    assert_picture(&e, "RGR RBR");
    easel_stop(&e);
}

TEST(a_freed_handle_stays_stale_when_its_place_is_reused) {
    easel e;
    koma_engine *k = easel_start(&e, 1, 1);
    e.textures[0] = easel_texture(k, 1, "R");
    koma_texture_free(k, e.textures[0]);
    assert_true(koma_texture_exists(k, easel_texture(k, 1, "G")));
    assert_false(koma_texture_exists(k, e.textures[0]));
    easel_shoot(&e, first_texture);
    assert_picture(&e, ".");
    assert_contains(e.rig.log, "koma_draw_sprite with a texture that was freed");
    easel_stop(&e);
}

static void make_two(koma_engine *k, void *state, void *data) {
    (void)data;
    koma_texture *handles = state;
    handles[0] = easel_texture(k, 1, "R");
    handles[1] = koma_texture_create(k, &(koma_texture_desc){.name = "b", .width = 1, .height = 1});
}

static void free_first(koma_engine *k, void *state, void *data) {
    (void)data;
    koma_texture_free(k, *(koma_texture *)state);
}

static const koma_plugin maker = {KOMA_ABI, "maker", .state_size = 2 * sizeof(koma_texture),
                                  .start = make_two, .stop = free_first};

static void start_maker(koma_engine *k, koma_texture handles[2]) {
    assert_true(koma_plugin_start(k, &maker));
    memcpy(handles, koma_plugin_state(k, &maker, KOMA_ANY_WORLD, __func__), maker.state_size);
}

TEST(handles_do_not_depend_on_other_plugins_or_on_restarts) {
    koma_texture alone[2], again[2];
    easel e;
    start_maker(easel_start(&e, 1, 1), alone);
    easel_stop(&e);

    koma_engine *k = easel_start(&e, 1, 1);
    easel_texture(k, 1, "B");
    for (int i = 0; i < 3; i++) {
        start_maker(k, again);
        assert_memory_equal(again, alone, sizeof alone);
        assert_int_equal(koma_draw_measure(k).textures, 3);
        assert_true(koma_plugin_stop(k, "maker"));
    }
    easel_stop(&e);
}

TEST(impossible_textures_are_refused_with_the_reason) {
    easel e;
    koma_engine *k = easel_start(&e, 1, 1);
    assert_int_equal(koma_texture_create(k, &(koma_texture_desc){.width = 0}).key, 0);
    koma_texture_desc huge = {.width = 99999, .height = 1};
    assert_int_equal(koma_texture_create(k, &huge).key, 0);
    assert_contains(koma_last_error(k), "99999");
    assert_int_equal(koma_draw_measure(k).textures, 0);
    easel_stop(&e);
}

// Draws one more pixel into the texture with each frame.
static void trail(koma_engine *k, easel *e) {
    koma_draw_push(k);
    koma_draw_target(k, e->textures[0]);
    koma_draw_rect(k, koma_xywh(*(const float *)e->user, 0, 1, 1), ink('G'));
    koma_draw_pop(k);
    first_texture(k, e);
}

static void check_trail(bool per_frame, const char *rows) {
    easel e;
    koma_engine *k = easel_start(&e, 3, 1);
    e.textures[0] = koma_texture_create(
        k, &(koma_texture_desc){.width = 3, .height = 1, .per_frame = per_frame});
    e.user = &(float){0};
    easel_shoot(&e, trail);
    e.user = &(float){1};
    koma_render(k);
    e.user = &(float){2};
    easel_shoot(&e, trail);
    assert_picture(&e, rows);
    easel_shoot(&e, first_texture);
    assert_picture(&e, per_frame ? "..." : rows);
    easel_stop(&e);
}

TEST(a_target_keeps_even_the_frames_that_nobody_captured) { check_trail(false, "GGG"); }
TEST(a_per_frame_target_starts_each_frame_clear) { check_trail(true, "..G"); }

static void nested(koma_engine *k, void *user) {
    easel *e = user;
    koma_draw_rect(k, koma_xywh(0, 0, 1, 1), ink('R'));
    koma_draw_push(k);
    koma_draw_target(k, e->textures[1]);
    koma_draw_clear(k, koma_rgba(0xffffff80));
    koma_draw_pop(k);
    koma_draw_sprite(k, e->textures[1], koma_xy(1, 0), NULL);
    first_texture(k, e);
}

static void over_blue(koma_engine *k, easel *e) {
    koma_draw_clear(k, ink('B'));
    first_texture(k, e);
}

TEST(painting_goes_through_nested_targets_and_keeps_translucency) {
    easel e;
    koma_engine *k = easel_start(&e, 3, 1);
    e.textures[0] = easel_texture(k, 3, "---");
    e.textures[1] =
        koma_texture_create(k, &(koma_texture_desc){.width = 1, .height = 1, .per_frame = true});
    assert_true(koma_texture_paint(k, e.textures[0], nested, &e));
    assert_contains(e.rig.log, "to draw a texture into itself");
    easel_shoot(&e, over_blue);
    assert_picture(&e, "R?B");
    assert_int_equal(easel_pixel(&e, 1, 0), 0x8080ff);
    easel_stop(&e);
}

static void free_and_shrink(koma_engine *k, easel *e) {
    koma_texture_desc desc = {.name = "target", .width = 9, .height = 9};
    first_texture(k, e);
    koma_draw_target(k, koma_texture_create(k, &desc));
    koma_draw_clear(k, ink('R'));
    desc.width = desc.height = 1;
    koma_texture_create(k, &desc);
    koma_texture_free(k, e->textures[0]);
}

TEST(a_texture_may_go_or_shrink_in_the_middle_of_a_frame) {
    easel e;
    e.textures[0] = easel_texture(easel_start(&e, 1, 1), 1, "R");
    easel_shoot(&e, free_and_shrink);
    assert_picture(&e, ".");
    assert_string_equal(e.rig.log, "");
    easel_stop(&e);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_follows_its_file_and_outlasts_a_broken_save),
        cmocka_unit_test(an_update_changes_only_its_area),
        cmocka_unit_test(a_freed_handle_stays_stale_when_its_place_is_reused),
        cmocka_unit_test(handles_do_not_depend_on_other_plugins_or_on_restarts),
        cmocka_unit_test(impossible_textures_are_refused_with_the_reason),
        cmocka_unit_test(a_target_keeps_even_the_frames_that_nobody_captured),
        cmocka_unit_test(a_per_frame_target_starts_each_frame_clear),
        cmocka_unit_test(painting_goes_through_nested_targets_and_keeps_translucency),
        cmocka_unit_test(a_texture_may_go_or_shrink_in_the_middle_of_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
