// Walks an Aseprite file's frames and chunks, as its published specification lays them out, and
// notes where the layers' pixels are.
#include "aseprite_parse.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { HEADER_SIZE = 128, FRAME_HEADER_SIZE = 16, CHUNK_HEADER_SIZE = 6, FRAME_MAGIC = 0xF1FA };
enum { LAYERS_HAVE_OPACITY = 1, GROUPS_ARE_BLENDED = 2 };
enum { MAX_LAYERS = UINT16_MAX + 1, BEST_DEFLATE_RATIO = 1032 };

bool koma_ase_fail(const ase_file *file, size_t offset, int frame, const char *format, ...) {
    koma_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    return koma_error_set(file->error, "byte %zu, frame %d: %s", offset, frame, cause.message);
}

// Puts a layer in its group, which is the latest one that is a level further out.
static bool nest_layer(ase_parser *parser, ase_layer *layer, int level) {
    ase_file *file = parser->file;
    if (level > parser->open_groups)
        return koma_error_set(parser->error, "it is at level %d, with no group around it", level);
    if (layer->is_group && level == KOMA_SHEET_MAX_GROUP_DEPTH)
        return koma_error_set(parser->error, "groups are nested past the limit of %d", level);
    ase_layer *group = level ? &file->layers.items[parser->groups[level - 1]] : NULL;
    if (group && !group->is_shown) layer->is_shown = false;
    if (group && parser->flags & GROUPS_ARE_BLENDED) {
        layer->parent = parser->groups[level - 1];
        layer->depth = level;
        layer->position = group->child_count++;
    } else {
        layer->parent = ASE_ROOT;
        layer->position = parser->root_count++;
    }
    parser->open_groups = level;
    if (layer->is_group) parser->groups[parser->open_groups++] = (int)file->layers.count;
    return true;
}

static bool read_layer(ase_parser *parser, cursor *in) {
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
    enum { IMAGE, GROUP, TILEMAP };
    ase_file *file = parser->file;
    int flags = read_word(in), type = read_word(in), level = read_word(in);
    skip(in, 4);
    int mode = read_word(in), opacity = read_byte(in);
    skip(in, 3);
    read_string(in);
    ase_layer layer = {.is_group = type == GROUP,
                       .is_background = (flags & BACKGROUND) != 0,
                       .is_shown = (flags & (VISIBLE | REFERENCE)) == VISIBLE,
                       .opacity = 255,
                       .tileset = type == TILEMAP ? read_dword(in) : UINT32_MAX};
    if (type > TILEMAP) return koma_error_set(parser->error, "its type %d is unknown", type);
    if (layer.is_group ? parser->flags & GROUPS_ARE_BLENDED : !layer.is_background) {
        if (mode >= BLEND_MODE_COUNT)
            return koma_error_set(parser->error, "its blend mode %d is unknown", mode);
        bool needs_color = mode >= BLEND_HUE && mode <= BLEND_LUMINOSITY;
        layer.mode = needs_color && file->pixel_size == 2 ? BLEND_NORMAL : (blend_mode)mode;
        if (layer.is_group || parser->flags & LAYERS_HAVE_OPACITY) layer.opacity = opacity;
    }
    if (file->layers.count == MAX_LAYERS)
        return koma_error_set(parser->error, "past the limit of %d layers", MAX_LAYERS);
    if (!nest_layer(parser, &layer, level)) return false;
    ase_layer *slot = koma_array_push(file->allocator, &file->layers);
    if (!slot) return koma_error_set(parser->error, "out of memory");
    *slot = layer;
    return true;
}

// Notes the rest of `in` as packed data, unless it is too short to hold what it claims.
static bool read_packed(ase_parser *parser, const cursor *in, ase_packed *packed, int64_t count,
                        int item_size) {
    if (count > KOMA_IMAGE_MAX_PIXELS)
        return koma_error_set(parser->error, "it is past the limit of %d pixels",
                              KOMA_IMAGE_MAX_PIXELS);
    packed->offset = in->at;
    packed->size = bytes_left(in);
    packed->unpacked_size = count * item_size;
    if (packed->unpacked_size >
        (int64_t)packed->size * (packed->compressed ? BEST_DEFLATE_RATIO : 1))
        return koma_error_set(parser->error, "%zu bytes cannot hold its %lld pixels", packed->size,
                              (long long)count);
    return true;
}

