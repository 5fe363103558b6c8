// Sprites: one clip of a PNG grid, drawn in each style. Run it: koma run sprites
#include <koma/koma.h>

typedef struct {
    koma_sprite slime;
} sprites;

static void start(koma_engine *k, sprites *g) {
    // An .aseprite file or a TexturePacker sheet loads the same way.
    g->slime = koma_sprite_load(k, "slime.json");
}

static void tick(koma_engine *k, sprites *g) {
    (void)g;
    if (koma_input_pressed(k, "cancel")) koma_quit(k);
}

static void draw(koma_engine *k, const sprites *g) {
    float seconds = (float)koma_tick_number(k) * koma_tick_seconds(k);
    float pulse = 0.5f + 0.5f * koma_sin(3 * seconds);
    const struct {
        const char *name;
        koma_sprite_style style;
    } looks[] = {
        {"plain", {.centered = true}},
        {"flip_x", {.centered = true, .flip_x = true}},
        {"scale", {.centered = true, .scale = {1 + pulse, 2 - pulse}}},
        {"angle", {.centered = true, .angle = seconds}},
        {"tint", {.centered = true, .tint = koma_rgb(0xff90c0)}},
        {"fade", {.centered = true, .fade = pulse}},
        {"flash", {.centered = true, .flash = {255, 255, 255, (uint8_t)(255 * pulse)}}},
        {"source", {.centered = true, .source = {0, 0, 16, 11}}},
    };
    const koma_sheet *sheet = koma_sprite_sheet(k, g->slime);
    const koma_sheet_clip *hop = koma_sheet_find_clip(sheet, "hop");
    int frame = koma_sheet_frame_at(sheet, hop, (int64_t)(1000 * seconds));

    koma_draw_clear(k, koma_rgb(0x1d2b3a));
    for (int i = 0; i < (int)KOMA_COUNT(looks); i++) {
        int column = i % 4, row = i / 4;
        koma_vec2 at = koma_xy(30 + 60 * (float)column, 28 + 60 * (float)row);
        koma_draw_frame(k, g->slime, frame, at, &looks[i].style);
        koma_draw_text_styled(k, koma_xy(at.x, at.y + 20),
                              &(koma_text_style){.align = KOMA_ALIGN_CENTER}, "%s", looks[i].name);
    }
}

KOMA_GAME(sprites, tick, draw, .start = start, .title = "Sprites", .width = 240, .height = 135)
