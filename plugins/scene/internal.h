#ifndef SCENE_INTERNAL_H
#define SCENE_INTERNAL_H

#include <koma/hook.h>
#include <koma/scene.h>

// One stay of a scene on the stack.
typedef struct {
    uint32_t key;    // of its name
    uint32_t serial; // tells this stay from any other
    uint32_t ticks;
} scene_stay;

typedef struct {
    uint32_t depth;
    scene_stay stays[KOMA_MAX_SCENE_DEPTH];
} scene_stack;

typedef struct {
    uint32_t closed, length; // in ticks
    koma_color color;
    uint8_t kind;
} scene_curtain;

typedef struct {
    scene_stack now;
    scene_stack next; // what it will be; the same stays, unless `changing`
    uint32_t serials;
    scene_curtain curtain;
    bool changing;
} scene_state;

#define SCENE_HOOK_PREFIX "scene:"
enum { SCENE_NAME_SIZE = 32 };

// A scene's functions are called through a hook of its own. They therefore run as their plugin, so
// that what they spawn belongs to it, and are never called once it has stopped.
typedef struct scene_record {
    struct scene_record *older;
    koma_scene_desc desc;
    uint32_t key, owner; // the second is the key of its plugin's name
    bool is_view;
    char hook[sizeof SCENE_HOOK_PREFIX - 1 + SCENE_NAME_SIZE];
} scene_record;

typedef enum { SCENE_ENTER, SCENE_TICK, SCENE_DRAW, SCENE_LEAVE } scene_call;

typedef struct {
    scene_state *state;
    scene_record *newest;
    const scene_stay *drawn; // during its draw
    bool is_busy;            // an `enter` or a `leave` is running
} scene_host;

// plugin.c
scene_host *koma_scene_enter(koma_engine *k, unsigned worlds, const char *caller);
const scene_record *koma_scene_find(const scene_host *host, uint32_t key);
// Refuses a name that no scene has.
bool koma_scene_check_name(koma_engine *k, const scene_host *host, const char *name);
void koma_scene_call(koma_engine *k, const scene_host *host, uint32_t key, scene_call call);

// stack.c. Each `user` is the scene_host.
void koma_scene_on_tick(koma_engine *k, void *user, void *arg);
void koma_scene_on_tick_end(koma_engine *k, void *user, void *arg);

// draw.c, or draw_none.c on a target that cannot draw.
void koma_scene_drawing_start(koma_engine *k, scene_host *host);

#endif
