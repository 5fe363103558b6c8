// Actors as state: hashes, snapshots, saves and handles.
#include "scene.h"

#include <koma/random.h>
#include <koma/serial.h>

static void act_at_random(scene *s) {
    static const char *const clips[] = {"slash",     "thrust", "poke", "blink",
                                        "knockback", "guard",  "down"};
    static bool (*const starts[])(koma_engine *, koma_actor, const char *) = {
        koma_actor_play, koma_actor_force, koma_actor_queue, koma_actor_chain};
    koma_engine *k = s->k;
    int count = 0;
    s->heard[0] = 0;
    for (koma_actor actor = {{0, 0}}; koma_actor_next(k, &actor); count++) {
        int roll = koma_random_int(k, 0, 199), pick = koma_random_int(k, 0, 6);
        float amount = (float)koma_random_int(k, -150, 150);
        if (roll < 12) s->accepted += starts[roll % 4](k, actor, clips[pick]);
        if (roll >= 12 && roll < 30)
            koma_actor_set_velocity(k, actor, koma_xy(amount, (float)pick - 3));
        if (roll == 30) koma_actor_set_speed(k, actor, fabsf(amount) / 40);
        if (roll == 31) koma_actor_hit_stop(k, actor, (uint32_t)pick);
        if (roll == 32)
            koma_actor_set_flag(k, actor, pick % 2 ? "ducking" : "grounded", amount > 0);
        if (roll == 33) koma_actor_set_locked(k, actor, pick == 0);
        if (roll == 34) koma_actor_face(k, actor, (koma_direction)pick);
        if (roll == 35) koma_actor_move(k, actor, koma_xy(amount, 0));
        if (roll == 36) koma_actor_destroy(k, actor);
        if (roll > 195) koma_actor_stop(k, actor);
    }
    if (count < 20) koma_actor_create(k, s->set, koma_xy(0, 0));
}

static void start_crowd(scene *s) {
    scene_start(s, SAMPLE, NULL);
    s->order_count = 0;
    s->each_tick = act_at_random;
}

static void destroy_all(scene *s) {
    for (koma_actor actor = {{0, 0}}; koma_actor_next(s->k, &actor);)
        koma_actor_destroy(s->k, actor);
}

TEST(the_quick_way_to_steer_still_checks_the_world_and_the_plugin) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    steer(&s, 5, 0);
    scene_run(&s, 1);
    assert_near(koma_actor_velocity(s.k, s.actor).x, 5);
    assert_non_null(koma_plugin_recent_data(s.k, koma_anim_plugin(), KOMA_HOST));
    koma_actor_set_velocity(s.k, s.actor, koma_xy(9, 0));
    assert_int_equal(koma_misuse_count(s.k), 1);
    assert_near(koma_actor_velocity(s.k, s.actor).x, 5);
    assert_true(koma_plugin_stop(s.k, "anim"));
    assert_null(koma_plugin_recent_data(s.k, koma_anim_plugin(), KOMA_HOST));
    rig_stop(&s.rig);
}

TEST(every_accepted_clip_ends_exactly_once_and_the_hash_is_pinned) {
    scene s;
    start_crowd(&s);
    scene_run(&s, 5000);
    assert_int_equal(koma_block_hash(koma_block_find(s.k, "anim")), 0xc2b72a675dfcf4ff);
    s.each_tick = destroy_all;
    scene_run(&s, 1);
    assert_true(s.accepted > 2000);
    assert_int_equal(s.ends, s.accepted);
    scene_stop(&s);
}

TEST(restoring_a_snapshot_every_tick_changes_nothing) {
    scene plain, rewound;
    start_crowd(&plain);
    start_crowd(&rewound);
    koma_snapshot snapshot = {0};
    for (int tick = 0; tick < 600; tick++) {
        assert_true(koma_snapshot_save(rewound.k, &snapshot));
        scene_run(&rewound, 3);
        assert_true(koma_snapshot_restore(rewound.k, &snapshot));
        scene_run(&rewound, 1);
        scene_run(&plain, 1);
        assert_int_equal(koma_state_hash(rewound.k), koma_state_hash(plain.k));
    }
    koma_snapshot_free(rewound.k, &snapshot);
    scene_stop(&plain);
    scene_stop(&rewound);
}

static void save_and_load(scene *from, scene *to) {
    koma_transfer transfer = {.kind = KOMA_TRANSFER_SAVE};
    koma_buffer bytes = {0};
    if (!koma_state_export(from->k, &transfer, &bytes) ||
        !koma_state_import(to->k, &transfer, bytes.items, bytes.count))
        fail_msg("%s", transfer.error.message);
    koma_free(koma_engine_allocator(from->k), bytes.items);
    to->order_count = 0;
    to->actor = from->actor;
}

