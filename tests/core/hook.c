#include "rig.h"

static void say(koma_engine *k, void *text, void *arg) {
    (void)arg;
    koma_log(k, KOMA_LOG_INFO, "%s", (const char *)text);
}

static char one[] = "1", two[] = "2", three[] = "3";

static void join(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    koma_hook_add(k, "event", say, (void *)koma_plugin_current(k), 0);
}

TEST(functions_run_by_priority_then_plugin_then_addition) {
    const koma_plugin a = {.abi = KOMA_ABI, .name = "a", .start = join};
    const koma_plugin b = {.abi = KOMA_ABI, .name = "b", .start = join};
    test_rig rig = {0};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(&b)});
    koma_hook_add(k, "event", say, two, 0);
    koma_hook_add(k, "event", say, three, 0);
    koma_hook_add(k, "event", say, one, -1);
    assert_true(koma_plugin_start(k, &a));
    koma_hook_run(k, "event", NULL);
    assert_string_equal(rig.log, "1\na\nb\n2\n3\n");
    rig_stop(&rig);
}

static void rearrange(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    koma_hook_remove(k, "event", rearrange, NULL);
    koma_hook_remove(k, "event", say, one);
    koma_hook_add(k, "event", say, three, -1);
    for (int i = 0; i < 100; i++) koma_hook_add(k, "event", say, one, 0); // moves the list
    koma_hook_remove(k, "event", say, one);
}

TEST(changes_during_a_run_remove_at_once_and_add_next_time) {
    test_rig rig = {0};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){0});
    koma_hook_add(k, "event", rearrange, NULL, 0);
    koma_hook_add(k, "event", say, one, 0);
    koma_hook_add(k, "event", say, two, 0);
    koma_hook_run(k, "event", NULL);
    assert_string_equal(rig.log, "2\n");
    koma_hook_run(k, "event", NULL);
    assert_string_equal(rig.log, "2\n3\n2\n");
    rig_stop(&rig);
}

static void stop_plugin(koma_engine *k, void *name, void *arg) {
    (void)arg;
    koma_plugin_stop(k, name);
}

static void join_to_stop_self(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    koma_hook_add(k, "event", stop_plugin, "self", 0);
}

TEST(a_plugin_stopped_during_a_run_is_not_called_and_cannot_stop_itself) {
    const koma_plugin other = {.abi = KOMA_ABI, .name = "other", .start = join};
    const koma_plugin self = {.abi = KOMA_ABI, .name = "self", .start = join_to_stop_self};
    test_rig rig = {0};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(&other, &self)});
    koma_hook_add(k, "event", stop_plugin, "other", -1);
    koma_hook_run(k, "event", NULL);
    assert_string_equal(rig.log, "the self plugin cannot stop in the middle of a call\n");
    rig_stop(&rig);
}

static void note_call(koma_engine *k, void *user, void *arg) {
    koma_call *call = arg;
    char *notes = user;
    if (strcmp(call->hook, "event") == 0)
        snprintf(notes + strlen(notes), 32, "%s:%s ", call->plugin, call->hook);
    koma_call_proceed(k, call);
}

TEST(each_wrapper_sees_each_call_once) {
    const koma_plugin a = {.abi = KOMA_ABI, .name = "a", .start = join};
    test_rig rig = {0};
    koma_engine *k = rig_start(&rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(&a)});
    char outer[64] = "", inner[64] = "";
    koma_hook_add(k, KOMA_ON_CALL, note_call, outer, 0);
    koma_hook_add(k, KOMA_ON_CALL, note_call, inner, 1);
    koma_hook_run(k, "event", NULL);
    assert_string_equal(outer, "a:event ");
    assert_string_equal(inner, "a:event ");
    assert_string_equal(rig.log, "a\n");
    rig_stop(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_run_by_priority_then_plugin_then_addition),
        cmocka_unit_test(changes_during_a_run_remove_at_once_and_add_next_time),
        cmocka_unit_test(a_plugin_stopped_during_a_run_is_not_called_and_cannot_stop_itself),
        cmocka_unit_test(each_wrapper_sees_each_call_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
