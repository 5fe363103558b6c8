// What a step costs with the stats plugin absent, off and measuring, and what resting costs.
#include "bench.h"
#include "smooth.h"

#include <koma/hook.h>
#include <koma/loop.h>
#include <koma/plugin.h>
#include <koma/stats.h>

#include <time.h>

static void nothing(koma_engine *k, void *user, void *arg) { (void)k, (void)user, (void)arg; }

static void ignore_log(void *user, koma_log_level level, const char *text) {
    (void)user, (void)level, (void)text;
}

typedef struct {
    double step_ns, cpu_percent;
} usage;

// Runs a game with an empty tick and an empty draw.
static usage run(bool has_stats, const char *const *settings) {
    koma_engine *k = start_engine((koma_engine_desc){
        .plugins = KOMA_PLUGINS(has_stats ? koma_stats_plugin() : NULL),
        .settings = settings,
        .log = ignore_log,
    });
    koma_hook_add(k, KOMA_ON_TICK, nothing, NULL, 0);
    koma_hook_add(k, KOMA_ON_DRAW, nothing, NULL, 0);
    clock_t began = clock();
    int64_t began_ns = koma_system_now_ns();
    koma_run(k);
    double wall_ns = (double)(koma_system_now_ns() - began_ns);
    double cpu_ns = (double)(clock() - began) * KOMA_SECOND / CLOCKS_PER_SEC;
    usage result = {wall_ns / (double)koma_loop_measure(k).frames, 100 * cpu_ns / wall_ns};
    koma_engine_destroy(k);
    return result;
}

static void compare_steps(const char *name, const char *setting) {
    if (!bench_wants(name)) return;
    double with[BENCH_ROUNDS], without[BENCH_ROUNDS];
    for (size_t i = 0; i < BENCH_ROUNDS; i++) {
        with[i] = run(true, KOMA_NAMES("loop.realtime=off", "loop.ticks=500000", setting)).step_ns;
        without[i] = run(false, KOMA_NAMES("loop.realtime=off", "loop.ticks=500000")).step_ns;
    }
    bench_row(name, "without stats", "ns", bench_median(with, BENCH_ROUNDS),
              bench_median(without, BENCH_ROUNDS));
}

static void compare_resting(const char *name) {
    if (!bench_wants(name)) return;
    double resting[BENCH_ROUNDS], drawing[BENCH_ROUNDS];
    for (size_t i = 0; i < BENCH_ROUNDS; i++) {
        resting[i] = run(true, KOMA_NAMES("loop.ticks=40", "loop.on_demand=on")).cpu_percent;
        drawing[i] = run(true, KOMA_NAMES("loop.ticks=40")).cpu_percent;
    }
    bench_row(name, "empty draws", "%", bench_median(resting, BENCH_ROUNDS),
              bench_median(drawing, BENCH_ROUNDS));
}

void measure_overhead(void) {
    compare_steps("cost/step/stats-off", NULL);
    compare_steps("cost/step/stats-measuring", "stats.summary=on");
    compare_resting("cost/cpu/on-demand");
}
