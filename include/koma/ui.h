// The `ui` plugin: an immediate-mode interface for tools, such as consoles and editors.
//
//     static void describe(koma_engine *k, void *user, void *ui) {
//         koma_rect panel = koma_ui_panel(ui, koma_xywh(8, 8, 200, 80));
//         koma_ui_item quit = {.label = "Quit", .key = "Ctrl+Q"};
//         if (koma_ui_button(ui, koma_ui_row(ui, &panel), &quit)) koma_quit(k);
//     }
//     koma_hook_add(k, KOMA_ON_UI, describe, self, 0);
//
// The function runs in the host world: to paint each frame, and also as each event arrives, so no
// input waits for a draw or is lost with one. It should therefore change things only when a widget
// says so. An event that a widget uses is consumed, and the game does not see it.
//
// Sizes are in points, which grow with the display's density and the setting `ui.scale`. A widget
// is known by its name, so names that repeat need a koma_ui_scope each. No string is kept.
#ifndef KOMA_UI_H
#define KOMA_UI_H

#include <koma/event.h>
#include <koma/text.h>
#include <koma/window.h>

KOMA_BEGIN_C

KOMA_API const koma_plugin *koma_ui_plugin(void);

#define KOMA_ON_UI "ui" // `arg` is the koma_ui; later functions cover earlier ones
typedef struct koma_ui koma_ui;

typedef struct koma_ui_theme {
    koma_color background, panel, well, border;
    koma_color control, control_hover, accent, on_accent;
    koma_color text, text_dim, text_faint, danger, warning, success;
    float text_size, row_height, gap, padding, radius;
} koma_ui_theme;

// It may be changed, and stays so for every tool.
KOMA_API koma_ui_theme *koma_ui_look(koma_ui *ui);
// Where the widget of that name is, in window pixels: for tests that click on it. The last one
// counts. Host, outside KOMA_ON_UI.
KOMA_API bool koma_ui_find(koma_engine *k, const char *name, koma_rect *pixels);

// Layout: pieces are cut off a rectangle, which keeps the rest.

KOMA_API koma_rect koma_ui_screen(const koma_ui *ui);
KOMA_API koma_rect koma_cut_left(koma_rect *from, float width);
KOMA_API koma_rect koma_cut_right(koma_rect *from, float width);
KOMA_API koma_rect koma_cut_top(koma_rect *from, float height);
KOMA_API koma_rect koma_cut_bottom(koma_rect *from, float height);
KOMA_API koma_rect koma_rect_inset(koma_rect rect, float x, float y);
// Cuts a row for one widget off the top, and a gap after it.
KOMA_API koma_rect koma_ui_row(const koma_ui *ui, koma_rect *from);
// Cuts the first of `count` equal columns off the left, and a gap after it.
KOMA_API koma_rect koma_ui_column(const koma_ui *ui, koma_rect *from, int count);

// Each of these two lasts until its koma_ui_end, and they nest 16 deep.
// Tells the widgets inside from others of the same names.
KOMA_API void koma_ui_scope(koma_ui *ui, uint32_t key);
// Hides what is outside `rect`, from the mouse too.
KOMA_API void koma_ui_clip(koma_ui *ui, koma_rect rect);
KOMA_API void koma_ui_end(koma_ui *ui);

// Widgets. Each returns true when the user has just used it.

typedef struct koma_ui_item {
    const char *label;
    const char *name; // if not the label
    const char *icon; // see koma_ui_icon
    const char *tip;  // shown when the mouse rests on it
    const char *key;  // presses a button, as koma_ui_shortcut reads it; shown in the tip
    bool on;          // a button looks chosen; a menu entry has a tick
    bool primary;     // a button stands out
    bool flat;        // a button has no face until the mouse is on it
    bool disabled;
    bool divided;       // a menu entry has a line above it
    bool scrolls;       // an area takes the wheel
    bool focusable;     // an area is a stop for Tab
    koma_cursor cursor; // over an area
} koma_ui_item;

