// A folder for a test program's files. Give these two to cmocka_run_group_tests.
#ifndef TESTS_SCRATCH_H
#define TESTS_SCRATCH_H

#include "test.h"

#include <koma/file.h>

static koma_path scratch_folder;

static inline int scratch_create(void **unused) {
    (void)unused;
    return !koma_folder_create_scratch(&scratch_folder, NULL);
}

static inline int scratch_remove(void **unused) {
    (void)unused;
    return !koma_file_remove(scratch_folder.text, NULL);
}

// The path of `name` in the folder, with the folders on the way to it created.
static inline koma_path scratch_path(const char *name) {
    koma_path path = koma_path_join(scratch_folder.text, name),
              folder = koma_path_folder(path.text);
    assert_true(koma_folder_create(folder.text, NULL));
    return path;
}

static inline koma_path scratch_write(const char *name, const char *text) {
    koma_path path = scratch_path(name);
    assert_true(koma_file_write(path.text, text, strlen(text), NULL));
    return path;
}

#endif
