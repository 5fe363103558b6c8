// Small pictures of frames. A sprite that is simply drawn small loses most of its pixels and turns
// to noise, so each is averaged down once and kept.
#include "editor.h"

enum { LARGEST_ZOOM = 4 };

void art_forget(editor *e) {
    thumbnails *cache = &e->thumbnails;
    koma_free(koma_engine_allocator(e->k), cache->bounds);
    cache->bounds = NULL;
    for (size_t i = 0; i < THUMBNAIL_SLOTS; i++) cache->slots[i].zoom = 0;
    cache->sprite = e->doc.sprite;
}

koma_rect art_bounds(editor *e, int image) {
    thumbnails *cache = &e->thumbnails;
    const koma_sheet *sheet = e->doc.sheet;
    if (cache->sprite.id != e->doc.sprite.id) art_forget(e);
    if (!cache->bounds)
        cache->bounds =
            koma_alloc(e->doc.allocator, (size_t)sheet->frame_count, sizeof *cache->bounds);
    if (!cache->bounds || image >= sheet->frame_count) return (koma_rect){0};
    koma_rect *bounds = &cache->bounds[image];
    if (bounds->h > 0) return *bounds;
    const koma_sheet_frame *art = &sheet->frames[image];
    koma_area area =
        koma_image_bounds(&art->image, (koma_area){0, 0, art->image.width, art->image.height});
    // A clear picture has no width, and a height only to show that it has been measured.
    *bounds = koma_xywh((float)(art->x + area.x), (float)(art->y + area.y), (float)area.width,
                        koma_max((float)area.height, 1));
    return *bounds;
}

// The mean of the pixels under `cover`, each by its share of it and its alpha.
static void average(const koma_image *image, koma_rect cover, uint8_t *to) {
    float sums[4] = {0}, right = cover.x + cover.w, bottom = cover.y + cover.h;
    for (int y = (int)cover.y; y < image->height && (float)y < bottom; y++) {
        float height = koma_min((float)y + 1, bottom) - koma_max((float)y, cover.y);
        for (int x = (int)cover.x; x < image->width && (float)x < right; x++) {
            const uint8_t *pixel = koma_image_at(image, x, y);
            float weight = (koma_min((float)x + 1, right) - koma_max((float)x, cover.x)) * height *
                           (float)pixel[3];
            for (int channel = 0; channel < 3; channel++)
                sums[channel] += weight * (float)pixel[channel];
            sums[3] += weight;
        }
    }
    for (int channel = 0; channel < 3 && sums[3] > 0; channel++)
        to[channel] = (uint8_t)(sums[channel] / sums[3]);
    to[3] = (uint8_t)koma_min(sums[3] / (cover.w * cover.h) + 0.5f, 255);
}

static koma_texture shrink(editor *e, int image, float zoom, const char *name) {
    const koma_sheet_frame *art = &e->doc.sheet->frames[image];
    koma_rect bounds = art_bounds(e, image);
    koma_image small;
    if (!koma_image_create(&small, e->doc.allocator, (int)ceilf(bounds.w * zoom),
                           (int)ceilf(bounds.h * zoom), NULL))
        return (koma_texture){0};
    for (int y = 0; y < small.height; y++)
        for (int x = 0; x < small.width; x++)
            average(&art->image,
                    koma_xywh(bounds.x - (float)art->x + (float)x / zoom,
                              bounds.y - (float)art->y + (float)y / zoom, 1 / zoom, 1 / zoom),
                    koma_image_at(&small, x, y));
    koma_texture texture = koma_texture_create(e->k, &(koma_texture_desc){.name = name,
                                                                          .width = small.width,
                                                                          .height = small.height,
                                                                          .pixels = small.pixels});
    koma_image_free(&small, e->doc.allocator);
    return texture;
}

// One that is not there takes the place of the one that was drawn longest ago.
static koma_texture shrunk(editor *e, int image, float zoom) {
    thumbnails *cache = &e->thumbnails;
    size_t at = 0, oldest = 0;
    for (; at < THUMBNAIL_SLOTS; at++) {
        if (cache->slots[at].image == image && cache->slots[at].zoom == zoom) break;
        if (cache->slots[at].used < cache->slots[oldest].used) oldest = at;
    }
    if (at == THUMBNAIL_SLOTS) {
        at = oldest;
        koma_path name = koma_path_format("editor/thumbnail %d", (int)at);
        cache->slots[at] = (thumbnail){image, zoom, shrink(e, image, zoom, name.text), 0};
    }
    cache->slots[at].used = ++cache->uses;
    return cache->slots[at].texture;
}

void art_thumbnail(editor *e, int image, koma_rect bounds, koma_rect rect, bool flip, float fade) {
    koma_rect own = art_bounds(e, image);
    if (own.w <= 0 || rect.w < 4 || rect.h < 4) return;
    float scale = koma_ui_scale(e->ui);
    float zoom = scale * koma_min(koma_min(rect.w / bounds.w, rect.h / bounds.h), LARGEST_ZOOM);
    koma_vec2 middle = koma_rect_center(bounds), at = koma_rect_center(rect);
    // Pixel art keeps its shape only at whole multiples, which is worth a little overflow.
    if (zoom > 0.95f) {
        zoom = koma_max(floorf(zoom + 0.1f), 1);
        art_draw(e, e->doc.sprite, image, koma_xy(floorf(middle.x), floorf(middle.y)), at,
                 (koma_sprite_style){.scale = {flip ? -zoom : zoom, zoom}, .fade = fade});
        return;
    }
    // In steps, so that dragging a frame wider does not make a new picture for every pixel.
    zoom = 8 / ceilf(8 / zoom);
    koma_texture texture = shrunk(e, image, zoom);
    if (!texture.key) return;
    koma_vec2 origin = {roundf((middle.x - own.x) * zoom), roundf((middle.y - own.y) * zoom)};
    koma_draw_sprite(
        e->k, texture, koma_vec2_scale(at, scale),
        &(koma_sprite_style){.origin = origin, .scale = {flip ? -1 : 1, 1}, .fade = fade});
}

// The middle of a clip says more about it than its start, which is often the idle pose.
static int typical_image(const editor *e, int clip) {
    return document_lap(&e->doc, clip)[e->doc.def->clips[clip].frames.count / 2].image;
}

void art_clip_thumbnail(editor *e, int clip, koma_rect rect, bool flip, float fade) {
    int image = typical_image(e, clip);
    // Clips of about the first one's size take its zoom, or a pixel more could halve theirs.
    koma_rect own = art_bounds(e, image), first = art_bounds(e, typical_image(e, 0));
    float ratio = koma_max(own.w, own.h) / koma_max(koma_max(first.w, first.h), 1);
    if (first.w > 0 && ratio > 0.6f && ratio < 1.2f)
        own = koma_rect_around(koma_rect_center(own), koma_xy(first.w, first.h));
    art_thumbnail(e, image, own, rect, flip, fade);
}