// A background that keeps the mouse from what is behind it. Returns its inside.
KOMA_API koma_rect koma_ui_panel(koma_ui *ui, koma_rect rect);
KOMA_API bool koma_ui_button(koma_ui *ui, koma_rect rect, const koma_ui_item *item);
// The width that fits its icon and label.
KOMA_API float koma_ui_button_width(koma_ui *ui, const koma_ui_item *item);
KOMA_API bool koma_ui_toggle(koma_ui *ui, koma_rect rect, const koma_ui_item *item, bool *value);
// One of a few `labels`, which end in NULL, side by side.
KOMA_API bool koma_ui_segments(koma_ui *ui, koma_rect rect, const koma_ui_item *item,
                               const char *const *labels, int *chosen);

typedef struct koma_ui_range {
    double min, max;
    double step;      // of a drag or an arrow key, 0 meaning 1; Shift makes ten
    bool whole;       // refuses fractions even when typed
    const char *unit; // shown after the number
} koma_ui_range;

KOMA_API bool koma_ui_slider(koma_ui *ui, koma_rect rect, const koma_ui_item *item,
                             const koma_ui_range *range, double *value);
// A number that is dragged sideways, or clicked and typed. The label is shown in front of it.
KOMA_API bool koma_ui_number(koma_ui *ui, koma_rect rect, const koma_ui_item *item,
                             const koma_ui_range *range, double *value);

// A line of text in a buffer of `size` bytes, of which up to 2048 are used. The label is shown
// while it is empty. The buffer changes once, on Enter or when the focus leaves; Escape cancels.
KOMA_API bool koma_ui_field(koma_ui *ui, koma_rect rect, const koma_ui_item *item, char *text,
                            size_t size);
// The same for a command line or a search: the buffer changes with each key, and the caller may
// change it too. It leaves Enter, Escape, Tab, Up and Down to koma_ui_shortcut.
KOMA_API bool koma_ui_live_field(koma_ui *ui, koma_rect rect, const koma_ui_item *item,
                                 koma_font_family family, char *text, size_t size);

// Scrolling. The caller keeps this, zeroed at first.
typedef struct koma_ui_scroll {
    double offset;
    bool follows; // stays at the end as content grows, unless the user has scrolled away
    bool away;
} koma_ui_scroll;

// Clips to `rect` until koma_ui_end, and returns where `height` of content now is.
KOMA_API koma_rect koma_ui_scroll_begin(koma_ui *ui, koma_rect rect, const char *name,
                                        koma_ui_scroll *scroll, float height);
// Scrolls a view of `view_height` as little as shows `height` of content from `top`.
KOMA_API void koma_ui_scroll_reveal(koma_ui_scroll *scroll, float view_height, double top,
                                    float height);

typedef struct koma_ui_rows {
    size_t first, end; // those that can be seen
    koma_rect rect;    // cut each off the top of this
} koma_ui_rows;

// The same for `count` rows of one height, of which the caller describes only the visible ones.
KOMA_API koma_ui_rows koma_ui_list_begin(koma_ui *ui, koma_rect rect, const char *name,
                                         koma_ui_scroll *scroll, size_t count, float row_height);

// Popups. One is open at a time, until a click outside it or Escape.

// It will appear below `anchor`, or above if there is no room.
KOMA_API void koma_ui_popup_open(koma_ui *ui, const char *name, koma_rect anchor);
KOMA_API void koma_ui_popup_close(koma_ui *ui);
// If it is open, gives its inside, to fill before koma_ui_end.
KOMA_API bool koma_ui_popup_begin(koma_ui *ui, const char *name, koma_vec2 size, koma_rect *inside);
// A popup of entries. Returns the one just chosen, or -1. Their keys are only shown.
KOMA_API int koma_ui_menu(koma_ui *ui, const char *name, const koma_ui_item *entries, int count);
// A button that shows the chosen one of `labels`, which end in NULL, and opens a menu of them.
KOMA_API bool koma_ui_choice(koma_ui *ui, koma_rect rect, const koma_ui_item *item,
                             const char *const *labels, int *chosen);

// For as long as this is called, a box in the middle takes all input. Fill it before koma_ui_end.
KOMA_API koma_rect koma_ui_modal_begin(koma_ui *ui, const char *title, koma_vec2 size);
// A modal question. Returns the one of `answers`, which end in NULL, just given, or -1. Enter gives
// the first and Escape the last.
KOMA_API int koma_ui_prompt(koma_ui *ui, const char *title, const char *message,
                            const char *const *answers);

// Widgets of one's own.

