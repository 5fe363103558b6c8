// The simulation alone, with all that it needs compiled in: for a microcontroller, for tests, and
// for the demonstration behind the title.
#include "simulation.h"

#include <koma/game.h>

#include <string.h>

extern const koma_anim_def drone_tables;

static const level_file levels[] = {
#include "levels.inc" // the build writes it from levels/*.txt
};
_Static_assert(KOMA_COUNT(levels) <= MOST_LEVELS, "there are too many levels");

static void start(koma_engine *k, void *state, void *data) {
    breakout_setup *setup = data;
    memcpy(setup->levels, levels, sizeof levels);
    setup->level_count = KOMA_COUNT(levels);
    setup->drone_set = koma_anim_define(k, DRONE_SET, &drone_tables);
    breakout_start(k, state, setup);
}

const koma_plugin breakout_simulation = {
    .abi = KOMA_ABI,
    .name = "breakout",
    .needs = KOMA_NAMES(BREAKOUT_NEEDS),
    .settings = KOMA_NAMES(BREAKOUT_DEFAULTS),
    .priority = KOMA_GAME_PRIORITY,
    .state_size = sizeof(breakout),
    .state_type = &breakout_type,
    .data_size = sizeof(breakout_setup),
    .start = start,
};
