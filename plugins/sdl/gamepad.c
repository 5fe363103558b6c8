// Gamepads: opening them as they are plugged in, and numbering them.
#include "platform.h"

_Static_assert((int)SDL_CONTROLLER_BUTTON_DPAD_RIGHT == KOMA_PAD_RIGHT &&
                   (int)SDL_CONTROLLER_AXIS_TRIGGERRIGHT == KOMA_PAD_RIGHT_TRIGGER,
               "our buttons and axes are in SDL's order");

// The number of an open gamepad, or with NULL the first free one; -1 if there is none.
static int number_of(const koma_sdl *self, const SDL_GameController *gamepad) {
    for (int pad = 0; pad < KOMA_MAX_PADS; pad++)
        if (self->gamepads[pad] == gamepad) return pad;
    return -1;
}

static int number_from_id(const koma_sdl *self, SDL_JoystickID id) {
    const SDL_GameController *gamepad = SDL_GameControllerFromInstanceID(id);
    return gamepad ? number_of(self, gamepad) : -1;
}

// Looks at every device, so that one which found no number free gets the next that is.
static void open_waiting(koma_sdl *self) {
    SDL_JoystickID id = 0, device = 0;
    for (int i = 0, pad; sdl_joystick_at(i, &id, &device) && (pad = number_of(self, NULL)) >= 0;
         i++) {
        if (!SDL_IsGameController(device) || number_from_id(self, id) >= 0) continue;
        SDL_GameController *gamepad = self->gamepads[pad] = SDL_GameControllerOpen(device);
        if (gamepad)
            koma_event_emit(self->k, &(koma_event){.type = KOMA_EVENT_PAD_ADDED,
                                                   .pad = pad,
                                                   .text = SDL_GameControllerName(gamepad)});
        else
            koma_log(self->k, KOMA_LOG_WARNING, "cannot open a gamepad: %s", SDL_GetError());
    }
}

static void on_removed(koma_sdl *self, int pad) {
    if (pad < 0) return;
    SDL_GameControllerClose(self->gamepads[pad]);
    self->gamepads[pad] = NULL;
    koma_event_emit(self->k, &(koma_event){.type = KOMA_EVENT_PAD_REMOVED, .pad = pad});
    open_waiting(self);
}

static void on_button(koma_sdl *self, const SDL_ControllerButtonEvent *button) {
    koma_event event = {.type = KOMA_EVENT_PAD_BUTTON,
                        .pad = number_from_id(self, button->which),
                        .button = button->button,
                        .down = button->type == SDL_CONTROLLERBUTTONDOWN};
    if (event.pad >= 0 && event.button < KOMA_PAD_BUTTON_COUNT) koma_event_emit(self->k, &event);
}

static void on_axis(koma_sdl *self, const SDL_ControllerAxisEvent *axis) {
    koma_event event = {.type = KOMA_EVENT_PAD_AXIS,
                        .pad = number_from_id(self, axis->which),
                        .axis = axis->axis,
                        .value = koma_max((float)axis->value / SDL_JOYSTICK_AXIS_MAX, -1)};
    if (event.pad >= 0 && event.axis < KOMA_PAD_AXIS_COUNT) koma_event_emit(self->k, &event);
}

void koma_sdl_gamepad_event(koma_sdl *self, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED: open_waiting(self); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        on_removed(self, number_from_id(self, event->SDL_MEMBER_PAD_DEVICE.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: on_button(self, &event->SDL_MEMBER_PAD_BUTTON); break;
    case SDL_CONTROLLERAXISMOTION: on_axis(self, &event->SDL_MEMBER_PAD_AXIS); break;
    default: break;
    }
}

void koma_sdl_gamepad_start(koma_sdl *self) {
    self->has_gamepads = sdl_ok(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER));
    if (!self->has_gamepads)
        koma_log(self->k, KOMA_LOG_WARNING, "gamepads will not work: %s", SDL_GetError());
}

void koma_sdl_gamepad_stop(koma_sdl *self) {
    for (int pad = 0; pad < KOMA_MAX_PADS; pad++)
        if (self->gamepads[pad]) SDL_GameControllerClose(self->gamepads[pad]);
    if (self->has_gamepads) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}
