#include "edits.h"

cJSON *edit_frames(document *doc, frame_span span, const char *label) {
    cJSON *frames = tree_list(edit_clip(doc, span.clip, label), "frames"), *first = NULL;
    cJSON *node = frames ? frames->child : NULL;
    for (int source = 0; source <= span.last; source++, node = node->next) {
        if (!node && !(node = tree_append(frames, cJSON_CreateObject()))) return NULL;
        if (source >= span.first && cJSON_IsNumber(node)) {
            cJSON *object = cJSON_CreateObject();
            tree_set_number(object, "image", node->valuedouble, NAN);
            if (!cJSON_ReplaceItemViaPointer(frames, node, object)) return NULL;
            node = object;
        }
        if (source == span.first) first = node;
    }
    return first;
}

#define each_frame(doc, span, label)             \
    cJSON *node = edit_frames(doc, span, label); \
    for (int source = (span).first; node && source <= (span).last; source++, node = node->next)

void edit_frame_ms(document *doc, frame_span span, int ms) {
    ms = (int)koma_clamp((float)ms, 0, KOMA_ANIM_MAX_FRAME_MS);
    each_frame (doc, span, "Change frame time") {
        int image = document_source(doc, span.clip, source)->image;
        tree_set_number(node, "ms", ms,
                        image < doc->sheet->frame_count ? doc->sheet->frames[image].ms : -1);
    }
}

static void set_velocity(cJSON *node, koma_vec2 velocity) {
    if (fabsf(velocity.x) < 0.0005f && fabsf(velocity.y) < 0.0005f)
        tree_set(node, "velocity", NULL);
    else
        tree_set_point(node, "velocity", velocity);
}

void edit_frame_velocity(document *doc, frame_span span, koma_vec2 velocity) {
    each_frame (doc, span, "Change velocity") {
        koma_vec2 old = document_source(doc, span.clip, source)->velocity;
        set_velocity(node, koma_xy(isnan(velocity.x) ? old.x : velocity.x,
                                   isnan(velocity.y) ? old.y : velocity.y));
    }
}

void edit_frame_lock(document *doc, frame_span span, bool locks) {
    bool usual = !cJSON_IsFalse(tree_get(document_clip_node(doc, span.clip), "lock"));
    each_frame (doc, span, "Change lock") tree_set_bool(node, "lock", locks, usual);
}

void edit_frame_cancel(document *doc, frame_span span, bool cancels) {
    each_frame (doc, span, "Change cancel window") tree_set_bool(node, "cancel", cancels, false);
}

void edit_frame_events(document *doc, frame_span span, const char *names) {
    each_frame (doc, span, "Change events") tree_set_names(node, "events", names);
}

// Writes down all that the tag supplied, and returns the clip's list of frames.
static cJSON *list_pictures(document *doc, int clip, const char *label) {
    const char *name = document_tag(document_clip_node(doc, clip));
    const koma_sheet_clip *tag = name ? koma_sheet_find_clip(doc->sheet, name) : NULL;
    if (name && !tag) { // its pictures are unknown, and listing none would drop their edits
        document_refuse(doc, "This clip's tag is missing from the art");
        return NULL;
    }
    cJSON *clip_node = edit_clip(doc, clip, label);
    if (!tag) return tree_get(clip_node, "frames");
    if (tag->direction && !tree_get(clip_node, "order"))
        tree_set_text(clip_node, "order", koma_sheet_direction_name(tag->direction), NULL);
    if (!tree_get(clip_node, "repeat")) tree_set_number(clip_node, "repeat", tag->repeat, 0);
    tree_set(clip_node, "tag", NULL);

    frame_span all = {clip, 0, document_source_count(doc, clip) - 1};
    each_frame (doc, all, label)
        tree_set_number(node, "image", document_source(doc, clip, source)->image, NAN);
    cJSON *frames = tree_get(clip_node, "frames");
    for (cJSON *next; node; node = next) {
        next = node->next;
        tree_remove(frames, node);
    }
    return frames;
}

// Moves `count` entries from the end of the list to `at`.
static void move_tail(cJSON *frames, int at, int count) {
    int between = cJSON_GetArraySize(frames) - count - at;
    cJSON *node = cJSON_GetArrayItem(frames, at);
    for (cJSON *next; node && between-- > 0; node = next) {
        next = node->next;
        tree_append(frames, cJSON_DetachItemViaPointer(frames, node));
    }
}

void edit_insert_frames(document *doc, int clip, int at, const int *images, int count) {
    cJSON *frames = list_pictures(doc, clip, "Add frames");
    for (int i = 0; i < count; i++) tree_append(frames, cJSON_CreateNumber(images[i]));
    move_tail(frames, at, count);
}

