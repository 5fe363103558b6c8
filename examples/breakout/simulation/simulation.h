// Breakout's state and rules. Nothing in this folder draws, reads a file or allocates.
//
// Lengths are in logical pixels, and speeds in pixels a second.
#ifndef BREAKOUT_SIMULATION_H
#define BREAKOUT_SIMULATION_H

#include <koma/collide.h>
#include <koma/input.h>
#include <koma/motion.h>
#include <koma/plugin.h>
#include <koma/tick.h>

enum {
    SCREEN_WIDTH = 320,
    SCREEN_HEIGHT = 240,
    FIELD_LEFT = 10,
    FIELD_RIGHT = 310,
    FIELD_MIDDLE = 160,
    FIELD_TOP = 22,

    COLUMNS = 12,
    ROWS = 9,
    BRICK_WIDTH = 25,
    BRICK_HEIGHT = 10,
    BRICKS_TOP = 42,

    PADDLE_WIDTH = 44,
    PADDLE_HEIGHT = 6,
    PADDLE_TOP = 220,
    PADDLE_SPEED = 300,
    PADDLE_BRAKING = 6000,
    BALL_RADIUS = 3,

    FIRST_LIVES = 3,
    MOST_LIVES = 5,
};

// How far from straight up the ball leaves the paddle's very end, in radians.
#define WIDEST_ANGLE 1.1f

enum phase { PHASE_TITLE, PHASE_INTRO, PHASE_SERVE, PHASE_PLAY, PHASE_CLEARED, PHASE_OVER };
enum pause_choice { CHOICE_RESUME, CHOICE_QUIT, CHOICE_GIVE_UP };
enum title_choice { CHOICE_CONTINUE, CHOICE_NEW_GAME };
enum color { RED, ORANGE, YELLOW, GREEN, BLUE, PURPLE, STEEL, COLOR_COUNT };

typedef struct {
    uint8_t strength; // the hits that it can still take; 0 is no brick
    uint8_t color;
} breakout_brick;

typedef struct {
    koma_motion motion; // of the middle of its top
    float velocity;
} breakout_paddle;

typedef struct {
    koma_motion motion;
    koma_vec2 heading; // of length 1
    float speed;
} breakout_ball;

// All zeros is the title screen.
typedef struct {
    uint8_t phase;
    bool paused;
    uint8_t pause_choice, title_choice;
    uint8_t lives;
    uint32_t clock;       // ticks, not counting paused ones
    uint32_t phase_began; // on that clock
    uint32_t level;       // from 1
    uint32_t score, best;
    uint32_t streak; // bricks broken since the ball left the paddle
    breakout_paddle paddle;
    breakout_ball ball;
    breakout_brick bricks[ROWS * COLUMNS];
} breakout;

// What the simulation tells whoever shows it, as a cue on this channel.
#define BREAKOUT_MOMENT "breakout.moment"

enum moment_kind { MOMENT_WALL, MOMENT_PADDLE, MOMENT_CRACK, MOMENT_BREAK, MOMENT_MISS };

typedef struct {
    uint8_t kind, color;
    uint16_t points;
    uint32_t clock;
    koma_vec2 at;
} breakout_moment;

// rules.c
enum title_choice breakout_title_choice(koma_engine *k, const breakout *g);
void breakout_tick(koma_engine *k, breakout *g);
bool breakout_is_under_way(const breakout *g);
void breakout_strike_brick(koma_engine *k, breakout *g, int index);
void breakout_show(koma_engine *k, const breakout *g, breakout_moment moment);

// progress.c
void breakout_progress_start(koma_engine *k, breakout *g);
bool breakout_can_continue(koma_engine *k);
void breakout_continue(koma_engine *k);
// After each tick: closing the window saves a game that is under way, and its end erases that.
void breakout_keep_progress(koma_engine *k, const breakout *g, bool was_under_way);

// paddle.c
void breakout_move_paddle(koma_engine *k, breakout_paddle *paddle);
koma_rect breakout_paddle_rect(koma_vec2 at);

// ball.c
void breakout_carry_ball(koma_engine *k, breakout *g);
void breakout_launch_ball(koma_engine *k, breakout *g);
void breakout_move_ball(koma_engine *k, breakout *g);

// levels.c
void breakout_lay_bricks(breakout *g);
int breakout_count_bricks(const breakout *g);
koma_rect breakout_brick_rect(int index);

// bot.c: host data, for the bot is a player and no part of the game.
typedef struct {
    const breakout *game;
    bool playing;
} breakout_bot;

void breakout_bot_start(koma_engine *k, breakout_bot *bot, const breakout *g);

// simulation.c
extern const koma_type breakout_type;
void breakout_simulation_start(koma_engine *k, breakout *g, breakout_bot *bot);
// The game with nothing to show it. Its name, state and hashes are those of the whole one.
extern const koma_plugin breakout_simulation;

#endif
