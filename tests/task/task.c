#include "stage.h"

#include <koma/serial.h>
#include <koma/tween.h>

static char trace[512];
static koma_id ids[4];
static const koma_topic hit = {.name = "hit"}, actor = {"actor", {3, 1}};

typedef struct {
    char name;
    uint8_t depth;
} who;
KOMA_TYPE(who_type, who, KOMA_FIELD(who, name), KOMA_FIELD(who, depth));

// An argument may wait, so the trace's end is found only after they have all been evaluated.
KOMA_PRINTF(1, 2) static void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(trace + strlen(trace), sizeof trace - strlen(trace), format, arguments);
    va_end(arguments);
}

static int now(koma_task *t) { return (int)koma_tick_number(koma_task_engine(t)); }

static void expect(int ticks, const char *expected) {
    rig_ticks(&rig, ticks);
    assert_string_equal(trace, expected);
    trace[0] = 0;
}

static void note_end(koma_engine *k, void *data) { (void)k, note("~%c", *(char *)data); }

static void family(koma_task *t, const who *a) {
    koma_defer(t, note_end, &a->name, 1);
    for (char i = 1; a->depth && i <= 2; i++)
        koma_spawn_child(t, family, who,
                         {(char)(a->name + i * a->depth * a->depth), (uint8_t)(a->depth - 1)});
    koma_wait(t, KOMA_FOREVER);
}

static void watcher(koma_task *t) {
    for (int i = 0; i < 2; i++) note(" %d", koma_await_task(t, ids[0], KOMA_FOREVER));
}

static void spawn_family(koma_engine *k) {
    ids[0] = koma_spawn(k, family, who, {'a', 2}, .owner = actor);
    koma_spawn_plain(k, watcher);
}

static void end_actor(koma_engine *k) {
    koma_owner_end(k, actor);
    koma_task_cancel(k, ids[0]);
}

TEST(owner_cancels_children_first_and_waiters_hear_it) {
    koma_engine *k = stage(spawn_family, NULL);
    expect(2, "");
    next_tick = end_actor;
    expect(1, "~k~j~i~g~f~e~a 2 2");
    assert_int_equal(koma_task_count(k) + koma_misuse_count(k), 0);
    rig_stop(&rig);
}

static void killer(koma_task *t, const who *a) {
    koma_defer(t, note_end, &a->name, 1);
    koma_wait(t, 1);
    koma_task_cancel(koma_task_engine(t), ids[a->depth]);
    note("%c", a->name);
}

static void spawn_killers(koma_engine *k) {
    ids[0] = koma_spawn(k, killer, who, {'s', 0});
    ids[1] = koma_spawn(k, family, who, {'p', 0});
    koma_spawn(k, killer, who, {'c', 1}, .parent = ids[1]);
    koma_spawn(k, killer, who, {'k', 2});
    ids[2] = koma_spawn(k, killer, who, {'v', 3});
}

TEST(nothing_runs_after_cancelling_itself_its_parent_or_a_later_task) {
    stage(spawn_killers, NULL);
    expect(3, "~s~c~p~vk~k");
    rig_stop(&rig);
}

static void marcher(koma_task *t, const who *a) {
    for (;; koma_wait(t, 1)) {
        note("%c", a->name);
        if (a->name == 'b') koma_group_pause(koma_task_engine(t), "rear", now(t) == 1);
    }
}

static void spawn_marchers(koma_engine *k) {
    for (int i = 0; i < 6; i++)
        koma_spawn(k, marcher, who, {"abcdef"[i], 0}, .group = i == 2 || i == 4 ? "rear" : NULL);
}

TEST(a_pause_takes_effect_within_the_round) {
    stage(spawn_marchers, NULL);
    expect(1, "abcdef");
    expect(1, "abdf");
    expect(1, "abdfce");
    expect(1, "abcdef");
    rig_stop(&rig);
}

static bool is_late(koma_engine *k, const void *tick) {
    return koma_tick_number(k) >= *(const size_t *)tick;
}

