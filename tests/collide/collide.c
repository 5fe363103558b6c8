#include "test.h"

#include <koma/collide.h>
#include <koma/random.h>

#define assert_vec2(actual, expected_x, expected_y)         \
    do {                                                    \
        assert_float_equal((actual).x, expected_x, 0.001f); \
        assert_float_equal((actual).y, expected_y, 0.001f); \
    } while (0)

static const koma_rect box = {10, 10, 20, 10};

static koma_vec2 random_vec2(koma_rng *rng, float low, float high) {
    float x = koma_rng_float(rng, low, high);
    return koma_xy(x, koma_rng_float(rng, low, high));
}

static koma_rect random_rect(koma_rng *rng, float range, float smallest, float largest) {
    koma_vec2 at = random_vec2(rng, -range, range);
    return koma_rect_around(at, random_vec2(rng, smallest, largest));
}

// In any direction, from a hundredth of a pixel to thousands.
static koma_vec2 random_move(koma_rng *rng) {
    float length = koma_exp2(koma_rng_float(rng, -7, 12));
    koma_vec2 by = koma_vec2_polar(koma_rng_float(rng, 0, KOMA_TAU), length);
    int kind = koma_rng_int(rng, 0, 7);
    return koma_xy(kind == 0 ? 0 : by.x, kind == 1 ? 0 : by.y);
}

TEST(overlaps_give_the_shortest_way_out_and_touching_is_none) {
    koma_vec2 push;
    assert_true(koma_overlap_rects(koma_xywh(28, 12, 5, 5), box, &push));
    assert_vec2(push, 2, 0);
    assert_true(koma_overlap_circle_rect((koma_circle){{7, 6}, 10}, box, &push));
    assert_vec2(push, -3, -4);
    assert_true(koma_overlap_circle_rect((koma_circle){{20, 18}, 1}, box, &push));
    assert_vec2(push, 0, 3);
    assert_true(koma_overlap_circles((koma_circle){{1, 1}, 2}, (koma_circle){{1, 1}, 3}, &push));
    assert_vec2(push, 0, -5);
    assert_false(koma_overlap_rects(koma_xywh(30, 12, 5, 5), box, NULL));
    assert_false(koma_overlap_circle_rect((koma_circle){{7, 6}, 5}, box, NULL));
}

TEST(sweep_gives_the_time_place_and_normal_of_the_first_wall) {
    koma_contact hit = {0};
    koma_rect body = {0, 12, 4, 4};
    assert_true(koma_sweep_rect(body, koma_xy(60, 0), koma_xywh(40, 0, 1, 50), &hit));
    assert_true(koma_sweep_rect(body, koma_xy(60, 0), box, &hit));
    assert_false(koma_sweep_rect(body, koma_xy(60, 0), koma_xywh(20, 0, 1, 50), &hit));
    assert_float_equal(hit.time, 0.1f, 1e-6f);
    assert_vec2(hit.at, 6, 12);
    assert_vec2(hit.normal, -1, 0);
}

TEST(circle_meets_a_corner_as_a_point_and_can_pass_it_closely) {
    koma_contact hit = {0};
    assert_false(koma_sweep_circle((koma_circle){{0, 12}, 5}, koma_xy(12, -12), box, &hit));
    assert_true(koma_sweep_circle((koma_circle){{0, 6}, 5}, koma_xy(14, 0), box, &hit));
    assert_true(hit.corner);
    assert_vec2(hit.at, 7, 6);
    assert_vec2(hit.normal, -0.6f, -0.8f);
}

TEST(circle_sweeps_against_a_circle) {
    koma_contact hit = {0};
    koma_circle body = {{0, 3}, 2}, post = {{1000, 0}, 3};
    assert_false(koma_sweep_circles(body, koma_xy(995, 0), post, &hit));
    assert_true(koma_sweep_circles(body, koma_xy(5000, 0), post, &hit));
    assert_vec2(hit.at, 996, 3);
    assert_vec2(hit.normal, -0.8f, 0.6f);
}

