// Text: each font family, and wrapping in English and Japanese. Left and Right change the width.
// Run it: koma run fonts
#include <koma/koma.h>

typedef struct {
    float wrap;
} fonts;

static void start(koma_engine *k, fonts *g) {
    (void)k;
    g->wrap = 290;
}

static void tick(koma_engine *k, fonts *g) {
    g->wrap = koma_clamp(g->wrap + 2 * koma_input_axis(k, "move"), 120, 600);
    if (koma_input_pressed(k, "cancel")) koma_quit(k);
}

static void draw(koma_engine *k, const fonts *g) {
    static const char *const names[KOMA_FAMILY_COUNT] = {"Sans", "Bold", "Mono", "Pixel"};
    static const char story[] = "A koma is one frame of animation. Left and Right change the width "
                                "of this box.\n「コマ」とは、アニメーションの一枚の絵のことです。";
    koma_draw_clear(k, koma_rgb(0x1d2b3a));
    for (koma_font_family family = 0; family < KOMA_FAMILY_COUNT; family++) {
        koma_font_style style = {.family = family, .size = 32, .align = KOMA_ALIGN_CENTER};
        koma_text_draw(k, koma_xy(80 + 160 * (float)family, 24), &style, "%s", names[family]);
    }

    // Fonts differ between machines, so only a draw may measure.
    koma_font_style body = {.size = 18, .wrap = g->wrap, .color = koma_rgb(0xffe9b0)};
    koma_vec2 size = koma_text_measure(k, &body, story);
    koma_draw_rect(k, koma_xywh(12, 92, g->wrap + 16, size.y + 16), koma_rgb(0x31465c));
    koma_text_draw(k, koma_xy(20, 100), &body, "%s", story);
}

KOMA_GAME(fonts, tick, draw, .start = start, .title = "Fonts", .width = 640, .height = 360)
