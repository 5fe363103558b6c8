// The duel, played by its bot: matches end, nothing piles up, and it can be saved at any moment.
#include "rig.h"

#include <koma/koma.h>

static void launch_duel(koma_launch *launch, test_rig *rig) {
    koma_error error;
    *launch = (koma_launch){.headless = true, .released = true};
    koma_engine_desc base = {.log = rig_log, .log_user = rig};
    if (!koma_launch_game(launch, "duel", &error) ||
        !koma_launch_set(launch, "duel.autoplay", "true", &error))
        fail_msg("%s", error.message);
    rig->k = koma_launch_start(launch, &base, &error);
    if (!rig->k) fail_msg("%s", error.message);
}

TEST(fights_go_on_through_saves_loaded_at_any_moment) {
    koma_launch launch;
    test_rig rig = {0};
    launch_duel(&launch, &rig);
    koma_buffer bytes = {0};
    int defeats[2] = {0};
    for (int round = 0; round < 400; round++) {
        koma_transfer transfer = {.kind = KOMA_TRANSFER_SAVE};
        bytes.count = 0;
        rig_ticks(&rig, 101 + round % 7);
        if (!koma_state_export(rig.k, &transfer, &bytes) ||
            !koma_state_import(rig.k, &transfer, bytes.items, bytes.count))
            fail_msg("%s", transfer.error.message);
        int actors = 0;
        for (koma_actor actor = {{0, 0}}; koma_actor_next(rig.k, &actor); actors++)
            if (koma_actor_playing(rig.k, actor, "defeat"))
                defeats[koma_actor_inspect(rig.k, actor).tag % 2] += round >= 100;
        assert_in_range(actors, 2, 10);
        assert_in_range(koma_task_count(rig.k), 1, 2);
    }
    assert_true(defeats[0] > 0 && defeats[1] > 0);
    assert_int_equal(koma_misuse_count(rig.k), 0);
    koma_free(koma_engine_allocator(rig.k), bytes.items);
    koma_engine_destroy(rig.k);
    koma_launch_free(&launch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fights_go_on_through_saves_loaded_at_any_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
