// The syntax of the project file and the player's settings.
#include "scratch.h"

#include <koma/engine.h>
#include <koma/project.h>
#include <koma/random.h>

static const char *const sections[] = {"settings", "keys", NULL};

// Its entries as "section/name=value;", and then its first mistake.
static koma_error summary(const char *path) {
    koma_ini ini;
    koma_error error = {.message = ""}, all = {.message = ""};
    koma_ini_read(&ini, NULL, path, sections, &error);
    for (size_t i = 0; i < ini.entries.count; i++) {
        const koma_ini_entry *entry = &ini.entries.items[i];
        koma_error_set(&all, "%s%s/%s=%s;", all.message, entry->section, entry->name, entry->value);
    }
    koma_ini_free(&ini);
    koma_error_set(&all, "%s%s", all.message,
                   strstr(error.message, "a.ini") ? strstr(error.message, "a.ini") : error.message);
    return all;
}

#define assert_reads(typed, expected)                                 \
    do {                                                              \
        koma_error got = summary(scratch_write("a.ini", typed).text); \
        assert_string_equal(got.message, expected);                   \
    } while (0)

static void assert_file_holds(const char *path, const char *expected) {
    koma_bytes bytes;
    assert_true(koma_file_read(NULL, path, 1 << 20, &bytes, NULL));
    assert_string_equal((const char *)bytes.data, expected);
    koma_free(NULL, bytes.data);
}

TEST(a_file_reads_alike_however_it_was_typed_or_saved) {
    static const char *const forms[] = {
        "version = 1\nname = 星の旅 #1\n[settings]\na.b = 2\n",
        "\xef\xbb\xbfversion=1\r\nname=星の旅 #1\r\n\r\n[settings]\r\na.b=2",
        "name = 星の旅 #1\r[ Settings ]\ra.b = 2\r",
        "# caf\xe9\n\tname\t=\t星の旅 #1  # title\n;\n[settings] # here\n a.b = 2 ; 2\n",
        "name\xe3\x80\x80=\xc2\xa0\"星の旅 #1\" # \"quoted\"\n[SETTINGS]\na.b = \"2\"\n",
    };
    for (size_t i = 0; i < KOMA_COUNT(forms); i++)
        assert_reads(forms[i], "/name=星の旅 #1;settings/a.b=2;");
    assert_reads("a = # nothing\nb = #ff8800\nc = x=y", "/a=;/b=#ff8800;/c=x=y;");
}

TEST(a_mistake_is_named_by_its_line_and_the_other_lines_count) {
    assert_reads("a = 1\nb: 2\nc = 3", "/a=1;/c=3;a.ini:2: expected NAME = VALUE, or [SECTION]");
    assert_reads("\r\n[setings]\r\na = 1\r\n[keys]\r\nb = 2",
                 "keys/b=2;a.ini:2: no section is called [setings]; did you mean [settings]?");
    assert_reads("[keys]\nF2 = a\nf2 = b", "keys/F2=a;a.ini:3: f2 is already given on line 2");
    assert_reads("a = \"open", "a.ini:1: a value that begins with a quote must end with one");
    assert_reads("a = caf\xe9", "a.ini:1: the text is not UTF-8; save the file as that");
}

TEST(a_file_from_a_newer_engine_is_neither_read_nor_changed) {
    assert_reads("a = 1\nversion = 2\nb = 2",
                 "a.ini:2: version 2 is from a newer engine; this one reads version 1");
    koma_error error;
    assert_false(koma_ini_store(NULL, scratch_path("a.ini").text, "keys", "F2", "x", &error));
    assert_contains(error.message, "newer engine");
}

TEST(storing_changes_one_line_and_keeps_the_rest) {
    koma_path path = scratch_write(
        "a.ini", "# mine\r\n[settings]\r\na = 1\r\n?\r\nb = 2\r\n\r\n[keys]\r\nF2 = x");
    assert_true(koma_ini_store(NULL, path.text, "settings", "a", "5", NULL));
    assert_true(koma_ini_store(NULL, path.text, "settings", "c", "Two words", NULL));
    assert_true(koma_ini_store(NULL, path.text, "settings", "b", NULL, NULL));
    assert_true(koma_ini_store(NULL, path.text, "keys", "F3", "y", NULL));
    assert_true(koma_ini_store(NULL, path.text, "more", "d", "", NULL));
    assert_false(koma_ini_store(NULL, path.text, "keys", "F4", "x\n[settings]", NULL));
    assert_file_holds(path.text,
                      "# mine\r\n[settings]\r\na = 5\r\n?\r\nc = \"Two words\"\r\n\r\n[keys]\r\n"
                      "F2 = x\r\nF3 = y\r\n\r\n[more]\r\nd = \"\"\r\n");
}

TEST(any_text_that_is_stored_reads_back_the_same) {
    static const char *const pieces[] = {" ", "\"", "#",  ";",  "=",  "[",
                                         "]", "a",  "\t", "あ", "\\", "\xe3\x80\x80"};
    koma_rng rng = koma_rng_seed(1);
    koma_path path = scratch_path("b/a.ini");
    for (int round = 0; round < 100; round++) {
        koma_error value = {.message = ""};
        for (int i = koma_rng_int(&rng, 0, 6); i--;)
            koma_error_set(&value, "%s%s", value.message,
                           pieces[koma_rng_int(&rng, 0, KOMA_COUNT(pieces) - 1)]);
        assert_true(koma_ini_store(NULL, path.text, "keys", "F2", value.message, NULL));
        koma_error got = summary(path.text);
        koma_error_set(&value, "keys/F2=%s;", value.message);
        assert_string_equal(got.message, value.message);
    }
}

TEST(a_projects_own_keys_are_checked) {
    static const char *const cases[][2] = {
        {"\nnmae = x", "koma.ini:2: a project has no \"nmae\"; did you mean \"name\"?"},
        {"loop.fps = 30", "loop.fps belongs under [settings]"},
        {"target = --help", "koma.ini:1: a target is"},
        {"name = a\nname = b", "koma.ini:2: name is already given on line 1"},
    };
    for (size_t i = 0; i < KOMA_COUNT(cases); i++) {
        koma_project project;
        koma_error error;
        scratch_write(KOMA_PROJECT_FILE, cases[i][0]);
        assert_false(koma_project_read(&project, NULL, scratch_folder.text, &error));
        assert_contains(error.message, cases[i][1]);
        koma_project_free(&project);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_reads_alike_however_it_was_typed_or_saved),
        cmocka_unit_test(a_mistake_is_named_by_its_line_and_the_other_lines_count),
        cmocka_unit_test(a_file_from_a_newer_engine_is_neither_read_nor_changed),
        cmocka_unit_test(storing_changes_one_line_and_keeps_the_rest),
        cmocka_unit_test(any_text_that_is_stored_reads_back_the_same),
        cmocka_unit_test(a_projects_own_keys_are_checked),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
