// Snapshots and commands: K keeps the whole game, and B brings it back, random stream and all.
// The snapshot is host data, so this game is written as a plain plugin. Run it: koma run snapshots
#include <koma/koma.h>

enum { STEPS = 120 };

typedef struct {
    float heights[STEPS];
} walk;

static void tick(koma_engine *k, void *user, void *arg) {
    (void)arg;
    walk *g = user;
    for (int i = 1; i < STEPS; i++) g->heights[i - 1] = g->heights[i];
    g->heights[STEPS - 1] = 0.97f * g->heights[STEPS - 1] + koma_random_float(k, -8, 8);
    if (koma_input_pressed(k, "cancel")) koma_quit(k);
}

static void draw(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const walk *g = user;
    koma_draw_clear(k, koma_rgb(0x1d2b3a));
    for (int i = 1; i < STEPS; i++)
        koma_draw_line(k, koma_xy(2.5f * (float)(i - 1), 100 + g->heights[i - 1]),
                       koma_xy(2.5f * (float)i, 100 + g->heights[i]), 1, koma_rgb(0xffc857));
    koma_draw_text(k, koma_xy(4, 4), "Tick %u. K keeps this moment, B goes back to it",
                   (unsigned)koma_tick_number(k));
}

static bool keep(koma_engine *k, void *snapshot, const char *text) {
    (void)text;
    return koma_snapshot_save(k, snapshot);
}

static bool back(koma_engine *k, void *user, const char *text) {
    (void)text;
    const koma_snapshot *snapshot = user;
    return !snapshot->engine || koma_snapshot_restore(k, snapshot);
}

static void start(koma_engine *k, void *state, void *snapshot) {
    koma_hook_add(k, KOMA_ON_TICK, tick, state, 0);
    koma_hook_add(k, KOMA_ON_DRAW, draw, state, 0);
    koma_command_add(k, &(koma_command){"keep", .help = "Takes a snapshot", .key = "K", .run = keep,
                                        .user = snapshot});
    koma_command_add(k, &(koma_command){"back", .help = "Restores it", .key = "B", .run = back,
                                        .user = snapshot});
}

static void stop(koma_engine *k, void *state, void *snapshot) {
    (void)state;
    koma_snapshot_free(k, snapshot);
}

KOMA_PLUGIN(.name = "snapshots", .needs = KOMA_NAMES("input", "draw"),
            .priority = KOMA_GAME_PRIORITY, .state_size = sizeof(walk),
            .data_size = sizeof(koma_snapshot), .start = start, .stop = stop)
