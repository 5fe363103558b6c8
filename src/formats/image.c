#include <koma/image.h>

#include <string.h>

bool koma_image_check_size(int64_t width, int64_t height, koma_error *error) {
    if (width < 1 || height < 1)
        return koma_error_set(error, "an image of %lldx%lld has no pixels", (long long)width,
                              (long long)height);
    if (width > KOMA_IMAGE_MAX_SIDE || height > KOMA_IMAGE_MAX_SIDE ||
        width * height > KOMA_IMAGE_MAX_PIXELS)
        return koma_error_set(
            error, "an image of %lldx%lld is past the limit of %d a side and %d pixels in all",
            (long long)width, (long long)height, KOMA_IMAGE_MAX_SIDE, KOMA_IMAGE_MAX_PIXELS);
    return true;
}

bool koma_image_create(koma_image *image, const koma_allocator *allocator, int width, int height,
                       koma_error *error) {
    *image = (koma_image){0};
    if (!koma_image_check_size(width, height, error)) return false;
    uint8_t *pixels = koma_alloc(allocator, (size_t)width * (size_t)height, 4);
    if (!pixels) return koma_error_set(error, "out of memory for an image of %dx%d", width, height);
    *image = (koma_image){width, height, pixels};
    return true;
}

void koma_image_free(koma_image *image, const koma_allocator *allocator) {
    koma_free(allocator, image->pixels);
    *image = (koma_image){0};
}

// The length that two spans share from `start` on. Their far ends may not fit in an int.
static int shared_length(int start, int a, int a_length, int b, int b_length) {
    int64_t a_end = (int64_t)a + a_length, b_end = (int64_t)b + b_length;
    int64_t end = a_end < b_end ? a_end : b_end;
    return end > start ? (int)(end - start) : 0;
}

koma_area koma_area_intersect(koma_area a, koma_area b) {
    koma_area both = {.x = a.x > b.x ? a.x : b.x, .y = a.y > b.y ? a.y : b.y};
    both.width = shared_length(both.x, a.x, a.width, b.x, b.width);
    both.height = shared_length(both.y, a.y, a.height, b.y, b.height);
    return both.width && both.height ? both : (koma_area){0};
}

static koma_area clip_to(const koma_image *image, koma_area area) {
    return koma_area_intersect(area, (koma_area){0, 0, image->width, image->height});
}

void koma_image_copy(koma_image *to, int x, int y, const koma_image *from, koma_area area) {
    koma_area target = clip_to(to, (koma_area){x, y, area.width, area.height});
    koma_area wanted = {area.x + (target.x - x), area.y + (target.y - y), target.width,
                        target.height};
    koma_area source = clip_to(from, wanted);
    for (int row = source.y; row < source.y + source.height; row++)
        memcpy(koma_image_at(to, target.x + source.x - wanted.x, target.y + row - wanted.y),
               koma_image_at(from, source.x, row), (size_t)source.width * 4);
}

static bool row_is_clear(const uint8_t *pixels, int width) {
    for (int x = 0; x < width; x++)
        if (pixels[x * 4 + 3]) return false;
    return true;
}

koma_area koma_image_bounds(const koma_image *image, koma_area area) {
    area = clip_to(image, area);
    int top = area.y, bottom = area.y + area.height;
    while (top < bottom && row_is_clear(koma_image_at(image, area.x, top), area.width)) top++;
    if (top == bottom) return (koma_area){0};
    while (row_is_clear(koma_image_at(image, area.x, bottom - 1), area.width)) bottom--;

    // Each row is searched only outside the columns already known to be in use.
    int left = area.width, right = 0;
    for (int y = top; y < bottom; y++) {
        const uint8_t *row = koma_image_at(image, area.x, y);
        for (int x = 0; x < left; x++)
            if (row[x * 4 + 3]) left = x;
        for (int x = area.width; x > right; x--)
            if (row[x * 4 - 1]) right = x;
    }
    return (koma_area){area.x + left, top, right - left, bottom - top};
}
