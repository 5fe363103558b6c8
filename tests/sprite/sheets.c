// JSON sheets and PNG grids.
#include "support.h"

#define DOT "{'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}"

// JSON is easier to read here with single quotes.
static koma_path write_json(const char *name, const char *text) {
    koma_path json = koma_path_format("%s", text);
    for (char *quote; (quote = strchr(json.text, '\''));) *quote = '"';
    return scratch_write(name, json.text);
}

static koma_sheet load_json(const char *text) {
    save_pixels("a.png", 3, 2, PIXELS(RED, GREEN, BLUE, 0, RED, GREEN));
    return load(write_json("a.json", text), NULL);
}

static void assert_refused(koma_path path, const koma_sheet_grid *grid, const char *message) {
    koma_sheet sheet;
    koma_error error;
    assert_false(koma_sheet_load(&sheet, NULL, path.text, grid, &error));
    assert_contains(error.message, path.text);
    assert_contains(error.message, message);
}

TEST(rotated_trimmed_and_padded_frames_are_restored) {
    save_pixels("padded.png", 3, 3, PIXELS(0, 0, 0, 0, BLUE, 0, 0, 0, 0));
    koma_sheet sheet = load_json(
        "{'textures': [{'image': 'a.png', 'frames': [{'filename': 'turned', 'rotated': true,"
        "  'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 3}, 'spriteSourceSize': {'x': 1, 'y': 0},"
        "  'sourceSize': {'w': 3, 'h': 3}, 'pivot': {'x': 0.5, 'y': 1}, 'duration': 33.4}]},"
        " {'image': 'padded.png', 'frames': [{'frame': {'x': 0, 'y': 0, 'w': 3, 'h': 3},"
        "  'spriteSourceSize': {'x': 1, 'y': 0, 'w': 1, 'h': 1}, 'sourceSize': {'w': 2, 'h': "
        "1}}]}]}");
    assert_frame(&sheet, 0, 0, BLUE, GREEN, 0, GREEN, RED, 0, RED, 0);
    assert_frame(&sheet, 1, 0, BLUE);
    assert_true(sheet.frames[0].pivot_x == 1.5f && sheet.frames[0].pivot_y == 3);
    assert_false(sheet.frames[1].has_pivot);
    assert_int_equal(sheet.frames[0].ms, 33);
    assert_int_equal(sheet.frames[1].ms, KOMA_SHEET_DEFAULT_MS);
    koma_sheet_free(&sheet);
}

TEST(clips_come_from_names_in_numeric_order) {
    koma_sheet sheet =
        load_json("{'frames': {'walk10.png': " DOT ", 'walk02.png': " DOT ", 'run/2.PNG': " DOT
                  ", 'walk1.png': " DOT ", 'run/1.PNG': " DOT ", 'jump.png': " DOT
                  ", 'hit (2)': " DOT ", 'hit (1)': " DOT ", '1.png': " DOT ", '0.png': " DOT "}}");
    assert_int_equal(sheet.clip_count, 5);
    assert_clip(&sheet, "walk", "3 1 0");
    assert_clip(&sheet, "run", "4 2");
    assert_clip(&sheet, "jump", "5");
    assert_clip(&sheet, "hit", "7 6");
    assert_clip(&sheet, "a", "9 8");
    koma_sheet_free(&sheet);
}

TEST(tags_and_animations_replace_clips_from_names) {
    koma_sheet sheet =
        load_json("{'frames': {'b1': " DOT ", 'b2': " DOT ", 'a3': " DOT "},"
                  " 'animations': {'mix': ['a3', 'b1', 'a3']}, 'meta': {'frameTags': ["
                  "  {'name': 'text', 'from': 0, 'to': 2, 'direction': 'pingpong', 'repeat': '3'},"
                  "  {'name': 'number', 'from': 1, 'to': 2, 'direction': 'reverse', 'repeat': 2},"
                  "  {'name': 'absent', 'from': 0, 'to': 2, 'direction': 'pingpong_reverse'}]}}");
    assert_int_equal(sheet.clip_count, 4);
    assert_clip(&sheet, "text", "0 1 2 1 0 1 2");
    assert_clip(&sheet, "number", "2 1 2 1");
    assert_clip(&sheet, "absent", "2 1 0 1");
    assert_int_equal(sheet.clips[2].repeat, 0);
    assert_clip(&sheet, "mix", "2 0 2");
    koma_sheet_free(&sheet);
}

TEST(aseprite_frames_keep_their_numbers_when_a_tool_reorders_the_keys) {
    koma_sheet sheet =
        load_json("{'frames': {'a 2.ase': " DOT ", 'a 0.ase': " DOT ", 'a 1.ase': " DOT "}}");
    assert_string_equal(sheet.frames[0].name, "a 0.ase");
    assert_string_equal(sheet.frames[2].name, "a 2.ase");
    koma_sheet_free(&sheet);
    sheet = load_json("{'frames': {'b 1.ase': " DOT ", 'b 0.ase': " DOT ", 'a 0.ase': " DOT "}}");
    assert_string_equal(sheet.frames[0].name, "b 1.ase");
    koma_sheet_free(&sheet);
}