static bool read_picture(ase_parser *parser, cursor *in, bool compressed, bool is_tilemap) {
    ase_file *file = parser->file;
    ase_picture picture = {
        .frame = parser->frame, .is_tilemap = is_tilemap, .data.compressed = compressed};
    picture.width = read_word(in);
    picture.height = read_word(in);
    if (is_tilemap) {
        int bits = read_word(in);
        if (bits != 8 && bits != 16 && bits != 32)
            return koma_error_set(parser->error, "its tiles have %d bits, not 8, 16 or 32", bits);
        picture.tile_size = bits / 8;
        picture.id_mask = read_dword(in);
        picture.x_flip_mask = read_dword(in);
        picture.y_flip_mask = read_dword(in);
        picture.diagonal_mask = read_dword(in);
        skip(in, 10);
    }
    if (!read_packed(parser, in, &picture.data, (int64_t)picture.width * picture.height,
                     is_tilemap ? picture.tile_size : file->pixel_size))
        return false;
    ase_picture *slot = koma_array_push(file->allocator, &file->pictures);
    if (!slot) return koma_error_set(parser->error, "out of memory");
    *slot = picture;
    return true;
}

static bool read_cel(ase_parser *parser, cursor *in) {
    enum { RAW, LINKED, COMPRESSED, TILEMAP };
    ase_file *file = parser->file;
    ase_cel cel = {.file = file, .offset = in->at - CHUNK_HEADER_SIZE, .picture = -1};
    cel.layer = read_word(in);
    cel.x = read_short(in);
    cel.y = read_short(in);
    cel.opacity = read_byte(in);
    int type = read_word(in);
    cel.z = read_short(in);
    skip(in, 5);
    if ((size_t)cel.layer >= file->layers.count || file->layers.items[cel.layer].is_group)
        return koma_error_set(parser->error, "its layer %d is missing, or a group", cel.layer);
    if (type > TILEMAP) return koma_error_set(parser->error, "its type %d is unknown", type);
    if (type == LINKED) {
        cel.linked_frame = read_word(in);
    } else {
        cel.picture = (int)file->pictures.count;
        if (!read_picture(parser, in, type != RAW, type == TILEMAP)) return false;
    }
    ase_cel *slot = koma_array_push(file->allocator, &file->cels);
    if (!slot) return koma_error_set(parser->error, "out of memory");
    *slot = cel;
    return true;
}

static bool read_tileset(ase_parser *parser, cursor *in) {
    enum { EXTERNAL = 1, EMBEDDED = 2, ZERO_IS_EMPTY = 4 };
    ase_file *file = parser->file;
    uint32_t id = read_dword(in), flags = read_dword(in);
    ase_tileset tileset = {.is_defined = true,
                           .is_embedded = (flags & EMBEDDED) != 0,
                           .zero_is_empty = (flags & ZERO_IS_EMPTY) != 0,
                           .pixels.compressed = true};
    tileset.count = read_dword(in);
    tileset.width = read_word(in);
    tileset.height = read_word(in);
    skip(in, 16);
    read_string(in);
    if (flags & EXTERNAL) skip(in, 8);
    if (!koma_image_check_size(tileset.width, tileset.height, parser->error)) return false;
    if (id >= MAX_LAYERS)
        return koma_error_set(parser->error, "past the limit of %d tilesets", MAX_LAYERS);
    if (tileset.is_embedded) {
        cursor data = take(in, read_dword(in));
        int64_t pixels = (int64_t)tileset.width * tileset.height * tileset.count;
        if (!read_packed(parser, &data, &tileset.pixels, pixels, file->pixel_size)) return false;
    }
    while (file->tilesets.count <= id) {
        ase_tileset *gap = koma_array_push(file->allocator, &file->tilesets);
        if (!gap) return koma_error_set(parser->error, "out of memory");
        *gap = (ase_tileset){0};
    }
    file->tilesets.items[id] = tileset;
    return true;
}

static bool read_palette_of_64_levels(ase_parser *parser, cursor *in) {
    return koma_ase_read_old_palette(parser, in, 63);
}

static bool read_palette_of_256_levels(ase_parser *parser, cursor *in) {
    return koma_ase_read_old_palette(parser, in, 255);
}

// The others, such as colour profiles, do not change what Aseprite exports.
static const struct {
    int type;
    const char *name;
    bool (*read)(ase_parser *parser, cursor *in);
} chunk_kinds[] = {
    {0x2005, "cel", read_cel},
    {0x2004, "layer", read_layer},
    {0x2018, "tags", koma_ase_read_tags},
    {0x2019, "palette", koma_ase_read_palette},
    {0x2020, "user data", koma_ase_read_user_data},
    {0x2022, "slice", koma_ase_read_slice},
    {0x2023, "tileset", read_tileset},
    {0x0004, "old palette", read_palette_of_256_levels},
    {0x0011, "old palette", read_palette_of_64_levels},
};

