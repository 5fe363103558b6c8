#include "rig.h"

#include <koma/command.h>
#include <koma/service.h>

#define oracle_name "oracle"
#define oracle_version 1

typedef struct {
    koma_service service;
    int (*ask)(koma_engine *k);
    int (*ask_again)(koma_engine *k);
} oracle;

static int seven(koma_engine *k) {
    (void)k;
    return 7;
}

static const oracle plain = {KOMA_PROVIDES(oracle), seven, seven};
static const oracle doubler;

static int twice_the_previous(koma_engine *k) {
    return 2 * KOMA_SERVICE_BELOW(k, oracle, ask, &doubler)->ask(k);
}

static const oracle doubler = {KOMA_WRAPS(oracle), .ask = twice_the_previous};

TEST(a_wrapper_calls_the_previous_provider_and_inherits_the_rest) {
    test_rig rig = {0};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){0});
    assert_null(KOMA_SERVICE(k, oracle, ask));
    koma_service_add(k, &plain.service);
    koma_service_add(k, &doubler.service);
    assert_int_equal(KOMA_SERVICE(k, oracle, ask)->ask(k), 14);
    assert_ptr_equal(KOMA_SERVICE(k, oracle, ask_again), &plain);
    assert_ptr_equal(koma_service_at(k, "oracle", 1, 1), &plain);
    assert_null(koma_service_at(k, "oracle", 1, 2));
    rig_stop(&rig);
}

TEST(an_older_table_lacks_later_functions_and_another_version_is_passed_over) {
    const oracle older = {{"oracle", 1, offsetof(oracle, ask_again), false}, seven, seven};
    const oracle other = {{"oracle", 2, sizeof(oracle), false}, seven, seven};
    test_rig rig = {0};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){0});
    koma_service_add(k, &plain.service);
    koma_service_add(k, &older.service);
    koma_service_add(k, &other.service);
    assert_ptr_equal(KOMA_SERVICE(k, oracle, ask), &older);
    assert_null(KOMA_SERVICE(k, oracle, ask_again));
    rig_stop(&rig);
}

static bool echo(koma_engine *k, void *user, const char *text) {
    koma_log(k, KOMA_LOG_INFO, "%s[%s]", (const char *)user, text);
    return true;
}

TEST(a_command_gets_the_rest_of_its_line_and_a_typo_gets_the_nearest_name) {
    test_rig rig = {0};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){0});
    koma_command_add(k, &(koma_command){.name = "teleport", .run = echo, .user = "old"});
    koma_command_add(k, &(koma_command){.name = "teleport", .run = echo, .user = "new"});
    assert_true(koma_command_run(k, "  teleport  3 4"));
    assert_string_equal(rig.log, "new[3 4]\n");
    assert_false(koma_command_run(k, "telport"));
    assert_contains(koma_last_error(k), "did you mean \"teleport\"?");
    rig_stop(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrapper_calls_the_previous_provider_and_inherits_the_rest),
        cmocka_unit_test(an_older_table_lacks_later_functions_and_another_version_is_passed_over),
        cmocka_unit_test(a_command_gets_the_rest_of_its_line_and_a_typo_gets_the_nearest_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
