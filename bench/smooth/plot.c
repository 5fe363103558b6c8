// Draws real frame times beside the peers', and below them the movement on a simulated display.
#include "bench.h"
#include "limiter.h"
#include "monitor.h"
#include "smooth.h"

#include <koma/file.h>
#include <koma/hook.h>
#include <koma/loop.h>

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { ROUND_FRAMES = 40, POINTS = BENCH_ROUNDS * ROUND_FRAMES, WARM_UP = 10 };
enum { LEFT = 230, STEP = 2, LANE = 44, HEADING = 34, WIDTH = LEFT + STEP * POINTS + 145 };

typedef struct {
    const char *name;
    const limiter *limiter; // NULL for the engine's own loop
    double values[POINTS];
    size_t count;
    int64_t frame, began_ns;
    clock_t worked, waiting; // CPU time: when the last work ended, and between works in all
    koma_rng work;
} lane;

// Notes when a frame began and does its work. False once the round is over.
static bool run_frame(lane *self) {
    int64_t now_ns = koma_system_now_ns();
    if (self->frame > WARM_UP) {
        self->values[self->count++] = (double)(now_ns - self->began_ns) / KOMA_MS;
        self->waiting += clock() - self->worked;
    }
    self->began_ns = now_ns;
    int64_t end_ns = now_ns + random_ns(&self->work, KOMA_MS, 5 * KOMA_MS);
    while (koma_system_now_ns() < end_ns) continue;
    self->worked = clock();
    return self->frame++ < WARM_UP + ROUND_FRAMES;
}

static void on_draw(koma_engine *k, void *user, void *arg) {
    (void)arg;
    if (!run_frame(user)) koma_quit(k);
}

static void run_round(lane *self) {
    self->frame = 0;
    if (!self->limiter) {
        koma_engine *k = start_engine((koma_engine_desc){.plugins = NULL});
        koma_hook_add(k, KOMA_ON_DRAW, on_draw, self, 0);
        koma_run(k);
        koma_engine_destroy(k);
        return;
    }
    if (!self->limiter->start(TICK_HZ)) die("a peer could not start");
    while (run_frame(self)) self->limiter->wait();
    if (self->limiter->stop) self->limiter->stop();
}

// Binding deeply keeps SDL3's module away from the SDL2 that the engine brings.
static const limiter *load_peer(const char *name) {
    koma_path path = koma_path_format("%s/libpacer_peer_%s.so", PEER_DIR, name);
    void *module = dlopen(path.text, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    if (!module) printf("%s is missing, and is left out\n", name);
    return module ? dlsym(module, "peer_limiter") : NULL;
}

typedef struct {
    FILE *file;
    int y;
    double ideal, reach; // the middle of a lane, and the distance from there to its edge
    const char *unit;
} canvas;

static void draw_heading(canvas *svg, const char *text) {
    fprintf(svg->file,
            "<text x='12' y='%d'><tspan font-weight='bold'>%s</tspan>"
            " (lanes span %.2f \xc2\xb1 %.2f %s)</text>\n",
            svg->y + HEADING - 10, text, svg->ideal, svg->reach, svg->unit);
    svg->y += HEADING;
}

static void draw_lane(canvas *svg, const char *name, bool is_ours, const double values[POINTS]) {
    const int half = LANE / 2 - 2, middle = svg->y + half;
    fprintf(svg->file, "<rect x='%d' y='%d' width='%d' height='%d' fill='#f0f2f6'/>\n", LEFT,
            svg->y, STEP * POINTS, 2 * half);
    fprintf(svg->file, "<polyline fill='none' stroke='%s' points='",
            is_ours ? "#0b8a4a" : "#b4532a");
    double errors[POINTS];
    for (int i = 0; i < POINTS; i++) {
        errors[i] = fabs(values[i] - svg->ideal);
        double offset = fmax(-1, fmin(1, (values[i] - svg->ideal) / svg->reach));
        fprintf(svg->file, "%d,%.1f ", LEFT + STEP * i, middle - offset * half);
    }
    fprintf(svg->file, "'/>\n<text x='12' y='%d'>%s</text>\n", middle + 4, name);
    fprintf(svg->file, "<text x='%d' y='%d'>p95 error %.3f %s</text>\n", LEFT + STEP * POINTS + 8,
            middle + 4, bench_percentile(errors, POINTS, 0.95), svg->unit);
    svg->y += LANE;
}

static void draw_simulated(canvas *svg, double hz) {
    svg->ideal = PIXELS_A_SECOND / hz;
    svg->reach = 3;
    svg->unit = "px";
    draw_heading(svg, koma_path_format("Movement per refresh, simulated %g Hz display", hz).text);
    for (loop_kind kind = 0; kind < LOOPS; kind++) {
        outcome result = simulate(kind, (scene){.hz = hz, .seconds = 10, .seed = 1});
        draw_lane(svg, loop_names[kind], kind == OUR_LOOP, result.moves_px);
        free(result.moves_px);
    }
}

void write_plot(const char *path) {
    const struct {
        const char *name;
        const limiter *limiter;
    } peers[] = {{"SDL_DelayPrecise", load_peer("sdl3")},
                 {"SFML's rule", load_peer("sfml")},
                 {"SDL2_gfx", load_peer("gfx")},
                 {"millisecond spin", &millisecond_spin}};
    lane lanes[KOMA_COUNT(peers) + 1] = {{.name = loop_names[OUR_LOOP]}};
    int count = 1;
    for (size_t i = 0; i < KOMA_COUNT(peers); i++)
        if (peers[i].limiter)
            lanes[count++] = (lane){.name = peers[i].name, .limiter = peers[i].limiter};
    for (int i = 0; i < BENCH_ROUNDS * count; i++) run_round(&lanes[i % count]);

    koma_error error;
    canvas svg = {koma_file_open(path, "wb", &error), 0, 1000.0 / TICK_HZ, 1.5, "ms"};
    if (!svg.file) die(error.message);
    fprintf(svg.file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-size='12'"
            " font-family='sans-serif' fill='#1c2230'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n",
            WIDTH, 2 * HEADING + (count + LOOPS) * LANE + 8);
    draw_heading(&svg, "Frame time at 60 FPS with 1-5 ms of work, measured");
    for (int i = 0; i < count; i++) {
        double cpu = 100.0 * (double)lanes[i].waiting / CLOCKS_PER_SEC * TICK_HZ / POINTS;
        koma_path label = koma_path_format("%s, %.1f%% CPU", lanes[i].name, cpu);
        draw_lane(&svg, label.text, i == 0, lanes[i].values);
    }
    draw_simulated(&svg, 144);
    fputs("</svg>\n", svg.file);
    if (fclose(svg.file)) die("cannot write the plot");
    printf("wrote %s\n", path);
}
