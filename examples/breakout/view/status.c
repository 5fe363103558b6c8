// The panel beside the field, and the banners across it.
#include "view.h"

#include <inttypes.h>
#include <stdio.h>

enum { PANEL_LEFT = 396, PANEL_WIDTH = 76, PANEL_RIGHT = PANEL_LEFT + PANEL_WIDTH };

static void draw_heading(const picture *p, float y, const char *english) {
    koma_font_style style = lettering(GREY, 16, KOMA_ALIGN_LEFT);
    koma_text_draw(p->k, koma_xy(PANEL_LEFT, y), &style, "%s", words(p->view, english));
    koma_draw_rect(p->k, koma_xywh(PANEL_LEFT, y + 20, PANEL_WIDTH, 1), koma_rgb(LINE));
}

static void draw_figure(const picture *p, float y, const char *english, uint32_t figure,
                        uint32_t color) {
    draw_heading(p, y, english);
    koma_font_style style = lettering(color, 16, KOMA_ALIGN_RIGHT);
    koma_text_draw(p->k, koma_xy(PANEL_RIGHT, y + 21), &style, "%" PRIu32, figure);
}

static void draw_powers(const picture *p, float y) {
    for (size_t i = 0; i < MOST_POWERS; i++) {
        power_timer timer = p->match->powers[i];
        const breakout_power *power =
            timer.ticks_left ? capsules_power(p->stage->engine, timer.power) : NULL;
        if (!power || !power->ms) continue;
        float seconds = (float)timer.ticks_left * koma_tick_seconds(p->stage->engine);
        bool blinks = seconds < 2 && fmodf(seconds, 0.3f) < 0.15f;
        koma_font_style style = lettering(blinks ? GREY : WHITE, 16, KOMA_ALIGN_LEFT);
        koma_text_draw(p->k, koma_xy(PANEL_LEFT, y), &style, "%s", words(p->view, power->name));
        float part = koma_min(seconds * 1000 / (float)power->ms, 1);
        koma_draw_rect(p->k, koma_xywh(PANEL_LEFT, y + 19, PANEL_WIDTH, 3), koma_rgb(LINE));
        koma_draw_rect(p->k, koma_xywh(PANEL_LEFT, y + 19, PANEL_WIDTH * part, 3), power->color);
        y += 23;
    }
}

void draw_side_panel(const picture *p) {
    const match *m = p->match;
    uint32_t best = p->view->game->scores.rows[0].score;
    bool is_record = p->stage == &p->view->live && m->score > best;
    draw_figure(p, 8, "Score", m->score, WHITE);
    draw_figure(p, 54, "Best", is_record ? m->score : best, GOLD);
    draw_figure(p, 100, "Level", m->level + 1, WHITE);
    draw_heading(p, 146, "Balls");
    for (int i = 0; i < m->lives && i < MOST_LIVES; i++)
        draw_clip(p, ART_BALL, "plain", 0, koma_xy(PANEL_RIGHT - 5 - 13 * (float)i, 178),
                  &(koma_sprite_style){.centered = true});
    draw_powers(p, 194);
}

// It opens from its middle line.
static void draw_band(const picture *p, const char *headline, uint32_t color, const char *detail) {
    const float middle = 250, height = *detail ? 72 : 52;
    float open = koma_min(6 * picture_seconds_since(p, p->match->phase_began), 1);
    koma_rect band = koma_rect_around(koma_xy(FIELD_MIDDLE, middle),
                                      koma_xy(FIELD_RIGHT - FIELD_LEFT, height * open));
    koma_draw_push(p->k);
    koma_draw_clip(p->k, band);
    koma_draw_rect(p->k, band, faded(koma_rgb(INK), 0.8f));
    koma_draw_rect(p->k, koma_xywh(band.x, band.y, band.w, 1), koma_rgb(color));
    koma_draw_rect(p->k, koma_xywh(band.x, band.y + band.h - 1, band.w, 1), koma_rgb(color));
    koma_font_style large = lettering(color, 32, KOMA_ALIGN_CENTER);
    koma_font_style small = lettering(WHITE, 16, KOMA_ALIGN_CENTER);
    koma_text_draw(p->k, koma_xy(FIELD_MIDDLE, middle - height / 2 + 5), &large, "%s", headline);
    koma_text_draw(p->k, koma_xy(FIELD_MIDDLE, middle + 10), &small, "%s", detail);
    koma_draw_pop(p->k);
}

static void draw_intro(const picture *p) {
    char headline[64], name[LEVEL_NAME_SIZE];
    snprintf(headline, sizeof headline, "%s %" PRIu32, words(p->view, "Level"),
             p->match->level + 1);
    snprintf(name, sizeof name, "%.*s", LEVEL_NAME_SIZE - 1, p->match->level_name);
    draw_band(p, headline, 0x58d8f0, words(p->view, name));
}

void draw_banner(const picture *p) {
    const match *m = p->match;
    const view *v = p->view;
    if (m->countdown) {
        koma_font_style style = lettering(WHITE, 32, KOMA_ALIGN_CENTER);
        koma_text_draw(p->k, koma_xy(FIELD_MIDDLE, 230), &style, "%s", words(v, "Ready"));
    } else if (m->phase == PHASE_INTRO) {
        draw_intro(p);
    } else if (m->phase == PHASE_SERVE) {
        draw_prompt(p, 250, "%s to serve", "serve");
        if (m->level == 0) draw_prompt(p, 272, "%s to pause", "pause");
    } else if (m->phase == PHASE_CLEARED) {
        draw_band(p, words(v, "Cleared!"), 0x60e888, "");
    } else if (m->phase == PHASE_OVER && m->lives) {
        draw_band(p, words(v, "You win!"), GOLD, words(v, "Every wall is down"));
    } else if (m->phase == PHASE_OVER) {
        draw_band(p, words(v, "Game over"), 0xff5a78, "");
    }
}
