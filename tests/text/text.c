#include "rig.h"

#include <koma/koma.h>

typedef struct {
    test_rig rig;
    koma_engine *k;
    koma_font_style style;
    koma_vec2 at;
    const char *text;
} page;

static void draw(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const page *p = user;
    if (p->text) koma_text_draw(k, p->at, &p->style, "%s", p->text);
}

static koma_engine *open_page(page *p, const char *setting, const char *another) {
    *p = (page){.at = {20, 20}};
    p->k =
        rig_start(&p->rig, (koma_engine_desc){
                               .plugins = KOMA_PLUGINS(koma_headless_plugin(), koma_text_plugin()),
                               .settings = KOMA_NAMES(setting, another),
                           });
    koma_hook_add(p->k, KOMA_ON_DRAW, draw, p, 0);
    return p->k;
}

static bool uses(koma_engine *k, const char *name) {
    const koma_font_file *file;
    for (size_t i = 0; (file = koma_font_file_at(k, i)); i++)
        if (strcmp(koma_path_name(file->path), name) == 0) return true;
    return false;
}

// DotGothic16 has exact widths, 8 and 16, so that results can be worked out by hand.
static koma_engine *open_dotted(page *p) {
    koma_engine *k = open_page(p, NULL, NULL);
    p->style.family = KOMA_FAMILY_PIXEL;
    koma_text_measure(k, &p->style, "A");
    if (!uses(k, "DotGothic16-Regular.ttf")) {
        rig_stop(&p->rig);
        skip();
    }
    return k;
}

typedef struct {
    koma_area bounds;
    int solid, partial;
    uint32_t hash;
} ink;

static ink look(page *p, const char *text) {
    p->text = text;
    koma_image image;
    assert_true(koma_draw_capture(p->k, KOMA_CAPTURE_GAME, &image));
    ink seen = {0};
    for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++) {
        uint8_t red = image.pixels[4 * i];
        seen.solid += red == 255;
        seen.partial += red > 0 && red < 255;
        seen.hash = seen.hash * 31 + red;
        image.pixels[4 * i + 3] = red;
    }
    seen.bounds = koma_image_bounds(&image, (koma_area){0, 0, image.width, image.height});
    koma_image_free(&image, koma_engine_allocator(p->k));
    return seen;
}

static void assert_wraps(page *p, float columns, const char *text, const char *expected) {
    p->style.wrap = columns * 8;
    char lines[256] = "";
    for (koma_text_line line = {0}; !line.last; text += line.next) {
        line = koma_text_first_line(p->k, &p->style, text, strlen(text));
        size_t used = strlen(lines);
        snprintf(lines + used, sizeof lines - used, "%.*s%s", (int)line.length, text,
                 line.last ? "" : "|");
    }
    assert_string_equal(lines, expected);
}

TEST(measuring_gives_the_longest_line_and_all_their_heights) {
    page p;
    koma_engine *k = open_dotted(&p);
    koma_vec2 size = koma_text_measure(k, &p.style, "ab\r\n日本語x\n");
    assert_float_equal(size.x, 56, 0.01);
    assert_float_equal(size.y, 60, 0);
    assert_float_equal(koma_text_measure(k, &p.style, "").y, 20, 0);
    assert_float_equal(koma_text_measure(k, &p.style,
                                         "\xef\xbb\xbf"
                                         "a\tb")
                           .x,
                       40, 0.01);
    assert_int_equal(koma_text_offset_at(k, &p.style, "a日b", 5, 15), 1);
    assert_int_equal(koma_text_offset_at(k, &p.style, "a日b", 5, 17), 4);
    assert_int_equal(koma_text_offset_at(k, &p.style, "a日b", 5, 99), 5);
    rig_stop(&p.rig);
}

