// Animation from a sprite's tags alone: the velocity picks idle or walk and one of four ways, and
// Space plays a clip. Run it: koma run walker
#include <koma/koma.h>

typedef struct {
    koma_actor hero;
    int32_t spins;
} walker;

static void count_spin(koma_engine *k, void *user, void *arg) {
    (void)k;
    const koma_anim_notice *notice = arg;
    if (notice->end == KOMA_CLIP_FINISHED) ((walker *)user)->spins++;
}

static void start(koma_engine *k, walker *g) {
    g->hero = koma_actor_create(k, koma_anim_load(k, "robot.json"), koma_xy(80, 56));
    koma_hook_add(k, KOMA_ON_CLIP_END, count_spin, g, 0);
}

static void tick(koma_engine *k, walker *g) {
    koma_actor_set_velocity(k, g->hero, koma_vec2_scale(koma_input_vector(k, "move"), 45));
    if (koma_input_pressed(k, "confirm")) koma_actor_play(k, g->hero, "spin");
    if (koma_input_pressed(k, "cancel")) koma_quit(k);
}

static void draw(koma_engine *k, const walker *g) {
    koma_draw_clear(k, koma_rgb(0x386641));
    koma_draw_actor(k, g->hero);
    koma_draw_text(k, koma_xy(4, 2), "%s", koma_actor_inspect(k, g->hero).clip->name);
    koma_draw_text(k, koma_xy(4, 78), "Space spins: %d", (int)g->spins);
}

KOMA_GAME(walker, tick, draw, .start = start, .title = "Walker", .width = 160, .height = 90)
