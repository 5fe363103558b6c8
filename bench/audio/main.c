// Mixing, beside its floor: a loop that only adds each voice's samples into a buffer, at one gain.
// Loading, beside reading the same file.
#include "bench.h"

#include <koma/koma.h>

#include <string.h>

enum { FRAMES = KOMA_AUDIO_RATE, BUFFER = 480 };

static koma_audio_render_fn render;
static void *mixer;
static float source[2 * FRAMES], buffer[2 * BUFFER];

static bool open_output(koma_engine *k, koma_audio_render_fn function, void *user) {
    (void)k;
    render = function;
    mixer = user;
    return true;
}

static void close_output(koma_engine *k) { (void)k; }

static koma_engine *start(void) {
    static const koma_audio_output output = {KOMA_PROVIDES(koma_audio_output), .open = open_output,
                                             .close = close_output};
    koma_engine *k = koma_engine_create(
        &(koma_engine_desc){KOMA_PLUGINS(koma_audio_plugin()), .find = koma_builtin_find}, NULL);
    koma_service_add(k, &output.service);
    return k;
}

static double us_since(int64_t began) { return (double)(koma_system_now_ns() - began) / KOMA_US; }

static double mix_a_second(void) {
    int64_t began = koma_system_now_ns();
    for (int done = 0; done < FRAMES; done += BUFFER) render(mixer, buffer, BUFFER);
    return us_since(began);
}

static double add_a_second(int voices) {
    int64_t began = koma_system_now_ns();
    for (int done = 0; done < FRAMES; done += BUFFER) {
        memset(buffer, 0, sizeof buffer);
        for (int voice = 0; voice < voices; voice++)
            for (int i = 0; i < 2 * BUFFER; i++) buffer[i] += 0.01f * source[2 * done + i];
        __asm__ volatile("" : : "r"(buffer) : "memory");
    }
    return us_since(began);
}

static void mixing(const char *name, int voices, int rate, const char *asset) {
    if (!bench_wants(name)) return;
    koma_engine *k = start();
    koma_sound sound =
        asset ? koma_sound_load(k, asset) : koma_sound_create(k, "noise", source, FRAMES, 2, rate);
    for (int i = 0; i < voices; i++)
        koma_sound_play(k, sound, 0.01f, &(koma_sound_style){.loop = true});
    double ours[BENCH_ROUNDS], floor[BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        ours[round] = mix_a_second();
        floor[round] = add_a_second(voices);
    }
    bench_row(name, "plain-sum", "us/s", bench_median(ours, BENCH_ROUNDS),
              bench_median(floor, BENCH_ROUNDS));
    koma_engine_destroy(k);
}

static void loading(const char *name, const char *path) {
    if (!bench_wants(name)) return;
    double ours[BENCH_ROUNDS], floor[BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        koma_engine *k = start();
        int64_t began = koma_system_now_ns();
        koma_sound_load(k, path);
        ours[round] = us_since(began);
        koma_engine_destroy(k);

        koma_bytes bytes;
        began = koma_system_now_ns();
        koma_file_read(NULL, path, KOMA_AUDIO_MAX_FILE, &bytes, NULL);
        floor[round] = us_since(began);
        koma_free(NULL, bytes.data);
    }
    bench_row(name, "file-read", "us", bench_median(ours, BENCH_ROUNDS),
              bench_median(floor, BENCH_ROUNDS));
}

int main(int argc, char **argv) {
    static const char music[] = SOURCE_DIR "/tests/audio/long.ogg";
    bench_start(argc, argv);
    koma_rng rng = koma_rng_seed(1);
    for (size_t i = 0; i < KOMA_COUNT(source); i++) source[i] = koma_rng_float(&rng, -1, 1);
    mixing("audio/mix/6", 6, KOMA_AUDIO_RATE, NULL);
    mixing("audio/mix/64", 64, KOMA_AUDIO_RATE, NULL);
    mixing("audio/resample/6", 6, 44100, NULL);
    mixing("audio/resample/64", 64, 44100, NULL);
    mixing("audio/stream", 1, 0, music);
    loading("audio/load/music", music);
    return 0;
}
