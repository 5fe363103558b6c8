// An Aseprite file, indexed but with its pixels still packed. Reading one takes three steps, so
// that its size is known before any pixel is allocated: parse, plan, render.
#ifndef SPRITE_ASEPRITE_H
#define SPRITE_ASEPRITE_H

#include "blend.h"
#include "import.h"

#define ZLIB_CONST
#include <zlib.h>

enum { ASE_ROOT = -1 };

// A stretch of the file that holds pixels or tile numbers.
typedef struct ase_packed {
    size_t offset, size;
    bool compressed;
    int64_t unpacked_size;
    uint8_t *unpacked; // kept here while several uses remain
    int64_t uses;
} ase_packed;

typedef struct ase_layer {
    bool is_group, is_background;
    bool is_shown; // it and all its groups are visible, and it is no reference layer
    blend_mode mode;
    int opacity;
    uint32_t tileset;
    // Groups count here only where the file asks for them to be blended as a whole.
    int parent, depth, position;
    int child_count;
} ase_layer;

typedef struct ase_tileset {
    uint32_t count;
    int width, height; // of one tile; they are stacked in a column
    bool is_defined, is_embedded, zero_is_empty;
    ase_packed pixels;
} ase_tileset;

// What one or more linked cels show.
typedef struct ase_picture {
    int frame;         // the one that holds it
    int width, height; // in tiles for a tilemap
    bool is_tilemap;
    int tile_size; // in bytes
    uint32_t id_mask, x_flip_mask, y_flip_mask, diagonal_mask;
    ase_packed data;
} ase_picture;

typedef struct ase_cel {
    const struct ase_file *file; // for qsort, which passes no context
    size_t offset;
    int layer, x, y, opacity, z;
    int picture; // -1 until its link is followed
    int linked_frame;
    koma_area area; // the part of the canvas that it covers
} ase_cel;

typedef struct ase_frame {
    size_t first_cel, cel_count;
    size_t palette;
    int same_as; // an earlier frame that looks the same, or -1
} ase_frame;

typedef struct ase_palette {
    uint8_t colors[256][4];
} ase_palette;

typedef struct ase_file {
    koma_sheet *sheet;
    const koma_allocator *allocator;
    koma_error *error;
    const uint8_t *bytes;

    int width, height;
    int pixel_size; // 4 for RGBA, 2 for grey and alpha, 1 for indexed
    int clear_index;
    ase_frame *frames;
    KOMA_ARRAY(ase_layer) layers;
    KOMA_ARRAY(ase_tileset) tilesets; // by id
    KOMA_ARRAY(ase_picture) pictures;
    KOMA_ARRAY(ase_cel) cels; // after planning: only those that show, in drawing order
    KOMA_ARRAY(ase_palette) palettes;

    z_stream stream;
    KOMA_ARRAY(uint8_t) scratch; // a picture that is used once
    uint8_t *row;                // one row of the canvas
    ase_palette colors;          // the palette of the cel being read
} ase_file;

// Reads the chunks. Durations, clips and slices go straight to the sheet.
bool koma_ase_parse(ase_file *file, size_t size);
// Follows links, drops and sorts cels, and refuses a file that needs too much memory or time.
bool koma_ase_plan(ase_file *file);

// Of `count` sorted cels inside `group`, how many at the front are in the same child of it.
size_t koma_ase_run(const ase_cel *cels, size_t count, int group, int *child);
koma_area koma_ase_bounds(const ase_cel *cels, size_t count);

// Unpacks a cel, until the next call. `direct` may be memory of just its size to unpack into.
const uint8_t *koma_ase_open_cel(ase_file *file, const ase_cel *cel, int frame, uint8_t *direct);
// Row `y` of the canvas within the cel's area, as RGBA: in `data` if it is so already, else `room`.
const uint8_t *koma_ase_cel_row(const ase_file *file, const ase_cel *cel, const uint8_t *data,
                                int y, uint8_t *room);
void koma_ase_close_cel(ase_file *file, const ase_cel *cel);

// Sets the error, with its place in front, and returns false.
bool koma_ase_fail(const ase_file *file, size_t offset, int frame, const char *format, ...)
    KOMA_PRINTF(4, 5);

#endif
