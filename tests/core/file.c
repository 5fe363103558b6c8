#include "test.h"

#include <koma/file.h>

static int make_folder(void **state) {
    static koma_path folder;
    *state = folder.text;
    return !koma_folder_create_scratch(&folder, NULL);
}

static int remove_folder(void **folder) {
    return !koma_file_remove(*folder, NULL) || koma_file_stat(*folder).exists;
}

static bool add_name(void *names, const char *name) {
    koma_error_set(names, "%s%s;", ((koma_error *)names)->message, name);
    return true;
}

static void a_write_replaces_the_file_and_leaves_no_other(void **root) {
    koma_path folder = koma_path_join(*root, "new folder/セーブ");
    koma_path path = koma_path_join(folder.text, "駒.txt"),
              other = koma_path_join(folder.text, "a");
    assert_true(koma_folder_create(folder.text, NULL));
    assert_true(koma_file_write(path.text, "the old text", 12, NULL));
    assert_true(koma_file_write(path.text, "new\r\n", 5, NULL));
    assert_true(koma_file_write(other.text, NULL, 0, NULL));

    koma_bytes bytes;
    assert_true(koma_file_read(NULL, path.text, 5, &bytes, NULL));
    assert_int_equal(bytes.size, 5);
    assert_string_equal((const char *)bytes.data, "new\r\n");
    koma_free(NULL, bytes.data);
    koma_error names = {.message = ""};
    assert_true(koma_folder_list(folder.text, add_name, &names, NULL));
    assert_string_equal(names.message, "a;駒.txt;");
}

static void a_failure_names_the_path_and_the_cause(void **root) {
    koma_path path = koma_path_join(*root, "big"), lost = koma_path_join(*root, "no/where");
    koma_error error;
    koma_bytes bytes;
    assert_true(koma_file_write(path.text, "12345", 5, NULL));
    assert_false(koma_file_read(NULL, path.text, 4, &bytes, &error));
    assert_contains(error.message, "big: larger than the limit of 4 bytes");
    assert_false(koma_file_read(NULL, lost.text, 4, &bytes, &error));
    assert_contains(error.message, "no/where: cannot read: No such file");
    assert_false(koma_file_write(lost.text, "", 0, &error));
    assert_contains(error.message, "no/where: cannot write: No such file");
    assert_false(koma_file_read(NULL, *root, 4, &bytes, &error));
    assert_contains(error.message, "is a folder");
}

static const char *kept(koma_path path) {
    static koma_path copy;
    copy = path;
    return copy.text;
}

TEST(paths_join_and_split) {
    assert_string_equal(kept(koma_path_join("a/", "b")), "a/b");
    assert_string_equal(kept(koma_path_join("a", "/b")), "/b");
    assert_string_equal(kept(koma_path_folder("a/b/c")), "a/b");
    assert_string_equal(kept(koma_path_folder("/a")), "/");
    assert_string_equal(kept(koma_path_folder("a")), ".");
    assert_string_equal(kept(koma_path_format("%3000s", "too long")), "");
    assert_string_equal(koma_path_name("C:\\art\\hero.png"), "hero.png");
    assert_true(koma_path_has_extension("HERO.PNG", ".png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_write_replaces_the_file_and_leaves_no_other, make_folder,
                                        remove_folder),
        cmocka_unit_test_setup_teardown(a_failure_names_the_path_and_the_cause, make_folder,
                                        remove_folder),
        cmocka_unit_test(paths_join_and_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
