// The high scores, and the scene that shows them and takes a new one's initials.
#include "simulation.h"

#include <koma/save.h>

#include <string.h>

enum { LETTERS = 26 };

// The initials start as the best player's, who is most likely the one who is here.
void scores_add(koma_engine *k, breakout *g) {
    high_score *rows = g->scores.rows, row = {g->match.score, g->match.level + 1, "AAA"};
    uint32_t place = 0;
    while (place < HIGH_SCORES && rows[place].score >= row.score) place++;
    if (place == HIGH_SCORES) return;
    if (rows[0].score) memcpy(row.initials, rows[0].initials, INITIALS);
    memmove(&rows[place + 1], &rows[place], (HIGH_SCORES - 1 - place) * sizeof row);
    rows[place] = row;
    g->new_place = place + 1;
    g->initial = 0;
    koma_save(k, "scores");
}

static bool is_confirmed(koma_engine *k) {
    return koma_input_pressed(k, "menu.confirm") || koma_input_pressed(k, "menu.click");
}

static void choose_initials(koma_engine *k, breakout *g) {
    char *letter = &g->scores.rows[g->new_place - 1].initials[g->initial];
    koma_action move = koma_input_action(k, 0, "menu.move");
    int step = move.step_y + koma_input_action(k, 0, "wheel").step_x;
    *letter = (char)('A' + (unsigned)(*letter - 'A' + LETTERS + step) % LETTERS);
    if (step) koma_save(k, "scores");
    if (move.step_x < 0 && g->initial > 0) g->initial--;
    if (is_confirmed(k) || (move.step_x > 0 && g->initial + 1 < INITIALS)) g->initial++;
}

static void tick(koma_engine *k, void *state) {
    breakout *g = state;
    if (scores_take_initials(g) && !koma_input_pressed(k, "menu.cancel"))
        choose_initials(k, g);
    else if (is_confirmed(k) || koma_input_pressed(k, "menu.cancel"))
        koma_scene_reset(k, "title", &(koma_transition){KOMA_FADE, .ms = 300});
}

static void leave(koma_engine *k, void *state) {
    (void)k;
    ((breakout *)state)->new_place = 0;
}

bool scores_take_initials(const breakout *g) {
    return g->new_place >= 1 && g->new_place <= HIGH_SCORES && g->initial < INITIALS;
}

void scores_start(koma_engine *k, breakout *g) {
    koma_input_bind(k, "wheel", "wheel.up/wheel.down");
    koma_save_open(k, &(koma_save_desc){"scores", .type = &score_table_type, .part = &g->scores});
    koma_scene_add(k, &(koma_scene_desc){"scores", .tick = tick, .leave = leave});
}
