// The renderer service: the GPU where there is one, and otherwise the engine's rasteriser, straight
// into the window's pixels.
#include "platform.h"

#include <koma/hook.h>

// What the rasteriser draws on: the window itself, if its pixels are laid out as ours.
static SDL_Surface *software_surface(koma_sdl *self) {
    SDL_Surface *window = SDL_GetWindowSurface(self->window);
    if (!window || window->format->format == SDL_PIXELFORMAT_RGB888) return window;
    if (!self->staging || self->staging->w != window->w || self->staging->h != window->h) {
        SDL_FreeSurface(self->staging);
        self->staging =
            SDL_CreateRGBSurfaceWithFormat(0, window->w, window->h, 32, SDL_PIXELFORMAT_RGB888);
    }
    return self->staging;
}

static bool submit_software(koma_sdl *self, const koma_draw_list *list) {
    SDL_Surface *surface = software_surface(self);
    if (!surface) return false;
    if (surface->w < list->width || surface->h < list->height)
        return SDL_SetError("the window shrank during the frame") == 0;
    koma_raster_list(list, &(koma_surface){.pixels = surface->pixels,
                                           .width = list->width,
                                           .height = list->height,
                                           .stride = surface->pitch / 4});
    return surface != self->staging ||
           SDL_BlitSurface(surface, NULL, SDL_GetWindowSurface(self->window), NULL) == 0;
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
    int pitch = to->stride * 4, status = -1;
    const SDL_Surface *from = self->gpu ? NULL : software_surface(self);
    if (self->gpu)
        status = SDL_RenderReadPixels(self->gpu, &(SDL_Rect){0, 0, to->width, to->height},
                                      SDL_PIXELFORMAT_ARGB8888, to->pixels, pitch);
    else if (from && from->w >= to->width && from->h >= to->height)
        status = SDL_ConvertPixels(to->width, to->height, from->format->format, from->pixels,
                                   from->pitch, from->format->format, to->pixels, pitch);
    return status == 0 || koma_refuse(k, "cannot capture the frame: %s", SDL_GetError());
}

static void release(koma_engine *k, uint32_t slot) {
    koma_sdl_gpu_release(koma_sdl_enter(k), slot);
}

static const char *describe(koma_engine *k) {
    const koma_sdl *self = koma_sdl_enter(k);
    SDL_RendererInfo info;
    return self->gpu && SDL_GetRendererInfo(self->gpu, &info) == 0 ? info.name : "software";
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
