// The report, the trace and the overlay, in virtual time.
#include "world.h"

#include <koma/command.h>
#include <koma/draw.h>
#include <koma/file.h>
#include <koma/json.h>
#include <koma/state.h>
#include <koma/stats.h>
#include <koma/window.h>

#include <cJSON.h>
#include <inttypes.h>

#define REPORT BUILD_DIR "/tests/stats/report.json"
#define TRACE BUILD_DIR "/tests/stats/trace.json"

#define STATS_WORLD(w, ...) \
    WORLD(w, .plugins = KOMA_PLUGINS(koma_stats_plugin()), .settings = KOMA_NAMES(__VA_ARGS__))

static koma_json load(const char *path) {
    koma_json json;
    koma_error error;
    if (!koma_json_load(&json, NULL, path, &error)) fail_msg("%s", error.message);
    koma_file_remove(path, NULL);
    return json;
}

static koma_json finish(world *w, const char *path) {
    assert_int_equal(koma_finish(w->k), 0);
    rig_stop(&w->rig);
    return load(path);
}

static const cJSON *member(const cJSON *object, const char *key) {
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!found) fail_msg("there is no \"%s\"", key);
    return found;
}

static double number(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(member(object, key));
}

static const char *text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(member(object, key));
}

// Makes one step that costs `ns` more, and some ordinary ones on each side.
static void hitch(world *w, int64_t *cost_ns, int64_t ns) {
    world_run(w, 1);
    *cost_ns += ns;
    world_step(w);
    if (cost_ns != &w->rig.now_ns) *cost_ns -= ns;
    world_run(w, 1);
}

TEST(the_report_of_a_steady_run_has_its_counts_rates_and_hash) {
    STATS_WORLD(w, "stats.file=" REPORT, "loop.ticks=600");
    w.tick_ns = KOMA_MS;
    w.draw_ns = 2 * KOMA_MS;
    world_run(&w, 20);
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, koma_state_hash(w.k));
    koma_json json = finish(&w, REPORT);
    assert_between(number(json.root, "ticks"), 600, 600);
    assert_between(number(json.root, "draws"), 600, 600);
    assert_between(number(json.root, "skipped_draws"), 0, 0);
    assert_between(number(json.root, "seconds"), 9.98, 10);
    assert_between(number(json.root, "fps"), 59.999, 60.001);
    assert_between(number(json.root, "ticks_per_second"), 59.9, 60.1);
    assert_between(number(json.root, "late_frames"), 0, 0);
    assert_between(number(member(json.root, "frame_ms"), "p99"), 16.666, 16.667);
    assert_string_equal(text(json.root, "state_hash"), hash);
    const cJSON *top = member(json.root, "costs")->child;
    assert_string_equal(text(top, "phase"), "draw");
    assert_between(number(top, "total_ms"), 1200, 1200);
    assert_string_equal(text(top->next, "phase"), "tick");
    assert_between(number(top->next, "total_ms"), 600, 600);
    koma_json_free(&json);
}

static int descending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a < b) - (a > b);
}

TEST(percentiles_of_random_frames_are_within_one_percent) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        enum { FRAMES = 1000 };
        STATS_WORLD(w, "stats.file=" REPORT, "loop.realtime=off");
        koma_rng random = koma_rng_seed(seed);
        double ms[FRAMES], tail_ms = 0;
        world_step(&w);
        for (int i = 0; i < FRAMES; i++) {
            w.draw_ns = random_ns(&random, 1, INT64_C(1000) << seed);
            ms[i] = (double)w.draw_ns / KOMA_MS;
            world_step(&w);
        }
        qsort(ms, FRAMES, sizeof *ms, descending);
        for (int i = 0; i < 10; i++) tail_ms += ms[i] / 10;
        koma_json json = finish(&w, REPORT);
        const cJSON *times = member(json.root, "frame_ms");
        assert_between(number(times, "p50") / ms[499], 0.99, 1.01);
        assert_between(number(times, "p99") / ms[9], 0.99, 1.01);
        assert_between(number(times, "max") / ms[0], 0.9999, 1.0001);
        assert_between(number(json.root, "one_percent_low_fps") * tail_ms, 990, 1010);
        koma_json_free(&json);
    }
}

