// One clip of a set's document: its pictures, what the document adds to each, and their order.
#include "reader.h"

#include <koma/setting.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_REPEAT = 65535, CASE_BIT = 'a' - 'A' };

typedef struct {
    const cJSON *node, *pivot;
    const koma_sheet_clip *tag; // NULL when the document lists the pictures
    bool locks, takes_slices;
} clip_source;

static bool starts_with(const char *name, const char *word) {
    while (*word && (*name | CASE_BIT) == *word) name++, word++;
    return !*word;
}

void koma_anim_find_slices(anim_reader *r) {
    for (int i = 0; i < r->sheet->slice_count; i++) {
        const koma_sheet_slice *slice = &r->sheet->slices[i];
        if (!starts_with(slice->name, "hit") && !starts_with(slice->name, "hurt")) continue;
        if (koma_anim_room(r, r->json->root, "hit and hurt slices in its art", r->slice_count,
                           MAX_BOX_SLICES, true))
            r->slices[r->slice_count++] = slice;
    }
}

static void add_slices(anim_reader *r, const cJSON *node, int image) {
    for (size_t i = 0; i < r->slice_count; i++) {
        const koma_sheet_key *key = koma_sheet_slice_at(r->slices[i], image);
        if (!key) continue;
        koma_area area = key->bounds;
        koma_anim_box box = {{(float)area.x, (float)area.y, (float)area.width, (float)area.height},
                             r->slices[i]->name,
                             starts_with(r->slices[i]->name, "hit") ? KOMA_BOX_HIT : KOMA_BOX_HURT};
        reader_append(r, boxes, KOMA_ANIM_MAX_FRAMES, node, box);
    }
}

static koma_anim_range range_from(size_t first, size_t end) {
    return (koma_anim_range){(uint16_t)first, (uint16_t)(end - first)};
}

koma_anim_range koma_anim_read_boxes(anim_reader *r, const cJSON *object) {
    size_t first = r->boxes.count;
    for (const cJSON *node = koma_anim_list(r, object, "boxes"); node && r->ok; node = node->next) {
        koma_anim_check_keys(r, node, KOMA_NAMES("area", "kind", "name"));
        koma_anim_require(r, node, "area");
        float area[4] = {0};
        koma_anim_numbers(r, node, "area", area, 4);
        if (area[2] < 0 || area[3] < 0) koma_anim_fail(r, node, "a box's size is negative");
        koma_anim_box box = {.area = {area[0], area[1], area[2], area[3]}};
        box.name = koma_anim_text(r, node, "name", "");
        box.kind = (uint8_t)koma_anim_word(r, node, "kind", KOMA_NAMES("hurt", "hit", "other"), 0);
        reader_append(r, boxes, KOMA_ANIM_MAX_FRAMES, node, box);
    }
    return range_from(first, r->boxes.count);
}

static koma_anim_range read_names(anim_reader *r, const cJSON *object, const char *key) {
    size_t first = r->names.count;
    for (const cJSON *node = koma_anim_first_text(object, key); node; node = anim_next_text(node)) {
        const char *name = koma_anim_text(r, node, NULL, "");
        reader_append(r, names, KOMA_ANIM_MAX_FRAMES, node, name);
    }
    return range_from(first, r->names.count);
}

static koma_vec2 read_pivot(anim_reader *r, const cJSON *node, const koma_sheet_frame *art) {
    float pivot[2] = {art->pivot_x, art->pivot_y};
    if (!art->has_pivot) {
        pivot[0] = floorf((float)art->width / 2);
        pivot[1] = (float)art->height;
    }
    koma_anim_numbers(r, node, NULL, pivot, 2);
    return koma_xy(pivot[0], pivot[1]);
}

