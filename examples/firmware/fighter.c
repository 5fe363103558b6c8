// Animation on a board with no files: the duel's hero, whose set the build has turned into C. It
// reports each clip, where a board with a screen would draw `frame->image`.
#include "board.h"

#include <koma/anim.h>
#include <koma/loop.h>

extern const koma_anim_def hero_set;

typedef struct {
    koma_actor hero;
} routine_args;

static void move_at(koma_task *t, koma_actor hero, float speed) {
    koma_engine *k = koma_task_engine(t);
    koma_actor_set_velocity(k, hero, koma_xy(speed, 0));
    koma_wait(t, 20);
    board_log(NULL, KOMA_LOG_INFO, koma_actor_inspect(k, hero).clip->name);
}

static void routine(koma_task *t, const routine_args *a) {
    koma_engine *k = koma_task_engine(t);
    koma_actor_set_flag(k, a->hero, "grounded", true);
    move_at(t, a->hero, 40);
    move_at(t, a->hero, 120);
    move_at(t, a->hero, 0);
    float before = koma_actor_position(k, a->hero).x;
    koma_await_anim(t, a->hero, "thrust");
    if (koma_actor_position(k, a->hero).x > before) board_print("the thrust moved the hero\n");
    koma_quit(k);
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    koma_actor hero = koma_actor_create(k, koma_anim_define(k, "hero", &hero_set), koma_xy(0, 0));
    koma_spawn(k, routine, routine_args, {hero});
}

int main(void) {
    static const char *const needs[] = {"anim", "task", NULL};
    static const koma_plugin fighter = {KOMA_ABI, "fighter", .needs = needs, .start = start};
    static unsigned char memory[32 << 10];
    koma_arena arena = {memory, sizeof memory, 0};
    koma_engine_desc desc = {.plugins =
                                 KOMA_PLUGINS(koma_anim_plugin(), koma_task_plugin(), &fighter),
                             .settings = KOMA_NAMES("anim.actors=4"),
                             .allocator = koma_arena_allocator(&arena),
                             .clock = board_clock(1000),
                             .log = board_log};
    koma_error error;
    koma_engine *k = koma_engine_create(&desc, &error);
    if (k) return koma_run(k);
    board_print(error.message);
    return 1;
}
