// Turns an Aseprite cel into rows of RGBA, whatever its colour mode, and be it pixels or tiles.
#include "aseprite.h"
#include "aseprite_cursor.h"

#include <string.h>

static bool inflate_to(ase_file *file, const ase_packed *packed, int frame, uint8_t *out) {
    z_stream *stream = &file->stream;
    inflateReset(stream);
    stream->next_in = file->bytes + packed->offset;
    stream->avail_in = (uInt)packed->size;
    stream->next_out = out;
    stream->avail_out = (uInt)packed->unpacked_size;
    int status = inflate(stream, Z_FINISH);
    if (status == Z_STREAM_END && !stream->avail_out) return true;
    if (status == Z_MEM_ERROR) return koma_error_set(file->error, "out of memory");
    return koma_ase_fail(file, packed->offset, frame, "the compressed pixels are damaged: %s",
                         stream->msg ? stream->msg : "they are not of the stated size");
}

static const uint8_t *unpack(ase_file *file, ase_packed *packed, int frame, bool keep,
                             uint8_t *direct) {
    if (!packed->compressed) return file->bytes + packed->offset;
    if (packed->unpacked) return packed->unpacked;
    size_t size = (size_t)packed->unpacked_size;
    uint8_t *out = direct;
    if (keep)
        out = packed->unpacked = koma_alloc(file->allocator, size, 1);
    else if (!out && koma_array_reserve(file->allocator, &file->scratch, size))
        out = file->scratch.items;
    if (!out) koma_error_set(file->error, "out of memory");
    return out && inflate_to(file, packed, frame, out) ? out : NULL;
}

static ase_tileset *tileset_of(const ase_file *file, const ase_cel *cel) {
    return &file->tilesets.items[file->layers.items[cel->layer].tileset];
}

const uint8_t *koma_ase_open_cel(ase_file *file, const ase_cel *cel, int frame, uint8_t *direct) {
    ase_picture *picture = &file->pictures.items[cel->picture];
    if (file->pixel_size == 1) {
        file->colors = file->palettes.items[file->frames[frame].palette];
        if (!file->layers.items[cel->layer].is_background)
            memset(file->colors.colors[file->clear_index], 0, 4);
    }
    if (picture->is_tilemap && !unpack(file, &tileset_of(file, cel)->pixels, frame, true, NULL))
        return NULL;
    return unpack(file, &picture->data, frame, picture->data.uses > 1, direct);
}

void koma_ase_close_cel(ase_file *file, const ase_cel *cel) {
    ase_packed *packed = &file->pictures.items[cel->picture].data;
    if (--packed->uses) return;
    koma_free(file->allocator, packed->unpacked);
    packed->unpacked = NULL;
}

// `step` is the distance in bytes from one source pixel to the next, which a flip makes negative.
static void convert(const ase_file *file, uint8_t *restrict out, const uint8_t *restrict in,
                    ptrdiff_t step, int count) {
    if (file->pixel_size == 1) {
#pragma GCC unroll 4
        for (ptrdiff_t i = 0; i < count; i++)
            memcpy(out + i * 4, file->colors.colors[in[i * step]], 4);
    } else if (file->pixel_size == 2) {
        for (ptrdiff_t i = 0; i < count; i++) {
            uint32_t pixel = in[i * step] * 0x010101u | (uint32_t)in[i * step + 1] << 24;
            memcpy(out + i * 4, &pixel, 4);
        }
    } else if (step == 4) {
        memcpy(out, in, (size_t)count * 4);
    } else {
        for (ptrdiff_t i = 0; i < count; i++) memcpy(out + i * 4, in + i * step, 4);
    }
}

// Converts `count` pixels of a tile as it is shown, from `x`, `y` rightwards.
static void convert_tile(const ase_file *file, const ase_cel *cel, uint32_t tile, int x, int y,
                         int count, uint8_t *out) {
    const ase_picture *map = &file->pictures.items[cel->picture];
    const ase_tileset *tileset = tileset_of(file, cel);
    uint32_t id = tile & map->id_mask;
    if (id >= tileset->count || (!id && tileset->zero_is_empty)) {
        memset(out, 0, (size_t)count * 4);
        return;
    }
    ptrdiff_t size = file->pixel_size, row = size * tileset->width;
    const uint8_t *pixels = tileset->pixels.unpacked + row * tileset->height * (ptrdiff_t)id;
    int direction = tile & map->x_flip_mask ? -1 : 1;
    if (direction < 0) x = tileset->width - 1 - x;
    if (tile & map->y_flip_mask) y = tileset->height - 1 - y;
    if (!(tile & map->diagonal_mask)) {
        convert(file, out, pixels + y * row + x * size, direction * size, count);
        return;
    }
    // With its axes swapped, a tile that is not square leaves a part of its cell clear.
    memset(out, 0, (size_t)count * 4);
    for (ptrdiff_t i = 0; i < count && y < tileset->width; i++, x += direction)
        if (x < tileset->height) convert(file, out + i * 4, pixels + x * row + y * size, size, 1);
}

static void convert_tiles(const ase_file *file, const ase_cel *cel, const uint8_t *tiles, int x,
                          int y, uint8_t *out) {
    const ase_picture *map = &file->pictures.items[cel->picture];
    const ase_tileset *tileset = tileset_of(file, cel);
    tiles += ((ptrdiff_t)(y / tileset->height) * map->width + x / tileset->width) * map->tile_size;
    x %= tileset->width;
    y %= tileset->height;
    for (int left = cel->area.width; left; tiles += map->tile_size, x = 0) {
        int count = tileset->width - x < left ? tileset->width - x : left;
        convert_tile(file, cel, little_endian(tiles, map->tile_size), x, y, count, out);
        out += (ptrdiff_t)count * 4;
        left -= count;
    }
}

const uint8_t *koma_ase_cel_row(const ase_file *file, const ase_cel *cel, const uint8_t *data,
                                int y, uint8_t *room) {
    const ase_picture *picture = &file->pictures.items[cel->picture];
    int x = cel->area.x - cel->x;
    y -= cel->y;
    if (picture->is_tilemap) {
        convert_tiles(file, cel, data, x, y, room);
        return room;
    }
    data += ((ptrdiff_t)y * picture->width + x) * file->pixel_size;
    if (file->pixel_size == 4) return data;
    convert(file, room, data, file->pixel_size, cel->area.width);
    return room;
}
