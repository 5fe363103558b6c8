// The walls of bricks. After the last they come round again, with a faster ball.
#include "simulation.h"

// A letter is a colour, and a capital takes two hits. Steel takes three.
static const char one_hit[] = "roygbp", two_hits[] = "ROYGBP", steel = '#';

// clang-format off
static const char levels[][ROWS][COLUMNS + 1] = {
    {"............",
     "rrrrrrrrrrrr",
     "oooooooooooo",
     "yyyyyyyyyyyy",
     "gggggggggggg",
     "bbbbbbbbbbbb"},

    {".....RR.....",
     "....RooR....",
     "...royyor...",
     "..royggyor..",
     ".roygBBgyor.",
     "roygbPPbgyor"},

    {"pp.bb..bb.pp",
     "pp.bb..bb.pp",
     "PP.BB..BB.PP",
     "....yyyy....",
     "....yRRy....",
     "GG..yyyy..GG",
     "gg........gg",
     "gg..####..gg"},

    {"..rrr..rrr..",
     ".rooorrooor.",
     ".royyyyyyor.",
     ".royYYYYyor.",
     "..royYYyor..",
     "...royyor...",
     "....roor....",
     ".....RR....."},

    {"#.#.#..#.#.#",
     "BBBBB..BBBBB",
     "bpppb..bpppb",
     "bpypbGGbpypb",
     "bpppbggbpppb",
     "bbbbbggbbbbb",
     "............",
     "##..####..##"},
};
// clang-format on

static breakout_brick brick_from_letter(char letter) {
    if (letter == steel) return (breakout_brick){3, STEEL};
    for (size_t color = 0; one_hit[color]; color++) {
        if (letter == one_hit[color]) return (breakout_brick){1, (uint8_t)color};
        if (letter == two_hits[color]) return (breakout_brick){2, (uint8_t)color};
    }
    return (breakout_brick){0};
}

void breakout_lay_bricks(breakout *g) {
    size_t level = (g->level - 1) % KOMA_COUNT(levels);
    for (int i = 0; i < ROWS * COLUMNS; i++)
        g->bricks[i] = brick_from_letter(levels[level][i / COLUMNS][i % COLUMNS]);
}

int breakout_count_bricks(const breakout *g) {
    int count = 0;
    for (int i = 0; i < ROWS * COLUMNS; i++) count += g->bricks[i].strength > 0;
    return count;
}

koma_rect breakout_brick_rect(int index) {
    int column = index % COLUMNS, row = index / COLUMNS;
    return koma_xywh((float)(FIELD_LEFT + column * BRICK_WIDTH),
                     (float)(BRICKS_TOP + row * BRICK_HEIGHT), BRICK_WIDTH, BRICK_HEIGHT);
}
