// Pressing keys and buttons in a test, through the path that a platform uses.
#ifndef TESTS_PRESS_H
#define TESTS_PRESS_H

#include <koma/event.h>

// These return whether the event was consumed.
static inline bool key_down_with(koma_engine *k, koma_key key, unsigned modifiers) {
    return koma_event_emit(
        k, &(koma_event){.type = KOMA_EVENT_KEY, .key = key, .down = true, .modifiers = modifiers});
}

static inline bool key_down(koma_engine *k, koma_key key) { return key_down_with(k, key, 0); }

static inline bool key_up(koma_engine *k, koma_key key) {
    return koma_event_emit(k, &(koma_event){.type = KOMA_EVENT_KEY, .key = key});
}

static inline void key_tap(koma_engine *k, koma_key key) {
    key_down(k, key);
    key_up(k, key);
}

static inline void mouse_to(koma_engine *k, float x, float y) {
    koma_event_emit(k, &(koma_event){.type = KOMA_EVENT_MOUSE_MOVE, .at = {x, y}});
}

static inline void pad_button(koma_engine *k, int pad, int button, bool down) {
    koma_event_emit(
        k,
        &(koma_event){.type = KOMA_EVENT_PAD_BUTTON, .pad = pad, .button = button, .down = down});
}

static inline void pad_axis(koma_engine *k, int pad, int axis, float value) {
    koma_event_emit(
        k, &(koma_event){.type = KOMA_EVENT_PAD_AXIS, .pad = pad, .axis = axis, .value = value});
}

#endif
