// Breakout's door for add-ons: new bricks and power-ups, with no change to the game. Its own come
// in the same way (simulation/bricks.c and powers.c).
//
//     static void grow(breakout_tuning *tuning) { tuning->paddle_width *= 3; }
//     static const breakout_power giant = {KOMA_PROVIDES(breakout_power), "Giant", 'G',
//                                          {255, 120, 200, 255}, .weight = 10, .ms = 8000,
//                                          .tune = grow};
//     koma_service_add(k, &giant.service);    // in the start of a plugin that needs "breakout"
//
// Every function here but `draw` runs in the simulation. Lengths are in logical pixels.
#ifndef BREAKOUT_H
#define BREAKOUT_H

#include <koma/math.h>
#include <koma/service.h>

enum { BREAKOUT_COLUMNS = 13, BREAKOUT_ROWS = 16 };

// A place in the wall, from the top left.
typedef struct breakout_cell {
    int32_t column, row;
} breakout_cell;

// A kind of brick. Where two have one letter, the later plugin's is used.
typedef struct breakout_brick {
    koma_service service;
    char letter; // stands for it in level files: printable ASCII, but not . or #
    koma_color color;
    uint8_t strength; // the hits that break it; 0 never breaks
    uint16_t points;
    const char *clip; // the tag of art/bricks.json that is drawn over the colour; NULL is "plain"
    void (*broken)(koma_engine *k, breakout_cell cell);          // optional
    void (*draw)(koma_engine *k, koma_rect place, int strength); // optional, over the clip
} breakout_brick;

#define breakout_brick_name "breakout.brick"
#define breakout_brick_version 1

// How the game plays. It starts from the usual values, and each power in force has its say.
typedef struct breakout_tuning {
    float paddle_width;
    float ball_speed; // a factor
    uint32_t score;   // a factor
    bool catches;     // the ball sticks to the paddle
    bool shoots;      // the paddle fires upwards
    bool burns;       // the ball goes through whatever it can break
    bool has_barrier; // the floor is solid
} breakout_tuning;

// A power-up, which falls in a capsule. All that follows `color` is optional.
typedef struct breakout_power {
    koma_service service;
    const char *name; // shown to the player; saves know the power by it
    char letter;      // on the capsule
    koma_color color;
    uint32_t weight; // its share of the random drops; the game's own add up to 100
    uint32_t ms;     // how long `tune` applies
    void (*tune)(breakout_tuning *tuning);
    void (*caught)(koma_engine *k);
} breakout_power;

#define breakout_power_name "breakout.power"
#define breakout_power_version 1

// Something that happened. It is the `arg` of this hook, and goes to the view as a cue.
#define BREAKOUT_ON_MOMENT "breakout.moment"

enum breakout_moment_kind {
    BREAKOUT_WALL,
    BREAKOUT_PADDLE,
    BREAKOUT_CLANG, // on a brick that never breaks
    BREAKOUT_CRACK,
    BREAKOUT_BREAK,
    BREAKOUT_BLAST,
    BREAKOUT_SHOT,
    BREAKOUT_CATCH, // of a capsule
    BREAKOUT_POP,   // of a drone
    BREAKOUT_MISS,
    BREAKOUT_INTRO, // a level has been laid: the time to add bricks to it
    BREAKOUT_CLEARED,
    BREAKOUT_LOST,
    BREAKOUT_WON,
    BREAKOUT_MOMENT_KINDS,
};

typedef struct breakout_moment {
    uint32_t kind;
    koma_vec2 at;
    koma_color color;
    uint32_t points;
    uint32_t power;         // koma_name_key of the one that was caught
    uint32_t streak, clock; // the game fills these in
} breakout_moment;

// What an add-on can do: KOMA_SERVICE(k, breakout_game, strike)->strike(k, cell, 1)
// A cell outside the wall is empty, and stays so.
typedef struct breakout_game {
    koma_service service;
    char (*brick_at)(koma_engine *k, breakout_cell cell); // its letter, or 0
    void (*set_brick)(koma_engine *k, breakout_cell cell, char letter);
    void (*strike)(koma_engine *k, breakout_cell cell, int hits);
    koma_rect (*cell_rect)(breakout_cell cell);
    void (*drop)(koma_engine *k, koma_vec2 at, const char *power); // NULL is a random one
    // By index until false. A heading has length 1.
    bool (*ball_at)(koma_engine *k, size_t index, koma_vec2 *at, koma_vec2 *heading);
    void (*turn_ball)(koma_engine *k, size_t index, koma_vec2 heading);
    void (*split_balls)(koma_engine *k); // each into three
    void (*add_score)(koma_engine *k, uint32_t points);
    void (*add_life)(koma_engine *k);
    void (*announce)(koma_engine *k, breakout_moment moment);
} breakout_game;

#define breakout_game_name "breakout.game"
#define breakout_game_version 1

#endif
