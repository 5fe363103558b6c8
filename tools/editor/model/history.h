// Undo without limit, for any text. A step keeps only the stretch that it changed.
#ifndef EDITOR_HISTORY_H
#define EDITOR_HISTORY_H

#include <koma/base.h>

typedef struct {
    const char *label;
    int clip_before, clip_after; // what was selected
    size_t at;
    char *before, *after;
} history_step;

typedef struct {
    const koma_allocator *allocator;
    char *text;
    KOMA_ARRAY(history_step) steps;
    size_t done; // the steps after these can be redone
} history;

// Takes over `text` as the present, by a step with this label and selection, unless nothing has
// changed. False when memory runs out.
bool history_record(history *self, char *text, history_step step);
// Each returns the step that it went over, or NULL.
const history_step *history_undo(history *self);
const history_step *history_redo(history *self);
// Drops the steps that could be redone.
void history_forget_undone(history *self);
void history_free(history *self);

#endif
