// A real window, in a virtual display of the test's own.
#include "easel.h"
#include "sdl_test.h"

#include <unistd.h>

enum { WIDTH = 96, HEIGHT = 64 };

static koma_engine *open_small(easel *e, const koma_plugin *platform, const char *renderer) {
    return easel_open(e, platform,
                      KOMA_NAMES("window.width=96", "window.height=64", "window.scale=2",
                                 "window.vsync=false", "window.title=Test", renderer));
}

static const char *renderer_name(koma_engine *k) {
    return KOMA_SERVICE(k, koma_renderer, describe)->describe(k);
}

static void make_textures(easel *e) {
    koma_color pixels[12 * 12];
    uint32_t seed = 9;
    for (size_t i = 0; i < KOMA_COUNT(pixels); i++) pixels[i] = roll_color(&seed);
    for (int i = 0; i < 3; i++) {
        koma_texture_desc desc = {.width = 12, .height = 12, .smooth = i == 1, .per_frame = i == 2};
        desc.pixels = desc.per_frame ? NULL : pixels;
        e->textures[i] = koma_texture_create(e->rig.k, &desc);
    }
}

static void random_thing(koma_engine *k, const easel *e, uint32_t *seed, int kind) {
    koma_vec2 at = roll_point(seed, -4, WIDTH), other = roll_point(seed, 0, HEIGHT);
    koma_color color = roll_color(seed);
    koma_sprite_style style = {.tint = color, .flip_x = *seed & 256, .flip_y = *seed & 512};
    if (kind == 1) style.flash = roll_color(seed);
    if (kind == 2) style.scale = koma_xy(2, 3);
    if (kind == 3) style.angle = other.x;
    koma_vertex mesh[] = {
        {at, color, {0, 0}}, {other, ink('W'), {12, 0}}, {{9, 9}, ink('G'), {0, 12}}};
    if (kind < 4) koma_draw_sprite(k, e->textures[(int)roll(seed, 0, 2.99f)], at, &style);
    if (kind == 4) koma_draw_circle(k, at, other.x / 4, color);
    if (kind == 5) koma_draw_rect_outline(k, koma_xywh(at.x, at.y, other.x, other.y), 2, color);
    if (kind == 6) koma_draw_line(k, at, other, 2, color);
    if (kind == 7) koma_draw_text_styled(k, at, &(koma_text_style){.color = color}, "Koma é");
    if (kind == 8) koma_draw_triangles(k, e->textures[1], mesh, 3);
}

static void random_scene(koma_engine *k, easel *e) {
    uint32_t seed = *(const uint32_t *)e->user;
    koma_draw_push(k);
    koma_draw_target(k, e->textures[2]);
    koma_draw_rect(k, koma_xywh(1, 2, 6, 7), roll_color(&seed));
    koma_draw_pop(k);
    koma_draw_clear(k, koma_rgb(0x406080));
    for (int i = 0; i < 36; i++) {
        koma_draw_push(k);
        koma_draw_blend(k, (koma_blend_mode)roll(&seed, 0, 3.2f));
        koma_draw_layer(k, (int)roll(&seed, 0, 3));
        if (i % 5 == 0) koma_draw_clip(k, koma_xywh(10, 7, 50, 40));
        random_thing(k, e, &seed, i % 9);
        koma_draw_pop(k);
    }
}

static void label(koma_engine *k, easel *e) {
    (void)e;
    koma_draw_text(k, koma_xy(3, 3), "overlay");
}

// The share of pixels in which the two pictures of one scene clearly differ.
static double disagreement(easel *a, easel *b, uint32_t seed) {
    a->user = b->user = &seed;
    a->overlay = b->overlay = label;
    easel_shoot(a, random_scene);
    easel_shoot(b, random_scene);
    a->game = b->game = NULL;
    a->user = b->user = NULL;
    assert_int_equal(a->shot.width, b->shot.width);
    int count = a->shot.width * a->shot.height, differing = 0;
    for (int i = 0; i < count * 4; i += 4) {
        bool differs = false;
        for (int j = i; j < i + 4; j++) differs |= abs(a->shot.pixels[j] - b->shot.pixels[j]) > 6;
        differing += differs;
    }
    return (double)differing / count;
}

