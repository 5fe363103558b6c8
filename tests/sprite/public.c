// Files that others made, against the pictures that their tools exported. Skipped without them.
#include "support.h"

#define SPRITES SOURCE_DIR "/../shared/sprites"

static koma_sheet load_public(const char *name) {
    return load(koma_path_join(SPRITES, name), NULL);
}

static void need_files(void) {
    if (!koma_file_stat(SPRITES).exists) skip();
}

static int number(const char *text) { return (int)strtol(text, NULL, 10); }

static void each_row(const char *table, void (*check)(char **cells)) {
    need_files();
    koma_path path = koma_path_join(SPRITES, table);
    koma_bytes text;
    assert_true(koma_file_read(NULL, path.text, 1 << 20, &text, NULL));
    int rows = 0;
    for (char *at = strchr((char *)text.data, '\n') + 1; *at; rows++) {
        char *cells[16], end = '\t';
        for (size_t i = 0; i < KOMA_COUNT(cells); i++) cells[i] = "";
        for (size_t i = 0; end == '\t' && i < KOMA_COUNT(cells); i++) {
            cells[i] = at;
            at += strcspn(at, "\t\n");
            end = *at;
            if (end) *at++ = '\0';
        }
        check(cells);
    }
    assert_true(rows > 0);
    koma_free(NULL, text.data);
}

static koma_image load_png(const char *name) {
    koma_image image;
    koma_path path = koma_path_join(SPRITES, name);
    assert_true(koma_image_load(&image, NULL, path.text, NULL));
    return image;
}

// Frees the image.
static void assert_frame_is(const koma_sheet *sheet, int frame, koma_image *image, int tolerance) {
    assert_int_equal(sheet->frames[frame].width, image->width);
    assert_frame_near(sheet, frame, image->pixels, (size_t)image->width * (size_t)image->height * 4,
                      tolerance);
    koma_image_free(image, NULL);
}

static void check_picture(char **cells) {
    koma_sheet sheet = load_public(cells[0]);
    koma_image image = load_png(cells[2]);
    bool rounds = strstr(cells[0], "blend_") && !strstr(cells[0], "blend_normal");
    assert_frame_is(&sheet, number(cells[1]), &image, rounds);
    koma_sheet_free(&sheet);
}

TEST(frames_equal_their_exported_pictures) { each_row("expected.tsv", check_picture); }

static void check_part_of_sheet(char **cells) {
    int frame = number(cells[1]);
    koma_path json = koma_path_format("%.*s.json", (int)strlen(cells[2]) - 4, cells[2]);
    for (int i = 0; i < 2; i++) {
        koma_sheet sheet = load_public(i ? json.text : cells[0]);
        koma_image packed = load_png(cells[2]), image;
        assert_true(koma_image_create(&image, NULL, sheet.frames[frame].width,
                                      sheet.frames[frame].height, NULL));
        koma_image_copy(
            &image, number(cells[7]), number(cells[8]), &packed,
            (koma_area){number(cells[3]), number(cells[4]), number(cells[5]), number(cells[6])});
        assert_frame_is(&sheet, frame, &image, 0);
        assert_int_equal(sheet.frames[frame].ms, number(cells[9]));
        koma_image_free(&packed, NULL);
        koma_sheet_free(&sheet);
    }
}

TEST(a_file_and_its_json_export_both_equal_the_exported_sheet) {
    each_row("expected_sheet.tsv", check_part_of_sheet);
}

static void check_json(char **cells) {
    koma_sheet sheet = load_public(cells[0]);
    assert_string_equal(sheet.images[0], koma_path_name(cells[1]));
    assert_int_equal(sheet.frame_count, number(cells[5]));
    if (number(cells[8])) assert_int_equal(sheet.clip_count, number(cells[8]));
    assert_int_equal(sheet.slice_count, number(cells[9]));
    koma_sheet_free(&sheet);
}

TEST(json_sheets_have_their_frames_tags_and_slices) { each_row("sheets.tsv", check_json); }

TEST(rotated_and_trimmed_frames_equal_the_plain_ones) {
    need_files();
    koma_sheet packed = load_public("pixijs/building1@2x.json");
    int compared = 0;
    for (int i = 0; i < 2; i++) {
        koma_sheet plain = load_public(i ? "pixijs/multi-pack-1.json" : "pixijs/multi-pack-0.json");
        for (int frame = 0; frame < plain.frame_count; frame++, compared++) {
            koma_image image;
            assert_true(koma_sheet_render(&plain, frame, &image, NULL, NULL));
            int twin = koma_sheet_find_frame(&packed, plain.frames[frame].name);
            assert_true(twin >= 0);
            assert_frame_is(&packed, twin, &image, 0);
        }
        koma_sheet_free(&plain);
    }
    assert_int_equal(compared, 5);
    koma_sheet_free(&packed);
}

TEST(tags_and_slices_are_as_their_sources_assert) {
    need_files();
    koma_sheet sheet = load_public("aseprite-tests/tags3x123reps.aseprite");
    assert_clip(&sheet, "forward", "0 1 2");
    assert_clip(&sheet, "reverse", "5 4 3");
    assert_clip(&sheet, "pingpong", "6 7 8 7 6");
    koma_sheet_free(&sheet);

    sheet = load_public("asefile/slice_advanced.aseprite");
    assert_int_equal(sheet.slices[0].key_count, 4);
    assert_int_equal(sheet.slices[0].keys[0].pivot_x, 4);
    koma_area center = {3, 3, 2, 2};
    assert_memory_equal(&sheet.slices[1].keys[0].center, &center, sizeof center);
    koma_sheet_free(&sheet);
}

typedef struct walk {
    koma_path folder;
    int loaded;
} walk;

static bool load_all_below(void *user, const char *name) {
    walk *above = user, below = {.folder = koma_path_join(above->folder.text, name)};
    if (koma_file_stat(below.folder.text).is_folder) {
        assert_true(koma_folder_list(below.folder.text, load_all_below, &below, NULL));
    } else if (strstr(name, ".ase") || strstr(name, ".json") || strstr(name, ".png")) {
        koma_sheet sheet = load(below.folder, NULL);
        koma_sheet_free(&sheet);
        below.loaded++;
    }
    above->loaded += below.loaded;
    return true;
}

TEST(every_file_loads) {
    need_files();
    walk top = {.folder = {SPRITES}};
    assert_true(koma_folder_list(SPRITES, load_all_below, &top, NULL));
    assert_true(top.loaded > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_equal_their_exported_pictures),
        cmocka_unit_test(a_file_and_its_json_export_both_equal_the_exported_sheet),
        cmocka_unit_test(json_sheets_have_their_frames_tags_and_slices),
        cmocka_unit_test(rotated_and_trimmed_frames_equal_the_plain_ones),
        cmocka_unit_test(tags_and_slices_are_as_their_sources_assert),
        cmocka_unit_test(every_file_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
