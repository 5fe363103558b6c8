// Reading sets: from documents, from tags alone, from C, and again after a change.
#include "scene.h"

#include <cJSON.h>

extern const koma_anim_def converted_sample;

TEST(the_kept_version_1_file_opens) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    const koma_anim_def *def = koma_anim_get(s.k, s.set);
    assert_true(def->clip_count == 15 && def->rule_count == 6 && def->side_view);
    assert_int_equal(koma_anim_load(s.k, SAMPLE).key, s.set.key);
    give(&s, FLAG, "ducking", .x = 1);
    scene_run(&s, 1);
    assert_string_equal(showing(&s), "crouch");
    assert_true(scene_look(&s).frame->pivot.y == 7 && !scene_look(&s).flipped);
    scene_stop(&s);
}

TEST(a_bad_set_is_refused_with_its_place_and_cause) {
    static const char *const cases[][2] = {
        {"'clips': []", "test.anim.json:1:1: \"clips\" must list at least one"},
        {"'clips': [{'name': 'wlak'}]",
         ":2:11: the art has no tag \"wlak\"; did you mean \"walk\""},
        {"'clips': [{'name': 'idle'}, {'name': 'idle'}]", "two clips are called \"idle\""},
        {"'clips': [{'name': 'a', 'frames': [16]}]", "from 0 to 15 (clip \"a\")"},
        {"'clips': [{'name': 'a', 'frames': [1, {'ms': 5}]}]", "\"image\" is missing"},
        {"'clips': [{'name': 'run', 'priorty': 1}]", "did you mean \"priority\""},
        {"'clips': [{'name': 'run', 'repeat': '2x'}]", "\"repeat\" must be a whole number"},
        {"'clips': [{'name': 'run', 'kind': 'both'}]", "one of passive, active; it is \"both\""},
        {"'clips': [{'name': 'run', 'pivot': [1]}]", "\"pivot\" must be a list of 2 numbers"},
        {"'clips': [{'name': 'run', 'cancel_into': ['rum']}]", "did you mean \"run\""},
        {"'clips': [{'name': 'run'}], 'rules': [{'clip': 'run', 'band': 'x'}]",
         "no band is called"},
        {"'clips': [{'name': 'run'}], 'directions': 3", "must be 1, 2, 4 or 8"},
        {"'clips': [{'name': 'run'}], 'bands': [{'name': 'a'}, {'name': 'b'}]", "must be above"},
    };
    scene s;
    scene_start(&s, NULL, NULL);
    for (size_t i = 0; i < KOMA_COUNT(cases); i++) {
        assert_int_equal(scene_load(&s, cases[i][0]).key, 0);
        assert_contains(koma_last_error(s.k), cases[i][1]);
    }
    assert_int_equal(koma_anim_load_text(s.k, "new.json", "{\"version\": 2}").key, 0);
    assert_contains(koma_last_error(s.k), "of version 2");
    scene_stop(&s);
}

TEST(running_out_of_memory_anywhere_leaks_nothing) {
    for (size_t nth = 1;; nth++) {
        scene s;
        scene_start(&s, NULL, NULL);
        koma_sprite_load(s.k, "dots.json");
        s.rig.fail_at = s.rig.allocations + nth;
        koma_anim set = koma_anim_load(s.k, SAMPLE);
        bool failed = s.rig.allocations >= s.rig.fail_at;
        assert_true(failed || set.key);
        if (!set.key) assert_contains(s.rig.log, "out of memory");
        s.rig.fail_at = 0;
        scene_stop(&s);
        if (!failed) break;
    }
}

// The clip that tags of these names give for a velocity, with a ' if it is flipped.
static void assert_tags_give(const char *const *tags, koma_vec2 velocity, const char *action,
                             const char *expected) {
    static const int first = 0;
    koma_sheet_frame frame = {"", 100, 8, 8, .x = 0};
    koma_sheet_clip clips[8];
    koma_sheet sheet = {.frames = &frame, .frame_count = 1, .clips = clips};
    sheet.whole = (koma_sheet_clip){"", "", &first, 1, KOMA_SHEET_FORWARD, 0};
    for (; *tags; tags++)
        (clips[sheet.clip_count++] = sheet.whole, clips[sheet.clip_count - 1].name = *tags);
    koma_json json = {.root = koma_anim_suggest(&sheet, "art"), .name = "art", .text = ""};
    koma_error error;
    koma_anim_def *def = koma_anim_build(NULL, &json, &sheet, &error);
    cJSON_Delete(json.root);
    if (!def) {
        fail_msg("%s", error.message);
        return;
    }
    koma_anim_stance stance = koma_anim_steer(def, (koma_anim_stance){0}, velocity);
    koma_anim_choice choice =
        action ? koma_anim_find(def, stance, action) : koma_anim_choose(def, stance, 0);
    char seen[64];
    snprintf(seen, sizeof seen, "%s%s", def->clips[choice.clip].name, choice.flip ? "'" : "");
    assert_int_equal(def->clips[choice.clip].laps != 0, action != NULL);
    koma_free(NULL, def);
    assert_string_equal(seen, expected);
}

