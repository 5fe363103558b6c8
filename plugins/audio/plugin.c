// The plugin, and its hold on the output.
#include "internal.h"

#include <koma/hook.h>

audio_system *koma_audio_enter(koma_engine *k, unsigned worlds, const char *caller) {
    return koma_plugin_data(k, koma_audio_plugin(), worlds, caller);
}

static bool open_output(koma_engine *k, audio_system *self) {
    const koma_audio_output *output = KOMA_SERVICE(k, koma_audio_output, open);
    if (output && output->open(k, koma_audio_render, &self->mixer)) self->output = output;
    return self->output != NULL;
}

// A provider that has stopped has closed itself, and its table may be gone.
static bool is_provided(koma_engine *k, const koma_audio_output *output) {
    const void *table;
    for (size_t i = 0;
         (table = koma_service_at(k, koma_audio_output_name, koma_audio_output_version, i)); i++)
        if (table == output) return true;
    return false;
}

static void close_output(koma_engine *k, audio_system *self) {
    if (self->output && is_provided(k, self->output)) self->output->close(k);
    self->output = NULL;
}

void koma_audio_wake(koma_engine *k, audio_system *self) {
    if (self->has_tried) return;
    self->has_tried = true;
    if (!open_output(k, self) && KOMA_SERVICE(k, koma_audio_output, open))
        koma_log(k, KOMA_LOG_INFO, "there is no audio device, so the game is silent");
}

static void on_host(koma_engine *k, void *user, void *arg) {
    (void)arg;
    audio_system *self = user;
    if (self->output && !(is_provided(k, self->output) && self->output->is_alive(k))) {
        close_output(k, self);
        koma_log(k, KOMA_LOG_WARNING, "the audio device is gone; looking for another");
        self->is_looking = true;
    }
    if (self->is_looking && koma_now_ns(k) >= self->next_look_ns) {
        self->is_looking = !open_output(k, self);
        self->next_look_ns = koma_now_ns(k) + 2 * KOMA_SECOND;
    }
    if (self->output || self->is_looking) koma_audio_reap(self);
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    audio_system *self = data;
    self->allocator = koma_engine_allocator(k);
    koma_audio_sounds_start(k, self);
    koma_audio_voices_start(k, self);
    koma_hook_add(k, KOMA_ON_HOST, on_host, self, 0);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    close_output(k, data);
    koma_audio_voices_stop(data);
    koma_audio_sounds_stop(data);
}

const koma_plugin *koma_audio_plugin(void) {
    static const char *const needs[] = {"assets", "?sdl", NULL};
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "audio",
        .version = KOMA_VERSION,
        .summary = "Sounds and streamed music",
        .needs = needs,
        .data_size = sizeof(audio_system),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