static void waiter(koma_task *t) {
    int damage = 0;
    while (koma_await_signal(t, hit, &damage, sizeof damage, 3) == KOMA_DONE)
        note("%d@%d ", damage, now(t));
    koma_awaited items[] = {{.until = is_late, .user = &(size_t){9}}, {.ticks = 2}};
    koma_wake wake = koma_await_any(t, items, 2, KOMA_FOREVER);
    note("any%d@%d ", wake.index, now(t));
    wake = koma_await_all(t, items, 2, 1);
    note("all%d@%d ", wake.outcome, now(t));
    wake = koma_await_all(t, items, 2, 50);
    note("all%d@%d ", wake.outcome, now(t));
    koma_wait_seconds(t, 0.3f);
    float x = 1;
    koma_tween(t, &x, 7, 3, KOMA_EASE_OUT_BACK);
    note("%g@%d", x, now(t));
}

static void spawn_waiter(koma_engine *k) {
    ids[0] = koma_spawn_plain(k, waiter);
    for (int i = 1; i <= 2; i++) koma_signal(k, hit, &i, sizeof i);
}

TEST(each_wait_says_how_it_ended_and_a_snapshot_rewinds_it) {
    koma_engine *k = stage(spawn_waiter, NULL);
    expect(1, "1@0 2@0 ");
    koma_task_info info;
    assert_true(koma_task_inspect(k, ids[0], &info));
    assert_string_equal(info.waiting, "signal hit, time-out 3 ticks");
    assert_in_range(info.stack_used, 100, 20000);
    koma_snapshot snapshot = {0};
    assert_true(koma_snapshot_save(k, &snapshot));
    for (int i = 0; i < 2; i++) {
        expect(40, "any1@5 all1@6 all0@9 7@30");
        assert_true(koma_snapshot_restore(k, &snapshot));
    }
    koma_snapshot_free(k, &snapshot);
    rig_stop(&rig);
}

TEST(easings_are_continuous_from_0_to_1) {
    for (koma_easing easing = 0; easing < KOMA_EASE_COUNT; easing++)
        for (int i = -1; i <= 1000; i++)
            assert_float_equal(koma_ease(easing, (float)i / 1000),
                               koma_ease(easing, (float)(i + 1) / 1000), 0.05f);
    assert_float_equal(koma_ease(KOMA_EASE_OUT_QUAD, 0.5f), 0.75f, 0);
}

static void chapter(koma_task *t, const who *a) {
    note("%c", a->name);
    if (a->depth == 2) {
        koma_spawn_child(t, chapter, who, {'o', 0}, .durable = true);
        koma_task_checkpoint(t, &(who){'B', 1}, sizeof(who));
    }
    if (a->depth) koma_spawn_child(t, chapter, who, {'n', 0}, .durable = true);
    koma_wait(t, KOMA_FOREVER);
}

static void spawn_chapter(koma_engine *k) {
    koma_durable(k, chapter, who, who_type);
    ids[0] = koma_spawn(k, chapter, who, {'A', 2}, .durable = true, .owner = actor);
    koma_spawn(k, family, who, {'d', 0}, .disposable = true);
}

static void spawn_plain_task(koma_engine *k) { koma_spawn(k, family, who, {'x', 0}); }

TEST(durable_tasks_restart_once_each_and_others_stop_a_save) {
    koma_engine *k = stage(spawn_chapter, NULL);
    expect(1, "Aon");
    koma_buffer save = {0};
    koma_transfer transfer = {0};
    assert_true(koma_state_export(k, &transfer, &save));
    assert_true(koma_state_import(k, &transfer, save.items, save.count));
    expect(1, "Bon");
    assert_null(koma_tasks_suspended(k, "game"));
    koma_tasks_restart(k, "game");
    expect(1, "Bon");
    assert_true(koma_task_alive(k, ids[0]));
    next_tick = spawn_plain_task;
    expect(1, "");
    assert_string_equal(koma_tasks_suspended(k, "game"), "family");
    assert_false(koma_state_export(k, &transfer, &save));
    assert_contains(transfer.error.message, "the task family of game");
    next_tick = end_actor;
    expect(1, "");
    assert_true(koma_plugin_stop(k, "game"));
    expect(0, "~x");
    assert_int_equal(koma_task_count(k), 0);
    koma_free(koma_engine_allocator(k), save.items);
    rig_stop(&rig);
}

