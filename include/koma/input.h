// Named actions over the keyboard, mouse and gamepads: the `input` plugin.
//
//     koma_input_bind(k, "jump", "Space, pad.south");    // in start
//     if (koma_input_pressed(k, "jump")) ...             // in a tick
//
// `move`, `confirm`, `cancel` and `pointer` come bound. An action's value is state, which changes
// only through recorded posts; its bindings belong to the host, so a recording plays under any.
// Reading an action that was never bound, even to "", is reported as a misuse.
//
// Bindings are a list, with commas between, in any case:
//     Space  mouse.left  wheel.up  pad.south  pad.left_trigger  pad.left_stick.up    a button
//     A/D                                                                            an axis
//     I/J/K/L  WASD  arrows  pad.dpad  pad.left_stick            a vector: up, left, down, right
//     mouse.position                                                                 a place
// `pad` is any gamepad, and `pad1` to `pad4` are one each. An action's name may begin with its
// player, "p1." to "p4."; without that it is the first player's.
#ifndef KOMA_INPUT_H
#define KOMA_INPUT_H

#include <koma/event.h>

KOMA_BEGIN_C

enum {
    KOMA_MAX_PLAYERS = 4,
    KOMA_MAX_HELD_ACTIONS = 24, // away from rest at once, for each player
};

// Reading, in any world. Only a tick sees presses and releases, and exactly one tick sees each. A
// tap that falls between two ticks is down for the next one.
KOMA_API bool koma_input_down(koma_engine *k, const char *action);
KOMA_API bool koma_input_pressed(koma_engine *k, const char *action);
KOMA_API bool koma_input_released(koma_engine *k, const char *action);
// From -1 to 1: an axis, a vector's x, or how far a button or trigger is pressed.
KOMA_API float koma_input_axis(koma_engine *k, const char *action);
// At most 1 long, so that diagonals are no faster.
KOMA_API koma_vec2 koma_input_vector(koma_engine *k, const char *action);
// The action `pointer`: the mouse, in logical pixels.
KOMA_API koma_vec2 koma_input_pointer(koma_engine *k);

// All that there is to know about one action.
typedef struct koma_action {
    bool down, pressed, released;
    bool changed;       // `value` is new in this tick
    koma_vec2 value;    // each part from -1 to 1, or a place
    koma_vec2 vector;   // `value`, at most 1 long
    int x, y;           // -1, 0 or 1: a stick read as a d-pad
    int step_x, step_y; // those, only in the tick that they begin: for menus and grids
} koma_action;

// `player` counts from 0, so (1, "move") reads "p2.move".
KOMA_API koma_action koma_input_action(koma_engine *k, int player, const char *action);

// Sets the game's own bindings for an action, in place of any earlier ones. The text is copied.
// Text that does not parse is refused, and changes nothing. Start or host.
KOMA_API bool koma_input_bind(koma_engine *k, const char *action, const char *controls);
// Sets the player's choice, which outranks the game's: "" unbinds, and NULL goes back to the
// game's. Host.
KOMA_API bool koma_input_rebind(koma_engine *k, const char *action, const char *controls);

typedef struct koma_binding {
    const char *action;
    const char *controls; // the ones in force
    const char *defaults; // the game's
    bool rebound;
} koma_binding;

// By name, or by index until one whose `action` is NULL. The text is valid until the next change of
// bindings. Host or drawing.
KOMA_API koma_binding koma_input_binding(koma_engine *k, const char *action);
KOMA_API koma_binding koma_input_binding_at(koma_engine *k, size_t index);
// For "press a key" prompts: if the event presses a control, writes its name as bindings spell it.
KOMA_API bool koma_input_control_name(const koma_event *event, char *name, size_t size);

// One of the controls in a list of bindings. Its name is empty when there is no such control.
typedef struct koma_control {
    char name[32]; // such as "Space" or "pad.left_stick.up"
    int x, y;      // the way that it pushes its action; a button is (1, 0)
    bool is_pad;
} koma_control;

// By index, with groups such as WASD taken apart. Any world.
KOMA_API koma_control koma_controls_at(const char *controls, size_t index);
// The first that pushes this way: on a gamepad, or else on the keyboard or mouse. Any world.
KOMA_API koma_control koma_controls_find(const char *controls, int x, int y, bool is_pad);
// Writes the list with two controls in each other's places; neither need be in it. False if
// something does not parse or fit. Any world.
KOMA_API bool koma_controls_swap(const char *controls, const char *one, const char *other,
                                 char *swapped, size_t size);
// The control to name in a prompt such as "Press Space": the action's first for that way on the
// device that was used last, or else on the other. Host or drawing.
KOMA_API koma_control koma_input_prompt(koma_engine *k, const char *action, int x, int y);

// For bots and tests: holds an action at `value`, over the devices, until it is set to zero or the
// calling plugin stops. A button is (1, 0). A bot calls this on KOMA_ON_SAMPLE. Host.
KOMA_API void koma_input_inject(koma_engine *k, const char *action, koma_vec2 value);
// Presses an action for the next tick only. Host.
KOMA_API void koma_input_tap(koma_engine *k, const char *action);

KOMA_END_C

#endif
