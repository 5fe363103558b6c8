// The pacer beside SDL_DelayPrecise at three rates and loads, then beside the other limiters.
#include "bench.h"
#include "measure.h"

#include <koma/clock.h>

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// The build names the modules of the peers that it found.
#ifndef SDL3_MODULE
#define SDL3_MODULE NULL
#endif
#ifndef GFX_MODULE
#define GFX_MODULE NULL
#endif
#ifndef ALLEGRO_MODULE
#define ALLEGRO_MODULE NULL
#endif
#ifndef SFML_MODULE
#define SFML_MODULE NULL
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct {
    const char *name;
    const limiter *limiter; // NULL when missing
    double rounds[FIGURES][BENCH_ROUNDS];
} entrant;

static const workload workloads[] = {
    {"pacer/60/empty", 60, 120, 0, 0},     {"pacer/60/work", 60, 120, 5 * KOMA_MS, 0},
    {"pacer/60/busy", 60, 120, 0, 2},      {"pacer/60/both", 60, 120, 5 * KOMA_MS, 2},
    {"pacer/144/empty", 144, 288, 0, 0},   {"pacer/144/work", 144, 288, 5 * KOMA_MS, 0},
    {"pacer/144/busy", 144, 288, 0, 2},    {"pacer/1000/empty", 1000, 1000, 0, 0},
    {"pacer/1000/busy", 1000, 1000, 0, 2},
};
static const workload survey = {"pacer/others", 60, 45, 0, 0};

static const struct {
    const char *name, *unit;
} columns[FIGURES] = {
    [CPU_PERCENT] = {"cpu", "%"},
    [MEDIAN_ERROR_US] = {"median-error", "us"},
    [P95_ERROR_US] = {"p95-error", "us"},
    [RATE_ERROR_PERCENT] = {"rate-error", "%"},
};

static const limiter *load_peer(const char *path) {
    if (!path) return NULL;
    void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!module) fprintf(stderr, "%s\n", dlerror());
    return module ? dlsym(module, "peer_limiter") : NULL;
}

static void run_round(entrant *who, const workload *load, size_t round) {
    double figures[FIGURES] = {NAN, NAN, NAN, NAN};
    if (who->limiter && !measure(who->limiter, load, figures)) {
        fprintf(stderr, "%s: %s could not start\n", load->name, who->name);
        exit(EXIT_FAILURE);
    }
    for (int i = 0; i < FIGURES; i++) who->rounds[i][round] = figures[i];
}

// We are the first entrant. Each round starts with another, so that none always goes first.
static void compare(const workload *load, entrant *entrants, size_t count) {
    if (!bench_wants(load->name)) return;
    for (size_t round = 0; round < BENCH_ROUNDS; round++)
        for (size_t i = 0; i < count; i++) run_round(&entrants[(i + round) % count], load, round);
    for (int figure = 0; figure < FIGURES; figure++) {
        char name[64];
        snprintf(name, sizeof name, "%s/%s", load->name, columns[figure].name);
        double ours = bench_median(entrants[0].rounds[figure], BENCH_ROUNDS);
        for (size_t i = 1; i < count; i++)
            bench_row(name, entrants[i].name, columns[figure].unit, ours,
                      bench_median(entrants[i].rounds[figure], BENCH_ROUNDS));
    }
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    entrant pair[] = {
        {.name = "ours", .limiter = &our_limiter},
        {.name = "sdl3", .limiter = load_peer(SDL3_MODULE)},
    };
    for (size_t i = 0; i < COUNT(workloads); i++) compare(&workloads[i], pair, COUNT(pair));

    entrant others[] = {
        {.name = "ours", .limiter = &our_limiter},
        {.name = "millisecond-spin", .limiter = &millisecond_spin},
        {.name = "frame-poll", .limiter = &frame_poll},
        {.name = "sdl2-gfx", .limiter = load_peer(GFX_MODULE)},
        {.name = "sfml-method", .limiter = load_peer(SFML_MODULE)},
        {.name = "allegro", .limiter = load_peer(ALLEGRO_MODULE)},
        {.name = "raylib-method", .limiter = &raylib_method},
        {.name = "one-sleep", .limiter = &one_sleep},
    };
    compare(&survey, others, COUNT(others));
    return 0;
}
