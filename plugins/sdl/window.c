// The window: opening it, keeping it as the settings say, and telling the loop about its display.
#include "platform.h"

#include <koma/hook.h>
#include <koma/setting.h>

#include <stdio.h>
#include <string.h>

// In SDL's units. Left to us, it is the largest whole multiple that leaves room around the window.
static SDL_Point opening_size(const koma_window_settings *settings) {
    SDL_Point size = {settings->width, settings->height};
    SDL_Rect room;
    double scale = fmax(settings->scale, 1) * sdl_content_scale(NULL);
    if (!settings->scale && sdl_ok(SDL_GetDisplayUsableBounds(sdl_main_display(), &room))) {
        double fit = fmin((double)room.w / size.x, (double)room.h / size.y);
        if (fit < 1)
            scale = fit * 0.9;
        else if (settings->scaling != KOMA_SCALING_NONE)
            scale = fmax(floor(fit * 0.8), 1);
    }
    return (SDL_Point){(int)ceil(size.x * scale), (int)ceil(size.y * scale)};
}

koma_window_view koma_sdl_measure(koma_sdl *self) {
    SDL_Point points, pixels;
    if (!self->window) {
        points = opening_size(&self->settings);
        return koma_window_fit(&self->settings, points.x, points.y, sdl_content_scale(NULL));
    }
    SDL_GetWindowSize(self->window, &points.x, &points.y);
    pixels = points;
    const SDL_Surface *surface = self->gpu ? NULL : SDL_GetWindowSurface(self->window);
    if (surface) pixels = (SDL_Point){surface->w, surface->h};
    if (self->gpu) SDL_GetRendererOutputSize(self->gpu, &pixels.x, &pixels.y);
    float density = points.x > 0 && pixels.x > 0 ? (float)pixels.x / (float)points.x : 1;
    return koma_window_fit(&self->settings, pixels.x, pixels.y,
                           density * sdl_content_scale(self->window));
}

koma_sdl_place koma_sdl_map_point(koma_sdl *self, float x, float y) {
    koma_window_view view = koma_sdl_measure(self);
    SDL_Point points = {view.width, view.height};
    if (self->window) SDL_GetWindowSize(self->window, &points.x, &points.y);
    koma_vec2 pixel = {x * (float)view.width / (float)SDL_max(points.x, 1),
                       y * (float)view.height / (float)SDL_max(points.y, 1)};
    return (koma_sdl_place){koma_window_to_logical(&view, pixel), pixel};
}

static void report_display(koma_sdl *self) {
    koma_display now = {
        .hidden = SDL_GetWindowFlags(self->window) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED),
        .vsync = self->vsync,
        .refresh_hz = sdl_refresh_hz(self->window),
        .id = (uint32_t)SDL_GetWindowDisplayIndex(self->window) + 1,
    };
    koma_sdl_system_display(&now);
    koma_display_set(self->k, now);
}

void koma_sdl_window_event(koma_sdl *self, const SDL_Event *event) {
    if (!self->window) return;
    if (event->type == SDL_RENDER_DEVICE_RESET || event->type == SDL_RENDER_TARGETS_RESET)
        koma_sdl_gpu_release_all(self);
    else if (sdl_window_change(event) || sdl_is_display_event(event))
        report_display(self);
    else
        return;
    koma_redraw(self->k);
}

static void update_title(koma_sdl *self) {
    const koma_setting *game = koma_setting_find(self->k, "game.name");
    const char *name = self->settings.title;
    if (!*name) name = game ? game->text : "komaloop";
    koma_loop_stats stats = koma_loop_measure(self->k);
    long fps = lround(stats.fps), drawn = lround(stats.draw_rate);
    char title[sizeof self->title];
    if (!self->settings.show_fps || !fps)
        snprintf(title, sizeof title, "%s", name);
    else if (fabs(stats.fps - stats.draw_rate) < 1)
        snprintf(title, sizeof title, "%s - %ld FPS", name, fps);
    else
        snprintf(title, sizeof title, "%s - %ld FPS (%ld drawn)", name, fps, drawn);
    self->title_due_ns = koma_now_ns(self->k) + 500 * KOMA_MS;
    if (strcmp(title, self->title) == 0) return;
    memcpy(self->title, title, sizeof title);
    SDL_SetWindowTitle(self->window, title);
}