void edit_duplicate_frames(document *doc, frame_span span) {
    cJSON *frames = list_pictures(doc, span.clip, "Duplicate frames");
    const cJSON *node = cJSON_GetArrayItem(frames, span.first);
    for (int source = span.first; node && source <= span.last; source++, node = node->next)
        tree_append(frames, cJSON_Duplicate(node, true));
    move_tail(frames, span.last + 1, span.last + 1 - span.first);
}

bool edit_delete_frames(document *doc, frame_span span) {
    if (span.last + 1 - span.first == document_source_count(doc, span.clip))
        return document_refuse(doc, "A clip needs at least one frame");
    cJSON *frames = list_pictures(doc, span.clip, "Delete frames");
    cJSON *node = cJSON_GetArrayItem(frames, span.first);
    for (int source = span.first; node && source <= span.last; source++) {
        cJSON *next = node->next;
        tree_remove(frames, node);
        node = next;
    }
    return frames != NULL;
}

bool edit_move_frames(document *doc, frame_span span, bool later) {
    int neighbour = later ? span.last + 1 : span.first - 1;
    if (neighbour < 0 || neighbour >= document_source_count(doc, span.clip)) return false;
    cJSON *frames = list_pictures(doc, span.clip, "Move frames");
    tree_insert(frames, later ? span.first : span.last,
                cJSON_DetachItemFromArray(frames, neighbour));
    return frames != NULL;
}

// A drag reshapes the velocities that it began with, so that dragging back restores them.
static bool keep_velocities(document *doc, int clip) {
    size_t count = (size_t)document_source_count(doc, clip);
    bool goes_on =
        doc->step.label && doc->step_gesture == doc->gesture && doc->kept_gesture == doc->gesture;
    if (goes_on && doc->kept_clip == clip && doc->kept.count == count) return true;
    doc->kept.count = 0;
    if (!koma_array_reserve(doc->allocator, &doc->kept, count)) return false;
    for (; doc->kept.count < count; doc->kept.count++)
        doc->kept.items[doc->kept.count] =
            document_source(doc, clip, (int)doc->kept.count)->velocity;
    doc->kept_clip = clip;
    doc->kept_gesture = doc->gesture;
    return true;
}

// A picture's share of a change in distance.
static double share_of(const document *doc, int clip, int source, travel_pace pace) {
    if (pace == PACE_KEPT) return koma_vec2_length(doc->kept.items[source]);
    const koma_anim_frame *frame = document_source(doc, clip, source);
    const koma_anim_frame *last = document_lap(doc, clip) + document_source_count(doc, clip) - 1;
    double middle = (document_frame_start(doc, clip, frame) + frame->end_ms) / 2.0;
    double progress = last->end_ms ? middle / last->end_ms : 0;
    return pace == PACE_EVEN ? 1 : pace == PACE_SLOWING ? 1 - progress : progress;
}

// How far the clip would go if each picture's velocity were its share, and if it were the kept one.
typedef struct {
    double shares, kept_x, kept_y;
} reach;

static reach reach_of(const document *doc, int clip, travel_pace pace) {
    const koma_anim_clip *played = &doc->def->clips[clip];
    const koma_anim_frame *lap = document_lap(doc, clip);
    reach total = {0};
    for (int i = 0; i < played->frames.count; i++) {
        int times = played->laps ? played->laps - (i > played->last_frame) : 1;
        double seconds = times * (document_frame_ms(doc, clip, &lap[i]) / 1000.0);
        total.shares += seconds * share_of(doc, clip, lap[i].source, pace);
        if (pace != PACE_KEPT) continue;
        total.kept_x += seconds * doc->kept.items[lap[i].source].x;
        total.kept_y += seconds * doc->kept.items[lap[i].source].y;
    }
    return total;
}

bool edit_travel(document *doc, int clip, koma_vec2 distance, travel_pace pace) {
    if (!keep_velocities(doc, clip)) return document_refuse(doc, "Out of memory");
    if (pace == PACE_KEPT && reach_of(doc, clip, pace).shares == 0) pace = PACE_EVEN;
    reach total = reach_of(doc, clip, pace);
    if (total.shares == 0) return document_refuse(doc, "A clip that takes no time cannot travel");
    koma_vec2 change = {(float)(distance.x - total.kept_x), (float)(distance.y - total.kept_y)};
    frame_span all = {clip, 0, document_source_count(doc, clip) - 1};
    each_frame (doc, all, "Change travel") {
        koma_vec2 velocity =
            koma_vec2_scale(change, (float)(share_of(doc, clip, source, pace) / total.shares));
        set_velocity(node, pace == PACE_KEPT ? koma_vec2_add(velocity, doc->kept.items[source])
                                             : velocity);
    }
    return true;
}
