// The document, its edits and its history, with no window.
#include "edits.h"
#include "fixture.h"
#include "layout.h"

// Laid out as no program would, and with keys that the editor does not know.
static const char by_hand[] =
    "\xef\xbb\xbf{ \"author\":{\"id\":12345678901234567891,\"note\":\"\\\"7\\\" "
    "走\",\"big\":1e999},\r\n"
    "\t\"version\":1.0, \"sprite\":\"hero.json\", \"directions\":4,\r\n"
    "\"bands\":[{\"name\":\"still\"},{\"name\":\"walk\",\"from\":5,\"colour\":\"red\"},{\"name\":"
    "\"run\",\"from\":90}],\r\n"
    "\"rules\":[{\"clip\":\"pose\",\"band\":\"still\"},\r\n"
    "  {\"clip\":\"stride\",\"band\":[\"walk\",\"run\"],\"direction\":\"right\",\"why\":null}],\r\n"
    "\"clips\":[{\"name\":\"pose\"},{\"name\":\"stride\",\"order\":\"pingpong\"},\r\n"
    "  {\"name\":\"flinch\",\"kind\":\"active\",\"cancel_into\":\"stride\",\"sound\":\"ow\",\r\n"
    "   \"frames\":[{\"velocity\":[-100,0],\"shake\":3}]}]}";

enum { POSE, STRIDE, FLINCH };

static test_rig rig;
static document doc;
static koma_error error;

static void open_path(koma_path path) {
    rig = (test_rig){0};
    rig_start(&rig,
              (koma_engine_desc){.plugins = KOMA_PLUGINS(koma_anim_plugin(), koma_sprite_plugin()),
                                 .settings = KOMA_NAMES(user_folder_setting().text)});
    if (!document_open(&doc, rig.k, path.text, &error)) fail_msg("%s", error.message);
}

static void open_by_hand(void) {
    fresh_art();
    open_path(scratch_write("my 絵/hero.anim.json", by_hand));
}

static void finish(void) {
    document_close(&doc);
    rig_stop(&rig);
}

static void end_gesture(void) {
    document_commit(&doc);
    doc.gesture++;
}

static const char *file_text(koma_path path) {
    static char text[8192];
    koma_bytes bytes;
    assert_true(koma_file_read(NULL, path.text, sizeof text - 1, &bytes, NULL));
    memcpy(text, bytes.data, bytes.size + 1);
    koma_free(NULL, bytes.data);
    return text;
}

TEST(saving_an_unchanged_file_changes_no_byte) {
    open_by_hand();
    int64_t modified_ns = koma_file_stat(doc.path.text).modified_ns;
    assert_true(document_save(&doc, &error));
    assert_int_equal(koma_file_stat(doc.path.text).modified_ns, modified_ns);

    edit_frame_ms(&doc, (frame_span){POSE, 0, 1}, 250);
    assert_true(document_modified(&doc) && document_save(&doc, &error));
    assert_contains(file_text(doc.path), "250");
    assert_non_null(document_undo(&doc));
    assert_true(document_modified(&doc) && document_save(&doc, &error));
    assert_string_equal(file_text(doc.path), by_hand);
    finish();
}

// Saves, and expects the file as it was written but for one stretch.
static void assert_only_change_is(const char *from, const char *to) {
    assert_true(document_save(&doc, &error));
    const char *at = strstr(by_hand, from);
    assert_string_equal(
        file_text(doc.path),
        koma_path_format("%.*s%s%s", (int)(at - by_hand), by_hand, to, at + strlen(from)).text);
    assert_non_null(document_undo(&doc));
}

