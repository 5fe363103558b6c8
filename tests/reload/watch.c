// Following a library's file and the assets.
#include "session.h"

#define GAME "game" KOMA_LIBRARY_SUFFIX

// Writes over the file in place, as cp does: `percent` of a library, and then blanks if `padded`.
static void install(const char *path, const char *name, size_t percent, bool padded) {
    koma_bytes bytes;
    assert_true(koma_file_read(NULL, library(name).text, 1 << 26, &bytes, NULL));
    size_t size = bytes.size * percent / 100;
    memset(bytes.data + size, 0, bytes.size - size);
    // Two builds may be of one size, and the clock of a file system is coarse.
    for (int64_t before = koma_file_stat(path).modified_ns;
         koma_file_stat(path).modified_ns == before;) {
        FILE *file = koma_file_open(path, "wb", NULL);
        fwrite(bytes.data, 1, padded ? bytes.size : size, file);
        fclose(file);
    }
    koma_free(NULL, bytes.data);
}

static koma_path watch(session *s, const char *folder) {
    koma_path path = scratch_path(koma_path_join(folder, GAME).text);
    install(path.text, "first", 100, false);
    if (!session_try(s, path.text, KOMA_NAMES("--watch"))) fail_msg("%s", s->rig.error.message);
    return path;
}

static bool count_entry(void *count, const char *name) {
    (void)name;
    return ++*(int *)count;
}

static int entries_in(const char *folder) {
    int count = 0;
    koma_folder_list(folder, count_entry, &count, NULL);
    return count;
}

TEST(the_second_frame_after_a_library_is_written_is_on_new_code) {
    session s;
    koma_path path = watch(&s, "quick");
    play(&s, 10);
    install(path.text, "second", 100, false);
    play(&s, 2);
    assert_int_equal(field(&s, "total"), 11 + 10);
    play(&s, 100);
    assert_int_equal(koma_reload_measure(s.k).count, 1);
    session_stop(&s);
}

TEST(a_half_written_library_is_refused_until_it_is_whole) {
    session s;
    koma_path path = watch(&s, "half");
    int steps = 0;
    for (size_t percent = 0; percent < 100; percent += 9, steps += 3) {
        install(path.text, "second", percent, percent % 2);
        play(&s, 3);
        assert_outcome(&s, KOMA_RELOAD_REFUSED, GAME ": cannot load");
    }
    assert_int_equal(field(&s, "total"), steps);
    install(path.text, "second", 100, false);
    play(&s, 3);
    assert_outcome(&s, KOMA_RELOAD_KEPT, "kept");
    session_stop(&s);
}

TEST(an_error_is_shown_in_the_window_until_it_is_put_right) {
    session s;
    koma_path path = watch(&s, "shown");
    play(&s, 1);
    koma_image image;
    koma_draw_capture(s.k, KOMA_CAPTURE_WINDOW, &image);
    koma_image_free(&image, koma_engine_allocator(s.k));
    size_t plain = koma_draw_measure(s.k).quads;
    for (size_t percent = 50; percent <= 100; percent += 50) {
        install(path.text, "second", percent, false);
        play(&s, 600);
        koma_draw_capture(s.k, KOMA_CAPTURE_WINDOW, &image);
        koma_image_free(&image, koma_engine_allocator(s.k));
        assert_int_equal(koma_draw_measure(s.k).quads > plain + 20, percent == 50);
    }
    session_stop(&s);
}

TEST(copies_that_a_killed_process_left_do_no_harm) {
    session s;
    install(scratch_path("killed/" GAME ".1-1.live").text, "faulty", 100, false);
    install(scratch_path("killed/" GAME ".1-2.live").text, "faulty", 50, false);
    koma_path path = watch(&s, "killed");
    play(&s, 1);
    install(path.text, "second", 100, false);
    play(&s, 2);
    assert_int_equal(field(&s, "total"), 12);
    session_stop(&s);
}

TEST(a_changed_picture_is_loaded_again_unless_it_is_broken) {
    session s;
    koma_image image;
    watch(&s, "art");
    for (int width = 4; width <= 400; width *= 100) {
        assert_true(koma_image_create(&image, NULL, width, 4, NULL));
        assert_true(koma_image_save(&image, NULL, scratch_path("art/ship.png").text, NULL));
        koma_image_free(&image, NULL);
        for (int i = 0; i < 100000 && width > 4 && !strstr(s.rig.log, "Reloaded ship.png"); i++)
            play(&s, 1);
        assert_int_equal(koma_sprite_sheet(s.k, koma_sprite_load(s.k, "ship.png"))->frames[0].width,
                         width);
    }
    s.rig.log[0] = '\0';
    scratch_write("art/ship.png", "no picture");
    for (int i = 0; i < 100000 && !s.rig.log[0]; i++) play(&s, 1);
    assert_contains(s.rig.log, "ship.png");
    assert_null(strstr(s.rig.log, "Reloaded"));
    session_stop(&s);
}

#ifdef __linux__
enum { LISTS_OPEN_FILES = 1 };
#else
enum { LISTS_OPEN_FILES = 0 };
#endif

TEST(a_thousand_reloads_leak_no_memory_or_file) {
    static const char *const builds[] = {"second", "grown", "faulty", "first"};
    session s;
    for (size_t i = 0; i < KOMA_COUNT(builds); i++)
        install(scratch_path(koma_path_format("many/%zu/" GAME, i).text).text, builds[i], 100,
                false);
    session_start(&s, "first", KOMA_NAMES("--set", "subject.task=durable"));
    size_t live = 0;
    int open_files = 0;
    for (int i = 0; i < 1000; i++) {
        koma_path path = scratch_path(koma_path_format("many/%d/" GAME, i % 4).text);
        koma_reload_file(s.k, path.text, i % 100 == 1 ? KOMA_RELOAD_RERUN : KOMA_RELOAD_AUTO);
        play(&s, 1);
        if (i != 199) continue;
        live = s.rig.live;
        if (LISTS_OPEN_FILES) open_files = entries_in("/proc/self/fd");
    }
    assert_int_equal(koma_reload_measure(s.k).count, 1000 + 250);
    assert_int_equal(koma_task_count(s.k), 1);
    assert_int_equal(s.rig.live, live);
    if (LISTS_OPEN_FILES) assert_int_equal(entries_in("/proc/self/fd"), open_files);
    session_stop(&s);
    for (int i = 0; i < 4; i++)
        assert_int_equal(entries_in(scratch_path(koma_path_format("many/%d", i).text).text), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_second_frame_after_a_library_is_written_is_on_new_code),
        cmocka_unit_test(a_half_written_library_is_refused_until_it_is_whole),
        cmocka_unit_test(an_error_is_shown_in_the_window_until_it_is_put_right),
        cmocka_unit_test(copies_that_a_killed_process_left_do_no_harm),
        cmocka_unit_test(a_changed_picture_is_loaded_again_unless_it_is_broken),
        cmocka_unit_test(a_thousand_reloads_leak_no_memory_or_file),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
