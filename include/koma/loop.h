// The loop: wait, poll, run every tick that is due, and draw unless the frame is late.
//
// Its settings are `loop.tick_rate`, `loop.fps`, `loop.realtime`, `loop.paused`, `loop.ticks` and
// `loop.seed`. Everything here is for the host world, but koma_blend.
#ifndef KOMA_LOOP_H
#define KOMA_LOOP_H

#include <koma/engine.h>

KOMA_BEGIN_C

// Steps and waits until the game ends, then finishes. Returns the exit status.
KOMA_API int koma_run(koma_engine *k);
// One frame, for a program or browser that has its own loop. It never sleeps, and returns the time
// on the engine's clock at which to call it again.
KOMA_API int64_t koma_step(koma_engine *k);
// Tells the plugins that the run is over, so that they write what they owe. Returns the exit
// status.
KOMA_API int koma_finish(koma_engine *k);
// Draws and presents the present state now, outside the loop's schedule.
KOMA_API void koma_render(koma_engine *k);

// How far this frame is from the tick before last (0) to the last one (1). See koma/motion.h.
KOMA_API float koma_blend(const koma_engine *k);

// What the platform knows of the display.
typedef struct koma_display {
    bool hidden;       // minimised or covered: ticks go on, and nothing is drawn
    bool vsync;        // presenting was asked to wait for the display; it may not
    double refresh_hz; // as the system claims, or 0
    uint32_t id;       // changes when the window moves to another display
} koma_display;

KOMA_API void koma_display_set(koma_engine *k, koma_display display);

// One step, as KOMA_ON_FRAME sees it.
typedef struct koma_frame {
    int64_t start_ns, end_ns;
    int64_t lost_ns; // game time given up because the backlog was full
    uint32_t ticks;
    bool drawn, late;
} koma_frame;

typedef struct koma_loop_stats {
    uint64_t frames, ticks, draws, skipped_draws;
    int64_t elapsed_ns, lost_ns;
    double fps, draw_rate; // over the last 60 frames
} koma_loop_stats;

KOMA_API koma_loop_stats koma_loop_measure(const koma_engine *k);

KOMA_END_C

#endif
