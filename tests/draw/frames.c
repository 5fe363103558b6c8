// Whole frames: scaling, the overlay, captures, the renderer service and running out of memory.
#include "easel.h"

static void two_dots(koma_engine *k, easel *e) {
    (void)e;
    koma_draw_layer(k, 100);
    koma_draw_rect(k, koma_xywh(0, 0, 1, 1), ink('R'));
    koma_draw_rect(k, koma_xywh(1, 0, 1, 1), ink('G'));
    koma_draw_camera(k, &(koma_camera){.center = {50, 50}});
    koma_draw_clip(k, koma_xywh(0, 0, 0, 0));
}

static void corner(koma_engine *k, easel *e) {
    (void)e;
    koma_draw_rect(k, koma_xywh(koma_draw_size(k).x - 1, 0, 1, 1), ink('W'));
}

TEST(the_overlay_is_in_window_pixels_with_its_own_pen) {
    easel e;
    koma_engine *k = easel_start(&e, 2, 1);
    e.overlay = corner;
    easel_shoot(&e, two_dots);
    assert_picture(&e, "RW");
    koma_setting_set(k, "window.scale", "2");
    easel_shoot(&e, two_dots);
    assert_picture(&e, "RRGW RRGG");
    easel_capture(&e, KOMA_CAPTURE_GAME);
    assert_picture(&e, "RG");
    koma_setting_set(k, "window.scaling", "none");
    easel_shoot(&e, two_dots);
    assert_picture(&e, "RG.W ....");
    easel_stop(&e);
}

static void check_fit(int scaling, int width, int height, koma_area game) {
    koma_window_settings settings = {.width = 320, .height = 180, .scaling = scaling};
    koma_window_view view = koma_window_fit(&settings, width, height, 2);
    assert_memory_equal(&view.game, &game, sizeof game);
    koma_vec2 end = {(float)(game.x + game.width), (float)(game.y + game.height)};
    koma_vec2 logical = koma_window_to_logical(&view, end);
    assert_float_equal(logical.x, scaling == KOMA_SCALING_NONE ? (float)width : 320, 1e-3);
    assert_float_equal(logical.y, scaling == KOMA_SCALING_NONE ? (float)height : 180, 1e-3);
    assert_float_equal(koma_window_to_pixel(&view, koma_xy(0, 0)).y, (float)game.y, 1e-3);
}

TEST(scaling_places_the_game_and_points_map_through_it) {
    check_fit(KOMA_SCALING_INTEGER, 1000, 700, (koma_area){20, 80, 960, 540});
    check_fit(KOMA_SCALING_INTEGER, 160, 100, (koma_area){0, 5, 160, 90});
    check_fit(KOMA_SCALING_LETTERBOX, 800, 600, (koma_area){0, 75, 800, 450});
    check_fit(KOMA_SCALING_LETTERBOX, 3440, 1440, (koma_area){440, 0, 2560, 1440});
    check_fit(KOMA_SCALING_NONE, 801, 603, (koma_area){0, 0, 801, 603});
}

static void assert_saved(const char *path, int width) {
    koma_image image;
    assert_true(koma_image_load(&image, NULL, path, NULL));
    assert_int_equal(image.width, width);
    assert_memory_equal(image.pixels, "\xff\0\0\xff", 4);
    koma_image_free(&image, NULL);
}

static void press_screenshot(koma_engine *k, easel *e) {
    e->overlay = NULL;
    assert_true(koma_command_run(k, "screenshot"));
}

TEST(screenshots_come_from_the_command_an_overlay_and_the_last_frame) {
    easel e;
    koma_engine *k = easel_start(&e, 2, 1);
    e.game = two_dots;
    assert_true(koma_command_run(k, "screenshot"));
    e.overlay = press_screenshot;
    rig_steps(&e.rig, 2);
    koma_path path;
    assert_true(koma_user_path(k, "screenshots/0002.png", &path, NULL));
    assert_saved(path.text, 2);

    koma_setting_set(k, "window.density", "2");
    koma_setting_set(k, "draw.screenshot", path.text);
    assert_int_equal(koma_finish(k), 0);
    assert_saved(path.text, 4);
    easel_stop(&e);
}

TEST(a_screenshot_that_cannot_be_saved_fails_the_run) {
    easel e;
    koma_engine *k = easel_start(&e, 2, 1);
    koma_setting_set(k, "draw.screenshot", SOURCE_DIR "/LICENSE/shot.png");
    assert_int_equal(koma_finish(k), 1);
    assert_contains(e.rig.log, "LICENSE/shot.png");
    easel_stop(&e);
}

static void draw_in_tick(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    koma_draw_text(k, koma_xy(0, 0), "no");
}

static void unbalanced(koma_engine *k, easel *e) {
    (void)e;
    koma_draw_pop(k);
    for (int i = 0; i < 40; i++) koma_draw_push(k);
    koma_draw_sprite(k, (koma_texture){0}, koma_xy(0, 0), NULL);
}

TEST(misuse_is_reported_by_name) {
    easel e;
    koma_engine *k = easel_start(&e, 1, 1);
    koma_draw_clear(k, ink('R'));
    assert_contains(e.rig.log, "koma_draw_clear outside a draw");
    koma_hook_add(k, KOMA_ON_TICK, draw_in_tick, NULL, 0);
    rig_ticks(&e.rig, 1);
    assert_contains(e.rig.log, "koma_draw_text");
    easel_shoot(&e, unbalanced);
    assert_contains(e.rig.log, "koma_draw_pop with nothing pushed");
    assert_contains(e.rig.log, "more than 32 deep");
    assert_contains(e.rig.log, "a zeroed texture");
    easel_stop(&e);
}

