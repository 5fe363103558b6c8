// The interface is described afresh in every run. Before each event comes a probe, a run with no
// event that finds out what is under the mouse and what is in front. So the run that follows knows
// whom the event is for, even if the event before it changed the layout and nothing was drawn.
#ifndef KOMA_PLUGINS_UI_INTERNAL_H
#define KOMA_PLUGINS_UI_INTERNAL_H

#include <koma/ui.h>

typedef enum { RUN_NONE, RUN_PROBE, RUN_FOCUSED, RUN_EVENT, RUN_PAINT } ui_run;

enum { LAYER_BASE, LAYER_MODAL, LAYER_POPUP, LAYER_FLOATING };
enum { MAX_DEPTH = 16, MAX_LINE = 2048, MAX_TIP = 256 };

typedef struct {
    uint32_t scope;
    koma_rect clip;
    int layer;
    koma_ui_scroll *scroll; // of the view that this is in, if any
} ui_level;

// What a run learns. Widgets are named by ids, where 0 is none.
typedef struct {
    uint32_t hot, scroller; // under the mouse
    int hot_layer, front_layer;
    koma_cursor cursor;
    bool has_modal, has_active, has_focus, has_line, has_popup;
    uint32_t first_stop, last_stop, stop_before, stop_after; // for Tab, around the focus
} ui_findings;

// The text being typed. Offsets are in bytes.
typedef struct {
    uint32_t id;
    char text[MAX_LINE], undone[MAX_LINE], composing[256];
    size_t length, limit, caret, anchor, composing_caret;
    bool typing; // more typing joins the same step to undo
    bool live;
    float scroll;
    koma_rect caret_pixels;
} ui_line;

struct koma_ui {
    koma_engine *k;
    koma_ui_theme theme;
    double zoom;
    float scale;
    koma_rect screen;

    ui_run run;
    koma_event *event;
    ui_level levels[MAX_DEPTH + 1];
    int depth;       // may pass MAX_DEPTH, after a misuse
    bool has_pushed; // the pen
    ui_findings known, finding;

    koma_vec2 mouse;
    koma_event kept_move; // until the next other event, or the end of the polling
    unsigned modifiers;
    uint32_t gesture, focus;
    bool focus_moved; // during this run, so its widget may have been passed already
    bool tabbed;      // its widget is to be scrolled into view
    bool engaged;     // the last click was on a widget, so Tab is not the game's
    struct {
        uint32_t id;
        int button;
        koma_vec2 from, last;
        bool dragging;
        double value; // whatever the widget's was at the press
    } active;
    struct {
        uint32_t kind;
        int value;
        char label[MAX_TIP];
    } cargo;
    struct {
        uint32_t id;
        koma_rect anchor, rect;
        int row;
        koma_ui_scroll scroll;
    } popup;
    struct {
        int64_t due_ns;
        bool waiting;
        char text[MAX_TIP], key[32];
    } tip;
    struct {
        const char *name;
        koma_rect rect;
        bool found;
    } search;
    ui_line line;

    // As the platform was last told.
    koma_cursor cursor;
    koma_rect text_entry;

    koma_texture corners;
    int corner_line;
};

static inline ui_level *ui_top(koma_ui *ui) {
    return &ui->levels[ui->depth < MAX_DEPTH ? ui->depth : MAX_DEPTH];
}

static inline const char *ui_name(const koma_ui_item *item) {
    return item->name ? item->name : item->label ? item->label : "";
}

// layout.c
uint32_t koma_ui_id(koma_ui *ui, const char *name);
void koma_ui_push(koma_ui *ui, ui_level level);
// Goes to a layer in front, free of the present clip, until koma_ui_end.
void koma_ui_push_layer(koma_ui *ui, int layer, uint32_t scope);
koma_rect koma_ui_to_pixels(const koma_ui *ui, koma_rect rect);

// area.c
// The event, if it is from the keyboard and the widget has the focus.
const koma_event *koma_ui_focused_event(const koma_ui *ui, uint32_t id);
bool koma_ui_focused_key(koma_ui *ui, uint32_t id, const char *keys);
bool koma_ui_keys_match(const koma_event *event, const char *keys);
void koma_ui_focus_on(koma_ui *ui, uint32_t id);

// paint.c
// Makes the pen's clip and layer those of the present level.
void koma_ui_apply_level(koma_ui *ui);
// The style in window pixels, with the theme's defaults.
koma_font_style koma_ui_pixel_style(const koma_ui *ui, const koma_font_style *style);

// popup.c
void koma_ui_paint_floating(koma_ui *ui);

// line.c
void koma_ui_line_begin(ui_line *line, uint32_t id, const char *text, size_t size, bool live);
void koma_ui_line_select_word(ui_line *line);
// Whether it used the event.
bool koma_ui_line_handle(koma_engine *k, ui_line *line, const koma_event *event);

// field.c
// The value that is `steps` from `value`, on a whole step and within the range.
double koma_ui_stepped(const koma_ui_range *range, double value, double steps);
void koma_ui_paint_number(koma_ui *ui, koma_rect rect, const koma_ui_item *item,
                          const koma_ui_range *range, double value);

// widgets.c
void koma_ui_focus_ring(koma_ui *ui, koma_rect rect, koma_ui_touch touch);

#endif
