// The loop's part of the engine object.
#ifndef KOMA_SRC_CORE_LOOP_H
#define KOMA_SRC_CORE_LOOP_H

#include <koma/loop.h>
#include <koma/pacer.h>

typedef struct {
    koma_rate fps;
    uint64_t tick_limit;
    bool realtime, paused;

    koma_pacer pacer; // for its clock and its wait
    koma_schedule frames, ticks;
    koma_meter meter;
    koma_display display;
    koma_loop_stats totals;
    int64_t started_ns;
    float blend;
    bool finished;
} koma_loop;

// Registers the loop's settings and commands.
void koma_loop_install(koma_engine *k);

#endif
