// Pivots and boxes, which a picture may have of its own, or from its clip, the set or the art.
#include "edits.h"

const char *const box_kinds[] = {"hurt", "hit", "other", NULL};

static cJSON *frame_node(const document *doc, int clip, int source) {
    return cJSON_GetArrayItem(tree_get(document_clip_node(doc, clip), "frames"), source);
}

edit_scope pivot_scope(const document *doc, int clip, int source) {
    if (tree_get(frame_node(doc, clip, source), "pivot")) return SCOPE_FRAME;
    return tree_get(document_clip_node(doc, clip), "pivot") ? SCOPE_CLIP : SCOPE_SET;
}

void edit_pivot(document *doc, frame_span span, edit_scope scope, koma_vec2 pivot) {
    static const char label[] = "Move pivot";
    cJSON *clip = edit_clip(doc, span.clip, label);
    cJSON *node = scope == SCOPE_FRAME ? edit_frames(doc, span, label)
                                       : frame_node(doc, span.clip, span.first);
    for (int source = span.first; node && source <= span.last; source++, node = node->next) {
        if (scope == SCOPE_FRAME)
            tree_set_point(node, "pivot", pivot);
        else
            tree_set(node, "pivot", NULL);
    }
    if (scope == SCOPE_SET) tree_set(clip, "pivot", NULL);
    if (scope != SCOPE_FRAME) tree_set_point(scope == SCOPE_SET ? doc->root : clip, "pivot", pivot);
}

int box_count(const document *doc, int clip, int source) {
    return doc->def->clips[clip].boxes.count + document_source(doc, clip, source)->boxes.count;
}

// Its index among the picture's own boxes; negative for one of the clip's.
static int own_index(const document *doc, box_place place) {
    return place.index - doc->def->clips[place.clip].boxes.count;
}

const koma_anim_box *box_at(const document *doc, box_place place) {
    if (place.index < 0 || place.index >= box_count(doc, place.clip, place.source)) return NULL;
    int own = own_index(doc, place);
    return doc->def->boxes +
           (own < 0 ? doc->def->clips[place.clip].boxes.first + place.index
                    : document_source(doc, place.clip, place.source)->boxes.first + own);
}

edit_scope box_scope(const document *doc, box_place place) {
    if (own_index(doc, place) >= 0) return SCOPE_FRAME;
    return tree_get(document_clip_node(doc, place.clip), "boxes") ? SCOPE_CLIP : SCOPE_SET;
}

static cJSON *box_node(const koma_anim_box *box) {
    cJSON *node = cJSON_CreateObject();
    tree_set_text(node, "kind", box_kinds[box->kind], box_kinds[0]);
    tree_set_text(node, "name", box->name, "");
    tree_set_rect(node, "area", box->area);
    return node;
}

// The art's slices stop applying once a clip or the set has boxes, so they are written down first.
// Returns whether the clip had any.
static bool write_down_slices(document *doc, int clip, const char *label) {
    int count = document_source_count(doc, clip);
    const cJSON *node = frame_node(doc, clip, 0);
    bool takes_slices = false;
    for (int source = 0; source < count; source++, node = node ? node->next : NULL)
        takes_slices |= document_source(doc, clip, source)->boxes.count >
                        cJSON_GetArraySize(tree_get(node, "boxes"));
    if (!takes_slices) return false;
    cJSON *frame = edit_frames(doc, (frame_span){clip, 0, count - 1}, label);
    for (int source = 0; frame && source < count; source++, frame = frame->next) {
        koma_anim_range boxes = document_source(doc, clip, source)->boxes;
        for (int i = cJSON_GetArraySize(tree_get(frame, "boxes")); i < boxes.count; i++)
            tree_append(tree_list(frame, "boxes"), box_node(&doc->def->boxes[boxes.first + i]));
    }
    tree_list(document_clip_node(doc, clip), "boxes");
    return true;
}

// The object whose list has the box, and its index there.
static cJSON *edit_owner(document *doc, box_place place, const char *label, int *index) {
    cJSON *clip = edit_clip(doc, place.clip, label);
    edit_scope scope = box_scope(doc, place);
    *index = scope == SCOPE_FRAME ? own_index(doc, place) : place.index;
    if (scope != SCOPE_FRAME) return scope == SCOPE_CLIP ? clip : doc->root;
    if (*index >= cJSON_GetArraySize(tree_get(frame_node(doc, place.clip, place.source), "boxes")))
        write_down_slices(doc, place.clip, label);
    return frame_node(doc, place.clip, place.source);
}

cJSON *edit_box(document *doc, box_place place, const char *label) {
    int index;
    const cJSON *owner = edit_owner(doc, place, label, &index);
    return cJSON_GetArrayItem(tree_get(owner, "boxes"), index);
}

static cJSON *detach_box(document *doc, box_place place, const char *label) {
    int index;
    cJSON *owner = edit_owner(doc, place, label, &index), *list = tree_get(owner, "boxes");
    cJSON *node = cJSON_DetachItemFromArray(list, index);
    // On a clip or the set, an empty list is not the same as none.
    if (list && !list->child && own_index(doc, place) >= 0) tree_set(owner, "boxes", NULL);
    return node;
}

void edit_delete_box(document *doc, box_place place) {
    cJSON_Delete(detach_box(doc, place, "Delete box"));
}

void edit_add_box(document *doc, frame_span span, const koma_anim_box *box) {
    static const char label[] = "Add box";
    document_edit(doc, label);
    write_down_slices(doc, span.clip, label);
    cJSON *node = edit_frames(doc, span, label);
    for (int source = span.first; node && source <= span.last; source++, node = node->next)
        tree_append(tree_list(node, "boxes"), box_node(box));
}

int edit_box_scope(document *doc, box_place place, edit_scope scope) {
    static const char label[] = "Change where a box applies";
    edit_scope old = box_scope(doc, place);
    if (scope == old) return place.index;
    cJSON *clip = edit_clip(doc, place.clip, label);
    int clips = scope == SCOPE_SET && !tree_get(doc->root, "boxes") ? doc->def->clip_count : 0;
    for (int other = 0; other < clips; other++)
        if (write_down_slices(doc, other, label))
            tree_set(document_clip_node(doc, other), "boxes", NULL);
    write_down_slices(doc, place.clip, label);
    cJSON *node = detach_box(doc, place, label);

    if (scope == SCOPE_FRAME) {
        cJSON *frame =
            edit_frames(doc, (frame_span){place.clip, place.source, place.source}, label);
        tree_append(tree_list(frame, "boxes"), node);
        return box_count(doc, place.clip, place.source) - 1;
    }
    // A clip that has a list of its own no longer takes the set's.
    if (scope == SCOPE_CLIP && !tree_get(clip, "boxes"))
        tree_set(clip, "boxes", cJSON_Duplicate(tree_get(doc->root, "boxes"), true));
    cJSON *own = tree_get(clip, "boxes");
    if (scope == SCOPE_SET && own && own->child) tree_append(own, cJSON_Duplicate(node, true));
    if (scope == SCOPE_SET && own && !own->child) tree_set(clip, "boxes", NULL);
    tree_append(tree_list(scope == SCOPE_SET ? doc->root : clip, "boxes"), node);
    return cJSON_GetArraySize(tree_get(tree_get(clip, "boxes") ? clip : doc->root, "boxes")) - 1;
}
