// Every direct way to draw sprites with SDL.
#include "scene.h"

#include <SDL.h>

struct peer {
    peer_kind kind;
    const scene *picture;
    SDL_Window *window;
    SDL_Surface *surface;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_Vertex vertices[MAX_SPRITES * 4];
    int indices[MAX_SPRITES * 6];
};

const char *peer_name(peer_kind kind) {
    static const char *const names[] = {"SDL2 blit", "SDL2 RLE blit", "SDL2 software",
                                        "SDL2 GL copy", "SDL2 GL geometry"};
    return names[kind];
}

bool peer_suits(peer_kind kind, const scene_desc *desc) {
    if (desc->on_gpu) return kind >= SDL_GL_COPY;
    if (kind == SDL_BLIT_RLE && desc->tinted) return false;
    return kind != SDL_GL_COPY && (kind >= SDL_SOFTWARE || !desc->rotated);
}

peer *peer_open(peer_kind kind, const scene *picture) {
    peer *self = SDL_calloc(1, sizeof *self);
    if (!self) return NULL;
    self->kind = kind;
    self->picture = picture;
    int side = picture->desc.side;
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    self->window = SDL_CreateWindow(peer_name(kind), 0, 0, WIDTH, HEIGHT, SDL_WINDOW_HIDDEN);
    SDL_Surface *source = SDL_CreateRGBSurfaceWithFormatFrom((void *)picture->pixels, side, side,
                                                             32, side * 4, SDL_PIXELFORMAT_RGBA32);
    self->surface = SDL_ConvertSurfaceFormat(source, SDL_PIXELFORMAT_ARGB8888, 0);
    SDL_FreeSurface(source);
    SDL_SetSurfaceRLE(self->surface, kind == SDL_BLIT_RLE);
    if (kind < SDL_SOFTWARE) return self;

    self->renderer = SDL_CreateRenderer(
        self->window, -1, kind == SDL_SOFTWARE ? SDL_RENDERER_SOFTWARE : SDL_RENDERER_ACCELERATED);
    if (!self->renderer) {
        peer_close(self);
        return NULL;
    }
    self->texture = SDL_CreateTextureFromSurface(self->renderer, self->surface);
    static const int corners[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < MAX_SPRITES * 6; i++) self->indices[i] = i / 6 * 4 + corners[i % 6];
    return self;
}

static void blit(peer *self) {
    const scene *picture = self->picture;
    SDL_Surface *window = SDL_GetWindowSurface(self->window);
    // Faster than SDL_FillRect, whose stores bypass the cache.
    SDL_memset(window->pixels, 0, (size_t)window->pitch * (size_t)window->h);
    for (int i = 0; i < picture->desc.count; i++) {
        koma_vec2 at = picture->sprites[i].at;
        koma_color tint = picture->sprites[i].tint;
        if (picture->desc.tinted) SDL_SetSurfaceColorMod(self->surface, tint.r, tint.g, tint.b);
        SDL_BlitSurface(self->surface, NULL, window, &(SDL_Rect){(int)at.x, (int)at.y, 0, 0});
    }
    SDL_UpdateWindowSurface(self->window);
}

static void copy(peer *self) {
    const scene *picture = self->picture;
    float side = (float)picture->desc.side;
    for (int i = 0; i < picture->desc.count; i++) {
        SDL_FRect place = {picture->sprites[i].at.x, picture->sprites[i].at.y, side, side};
        koma_color tint = picture->sprites[i].tint;
        if (picture->desc.tinted) SDL_SetTextureColorMod(self->texture, tint.r, tint.g, tint.b);
        if (picture->desc.rotated)
            SDL_RenderCopyExF(self->renderer, self->texture, NULL, &place,
                              picture->sprites[i].angle * 360 / KOMA_TAU, &(SDL_FPoint){0, 0},
                              SDL_FLIP_NONE);
        else
            SDL_RenderCopyF(self->renderer, self->texture, NULL, &place);
    }
}

static void geometry(peer *self) {
    static const SDL_FPoint corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const scene *picture = self->picture;
    float side = (float)picture->desc.side;
    int count = picture->desc.count;
    for (int i = 0; i < count; i++) {
        koma_vec2 at = picture->sprites[i].at, edge = {side, 0};
        koma_color tint = picture->sprites[i].tint;
        float angle = picture->sprites[i].angle;
        if (picture->desc.rotated) edge = koma_xy(cosf(angle) * side, sinf(angle) * side);
        for (int j = 0; j < 4; j++) {
            SDL_FPoint c = corners[j];
            self->vertices[i * 4 + j] = (SDL_Vertex){
                {at.x + c.x * edge.x - c.y * edge.y, at.y + c.x * edge.y + c.y * edge.x},
                {tint.r, tint.g, tint.b, tint.a},
                c};
        }
    }
    SDL_RenderGeometry(self->renderer, self->texture, self->vertices, count * 4, self->indices,
                       count * 6);
}

void peer_frame(void *user) {
    peer *self = user;
    if (!self->renderer) {
        blit(self);
        return;
    }
    SDL_RenderClear(self->renderer);
    if (self->kind == SDL_GL_GEOMETRY)
        geometry(self);
    else
        copy(self);
    SDL_RenderPresent(self->renderer);
}

void peer_show(peer *self, bool shown) {
    if (shown)
        SDL_ShowWindow(self->window);
    else
        SDL_HideWindow(self->window);
}

void peer_close(peer *self) {
    if (!self) return;
    if (self->renderer) SDL_DestroyRenderer(self->renderer);
    SDL_FreeSurface(self->surface);
    SDL_DestroyWindow(self->window);
    SDL_free(self);
}
