// Collect the coins. Run `koma run . --watch`, change a number below, and save.
#include <koma/koma.h>

#define SPEED 1.5f // pixels a tick
#define COIN_TICKS 45

typedef struct {
    koma_vec2 at;
} coin;

// All that a tick may change. The engine zeroes it, and can rewind, save and reload it.
typedef struct {
    koma_sprite sprites;
    koma_vec2 hero;
    int32_t score;
    KOMA_POOL(coin, 12) coins;
} game;

// With its fields listed, the struct can change while the game runs.
KOMA_TYPE(coin_type, coin, KOMA_FIELD(coin, at));
KOMA_TYPE(game_type, game, KOMA_HANDLE_FIELD(game, sprites), KOMA_FIELD(game, hero),
          KOMA_FIELD(game, score), KOMA_POOL_FIELD(game, coins, coin_type));

// A task is a function that can wait.
static void drop_coins(koma_task *t) {
    koma_engine *k = koma_task_engine(t);
    game *g = koma_task_state(t);
    for (;;) {
        coin *dropped = koma_pool_add(&g->coins);
        if (dropped) {
            // One random number a statement: C may evaluate arguments in any order.
            dropped->at.x = koma_random_float(k, 16, 304);
            dropped->at.y = koma_random_float(k, 28, 164);
        }
        koma_wait(t, COIN_TICKS);
    }
}

// With `--set new_game.bot=true`, steers as a player would.
static void steer(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const game *g = user;
    if (!*koma_setting_find(k, "new_game.bot")->boolean) return;
    koma_vec2 way = {0, 0};
    koma_pool_each (each, &g->coins) way = koma_vec2_normalize(koma_vec2_sub(each->at, g->hero));
    koma_input_inject(k, "move", way);
}

static void start(koma_engine *k, game *g) {
    g->sprites = koma_sprite_load_grid(k, "art/sprites.png", &(koma_sheet_grid){.width = 16});
    g->hero = koma_xy(160, 90);

    // A durable task starts again after a load or a reload, and so takes up your edits.
    koma_durable_plain(k, drop_coins, .limit = 1);
    koma_spawn_plain(k, drop_coins, .durable = true);

    static bool bot;
    koma_setting_add(k, &(koma_setting){"new_game.bot", "Lets a bot play", .boolean = &bot});
    koma_hook_add(k, KOMA_ON_SAMPLE, steer, g, 0);
}

static void tick(koma_engine *k, game *g) {
    if (koma_input_pressed(k, "cancel")) koma_quit(k);
    float speed = koma_input_down(k, "dash") ? 2 * SPEED : SPEED;
    g->hero = koma_vec2_add(g->hero, koma_vec2_scale(koma_input_vector(k, "move"), speed));
    g->hero = koma_xy(koma_clamp(g->hero.x, 8, 312), koma_clamp(g->hero.y, 8, 172));

    koma_pool_each (each, &g->coins) {
        if (koma_vec2_length(koma_vec2_sub(each->at, g->hero)) > 11) continue;
        koma_pool_remove(&g->coins, each);
        g->score++;
    }
}

static void draw(koma_engine *k, const game *g) {
    const koma_sprite_style centered = {.centered = true};
    int beat = (int)(koma_tick_number(k) / 15 % 2);
    koma_draw_clear(k, koma_rgb(0x1d2b3a));
    koma_pool_each (each, &g->coins) koma_draw_frame(k, g->sprites, 2 + beat, each->at, &centered);
    koma_draw_frame(k, g->sprites, beat, g->hero, &centered);
    koma_draw_text(k, koma_xy(4, 4), "Coins %d", (int)g->score);
}

KOMA_GAME(game, tick, draw, .start = start, .name = "new_game", .type = &game_type)