TEST(body_that_touches_or_overlaps_may_leave_but_not_go_deeper) {
    for (int depth = 0; depth < 2; depth++) {
        koma_rect body = {15, 6 + (float)depth, 4, 4};
        koma_circle ball = {{15, 8 + (float)depth}, 2};
        koma_contact hits[2] = {0};
        assert_false(koma_sweep_rect(body, koma_xy(50, 0), box, hits));
        assert_false(koma_sweep_rect(body, koma_xy(1, -1), box, hits));
        assert_false(koma_sweep_circle(ball, koma_xy(50, 0), box, hits));
        assert_false(koma_sweep_circle(ball, koma_xy(0, 0), box, hits));
        assert_true(koma_sweep_rect(body, koma_xy(0, 99), box, &hits[0]));
        assert_true(koma_sweep_circle(ball, koma_xy(0, 99), box, &hits[1]));
        assert_true(hits[0].time == 0 && hits[1].time == 0 && hits[1].normal.y == -1);
    }
}

TEST(ray_is_stopped_by_a_seam_and_by_a_wall_of_no_thickness) {
    koma_contact hits[2] = {0};
    koma_rect ray = {30, 0, 0, 0};
    koma_sweep_rect(ray, koma_xy(0, 50), box, hits);
    koma_sweep_rect(ray, koma_xy(0, 50), koma_xywh(30, 10, 20, 10), hits);
    assert_true(hits[0].found && hits[0].at.y == 10);
    assert_true(koma_sweep_rect(ray, koma_xy(1, 50), koma_xywh(0, 25, 99, 0), &hits[1]));
}

TEST(move_that_is_not_a_number_goes_nowhere) {
    koma_slide slide = koma_move_and_slide(koma_xywh(1, 2, 3, 4), koma_xy(NAN, INFINITY), &box, 1);
    assert_true(slide.body.x == 1 && slide.body.y == 2);
}

// The sweep is checked against overlap tests at many places along the path, of a body a little
// smaller, which must be free before the contact, and a little larger, which must touch at it.
TEST(sweeps_agree_with_walking_the_path) {
    const float slack = 0.01f;
    koma_rng rng = koma_rng_seed(1);
    int contacts = 0;
    for (int round = 0; round < 6000; round++) {
        koma_rect wall = random_rect(&rng, 10, 0.01f, 30), body = random_rect(&rng, 40, 0.1f, 12);
        koma_circle ball = {{body.x, body.y}, body.w};
        koma_vec2 by = random_vec2(&rng, -90, 90);
        if (round % 5 == 0) by.x = 0;
        if (koma_rect_overlaps(body, wall) || koma_overlap_circle_rect(ball, wall, NULL)) continue;
        koma_contact square = {.time = 1}, round_one = {.time = 1};
        contacts += koma_sweep_rect(body, by, wall, &square);
        contacts += koma_sweep_circle(ball, by, wall, &round_one);
        for (int step = 0; step <= 100; step++) {
            koma_vec2 a =
                koma_vec2_add(ball.center, koma_vec2_scale(by, square.time * (float)step / 100));
            koma_vec2 b =
                koma_vec2_add(ball.center, koma_vec2_scale(by, round_one.time * (float)step / 100));
            assert_false(koma_rect_overlaps(
                koma_xywh(a.x + slack, a.y + slack, body.w - 2 * slack, body.h - 2 * slack), wall));
            assert_false(
                koma_overlap_circle_rect((koma_circle){b, ball.radius - slack}, wall, NULL));
        }
        koma_vec2 a = koma_vec2_sub(square.at, koma_xy(slack, slack));
        if (square.found)
            assert_true(koma_rect_overlaps(
                koma_xywh(a.x, a.y, body.w + 2 * slack, body.h + 2 * slack), wall));
        if (round_one.found)
            assert_true(koma_overlap_circle_rect((koma_circle){round_one.at, ball.radius + slack},
                                                 wall, NULL));
    }
    assert_true(contacts > 500);
}

enum { ROOM_WALLS = 44 };

// A room 200 across whose sides are tiles a hundredth of a pixel thick, with four blocks inside.
static void build_room(koma_rng *rng, koma_rect *walls) {
    for (int i = 0; i < 10; i++) {
        float along = (float)(i * 20 - 100);
        *walls++ = koma_xywh(along, -100.01f, 20, 0.01f);
        *walls++ = koma_xywh(along, 100, 20, 0.01f);
        *walls++ = koma_xywh(-100.01f, along, 0.01f, 20);
        *walls++ = koma_xywh(100, along, 0.01f, 20);
    }
    for (int i = 0; i < 4; i++) {
        koma_vec2 at = koma_vec2_polar((float)i * 1.6f, 65);
        *walls++ = koma_rect_around(at, random_vec2(rng, 0.01f, 50));
    }
}