TEST(tags_give_rules_by_themselves) {
    const char *const *top = KOMA_NAMES("idle", "walk_left", "WalkDown", "walk up", "Run-Up",
                                        "Attack-Left", "attack_up", "get_up");
    assert_tags_give(top, koma_xy(0, 0), NULL, "idle");
    assert_tags_give(top, koma_xy(-50, 0), NULL, "walk_left");
    assert_tags_give(top, koma_xy(50, 0), NULL, "walk_left'");
    assert_tags_give(top, koma_xy(0, 50), NULL, "WalkDown");
    assert_tags_give(top, koma_xy(0, -50), NULL, "walk up");
    assert_tags_give(top, koma_xy(0, -150), NULL, "Run-Up");
    assert_tags_give(top, koma_xy(0, 150), NULL, "WalkDown");
    assert_tags_give(top, koma_xy(50, 0), "attack", "Attack-Left'");
    assert_tags_give(top, koma_xy(0, -50), "attack", "attack_up");
    assert_tags_give(top, koma_xy(-50, 0), "get_up", "get_up'");

    const char *const *side =
        KOMA_NAMES("sword_idle", "Idle", "run_attack", "Run", "jump_up", "jump_down");
    assert_tags_give(side, koma_xy(0, 0), NULL, "Idle");
    assert_tags_give(side, koma_xy(-5, 0), NULL, "Run'");
    assert_tags_give(side, koma_xy(5, -90), NULL, "jump_up");
    assert_tags_give(side, koma_xy(5, 90), NULL, "jump_down");
    assert_tags_give(KOMA_NAMES("walk_N", "walk_NE", "walk_E"), koma_xy(-9, -9), NULL, "walk_NE'");
    assert_tags_give(KOMA_NAMES("front", "back", "side"), koma_xy(0, -9), NULL, "back");
    assert_tags_give(KOMA_NAMES("spin", "spin"), koma_xy(0, 0), NULL, "default");
    assert_tags_give(KOMA_NAMES("spin", "default"), koma_xy(0, 0), NULL, "default");
    assert_tags_give(KOMA_NAMES("spark", "dust"), koma_xy(0, 0), "spark", "spark");
    assert_tags_give(KOMA_NAMES(NULL), koma_xy(0, 0), NULL, "default");
}

TEST(a_sprite_file_is_a_set) {
    scene s;
    scene_start(&s, "dots.json", NULL);
    steer(&s, -120, 0);
    scene_run(&s, 1);
    assert_string_equal(showing(&s), "run");
    give(&s, PLAY, "slash");
    scene_run(&s, 30);
    assert_string_equal(s.heard, "19:slash.finished ");
    scene_stop(&s);
}

TEST(actors_carry_on_through_edits_to_their_set) {
    scene s;
    scene_start_with(&s, "'clips': [{'name': 'idle'}, {'name': 'slash', 'kind': 'active'}]", NULL);
    give(&s, PLAY, "slash");
    scene_run(&s, 8);
    koma_snapshot before = {0};
    assert_true(koma_snapshot_save(s.k, &before));
    const char *reordered =
        "'clips': [{'name': 'run'}, {'name': 'walk'}, {'name': 'slash', 'repeat': 1}]";
    assert_int_equal(scene_load(&s, reordered).key, s.set.key);
    assert_int_equal(scene_load(&s, "'clips': 7").key, 0);
    assert_true(koma_snapshot_restore(s.k, &before));
    koma_snapshot_free(s.k, &before);
    assert_int_equal(scene_look(&s).frame->image, 13);
    scene_run(&s, 12);
    assert_string_equal(s.heard, "18:slash.finished ");

    give(&s, PLAY, "slash");
    scene_run(&s, 1);
    cJSON *tree =
        cJSON_Parse("{\"version\":1, \"sprite\":\"dots.json\", \"clips\":[{\"name\":\"fall\"}]}");
    assert_int_equal(koma_anim_load_tree(s.k, "test.anim.json", tree).key, s.set.key);
    cJSON_Delete(tree);
    scene_run(&s, 30);
    assert_string_equal(s.heard, "18:slash.finished 22:.interrupted ");
    assert_string_equal(showing(&s), "fall");
    scene_stop(&s);
}

static void write_text(const koma_path *folder, const char *name, const char *text) {
    assert_true(koma_file_write(koma_path_join(folder->text, name).text, text, strlen(text), NULL));
}