static koma_path naming(const char *image) {
    koma_path text = koma_path_format("{'frames': [" DOT "], 'meta': {'image': %s}}", image);
    return write_json("主人公 art/Hero.JSON", text.text);
}

TEST(the_image_is_found_beside_the_sheet_or_the_message_says_what_was_tried) {
    assert_refused(naming("'C:\\\\Art\\\\out.png'"), NULL,
                   "looked for \"out.png\", \"Hero.png\" in ");
    assert_refused(naming("null"), NULL, "looked for \"Hero.png\" in ");

    save_pixels("主人公 art/hero.PNG", 1, 1, PIXELS(RED));
    save_pixels("主人公 art/out.png", 1, 1, PIXELS(GREEN));
    save_pixels("主人公 art/sub/out.png", 1, 1, PIXELS(BLUE));
    const struct {
        const char *image;
        uint32_t color;
    } cases[] = {{"null", RED},
                 {"'renamed.png'", RED},
                 {"'C:\\\\Art\\\\out.png'", GREEN},
                 {"'/home/art/out.png'", GREEN},
                 {"'gone/out.png'", GREEN},
                 {"'sub\\\\out.png'", BLUE}};
    for (size_t i = 0; i < KOMA_COUNT(cases); i++) {
        koma_sheet sheet = load(naming(cases[i].image), NULL);
        assert_frame(&sheet, 0, cases[i].color);
        koma_sheet_free(&sheet);
    }
    assert_refused(naming("'renamed.png', 'size': {'w': 9, 'h': 9}"), NULL, "is not of its size");
}

TEST(a_faulty_sheet_names_the_place_and_cause) {
    save_pixels("bad.png", 1, 1, PIXELS(RED));
    const char *const cases[][2] = {
        {"[]", ":1:1: expected an object"},
        {"{'frames': []}", "there are no frames"},
        {"{'frames': [\n{'frame': {'x': 0, 'y': 0, 'w': 1}}]}", ":2:11: \"h\" is missing"},
        {"{'frames': [\n{'frame': {'x': 1, 'y': 0, 'w': 1, 'h': 1}}]}",
         ":2:1: the frame of 1x1 at 1,0"},
        {"{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 99999, 'h': 1}}]}", "past the limit"},
        {"{'frames': [" DOT "], 'animations': {'a': [\n'x']}}",
         ":2:1: this sheet has no frame \"x\""},
        {"{'grid': {}, 'meta': {'frameTags': [\n{'name': 'a', 'from': 0, 'to': 1}]}}",
         ":2:1: clip \"a\" runs from frame 0 to 1"},
        {"{'grid': {}, 'meta': {'frameTags': [{'name': 'a', 'from': 0, 'to': 0, 'repeat': '2x'}]}}",
         "\"repeat\" must be a whole number"},
        {"{'grid': {'width': 1}}", "not \"width\""},
    };
    for (size_t i = 0; i < KOMA_COUNT(cases); i++)
        assert_refused(write_json("bad.json", cases[i][0]), NULL, cases[i][1]);
}

TEST(a_grid_is_cut_across_and_then_down) {
    koma_path path = save_pixels("grid.png", 4, 4,
                                 PIXELS(0, 0, 0, 0, 0, RED, 0, GREEN, 0, 0, 0, 0, 0, BLUE, 0, 0));
    koma_sheet_grid grid = {
        .width = 1, .height = 1, .margin = 1, .spacing = 1, .count = 3, .ms = 40};
    koma_sheet sheet = load(path, &grid);
    assert_int_equal(sheet.frame_count, 3);
    assert_frame(&sheet, 1, GREEN);
    assert_frame(&sheet, 2, BLUE);
    assert_int_equal(sheet.frames[2].ms, 40);
    koma_sheet_free(&sheet);

    sheet = load(path, NULL);
    assert_true(sheet.frame_count == 1 && sheet.frames[0].width == 4);
    koma_sheet_free(&sheet);
    grid.count = 5;
    assert_refused(path, &grid, "only 2 by 2");
    assert_refused(path, &(koma_sheet_grid){.width = 5}, "no cell of 5x4");
}

TEST(a_file_that_is_no_sprite_says_what_it_is) {
    assert_refused(scratch_write("empty.ase", ""), NULL, "the file is empty");
    assert_refused(scratch_write("lfs.ase", "version https://git-lfs"), NULL, "Git LFS pointer");
    assert_refused(scratch_write("a.gif", "GIF89a"), NULL, "not an Aseprite file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotated_trimmed_and_padded_frames_are_restored),
        cmocka_unit_test(clips_come_from_names_in_numeric_order),
        cmocka_unit_test(tags_and_animations_replace_clips_from_names),
        cmocka_unit_test(aseprite_frames_keep_their_numbers_when_a_tool_reorders_the_keys),
        cmocka_unit_test(the_image_is_found_beside_the_sheet_or_the_message_says_what_was_tried),
        cmocka_unit_test(a_faulty_sheet_names_the_place_and_cause),
        cmocka_unit_test(a_grid_is_cut_across_and_then_down),
        cmocka_unit_test(a_file_that_is_no_sprite_says_what_it_is),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