static void open_pair(easel *real, easel *headless, const char *renderer) {
    open_small(real, koma_sdl_plugin(), renderer);
    open_small(headless, koma_headless_plugin(), renderer);
    make_textures(real);
    make_textures(headless);
}

// A GPU rounds corners to its own grid, which moves a few pixels on slanting edges.
static void assert_agreement(easel *real, easel *headless, uint32_t seed) {
    double share = disagreement(real, headless, seed);
    if (share > 0.004) fail_msg("seed %u: %.2f%% of the pixels differ", seed, share * 100);
}

static void skip_without_opengl(void) {
    test_rig rig = {0};
    if (!rig_try(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(koma_sdl_plugin()),
                                          .settings = KOMA_NAMES("window.renderer=gpu")}))
        skip();
    rig_stop(&rig);
}

TEST(the_gpu_agrees_with_the_rasteriser_through_updates_resets_and_switches) {
    skip_without_opengl();
    easel real, headless;
    open_pair(&real, &headless, "window.renderer=gpu");
    koma_engine *k = real.rig.k;
    assert_contains(renderer_name(k), "opengl");
    for (uint32_t seed = 0; seed < 12; seed++) {
        assert_agreement(&real, &headless, seed);
        koma_color column[12];
        for (int i = 0; i < 12; i++) column[i] = ink('Y');
        koma_area area = {(int)seed, 0, 1, 12};
        koma_texture_update(k, real.textures[0], area, column);
        koma_texture_update(headless.rig.k, headless.textures[0], area, column);
    }
    SDL_PushEvent(&(SDL_Event){.type = SDL_RENDER_DEVICE_RESET});
    rig_steps(&real.rig, 1);
    assert_agreement(&real, &headless, 20);

    koma_setting_set(k, "window.renderer", "software");
    rig_steps(&real.rig, 1);
    assert_string_equal(renderer_name(k), "software");
    assert_float_equal(disagreement(&real, &headless, 21), 0, 0);
    assert_string_equal(real.rig.log, "");
    easel_stop(&real);
    easel_stop(&headless);
}

static void green(koma_engine *k, easel *e) {
    (void)e;
    koma_draw_clear(k, ink('G'));
}

TEST(with_no_gpu_the_rasteriser_draws_and_follows_a_resize) {
    easel e;
    koma_engine *k = open_small(&e, koma_sdl_plugin(), "window.renderer=auto");
    assert_string_equal(renderer_name(k), "software");
    resize_window(300, 240);
    rig_steps(&e.rig, 1);
    easel_shoot(&e, green);
    assert_int_equal(e.shot.width, 300);
    assert_int_equal(easel_pixel(&e, 5, 24), 0);
    assert_int_equal(easel_pixel(&e, 6, 23), 0);
    assert_int_equal(easel_pixel(&e, 6, 24), 0x00ff00);
    easel_stop(&e);
}

static void note_mouse(koma_engine *k, void *user, void *arg) {
    (void)k;
    const koma_event *event = arg;
    if (event->type == KOMA_EVENT_MOUSE_MOVE) *(koma_event *)user = *event;
}

static void assert_maps(easel *e, sdl_coordinate x, sdl_coordinate y, koma_vec2 logical) {
    koma_event seen = {0};
    rig_steps(&e->rig, 1);
    koma_hook_add(e->rig.k, KOMA_ON_EVENT, note_mouse, &seen, 0);
    SDL_PushEvent(&(SDL_Event){
        .motion = {
            .type = SDL_MOUSEMOTION, .windowID = SDL_GetWindowID(the_window()), .x = x, .y = y}});
    rig_steps(&e->rig, 1);
    koma_hook_remove(e->rig.k, KOMA_ON_EVENT, note_mouse, &seen);
    assert_float_equal(seen.at.x, logical.x, 0.01);
    assert_float_equal(seen.at.y, logical.y, 0.01);
}

