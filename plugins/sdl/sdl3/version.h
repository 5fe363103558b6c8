// What is particular to SDL3. Its twin in sdl2/ says what each function does. What SDL3 only
// renamed keeps its old name in the plugin.
#ifndef PLUGINS_SDL_VERSION_H
#define PLUGINS_SDL_VERSION_H

#define SDL_ENABLE_OLD_NAMES
#include <SDL3/SDL.h>
#include <SDL3/SDL_opengl.h>

static inline bool sdl_ok(bool status) { return status; }
static inline void sdl_set_hints(void) { SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition"); }
static inline const char *sdl_asked_driver(void) { return SDL_GetHint(SDL_HINT_VIDEO_DRIVER); }

// Events
#define SDL_MEMBER_SCANCODE scancode
#define SDL_MEMBER_KEYCODE key
#define SDL_MEMBER_MODIFIERS mod
#define SDL_MEMBER_SCROLL_X x
#define SDL_MEMBER_SCROLL_Y y
#define SDL_MEMBER_DROPPED data
#define SDL_MEMBER_PAD_DEVICE gdevice
#define SDL_MEMBER_PAD_BUTTON gbutton
#define SDL_MEMBER_PAD_AXIS gaxis
typedef float sdl_coordinate;

static inline uint32_t sdl_window_change(const SDL_Event *event) {
    uint32_t type = event->type;
    return type >= SDL_EVENT_WINDOW_FIRST && type <= SDL_EVENT_WINDOW_LAST ? type : 0;
}

static inline bool sdl_is_display_event(const SDL_Event *event) {
    return event->type >= SDL_EVENT_DISPLAY_FIRST && event->type <= SDL_EVENT_DISPLAY_LAST;
}

static inline const char *sdl_composition(const SDL_Event *event, int *cursor) {
    if (event->type != SDL_EVENT_TEXT_EDITING) return NULL;
    *cursor = SDL_max(event->edit.start, 0);
    return event->edit.text;
}

static inline void sdl_free_event(const SDL_Event *event) { (void)event; }

static inline bool sdl_joystick_at(int index, SDL_JoystickID *id, SDL_JoystickID *device) {
    int count = 0;
    SDL_JoystickID *ids = SDL_GetJoysticks(&count);
    if (index < count) *id = *device = ids[index];
    SDL_free(ids);
    return index < count;
}

// Windows
static inline SDL_Window *sdl_create_window(SDL_Point size, SDL_WindowFlags flags) {
    return SDL_CreateWindow("", size.x, size.y, flags);
}

static inline bool sdl_set_fullscreen(SDL_Window *window, bool on) {
    return SDL_SetWindowFullscreen(window, on);
}

static inline SDL_DisplayID sdl_main_display(void) { return SDL_GetPrimaryDisplay(); }

static inline float sdl_content_scale(SDL_Window *window) {
    SDL_DisplayID display = window ? SDL_GetDisplayForWindow(window) : sdl_main_display();
    float scale = SDL_GetDisplayContentScale(display);
    return scale > 0 ? scale : 1;
}

static inline double sdl_refresh_hz(SDL_Window *window) {
    const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window));
    return mode ? mode->refresh_rate : 0;
}

static inline void sdl_show_cursor(bool shown) { shown ? SDL_ShowCursor() : SDL_HideCursor(); }

static inline void sdl_text_input(SDL_Window *window, SDL_Rect *field) {
    if (field) SDL_SetTextInputArea(window, field, 0);
    if (field && !SDL_TextInputActive(window)) SDL_StartTextInput(window);
    if (!field) SDL_StopTextInput(window);
}

static inline void *sdl_native_window(SDL_Window *window) {
    return SDL_GetPointerProperty(SDL_GetWindowProperties(window),
                                  SDL_PROP_WINDOW_WIN32_HWND_POINTER, NULL);
}

// Pixels
static inline SDL_PixelFormat sdl_surface_format(const SDL_Surface *from) { return from->format; }

static inline SDL_Surface *sdl_create_surface(int width, int height, SDL_PixelFormat format) {
    return SDL_CreateSurface(width, height, format);
}

// The drivers that take the custom blend modes which premultiplied alpha needs.
static inline SDL_Renderer *sdl_create_gpu(SDL_Window *window) {
    const char *asked = SDL_GetHint(SDL_HINT_RENDER_DRIVER);
    return SDL_CreateRenderer(window, asked ? asked : "direct3d11,metal,opengl,opengles2");
}

static inline const char *sdl_gpu_name(SDL_Renderer *gpu) { return SDL_GetRendererName(gpu); }

static inline bool sdl_gl_waits(void) {
    int interval;
    return SDL_GL_GetSwapInterval(&interval) && interval != 0;
}

typedef SDL_TextureAccess sdl_access;
static inline bool sdl_texture_is(SDL_Texture *texture, sdl_access access, int width, int height) {
    SDL_PropertiesID about = SDL_GetTextureProperties(texture);
    return SDL_GetNumberProperty(about, SDL_PROP_TEXTURE_ACCESS_NUMBER, -1) == access &&
           texture->w == width && texture->h == height;
}

static inline bool sdl_read_pixels(SDL_Renderer *gpu, SDL_Rect area, void *argb, int pitch) {
    SDL_Surface *from = SDL_RenderReadPixels(gpu, &area);
    bool read = from && SDL_ConvertPixels(from->w, from->h, from->format, from->pixels, from->pitch,
                                          SDL_PIXELFORMAT_ARGB8888, argb, pitch);
    SDL_DestroySurface(from);
    return read;
}

typedef SDL_FColor sdl_color;
static inline const sdl_color *sdl_colors(const void *rgba, int *stride, int count, void *room) {
    const uint8_t *from = rgba;
    sdl_color *colors = room;
    const float unit = 1.0f / 255;
    for (int i = 0; i < count; i++, from += *stride)
        colors[i] = (sdl_color){from[0] * unit, from[1] * unit, from[2] * unit, from[3] * unit};
    *stride = sizeof *colors;
    return colors;
}

// Sound
typedef struct {
    void (*render)(void *mixer, float *samples, size_t frames);
    void *mixer;
    SDL_AudioStream *device;
} sdl_speaker;

static inline void sdl_speaker_fill(void *user, SDL_AudioStream *stream, int needed, int total) {
    (void)total;
    const sdl_speaker *speaker = user;
    float samples[512][2];
    const int frame_size = sizeof *samples;
    for (int frames; needed > 0; needed -= frames * frame_size) {
        frames = SDL_min((needed - 1) / frame_size + 1, (int)SDL_arraysize(samples));
        speaker->render(speaker->mixer, *samples, (size_t)frames);
        SDL_PutAudioStreamData(stream, samples, frames * frame_size);
    }
}

static inline bool sdl_speaker_open(sdl_speaker *speaker, int rate) {
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DEVICE_SAMPLE_FRAMES, "512", SDL_HINT_DEFAULT);
    SDL_AudioSpec wanted = {.format = SDL_AUDIO_F32, .channels = 2, .freq = rate};
    speaker->device = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &wanted,
                                                sdl_speaker_fill, speaker);
    if (speaker->device) SDL_ResumeAudioStreamDevice(speaker->device);
    return speaker->device;
}

// SDL3 follows the default device itself, when one is unplugged too.
static inline bool sdl_speaker_plays(const sdl_speaker *speaker) { return speaker->device; }
static inline void sdl_speaker_close(sdl_speaker *speaker) {
    SDL_DestroyAudioStream(speaker->device);
}

#endif
