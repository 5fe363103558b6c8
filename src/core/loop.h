// The loop's part of the engine object. Each step takes a pulse from the clock that paces it
// (pulse.c, display.c), and moves the game's timeline on by that much (timeline.c).
#ifndef KOMA_SRC_CORE_LOOP_H
#define KOMA_SRC_CORE_LOOP_H

#include "core/registry.h"

#include <koma/loop.h>
#include <koma/pacer.h>

// How time moved since the step before. It is the time that the frame stands for, which is free of
// the jitter with which the step began.
typedef struct {
    koma_pacing pacing;
    int64_t at_ns;
    int64_t period_ns; // 0 when frames have no steady length
    int64_t slack_ns;  // ticks lock to a period that is off by less than this; 0 never locks
    uint32_t periods;  // whole ones that passed
    bool fresh;        // there is no step before to go on from
    bool jumped;
} koma_pulse;

// A whole tick, in fixed point, which keeps floats out of a program that never blends.
enum { KOMA_WHOLE_TICK = 1 << 20 };

// Game time. It runs beside the clock, but stops for a pause and bends to a locked display.
typedef struct {
    koma_schedule ticks; // at the tick rate times the speed
    int64_t time_ns;     // the moment that this frame shows
    int64_t pulse_ns;    // the last pulse's time
    int64_t tick_ns;     // the length of a tick
    double speed;        // which `ticks` was started at
    uint32_t locked_ticks, locked_frames;
    int32_t unshown; // the part of the last tick that lies beyond `time_ns`
} koma_timeline;

enum { KOMA_PROBE_SAMPLES = 16 };

// What is known of the display's refreshes.
typedef struct {
    koma_pacing pacing;
    int64_t period_ns, refresh_ns; // the estimates of their length and of the latest one
    int64_t presented_ns, blocked_ns;
    int64_t work_ns; // a slowly fading peak of the time before presenting
    int64_t retry_ns, patience_ns;
    int32_t memory, strikes;
    bool presented, anchored, suspected;

    int32_t probed;
    int64_t delays_ns, longest_block_ns;
    int64_t intervals_ns[2][KOMA_PROBE_SAMPLES / 2]; // of plain frames, and of delayed ones
} koma_vsync;

typedef struct koma_loop koma_loop;

// Reached only through this table, so that a program with no display links none of it.
typedef struct {
    // Fills the pulse and returns true if the display is to pace this frame.
    bool (*pulse)(koma_loop *loop, int64_t now_ns, koma_pulse *pulse);
    // Learns from a finished step. If it paced that step, says when the next begins and idling
    // ends.
    void (*learn)(koma_loop *loop, const koma_frame *frame, int64_t *idle_ns);
} koma_display_logic;

typedef enum { KOMA_OUTSIDE_STEP, KOMA_POLLING, KOMA_INSIDE_STEP } koma_step_phase;

// The hooks of a step, found once.
typedef enum {
    KOMA_HOOK_POLL,
    KOMA_HOOK_HOST,
    KOMA_HOOK_DRAW,
    KOMA_HOOK_OVERLAY,
    KOMA_HOOK_RENDER,
    KOMA_HOOK_PRESENT,
    KOMA_HOOK_FRAME,
    KOMA_HOOK_IDLE,
    KOMA_STEP_HOOKS,
} koma_step_hook;

struct koma_loop {
    bool realtime, paused, strict, on_demand;
    bool capped;     // somebody set `fps`, so it also holds on a faster display
    bool overloaded; // the backlog filled, and has not yet emptied
    int64_t used_ns; // when a step last had something to draw
    bool held, redraw, resting, dozing, started, counting, finished;
    koma_step_phase phase;
    koma_list *hooks[KOMA_STEP_HOOKS];
    koma_rate fps;
    uint64_t tick_limit, steps;
    double speed;

    int64_t deadline_ns, ended_ns; // of the last step
    int64_t rendering_ns;          // when its frame went to the renderer
    int64_t counted_ns, span_ns;   // the last frame's start, and its distance from the first's
    uint64_t spanned;              // the frames within that distance
    koma_loop_stats totals;
    koma_schedule frames; // the limiter's; uncapped while it does not pace
    koma_timeline timeline;

    const koma_display_logic *logic;
    koma_display display;
    koma_vsync vsync;
    koma_pacer pacer; // for its clock and its wait
    koma_meter meter;
};

// Registers the loop's settings, and finds its hooks.
void koma_loop_install(koma_engine *k);

// Takes this step's pulse. False if it came early, and no frame is due.
bool koma_pulse_take(koma_loop *loop, int64_t now_ns, koma_pulse *pulse);

// Sets the ticks' rate, if the speed has changed.
void koma_timeline_set_speed(koma_timeline *timeline, koma_rate tick_rate, double speed);
// Moves game time on, or, when `still`, brings it to rest on the last tick.
void koma_timeline_advance(koma_timeline *timeline, const koma_pulse *pulse, bool still);
// Whether a tick is owed.
bool koma_timeline_owes(const koma_timeline *timeline);
// Begins the tick that is owed, and returns the time given up because the backlog was full.
int64_t koma_timeline_begin_tick(koma_timeline *timeline, const koma_pulse *pulse);
// Works out the blend, once the step's ticks are over.
void koma_timeline_settle(koma_timeline *timeline);

#endif
