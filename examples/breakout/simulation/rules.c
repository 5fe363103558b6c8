// The course of a game: its phases, the score and the lives.
#include "simulation.h"

enum { INTRO_MS = 1200, CLEARED_MS = 1000, OVER_MS = 750, BRICK_POINTS = 10, BEST_STREAK = 8 };

static void enter(breakout *g, enum phase phase) {
    g->phase = (uint8_t)phase;
    g->phase_began = g->clock;
}

static bool has_lasted(koma_engine *k, const breakout *g, uint32_t ms) {
    return g->clock - g->phase_began >= koma_ticks_from_ms(k, ms);
}

static void begin_level(breakout *g) {
    g->level++;
    breakout_lay_bricks(g);
    enter(g, PHASE_INTRO);
}

static void begin_game(breakout *g) {
    *g = (breakout){.lives = FIRST_LIVES, .clock = g->clock, .best = g->best};
    koma_motion_teleport(&g->paddle.motion, koma_xy(FIELD_MIDDLE, PADDLE_TOP));
    begin_level(g);
}

static void begin_serve(koma_engine *k, breakout *g) {
    enter(g, PHASE_SERVE);
    breakout_carry_ball(k, g);
    koma_motion_teleport(&g->ball.motion, g->ball.motion.at);
}

static void lose_ball(koma_engine *k, breakout *g) {
    breakout_show(k, g, (breakout_moment){.kind = MOMENT_MISS, .at = g->ball.motion.at});
    if (--g->lives)
        begin_serve(k, g);
    else
        enter(g, PHASE_OVER);
}

void breakout_show(koma_engine *k, const breakout *g, breakout_moment moment) {
    moment.clock = g->clock;
    koma_cue(k, KOMA_CUE_SHOW, BREAKOUT_MOMENT, &moment, sizeof moment);
}

// Each brick that breaks before the ball comes back is worth more than the last.
void breakout_strike_brick(koma_engine *k, breakout *g, int index) {
    breakout_brick *brick = &g->bricks[index];
    breakout_moment moment = {.kind = MOMENT_CRACK,
                              .color = brick->color,
                              .at = koma_rect_center(breakout_brick_rect(index))};
    if (--brick->strength == 0) {
        if (g->streak < BEST_STREAK) g->streak++;
        moment.kind = MOMENT_BREAK;
        moment.points = (uint16_t)(BRICK_POINTS * g->streak);
        g->score += moment.points;
        if (g->score > g->best) g->best = g->score;
    }
    breakout_show(k, g, moment);

    if (breakout_count_bricks(g)) return;
    if (g->lives < MOST_LIVES) g->lives++;
    enter(g, PHASE_CLEARED);
}

bool breakout_is_under_way(const breakout *g) {
    return g->phase != PHASE_TITLE && g->phase != PHASE_OVER;
}

static bool pause_pressed(koma_engine *k) {
    return koma_input_pressed(k, "pause") || koma_input_pressed(k, "cancel");
}

static void tick_pause_menu(koma_engine *k, breakout *g) {
    int step = koma_input_action(k, 0, "move").step_y;
    if (step > 0 && g->pause_choice < CHOICE_GIVE_UP) g->pause_choice++;
    if (step < 0 && g->pause_choice > CHOICE_RESUME) g->pause_choice--;
    bool confirmed = koma_input_pressed(k, "confirm");
    if (confirmed && g->pause_choice == CHOICE_QUIT) koma_quit(k);
    if (confirmed && g->pause_choice == CHOICE_GIVE_UP) enter(g, PHASE_TITLE);
    g->paused = !confirmed && !pause_pressed(k);
}

enum title_choice breakout_title_choice(koma_engine *k, const breakout *g) {
    return breakout_can_continue(k) && !g->title_choice ? CHOICE_CONTINUE : CHOICE_NEW_GAME;
}

static void tick_title(koma_engine *k, breakout *g) {
    int step = koma_input_action(k, 0, "move").step_y;
    if (step) g->title_choice = step > 0 ? CHOICE_NEW_GAME : CHOICE_CONTINUE;
    if (koma_input_pressed(k, "cancel")) koma_quit(k);
    if (!koma_input_pressed(k, "confirm")) return;
    if (breakout_title_choice(k, g) == CHOICE_CONTINUE)
        breakout_continue(k);
    else
        begin_game(g);
}

static void tick_phase(koma_engine *k, breakout *g) {
    bool confirmed = koma_input_pressed(k, "confirm");
    switch (g->phase) {
    case PHASE_TITLE: tick_title(k, g); break;
    case PHASE_INTRO:
        if (confirmed || has_lasted(k, g, INTRO_MS)) begin_serve(k, g);
        break;
    case PHASE_SERVE:
        breakout_carry_ball(k, g);
        if (!confirmed) break;
        breakout_launch_ball(k, g);
        enter(g, PHASE_PLAY);
        break;
    case PHASE_PLAY:
        breakout_move_ball(k, g);
        if (g->ball.motion.at.y > SCREEN_HEIGHT + BALL_RADIUS) lose_ball(k, g);
        break;
    case PHASE_CLEARED:
        if (has_lasted(k, g, CLEARED_MS)) begin_level(g);
        break;
    default: // the wait keeps a last, frantic press from dismissing the score
        if (confirmed && has_lasted(k, g, OVER_MS)) begin_game(g);
        if (koma_input_pressed(k, "cancel")) enter(g, PHASE_TITLE);
    }
}

void breakout_tick(koma_engine *k, breakout *g) {
    if (g->paused) {
        tick_pause_menu(k, g);
    } else if (breakout_is_under_way(g) && pause_pressed(k)) {
        g->paused = true;
        g->pause_choice = CHOICE_RESUME;
    } else {
        g->clock++;
        if (breakout_is_under_way(g)) breakout_move_paddle(k, &g->paddle);
        tick_phase(k, g);
    }
}
