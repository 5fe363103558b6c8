// The platform with no display. Its window is a size, and its frames are drawn only when captured.
#include <koma/renderer.h>
#include <koma/window.h>

typedef struct {
    koma_window_settings settings;
    char *clipboard;
} headless;

static headless *enter(koma_engine *k) {
    return koma_plugin_data(k, koma_headless_plugin(), KOMA_ANY_WORLD, "the window");
}

static koma_window_view measure(koma_engine *k) {
    const koma_window_settings *settings = &enter(k)->settings;
    double scale = fmax(settings->scale, 1) * fmax(settings->density, 1);
    return koma_window_fit(settings, (int)(settings->width * scale),
                           (int)(settings->height * scale), 1);
}

static const char *clipboard(koma_engine *k) {
    const char *text = enter(k)->clipboard;
    return text ? text : "";
}

static bool copy(koma_engine *k, const char *text) {
    headless *self = enter(k);
    char *copied = koma_text_copy(koma_engine_allocator(k), text);
    if (!copied) return koma_refuse(k, "cannot copy: out of memory");
    koma_free(koma_engine_allocator(k), self->clipboard);
    self->clipboard = copied;
    return true;
}

static void submit(koma_engine *k, const koma_draw_list *list) { (void)k, (void)list; }

static const char *describe(koma_engine *k) {
    (void)k;
    return "headless";
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    static const koma_window window = {KOMA_PROVIDES(koma_window), .measure = measure,
                                       .clipboard = clipboard, .copy = copy};
    // With no `read`, captures go through the engine's rasteriser.
    static const koma_renderer renderer = {KOMA_PROVIDES(koma_renderer), .submit = submit,
                                           .describe = describe, .discards = true};
    headless *self = data;
    koma_window_settings_add(k, &self->settings);
    koma_service_add(k, &window.service);
    koma_service_add(k, &renderer.service);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    koma_free(koma_engine_allocator(k), ((headless *)data)->clipboard);
}

const koma_plugin *koma_headless_plugin(void) {
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "headless",
        .version = KOMA_VERSION,
        .summary = "Runs with no window, and draws only the frames that are captured",
        .priority = -90,
        .flags = KOMA_PLUGIN_MANUAL,
        .data_size = sizeof(headless),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
