// Pools and saves: click to plant flowers, which are still there in the next run.
// Run it: koma run garden
#include <koma/koma.h>

typedef struct {
    koma_vec2 at;
    float size;
} flower;

typedef struct {
    KOMA_POOL(flower, 200) flowers;
} garden;

KOMA_TYPE(flower_type, flower, KOMA_FIELD(flower, at), KOMA_FIELD(flower, size));
KOMA_TYPE(garden_type, garden, KOMA_POOL_FIELD(garden, flowers, flower_type));

static void start(koma_engine *k, garden *g) {
    (void)g;
    koma_input_bind(k, "plant", "mouse.left");
    koma_input_bind(k, "pick", "mouse.right");
    koma_save_open(k, &(koma_save_desc){.name = "garden"});
    koma_save_on_exit(k, "garden", true);
}

static void tick(koma_engine *k, garden *g) {
    if (koma_tick_number(k) == 0 && koma_save_exists(k, "garden")) koma_load(k, "garden");

    koma_vec2 pointer = koma_input_pointer(k);
    flower *seed = koma_input_pressed(k, "plant") ? koma_pool_add(&g->flowers) : NULL;
    if (seed) seed->at = pointer;
    koma_pool_each (each, &g->flowers) {
        each->size = koma_approach(each->size, 5, 0.1f);
        bool is_near = koma_vec2_length(koma_vec2_sub(each->at, pointer)) < 10;
        if (is_near && koma_input_down(k, "pick")) koma_pool_remove(&g->flowers, each);
    }
    if (koma_input_pressed(k, "cancel")) koma_quit(k);
}

static void draw(koma_engine *k, const garden *g) {
    koma_draw_clear(k, koma_rgb(0x386641));
    koma_pool_each (each, &g->flowers) {
        for (int petal = 0; petal < 5; petal++) {
            koma_vec2 out = koma_vec2_polar(KOMA_TAU * (float)petal / 5, each->size);
            koma_draw_circle(k, koma_vec2_add(each->at, out), 0.7f * each->size,
                             koma_rgb(0xffd6e8));
        }
        koma_draw_circle(k, each->at, 2.5f, koma_rgb(0xffc857));
    }
    koma_draw_text(k, koma_xy(4, 4), "Click plants, right click picks, Escape saves");
}

KOMA_GAME(garden, tick, draw, .start = start, .title = "Garden", .type = &garden_type)
