// What input, collision and Breakout's simulation cost, each beside its floor or its target.
#include "bench.h"

#include "simulation/simulation.h"

#include <koma/random.h>

#include <stdio.h>
#include <stdlib.h>

enum { HOUR = 216000, MOVES = 20000 };

static koma_engine *start(const koma_plugin *plugin, const char *setting) {
    koma_error error;
    koma_engine *k = koma_engine_create(&(koma_engine_desc){.plugins = KOMA_PLUGINS(plugin),
                                                            .find = koma_builtin_find,
                                                            .settings = KOMA_NAMES(setting)},
                                        &error);
    if (k) return k;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

// Runs an hour of ticks, destroys the engine, and returns the nanoseconds that a tick took.
static double tick_ns(koma_engine *k) {
    int64_t began = koma_system_now_ns();
    for (int i = 0; i < HOUR; i++) koma_tick(k);
    double ns = (double)(koma_system_now_ns() - began) / HOUR;
    koma_engine_destroy(k);
    return ns;
}

static double breakout_hour_ms(void) {
    return tick_ns(start(&breakout_simulation, "breakout.autoplay=true")) * HOUR / 1e6;
}

static double one_second_ms(void) { return 1000; }
static double empty_tick_ns(void) { return tick_ns(start(NULL, NULL)); }
static double idle_tick_ns(void) { return tick_ns(start(koma_builtin_find("input"), NULL)); }

static void move_stick(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    float value = (float)(koma_tick_number(k) % 100) / 100;
    koma_event_emit(k, &(koma_event){.type = KOMA_EVENT_PAD_AXIS, .value = value});
}

static void read_all(koma_engine *k, void *names, void *arg) {
    (void)arg;
    for (int i = 0; i < 32; i++) koma_input_down(k, ((char(*)[16])names)[i]);
}

// A stick that never rests, and 32 more actions, all of which each tick reads.
static double busy_tick_ns(void) {
    koma_engine *k = start(koma_builtin_find("input"), NULL);
    char names[32][16];
    for (int i = 0; i < 32; i++) {
        snprintf(names[i], sizeof names[i], "action%d", i);
        koma_input_bind(k, names[i], "Q, mouse.right, pad.north");
    }
    koma_hook_add(k, KOMA_ON_SAMPLE, move_stick, NULL, 0);
    koma_hook_add(k, KOMA_ON_TICK, read_all, names, 0);
    return tick_ns(k);
}

// A body that wanders among 1,000 tiles: sliding, or only refusing a move that ends in one.
static double wander_ns(bool slides) {
    static koma_rect tiles[1000];
    koma_rng rng = koma_rng_seed(1);
    for (size_t i = 0; i < KOMA_COUNT(tiles); i++) {
        int column = koma_rng_int(&rng, -30, 30), row = koma_rng_int(&rng, -30, 30);
        tiles[i] = koma_xywh((float)column * 16, (float)(row ? row : 1) * 16, 16, 16);
    }
    volatile koma_rect body = {0, 2, 10, 12};
    int64_t began = koma_system_now_ns();
    for (int move = 0; move < MOVES; move++) {
        koma_vec2 by = koma_vec2_polar(koma_rng_float(&rng, 0, KOMA_TAU), 6);
        koma_rect to = koma_xywh(body.x + by.x, body.y + by.y, body.w, body.h);
        int blocks = 0;
        if (slides) to = koma_move_and_slide(body, by, tiles, KOMA_COUNT(tiles)).body;
        for (size_t i = 0; !slides && i < KOMA_COUNT(tiles); i++)
            blocks += koma_rect_overlaps(to, tiles[i]);
        if (!blocks) body = to;
    }
    return (double)(koma_system_now_ns() - began) / MOVES;
}

static double slide_ns(void) { return wander_ns(true); }
static double overlap_ns(void) { return wander_ns(false); }

static void compare(const char *name, const char *peer, const char *unit, double (*ours)(void),
                    double (*theirs)(void)) {
    if (!bench_wants(name)) return;
    double a[BENCH_ROUNDS], b[BENCH_ROUNDS];
    for (int i = 0; i < BENCH_ROUNDS; i++) {
        a[i] = ours();
        b[i] = theirs();
    }
    bench_row(name, peer, unit, bench_median(a, BENCH_ROUNDS), bench_median(b, BENCH_ROUNDS));
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    compare("breakout/hour", "target", "ms", breakout_hour_ms, one_second_ms);
    compare("input/idle", "empty-tick", "ns", idle_tick_ns, empty_tick_ns);
    compare("input/busy", "empty-tick", "ns", busy_tick_ns, empty_tick_ns);
    compare("slide/1000", "overlap-only", "ns", slide_ns, overlap_ns);
    return 0;
}
