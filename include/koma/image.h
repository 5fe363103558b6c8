// Pictures in ordinary memory, and PNG files. These calls need no engine and work on any thread.
// They use the heap and files, so they belong to the host world or to a game's start.
#ifndef KOMA_IMAGE_H
#define KOMA_IMAGE_H

#include <koma/base.h>

KOMA_BEGIN_C

// Anything larger is refused before memory is allocated for it.
enum {
    KOMA_IMAGE_MAX_SIDE = 16384,
    KOMA_IMAGE_MAX_PIXELS = 1 << 26, // 8192 x 8192
    KOMA_IMAGE_MAX_FILE_SIZE = 1 << 28,
};

// Rows from the top with no gaps; 4 bytes a pixel: red, green, blue and straight alpha.
typedef struct koma_image {
    int width, height;
    uint8_t *pixels;
} koma_image;

// A rectangle of whole pixels.
typedef struct koma_area {
    int x, y, width, height;
} koma_area;

// Whether an image may have this size: at least 1x1, and within the limits.
KOMA_API bool koma_image_check_size(int64_t width, int64_t height, koma_error *error);

// These three fill `image` for koma_image_free, or zero it and fail. A new image is clear.
KOMA_API bool koma_image_create(koma_image *image, const koma_allocator *allocator, int width,
                                int height, koma_error *error);
// Reads a PNG of any colour type and depth from memory.
KOMA_API bool koma_image_decode(koma_image *image, const koma_allocator *allocator,
                                const void *bytes, size_t size, koma_error *error);
// Reads a PNG file.
KOMA_API bool koma_image_load(koma_image *image, const koma_allocator *allocator, const char *path,
                              koma_error *error);
// Frees the pixels and zeroes `image`. A zeroed image is fine.
KOMA_API void koma_image_free(koma_image *image, const koma_allocator *allocator);

// Writes a PNG file, replacing any old one whole or not at all. `allocator` lends working memory.
KOMA_API bool koma_image_save(const koma_image *image, const koma_allocator *allocator,
                              const char *path, koma_error *error);

// Copies the `area` of `from` to `x`, `y` in another image, without blending. What falls outside
// either image is left out.
KOMA_API void koma_image_copy(koma_image *to, int x, int y, const koma_image *from, koma_area area);
// The smallest area within `area` outside which every pixel is clear; all zero if there is none.
KOMA_API koma_area koma_image_bounds(const koma_image *image, koma_area area);
// What two areas share; all zero if they do not meet.
KOMA_API koma_area koma_area_intersect(koma_area a, koma_area b);

// The first byte of a pixel, which must be inside the image.
static inline uint8_t *koma_image_at(const koma_image *image, int x, int y) {
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

KOMA_END_C

#endif
