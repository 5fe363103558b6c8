// The toy game. `toy.fault` plants each of the classic faults in it, from tick 100 on.
#include "toy.h"

#include <koma/loop.h>
#include <koma/save.h>
#include <koma/setting.h>
#include <koma/tick.h>

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    NONE,
    RAND,
    CLOCK,
    TIME,
    STATIC,
    LATCH,
    HOST_DATA,
    DRAW_WRITE,
    DRAW_RANDOM,
    DRAW_CACHE,
    RULES,
    CRASH
};
static const char *const faults[] = {
    "none",       "rand",        "clock",      "time",  "static", "latch", "host_data",
    "draw_write", "draw_random", "draw_cache", "rules", "crash",  NULL};
enum { FIRST_FAULT = 100, CRASH_STATUS = 99 };

typedef struct {
    toy *game;
    int32_t fault, version;
    uint32_t kept, drawn;
    bool bot, bot_saves, poison;
    koma_rng hand;
} toy_host;

KOMA_TYPE(spark_type, toy_spark, KOMA_FIELD(toy_spark, age), KOMA_FIELD(toy_spark, at));
KOMA_TYPE(records_type, toy_records, KOMA_FIELD(toy_records, best));
KOMA_TYPE(toy_type, toy, KOMA_FIELD(toy, had_save), KOMA_FIELD(toy, push), KOMA_FIELD(toy, gravity),
          KOMA_FIELD(toy, score), KOMA_FIELD(toy, loads), KOMA_FIELD(toy, x),
          KOMA_STRUCT_FIELD(toy, records, records_type), KOMA_POOL_FIELD(toy, sparks, spark_type));

static void on_post(koma_engine *k, void *user, void *arg) {
    const toy_host *host = user;
    toy *g = host->game;
    uint8_t move;
    if (!koma_message_read(arg, &move, 1)) return;
    if (move <= TOY_RIGHT) g->push = move - TOY_REST;
    if (move == TOY_SAVE) koma_save(k, "game");
    if (move == TOY_SAVE) koma_save(k, "records");
    if (move == TOY_LOAD && koma_save_exists(k, "game")) koma_load(k, "game");
    if (move == TOY_ERASE) koma_save_erase(k, "game");
    if (move == TOY_SAVE_ON_EXIT) koma_save_on_exit(k, "game", true);
    if (move == TOY_CRASH && host->fault == CRASH) _Exit(CRASH_STATUS);
}

static uint32_t stray_points(koma_engine *k, toy_host *host) {
    static uint32_t counter;
    static bool latched;
    if (koma_tick_number(k) < FIRST_FAULT) return 0;
    switch (host->fault) {
    case RAND: return (uint32_t)rand(); // NOLINT(cert-msc30-c,cert-msc50-cpp)
    case CLOCK: return (uint32_t)koma_system_now_ns();
    case TIME: return (uint32_t)time(NULL);
    case STATIC: return counter++;
    case LATCH: return latched = latched || koma_tick_number(k) == FIRST_FAULT + 20;
    case HOST_DATA: return host->kept++;
    case DRAW_CACHE: return host->drawn;
    case RULES: return 1;
    default: return 0;
    }
}

// Fills all that no description covers: padding, and the slots that the pool has never used.
static void poison(toy *g, uint8_t byte) {
    memset((uint8_t *)&g->had_save + 1, byte, offsetof(toy, push) - 1);
    for (uint32_t i = 0; i < KOMA_COUNT(g->sparks.items); i++) {
        size_t from = i < g->sparks.head.used ? 1 : 0;
        size_t to = i < g->sparks.head.used ? offsetof(toy_spark, at) : sizeof(toy_spark);
        memset((uint8_t *)&g->sparks.items[i] + from, byte, to - from);
    }
}

