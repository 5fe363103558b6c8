// The renderer: the service that turns a frame's draw list into pixels. Games never need it.
//
// By the time a list gets here, cameras, layers, text, shapes and the window's scaling have all
// become quads. Every picture keeps its pixels in memory and a renderer only caches them, so one
// can be replaced, or lose its device, between any two frames. Everything here is for the host.
#ifndef KOMA_RENDERER_H
#define KOMA_RENDERER_H

#include <koma/draw.h>
#include <koma/service.h>

KOMA_BEGIN_C

// A texture, as a renderer sees it.
typedef struct koma_surface {
    uint32_t *pixels; // 0xAARRGGBB with premultiplied alpha, in rows from the top
    int width, height;
    int stride; // pixels from one row to the next; drawing may overwrite any gap
    bool smooth;
    bool cutout;    // every pixel is known to be either opaque or zero
    bool per_frame; // a pass of the same list draws it; `pixels` is only room to do that in

    uint32_t slot; // small, and unique among an engine's surfaces: an index for a cache
    // A copy made at `revision` is up to date, and one made at `base_revision` lacks only `dirty`.
    // No revision is 0, or is ever used twice in an engine.
    uint64_t revision, base_revision;
    koma_area dirty;
} koma_surface;

// The triangles 0 1 2 and 0 2 3. Here `color` is premultiplied, and `source` runs from 0 to 1.
typedef struct koma_quad {
    koma_vertex corners[4];
} koma_quad;

// A run of the list's quads that are drawn alike.
typedef struct koma_batch {
    const koma_surface *texture; // or NULL for plain colour
    bool silhouette;             // takes the texture's alpha alone, as if its colours were white
    koma_blend_mode blend;       // ADD and MULTIPLY leave the target's alpha as it is
    koma_area clip;              // within the target, and never empty
    uint32_t first, count;
} koma_batch;

typedef struct koma_pass {
    const koma_surface *target; // a per-frame surface, or NULL for the window
    bool clear;                 // first, to transparent black
    const koma_batch *batches;
    size_t batch_count;
} koma_pass;

// Valid during the call that receives it. The last pass, and only that, draws all of the window.
typedef struct koma_draw_list {
    int width, height; // of the window, in pixels
    const koma_pass *passes;
    size_t pass_count;
    const koma_quad *quads;
    size_t quad_count;
} koma_draw_list;

typedef struct koma_renderer {
    koma_service service;
    // Draws a frame, during KOMA_ON_RENDER. Waiting for the display belongs in KOMA_ON_PRESENT.
    void (*submit)(koma_engine *k, const koma_draw_list *list);
    // Right after `submit`, copies the frame into `to`, which has the list's size. It fails by
    // koma_refuse. Without it, captures are drawn by koma_raster_list.
    bool (*read)(koma_engine *k, const koma_surface *to);
    // Optional: the surface in this slot is gone, so any copy of it can go too.
    void (*release)(koma_engine *k, uint32_t slot);
    // A word for people, such as "opengl" or "software".
    const char *(*describe)(koma_engine *k);
    // `submit` does nothing with its list, so a run that nothing paces may hand it an empty one.
    bool discards;
} koma_renderer;

#define koma_renderer_name "renderer"
#define koma_renderer_version 1

// The engine's own rasteriser: draws a list into the pixels of `window`. It allocates nothing.
KOMA_API void koma_raster_list(const koma_draw_list *list, const koma_surface *window);

KOMA_END_C

#endif
