// Clips that the game plays: their time, ends, events, locks and travel.
#include "scene.h"

TEST(three_frames_of_100_ms_end_at_300_ms_once) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    give(&s, PLAY, "slash");
    scene_run(&s, 100);
    assert_string_equal(s.heard, "1:slash.raise 6:slash.swing 6:slash.shout 18:slash.finished ");
    assert_string_equal(showing(&s), "idle");
    scene_stop(&s);
}

TEST(a_one_frame_clip_ends_once_too) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    give(&s, PLAY, "poke");
    scene_run(&s, 100);
    assert_string_equal(s.heard, "18:poke.finished ");
    scene_stop(&s);
}

static void slash_after_poke(scene *s, const koma_anim_notice *notice) {
    if (strcmp(notice->clip, "poke") == 0) koma_actor_play(s->k, s->actor, "slash");
}

TEST(a_clip_from_the_end_hook_starts_at_its_first_frame_and_ends_once) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    s.on_end = slash_after_poke;
    give(&s, PLAY, "poke");
    scene_run(&s, 18);
    assert_string_equal(showing(&s), "slash");
    assert_true(scene_look(&s).frame_index == 0 && scene_look(&s).ms == 0);
    scene_run(&s, 100);
    assert_string_equal(s.heard, "18:poke.finished 18:slash.raise 24:slash.swing 24:slash.shout "
                                 "36:slash.finished ");
    scene_stop(&s);
}

TEST(an_interrupted_clip_says_so_once_and_releases_the_lock) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    give(&s, PLAY, "poke");
    steer(&s, 50, 0);
    scene_run(&s, 5);
    assert_true(scene_look(&s).locked);
    assert_string_equal(showing(&s), "poke");
    give(&s, STOP);
    give(&s, STOP);
    scene_run(&s, 100);
    assert_string_equal(s.heard, "6:poke.interrupted ");
    assert_false(scene_look(&s).locked);
    assert_string_equal(showing(&s), "walk");
    scene_stop(&s);
}

TEST(destroying_an_actor_ends_its_clip_and_its_queue_once) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    give(&s, PLAY, "poke");
    give(&s, QUEUE, "thrust");
    scene_run(&s, 5);
    give(&s, DESTROY);
    give(&s, DESTROY);
    scene_run(&s, 100);
    assert_string_equal(s.heard, "6:poke.destroyed 6:thrust.destroyed ");
    assert_false(koma_actor_alive(s.k, s.actor));
    scene_stop(&s);
}

TEST(frame_times_between_ticks_do_not_drift) {
    static const char *const rates[] = {"loop.tick_rate=60", "loop.tick_rate=60000/1001"};
    static const char *const bodies[] = {
        "'clips': [{'name': 'a', 'frames': [{'image': 0, 'ms': 33}, {'image': 1, 'ms': 71}]}]",
        "'clips': [{'name': 'a', 'frames': [{'image': 0, 'ms': 33, 'events': 'step'},"
        "{'image': 1, 'ms': 71}]}]"};
    for (int i = 0; i < 4; i++) {
        scene s;
        scene_start_with(&s, bodies[i / 2], rates[i % 2]);
        koma_rate rate = koma_tick_rate(s.k);
        for (uint64_t tick = 1; tick <= 50000; tick++) {
            s.heard[0] = 0;
            scene_run(&s, 1);
            uint64_t into_lap = tick * 1000 * rate.seconds % (104ull * rate.count);
            assert_int_equal(scene_look(&s).frame->image, into_lap >= 33ull * rate.count);
        }
        scene_stop(&s);
    }
}

TEST(queued_clips_follow_with_no_time_lost) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    for (int i = 0; i < 6; i++) give(&s, QUEUE, "knockback"); // 185 ms, which is 11.1 ticks
    scene_run(&s, 100);
    assert_int_equal(s.refused, 1);
    assert_string_equal(s.heard,
                        "12:knockback.finished 23:knockback.finished 34:knockback.finished "
                        "45:knockback.finished 56:knockback.finished ");
    assert_near(scene_look(&s).at.x, 5 * -37);
    scene_stop(&s);
}

static void blink_again(scene *s, const koma_anim_notice *notice) {
    (void)notice;
    koma_actor_play(s->k, s->actor, "blink");
}

TEST(a_zero_length_clip_does_not_hang) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    s.on_end = blink_again;
    give(&s, PLAY, "blink");
    scene_run(&s, 2);
    assert_string_equal(s.heard, "1:blink.blink 1:blink.finished 1:blink.blink 2:blink.finished "
                                 "2:blink.blink ");
    scene_stop(&s);

    scene_start_with(&s, "'clips': [{'name': 'a', 'frames': [{'image': 3, 'ms': 0}]}]", NULL);
    scene_run(&s, 5000);
    assert_int_equal(scene_look(&s).frame->image, 3);
    scene_stop(&s);
}

