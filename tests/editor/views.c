// The whole editor, headless and in virtual time, with emitted events.
#include "editor.h"
#include "fixture.h"
#include "hands.h"

// A new set starts with a stand-in, and then has a clip for each tag.
enum { DEFAULT, POSE, STRIDE, FLINCH };

static test_rig rig;
static koma_engine *k;
static editor *e;

static void open_editor(koma_path file) {
    rig = (test_rig){0};
    k = rig_start(&rig,
                  (koma_engine_desc){
                      .plugins = KOMA_PLUGINS(editor_plugin(), koma_headless_plugin()),
                      .settings = KOMA_NAMES(koma_path_format("editor.file=%s", file.text).text,
                                             user_folder_setting().text),
                  });
    e = koma_plugin_data(k, editor_plugin(), KOMA_HOST, __func__);
    rig_steps(&rig, 3);
}

static void close_editor(void) {
    rig_steps(&rig, 1);
    assert_int_equal(koma_misuse_count(k), 0);
    rig_stop(&rig);
}

static void open_flinch(void) {
    open_editor(fresh_art());
    hands_click(k, "flinch");
    rig_steps(&rig, 1);
}

static void drag_by(const char *name, float x, float y) {
    koma_vec2 from = hands_find(k, name);
    hands_drag(k, from, koma_xy(from.x + x, from.y + y));
    rig_steps(&rig, 1);
}

// `x` and `y` run from -1 to 1.
static koma_vec2 in_space(float x, float y) {
    koma_rect rect = hands_rect(k, "velocity space");
    return koma_vec2_add(koma_rect_center(rect), koma_xy(x * rect.h / 2, y * rect.h / 2));
}

static koma_vec2 in_lane(const char *lane, const char *frame) {
    return koma_xy(hands_find(k, frame).x, hands_find(k, lane).y);
}

static koma_anim_choice shown_in(int band, koma_direction direction) {
    rig_steps(&rig, 1);
    return region_choice(e->doc.def, (region){band, direction, KOMA_LEVEL, 0});
}

static bool quit(void) {
    koma_event_emit(k, &(koma_event){.type = KOMA_EVENT_QUIT});
    return !koma_running(k);
}

TEST(clips_are_dropped_on_regions_mirrored_and_cleared) {
    open_editor(fresh_art());
    assert_int_equal(shown_in(1, KOMA_RIGHT).match, KOMA_MATCH_FALLBACK);
    hands_click(k, "4");
    hands_drag(k, hands_find(k, "stride"), in_space(0.7f, 0.1f));
    assert_true(shown_in(1, KOMA_RIGHT).clip == STRIDE && shown_in(1, KOMA_LEFT).flip);
    assert_int_equal(shown_in(1, KOMA_UP).match, KOMA_MATCH_FALLBACK);

    hands_click(k, "Mirror");
    assert_int_equal(shown_in(1, KOMA_LEFT).match, KOMA_MATCH_FALLBACK);
    hands_click_at(k, in_space(-0.7f, 0), KOMA_MOUSE_RIGHT, 1);
    hands_click(k, "Mirror the other side here");
    assert_true(shown_in(1, KOMA_LEFT).match == KOMA_MATCH_EXACT && shown_in(1, KOMA_LEFT).flip);
    hands_click_at(k, in_space(0.7f, 0), KOMA_MOUSE_RIGHT, 1);
    hands_click(k, "Clear");
    assert_int_equal(shown_in(1, KOMA_RIGHT).match, KOMA_MATCH_FALLBACK);

    drag_by("walk threshold", 0, -30);
    assert_true(e->doc.def->bands[1].from > 20);
    hands_key(k, KOMA_CTRL, KOMA_KEY_Z);
    assert_float_equal(e->doc.def->bands[1].from, 1, 0);
    close_editor();
}

static void assert_log_has(const char *const *parts) {
    for (size_t line = 0; *parts && line < e->trial.log_count; line++)
        parts += strstr(e->trial.log[line].text, *parts) != NULL;
    if (*parts) fail_msg("the log lacks \"%s\" in its turn", *parts);
}

