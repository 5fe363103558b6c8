// The audio output. SDL converts from the mixer's format to the device's.
#include "platform.h"

static void fill(void *user, Uint8 *bytes, int size) {
    const koma_sdl *self = user;
    self->render(self->mixer, (float *)(void *)bytes, (size_t)size / sizeof(float[2]));
}

static bool open_device(koma_engine *k, koma_audio_render_fn render, void *mixer) {
    koma_sdl *self = koma_sdl_enter(k);
    if (self->speaker || SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return false;
    self->render = render;
    self->mixer = mixer;
    SDL_AudioSpec wanted = {.freq = KOMA_AUDIO_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = 512,
                            .callback = fill,
                            .userdata = self};
    self->speaker = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (self->speaker)
        SDL_PauseAudioDevice(self->speaker, 0);
    else
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return self->speaker != 0;
}

static bool is_alive(koma_engine *k) {
    return SDL_GetAudioDeviceStatus(koma_sdl_enter(k)->speaker) == SDL_AUDIO_PLAYING;
}

void koma_sdl_audio_stop(koma_sdl *self) {
    if (!self->speaker) return;
    SDL_CloseAudioDevice(self->speaker);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    self->speaker = 0;
}

static void close_device(koma_engine *k) { koma_sdl_audio_stop(koma_sdl_enter(k)); }

void koma_sdl_audio_start(koma_sdl *self) {
    static const koma_audio_output output = {KOMA_PROVIDES(koma_audio_output), open_device,
                                             is_alive, close_device};
    koma_service_add(self->k, &output.service);
}
