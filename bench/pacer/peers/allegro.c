// Allegro's timer thread, which posts an event for each frame.
#include "../limiter.h"

#include <allegro5/allegro.h>

static ALLEGRO_EVENT_QUEUE *queue;

static bool start(int hz) {
    if (!al_install_system(ALLEGRO_VERSION_INT, NULL)) return false;
    ALLEGRO_TIMER *timer = al_create_timer(1.0 / hz);
    queue = al_create_event_queue();
    if (!timer || !queue) return false;
    al_register_event_source(queue, al_get_timer_event_source(timer));
    al_start_timer(timer);
    return true;
}

static void wait_for_frame(void) {
    ALLEGRO_EVENT event;
    al_wait_for_event(queue, &event);
}

const limiter peer_limiter = {.start = start, .wait = wait_for_frame, .stop = al_uninstall_system};
