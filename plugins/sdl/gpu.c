// Draw lists on the GPU, through SDL's renderer.
#include "platform.h"

#include <string.h>

static SDL_BlendMode compose(SDL_BlendFactor source, SDL_BlendFactor target,
                             SDL_BlendFactor source_alpha, SDL_BlendFactor target_alpha) {
    return SDL_ComposeCustomBlendMode(source, target, SDL_BLENDOPERATION_ADD, source_alpha,
                                      target_alpha, SDL_BLENDOPERATION_ADD);
}

// SDL's own modes are for straight alpha.
static SDL_BlendMode blend_mode(koma_blend_mode mode) {
    const SDL_BlendFactor zero = SDL_BLENDFACTOR_ZERO, one = SDL_BLENDFACTOR_ONE,
                          rest = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    switch (mode) {
    case KOMA_BLEND_NORMAL: return compose(one, rest, one, rest);
    case KOMA_BLEND_ADD: return compose(one, one, zero, one);
    case KOMA_BLEND_MULTIPLY: return compose(SDL_BLENDFACTOR_DST_COLOR, rest, zero, one);
    default: return SDL_BLENDMODE_NONE;
    }
}

static bool is_opengl(SDL_Renderer *renderer) { return strstr(sdl_gpu_name(renderer), "opengl"); }

// OpenGL on the CPU takes several times as long as the engine's rasteriser.
static bool is_emulated(SDL_Renderer *renderer) {
    static const char *const emulators[] = {"llvmpipe", "softpipe",    "SwiftShader",
                                            "Software", "GDI Generic", "Basic Render"};
    if (!is_opengl(renderer)) return false;
    typedef const GLubyte *(APIENTRY * getter)(GLenum);
    getter get_string = (getter)SDL_GL_GetProcAddress("glGetString");
    const char *device = get_string ? (const char *)get_string(GL_RENDERER) : NULL;
    for (size_t i = 0; device && i < KOMA_COUNT(emulators); i++)
        if (strstr(device, emulators[i])) return true;
    return false;
}

static bool make_batch(koma_sdl *self) {
    static const int corners[] = {0, 1, 2, 0, 2, 3};
    self->batch = koma_alloc(koma_engine_allocator(self->k), 1, sizeof *self->batch);
    if (!self->batch) return sdl_ok(SDL_OutOfMemory());
    for (int i = 0; i < QUADS_PER_CALL * 6; i++)
        self->batch->indices[i] = i / 6 * 4 + corners[i % 6];
    return true;
}

void koma_sdl_gpu_set_vsync(koma_sdl *self) {
    self->vsync = self->settings.vsync && sdl_ok(SDL_RenderSetVSync(self->gpu, 1));
    // Where the driver refuses, SDL pretends with a coarse sleep, and the pacer does that better.
    if (self->vsync && is_opengl(self->gpu)) self->vsync = sdl_gl_waits();
    if (!self->vsync) SDL_RenderSetVSync(self->gpu, 0);
}

bool koma_sdl_gpu_open(koma_sdl *self, bool real_only) {
    self->gpu = sdl_create_gpu(self->window);
    if (!self->gpu || (real_only && is_emulated(self->gpu))) return false;
    koma_sdl_gpu_set_vsync(self);
    return sdl_ok(SDL_SetRenderDrawBlendMode(self->gpu, blend_mode(KOMA_BLEND_NORMAL))) &&
           sdl_ok(SDL_SetRenderDrawColor(self->gpu, 0, 0, 0, 255)) && make_batch(self);
}

void koma_sdl_gpu_release(koma_sdl *self, uint32_t slot) {
    if (slot >= self->copies.count) return;
    koma_sdl_copy *copy = &self->copies.items[slot];
    if (copy->texture) SDL_DestroyTexture(copy->texture);
    if (copy->silhouette) SDL_DestroyTexture(copy->silhouette);
    *copy = (koma_sdl_copy){0};
}

void koma_sdl_gpu_release_all(koma_sdl *self) {
    for (uint32_t slot = 0; slot < self->copies.count; slot++) koma_sdl_gpu_release(self, slot);
}

void koma_sdl_gpu_close(koma_sdl *self) {
    koma_sdl_gpu_release_all(self);
    if (self->gpu) SDL_DestroyRenderer(self->gpu);
    koma_free(koma_engine_allocator(self->k), self->copies.items);
    koma_free(koma_engine_allocator(self->k), self->batch);
    self->gpu = NULL;
    self->vsync = false;
    SDL_zero(self->copies);
    self->batch = NULL;
}

static sdl_access access_for(bool is_target) {
    return is_target ? SDL_TEXTUREACCESS_TARGET : SDL_TEXTUREACCESS_STATIC;
}

static SDL_Texture *create_texture(koma_sdl *self, const koma_surface *surface, bool is_target) {
    return SDL_CreateTexture(self->gpu, SDL_PIXELFORMAT_ARGB8888, access_for(is_target),
                             surface->width, surface->height);
}

static bool upload(koma_sdl_copy *copy, const koma_surface *surface) {
    koma_area area = {0, 0, surface->width, surface->height};
    if (copy->revision == surface->base_revision) area = surface->dirty;
    const uint32_t *first = surface->pixels + (ptrdiff_t)area.y * surface->stride + area.x;
    return sdl_ok(SDL_UpdateTexture(copy->texture,
                                    &(SDL_Rect){area.x, area.y, area.width, area.height}, first,
                                    surface->stride * 4));
}

