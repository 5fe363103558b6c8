// Writes Aseprite files from the format's specification, for tests and benchmarks.
#ifndef TESTS_ASE_WRITER_H
#define TESTS_ASE_WRITER_H

#include <koma/base.h>

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { ASE_LAYER_OPACITY = 1, ASE_GROUP_BLENDING = 2, ASE_LAYER_UUIDS = 4 };
enum { ASE_IMAGE, ASE_GROUP, ASE_TILEMAP };

// The file is whole after every call. Free `bytes.items` with koma_free.
typedef struct ase_writer {
    KOMA_ARRAY(uint8_t) bytes;
    size_t frame, chunk; // where the open ones start
    int frame_count, chunk_count, pixel_size, flags;
} ase_writer;

static inline void ase_patch(ase_writer *out, size_t at, size_t value, int size) {
    for (int i = 0; i < size; i++) out->bytes.items[at + (size_t)i] = (uint8_t)(value >> 8 * i);
}

// NULL `data` writes zeros.
static inline void ase_bytes(ase_writer *out, const void *data, size_t size) {
    if (!koma_array_reserve(NULL, &out->bytes, size) || !out->bytes.items) abort();
    if (data) memcpy(out->bytes.items + out->bytes.count, data, size);
    out->bytes.count += size;
    ase_patch(out, 0, out->bytes.count, 4);
    if (out->frame) ase_patch(out, out->frame, out->bytes.count - out->frame, 4);
    if (out->chunk) ase_patch(out, out->chunk, out->bytes.count - out->chunk, 4);
}

static inline void ase_number(ase_writer *out, int64_t value, int size) {
    ase_bytes(out, NULL, (size_t)size);
    ase_patch(out, out->bytes.count - (size_t)size, (size_t)value, size);
}

static inline void ase_string(ase_writer *out, const char *text) {
    ase_number(out, (int64_t)strlen(text), 2);
    ase_bytes(out, text, strlen(text));
}

static inline void ase_deflate(ase_writer *out, const void *data, size_t size) {
    uLongf packed_size = compressBound((uLong)size);
    Bytef *packed = malloc(packed_size);
    if (!packed || compress(packed, &packed_size, data, (uLong)size) != Z_OK) abort();
    ase_bytes(out, packed, packed_size);
    free(packed);
}

static inline void ase_frame(ase_writer *out, int ms) {
    out->frame = out->chunk = 0;
    size_t start = out->bytes.count;
    ase_bytes(out, NULL, 16);
    out->frame = start;
    out->chunk_count = 0;
    ase_patch(out, start, 16, 4);
    ase_patch(out, start + 4, 0xF1FA, 2);
    ase_patch(out, start + 8, (size_t)ms, 2);
    ase_patch(out, 6, (size_t)++out->frame_count, 2);
}

// Starts a file and its first frame.
static inline ase_writer ase_begin(int width, int height, int bits, int flags, int clear_index) {
    ase_writer out = {.pixel_size = bits / 8, .flags = flags};
    ase_bytes(&out, NULL, 128);
    const int fields[][2] = {{4, 0xA5E0}, {8, width}, {10, height},     {12, bits},
                             {14, flags}, {18, 100},  {28, clear_index}};
    for (size_t i = 0; i < KOMA_COUNT(fields); i++)
        ase_patch(&out, (size_t)fields[i][0], (size_t)fields[i][1], 2);
    ase_frame(&out, 100);
    return out;
}

static inline void ase_chunk(ase_writer *out, int type) {
    size_t start = out->bytes.count;
    out->chunk = 0;
    ase_number(out, 0, 4);
    out->chunk = start;
    ase_number(out, type, 2);
    ase_patch(out, out->frame + 12, (size_t)++out->chunk_count, 4);
}

// Zeroed is a visible, opaque, normal image layer.
typedef struct ase_layer_desc {
    int type, level, mode, clearness;
    bool hidden, background, reference;
} ase_layer_desc;

static inline void ase_layer(ase_writer *out, ase_layer_desc layer) {
    ase_chunk(out, 0x2004);
    ase_number(out, !layer.hidden + 8 * layer.background + 64 * layer.reference, 2);
    ase_number(out, layer.type, 2);
    ase_number(out, layer.level, 2);
    ase_number(out, 0, 4);
    ase_number(out, layer.mode, 2);
    ase_number(out, 255 - layer.clearness, 4);
    ase_string(out, "layer");
    if (layer.type == ASE_TILEMAP) ase_number(out, 0, 4);
    if (out->flags & ASE_LAYER_UUIDS) ase_bytes(out, "0123456789abcdef", 16);
}

typedef struct ase_cel_desc {
    int layer, x, y, z, clearness, width, height;
    const void *pixels; // NULL links to the frame `link`
    int link;
    bool raw, tiles;
} ase_cel_desc;

#define ASE_FLIP_X 0x80000000u
#define ASE_FLIP_Y 0x40000000u
#define ASE_FLIP_DIAGONAL 0x20000000u

// Returns where the pixels start in the file.
static inline size_t ase_cel(ase_writer *out, ase_cel_desc cel) {
    ase_chunk(out, 0x2005);
    ase_number(out, cel.layer, 2);
    ase_number(out, cel.x, 2);
    ase_number(out, cel.y, 2);
    ase_number(out, 255 - cel.clearness, 1);
    ase_number(out, !cel.pixels ? 1 : cel.raw ? 0 : 2 + cel.tiles, 2);
    ase_number(out, cel.z, 2);
    ase_bytes(out, NULL, 5);
    ase_number(out, cel.pixels ? cel.width : cel.link, 2);
    if (!cel.pixels) return 0;
    ase_number(out, cel.height, 2);
    if (cel.tiles) {
        ase_number(out, 32, 2);
        const uint32_t masks[] = {0x1fffffff, ASE_FLIP_X, ASE_FLIP_Y, ASE_FLIP_DIAGONAL};
        ase_bytes(out, masks, sizeof masks);
        ase_bytes(out, NULL, 10);
    }
    size_t start = out->bytes.count;
    size_t size =
        (size_t)cel.width * (size_t)cel.height * (size_t)(cel.tiles ? 4 : out->pixel_size);
    (cel.raw ? ase_bytes : ase_deflate)(out, cel.pixels, size);
    return start;
}

// Colours are 0xAABBGGRR, as pixels are.
static inline void ase_palette(ase_writer *out, int first, int count, const uint32_t *colors) {
    ase_chunk(out, 0x2019);
    ase_number(out, first + count, 4);
    ase_number(out, first, 4);
    ase_number(out, first + count - 1, 4);
    ase_bytes(out, NULL, 8);
    for (int i = 0; i < count; i++) {
        ase_number(out, 0, 2);
        ase_number(out, colors[i], 4);
    }
}

#endif
