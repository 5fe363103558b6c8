// Breakout under `--watch`, paced at 60 frames a second, after its bot has played for ten minutes.
// Its library is written again at some moment between two frames, as a linker would, and the clock
// runs until a frame has been presented on that code.
#include "bench.h"
#include "cases.h"

#include <koma/koma.h>

enum { TEN_MINUTES = 10 * 60 * 60, TRIALS = 11 };

typedef struct {
    koma_engine *k;
    koma_pacer pacer;
    koma_path library;
    koma_bytes code;
    int64_t due_ns;
} run;

typedef struct {
    double frames, ms, worst_step_ms;
} latency;

static void log_errors(void *user, koma_log_level level, const char *text) {
    (void)user;
    if (level == KOMA_LOG_ERROR) fprintf(stderr, "%s\n", text);
}

static double ms_since(int64_t ns) { return (double)(koma_system_now_ns() - ns) / KOMA_MS; }

static double step(run *r) {
    koma_pacer_wait_until(&r->pacer, r->due_ns);
    int64_t start_ns = koma_system_now_ns();
    r->due_ns = koma_step(r->k);
    return ms_since(start_ns);
}

static latency time_reload(run *r, int trial) {
    for (int i = 0; i < 5; i++) step(r);
    koma_pacer_wait_until(&r->pacer, r->due_ns - KOMA_SECOND / 60 * (trial + 1) / (TRIALS + 1));
    koma_file_remove(r->library.text, NULL);
    FILE *file = koma_file_open(r->library.text, "wb", NULL);
    if (file) fwrite(r->code.data, 1, r->code.size, file), fclose(file);

    int64_t finished_ns = koma_system_now_ns();
    uint64_t reloads = koma_reload_measure(r->k).count, draws;
    latency result = {0};
    do {
        draws = koma_loop_measure(r->k).draws;
        result.worst_step_ms = fmax(result.worst_step_ms, step(r));
    } while (++result.frames < 600 && (koma_reload_measure(r->k).count == reloads ||
                                       koma_loop_measure(r->k).draws == draws));
    result.ms = ms_since(finished_ns);
    return result;
}

static bool time_way(run *r, const char *way, koma_reload_outcome expected) {
    double frames = 0, ms[TRIALS], steps[TRIALS];
    koma_setting_set(r->k, "reload.way", way);
    for (int i = 0; i < TRIALS; i++) {
        latency one = time_reload(r, i);
        if (koma_reload_measure(r->k).outcome != expected) return false;
        frames = fmax(frames, one.frames);
        ms[i] = one.ms;
        steps[i] = one.worst_step_ms;
    }
    if (expected == KOMA_RELOAD_KEPT) {
        bench_row("keep/worst", "target", "frames", frames, 2);
        bench_row("keep/median", "target", "ms", bench_median(ms, TRIALS), 2000.0 / 60);
        bench_row("keep/its-frame", "budget", "ms", bench_median(steps, TRIALS), 1000.0 / 60);
    } else {
        bench_row("rerun/median", "target", "ms", bench_median(ms, TRIALS), 200);
        bench_row("rerun/worst", "target", "ms", bench_percentile(ms, TRIALS, 1), 200);
    }
    return true;
}

static koma_engine *launch_breakout(koma_launch *launch, const run *r, koma_error *error) {
    static const char *const settings[][2] = {{"game.folder", SOURCE_DIR "/examples/breakout"},
                                              {"breakout.autoplay", "true"},
                                              {"reload.watch", "true"},
                                              {"replay.history_mb", "64"},
                                              {"loop.fps", "60"}};
    bool ok = koma_file_write(r->library.text, r->code.data, r->code.size, error) &&
              koma_launch_game(launch, r->library.text, error);
    for (size_t i = 0; ok && i < KOMA_COUNT(settings); i++)
        ok = koma_launch_set(launch, settings[i][0], settings[i][1], error);
    return ok ? koma_launch_start(launch, &(koma_engine_desc){.log = log_errors}, error) : NULL;
}

bool bench_reload(void) {
    if (!bench_wants("keep") && !bench_wants("rerun")) return true;
    run r = {.k = NULL};
    koma_launch launch = {.headless = true, .live = true};
    koma_path folder;
    koma_error error = {.message = "a reload did not go the way that was asked"};
    if (!koma_folder_create_scratch(&folder, NULL)) return false;
    r.library = koma_path_join(folder.text, "breakout" KOMA_LIBRARY_SUFFIX);
    koma_pacer_init(&r.pacer, 0);
    if (koma_file_read(NULL, BUILD_DIR "/lib/koma/breakout" KOMA_LIBRARY_SUFFIX, 1 << 26, &r.code,
                       &error))
        r.k = launch_breakout(&launch, &r, &error);
    if (r.k) koma_step(r.k);
    for (int i = 0; r.k && i < TEN_MINUTES; i++) koma_tick(r.k);
    bool ok = r.k && (!bench_wants("keep") || time_way(&r, "keep", KOMA_RELOAD_KEPT)) &&
              (!bench_wants("rerun") || time_way(&r, "rerun", KOMA_RELOAD_RERAN));
    if (!ok) fprintf(stderr, "%s\n", error.message);
    koma_engine_destroy(r.k);
    koma_launch_free(&launch);
    koma_pacer_close(&r.pacer);
    koma_free(NULL, r.code.data);
    koma_file_remove(folder.text, NULL);
    return ok;
}
