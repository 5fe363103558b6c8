// What the files of the smoothness benchmark share.
#ifndef BENCH_SMOOTH_H
#define BENCH_SMOOTH_H

#include <koma/engine.h>

enum { TICK_HZ = 60, PIXELS_A_SECOND = 300 };

typedef enum { OUR_LOOP, ACCUMULATOR, INTERPOLATOR, LOOPS } loop_kind;

extern const char *const loop_names[LOOPS];

typedef struct {
    double hz;
    int queue;    // frames that the driver takes without blocking
    bool hitches; // one draw in 1,000 takes 20 ms more
    int seconds;
    uint64_t seed;
} scene;

typedef struct {
    double *moves_px; // how far the thing moved at each refresh; free it
    size_t refreshes;
    double uneven_ticks; // frames that ran no tick, or more than one
    double delay_ms;     // the mean time from a poll to the scan-out that shows its tick
} outcome;

// Runs one loop on a simulated display, in virtual time.
outcome simulate(loop_kind kind, scene stage);

// Reports what the loop itself costs, in real time.
void measure_overhead(void);
// Measures frame times in real time, and draws them.
void write_plot(const char *path);

// These end the program on failure.
koma_engine *start_engine(koma_engine_desc desc);
_Noreturn void die(const char *message);

#endif
