// What outlasts a run: the game under way, and the best score.
#include "simulation.h"

#include <koma/save.h>

static const char game_slot[] = "game", best_slot[] = "best";

static const koma_field best_field = {"best", KOMA_KIND_UINT, sizeof(uint32_t),
                                      .size = sizeof(uint32_t)};
static const koma_type best_type = {"best score", sizeof(uint32_t), &best_field, 1};

// A game that was left from the pause menu should not come back with that menu open.
static void resume(koma_engine *k, void *state, void *loaded) {
    (void)k, (void)loaded;
    ((breakout *)state)->paused = false;
}

void breakout_progress_start(koma_engine *k, breakout *g) {
    koma_save_open(k, &(koma_save_desc){.name = game_slot});
    koma_save_open(k, &(koma_save_desc){.name = best_slot, .type = &best_type, .part = &g->best});
    koma_hook_add(k, KOMA_ON_LOADED, resume, g, 0);
}

bool breakout_can_continue(koma_engine *k) { return koma_save_exists(k, game_slot); }
void breakout_continue(koma_engine *k) { koma_load(k, game_slot); }

void breakout_keep_progress(koma_engine *k, const breakout *g, bool was_under_way) {
    bool under_way = breakout_is_under_way(g);
    koma_save_on_exit(k, game_slot, under_way);
    koma_save_on_exit(k, best_slot, under_way);
    if (under_way || !was_under_way) return;
    koma_save_erase(k, game_slot);
    koma_save(k, best_slot);
}
