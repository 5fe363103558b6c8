// Breakout as `koma run` starts it, with every built-in plugin on.
#include "cases.h"

enum { HOUR = 216000, SEEKS = 1000 };

static double ms_since(int64_t start_ns) { return (double)(koma_system_now_ns() - start_ns) / 1e6; }

typedef struct {
    koma_launch launch;
    koma_engine *k;
} game;

// `settings` are names and values in turn.
static void start(game *g, const koma_recording *recording, const char *const *settings) {
    koma_error error;
    g->launch = (koma_launch){.headless = true};
    bench_require(koma_launch_game(&g->launch, "breakout", &error), error.message);
    for (; *settings; settings += 2) koma_launch_set(&g->launch, settings[0], settings[1], &error);
    koma_engine_desc base = {.recorded = recording ? recording->settings : NULL};
    g->k = koma_launch_start(&g->launch, &base, &error);
    bench_require(g->k, error.message);
}

static void stop(game *g) {
    koma_engine_destroy(g->k);
    koma_launch_free(&g->launch);
}

static double play_an_hour(game *g, const char *const *settings) {
    start(g, NULL, settings);
    int64_t began = koma_system_now_ns();
    for (int i = 0; i < HOUR; i++) koma_tick(g->k);
    return ms_since(began);
}

// A restless player: the arrows change five times a second, and Space is tapped once a second.
static void keyboard_hour(void) {
    game g;
    start(&g, NULL, KOMA_NAMES("replay.always", "true"));
    koma_rng rng = koma_rng_seed(1);
    koma_event arrow = {.type = KOMA_EVENT_KEY};
    for (int i = 0; i < HOUR; i++) {
        if (koma_rng_int(&rng, 1, 12) == 1) {
            arrow.down = !arrow.down;
            if (arrow.down) arrow.key = koma_rng_int(&rng, 0, 1) ? KOMA_KEY_LEFT : KOMA_KEY_RIGHT;
            koma_event_emit(g.k, &arrow);
        }
        if (i % 60 == 0 || i % 60 == 6)
            koma_event_emit(
                g.k, &(koma_event){KOMA_EVENT_KEY, .down = i % 60 == 0, .key = KOMA_KEY_SPACE});
        koma_tick(g.k);
    }
    bench_row("hour/size/keyboard", "target", "KB", (double)koma_replay_log(g.k).size / 1000, 200);
    stop(&g);
}

static void simulate(const koma_recording *recording) {
    double ms[BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        game g;
        koma_error error;
        start(&g, recording, KOMA_NAMES("replay.always", "false"));
        int64_t began = koma_system_now_ns();
        for (koma_place place = {0}; place.tick < recording->ticks;)
            bench_require(koma_recording_play(g.k, recording, &place, KOMA_TICK_SILENT, &error),
                          error.message);
        ms[round] = ms_since(began);
        stop(&g);
    }
    bench_row("hour/simulate", "target", "ms", bench_median(ms, BENCH_ROUNDS), 1000);
}

static void seek(const koma_recording *recording) {
    game g;
    start(&g, recording, KOMA_NAMES("replay.history_mb", "64"));
    bench_require(koma_replay_play(g.k, recording), koma_last_error(g.k));
    int64_t began = koma_system_now_ns();
    while (koma_replay_index(g.k, 6 * KOMA_MS)) continue;
    bench_row("hour/seek/index", "target", "ms", ms_since(began), 1000);

    static double ms[SEEKS];
    koma_rng rng = koma_rng_seed(1);
    for (int i = 0; i < SEEKS; i++) {
        uint64_t tick = (uint64_t)koma_rng_int(&rng, 0, HOUR);
        began = koma_system_now_ns();
        bench_require(koma_replay_seek(g.k, tick), koma_last_error(g.k));
        ms[i] = ms_since(began);
    }
    bench_require(!koma_replay_measure(g.k).desync, "a seek left the recording");
    bench_row("hour/seek/median", "frame", "ms", bench_median(ms, SEEKS), 1000.0 / 60);
    bench_row("hour/seek/worst", "frame", "ms", bench_percentile(ms, SEEKS, 1), 1000.0 / 60);
    stop(&g);
}

// What a run in development pays for the log and the history, and then for going back.
static void live(void) {
    double logged[BENCH_ROUNDS], bare[BENCH_ROUNDS], worst[BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        game g;
        bare[round] =
            play_an_hour(&g, KOMA_NAMES("breakout.autoplay", "true", "replay.always", "false"));
        stop(&g);
        logged[round] =
            play_an_hour(&g, KOMA_NAMES("breakout.autoplay", "true", "replay.history_mb", "64"));
        worst[round] = 0;
        for (uint64_t tick = HOUR; tick; tick -= 30) {
            int64_t began = koma_system_now_ns();
            bench_require(koma_replay_seek(g.k, tick), koma_last_error(g.k));
            worst[round] = fmax(worst[round], ms_since(began));
        }
        stop(&g);
    }
    bench_row("live/tick", "no log", "ns", bench_median(logged, BENCH_ROUNDS) * 1e6 / HOUR,
              bench_median(bare, BENCH_ROUNDS) * 1e6 / HOUR);
    bench_row("live/rewind/worst", "frame", "ms", bench_median(worst, BENCH_ROUNDS), 1000.0 / 60);
}

void bench_hour(void) {
    if (bench_wants("hour")) {
        game bot;
        play_an_hour(&bot, KOMA_NAMES("breakout.autoplay", "true"));
        koma_recording recording = koma_replay_log(bot.k);
        bench_row("hour/size/bot", "target", "KB", (double)recording.size / 1000, 200);
        keyboard_hour();
        simulate(&recording);
        seek(&recording);
        stop(&bot);
    }
    if (bench_wants("live")) live();
}
