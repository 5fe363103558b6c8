// Decodes a sprite file, and uses all that it says it has.
#ifndef TESTS_FUZZ_SPRITE_H
#define TESTS_FUZZ_SPRITE_H

#include "fuzz.h"

#include <koma/sheet.h>

#include <string.h>

static inline int fuzz_sprite(const char *path, const uint8_t *data, size_t size) {
    size_t budget = 2 << 20;
    koma_allocator allocator = fuzz_allocator(&budget);
    koma_sheet sheet;
    koma_error error;
    koma_sheet_source source = {.path = path, .data = data, .size = size};
    if (!koma_sheet_decode(&sheet, &allocator, koma_sheet_import, &source, &error)) {
        fuzz_require(strstr(error.message, path) == error.message);
        return 0;
    }
    for (int i = 0; i < sheet.clip_count; i++)
        fuzz_require(koma_sheet_frame_at(&sheet, &sheet.clips[i], 12345) < sheet.frame_count &&
                     koma_sheet_find_clip(&sheet, sheet.clips[i].name));
    for (int i = 0; i < sheet.frame_count; i++) {
        koma_image image;
        koma_sheet_render(&sheet, i, &image, &allocator, NULL);
        koma_image_free(&image, &allocator);
    }
    koma_sheet_free(&sheet);
    return 0;
}

#endif
