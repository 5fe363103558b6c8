// A game of N bullets in a pool, each flown by a task or by the tick.
#include "cases.h"

#include <string.h>

enum { MOST = 10000 };

typedef struct {
    koma_vec2 at, velocity;
    uint8_t color;
} bullet;

typedef struct {
    KOMA_POOL(bullet, MOST) bullets;
} swarm;

KOMA_TYPE(bullet_type, bullet, KOMA_FIELD(bullet, at), KOMA_FIELD(bullet, velocity),
          KOMA_FIELD(bullet, color));
KOMA_TYPE(swarm_type, swarm, KOMA_POOL_FIELD(swarm, bullets, bullet_type));

static void fly(koma_task *t, const koma_id *id) {
    swarm *g = koma_task_state(t);
    for (bullet *b; (b = koma_pool_get(&g->bullets, *id)); koma_wait(t, 1))
        b->at = koma_vec2_add(b->at, b->velocity);
}

typedef struct {
    int32_t count;
    bool tasks;
} options;

static void start(koma_engine *k, void *state, void *data) {
    swarm *g = state;
    options *self = data;
    koma_setting_add(k, &(koma_setting){"swarm.count", "Bullets", .integer = &self->count});
    koma_setting_add(k, &(koma_setting){"swarm.tasks", "One task each", .boolean = &self->tasks});
    koma_save_open(k, &(koma_save_desc){.name = "game"});
    for (int i = 0; i < self->count; i++) {
        bullet *b = koma_pool_add(&g->bullets);
        b->velocity = koma_vec2_polar((float)i, 1);
        if (self->tasks) koma_spawn(k, fly, koma_id, koma_pool_id(&g->bullets, b));
    }
}

static const koma_plugin plugin = {KOMA_ABI,
                                   "swarm",
                                   .needs = KOMA_NAMES("task", "replay", "save"),
                                   .state_size = sizeof(swarm),
                                   .state_type = &swarm_type,
                                   .data_size = sizeof(options),
                                   .start = start};

static koma_engine *create(int count, bool tasks) {
    koma_error error;
    koma_path size = koma_path_format("swarm.count=%d", count);
    koma_engine *k = koma_engine_create(
        &(koma_engine_desc){
            KOMA_PLUGINS(&plugin), koma_builtin_find,
            .settings = KOMA_NAMES(size.text, tasks ? "swarm.tasks=on" : "swarm.tasks=off")},
        &error);
    bench_require(k, error.message);
    for (int i = 0; i < 3; i++) koma_tick(k);
    bench_require(koma_task_count(k) == (tasks ? (size_t)count : 0), "tasks are missing");
    return k;
}

// Through a pointer, so that the compiler cannot drop a copy that nothing reads.
static void *(*volatile copy)(void *, const void *, size_t) = memcpy;

static void snapshots(int count, bool tasks) {
    koma_path name = koma_path_format("%s/%d", tasks ? "tasks" : "pool", count);
    if (!bench_wants(name.text)) return;
    koma_engine *k = create(count, tasks);
    koma_snapshot snapshot = {0};
    bench_require(koma_snapshot_save(k, &snapshot), koma_last_error(k));
    size_t size = snapshot.bytes.count, repeats = 100000000 / (size + 1000);
    uint8_t *from = koma_alloc(NULL, size, 1), *to = koma_alloc(NULL, size, 1);
    bench_require(from && to, "out of memory");
    copy(from, snapshot.bytes.items, size);

    double ns[3][BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        int64_t at[4] = {koma_system_now_ns()};
        for (size_t i = 0; i < repeats; i++) copy(to, from, size);
        at[1] = koma_system_now_ns();
        for (size_t i = 0; i < repeats; i++) koma_snapshot_save(k, &snapshot);
        at[2] = koma_system_now_ns();
        for (size_t i = 0; i < repeats; i++) koma_snapshot_restore(k, &snapshot);
        at[3] = koma_system_now_ns();
        for (int i = 0; i < 3; i++) ns[i][round] = (double)(at[i + 1] - at[i]) / (double)repeats;
    }
    koma_path peer = koma_path_format("memcpy %zu B", size);
    for (int i = 1; i < 3; i++) {
        koma_path row = koma_path_format("%s/%s", name.text, i == 1 ? "snapshot" : "restore");
        bench_row(row.text, peer.text, "ns", bench_median(ns[i], BENCH_ROUNDS),
                  bench_median(ns[0], BENCH_ROUNDS));
    }
    koma_free(NULL, from);
    koma_free(NULL, to);
    koma_snapshot_free(k, &snapshot);
    koma_engine_destroy(k);
}

static void ask_to_save(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    koma_save(k, "game");
}

// The tick that saves, beside the time until its file is on disk.
static void saves(int count) {
    koma_path name = koma_path_format("save/%d", count);
    if (!bench_wants(name.text)) return;
    koma_engine *k = create(count, false);
    koma_hook_add(k, KOMA_ON_TICK, ask_to_save, NULL, 0);
    double tick[4 * BENCH_ROUNDS], disk[4 * BENCH_ROUNDS];
    for (size_t round = 0; round < KOMA_COUNT(tick); round++) {
        int64_t began = koma_system_now_ns();
        koma_tick(k);
        tick[round] = (double)(koma_system_now_ns() - began) / 1e3;
        koma_save_wait(k);
        disk[round] = (double)(koma_system_now_ns() - began) / 1e3;
    }
    bench_require(!koma_save_status(k, "game").failed, koma_last_error(k));
    bench_row(name.text, "until on disk", "us", bench_median(tick, KOMA_COUNT(tick)),
              bench_median(disk, KOMA_COUNT(disk)));
    koma_engine_destroy(k);
}

void bench_snapshots(void) {
    for (int count = 10; count <= MOST; count *= 1000) {
        snapshots(count, true);
        snapshots(count, false);
        saves(count);
    }
}
