// Breakout: the simulation, joined to what shows it. Run it: koma run breakout
#include "view/view.h"

#include <koma/game.h>

// What belongs to this run and not to the game, so is never saved, hashed or rewound.
typedef struct {
    const breakout *game;
    breakout_bot bot;
    breakout_effects effects;
} session;

static void draw(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const session *self = user;
    const breakout *g = self->game;
    breakout_draw_backdrop(k);
    if (g->phase == PHASE_TITLE) {
        breakout_draw_title(k, g);
        return;
    }
    koma_vec2 middle = koma_vec2_scale(koma_draw_size(k), 0.5f);
    koma_vec2 shake = breakout_shake(k, g, &self->effects);
    koma_draw_camera(k, &(koma_camera){.center = koma_vec2_add(middle, shake)});
    breakout_draw_field(k, g);
    breakout_draw_effects(k, g, &self->effects);
    koma_draw_camera(k, NULL);
    breakout_draw_status(k, g);
}

// The host may not touch the state, so it presses pause on the player's behalf.
static void pause_when_left(koma_engine *k, void *user, void *arg) {
    const session *self = user;
    const koma_event *event = arg;
    bool left = event->type == KOMA_EVENT_FOCUS_LOST || event->type == KOMA_EVENT_PAD_REMOVED;
    if (left && breakout_is_under_way(self->game) && !self->game->paused && !self->bot.playing)
        koma_input_tap(k, "pause");
}

static void start(koma_engine *k, void *state, void *data) {
    session *self = data;
    self->game = state;
    koma_game_offer(k, "Breakout", SCREEN_WIDTH, SCREEN_HEIGHT, 0, 0);
    breakout_simulation_start(k, state, &self->bot);
    breakout_effects_start(k, &self->effects);
    koma_hook_add(k, KOMA_ON_DRAW, draw, self, 0);
    koma_hook_add(k, KOMA_ON_EVENT, pause_when_left, self, 0);
}

KOMA_PLUGIN(.name = "breakout", .version = KOMA_VERSION, .summary = "Breakout",
            .needs = KOMA_NAMES("input", "draw", "save"), .priority = KOMA_GAME_PRIORITY,
            .state_size = sizeof(breakout), .state_type = &breakout_type,
            .data_size = sizeof(session), .start = start)
