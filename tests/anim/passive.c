// Clips that the rules choose.
#include "scene.h"

#include <koma/random.h>

static const char four_ways[] =
    "'directions': 4, 'bands': [{'name': 's'}, {'name': 'w', 'from': 4}, {'name': 'r', 'from': "
    "100}],"
    "'clips': [{'name': 'idle'}, {'name': 'run'}, {'name': 'side', 'tag': 'walk'},"
    "  {'name': 'up', 'tag': 'run'}, {'name': 'down', 'tag': 'walk', 'order': 'reverse'}],"
    "'rules': [{'clip': 'idle', 'band': 's'}, {'clip': 'side', 'band': 'w', 'direction': 'right'},"
    "  {'clip': 'up', 'band': 'w', 'direction': 'up'},"
    "  {'clip': 'down', 'band': 'w', 'direction': 'down'},"
    "  {'clip': 'run', 'band': 'r', 'direction': 'right'}]";

static void head(scene *s, float degrees, float speed) {
    koma_vec2 velocity = koma_vec2_polar(degrees * KOMA_PI / 180, speed);
    steer(s, velocity.x, velocity.y);
    scene_run(s, 1);
}

static int changes_under_noise(float degrees, float degree_noise, float speed, float speed_noise) {
    scene s;
    scene_start_with(&s, four_ways, NULL);
    koma_rng rng = koma_rng_seed(5);
    head(&s, degrees, speed);
    int changes = 0;
    for (int i = 0; i < 2000; i++) {
        const char *before = showing(&s);
        float turn = koma_rng_float(&rng, -degree_noise, degree_noise);
        head(&s, degrees + turn, speed + koma_rng_float(&rng, -speed_noise, speed_noise));
        changes += showing(&s) != before;
    }
    scene_stop(&s);
    return changes;
}

TEST(noise_near_an_edge_does_not_flicker) {
    assert_in_range(changes_under_noise(45, 8, 50, 0), 0, 1);
    assert_in_range(changes_under_noise(0, 0, 100, 10), 0, 1);
    assert_true(changes_under_noise(45, 30, 50, 0) > 100);
}

TEST(sixty_seven_degrees_below_right_is_down) {
    scene s;
    scene_start_with(&s, four_ways, NULL);
    head(&s, 0, 50);
    head(&s, 67, 50);
    assert_string_equal(showing(&s), "down");
    scene_stop(&s);
}

TEST(stopping_is_idle_with_the_facing_kept) {
    scene s;
    scene_start_with(&s, four_ways, NULL);
    head(&s, 180, 50);
    assert_string_equal(showing(&s), "side");
    assert_true(scene_look(&s).flipped);
    head(&s, 0, 2);
    head(&s, 0, 0);
    assert_string_equal(showing(&s), "idle");
    assert_int_equal(scene_look(&s).stance.facing, KOMA_LEFT);
    assert_true(scene_look(&s).flipped);
    scene_stop(&s);
}

TEST(the_stride_keeps_its_phase_into_a_run_or_a_turn) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    scene_run(&s, 7);
    steer(&s, 50, 0);
    scene_run(&s, 1 + 14);
    steer(&s, 150, 0);
    scene_run(&s, 1); // 250 ms into a walk of 400 is 125 into a run of 200
    assert_string_equal(showing(&s), "run");
    assert_near(scene_look(&s).ms, 125);
    scene_stop(&s);

    scene_start_with(&s, four_ways, NULL);
    head(&s, 0, 50);
    scene_run(&s, 14);
    head(&s, -90, 50);
    assert_string_equal(showing(&s), "up");
    assert_near(scene_look(&s).ms, 250);
    scene_stop(&s);
}

TEST(a_stride_covers_the_same_ground_at_any_speed) {
    for (int speed = 20; speed <= 180; speed *= 3) {
        scene s;
        scene_start_with(&s, "'clips': [{'name': 'walk', 'stride_speed': 50}]", NULL);
        steer(&s, (float)speed, 0);
        scene_run(&s, 45 * 60 / speed); // 45 pixels: two laps of 20, and a quarter
        assert_near(scene_look(&s).ms, 100);
        scene_stop(&s);
    }
}

TEST(a_jump_rises_then_falls_with_no_standing_frame_between) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    for (int velocity = -30; velocity <= 30; velocity += 10) {
        steer(&s, 0, (float)velocity);
        scene_run(&s, 1);
        assert_string_equal(showing(&s), velocity < 0 ? "jump" : "fall");
    }
    give(&s, FLAG, "grounded", .x = 1);
    give(&s, FLAG, "unheard of", .x = 1);
    scene_run(&s, 1);
    assert_string_equal(showing(&s), "idle");
    scene_stop(&s);
}