TEST(steering_walks_and_a_fired_clip_locks_ends_and_returns) {
    open_editor(fresh_art());
    hands_drag(k, hands_find(k, "stride"), in_space(0.7f, 0.1f));
    hands_click(k, "flinch");
    hands_enter(k, "Distance ahead", "-30");
    hands_click_at(k, in_lane("events lane", "frame 2"), KOMA_MOUSE_LEFT, 1);
    hands_type(k, "砂");
    hands_key(k, 0, KOMA_KEY_ENTER);

    hands_hold(k, 0, KOMA_KEY_A, true);
    rig_steps(&rig, 30);
    koma_actor_info now = koma_actor_inspect(k, e->trial.actor);
    assert_true(now.flipped && now.at.x < -20 && strcmp(now.clip->name, "stride") == 0);
    hands_key(k, 0, KOMA_KEY_3);
    rig_steps(&rig, 3);
    hands_click(k, "fire stride");
    rig_steps(&rig, 30);
    assert_log_has(KOMA_NAMES("Passive: stride", "flinch starts", "Locked", "stride is refused",
                              "Event \"砂\"", "flinch finished, having moved 30.0 px", "Unlocked",
                              "Back to passive: stride"));
    hands_hold(k, 0, KOMA_KEY_A, false);
    hands_drag(k, hands_find(k, "steering point"), in_space(0.9f, 0));
    rig_steps(&rig, 3);
    assert_true(koma_actor_inspect(k, e->trial.actor).moved.x > 1);

    koma_event_emit(k, &(koma_event){KOMA_EVENT_PAD_ADDED, .text = "pad"});
    koma_event_emit(k, &(koma_event){KOMA_EVENT_PAD_AXIS, .axis = KOMA_PAD_LEFT_Y, .value = 1});
    koma_event_emit(k,
                    &(koma_event){KOMA_EVENT_PAD_BUTTON, .down = true, .button = KOMA_PAD_SOUTH});
    rig_steps(&rig, 3);
    assert_true(e->trial.velocity.y > 50 && koma_actor_playing(k, e->trial.actor, NULL));
    close_editor();
}

TEST(the_path_and_the_lanes_edit_the_frames) {
    open_flinch();
    float unit = e->preview.unit;
    drag_by("path end", -24 * unit, 2);
    assert_true(hands_see(k, "24 px back"));
    document_commit(&e->doc);
    assert_int_equal(e->doc.history.done, 1);
    hands_click(k, "frame 2");
    koma_vec2 dot = preview_to_screen(e, koma_xy(-16, 0));
    hands_drag(k, dot, koma_xy(dot.x, dot.y - 10 * e->preview.unit));
    assert_true(hands_see(k, "24 px back, 10 px up"));
    assert_float_equal(e->lap[1].velocity.y, -100, 0.01);

    hands_drag(k, in_lane("cancel lane", "frame 2"), in_lane("cancel lane", "frame 3"));
    hands_click_at(k, in_lane("lock lane", "frame 3"), KOMA_MOUSE_LEFT, 1);
    drag_by("frame edge", 50 * (float)e->timeline.points_per_ms, 0);
    assert_true(!e->lap[0].cancels && e->lap[1].cancels && e->lap[2].cancels);
    assert_true(e->lap[1].locks && !e->lap[2].locks && e->lap[2].end_ms == 350);
    koma_vec2 bar = in_lane("velocity lane", "frame 1");
    hands_drag(k, bar, koma_xy(bar.x, bar.y - 12));
    rig_steps(&rig, 1);
    assert_true(e->lap[0].velocity.x > 0);
    close_editor();
}

TEST(boxes_and_the_pivot_are_dragged_on_the_sprite) {
    open_flinch();
    float unit = e->preview.unit;
    hands_key(k, 0, KOMA_KEY_B);
    hands_click(k, "Hit");
    hands_drag(k, preview_to_screen(e, koma_xy(0, -20)), preview_to_screen(e, koma_xy(12, -10)));
    drag_by("box", 3 * unit, -unit);
    drag_by("box grip", 2 * unit, 4 * unit);
    const koma_anim_box *box = box_at(&e->doc, playback_box(e));
    assert_int_equal(box->kind, KOMA_BOX_HIT);
    assert_memory_equal(&box->area, (&(koma_rect){11, 3, 14, 14}), sizeof box->area);
    hands_key(k, 0, KOMA_KEY_C);
    hands_key(k, 0, KOMA_KEY_LEFT);
    hands_key(k, 0, KOMA_KEY_DELETE);
    rig_steps(&rig, 1);
    assert_true(box_count(&e->doc, FLINCH, 0) == 0 && box_count(&e->doc, FLINCH, 1) == 1);

    hands_key(k, 0, KOMA_KEY_P);
    drag_by("pivot", -3 * e->preview.unit, -4 * e->preview.unit);
    assert_true(document_lap(&e->doc, POSE)->pivot.x == 5 &&
                document_lap(&e->doc, POSE)->pivot.y == 20);
    close_editor();
}

