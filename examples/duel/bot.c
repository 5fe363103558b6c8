// A player for the hero: koma run duel --set duel.autoplay=true
//
// It looks at the state and presses a person's buttons, so its fights record and replay like any.
#include "duel.h"

static void hold(koma_engine *k, float move, bool guard) {
    koma_input_inject(k, "move", koma_xy(move, 0));
    koma_input_inject(k, "guard", koma_xy(guard, 0));
}

static void play(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const duel_bot *bot = user;
    if (!bot->playing) return;
    const duel *g = bot->game;
    const fighter *rival = &g->fighters[RIVAL];
    koma_actor_info foe = koma_actor_inspect(k, rival->actor);
    float gap = fighter_gap(k, g, HERO);
    bool in_reach = fabsf(gap) < SWORD_REACH;

    // It misses every other attack, or it would never lose.
    bool sees_attack = fighter_is_attacking(k, rival) && foe.frame_index < 3 && foe.plays % 2;
    bool guards = sees_attack && fabsf(gap) < 2 * SWORD_REACH;
    hold(k, in_reach || guards ? 0 : copysignf(1, gap), guards);
    if (sees_attack && koma_actor_playing(k, rival->actor, "charge") && foe.frame_index == 2)
        koma_input_tap(k, "jump");
    bool strikes = (in_reach && !guards) || g->phase == PHASE_RESULT;
    if (strikes && koma_tick_number(k) % 13 == 0) koma_input_tap(k, "attack");
}

static void take_or_leave_controls(koma_engine *k, void *user) {
    const duel_bot *bot = user;
    hold(k, 0, false);
    if (bot->playing) koma_setting_offer(k, "game.scratch", "true", KOMA_FROM_GAME);
}

void bot_start(koma_engine *k, duel_bot *bot, const duel *g) {
    bot->game = g;
    koma_setting_add(k,
                     &(koma_setting){"duel.autoplay", "Lets a bot play", .boolean = &bot->playing,
                                     .changed = take_or_leave_controls, .user = bot});
    take_or_leave_controls(k, bot);
    koma_hook_add(k, KOMA_ON_SAMPLE, play, bot, 0);
}