TEST(a_late_frame_names_what_grew_and_not_what_is_largest) {
    static const char *const phases[] = {"tick", "host", "present", "wait"};
    for (size_t i = 0; i < 2 * KOMA_COUNT(phases); i++) {
        STATS_WORLD(w, "stats.file=" REPORT);
        int64_t *costs_ns[] = {&w.tick_ns, &w.host_ns, &w.monitor.cost_ns, &w.rig.now_ns};
        if (i % 2) world_plug(&w, 60, 0);
        w.draw_ns = 13 * KOMA_MS;
        hitch(&w, costs_ns[i / 2], 11 * KOMA_MS);
        koma_json json = finish(&w, REPORT);
        assert_between(number(json.root, "late_frames"), 1, 1);
        assert_string_equal(text(member(json.root, "worst_late_frame"), "phase"), phases[i / 2]);
        koma_json_free(&json);
    }
}

static void spend_a_millisecond(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    ((world *)user)->rig.now_ns += KOMA_MS;
}

static void run_inner_hook(koma_engine *k, void *user, void *arg) { koma_hook_run(k, user, arg); }

TEST(a_hook_is_not_charged_for_the_hooks_that_it_runs) {
    STATS_WORLD(w, "stats.file=" REPORT);
    koma_hook_add(w.k, "inner", spend_a_millisecond, &w, 0);
    koma_hook_add(w.k, KOMA_ON_TICK, run_inner_hook, "inner", 0);
    world_run(&w, 1);
    koma_json json = finish(&w, REPORT);
    const cJSON *top = member(json.root, "costs")->child;
    assert_string_equal(text(top, "phase"), "inner");
    assert_null(top->next);
    koma_json_free(&json);
}

TEST(more_hooks_than_the_table_holds_are_still_counted) {
    STATS_WORLD(w, "stats.file=" REPORT, "loop.realtime=off");
    for (int i = 0; i < 400; i++) {
        koma_path name = koma_path_format("hook%d", i);
        koma_hook_add(w.k, name.text, spend_a_millisecond, &w, 0);
        koma_hook_run(w.k, name.text, NULL);
    }
    world_step(&w);
    koma_json json = finish(&w, REPORT);
    double total_ms = 0;
    for (const cJSON *row = member(json.root, "costs")->child; row; row = row->next)
        total_ms += number(row, "total_ms");
    assert_between(total_ms, 400, 400);
    koma_json_free(&json);
}

TEST(neither_a_jump_of_the_clock_nor_a_hidden_window_is_a_long_frame) {
    STATS_WORLD(w, "stats.file=" REPORT);
    hitch(&w, &w.rig.now_ns, 3600 * KOMA_SECOND);
    hitch(&w, &w.tick_ns, 3600 * KOMA_SECOND);
    koma_display_set(w.k, (koma_display){.hidden = true});
    world_run(&w, 1);
    koma_display_set(w.k, (koma_display){.hidden = false});
    world_run(&w, 1);
    koma_json json = finish(&w, REPORT);
    assert_between(number(member(json.root, "frame_ms"), "max"), 16, 17);
    assert_between(number(json.root, "seconds"), 5.9, 6.1);
    assert_null(member(json.root, "costs")->child);
    koma_json_free(&json);
}

TEST(the_summary_says_what_made_the_worst_frame_late) {
    STATS_WORLD(w, "stats.summary=on");
    hitch(&w, &w.draw_ns, 40 * KOMA_MS);
    koma_finish(w.k);
    assert_contains(w.rig.log, "FPS (limiter, ticks locked 1:1)");
    assert_contains(w.rig.log, "the worst was 56.7 ms at tick 61: koma draw took 40.0 ms");
    rig_stop(&w.rig);
}

TEST(the_trace_has_each_call_in_microseconds_and_names_stay_text) {
    static char hostile[] = "a\"b\\c\n";
    STATS_WORLD(w, "stats.trace=" TRACE);
    koma_hook_add(w.k, hostile, spend_a_millisecond, &w, 0);
    koma_hook_add(w.k, KOMA_ON_TICK, run_inner_hook, hostile, 0);
    hitch(&w, &w.draw_ns, 30 * KOMA_MS);
    int calls = 0, late = 0, ticks = w.seen.ticks;
    koma_json json = finish(&w, TRACE);
    for (const cJSON *event = json.root->child; event; event = event->next) {
        if (strcmp(text(event, "name"), "koma a\"b\\c\n") == 0) {
            assert_between(number(event, "dur"), 1000, 1000);
            assert_between(number(event, "ts"), calls * 1e6 / 60 - 1, calls * 1e6 / 60 + 15e3);
            calls++;
        } else if (strcmp(text(event, "name"), "late frame") == 0) {
            assert_string_equal(text(member(event, "args"), "cause"), "koma draw");
            late++;
        }
    }
    assert_int_equal(calls, ticks);
    assert_int_equal(late, 1);
    koma_json_free(&json);
}