TEST(saving_the_set_or_its_art_reloads_it) {
    static const char art[] = "{\"grid\": {\"w\": 8, \"h\": 8}, \"meta\": {\"image\": \"a.png\","
                              "\"frameTags\": [{\"name\": \"a\", \"from\": %d, \"to\": 15}]}}";
    static const char set[] = "{\"version\": 1, \"sprite\": \"a.json\", \"clips\": "
                              "[{\"name\": \"a\", \"pivot\": [%d, 0]}]}";
    koma_path folder;
    koma_bytes png;
    assert_true(koma_folder_create_scratch(&folder, NULL));
    assert_true(koma_file_read(NULL, DATA "/dots.png", 1 << 20, &png, NULL));
    assert_true(
        koma_file_write(koma_path_join(folder.text, "a.png").text, png.data, png.size, NULL));
    koma_free(NULL, png.data);
    write_text(&folder, "a.json", koma_path_format(art, 1).text);
    write_text(&folder, "a.anim.json", koma_path_format(set, 1).text);
    scene s;
    scene_start(&s, koma_path_join(folder.text, "a.anim.json").text, NULL);
    scene_run(&s, 1);

    write_text(&folder, "a.anim.json", koma_path_format(set, 20).text);
    koma_assets_poll(s.k);
    write_text(&folder, "a.json", koma_path_format(art, 12).text);
    koma_assets_poll(s.k);
    write_text(&folder, "a.anim.json", "{\"version\": 1, \"sprite\": \"a.json\", \"cli");
    koma_assets_poll(s.k);
    assert_true(scene_look(&s).frame->pivot.x == 20 && scene_look(&s).frame->image == 12);

    // New art counts even while the set's file is broken.
    write_text(&folder, "a.json", koma_path_format(art, 3).text);
    koma_assets_poll(s.k);
    assert_int_equal(scene_look(&s).frame->image, 3);
    scene_stop(&s);
    koma_file_remove(folder.text, NULL);
}

TEST(a_set_converted_to_c_has_the_same_tables) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    const koma_anim_def *loaded = koma_anim_get(s.k, s.set), *built_in = &converted_sample;
    assert_int_equal(koma_anim_define(s.k, "rom", built_in).key, koma_name_key("rom"));
#define assert_same(a, b, T, first, last)       \
    assert_memory_equal(&(a).first, &(b).first, \
                        offsetof(T, last) + sizeof(a).last - offsetof(T, first))
    assert_same(*loaded, *built_in, koma_anim_def, clip_count, faces_left);
    assert_same(*loaded, *built_in, koma_anim_def, speed_hysteresis, vertical_from);
    for (size_t i = 0; i < loaded->clip_count; i++)
        assert_same(loaded->clips[i], built_in->clips[i], koma_anim_clip, key, has_events);
    for (size_t i = 0; i < loaded->frame_count; i++)
        assert_same(loaded->frames[i], built_in->frames[i], koma_anim_frame, end_ms, cancels);
    for (size_t i = 0; i < loaded->rule_count; i++)
        assert_same(loaded->rules[i], built_in->rules[i], koma_anim_rule, clip, flip);
    for (size_t i = 0; i < loaded->box_count; i++)
        assert_same(loaded->boxes[i], built_in->boxes[i], koma_anim_box, area, area);
    for (size_t i = 0; i < loaded->name_count; i++)
        assert_string_equal(loaded->names[i], built_in->names[i]);
    scene_stop(&s);
}

static void draw_actor(koma_engine *k, void *user, void *arg) {
    (void)arg;
    koma_draw_actor(k, ((scene *)user)->actor);
}

static void stand_at_20_20(scene *s) { koma_actor_teleport(s->k, s->actor, koma_xy(20, 20)); }

TEST(an_actor_is_drawn_on_its_pivot_and_mirrored_about_it) {
    for (int left = 0; left < 2; left++) {
        scene s;
        scene_start_with(&s, "'clips': [{'name': 'walk', 'pivot': [3, 8]}]", NULL);
        koma_hook_add(s.k, KOMA_ON_DRAW, draw_actor, &s, 0);
        give(&s, CALL, .call = stand_at_20_20);
        give(&s, FACE, .x = left ? KOMA_LEFT : KOMA_RIGHT);
        scene_run(&s, 7);
        koma_image image;
        assert_true(koma_draw_capture(s.k, KOMA_CAPTURE_GAME, &image));
        assert_int_equal(koma_image_at(&image, left ? 16 : 23, 14)[0], 255); // the nose, at (6, 2)
        assert_int_equal(koma_image_at(&image, 20, 19)[0], 3 * 16);          // the frame's shade
        koma_image_free(&image, koma_engine_allocator(s.k));
        scene_stop(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_kept_version_1_file_opens),
        cmocka_unit_test(a_bad_set_is_refused_with_its_place_and_cause),
        cmocka_unit_test(running_out_of_memory_anywhere_leaks_nothing),
        cmocka_unit_test(tags_give_rules_by_themselves),
        cmocka_unit_test(a_sprite_file_is_a_set),
        cmocka_unit_test(actors_carry_on_through_edits_to_their_set),
        cmocka_unit_test(saving_the_set_or_its_art_reloads_it),
        cmocka_unit_test(a_set_converted_to_c_has_the_same_tables),
        cmocka_unit_test(an_actor_is_drawn_on_its_pivot_and_mirrored_about_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