static bool read_chunk(ase_parser *parser, cursor *frame) {
    size_t offset = frame->at;
    uint32_t size = read_dword(frame);
    int type = read_word(frame);
    if (size < CHUNK_HEADER_SIZE || size - CHUNK_HEADER_SIZE > bytes_left(frame) || frame->overrun)
        return koma_ase_fail(parser->file, offset, parser->frame,
                             "a chunk of %lu bytes does not fit its frame", (unsigned long)size);
    cursor in = take(frame, size - CHUNK_HEADER_SIZE);

    size_t kind = 0;
    while (kind < KOMA_COUNT(chunk_kinds) && chunk_kinds[kind].type != type) kind++;
    if (kind == KOMA_COUNT(chunk_kinds)) return true;
    if (chunk_kinds[kind].read != koma_ase_read_user_data) {
        parser->tags_awaiting_data = 0;
        parser->slice_awaits_data = false;
    }
    if (chunk_kinds[kind].read(parser, &in) && !in.overrun) return true;
    return koma_ase_fail(parser->file, offset, parser->frame, "%s chunk: %s",
                         chunk_kinds[kind].name,
                         in.overrun ? "it is cut short" : parser->error->message);
}

static bool read_frame(ase_parser *parser, cursor *in, int default_ms) {
    ase_file *file = parser->file;
    size_t offset = in->at;
    uint32_t size = read_dword(in);
    int magic = read_word(in), old_count = read_word(in), ms = read_word(in);
    skip(in, 2);
    uint32_t count = read_dword(in);
    if (!in->overrun && (magic != FRAME_MAGIC || size < FRAME_HEADER_SIZE))
        return koma_ase_fail(file, offset, parser->frame, "the frame's header is damaged");
    cursor chunks = take(in, size - FRAME_HEADER_SIZE);
    if (in->overrun)
        return koma_ase_fail(file, offset, parser->frame, "the file is cut short, at %zu bytes",
                             in->end);

    size_t first_cel = file->cels.count;
    for (count = count ? count : (uint32_t)old_count; count; count--)
        if (!read_chunk(parser, &chunks)) return false;
    file->frames[parser->frame] = (ase_frame){.first_cel = first_cel,
                                              .cel_count = file->cels.count - first_cel,
                                              .palette = file->palettes.count - 1};
    parser->sheet->frames[parser->frame] = (koma_sheet_frame){
        .ms = ms ? ms : default_ms, .width = file->width, .height = file->height};
    return true;
}

static bool read_header(ase_parser *parser, cursor *in, int *default_ms) {
    ase_file *file = parser->file;
    cursor header = take(in, HEADER_SIZE);
    if (in->overrun) return koma_error_set(parser->error, "the file is cut short");
    skip(&header, 6);
    int frame_count = read_word(&header);
    file->width = read_word(&header);
    file->height = read_word(&header);
    int bits = read_word(&header);
    file->pixel_size = bits / 8;
    parser->flags = read_dword(&header);
    *default_ms = read_word(&header);
    skip(&header, 8);
    file->clear_index = read_byte(&header);
    if (bits != 8 && bits != 16 && bits != 32)
        return koma_error_set(parser->error, "the colour depth is %d, not 8, 16 or 32", bits);
    if (!koma_image_check_size(file->width, file->height, parser->error) ||
        !koma_sheet_create_frames(parser->sheet, frame_count, parser->error))
        return false;
    file->frames = koma_alloc(file->allocator, (size_t)frame_count, sizeof *file->frames);
    ase_palette *palette = koma_array_push(file->allocator, &file->palettes);
    if (!file->frames || !palette) return koma_error_set(parser->error, "out of memory");
    *palette = (ase_palette){0};
    return true;
}

static void *keep(ase_parser *parser, const void *items, size_t count, size_t item_size) {
    void *kept = koma_sheet_alloc(parser->sheet, count, item_size, parser->error);
    return kept && count ? memcpy(kept, items, count * item_size) : kept;
}

static bool read_file(ase_parser *parser, cursor *in) {
    koma_sheet *sheet = parser->sheet;
    int default_ms = 0;
    if (!read_header(parser, in, &default_ms))
        return koma_error_set(parser->error, "byte 0, header: %s", parser->error->message);
    for (; parser->frame < sheet->frame_count; parser->frame++)
        if (!read_frame(parser, in, default_ms)) return false;
    sheet->clip_count = (int)parser->clips.count;
    sheet->clips = keep(parser, parser->clips.items, parser->clips.count, sizeof *sheet->clips);
    sheet->slice_count = (int)parser->slices.count;
    sheet->slices = keep(parser, parser->slices.items, parser->slices.count, sizeof *sheet->slices);
    return sheet->clips && sheet->slices;
}

bool koma_ase_parse(ase_file *file, size_t size) {
    ase_parser parser = {.file = file, .sheet = file->sheet, .error = file->error};
    bool read = read_file(&parser, &(cursor){.bytes = file->bytes, .end = size});
    koma_free(file->allocator, parser.clips.items);
    koma_free(file->allocator, parser.slices.items);
    return read;
}