// `entry` may be NULL. Until the lap is put in order, `end_ms` is the frame's own length.
static void read_frame(anim_reader *r, const clip_source *clip, const cJSON *entry, int image,
                       size_t source) {
    const cJSON *place = entry ? entry : clip->node;
    int last_image = r->sheet->frame_count - 1;
    if (cJSON_IsNumber(entry)) {
        image = koma_anim_int(r, entry, NULL, 0, last_image, 0);
        entry = NULL;
    } else if (entry) {
        koma_anim_check_keys(
            r, entry,
            KOMA_NAMES("image", "ms", "velocity", "lock", "cancel", "events", "boxes", "pivot"));
        if (!clip->tag) koma_anim_require(r, entry, "image");
        image = koma_anim_int(r, entry, "image", 0, last_image, image);
    }
    const koma_sheet_frame *art = &r->sheet->frames[image];
    int art_ms = art->ms < KOMA_ANIM_MAX_FRAME_MS ? art->ms : KOMA_ANIM_MAX_FRAME_MS;
    const cJSON *pivot = koma_anim_member(entry, "pivot");
    float velocity[2] = {0};
    koma_anim_numbers(r, entry, "velocity", velocity, 2);

    koma_anim_frame frame = {.image = (uint16_t)image, .source = (uint16_t)source};
    frame.end_ms = (uint32_t)koma_anim_int(r, entry, "ms", 0, KOMA_ANIM_MAX_FRAME_MS, art_ms);
    frame.velocity = koma_xy(velocity[0], velocity[1]);
    frame.pivot = read_pivot(r, pivot ? pivot : clip->pivot, art);
    frame.locks = koma_anim_bool(r, entry, "lock", clip->locks);
    frame.cancels = koma_anim_bool(r, entry, "cancel", false);
    frame.events = read_names(r, entry, "events");
    size_t first_box = r->boxes.count;
    koma_anim_read_boxes(r, entry);
    if (clip->takes_slices) add_slices(r, place, image);
    frame.boxes = range_from(first_box, r->boxes.count);
    reader_append(r, frames, KOMA_ANIM_MAX_FRAMES, place, frame);
}

static bool bounces(koma_sheet_direction order) { return order >= KOMA_SHEET_PING_PONG; }

static bool runs_backwards(koma_sheet_direction order) {
    return order == KOMA_SHEET_REVERSE || order == KOMA_SHEET_PING_PONG_REVERSE;
}

// A tag's frames come with its repeats worked in. This is how many its first pass has.
static int pictures_of(const koma_sheet_clip *tag) {
    int count = tag->frame_count, passes = tag->repeat;
    if (!bounces(tag->direction)) return passes ? count / passes : count;
    if (!passes) return count / 2 + 1;
    return count == passes && tag->frames[0] == tag->frames[count > 1] ? 1
                                                                       : (count - 1) / passes + 1;
}

static void read_frames(anim_reader *r, const clip_source *clip, const cJSON *entry) {
    int pictures = clip->tag ? pictures_of(clip->tag) : 0;
    for (int i = 0; r->ok && (clip->tag ? i < pictures : entry != NULL); i++) {
        int image = 0;
        if (clip->tag)
            image = clip->tag->frames[runs_backwards(clip->tag->direction) ? pictures - 1 - i : i];
        read_frame(r, clip, entry, image, (size_t)i);
        entry = entry ? entry->next : NULL;
    }
}

static const koma_sheet_clip *find_tag(anim_reader *r, const cJSON *node, const char *name) {
    const koma_sheet_clip *tag = koma_sheet_find_clip(r->sheet, name);
    if (tag) return tag;
    koma_guess guess = {.typo = name};
    for (int i = 0; i < r->sheet->clip_count; i++)
        koma_guess_consider(&guess, r->sheet->clips[i].name);
    if (guess.best)
        koma_anim_fail(r, node, "the art has no tag \"%s\"; did you mean \"%s\"?", name,
                       guess.best);
    koma_anim_fail(r, node, "the art has no tag \"%s\", and the clip lists no images", name);
    return NULL;
}

// Aseprite writes the number as a string, so people do too.
static int read_repeat(anim_reader *r, const cJSON *clip, int usual) {
    const cJSON *node = koma_anim_member(clip, "repeat");
    if (cJSON_IsString(node)) {
        char *end;
        long passes = strtol(node->valuestring, &end, 10);
        if (end != node->valuestring && !*end && passes >= 0 && passes <= MAX_REPEAT)
            return (int)passes;
    }
    return koma_anim_int(r, clip, "repeat", 0, MAX_REPEAT, usual);
}

// Turns the frames from `first` on into one lap.
static void order_lap(anim_reader *r, const cJSON *node, size_t first, koma_sheet_direction order) {
    size_t end = r->frames.count;
    for (size_t a = first, b = end - 1; runs_backwards(order) && a < b; a++, b--) {
        koma_anim_frame frame = r->frames.items[a];
        r->frames.items[a] = r->frames.items[b];
        r->frames.items[b] = frame;
    }
    for (size_t i = end - 1; bounces(order) && i > first + 1; i--) {
        koma_anim_frame frame = r->frames.items[i - 1];
        reader_append(r, frames, KOMA_ANIM_MAX_FRAMES, node, frame);
    }
    for (size_t i = first + 1; i < r->frames.count; i++)
        r->frames.items[i].end_ms += r->frames.items[i - 1].end_ms;
}

