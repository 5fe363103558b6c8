#include <koma/file.h>
#include <koma/image.h>

#include <string.h>
#include <zlib.h>

// stb's allocation macros take no context, so each call into it leaves one here for its duration.
typedef struct stb_call {
    const koma_allocator *allocator;
    size_t largest_block; // stb would otherwise inflate whatever a file holds, however much
    bool out_of_memory;
    void *deflated; // stb leaks this if its next allocation fails
} stb_call;
static _Thread_local stb_call call;

static void *call_alloc(size_t size) {
    if (size > call.largest_block) return NULL;
    void *memory = koma_alloc(call.allocator, size, 1);
    if (!memory) call.out_of_memory = true;
    return memory;
}

static void call_free(void *memory) { koma_free(call.allocator, memory); }

static void *call_resize(void *old, size_t old_size, size_t size) {
    void *memory = call_alloc(size);
    if (memory && old) {
        memcpy(memory, old, old_size < size ? old_size : size);
        call_free(old);
    }
    return memory;
}

static void *zlib_alloc(void *user, unsigned count, unsigned size) {
    return koma_alloc(user, count, size);
}

static void zlib_free(void *user, void *memory) { koma_free(user, memory); }

// stb's own compressor cannot survive a failed allocation, and makes larger files.
static unsigned char *call_deflate(unsigned char *data, int size, int *packed_size, int quality) {
    (void)quality;
    z_stream stream = {.zalloc = zlib_alloc, .zfree = zlib_free, .opaque = (void *)call.allocator};
    if (deflateInit(&stream, Z_DEFAULT_COMPRESSION) != Z_OK) return NULL;
    stream.next_in = data;
    stream.avail_in = (uInt)size;
    stream.avail_out = (uInt)deflateBound(&stream, (uLong)size);
    unsigned char *packed = stream.next_out = call_alloc(stream.avail_out);
    if (packed) deflate(&stream, Z_FINISH);
    *packed_size = (int)stream.total_out;
    deflateEnd(&stream);
    return call.deflated = packed;
}

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_MALLOC call_alloc
#define STBI_REALLOC_SIZED call_resize
#define STBI_FREE call_free
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC call_alloc
#define STBIW_REALLOC_SIZED call_resize
#define STBIW_FREE call_free
#define STBIW_ZLIB_COMPRESS call_deflate
#define STBIW_CRC32(bytes, size) (unsigned)crc32(0, bytes, (uInt)(size))
// stb declares static functions that these options leave undefined, which gcc reports at the end.
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>
#include <stb_image_write.h>

static uint32_t big_endian_32(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

// Walks the chunks, since stb checks no sums, and would give wrong pixels for a damaged file.
static bool check_chunks(const uint8_t *png, size_t size, koma_error *error) {
    for (size_t at = 8;;) {
        size_t length = size - at < 12 ? 0 : big_endian_32(png + at);
        if (size - at < 12 || length > size - at - 12)
            return koma_error_set(error, "byte %zu: the PNG is cut short", at);
        const uint8_t *type = png + at + 4;
        if (!memcmp(type, "IEND", 4)) return true;
        bool critical = !(type[0] & 0x20);
        if (critical && crc32(0, type, (uInt)length + 4) != big_endian_32(type + 4 + length))
            return koma_error_set(error, "byte %zu: the PNG is damaged: a checksum is wrong", at);
        at += length + 12;
    }
}

bool koma_image_decode(koma_image *image, const koma_allocator *allocator, const void *bytes,
                       size_t size, koma_error *error) {
    *image = (koma_image){0};
    const uint8_t *png = bytes;
    if (size > KOMA_IMAGE_MAX_FILE_SIZE)
        return koma_error_set(error, "past the limit of %d bytes", KOMA_IMAGE_MAX_FILE_SIZE);
    if (size < 24 || memcmp(png, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16) != 0)
        return koma_error_set(error, "not a PNG image");
    uint32_t width = big_endian_32(png + 16), height = big_endian_32(png + 20);
    if (!koma_image_check_size(width, height, error) || !check_chunks(png, size, error))
        return false;

    // Pixels take up to 8 bytes each, and stb doubles its buffers as they fill.
    size_t largest_block = 2 * (((size_t)width + 1) * height * 8 + size) + 4096;
    call = (stb_call){.allocator = allocator, .largest_block = largest_block};
    koma_image decoded;
    decoded.pixels =
        stbi_load_from_memory(png, (int)size, &decoded.width, &decoded.height, NULL, 4);
    if (decoded.pixels) {
        *image = decoded;
        return true;
    }
    if (call.out_of_memory) return koma_error_set(error, "out of memory for a PNG image");
    return koma_error_set(error, "the PNG's pixel data is not valid");
}

bool koma_image_load(koma_image *image, const koma_allocator *allocator, const char *path,
                     koma_error *error) {
    *image = (koma_image){0};
    koma_bytes file;
    if (!koma_file_read(allocator, path, KOMA_IMAGE_MAX_FILE_SIZE, &file, error)) return false;
    koma_error cause;
    bool decoded = koma_image_decode(image, allocator, file.data, file.size, &cause);
    koma_free(allocator, file.data);
    return decoded || koma_error_set(error, "%s: %s", path, cause.message);
}

bool koma_image_save(const koma_image *image, const koma_allocator *allocator, const char *path,
                     koma_error *error) {
    koma_error cause;
    if (!koma_image_check_size(image->width, image->height, &cause))
        return koma_error_set(error, "%s: %s", path, cause.message);
    call = (stb_call){.allocator = allocator, .largest_block = SIZE_MAX};
    int size;
    uint8_t *png = stbi_write_png_to_mem(image->pixels, 0, image->width, image->height, 4, &size);
    if (!png) {
        call_free(call.deflated);
        return koma_error_set(error, "%s: out of memory", path);
    }
    bool written = koma_file_write(path, png, (size_t)size, error);
    koma_free(allocator, png);
    return written;
}
