// Breakout: the simulation, joined to its files and to what shows it. Run it: koma run breakout
#include "host/host.h"

#include <koma/anim_load.h>
#include <koma/game.h>

// What belongs to this run and not to the game, so is never saved, hashed or rewound.
typedef struct {
    breakout_setup setup;
    level_shelf levels;
    demo_player demo;
    view view;
} session;

// The host may not touch the state, so it presses pause on the player's behalf.
static void pause_when_left(koma_engine *k, void *user, void *arg) {
    const breakout_setup *setup = user;
    const koma_event *event = arg;
    bool left = event->type == KOMA_EVENT_FOCUS_LOST || event->type == KOMA_EVENT_PAD_REMOVED;
    if (left && koma_scene_is_top(k, "play") && !setup->autoplay) koma_input_tap(k, "pause");
}

static void start(koma_engine *k, void *state, void *data) {
    session *self = data;
    koma_game_offer(k, "Breakout", SCREEN_WIDTH, SCREEN_HEIGHT, 0, 0);
    if (!levels_start(k, &self->levels, &self->setup)) return;
    self->setup.drone_set = koma_anim_load(k, DRONE_SET);
    breakout_start(k, state, &self->setup);
    view_start(k, &self->view, state);
    demo_start(k, &self->demo, &self->view.demo);
    koma_hook_add(k, KOMA_ON_EVENT, pause_when_left, &self->setup, 0);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    session *self = data;
    demo_stop(k, &self->demo);
    levels_stop(&self->levels);
}

KOMA_PLUGIN(.name = "breakout", .version = KOMA_VERSION, .summary = "Breakout",
            .needs = KOMA_NAMES(BREAKOUT_NEEDS, "assets", "draw", "sprite", "text", "?audio"),
            .settings = KOMA_NAMES(BREAKOUT_DEFAULTS), .priority = KOMA_GAME_PRIORITY,
            .state_size = sizeof(breakout), .state_type = &breakout_type,
            .data_size = sizeof(session), .start = start, .stop = stop)
