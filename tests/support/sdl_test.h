// SDL for a test, on whichever version the sdl plugin was built with.
#ifndef TESTS_SDL_TEST_H
#define TESTS_SDL_TEST_H

#define SDL_MAIN_HANDLED
#include "test.h"
#include "version.h"

#if SDL_MAJOR_VERSION == 3
#define set_video_driver(name) SDL_SetHint(SDL_HINT_VIDEO_DRIVER, name)
#define is_typing() SDL_TextInputActive(the_window())
#define resize_window(w, h) (SDL_SetWindowSize(the_window(), w, h), SDL_SyncWindow(the_window()))
#define event_text(text) text
#define attach_gamepad()                                                       \
    SDL_AttachVirtualJoystick(                                                 \
        &(SDL_VirtualJoystickDesc){.version = sizeof(SDL_VirtualJoystickDesc), \
                                   .type = SDL_JOYSTICK_TYPE_GAMEPAD,          \
                                   .naxes = SDL_GAMEPAD_AXIS_COUNT,            \
                                   .nbuttons = SDL_GAMEPAD_BUTTON_COUNT})
#else
#define set_video_driver(name) SDL_setenv("SDL_VIDEODRIVER", name, 1)
#define is_typing() SDL_IsTextInputActive()
#define resize_window(w, h) SDL_SetWindowSize(the_window(), w, h)
#define event_text(text) SDL_strdup(text) // whoever takes the event frees it
#define attach_gamepad()                                                                 \
    SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, \
                              SDL_CONTROLLER_BUTTON_MAX, 0)
#endif

static inline SDL_Window *the_window(void) {
    for (uint32_t id = 1; id < 100000; id++)
        if (SDL_GetWindowFromID(id)) return SDL_GetWindowFromID(id);
    fail_msg("no window is open");
    return NULL;
}

#endif
