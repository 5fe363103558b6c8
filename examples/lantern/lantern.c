// A camera and two targets: a floor that is painted once, and a light map that is drawn every
// frame. The arrows walk, and Space zooms. Run it: koma run lantern
#include <koma/koma.h>

enum { WIDTH = 320, HEIGHT = 180, TILE = 16, TILES = 40, WORLD = TILE * TILES };

typedef struct {
    koma_texture floor, light;
    koma_motion hero;
    float zoom;
} lantern;

static void paint_floor(koma_engine *k, void *user) {
    (void)user;
    static const uint32_t colors[] = {0x6a994e, 0x5f8f48, 0x74a356, 0xb8a878};
    koma_rng rng = koma_rng_seed(1);
    for (int y = 0; y < WORLD; y += TILE)
        for (int x = 0; x < WORLD; x += TILE)
            koma_draw_rect(k, koma_xywh((float)x, (float)y, TILE, TILE),
                           koma_rgb(colors[koma_rng_int(&rng, 0, 3)]));
}

static void start(koma_engine *k, lantern *g) {
    g->floor = koma_texture_create(k, &(koma_texture_desc){.width = WORLD, .height = WORLD});
    koma_texture_paint(k, g->floor, paint_floor, NULL);
    g->light = koma_texture_create(
        k, &(koma_texture_desc){.width = WIDTH, .height = HEIGHT, .per_frame = true});
    g->hero.at = koma_xy(WORLD / 2.0f, WORLD / 2.0f);
    g->zoom = 1;
}

static void tick(koma_engine *k, lantern *g) {
    koma_vec2 to = koma_vec2_add(g->hero.at, koma_vec2_scale(koma_input_vector(k, "move"), 2));
    koma_motion_move(k, &g->hero, koma_xy(koma_clamp(to.x, 0, WORLD), koma_clamp(to.y, 0, WORLD)));
    g->zoom = koma_approach(g->zoom, koma_input_down(k, "confirm") ? 2 : 1, 0.1f);
    if (koma_input_pressed(k, "cancel")) koma_quit(k);
}

static void draw(koma_engine *k, const lantern *g) {
    koma_camera camera = {.center = koma_motion_blend(k, &g->hero), .zoom = g->zoom};
    koma_draw_push(k);
    koma_draw_target(k, g->light);
    koma_draw_clear(k, koma_rgb(0x283058));
    koma_draw_camera(k, &camera);
    koma_draw_blend(k, KOMA_BLEND_ADD);
    for (int ring = 1; ring <= 5; ring++)
        koma_draw_circle(k, camera.center, 20 + 12 * (float)ring, koma_rgb(0x302814));
    koma_draw_pop(k);

    koma_draw_camera(k, &camera);
    koma_draw_sprite(k, g->floor, koma_xy(0, 0), NULL);
    koma_draw_circle(k, camera.center, 5, koma_rgb(0xffffff));
    koma_draw_camera(k, NULL);
    koma_draw_blend(k, KOMA_BLEND_MULTIPLY);
    koma_draw_sprite(k, g->light, koma_xy(0, 0), NULL);
    koma_draw_blend(k, KOMA_BLEND_NORMAL);
    koma_draw_text(k, koma_xy(4, 4), "Arrows walk, Space zooms");
}

KOMA_GAME(lantern, tick, draw, .start = start, .title = "Lantern", .width = WIDTH, .height = HEIGHT)
