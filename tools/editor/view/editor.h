// The animation editor, as a plugin. The setting `editor.file` names what it opens.
//
// Its views are described afresh in each run of KOMA_ON_UI. They read the document's tables and
// make edits; whatever rebuilds the tables waits for the end of the run, as a `request`.
#ifndef EDITOR_EDITOR_H
#define EDITOR_EDITOR_H

#include "edits.h"
#include "look.h"

#include <koma/ui.h>

const koma_plugin *editor_plugin(void);

typedef enum { TOOL_MOTION, TOOL_BOXES, TOOL_PIVOT } editor_tool;

typedef enum {
    REQUEST_NONE,
    REQUEST_UNDO,
    REQUEST_REDO,
    REQUEST_SAVE,
    REQUEST_SAVE_AS, // to `wanted`
    REQUEST_OPEN,    // likewise
    REQUEST_QUIT,
    REQUEST_RELOAD,
} editor_request;

typedef enum {
    DIALOG_NONE,
    DIALOG_MESSAGE,
    DIALOG_UNSAVED, // before `postponed`
    DIALOG_CHANGED,
    DIALOG_RECOVERED,
    DIALOG_OVERTAKEN,
    DIALOG_REPLACE,
    DIALOG_OPEN,
    DIALOG_SAVE_AS,
    DIALOG_SLICE,
    DIALOG_NEW_CLIP,
    DIALOG_ADD_FRAMES,
} editor_dialog;

typedef struct {
    char filter[64];
    KOMA_ARRAY(int) rows; // clips, and the headings below
    uint32_t revision;    // of the document that they were made for
    koma_ui_scroll scroll;
    bool reveals; // the selected clip, when next described
} clip_list;

enum { ROW_PASSIVE = -1, ROW_ACTIVE = -2 };

typedef struct {
    koma_rect rect;
    koma_vec2 center; // in the art's pixels, from where the clip starts
    float zoom;       // window pixels to one of those
    float unit;       // and points to one
    bool manual;      // the user has chosen the zoom and centre
    bool fitted, panning;
    koma_vec2 mouse, pivot; // as last seen
    float wheel;            // turned, but not yet by a whole notch
    int backdrop;
} preview_view;

typedef struct {
    koma_rect lanes;
    double points_per_ms, left_ms, seen_head;
    bool manual;
    int first, end; // the frames that show
    float top_speed;
} timeline_view;

enum { THUMBNAIL_SLOTS = 512 };

typedef struct {
    int image;
    float zoom;
    koma_texture texture;
    uint64_t used;
} thumbnail;

typedef struct {
    koma_sprite sprite;
    koma_rect *bounds; // of each picture; zeroed until it is measured
    thumbnail slots[THUMBNAIL_SLOTS];
    uint64_t uses;
} thumbnails;

enum { LOG_LINES = 200, TRAIL_POINTS = 240 };

typedef struct {
    float seconds;
    koma_color color;
    char text[160];
} log_line;

// Steering a real actor.
typedef struct {
    bool on;
    koma_actor actor;
    koma_vec2 point;    // dragged in velocity space, where it stays
    koma_vec2 velocity; // that, or what keys or a gamepad say
    int vertical;       // a koma_vertical
    koma_vertical steered_vertical;
    uint32_t flags[KOMA_ACTOR_MAX_FLAGS]; // the keys of the raised ones
    uint32_t action;                      // the key of the clip that Space fires
    bool fires;

    koma_actor_info seen;
    uint32_t seen_clip;
    koma_vec2 trail[TRAIL_POINTS];
    int trail_count;
    uint32_t ticks; // since it was switched on
    log_line log[LOG_LINES];
    size_t log_count;
    koma_ui_scroll log_scroll, action_scroll;
} trial;

typedef struct {
    koma_path folder;
    char name[sizeof(koma_path)];
    KOMA_ARRAY(char *) entries; // a folder's ends in a slash
    int selected;
    bool starts; // the name is yet to be given the focus
    koma_error error;
    koma_ui_scroll scroll;
} browser;

typedef struct {
    KOMA_ARRAY(int) picked;
    koma_ui_scroll scroll;
    koma_sprite whole; // the PNG being sliced
    double width, height;
    bool by_row;
} picker;

typedef struct {
    koma_engine *k;
    koma_ui *ui;
    const koma_ui_theme *theme;
    document doc;

    // The selection, as it was when this run began.
    int clip;
    const koma_anim_clip *shown;
    const koma_anim_frame *lap;
    int frame, anchor; // in the lap; the frames between them are selected
    int box;           // see box_place; -1 for none
    bool in_timeline;  // Delete and Ctrl+D mean frames, not the clip
    editor_tool tool;
    int pivot_scope, box_kind;

    double ms;
    bool playing, loops, onion;

    // Whatever a drag started from.
    struct {
        bool going; // a view that fits its contents holds still meanwhile
        bool holding, moves_pivot, flag;
        koma_rect rect;
        koma_vec2 point;
        int index;
    } drag;

    clip_list list;
    preview_view preview;
    timeline_view timeline;
    trial trial;
    browser browser;
    picker picker;
    thumbnails thumbnails;
    region menu_region;
    float top_speed; // at the rim of velocity space
    koma_ui_scroll inspector_scroll;
    float inspector_height;
    unsigned folded; // a bit for each section
    bool renames;

    editor_request request, postponed;
    editor_dialog dialog;
    koma_path wanted, file;
    char first_clip[128];
    const char *message_title;
    koma_error message, status;
    bool status_is_warning;
    bool discarded; // the user has chosen to lose the changes
    uint32_t seen_revision;
    int64_t status_ends_ns, backup_due_ns, poll_due_ns;
} editor;