static void force_again(scene *s, const koma_anim_notice *notice) {
    (void)notice;
    koma_actor_force(s->k, s->actor, "poke");
}

TEST(hooks_that_keep_interrupting_are_reported_and_the_tick_ends) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    s.on_end = force_again;
    give(&s, FORCE, "poke");
    give(&s, FORCE, "poke");
    scene_run(&s, 1);
    assert_contains(koma_last_error(s.k), "hooks keep starting clips");
    rig_stop(&s.rig);
}

TEST(a_knockback_goes_as_far_at_any_speed_or_tick_rate_and_no_further) {
    static const char *const rates[] = {"loop.tick_rate=7", "loop.tick_rate=60",
                                        "loop.tick_rate=59.94", "loop.tick_rate=1000"};
    static const float speeds[] = {0.1f, 0.7f, 1, 3, 1000};
    for (size_t i = 0; i < KOMA_COUNT(rates) * KOMA_COUNT(speeds); i++) {
        scene s;
        scene_start(&s, SAMPLE, rates[i % KOMA_COUNT(rates)]);
        bool left = i % 3 == 0;
        give(&s, FACE, .x = left ? KOMA_LEFT : KOMA_RIGHT);
        give(&s, SPEED, .x = speeds[i / KOMA_COUNT(rates)]);
        give(&s, PLAY, "knockback");
        scene_run(&s, 2500);
        assert_int_equal(s.ends, 1);
        koma_actor_info info = scene_look(&s);
        assert_near(info.at.x, (left ? 37 : -37));
        assert_near(info.at.y, -7);
        assert_true(info.moved.x == 0 && info.moved.y == 0);
        assert_int_equal(info.stance.facing, left ? KOMA_LEFT : KOMA_RIGHT);
        scene_stop(&s);
    }
}

TEST(the_path_that_a_tool_draws_is_the_one_travelled) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    const koma_anim_def *def = koma_anim_get(s.k, s.set);
    const koma_anim_clip *clip =
        &def->clips[koma_anim_find(def, (koma_anim_stance){0}, "knockback").clip];
    give(&s, PLAY, "knockback");
    for (int tick = 1; tick < 20; tick++) {
        scene_run(&s, 1);
        assert_near(scene_look(&s).at.x, koma_clip_travel(def, clip, tick * 1000.0 / 60).x);
        assert_near(scene_look(&s).at.y, koma_clip_travel(def, clip, tick * 1000.0 / 60).y);
    }
    scene_stop(&s);
}

TEST(a_clip_replaces_or_adds_to_the_velocity_on_each_axis) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    steer(&s, 60, 60);
    give(&s, PLAY, "poke");
    scene_run(&s, 18);
    assert_near(scene_look(&s).at.x, 0);
    assert_near(scene_look(&s).at.y, 18);
    give(&s, PLAY, "drift");
    scene_run(&s, 30);
    assert_near(scene_look(&s).at.x, 40);
    assert_near(scene_look(&s).at.y, 18);
    scene_stop(&s);
}

static void assert_pictures(const char *clip, const char *expected) {
    scene s;
    char body[256], seen[16] = "";
    snprintf(body, sizeof body, "'clips': [{'name': 'idle'}, {%s}]", clip);
    scene_start_with(&s, body, NULL);
    give(&s, PLAY, "a");
    scene_run(&s, 3);
    for (size_t i = 0; i < 10 && !s.ends; i++, scene_run(&s, 6))
        seen[i] = (char)('0' + scene_look(&s).frame->image);
    assert_string_equal(seen, expected);
    scene_stop(&s);
}

TEST(ping_pong_turns_without_repeating_and_counts_one_way_passes) {
    assert_pictures("'name': 'a', 'tag': 'sway'", "0121012101");
    assert_pictures("'name': 'a', 'tag': 'nod'", "0121012");
    assert_pictures("'name': 'a', 'tag': 'sway', 'kind': 'active'", "01210");
    assert_pictures("'name': 'a', 'frames': [0, 1, 2], 'order': 'pingpong', 'repeat': '3'",
                    "0121012");
    assert_pictures("'name': 'a', 'tag': 'nod', 'order': 'pingpong_reverse', 'repeat': 2", "21012");
    assert_pictures("'name': 'a', 'tag': 'walk', 'order': 'reverse', 'repeat': 2", "54325432");
    assert_pictures("'name': 'a', 'frames': [7], 'order': 'pingpong', 'repeat': 3", "777");
}

