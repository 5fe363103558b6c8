// Running other programs. The other program is this one.
#include "test.h"

#include <koma/engine.h>
#include <koma/file.h>
#include <koma/process.h>

TEST(arguments_arrive_as_they_are_and_output_and_status_come_back) {
    koma_path self = koma_path_program();
    koma_process process = {.allocator = NULL};
    assert_true(
        koma_process_start(&process, KOMA_NAMES(self.text, "echo", "a b", "", "\"$x\";\\"), NULL));
    assert_false(koma_process_poll(&process, true));
    assert_string_equal(koma_process_output(&process), "<a b><><\"$x\";\\>");
    assert_int_equal(process.status, 3);
    koma_process_close(&process);
}

TEST(a_missing_program_is_named) {
    koma_process process = {.allocator = NULL};
    koma_error error;
    assert_false(koma_process_start(&process, KOMA_NAMES("koma-no-such-program"), &error));
    assert_contains(error.message, "cannot run koma-no-such-program");
    koma_process_close(&process);
}

TEST(endless_output_is_cut_and_closing_ends_it) {
    koma_path self = koma_path_program();
    koma_process process = {.background = true};
    assert_true(koma_process_start(&process, KOMA_NAMES(self.text, "flood"), NULL));
    while (process.output.count < KOMA_PROCESS_OUTPUT_LIMIT - 4096)
        assert_true(koma_process_poll(&process, false));
    for (int i = 0; i < 100; i++) assert_true(koma_process_poll(&process, false));
    assert_true(process.output.count <= KOMA_PROCESS_OUTPUT_LIMIT);
    koma_process_close(&process);
    assert_false(process.running);
}

static int be_the_other_program(char **argv) {
    while (strcmp(*argv, "flood") == 0)
        if (puts("and more") < 0) return 1;
    while (*++argv) fprintf(stderr, "<%s>", *argv);
    return 3;
}

int main(int argc, char **argv) {
    if (argc > 1) return be_the_other_program(argv + 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_arrive_as_they_are_and_output_and_status_come_back),
        cmocka_unit_test(a_missing_program_is_named),
        cmocka_unit_test(endless_output_is_cut_and_closing_ends_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
