// The frames of a JSON sheet. Aseprite, TexturePacker and their imitators share one layout, with
// the frames in a list or keyed by name. Ours may give a grid in their place.
#include "json_sheet.h"

#include <math.h>
#include <string.h>

// Where a frame lies in the image. A rotated one lies a quarter turn clockwise, and `area` still
// has its upright size.
typedef struct placement {
    const cJSON *node;
    koma_area area;
    bool rotated;
} placement;

// One image, with the object that names it and its frames.
typedef struct page {
    const cJSON *meta, *frames;
} page;

static bool read_pivot(const json_reader *in, const cJSON *node, koma_sheet_frame *frame) {
    const cJSON *pivot = NULL;
    double x = 0, y = 0; // as fractions of the full size
    if (!koma_json_object(in->json, node, "anchor", &pivot, in->error) ||
        !koma_json_object(in->json, node, "pivot", &pivot, in->error) ||
        !koma_json_number(in->json, pivot, "x", -64, 64, &x, in->error) ||
        !koma_json_number(in->json, pivot, "y", -64, 64, &y, in->error))
        return false;
    frame->has_pivot = pivot != NULL;
    frame->pivot_x = (float)(x * frame->width);
    frame->pivot_y = (float)(y * frame->height);
    return true;
}

// Aseprite counts its "inner padding" as part of the frame, but not as part of the trimmed size.
static void remove_padding(koma_area *area, koma_area trimmed) {
    int padding = (area->width - trimmed.width) / 2;
    if (padding > 0 && area->width == trimmed.width + 2 * padding &&
        area->height == trimmed.height + 2 * padding)
        *area = (koma_area){area->x + padding, area->y + padding, trimmed.width, trimmed.height};
}

static bool read_frame(const json_reader *in, const cJSON *node, koma_sheet_frame *frame,
                       placement *place) {
    if (!koma_json_require(in->json, node, "frame", in->error) ||
        !koma_sheet_json_area(in, node, "frame", &place->area))
        return false;
    for (const char *key = "xywh"; *key; key++)
        if (!koma_json_require(in->json, cJSON_GetObjectItemCaseSensitive(node, "frame"),
                               (const char[]){*key, '\0'}, in->error))
            return false;

    koma_area trimmed = {0, 0, place->area.width, place->area.height};
    if (!koma_sheet_json_area(in, node, "spriteSourceSize", &trimmed)) return false;
    remove_padding(&place->area, trimmed);
    koma_area full = {0, 0, trimmed.x + place->area.width, trimmed.y + place->area.height};
    double ms = KOMA_SHEET_DEFAULT_MS;
    if (!koma_sheet_json_area(in, node, "sourceSize", &full) ||
        !koma_json_bool(in->json, node, "rotated", &place->rotated, in->error) ||
        !koma_json_number(in->json, node, "duration", 0, FARTHEST, &ms, in->error))
        return false;
    if (!koma_image_check_size(full.width, full.height, in->error)) return blame(in, node);

    place->node = node;
    *frame = (koma_sheet_frame){.ms = (int)lround(ms),
                                .width = full.width,
                                .height = full.height,
                                .x = trimmed.x,
                                .y = trimmed.y};
    if (!read_pivot(in, node, frame)) return false;
    if (!node->string) return koma_sheet_json_text(in, node, "filename", &frame->name);
    frame->name = koma_sheet_copy_text(in->sheet, node->string, strlen(node->string), in->error);
    return frame->name != NULL;
}

static bool cut_frame(const json_reader *in, const koma_image *image, const placement *place,
                      koma_sheet_frame *frame) {
    koma_area area = place->area;
    int across = place->rotated ? area.height : area.width;
    int down = place->rotated ? area.width : area.height;
    if (!across || !down) return true;
    if (area.x < 0 || area.y < 0 || area.x + across > image->width || area.y + down > image->height)
        return koma_json_fail(in->json, place->node, in->error,
                              "the frame of %dx%d at %d,%d is not inside the image of %dx%d",
                              across, down, area.x, area.y, image->width, image->height);
    if (!koma_sheet_create_image(in->sheet, &frame->image, area.width, area.height, in->error))
        return false;
    if (!place->rotated) {
        koma_image_copy(&frame->image, 0, 0, image, area);
        return true;
    }
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            memcpy(koma_image_at(&frame->image, x, y),
                   koma_image_at(image, area.x + area.height - 1 - y, area.y + x), 4);
    return true;
}

static bool load_image(const json_reader *in, const cJSON *meta, koma_image *image,
                       const char **name) {
    const char *named = NULL;
    koma_area size = {0};
    if (!koma_json_text(in->json, meta, "image", &named, in->error) ||
        !koma_sheet_json_area(in, meta, "size", &size))
        return false;
    bool guessed;
    *name = koma_sheet_find_image(in->sheet, in->json->name, named, &guessed, in->error);
    if (!*name || !koma_sheet_read_image(in->sheet, in->source, *name, image, in->error))
        return blame(in, named ? cJSON_GetObjectItemCaseSensitive(meta, "image") : meta);
    if (guessed && named && size.width &&
        (size.width != image->width || size.height != image->height))
        return koma_json_fail(in->json, meta, in->error,
                              "the image \"%s\" is missing, and %s is not of its size, %dx%d",
                              named, *name, size.width, size.height);
    return true;
}

