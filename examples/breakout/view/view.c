// Loads the art, gives each scene its picture, and has what the other files here share.
#include "view.h"

#include <koma/loop.h>
#include <koma/setting.h>

picture picture_of(koma_engine *k, const view *v, const stage *s) {
    bool runs = koma_scene_is_top(s->engine, "play") && !koma_scene_is_changing(s->engine);
    picture p = {k, v, s, s->match, runs ? koma_blend(k) : 1, 0};
    p.seconds = picture_seconds_since(&p, 0);
    return p;
}

koma_vec2 picture_place(const picture *p, const koma_motion *motion) {
    return koma_motion_between(p->stage->engine, motion, p->blend);
}

float picture_seconds_since(const picture *p, uint32_t clock) {
    float ticks = (float)(p->match->clock - clock) + (p->match->countdown ? 1 : p->blend);
    return ticks * koma_tick_seconds(p->stage->engine);
}

koma_color faded(koma_color color, float opacity) {
    color.a = (uint8_t)(koma_clamp(opacity, 0, 1) * 255);
    return color;
}

void draw_clip(const picture *p, enum art art, const char *clip, float seconds, koma_vec2 at,
               const koma_sprite_style *style) {
    const koma_sheet *sheet = koma_sprite_sheet(p->k, p->view->art[art]);
    const koma_sheet_clip *frames = koma_sheet_find_clip(sheet, clip);
    if (!frames) {
        koma_misuse(p->k, "%s has no tag \"%s\"", koma_sprite_name(p->k, p->view->art[art]), clip);
        return;
    }
    int frame = koma_sheet_frame_at(sheet, frames, (int64_t)(seconds * 1000));
    koma_draw_frame(p->k, p->view->art[art], frame, at, style);
}

void picture_draw(const picture *p) {
    koma_vec2 middle = koma_xy(SCREEN_WIDTH / 2.0f, SCREEN_HEIGHT / 2.0f);
    koma_vec2 shake = p->view->shakes ? effects_shake(p) : koma_xy(0, 0);
    koma_draw_clear(p->k, koma_rgb(INK));
    koma_draw_camera(p->k, &(koma_camera){.center = koma_vec2_add(middle, shake)});
    draw_floor(p);
    draw_bricks(p);
    draw_pieces(p);
    draw_effects(p);
    draw_frame(p);
    koma_draw_camera(p->k, NULL);
    draw_side_panel(p);
}

static void draw_play(koma_engine *k, const void *user) {
    const view *v = user;
    picture p = picture_of(k, v, &v->live);
    picture_draw(&p);
    if (koma_scene_is_top(k, "play")) draw_banner(&p);
}

void view_start(koma_engine *k, view *v, const breakout *g) {
    static const char *const files[ART_COUNT] = {
        [ART_BALL] = "art/ball.json",     [ART_BLAST] = "art/blast.json",
        [ART_BRICKS] = "art/bricks.json", [ART_CAPSULE] = "art/capsule.json",
        [ART_DRONE] = "art/drone.json",   [ART_FLOOR] = "art/floor.json",
        [ART_FRAME] = "art/frame.json",   [ART_LOGO] = "art/logo.json",
        [ART_PADDLE] = "art/paddle.json",
    };
    *v = (view){.game = g, .live = {.engine = k, .match = &g->match}, .shakes = true};
    for (size_t i = 0; i < ART_COUNT; i++) v->art[i] = koma_sprite_load(k, files[i]);
    koma_setting_add(k, &(koma_setting){"breakout.shake", "Shakes the screen on a blast",
                                        .boolean = &v->shakes});
    effects_listen(&v->live);
    words_start(k, v);
    sound_start(k, v);
    koma_scene_add_view(k, "title", draw_title, v);
    koma_scene_add_view(k, "demo", draw_demo, v);
    koma_scene_add_view(k, "scores", draw_scores, v);
    koma_scene_add_view(k, "play", draw_play, v);
}
