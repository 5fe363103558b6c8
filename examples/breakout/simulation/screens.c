// The menus, and the demonstration that takes the title's place when nobody is there.
#include "simulation.h"

#include <koma/menu.h>
#include <koma/save.h>

enum { ROW_HEIGHT = 22, IDLE_MS = 15000 };

static const koma_transition fade = {KOMA_FADE, .ms = 300};

static bool has_save(koma_engine *k, const void *state) {
    (void)state;
    return koma_save_exists(k, "game");
}

static void continue_game(koma_engine *k, void *state) {
    (void)state;
    koma_load(k, "game");
}

static void show_scores(koma_engine *k, void *state) {
    (void)state;
    koma_scene_reset(k, "scores", &fade);
}

// The game was saved when it was paused.
static void show_title(koma_engine *k, void *state) {
    (void)state;
    koma_scene_reset(k, "title", &fade);
}

static void quit(koma_engine *k, void *state) {
    (void)state;
    koma_quit(k);
}

// A stray right click also cancels, and should not close the game.
static void cancel_title(koma_engine *k, void *state) {
    if (koma_input_pressed(k, "quit")) quit(k, state);
}

static bool someone_is_there(koma_engine *k) {
    return koma_input_down(k, "menu.move") || koma_input_down(k, "menu.confirm") ||
           koma_input_down(k, "menu.cancel") || koma_input_down(k, "menu.click") ||
           koma_input_action(k, 0, "pointer").changed;
}

static void tick_demo(koma_engine *k, void *state) {
    if (koma_input_pressed(k, "menu.confirm"))
        (has_save(k, state) ? continue_game : course_new_game)(k, state);
    else if (someone_is_there(k))
        show_title(k, state);
}

static void watch_menus(koma_engine *k, void *state, void *arg) {
    (void)arg;
    breakout *g = state;
    if (koma_scene_is_changing(k)) return;
    g->idle_ticks = koma_scene_is_top(k, "title") && !someone_is_there(k) ? g->idle_ticks + 1 : 0;
    if (g->idle_ticks && g->idle_ticks >= koma_ticks_from_ms(k, IDLE_MS))
        koma_scene_reset(k, "demo", &fade);

    // The key that pauses also resumes, unless the menu has a use for it.
    if (koma_input_pressed(k, "pause") && koma_scene_is_top(k, "pause") &&
        !koma_input_pressed(k, "menu.confirm") && !koma_input_pressed(k, "menu.move"))
        koma_scene_pop(k, NULL);
}

static koma_rect row_at(float y, float width) {
    return koma_xywh(FIELD_MIDDLE - width / 2, y, width, ROW_HEIGHT);
}

void screens_start(koma_engine *k, breakout *g) {
    // clang-format off
    koma_menu_add(k, &(koma_menu_desc){"title", NULL, KOMA_ITEMS(
        {"Continue", .press = continue_game, .shown = has_save},
        {"New game", .press = course_new_game},
        {"High scores", .press = show_scores},
        {"Options", .opens = "options"},
        {"Quit", .press = quit}),
        .first_row = row_at(172, 160), .cancel = cancel_title, .plain = true});

    koma_menu_add(k, &(koma_menu_desc){"pause", "Paused", KOMA_ITEMS(
        {"Resume", .back = true},
        {"Options", .opens = "options"},
        {"Save and leave", .press = show_title}),
        .first_row = row_at(160, 200)});

    koma_menu_add(k, &(koma_menu_desc){"options", "Options", KOMA_ITEMS(
        {"Music", .setting = "audio.music"},
        {"Effects", .setting = "audio.effects"},
        {"Language", .setting = "breakout.language"},
        {"Fullscreen", .setting = "window.fullscreen"},
        {"Screen shake", .setting = "breakout.shake"},
        {"Controls", .opens = "controls"},
        {"Back", .back = true}),
        .first_row = row_at(120, 290)});
    // clang-format on
    koma_menu_add_controls(k,
                           &(koma_menu_desc){"controls", "Controls", .first_row = row_at(120, 290)},
                           KOMA_NAMES("move", "serve", "pause"));
    koma_scene_add(k, &(koma_scene_desc){"demo", .tick = tick_demo});
    koma_hook_add(k, KOMA_ON_TICK, watch_menus, g, 0);
}