TEST(playback_steps_scrubs_loops_and_then_rests) {
    open_flinch();
    hands_key(k, 0, KOMA_KEY_LEFT);
    assert_int_equal(e->frame, 2);
    hands_click_at(k, in_lane("ruler", "frame 2"), KOMA_MOUSE_LEFT, 1);
    assert_float_equal(e->ms, 150, 2);
    hands_key(k, 0, KOMA_KEY_O);
    hands_key(k, 0, KOMA_KEY_SPACE);
    rig_steps(&rig, 12);
    assert_true(e->playing && e->frame == 0);
    hands_key(k, 0, KOMA_KEY_L);
    rig_steps(&rig, 60);
    assert_true(!e->playing && e->frame == 2);
    uint64_t draws = koma_loop_measure(k).draws;
    rig_steps(&rig, 600);
    assert_int_equal(koma_loop_measure(k).draws, draws);
    close_editor();
}

TEST(tab_scrolls_the_inspector_to_the_focus) {
    open_editor(fresh_art());
    assert_true(hands_find(k, "Time").y > 800);
    hands_click(k, "Find a clip");
    for (int i = 0; i < 60 && hands_find(k, "Time").y > 770; i++) hands_key(k, 0, KOMA_KEY_TAB);
    hands_type(k, "250");
    hands_key(k, 0, KOMA_KEY_ENTER);
    rig_steps(&rig, 1);
    assert_int_equal(e->lap[0].end_ms, 250);
    close_editor();
}

TEST(a_bare_png_is_sliced_and_clips_are_made_renamed_duplicated_and_deleted) {
    fresh_art();
    open_editor(write_picture("my 絵/sheet.png"));
    hands_click(k, "Slice");
    rig_steps(&rig, 1);
    assert_int_equal(e->doc.sheet->frame_count, 12);
    assert_true(e->doc.def->clip_count == 2 && e->doc.def->clips[1].frames.count == 5);

    hands_key(k, KOMA_CTRL, KOMA_KEY_N);
    hands_click(k, "Choose pictures…");
    hands_click(k, "picture 7");
    hands_click(k, "picture 2");
    hands_click(k, "Make clip");
    hands_type(k, "斬り");
    hands_key(k, KOMA_CTRL, KOMA_KEY_D);
    hands_click(k, "row_1");
    hands_key(k, 0, KOMA_KEY_DELETE);
    hands_enter(k, "Find a clip", "斬");
    assert_true(hands_see(k, "斬り_2") && !hands_see(k, "row_2"));
    assert_true(e->doc.def->clip_count == 3 && document_lap(&e->doc, 2)[1].image == 2);
    close_editor();
}

TEST(quitting_with_changes_asks_even_if_they_are_still_in_a_field) {
    open_flinch();
    hands_key(k, 0, KOMA_KEY_F2);
    hands_type(k, "ouch");
    assert_false(quit());
    hands_key(k, 0, KOMA_KEY_ESCAPE);
    hands_key(k, KOMA_CTRL, KOMA_KEY_Q);
    assert_true(koma_running(k));
    hands_key(k, 0, KOMA_KEY_ENTER);
    assert_false(koma_running(k));
    close_editor();

    open_editor(set_path());
    hands_click(k, "ouch");
    hands_click(k, "Delete clip");
    rig_steps(&rig, 60);
    assert_false(quit());
    hands_click(k, "Discard");
    assert_false(koma_running(k));
    close_editor();
    open_editor(set_path());
    assert_true(hands_see(k, "ouch") && quit());
    close_editor();
}

TEST(a_failed_save_says_why_and_does_not_quit) {
    open_flinch();
    hands_click(k, "Delete clip");
    koma_file_remove(scratch_path("my 絵").text, NULL);
    assert_false(quit());
    hands_click(k, "Save");
    assert_true(koma_running(k) && document_modified(&e->doc));
    assert_contains(e->message.message, "hero.anim.json");
    close_editor();
}

// Nothing more is written when it stops.
static void crash(void) {
    e->discarded = true;
    close_editor();
}

TEST(changes_come_back_after_a_crash) {
    open_flinch();
    hands_enter(k, "Name", "ouch");
    rig_steps(&rig, 40);
    crash();

    open_editor(scratch_path("my 絵/hero.json"));
    hands_click(k, "OK");
    assert_true(hands_see(k, "ouch") && document_modified(&e->doc));
    hands_key(k, KOMA_CTRL, KOMA_KEY_Z);
    assert_true(hands_see(k, "flinch") && quit());
    close_editor();
}

