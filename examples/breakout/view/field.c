// What stands still: the floor, the bricks and the frame.
#include "view.h"

enum { FLOOR_TILE = 52, FLOOR_PATTERNS = 4, FRAME_TILE = 12, SHADOW = 4 };

void draw_floor(const picture *p) {
    static const uint32_t tints[] = {0x4858c8, 0x9c4480, 0x308894, 0x3848b8, 0x94644c,
                                     0x308060, 0x403c88, 0x586c9c, 0x8044a4, 0xa4344c};
    koma_color tint = koma_rgb(tints[p->match->level % KOMA_COUNT(tints)]);
    for (int y = FIELD_TOP; y < SCREEN_HEIGHT + SHADOW; y += FLOOR_TILE)
        for (int x = FIELD_LEFT; x < FIELD_RIGHT; x += FLOOR_TILE)
            koma_draw_frame(p->k, p->view->art[ART_FLOOR], (int)(p->match->level % FLOOR_PATTERNS),
                            koma_xy((float)x, (float)y), &(koma_sprite_style){.tint = tint});
    koma_color shade = faded(koma_rgb(INK), 0.45f);
    koma_draw_rect(p->k, koma_xywh(FIELD_LEFT, FIELD_TOP, FIELD_RIGHT - FIELD_LEFT, SHADOW), shade);
    koma_draw_rect(p->k, koma_xywh(FIELD_LEFT, FIELD_TOP + SHADOW, SHADOW, SCREEN_HEIGHT), shade);
}

// In a level's intro the bricks drop into place, in a wave from the top left. False until then.
static bool place_brick(const picture *p, int index, koma_rect *place) {
    breakout_cell cell = wall_cell(index);
    *place = wall_rect(cell);
    if (p->match->phase != PHASE_INTRO) return true;
    float seconds = picture_seconds_since(p, p->match->phase_began);
    float to_go = koma_max(1.6f + (float)(cell.column + cell.row) * 0.13f - seconds * 4, 0);
    place->y -= roundf(24 * to_go * to_go);
    return to_go < 1;
}

static void draw_brick(const picture *p, const breakout_brick *kind, brick b, koma_rect place) {
    koma_vec2 at = koma_xy(place.x, place.y);
    koma_draw_rect(p->k, place, kind->color);
    draw_clip(p, ART_BRICKS, kind->clip ? kind->clip : "plain", p->seconds, at, NULL);
    if (kind->draw) kind->draw(p->k, place, b.strength);
    if (b.strength < kind->strength)
        draw_clip(p, ART_BRICKS, 2 * b.strength < kind->strength ? "shattered" : "cracked", 0, at,
                  NULL);
    // A gleam crosses the wall every few seconds.
    float gleam = fmodf(p->seconds + 3, 5) - (place.x + 2 * place.y) / 560;
    if (gleam > 0 && gleam < 0.2f) draw_clip(p, ART_BRICKS, "gleam", gleam, at, NULL);
}

void draw_bricks(const picture *p) {
    static const breakout_brick forgotten = {.color = {128, 128, 128, 255}};
    const brick *bricks = p->match->bricks;
    koma_rect place;
    for (int i = 0; i < CELLS; i++)
        if (bricks[i].letter && place_brick(p, i, &place))
            koma_draw_rect(p->k, koma_xywh(place.x + SHADOW, place.y + SHADOW, place.w, place.h),
                           faded(koma_rgb(INK), 0.5f));
    const breakout_brick *kind = &forgotten;
    for (int i = 0; i < CELLS; i++) {
        if (!bricks[i].letter || !place_brick(p, i, &place)) continue;
        if (kind->letter != bricks[i].letter) kind = wall_kind(p->stage->engine, bricks[i].letter);
        if (!kind) kind = &forgotten;
        draw_brick(p, kind, bricks[i], place);
    }
}

static void draw_frame_tile(const picture *p, int number, float x, float y, bool is_level) {
    draw_clip(p, ART_FRAME,
              number % 6 == 3 ? "lamp"
              : is_level      ? "beam"
                              : "pipe",
              p->seconds + (float)number * 0.05f, koma_xy(x, y), NULL);
}

void draw_frame(const picture *p) {
    for (int i = 1; i * FRAME_TILE <= SCREEN_HEIGHT; i++) {
        draw_frame_tile(p, i, 0, (float)i * FRAME_TILE, false);
        draw_frame_tile(p, i, FIELD_RIGHT, (float)i * FRAME_TILE, false);
    }
    for (int i = 0; i * FRAME_TILE < FIELD_RIGHT - FIELD_LEFT; i++)
        draw_frame_tile(p, i, FIELD_LEFT + (float)i * FRAME_TILE - 4, 0, true);
    draw_clip(p, ART_FRAME, "corner", 0, koma_xy(0, 0), NULL);
    draw_clip(p, ART_FRAME, "corner", 0, koma_xy(FIELD_RIGHT, 0), NULL);
}
