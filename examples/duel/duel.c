// The state, the tick and the course of a match. Run it: koma run duel
#include "duel.h"

KOMA_TYPE(intent_type, intent, KOMA_FIELD(intent, move), KOMA_FIELD(intent, jump),
          KOMA_FIELD(intent, attack), KOMA_FIELD(intent, guard));
KOMA_TYPE(fighter_type, fighter, KOMA_HANDLE_FIELD(fighter, actor),
          KOMA_STRUCT_FIELD(fighter, wants, intent_type), KOMA_FIELD(fighter, health),
          KOMA_FIELD(fighter, wins), KOMA_FIELD(fighter, bar), KOMA_FIELD(fighter, landed_play),
          KOMA_FIELD(fighter, moving_ticks), KOMA_FIELD(fighter, guard_ticks),
          KOMA_FIELD(fighter, flash_ticks), KOMA_FIELD(fighter, glint_ticks),
          KOMA_FIELD(fighter, combo));
KOMA_TYPE(popup_type, popup, KOMA_FIELD(popup, at), KOMA_FIELD(popup, damage),
          KOMA_FIELD(popup, age));
KOMA_TYPE(duel_type, duel, KOMA_STRUCT_FIELD(duel, fighters, fighter_type),
          KOMA_POOL_FIELD(duel, popups, popup_type), KOMA_FIELD(duel, camera),
          KOMA_FIELD(duel, phase), KOMA_FIELD(duel, phase_ticks), KOMA_FIELD(duel, round),
          KOMA_FIELD(duel, shake_ticks), KOMA_TRANSIENT_FIELD(duel, sets),
          KOMA_TRANSIENT_FIELD(duel, backdrop), KOMA_TRANSIENT_FIELD(duel, sounds),
          KOMA_TRANSIENT_FIELD(duel, music));

static void enter_phase(duel *g, uint32_t phase) {
    g->phase = phase;
    g->phase_ticks = 0;
}

static void begin_round(koma_engine *k, duel *g) {
    fighter_enter(k, g, HERO);
    fighter_enter(k, g, RIVAL);
    koma_motion_teleport(&g->camera, koma_xy(ARENA_WIDTH / 2.0f, SCREEN_HEIGHT / 2.0f));
    g->round++;
    enter_phase(g, PHASE_READY);
}

static bool someone_is_down(koma_engine *k, const void *user) {
    (void)k;
    const duel *g = user;
    return !g->fighters[HERO].health || !g->fighters[RIVAL].health;
}

static bool wants_rematch(koma_engine *k, const void *user) {
    (void)user;
    return koma_input_pressed(k, "attack") || koma_input_pressed(k, "confirm");
}

static void fight(koma_task *t, duel *g) {
    koma_await_until(t, someone_is_down, g, KOMA_FOREVER);
    for (fighter *f = g->fighters; f < g->fighters + 2; f++) f->wins += f->health > 0;
    enter_phase(g, PHASE_DOWN);
    sound_at(koma_task_engine(t), g, SOUND_GONG, g->camera.at.x);
}

static void celebrate(koma_task *t, duel *g) {
    koma_wait_seconds(t, 1.5f);
    for (fighter *f = g->fighters; f < g->fighters + 2; f++)
        if (f->health) koma_actor_force(koma_task_engine(t), f->actor, "cheer");
    enter_phase(g, PHASE_RESULT);
}

// A durable task starts again after a load, so it takes its place from the phase.
static void referee(koma_task *t) {
    koma_engine *k = koma_task_engine(t);
    duel *g = koma_task_state(t);
    for (;;) {
        if (g->phase == PHASE_READY) {
            koma_wait_seconds(t, 1.1f);
            enter_phase(g, PHASE_FIGHT);
            sound_at(k, g, SOUND_GONG, g->camera.at.x);
            koma_spawn_plain(k, rival_mind, .durable = true,
                             .owner = koma_actor_owner(g->fighters[RIVAL].actor));
        }
        if (g->phase == PHASE_FIGHT) fight(t, g);
        if (g->phase == PHASE_DOWN) celebrate(t, g);
        koma_wait_seconds(t, 1.5f);
        if (g->fighters[HERO].wins == ROUNDS_TO_WIN || g->fighters[RIVAL].wins == ROUNDS_TO_WIN) {
            koma_await_until(t, wants_rematch, NULL, KOMA_FOREVER);
            g->fighters[HERO].wins = g->fighters[RIVAL].wins = 0;
            g->round = 0;
        }
        begin_round(k, g);
    }
}

static void follow_with_camera(koma_engine *k, duel *g) {
    float hero_x = koma_actor_position(k, g->fighters[HERO].actor).x;
    float wanted = hero_x + koma_clamp(fighter_gap(k, g, HERO) / 2, -110, 110);
    wanted = koma_clamp(wanted, SCREEN_WIDTH / 2.0f, ARENA_WIDTH - SCREEN_WIDTH / 2.0f);
    koma_motion_move(k, &g->camera,
                     koma_xy(koma_lerp(g->camera.at.x, wanted, 0.1f), g->camera.at.y));
}

static void tick(koma_engine *k, void *user, void *arg) {
    (void)arg;
    duel *g = user;
    koma_action move = koma_input_action(k, 0, "move");
    g->fighters[HERO].wants = (intent){
        .move = move.value.x,
        .jump = koma_input_pressed(k, "jump") || move.step_y < 0,
        .attack = koma_input_pressed(k, "attack"),
        .guard = koma_input_down(k, "guard"),
    };
    for (int side = HERO; side <= RIVAL; side++) fighter_act(k, g, side);
    koma_actors_advance(k);
    for (int side = HERO; side <= RIVAL; side++) fighter_collide(k, g, side);
    blows_tick(k, g);
    follow_with_camera(k, g);
    koma_music_play(k, g->music, 1);
    g->phase_ticks++;
}

static void draw(koma_engine *k, void *user, void *arg) {
    (void)arg;
    duel_draw(k, user);
}

static void start(koma_engine *k, void *state, void *data) {
    duel *g = state;
    koma_game_offer(k, "Duel", SCREEN_WIDTH, SCREEN_HEIGHT, 0, 0);
    koma_input_bind(k, "attack", "X, J, pad.west");
    koma_input_bind(k, "guard", "C, K, pad.east");
    koma_input_bind(k, "jump", "Z, Space, pad.south");

    g->backdrop =
        koma_sprite_load_grid(k, "art/backdrop.png", &(koma_sheet_grid){.height = SCREEN_HEIGHT});
    g->sets[HERO] = koma_anim_load(k, "hero.anim.json");
    g->sets[RIVAL] = koma_anim_load(k, "rival.anim.json");
    g->sets[EFFECT] = koma_anim_load(k, "art/effects.json"); // no set: its tags are enough

    koma_hook_add(k, KOMA_ON_TICK, tick, g, 0);
    koma_hook_add(k, KOMA_ON_DRAW, draw, g, 0);
    sounds_start(k, g);
    blows_start(k, g);
    bot_start(k, data, g);
    koma_durable_plain(k, referee, .limit = 1);
    koma_durable_plain(k, rival_mind, .limit = 1);
    begin_round(k, g);
    koma_spawn_plain(k, referee, .durable = true);
}

KOMA_PLUGIN(.name = "duel", .version = KOMA_VERSION, .summary = "A sword fight at dusk",
            .needs = KOMA_NAMES("input", "draw", "sprite", "anim", "task", "audio"),
            .priority = KOMA_GAME_PRIORITY, .state_size = sizeof(duel), .state_type = &duel_type,
            .data_size = sizeof(duel_bot), .start = start)
