// A sword fight, side on, against a rival whose mind is a task.
//
// The code sets velocities and asks for clips. Which frame shows, how far a lunge goes, when a
// blade is dangerous and what may follow what are all in hero.anim.json and rival.anim.json.
#ifndef DUEL_H
#define DUEL_H

#include <koma/koma.h>

enum {
    SCREEN_WIDTH = 320,
    SCREEN_HEIGHT = 180,
    ARENA_WIDTH = 480,
    GROUND_Y = 158,
    FULL_HEALTH = 100,
    ROUNDS_TO_WIN = 2,
    SWORD_REACH = 46,
};

enum { HERO, RIVAL, EFFECT }; // actors' tags; the first two are places in `fighters`
enum { PHASE_READY, PHASE_FIGHT, PHASE_DOWN, PHASE_RESULT };
enum {
    SOUND_SWING,
    SOUND_JUMP,
    SOUND_LAND,
    SOUND_HIT,
    SOUND_HEAVY,
    SOUND_BLOCK,
    SOUND_PARRY,
    SOUND_GLINT,
    SOUND_GONG,
    SOUNDS
};

// What a fighter's controller wants: the player's buttons, or the rival's task.
typedef struct {
    float move; // from -1 to 1
    bool jump, attack, guard;
} intent;

typedef struct {
    koma_actor actor;
    intent wants;
    int32_t health, wins;
    float bar;             // follows `health` down, to show what a combo took
    uint32_t landed_play;  // the last of its clips that hit, since each hits once
    uint32_t moving_ticks; // a walk breaks into a run
    uint32_t guard_ticks;  // a fresh guard parries
    uint32_t flash_ticks, glint_ticks, combo;
} fighter;

// A word or number that floats up from a blow.
typedef struct {
    koma_vec2 at;
    int32_t damage; // 0 for a parry
    uint32_t age;
} popup;

typedef struct {
    fighter fighters[2];
    KOMA_POOL(popup, 8) popups;
    koma_motion camera;
    uint32_t phase, phase_ticks, round, shake_ticks;
    koma_anim sets[3]; // by tag
    koma_sprite backdrop;
    koma_sound sounds[SOUNDS], music;
} duel;

// fighter.c
void fighter_enter(koma_engine *k, duel *g, int side);
// Before the actors advance, and after.
void fighter_act(koma_engine *k, duel *g, int side);
void fighter_collide(koma_engine *k, duel *g, int side);
// From a fighter to the other.
float fighter_gap(koma_engine *k, const duel *g, int side);
bool fighter_is_attacking(koma_engine *k, const fighter *f);

// blows.c
void blows_start(koma_engine *k, duel *g);
void blows_tick(koma_engine *k, duel *g);
void show_effect(koma_engine *k, const duel *g, const char *clip, koma_vec2 at);

// rival.c
void rival_mind(koma_task *t);

// bot.c. It belongs to the run and not to the game, so it is not state.
typedef struct {
    const duel *game;
    bool playing;
} duel_bot;

void bot_start(koma_engine *k, duel_bot *bot, const duel *g);

// sounds.c
void sounds_start(koma_engine *k, duel *g);
void sound_at(koma_engine *k, const duel *g, int sound, float x);

// view.c
void duel_draw(koma_engine *k, const duel *g);

#endif
