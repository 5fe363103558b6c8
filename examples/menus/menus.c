// A menu with each kind of row, and the ready-made rebinding screen. Run it: koma run menus
#include <koma/koma.h>

typedef struct {
    koma_vec2 at;
    int32_t speed, color;
    bool round;
} menus;

static const char *const colors[] = {"Red", "Green", "Blue", NULL};

static void tick(koma_engine *k, menus *g) {
    if (koma_scene_depth(k)) return;
    if (koma_input_pressed(k, "cancel")) koma_scene_push(k, "main", NULL);
    float speed = (float)g->speed * (koma_input_down(k, "dash") ? 3.0f : 1.0f);
    g->at = koma_vec2_add(g->at, koma_vec2_scale(koma_input_vector(k, "move"), speed));
}

static void draw(koma_engine *k, const menus *g) {
    koma_color color = koma_rgb(0x404040 | 0xff0000u >> 8 * (g->color % 3));
    koma_draw_clear(k, koma_rgb(0x283048));
    if (g->round) koma_draw_circle(k, g->at, 10, color);
    if (!g->round) koma_draw_rect(k, koma_rect_around(g->at, koma_xy(20, 20)), color);
    koma_draw_text(k, koma_xy(4, 4), "%s dashes. Escape opens the menu",
                   koma_menu_label(k, koma_input_prompt(k, "dash", 1, 0)).name);
}

static void quit(koma_engine *k, void *state) {
    (void)state;
    koma_quit(k);
}

static void start(koma_engine *k, menus *g) {
    g->at = koma_xy(16, 120);
    g->speed = 2;
    koma_input_bind(k, "dash", "LeftShift, pad.west");
    // clang-format off
    koma_menu_add(k, &(koma_menu_desc){"main", "Menu", .items = KOMA_ITEMS(
        {"Play", .back = true},
        {"Round", .toggle = &g->round},
        {"Colour", .value = &g->color, .choices = colors},
        {"Speed", .value = &g->speed, .min = 1, .max = 5},
        {"Fullscreen", .setting = "window.fullscreen"},
        {"Controls", .opens = "controls"},
        {"Quit", .press = quit})});
    // clang-format on
    koma_menu_add_controls(k, &(koma_menu_desc){"controls", .title = "Controls"},
                           KOMA_NAMES("move", "dash"));
    koma_scene_push(k, "main", NULL);
}

KOMA_GAME(menus, tick, draw, .start = start, .width = 320, .height = 200,
          .needs = KOMA_NAMES("input", "draw", "text", "menu"))
