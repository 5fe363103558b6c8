// The loop: wait, poll, run every tick that is due, and draw unless the frame is late.
//
// One clock paces at a time: the display where vsync proves to work, otherwise the limiter. Ticks
// keep their own rate under either. docs/loop.md lists the settings, which begin with `loop.`.
// Everything here is for the host world, unless it says otherwise.
#ifndef KOMA_LOOP_H
#define KOMA_LOOP_H

#include <koma/engine.h>

KOMA_BEGIN_C

// Steps and waits until the game ends, then finishes. Returns the exit status.
KOMA_API int koma_run(koma_engine *k);
// One frame, for a program or browser that has its own loop. It never sleeps, and returns the time
// on the engine's clock at which to call it again. Called early, it only polls and runs the host;
// called late, it catches up. Inside KOMA_ON_POLL, as from a window-drag callback, it does all but
// poll. Anywhere else inside a step it does nothing.
KOMA_API int64_t koma_step(koma_engine *k);
// Tells the plugins that the run is over, so that they write what they owe. Returns the exit
// status.
KOMA_API int koma_finish(koma_engine *k);
// Draws and presents the present state now, outside the loop's schedule.
KOMA_API void koma_render(koma_engine *k);

// Runs no tick in this step, or in the next if this one's are over, and owes none for it. For a
// tool that has the game in its hands, as rewind does; it leaves `loop.paused` to the user.
KOMA_API void koma_loop_hold(koma_engine *k);
// Asks for the next frame to be drawn. With `loop.on_demand`, no other frame is.
KOMA_API void koma_redraw(koma_engine *k);

// How far this frame is from the tick before last (0) to the last one (1). Always 1 inside a tick,
// while paused, and when ticks and frames are locked one to one. Any world; see
// koma/motion.h.
KOMA_API float koma_blend(const koma_engine *k);

// What the platform knows of the display.
typedef struct koma_display {
    bool hidden;       // minimised or covered: ticks go on, and nothing is drawn
    bool vsync;        // presenting was asked to wait for the display; it may not
    double refresh_hz; // as the system claims, or 0
    uint32_t id;       // changes when the window moves to another display
    bool calls_step;   // koma_step is called once a refresh, as by a browser's animation frame
} koma_display;

// Any change has the refresh rate measured afresh. Setting the same again does nothing.
KOMA_API void koma_display_set(koma_engine *k, koma_display display);

// Which clock decides when a frame begins.
typedef enum koma_pacing {
    KOMA_PACING_NONE,    // uncapped, or not in real time
    KOMA_PACING_LIMITER, // the engine's own wait
    KOMA_PACING_PROBE,   // the display, for the few frames that it takes to measure it
    KOMA_PACING_VSYNC,   // the display
} koma_pacing;

// One step, as KOMA_ON_FRAME sees it.
typedef struct koma_frame {
    int64_t start_ns, end_ns;
    int64_t due_ns;    // when the step before asked for this one
    int64_t period_ns; // the time that a frame should take; 0 when nothing paces
    int64_t lost_ns;   // game time given up, to a full backlog or to a stalled host
    uint32_t ticks;
    uint32_t skipped; // draws given up since the step before, its own included
    koma_pacing pacing;
    bool drawn;
    bool late;    // it skipped a draw
    bool resting; // there was nothing to draw: hidden, or on demand and not asked
    bool jumped;  // the clock leapt before or during it, so its times mean nothing
} koma_frame;

// A frame is a turn to draw, taken or not. Time that the clock leapt over is left out.
typedef struct koma_loop_stats {
    uint64_t frames, ticks, draws, skipped_draws;
    int64_t elapsed_ns, lost_ns;
    double fps, draw_rate; // over the last 60 frames
    double mean_fps;       // over the whole run
    double refresh_hz;     // as measured; 0 unless vsync works
    koma_pacing pacing;
    uint32_t locked_ticks, locked_frames; // this many ticks to this many frames; 0 when not locked
} koma_loop_stats;

KOMA_API koma_loop_stats koma_loop_measure(const koma_engine *k);
// The engine's clock in any world, for a profiler. Nothing in state may depend on it.
KOMA_API int64_t koma_profile_now_ns(const koma_engine *k);

// The `tempo` plugin: the commands `pause`, `step`, `slower`, `faster` and `speed`, with keys F5 to
// F8. They would be cheats, so a released game leaves it out.
KOMA_API const koma_plugin *koma_tempo_plugin(void);

KOMA_END_C

#endif
