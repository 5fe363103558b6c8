// How Breakout looks and sounds. Nothing in this folder changes the game.
#ifndef BREAKOUT_VIEW_H
#define BREAKOUT_VIEW_H

#include "simulation/simulation.h"

#include <koma/audio.h>
#include <koma/menu.h>
#include <koma/sprite.h>

// A game to look at: the player's, or the demonstration's in an engine of its own.
//
// Every effect is worked out from a moment and its age. Effects therefore need no updating, stop
// with a pause, and are smooth at any frame rate.
typedef struct {
    koma_engine *engine;
    const match *match;
    breakout_moment moments[96]; // the latest, oldest overwritten first
    size_t moment_count;         // ever heard
} stage;

enum art {
    ART_BALL,
    ART_BLAST,
    ART_BRICKS,
    ART_CAPSULE,
    ART_DRONE,
    ART_FLOOR,
    ART_FRAME,
    ART_LOGO,
    ART_PADDLE,
    ART_COUNT
};
enum tune { TUNE_TITLE, TUNE_EARLY, TUNE_LATE, TUNE_COUNT };

typedef struct {
    const breakout *game;
    stage live, demo;
    koma_sprite art[ART_COUNT];
    koma_sound effects[BREAKOUT_MOMENT_KINDS], blip, tunes[TUNE_COUNT];
    int32_t language;
    bool shakes;
} view;

// All that drawing one frame of a stage needs.
typedef struct {
    koma_engine *k;
    const view *view;
    const stage *stage;
    const match *match;
    float blend;   // 1 while the game stands still
    float seconds; // on its clock
} picture;

enum { INK = 0x0a0c1e, WHITE = 0xffffff, GREY = 0x8f9bc4, GOLD = 0xf8d040, LINE = 0x34407a };

// view.c
void view_start(koma_engine *k, view *v, const breakout *g);
picture picture_of(koma_engine *k, const view *v, const stage *s);
void picture_draw(const picture *p);
koma_vec2 picture_place(const picture *p, const koma_motion *motion);
float picture_seconds_since(const picture *p, uint32_t clock);
// Draws the frame that a clip shows at `seconds`. The clip "" is the whole sheet.
void draw_clip(const picture *p, enum art art, const char *clip, float seconds, koma_vec2 at,
               const koma_sprite_style *style);
koma_color faded(koma_color color, float opacity);

// field.c and pieces.c
void draw_floor(const picture *p);
void draw_bricks(const picture *p);
void draw_frame(const picture *p);
void draw_pieces(const picture *p);

// effects.c
void effects_listen(stage *s);
koma_vec2 effects_shake(const picture *p);
void draw_effects(const picture *p);

// status.c and screens.c
void draw_side_panel(const picture *p);
void draw_banner(const picture *p);
void draw_title(koma_engine *k, const void *user);
void draw_demo(koma_engine *k, const void *user);
void draw_scores(koma_engine *k, const void *user);

// words.c
void words_start(koma_engine *k, view *v);
// The player's language for an English text, or that text.
const char *words(const view *v, const char *english);
koma_font_style lettering(uint32_t color, float size, koma_align align);
// Draws a sentence such as "%s to serve", with the control that is bound to `action`.
void draw_prompt(const picture *p, float y, const char *english, const char *action);

// sound.c
void sound_start(koma_engine *k, view *v);

#endif
