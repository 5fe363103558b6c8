// How evenly a thing moves on simulated displays, beside the usual loops, and what the loop costs.
// `bench_smooth plot` redraws docs/frame-times.svg instead.
#include "bench.h"
#include "smooth.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ERROR_PX, UNEVEN_TICKS, DELAY_MS, FIGURES };

void die(const char *message) {
    fprintf(stderr, "bench_smooth: %s\n", message);
    exit(EXIT_FAILURE);
}

koma_engine *start_engine(koma_engine_desc desc) {
    koma_error error;
    koma_engine *k = koma_engine_create(&desc, &error);
    if (!k) die(error.message);
    return k;
}

// How far the move at one refresh is from what a steady speed would give.
static double p99_error_px(outcome result, double hz) {
    for (size_t i = 0; i < result.refreshes; i++)
        result.moves_px[i] = fabs(result.moves_px[i] - PIXELS_A_SECOND / hz);
    return bench_percentile(result.moves_px, result.refreshes, 0.99);
}

static void compare(const char *name, scene stage, int figure) {
    static const char *const units[FIGURES] = {"px", "frames", "ms"};
    if (!bench_wants(name)) return;
    double samples[LOOPS][BENCH_ROUNDS];
    for (size_t round = 0; round < BENCH_ROUNDS; round++) {
        stage.seed = round + 1;
        for (loop_kind kind = 0; kind < LOOPS; kind++) {
            outcome result = simulate(kind, stage);
            samples[kind][round] = figure == ERROR_PX       ? p99_error_px(result, stage.hz)
                                   : figure == UNEVEN_TICKS ? result.uneven_ticks
                                                            : result.delay_ms;
            free(result.moves_px);
        }
    }
    // One uneven tick in any round is one too many, so that row has the worst and not the median.
    double rank = figure == UNEVEN_TICKS ? 1 : 0.5;
    double ours = bench_percentile(samples[OUR_LOOP], BENCH_ROUNDS, rank);
    for (loop_kind kind = ACCUMULATOR; kind < LOOPS; kind++)
        bench_row(name, loop_names[kind], units[figure], ours,
                  bench_percentile(samples[kind], BENCH_ROUNDS, rank));
}

static void compare_display(double hz, int queue) {
    static const char *const figures[FIGURES] = {"p99-error", "uneven-ticks", "input-delay"};
    bool is_one_to_one = fabs(hz - TICK_HZ) < 1;
    for (int figure = 0; figure < (is_one_to_one ? FIGURES : 1); figure++) {
        char name[64];
        snprintf(name, sizeof name, "%s/%g%s", figures[figure], hz, queue ? "/queued" : "");
        // A hitch that misses a refresh rightly has its tick made up, so that count goes without.
        compare(name, (scene){hz, queue, .hitches = figure != UNEVEN_TICKS, .seconds = 600},
                figure);
    }
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "plot") == 0) {
        write_plot(SOURCE_DIR "/docs/frame-times.svg");
        return 0;
    }
    static const double rates[] = {59.94, 60, 75, 120, 144};
    bench_start(argc, argv);
    for (int queue = 0; queue <= 1; queue++)
        for (size_t i = 0; i < KOMA_COUNT(rates); i++) compare_display(rates[i], queue);
    measure_overhead();
    return 0;
}