static void read_playback(anim_reader *r, const clip_source *source, koma_anim_clip *clip) {
    const char *orders[5] = {NULL};
    for (int i = 0; i < 4; i++) orders[i] = koma_sheet_direction_name((koma_sheet_direction)i);
    const koma_sheet_clip *tag = source->tag;
    koma_sheet_direction order = (koma_sheet_direction)koma_anim_word(
        r, source->node, "order", orders, tag ? (int)tag->direction : KOMA_SHEET_FORWARD);
    int usual = tag && tag->repeat ? tag->repeat : clip->active * (1 + bounces(order));
    size_t passes = (size_t)read_repeat(r, source->node, usual < MAX_REPEAT ? usual : MAX_REPEAT);

    size_t first = clip->frames.first, pictures = r->frames.count - first;
    if (!pictures) koma_anim_fail(r, source->node, "the clip has no frames");
    if (!r->ok) return;
    order_lap(r, source->node, first, order);
    clip->frames = range_from(first, r->frames.count);
    for (size_t i = first; i < r->frames.count; i++)
        clip->has_events = clip->has_events || r->frames.items[i].events.count;

    // A bounce does not show the picture that it turns on twice.
    size_t lap = r->frames.count - first;
    size_t steps = bounces(order) && pictures > 1 ? 1 + (pictures - 1) * passes : pictures * passes;
    if (!r->frames.items[r->frames.count - 1].end_ms)
        steps = lap; // no time is the same once
    else if (!passes)
        return;
    clip->laps = (uint16_t)((steps - 1) / lap + 1);
    clip->last_frame = (uint16_t)((steps - 1) % lap);
}

static void read_behaviour(anim_reader *r, const cJSON *node, koma_anim_clip *clip) {
    const char *const *modes = KOMA_NAMES("replace", "add");
    clip->action = koma_anim_text(r, node, "action", clip->name);
    clip->key = koma_name_key(clip->name);
    clip->action_key = koma_name_key(clip->action);
    clip->direction = koma_anim_direction(r, node);
    clip->active = koma_anim_word(r, node, "kind", KOMA_NAMES("passive", "active"), 0);
    clip->stride_speed = koma_anim_float(r, node, "stride_speed", 0.001, READER_LARGEST, 0);
    clip->priority = (int16_t)koma_anim_int(r, node, "priority", INT16_MIN, INT16_MAX, 0);
    clip->holds = koma_anim_bool(r, node, "hold", false);
    clip->adds_x = koma_anim_word(r, node, "x", modes, false);
    clip->adds_y = koma_anim_word(r, node, "y", modes, r->def.side_view);
    clip->cancel_into = read_names(r, node, "cancel_into");
}

void koma_anim_read_clip(anim_reader *r, const cJSON *node) {
    koma_anim_check_keys(r, node,
                         KOMA_NAMES("name", "kind", "tag", "frames", "order", "repeat",
                                    "stride_speed", "pivot", "boxes", "action", "direction",
                                    "priority", "lock", "cancel_into", "hold", "x", "y"));
    koma_anim_require(r, node, "name");
    koma_anim_clip clip = {.name = koma_anim_text(r, node, "name", "")};
    if (!r->ok) return;
    read_behaviour(r, node, &clip);

    bool has_boxes = koma_anim_member(node, "boxes");
    clip.boxes = has_boxes ? koma_anim_read_boxes(r, node) : r->set_boxes;
    const cJSON *pivot = koma_anim_member(node, "pivot");
    clip_source source = {.node = node,
                          .pivot = pivot ? pivot : r->pivot,
                          .locks = koma_anim_bool(r, node, "lock", true),
                          .takes_slices = !has_boxes && !r->has_boxes};
    const cJSON *entry = koma_anim_list(r, node, "frames");
    const char *tag = koma_anim_text(r, node, "tag", NULL);
    if (tag || !(cJSON_IsNumber(entry) || koma_anim_member(entry, "image")))
        source.tag = find_tag(r, node, tag ? tag : clip.name);

    clip.frames.first = (uint16_t)r->frames.count;
    read_frames(r, &source, entry);
    read_playback(r, &source, &clip);
    reader_append(r, clips, KOMA_ANIM_MAX_CLIPS, node, clip);
    if (!r->ok && r->error)
        koma_error_set(r->error, "%s (clip \"%s\")", r->error->message, clip.name);
}
