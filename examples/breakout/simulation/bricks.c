// The game's own kinds of brick. They use nothing that an add-on could not.
#include "simulation.h"

enum { FUSE_MS = 100, BLAST_HITS = 3 };

KOMA_TYPE(cell_type, breakout_cell, KOMA_FIELD(breakout_cell, column),
          KOMA_FIELD(breakout_cell, row));

// The fuse makes a row of bombs go off one after another.
static void blast(koma_task *t, const breakout_cell *cell) {
    koma_engine *k = koma_task_engine(t);
    koma_wait(t, koma_ticks_from_ms(k, FUSE_MS));
    const breakout_game *game = KOMA_SERVICE(k, breakout_game, announce);
    game->announce(
        k, (breakout_moment){BREAKOUT_BLAST, .at = koma_rect_center(game->cell_rect(*cell))});
    for (int row = cell->row - 1; row <= cell->row + 1; row++)
        for (int column = cell->column - 1; column <= cell->column + 1; column++)
            game->strike(k, (breakout_cell){column, row}, BLAST_HITS);
}

static void light_fuse(koma_engine *k, breakout_cell cell) {
    koma_spawn(k, blast, breakout_cell, cell, .durable = true, KOMA_IN_SCENE(k));
}

static void give(koma_engine *k, breakout_cell cell) {
    const breakout_game *game = KOMA_SERVICE(k, breakout_game, drop);
    game->drop(k, koma_rect_center(game->cell_rect(cell)), NULL);
}

// clang-format off
#define BRICK(...) {KOMA_PROVIDES(breakout_brick), __VA_ARGS__}
// A small letter takes one hit, and its capital two.
#define COLORED(small, capital, ...) \
    BRICK(small, {__VA_ARGS__, 255}, 1, 10), BRICK(capital, {__VA_ARGS__, 255}, 2, 20, "armor")

static const breakout_brick kinds[] = {
    COLORED('r', 'R', 238, 66, 96),
    COLORED('o', 'O', 250, 140, 48),
    COLORED('y', 'Y', 248, 208, 64),
    COLORED('g', 'G', 72, 200, 104),
    COLORED('c', 'C', 56, 204, 216),
    COLORED('b', 'B', 64, 128, 244),
    COLORED('p', 'P', 172, 100, 240),
    COLORED('w', 'W', 222, 226, 238),
    BRICK('%', {150, 140, 132, 255}, 3, 40, "stone"),
    BRICK('=', {112, 126, 156, 255}, 0, 0, "steel"),
    BRICK('*', {70, 28, 40, 255}, 1, 30, "bomb", light_fuse),
    BRICK('?', {236, 88, 196, 255}, 1, 30, "gift", give),
};
// clang-format on

void bricks_start(koma_engine *k) {
    koma_durable(k, blast, breakout_cell, cell_type, .limit = CELLS);
    for (size_t i = 0; i < KOMA_COUNT(kinds); i++) koma_service_add(k, &kinds[i].service);
}