// ---- files.c

void editor_say(editor *e, bool is_warning, const char *format, ...) KOMA_PRINTF(3, 4);
bool editor_open(editor *e, const char *path, koma_error *error);
void editor_carry_out(editor *e);
// Looks at the disk, keeps the backup and the title up to date, and clears old messages.
void editor_keep_house(editor *e);

// ---- playback.c

// Settles the document, and makes the selection valid.
void playback_sync(editor *e);
void playback_select_clip(editor *e, int clip);
// Stops on a frame of the lap.
void playback_select_frame(editor *e, int frame, bool extends);
void playback_seek(editor *e, double ms);
void playback_toggle(editor *e);
void playback_advance(editor *e, double ms);
frame_span playback_span(const editor *e);
frame_span playback_span_of(const editor *e, int from, int to);
box_place playback_box(const editor *e);
double playback_lap_ms(const editor *e);
// Where in the lap the playhead is.
double playback_head_ms(const editor *e);

// ---- trial.c

void trial_start(editor *e);
void trial_switch(editor *e, bool on);
void trial_fire(editor *e, const koma_anim_clip *clip);
// What the rules see, apart from the band and the direction.
region trial_region(const editor *e);
bool trial_flag(const editor *e, const char *name);
void trial_set_flag(editor *e, const char *name, bool raised);
// A speed well inside the band.
float trial_band_speed(const koma_anim_def *def, int band);

// ---- art.c

koma_color kind_color(const koma_anim_clip *clip);
koma_color box_color(int kind);
koma_rect rect_union(koma_rect a, koma_rect b);
// Puts the pixel `pivot` at the point `at`.
void art_draw(const editor *e, koma_sprite sprite, int image, koma_vec2 pivot, koma_vec2 at,
              koma_sprite_style style);
// A word or two on a dark pill, with its middle at `at`. Returns where.
koma_rect tag_draw(editor *e, koma_vec2 at, koma_color color, const char *text);
void dot_draw(const editor *e, koma_vec2 at, float radius, koma_color color);
koma_font_style small_text(koma_color color, koma_align align);
// A button that is only an icon, cut from either end of `bar`.
bool bar_button(editor *e, koma_rect *bar, bool from_right, koma_ui_item item);

// ---- thumbnail.c

// The part of a picture that is not clear.
koma_rect art_bounds(editor *e, int image);
// Fits `bounds` of the picture in `rect`. For painting only.
void art_thumbnail(editor *e, int image, koma_rect bounds, koma_rect rect, bool flip, float fade);
void art_clip_thumbnail(editor *e, int clip, koma_rect rect, bool flip, float fade);
// Drops what is known of the art.
void art_forget(editor *e);

// ---- The views

void shell_describe(editor *e);
void clip_list_describe(editor *e, koma_rect rect);
void preview_describe(editor *e, koma_rect rect);
koma_vec2 preview_to_screen(const editor *e, koma_vec2 world);
// Between a clip's forwards and sideways, and the preview's x and y.
koma_vec2 preview_turn(const editor *e, koma_vec2 travel);
koma_vec2 preview_turn_back(const editor *e, koma_vec2 world);
koma_vec2 preview_position(const editor *e, double ms);
void handles_describe(editor *e);
void timeline_describe(editor *e, koma_rect rect);
koma_rect timeline_cell(const editor *e, koma_rect lane, int frame);
int timeline_frame_at(const editor *e, float x);
void lanes_describe(editor *e, koma_rect labels, koma_rect lanes);
// The selected frame's events, as text.
bool events_field(editor *e, koma_rect rect, const char *name);
void trial_describe(editor *e, koma_rect rect);
void space_describe(editor *e, koma_rect rect);
void inspector_describe(editor *e, koma_rect rect);
void dialog_describe(editor *e);
void browser_open(editor *e, editor_dialog dialog, const char *folder);
void browser_describe(editor *e);
void browser_free(editor *e);
void picker_open(editor *e, editor_dialog dialog);
void picker_describe(editor *e);
void slicer_open(editor *e);
void slicer_describe(editor *e);
// Cancel and a button that confirms, cut from the right of `bar`. Either closes the dialog.
bool dialog_buttons(editor *e, koma_rect *bar, const char *confirm, bool may_confirm);

#endif
