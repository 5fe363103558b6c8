// The renderer service: the GPU where there is one, and otherwise the engine's rasteriser, straight
// into the window's pixels.
#include "platform.h"

#include <koma/hook.h>

// What the rasteriser draws on: the window itself, if its pixels are laid out as ours.
static SDL_Surface *software_surface(koma_sdl *self) {
    SDL_Surface *window = SDL_GetWindowSurface(self->window);
    if (!window || sdl_surface_format(window) == SDL_PIXELFORMAT_RGB888) return window;
    if (!self->staging || self->staging->w != window->w || self->staging->h != window->h) {
        SDL_FreeSurface(self->staging);
        self->staging = sdl_create_surface(window->w, window->h, SDL_PIXELFORMAT_RGB888);
    }
    return self->staging;
}

static bool submit_software(koma_sdl *self, const koma_draw_list *list) {
    SDL_Surface *surface = software_surface(self);
    if (!surface) return false;
    if (surface->w < list->width || surface->h < list->height)
        return sdl_ok(SDL_SetError("the window shrank during the frame"));
    koma_raster_list(list, &(koma_surface){.pixels = surface->pixels,
                                           .width = list->width,
                                           .height = list->height,
                                           .stride = surface->pitch / 4});
    return surface != self->staging ||
           sdl_ok(SDL_BlitSurface(surface, NULL, SDL_GetWindowSurface(self->window), NULL));
}

static void submit(koma_engine *k, const koma_draw_list *list) {
    koma_sdl *self = koma_sdl_enter(k);
    if (!self->window) return;
    self->has_frame = true;
    if (!(self->gpu ? koma_sdl_gpu_submit(self, list) : submit_software(self, list)))
        koma_misuse(k, "cannot draw all of the frame: %s", SDL_GetError());
}

static bool read_frame(koma_engine *k, const koma_surface *to) {
    koma_sdl *self = koma_sdl_enter(k);
    if (!self->has_frame) return koma_refuse(k, "cannot capture the frame: no window is open yet");
    int pitch = to->stride * 4;
    bool read = false;
    const SDL_Surface *from = self->gpu ? NULL : software_surface(self);
    if (self->gpu)
        read =
            sdl_read_pixels(self->gpu, (SDL_Rect){0, 0, to->width, to->height}, to->pixels, pitch);
    else if (from && from->w >= to->width && from->h >= to->height)
        read = sdl_ok(SDL_ConvertPixels(to->width, to->height, SDL_PIXELFORMAT_RGB888, from->pixels,
                                        from->pitch, SDL_PIXELFORMAT_RGB888, to->pixels, pitch));
    return read || koma_refuse(k, "cannot capture the frame: %s", SDL_GetError());
}

static void release(koma_engine *k, uint32_t slot) {
    koma_sdl_gpu_release(koma_sdl_enter(k), slot);
}

static const char *describe(koma_engine *k) {
    const koma_sdl *self = koma_sdl_enter(k);
    return self->gpu ? sdl_gpu_name(self->gpu) : "software";
}

static void on_present(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    koma_sdl *self = user;
    if (!self->window) return;
    if (!self->gpu) {
        SDL_UpdateWindowSurface(self->window);
    } else {
        if (!self->has_frame) SDL_RenderClear(self->gpu);
        SDL_RenderPresent(self->gpu);
    }
    self->has_frame = false;
}

void koma_sdl_renderer_start(koma_sdl *self) {
    static const koma_renderer renderer = {KOMA_PROVIDES(koma_renderer), .submit = submit,
                                           .read = read_frame, .release = release,
                                           .describe = describe};
    koma_service_add(self->k, &renderer.service);
    koma_hook_add(self->k, KOMA_ON_PRESENT, on_present, self, 0);
}
