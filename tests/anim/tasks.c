// Tasks that await clips, and tasks bound to actors.
#include "scene.h"

typedef struct {
    scene *s;
} performer;

static void perform(koma_task *t, const performer *args) {
    static const char *const ends[] = {"finished", "interrupted", "refused"};
    scene *s = args->s;
    for (;;) {
        koma_clip_end end = koma_await_anim(t, s->actor, "poke");
        size_t used = strlen(s->heard);
        snprintf(s->heard + used, sizeof s->heard - used, "(%d %s) ", (int)koma_tick_number(s->k),
                 ends[end]);
    }
}

static void spawn_performer(scene *s) {
    koma_spawn(s->k, perform, performer, {s}, .owner = koma_actor_owner(s->actor));
}

static void start_performance(scene *s) {
    scene_start(s, SAMPLE, NULL);
    give(s, CALL, .call = spawn_performer);
}

TEST(an_awaited_clip_of_300_ms_takes_18_ticks) {
    scene s;
    start_performance(&s);
    scene_run(&s, 37);
    assert_string_equal(s.heard, "18:poke.finished (18 finished) 36:poke.finished (36 finished) ");
    scene_stop(&s);
}

TEST(a_waiting_task_hears_of_an_interruption_and_a_refusal_takes_a_tick) {
    scene s;
    start_performance(&s);
    scene_run(&s, 5);
    give(&s, PLAY, "knockback");
    scene_run(&s, 4);
    assert_string_equal(s.heard, "6:poke.interrupted (6 interrupted) (7 refused) (8 refused) ");
    scene_stop(&s);
}

TEST(a_task_bound_to_an_actor_ends_with_it) {
    scene s;
    start_performance(&s);
    scene_run(&s, 5);
    assert_int_equal(koma_task_count(s.k), 1);
    give(&s, DESTROY);
    scene_run(&s, 30);
    assert_int_equal(koma_task_count(s.k), 0);
    assert_string_equal(s.heard, "6:poke.destroyed ");
    scene_stop(&s);
}

TEST(a_wait_for_a_clip_rewinds) {
    scene s;
    start_performance(&s);
    scene_run(&s, 5);
    koma_snapshot snapshot = {0};
    assert_true(koma_snapshot_save(s.k, &snapshot));
    scene_run(&s, 50);
    assert_true(koma_snapshot_restore(s.k, &snapshot));
    koma_snapshot_free(s.k, &snapshot);
    s.heard[0] = 0;
    scene_run(&s, 15);
    assert_string_equal(s.heard, "18:poke.finished (18 finished) ");
    scene_stop(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_awaited_clip_of_300_ms_takes_18_ticks),
        cmocka_unit_test(a_waiting_task_hears_of_an_interruption_and_a_refusal_takes_a_tick),
        cmocka_unit_test(a_task_bound_to_an_actor_ends_with_it),
        cmocka_unit_test(a_wait_for_a_clip_rewinds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
