// Ten thousand bullets, each flown by a task of its own. Hold confirm to freeze them, and press F3
// to see the tasks. Run it: koma run bullets
#include <koma/koma.h>

enum { WIDTH = 960, HEIGHT = 540, BULLETS = 10000, RING = 50 };

typedef struct {
    koma_vec2 at;
    koma_color color;
} bullet;

typedef struct {
    KOMA_POOL(bullet, BULLETS) bullets;
} bullets;

typedef struct {
    bullet *bullet;
    float heading, curl;
} flight;

static void fly(koma_task *t, const flight *a) {
    bullets *g = koma_task_state(t);
    bullet *b = a->bullet;
    koma_vec2 stop = koma_vec2_add(b->at, koma_vec2_polar(a->heading, 120));
    koma_tween_vec2(t, &b->at, stop, 50, KOMA_EASE_OUT_CUBIC);

    b->color = koma_rgb(a->curl > 0 ? 0xff7a90 : 0x6ad0ff);
    koma_vec2 velocity = koma_vec2_polar(a->heading + a->curl, 1.5f);
    while (koma_rect_contains(koma_xywh(0, 0, WIDTH, HEIGHT), b->at)) {
        b->at = koma_vec2_add(b->at, velocity);
        koma_wait(t, 1);
    }
    koma_pool_remove(&g->bullets, b);
}

static void fire_ring(koma_task *t, float angle, float curl) {
    bullets *g = koma_task_state(t);
    for (int i = 0; i < RING; i++) {
        bullet *b = koma_pool_add(&g->bullets);
        if (!b) return;
        *b = (bullet){{WIDTH / 2.0f, HEIGHT / 2.0f}, koma_rgb(0xfff2c0)};
        koma_spawn_child(t, fly, flight, {b, angle + KOMA_TAU * (float)i / RING, curl});
    }
}

static void boss(koma_task *t) {
    for (uint32_t volley = 0;; volley++) {
        fire_ring(t, koma_sin((float)(volley % 314) / 50), volley / 20 % 2 ? 1 : -1);
        koma_wait(t, 1);
    }
}

static void start(koma_engine *k, bullets *g) {
    (void)g;
    koma_spawn_plain(k, boss, .group = "enemies");
}

static void tick(koma_engine *k, bullets *g) {
    (void)g;
    koma_group_pause(k, "enemies", koma_input_down(k, "confirm"));
}

static void draw(koma_engine *k, const bullets *g) {
    koma_pool_each (b, &g->bullets) {
        koma_draw_rect(k, koma_rect_around(b->at, koma_xy(2, 2)), b->color);
    }
    koma_draw_text(k, koma_xy(8, HEIGHT - 16), "%u bullets",
                   (unsigned)koma_pool_count(&g->bullets));
}

static const char *const needs[] = {"input", "draw", "task", NULL};
KOMA_GAME(bullets, tick, draw, .start = start, .title = "Bullets", .width = WIDTH, .height = HEIGHT,
          .needs = needs)
