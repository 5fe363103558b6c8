#include "bench.h"
#include "work.h"

#include <koma/koma.h>

#include <stdlib.h>
#include <string.h>

enum { RESUMES = 3000000 };

static const koma_plugin *game;

static koma_engine *start(workload kind, uint32_t count, job **work) {
    koma_engine *k =
        koma_engine_create(&(koma_engine_desc){KOMA_PLUGINS(game), koma_builtin_find,
                                               .settings = KOMA_NAMES("task.limit=100000")},
                           NULL);
    if (!k) abort();
    *work = koma_block_find(k, "job")->memory;
    **work = (job){.kind = kind, .to_spawn = count};
    for (int i = 0; i < 3; i++) koma_tick(k);
    if (*koma_last_error(k)) exit(1);
    return k;
}

// Whole ticks, through the engine.
static double time_ours(workload kind, uint32_t count, uint32_t ticks) {
    job *work;
    koma_engine *k = start(kind, count, &work);
    work->resumes = 0;
    double began = now_ns();
    for (uint32_t tick = 0; tick < ticks; tick++) koma_tick(k);
    double elapsed = now_ns() - began;
    double units = kind == MIXED    ? (double)work->resumes
                   : kind == ASLEEP ? ticks
                                    : (double)count * ticks;
    koma_engine_destroy(k);
    return elapsed / units;
}

static void compare(const char *name, workload kind, uint32_t count) {
    if (!bench_wants(name)) return;
    uint32_t ticks = kind == ASLEEP ? RESUMES : RESUMES / count;
    double ours[BENCH_ROUNDS], theirs[BENCH_ROUNDS], ucontext[BENCH_ROUNDS], luajit[BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        ours[round] = time_ours(kind, count, ticks);
        theirs[round] = kind == ASLEEP ? time_ours(kind, 0, ticks) : time_boost(kind, count, ticks);
        if (kind != EVERY_TICK) continue;
        ucontext[round] = time_ucontext(count, ticks / 30);
        luajit[round] = time_luajit(count, ticks / 3);
    }
    double median = bench_median(ours, BENCH_ROUNDS);
    bench_row(name, kind == ASLEEP ? "empty tick" : "boost", "ns", median,
              bench_median(theirs, BENCH_ROUNDS));
    if (kind != EVERY_TICK) return;
    bench_row(name, "ucontext", "ns", median, bench_median(ucontext, BENCH_ROUNDS));
    bench_row(name, "luajit", "ns", median, bench_median(luajit, BENCH_ROUNDS));
}

// With page tables.
static double resident_kb(void) {
    FILE *status = fopen("/proc/self/status", "r");
    double total = 0;
    for (char line[256]; status && fgets(line, sizeof line, status);)
        if (strncmp(line, "VmRSS:", 6) == 0 || strncmp(line, "VmPTE:", 6) == 0)
            total += strtod(line + 6, NULL);
    if (status) fclose(status);
    return total;
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    koma_library *library;
    game = koma_plugin_open(GAME_FILE, &library, NULL);
    if (!game) return 1;
    if (bench_wants("tasks/memory")) {
        job *work;
        double before = resident_kb();
        koma_engine *k = start(EVERY_TICK, 100000, &work);
        bench_row("tasks/memory", "target", "KB", (resident_kb() - before) / 100000, 4.5);
        koma_engine_destroy(k);
    }
    compare("tasks/1000", EVERY_TICK, 1000);
    compare("tasks/10000", EVERY_TICK, 10000);
    compare("tasks/100000", EVERY_TICK, 100000);
    compare("tasks/mixed", MIXED, 10000);
    compare("tasks/spawn", SPAWN, 100);
    compare("tasks/asleep", ASLEEP, 100000);
    koma_library_close(library);
    return 0;
}
