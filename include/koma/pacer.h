// Holds any loop to a frame rate, precisely and for almost no CPU. It needs only the C library,
// allocates nothing, and also links alone as koma::pacer.
//
//     koma_pacer pacer;
//     koma_pacer_init(&pacer, 60.0);
//     while (running) {
//         update();
//         if (koma_pacer_wait(&pacer)) draw();
//     }
//     koma_pacer_close(&pacer);
//
// A pacer is a schedule, a meter and a precise wait. A loop that must not sleep can use the first
// two by themselves. Each object belongs to one thread at a time.
#ifndef KOMA_PACER_H
#define KOMA_PACER_H

#include <koma/api.h>
#include <koma/clock.h>

#include <stdbool.h>
#include <stdint.h>

KOMA_BEGIN_C

// How far a loop may fall behind and still catch up. Older frames are dropped.
#define KOMA_BACKLOG_NS (250 * KOMA_MS)
// A frame this late means that the program was stopped, by a suspend or a breakpoint.
#define KOMA_JUMP_NS KOMA_SECOND
// A loop that is always late still draws about this often.
#define KOMA_STARVED_NS (100 * KOMA_MS)

// When frames are due, and which to draw. It never waits or reads a clock. Fields are read-only.
typedef struct koma_schedule {
    koma_rate rate;
    int64_t epoch_ns;   // when frame 0 was due
    int64_t frame;      // the next one, counted from the epoch
    int64_t began_ns;   // when the last frame began
    int64_t drawn_ns;   // when the last draw began
    int64_t skipped_ns; // when the present run of skipped draws began
    int64_t asked_ns;   // when it last said whether to draw
    bool skipping;
} koma_schedule;

// What a schedule found as a frame began.
typedef struct koma_beat {
    bool late;       // the frame after this one is already due
    bool jumped;     // the clock leapt forward or went back; the schedule starts again from now
    int64_t lost_ns; // time given up because the backlog was full; 0 for a jump
} koma_beat;

// Makes the first frame due at `now_ns`.
KOMA_API void koma_schedule_start(koma_schedule *schedule, koma_rate rate, int64_t now_ns);
// Makes the next frame due one new period after the last began. Setting the same rate does nothing.
KOMA_API void koma_schedule_set_rate(koma_schedule *schedule, koma_rate rate);
// When the next frame is due. Uncapped, that is when the last one began.
KOMA_API int64_t koma_schedule_deadline_ns(const koma_schedule *schedule);
// Begins the next frame at `now_ns`, which may be before its deadline.
KOMA_API koma_beat koma_schedule_advance(koma_schedule *schedule, int64_t now_ns);
// Whether to draw now: yes unless `late`, and even then once drawing has starved. Ask once a frame.
KOMA_API bool koma_schedule_should_draw(koma_schedule *schedule, int64_t now_ns, bool late);

enum { KOMA_METER_FRAMES = 60 };

// Measures the last 60 frames. A zeroed one is empty. Fields are private.
typedef struct koma_meter {
    int64_t times_ns[KOMA_METER_FRAMES + 1];
    uint64_t drawn; // a bit for each frame, the newest lowest
    uint32_t count, newest;
    bool restarted;
} koma_meter;

// Counts a frame that began at `now_ns`.
KOMA_API void koma_meter_add(koma_meter *meter, int64_t now_ns, bool drawn);
// Frames a second, drawn or not. 0 until time has passed between two frames.
KOMA_API double koma_meter_fps(const koma_meter *meter);
// Drawn frames a second.
KOMA_API double koma_meter_draw_rate(const koma_meter *meter);
// Leaves out the gap before the next frame, so that a jump of the clock does not spoil the rates.
KOMA_API void koma_meter_restart(koma_meter *meter);

// The system's timers, where sleeping needs some. Fields are private.
typedef struct koma_timers {
    intptr_t handles[2];
    int64_t set_ns[2];
    int process; // that opened them
    bool open;
} koma_timers;

// What the precise wait has learnt about its clock. Fields are private.
typedef struct koma_waiter {
    koma_clock clock;
    koma_timers timers;
    int64_t deadline_ns;   // of the last wait
    int64_t booked_ns;     // when the next sleep was expected to end
    int64_t margin_ns;     // how early the long sleep ends
    int64_t nap_margin_ns; // how early the short one ends
    int64_t credit_ns;     // CPU time left to spend on precision
    int64_t delay_ns;      // lateness not yet made up
} koma_waiter;

// Fields are private.
typedef struct koma_pacer {
    koma_waiter waiter;
    koma_schedule schedule;
    koma_meter meter;
    int64_t lost_ns;
} koma_pacer;

// Starts pacing at `hz` frames a second, such as 59.94; 0 never waits. The first frame is due one
// period from now. False for a rate that koma_rate_from_hz refuses, or if the system has no timer
// to give, as on a bare board. A pacer that failed never waits, and may be closed.
KOMA_API bool koma_pacer_init(koma_pacer *pacer, double hz);
// The same, on the caller's clock. A zeroed clock is the system's. One with no `sleep_until` is
// polled, and one with only `sleep_until` is an error.
KOMA_API bool koma_pacer_init_clock(koma_pacer *pacer, double hz, koma_clock clock);
// The same, from a fraction such as {60000, 1001}. On a board, this links no floating point.
KOMA_API bool koma_pacer_init_rate(koma_pacer *pacer, koma_rate rate, koma_clock clock);
// Releases the system's timers. Closing twice, or a zeroed pacer, is harmless. No setting of the
// thread or process is ever changed.
KOMA_API void koma_pacer_close(koma_pacer *pacer);

// Waits until the next frame is due. False if the caller came more than half a period after that:
// skip the draw, to catch up. However late the loop runs, it is true about every 100 ms.
KOMA_API bool koma_pacer_wait(koma_pacer *pacer);
// The precise wait alone, for a loop with its own schedule. Returns the time when it woke, which is
// never before `deadline_ns` unless the clock went back. Counts no frame.
KOMA_API int64_t koma_pacer_wait_until(koma_pacer *pacer, int64_t deadline_ns);
// The time on the pacer's clock.
KOMA_API int64_t koma_pacer_now_ns(const koma_pacer *pacer);

// Changes the rate from the next frame on. False, with no change, for a rate that init refuses.
KOMA_API bool koma_pacer_set_rate(koma_pacer *pacer, double hz);
// The rate that was asked for.
KOMA_API double koma_pacer_target(const koma_pacer *pacer);
// The measured rate of the last 60 frames, drawn or not.
KOMA_API double koma_pacer_fps(const koma_pacer *pacer);
// The rate of draws over the same frames.
KOMA_API double koma_pacer_draw_rate(const koma_pacer *pacer);
// All the time given up because the loop could not keep up.
KOMA_API int64_t koma_pacer_lost_ns(const koma_pacer *pacer);

KOMA_END_C

#endif
