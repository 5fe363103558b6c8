// Keeping the tree, the tables and the history in step.
#include "document.h"

#include <stdarg.h>
#include <string.h>

cJSON *document_clip_node(const document *self, int clip) {
    return cJSON_GetArrayItem(tree_get(self->root, "clips"), clip);
}

const char *document_tag(const cJSON *clip_node) {
    const cJSON *first = cJSON_GetArrayItem(tree_get(clip_node, "frames"), 0);
    bool lists_pictures = cJSON_IsNumber(first) || tree_get(first, "image");
    return tree_text(clip_node, "tag", lists_pictures ? NULL : tree_text(clip_node, "name", ""));
}

// Art that is exported again may lose tags or frames. So that the clips which used them can still
// be selected and mended, they are shown with its first picture.
static void stand_in_for_lost_art(cJSON *root, const koma_sheet *sheet) {
    cJSON *clip, *frame;
    cJSON_ArrayForEach (clip, tree_get(root, "clips")) {
        const char *tag = document_tag(clip);
        if (tag && !koma_sheet_find_clip(sheet, tag)) {
            tree_set(clip, "tag", NULL);
            tree_set(clip, "frames", cJSON_CreateIntArray((int[]){0}, 1));
        }
        cJSON_ArrayForEach (frame, tree_get(clip, "frames")) {
            cJSON *image = cJSON_IsNumber(frame) ? frame : tree_get(frame, "image");
            if (image && image->valuedouble >= sheet->frame_count) cJSON_SetNumberHelper(image, 0);
        }
    }
}

static bool build(document *self, const koma_json *json, koma_error *error) {
    koma_anim_art art;
    if (!koma_anim_read_art(json, &art, error)) return false;
    koma_sprite sprite = koma_sprite_load_grid(self->k, art.path.text, &art.grid);
    if (!sprite.id) return koma_error_set(error, "%s", koma_last_error(self->k));
    const koma_sheet *sheet = koma_sprite_sheet(self->k, sprite);

    koma_error problem = {.message = ""};
    koma_anim_def *def = koma_anim_build(self->allocator, json, sheet, &problem);
    if (!def) {
        koma_json mended = {cJSON_Duplicate(json->root, true), json->name, "", json->allocator};
        stand_in_for_lost_art(mended.root, sheet);
        if (mended.root) def = koma_anim_build(self->allocator, &mended, sheet, NULL);
        cJSON_Delete(mended.root);
    }
    if (!def) return koma_error_set(error, "%s", problem.message);
    koma_anim set = koma_anim_define(self->k, "editor", def);
    koma_free(self->allocator, set.key ? self->def : def);
    if (!set.key) return koma_error_set(error, "%s", koma_last_error(self->k));

    self->def = def;
    self->set = set;
    self->sprite = sprite;
    self->sheet = sheet;
    self->problem = problem;
    self->revision++;
    if (self->clip >= def->clip_count) self->clip = def->clip_count - 1;
    return true;
}

bool document_adopt(document *self, koma_json *json, koma_error *error) {
    if (!build(self, json, error)) return false;
    tree_keep_long_numbers(json);
    cJSON_Delete(self->root);
    self->root = json->root;
    json->root = NULL;
    self->stale = false;
    return true;
}

static bool return_to_history(document *self) {
    const char *text = self->history.text;
    koma_json json;
    bool done = koma_json_parse(&json, self->allocator, self->path.text, text, strlen(text),
                                &self->refusal) &&
                document_adopt(self, &json, &self->refusal);
    koma_json_free(&json);
    self->unrecorded = false;
    return done;
}

void document_settle(document *self) {
    if (!self->stale) return;
    self->stale = false;
    koma_json json = {self->root, self->path.text, "", *self->allocator};
    if (build(self, &json, &self->refusal) || !self->unrecorded) return;
    self->clip = self->step.clip_before;
    return_to_history(self);
}

void document_commit(document *self) {
    document_settle(self);
    if (!self->unrecorded) return;
    char *text = koma_json_print(self->allocator, self->root, &self->refusal);
    // A drag that goes on after a pause replaces the step that was recorded for it.
    if (text && self->history.done > self->step_index && history_undo(&self->history))
        history_forget_undone(&self->history);
    self->step.clip_after = self->clip;
    self->unrecorded = false;
    if (!text || !history_record(&self->history, text, self->step)) return_to_history(self);
}

cJSON *document_edit(document *self, const char *label) {
    if (!self->step.label || self->step_gesture != self->gesture) {
        document_commit(self);
        self->step = (history_step){.label = label, .clip_before = self->clip};
        self->step_gesture = self->gesture;
        self->step_index = self->history.done;
    }
    self->stale = self->unrecorded = true;
    return self->root;
}

bool document_refuse(document *self, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(self->refusal.message, sizeof self->refusal.message, format, args);
    va_end(args);
    return false;
}

static const char *go_over_step(document *self, bool forwards) {
    document_commit(self);
    self->step.label = NULL;
    const history_step *step = (forwards ? history_redo : history_undo)(&self->history);
    if (!step) return NULL;
    int selected = self->clip;
    self->clip = forwards ? step->clip_after : step->clip_before;
    if (return_to_history(self)) return step->label;
    self->clip = selected;
    (forwards ? history_undo : history_redo)(&self->history);
    return NULL;
}

const char *document_undo(document *self) { return go_over_step(self, false); }
const char *document_redo(document *self) { return go_over_step(self, true); }

int document_find_clip(const document *self, const char *name) {
    int index = 0;
    const cJSON *clip;
    cJSON_ArrayForEach (clip, tree_get(self->root, "clips")) {
        if (strcmp(tree_text(clip, "name", ""), name) == 0) return index;
        index++;
    }
    return -1;
}

const koma_anim_frame *document_lap(const document *self, int clip) {
    return self->def->frames + self->def->clips[clip].frames.first;
}

int document_source_count(const document *self, int clip) {
    const koma_anim_frame *lap = document_lap(self, clip);
    int count = self->def->clips[clip].frames.count;
    if (lap[0].source > 0) return lap[0].source + 1;
    return lap[count - 1].source == count - 1 ? count : count / 2 + 1;
}

const koma_anim_frame *document_source(const document *self, int clip, int source) {
    const koma_anim_frame *lap = document_lap(self, clip);
    return &lap[lap[0].source > 0 ? lap[0].source - source : source];
}

uint32_t document_frame_start(const document *self, int clip, const koma_anim_frame *frame) {
    return frame == document_lap(self, clip) ? 0 : frame[-1].end_ms;
}

uint32_t document_frame_ms(const document *self, int clip, const koma_anim_frame *frame) {
    return frame->end_ms - document_frame_start(self, clip, frame);
}

koma_vec2 document_travel(const document *self, int clip) {
    const koma_anim_clip *played = &self->def->clips[clip];
    return koma_clip_travel(self->def, played, koma_clip_ms(self->def, played));
}