static void busy_frame(koma_engine *k, easel *e) {
    koma_draw_push(k);
    koma_draw_target(k, e->textures[1]);
    koma_draw_circle(k, koma_xy(2, 2), 2, ink('R'));
    koma_draw_pop(k);
    for (int i = 0; i < 100; i++) {
        koma_draw_layer(k, i * 7 % 10);
        koma_draw_sprite(k, e->textures[i % 2], koma_xy(1, 1), NULL);
    }
    koma_draw_text(k, koma_xy(0, 0), "%300d", 1);
}

static void run_busy_frames(easel *e, size_t fail_after) {
    koma_engine *k = easel_start(e, 8, 8);
    koma_setting_set(k, "window.scale", "2");
    e->rig.fail_at = fail_after ? e->rig.allocations + fail_after : 0;
    e->textures[0] = easel_texture(k, 1, "R");
    e->textures[1] = koma_texture_create(
        k, &(koma_texture_desc){.name = "t", .width = 4, .height = 4, .per_frame = true});
    e->game = busy_frame;
    koma_draw_capture(k, KOMA_CAPTURE_WINDOW, &e->shot);
}

TEST(a_warm_frame_allocates_nothing) {
    easel e;
    run_busy_frames(&e, 0);
    size_t before = e.rig.allocations;
    for (int i = 0; i < 3; i++) koma_render(e.rig.k);
    assert_int_equal(e.rig.allocations, before);
    easel_stop(&e);
}

TEST(each_allocation_may_fail_and_is_reported) {
    for (size_t n = 1;; n++) {
        easel e;
        run_busy_frames(&e, n);
        bool failed = e.rig.allocations >= e.rig.fail_at;
        if (failed) assert_contains(e.rig.log, "memory");
        easel_stop(&e);
        if (!failed) break;
    }
}

static void many_sprites(koma_engine *k, easel *e) {
    for (int i = 0; i < 1000; i++) koma_draw_sprite(k, e->textures[0], koma_xy((float)i, 0), NULL);
}

static void log_list(koma_engine *k, const koma_draw_list *list) {
    koma_log(k, KOMA_LOG_INFO, "%zu quads in %zu batch", list->quad_count,
             list->passes[0].batch_count);
}

TEST(a_renderer_can_be_replaced_and_gets_one_culled_batch) {
    static const koma_renderer mine = {KOMA_PROVIDES(koma_renderer), .submit = log_list};
    easel e;
    koma_engine *k = easel_start(&e, 100, 1);
    e.textures[0] = easel_texture(k, 1, "R");
    e.game = many_sprites;
    koma_service_add(k, &mine.service);
    koma_render(k);
    assert_string_equal(e.rig.log, "100 quads in 1 batch\n");
    easel_stop(&e);
}

static void paint_and_show(koma_engine *k, easel *e) {
    koma_draw_push(k);
    koma_draw_target(k, e->textures[0]);
    koma_draw_rect(k, koma_xywh((float)koma_tick_number(k) - 1, 0, 1, 1), ink('G'));
    koma_draw_pop(k);
    koma_draw_sprite(k, e->textures[0], koma_xy(0, 0), NULL);
    if (koma_tick_number(k) == 2) koma_draw_sprite(k, e->textures[1], koma_xy(0, 0), NULL);
}

TEST(unpaced_headless_frames_skip_the_list_but_keep_textures_checks_and_captures) {
    easel e;
    koma_engine *k =
        easel_open(&e, koma_headless_plugin(),
                   KOMA_NAMES("window.width=4", "window.height=1", "loop.realtime=off"));
    e.textures[0] = easel_texture(k, 4, "RRRR");
    rig_steps(&e.rig, 1);
    e.game = paint_and_show;
    rig_steps(&e.rig, 2);
    assert_int_equal(koma_loop_measure(k).draws, 3);
    assert_int_equal(koma_draw_measure(k).quads, 0);
    assert_contains(e.rig.log, "a zeroed texture");
    easel_capture(&e, KOMA_CAPTURE_GAME);
    static const uint8_t greens[] = {0, 255, 255, 0};
    for (size_t x = 0; x < 4; x++) assert_int_equal(e.shot.pixels[x * 4 + 1], greens[x]);

    e.game = many_sprites;
    rig_steps(&e.rig, 64);
    assert_int_equal(koma_draw_measure(k).quads, 4);
    static const koma_renderer watcher = {KOMA_WRAPS(koma_renderer), .submit = log_list};
    koma_service_add(k, &watcher.service);
    rig_steps(&e.rig, 1);
    assert_contains(e.rig.log, "4 quads in 1 batch");
    easel_stop(&e);
}

TEST(the_headless_clipboard_holds_what_was_copied) {
    easel e;
    koma_engine *k = easel_start(&e, 1, 1);
    assert_string_equal(koma_window_clipboard(k), "");
    assert_true(koma_window_copy(k, "héllo"));
    assert_string_equal(koma_window_clipboard(k), "héllo");
    easel_stop(&e);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_overlay_is_in_window_pixels_with_its_own_pen),
        cmocka_unit_test(scaling_places_the_game_and_points_map_through_it),
        cmocka_unit_test(screenshots_come_from_the_command_an_overlay_and_the_last_frame),
        cmocka_unit_test(a_screenshot_that_cannot_be_saved_fails_the_run),
        cmocka_unit_test(misuse_is_reported_by_name),
        cmocka_unit_test(a_warm_frame_allocates_nothing),
        cmocka_unit_test(each_allocation_may_fail_and_is_reported),
        cmocka_unit_test(a_renderer_can_be_replaced_and_gets_one_culled_batch),
        cmocka_unit_test(
            unpaced_headless_frames_skip_the_list_but_keep_textures_checks_and_captures),
        cmocka_unit_test(the_headless_clipboard_holds_what_was_copied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
