// SFML's limiter needs a window, so this applies its rule with its own clock and sleep: sleep for
// what is left of the period, then restart the clock.
#include "../limiter.h"

#include <SFML/System.h>

#include <stddef.h>

static sfClock *frame_clock;
static sfInt64 period_us;

static bool start(int hz) {
    period_us = 1000000 / hz;
    frame_clock = sfClock_create();
    return frame_clock != NULL;
}

static void wait_for_frame(void) {
    sfSleep(sfMicroseconds(period_us - sfClock_getElapsedTime(frame_clock).microseconds));
    sfClock_restart(frame_clock);
}

static void stop(void) { sfClock_destroy(frame_clock); }

const limiter peer_limiter = {.start = start, .wait = wait_for_frame, .stop = stop};
