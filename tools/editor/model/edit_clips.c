#include "edits.h"

#include <string.h>

enum { MAX_NAME = 256 };

cJSON *edit_clip(document *doc, int clip, const char *label) {
    document_edit(doc, label);
    return document_clip_node(doc, clip);
}

static const char *free_name(const document *doc, const char *wanted, char name[MAX_NAME]) {
    if (!*wanted || strlen(wanted) > MAX_NAME - 16) wanted = "clip";
    snprintf(name, MAX_NAME, "%s", wanted);
    for (int number = 2; document_find_clip(doc, name) >= 0; number++)
        snprintf(name, MAX_NAME, "%s_%d", wanted, number);
    return name;
}

// A clip's name is also the default of its tag, which must not change with it.
static void set_name(cJSON *node, const char *name) {
    const char *tag = document_tag(node);
    if (tag && !tree_get(node, "tag")) tree_set_text(node, "tag", tag, NULL);
    tree_set_text(node, "name", name, NULL);
}

static cJSON *append_clip(document *doc, const char *wanted) {
    cJSON *clips = tree_list(document_edit(doc, "New clip"), "clips");
    char name[MAX_NAME];
    free_name(doc, wanted, name);
    doc->clip = cJSON_GetArraySize(clips);
    cJSON *node = tree_append(clips, cJSON_CreateObject());
    tree_set_text(node, "name", name, NULL);
    return node;
}

void edit_add_tagged_clip(document *doc, const char *tag) {
    cJSON *node = append_clip(doc, tag);
    tree_set_text(node, "tag", tag, tree_text(node, "name", NULL));
}

void edit_add_clip(document *doc, const char *name, const int *images, int count) {
    tree_set(append_clip(doc, name), "frames", cJSON_CreateIntArray(images, count));
}

void edit_duplicate_clip(document *doc, int clip) {
    cJSON *copy = cJSON_Duplicate(edit_clip(doc, clip, "Duplicate clip"), true);
    char name[MAX_NAME];
    set_name(copy, free_name(doc, doc->def->clips[clip].name, name));
    tree_insert(tree_get(doc->root, "clips"), clip + 1, copy);
    doc->clip = clip + 1;
}

// Cancel lists name clips or actions. One that no longer means anything becomes `to`, or goes.
static void retarget_cancel_lists(document *doc, const char *from, const char *to) {
    cJSON *clips = tree_get(doc->root, "clips"), *clip;
    cJSON_ArrayForEach (clip, clips) {
        const char *name = tree_text(clip, "name", "");
        if (strcmp(name, from) == 0 || strcmp(tree_text(clip, "action", name), from) == 0) return;
    }
    cJSON_ArrayForEach (clip, clips) tree_replace_name(clip, "cancel_into", from, to);
}

static void retarget_rules(document *doc, const char *from, const char *to) {
    cJSON *rules = tree_get(doc->root, "rules");
    for (cJSON *rule = rules ? rules->child : NULL, *next; rule; rule = next) {
        next = rule->next;
        if (tree_replace_name(rule, "clip", from, to)) tree_remove(rules, rule);
    }
}

bool edit_rename_clip(document *doc, int clip, const char *name) {
    int owner = document_find_clip(doc, name);
    if (owner == clip) return true;
    if (!*name) return document_refuse(doc, "A clip needs a name");
    if (owner >= 0) return document_refuse(doc, "Another clip is called \"%s\"", name);
    set_name(edit_clip(doc, clip, "Rename clip"), name);
    retarget_rules(doc, doc->def->clips[clip].name, name);
    retarget_cancel_lists(doc, doc->def->clips[clip].name, name);
    return true;
}

bool edit_delete_clip(document *doc, int clip) {
    if (doc->def->clip_count == 1) return document_refuse(doc, "A set needs at least one clip");
    cJSON *node = edit_clip(doc, clip, "Delete clip");
    tree_remove(tree_get(doc->root, "clips"), node);
    const koma_anim_clip *gone = &doc->def->clips[clip];
    retarget_rules(doc, gone->name, NULL);
    retarget_cancel_lists(doc, gone->name, NULL);
    retarget_cancel_lists(doc, gone->action, NULL);
    if (doc->clip > clip) doc->clip--;
    return true;
}

void edit_clip_action(document *doc, int clip, const char *action) {
    cJSON *node = edit_clip(doc, clip, "Change action");
    const koma_anim_clip *old = &doc->def->clips[clip];
    if (!*action) action = old->name;
    tree_set_text(node, "action", action, old->name);
    retarget_cancel_lists(doc, old->action, action);
}

void edit_clip_tag(document *doc, int clip, const char *tag) {
    cJSON *node = edit_clip(doc, clip, "Change tag"), *frames = tree_get(node, "frames");
    for (cJSON *frame = frames ? frames->child : NULL, *next; frame; frame = next) {
        next = frame->next;
        if (cJSON_IsObject(frame))
            tree_set(frame, "image", NULL);
        else
            cJSON_ReplaceItemViaPointer(frames, frame, cJSON_CreateObject());
    }
    tree_set_text(node, "tag", tag, tree_text(node, "name", NULL));
}

static bool is_clear(const koma_image *image) {
    return koma_image_bounds(image, (koma_area){0, 0, image->width, image->height}).width == 0;
}

static void add_row(document *doc, const koma_sheet *cells, int row, int columns) {
    cJSON *frames = NULL;
    for (int i = row * columns; i < (row + 1) * columns && i < cells->frame_count; i++) {
        if (is_clear(&cells->frames[i].image)) continue;
        if (!frames)
            frames =
                tree_list(append_clip(doc, koma_path_format("row_%d", row + 1).text), "frames");
        tree_append(frames, cJSON_CreateNumber(i));
    }
}

bool edit_slice(document *doc, int width, int height, bool by_row) {
    const char *art = koma_sprite_name(doc->k, doc->sprite);
    koma_sprite whole = koma_sprite_load(doc->k, art);
    koma_sprite sliced =
        koma_sprite_load_grid(doc->k, art, &(koma_sheet_grid){.width = width, .height = height});
    if (!whole.id || !sliced.id) return document_refuse(doc, "%s", koma_last_error(doc->k));
    tree_set_point(document_edit(doc, "Slice"), "grid", koma_xy((float)width, (float)height));
    if (!by_row) return true;

    // The clip of every picture, which a new set starts with, has done its job.
    const char *tag = document_tag(document_clip_node(doc, 0));
    bool replaces = doc->def->clip_count == 1 && !doc->def->rule_count && tag && !*tag;
    const koma_sheet *cells = koma_sprite_sheet(doc->k, sliced);
    int columns = koma_sprite_sheet(doc->k, whole)->frames[0].width / width;
    for (int row = 0; row * columns < cells->frame_count; row++) add_row(doc, cells, row, columns);
    if (replaces && document_clip_node(doc, 1))
        tree_remove(tree_get(doc->root, "clips"), document_clip_node(doc, 0));
    doc->clip = 0;
    return true;
}
