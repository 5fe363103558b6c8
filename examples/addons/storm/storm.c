// An add-on for Breakout: a lightning brick, which strikes its whole row, and a power-up that makes
// rising balls seek bricks.
//
//     koma run breakout --with examples/addons/storm
#include <breakout.h>

#include <koma/koma.h>

enum { LIGHTNING = 'Z', BOLTS_A_LEVEL = 3, SEEKING_MS = 10000 };
#define PULL 0.06f

// State of its own is saved, rewound and replayed with the game's.
typedef struct {
    uint32_t seeking_ticks;
    uint32_t bolts; // that have struck
} storm;
KOMA_TYPE(storm_type, storm, KOMA_FIELD(storm, seeking_ticks), KOMA_FIELD(storm, bolts));

static storm *state_of(koma_engine *k) {
    return koma_plugin_state(k, KOMA_PLUGIN_ENTRY(), KOMA_SIM, __func__);
}

// Asking for the last function that we use makes sure that the table has all of them.
static const breakout_game *game_of(koma_engine *k) {
    return KOMA_SERVICE(k, breakout_game, announce);
}

static void strike_row(koma_engine *k, breakout_cell cell) {
    const breakout_game *game = game_of(k);
    state_of(k)->bolts++;
    game->announce(
        k, (breakout_moment){BREAKOUT_BLAST, .at = koma_rect_center(game->cell_rect(cell))});
    for (cell.column = 0; cell.column < BREAKOUT_COLUMNS; cell.column++) game->strike(k, cell, 1);
}

static void draw_bolt(koma_engine *k, koma_rect place, int strength) {
    (void)strength;
    koma_vec2 at = koma_rect_center(place);
    koma_color yellow = koma_rgb(0xffe860);
    koma_draw_triangle(k, koma_xy(at.x - 9, at.y + 1), koma_xy(at.x + 1, at.y - 4),
                       koma_xy(at.x + 1, at.y + 1), yellow);
    koma_draw_triangle(k, koma_xy(at.x + 9, at.y - 1), koma_xy(at.x - 1, at.y + 4),
                       koma_xy(at.x - 1, at.y - 1), yellow);
}

// Level files may use its letter. This also puts a few in the levels that do not.
static void on_moment(koma_engine *k, void *state, void *arg) {
    const breakout_moment *moment = arg;
    if (moment->kind != BREAKOUT_INTRO) return;
    ((storm *)state)->seeking_ticks = 0;
    const breakout_game *game = game_of(k);
    for (int placed = 0, tries = 0; placed < BOLTS_A_LEVEL && tries < 200; tries++) {
        breakout_cell cell;
        cell.column = koma_random_int(k, 0, BREAKOUT_COLUMNS - 1);
        cell.row = koma_random_int(k, 0, BREAKOUT_ROWS - 1);
        char letter = game->brick_at(k, cell);
        if (letter < 'a' || letter > 'z') continue;
        game->set_brick(k, cell, LIGHTNING);
        placed++;
    }
}

static void begin_seeking(koma_engine *k) {
    state_of(k)->seeking_ticks = koma_ticks_from_ms(k, SEEKING_MS);
}

// The way from `at` to the nearest brick that is well above it; zero if there is none.
static koma_vec2 way_to_brick(koma_engine *k, koma_vec2 at) {
    const breakout_game *game = game_of(k);
    koma_vec2 best = {0, 0};
    for (int i = 0; i < BREAKOUT_ROWS * BREAKOUT_COLUMNS; i++) {
        breakout_cell cell = {i % BREAKOUT_COLUMNS, i / BREAKOUT_COLUMNS};
        koma_vec2 way = koma_vec2_sub(koma_rect_center(game->cell_rect(cell)), at);
        bool is_nearer = best.y == 0 || koma_vec2_length(way) < koma_vec2_length(best);
        if (-way.y > fabsf(way.x) / 2 && is_nearer && game->brick_at(k, cell)) best = way;
    }
    return koma_vec2_normalize(best);
}

static void tick(koma_engine *k, void *state, void *arg) {
    (void)arg;
    storm *self = state;
    if (!self->seeking_ticks) return;
    self->seeking_ticks--;
    koma_vec2 at, heading;
    for (size_t i = 0; game_of(k)->ball_at(k, i, &at, &heading); i++) {
        if (heading.y >= 0) continue;
        koma_vec2 pull = koma_vec2_scale(way_to_brick(k, at), PULL);
        game_of(k)->turn_ball(k, i, koma_vec2_normalize(koma_vec2_add(heading, pull)));
    }
}

static void start(koma_engine *k, void *state, void *data) {
    (void)data;
    static const breakout_brick lightning = {KOMA_PROVIDES(breakout_brick),
                                             LIGHTNING,
                                             {40, 48, 112, 255},
                                             .strength = 1,
                                             .points = 50,
                                             .broken = strike_row,
                                             .draw = draw_bolt};
    static const breakout_power seeker = {
        KOMA_PROVIDES(breakout_power), "Seeker",     'K',
        {255, 232, 96, 255},           .weight = 25, .caught = begin_seeking};
    koma_service_add(k, &lightning.service);
    koma_service_add(k, &seeker.service);
    koma_hook_add(k, BREAKOUT_ON_MOMENT, on_moment, state, 0);
    koma_hook_add(k, KOMA_ON_TICK, tick, state, 0);
}

KOMA_PLUGIN(.name = "storm", .version = "1.0", .summary = "Lightning bricks and seeking balls",
            .needs = KOMA_NAMES("breakout", "draw"), .state_size = sizeof(storm),
            .state_type = &storm_type, .start = start)
