// Rewinding and saving a game whose logic is in suspended tasks.
#include "rig.h"

#include <koma/replay.h>
#include <koma/save.h>
#include <koma/state.h>
#include <koma/task.h>

typedef struct {
    uint32_t total, chimes;
} tower;

typedef struct {
    uint32_t period;
} bell_args;

KOMA_TYPE(tower_type, tower, KOMA_FIELD(tower, total), KOMA_FIELD(tower, chimes));
KOMA_TYPE(bell_type, bell_args, KOMA_FIELD(bell_args, period));

// Taking the array's address makes it the kind of local that AddressSanitizer would move to a fake
// stack, where no snapshot would find it.
static void tally(koma_task *t, volatile uint32_t *counts, int depth) {
    volatile uint32_t own[9] = {0};
    koma_engine *k = koma_task_engine(t);
    for (int i = 0; i < 3; i++) {
        own[koma_random_int(k, 0, 8)] += ++counts[i];
        koma_wait(t, (uint32_t)koma_random_int(k, 1, 3));
        if (depth) tally(t, own, depth - 1);
    }
    for (uint32_t i = 0; i < KOMA_COUNT(own); i++)
        ((tower *)koma_task_state(t))->total += own[i] * i;
}

static void climber(koma_task *t) {
    volatile uint32_t counts[3] = {0};
    tally(t, counts, koma_random_int(koma_task_engine(t), 0, 3));
}

static void bell(koma_task *t, const bell_args *args) {
    for (;; koma_wait(t, args->period)) ((tower *)koma_task_state(t))->chimes++;
}

static void on_post(koma_engine *k, void *user, void *arg) {
    (void)user;
    uint8_t order = *((const koma_message *)arg)->data;
    if (order == 'c' || order == 'd') koma_spawn_plain(k, climber, .disposable = order == 'd');
    if (order == 'b') koma_spawn(k, bell, bell_args, {10}, .durable = true);
    if (order == 's') koma_save(k, "game");
    if (order == 'l') koma_load(k, "game");
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    koma_durable(k, bell, bell_args, bell_type, .limit = 4);
    koma_save_open(k, &(koma_save_desc){.name = "game"});
    koma_post_listen(k, "order", on_post, NULL);
}

static const koma_plugin game = {KOMA_ABI,
                                 "tower",
                                 .needs = KOMA_NAMES("task", "replay", "save"),
                                 .state_size = sizeof(tower),
                                 .state_type = &tower_type,
                                 .start = start};

static const tower *start_game(test_rig *rig) {
    *rig = (test_rig){0};
    return koma_block_find(rig_start(rig, (koma_engine_desc){.plugins = KOMA_PLUGINS(&game)}),
                           "tower")
        ->memory;
}

static void order(test_rig *rig, char what) {
    koma_post(rig->k, "order", &what, 1);
    koma_tick(rig->k);
}

TEST(locals_of_suspended_tasks_rewind_too) {
    enum { TICKS = 600 };
    test_rig rig;
    const tower *g = start_game(&rig);
    uint64_t hashes[TICKS];
    for (int i = 0; i < TICKS; i++) {
        hashes[i] = koma_state_hash(rig.k);
        order(&rig, i % 7 ? '-' : 'c');
    }
    assert_true(g->total > 1000 && koma_task_count(rig.k) > 3);
    koma_rng rng = koma_rng_seed(4);
    for (int i = 0; i < 300; i++) {
        int tick = koma_rng_int(&rng, 0, TICKS - 1);
        assert_true(koma_replay_seek(rig.k, (uint64_t)tick));
        assert_int_equal(koma_state_hash(rig.k), hashes[tick]);
    }
    assert_string_equal(rig.log, "");
    rig_stop(&rig);
}

TEST(a_durable_task_restarts_on_a_load_and_a_disposable_one_is_left_out) {
    test_rig rig;
    const tower *g = start_game(&rig);
    order(&rig, 'b');
    order(&rig, 'd');
    order(&rig, 's');
    assert_true(g->chimes == 1 && koma_task_count(rig.k) == 2);
    rig_ticks(&rig, 100);
    order(&rig, 'c');
    order(&rig, 'l');
    rig_ticks(&rig, 25);
    assert_int_equal(koma_task_count(rig.k), 1);
    assert_int_equal(g->chimes, 1 + 3);
    assert_int_equal(g->total, 0);

    // The load is in the log, and so can be rewound over and played again.
    uint64_t hash = koma_state_hash(rig.k);
    assert_true(koma_replay_seek(rig.k, 50));
    assert_int_equal(g->chimes, 5);
    assert_true(koma_replay_seek(rig.k, UINT64_MAX));
    assert_int_equal(koma_state_hash(rig.k), hash);
    assert_string_equal(rig.log, "");
    rig_stop(&rig);
}

TEST(saving_while_another_task_is_live_names_it) {
    test_rig rig;
    start_game(&rig);
    order(&rig, 'c');
    order(&rig, 's');
    rig_ticks(&rig, 1);
    assert_contains(rig.log, "cannot save to the slot game");
    assert_contains(rig.log, "climber");
    assert_true(koma_save_status(rig.k, "game").failed && !koma_save_exists(rig.k, "game"));
    rig_stop(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(locals_of_suspended_tasks_rewind_too),
        cmocka_unit_test(a_durable_task_restarts_on_a_load_and_a_disposable_one_is_left_out),
        cmocka_unit_test(saving_while_another_task_is_live_names_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
