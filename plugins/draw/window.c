// What every platform's window has in common: its settings, and where the game goes in it.
#include <koma/command.h>
#include <koma/setting.h>
#include <koma/window.h>

enum {
    DEFAULT_WIDTH = 320,
    DEFAULT_HEIGHT = 180,
    MAX_SIDE = 8192,
    MAX_SCALE = 16,
    MAX_DENSITY = 4
};

static bool toggle_fullscreen(koma_engine *k, void *user, const char *text) {
    const koma_window_settings *settings = user;
    const char *other = settings->fullscreen ? "false" : "true";
    return koma_setting_set(k, "window.fullscreen", *text ? text : other);
}

void koma_window_settings_add(koma_engine *k, koma_window_settings *settings) {
    static const char *const scalings[] = {"integer", "letterbox", "none", NULL};
    static const char *const renderers[] = {"auto", "gpu", "software", NULL};
    *settings = (koma_window_settings){
        .width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT, .vsync = true, .show_fps = true};
    const koma_setting all[] = {
        {"window.title", "The window's title, if not the game's name", .text = settings->title,
         .text_size = sizeof settings->title},
        {"window.width", "The game's width in logical pixels", .integer = &settings->width,
         .min = 1, .max = MAX_SIDE},
        {"window.height", "The game's height in logical pixels", .integer = &settings->height,
         .min = 1, .max = MAX_SIDE},
        {"window.scale", "Opens the window this many times the game's size; 0 suits the display",
         .integer = &settings->scale, .max = MAX_SCALE},
        {"window.density", "Window pixels to a point, which sizes tools; 0 asks the system",
         .number = &settings->density, .max = MAX_DENSITY},
        {"window.scaling", "How the game fills the window", .integer = &settings->scaling,
         .choices = scalings},
        {"window.smooth", "Blends between pixels when scaling the game up",
         .boolean = &settings->smooth},
        {"window.fullscreen", "Fills the display", .boolean = &settings->fullscreen},
        {"window.vsync", "Shows frames in step with the display", .boolean = &settings->vsync},
        {"window.renderer", "What draws the frames; auto takes the GPU if there is one",
         .integer = &settings->renderer, .choices = renderers},
        {"window.show_fps", "Adds the frame rate to the title", .boolean = &settings->show_fps},
    };
    for (size_t i = 0; i < KOMA_COUNT(all); i++) koma_setting_add(k, &all[i]);
    koma_command_add(k, &(koma_command){"fullscreen", "Switches fullscreen: fullscreen [on|off]",
                                        "F11, Alt+Enter", toggle_fullscreen, settings});
}

static int scaled_side(int side, double scale) { return (int)fmax(round(side * scale), 1); }

koma_window_view koma_window_fit(const koma_window_settings *settings, int width, int height,
                                 float density) {
    if (width < 1) width = 1;
    if (height < 1) height = 1;
    if (settings->density > 0) density = (float)settings->density;
    koma_window_view view = {width, height, width, height, {0, 0, width, height}, density, false};
    if (settings->scaling == KOMA_SCALING_NONE) return view;

    view.logical_width = settings->width;
    view.logical_height = settings->height;
    double scale = fmin((double)width / settings->width, (double)height / settings->height);
    // In a window smaller than the game, a blurred whole is better than a sharp part.
    if (settings->scaling == KOMA_SCALING_INTEGER && scale > 1) scale = floor(scale);
    view.smooth = settings->smooth || scale < 1;
    view.game.width = scaled_side(settings->width, scale);
    view.game.height = scaled_side(settings->height, scale);
    view.game.x = (width - view.game.width) / 2;
    view.game.y = (height - view.game.height) / 2;
    return view;
}

koma_window_view koma_window_measure(koma_engine *k) {
    static const koma_window_settings usual = {.width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT};
    const koma_window *window = koma_world_check(k, KOMA_DRAW | KOMA_HOST, __func__)
                                    ? KOMA_SERVICE(k, koma_window, measure)
                                    : NULL;
    return window ? window->measure(k) : koma_window_fit(&usual, usual.width, usual.height, 1);
}

koma_vec2 koma_window_to_logical(const koma_window_view *view, koma_vec2 pixel) {
    koma_area game = view->game;
    return koma_xy((pixel.x - (float)game.x) * (float)view->logical_width / (float)game.width,
                   (pixel.y - (float)game.y) * (float)view->logical_height / (float)game.height);
}

koma_vec2 koma_window_to_pixel(const koma_window_view *view, koma_vec2 logical) {
    koma_area game = view->game;
    return koma_xy((float)game.x + logical.x * (float)game.width / (float)view->logical_width,
                   (float)game.y + logical.y * (float)game.height / (float)view->logical_height);
}

// The window that has `function`, if the caller is in the host world.
#define HOST_WINDOW(k, function) \
    (koma_world_check(k, KOMA_HOST, __func__) ? KOMA_SERVICE(k, koma_window, function) : NULL)

void koma_window_cursor(koma_engine *k, koma_cursor cursor) {
    const koma_window *window = HOST_WINDOW(k, cursor);
    if ((unsigned)cursor >= KOMA_CURSOR_COUNT)
        koma_misuse(k, "%s called %s with no such cursor", koma_plugin_current(k), __func__);
    else if (window)
        window->cursor(k, cursor);
}

const char *koma_window_clipboard(koma_engine *k) {
    const koma_window *window = HOST_WINDOW(k, clipboard);
    return window ? window->clipboard(k) : "";
}

bool koma_window_copy(koma_engine *k, const char *text) {
    const koma_window *window = HOST_WINDOW(k, copy);
    return window && window->copy(k, text);
}

void koma_window_text_input(koma_engine *k, const koma_rect *field) {
    const koma_window *window = HOST_WINDOW(k, text_input);
    if (window) window->text_input(k, field);
}
