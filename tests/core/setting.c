#include "rig.h"

#include <koma/setting.h>
#include <koma/state.h>

// What `text` reads back as, or the message if it is refused.
static const char *round_trip(koma_setting setting, const char *text) {
    static koma_error result;
    setting.name = "x";
    if (!koma_setting_parse(&setting, text, &result)) return result.message;
    return koma_setting_format(&setting, result.message, sizeof result.message);
}

TEST(each_type_reads_what_people_write) {
    koma_setting boolean = {.boolean = &(bool){false}}, number = {.number = &(double){0}};
    koma_setting rate = {.rate = &(koma_rate){0}}, count = {.count = &(uint64_t){0}};
    koma_setting choice = {.integer = &(int32_t){0}, .choices = KOMA_NAMES("easy", "hard")};
    assert_string_equal(round_trip(boolean, "ON"), "true");
    assert_string_equal(round_trip(boolean, "no"), "false");
    assert_string_equal(round_trip(number, "-.050"), "-0.05");
    assert_string_equal(round_trip(number, "+12."), "12");
    assert_string_equal(round_trip(rate, "59.94"), "59.94");
    assert_string_equal(round_trip(rate, "60000/1001"), "60000/1001");
    assert_string_equal(round_trip(rate, "0"), "0");
    assert_string_equal(round_trip(rate, "144.123456789"), "144.1234567");
    assert_string_equal(round_trip(count, "18446744073709551615"), "18446744073709551615");
    assert_string_equal(round_trip(choice, "Hard"), "hard");
}

TEST(a_bad_value_says_what_would_do) {
    koma_setting number = {.number = &(double){0}}, rate = {.rate = &(koma_rate){0}};
    koma_setting lives = {.integer = &(int32_t){0}, .min = 1, .max = 9};
    koma_setting choice = {.integer = &(int32_t){0}, .choices = KOMA_NAMES("easy", "hard")};
    assert_string_equal(round_trip(lives, "10"), "x: \"10\" is not a whole number, from 1 to 9");
    assert_string_equal(round_trip(choice, "mild"), "x: \"mild\" is not one of: easy, hard");
    assert_contains(round_trip(lives, "2.5"), "is not a whole number");
    assert_contains(round_trip((koma_setting){.integer = &(int32_t){0}}, "2147483648"), "is not");
    assert_contains(round_trip((koma_setting){.count = &(uint64_t){0}}, "18446744073709551616"),
                    "is not");
    assert_contains(round_trip((koma_setting){.text = (char[4]){0}, .text_size = 4}, "four"),
                    "longer than 3 bytes");
    const char *const bad[] = {"", ".", "-", "1,5", "nan", "inf", "1e3", "1.2.3", "6 0", "1/0"};
    for (size_t i = 0; i < KOMA_COUNT(bad); i++) {
        assert_contains(round_trip(number, bad[i]), "is not a number");
        assert_contains(round_trip(rate, bad[i]), "is not a rate");
    }
    assert_contains(round_trip(rate, "-60"), "is not a rate");
}

TEST(any_number_that_was_read_is_written_back_exactly) {
    koma_rng rng = koma_rng_seed(3);
    for (int i = 0; i < 20000; i++) {
        double first, second;
        char text[32];
        int whole = koma_rng_int(&rng, -999999, 999999);
        snprintf(text, sizeof text, "%d.%09d", whole, (int)koma_rng_int(&rng, 0, 999999999));
        const char *written = round_trip((koma_setting){.number = &first}, text);
        assert_true(koma_setting_parse(&(koma_setting){.number = &second}, written, NULL));
        assert_true(first == second && first == strtod(text, NULL));
    }
}

typedef struct {
    int32_t speed, size;
} rules;

