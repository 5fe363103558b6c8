// Bindings as text: the names of controls, and the parser.
#include "internal.h"

#include <koma/setting.h>

#include <stdio.h>
#include <string.h>

enum { LONGEST_ITEM = 160 };
#define PLACE "mouse.position"

// clang-format off
static const char *const control_names[CONTROL_COUNT - CONTROL_MOUSE] = {
    "mouse.left", "mouse.middle", "mouse.right", "mouse.back", "mouse.forward",
    "wheel.up", "wheel.left", "wheel.down", "wheel.right",
    "pad.south", "pad.east", "pad.west", "pad.north", "pad.back", "pad.guide", "pad.start",
    "pad.left_click", "pad.right_click", "pad.left_shoulder", "pad.right_shoulder",
    "pad.up", "pad.down", "pad.left", "pad.right",
    "pad.left_stick.up", "pad.left_stick.left", "pad.left_stick.down", "pad.left_stick.right",
    "pad.right_stick.up", "pad.right_stick.left", "pad.right_stick.down", "pad.right_stick.right",
    "pad.left_trigger", "pad.right_trigger",
};

#define FOUR_FROM(first) {first, first + 1, first + 2, first + 3}

// Names that stand for one control or for four.
static const struct {
    const char *name;
    uint16_t controls[4];
} shorthands[] = {
    {"wasd", {KOMA_KEY_W, KOMA_KEY_A, KOMA_KEY_S, KOMA_KEY_D}},
    {"arrows", {KOMA_KEY_UP, KOMA_KEY_LEFT, KOMA_KEY_DOWN, KOMA_KEY_RIGHT}},
    {"pad.dpad", {CONTROL_PAD + KOMA_PAD_UP, CONTROL_PAD + KOMA_PAD_LEFT,
                  CONTROL_PAD + KOMA_PAD_DOWN, CONTROL_PAD + KOMA_PAD_RIGHT}},
    {"pad.left_stick", FOUR_FROM(CONTROL_LEFT_STICK)},
    {"pad.right_stick", FOUR_FROM(CONTROL_RIGHT_STICK)},
    {"pad.a", {CONTROL_PAD + KOMA_PAD_SOUTH}},
    {"pad.b", {CONTROL_PAD + KOMA_PAD_EAST}},
    {"pad.x", {CONTROL_PAD + KOMA_PAD_WEST}},
    {"pad.y", {CONTROL_PAD + KOMA_PAD_NORTH}},
};
// clang-format on

const char *koma_input_name_of(int control) {
    return control < CONTROL_MOUSE ? koma_key_name((koma_key)control)
                                   : control_names[control - CONTROL_MOUSE];
}

bool koma_input_control_name(const koma_event *event, char *name, size_t size) {
    int control = koma_input_event_control(event);
    if (!control) return false;
    snprintf(name, size, "%s", koma_input_name_of(control));
    return true;
}

static bool add_term(input_controls *controls, size_t control, uint8_t pad, koma_error *error) {
    if (controls->count == INPUT_MAX_TERMS)
        return koma_error_set(error, "an action has at most %d controls", INPUT_MAX_TERMS);
    controls->terms[controls->count++] = (input_term){(uint16_t)control, pad, TOWARDS_RIGHT};
    return true;
}

// Turns "pad2.start" into "pad.start", and returns the gamepad.
static uint8_t take_pad_number(char *name) {
    if (strncmp(name, "pad", 3) != 0 || name[3] < '1' || name[3] > '0' + KOMA_MAX_PADS)
        return ANY_PAD;
    uint8_t pad = (uint8_t)(name[3] - '1');
    memmove(name + 3, name + 4, strlen(name + 3));
    return pad;
}

static bool explain_unknown(const char *name, koma_error *error) {
    koma_guess guess = {.typo = name};
    koma_guess_consider(&guess, PLACE);
    for (size_t i = 0; i < KOMA_COUNT(control_names); i++)
        koma_guess_consider(&guess, control_names[i]);
    for (size_t i = 0; i < KOMA_COUNT(shorthands); i++)
        koma_guess_consider(&guess, shorthands[i].name);
    // Without a dot it was probably meant as a key, and the error already says that.
    if (!strchr(name, '.') && (!guess.best || guess.distance > 1 || strlen(name) < 3)) return false;
    koma_error_set(error, "no control is called \"%s\"", name);
    if (guess.best) koma_error_set(error, "%s; did you mean \"%s\"?", error->message, guess.best);
    return false;
}

static bool add_named(input_controls *controls, char *name, koma_error *error) {
    uint8_t pad = take_pad_number(name);
    for (size_t i = 0; i < KOMA_COUNT(control_names); i++)
        if (strcmp(name, control_names[i]) == 0)
            return add_term(controls, CONTROL_MOUSE + i, pad, error);
    for (size_t i = 0; i < KOMA_COUNT(shorthands); i++) {
        if (strcmp(name, shorthands[i].name) != 0) continue;
        for (size_t j = 0; j < 4 && shorthands[i].controls[j]; j++)
            if (!add_term(controls, shorthands[i].controls[j], pad, error)) return false;
        return true;
    }
    koma_key key = koma_key_from_name(name, error);
    return key ? add_term(controls, key, pad, error) : explain_unknown(name, error);
}

// One button, or two or four with slashes between.
static bool add_group(input_controls *controls, const char *group, koma_error *error) {
    size_t first = controls->count;
    char name[LONGEST_ITEM];
    for (const char *rest = group; koma_names_next(&rest, '/', name, sizeof name);)
        if (!add_named(controls, name, error)) return false;

    input_term *terms = controls->terms + first;
    switch (controls->count - first) {
    case 1: return true;
    case 2: terms[0].towards = TOWARDS_LEFT; return true;
    case 4:
        for (size_t i = 0; i < 4; i++) terms[i].towards = (uint8_t)i;
        return true;
    default:
        return koma_error_set(
            error, "\"%s\" is neither an axis (left/right) nor a vector (up/left/down/right)",
            group);
    }
}

bool koma_input_parse(const char *text, input_controls *controls, koma_error *error) {
    *controls = (input_controls){.count = 0};
    char group[LONGEST_ITEM];
    while (koma_names_next(&text, ',', group, sizeof group)) {
        if (strcmp(group, PLACE) == 0)
            controls->is_place = true;
        else if (*group && !add_group(controls, group, error))
            return false;
    }
    if (controls->is_place && controls->count)
        return koma_error_set(error, PLACE " is a place, so it cannot be mixed with buttons");
    return true;
}
