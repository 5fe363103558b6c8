// The example add-ons, loaded from their libraries.
#include "session.h"

#include <breakout.h>

#define BUNDLED(name) BUILD_DIR "/lib/koma/" name KOMA_LIBRARY_SUFFIX
#define ADDON(name) BUILD_DIR "/lib/addon_" name KOMA_LIBRARY_SUFFIX

static koma_engine *start_with(session *s, const char *game, const char *const *options) {
    if (!session_try(s, game, options)) fail_msg("%s", s->rig.error.message);
    return s->k;
}

static void note_seeker(koma_engine *k, void *count, void *arg) {
    const breakout_moment *moment = arg;
    if (moment->kind == BREAKOUT_CATCH && moment->power == koma_name_key("Seeker"))
        count_call(k, count, NULL);
}

TEST(breakout_gains_a_brick_and_a_power_up_that_survive_reloads) {
    session s;
    int seekers = 0;
    koma_engine *k =
        start_with(&s, BUNDLED("breakout"),
                   KOMA_NAMES("--with", ADDON("storm"), "--set", "breakout.autoplay=true", "--set",
                              "game.folder=" SOURCE_DIR "/examples/breakout"));
    koma_hook_add(k, BREAKOUT_ON_MOMENT, note_seeker, &seekers, 0);
    play(&s, 1);
    for (int i = 0; i < 60000 && !(seekers && field_of(&s, "storm", "bolts")); i++) koma_tick(k);
    assert_true(seekers > 0 && field_of(&s, "storm", "bolts") > 0);

    uint64_t hash = koma_state_hash(k);
    assert_true(koma_reload_file(k, ADDON("storm"), KOMA_RELOAD_RERUN));
    assert_outcome(&s, KOMA_RELOAD_RERAN, "Nothing differs");
    assert_int_equal(koma_state_hash(k), hash);
    int32_t bolts = field_of(&s, "storm", "bolts");
    assert_true(koma_reload_file(k, BUNDLED("breakout"), KOMA_RELOAD_AUTO));
    assert_outcome(&s, KOMA_RELOAD_KEPT, "kept the state");
    assert_int_equal(field_of(&s, "storm", "bolts"), bolts);
    play(&s, 600);
    assert_outcome(&s, KOMA_RELOAD_KEPT, "kept the state");
    assert_int_equal(koma_misuse_count(k), 0);
    session_stop(&s);
}

TEST(a_game_loads_qoi_pictures_and_a_cut_one_is_refused) {
    // One chunk of each kind: RGBA, a difference, luma, RGB, an index and a run.
    static const uint8_t file[] = {'q', 'o', 'i',  'f',  0,  0,  0,  7,    0,    0,    0,    1,
                                   4,   0,   0xff, 10,   20, 30, 40, 0x79, 0xa5, 0x97, 0xfe, 1,
                                   2,   3,   12,   0xc1, 0,  0,  0,  0,    0,    0,    0,    1};
    static const uint8_t pixels[] = {10, 20, 30, 40, 11, 20, 29, 40, 17, 25, 33, 40, 1,  2,
                                     3,  40, 10, 20, 30, 40, 10, 20, 30, 40, 10, 20, 30, 40};
    session s;
    koma_engine *k = start_with(&s, BUNDLED("hello"), KOMA_NAMES("--with", ADDON("qoi")));
    koma_path path = scratch_path("dots.qoi");
    for (size_t size = 0; size < sizeof file; size++) {
        assert_true(koma_file_write(path.text, file, size, NULL));
        assert_int_equal(koma_sprite_load(k, path.text).id, 0);
    }
    assert_contains(koma_last_error(k), "it ends in row 0");
    assert_true(koma_file_write(path.text, file, sizeof file, NULL));
    const koma_sheet *sheet = koma_sprite_sheet(k, koma_sprite_load(k, path.text));
    assert_memory_equal(sheet->frames[0].image.pixels, pixels, sizeof pixels);
    session_stop(&s);
}

static void fill_white(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    koma_draw_clear(k, koma_rgb(0xffffff));
}

static int dark_rows(koma_engine *k) {
    koma_image image;
    assert_true(koma_draw_capture(k, KOMA_CAPTURE_WINDOW, &image));
    int count = 0;
    for (int y = 0; y < image.height; y++)
        count += koma_image_at(&image, image.width / 2, y)[0] < 200;
    koma_image_free(&image, koma_engine_allocator(k));
    return count;
}

TEST(the_wrapped_renderer_draws_lines_until_it_is_switched_off) {
    session s;
    koma_engine *k =
        start_with(&s, BUNDLED("hello"),
                   KOMA_NAMES("--with", (ADDON("scanlines")), "--set", "window.scale=2"));
    koma_hook_add(k, KOMA_ON_DRAW, fill_white, NULL, 1);
    assert_int_equal(dark_rows(k), koma_window_measure(k).logical_height);
    assert_true(koma_command_run(k, "plugin off scanlines"));
    assert_int_equal(dark_rows(k), 0);
    session_stop(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(breakout_gains_a_brick_and_a_power_up_that_survive_reloads),
        cmocka_unit_test(a_game_loads_qoi_pictures_and_a_cut_one_is_refused),
        cmocka_unit_test(the_wrapped_renderer_draws_lines_until_it_is_switched_off),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
