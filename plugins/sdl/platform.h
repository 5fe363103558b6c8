// The sdl plugin's data, and what its files share.
#ifndef PLUGINS_SDL_PLATFORM_H
#define PLUGINS_SDL_PLATFORM_H

#include "version.h"

#include <koma/audio.h>
#include <koma/event.h>
#include <koma/loop.h>
#include <koma/renderer.h>
#include <koma/window.h>

// The GPU's copy of a surface.
typedef struct {
    SDL_Texture *texture, *silhouette;
    uint64_t revision;
    bool silhouette_is_fresh;
} koma_sdl_copy;

enum { QUADS_PER_CALL = 4096 };

// Room for one call of the GPU.
typedef struct {
    int indices[QUADS_PER_CALL * 6];
    sdl_color colors[QUADS_PER_CALL * 4];
} koma_sdl_batch;

typedef struct {
    koma_engine *k;
    bool has_video;

    SDL_Window *window; // NULL until the engine is ready
    koma_window_settings settings, applied;
    char title[192];
    int64_t title_due_ns;

    SDL_Renderer *gpu;                // NULL when the engine's rasteriser draws
    KOMA_ARRAY(koma_sdl_copy) copies; // by slot
    koma_sdl_batch *batch;
    bool vsync;           // the driver agreed to wait for the display
    SDL_Surface *staging; // for a window whose pixels are not laid out as the rasteriser's
    bool has_frame;       // one was submitted, and is yet to be presented

    SDL_Cursor *cursors[KOMA_CURSOR_COUNT];
    koma_cursor cursor;
    char *clipboard;

    sdl_speaker speaker;

    bool has_gamepads;
    SDL_GameController *gamepads[KOMA_MAX_PADS];
} koma_sdl;

koma_sdl *koma_sdl_enter(koma_engine *k);

// window.c
typedef struct {
    koma_vec2 logical, pixel;
} koma_sdl_place;

// Where a point of the window, as SDL's mouse events give it, is.
koma_sdl_place koma_sdl_map_point(koma_sdl *self, float x, float y);
// Takes note of an event about the window, a display or the GPU, and ignores any other.
void koma_sdl_window_event(koma_sdl *self, const SDL_Event *event);
koma_window_view koma_sdl_measure(koma_sdl *self);
void koma_sdl_window_start(koma_sdl *self);
void koma_sdl_window_close(koma_sdl *self);

// audio.c
void koma_sdl_audio_start(koma_sdl *self);
void koma_sdl_audio_stop(koma_sdl *self);

// desktop.c
void koma_sdl_desktop_start(koma_sdl *self);
void koma_sdl_desktop_stop(koma_sdl *self);

// system/*.c: what the system asks of a window that SDL does not see to.
void koma_sdl_system_window_opened(koma_sdl *self);
void koma_sdl_system_display(koma_display *display);

// events.c
void koma_sdl_events_start(koma_sdl *self);

// gamepad.c
// Handles an event about a gamepad, and ignores any other.
void koma_sdl_gamepad_event(koma_sdl *self, const SDL_Event *event);
void koma_sdl_gamepad_start(koma_sdl *self);
void koma_sdl_gamepad_stop(koma_sdl *self);

// renderer.c
void koma_sdl_renderer_start(koma_sdl *self);

// gpu.c. Failures leave their cause in SDL_GetError.
// Gives the window a GPU renderer. `real_only` turns down one that the CPU emulates.
bool koma_sdl_gpu_open(koma_sdl *self, bool real_only);
void koma_sdl_gpu_set_vsync(koma_sdl *self);
void koma_sdl_gpu_close(koma_sdl *self);
bool koma_sdl_gpu_submit(koma_sdl *self, const koma_draw_list *list);
void koma_sdl_gpu_release(koma_sdl *self, uint32_t slot);
void koma_sdl_gpu_release_all(koma_sdl *self);

#endif
