// The clips and slices of a JSON sheet.
#include "json_sheet.h"

#include <stdlib.h>
#include <string.h>

bool koma_sheet_json_text(const json_reader *in, const cJSON *object, const char *key,
                          const char **text) {
    const char *found = NULL;
    if (!koma_json_text(in->json, object, key, &found, in->error)) return false;
    if (found) *text = koma_sheet_copy_text(in->sheet, found, strlen(found), in->error);
    return !found || *text;
}

bool koma_sheet_json_area(const json_reader *in, const cJSON *object, const char *key,
                          koma_area *area) {
    const cJSON *node = NULL;
    return koma_json_object(in->json, object, key, &node, in->error) &&
           koma_json_int(in->json, node, "x", -FARTHEST, FARTHEST, &area->x, in->error) &&
           koma_json_int(in->json, node, "y", -FARTHEST, FARTHEST, &area->y, in->error) &&
           koma_json_int(in->json, node, "w", 0, FARTHEST, &area->width, in->error) &&
           koma_json_int(in->json, node, "h", 0, FARTHEST, &area->height, in->error);
}

static bool read_direction(const json_reader *in, const cJSON *tag, koma_sheet_clip *clip) {
    const char *name = "forward";
    if (!koma_json_text(in->json, tag, "direction", &name, in->error)) return false;
    for (int direction = 0; direction <= KOMA_SHEET_PING_PONG_REVERSE; direction++) {
        clip->direction = (koma_sheet_direction)direction;
        if (!strcmp(name, koma_sheet_direction_name(clip->direction))) return true;
    }
    return koma_json_fail(
        in->json, tag, in->error,
        "a direction is forward, reverse, pingpong or pingpong_reverse, not \"%s\"", name);
}

// Aseprite writes the number in quotes.
static bool read_repeat(const json_reader *in, const cJSON *tag, koma_sheet_clip *clip) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(tag, "repeat"));
    if (text && *text) {
        char *end;
        long repeat = strtol(text, &end, 10);
        clip->repeat = (int)(repeat & UINT16_MAX);
        if (!*end && clip->repeat == repeat) return true;
    }
    return koma_json_int(in->json, tag, "repeat", 0, UINT16_MAX, &clip->repeat, in->error);
}

static bool read_tag(const json_reader *in, const cJSON *tag, koma_sheet_clip *clip) {
    int first = 0, last = 0;
    return koma_json_require(in->json, tag, "name", in->error) &&
           koma_json_require(in->json, tag, "from", in->error) &&
           koma_json_require(in->json, tag, "to", in->error) &&
           koma_json_int(in->json, tag, "from", 0, KOMA_SHEET_MAX_FRAMES, &first, in->error) &&
           koma_json_int(in->json, tag, "to", 0, KOMA_SHEET_MAX_FRAMES, &last, in->error) &&
           koma_sheet_json_text(in, tag, "name", &clip->name) &&
           koma_sheet_json_text(in, tag, "data", &clip->data) && read_direction(in, tag, clip) &&
           read_repeat(in, tag, clip) &&
           (koma_sheet_order_clip(in->sheet, clip, first, last, in->error) || blame(in, tag));
}

typedef struct named_frame {
    const char *name;
    int index;
} named_frame;

static int compare_names(const void *a, const void *b) {
    return strcmp(((const named_frame *)a)->name, ((const named_frame *)b)->name);
}

static bool read_animation(const json_reader *in, const cJSON *list, const named_frame *by_name,
                           koma_sheet_clip *clip) {
    if (!cJSON_IsArray(list) || !list->child)
        return koma_json_fail(in->json, list, in->error, "an animation is a list of frames' names");
    clip->name = koma_sheet_copy_text(in->sheet, list->string, strlen(list->string), in->error);
    int *frames = koma_sheet_create_order(in->sheet, clip, cJSON_GetArraySize(list), in->error);
    if (!clip->name || !frames) return false;
    for (const cJSON *item = list->child; item; item = item->next) {
        named_frame wanted = {.name = ""};
        if (!koma_json_text(in->json, item, NULL, &wanted.name, in->error)) return false;
        const named_frame *found =
            bsearch(&wanted, by_name, (size_t)in->sheet->frame_count, sizeof wanted, compare_names);
        if (!found)
            return koma_json_fail(in->json, item, in->error, "this sheet has no frame \"%s\"",
                                  wanted.name);
        *frames++ = found->index;
    }
    return true;
}

