// A title, a game with a task of its own, and a pause over it. Run it: koma run scenes
#include <koma/koma.h>

typedef struct {
    uint32_t visits, sheep;
} scenes;

static void title_tick(koma_engine *k, void *state) {
    scenes *g = state;
    if (!koma_input_pressed(k, "confirm")) return;
    koma_transition_kind kind = g->visits++ % (KOMA_TILES + 1); // another each time
    koma_scene_replace(k, "meadow", &(koma_transition){kind, .ms = 800});
}

static void title_draw(koma_engine *k, const void *state) {
    (void)state;
    koma_draw_clear(k, koma_rgb(0x304880));
    koma_draw_text(k, koma_xy(20, 20), "Space goes to the meadow");
}

// It stands still while the meadow is covered, and ends with it.
static void count_sheep(koma_task *t) {
    scenes *g = koma_task_state(t);
    for (g->sheep = 0;; g->sheep++) koma_wait(t, 30);
}

static void meadow_enter(koma_engine *k, void *state) {
    (void)state;
    koma_spawn_plain(k, count_sheep, KOMA_IN_SCENE(k));
}

static void meadow_tick(koma_engine *k, void *state) {
    (void)state;
    if (koma_input_pressed(k, "confirm")) koma_scene_push(k, "nap", NULL);
    if (koma_input_pressed(k, "cancel")) koma_scene_reset(k, "title", &(koma_transition){0});
}

static void meadow_draw(koma_engine *k, const void *state) {
    const scenes *g = state;
    koma_draw_clear(k, koma_rgb(0x307040));
    koma_draw_text(k, koma_xy(20, 20), "%d sheep\nSpace naps, Escape leaves", (int)g->sheep);
}

static void nap_tick(koma_engine *k, void *state) {
    (void)state;
    if (koma_input_pressed(k, "confirm")) koma_scene_pop(k, NULL);
}

static void nap_draw(koma_engine *k, const void *state) {
    (void)state;
    koma_draw_rect(k, koma_xywh(0, 0, 320, 180), koma_rgba(0x00002090));
    koma_draw_text(k, koma_xy(20, 90), "Zzz. Space wakes up");
}

static void start(koma_engine *k, scenes *g) {
    (void)g;
    koma_scene_add(k, &(koma_scene_desc){"title", .tick = title_tick, .draw = title_draw});
    koma_scene_add(k, &(koma_scene_desc){"meadow", meadow_enter, meadow_tick, .draw = meadow_draw});
    koma_scene_add(k,
                   &(koma_scene_desc){"nap", .tick = nap_tick, .draw = nap_draw, .overlay = true});
    koma_scene_reset(k, "title", NULL);
}

KOMA_GAME(scenes, NULL, NULL, .start = start, .width = 320, .height = 180,
          .needs = KOMA_NAMES("input", "draw", "task", "scene"))