// What the mouse is doing to an area. Where areas overlap, the last has it.
typedef struct koma_ui_touch {
    bool hovered, focused;
    bool held, dragging; // since a press here; and has moved far enough not to be a click
    // These are true once, for the event that causes them.
    bool pressed, moved, released, clicked, double_clicked, right_clicked;
    int button;         // that is held: the left or the middle one
    unsigned modifiers; // koma_modifiers
    koma_vec2 at, from; // the mouse now, and where it was pressed
    koma_vec2 delta;    // with `moved`; the deltas add up to `at` minus `from`
    koma_vec2 scroll;
} koma_ui_touch;

KOMA_API koma_ui_touch koma_ui_area(koma_ui *ui, koma_rect rect, const koma_ui_item *item);
// An area that looks like a list's row, with the item's icon and label. `on` selects it.
KOMA_API koma_ui_touch koma_ui_entry(koma_ui *ui, koma_rect rect, const koma_ui_item *item);
// Rises with each press of a key or a button, so that all of a drag can be one step to undo.
KOMA_API uint32_t koma_ui_gesture(const koma_ui *ui);

// Call this while an area is `dragging`: the mouse carries `value` until it lets go, or Escape.
KOMA_API void koma_ui_drag(koma_ui *ui, const char *kind, int value, const char *label);

typedef struct koma_ui_cargo {
    bool carried; // anywhere
    bool over, dropped;
    int value;
    koma_vec2 at;
} koma_ui_cargo;

// Makes `rect` a place to drop things of that kind.
KOMA_API koma_ui_cargo koma_ui_drop(koma_ui *ui, koma_rect rect, const char *kind);

// The keyboard. The focused widget sees a key first, then the shortcuts, then Tab moves the focus.

// Whether one of `keys`, such as "Ctrl+Y,Ctrl+Shift+Z", was just pressed; then it is consumed.
// Letters follow the user's layout, and Command counts as Ctrl.
KOMA_API bool koma_ui_shortcut(koma_ui *ui, const char *keys);
// Gives the focus to the widget of that name in this scope; NULL takes it away.
KOMA_API void koma_ui_focus(koma_ui *ui, const char *name);
// Whether a text field, a popup or a modal box has the keyboard.
KOMA_API bool koma_ui_busy(const koma_ui *ui);
// The event that this run is for, unless it is used up or meant for something in front; or NULL.
KOMA_API const koma_event *koma_ui_event(const koma_ui *ui);
KOMA_API void koma_ui_consume(koma_ui *ui);

// Painting, with smooth edges. These do nothing in a run that is for an event.

// While this is true, koma_draw_ calls work too, in window pixels.
KOMA_API bool koma_ui_painting(const koma_ui *ui);
// Window pixels to a point.
KOMA_API float koma_ui_scale(const koma_ui *ui);
// `radius` rounds the corners; half the side makes a disc.
KOMA_API void koma_ui_fill(koma_ui *ui, koma_rect rect, float radius, koma_color color);
KOMA_API void koma_ui_outline(koma_ui *ui, koma_rect rect, float radius, koma_color color);
KOMA_API void koma_ui_line(koma_ui *ui, koma_vec2 from, koma_vec2 to, float thickness,
                           koma_color color);
// The polygon must be convex.
KOMA_API void koma_ui_polygon(koma_ui *ui, const koma_vec2 *corners, size_t count,
                              koma_color color);
// An icon is strokes through whole points of a 16 x 16 grid, joined by ";". One that starts with F
// is filled instead. A plus sign is "8 3 8 13;3 8 13 8". It is drawn in the middle of `rect`.
KOMA_API void koma_ui_icon(koma_ui *ui, koma_rect rect, const char *icon, koma_color color);
// One line in the middle of `rect`'s height, ending in "…" if it is too long; or, if the style has
// a `wrap`, lines from the top. The size and the colour default to the theme's.
KOMA_API void koma_ui_text(koma_ui *ui, koma_rect rect, const koma_font_style *style,
                           const char *format, ...) KOMA_PRINTF(4, 5);
KOMA_API koma_vec2 koma_ui_text_size(koma_ui *ui, const koma_font_style *style, const char *text);
// `color` with its alpha multiplied.
KOMA_API koma_color koma_ui_faded(koma_color color, float opacity);

KOMA_END_C

#endif