TEST(no_event_is_skipped_at_any_speed) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    give(&s, SPEED, .x = 1000);
    give(&s, PLAY, "slash");
    give(&s, QUEUE, "blink");
    scene_run(&s, 2);
    assert_string_equal(s.heard, "1:slash.raise 1:slash.swing 1:slash.shout 1:slash.finished "
                                 "1:blink.blink 1:blink.finished ");
    scene_stop(&s);
}

TEST(priority_and_the_cancel_window_decide_what_interrupts) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    give(&s, PLAY, "slash");
    give(&s, PLAY, "thrust");
    scene_run(&s, 12);
    assert_int_equal(s.refused, 1);
    give(&s, PLAY, "poke"); // the window is open, but not to this
    give(&s, PLAY, "thrust");
    give(&s, PLAY, "knockback");
    give(&s, PLAY, "knockback");
    scene_run(&s, 1);
    assert_int_equal(s.refused, 3);
    assert_contains(s.heard, "13:slash.interrupted 13:thrust.interrupted ");
    assert_string_equal(showing(&s), "knockback");
    scene_stop(&s);
}

TEST(a_chained_clip_starts_as_the_cancel_window_opens) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    give(&s, CHAIN, "slash");
    give(&s, CHAIN, "thrust");
    scene_run(&s, 100);
    assert_contains(s.heard, "12:slash.interrupted 24:thrust.finished ");
    scene_stop(&s);
}

TEST(a_frame_that_does_not_lock_gives_way_to_walking) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    give(&s, PLAY, "thrust");
    steer(&s, -50, 0);
    scene_run(&s, 7);
    assert_string_equal(s.heard, "6:thrust.interrupted ");
    assert_string_equal(showing(&s), "walk");
    scene_stop(&s);
}

TEST(a_held_clip_stays_on_its_last_frame_after_its_one_end) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    give(&s, PLAY, "down");
    steer(&s, 50, 0);
    scene_run(&s, 3000);
    assert_int_equal(scene_look(&s).frame->image, 15);
    give(&s, STOP);
    scene_run(&s, 1);
    assert_string_equal(s.heard, "12:down.finished ");
    assert_string_equal(showing(&s), "walk");
    scene_stop(&s);
}

TEST(hit_stop_delays_a_clip_and_keeps_its_distance) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    give(&s, PLAY, "knockback");
    scene_run(&s, 2);
    float x = scene_look(&s).at.x;
    give(&s, HIT_STOP, .x = 5);
    scene_run(&s, 5);
    assert_true(scene_look(&s).at.x == x);
    scene_run(&s, 50);
    assert_string_equal(s.heard, "17:knockback.finished ");
    assert_near(scene_look(&s).at.x, -37);
    scene_stop(&s);
}

static void create_other(scene *s) { s->other = koma_actor_create(s->k, s->set, koma_xy(-12, 0)); }

TEST(hit_boxes_follow_the_frame_and_the_flip) {
    for (int left = 0; left < 2; left++) {
        scene s;
        scene_start(&s, SAMPLE, NULL);
        give(&s, CALL, .call = create_other);
        give(&s, FACE, .x = left ? KOMA_LEFT : KOMA_RIGHT);
        give(&s, PLAY, "slash");
        scene_run(&s, 5);
        assert_false(koma_actor_hits(s.k, s.actor, s.other, NULL));
        scene_run(&s, 1);
        koma_hit hit;
        assert_int_equal(koma_actor_hits(s.k, s.actor, s.other, &hit), left);
        koma_actor found;
        assert_int_equal(koma_actors_in(s.k, koma_xywh(-11, -6, 1, 1), KOMA_BOX_HIT, &found, 1),
                         left);
        if (left) {
            assert_string_equal(hit.hit, "blade");
            assert_string_equal(hit.hurt, "body");
            assert_memory_equal(&hit.overlap, (&(koma_rect){-12, -6, 2, 2}), sizeof(koma_rect));
            assert_true(koma_actor_equal(found, s.actor));
        }
        scene_stop(&s);
    }
}

TEST(a_hit_box_is_seen_at_any_speed_and_then_goes) {
    for (int speed = 1; speed <= 64; speed++) {
        scene s;
        scene_start(&s, SAMPLE, NULL);
        give(&s, CALL, .call = create_other);
        give(&s, FACE, .x = KOMA_LEFT);
        give(&s, SPEED, .x = (float)speed);
        give(&s, PLAY, "slash");
        int ticks_hitting = 0;
        for (int tick = 0; tick < 20; tick++) {
            scene_run(&s, 1);
            ticks_hitting += koma_actor_hits(s.k, s.actor, s.other, NULL);
        }
        assert_in_range(ticks_hitting, 1, (5 + speed) / speed); // the frame is six ticks long
        scene_stop(&s);
    }
}

