// A sprite importer for QOI pictures. With it on, a game loads them as it would any sprite.
//
//     koma sprite info ship.qoi --with examples/addons/qoi
#include <koma/koma.h>

#include <string.h>

enum { HEADER_SIZE = 14, END_SIZE = 8 };
enum { OP_INDEX, OP_DIFF, OP_LUMA, OP_RUN, OP_RGB = 0xfe, OP_RGBA = 0xff };

typedef struct {
    const uint8_t *next;
    uint8_t pixel[4], seen[64][4];
} decoder;

static int64_t big_endian(const uint8_t *bytes) {
    return (int64_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static void add(uint8_t *pixel, int red, int green, int blue) {
    pixel[0] = (uint8_t)(pixel[0] + red);
    pixel[1] = (uint8_t)(pixel[1] + green);
    pixel[2] = (uint8_t)(pixel[2] + blue);
}

// Reads one chunk, of at most five bytes, and returns how many times its pixel repeats.
static int read_chunk(decoder *d) {
    uint8_t *pixel = d->pixel, first = *d->next++;
    int value = first & 63, repeats = 1;
    if (first >= OP_RGB) {
        size_t size = first == OP_RGB ? 3 : 4;
        memcpy(pixel, d->next, size);
        d->next += size;
    } else if (first >> 6 == OP_INDEX) {
        memcpy(pixel, d->seen[value], 4);
    } else if (first >> 6 == OP_DIFF) {
        add(pixel, (value >> 4) - 2, (value >> 2 & 3) - 2, (value & 3) - 2);
    } else if (first >> 6 == OP_LUMA) {
        int green = value - 32, others = *d->next++;
        add(pixel, green + (others >> 4) - 8, green, green + (others & 15) - 8);
    } else {
        repeats += value;
    }
    memcpy(d->seen[(pixel[0] * 3 + pixel[1] * 5 + pixel[2] * 7 + pixel[3] * 11) % 64], pixel, 4);
    return repeats;
}

// The sheet owns what it hands out, so a failure has nothing to free.
static bool import(koma_sheet *sheet, const koma_sheet_source *source, koma_error *error) {
    if (source->size < HEADER_SIZE + END_SIZE || memcmp(source->data, "qoif", 4) != 0)
        return koma_error_set(error, "not a QOI picture");
    int64_t width = big_endian(source->data + 4), height = big_endian(source->data + 8);
    if (!koma_image_check_size(width, height, error)) return false;
    koma_sheet_frame *frame = sheet->frames = koma_sheet_alloc(sheet, 1, sizeof *frame, error);
    if (!frame) return false;
    sheet->frame_count = 1;
    *frame =
        (koma_sheet_frame){.ms = KOMA_SHEET_DEFAULT_MS, .width = (int)width, .height = (int)height};
    if (!koma_sheet_create_image(sheet, &frame->image, frame->width, frame->height, error))
        return false;

    decoder d = {source->data + HEADER_SIZE, .pixel = {0, 0, 0, 255}};
    const uint8_t *end = source->data + source->size - END_SIZE;
    for (int64_t i = 0, repeats = 0; i < width * height; i++, repeats--) {
        if (!repeats && d.next >= end)
            return koma_error_set(error, "it ends in row %d", (int)(i / width));
        if (!repeats) repeats = read_chunk(&d);
        memcpy(frame->image.pixels + 4 * i, d.pixel, 4);
    }
    return true;
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    static const koma_sprite_importer importer = {KOMA_PROVIDES(koma_sprite_importer), ".qoi",
                                                  import};
    koma_service_add(k, &importer.service);
}

KOMA_PLUGIN(.name = "qoi", .version = "1.0", .summary = "Loads QOI pictures as sprites",
            .start = start)
