// Breakout's state and rules. Nothing in this folder draws, plays a sound or reads a file.
//
// Lengths are in logical pixels, and speeds in pixels a second.
#ifndef BREAKOUT_SIMULATION_H
#define BREAKOUT_SIMULATION_H

#include <breakout.h>

#include <koma/anim.h>
#include <koma/collide.h>
#include <koma/input.h>
#include <koma/scene.h>
#include <koma/tick.h>

enum {
    SCREEN_WIDTH = 480,
    SCREEN_HEIGHT = 360,
    FIELD_LEFT = 12,
    FIELD_RIGHT = 376,
    FIELD_MIDDLE = 194,
    FIELD_TOP = 12,

    CELLS = BREAKOUT_COLUMNS * BREAKOUT_ROWS,
    BRICK_WIDTH = 28,
    BRICK_HEIGHT = 12,
    BRICKS_TOP = 36,

    PADDLE_WIDTH = 60,
    PADDLE_HEIGHT = 10,
    PADDLE_TOP = 330,
    PADDLE_SPEED = 430,
    PADDLE_BRAKING = 8000,
    BARRIER_TOP = 352,
    BALL_RADIUS = 4,
    DRONE_RADIUS = 10,
    CAPSULE_WIDTH = 22,
    CAPSULE_HEIGHT = 12,

    FIRST_LIVES = 3,
    MOST_LIVES = 6,
    MOST_DRONES = 3,
    MOST_POWERS = 8,
    MOST_LEVELS = 64,
    LEVEL_NAME_SIZE = 64,
    HIGH_SCORES = 5,
    INITIALS = 3,
    UNBREAKABLE = 255, // as a strength
};

// How far from straight up the ball leaves the paddle's very end, in radians.
#define WIDEST_ANGLE 1.1f

// ---- The state

enum phase { PHASE_INTRO, PHASE_SERVE, PHASE_PLAY, PHASE_MISSED, PHASE_CLEARED, PHASE_OVER };

typedef struct {
    char letter;      // of its kind; 0 is no brick
    uint8_t strength; // the hits that it can still take
} brick;

typedef struct {
    koma_motion motion; // of the middle of its top
    float velocity, width;
    uint32_t reload; // ticks until it can shoot again
} paddle;

typedef struct {
    koma_motion motion;
    koma_vec2 heading;     // of length 1
    koma_vec2 turned_at;   // where it last changed
    float grip;            // while it is held, how far from the paddle's middle
    uint32_t held;         // ticks until it leaves the paddle by itself; 0 in flight
    uint32_t idle_bounces; // since it last did anything
} ball;

typedef struct {
    koma_motion motion;
    uint32_t power; // the key of its name
} capsule;

typedef struct {
    koma_motion motion;
} shot;

typedef struct {
    koma_actor actor;
    float course; // how far along its path it is, in seconds
    bool popped;
} drone;

typedef struct {
    uint32_t power, ticks_left; // no ticks left is a free place
} power_timer;

// One game, from its first serve to its last life.
typedef struct {
    uint8_t phase, lives;
    uint32_t clock;       // ticks, not counting paused ones
    uint32_t phase_began; // on that clock, as are the next two
    uint32_t last_break, next_drone;
    uint32_t countdown; // ticks for which all stands still, after Continue
    uint32_t level;     // from 0
    char level_name[LEVEL_NAME_SIZE];
    uint32_t score;
    uint32_t streak; // bricks broken since the paddle was touched
    uint32_t bricks_left, drones_allowed;
    float speed; // of every ball, before tuning
    breakout_tuning tuning;
    power_timer powers[MOST_POWERS];
    paddle paddle;
    KOMA_POOL(ball, 12) balls;
    KOMA_POOL(capsule, 6) capsules;
    KOMA_POOL(shot, 8) shots;
    KOMA_POOL(drone, MOST_DRONES) drones;
    brick bricks[CELLS];
} match;

typedef struct {
    uint32_t score, level;
    char initials[INITIALS + 1];
} high_score;

typedef struct {
    high_score rows[HIGH_SCORES]; // the best first
} score_table;

