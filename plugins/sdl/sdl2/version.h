// What is particular to SDL2. The build picks this file or its twin in sdl3/, and the rest of the
// plugin is the same for both. A function that returns false leaves the cause in SDL_GetError.
#ifndef PLUGINS_SDL_VERSION_H
#define PLUGINS_SDL_VERSION_H

#include <SDL.h>
#include <SDL_opengl.h>

#include <stdbool.h>

static inline bool sdl_ok(int status) { return status == 0; }

static inline void sdl_set_hints(void) {
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_ASYNCIFY, "0"); // or each present would wait on a timer
    // Face buttons go by position, also where a Nintendo pad's labels are the other way round.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
}

static inline const char *sdl_asked_driver(void) { return SDL_getenv("SDL_VIDEODRIVER"); }

// Events. These name members, so that they also serve in an initialiser.
#define SDL_MEMBER_SCANCODE keysym.scancode
#define SDL_MEMBER_KEYCODE keysym.sym
#define SDL_MEMBER_MODIFIERS keysym.mod
#define SDL_MEMBER_SCROLL_X preciseX
#define SDL_MEMBER_SCROLL_Y preciseY
#define SDL_MEMBER_DROPPED file
#define SDL_MEMBER_PAD_DEVICE cdevice
#define SDL_MEMBER_PAD_BUTTON cbutton
#define SDL_MEMBER_PAD_AXIS caxis
typedef int sdl_coordinate;

// What happened to a window, as an SDL_WINDOWEVENT_ name; 0 for any other event.
static inline uint32_t sdl_window_change(const SDL_Event *event) {
    return event->type == SDL_WINDOWEVENT ? event->window.event : 0;
}

static inline bool sdl_is_display_event(const SDL_Event *event) {
    return event->type == SDL_DISPLAYEVENT;
}

// The text that an input method is composing, or NULL for any other event.
static inline const char *sdl_composition(const SDL_Event *event, int *cursor) {
    bool is_long = event->type == SDL_TEXTEDITING_EXT;
    if (!is_long && event->type != SDL_TEXTEDITING) return NULL;
    *cursor = is_long ? event->editExt.start : event->edit.start;
    return is_long ? event->editExt.text : event->edit.text;
}

static inline void sdl_free_event(const SDL_Event *event) {
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) SDL_free(event->drop.file);
    if (event->type == SDL_TEXTEDITING_EXT) SDL_free(event->editExt.text);
}

// The joystick at `index`: its id, and what opens it. False past the last.
static inline bool sdl_joystick_at(int index, SDL_JoystickID *id, SDL_JoystickID *device) {
    if (index >= SDL_NumJoysticks()) return false;
    *id = SDL_JoystickGetDeviceInstanceID(index);
    *device = index;
    return true;
}

// Windows
static inline SDL_Window *sdl_create_window(SDL_Point size, uint32_t flags) {
    return SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                            flags);
}

static inline bool sdl_set_fullscreen(SDL_Window *window, bool on) {
    return SDL_SetWindowFullscreen(window, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) == 0;
}

static inline int sdl_main_display(void) { return 0; }
// SDL's units of length to a point.
static inline float sdl_content_scale(SDL_Window *window) { return (void)window, 1; }

static inline double sdl_refresh_hz(SDL_Window *window) {
    SDL_DisplayMode mode;
    int display = SDL_GetWindowDisplayIndex(window);
    return display >= 0 && SDL_GetCurrentDisplayMode(display, &mode) == 0 ? mode.refresh_rate : 0;
}

static inline void sdl_show_cursor(bool shown) { SDL_ShowCursor(shown); }

// `field` is NULL to stop.
static inline void sdl_text_input(SDL_Window *window, SDL_Rect *field) {
    (void)window;
    if (field) SDL_SetTextInputRect(field);
    if (field && !SDL_IsTextInputActive()) SDL_StartTextInput();
    if (!field) SDL_StopTextInput();
}

#ifdef _WIN32
#include <SDL_syswm.h>
static inline HWND sdl_native_window(SDL_Window *window) {
    SDL_SysWMinfo info = {.version = {SDL_MAJOR_VERSION, SDL_MINOR_VERSION, SDL_PATCHLEVEL}};
    return SDL_GetWindowWMInfo(window, &info) ? info.info.win.window : NULL;
}
#endif

// Pixels
static inline uint32_t sdl_surface_format(const SDL_Surface *from) { return from->format->format; }

static inline SDL_Surface *sdl_create_surface(int width, int height, uint32_t format) {
    return SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, format);
}

static inline SDL_Renderer *sdl_create_gpu(SDL_Window *window) {
    return SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_TARGETTEXTURE);
}

static inline const char *sdl_gpu_name(SDL_Renderer *gpu) {
    SDL_RendererInfo info;
    return SDL_GetRendererInfo(gpu, &info) == 0 ? info.name : "";
}

static inline bool sdl_gl_waits(void) { return SDL_GL_GetSwapInterval() != 0; }

typedef int sdl_access;
static inline bool sdl_texture_is(SDL_Texture *texture, sdl_access access, int width, int height) {
    int its_access, its_width, its_height;
    return SDL_QueryTexture(texture, NULL, &its_access, &its_width, &its_height) == 0 &&
           its_access == access && its_width == width && its_height == height;
}

static inline bool sdl_read_pixels(SDL_Renderer *gpu, SDL_Rect area, void *argb, int pitch) {
    return SDL_RenderReadPixels(gpu, &area, SDL_PIXELFORMAT_ARGB8888, argb, pitch) == 0;
}

// Vertex colours as the renderer takes them, and their stride. `room` holds `count` of them.
typedef SDL_Color sdl_color;
static inline const sdl_color *sdl_colors(const void *rgba, int *stride, int count, void *room) {
    (void)stride, (void)count, (void)room;
    return rgba;
}

// Sound: stereo floats, which SDL's own thread asks `render` for.
typedef struct {
    void (*render)(void *mixer, float *samples, size_t frames);
    void *mixer;
    SDL_AudioDeviceID device;
} sdl_speaker;

// A page mixes between its frames, so it has to stay further ahead.
#ifdef __EMSCRIPTEN__
enum { SPEAKER_FRAMES = 2048 };
#else
enum { SPEAKER_FRAMES = 512 };
#endif

static inline void sdl_speaker_fill(void *user, Uint8 *bytes, int size) {
    const sdl_speaker *speaker = user;
    speaker->render(speaker->mixer, (float *)(void *)bytes, (size_t)size / sizeof(float[2]));
}

static inline bool sdl_speaker_open(sdl_speaker *speaker, int rate) {
    SDL_AudioSpec wanted = {.freq = rate,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = SPEAKER_FRAMES,
                            .callback = sdl_speaker_fill,
                            .userdata = speaker};
    speaker->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (speaker->device) SDL_PauseAudioDevice(speaker->device, 0);
    return speaker->device;
}

static inline bool sdl_speaker_plays(const sdl_speaker *speaker) {
    return SDL_GetAudioDeviceStatus(speaker->device) == SDL_AUDIO_PLAYING;
}

static inline void sdl_speaker_close(sdl_speaker *speaker) {
    SDL_CloseAudioDevice(speaker->device);
}

#endif
