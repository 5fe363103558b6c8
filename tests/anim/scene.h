// One actor in an engine. A test gives orders, which the next tick carries out as a game would, and
// reads back what happened.
#ifndef TESTS_ANIM_SCENE_H
#define TESTS_ANIM_SCENE_H

#include "rig.h"

#include <koma/anim_load.h>
#include <koma/assets.h>
#include <koma/setting.h>
#include <koma/state.h>

#define DATA SOURCE_DIR "/tests/anim/data"
#define SAMPLE "version1.anim.json"

#define assert_near(value, expected) assert_true(fabs((double)(value) - (expected)) < 0.01)

typedef struct scene scene;
typedef void (*scene_fn)(scene *s);

typedef enum {
    STEER,
    PLAY,
    FORCE,
    QUEUE,
    CHAIN,
    STOP,
    FLAG,
    LOCK,
    FACE,
    SPEED,
    HIT_STOP,
    DESTROY,
    CALL,
} verb;

typedef struct {
    verb verb;
    const char *name;
    float x, y;
    scene_fn call;
} order;

struct scene {
    test_rig rig;
    koma_engine *k;
    koma_anim set;
    koma_actor actor, other;
    order orders[16];
    size_t order_count;
    int accepted, refused, ends;
    char heard[4096]; // "18:slash.finished " for each notice, with the ticks completed by its tick
    void (*on_end)(scene *s, const koma_anim_notice *notice);
    scene_fn each_tick;
};

#define give(s, ...) ((s)->orders[(s)->order_count++] = (order){.verb = __VA_ARGS__})
#define steer(s, vx, vy) give(s, STEER, .x = (vx), .y = (vy))

// `file` may be NULL, and `setting` is one more "name=value" or NULL. Scenes start at tick 0.
void scene_start(scene *s, const char *file, const char *setting);
// With a set whose keys, after its version and sprite, are `body`. In it ' stands for ".
void scene_start_with(scene *s, const char *body, const char *setting);
koma_anim scene_load(scene *s, const char *body);
void scene_create(scene *s);
void scene_run(scene *s, int ticks);
// Checks that nothing was misused or leaked.
void scene_stop(scene *s);

koma_actor_info scene_look(scene *s);
static inline const char *showing(scene *s) { return scene_look(s).clip->name; }

#endif
