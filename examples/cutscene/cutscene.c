// Tasks and tweens: a scene that reads from top to bottom. Run it: koma run cutscene
#include <koma/koma.h>

typedef struct {
    koma_motion sun, cat;
    koma_color sky;
    int32_t line;
} cutscene;

static const char *const lines[] = {"", "Morning already?  [Space]", "Time for a nap.  [Space]"};

static bool confirmed(koma_engine *k, const void *user) {
    (void)user;
    return koma_input_pressed(k, "confirm");
}

// A helper can wait too. This one goes on at Space, or after three seconds.
static void say(koma_task *t, int32_t line) {
    cutscene *g = koma_task_state(t);
    g->line = line;
    koma_await_until(t, confirmed, NULL, 180);
    g->line = 0;
}

static void move_sun(koma_task *t, const koma_vec2 *to) {
    cutscene *g = koma_task_state(t);
    koma_tween_motion(t, &g->sun, *to, 90, KOMA_EASE_IN_OUT_SINE);
}

static void story(koma_task *t) {
    cutscene *g = koma_task_state(t);
    for (;;) {
        g->sky = koma_rgb(0x101838);
        koma_motion_teleport(&g->sun, koma_xy(60, 170));
        koma_motion_teleport(&g->cat, koma_xy(160, -20));

        // The child moves the sun while its parent colours the sky.
        koma_spawn_child(t, move_sun, koma_vec2, {90, 40});
        koma_tween_color(t, &g->sky, koma_rgb(0x78b8e8), 90, KOMA_EASE_LINEAR);
        koma_tween_motion(t, &g->cat, koma_xy(160, 131), 50, KOMA_EASE_OUT_BOUNCE);
        say(t, 1);
        koma_wait_seconds(t, 0.3f);
        say(t, 2);
        koma_tween_motion(t, &g->cat, koma_xy(340, 131), 45, KOMA_EASE_IN_BACK);
    }
}

static void start(koma_engine *k, cutscene *g) {
    (void)g;
    koma_spawn_plain(k, story);
}

static void tick(koma_engine *k, cutscene *g) {
    (void)g;
    if (koma_input_pressed(k, "cancel")) koma_quit(k);
}

static void draw(koma_engine *k, const cutscene *g) {
    koma_draw_clear(k, g->sky);
    koma_draw_circle(k, koma_motion_blend(k, &g->sun), 16, koma_rgb(0xffe070));
    koma_draw_rect(k, koma_xywh(0, 140, 320, 40), koma_rgb(0x386641));
    koma_draw_text_styled(
        k, koma_motion_blend(k, &g->cat),
        &(koma_text_style){.align = KOMA_ALIGN_CENTER, .color = koma_rgb(0x202030)}, "=^.^=");
    koma_draw_text(k, koma_xy(8, 160), "%s", lines[g->line]);
}

KOMA_GAME(cutscene, tick, draw, .start = start, .title = "Cutscene")
