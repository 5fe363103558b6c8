#include "platform.h"

koma_sdl *koma_sdl_enter(koma_engine *k) {
    return koma_plugin_data(k, koma_sdl_plugin(), KOMA_ANY_WORLD, "the window");
}

// With no display, SDL falls back on drivers that show nothing, and the game would seem to hang.
static bool has_display(void) {
    const char *asked = sdl_asked_driver(), *driver = SDL_GetCurrentVideoDriver();
    if (asked && *asked) return true;
    return SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0 &&
           SDL_strcmp(driver, "evdev") != 0;
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    koma_sdl *self = data;
    self->k = k;
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    sdl_set_hints();
    self->has_video = sdl_ok(SDL_InitSubSystem(SDL_INIT_VIDEO));
    if (!self->has_video || !has_display()) {
        koma_fail(k, "cannot open a window: %s; use --headless to run without one",
                  self->has_video ? "there is no display" : SDL_GetError());
        return;
    }
    koma_window_settings_add(k, &self->settings);
    koma_sdl_window_start(self);
    koma_sdl_desktop_start(self);
    koma_sdl_renderer_start(self);
    koma_sdl_events_start(self);
    koma_sdl_gamepad_start(self);
    koma_sdl_audio_start(self);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)k, (void)state;
    koma_sdl *self = data;
    koma_sdl_audio_stop(self);
    koma_sdl_gamepad_stop(self);
    koma_sdl_desktop_stop(self);
    koma_sdl_window_close(self);
    if (self->has_video) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    // Another engine, or the program, may still be using SDL.
    if (!SDL_WasInit(0)) SDL_Quit();
}

const koma_plugin *koma_sdl_plugin(void) {
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "sdl",
        .version = KOMA_VERSION,
        .summary = "The window, keyboard, mouse and gamepads, through SDL",
        .priority = -90,
        .flags = KOMA_PLUGIN_MANUAL,
        .data_size = sizeof(koma_sdl),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
