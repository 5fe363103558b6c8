// The window, which a platform plugin provides: `sdl` a real one, `headless` an imaginary one.
//
// There are three units. The game draws in logical pixels, which are scaled to fit the window's own
// pixels; the system places windows and the mouse in points, which on a dense display are larger.
// The title, size, scaling and fullscreen are changed through the `window.` settings.
#ifndef KOMA_WINDOW_H
#define KOMA_WINDOW_H

#include <koma/image.h>
#include <koma/math.h>
#include <koma/plugin.h>
#include <koma/service.h>

KOMA_BEGIN_C

KOMA_API const koma_plugin *koma_sdl_plugin(void);
KOMA_API const koma_plugin *koma_headless_plugin(void);

typedef struct koma_window_view {
    int width, height;                 // in window pixels, as the overlay draws
    int logical_width, logical_height; // as the game draws
    koma_area game;                    // the window pixels that show the game
    float density;                     // window pixels to a point: how much to enlarge a tool
    bool smooth;                       // the game is scaled with blending
} koma_window_view;

// The window as it is now. Drawing or host.
KOMA_API koma_window_view koma_window_measure(koma_engine *k);
// Between window pixels and logical ones. Points in the bars fall outside the logical size.
KOMA_API koma_vec2 koma_window_to_logical(const koma_window_view *view, koma_vec2 pixel);
KOMA_API koma_vec2 koma_window_to_pixel(const koma_window_view *view, koma_vec2 logical);

typedef enum koma_cursor {
    KOMA_CURSOR_ARROW,
    KOMA_CURSOR_HIDDEN,
    KOMA_CURSOR_TEXT,
    KOMA_CURSOR_HAND,
    KOMA_CURSOR_CROSSHAIR,
    KOMA_CURSOR_MOVE,
    KOMA_CURSOR_RESIZE_X,
    KOMA_CURSOR_RESIZE_Y,
    KOMA_CURSOR_COUNT,
} koma_cursor;

// These are for a start or the host world.
KOMA_API void koma_window_cursor(koma_engine *k, koma_cursor cursor);
// The clipboard's text, or "". Valid until the next call of either function.
KOMA_API const char *koma_window_clipboard(koma_engine *k);
KOMA_API bool koma_window_copy(koma_engine *k, const char *text);
// Tells input methods and on-screen keyboards that text is being typed in `field`, in window
// pixels; NULL when it no longer is.
KOMA_API void koma_window_text_input(koma_engine *k, const koma_rect *field);

// The rest is for those who write a platform.

// The service behind the functions above. Only `measure` is required.
typedef struct koma_window {
    koma_service service;
    koma_window_view (*measure)(koma_engine *k);
    void (*cursor)(koma_engine *k, koma_cursor cursor);
    const char *(*clipboard)(koma_engine *k);
    bool (*copy)(koma_engine *k, const char *text);
    void (*text_input)(koma_engine *k, const koma_rect *field);
} koma_window;

#define koma_window_name "window"
#define koma_window_version 1

enum koma_scaling { KOMA_SCALING_INTEGER, KOMA_SCALING_LETTERBOX, KOMA_SCALING_NONE };
enum koma_renderer_choice { KOMA_RENDERER_AUTO, KOMA_RENDERER_GPU, KOMA_RENDERER_SOFTWARE };

// The `window.` settings, which every platform has, so that one command line works on any.
typedef struct koma_window_settings {
    char title[128];
    int32_t width, height, scale, scaling, renderer;
    double density;
    bool fullscreen, vsync, smooth, show_fps;
} koma_window_settings;

// Gives `settings` its defaults, and adds them and the `fullscreen` command. For a start.
KOMA_API void koma_window_settings_add(koma_engine *k, koma_window_settings *settings);
// Places the game in a window of `width` x `height` pixels, with the system's `density`.
KOMA_API koma_window_view koma_window_fit(const koma_window_settings *settings, int width,
                                          int height, float density);

KOMA_END_C

#endif