typedef struct {
    match match;
    score_table scores;
    uint32_t new_place;  // in that table, from 1, of the game just played; or 0
    uint32_t initial;    // the one that is being chosen
    uint32_t idle_ticks; // on the title
} breakout;

// ---- What the rules are given, from files or from the program itself. No tick changes it.

#define DRONE_SET "art/drone.anim.json"

typedef struct {
    const char *name;
    const char *text; // not terminated
    size_t size;
} level_file;

typedef struct {
    breakout *game;
    level_file levels[MOST_LEVELS];
    uint32_t level_count;
    int32_t first_level; // from 1
    koma_anim drone_set;
    bool autoplay; // the bot is a player, so no part of the state
} breakout_setup;

// simulation.c
extern const koma_type breakout_type, score_table_type;
#define BREAKOUT_NEEDS "input", "task", "anim", "scene", "menu", "save"
#define BREAKOUT_DEFAULTS "anim.actors=8", "task.limit=320"
// `setup` begins the plugin's data, and has its levels and drone set.
void breakout_start(koma_engine *k, breakout *g, breakout_setup *setup);
// For code that is given only the engine, as the tables in breakout.h are.
const breakout_setup *breakout_setup_of(koma_engine *k);

// embedded.c: the game with its levels compiled in and nothing to show it, for a target with no
// files. Its name, state and hashes are those of the whole one.
extern const koma_plugin breakout_simulation;

// level.c
enum { LEVEL_FILE_LIMIT = 16 << 10 };

typedef struct {
    char name[LEVEL_NAME_SIZE];
    uint32_t drones;
    brick bricks[CELLS];
} level;

// Reads a level's text, with the kinds of brick that there are now. An error names the place.
bool level_parse(koma_engine *k, const level_file *file, level *parsed, koma_error *error);

// screens.c
void screens_start(koma_engine *k, breakout *g);

// scores.c
void scores_start(koma_engine *k, breakout *g);
void scores_add(koma_engine *k, breakout *g);
bool scores_take_initials(const breakout *g);

// course.c
// A post of one byte, the number from 0 of a level whose text has changed.
#define LEVEL_CHANGED "breakout.level_changed"
void course_start(koma_engine *k, breakout *g);
void course_new_game(koma_engine *k, void *state);
void course_announce(koma_engine *k, const match *m, breakout_moment moment);
// Returns what the points came to.
uint32_t course_score(match *m, uint32_t points);
void course_add_life(match *m);

// wall.c
const breakout_brick *wall_kind(koma_engine *k, char letter);
brick wall_new_brick(const breakout_brick *kind);
breakout_cell wall_cell(int index);
int wall_index(breakout_cell cell); // -1 outside
koma_rect wall_rect(breakout_cell cell);
void wall_set(match *m, int index, brick to);
// The index of the first brick that a circle meets on its way, if sooner than `hit`; or -1.
int wall_sweep(const match *m, koma_circle body, koma_vec2 by, koma_contact *hit);
void wall_strike(koma_engine *k, match *m, int index, int hits);

// paddle.c
koma_rect paddle_rect(const paddle *p);
void paddle_tick(koma_engine *k, match *m);
void shots_tick(koma_engine *k, match *m);

// balls.c
void balls_serve(match *m);
void balls_release(koma_engine *k, match *m);
void balls_turn(ball *b, koma_vec2 heading);
void balls_split(match *m);
void balls_tick(koma_engine *k, match *m);

// capsules.c
const breakout_power *capsules_power(koma_engine *k, uint32_t key);
void capsules_drop(koma_engine *k, match *m, koma_vec2 at, const char *power);
void capsules_clear(koma_engine *k, match *m);
void capsules_tick(koma_engine *k, match *m);

// drones.c
// Pops a drone that the circle touches, and gives the way out of it.
bool drones_hit(koma_engine *k, match *m, koma_circle body, koma_vec2 *normal);
void drones_hold(koma_engine *k, match *m);
void drones_clear(koma_engine *k, match *m);
void drones_tick(koma_engine *k, match *m);

// door.c, bricks.c, powers.c and bot.c
void door_start(koma_engine *k);
void bricks_start(koma_engine *k);
void powers_start(koma_engine *k);
void bot_start(koma_engine *k, breakout_setup *setup);

#endif