TEST(a_second_editor_does_not_cost_the_first_its_recovery_copy) {
    open_flinch();
    hands_enter(k, "Name", "ouch");
    rig_steps(&rig, 40);
    test_rig other = {0};
    rig_start(&other,
              (koma_engine_desc){.plugins = KOMA_PLUGINS(koma_anim_plugin(), koma_sprite_plugin()),
                                 .settings = KOMA_NAMES(user_folder_setting().text)});
    document second;
    assert_true(document_open(&second, other.k, scratch_path("my 絵/hero.json").text, NULL));
    assert_true(document_recover(&second, document_find_backup(&second).text, NULL));
    document_drop_backup(&second);
    document_close(&second);
    rig_stop(&other);
    rig_steps(&rig, 40);
    crash();

    open_editor(scratch_path("my 絵/hero.json"));
    hands_click(k, "OK");
    assert_true(hands_see(k, "ouch"));
    close_editor();
}

TEST(recovered_changes_do_not_replace_a_newer_file_unasked) {
    open_flinch();
    hands_enter(k, "Name", "ouch");
    rig_steps(&rig, 40);
    int64_t copied_ns = koma_file_stat(e->doc.backup.text).modified_ns;
    crash();
    while (koma_file_stat(set_path().text).modified_ns <= copied_ns)
        scratch_write(
            "my 絵/hero.anim.json",
            "{\"version\": 1, \"sprite\": \"hero.json\", \"clips\": [{\"name\": \"pose\"}]}");
    open_editor(set_path());
    hands_click(k, "Use the file");
    assert_true(e->doc.def->clip_count == 1 && !document_modified(&e->doc));
    hands_key(k, KOMA_CTRL, KOMA_KEY_Y);
    assert_true(hands_see(k, "ouch"));
    close_editor();
}

TEST(a_change_on_disk_warns_and_is_not_overwritten_unasked) {
    static const char theirs[] =
        "{\"version\": 1, \"sprite\": \"hero.json\", \"clips\": [{\"name\": \"pose\"}]}";
    open_flinch();
    hands_key(k, KOMA_CTRL, KOMA_KEY_S);
    scratch_write("my 絵/hero.anim.json", theirs);
    rig_steps(&rig, 40);
    assert_int_equal(e->doc.def->clip_count, 1);
    assert_contains(e->status.message, "changed on disk");

    hands_key(k, KOMA_CTRL, KOMA_KEY_Z);
    scratch_write("my 絵/hero.anim.json", koma_path_format("%s\n", theirs).text);
    hands_key(k, KOMA_CTRL, KOMA_KEY_S);
    assert_int_equal(koma_file_stat(set_path().text).size, sizeof theirs);
    hands_click(k, "Keep mine");
    hands_key(k, KOMA_CTRL, KOMA_KEY_S);
    assert_true(koma_file_stat(set_path().text).size > sizeof theirs);
    close_editor();
}

TEST(new_art_shows_in_the_editor_and_each_save_in_a_watching_game) {
    open_flinch();
    hands_enter(k, "Distance ahead", "30");
    hands_key(k, KOMA_CTRL, KOMA_KEY_S);
    game g;
    game_start(&g, set_path().text);
    hands_enter(k, "Distance ahead", "120");
    write_art(HERO_TAGS ", {\"name\": \"more\", \"from\": 9, \"to\": 9}", "");
    rig_steps(&rig, 40);
    assert_int_equal(e->doc.sheet->clip_count, 4);
    hands_key(k, KOMA_CTRL, KOMA_KEY_S);
    koma_assets_poll(g.rig.k);
    assert_float_equal(game_play(&g, "flinch").x, 120, 0.01);
    rig_stop(&g.rig);
    close_editor();
}

TEST(files_open_from_the_list_or_a_drop_and_a_bad_one_loses_nothing) {
    koma_path art = fresh_art(), bad = scratch_write("my 絵/bad.anim.json", "{\n  oops");
    open_editor(scratch_folder);
    hands_click_at(k, hands_find(k, "my 絵/"), KOMA_MOUSE_LEFT, 2);
    hands_click(k, "hero.json");
    hands_key(k, 0, KOMA_KEY_ENTER);
    hands_enter(k, "Name", "rest");
    koma_event_emit(k, &(koma_event){KOMA_EVENT_DROP, .text = bad.text});
    hands_click(k, "Discard");
    assert_contains(e->message.message, "bad.anim.json:2:");
    hands_click(k, "OK");
    assert_true(hands_see(k, "rest"));
    koma_event_emit(k, &(koma_event){KOMA_EVENT_DROP, .text = art.text});
    hands_click(k, "Discard");
    assert_true(hands_see(k, "pose"));
    close_editor();
}

