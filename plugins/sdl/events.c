// Drains SDL's queue at each step, and turns what it finds into the engine's events.
#include "platform.h"

static unsigned modifiers_from(unsigned held) {
    return (held & KMOD_CTRL ? KOMA_CTRL : 0u) | (held & KMOD_SHIFT ? KOMA_SHIFT : 0u) |
           (held & KMOD_ALT ? KOMA_ALT : 0u) | (held & KMOD_GUI ? KOMA_SUPER : 0u);
}

// SDL's scancodes are USB usage codes, as ours are.
static koma_event key_event(const SDL_KeyboardEvent *key) {
    SDL_Keysym which = key->keysym;
    // USB has two codes for the one key beside Enter.
    if (which.scancode == SDL_SCANCODE_NONUSHASH) which.scancode = SDL_SCANCODE_BACKSLASH;
    if (!koma_key_name((koma_key)which.scancode)) return (koma_event){0};
    bool prints = which.sym >= ' ' && which.sym != SDLK_DELETE && !(which.sym & SDLK_SCANCODE_MASK);
    return (koma_event){.type = KOMA_EVENT_KEY,
                        .key = (koma_key)which.scancode,
                        .down = key->state == SDL_PRESSED,
                        .repeat = key->repeat,
                        .modifiers = modifiers_from(which.mod),
                        .symbol = prints ? (uint32_t)which.sym : 0};
}

static koma_event mouse_event(koma_sdl *self, koma_event_type type, int x, int y) {
    koma_sdl_place place = koma_sdl_map_point(self, (float)x, (float)y);
    return (koma_event){.type = type,
                        .at = place.logical,
                        .window_at = place.pixel,
                        .modifiers = modifiers_from(SDL_GetModState())};
}

static koma_event button_event(koma_sdl *self, const SDL_MouseButtonEvent *button) {
    if (button->button < SDL_BUTTON_LEFT || button->button > SDL_BUTTON_X2) return (koma_event){0};
    koma_event event = mouse_event(self, KOMA_EVENT_MOUSE_BUTTON, button->x, button->y);
    event.button = button->button - SDL_BUTTON_LEFT;
    event.down = button->state == SDL_PRESSED;
    event.clicks = button->clicks;
    return event;
}

static koma_event wheel_event(koma_sdl *self, const SDL_MouseWheelEvent *wheel) {
    int x, y;
    SDL_GetMouseState(&x, &y);
    koma_event event = mouse_event(self, KOMA_EVENT_WHEEL, x, y);
    event.scroll = koma_xy(wheel->preciseX, wheel->preciseY);
    return event;
}

static koma_event focus_event(const SDL_WindowEvent *window) {
    if (window->event == SDL_WINDOWEVENT_FOCUS_GAINED)
        return (koma_event){.type = KOMA_EVENT_FOCUS_GAINED};
    return (koma_event){.type = window->event == SDL_WINDOWEVENT_FOCUS_LOST ? KOMA_EVENT_FOCUS_LOST
                                                                            : 0};
}

// One with no type is of no interest.
static koma_event translate(koma_sdl *self, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return key_event(&event->key);
    case SDL_TEXTINPUT: return (koma_event){.type = KOMA_EVENT_TEXT, .text = event->text.text};
    case SDL_TEXTEDITING:
        return (koma_event){
            .type = KOMA_EVENT_COMPOSE, .text = event->edit.text, .cursor = event->edit.start};
    case SDL_TEXTEDITING_EXT:
        return (koma_event){.type = KOMA_EVENT_COMPOSE,
                            .text = event->editExt.text,
                            .cursor = event->editExt.start};
    case SDL_MOUSEMOTION:
        return mouse_event(self, KOMA_EVENT_MOUSE_MOVE, event->motion.x, event->motion.y);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return button_event(self, &event->button);
    case SDL_MOUSEWHEEL: return wheel_event(self, &event->wheel);
    case SDL_WINDOWEVENT: return focus_event(&event->window);
    case SDL_DROPFILE: return (koma_event){.type = KOMA_EVENT_DROP, .text = event->drop.file};
    case SDL_QUIT: return (koma_event){.type = KOMA_EVENT_QUIT};
    default: return (koma_event){0};
    }
}

static void free_text(const SDL_Event *event) {
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) SDL_free(event->drop.file);
    if (event->type == SDL_TEXTEDITING_EXT) SDL_free(event->editExt.text);
}

static void drain(koma_engine *k, void *user, void *arg) {
    (void)arg;
    koma_sdl *self = user;
    for (SDL_Event event; SDL_PollEvent(&event); free_text(&event)) {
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
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    // SDL starts with text input on, which lets an input method take the game's keys.
    SDL_StopTextInput();
    koma_hook_add(self->k, KOMA_ON_POLL, drain, self, 0);
    koma_hook_add(self->k, KOMA_ON_UNLOAD, let_go, NULL, 0);
}
