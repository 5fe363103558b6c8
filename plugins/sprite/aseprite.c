// The Aseprite importer: flattens each frame's layers as Aseprite does when it exports.
#include "aseprite.h"

#include <string.h>

// An image that stands for a part of the canvas.
typedef struct surface {
    koma_image image;
    koma_area area;
} surface;

static uint8_t *surface_at(const surface *target, int x, int y) {
    return koma_image_at(&target->image, x - target->area.x, y - target->area.y);
}

// Over nothing, every blend mode is a copy. The first cel therefore skips blending, and where it
// can, is unpacked right into place.
static bool draw_cel(ase_file *file, int frame, const surface *target, const ase_cel *cel,
                     bool is_first) {
    const ase_picture *picture = &file->pictures.items[cel->picture];
    koma_area area = cel->area;
    bool copies = is_first && cel->opacity == 255;
    bool fits = copies && file->pixel_size == 4 && !picture->is_tilemap &&
                area.width == target->area.width && area.width == picture->width &&
                area.height == picture->height;
    const uint8_t *data =
        koma_ase_open_cel(file, cel, frame, fits ? surface_at(target, area.x, area.y) : NULL);
    if (!data) return false;
    for (int y = area.y; y < area.y + area.height; y++) {
        uint8_t *out = surface_at(target, area.x, y);
        const uint8_t *row = koma_ase_cel_row(file, cel, data, y, copies ? out : file->row);
        if (!copies)
            koma_blend_row(out, row, area.width, cel->opacity, file->layers.items[cel->layer].mode);
        else if (row != out)
            memcpy(out, row, (size_t)area.width * 4);
    }
    koma_ase_close_cel(file, cel);
    return true;
}

static bool draw_cels(ase_file *file, int frame, const surface *target, const ase_cel *cels,
                      size_t count, int group);

static bool draw_group(ase_file *file, int frame, const surface *target, const ase_cel *cels,
                       size_t count, int group) {
    const ase_layer *layer = &file->layers.items[group];
    koma_area area = koma_ase_bounds(cels, count);
    surface own = {.area = area};
    bool drawn =
        koma_image_create(&own.image, file->allocator, area.width, area.height, file->error) &&
        draw_cels(file, frame, &own, cels, count, group);
    for (int y = area.y; drawn && y < area.y + area.height; y++)
        koma_blend_row(surface_at(target, area.x, y), surface_at(&own, area.x, y), area.width,
                       layer->opacity, layer->mode);
    koma_image_free(&own.image, file->allocator);
    return drawn;
}

static bool draw_cels(ase_file *file, int frame, const surface *target, const ase_cel *cels,
                      size_t count, int group) {
    for (size_t done = 0, length; done < count; done += length) {
        int child;
        length = koma_ase_run(cels + done, count - done, group, &child);
        bool drawn = file->layers.items[child].is_group
                         ? draw_group(file, frame, target, cels + done, length, child)
                         : draw_cel(file, frame, target, cels + done, done == 0);
        if (!drawn) return false;
    }
    return true;
}

static bool render_frame(ase_file *file, int index) {
    const ase_frame *plan = &file->frames[index];
    if (!plan->cel_count) return true;
    const ase_cel *cels = &file->cels.items[plan->first_cel];
    koma_area area = koma_ase_bounds(cels, plan->cel_count);
    koma_sheet_frame *frame = &file->sheet->frames[index];
    frame->x = area.x;
    frame->y = area.y;
    if (plan->same_as >= 0) {
        frame->image = file->sheet->frames[plan->same_as].image;
        return true;
    }
    return koma_sheet_create_image(file->sheet, &frame->image, area.width, area.height,
                                   file->error) &&
           draw_cels(file, index, &(surface){frame->image, area}, cels, plan->cel_count, ASE_ROOT);
}

static void *zlib_alloc(void *file, unsigned count, unsigned size) {
    return koma_alloc(((ase_file *)file)->allocator, count, size);
}

static void zlib_free(void *file, void *memory) {
    koma_free(((ase_file *)file)->allocator, memory);
}

static bool render(ase_file *file) {
    file->stream = (z_stream){.zalloc = zlib_alloc, .zfree = zlib_free, .opaque = file};
    file->row = koma_alloc(file->allocator, (size_t)file->width, 4);
    if (!file->row || inflateInit(&file->stream) != Z_OK)
        return koma_error_set(file->error, "out of memory");
    bool rendered = true;
    for (int i = 0; rendered && i < file->sheet->frame_count; i++) rendered = render_frame(file, i);
    inflateEnd(&file->stream);
    return rendered;
}

static void free_file(ase_file *file) {
    for (size_t i = 0; i < file->pictures.count; i++)
        koma_free(file->allocator, file->pictures.items[i].data.unpacked);
    for (size_t i = 0; i < file->tilesets.count; i++)
        koma_free(file->allocator, file->tilesets.items[i].pixels.unpacked);
    void *blocks[] = {
        file->frames,     file->layers.items,   file->tilesets.items, file->row,
        file->cels.items, file->pictures.items, file->palettes.items, file->scratch.items};
    for (size_t i = 0; i < KOMA_COUNT(blocks); i++) koma_free(file->allocator, blocks[i]);
}

bool koma_sheet_import_aseprite(koma_sheet *sheet, const koma_sheet_source *source,
                                koma_error *error) {
    koma_error cause = {.message = ""};
    ase_file file = {
        .sheet = sheet, .allocator = &sheet->allocator, .error = &cause, .bytes = source->data};
    bool imported = koma_ase_parse(&file, source->size) && koma_ase_plan(&file) && render(&file);
    free_file(&file);
    return imported || koma_error_set(error, "%s", cause.message);
}