// A renderer that stood in for this one may have been the one told of a slot's change of hands.
static bool fits(SDL_Texture *texture, const koma_surface *surface) {
    return sdl_texture_is(texture, access_for(surface->per_frame), surface->width, surface->height);
}

// The GPU's copy of a surface, brought up to date. Valid until the next call.
static koma_sdl_copy *copy_of(koma_sdl *self, const koma_surface *surface) {
    while (self->copies.count <= surface->slot) {
        koma_sdl_copy *added = koma_array_push(koma_engine_allocator(self->k), &self->copies);
        if (!added) {
            SDL_OutOfMemory();
            return NULL;
        }
        *added = (koma_sdl_copy){0};
    }
    koma_sdl_copy *copy = &self->copies.items[surface->slot];
    if (copy->revision == surface->revision) return copy;
    if (copy->texture && !fits(copy->texture, surface)) koma_sdl_gpu_release(self, surface->slot);
    if (!copy->texture) copy->texture = create_texture(self, surface, surface->per_frame);
    if (!copy->texture || (!surface->per_frame && !upload(copy, surface))) return NULL;
    copy->revision = surface->revision;
    copy->silhouette_is_fresh = false;
    return copy;
}

static bool clear_to(koma_sdl *self, uint8_t level) {
    return sdl_ok(SDL_SetRenderDrawColor(self->gpu, level, level, level, level)) &&
           sdl_ok(SDL_RenderClear(self->gpu));
}

// SDL has no shaders, so this is a second texture: white, multiplied by the first one's alpha.
static bool draw_silhouette(koma_sdl *self, const koma_surface *surface) {
    koma_sdl_copy *copy = copy_of(self, surface);
    if (!copy || copy->silhouette_is_fresh) return copy != NULL;
    if (!copy->silhouette) copy->silhouette = create_texture(self, surface, true);
    const SDL_BlendFactor zero = SDL_BLENDFACTOR_ZERO, alpha = SDL_BLENDFACTOR_SRC_ALPHA;
    copy->silhouette_is_fresh =
        copy->silhouette && sdl_ok(SDL_SetRenderTarget(self->gpu, copy->silhouette)) &&
        sdl_ok(SDL_RenderSetClipRect(self->gpu, NULL)) && clear_to(self, 255) &&
        sdl_ok(SDL_SetTextureBlendMode(copy->texture, compose(zero, alpha, zero, alpha))) &&
        sdl_ok(SDL_RenderCopy(self->gpu, copy->texture, NULL, NULL));
    return copy->silhouette_is_fresh;
}

static void set_filter(SDL_Texture *texture, bool smooth) {
    SDL_ScaleMode wanted = smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest, now;
    if (sdl_ok(SDL_GetTextureScaleMode(texture, &now)) && now != wanted)
        SDL_SetTextureScaleMode(texture, wanted);
}

static bool draw_batch(koma_sdl *self, const koma_batch *batch, const koma_quad *quads) {
    SDL_Texture *texture = NULL;
    if (batch->texture) {
        const koma_sdl_copy *copy = copy_of(self, batch->texture);
        texture = !copy ? NULL : batch->silhouette ? copy->silhouette : copy->texture;
        if (!texture) return false;
        set_filter(texture, batch->texture->smooth);
        SDL_SetTextureBlendMode(texture, blend_mode(batch->blend));
    } else {
        SDL_SetRenderDrawBlendMode(self->gpu, blend_mode(batch->blend));
    }
    koma_area clip = batch->clip;
    SDL_RenderSetClipRect(self->gpu, &(SDL_Rect){clip.x, clip.y, clip.width, clip.height});
    const int stride = sizeof(koma_vertex);
    for (uint32_t done = 0; done < batch->count; done += QUADS_PER_CALL) {
        int count = (int)SDL_min(batch->count - done, QUADS_PER_CALL);
        const koma_vertex *first = quads[batch->first + done].corners;
        int color_stride = stride;
        const sdl_color *colors =
            sdl_colors(&first->color, &color_stride, count * 4, self->batch->colors);
        if (!sdl_ok(SDL_RenderGeometryRaw(self->gpu, texture, &first->at.x, stride, colors,
                                          color_stride, &first->source.x, stride, count * 4,
                                          self->batch->indices, count * 6, sizeof(int))))
            return false;
    }
    return true;
}

// Goes on after a failure, so that one texture too large for the GPU costs only its own sprites.
static bool draw_pass(koma_sdl *self, const koma_pass *pass, const koma_quad *quads) {
    bool complete = true;
    for (size_t i = 0; i < pass->batch_count; i++)
        if (pass->batches[i].silhouette)
            complete &= draw_silhouette(self, pass->batches[i].texture);

    koma_sdl_copy *target = pass->target ? copy_of(self, pass->target) : NULL;
    if (pass->target && !target) return false;
    if (target) target->silhouette_is_fresh = false;
    if (!sdl_ok(SDL_SetRenderTarget(self->gpu, target ? target->texture : NULL))) return false;
    if (pass->clear) complete &= clear_to(self, 0);
    for (size_t i = 0; i < pass->batch_count; i++)
        complete &= draw_batch(self, &pass->batches[i], quads);
    return complete;
}

bool koma_sdl_gpu_submit(koma_sdl *self, const koma_draw_list *list) {
    bool complete = true;
    for (size_t i = 0; i < list->pass_count; i++)
        complete &= draw_pass(self, &list->passes[i], list->quads);
    // The work belongs to this hook, so that presenting is only the wait for the display.
    return sdl_ok(SDL_RenderFlush(self->gpu)) && complete;
}
