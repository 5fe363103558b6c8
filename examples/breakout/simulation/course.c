// The course of a game: the "play" scene, and the task that leads it from level to level.
#include "simulation.h"

#include <koma/save.h>

#include <string.h>

enum { INTRO_MS = 1500, MISSED_MS = 900, CLEARED_MS = 1700, OVER_MS = 2800, COUNTDOWN_MS = 1000 };
enum { LIFE_POINTS = 5000 }; // for each that is left at the very end

void course_announce(koma_engine *k, const match *m, breakout_moment moment) {
    moment.streak = m->streak;
    moment.clock = m->clock;
    koma_hook_run(k, BREAKOUT_ON_MOMENT, &moment);
    koma_cue(k, KOMA_CUE_SHOW, BREAKOUT_ON_MOMENT, &moment, sizeof moment);
}

uint32_t course_score(match *m, uint32_t points) {
    points *= m->tuning.score;
    m->score += points;
    return points;
}

void course_add_life(match *m) { m->lives = (uint8_t)(m->lives + (m->lives < MOST_LIVES)); }

static void begin(match *m, enum phase phase) {
    m->phase = (uint8_t)phase;
    m->phase_began = m->last_break = m->clock;
}

static void begin_with(koma_engine *k, match *m, enum phase phase, enum breakout_moment_kind news) {
    begin(m, phase);
    course_announce(k, m, (breakout_moment){news, .at = m->paddle.motion.at});
}

static void begin_level(koma_engine *k, match *m) {
    const breakout_setup *setup = breakout_setup_of(k);
    level next;
    koma_error error;
    if (!level_parse(k, &setup->levels[m->level % setup->level_count], &next, &error)) {
        koma_fail(k, "%s", error.message);
        return;
    }
    for (int i = 0; i < CELLS; i++) wall_set(m, i, next.bricks[i]);
    memcpy(m->level_name, next.name, sizeof m->level_name);
    m->drones_allowed = next.drones;
    drones_clear(k, m);
    capsules_clear(k, m);
    balls_serve(m);
    begin_with(k, m, PHASE_INTRO, BREAKOUT_INTRO);
}

// ---- The task. Each step waits out one phase and begins the next. As the phase is state, the task
// can start again from the top after a load.

static bool serve_is_pressed(koma_engine *k, const void *unused) {
    (void)unused;
    return koma_input_pressed(k, "serve");
}

static bool rally_is_over(koma_engine *k, const void *state) {
    (void)k;
    const match *m = state;
    return !m->bricks_left || !koma_pool_count(&m->balls);
}

static uint32_t ticks_until(koma_task *t, const match *m, uint32_t ms) {
    uint32_t ticks = koma_ticks_from_ms(koma_task_engine(t), ms), spent = m->clock - m->phase_began;
    return spent < ticks ? ticks - spent : 0;
}

static void introduce(koma_task *t, match *m) {
    koma_await_until(t, serve_is_pressed, NULL, ticks_until(t, m, INTRO_MS));
    begin(m, PHASE_SERVE);
    koma_wait(t, 1); // the press that skips the intro does not serve as well
}

static void serve(koma_task *t, match *m) {
    koma_await_until(t, serve_is_pressed, NULL, KOMA_FOREVER);
    balls_release(koma_task_engine(t), m);
    begin(m, PHASE_PLAY);
}

static void rally(koma_task *t, match *m) {
    koma_engine *k = koma_task_engine(t);
    koma_await_until(t, rally_is_over, m, KOMA_FOREVER);
    capsules_clear(k, m);
    if (m->bricks_left) {
        m->lives--;
        begin_with(k, m, PHASE_MISSED, BREAKOUT_MISS);
        return;
    }
    koma_pool_each (b, &m->balls) koma_pool_remove(&m->balls, b);
    course_add_life(m);
    begin_with(k, m, PHASE_CLEARED, BREAKOUT_CLEARED);
}

static void end_game(koma_task *t, enum breakout_moment_kind news) {
    koma_engine *k = koma_task_engine(t);
    breakout *g = koma_task_state(t);
    koma_save_erase(k, "game");
    scores_add(k, g);
    begin_with(k, &g->match, PHASE_OVER, news);
}

static void mourn(koma_task *t, match *m) {
    koma_wait(t, ticks_until(t, m, MISSED_MS));
    if (!m->lives) {
        end_game(t, BREAKOUT_LOST);
        return;
    }
    balls_serve(m);
    begin(m, PHASE_SERVE);
}

