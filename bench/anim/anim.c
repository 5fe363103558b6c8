// The cost of a tick for each actor, against Godot's AnimatedSprite.
//
// The actors wander in an eight-way set with three speed bands, and each gets a new velocity in
// every tick. A tenth are always in an active clip that moves them and has an event. The time is
// all of koma_tick, with the game's calls and hooks; only making up the velocities is left out.
#include "bench.h"

#include <koma/koma.h>

#include <stdlib.h>
#include <string.h>

enum { WARM_UP_TICKS = 120, ACTIVE_SHARE = 10 };

typedef struct {
    koma_vec2 heading, turn;
    float speed, wanted_speed;
} wanderer;

typedef struct {
    size_t count;
    bool call_each;
    koma_anim set;
    koma_actor *actors;
    koma_vec2 *velocities;
    wanderer *minds;
    koma_rng rng;
} crowd;

// About every two seconds a wanderer picks a new speed, and a turn of up to 90 degrees a second.
static void wander(crowd *c) {
    for (size_t i = 0; i < c->count; i++) {
        wanderer *mind = &c->minds[i];
        if (mind->turn.x == 0 || koma_rng_next(&c->rng) % 120 == 0) {
            mind->turn = koma_vec2_polar(koma_rng_float(&c->rng, -1, 1) * KOMA_PI / 120, 1);
            mind->wanted_speed = koma_max(0, koma_rng_float(&c->rng, -20, 160));
        }
        koma_vec2 h = mind->heading, t = mind->turn;
        mind->heading = koma_xy(h.x * t.x - h.y * t.y, h.x * t.y + h.y * t.x);
        mind->speed = koma_approach(mind->speed, mind->wanted_speed, 5);
        c->velocities[i] = koma_vec2_scale(mind->heading, mind->speed);
    }
}

static void tick(koma_engine *k, void *user, void *arg) {
    (void)arg;
    crowd *c = user;
    uint64_t number = koma_tick_number(k);
    for (size_t i = 0; number == 0 && i < c->count; i++)
        c->actors[i] = koma_actor_create(k, c->set, koma_xy(0, 0));
    for (size_t i = 0; number < WARM_UP_TICKS && i < c->count; i++)
        if (i % ACTIVE_SHARE == 0 && i / ACTIVE_SHARE % 97 == number)
            koma_actor_play(k, c->actors[i], "lunge");

    if (!c->call_each) koma_actors_set_velocity(k, c->actors, c->velocities, c->count);
    for (size_t i = 0; c->call_each && i < c->count; i++)
        koma_actor_set_velocity(k, c->actors[i], c->velocities[i]);
}

static void lunge_again(koma_engine *k, void *user, void *arg) {
    (void)user;
    koma_actor_play(k, ((const koma_anim_notice *)arg)->actor, "lunge");
}

static void fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(1);
}

static void check_a_tenth_is_active(koma_engine *k, const crowd *c) {
    size_t active = 0;
    for (size_t i = 0; i < c->count; i++) active += koma_actor_playing(k, c->actors[i], NULL);
    if (active != c->count / ACTIVE_SHARE || koma_misuse_count(k))
        fail("the crowd is not as meant");
}

static double time_ours(size_t count, int ticks, bool call_each) {
    crowd c = {count,
               call_each,
               .actors = calloc(count, sizeof(koma_actor)),
               .velocities = calloc(count, sizeof(koma_vec2)),
               .minds = calloc(count, sizeof(wanderer)),
               .rng = koma_rng_seed(1)};
    if (!c.actors || !c.velocities || !c.minds) fail("out of memory");
    for (size_t i = 0; i < count; i++)
        c.minds[i].heading = koma_vec2_polar(koma_rng_float(&c.rng, 0, KOMA_TAU), 1);
    char room[32];
    snprintf(room, sizeof room, "anim.actors=%zu", count);
    koma_error error;
    koma_engine *k = koma_engine_create(
        &(koma_engine_desc){.plugins = KOMA_PLUGINS(koma_anim_plugin(), koma_sprite_plugin()),
                            .find = koma_builtin_find,
                            .settings = KOMA_NAMES(room)},
        &error);
    if (!k) fail(error.message);
    c.set = koma_anim_load(k, SOURCE_DIR "/bench/anim/crowd.anim.json");
    koma_hook_add(k, KOMA_ON_TICK, tick, &c, 0);
    koma_hook_add(k, KOMA_ON_CLIP_END, lunge_again, NULL, 0);

    int64_t spent_ns = 0;
    for (int i = -WARM_UP_TICKS; i < ticks; i++) {
        wander(&c);
        int64_t start_ns = koma_now_ns(k);
        koma_tick(k);
        if (i >= 0) spent_ns += koma_now_ns(k) - start_ns;
    }
    check_a_tenth_is_active(k, &c);
    koma_engine_destroy(k);
    free(c.actors);
    free(c.velocities);
    free(c.minds);
    return (double)spent_ns / ticks / (double)count;
}

static double time_godot(size_t count, int frames) {
    char line[1024];
    snprintf(
        line, sizeof line,
        "ACTORS=%zu FRAMES=%d exec godot3-server --fixed-fps 60 --path '%s' -s sprites.gd 2>&1",
        count, frames, SOURCE_DIR "/bench/anim");
    FILE *output = popen(line, "r"); // NOLINT(cert-env33-c): the peer is a program
    double ns = NAN;
    while (output && fgets(line, sizeof line, output))
        if (strncmp(line, "ns ", 3) == 0) ns = strtod(line + 3, NULL);
    if (output) pclose(output);
    return ns;
}

static void run_case(size_t count, int ticks, int godot_frames) {
    char name[32], name_each[48];
    snprintf(name, sizeof name, "anim/%zu", count);
    snprintf(name_each, sizeof name_each, "%s/call-each", name);
    if (!bench_wants(name_each)) return;
    double ours[BENCH_ROUNDS], each[BENCH_ROUNDS], godot[BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        ours[round] = time_ours(count, ticks, false);
        each[round] = time_ours(count, ticks, true);
        godot[round] = time_godot(count, godot_frames);
    }
    double theirs = bench_median(godot, BENCH_ROUNDS);
    bench_row(name, "godot", "ns", bench_median(ours, BENCH_ROUNDS), theirs);
    bench_row(name_each, "godot", "ns", bench_median(each, BENCH_ROUNDS), theirs);
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    run_case(1000, 6000, 1200);
    run_case(100000, 60, 12);
    return 0;
}
