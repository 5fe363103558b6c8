// Raw events from the keyboard, mouse, gamepads and window, for the host world: consoles, editors
// and rebinding menus. A tick reads actions instead (koma/input.h).
//
// A platform or a test emits an event, and it passes through KOMA_ON_EVENT. A function that uses it
// up sets `consumed`, and later ones leave it alone. Letting go always counts, consumed or not, so
// a tool may swallow every event without leaving a key stuck.
#ifndef KOMA_EVENT_H
#define KOMA_EVENT_H

#include <koma/hook.h>
#include <koma/math.h>

KOMA_BEGIN_C

#define KOMA_ON_EVENT "event" // `arg` is a koma_event

// Priorities on KOMA_ON_EVENT.
enum {
    KOMA_EVENT_PRIORITY_TOOL = -200, // an open console or editor
    KOMA_EVENT_PRIORITY_KEYS = -100, // keys that are bound to commands
    KOMA_EVENT_PRIORITY_INPUT = 100, // the game's actions
};

// A key's position, named for what a US keyboard has there, so that WASD keeps its shape in every
// layout. The numbers are USB usage codes.
// clang-format off
typedef enum koma_key {
    KOMA_KEY_NONE,
    KOMA_KEY_A = 4, KOMA_KEY_B, KOMA_KEY_C, KOMA_KEY_D, KOMA_KEY_E, KOMA_KEY_F, KOMA_KEY_G,
    KOMA_KEY_H, KOMA_KEY_I, KOMA_KEY_J, KOMA_KEY_K, KOMA_KEY_L, KOMA_KEY_M, KOMA_KEY_N, KOMA_KEY_O,
    KOMA_KEY_P, KOMA_KEY_Q, KOMA_KEY_R, KOMA_KEY_S, KOMA_KEY_T, KOMA_KEY_U, KOMA_KEY_V, KOMA_KEY_W,
    KOMA_KEY_X, KOMA_KEY_Y, KOMA_KEY_Z,
    KOMA_KEY_1, KOMA_KEY_2, KOMA_KEY_3, KOMA_KEY_4, KOMA_KEY_5,
    KOMA_KEY_6, KOMA_KEY_7, KOMA_KEY_8, KOMA_KEY_9, KOMA_KEY_0,
    KOMA_KEY_ENTER, KOMA_KEY_ESCAPE, KOMA_KEY_BACKSPACE, KOMA_KEY_TAB, KOMA_KEY_SPACE,
    KOMA_KEY_MINUS, KOMA_KEY_EQUALS, KOMA_KEY_LEFT_BRACKET, KOMA_KEY_RIGHT_BRACKET,
    KOMA_KEY_BACKSLASH,
    KOMA_KEY_SEMICOLON = 51, KOMA_KEY_APOSTROPHE, KOMA_KEY_GRAVE, KOMA_KEY_COMMA, KOMA_KEY_PERIOD,
    KOMA_KEY_SLASH, KOMA_KEY_CAPS_LOCK,
    KOMA_KEY_F1, KOMA_KEY_F2, KOMA_KEY_F3, KOMA_KEY_F4, KOMA_KEY_F5, KOMA_KEY_F6,
    KOMA_KEY_F7, KOMA_KEY_F8, KOMA_KEY_F9, KOMA_KEY_F10, KOMA_KEY_F11, KOMA_KEY_F12,
    KOMA_KEY_PRINT_SCREEN, KOMA_KEY_SCROLL_LOCK, KOMA_KEY_PAUSE, KOMA_KEY_INSERT, KOMA_KEY_HOME,
    KOMA_KEY_PAGE_UP, KOMA_KEY_DELETE, KOMA_KEY_END, KOMA_KEY_PAGE_DOWN,
    KOMA_KEY_RIGHT, KOMA_KEY_LEFT, KOMA_KEY_DOWN, KOMA_KEY_UP,
    KOMA_KEY_NUM_LOCK, KOMA_KEY_KEYPAD_DIVIDE, KOMA_KEY_KEYPAD_MULTIPLY, KOMA_KEY_KEYPAD_MINUS,
    KOMA_KEY_KEYPAD_PLUS, KOMA_KEY_KEYPAD_ENTER,
    KOMA_KEY_KEYPAD_1, KOMA_KEY_KEYPAD_2, KOMA_KEY_KEYPAD_3, KOMA_KEY_KEYPAD_4, KOMA_KEY_KEYPAD_5,
    KOMA_KEY_KEYPAD_6, KOMA_KEY_KEYPAD_7, KOMA_KEY_KEYPAD_8, KOMA_KEY_KEYPAD_9, KOMA_KEY_KEYPAD_0,
    KOMA_KEY_KEYPAD_PERIOD, KOMA_KEY_ISO_BACKSLASH, KOMA_KEY_MENU,
    KOMA_KEY_LEFT_CTRL = 224, KOMA_KEY_LEFT_SHIFT, KOMA_KEY_LEFT_ALT, KOMA_KEY_LEFT_SUPER,
    KOMA_KEY_RIGHT_CTRL, KOMA_KEY_RIGHT_SHIFT, KOMA_KEY_RIGHT_ALT, KOMA_KEY_RIGHT_SUPER,
    KOMA_KEY_COUNT,
} koma_key;

