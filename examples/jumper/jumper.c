// Collision: a body that slides along walls, and a ball that bounces off them. The arrows run, and
// Space jumps. Run it: koma run jumper
#include <koma/koma.h>

static const koma_rect walls[] = {
    {0, 170, 320, 10}, {0, 0, 6, 170},   {314, 0, 6, 170}, {0, 0, 320, 6},
    {70, 132, 60, 6},  {160, 98, 60, 6}, {250, 64, 64, 6}, {200, 146, 24, 24},
};

typedef struct {
    koma_rect body;
    koma_circle ball;
    koma_vec2 velocity, ball_velocity;
} jumper;

static void start(koma_engine *k, jumper *g) {
    koma_input_bind(k, "jump", "Space, pad.south");
    g->body = koma_xywh(24, 120, 10, 14);
    g->ball = (koma_circle){{40, 40}, 5};
    g->ball_velocity = koma_xy(2.5f, 1.5f);
}

static void tick(koma_engine *k, jumper *g) {
    g->velocity = koma_xy(2 * koma_input_axis(k, "move"), g->velocity.y + 0.25f);
    koma_slide slide = koma_move_and_slide(g->body, g->velocity, walls, KOMA_COUNT(walls));
    g->body = slide.body;
    if (slide.floor || slide.ceiling) g->velocity.y = 0;
    if (slide.floor && koma_input_pressed(k, "jump")) g->velocity.y = -5;

    // One contact, taken past every wall, ends as the first that the ball meets.
    koma_contact hit = {0};
    for (size_t i = 0; i < KOMA_COUNT(walls); i++)
        koma_sweep_circle(g->ball, g->ball_velocity, walls[i], &hit);
    g->ball.center = hit.found ? hit.at : koma_vec2_add(g->ball.center, g->ball_velocity);
    if (hit.found) g->ball_velocity = koma_vec2_reflect(g->ball_velocity, hit.normal);

    if (koma_input_pressed(k, "cancel")) koma_quit(k);
}

static void draw(koma_engine *k, const jumper *g) {
    koma_draw_clear(k, koma_rgb(0x1d2b3a));
    for (size_t i = 0; i < KOMA_COUNT(walls); i++) koma_draw_rect(k, walls[i], koma_rgb(0x5a7a96));
    bool touched = koma_overlap_circle_rect(g->ball, g->body, NULL);
    koma_draw_rect(k, g->body, koma_rgb(touched ? 0xff5060 : 0xffc857));
    koma_draw_circle(k, g->ball.center, g->ball.radius, koma_rgb(0xf4f1ea));
}

KOMA_GAME(jumper, tick, draw, .start = start, .title = "Jumper")
