#include "rig.h"
#include "scratch.h"

#include <koma/json.h>

#include <cJSON.h>
#include <locale.h>
#include <math.h>

static koma_json parse(const char *text) {
    koma_json json;
    koma_error error;
    if (!koma_json_parse(&json, NULL, "a.json", text, strlen(text), &error))
        fail_msg("%s", error.message);
    return json;
}

static void assert_refused(const char *text, const char *message) {
    koma_json json;
    koma_error error;
    assert_false(koma_json_parse(&json, NULL, "a.json", text, strlen(text), &error));
    assert_null(json.root);
    assert_contains(error.message, message);
}

static void assert_rewritten(const char *text, const char *expected) {
    koma_json json = parse(text);
    char *written = koma_json_print(NULL, json.root, NULL);
    assert_string_equal(written, expected);
    koma_free(NULL, written);
    koma_json_free(&json);
}

TEST(a_byte_order_mark_and_any_line_ends_are_accepted) {
    assert_rewritten("\xEF\xBB\xBF[1,\r\n2,\r3]\r\n\r\n", "[1, 2, 3]\n");
}

TEST(a_slip_is_named_with_its_line_and_column) {
    assert_refused("{\r\n  \"駒\": 1,\r\n}", "a.json:2:9: a comma with nothing after it");
    assert_refused("[1,\r2,\r]", "a.json:2:2: a comma");
    assert_refused("{\n// why\n}", "a.json:2:1: JSON has no comments");
    assert_refused("{'a': 1}", "a.json:1:2: text needs plain double quotes");
    assert_refused("{\"a\": 1\n \"b\": 2}", "a.json:2:2: a comma is missing");
    assert_refused("{\"a\": [1, 2", "a.json:1:12: the text ends too soon");
    assert_refused("{} {}", "a.json:1:4:");
    assert_refused(" ", "no JSON here");
    assert_refused("[\"caf\xE9\"]", "a.json:1:6: not UTF-8");
    assert_refused("\xFF\xFE[", "a.json:1:1: not UTF-8");
}

TEST(nesting_is_limited_but_brackets_in_text_do_not_count) {
    char text[4 * KOMA_JSON_MAX_DEPTH] = {0};
    memset(text, '[', KOMA_JSON_MAX_DEPTH);
    memcpy(text + KOMA_JSON_MAX_DEPTH, "\"\\\"[[\"", 7);
    memset(text + strlen(text), ']', KOMA_JSON_MAX_DEPTH);
    koma_json json = parse(text);
    koma_json_free(&json);
    text[KOMA_JSON_MAX_DEPTH] = '[';
    assert_refused(text, "a.json:1:65: nested past the limit of 64");
}

TEST(too_many_values_are_refused) {
    size_t size = 2 * (size_t)KOMA_JSON_MAX_VALUES + 2;
    char *text = calloc(size + 1, 1);
    assert_non_null(text);
    for (size_t i = 0; i < size; i++) text[i] = i % 2 ? '0' : ',';
    text[0] = '[';
    assert_refused(text, "past the limit of 2000000 values");
    free(text);
}

TEST(a_wrong_value_is_pointed_at_and_an_absent_one_keeps_its_default) {
    koma_json json = parse("{\"a\": [1, {\"x\": \"]:\"}, []],\n \"b\": {\"n\": 2.5, \"z\": null}}");
    const cJSON *b = NULL;
    koma_error error;
    int number = 7;
    assert_true(koma_json_object(&json, json.root, "b", &b, &error));
    assert_true(koma_json_int(&json, b, "absent", 0, 9, &number, &error));
    assert_true(koma_json_int(&json, b, "z", 0, 9, &number, &error));
    assert_false(koma_json_int(&json, b, "n", 0, 9, &number, &error));
    assert_string_equal(error.message, "a.json:2:13: \"n\" must be a whole number from 0 to 9");
    assert_int_equal(number, 7);
    assert_false(koma_json_require(&json, b, "z", &error));
    assert_string_equal(error.message, "a.json:2:7: \"z\" is missing");
    assert_false(koma_json_object(&json, json.root, "a", &b, &error));
    assert_contains(error.message, "a.json:1:7: \"a\" must be an object");
    koma_json_free(&json);
}

TEST(writing_keeps_order_and_gives_each_row_a_line) {
    assert_rewritten("{\"z\":{\"on\":true},\"rows\":[{\"a\":1,\"b\":null},[2,3]],\"none\":{}}",
                     "{\n  \"z\": {\n    \"on\": true\n  },\n  \"rows\": [\n"
                     "    {\"a\": 1, \"b\": null},\n    [2, 3]\n  ],\n  \"none\": {}\n}\n");
}

TEST(text_stays_text) {
    assert_rewritten("{\"\\\"\": \"\\\", \\\\ \\n\\u0001駒\"}",
                     "{\n  \"\\\"\": \"\\\", \\\\ \\n\\u0001駒\"\n}\n");
}

static void assert_numbers_survive(void) {
    assert_rewritten("[0.1,-2.5e-7,0.30000000000000004,9007199254740992]",
                     "[0.1, -2.5e-07, 0.30000000000000004, 9007199254740992]\n");
    assert_true(koma_json_from_float(0.1f) == 0.1);
}

TEST(numbers_read_back_exactly) { assert_numbers_survive(); }

TEST(numbers_ignore_a_locale_with_a_decimal_comma) {
    if (!setlocale(LC_NUMERIC, "de_DE")) skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_numbers_survive();
    setlocale(LC_NUMERIC, "C");
}

TEST(a_tree_that_cannot_be_written_leaves_the_old_file) {
    koma_path path = scratch_write("kept.json", "[1]");
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "speed", INFINITY);
    koma_error error;
    assert_false(koma_json_save(NULL, path.text, root, &error));
    assert_contains(error.message, "kept.json: \"speed\" is not a finite number");
    assert_false(koma_json_save(NULL, path.text, NULL, &error));
    assert_int_equal(koma_file_stat(path.text).size, 3);
    cJSON_Delete(root);
}

TEST(each_failed_allocation_is_an_error_and_no_leak) {
    koma_path path = scratch_write("a.json", "{\"some\": [\"text\", {\"and\": 1.5}]}");
    for (test_rig rig = {.fail_at = 1};; rig.allocations = 0, rig.fail_at++) {
        koma_allocator allocator = {rig_alloc, rig_free, &rig};
        koma_json json;
        koma_error error;
        bool done = koma_json_load(&json, &allocator, path.text, &error) &&
                    koma_json_save(&allocator, path.text, json.root, &error);
        koma_json_free(&json);
        assert_int_equal(rig.live, 0);
        assert_true(done == (rig.allocations < rig.fail_at));
        if (done) break;
        assert_contains(error.message, "memory");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_byte_order_mark_and_any_line_ends_are_accepted),
        cmocka_unit_test(a_slip_is_named_with_its_line_and_column),
        cmocka_unit_test(nesting_is_limited_but_brackets_in_text_do_not_count),
        cmocka_unit_test(too_many_values_are_refused),
        cmocka_unit_test(a_wrong_value_is_pointed_at_and_an_absent_one_keeps_its_default),
        cmocka_unit_test(writing_keeps_order_and_gives_each_row_a_line),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(numbers_read_back_exactly),
        cmocka_unit_test(numbers_ignore_a_locale_with_a_decimal_comma),
        cmocka_unit_test(a_tree_that_cannot_be_written_leaves_the_old_file),
        cmocka_unit_test(each_failed_allocation_is_an_error_and_no_leak),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
