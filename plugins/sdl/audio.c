// The audio output. SDL converts from the mixer's format to the device's.
#include "platform.h"

static bool open_device(koma_engine *k, koma_audio_render_fn render, void *mixer) {
    sdl_speaker *speaker = &koma_sdl_enter(k)->speaker;
    if (speaker->device || !sdl_ok(SDL_InitSubSystem(SDL_INIT_AUDIO))) return false;
    *speaker = (sdl_speaker){.render = render, .mixer = mixer};
    if (sdl_speaker_open(speaker, KOMA_AUDIO_RATE)) return true;
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
}

static bool is_alive(koma_engine *k) { return sdl_speaker_plays(&koma_sdl_enter(k)->speaker); }

void koma_sdl_audio_stop(koma_sdl *self) {
    if (!self->speaker.device) return;
    sdl_speaker_close(&self->speaker);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    self->speaker = (sdl_speaker){0};
}

static void close_device(koma_engine *k) { koma_sdl_audio_stop(koma_sdl_enter(k)); }

void koma_sdl_audio_start(koma_sdl *self) {
    static const koma_audio_output output = {KOMA_PROVIDES(koma_audio_output), open_device,
                                             is_alive, close_device};
    koma_service_add(self->k, &output.service);
}