static void celebrate(koma_task *t, match *m) {
    koma_engine *k = koma_task_engine(t);
    koma_wait(t, ticks_until(t, m, CLEARED_MS));
    if (m->level + 1 < breakout_setup_of(k)->level_count) {
        m->level++;
        begin_level(k, m);
        return;
    }
    course_score(m, m->lives * LIFE_POINTS);
    end_game(t, BREAKOUT_WON);
}

static void lead_game(koma_task *t) {
    static void (*const steps[PHASE_OVER])(koma_task *, match *) = {
        [PHASE_INTRO] = introduce, [PHASE_SERVE] = serve,       [PHASE_PLAY] = rally,
        [PHASE_MISSED] = mourn,    [PHASE_CLEARED] = celebrate,
    };
    koma_engine *k = koma_task_engine(t);
    breakout *g = koma_task_state(t);
    while (g->match.phase < PHASE_OVER) steps[g->match.phase](t, &g->match);
    koma_wait(t, ticks_until(t, &g->match, OVER_MS));
    koma_scene_reset(k, "scores", &(koma_transition){KOMA_IRIS, .ms = 800});
}

// ---- The scene

static void enter(koma_engine *k, void *state) {
    begin_level(k, &((breakout *)state)->match);
    koma_spawn_plain(k, lead_game, .durable = true, KOMA_IN_SCENE(k));
}

static void leave(koma_engine *k, void *state) { drones_clear(k, &((breakout *)state)->match); }

static void tick(koma_engine *k, void *state) {
    match *m = &((breakout *)state)->match;
    if (koma_input_pressed(k, "pause") && m->phase != PHASE_OVER) {
        koma_scene_push(k, "pause", NULL);
        koma_save(k, "game");
    }
    paddle_tick(k, m);
    if (m->countdown) {
        m->countdown--;
        return;
    }
    m->clock++;
    balls_tick(k, m);
    drones_tick(k, m);
    if (m->phase != PHASE_PLAY) return;
    shots_tick(k, m);
    capsules_tick(k, m);
}

void course_new_game(koma_engine *k, void *state) {
    match *m = &((breakout *)state)->match;
    *m = (match){.lives = FIRST_LIVES, .level = (uint32_t)breakout_setup_of(k)->first_level - 1};
    m->paddle = (paddle){.motion.at = koma_xy(FIELD_MIDDLE, PADDLE_TOP), .width = PADDLE_WIDTH};
    koma_scene_reset(k, "play", &(koma_transition){KOMA_TILES, .ms = 600});
}

// Runs after the scenes have changed, and before the actors move.
static void end_tick(koma_engine *k, void *state, void *arg) {
    (void)arg;
    match *m = &((breakout *)state)->match;
    bool is_settled = !koma_scene_is_changing(k);
    koma_save_on_exit(k, "game",
                      is_settled && koma_scene_is_open(k, "play") && m->phase != PHASE_OVER);
    if (!is_settled || m->countdown || !koma_scene_is_top(k, "play")) drones_hold(k, m);
}

// Continue comes back with no menu open, and gives the player a moment to find the ball.
static void on_loaded(koma_engine *k, void *state, void *loaded) {
    match *m = &((breakout *)state)->match;
    if (koma_name_key(((const koma_loaded *)loaded)->slot) != koma_name_key("game")) return;
    for (size_t depth = koma_scene_depth(k); depth > 1; depth--) koma_scene_pop(k, NULL);
    m->countdown = m->phase == PHASE_PLAY ? koma_ticks_from_ms(k, COUNTDOWN_MS) : 0;
}

static void on_level_changed(koma_engine *k, void *state, void *post) {
    const match *m = &((breakout *)state)->match;
    uint8_t changed;
    if (koma_message_read(post, &changed, 1) && changed == m->level && m->lives &&
        m->phase != PHASE_OVER && koma_scene_is_open(k, "play"))
        koma_scene_reset(k, "play", NULL);
}

void course_start(koma_engine *k, breakout *g) {
    koma_scene_add(k, &(koma_scene_desc){"play", .enter = enter, .tick = tick, .leave = leave});
    koma_durable_plain(k, lead_game, .limit = 1);
    koma_save_open(k, &(koma_save_desc){.name = "game"});
    koma_hook_add(k, KOMA_ON_TICK, end_tick, g, KOMA_ANIM_PRIORITY - 1);
    koma_hook_add(k, KOMA_ON_LOADED, on_loaded, g, 0);
    koma_post_listen(k, LEVEL_CHANGED, on_level_changed, g);
}