TEST(sliding_body_never_leaves_a_room_or_ends_in_a_wall) {
    koma_rng rng = koma_rng_seed(2);
    koma_rect walls[ROOM_WALLS];
    for (int room = 0; room < 60; room++) {
        build_room(&rng, walls);
        koma_rect body = random_rect(&rng, 2, 0.05f, 20);
        for (int move = 0; move < 1000; move++) {
            body = koma_move_and_slide(body, random_move(&rng), walls, ROOM_WALLS).body;
            assert_true(
                koma_rect_contains(koma_xywh(-100, -100, 200, 200), koma_rect_center(body)));
            for (int i = 0; i < ROOM_WALLS; i++) assert_false(koma_rect_overlaps(body, walls[i]));
        }
    }
}

TEST(bouncing_ball_never_leaves_a_room) {
    koma_rng rng = koma_rng_seed(3);
    koma_rect walls[ROOM_WALLS];
    int bounces = 0;
    for (int room = 0; room < 60; room++) {
        build_room(&rng, walls);
        koma_circle ball = {{0, 0}, koma_rng_float(&rng, 0.05f, 10)};
        koma_vec2 by = random_move(&rng);
        for (int move = 0; move < 1000; move++) {
            koma_contact hit = {.at = koma_vec2_add(ball.center, by)};
            for (int i = 0; i < ROOM_WALLS; i++) koma_sweep_circle(ball, by, walls[i], &hit);
            ball.center = hit.at;
            bounces += hit.found;
            by = hit.found && move % 4 ? koma_vec2_reflect(by, hit.normal) : random_move(&rng);
            assert_true(fabsf(hit.at.x) < 100.01f - ball.radius &&
                        fabsf(hit.at.y) < 100.01f - ball.radius);
        }
    }
    assert_true(bounces > 10000);
}

TEST(seams_between_tiles_never_catch_a_body_that_is_pressed_to_them) {
    koma_rng rng = koma_rng_seed(4);
    for (int round = 0; round < 400; round++) {
        bool whole = round % 2, upright = round % 4 < 2; // whole numbers land exactly on seams
        float level = whole ? 32 : koma_rng_float(&rng, -5000, 5000);
        float size = whole ? 8 : koma_rng_float(&rng, 1, 30), speed = whole ? 4 : size / 7;
        koma_rect tiles[24];
        for (int i = 0; i < 24; i++)
            tiles[23 - i] = upright ? koma_xywh(level, (float)i * 16, 16, 16)
                                    : koma_xywh((float)i * 16, level, 16, 16);
        float off = level - size - 8;
        koma_slide slide = {.body = koma_xywh(upright ? off : 0, upright ? 0 : off, size, size)};
        for (int tick = 0; tick < 60; tick++) {
            koma_vec2 by = upright ? koma_xy(2, speed) : koma_xy(speed, 2);
            slide = koma_move_and_slide(slide.body, by, tiles, KOMA_COUNT(tiles));
            assert_false(upright ? slide.floor : slide.right);
        }
        assert_true(upright ? slide.right : slide.floor);
        float travelled = upright ? slide.body.y : slide.body.x;
        assert_true(fabsf(travelled - 60 * speed) < 0.01f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlaps_give_the_shortest_way_out_and_touching_is_none),
        cmocka_unit_test(sweep_gives_the_time_place_and_normal_of_the_first_wall),
        cmocka_unit_test(circle_meets_a_corner_as_a_point_and_can_pass_it_closely),
        cmocka_unit_test(circle_sweeps_against_a_circle),
        cmocka_unit_test(body_that_touches_or_overlaps_may_leave_but_not_go_deeper),
        cmocka_unit_test(ray_is_stopped_by_a_seam_and_by_a_wall_of_no_thickness),
        cmocka_unit_test(move_that_is_not_a_number_goes_nowhere),
        cmocka_unit_test(sweeps_agree_with_walking_the_path),
        cmocka_unit_test(sliding_body_never_leaves_a_room_or_ends_in_a_wall),
        cmocka_unit_test(bouncing_ball_never_leaves_a_room),
        cmocka_unit_test(seams_between_tiles_never_catch_a_body_that_is_pressed_to_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
