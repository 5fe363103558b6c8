// What the sprite tests share.
#ifndef TESTS_SPRITE_SUPPORT_H
#define TESTS_SPRITE_SUPPORT_H

#include "ase_writer.h"
#include "rig.h"
#include "scratch.h"

#include <koma/sheet.h>

// Pixels as 0xAABBGGRR.
#define RED 0xFF0000FFu
#define GREEN 0xFF00FF00u
#define BLUE 0xFFFF0000u
#define PIXELS(...) ((const uint32_t[]){__VA_ARGS__})

static inline bool decode_bytes(koma_sheet *sheet, const koma_allocator *allocator,
                                const ase_writer *file, koma_error *error) {
    koma_sheet_source source = {
        .path = "a.ase", .data = file->bytes.items, .size = file->bytes.count};
    return koma_sheet_decode(sheet, allocator, koma_sheet_import, &source, error);
}

// Frees the file.
static inline koma_sheet decode(ase_writer *file) {
    koma_sheet sheet;
    koma_error error;
    if (!decode_bytes(&sheet, NULL, file, &error)) fail_msg("%s", error.message);
    koma_free(NULL, file->bytes.items);
    return sheet;
}

static inline koma_sheet load(koma_path path, const koma_sheet_grid *grid) {
    koma_sheet sheet;
    koma_error error;
    if (!koma_sheet_load(&sheet, NULL, path.text, grid, &error)) fail_msg("%s", error.message);
    return sheet;
}

static inline koma_path save_pixels(const char *name, int width, int height,
                                    const uint32_t *pixels) {
    koma_path path = scratch_path(name);
    assert_true(
        koma_image_save(&(koma_image){width, height, (uint8_t *)pixels}, NULL, path.text, NULL));
    return path;
}

// Any two clear pixels are equal.
static inline void assert_frame_near(const koma_sheet *sheet, int frame, const void *expected,
                                     size_t size, int tolerance) {
    koma_image image;
    assert_true(koma_sheet_render(sheet, frame, &image, NULL, NULL));
    assert_int_equal((size_t)image.width * (size_t)image.height * 4, size);
    for (size_t at = 0; at < size; at += 4) {
        uint8_t wanted[4], *found = image.pixels + at;
        memcpy(wanted, (const uint8_t *)expected + at, 4);
        for (int i = 0; i < 4 && (found[3] || wanted[3]); i++)
            if (abs(found[i] - wanted[i]) > tolerance)
                fail_msg("frame %d, pixel %d, channel %d is %d, not %d", frame, (int)(at / 4), i,
                         found[i], wanted[i]);
    }
    koma_image_free(&image, NULL);
}

#define assert_frame(sheet, frame, ...) \
    assert_frame_near(sheet, frame, PIXELS(__VA_ARGS__), sizeof PIXELS(__VA_ARGS__), 0)

static inline void assert_clip(const koma_sheet *sheet, const char *name, const char *order) {
    const koma_sheet_clip *clip = koma_sheet_find_clip(sheet, name);
    koma_error found = {.message = ""};
    for (int i = 0; clip && i < clip->frame_count; i++)
        koma_error_set(&found, "%s%s%d", found.message, i ? " " : "", clip->frames[i]);
    assert_string_equal(found.message, order);
}

static inline void ase_tag(ase_writer *out, const char *name, int first, int last, int direction,
                           int repeat) {
    ase_number(out, first, 2);
    ase_number(out, last, 2);
    ase_number(out, direction, 1);
    ase_number(out, repeat, 2);
    ase_bytes(out, NULL, 10);
    ase_string(out, name);
}

// ase_tag writes each of them.
static inline void ase_tags(ase_writer *out, int count) {
    ase_chunk(out, 0x2018);
    ase_number(out, count, 2);
    ase_bytes(out, NULL, 8);
}

// Tiles of 2x2, with the empty one first. NULL `pixels` puts them in another file.
static inline void ase_tileset(ase_writer *out, int count, const void *pixels) {
    ase_chunk(out, 0x2023);
    const int32_t fields[] = {0, pixels ? 6 : 5, count, 0x20002, 1, 0, 0, 0};
    ase_bytes(out, fields, sizeof fields);
    ase_string(out, "tiles");
    size_t length_at = out->bytes.count;
    ase_bytes(out, NULL, pixels ? 4 : 8);
    if (!pixels) return;
    ase_deflate(out, pixels, (size_t)count * 4 * (size_t)out->pixel_size);
    ase_patch(out, length_at, out->bytes.count - length_at - 4, 4);
}

// `keys` holds the numbers of each key in turn, as `flags` lays them out.
static inline void ase_slice(ase_writer *out, const char *name, int flags, int count,
                             const int32_t *keys) {
    ase_chunk(out, 0x2022);
    ase_bytes(out, (const int32_t[]){count, flags, 0}, 12);
    ase_string(out, name);
    ase_bytes(out, keys, (size_t)count * (20u + (flags & 1 ? 16u : 0u) + (flags & 2 ? 8u : 0u)));
}

static inline void ase_dot(ase_writer *out, int layer, int x, int z, uint32_t color) {
    ase_cel(out, (ase_cel_desc){
                     .layer = layer, .x = x, .z = z, .width = 1, .height = 1, .pixels = &color});
}

#endif
