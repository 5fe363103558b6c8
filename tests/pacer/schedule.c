// The parts that never wait: the schedule and the meter.
#include "machine.h"

static koma_schedule at_100_hz(void) {
    koma_schedule schedule;
    koma_schedule_start(&schedule, (koma_rate){100, 1}, 0);
    assert_int_equal(koma_schedule_deadline_ns(&schedule), 0);
    koma_schedule_advance(&schedule, 0);
    return schedule;
}

TEST(frame_is_late_once_the_next_is_due) {
    koma_schedule schedule = at_100_hz();
    assert_false(koma_schedule_advance(&schedule, 20 * KOMA_MS - 1).late);
    assert_true(koma_schedule_advance(&schedule, 30 * KOMA_MS).late);
    assert_int_equal(koma_schedule_deadline_ns(&schedule), 30 * KOMA_MS);
}

TEST(backlog_is_capped_by_time_and_keeps_its_phase) {
    koma_schedule schedule = at_100_hz();
    koma_beat beat = koma_schedule_advance(&schedule, 603 * KOMA_MS);
    assert_true(beat.late && !beat.jumped);
    assert_int_equal(beat.lost_ns, 340 * KOMA_MS);
    assert_int_equal(koma_schedule_deadline_ns(&schedule), 360 * KOMA_MS);
}

TEST(jump_either_way_starts_again_from_now) {
    for (int64_t now_ns = -HOUR; now_ns <= HOUR; now_ns += 2 * HOUR) {
        koma_schedule schedule = at_100_hz();
        koma_beat beat = koma_schedule_advance(&schedule, now_ns);
        assert_true(beat.jumped && !beat.late && beat.lost_ns == 0);
        assert_int_equal(koma_schedule_deadline_ns(&schedule), now_ns + 10 * KOMA_MS);
    }
}

TEST(year_of_frames_ends_on_the_nanosecond) {
    koma_schedule schedule;
    koma_schedule_start(&schedule, (koma_rate){7, 300}, 0);
    for (int64_t i = 0; i < YEAR / (300 * KOMA_SECOND) * 7; i++)
        assert_false(koma_schedule_advance(&schedule, koma_schedule_deadline_ns(&schedule)).jumped);
    assert_int_equal(koma_schedule_deadline_ns(&schedule), YEAR);
}

TEST(same_rate_written_another_way_keeps_the_epoch) {
    koma_schedule schedule = at_100_hz();
    koma_schedule_advance(&schedule, 13 * KOMA_MS);
    koma_schedule_set_rate(&schedule, (koma_rate){200, 2});
    assert_int_equal(koma_schedule_deadline_ns(&schedule), 20 * KOMA_MS);
}

TEST(zeroed_rate_is_uncapped_and_can_be_changed) {
    koma_schedule schedule = at_100_hz();
    koma_schedule_set_rate(&schedule, (koma_rate){0});
    assert_false(koma_schedule_advance(&schedule, 500 * KOMA_MS).late);
    assert_int_equal(koma_schedule_deadline_ns(&schedule), 500 * KOMA_MS);
    koma_schedule_set_rate(&schedule, (koma_rate){50, 1});
    assert_int_equal(koma_schedule_deadline_ns(&schedule), 520 * KOMA_MS);
}

TEST(meter_reads_zero_until_time_has_passed) {
    koma_meter meter = {0};
    assert_true(koma_meter_fps(&meter) == 0 && koma_meter_draw_rate(&meter) == 0);
    koma_meter_add(&meter, HOUR, true);
    assert_true(koma_meter_fps(&meter) == 0);
    koma_meter_add(&meter, HOUR, true);
    assert_true(koma_meter_fps(&meter) == 0);
}

TEST(meter_covers_exactly_60_frames) {
    koma_meter meter = {0};
    koma_meter_add(&meter, -KOMA_SECOND, true);
    for (int i = 0; i < 60; i++) koma_meter_add(&meter, i * 10 * KOMA_MS, i % 3 == 0);
    assert_between(koma_meter_fps(&meter), 37.7, 37.8);
    koma_meter_add(&meter, 600 * KOMA_MS, true);
    assert_true(koma_meter_fps(&meter) == 100);
    assert_between(koma_meter_draw_rate(&meter), 33.33, 33.34);
}

TEST(restarted_meter_leaves_out_the_gap) {
    koma_meter meter = {0};
    koma_meter_restart(&meter);
    for (int i = 0; i < 4; i++) koma_meter_add(&meter, i * 20 * KOMA_MS, true);
    koma_meter_restart(&meter);
    koma_meter_add(&meter, HOUR, true);
    assert_true(koma_meter_fps(&meter) == 50);
    koma_meter_add(&meter, HOUR + 40 * KOMA_MS, false);
    assert_true(koma_meter_fps(&meter) == 40 && koma_meter_draw_rate(&meter) == 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frame_is_late_once_the_next_is_due),
        cmocka_unit_test(backlog_is_capped_by_time_and_keeps_its_phase),
        cmocka_unit_test(jump_either_way_starts_again_from_now),
        cmocka_unit_test(year_of_frames_ends_on_the_nanosecond),
        cmocka_unit_test(same_rate_written_another_way_keeps_the_epoch),
        cmocka_unit_test(zeroed_rate_is_uncapped_and_can_be_changed),
        cmocka_unit_test(meter_reads_zero_until_time_has_passed),
        cmocka_unit_test(meter_covers_exactly_60_frames),
        cmocka_unit_test(restarted_meter_leaves_out_the_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
