// Every bundled example can be reloaded both ways.
#include "press.h"
#include "session.h"

static bool reload_example(void *count, const char *file) {
    koma_path name = koma_path_format("%.*s", (int)strcspn(file, "."), file);
    koma_path path = koma_path_join(BUILD_DIR "/lib/koma", file);
    session s;
    if (!koma_path_has_extension(file, KOMA_LIBRARY_SUFFIX)) return true;
    if (!session_try(&s, name.text, KOMA_NAMES("--set", "replay.check_ticks=1")))
        fail_msg("%s", s.rig.error.message);
    key_down(s.k, KOMA_KEY_RIGHT);
    for (int i = 0; i < 150; i++) {
        if (i % 40 == 5) key_tap(s.k, KOMA_KEY_SPACE);
        koma_tick(s.k);
    }
    uint64_t hash = koma_state_hash(s.k);
    koma_reload_file(s.k, path.text, KOMA_RELOAD_RERUN);
    assert_outcome(&s, KOMA_RELOAD_RERAN, "Nothing differs");
    assert_int_equal(koma_state_hash(s.k), hash);
    koma_reload_file(s.k, path.text, KOMA_RELOAD_KEEP);
    assert_outcome(&s, KOMA_RELOAD_KEPT, "kept the state");
    play(&s, 3);
    assert_true(koma_reload_undo(s.k));
    assert_int_equal(koma_state_hash(s.k), hash);
    play(&s, 3);
    if (koma_misuse_count(s.k) || koma_exit_status(s.k)) fail_msg("%s", s.rig.log);
    session_stop(&s);
    return ++*(int *)count;
}

TEST(each_example_reruns_alike_keeps_its_state_and_goes_back) {
    int count = 0;
    koma_folder_list(BUILD_DIR "/lib/koma", reload_example, &count, NULL);
    assert_true(count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_example_reruns_alike_keeps_its_state_and_goes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