TEST(a_first_frame_of_one_tick_strikes) {
    scene s;
    scene_start_with(
        &s,
        "'clips': [{'name': 'idle'}, {'name': 'jab', 'kind': 'active', 'frames': ["
        "{'image': 0, 'ms': 16, 'boxes': [{'kind': 'hit', 'area': [0, 0, 4, 4]}]}, 1]}]",
        NULL);
    give(&s, PLAY, "jab");
    for (int tick = 0; tick < 3; tick++) {
        scene_run(&s, 1);
        assert_int_equal(koma_actor_boxes(s.k, s.actor, NULL, 0), tick == 0);
    }
    scene_stop(&s);
}

static void scatter_a_crowd(scene *s) {
    for (int i = 0; i < 203; i++) {
        koma_vec2 at = {.x = koma_random_float(s->k, -90, 90)};
        at.y = koma_random_float(s->k, -90, 90);
        s->other = koma_actor_create(s->k, s->set, at);
        koma_actor_face(s->k, s->other, i % 2 ? KOMA_LEFT : KOMA_RIGHT);
        koma_actor_play(s->k, s->other, "slash");
    }
    koma_actor_destroy(s->k, s->actor);
}

TEST(an_area_finds_just_the_actors_whose_boxes_are_in_it) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    give(&s, CALL, .call = scatter_a_crowd);
    scene_run(&s, 7);
    koma_rng rng = koma_rng_seed(1);
    size_t total = 0;
    for (int round = 0; round < 300; round++) {
        koma_rect area = {.x = koma_rng_float(&rng, -99, 99), .w = 9, .h = 5};
        area.y = koma_rng_float(&rng, -99, 99);
        size_t expected = 0;
        for (koma_actor actor = {{0, 0}}; koma_actor_next(s.k, &actor);) {
            koma_anim_box boxes[2];
            assert_int_equal(koma_actor_boxes(s.k, actor, boxes, 2), 2);
            expected += koma_rect_overlaps(boxes[1].area, area);
        }
        assert_int_equal(koma_actors_in(s.k, area, KOMA_BOX_HIT, NULL, 0), expected);
        total += expected;
    }
    assert_true(total > 100);
    scene_stop(&s);
}

static void stop_at_a_wall(scene *s) {
    koma_actors_advance(s->k);
    if (scene_look(s).at.x < -20) koma_actor_move(s->k, s->actor, koma_xy(-20, 0));
}

TEST(the_game_can_collide_the_result_within_its_tick) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    s.each_tick = stop_at_a_wall;
    give(&s, PLAY, "knockback");
    for (int i = 0; i < 20; i++) {
        scene_run(&s, 1);
        assert_true(scene_look(&s).at.x >= -20);
    }
    assert_string_equal(s.heard, "12:knockback.finished ");
    scene_stop(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_frames_of_100_ms_end_at_300_ms_once),
        cmocka_unit_test(a_one_frame_clip_ends_once_too),
        cmocka_unit_test(a_clip_from_the_end_hook_starts_at_its_first_frame_and_ends_once),
        cmocka_unit_test(an_interrupted_clip_says_so_once_and_releases_the_lock),
        cmocka_unit_test(destroying_an_actor_ends_its_clip_and_its_queue_once),
        cmocka_unit_test(frame_times_between_ticks_do_not_drift),
        cmocka_unit_test(queued_clips_follow_with_no_time_lost),
        cmocka_unit_test(a_zero_length_clip_does_not_hang),
        cmocka_unit_test(hooks_that_keep_interrupting_are_reported_and_the_tick_ends),
        cmocka_unit_test(a_knockback_goes_as_far_at_any_speed_or_tick_rate_and_no_further),
        cmocka_unit_test(the_path_that_a_tool_draws_is_the_one_travelled),
        cmocka_unit_test(a_clip_replaces_or_adds_to_the_velocity_on_each_axis),
        cmocka_unit_test(ping_pong_turns_without_repeating_and_counts_one_way_passes),
        cmocka_unit_test(no_event_is_skipped_at_any_speed),
        cmocka_unit_test(priority_and_the_cancel_window_decide_what_interrupts),
        cmocka_unit_test(a_chained_clip_starts_as_the_cancel_window_opens),
        cmocka_unit_test(a_frame_that_does_not_lock_gives_way_to_walking),
        cmocka_unit_test(a_held_clip_stays_on_its_last_frame_after_its_one_end),
        cmocka_unit_test(hit_stop_delays_a_clip_and_keeps_its_distance),
        cmocka_unit_test(hit_boxes_follow_the_frame_and_the_flip),
        cmocka_unit_test(the_game_can_collide_the_result_within_its_tick),
        cmocka_unit_test(a_hit_box_is_seen_at_any_speed_and_then_goes),
        cmocka_unit_test(a_first_frame_of_one_tick_strikes),
        cmocka_unit_test(an_area_finds_just_the_actors_whose_boxes_are_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