TEST(a_file_that_cannot_be_written_is_refused_before_the_run) {
    static const char *const settings[] = {"stats.file=" BUILD_DIR "/absent/x.json",
                                           "stats.trace=" BUILD_DIR "/absent/x.json"};
    for (size_t i = 0; i < KOMA_COUNT(settings); i++) {
        test_rig rig = {0};
        assert_null(rig_try(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(koma_stats_plugin()),
                                                     .settings = KOMA_NAMES(settings[i])}));
        assert_contains(rig.error.message, "absent/x.json");
        rig_stop(&rig);
    }
}

TEST(switched_off_it_allocates_nothing_and_switched_on_nothing_once_warm) {
    STATS_WORLD(w, "loop.seed=1");
    size_t allocations = w.rig.allocations;
    world_run(&w, 1);
    assert_int_equal(w.rig.allocations, allocations);
    world_set(&w, "stats.trace", TRACE);
    world_run(&w, 1);
    allocations = w.rig.allocations;
    world_run(&w, 1);
    assert_int_equal(w.rig.allocations, allocations);
    koma_json json = finish(&w, TRACE);
    koma_json_free(&json);
}

TEST(running_out_of_memory_anywhere_is_reported_and_leaks_nothing) {
    for (size_t fail_at = 1;; fail_at++) {
        test_rig rig = {.fail_at = fail_at};
        if (rig_try(&rig, (koma_engine_desc){
                              .plugins = KOMA_PLUGINS(koma_stats_plugin()),
                              .settings = KOMA_NAMES("stats.file=" REPORT, "stats.trace=" TRACE,
                                                     "stats.overlay=on", "loop.ticks=3")}))
            koma_run(rig.k);
        else
            assert_contains(rig.error.message, "memory");
        rig_stop(&rig);
        if (rig.allocations < fail_at) break;
    }
}

static void add_many_lines(koma_engine *k, void *user, void *arg) {
    (void)k;
    koma_stats_page *page = arg;
    int *lines = user;
    for (*lines = 1; page->line(page, "line %d", *lines);) ++*lines;
}

static int lit_pixels(koma_engine *k) {
    koma_image image;
    assert_true(koma_draw_capture(k, KOMA_CAPTURE_WINDOW, &image));
    const uint8_t *bytes = (const uint8_t *)image.pixels;
    int lit = 0;
    for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++)
        lit += bytes[4 * i + 1] > 128;
    koma_image_free(&image, koma_engine_allocator(k));
    return lit;
}

TEST(the_command_shows_and_hides_an_overlay_that_others_add_lines_to) {
    WORLD(w,
          .plugins = KOMA_PLUGINS(koma_stats_plugin(), koma_draw_plugin(), koma_headless_plugin()));
    int lines = 0;
    koma_hook_add(w.k, KOMA_ON_STATS, add_many_lines, &lines, 0);
    assert_string_equal(koma_command_find(w.k, "stats")->key, "F3");
    world_run(&w, 0.1);
    assert_int_equal(lines + lit_pixels(w.k), 0);

    assert_true(koma_command_run(w.k, "stats"));
    world_run(&w, 0.1);
    assert_between(lit_pixels(w.k), 1000, 100000);
    assert_between(lines, 10, 32);
    assert_true(koma_command_run(w.k, "stats"));
    world_run(&w, 0.1);
    assert_int_equal(lit_pixels(w.k), 0);
    assert_int_equal(koma_misuse_count(w.k), 0);
    rig_stop(&w.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_report_of_a_steady_run_has_its_counts_rates_and_hash),
        cmocka_unit_test(percentiles_of_random_frames_are_within_one_percent),
        cmocka_unit_test(a_late_frame_names_what_grew_and_not_what_is_largest),
        cmocka_unit_test(a_hook_is_not_charged_for_the_hooks_that_it_runs),
        cmocka_unit_test(more_hooks_than_the_table_holds_are_still_counted),
        cmocka_unit_test(neither_a_jump_of_the_clock_nor_a_hidden_window_is_a_long_frame),
        cmocka_unit_test(the_summary_says_what_made_the_worst_frame_late),
        cmocka_unit_test(the_trace_has_each_call_in_microseconds_and_names_stay_text),
        cmocka_unit_test(a_file_that_cannot_be_written_is_refused_before_the_run),
        cmocka_unit_test(switched_off_it_allocates_nothing_and_switched_on_nothing_once_warm),
        cmocka_unit_test(running_out_of_memory_anywhere_is_reported_and_leaks_nothing),
        cmocka_unit_test(the_command_shows_and_hides_an_overlay_that_others_add_lines_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
