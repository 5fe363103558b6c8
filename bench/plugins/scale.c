// Each plugin has state, a tick hook, a command and a setting, and needs two others. They are given
// in no useful order. Start-up is held against its own cost with 10 plugins, and dispatch against a
// loop over function pointers.
#include "bench.h"
#include "cases.h"

#include <koma/koma.h>

#include <stdlib.h>

enum { MOST = 1000, WORK = 20000 };

typedef struct {
    koma_plugin plugin;
    char name[16];
    const char *needs[3];
} subject;

static void count(koma_engine *k, void *state, void *arg) {
    (void)k, (void)arg;
    ++*(uint64_t *)state;
}

static bool do_nothing(koma_engine *k, void *user, const char *text) {
    (void)k, (void)user, (void)text;
    return true;
}

static void start(koma_engine *k, void *state, void *data) {
    const char *name = koma_plugin_current(k);
    koma_hook_add(k, KOMA_ON_TICK, count, state, 0);
    koma_command_add(k, &(koma_command){name, .run = do_nothing});
    koma_setting_add(k, &(koma_setting){name, .boolean = data});
}

static void make(subject *subjects, const koma_plugin **list, int total) {
    koma_rng rng = koma_rng_seed(1);
    for (int i = 0; i < total; i++) {
        subject *each = &subjects[i];
        *each =
            (subject){.plugin = {KOMA_ABI, each->name, .needs = each->needs,
                                 .state_size = sizeof(uint64_t), .data_size = 1, .start = start}};
        snprintf(each->name, sizeof each->name, "p%08x", (unsigned)koma_rng_next(&rng));
        for (int j = 0; i && j < 2; j++)
            each->needs[j] = subjects[koma_rng_int(&rng, 0, i - 1)].name;
        list[total - 1 - i] = &each->plugin;
    }
    list[total] = NULL;
}

static koma_engine *create(const koma_plugin **list) {
    koma_error error;
    koma_engine *k = koma_engine_create(&(koma_engine_desc){.plugins = list}, &error);
    if (!k) fprintf(stderr, "%s\n", error.message), exit(1);
    return k;
}

// Nanoseconds for each plugin, to start and to stop.
static double time_start(int total) {
    static subject subjects[MOST];
    static const koma_plugin *list[MOST + 1];
    make(subjects, list, total);
    int64_t start_ns = koma_system_now_ns();
    for (int done = 0; done < WORK; done += total) koma_engine_destroy(create(list));
    return (double)(koma_system_now_ns() - start_ns) / WORK;
}

static double time_ticks(koma_engine *k, int total) {
    int64_t start_ns = koma_system_now_ns();
    for (int done = 0; done < 100 * WORK; done += total) koma_hook_run(k, KOMA_ON_TICK, NULL);
    return (double)(koma_system_now_ns() - start_ns) / (100 * WORK);
}

static double time_pointers(int total) {
    static koma_hook_fn volatile functions[MOST];
    static uint64_t counters[MOST];
    for (int i = 0; i < total; i++) functions[i] = count;
    int64_t start_ns = koma_system_now_ns();
    for (int done = 0; done < 100 * WORK; done += total)
        for (int i = 0; i < total; i++) functions[i](NULL, &counters[i], NULL);
    return (double)(koma_system_now_ns() - start_ns) / (100 * WORK);
}

static void bench_start_up(int total) {
    char name[32];
    snprintf(name, sizeof name, "start/%d", total);
    if (!bench_wants(name)) return;
    double ours[BENCH_ROUNDS], few[BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        ours[round] = time_start(total);
        few[round] = time_start(10);
    }
    bench_row(name, "10-plugins", "ns/plugin", bench_median(ours, BENCH_ROUNDS),
              bench_median(few, BENCH_ROUNDS));
}

static void bench_dispatch(int total, bool guarded) {
    static subject subjects[MOST];
    static const koma_plugin *list[MOST + 1];
    char name[32];
    snprintf(name, sizeof name, "%s/%d", guarded ? "dispatch-watched" : "dispatch", total);
    if (!bench_wants(name)) return;
    make(subjects, list, total);
    koma_engine *k = create(list);
    if (guarded && koma_plugin_start(k, koma_assets_plugin()) &&
        koma_plugin_start(k, koma_reload_plugin()))
        koma_setting_set(k, "reload.watch", "true");
    double ours[BENCH_ROUNDS], plain[BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        ours[round] = time_ticks(k, total);
        plain[round] = time_pointers(total);
    }
    koma_engine_destroy(k);
    bench_row(name, "pointers", "ns/call", bench_median(ours, BENCH_ROUNDS),
              bench_median(plain, BENCH_ROUNDS));
}

void bench_scale(void) {
    for (int total = 100; total <= MOST; total *= 10) bench_start_up(total);
    for (int total = 10; total <= MOST; total *= 10) bench_dispatch(total, false);
    bench_dispatch(MOST, true);
}