TEST(a_loaded_save_plays_on_as_the_original_does) {
    scene original, loaded;
    start_crowd(&original);
    start_crowd(&loaded);
    for (int round = 0; round < 60; round++) {
        scene_run(&original, 1);
        save_and_load(&original, &loaded);
        scene_run(&original, 20);
        scene_run(&loaded, 20);
        assert_int_equal(koma_state_hash(loaded.k), koma_state_hash(original.k));
    }
    scene_stop(&original);
    scene_stop(&loaded);
}

TEST(a_save_outlives_new_clips_flags_room_and_tick_rate) {
    scene old, new;
    scene_start_with(
        &old,
        "'clips': [{'name': 'idle'}, {'name': 'fall'}, {'name': 'slash', 'repeat': 1}],"
        "'rules': [{'clip': 'fall', 'when': 'wet'}]",
        "anim.actors=3");
    scene_start_with(&new,
                     "'clips': [{'name': 'slash', 'repeat': 1}, {'name': 'run'}, {'name': 'fall'}],"
                     "'rules': [{'clip': 'run', 'when': 'hot'}, {'clip': 'fall', 'when': 'wet'}]",
                     "loop.tick_rate=120");
    give(&old, FLAG, "wet", .x = 1);
    give(&old, PLAY, "slash");
    give(&old, QUEUE, "slash");
    scene_run(&old, 9);
    save_and_load(&old, &new);
    assert_near(scene_look(&new).ms, 150);
    scene_run(&new, 100);
    assert_string_equal(new.heard, "27:slash.finished 63:slash.finished ");
    assert_string_equal(showing(&new), "fall");
    scene_stop(&old);
    scene_stop(&new);
}

TEST(a_save_that_names_an_unknown_set_still_loads) {
    scene old, new;
    start_crowd(&old);
    scene_start(&new, NULL, NULL);
    scene_run(&old, 200);
    save_and_load(&old, &new);
    scene_run(&new, 200);
    assert_contains(new.rig.log, "set is not loaded");
    scene_stop(&old);
    scene_stop(&new);
}

static void misbehave(scene *s) {
    koma_actor_play(s->k, s->actor, "slosh");
    assert_contains(koma_last_error(s->k), "has no clip \"slosh\"; did you mean \"slash\"?");
    koma_actor_set_velocity(s->k, s->actor, koma_xy(0, NAN));
    assert_contains(koma_last_error(s->k), "not finite");
    assert_false(koma_actor_alive(s->k, koma_actor_create(s->k, s->set, koma_xy(0, 0))));
    assert_contains(koma_last_error(s->k), "raise the setting anim.actors");

    koma_actor_destroy(s->k, s->actor);
    s->other = koma_actor_create(s->k, s->set, koma_xy(0, 0));
    koma_actors_set_velocity(s->k, (koma_actor[]){s->other, s->actor},
                             (koma_vec2[]){{1, 2}, {3, 4}}, 2);
    assert_contains(koma_last_error(s->k), "koma_actors_set_velocity: the actor was destroyed");
    assert_true(koma_actor_velocity(s->k, s->other).y == 2);
}

TEST(misuse_is_named_and_harmless) {
    scene s;
    scene_start(&s, SAMPLE, "anim.actors=1");
    give(&s, CALL, .call = misbehave);
    scene_run(&s, 1);
    assert_false(koma_actor_play(s.k, s.other, "slash"));
    assert_contains(koma_last_error(s.k), "koma_actor_play");
    rig_stop(&s.rig);
}

TEST(unused_it_hashes_to_nothing_and_warm_it_allocates_nothing) {
    scene s;
    start_crowd(&s);
    s.each_tick = NULL;
    scene_run(&s, 10);
    assert_int_equal(koma_block_hash(koma_block_find(s.k, "anim")), 0);
    s.each_tick = act_at_random;
    scene_run(&s, 2000);
    size_t allocations = s.rig.allocations;
    scene_run(&s, 500);
    assert_int_equal(s.rig.allocations, allocations);
    scene_stop(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_accepted_clip_ends_exactly_once_and_the_hash_is_pinned),
        cmocka_unit_test(restoring_a_snapshot_every_tick_changes_nothing),
        cmocka_unit_test(a_loaded_save_plays_on_as_the_original_does),
        cmocka_unit_test(a_save_outlives_new_clips_flags_room_and_tick_rate),
        cmocka_unit_test(a_save_that_names_an_unknown_set_still_loads),
        cmocka_unit_test(misuse_is_named_and_harmless),
        cmocka_unit_test(unused_it_hashes_to_nothing_and_warm_it_allocates_nothing),
        cmocka_unit_test(the_quick_way_to_steer_still_checks_the_world_and_the_plugin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