TEST(english_breaks_between_words) {
    page p;
    open_dotted(&p);
    assert_wraps(&p, 9, "the quick brown   fox", "the quick|brown|fox");
    assert_wraps(&p, 8, "a well-known one", "a well-|known|one");
    assert_wraps(&p, 6, "by a -12", "by a|-12");
    assert_wraps(&p, 4, "abcdefghij", "abcd|efgh|ij");
    assert_wraps(&p, 0.1f, "ab", "a|b");
    assert_wraps(&p, 4, "ab      \n\n  cd", "ab||  cd");
    rig_stop(&p.rig);
}

TEST(japanese_breaks_anywhere_but_around_its_punctuation) {
    page p;
    open_dotted(&p);
    assert_wraps(&p, 6, "あいうえおかき", "あいう|えおか|き");
    assert_wraps(&p, 6, "あいう。えお", "あい|う。え|お");
    assert_wraps(&p, 6, "あい「うえ」お", "あい|「う|え」お");
    assert_wraps(&p, 6, "ここでショット", "ここで|ショッ|ト");
    assert_wraps(&p, 6, "あいスープ", "あい|スープ");
    assert_wraps(&p, 6, "あいGameです", "あい|Gameで|す");
    rig_stop(&p.rig);
}

TEST(wrapping_keeps_every_character_and_fits_the_width) {
    static const char *const pieces[] = {"a", "Wo", " ", "-", "。", "「", "語", "ー", "\n", "\xff"};
    page p;
    koma_engine *k = open_page(&p, NULL, NULL);
    koma_rng random = koma_rng_seed(9);
    for (int round = 0; round < 500; round++) {
        char text[128] = "";
        for (size_t used = 0; used < 100;) {
            const char *piece = pieces[koma_rng_int(&random, 0, KOMA_COUNT(pieces) - 1)];
            used += (size_t)snprintf(text + used, sizeof text - used, "%s", piece);
        }
        p.style.wrap = koma_rng_float(&random, 20, 120);
        const char *rest = text;
        for (koma_text_line line = {0}; !line.last; rest += line.next) {
            line = koma_text_first_line(k, &p.style, rest, strlen(rest));
            assert_true(line.width <= p.style.wrap && (line.next > 0 || line.last));
            assert_true(strspn(rest + line.length, " \n") >= line.next - line.length);
            assert_float_equal(koma_text_width(k, &p.style, rest, line.length), line.width, 0.01);
        }
        assert_string_equal(rest, "");
    }
    rig_stop(&p.rig);
}

TEST(carets_step_over_whole_characters_and_their_accents) {
    static const char text[] = "e\xcc\x81\xf0\x9f\x98\x80\xe3\x81\xc0\x80か\xe3\x82\x99";
    static const size_t stops[] = {0, 3, 7, 8, 9, 10, 11, 17};
    for (size_t i = 1; i < KOMA_COUNT(stops); i++) {
        assert_int_equal(koma_text_step(text, sizeof text - 1, stops[i - 1]), stops[i]);
        assert_int_equal(koma_text_step_back(text, stops[i]), stops[i - 1]);
    }
    assert_int_equal(koma_utf8_next("\xed\xa0\x80", 3, &(size_t){0}), 0xfffd);
    assert_int_equal(koma_utf8_next("語", 2, &(size_t){0}), 0xfffd);
    assert_int_equal(koma_utf8_next("語", 3, &(size_t){0}), 0x8a9e);
}

TEST(japanese_needs_no_set_up_and_its_font_is_used_only_when_needed) {
    page p;
    open_dotted(&p);
    rig_stop(&p.rig);
    koma_engine *k = open_page(&p, NULL, NULL);
    assert_null(koma_font_file_at(k, 0));
    look(&p, "Latin");
    size_t latin_files = 0;
    while (koma_font_file_at(k, latin_files)) latin_files++;
    assert_int_equal(latin_files, 1);
    ink first = look(&p, "語"), second = look(&p, "話");
    assert_in_range(first.bounds.width, 13, 17);
    assert_int_not_equal(first.hash, second.hash);
    assert_true(koma_font_file_at(k, 0)->from_system);
    rig_stop(&p.rig);
}