// TexturePacker's clips: lists of frames by name.
static bool read_animations(const json_reader *in, const cJSON *animations) {
    koma_sheet *sheet = in->sheet;
    named_frame *by_name =
        koma_alloc(&sheet->allocator, (size_t)sheet->frame_count, sizeof *by_name);
    if (!by_name) return koma_error_set(in->error, "out of memory");
    for (int i = 0; i < sheet->frame_count; i++)
        by_name[i] = (named_frame){sheet->frames[i].name ? sheet->frames[i].name : "", i};
    qsort(by_name, (size_t)sheet->frame_count, sizeof *by_name, compare_names);
    bool read = true;
    for (const cJSON *list = animations->child; read && list; list = list->next)
        read = read_animation(in, list, by_name, &sheet->clips[sheet->clip_count++]);
    koma_free(&sheet->allocator, by_name);
    return read;
}

static bool read_clips(const json_reader *in, const cJSON *meta) {
    koma_sheet *sheet = in->sheet;
    const cJSON *tags = NULL, *animations = NULL;
    if (!koma_json_array(in->json, meta, "frameTags", &tags, in->error) ||
        !koma_json_object(in->json, in->json->root, "animations", &animations, in->error))
        return false;
    int count = cJSON_GetArraySize(tags) + cJSON_GetArraySize(animations);
    sheet->clips = koma_sheet_alloc(sheet, (size_t)count, sizeof *sheet->clips, in->error);
    if (!sheet->clips) return false;
    for (const cJSON *tag = tags ? tags->child : NULL; tag; tag = tag->next)
        if (!read_tag(in, tag, &sheet->clips[sheet->clip_count++])) return false;
    return !animations || read_animations(in, animations);
}

static bool read_key(const json_reader *in, const cJSON *node, koma_sheet_key *key) {
    koma_area pivot = {0};
    if (!koma_json_require(in->json, node, "bounds", in->error) ||
        !koma_json_int(in->json, node, "frame", 0, FARTHEST, &key->frame, in->error) ||
        !koma_sheet_json_area(in, node, "bounds", &key->bounds) ||
        !koma_sheet_json_area(in, node, "center", &key->center) ||
        !koma_sheet_json_area(in, node, "pivot", &pivot))
        return false;
    key->has_pivot = cJSON_IsObject(cJSON_GetObjectItemCaseSensitive(node, "pivot"));
    key->pivot_x = pivot.x;
    key->pivot_y = pivot.y;
    return true;
}

static bool read_slice(const json_reader *in, const cJSON *node, koma_sheet_slice *slice) {
    const cJSON *list = NULL;
    if (!koma_json_require(in->json, node, "keys", in->error) ||
        !koma_json_array(in->json, node, "keys", &list, in->error) ||
        !koma_sheet_json_text(in, node, "name", &slice->name) ||
        !koma_sheet_json_text(in, node, "data", &slice->data))
        return false;
    koma_sheet_key *keys =
        koma_sheet_alloc(in->sheet, (size_t)cJSON_GetArraySize(list), sizeof *keys, in->error);
    if (!keys) return false;
    slice->keys = keys;
    for (const cJSON *key = list->child; key; key = key->next)
        if (!read_key(in, key, &keys[slice->key_count++])) return false;
    return true;
}

bool koma_sheet_json_meta(const json_reader *in, const cJSON *meta) {
    koma_sheet *sheet = in->sheet;
    const cJSON *list = NULL;
    if (!read_clips(in, meta) || !koma_json_array(in->json, meta, "slices", &list, in->error))
        return false;
    if (!list) return true;
    sheet->slices =
        koma_sheet_alloc(sheet, (size_t)cJSON_GetArraySize(list), sizeof *sheet->slices, in->error);
    if (!sheet->slices) return false;
    for (const cJSON *node = list->child; node; node = node->next)
        if (!read_slice(in, node, &sheet->slices[sheet->slice_count++])) return false;
    return true;
}
