// The `menu` plugin: a game's menus, by keyboard, mouse and gamepad.
//
//     koma_menu_add(k, &(koma_menu_desc){"pause", "Paused", .items = KOMA_ITEMS(
//         {"Resume", .back = true},
//         {"Hard", .toggle = &g->hard},
//         {"Volume", .setting = "audio.volume"},
//         {"Quit", .press = quit})});
//     koma_scene_push(k, "pause", NULL);
//
// A menu is an overlay scene (koma/scene.h) that shows while it is on top. It works from recorded
// actions and from the rectangles given here, never from the size of text, so it replays alike in
// any font or language. Its actions are its own, so no rebinding can lock a player out of it:
// menu.move, menu.confirm, menu.cancel and menu.click.
#ifndef KOMA_MENU_H
#define KOMA_MENU_H

#include <koma/input.h>
#include <koma/scene.h>
#include <koma/text.h>

KOMA_BEGIN_C

KOMA_API const koma_plugin *koma_menu_plugin(void);

enum { KOMA_MENU_MAX_ITEMS = 64 };

// A row. Its strings are not copied. Set the fields of one kind.
typedef struct koma_menu_item {
    const char *label;
    // Optional. A row for which it is false is left out. It may read only what a tick may.
    bool (*shown)(koma_engine *k, const void *user);

    // A button does any of these.
    void (*press)(koma_engine *k, void *user); // also called when `toggle` or `value` has changed
    const char *opens;                         // pushes this scene
    bool back;                                 // closes the menu

    // A variable in the game's state: on or off; the index of one of `choices`; or a slider.
    bool *toggle;
    int32_t *value;
    const char *const *choices; // a KOMA_NAMES at file scope
    int32_t min, max, step;     // `step` is 1 by default

    // One of the player's settings, shown as a toggle, a choice or a slider, and kept for later
    // runs. A replay changes no setting.
    const char *setting;

    // Waits for a key or button, and makes it the action's first on that device. Another row that
    // had it gets the old one. It is kept for later runs.
    const char *action;
    int x, y;             // for an axis or a vector, the way to rebind
    bool resets_controls; // puts this menu's actions back to the game's bindings
} koma_menu_item;

// For `items`: the rows, and then one with no label.
#define KOMA_ITEMS(...) ((const koma_menu_item[]){__VA_ARGS__, {.label = NULL}})

typedef struct koma_menu_desc {
    const char *name;            // of its scene
    const char *title;           // optional; not copied
    const koma_menu_item *items; // copied
    koma_rect first_row;         // the others follow below; by default 240 x 18 at (40, 48)
    void (*cancel)(koma_engine *k, void *user); // by default it closes, unless it is the only scene
    void *user;                                 // the calling plugin's state by default
    bool plain;                                 // has no panel, and does not dim the scene below
} koma_menu_desc;

// Declares a menu, for as long as the calling plugin is on. For its start.
KOMA_API bool koma_menu_add(koma_engine *k, const koma_menu_desc *desc);
// The ready-made rebinding screen. In place of `items` it has a row for each of `actions`, or one
// for each way that the game bound it, then "Reset" and "Back". Bind the actions first.
KOMA_API bool koma_menu_add_controls(koma_engine *k, const koma_menu_desc *desc,
                                     const char *const *actions);

// Zeroed fields mean defaults.
typedef struct koma_menu_style {
    koma_font_style font; // the pixel family at 16 by default
    koma_color text, chosen, accent, panel, shade;
    // Gives what to show for a title, a label, a choice or a control's name, and for "On", "Off",
    // "Press a key" and the ways "up", "left", "down" and "right". NULL shows it as it is.
    const char *(*translate)(const void *user, const char *text);
    const void *user;
} koma_menu_style;

// Sets the look of every menu, until the calling plugin stops. Start or host.
KOMA_API void koma_menu_set_style(koma_engine *k, const koma_menu_style *style);
// A control as menus name it, for prompts: "Space", "Mouse left". Drawing or host.
KOMA_API koma_control koma_menu_label(koma_engine *k, koma_control control);
// The label of the row that the cursor is on, or "" when no menu is on top. Any world.
KOMA_API const char *koma_menu_selected(koma_engine *k);

// A KOMA_CUE_SHOW of one byte, a koma_menu_event: where to add sounds.
#define KOMA_MENU_CUE "menu"
typedef enum koma_menu_event {
    KOMA_MENU_MOVED,
    KOMA_MENU_CHANGED,
    KOMA_MENU_PRESSED,
    KOMA_MENU_CANCELLED,
} koma_menu_event;

KOMA_END_C

#endif
