// A tool's panel: its widgets change what is drawn, even while the game is paused.
// Run it: koma run widgets
#include <koma/koma.h>

// Host data, which no tick reads.
typedef struct {
    double radius;
    bool outline;
    int color;
    char name[32];
} look;

static void describe(koma_engine *k, void *user, void *ui) {
    look *self = user;
    koma_rect panel = koma_ui_panel(ui, koma_xywh(8, 8, 220, 152));
    koma_ui_field(ui, koma_ui_row(ui, &panel), &(koma_ui_item){.label = "Name"}, self->name,
                  sizeof self->name);
    koma_ui_slider(ui, koma_ui_row(ui, &panel), &(koma_ui_item){.label = "Radius"},
                   &(koma_ui_range){.min = 10, .max = 140, .unit = "px"}, &self->radius);
    koma_ui_segments(ui, koma_ui_row(ui, &panel), &(koma_ui_item){.name = "Colour"},
                     KOMA_NAMES("Gold", "Rose", "Mint"), &self->color);
    koma_ui_toggle(ui, koma_ui_row(ui, &panel), &(koma_ui_item){.label = "Outline"},
                   &self->outline);
    koma_ui_item quit = {.label = "Quit", .key = "Escape", .tip = "Ends the run"};
    if (koma_ui_button(ui, koma_ui_row(ui, &panel), &quit)) koma_quit(k);
}

static void draw(koma_engine *k, void *user, void *arg) {
    (void)arg;
    static const uint32_t colors[] = {0xffc857, 0xff90c0, 0x90e0b0};
    const look *self = user;
    float radius = (float)self->radius;
    koma_draw_clear(k, koma_rgb(0x1d2b3a));
    koma_draw_circle_outline(k, koma_xy(430, 170), radius, self->outline ? 4 : radius,
                             koma_rgb(colors[self->color]));
    koma_text_draw(k, koma_xy(430, 320), &(koma_font_style){.align = KOMA_ALIGN_CENTER}, "%s",
                   self->name);
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    *(look *)data = (look){.radius = 80, .name = "Moon"};
    koma_game_offer(k, "Widgets", 640, 360, 0, 0);
    koma_hook_add(k, KOMA_ON_UI, describe, data, 0);
    koma_hook_add(k, KOMA_ON_DRAW, draw, data, 0);
}

KOMA_PLUGIN(.name = "widgets", .needs = KOMA_NAMES("ui"), .priority = KOMA_GAME_PRIORITY,
            .data_size = sizeof(look), .start = start)
