// The plugin host, with plugins from real libraries.
#include "session.h"

static void assert_refused(const char *game, const char *const *options, const char *words) {
    session s;
    assert_null(session_try(&s, library(game).text, options));
    assert_contains(s.rig.error.message, words);
    session_stop(&s);
}

static bool switch_on(session *s, const char *name) {
    return koma_command_run(s->k, koma_path_format("plugin on %s", library(name).text).text);
}

TEST(unmet_needs_cycles_and_a_newer_abi_name_the_plugins) {
    koma_path hen = library("hen");
    assert_refused("addon", NULL, "the addon plugin needs subject, which is missing");
    assert_refused("first", KOMA_NAMES("--without", "draw"),
                   "the subject plugin needs draw, which is switched off");
    assert_refused("egg", KOMA_NAMES("--with", hen.text), "hen needs egg");
    assert_refused("future", NULL, "the future plugin was built for a newer engine");
}

TEST(a_start_that_fails_halfway_leaves_nothing_registered) {
    session s;
    koma_engine *k = session_start(&s, "first", NULL);
    const koma_renderer *renderer = KOMA_SERVICE(k, koma_renderer, submit);
    assert_false(switch_on(&s, "halfway"));
    assert_contains(koma_last_error(k), "halfway cannot start: its file is missing");
    koma_post(k, "halfway", NULL, 0);
    play(&s, 2);
    assert_null(strstr(s.rig.log, "halfway ticks"));
    assert_null(strstr(s.rig.log, "halfway hears"));
    assert_null(koma_command_find(k, "halfway"));
    assert_null(koma_setting_find(k, "halfway.on"));
    assert_null(koma_block_find(k, "halfway"));
    assert_ptr_equal(KOMA_SERVICE(k, koma_renderer, submit), renderer);
    session_stop(&s);
}

TEST(hooks_that_change_while_they_run_keep_a_defined_order) {
    session s;
    koma_engine *k = session_start(&s, "juggler", NULL);
    koma_hook_run(k, "show", NULL);
    koma_hook_run(k, "show", NULL);
    assert_string_equal(s.rig.log, "juggle\nlast\nadded\nlast\n");
    session_stop(&s);
}

TEST(a_plugin_built_against_a_smaller_table_wraps_what_it_knows) {
    session s;
    koma_engine *k = session_start(&s, "first", NULL);
    const koma_renderer *below = KOMA_SERVICE(k, koma_renderer, describe);
    assert_non_null(below);
    assert_true(switch_on(&s, "old_table"));
    assert_ptr_equal(KOMA_SERVICE(k, koma_renderer, describe), below);
    koma_image image;
    assert_true(koma_draw_capture(k, KOMA_CAPTURE_WINDOW, &image));
    assert_contains(s.rig.log, "old submit");
    assert_int_equal(koma_image_at(&image, image.width / 2, image.height / 2)[2], 1);
    koma_image_free(&image, koma_engine_allocator(k));
    session_stop(&s);
}

TEST(an_add_on_is_switched_on_and_off_while_the_game_runs) {
    session s;
    koma_engine *k = session_start(&s, "first", NULL);
    play(&s, 2);
    assert_true(switch_on(&s, "addon"));
    play(&s, 2);
    assert_int_equal(field_of(&s, "addon", "sum"), 3 + 4);
    assert_false(koma_command_run(k, "plugin off subject"));
    assert_contains(koma_last_error(k), "addon needs it");
    assert_false(koma_command_run(k, "plugin off adon"));
    assert_contains(koma_last_error(k), "did you mean \"addon\"");
    assert_true(koma_command_run(k, "plugin off addon"));
    assert_null(koma_block_find(k, "addon"));
    assert_true(koma_command_run(k, "plugin on addon"));
    play(&s, 1);
    assert_int_equal(field_of(&s, "addon", "sum"), 5);
    session_stop(&s);
}

TEST(each_built_in_plugin_can_be_left_out_or_names_who_needs_it) {
    const koma_plugin *plugin;
    for (size_t i = 0; (plugin = koma_builtin_at(i)); i++) {
        session s;
        if (session_try(&s, library("first").text, KOMA_NAMES("--without", plugin->name))) {
            play(&s, 5);
            assert_null(koma_plugin_find(s.k, plugin->name));
            if (koma_plugin_find(s.k, "reload")) assert_true(reload_to(&s, "first"));
            assert_int_equal(field(&s, "total"), 5);
            assert_int_equal(koma_misuse_count(s.k), 0);
            assert_int_equal(koma_finish(s.k), 0);
        } else {
            koma_path words =
                koma_path_format(" plugin needs %s, which is switched off", plugin->name);
            assert_contains(s.rig.error.message, words.text);
        }
        session_stop(&s);
    }
}

TEST(each_built_in_plugin_can_be_switched_off_and_on_or_names_who_needs_it) {
    const koma_plugin *plugin;
    for (size_t i = 0; (plugin = koma_builtin_at(i)); i++) {
        session s;
        koma_engine *k = session_start(&s, "first", NULL);
        play(&s, 2);
        if (koma_plugin_find(k, plugin->name) && koma_plugin_stop(k, plugin->name)) {
            play(&s, 2);
            assert_true(koma_plugin_start(k, plugin));
            assert_true(reload_to(&s, "second"));
            play(&s, 2);
            assert_int_equal(field(&s, "total"), 24);
            assert_int_equal(koma_misuse_count(k), 0);
        } else if (koma_plugin_find(k, plugin->name)) {
            assert_contains(koma_last_error(k), "needs it");
        }
        session_stop(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unmet_needs_cycles_and_a_newer_abi_name_the_plugins),
        cmocka_unit_test(a_start_that_fails_halfway_leaves_nothing_registered),
        cmocka_unit_test(hooks_that_change_while_they_run_keep_a_defined_order),
        cmocka_unit_test(a_plugin_built_against_a_smaller_table_wraps_what_it_knows),
        cmocka_unit_test(an_add_on_is_switched_on_and_off_while_the_game_runs),
        cmocka_unit_test(each_built_in_plugin_can_be_left_out_or_names_who_needs_it),
        cmocka_unit_test(each_built_in_plugin_can_be_switched_off_and_on_or_names_who_needs_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
