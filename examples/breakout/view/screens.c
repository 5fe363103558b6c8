// Everything with words: the title, the score line, and the notices over the field.
#include "view.h"

#include <inttypes.h>

static const koma_text_style heading = {
    .shadow = {11, 13, 28, 255}, .scale = 2, .align = KOMA_ALIGN_CENTER};
static const koma_text_style plain = {.align = KOMA_ALIGN_CENTER};
static const koma_text_style quiet = {.color = {138, 148, 188, 255}, .align = KOMA_ALIGN_CENTER};
static const koma_text_style gold = {.color = {247, 211, 84, 255}, .align = KOMA_ALIGN_CENTER};

static koma_vec2 line_at(float y) { return koma_xy(FIELD_MIDDLE, y); }

static void draw_prompt(koma_engine *k, const breakout *g, float y, const char *text) {
    koma_text_style style = plain;
    style.fade = 0.3f - 0.3f * koma_cos(5 * breakout_seconds_since(k, g, g->phase_began));
    koma_draw_text_styled(k, line_at(y), &style, "%s", text);
}

static void draw_choice(koma_engine *k, float y, const char *text, bool chosen) {
    koma_draw_text_styled(k, line_at(y), chosen ? &gold : &quiet, chosen ? "> %s <" : "%s", text);
}

static void draw_logo(koma_engine *k, float seconds) {
    static const char name[] = "BREAKOUT";
    for (int i = 0; name[i]; i++) {
        koma_vec2 at =
            koma_xy(42 + (float)i * 30, 58 + 3 * koma_sin(3 * seconds - (float)i * 0.7f));
        koma_text_style style = {
            .color = breakout_color(i % STEEL), .shadow = koma_rgb(0x232948), .scale = 5};
        koma_draw_text_styled(k, at, &style, "%c", name[i]);
    }
}

void breakout_draw_title(koma_engine *k, const breakout *g) {
    for (int column = 0; column < COLUMNS; column++) {
        breakout_brick brick = {1, (uint8_t)(column / 2)};
        koma_rect place = breakout_brick_rect(column);
        breakout_draw_brick(k, koma_xywh(place.x, 30, place.w, place.h), brick);
        breakout_draw_brick(k, koma_xywh(place.x, 122, place.w, place.h), brick);
    }
    draw_logo(k, breakout_seconds_since(k, g, g->phase_began));
    bool continues = breakout_title_choice(k, g) == CHOICE_CONTINUE;
    if (breakout_can_continue(k)) draw_choice(k, 146, "Continue", continues);
    draw_choice(k, 160, "New game", !continues);
    if (g->best) koma_draw_text_styled(k, line_at(182), &plain, "Best %" PRIu32, g->best);
    koma_draw_text_styled(
        k, line_at(204), &quiet,
        "Move with the arrows, mouse or gamepad\nSpace chooses    P pauses    Esc quits");
}

static void draw_score_line(koma_engine *k, const breakout *g) {
    koma_draw_text(k, koma_xy(FIELD_LEFT, 4), "%06" PRIu32, g->score);
    koma_draw_text_styled(k, line_at(4), &quiet, "Level %" PRIu32, g->level);
    for (int i = 0; i < g->lives; i++)
        koma_draw_circle(k, koma_xy((float)(FIELD_RIGHT - BALL_RADIUS - 9 * i), 9), BALL_RADIUS,
                         breakout_color(RED));
}

static void draw_panel(koma_engine *k, const char *title) {
    koma_rect panel = koma_rect_around(line_at(128), koma_xy(180, 92));
    koma_draw_rect(k, koma_xywh(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT), koma_rgba(0x0b0d1c90));
    koma_draw_rect(k, panel, koma_rgb(0x151934));
    koma_draw_rect_outline(k, panel, 1, koma_rgb(0x5a68a8));
    koma_draw_text_styled(k, line_at(92), &heading, "%s", title);
}

static void draw_pause_menu(koma_engine *k, const breakout *g) {
    static const char *const choices[] = {
        [CHOICE_RESUME] = "Resume", [CHOICE_QUIT] = "Save and quit", [CHOICE_GIVE_UP] = "Give up"};
    draw_panel(k, "PAUSED");
    for (size_t i = 0; i < KOMA_COUNT(choices); i++)
        draw_choice(k, 122 + 15 * (float)i, choices[i], i == g->pause_choice);
}

static void draw_game_over(koma_engine *k, const breakout *g) {
    draw_panel(k, "GAME OVER");
    koma_draw_text_styled(k, line_at(120), &gold, "Score %" PRIu32, g->score);
    koma_draw_text_styled(k, line_at(132), &quiet, "Best %" PRIu32, g->best);
    draw_prompt(k, g, 154, "Press Space to play again");
}

void breakout_draw_status(koma_engine *k, const breakout *g) {
    draw_score_line(k, g);
    if (g->paused)
        draw_pause_menu(k, g);
    else if (g->phase == PHASE_INTRO)
        koma_draw_text_styled(k, line_at(152), &heading, "LEVEL %" PRIu32, g->level);
    else if (g->phase == PHASE_SERVE)
        draw_prompt(k, g, 170, "Press Space to serve");
    else if (g->phase == PHASE_CLEARED)
        koma_draw_text_styled(k, line_at(112), &heading, "CLEARED!");
    else if (g->phase == PHASE_OVER)
        draw_game_over(k, g);
}
