// The console, through the events that a keyboard makes.
#include "press.h"
#include "rig.h"
#include "scratch.h"

#include <koma/koma.h>

typedef struct {
    koma_vec2 at;
} ball;
typedef struct {
    int16_t score;
    KOMA_POOL(ball, 4) balls;
} toy;
KOMA_TYPE(ball_type, ball, KOMA_FIELD(ball, at));
KOMA_TYPE(toy_type, toy, KOMA_FIELD(toy, score), KOMA_POOL_FIELD(toy, balls, ball_type));

static bool echo(koma_engine *k, void *user, const char *text) {
    (void)user;
    koma_log(k, KOMA_LOG_INFO, "<%s>", text);
    return true;
}

static void start(koma_engine *k, void *state, void *data) {
    (void)data;
    toy *g = state;
    g->score = -3;
    koma_pool_add(&g->balls)->at = koma_xy(1.5f, 2);
    koma_command_add(k, &(koma_command){"echo", "Says it back", "F2", echo, NULL});
}

static const koma_plugin toy_plugin = {KOMA_ABI,
                                       "toy",
                                       .needs = KOMA_NAMES("input", "keys", "headless", "console"),
                                       .state_size = sizeof(toy),
                                       .state_type = &toy_type,
                                       .start = start};

static koma_engine *open_console(test_rig *rig) {
    koma_path home = koma_path_format("game.user_folder=%s", scratch_folder.text);
    *rig = (test_rig){.k = NULL};
    rig_start(rig,
              (koma_engine_desc){KOMA_PLUGINS(&toy_plugin), .settings = KOMA_NAMES(home.text)});
    key_tap(rig->k, KOMA_KEY_F1);
    rig_steps(rig, 1);
    return rig->k;
}

// A tab, a line end, "^" for Up and "~" for Down are keys.
static void type(test_rig *rig, const char *text) {
    static const char names[] = "\t\n^~";
    static const koma_key keys[] = {KOMA_KEY_TAB, KOMA_KEY_ENTER, KOMA_KEY_UP, KOMA_KEY_DOWN};
    rig->log[0] = '\0';
    for (; *text; text++) {
        const char *name = strchr(names, *text), letter[] = {*text, '\0'};
        if (name)
            key_tap(rig->k, keys[name - names]);
        else
            koma_event_emit(rig->k, &(koma_event){KOMA_EVENT_TEXT, .text = letter});
    }
    rig_steps(rig, 1);
}

static void assert_says(test_rig *rig, const char *typed, const char *words) {
    type(rig, typed);
    assert_contains(rig->log, words);
}

TEST(a_line_runs_a_command_or_sets_a_setting) {
    test_rig rig;
    koma_engine *k = open_console(&rig);
    assert_says(&rig, "echo 100% a\necho b\n", "<100% a>\n<b>\n");
    type(&rig, "loop.speed 0.5\n");
    assert_true(*koma_setting_find(k, "loop.speed")->number == 0.5);
    assert_says(&rig, "loop.speed\n", "loop.speed = 0.5");
    assert_says(&rig, "ecko\n", "did you mean \"echo\"?");
    assert_says(&rig, "loop.speeed=2\n", "did you mean \"loop.speed\"?");
    rig_stop(&rig);
}

TEST(tab_completes_names_and_values_and_goes_through_them) {
    test_rig rig;
    koma_engine *k = open_console(&rig);
    assert_says(&rig, "ec\thi\n", "<hi>");
    assert_says(&rig, "set tick_r\t\n", "loop.tick_rate = 60");
    assert_says(&rig, "loop.ti\t\t\t\n", "loop.ticks = ");
    assert_says(&rig, "describe headl\t\n", "plugin headless");
    type(&rig, "loop.strict t\t\n");
    assert_true(*koma_setting_find(k, "loop.strict")->boolean);
    rig_stop(&rig);
}

TEST(history_goes_back_and_forth_and_outlasts_the_run) {
    test_rig rig;
    open_console(&rig);
    type(&rig, "echo one\necho two\n");
    assert_says(&rig, "echo draft^^~~\n", "<draft>");
    rig_stop(&rig);
    open_console(&rig);
    assert_says(&rig, "^^\n", "<two>");
    rig_stop(&rig);
}

TEST(describe_knows_each_kind_of_name) {
    test_rig rig;
    open_console(&rig);
    assert_says(&rig, "describe echo\n", "Says it back");
    assert_says(&rig, "describe loop.speed\n", "(the default)");
    assert_contains(rig.log, "a number from 0 to 64");
    assert_says(&rig, "describe input\n", "Needed by toy");
    assert_says(&rig, "describe confirm\n", "action confirm: Enter");
    assert_says(&rig, "describe f2\n", "F2: echo");
    assert_says(&rig, "describe toy\n", "toy.score = -3");
    assert_says(&rig, "describe toy.balls.items\n", "toy.balls.items[0].at = 1.5 2");
    assert_says(&rig, "describe loop.fsp\n", "did you mean \"loop.fps\"?");
    assert_says(&rig, "help back\n", "Says it back (F2)");
    rig_stop(&rig);
}

TEST(the_game_gets_no_keys_while_it_is_open) {
    static const koma_key closers[] = {KOMA_KEY_F1, KOMA_KEY_ESCAPE, KOMA_KEY_GRAVE};
    for (size_t i = 0; i < KOMA_COUNT(closers); i++) {
        test_rig rig;
        koma_engine *k = open_console(&rig);
        key_down(k, KOMA_KEY_D);
        key_down(k, KOMA_KEY_UP);
        key_tap(k, KOMA_KEY_DOWN);
        key_down(k, closers[i]);
        rig_steps(&rig, 2);
        assert_false(koma_input_down(k, "move") || koma_input_down(k, "cancel"));
        key_down(k, KOMA_KEY_A);
        rig_steps(&rig, 2);
        assert_true(koma_input_down(k, "move"));
        rig_stop(&rig);
    }
}

TEST(the_key_that_opens_it_is_not_typed) {
    test_rig rig;
    koma_engine *k = open_console(&rig);
    key_tap(k, KOMA_KEY_F1);
    key_down(k, KOMA_KEY_GRAVE);
    type(&rig, "`");
    key_up(k, KOMA_KEY_GRAVE);
    assert_says(&rig, "echo `\n", "<`>");
    rig_stop(&rig);
}

TEST(a_flood_of_log_lines_takes_no_memory) {
    test_rig rig;
    koma_engine *k = open_console(&rig);
    size_t allocations = rig.allocations;
    for (int i = 0; i < 5000; i++)
        koma_log(k, KOMA_LOG_WARNING, "%*s", i % 700, i % 3 ? "星\n" : "");
    assert_int_equal(rig.allocations, allocations);
    key_tap(k, KOMA_KEY_PAGE_UP);
    assert_says(&rig, "echo still here\n", "<still here>");
    rig_stop(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_runs_a_command_or_sets_a_setting),
        cmocka_unit_test(tab_completes_names_and_values_and_goes_through_them),
        cmocka_unit_test(history_goes_back_and_forth_and_outlasts_the_run),
        cmocka_unit_test(describe_knows_each_kind_of_name),
        cmocka_unit_test(the_game_gets_no_keys_while_it_is_open),
        cmocka_unit_test(the_key_that_opens_it_is_not_typed),
        cmocka_unit_test(a_flood_of_log_lines_takes_no_memory),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
