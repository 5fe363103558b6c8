// SDL2_gfx's frame rate manager.
#include "../limiter.h"

#include <SDL2_framerate.h>

static FPSmanager manager;

static bool start(int hz) {
    SDL_initFramerate(&manager);
    return SDL_setFramerate(&manager, (Uint32)hz) == 0;
}

static void wait_for_frame(void) { SDL_framerateDelay(&manager); }

const limiter peer_limiter = {.start = start, .wait = wait_for_frame};
