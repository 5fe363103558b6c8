// Whatever loads as a sound plays within full scale.
#include "fuzz.h"

#include <koma/assets.h>
#include <koma/audio.h>

static koma_audio_render_fn render;
static void *mixer;

static bool open_output(koma_engine *k, koma_audio_render_fn function, void *user) {
    (void)k;
    render = function;
    mixer = user;
    return true;
}

static void close_output(koma_engine *k) { (void)k; }

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const koma_audio_output output = {KOMA_PROVIDES(koma_audio_output), .open = open_output,
                                             .close = close_output};
    koma_engine *k = koma_engine_create(
        &(koma_engine_desc){KOMA_PLUGINS(koma_audio_plugin()), koma_builtin_find, .log = fuzz_log},
        NULL);
    koma_service_add(k, &output.service);
    koma_path path;
    fuzz_require(koma_user_path(k, "sound", &path, NULL));
    FILE *file = koma_file_open(path.text, "wb", NULL);
    fuzz_require(fwrite(data, 1, size, file) == size && fclose(file) == 0);

    koma_sound sound = koma_sound_load(k, path.text);
    if (sound.key) {
        float samples[512];
        koma_sound_play(k, sound, 1, &(koma_sound_style){.pitch = 4, .loop = size % 2});
        render(mixer, samples, KOMA_COUNT(samples) / 2);
        for (size_t i = 0; i < KOMA_COUNT(samples); i++)
            fuzz_require(samples[i] >= -1 && samples[i] <= 1);
    }
    koma_engine_destroy(k);
    return 0;
}
