// The inspector's rows: a label on the left and a control on the right, in sections that fold.
#ifndef EDITOR_FORM_H
#define EDITOR_FORM_H

#include "editor.h"

typedef struct {
    editor *e;
    koma_ui *ui;
    document *doc;
    const cJSON *clip; // the selected one's node
    koma_rect rest;
} form;

typedef enum {
    SECTION_MOVEMENT,
    SECTION_BANDS,
    SECTION_RULES,
    SECTION_TRAVEL,
    SECTION_FRAME,
    SECTION_PLAYBACK,
    SECTION_CONTROL,
    SECTION_BOXES,
    SECTION_PIVOT,
} form_section_id;

// A heading. Returns whether its rows are to follow.
bool form_section(form *f, form_section_id id, const char *title);
// Returns the place for the control. `label` may be "".
koma_rect form_row(form *f, const char *label, const char *tip);
void form_note(form *f, const char *text);

// Each of these is a row, and returns true when the user has changed the value.
bool form_number(form *f, const char *label, const char *tip, koma_ui_range range, double *value);
bool form_point(form *f, const char *label, const char *tip, const char *const parts[2],
                koma_ui_range range, koma_vec2 *point);
bool form_segments(form *f, const char *label, const char *tip, const char *const *choices,
                   int *chosen);
bool form_choice(form *f, const char *label, const char *tip, const char *const *choices,
                 int *chosen);
bool form_text(form *f, const char *label, const char *tip, const char *empty, char *text,
               size_t size);
bool form_toggle(form *f, koma_rect rect, const char *label, const char *tip, bool *value);

// "Right" to "Up right", and then "Any direction".
extern const char *const direction_labels[];

void inspect_movement(form *f);
void inspect_bands(form *f);
void inspect_rules(form *f);
void inspect_travel(form *f);
void inspect_control(form *f);
void inspect_frame(form *f);
void inspect_boxes(form *f);
void inspect_pivot(form *f);

#endif
