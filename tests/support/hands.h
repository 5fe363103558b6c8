// A user's hands for a test of an interface: they find widgets by name, and emit the events that a
// platform would. Each says whether its press was consumed.
#ifndef TESTS_HANDS_H
#define TESTS_HANDS_H

#include "test.h"

#include <koma/ui.h>

static inline bool hands_see(koma_engine *k, const char *name) {
    return koma_ui_find(k, name, &(koma_rect){0});
}

static inline koma_rect hands_rect(koma_engine *k, const char *name) {
    koma_rect rect = {0};
    if (!koma_ui_find(k, name, &rect)) fail_msg("no widget is called \"%s\"", name);
    return rect;
}

static inline koma_vec2 hands_find(koma_engine *k, const char *name) {
    return koma_rect_center(hands_rect(k, name));
}

static inline bool hands_move(koma_engine *k, koma_vec2 at) {
    return koma_event_emit(k, &(koma_event){KOMA_EVENT_MOUSE_MOVE, .window_at = at});
}

static inline bool hands_button(koma_engine *k, koma_vec2 at, int button, int clicks) {
    return koma_event_emit(k, &(koma_event){KOMA_EVENT_MOUSE_BUTTON, .down = clicks > 0,
                                            .button = button, .clicks = clicks, .window_at = at});
}

static inline bool hands_click_at(koma_engine *k, koma_vec2 at, int button, int clicks) {
    bool consumed = hands_button(k, at, button, clicks);
    hands_button(k, at, button, 0);
    return consumed;
}

static inline void hands_click(koma_engine *k, const char *name) {
    hands_click_at(k, hands_find(k, name), KOMA_MOUSE_LEFT, 1);
}

static inline void hands_drag(koma_engine *k, koma_vec2 from, koma_vec2 to) {
    hands_button(k, from, KOMA_MOUSE_LEFT, 1);
    for (int i = 1; i <= 4; i++) hands_move(k, koma_vec2_lerp(from, to, (float)i / 4));
    hands_button(k, to, KOMA_MOUSE_LEFT, 0);
}

static inline bool hands_hold(koma_engine *k, unsigned modifiers, koma_key key, bool down) {
    return koma_event_emit(
        k, &(koma_event){KOMA_EVENT_KEY, .down = down, .key = key, .modifiers = modifiers});
}

static inline bool hands_key(koma_engine *k, unsigned modifiers, koma_key key) {
    bool consumed = hands_hold(k, modifiers, key, true);
    hands_hold(k, 0, key, false);
    return consumed;
}

static inline bool hands_type(koma_engine *k, const char *text) {
    return koma_event_emit(k, &(koma_event){KOMA_EVENT_TEXT, .text = text});
}

// Replaces what a field holds.
static inline void hands_enter(koma_engine *k, const char *name, const char *text) {
    hands_click(k, name);
    hands_key(k, KOMA_CTRL, KOMA_KEY_A);
    hands_type(k, text);
    hands_key(k, 0, KOMA_KEY_ENTER);
}

#endif