static void tick(koma_engine *k, void *user, void *arg) {
    (void)arg;
    toy_host *host = user;
    toy *g = host->game;
    g->had_save = koma_save_exists(k, "game");
    g->x = g->x * 0.99f + (float)g->push * 1.3f + koma_sin((float)(koma_tick_number(k) % 600));
    toy_spark *born = koma_random_chance(k, 0.2f) ? koma_pool_add(&g->sparks) : NULL;
    if (born) born->at = koma_xy(g->x, koma_random_float(k, 0, 100));
    koma_pool_each (spark, &g->sparks) {
        spark->at = koma_vec2_rotate(koma_xy(spark->at.x, spark->at.y + (float)g->gravity), 0.01f);
        if (++spark->age < 40) continue;
        g->score += spark->at.x > 0;
        koma_pool_remove(&g->sparks, spark);
    }
    g->score += stray_points(k, host);
    if (g->score > g->records.best) g->records.best = g->score;
    if (host->poison) poison(g, (uint8_t)koma_system_now_ns());
}

static void draw(koma_engine *k, void *user, void *arg) {
    (void)arg;
    toy_host *host = user;
    if (koma_tick_number(k) <= FIRST_FAULT) return;
    host->drawn = 1;
    if (host->fault == DRAW_WRITE) host->game->sparks.items[1].at.y += 1;
    if (host->fault == DRAW_RANDOM) koma_random_int(k, 0, 9);
}

static void play(koma_engine *k, void *user, void *arg) {
    (void)arg;
    toy_host *host = user;
    if (host->fault == CRASH && koma_tick_number(k) == 250)
        koma_post(k, "toy", &(uint8_t){TOY_CRASH}, 1);
    if (!host->bot || koma_rng_int(&host->hand, 0, 9)) return;
    uint8_t move = (uint8_t)koma_rng_int(&host->hand, 0, host->bot_saves ? TOY_LOAD : TOY_RIGHT);
    koma_post(k, "toy", &move, 1);
}

static void on_loaded(koma_engine *k, void *user, void *arg) {
    (void)k;
    if (strcmp(((const koma_loaded *)arg)->slot, "game") == 0) ((toy *)user)->loads++;
}

static void start(koma_engine *k, void *state, void *data) {
    toy *g = state;
    toy_host *host = data;
    *host = (toy_host){.game = g, .version = 1, .hand = koma_rng_seed(5)};
    g->gravity = 1;
    g->x = koma_random_float(k, -10, 10);
    const koma_setting settings[] = {
        {"toy.gravity", "How fast sparks fall", KOMA_SETTING_STATE, .integer = &g->gravity},
        {"toy.fault", "A fault to plant", .integer = &host->fault, .choices = faults},
        {"toy.version", "The version of its saves", .integer = &host->version},
        {"toy.bot", "Lets a bot play", .boolean = &host->bot},
        {"toy.bot_saves", "The bot saves and loads too", .boolean = &host->bot_saves},
        {"toy.poison", "Scribbles over padding", .boolean = &host->poison},
    };
    for (size_t i = 0; i < KOMA_COUNT(settings); i++) koma_setting_add(k, &settings[i]);
    koma_save_open(k, &(koma_save_desc){.name = "game", .version = (uint32_t)host->version});
    koma_save_open(k, &(koma_save_desc){"records", .type = &records_type, .part = &g->records});
    koma_post_listen(k, "toy", on_post, host);
    koma_hook_add(k, KOMA_ON_TICK, tick, host, 0);
    koma_hook_add(k, KOMA_ON_DRAW, draw, host, 0);
    koma_hook_add(k, KOMA_ON_SAMPLE, play, host, 0);
    koma_hook_add(k, KOMA_ON_LOADED, on_loaded, g, 0);
}

KOMA_PLUGIN(.name = "toy", .version = "1", .needs = KOMA_NAMES("save"), .priority = 100,
            .state_size = sizeof(toy), .state_type = &toy_type, .data_size = sizeof(toy_host),
            .start = start)