// Reads every frame's numbers first, so that a sheet past the limits is refused without its image.
static bool read_frames(const json_reader *in, const page *pages, size_t page_count,
                        placement *places) {
    int index = 0;
    int64_t pixels = 0;
    for (size_t i = 0; i < page_count; i++) {
        for (const cJSON *node = pages[i].frames->child; node; node = node->next, index++) {
            if (!read_frame(in, node, &in->sheet->frames[index], &places[index])) return false;
            pixels += (int64_t)places[index].area.width * places[index].area.height;
            if (!koma_sheet_check_pixels(pixels, in->error)) return blame(in, node);
        }
    }
    return true;
}

static bool cut_pages(const json_reader *in, const page *pages, size_t page_count,
                      const placement *places, const char **names) {
    bool cut = true;
    int index = 0;
    int64_t pixels = 0;
    for (size_t i = 0; cut && i < page_count; i++) {
        koma_image image = {0};
        cut = load_image(in, pages[i].meta, &image, &names[i]);
        pixels += (int64_t)image.width * image.height;
        cut = cut && koma_sheet_check_pixels(pixels, in->error);
        for (const cJSON *node = pages[i].frames->child; cut && node; node = node->next, index++)
            cut = cut_frame(in, &image, &places[index], &in->sheet->frames[index]);
        koma_image_free(&image, &in->sheet->allocator);
    }
    return cut;
}

static bool read_pages(const json_reader *in, const page *pages, size_t page_count,
                       const char **names) {
    int64_t count = 0;
    for (size_t i = 0; i < page_count; i++) count += cJSON_GetArraySize(pages[i].frames);
    if (!koma_sheet_create_frames(in->sheet, count, in->error)) return blame(in, in->json->root);
    placement *places = koma_alloc(&in->sheet->allocator, (size_t)count, sizeof *places);
    if (!places) return koma_error_set(in->error, "out of memory");
    bool read = read_frames(in, pages, page_count, places) &&
                cut_pages(in, pages, page_count, places, names);
    koma_free(&in->sheet->allocator, places);
    return read;
}

static bool find_page(const json_reader *in, const cJSON *object, const cJSON *meta, page *found) {
    if (!koma_json_require(in->json, object, "frames", in->error)) return false;
    *found = (page){meta, cJSON_GetObjectItemCaseSensitive(object, "frames")};
    return cJSON_IsObject(found->frames) ||
           koma_json_array(in->json, found->frames, NULL, &found->frames, in->error);
}

static bool read_grid(const json_reader *in, const cJSON *node, const cJSON *meta,
                      const char **name) {
    koma_sheet_grid grid = {0};
    const struct {
        const char *key;
        int *value;
    } members[] = {{"w", &grid.width},         {"h", &grid.height},    {"margin", &grid.margin},
                   {"spacing", &grid.spacing}, {"count", &grid.count}, {"duration", &grid.ms}};
    for (const cJSON *member = node->child; member; member = member->next) {
        size_t i = 0;
        while (i < KOMA_COUNT(members) && strcmp(members[i].key, member->string) != 0) i++;
        if (i == KOMA_COUNT(members))
            return koma_json_fail(
                in->json, member, in->error,
                "a grid has w, h, margin, spacing, count and duration, not \"%s\"", member->string);
        if (!koma_json_int(in->json, member, NULL, 0, FARTHEST, members[i].value, in->error))
            return false;
    }
    koma_image image = {0};
    bool cut = load_image(in, meta, &image, name) &&
               (koma_sheet_cut_grid(in->sheet, &image, grid, in->error) || blame(in, node));
    koma_image_free(&image, &in->sheet->allocator);
    return cut;
}

static bool read_sheet(const json_reader *in) {
    // "textures" is TexturePacker's list of several images, each with its frames.
    const cJSON *root = in->json->root, *meta = NULL, *textures = NULL, *grid = NULL;
    if (!koma_json_object(in->json, root, "meta", &meta, in->error) ||
        !koma_json_array(in->json, root, "textures", &textures, in->error) ||
        !koma_json_object(in->json, root, "grid", &grid, in->error))
        return false;
    size_t count = textures && !grid ? (size_t)cJSON_GetArraySize(textures) : 1;
    if (count > KOMA_SHEET_MAX_IMAGES)
        return koma_json_fail(in->json, textures, in->error, "past the limit of %d images",
                              KOMA_SHEET_MAX_IMAGES);
    const char **names = koma_sheet_alloc(in->sheet, count, sizeof *names, in->error);
    if (!names) return false;
    in->sheet->images = names;
    in->sheet->image_count = (int)count;
    if (grid) return read_grid(in, grid, meta, names) && koma_sheet_json_meta(in, meta);

    page pages[KOMA_SHEET_MAX_IMAGES];
    const cJSON *node = textures ? textures->child : root;
    for (size_t i = 0; i < count; i++, node = node->next)
        if (!find_page(in, node, textures ? node : meta, &pages[i])) return false;
    if (!read_pages(in, pages, count, names)) return false;
    // Tags count frames, and a tool that sorts an object's keys puts 10 before 2.
    bool is_keyed = cJSON_IsObject(cJSON_GetObjectItemCaseSensitive(root, "frames"));
    return (!is_keyed || koma_sheet_restore_order(in->sheet, in->error)) &&
           koma_sheet_json_meta(in, meta);
}

bool koma_sheet_import_json(koma_sheet *sheet, const koma_sheet_source *source, koma_error *error) {
    koma_json json;
    koma_error cause;
    bool imported = koma_json_parse(&json, &sheet->allocator, source->path, source->data,
                                    source->size, &cause) &&
                    read_sheet(&(json_reader){sheet, source, &json, &cause});
    koma_json_free(&json);
    return imported || koma_error_set(error, "%s", cause.message);
}