TEST(an_edit_rewrites_only_what_it_changed) {
    open_by_hand();
    edit_band_from(&doc, 1, 7);
    assert_only_change_is("\"from\":5", "\"from\":7");
    edit_frame_cancel(&doc, (frame_span){FLINCH, 0, 0}, true);
    assert_only_change_is("\"shake\":3", "\"shake\":3,\"cancel\": true");
    edit_frame_velocity(&doc, (frame_span){FLINCH, 0, 0}, koma_xy(0, 0));
    assert_only_change_is("\"velocity\":[-100,0],", "");
    edit_add_clip(&doc, "hop", (int[]){1}, 1);
    assert_only_change_is("3}]}", "3}]},\r\n  {\r\n\t\t\t\"name\": \"hop\",\r\n"
                                  "\t\t\t\"frames\": [1]\r\n\t\t}");
    finish();
}

TEST(unknown_keys_survive_edits_undo_and_saving) {
    open_by_hand();
    edit_rename_clip(&doc, STRIDE, "歩く");
    end_gesture();
    edit_delete_clip(&doc, FLINCH);
    document_undo(&doc);
    edit_duplicate_frames(&doc, (frame_span){FLINCH, 0, 0});
    end_gesture();
    edit_band_from(&doc, 1, 7);
    assert_true(document_save(&doc, &error));
    static const char *const kept[] = {"\"id\":12345678901234567891",
                                       "\"\\\"7\\\" 走\"",
                                       "1e999",
                                       "\"colour\":\"red\"",
                                       "\"why\":null",
                                       "\"sound\":\"ow\"",
                                       "\"shake\":3",
                                       "\"cancel_into\":\"歩く\""};
    for (size_t i = 0; i < KOMA_COUNT(kept); i++) assert_contains(file_text(doc.path), kept[i]);
    finish();
}

TEST(an_edit_that_the_runtime_refuses_is_taken_back_with_its_reason) {
    open_by_hand();
    tree_set_names(edit_clip(&doc, FLINCH, "Change"), "cancel_into", "pose、 strid");
    end_gesture();
    assert_contains(doc.refusal.message, "did you mean \"stride\"");
    assert_false(document_modified(&doc));
    assert_null(document_undo(&doc));
    assert_false(edit_rename_clip(&doc, POSE, "stride"));
    finish();
}

TEST(a_drag_is_one_step_even_if_it_pauses) {
    open_by_hand();
    for (int ms = 110; ms <= 200; ms += 10) {
        edit_frame_ms(&doc, (frame_span){POSE, 0, 0}, ms);
        (ms % 30 ? document_settle : document_commit)(&doc);
    }
    end_gesture();
    assert_int_equal(doc.history.done, 1);
    assert_int_equal(document_lap(&doc, POSE)->end_ms, 200);
    document_undo(&doc);
    assert_false(document_modified(&doc));
    finish();
}

TEST(a_game_travels_the_distance_that_was_set_whatever_the_order_and_pace) {
    open_by_hand();
    for (int round = 0; round < 16; round++) {
        cJSON *clip = edit_clip(&doc, FLINCH, "Change");
        tree_set_text(clip, "order", koma_sheet_direction_name((koma_sheet_direction)(round % 4)),
                      NULL);
        tree_set_number(clip, "repeat", 1 + round % 3, NAN);
        edit_frame_ms(&doc, (frame_span){FLINCH, 1, 1}, 35 + round);
        end_gesture();
        edit_travel(&doc, FLINCH, koma_xy((float)round * 7 - 48, 5), (travel_pace)(round / 4));
        end_gesture();
        assert_true(document_save(&doc, &error));
        game g;
        game_start(&g, doc.path.text);
        koma_vec2 moved = game_play(&g, "flinch");
        assert_float_equal(moved.x, (float)round * 7 - 48, 0.01);
        assert_float_equal(moved.y, 5, 0.01);
        rig_stop(&g.rig);
    }
    finish();
}

