// Packs a sheet's frames into a few textures, so that drawing them needs few batches.
#include "loaded.h"

#include <stdlib.h>

#define STB_RECT_PACK_IMPLEMENTATION
#define STBRP_STATIC
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_rect_pack.h>

// Every GPU takes a page of this size. Only a frame that is larger by itself makes a larger one.
enum { PAGE_SIDE = 2048 };
// Clear pixels between frames keep a neighbour from showing at a scaled or turned edge.
enum { GAP = 1 };

typedef struct packer {
    koma_engine *k;
    sprite_atlas *atlas;
    const koma_sheet *sheet;
    bool smooth;
    stbrp_rect *waiting; // `id` is the frame
    int waiting_count;
    stbrp_node nodes[PAGE_SIDE + GAP];
} packer;

static koma_area stored_part(const koma_sheet_frame *frame, koma_area visible) {
    return (koma_area){visible.x - frame->x, visible.y - frame->y, visible.width, visible.height};
}

static koma_area visible_part(const koma_sheet_frame *frame) {
    koma_area full = {0, 0, frame->width, frame->height};
    koma_area bounds = koma_image_bounds(&frame->image, stored_part(frame, full));
    return (koma_area){bounds.x + frame->x, bounds.y + frame->y, bounds.width, bounds.height};
}

// An update takes rows with no gaps between them, so a piece trimmed at the sides goes row by row.
static void upload(koma_engine *k, koma_texture texture, const atlas_piece *piece,
                   const koma_sheet_frame *frame) {
    koma_area part = stored_part(frame, piece->visible);
    int rows = part.width == frame->image.width ? part.height : 1;
    for (int y = 0; y < part.height; y += rows)
        koma_texture_update(k, texture, (koma_area){piece->x, piece->y + y, part.width, rows},
                            koma_image_at(&frame->image, part.x, part.y + y));
}

// Makes one page of the frames in `rects` that were packed.
static bool add_page(packer *self, const stbrp_rect *rects, int count) {
    koma_engine *k = self->k;
    int width = 0, height = 0;
    for (const stbrp_rect *rect = rects; rect < rects + count; rect++) {
        if (rect->was_packed && rect->x + rect->w - GAP > width) width = rect->x + rect->w - GAP;
        if (rect->was_packed && rect->y + rect->h - GAP > height) height = rect->y + rect->h - GAP;
    }
    if (!koma_array_reserve(koma_engine_allocator(k), &self->atlas->pages, 1u))
        return koma_refuse(k, "out of memory for an atlas");
    koma_texture texture = koma_texture_create(
        k, &(koma_texture_desc){.width = width, .height = height, .smooth = self->smooth});
    if (!texture.key) return false;
    int page = (int)self->atlas->pages.count++;
    self->atlas->pages.items[page] = texture;

    for (const stbrp_rect *rect = rects; rect < rects + count; rect++) {
        if (!rect->was_packed) continue;
        atlas_piece *piece = &self->atlas->pieces[rect->id];
        *piece = (atlas_piece){piece->visible, page, rect->x, rect->y};
        upload(k, texture, piece, &self->sheet->frames[rect->id]);
    }
    return true;
}

// About square, so that a small sheet makes a small page.
static int page_width(const packer *self) {
    double area = 0;
    int width = 0;
    for (int i = 0; i < self->waiting_count; i++) {
        area += (double)self->waiting[i].w * self->waiting[i].h;
        if (self->waiting[i].w > width) width = self->waiting[i].w;
    }
    return (int)fmin(fmax(sqrt(area * 1.25), width), PAGE_SIDE + GAP);
}

static bool pack_waiting(packer *self) {
    while (self->waiting_count) {
        stbrp_context context;
        int width = page_width(self);
        stbrp_init_target(&context, width, PAGE_SIDE + GAP, self->nodes, width);
        stbrp_pack_rects(&context, self->waiting, self->waiting_count);
        if (!add_page(self, self->waiting, self->waiting_count)) return false;
        int left = 0;
        for (int i = 0; i < self->waiting_count; i++)
            if (!self->waiting[i].was_packed) self->waiting[left++] = self->waiting[i];
        self->waiting_count = left;
    }
    return true;
}