void koma_sdl_window_close(koma_sdl *self) {
    if (!self->window) return;
    koma_sdl_gpu_close(self);
    SDL_FreeSurface(self->staging);
    SDL_DestroyWindow(self->window);
    self->staging = NULL;
    self->window = NULL;
    self->title[0] = '\0';
    self->has_frame = false;
    koma_display_set(self->k, (koma_display){0});
}

// Hidden, so that nobody sees a window that turns out to have no GPU behind it.
static bool create_window(koma_sdl *self) {
    SDL_Point size = opening_size(&self->settings);
    self->window = sdl_create_window(size, SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE |
                                               SDL_WINDOW_ALLOW_HIGHDPI);
    return self->window != NULL;
}

static bool create_window_and_renderer(koma_sdl *self) {
    int32_t choice = self->settings.renderer;
    if (choice != KOMA_RENDERER_SOFTWARE) {
        if (!create_window(self)) return false;
        if (koma_sdl_gpu_open(self, choice == KOMA_RENDERER_AUTO)) return true;
        if (choice == KOMA_RENDERER_GPU) return false;
        koma_sdl_window_close(self);
    }
    // Left alone, SDL would show our pixels through the emulated OpenGL that we turned down.
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return create_window(self) && SDL_GetWindowSurface(self->window);
}

static void set_fullscreen(koma_sdl *self) {
    if (!sdl_set_fullscreen(self->window, self->settings.fullscreen))
        koma_log(self->k, KOMA_LOG_WARNING, "cannot switch fullscreen: %s", SDL_GetError());
}

static bool open_window(koma_sdl *self) {
    koma_sdl_window_close(self);
    self->applied = self->settings;
    if (!create_window_and_renderer(self)) {
        koma_refuse(self->k, "cannot open a window%s: %s",
                    self->settings.renderer == KOMA_RENDERER_GPU ? " on the GPU" : "",
                    SDL_GetError());
        koma_sdl_window_close(self);
        return false;
    }
    update_title(self);
    if (self->settings.fullscreen) set_fullscreen(self);
    SDL_ShowWindow(self->window);
    koma_sdl_system_window_opened(self);
    report_display(self);
    return true;
}

static void apply_settings(koma_sdl *self) {
    const koma_window_settings *now = &self->settings, old = self->applied;
    self->applied = *now;
    if (now->renderer != old.renderer) {
        // A choice made in the console must not cost the player their game.
        if (open_window(self)) return;
        koma_setting_set(self->k, "window.renderer", "software");
        if (!open_window(self)) koma_fail(self->k, "the window is gone");
        return;
    }
    if (now->width != old.width || now->height != old.height || now->scale != old.scale) {
        SDL_Point size = opening_size(now);
        SDL_SetWindowSize(self->window, size.x, size.y);
    }
    if (now->fullscreen != old.fullscreen) set_fullscreen(self);
    if (now->vsync != old.vsync && self->gpu) {
        koma_sdl_gpu_set_vsync(self);
        report_display(self);
    }
    if (strcmp(now->title, old.title) != 0 || koma_now_ns(self->k) >= self->title_due_ns)
        update_title(self);
}

// Also the first thing that runs when the plugin is started in a running engine.
static void keep_window(koma_engine *k, void *user, void *arg) {
    (void)arg;
    koma_sdl *self = user;
    if (self->window)
        apply_settings(self);
    else if (koma_running(k) && !open_window(self))
        koma_fail(k, "there is no window; use --headless to run without one");
}

void koma_sdl_window_start(koma_sdl *self) {
    koma_hook_add(self->k, KOMA_ON_READY, keep_window, self, -100);
    koma_hook_add(self->k, KOMA_ON_HOST, keep_window, self, 100);
}