TEST(the_pixel_family_has_hard_edges_and_aligns_as_measured) {
    page p;
    open_dotted(&p);
    p.at = koma_xy(160, 40);
    ink left = look(&p, "国H");
    assert_int_equal(left.partial, 0);
    assert_in_range(left.bounds.x, 160, 162);
    assert_true(left.bounds.y >= 40 && left.bounds.y + left.bounds.height <= 60);
    p.style.align = KOMA_ALIGN_CENTER;
    assert_int_equal(look(&p, "国H").bounds.x, left.bounds.x - 12);
    p.style.align = KOMA_ALIGN_RIGHT;
    assert_int_equal(look(&p, "国H").bounds.x, left.bounds.x - 24);
    p.style.shadow = koma_rgb(0x808080);
    assert_int_equal(look(&p, "国H").bounds.height, left.bounds.height + 1);
    rig_stop(&p.rig);
}

TEST(with_no_fonts_the_built_in_one_draws) {
    page p;
    koma_engine *k = open_page(&p, "text.system_fonts=false", NULL);
    p.style.size = 10;
    assert_float_equal(koma_text_measure(k, &p.style, "HH").x, 2 * KOMA_FONT_WIDTH, 0);
    assert_int_equal(look(&p, "HH").bounds.width, 11);
    assert_null(koma_font_file_at(k, 0));
    assert_string_equal(p.rig.log, "");
    rig_stop(&p.rig);
}

// Makes a game's folder whose font has the first `size` bytes of DotGothic16, or all of them.
static koma_path game_with_font(size_t size) {
    page p;
    koma_engine *k = open_dotted(&p);
    koma_bytes font;
    koma_path folder;
    assert_true(koma_file_read(NULL, koma_font_file_at(k, 0)->path, 1 << 24, &font, NULL));
    assert_true(koma_folder_create_scratch(&folder, NULL));
    assert_true(koma_folder_create(koma_path_join(folder.text, "fonts").text, NULL));
    assert_true(koma_file_write(koma_path_join(folder.text, "fonts/私の 字.TTF").text, font.data,
                                size ? size : font.size, NULL));
    koma_free(NULL, font.data);
    rig_stop(&p.rig);
    return folder;
}

TEST(a_font_in_the_games_folder_serves_by_name_and_as_a_fallback) {
    koma_path folder = game_with_font(0);
    page p;
    koma_engine *k = open_page(&p, "text.system_fonts=false",
                               koma_path_format("game.folder=%s", folder.text).text);
    assert_float_equal(koma_text_measure(k, NULL, "語").x, 16, 0.01);
    assert_false(koma_font_file_at(k, 0)->from_system);
    assert_int_not_equal(koma_font_load(k, "私の 字.ttf").key, 0);
    p.style.font = koma_font_load(k, "fonts/私の 字.TTF");
    assert_int_equal(p.style.font.key, koma_font_load(k, "fonts/私の 字.TTF").key);
    assert_in_range(look(&p, "語").bounds.width, 13, 17);
    assert_null(koma_font_file_at(k, 1));
    assert_int_equal(koma_font_load(k, "gone.ttf").key, 0);
    assert_contains(koma_last_error(k), "gone.ttf");
    rig_stop(&p.rig);
    koma_file_remove(folder.text, NULL);
}

TEST(two_fonts_whose_names_have_one_key_are_not_taken_for_each_other) {
    koma_path folder = game_with_font(0);
    assert_true(koma_file_move(koma_path_join(folder.text, "fonts/私の 字.TTF").text,
                               koma_path_join(folder.text, "liquid.ttf").text, NULL));
    page p;
    koma_engine *k = open_page(&p, koma_path_format("game.folder=%s", folder.text).text, NULL);
    assert_int_equal(koma_font_load(k, "liquid.ttf").key, koma_name_key("costarring.ttf"));
    assert_int_equal(koma_font_load(k, "costarring.ttf").key, 0);
    assert_contains(koma_last_error(k), "same key as liquid.ttf");
    rig_stop(&p.rig);
    koma_file_remove(folder.text, NULL);
}