static void add_settings(koma_engine *k, void *state, void *data) {
    rules *game = state;
    koma_setting_add(
        k, &(koma_setting){"game.speed", "", KOMA_SETTING_STATE, .integer = &game->speed});
    koma_setting_add(k,
                     &(koma_setting){"game.size", "", KOMA_SETTING_FIXED, .integer = &game->size});
    koma_setting_add(k, &(koma_setting){"game.volume", "", .integer = data});
}

static const koma_plugin game = {.abi = KOMA_ABI,
                                 .name = "game",
                                 .settings =
                                     KOMA_NAMES("game.speed=1", "game.size=1", "off.thing=1"),
                                 .state_size = sizeof(rules),
                                 .data_size = sizeof(int32_t),
                                 .start = add_settings};

static const rules *start_game(test_rig *rig, const char *const *settings) {
    rig_start(rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(&game), .settings = settings});
    return koma_block_find(rig->k, "game")->memory;
}

TEST(a_higher_source_outranks_a_lower_whichever_comes_first) {
    test_rig rig = {0};
    const rules *state = start_game(&rig, KOMA_NAMES("game.size=5"));
    assert_int_equal(state->speed, 1);
    assert_int_equal(state->size, 5);
    assert_true(koma_setting_offer(rig.k, "game.volume", "3", KOMA_FROM_USER));
    assert_true(koma_setting_offer(rig.k, "game.volume", "2", KOMA_FROM_PROJECT));
    assert_int_equal(*koma_setting_find(rig.k, "game.volume")->integer, 3);
    rig_stop(&rig);
}

TEST(a_state_setting_changes_through_the_next_ticks_input) {
    test_rig rig = {0};
    const rules *state = start_game(&rig, NULL);
    assert_false(koma_setting_set(rig.k, "game.speed", "fast"));
    assert_true(koma_setting_set(rig.k, "game.speed", "4"));
    koma_tick_input input = koma_tick_sample(rig.k);
    assert_int_equal(state->speed, 1);

    test_rig other = {0};
    const rules *others = start_game(&other, NULL);
    koma_tick_with(other.k, input);
    assert_int_equal(others->speed, 4);
    rig_stop(&other);
    rig_stop(&rig);
}

TEST(a_fixed_setting_is_final_once_started) {
    test_rig rig = {0};
    start_game(&rig, NULL);
    assert_false(koma_setting_set(rig.k, "game.size", "2"));
    assert_false(koma_setting_set(rig.k, "loop.tick_rate", "30"));
    assert_contains(koma_last_error(rig.k), "loop.tick_rate cannot change");
    rig_stop(&rig);
}

TEST(recorded_input_cannot_reach_a_host_setting) {
    test_rig rig = {0};
    start_game(&rig, NULL);
    assert_false(koma_setting_offer(rig.k, "game.volume", "9", KOMA_FROM_RECORDING));
    koma_post(rig.k, "setting", "game.volume=9", 13);
    rig_ticks(&rig, 1);
    assert_int_equal(*koma_setting_find(rig.k, "game.volume")->integer, 0);
    rig_stop(&rig);
}

TEST(a_typo_on_the_command_line_gets_the_nearest_name) {
    test_rig rig = {0};
    assert_null(rig_try(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(&game),
                                                 .settings = KOMA_NAMES("game.sped=2")}));
    assert_string_equal(rig.error.message,
                        "no setting is called \"game.sped\"; did you mean \"game.speed\"?");
    assert_true(rig.error.is_usage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_reads_what_people_write),
        cmocka_unit_test(a_bad_value_says_what_would_do),
        cmocka_unit_test(any_number_that_was_read_is_written_back_exactly),
        cmocka_unit_test(a_higher_source_outranks_a_lower_whichever_comes_first),
        cmocka_unit_test(a_state_setting_changes_through_the_next_ticks_input),
        cmocka_unit_test(a_fixed_setting_is_final_once_started),
        cmocka_unit_test(recorded_input_cannot_reach_a_host_setting),
        cmocka_unit_test(a_typo_on_the_command_line_gets_the_nearest_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
