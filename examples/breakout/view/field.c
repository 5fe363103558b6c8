// The walls, the bricks, the paddle and the ball.
#include "view.h"

koma_color breakout_color(int color) {
    static const uint32_t palette[COLOR_COUNT] = {
        [RED] = 0xf0506e,  [ORANGE] = 0xf8913c, [YELLOW] = 0xf7d354, [GREEN] = 0x55cf7d,
        [BLUE] = 0x46a5f0, [PURPLE] = 0xa678f0, [STEEL] = 0x98a3b8,
    };
    return koma_rgb(palette[color % COLOR_COUNT]);
}

koma_color breakout_faded(koma_color color, float opacity) {
    color.a = (uint8_t)(koma_clamp(opacity, 0, 1) * 255);
    return color;
}

// A slab, lit from above.
static void draw_slab(koma_engine *k, koma_rect place, koma_color color) {
    koma_draw_rect(k, place, color);
    koma_draw_rect(k, koma_xywh(place.x, place.y, place.w, 1), koma_rgba(0xffffff70));
    koma_draw_rect(k, koma_xywh(place.x, place.y + place.h - 1, place.w, 1), koma_rgba(0x00000050));
}

// A stud for each hit that it can take and still stand.
void breakout_draw_brick(koma_engine *k, koma_rect place, breakout_brick brick) {
    koma_rect face = koma_xywh(place.x, place.y, place.w - 1, place.h - 1);
    draw_slab(k, face, breakout_color(brick.color));
    for (int i = 1; i < brick.strength; i++) {
        float x = face.x + face.w / 2 + (float)(2 * i - brick.strength) * 4;
        koma_draw_rect(k, koma_xywh(x - 3, face.y + 3, 6, 3), koma_rgba(0x0b0d1c90));
    }
}

void breakout_draw_backdrop(koma_engine *k) {
    koma_draw_clear(k, koma_rgb(0x0b0d1c));
    for (int band = 1; band < 10; band++)
        koma_draw_rect(k, koma_xywh(0, (float)band * 24, SCREEN_WIDTH, 24),
                       koma_rgb(0x0b0d1c + (uint32_t)band * 0x010103));
}

static void draw_walls(koma_engine *k) {
    const float thickness = 4, top = FIELD_TOP - thickness, left = FIELD_LEFT - thickness;
    koma_color color = koma_rgb(0x39436e);
    koma_draw_rect(k, koma_xywh(left, top, thickness, SCREEN_HEIGHT), color);
    koma_draw_rect(k, koma_xywh(FIELD_RIGHT, top, thickness, SCREEN_HEIGHT), color);
    draw_slab(k, koma_xywh(left, top, FIELD_RIGHT + thickness - left, thickness), color);
}

// In a level's intro they drop into place, in a wave from the top left.
static void draw_bricks(koma_engine *k, const breakout *g) {
    float seconds = breakout_seconds_since(k, g, g->phase_began);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        int wave = i % COLUMNS + i / COLUMNS;
        float to_go =
            g->phase == PHASE_INTRO ? koma_max(1 + (float)wave * 0.15f - seconds * 5, 0) : 0;
        if (!g->bricks[i].strength || to_go >= 1) continue;
        koma_rect place = breakout_brick_rect(i);
        place.y -= 18 * to_go * to_go;
        breakout_draw_brick(k, place, g->bricks[i]);
    }
}

static void draw_paddle(koma_engine *k, const breakout_paddle *paddle) {
    koma_rect place = breakout_paddle_rect(koma_motion_blend(k, &paddle->motion));
    koma_draw_rect(k, koma_xywh(place.x, place.y + 1, place.w, place.h - 2), breakout_color(BLUE));
    draw_slab(k, koma_xywh(place.x + 1, place.y, place.w - 2, place.h), breakout_color(BLUE));
    draw_slab(k, koma_xywh(place.x + 7, place.y, place.w - 14, place.h), koma_rgb(0xdfe6f5));
}

void breakout_draw_field(koma_engine *k, const breakout *g) {
    draw_walls(k);
    draw_bricks(k, g);
    draw_paddle(k, &g->paddle);
    if (g->phase == PHASE_SERVE || g->phase == PHASE_PLAY)
        koma_draw_circle(k, koma_motion_blend(k, &g->ball.motion), BALL_RADIUS, koma_rgb(0xffffff));
}