TEST(the_mouse_maps_through_each_scaling) {
    easel e;
    koma_engine *k = open_small(&e, koma_sdl_plugin(), "window.renderer=software");
    assert_maps(&e, 20, 10, koma_xy(10, 5));
    resize_window(240, 240);
    assert_maps(&e, 24 + 20, 56 + 10, koma_xy(10, 5));
    koma_setting_set(k, "window.scaling", "letterbox");
    koma_setting_set(k, "window.density", "2");
    assert_maps(&e, 25, 40 + 50, koma_xy(10, 20));
    koma_setting_set(k, "window.scaling", "none");
    assert_maps(&e, 25, 90, koma_xy(25, 90));
    easel_stop(&e);
}

static void slow_draw(koma_engine *k, easel *e) {
    (void)k;
    e->rig.now_ns += 40 * KOMA_MS;
}

TEST(the_title_shows_the_frame_rate_and_a_lower_draw_rate) {
    easel e;
    koma_engine *k = open_small(&e, koma_sdl_plugin(), "window.renderer=software");
    assert_string_equal(SDL_GetWindowTitle(the_window()), "Test");
    koma_setting_set(k, "loop.fps", "60");
    rig_steps(&e.rig, 100);
    assert_string_equal(SDL_GetWindowTitle(the_window()), "Test - 60 FPS");
    e.game = slow_draw;
    rig_steps(&e.rig, 100);
    assert_contains(SDL_GetWindowTitle(the_window()), " drawn)");
    easel_stop(&e);
}

TEST(a_hidden_window_is_not_drawn) {
    easel e;
    koma_engine *k = open_small(&e, koma_sdl_plugin(), "window.renderer=software");
    SDL_HideWindow(the_window());
    rig_steps(&e.rig, 5);
    assert_int_equal(koma_loop_measure(k).draws, 0);
    SDL_ShowWindow(the_window());
    rig_steps(&e.rig, 5);
    assert_true(koma_loop_measure(k).draws > 0);
    assert_true(koma_window_copy(k, "héllo"));
    assert_string_equal(koma_window_clipboard(k), "héllo");
    easel_stop(&e);
}

TEST(with_no_display_the_message_suggests_headless) {
    koma_path display = koma_path_format("%s", getenv("DISPLAY"));
    unsetenv("DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    test_rig rig = {0};
    koma_engine *k = rig_try(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(koma_sdl_plugin())});
    setenv("DISPLAY", display.text, 1);
    koma_engine_destroy(k);
    if (k) skip(); // a desktop that SDL finds without being told
    assert_contains(rig.error.message, "--headless");
}

int main(int argc, char **argv) {
    if (argc == 1) {
        // D-Bus and Mesa keep memory until exit. The rig counts ours.
        setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
        unsetenv("WAYLAND_DISPLAY");
        setenv("SDL_VIDEODRIVER", "x11", 1);
        execlp("xvfb-run", "xvfb-run", "-a", "-s", "-screen 0 640x480x24 -noreset", argv[0],
               "inside", (char *)NULL);
        puts("skipped: xvfb-run is not installed");
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gpu_agrees_with_the_rasteriser_through_updates_resets_and_switches),
        cmocka_unit_test(with_no_gpu_the_rasteriser_draws_and_follows_a_resize),
        cmocka_unit_test(the_mouse_maps_through_each_scaling),
        cmocka_unit_test(the_title_shows_the_frame_rate_and_a_lower_draw_rate),
        cmocka_unit_test(a_hidden_window_is_not_drawn),
        cmocka_unit_test(with_no_display_the_message_suggests_headless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
