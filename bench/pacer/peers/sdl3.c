// SDL_DelayPrecise at its best: aimed at absolute deadlines, so that it does not drift.
#include "../limiter.h"

#include <SDL3/SDL_timer.h>

static Uint64 epoch_ns, frame, rate;

static bool start(int hz) {
    epoch_ns = SDL_GetTicksNS();
    frame = 0;
    rate = (Uint64)hz;
    return true;
}

static void wait_for_frame(void) {
    Uint64 deadline_ns = epoch_ns + ++frame * SDL_NS_PER_SECOND / rate, now_ns = SDL_GetTicksNS();
    if (now_ns < deadline_ns) SDL_DelayPrecise(deadline_ns - now_ns);
}

const limiter peer_limiter = {.start = start, .wait = wait_for_frame};