TEST(dragging_a_path_away_and_back_restores_its_velocities) {
    open_by_hand();
    edit_frame_velocity(&doc, (frame_span){FLINCH, 2, 2}, koma_xy(300, 0));
    end_gesture();
    static const float distances[] = {10, 0, -45, 20};
    for (size_t i = 0; i < KOMA_COUNT(distances); i++) {
        edit_travel(&doc, FLINCH, koma_xy(distances[i], 0), PACE_KEPT);
        document_settle(&doc);
        assert_float_equal(document_travel(&doc, FLINCH).x, distances[i], 0.001);
    }
    assert_float_equal(document_lap(&doc, FLINCH)[0].velocity.x, -100, 0);
    assert_float_equal(document_lap(&doc, FLINCH)[2].velocity.x, 300, 0);
    finish();
}

static int pick(koma_rng *random, int count) { return koma_rng_int(random, 0, count - 1); }

static region any_region(koma_rng *random) {
    region where = {.band = pick(random, doc.def->band_count)};
    where.direction = (koma_direction)(pick(random, doc.def->directions) * 8 / doc.def->directions);
    return where;
}

static void edit_any_frames(koma_rng *random, int clip) {
    int count = document_source_count(&doc, clip), number = pick(random, 300);
    frame_span span = {clip, pick(random, count), 0};
    span.last = span.first + pick(random, count - span.first);
    box_place place = {clip, span.first, box_count(&doc, clip, span.first) - 1};
    if (place.index > 0) place.index = pick(random, place.index + 1);
    switch (pick(random, place.index < 0 ? 11 : 14)) {
    case 0: edit_frame_ms(&doc, span, number % 5 ? number : 0); break;
    case 1: edit_frame_velocity(&doc, span, koma_xy((float)number / 7, NAN)); break;
    case 2: edit_frame_lock(&doc, span, number % 2); break;
    case 3: edit_frame_cancel(&doc, span, number % 2); break;
    case 4: edit_frame_events(&doc, span, number % 2 ? "step, 砂" : " "); break;
    case 5: edit_insert_frames(&doc, clip, span.first, (int[]){number % 12, 3}, 2); break;
    case 6: edit_duplicate_frames(&doc, (frame_span){clip, span.first, span.first}); break;
    case 7: edit_delete_frames(&doc, span); break;
    case 8: edit_move_frames(&doc, span, number % 2); break;
    case 9: edit_pivot(&doc, span, (edit_scope)(number % 3), koma_xy((float)number, 3)); break;
    case 10:
        edit_add_box(&doc, span, &(koma_anim_box){{1, 2, 3, 4}, "", (uint8_t)(number % 3)});
        break;
    case 11: edit_delete_box(&doc, place); break;
    case 12: edit_box_scope(&doc, place, (edit_scope)(number % 3)); break;
    default:
        tree_set_rect(edit_box(&doc, place, "Move"), "area", koma_xywh((float)number, 0, 5, 5));
    }
}

static void edit_anything(koma_rng *random) {
    static const char *const names[] = {"pose", "stride", "flinch", "走る", "walk", "a\"b"};
    int clip = pick(random, doc.def->clip_count), band = pick(random, doc.def->band_count);
    int number = pick(random, 240);
    doc.clip = clip;
    switch (pick(random, 30)) {
    case 0: edit_add_tagged_clip(&doc, names[number % 3]); break;
    case 1: edit_duplicate_clip(&doc, clip); break;
    case 2: edit_rename_clip(&doc, clip, names[number % 6]); break;
    case 3:
    case 4: edit_delete_clip(&doc, clip); break;
    case 5: edit_clip_action(&doc, clip, names[number % 6]); break;
    case 6: edit_clip_tag(&doc, clip, names[number % 3]); break;
    case 7: edit_travel(&doc, clip, koma_xy((float)number, -3), (travel_pace)(number % 4)); break;
    case 8: edit_assign(&doc, any_region(random), clip, number % 2); break;
    case 9: edit_unassign(&doc, any_region(random)); break;
    case 10: edit_add_band(&doc); break;
    case 11: edit_delete_band(&doc, band); break;
    case 12: edit_rename_band(&doc, band, names[number % 6]); break;
    case 13: edit_band_from(&doc, band, (float)number); break;
    case 14:
        tree_set_names(edit_clip(&doc, clip, "Change"), "cancel_into", doc.def->clips[0].action);
        break;
    case 15:
        tree_set_text(edit_clip(&doc, clip, "Change"), "order",
                      koma_sheet_direction_name((koma_sheet_direction)(number % 4)), NULL);
        break;
    default: edit_any_frames(random, clip);
    }
}

