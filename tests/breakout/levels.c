// Reading Breakout's level files.
#include "table.h"

#include <koma/random.h>

static bool parse(const test_rig *rig, const char *text, level *parsed, koma_error *error) {
    return level_parse(rig->k, &(level_file){"a.txt", text, strlen(text)}, parsed, error);
}

TEST(a_file_as_people_save_it_gives_the_clean_files_level) {
    static const char *const texts[] = {
        "name: 月\ndrones: 2\nr...........=\n.%...........\n",
        "name: 月\r\ndrones: 2\r\nr...........=\r\n.%...........\r\n",
        "name: 月\rdrones: 2\rr...........=\r.%...........",
        "\xef\xbb\xbfname: 月 \t\n\ndrones: 2　\nr...........=  \n.%...........\xc2\xa0\n\n \n",
        "# A comment\n  r...........= # another\n\t.%...........\nDrones = 2\nNAME :月\n",
    };
    test_rig rig;
    open_game(&rig, NULL, NULL);
    for (size_t i = 0; i < KOMA_COUNT(texts); i++) {
        level got;
        koma_error error;
        if (!parse(&rig, texts[i], &got, &error)) fail_msg("%s", error.message);
        const brick wanted[CELLS] = {[0] = {'r', 1}, [12] = {'=', UNBREAKABLE}, [14] = {'%', 3}};
        assert_string_equal(got.name, "月");
        assert_int_equal(got.drones, 2);
        assert_memory_equal(got.bricks, wanted, sizeof wanted);
    }
    close_game(&rig);
}

#define ROWS_4 "r............\nr............\nr............\nr............\n"

TEST(a_mistake_is_named_by_line_and_column) {
    static const char *const cases[][2] = {
        {"\xef\xbb\xbf..x..........", "a.txt:1:3: no brick has the letter \"x\""},
        {"# 月\r\n\r\n r．...........", "a.txt:3:3: no brick has the letter \"．\""},
        {"\r\rrr rr........", "a.txt:3:3: a row has no blanks in it"},
        {"rrr", "a.txt:1:4: a row has 13 places, and this one has 3"},
        {"rrrrrrrrrrrrrrr", "a.txt:1:14: a row has 13 places, and this one has 15"},
        {ROWS_4 ROWS_4 ROWS_4 ROWS_4 ROWS_4, "a.txt:17:1: a level has up to 16 rows"},
        {"drones: 12", "a.txt:1:9: drones is a number from 0 to 3"},
        {"drones: 1\ndrones: 1", "a.txt:2:9: the drones are already given"},
        {"name: a\nname: b", "a.txt:2:7: the level already has a name"},
        {"name: 月月月月月月月月月月月月月月月月月月月月月月",
         "a.txt:1:7: a name has up to 63 bytes"},
        {"drone: 1", "a.txt:1:1: a level's settings are \"name:\" and \"drones:\""},
        {"", "a.txt:1:1: the level has no brick to break"},
        {"=............", "the level has no brick to break"},
        {".=...........\n=r=..........\n.=...........", "a.txt:2:2: no ball can reach this brick"},
        {"......r......\n=============", "a.txt:1:7: no ball can reach this brick"},
    };
    test_rig rig;
    open_game(&rig, NULL, NULL);
    koma_error error;
    for (size_t i = 0; i < KOMA_COUNT(cases); i++) {
        assert_false(parse(&rig, cases[i][0], &(level){0}, &error));
        assert_contains(error.message, cases[i][1]);
    }
    assert_false(level_parse(rig.k, &(level_file){"a.txt", "\xff\xfer\0", 4}, &(level){0}, &error));
    assert_contains(error.message, "not UTF-8");
    assert_true(parse(&rig, "=r=..........\n===..........", &(level){0}, &error));
    close_game(&rig);
}

TEST(a_damaged_level_is_read_or_refused_with_its_place) {
    test_rig rig;
    open_game(&rig, NULL, NULL);
    const breakout_setup *setup = breakout_setup_of(rig.k);
    assert_int_equal(setup->level_count, 10);
    koma_rng rng = koma_rng_seed(1);
    for (uint32_t round = 0; round < 2000; round++) {
        level_file file = setup->levels[round % setup->level_count];
        koma_error error;
        assert_true(round >= setup->level_count || level_parse(rig.k, &file, &(level){0}, &error));
        char text[1024];
        file.text = memcpy(text, file.text, file.size);
        int32_t place = koma_rng_int(&rng, 0, (int32_t)file.size - 1);
        text[place] = (char)koma_rng_next(&rng);
        if (!level_parse(rig.k, &file, &(level){0}, &error))
            assert_contains(error.message, ".txt:");
    }
    close_game(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_as_people_save_it_gives_the_clean_files_level),
        cmocka_unit_test(a_mistake_is_named_by_line_and_column),
        cmocka_unit_test(a_damaged_level_is_read_or_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
