// The screens that have the demonstration behind them: the title and the high scores.
#include "view.h"

#include <koma/loop.h>

#include <inttypes.h>

enum { LOGO_LETTERS = 8, LOGO_PITCH = 41, SCORES_TOP = 112, SCORES_PITCH = 28 };

// Returns a picture whose time is the scene's own.
static picture draw_backdrop(koma_engine *k, const view *v, float dimming) {
    picture p = picture_of(k, v, v->demo.engine ? &v->demo : &v->live);
    picture_draw(&p);
    koma_draw_rect(k, koma_xywh(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT), faded(koma_rgb(INK), dimming));
    bool runs = koma_scene_depth(k) == 1 && !koma_scene_is_changing(k);
    p.seconds = ((float)koma_scene_ticks(k) + (runs ? koma_blend(k) : 1)) * koma_tick_seconds(k);
    return p;
}

void draw_title(koma_engine *k, const void *user) {
    const view *v = user;
    picture p = draw_backdrop(k, v, 0.55f);
    if (!koma_scene_is_top(k, "title")) return;
    koma_draw_rect(k, koma_xywh(FIELD_LEFT, 52, FIELD_RIGHT - FIELD_LEFT, 84),
                   faded(koma_rgb(INK), 0.8f));
    for (int i = 0; i < LOGO_LETTERS; i++) {
        float x = FIELD_MIDDLE + 1 + ((float)i - (LOGO_LETTERS - 1) / 2.0f) * LOGO_PITCH;
        float y = 96 + 4 * koma_sin(3 * p.seconds - (float)i * 0.7f);
        koma_draw_frame(k, v->art[ART_LOGO], i, koma_xy(x, y),
                        &(koma_sprite_style){.centered = true});
    }
    draw_prompt(&p, 298, "%s to choose", "menu.confirm");
}

void draw_demo(koma_engine *k, const void *user) {
    picture p = draw_backdrop(k, user, 0);
    draw_prompt(&p, 270, "%s to play", "menu.confirm");
}

static void draw_score_row(const picture *p, uint32_t place) {
    const breakout *g = p->view->game;
    const high_score *row = &g->scores.rows[place - 1];
    bool is_new = place == g->new_place;
    float y = SCORES_TOP + (float)(place - 1) * SCORES_PITCH;
    koma_draw_rect(p->k, koma_xywh(FIELD_MIDDLE - 150, y - 2, 300, SCORES_PITCH - 4),
                   faded(koma_rgb(is_new ? 0x4a5cd0 : LINE), is_new ? 0.9f : 0.55f));
    uint32_t color = is_new ? GOLD : row->score ? WHITE : GREY;
    koma_font_style style = lettering(color, 16, KOMA_ALIGN_RIGHT);
    koma_text_draw(p->k, koma_xy(FIELD_MIDDLE - 126, y), &style, "%" PRIu32, place);
    for (uint32_t i = 0; i < INITIALS; i++) {
        float x = FIELD_MIDDLE - 92 + 13 * (float)i;
        koma_text_draw(p->k, koma_xy(x, y), &style, "%c", row->score ? row->initials[i] : '-');
        if (is_new && i == g->initial && fmodf(p->seconds, 0.5f) < 0.35f)
            koma_draw_rect(p->k, koma_xywh(x - 9, y + 19, 10, 2), koma_rgb(WHITE));
    }
    if (!row->score) return;
    koma_text_draw(p->k, koma_xy(FIELD_MIDDLE + 36, y), &style, "%" PRIu32, row->score);
    koma_text_draw(p->k, koma_xy(FIELD_MIDDLE + 140, y), &style, "%s %2" PRIu32,
                   words(p->view, "Level"), row->level);
}

void draw_scores(koma_engine *k, const void *user) {
    const view *v = user;
    picture p = draw_backdrop(k, v, 0.85f);
    koma_font_style style = lettering(GOLD, 32, KOMA_ALIGN_CENTER);
    koma_text_draw(k, koma_xy(FIELD_MIDDLE, 52), &style, "%s", words(v, "High scores"));
    for (uint32_t place = 1; place <= HIGH_SCORES; place++) draw_score_row(&p, place);
    bool takes_initials = scores_take_initials(v->game);
    style = lettering(WHITE, 16, KOMA_ALIGN_CENTER);
    if (takes_initials)
        koma_text_draw(k, koma_xy(FIELD_MIDDLE, 270), &style, "%s",
                       words(v, "Up and down change your initials"));
    draw_prompt(&p, 298, takes_initials ? "%s for the next" : "%s to go back", "menu.confirm");
}