static bool looks_alike(const koma_sheet_frame *a, const koma_sheet_frame *b) {
    return a->image.pixels == b->image.pixels && a->image.width == b->image.width &&
           a->image.height == b->image.height && a->x == b->x && a->y == b->y &&
           a->width == b->width && a->height == b->height;
}

static int compare_pixels(const void *left, const void *right) {
    const koma_sheet_frame *a = *(const koma_sheet_frame *const *)left;
    const koma_sheet_frame *b = *(const koma_sheet_frame *const *)right;
    if (a->image.pixels == b->image.pixels) return (int)(a - b);
    return (uintptr_t)a->image.pixels < (uintptr_t)b->image.pixels ? -1 : 1;
}

// Points each frame at the first one that shares its picture, so that the two share a piece too.
static int *find_originals(const koma_sheet *sheet, const koma_allocator *allocator) {
    size_t count = (size_t)sheet->frame_count;
    const koma_sheet_frame **sorted = koma_alloc(allocator, count, sizeof *sorted);
    int *originals = sorted ? koma_alloc(allocator, count, sizeof *originals) : NULL;
    if (originals) {
        for (size_t i = 0; i < count; i++) sorted[i] = &sheet->frames[i];
        qsort(sorted, count, sizeof *sorted, compare_pixels);
        for (size_t i = 0, first = 0; i < count; i++) {
            if (!looks_alike(sorted[first], sorted[i])) first = i;
            originals[sorted[i] - sheet->frames] = (int)(sorted[first] - sheet->frames);
        }
    }
    koma_free(allocator, sorted);
    return originals;
}

static bool pack(packer *self, const int *originals) {
    atlas_piece *pieces = self->atlas->pieces;
    for (int i = 0; i < self->sheet->frame_count; i++) {
        if (originals[i] != i) continue;
        koma_area visible = pieces[i].visible = visible_part(&self->sheet->frames[i]);
        stbrp_rect rect = {
            .id = i, .w = visible.width + GAP, .h = visible.height + GAP, .was_packed = 1};
        if (visible.width > PAGE_SIDE || visible.height > PAGE_SIDE) {
            if (!add_page(self, &rect, 1)) return false;
        } else if (visible.width) {
            self->waiting[self->waiting_count++] = rect;
        }
    }
    if (!pack_waiting(self)) return false;
    for (int i = 0; i < self->sheet->frame_count; i++) pieces[i] = pieces[originals[i]];
    return true;
}

bool koma_sprite_atlas_create(koma_engine *k, sprite_atlas *atlas, const koma_sheet *sheet,
                              bool smooth) {
    const koma_allocator *allocator = koma_engine_allocator(k);
    size_t count = (size_t)sheet->frame_count;
    atlas->pieces = koma_alloc(allocator, count, sizeof *atlas->pieces);
    packer *self = koma_alloc(allocator, 1, sizeof *self);
    stbrp_rect *waiting = koma_alloc(allocator, count, sizeof *waiting);
    int *originals = find_originals(sheet, allocator);
    bool packed;
    if (atlas->pieces && self && waiting && originals) {
        *self =
            (packer){.k = k, .atlas = atlas, .sheet = sheet, .smooth = smooth, .waiting = waiting};
        packed = pack(self, originals);
    } else {
        packed = koma_refuse(k, "out of memory for an atlas");
    }
    koma_free(allocator, originals);
    koma_free(allocator, waiting);
    koma_free(allocator, self);
    return packed;
}

void koma_sprite_atlas_free(koma_engine *k, sprite_atlas *atlas) {
    for (size_t i = 0; i < atlas->pages.count && koma_plugin_find(k, "draw"); i++)
        koma_texture_free(k, atlas->pages.items[i]);
    koma_free(koma_engine_allocator(k), atlas->pages.items);
    koma_free(koma_engine_allocator(k), atlas->pieces);
    *atlas = (sprite_atlas){0};
}
