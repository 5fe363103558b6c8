// events -> devices -> bindings -> sample -> posts -> actions. Only the last is simulation.
#ifndef INPUT_INTERNAL_H
#define INPUT_INTERNAL_H

#include <koma/input.h>
#include <koma/plugin.h>
#include <koma/tick.h>

const koma_plugin *koma_input_plugin(void);

// ---- The simulation's side: actions.c

#define INPUT_CHANNEL "in" // short, because a recording holds it with every post
enum {
    INPUT_UNIT = 256,            // values are fixed point, so that no NaN can get in
    INPUT_LIMIT = (1 << 23) - 1, // what three bytes hold
    INPUT_RECORD_MAX = 10,
};

typedef struct {
    int32_t x, y;   // in INPUT_UNITs
    int16_t dx, dy; // the same as a direction; the action is down unless both are 0
} input_value;

typedef struct {
    uint32_t player;
    uint32_t key; // 24 bits of the name's hash
} input_id;

// What one record of a post says. It gives the value, not a difference, so repeating it is safe.
typedef struct {
    input_id id;
    input_value value;
    bool again; // it was let go and pressed again since the last sample
} input_change;

typedef struct {
    uint32_t key;
    input_value value;
    uint8_t edges; // 0 between ticks
} input_held;

// Each player has a list of their own, so the order in which inputs are joined does not matter.
typedef struct {
    uint32_t count;
    input_held held[KOMA_MAX_HELD_ACTIONS];
} input_player;

typedef struct {
    input_player players[KOMA_MAX_PLAYERS];
} input_state;

static inline bool input_is_down(input_value value) { return value.dx || value.dy; }
static inline bool input_same(input_value a, input_value b) {
    return a.x == b.x && a.y == b.y && a.dx == b.dx && a.dy == b.dy;
}
// State can come from a file, so its count is not trusted.
static inline size_t input_held_count(const input_player *player) {
    return player->count < KOMA_MAX_HELD_ACTIONS ? player->count : KOMA_MAX_HELD_ACTIONS;
}
static inline input_held *input_held_find(input_player *player, uint32_t key) {
    for (size_t i = 0; i < input_held_count(player); i++)
        if (player->held[i].key == key) return &player->held[i];
    return NULL;
}

// The name without its "p2.", which goes to `player`.
const char *koma_input_split(const char *name, uint32_t *player);
input_id koma_input_id(const char *name, uint32_t player);
// Writes one record, and returns its size.
size_t koma_input_encode(const input_change *change, uint8_t *record);
void koma_input_on_post(koma_engine *k, void *state, void *message);
void koma_input_on_tick_end(koma_engine *k, void *state, void *arg);

// ---- The host's side

// Every control is a number, and reads from 0 to 1. A group of four is up, left, down, right.
enum {
    CONTROL_MOUSE = KOMA_KEY_COUNT,
    CONTROL_WHEEL = CONTROL_MOUSE + KOMA_MOUSE_BUTTON_COUNT,
    CONTROL_PAD = CONTROL_WHEEL + 4, // this and those below exist once for each gamepad
    CONTROL_LEFT_STICK = CONTROL_PAD + KOMA_PAD_BUTTON_COUNT,
    CONTROL_RIGHT_STICK = CONTROL_LEFT_STICK + 4,
    CONTROL_TRIGGER = CONTROL_RIGHT_STICK + 4,
    CONTROL_COUNT = CONTROL_TRIGGER + 2,
};
enum { TOWARDS_UP, TOWARDS_LEFT, TOWARDS_DOWN, TOWARDS_RIGHT };
enum { ANY_PAD = KOMA_MAX_PADS, INPUT_MAX_TERMS = 48, INPUT_NAME_SIZE = 32 };

// One control, pushing an action one way.
typedef struct {
    uint16_t control;
    uint8_t pad, towards;
} input_term;

typedef struct {
    input_term terms[INPUT_MAX_TERMS];
    size_t count;
    bool is_place;
} input_controls;

// controls.c
bool koma_input_parse(const char *text, input_controls *controls, koma_error *error);
const char *koma_input_name_of(int control);

typedef struct {
    uint8_t buttons[KOMA_PAD_BUTTON_COUNT];
    float axes[KOMA_PAD_AXIS_COUNT];
} input_pad;

typedef struct {
    uint8_t buttons[CONTROL_PAD];
    input_pad pads[KOMA_MAX_PADS];
    koma_vec2 mouse, wheel;
    bool mouse_seen;
    bool pad_was_last;
    bool touched; // since the last sample
    double dead_zone;
} input_devices;

// devices.c
// `user` is the input_devices.
void koma_input_on_event(koma_engine *k, void *user, void *arg);
// With `steady`, a button counts only if it has been down since the last sample.
float koma_input_control(const input_devices *devices, input_term term, bool steady);
void koma_input_forget_taps(input_devices *devices);
// The control that an event pushes well away from rest, or 0.
int koma_input_event_control(const koma_event *event);

typedef struct {
    input_id id;
    input_value sampled;
    bool is_place;
    KOMA_ARRAY(input_term) terms;
    koma_vec2 injected, tapped;
    uint32_t injector; // the key of that plugin's name
    char *defaults, *choice;
    char name[INPUT_NAME_SIZE];
} input_action;

typedef struct {
    input_state *state;
    input_devices devices;
    KOMA_ARRAY(input_action) actions;
    int32_t only_player; // from 1; 0 when every player is at this machine
    bool stale;          // the actions' `sampled` values may be out of date
} input_host;

// bindings.c
// Finds or makes an action. NULL after a refusal.
input_action *koma_input_declare(koma_engine *k, input_host *host, const char *name);
// Reports a name that no player has bindings for, as it is probably a slip of the pen.
void koma_input_check_name(koma_engine *k, const char *name, uint32_t key);
bool koma_input_rebind_command(koma_engine *k, void *user, const char *text);

// sample.c. Each `user` is the input_host.
void koma_input_on_sample(koma_engine *k, void *user, void *arg);
void koma_input_on_ticked(koma_engine *k, void *user, void *input);
void koma_input_on_unload(koma_engine *k, void *user, void *plugin);

#endif