TEST(a_font_that_is_cut_short_is_refused_by_name) {
    static const size_t sizes[] = {3, 20, 400, 1 << 20};
    for (size_t i = 0; i < KOMA_COUNT(sizes); i++) {
        koma_path folder = game_with_font(sizes[i]);
        page p;
        koma_engine *k = open_page(&p, koma_path_format("game.folder=%s", folder.text).text, NULL);
        assert_int_equal(koma_font_load(k, "fonts/私の 字.TTF").key, 0);
        assert_contains(koma_last_error(k), i ? "字.TTF: the font is cut short" : "not a TrueType");
        assert_true(look(&p, "still here").bounds.width > 0);
        rig_stop(&p.rig);
        koma_file_remove(folder.text, NULL);
    }
}

static void measure_in_tick(koma_engine *k, void *user, void *arg) {
    (void)arg;
    *(koma_vec2 *)user = koma_text_measure(k, NULL, "Hello");
}

TEST(a_tick_cannot_measure) {
    page p;
    koma_engine *k = open_page(&p, NULL, NULL);
    koma_vec2 size = {1, 1};
    koma_hook_add(k, KOMA_ON_TICK, measure_in_tick, &size, 0);
    rig_ticks(&p.rig, 1);
    assert_float_equal(size.x, 0, 0);
    assert_contains(p.rig.log, "koma_text_measure");
    rig_stop(&p.rig);
}

TEST(drawing_allocates_nothing_once_warm_and_changing_sizes_stay_bounded) {
    page p;
    koma_engine *k = open_dotted(&p);
    ink before = look(&p, "温かい text");
    rig_steps(&p.rig, 2);
    size_t allocations = p.rig.allocations;
    rig_steps(&p.rig, 5);
    assert_int_equal(p.rig.allocations, allocations);
    for (int size = 400; size < 440; size++) {
        p.style.size = (float)size;
        rig_steps(&p.rig, 1);
        assert_true(koma_draw_measure(k).texture_bytes < 48 << 20);
    }
    p.style.size = 16;
    assert_int_equal(look(&p, "温かい text").hash, before.hash);
    rig_stop(&p.rig);
}

TEST(each_allocation_may_fail) {
    for (size_t failing = 1, asked = 1; failing <= asked; failing += 1 + failing / 16) {
        page p;
        open_page(&p, NULL, NULL);
        size_t before = p.rig.allocations;
        p.rig.fail_at = before + failing;
        p.text = "Ab";
        rig_steps(&p.rig, 1);
        asked = p.rig.allocations - before;
        rig_stop(&p.rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(measuring_gives_the_longest_line_and_all_their_heights),
        cmocka_unit_test(english_breaks_between_words),
        cmocka_unit_test(japanese_breaks_anywhere_but_around_its_punctuation),
        cmocka_unit_test(wrapping_keeps_every_character_and_fits_the_width),
        cmocka_unit_test(carets_step_over_whole_characters_and_their_accents),
        cmocka_unit_test(japanese_needs_no_set_up_and_its_font_is_used_only_when_needed),
        cmocka_unit_test(the_pixel_family_has_hard_edges_and_aligns_as_measured),
        cmocka_unit_test(with_no_fonts_the_built_in_one_draws),
        cmocka_unit_test(a_font_in_the_games_folder_serves_by_name_and_as_a_fallback),
        cmocka_unit_test(two_fonts_whose_names_have_one_key_are_not_taken_for_each_other),
        cmocka_unit_test(a_font_that_is_cut_short_is_refused_by_name),
        cmocka_unit_test(a_tick_cannot_measure),
        cmocka_unit_test(drawing_allocates_nothing_once_warm_and_changing_sizes_stay_bounded),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
