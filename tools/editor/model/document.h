// An animation set being edited. It needs the `anim` and `sprite` plugins, and no window.
//
// The JSON tree is the truth, so keys that the editor does not know survive. The tables that views
// read are built from it by the runtime's own reader. An edit changes only the tree; the tables
// follow in document_settle, so they stay valid while a view is being described.
#ifndef EDITOR_DOCUMENT_H
#define EDITOR_DOCUMENT_H

#include "history.h"
#include "tree.h"

#include <koma/anim_load.h>

typedef struct {
    koma_engine *k;
    const koma_allocator *allocator;
    koma_path path; // absolute; the file may not exist yet
    cJSON *root;
    int clip;         // the selected one, which undo goes back to
    uint32_t gesture; // edits that are made under one value of this are one step to undo

    koma_sprite sprite;
    const koma_sheet *sheet;
    koma_anim_def *def;
    koma_anim set;      // the same tables, for actors
    uint32_t revision;  // rises when they are built
    koma_error problem; // why a game could not load the set with its present art, or ""
    koma_error refusal; // why an edit was not made; whoever shows it clears it

    history history;
    history_step step; // the one being made
    uint32_t step_gesture;
    size_t step_index;
    bool stale;      // the tables lag the tree
    bool unrecorded; // the history does

    // For edit_travel: a clip's velocities, as they were when a gesture began.
    KOMA_ARRAY(koma_vec2) kept;
    int kept_clip;
    uint32_t kept_gesture;

    // For storage.c.
    char *saved;         // the text that matches the file
    char *opened;        // the text as it was opened,
    koma_bytes original; // and the bytes that gave it
    koma_bytes on_disk;  // as last read or written; none if there was no file
    koma_file_info seen;

    koma_path backup; // this editor's copy of unsaved changes; empty if it has none
} document;

// ---- document.c

// Call before changing the tree. Returns its root. `label` names the step, and is not copied.
cJSON *document_edit(document *self, const char *label);
// Says why an edit is not made, and returns false.
bool document_refuse(document *self, const char *format, ...) KOMA_PRINTF(2, 3);
// Builds the tables after edits or new art. Edits that the runtime refuses are taken back.
void document_settle(document *self);
// Also brings the history up to date.
void document_commit(document *self);
// Each returns the label of the step that it went over, or NULL.
const char *document_undo(document *self);
const char *document_redo(document *self);
// Makes the tables of `json`, and then takes over its tree. A failure changes nothing.
bool document_adopt(document *self, koma_json *json, koma_error *error);

cJSON *document_clip_node(const document *self, int clip);
// The art's clip that supplies a clip's pictures, or NULL if it lists its own.
const char *document_tag(const cJSON *clip_node);
// -1 if there is none.
int document_find_clip(const document *self, const char *name);
// One lap, in playing order.
const koma_anim_frame *document_lap(const document *self, int clip);
// The pictures as the file lists them, before they are reversed or bounced.
int document_source_count(const document *self, int clip);
const koma_anim_frame *document_source(const document *self, int clip, int source);
// Of a frame of that lap.
uint32_t document_frame_start(const document *self, int clip, const koma_anim_frame *frame);
uint32_t document_frame_ms(const document *self, int clip, const koma_anim_frame *frame);
koma_vec2 document_travel(const document *self, int clip);

// ---- storage.c

// Opens a set, or a sprite file: then the set beside it, or else a new one from its tags. Fills
// `self` for document_close, or zeroes it and fails.
bool document_open(document *self, koma_engine *k, const char *path, koma_error *error);
void document_close(document *self);
bool document_modified(const document *self);
// Writes the file atomically, unless it already holds the document.
bool document_save(document *self, koma_error *error);
// The path that saving under `path` writes. It ends in .anim.json, so it is never an art file's.
koma_path document_set_path(const char *path);
bool document_save_as(document *self, const char *path, koma_error *error);

// Whether another program has changed the file since it was last read, written or ignored.
bool document_changed_on_disk(document *self);
// Takes a file's contents, as a step with this label. The caller frees `bytes`, even on failure.
bool document_take_file(document *self, const char *path, const char *label, koma_bytes *bytes,
                        koma_error *error);
// Takes the set's own file, as a step that can be undone.
bool document_reload(document *self, koma_error *error);
// Accepts that the next save will replace them.
void document_ignore_disk(document *self);

// ---- backup.c

// Keeps unsaved changes in the user's folder, or removes that copy if there are none.
bool document_back_up(document *self, koma_error *error);
void document_drop_backup(document *self);
// Whether another editor has taken that copy, as it would one that a crash had left.
bool document_backup_is_gone(const document *self);
// The newest copy of changes that another run never saved, or an empty path; and taking it as a
// step.
koma_path document_find_backup(const document *self);
bool document_recover(document *self, const char *copy, koma_error *error);

#endif
