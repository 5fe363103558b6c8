// Drains SDL's queue at each step, and turns what it finds into the engine's events.
#include "platform.h"

enum { LAST_CHARACTER = 0x10ffff }; // keys that print nothing have codes above it

static unsigned modifiers_from(unsigned held) {
    return (held & KMOD_CTRL ? KOMA_CTRL : 0u) | (held & KMOD_SHIFT ? KOMA_SHIFT : 0u) |
           (held & KMOD_ALT ? KOMA_ALT : 0u) | (held & KMOD_GUI ? KOMA_SUPER : 0u);
}

// SDL's scancodes are USB usage codes, as ours are.
static koma_event key_event(const SDL_KeyboardEvent *key) {
    SDL_Scancode code = key->SDL_MEMBER_SCANCODE;
    SDL_Keycode symbol = key->SDL_MEMBER_KEYCODE;
    // USB has two codes for the one key beside Enter.
    if (code == SDL_SCANCODE_NONUSHASH) code = SDL_SCANCODE_BACKSLASH;
    if (!koma_key_name((koma_key)code)) return (koma_event){0};
    bool prints = symbol >= ' ' && symbol != SDLK_DELETE && symbol <= LAST_CHARACTER;
    return (koma_event){.type = KOMA_EVENT_KEY,
                        .key = (koma_key)code,
                        .down = key->type == SDL_KEYDOWN,
                        .repeat = key->repeat,
                        .modifiers = modifiers_from(key->SDL_MEMBER_MODIFIERS),
                        .symbol = prints ? (uint32_t)symbol : 0};
}

static koma_event pointer_event(koma_sdl *self, koma_event_type type, sdl_coordinate x,
                                sdl_coordinate y) {
    koma_sdl_place place = koma_sdl_map_point(self, (float)x, (float)y);
    return (koma_event){.type = type,
                        .at = place.logical,
                        .window_at = place.pixel,
                        .modifiers = modifiers_from(SDL_GetModState())};
}

static koma_event button_event(koma_sdl *self, const SDL_MouseButtonEvent *button) {
    if (button->button < SDL_BUTTON_LEFT || button->button > SDL_BUTTON_X2) return (koma_event){0};
    koma_event event = pointer_event(self, KOMA_EVENT_MOUSE_BUTTON, button->x, button->y);
    event.button = button->button - SDL_BUTTON_LEFT;
    event.down = button->type == SDL_MOUSEBUTTONDOWN;
    event.clicks = button->clicks;
    return event;
}

static koma_event wheel_event(koma_sdl *self, const SDL_MouseWheelEvent *wheel) {
    sdl_coordinate x, y;
    SDL_GetMouseState(&x, &y);
    koma_event event = pointer_event(self, KOMA_EVENT_WHEEL, x, y);
    event.scroll = koma_xy(wheel->SDL_MEMBER_SCROLL_X, wheel->SDL_MEMBER_SCROLL_Y);
    return event;
}

static koma_event other_event(const SDL_Event *event) {
    uint32_t change = sdl_window_change(event);
    if (change == SDL_WINDOWEVENT_FOCUS_GAINED)
        return (koma_event){.type = KOMA_EVENT_FOCUS_GAINED};
    if (change == SDL_WINDOWEVENT_FOCUS_LOST) return (koma_event){.type = KOMA_EVENT_FOCUS_LOST};
    koma_event compose = {.type = KOMA_EVENT_COMPOSE};
    compose.text = sdl_composition(event, &compose.cursor);
    return compose.text ? compose : (koma_event){0};
}

// One with no type is of no interest.
static koma_event translate(koma_sdl *self, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return key_event(&event->key);
    case SDL_TEXTINPUT: return (koma_event){.type = KOMA_EVENT_TEXT, .text = event->text.text};
    case SDL_MOUSEMOTION:
        return pointer_event(self, KOMA_EVENT_MOUSE_MOVE, event->motion.x, event->motion.y);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return button_event(self, &event->button);
    case SDL_MOUSEWHEEL: return wheel_event(self, &event->wheel);
    case SDL_DROPFILE:
        return (koma_event){.type = KOMA_EVENT_DROP, .text = event->drop.SDL_MEMBER_DROPPED};
    case SDL_QUIT: return (koma_event){.type = KOMA_EVENT_QUIT};
    default: return other_event(event);
    }
}

static void drain(koma_engine *k, void *user, void *arg) {
    (void)arg;
    koma_sdl *self = user;
    for (SDL_Event event; SDL_PollEvent(&event); sdl_free_event(&event)) {
        koma_sdl_window_event(self, &event);
        koma_sdl_gamepad_event(self, &event);
        koma_event translated = translate(self, &event);
        if (translated.type) koma_event_emit(k, &translated);
    }
}

// No release can come from a platform that has gone.
static void let_go(koma_engine *k, void *user, void *plugin) {
    (void)user;
    if (plugin == koma_sdl_plugin())
        koma_event_emit(k, &(koma_event){.type = KOMA_EVENT_FOCUS_LOST});
}

void koma_sdl_events_start(koma_sdl *self) {
    // SDL2 starts with text input on, which lets an input method take the game's keys.
    sdl_text_input(NULL, NULL);
    koma_hook_add(self->k, KOMA_ON_POLL, drain, self, 0);
    koma_hook_add(self->k, KOMA_ON_UNLOAD, let_go, NULL, 0);
}
