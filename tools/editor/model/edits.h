// The changes that can be made to a document. Clips, rules and bands are named by their index in
// its tables, which must be settled. One that cannot be made leaves a refusal.
#ifndef EDITOR_EDITS_H
#define EDITOR_EDITS_H

#include "document.h"

// ---- edit_clips.c. Those that make a clip select it.

// The clip's node, for changing a key that nothing else depends on.
cJSON *edit_clip(document *doc, int clip, const char *label);
// Each takes `name`, or a free one like it.
void edit_add_tagged_clip(document *doc, const char *tag);
void edit_add_clip(document *doc, const char *name, const int *images, int count);
void edit_duplicate_clip(document *doc, int clip);
// Rules and cancel lists follow these three.
bool edit_rename_clip(document *doc, int clip, const char *name);
bool edit_delete_clip(document *doc, int clip);
void edit_clip_action(document *doc, int clip, const char *action);
void edit_clip_tag(document *doc, int clip, const char *tag);
// Cuts a PNG into cells. With `by_row`, each row that is not clear becomes a clip.
bool edit_slice(document *doc, int width, int height, bool by_row);

// ---- edit_frames.c

// Pictures as the file lists them, both included.
typedef struct {
    int clip, first, last;
} frame_span;

// The node of the first, as an object. The others follow it, likewise.
cJSON *edit_frames(document *doc, frame_span span, const char *label);
void edit_frame_ms(document *doc, frame_span span, int ms);
// Leaves a part that is NAN as it is.
void edit_frame_velocity(document *doc, frame_span span, koma_vec2 velocity);
void edit_frame_lock(document *doc, frame_span span, bool locks);
void edit_frame_cancel(document *doc, frame_span span, bool cancels);
void edit_frame_events(document *doc, frame_span span, const char *names);

// These make the clip list its own pictures, instead of following a tag.
void edit_insert_frames(document *doc, int clip, int at, const int *images, int count);
void edit_duplicate_frames(document *doc, frame_span span);
bool edit_delete_frames(document *doc, frame_span span);
// By one place, later or earlier in the list.
bool edit_move_frames(document *doc, frame_span span, bool later);

typedef enum { PACE_KEPT, PACE_EVEN, PACE_SLOWING, PACE_QUICKENING } travel_pace;

// Sets the velocities so that the whole clip moves an actor by `distance`.
bool edit_travel(document *doc, int clip, koma_vec2 distance, travel_pace pace);

// ---- edit_boxes.c

typedef enum { SCOPE_FRAME, SCOPE_CLIP, SCOPE_SET } edit_scope;

// The narrowest that gives this frame its pivot.
edit_scope pivot_scope(const document *doc, int clip, int source);
void edit_pivot(document *doc, frame_span span, edit_scope scope, koma_vec2 pivot);

// A picture shows its clip's boxes and then its own, and `index` counts through both.
typedef struct {
    int clip, source, index;
} box_place;

int box_count(const document *doc, int clip, int source);
// NULL if there is none.
const koma_anim_box *box_at(const document *doc, box_place place);
edit_scope box_scope(const document *doc, box_place place);
cJSON *edit_box(document *doc, box_place place, const char *label);
void edit_delete_box(document *doc, box_place place);
// Gives each picture a copy, after those that it has.
void edit_add_box(document *doc, frame_span span, const koma_anim_box *box);
// Moves it to the picture, the clip or the set, and returns its new index.
int edit_box_scope(document *doc, box_place place, edit_scope scope);
extern const char *const box_kinds[];

// ---- edit_rules.c

// A region of velocity space. KOMA_ANY_DIRECTION is a band's whole ring.
typedef struct {
    int band;
    koma_direction direction;
    koma_vertical vertical;
    unsigned flags;
} region;

koma_anim_choice region_choice(const koma_anim_def *def, region where);
// The region on the other side, left for right.
region region_opposite(region where);
// Makes the region show this clip, and disturbs no region that has a clip of its own.
void edit_assign(document *doc, region where, int clip, bool flip);
// Takes the region's band from the rule that serves it.
void edit_unassign(document *doc, region where);

cJSON *rule_node(const document *doc, int rule);
cJSON *edit_rule(document *doc, int rule, const char *label);
void edit_add_rule(document *doc, int clip);
void edit_delete_rule(document *doc, int rule);
// Puts it before all others, so that it wins wherever it fits.
void edit_rule_first(document *doc, int rule);
extern const char *const vertical_names[];

bool edit_add_band(document *doc);
bool edit_delete_band(document *doc, int band);
bool edit_rename_band(document *doc, int band, const char *name);
// Kept between its neighbours'.
void edit_band_from(document *doc, int band, float from);

#endif
