// Aseprite's tags, slices, user data and palettes.
#include "aseprite_parse.h"

static bool read_text(ase_parser *parser, cursor *in, const char **text) {
    cursor string = read_string(in);
    *text = koma_sheet_copy_text(parser->sheet, (const char *)string.bytes + string.at,
                                 bytes_left(&string), parser->error);
    return *text != NULL;
}

bool koma_ase_read_tags(ase_parser *parser, cursor *in) {
    int count = read_word(in);
    skip(in, 8);
    for (int i = 0; i < count && !in->overrun; i++) {
        int first = read_word(in), last = read_word(in), direction = read_byte(in);
        koma_sheet_clip clip = {.direction = (koma_sheet_direction)direction};
        clip.repeat = read_word(in);
        skip(in, 10);
        if (!read_text(parser, in, &clip.name)) return false;
        if (direction > KOMA_SHEET_PING_PONG_REVERSE)
            return koma_error_set(parser->error, "tag \"%s\" has the unknown direction %d",
                                  clip.name, direction);
        // Aseprite opens a tag that reaches past the last frame, and plays what there is of it.
        int frame_count = parser->sheet->frame_count;
        if (first < frame_count && last >= frame_count) last = frame_count - 1;
        if (!koma_sheet_order_clip(parser->sheet, &clip, first, last, parser->error)) return false;
        koma_sheet_clip *slot = koma_array_push(parser->file->allocator, &parser->clips);
        if (!slot) return koma_error_set(parser->error, "out of memory");
        *slot = clip;
        parser->tags_awaiting_data++;
    }
    return true;
}

static int read_coordinate(cursor *in, bool *too_far) {
    int32_t value = (int32_t)read_dword(in);
    if (value < -FARTHEST || value > FARTHEST) *too_far = true;
    return value;
}

static koma_area read_area(cursor *in, bool *too_far) {
    koma_area area;
    area.x = read_coordinate(in, too_far);
    area.y = read_coordinate(in, too_far);
    area.width = read_coordinate(in, too_far);
    area.height = read_coordinate(in, too_far);
    return area;
}

bool koma_ase_read_slice(ase_parser *parser, cursor *in) {
    enum { NINE_PATCH = 1, HAS_PIVOT = 2, SMALLEST_KEY = 20 };
    uint32_t count = read_dword(in), flags = read_dword(in);
    skip(in, 4);
    koma_sheet_slice slice = {.key_count = (int)count};
    if (!read_text(parser, in, &slice.name)) return false;
    if (count > bytes_left(in) / SMALLEST_KEY) return skip(in, SIZE_MAX);
    koma_sheet_key *keys = koma_sheet_alloc(parser->sheet, count, sizeof *keys, parser->error);
    if (!keys) return false;

    bool too_far = false;
    for (koma_sheet_key *key = keys; key < keys + count; key++) {
        key->frame = read_coordinate(in, &too_far);
        key->bounds = read_area(in, &too_far);
        if (flags & NINE_PATCH) key->center = read_area(in, &too_far);
        if (!(flags & HAS_PIVOT)) continue;
        key->has_pivot = true;
        key->pivot_x = read_coordinate(in, &too_far);
        key->pivot_y = read_coordinate(in, &too_far);
    }
    if (too_far)
        return koma_error_set(parser->error, "slice \"%s\" has a number past the limit of %d",
                              slice.name, FARTHEST);
    slice.keys = keys;
    koma_sheet_slice *slot = koma_array_push(parser->file->allocator, &parser->slices);
    if (!slot) return koma_error_set(parser->error, "out of memory");
    *slot = slice;
    parser->slice_awaits_data = true;
    return true;
}

bool koma_ase_read_user_data(ase_parser *parser, cursor *in) {
    enum { HAS_TEXT = 1 };
    const char **text = NULL;
    if (parser->slice_awaits_data)
        text = &parser->slices.items[parser->slices.count - 1].data;
    else if (parser->tags_awaiting_data)
        text = &parser->clips.items[parser->clips.count - parser->tags_awaiting_data--].data;
    parser->slice_awaits_data = false;
    return !text || !(read_dword(in) & HAS_TEXT) || read_text(parser, in, text);
}

// A frame's changes to the palette last from that frame on, so they go into a copy.
static ase_palette *change_palette(ase_parser *parser) {
    ase_file *file = parser->file;
    if (parser->palette_frame != parser->frame) {
        ase_palette *copy = koma_array_push(file->allocator, &file->palettes);
        if (!copy) return NULL;
        *copy = copy[-1];
        parser->palette_frame = parser->frame;
    }
    return &file->palettes.items[file->palettes.count - 1];
}

bool koma_ase_read_palette(ase_parser *parser, cursor *in) {
    enum { HAS_NAME = 1 };
    if (parser->file->pixel_size != 1) return true;
    ase_palette *palette = change_palette(parser);
    if (!palette) return koma_error_set(parser->error, "out of memory");
    parser->has_new_palette = true;
    skip(in, 4);
    uint32_t first = read_dword(in), last = read_dword(in);
    skip(in, 8);
    for (uint32_t index = first; index <= last && index < 256; index++) {
        int flags = read_word(in);
        for (int channel = 0; channel < 4; channel++)
            palette->colors[index][channel] = (uint8_t)read_byte(in);
        if (flags & HAS_NAME) read_string(in);
    }
    return true;
}

bool koma_ase_read_old_palette(ase_parser *parser, cursor *in, int brightest) {
    if (parser->file->pixel_size != 1 || parser->has_new_palette) return true;
    ase_palette *palette = change_palette(parser);
    if (!palette) return koma_error_set(parser->error, "out of memory");
    int index = 0;
    for (int packets = read_word(in); packets && !in->overrun; packets--) {
        index += read_byte(in);
        int count = read_byte(in), end = index + (count ? count : 256);
        if (end > 256) return koma_error_set(parser->error, "it has more than 256 colours");
        for (; index < end; index++) {
            for (int channel = 0; channel < 3; channel++) {
                int value = read_byte(in);
                if (brightest == 63) value = value << 2 | value >> 4;
                palette->colors[index][channel] = (uint8_t)value;
            }
            palette->colors[index][3] = 255;
        }
    }
    return true;
}