TEST(a_damaged_save_loads_safely_or_not_at_all) {
    koma_engine *k = stage(spawn_chapter, "task.limit=16");
    rig_ticks(&rig, 1);
    koma_buffer save = {0};
    assert_true(koma_state_export(k, &(koma_transfer){0}, &save));
    for (size_t i = 0; i < save.count * 8; i++) {
        save.items[i / 8] ^= (uint8_t)(1 << i % 8);
        koma_state_import(k, &(koma_transfer){0}, save.items, save.count);
        save.items[i / 8] ^= (uint8_t)(1 << i % 8);
        rig_ticks(&rig, 1);
        assert_in_range(koma_task_count(k), 0, 16);
        trace[0] = 0;
    }
    koma_free(koma_engine_allocator(k), save.items);
    rig_stop(&rig);
}

static void sleeper(koma_task *t) { koma_wait(t, 1); }

static void spawn_until_refused(koma_engine *k) {
    while (koma_spawn_plain(k, sleeper, .stack_size = 1).generation) {
    }
}

// Each guard from mprotect costs two of the 65,530 mappings that Linux allows.
#ifdef __linux__
#define HIGH_LIMIT "task.limit=33000"
#else
#define HIGH_LIMIT "task.limit=1500" // Wine itself fails when they run out
#endif
TEST(spawning_past_every_limit_is_a_clean_error) {
    koma_engine *k = stage(NULL, HIGH_LIMIT);
    next_tick = spawn_until_refused;
    rig_ticks(&rig, 1);
    assert_contains(koma_last_error(k), "cannot spawn sleeper");
    assert_in_range(koma_task_count(k), 1000, 33000);
    rig_ticks(&rig, 1);
    assert_int_equal(koma_task_count(k), 0);
    rig_stop(&rig);
}

static void grind(koma_task *t, const who *a) {
    for (;; koma_share(t)) {
        rig.now_ns += 3 * KOMA_MS;
        note("%c", a->name);
    }
}

TEST(background_tasks_share_spare_time_and_stop_before_the_deadline) {
    koma_engine *k = stage(NULL, NULL);
    koma_spawn_background(k, grind, who, {'a', 0});
    koma_spawn_background(k, grind, who, {'b', 0});
    for (int i = 0; i < 2; i++) {
        int64_t deadline = koma_step(k);
        assert_in_range(deadline - rig.now_ns, 1, 4 * KOMA_MS);
        rig.now_ns = deadline;
    }
    expect(0, "ababababab");
    assert_int_equal(koma_block_hash(koma_block_find(k, "task")), 0);
    rig_stop(&rig);
}

static void spin(koma_task *t) {
    (void)t;
    while (!strstr(rig.log, "without a wait")) __asm__ volatile("" ::: "memory");
}
static void breed(koma_task *t) { koma_spawn_plain(koma_task_engine(t), breed); }
static void spawn_runaways(koma_engine *k) {
    koma_spawn_plain(k, spin);
    koma_spawn_plain(k, breed);
}

TEST(tasks_that_never_let_a_tick_end_are_named) {
#ifdef __EMSCRIPTEN__
    skip(); // a page has no second thread to watch from
#endif
    stage(spawn_runaways, "task.stall_ms=40");
    rig_ticks(&rig, 1);
    assert_contains(rig.log, "the task spin of game has run");
    assert_contains(rig.log, "the task breed of game is woken or spawned without end");
    rig_stop(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(owner_cancels_children_first_and_waiters_hear_it),
        cmocka_unit_test(nothing_runs_after_cancelling_itself_its_parent_or_a_later_task),
        cmocka_unit_test(a_pause_takes_effect_within_the_round),
        cmocka_unit_test(each_wait_says_how_it_ended_and_a_snapshot_rewinds_it),
        cmocka_unit_test(easings_are_continuous_from_0_to_1),
        cmocka_unit_test(durable_tasks_restart_once_each_and_others_stop_a_save),
        cmocka_unit_test(a_damaged_save_loads_safely_or_not_at_all),
        cmocka_unit_test(spawning_past_every_limit_is_a_clean_error),
        cmocka_unit_test(background_tasks_share_spare_time_and_stop_before_the_deadline),
        cmocka_unit_test(tasks_that_never_let_a_tick_end_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