static void assert_tree_is(const char *expected) {
    char *text = koma_json_print(NULL, doc.root, NULL);
    assert_string_equal(text, expected);
    koma_free(NULL, text);
}

static void assert_file_would_hold_the_tree(void) {
    koma_bytes file = layout_keep(NULL, by_hand, doc.opened, doc.history.text);
    koma_json json;
    assert_true(koma_json_parse(&json, NULL, "", file.data, file.size, NULL));
    tree_keep_long_numbers(&json);
    char *text = koma_json_print(NULL, json.root, NULL);
    assert_tree_is(text);
    koma_free(NULL, text);
    koma_json_free(&json);
    koma_free(NULL, file.data);
}

// The model is every version's whole text.
static void walk_history(uint64_t seed) {
    enum { MOVES = 250 };
    char *versions[MOVES + 1] = {koma_json_print(NULL, doc.root, NULL)};
    size_t at = 0, last = 0;
    koma_rng random = koma_rng_seed(seed);
    for (int move = 0; move < MOVES; move++) {
        int action = pick(&random, 10);
        if (action < 2) {
            assert_int_equal(document_undo(&doc) != NULL, at > 0);
            at -= at > 0;
        } else if (action < 3) {
            assert_int_equal(document_redo(&doc) != NULL, at < last);
            at += at < last;
        } else {
            for (int edits = 1 + (action == 9); edits > 0; edits--) {
                edit_anything(&random);
                document_settle(&doc);
            }
            end_gesture();
            // An edit may decline, but none may make something that the runtime has to refuse.
            assert_null(strstr(doc.refusal.message, ".anim.json"));
            assert_string_equal(doc.problem.message, "");
            if (strcmp(doc.history.text, versions[at]) == 0) continue;
            while (last > at) koma_free(NULL, versions[last--]);
            versions[last = ++at] = koma_json_print(NULL, doc.root, NULL);
        }
        assert_tree_is(versions[at]);
        assert_file_would_hold_the_tree();
        assert_int_equal(document_modified(&doc), strcmp(versions[at], versions[0]) != 0);
    }
    assert_true(last > 20);
    while (document_undo(&doc)) assert_tree_is(versions[--at]);
    while (document_redo(&doc)) assert_tree_is(versions[++at]);
    assert_int_equal(at, last);
    for (size_t i = 0; i <= last; i++) koma_free(NULL, versions[i]);
}

static const char slices[] = ", \"slices\": [{\"name\": \"hurt\", \"keys\": [{\"frame\": 0,"
                             "\"bounds\": {\"x\": 3, \"y\": 4, \"w\": 10, \"h\": 20}}]}]";

TEST(undo_and_redo_give_back_every_version_of_any_run_of_edits) {
    for (uint64_t seed = 1; seed <= 12; seed++) {
        fresh_art();
        write_art(HERO_TAGS, seed % 2 ? slices : "");
        open_path(scratch_write("my 絵/hero.anim.json", by_hand));
        walk_history(seed);
        finish();
    }
}