// Keys that leave the document or quit are not among them.
static void press_any_key(koma_rng *random) {
    koma_key key = (koma_key)koma_rng_int(random, KOMA_KEY_A, KOMA_KEY_UP);
    unsigned modifiers = (unsigned)koma_rng_int(random, 0, 7);
    if (modifiers > KOMA_ALT) modifiers = 0;
    if (!(modifiers & KOMA_CTRL) || (key != KOMA_KEY_Q && key != KOMA_KEY_O && key != KOMA_KEY_S))
        hands_key(k, modifiers, key);
}

TEST(any_input_at_any_size_leaves_a_set_that_loads_and_can_all_be_undone) {
    static const char *const widths[] = {"1280", "900", "1280", "300"}, *const heights[] = {
                                                                            "800", "600", "800",
                                                                            "120"};
    for (int seed = 0; seed < 4; seed++) {
        open_flinch();
        koma_setting_set(k, "window.width", widths[seed]);
        koma_setting_set(k, "window.height", heights[seed]);
        char *opened = koma_json_print(NULL, e->doc.root, NULL);
        koma_window_view view = koma_window_measure(k);
        koma_rng random = koma_rng_seed((uint64_t)seed);
        for (int i = 0; i < 3000; i++) {
            koma_vec2 at = {koma_rng_float(&random, 0, (float)view.width), 0};
            at.y = koma_rng_float(&random, 42, (float)view.height);
            int action = koma_rng_int(&random, 0, 19);
            if (action < 6)
                hands_click_at(k, at, action ? KOMA_MOUSE_LEFT : KOMA_MOUSE_RIGHT, 1 + action / 5);
            if (action >= 6 && action < 9) hands_button(k, at, KOMA_MOUSE_LEFT, action < 8);
            if (action >= 9 && action < 12) hands_move(k, at);
            if (action == 12) hands_type(k, i % 2 ? "7" : "語");
            if (action == 13)
                koma_event_emit(k, &(koma_event){KOMA_EVENT_WHEEL, .window_at = at,
                                                 .scroll.y = (float)(i % 3 - 1)});
            if (action == 14) rig_steps(&rig, 1);
            if (action > 14) press_any_key(&random);
            if (e->dialog == DIALOG_OPEN || e->dialog == DIALOG_SAVE_AS)
                hands_key(k, 0, KOMA_KEY_ESCAPE);
        }
        document_commit(&e->doc);
        assert_string_equal(e->doc.problem.message, "");
        while (document_undo(&e->doc)) continue;
        assert_string_equal(e->doc.history.text, opened);
        koma_free(NULL, opened);
        close_editor();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_are_dropped_on_regions_mirrored_and_cleared),
        cmocka_unit_test(steering_walks_and_a_fired_clip_locks_ends_and_returns),
        cmocka_unit_test(the_path_and_the_lanes_edit_the_frames),
        cmocka_unit_test(boxes_and_the_pivot_are_dragged_on_the_sprite),
        cmocka_unit_test(playback_steps_scrubs_loops_and_then_rests),
        cmocka_unit_test(tab_scrolls_the_inspector_to_the_focus),
        cmocka_unit_test(a_bare_png_is_sliced_and_clips_are_made_renamed_duplicated_and_deleted),
        cmocka_unit_test(quitting_with_changes_asks_even_if_they_are_still_in_a_field),
        cmocka_unit_test(a_failed_save_says_why_and_does_not_quit),
        cmocka_unit_test(changes_come_back_after_a_crash),
        cmocka_unit_test(a_second_editor_does_not_cost_the_first_its_recovery_copy),
        cmocka_unit_test(recovered_changes_do_not_replace_a_newer_file_unasked),
        cmocka_unit_test(a_change_on_disk_warns_and_is_not_overwritten_unasked),
        cmocka_unit_test(new_art_shows_in_the_editor_and_each_save_in_a_watching_game),
        cmocka_unit_test(files_open_from_the_list_or_a_drop_and_a_bad_one_loses_nothing),
        cmocka_unit_test(any_input_at_any_size_leaves_a_set_that_loads_and_can_all_be_undone),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