enum koma_modifiers { KOMA_CTRL = 1, KOMA_SHIFT = 2, KOMA_ALT = 4, KOMA_SUPER = 8 };

enum koma_mouse_button {
    KOMA_MOUSE_LEFT, KOMA_MOUSE_MIDDLE, KOMA_MOUSE_RIGHT, KOMA_MOUSE_BACK, KOMA_MOUSE_FORWARD,
    KOMA_MOUSE_BUTTON_COUNT,
};

// Face buttons go by position too: south is A on an Xbox pad and the cross on a PlayStation one.
enum koma_pad_button {
    KOMA_PAD_SOUTH, KOMA_PAD_EAST, KOMA_PAD_WEST, KOMA_PAD_NORTH,
    KOMA_PAD_BACK, KOMA_PAD_GUIDE, KOMA_PAD_START,
    KOMA_PAD_LEFT_CLICK, KOMA_PAD_RIGHT_CLICK, KOMA_PAD_LEFT_SHOULDER, KOMA_PAD_RIGHT_SHOULDER,
    KOMA_PAD_UP, KOMA_PAD_DOWN, KOMA_PAD_LEFT, KOMA_PAD_RIGHT,
    KOMA_PAD_BUTTON_COUNT,
};

enum koma_pad_axis {
    KOMA_PAD_LEFT_X, KOMA_PAD_LEFT_Y, KOMA_PAD_RIGHT_X, KOMA_PAD_RIGHT_Y, // -1 to 1; y runs down
    KOMA_PAD_LEFT_TRIGGER, KOMA_PAD_RIGHT_TRIGGER,                        // 0 to 1
    KOMA_PAD_AXIS_COUNT,
};
// clang-format on

// A gamepad takes the lowest free number, from 0, and keeps it until it is unplugged.
enum { KOMA_MAX_PADS = 4 };

// Each type lists the fields that it fills.
typedef enum koma_event_type {
    KOMA_EVENT_KEY = 1,      // key, down, repeat, modifiers, symbol
    KOMA_EVENT_TEXT,         // text: what was typed, while koma_window_text_input is on
    KOMA_EVENT_COMPOSE,      // text, cursor: what an input method has so far; "" when it is done
    KOMA_EVENT_MOUSE_MOVE,   // at, window_at, modifiers
    KOMA_EVENT_MOUSE_BUTTON, // button, down, clicks, at, window_at, modifiers
    KOMA_EVENT_WHEEL,        // scroll, at, window_at, modifiers
    KOMA_EVENT_PAD_ADDED,    // pad, text: its name
    KOMA_EVENT_PAD_REMOVED,  // pad
    KOMA_EVENT_PAD_BUTTON,   // pad, button, down
    KOMA_EVENT_PAD_AXIS,     // pad, axis, value: with no dead zone
    KOMA_EVENT_FOCUS_GAINED,
    KOMA_EVENT_FOCUS_LOST, // all that was held counts as released
    KOMA_EVENT_DROP,       // text: the path of a file that was dropped on the window
    KOMA_EVENT_QUIT,       // the user asks to close; consume it to stay open
} koma_event_type;

typedef struct koma_event {
    koma_event_type type;
    bool consumed;
    bool down, repeat;
    koma_key key;
    unsigned modifiers; // koma_modifiers
    uint32_t symbol;    // the key's unshifted character in the user's layout, for Ctrl+Z; or 0
    int pad, button, axis;
    int clicks; // 2 for a double click
    int cursor; // in characters
    float value;
    koma_vec2 at;        // in logical pixels; outside the picture when over its borders
    koma_vec2 window_at; // in the window's own pixels
    koma_vec2 scroll;    // in notches, perhaps fractions; positive is right and up
    const char *text;    // UTF-8, valid during the hook
} koma_event;

// Passes a copy through KOMA_ON_EVENT, and says whether it was consumed. A quit that was not ends
// the run. Host.
KOMA_API bool koma_event_emit(koma_engine *k, const koma_event *event);

// Such as "A", "F3", "Space" or "LeftShift"; NULL for a number that has no name.
KOMA_API const char *koma_key_name(koma_key key);
// The reverse, in any case. It also knows "Esc", "Return" and signs such as "`". An unknown name
// gives KOMA_KEY_NONE, and an error with the nearest one.
KOMA_API koma_key koma_key_from_name(const char *name, koma_error *error);

// For reading lists of keys and controls: copies what comes before the next `separator` to `item`,
// in lower case and without blanks around it, and moves `*list` on, to NULL after the last item.
// False when `*list` is NULL.
KOMA_API bool koma_names_next(const char **list, char separator, char *item, size_t size);

KOMA_END_C

#endif