TEST(a_dropped_clip_shows_in_its_region_and_disturbs_no_other_that_had_its_own) {
    koma_rng random = koma_rng_seed(5);
    open_by_hand();
    for (int round = 0; round < 600; round++) {
        while (round % 10 == 0 && document_undo(&doc)) continue;
        region target = any_region(&random);
        koma_anim_choice before[3][4];
        for (int i = 0; i < 12; i++)
            before[i / 4][i % 4] =
                region_choice(doc.def, (region){i / 4, (koma_direction)(i % 4 * 2), KOMA_LEVEL, 0});
        bool own[3][4];
        for (int i = 0; i < 12; i++)
            own[i / 4][i % 4] =
                before[i / 4][i % 4].match == KOMA_MATCH_EXACT &&
                doc.def->rules[before[i / 4][i % 4].rule].direction != KOMA_ANY_DIRECTION;
        if (round % 7 == 0) target.direction = KOMA_ANY_DIRECTION;
        int clip = pick(&random, 3);
        edit_assign(&doc, target, clip, false);
        end_gesture();
        for (int i = 0; i < 12; i++) {
            region where = {i / 4, (koma_direction)(i % 4 * 2), KOMA_LEVEL, 0};
            koma_anim_choice now = region_choice(doc.def, where);
            bool is_target = where.band == target.band && (target.direction == KOMA_ANY_DIRECTION ||
                                                           where.direction == target.direction);
            if (is_target) assert_true(now.clip == clip && now.match == KOMA_MATCH_EXACT);
            if (!is_target && own[i / 4][i % 4])
                assert_int_equal(now.clip, before[i / 4][i % 4].clip);
        }
    }
    finish();
}

TEST(boxes_from_the_art_stay_when_one_is_edited_or_shared) {
    fresh_art();
    write_art(HERO_TAGS, slices);
    open_path(scratch_write("my 絵/hero.anim.json", by_hand));
    tree_set_rect(edit_box(&doc, (box_place){STRIDE, 1, 0}, "Move"), "area", koma_xywh(0, 0, 1, 1));
    end_gesture();
    assert_float_equal(box_at(&doc, (box_place){STRIDE, 1, 0})->area.w, 1, 0);
    assert_int_equal(box_count(&doc, STRIDE, 2), 1);
    assert_int_equal(edit_box_scope(&doc, (box_place){STRIDE, 1, 0}, SCOPE_SET), 0);
    end_gesture();
    assert_int_equal(box_count(&doc, STRIDE, 1), 1);
    assert_int_equal(box_count(&doc, STRIDE, 2), 2);
    assert_int_equal(box_count(&doc, POSE, 0), 2);
    finish();
}

static void export_again(const char *tags) {
    write_art(tags, "");
    assert_true(koma_sprite_reload(rig.k, doc.sprite));
    doc.stale = true;
    document_settle(&doc);
}

TEST(art_that_is_exported_again_keeps_the_edits_even_while_a_tag_is_gone) {
    open_by_hand();
    export_again("{\"name\": \"pose\", \"from\": 0, \"to\": 1}, {\"name\": \"stride\", \"from\": "
                 "2, \"to\": 2}");
    assert_contains(doc.problem.message, "no tag \"flinch\"");
    edit_rename_clip(&doc, POSE, "rest");
    end_gesture();
    assert_string_equal(doc.def->clips[POSE].name, "rest");
    edit_insert_frames(&doc, FLINCH, 0, (const int[]){0}, 1);
    edit_duplicate_frames(&doc, (frame_span){FLINCH, 0, 0});
    end_gesture();
    export_again("{\"name\": \"pose\", \"from\": 0, \"to\": 0}, {\"name\": \"stride\", \"from\": "
                 "1, \"to\": 2},"
                 "{\"name\": \"flinch\", \"from\": 7, \"to\": 10}");
    assert_string_equal(doc.problem.message, "");
    assert_int_equal(document_lap(&doc, FLINCH)->image, 7);
    assert_float_equal(document_travel(&doc, FLINCH).x, -10, 0.001);
    finish();
}

TEST(a_sprite_file_opens_the_set_beside_it_and_is_never_written) {
    koma_path art = fresh_art();
    int64_t modified_ns = koma_file_stat(art.text).modified_ns;
    open_path(art);
    assert_false(document_modified(&doc));
    edit_rename_clip(&doc, 0, "rest");
    assert_true(document_save(&doc, &error));
    assert_true(document_save_as(&doc, art.text, &error));
    assert_string_equal(koma_path_name(doc.path.text), "hero.json.anim.json");
    assert_int_equal(koma_file_stat(art.text).modified_ns, modified_ns);
    finish();
    open_path(art);
    assert_int_equal(document_find_clip(&doc, "rest"), 0);
    finish();
    open_path(scratch_path("my 絵/hero.png"));
    assert_string_equal(koma_path_name(doc.path.text), "hero.png.anim.json");
    finish();
}