TEST(a_lock_by_hand_keeps_the_clip_and_facing_but_not_the_place) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    give(&s, LOCK, .x = 1);
    steer(&s, -120, 0);
    scene_run(&s, 30);
    assert_string_equal(showing(&s), "idle");
    assert_false(scene_look(&s).flipped);
    assert_near(scene_look(&s).at.x, -60);
    give(&s, LOCK, .x = 0);
    scene_run(&s, 1);
    assert_string_equal(showing(&s), "run");
    assert_true(scene_look(&s).flipped);
    scene_stop(&s);
}

TEST(a_region_with_no_clip_says_so_and_borrows_the_nearest) {
    scene s;
    scene_start_with(&s, four_ways, NULL);
    const koma_anim_def *def = koma_anim_get(s.k, s.set);
    koma_anim_choice left = koma_anim_choose(def, (koma_anim_stance){2, KOMA_LEFT, 0, true}, 0);
    koma_anim_choice up = koma_anim_choose(def, (koma_anim_stance){2, KOMA_UP, 0, true}, 0);
    assert_true(left.match == KOMA_MATCH_MIRRORED && left.flip && left.rule == 4);
    assert_true(up.match == KOMA_MATCH_FALLBACK && !up.flip && up.rule == 2);
    scene_stop(&s);
}

static void ride_a_platform(scene *s) {
    koma_actor_move(s->k, s->actor, koma_vec2_add(scene_look(s).at, koma_xy(0, 3)));
}

TEST(a_move_before_the_advance_is_part_of_the_ticks_movement) {
    scene s;
    scene_start(&s, SAMPLE, NULL);
    s.each_tick = ride_a_platform;
    steer(&s, 60, 0);
    scene_run(&s, 4);
    assert_near(scene_look(&s).moved.x, 1);
    assert_near(scene_look(&s).moved.y, 3);
    scene_stop(&s);
}

// The runtime lets actors sleep. Whatever it skips, they must be as if steered every tick.
TEST(a_sleeping_actor_is_always_in_the_stance_that_the_rules_give) {
    static const char *const views[] = {"'directions': 1", "'view': 'side'", "'directions': 2",
                                        "'directions': 4, 'angle_hysteresis': 0",
                                        "'directions': 8"};
    for (size_t i = 0; i < KOMA_COUNT(views); i++) {
        scene s;
        char body[1024];
        snprintf(body, sizeof body, "%s,%s", views[i], strstr(four_ways, "'bands'"));
        scene_start_with(&s, body, NULL);
        const koma_anim_def *def = koma_anim_get(s.k, s.set);
        koma_rng rng = koma_rng_seed(i);
        koma_anim_stance stance = {0};
        koma_vec2 velocity = {0, 0};
        for (int tick = 0; tick < 20000; tick++) {
            // Whole numbers land exactly on thresholds and diagonals.
            float *axis = tick % 2 ? &velocity.x : &velocity.y;
            *axis = koma_clamp(*axis + (float)koma_rng_int(&rng, -9, 9), -100, 100);
            if (koma_rng_int(&rng, 0, 40) == 0) *axis = 0;
            steer(&s, velocity.x, velocity.y);
            scene_run(&s, 1);
            stance = koma_anim_steer(def, stance, velocity);
            koma_actor_info info = scene_look(&s);
            assert_memory_equal(&info.stance, &stance, sizeof stance);
            assert_ptr_equal(info.clip, &def->clips[koma_anim_choose(def, stance, 0).clip]);
        }
        scene_stop(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_near_an_edge_does_not_flicker),
        cmocka_unit_test(sixty_seven_degrees_below_right_is_down),
        cmocka_unit_test(stopping_is_idle_with_the_facing_kept),
        cmocka_unit_test(the_stride_keeps_its_phase_into_a_run_or_a_turn),
        cmocka_unit_test(a_stride_covers_the_same_ground_at_any_speed),
        cmocka_unit_test(a_jump_rises_then_falls_with_no_standing_frame_between),
        cmocka_unit_test(a_lock_by_hand_keeps_the_clip_and_facing_but_not_the_place),
        cmocka_unit_test(a_region_with_no_clip_says_so_and_borrows_the_nearest),
        cmocka_unit_test(a_move_before_the_advance_is_part_of_the_ticks_movement),
        cmocka_unit_test(a_sleeping_actor_is_always_in_the_stance_that_the_rules_give),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