TEST(saving_in_another_folder_keeps_the_art_and_the_history) {
    open_by_hand();
    edit_rename_clip(&doc, POSE, "rest");
    end_gesture();
    edit_rename_clip(&doc, STRIDE, "march");
    document_undo(&doc);
    assert_false(
        document_save_as(&doc, koma_path_join(scratch_folder.text, "no/such").text, &error));
    assert_true(document_modified(&doc));
    assert_true(document_save_as(&doc, scratch_path("sets/deep/copy").text, &error));
    assert_contains(file_text(doc.path), "\"../../my 絵/hero.json\"");
    assert_string_equal(file_text(set_path()), by_hand);
    assert_non_null(document_undo(&doc));
    assert_int_equal(document_find_clip(&doc, "pose"), POSE);
    assert_true(document_redo(&doc) && !document_modified(&doc) && document_redo(&doc));
    assert_int_equal(document_find_clip(&doc, "march"), STRIDE);
    finish();
}

TEST(a_change_on_disk_is_noticed_and_loading_it_can_be_undone) {
    open_by_hand();
    scratch_write("my 絵/hero.anim.json", by_hand);
    assert_false(document_changed_on_disk(&doc));
    edit_rename_clip(&doc, POSE, "mine");
    scratch_write("my 絵/hero.anim.json",
                  "{\"version\": 1, \"sprite\": \"hero.json\",\n\"clips\": [{}]}");
    assert_true(document_changed_on_disk(&doc));
    assert_false(document_reload(&doc, &error));
    assert_contains(error.message, "hero.anim.json:2:");
    scratch_write("my 絵/hero.anim.json",
                  "{\"version\": 1, \"sprite\": \"hero.json\", \"clips\": [{\"name\": \"pose\"}]}");
    assert_true(document_reload(&doc, &error));
    assert_true(doc.def->clip_count == 1 && !document_modified(&doc) &&
                !document_changed_on_disk(&doc));
    document_undo(&doc);
    assert_int_equal(document_find_clip(&doc, "mine"), POSE);
    document_redo(&doc);
    koma_file_remove(doc.path.text, NULL);
    assert_true(!document_changed_on_disk(&doc) && document_modified(&doc));
    assert_true(document_save(&doc, &error) && koma_file_stat(doc.path.text).exists);
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_an_unchanged_file_changes_no_byte),
        cmocka_unit_test(an_edit_rewrites_only_what_it_changed),
        cmocka_unit_test(unknown_keys_survive_edits_undo_and_saving),
        cmocka_unit_test(an_edit_that_the_runtime_refuses_is_taken_back_with_its_reason),
        cmocka_unit_test(a_drag_is_one_step_even_if_it_pauses),
        cmocka_unit_test(a_game_travels_the_distance_that_was_set_whatever_the_order_and_pace),
        cmocka_unit_test(dragging_a_path_away_and_back_restores_its_velocities),
        cmocka_unit_test(undo_and_redo_give_back_every_version_of_any_run_of_edits),
        cmocka_unit_test(a_dropped_clip_shows_in_its_region_and_disturbs_no_other_that_had_its_own),
        cmocka_unit_test(boxes_from_the_art_stay_when_one_is_edited_or_shared),
        cmocka_unit_test(art_that_is_exported_again_keeps_the_edits_even_while_a_tag_is_gone),
        cmocka_unit_test(a_sprite_file_opens_the_set_beside_it_and_is_never_written),
        cmocka_unit_test(saving_in_another_folder_keeps_the_art_and_the_history),
        cmocka_unit_test(a_change_on_disk_is_noticed_and_loading_it_can_be_undone),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
