// The `scene` plugin: a stack of named screens, with transitions between them.
//
//     koma_scene_add(k, &(koma_scene_desc){"title", .tick = title_tick, .draw = title_draw});
//     koma_scene_reset(k, "title", NULL);                                // in start
//     koma_scene_replace(k, "play", &(koma_transition){KOMA_FADE});      // in a tick
//
// Only the top scene ticks. Scenes tick and draw after the game's own tick and draw. The stack is
// state, held by name, so it is saved, replayed and rewound with the rest.
#ifndef KOMA_SCENE_H
#define KOMA_SCENE_H

#include <koma/task.h>

KOMA_BEGIN_C

KOMA_API const koma_plugin *koma_scene_plugin(void);

enum {
    KOMA_MAX_SCENE_DEPTH = 8,
    KOMA_SCENE_LAYERS = 1000, // each scene starts drawing this many layers above the one below
};

// All but the name are optional. Loading a save puts the stack back without `enter` or `leave`.
typedef struct koma_scene_desc {
    const char *name; // up to 31 bytes; copied
    void (*enter)(koma_engine *k, void *user);
    void (*tick)(koma_engine *k, void *user);
    void (*draw)(koma_engine *k, const void *user);
    void (*leave)(koma_engine *k, void *user);
    void *user;   // the calling plugin's state by default
    bool overlay; // the scene below shows through
} koma_scene_desc;

// Declares a scene, for as long as the calling plugin is on. For its start.
KOMA_API bool koma_scene_add(koma_engine *k, const koma_scene_desc *desc);
// Has `draw` run before a scene's own: for a menu's backdrop, or to keep a simulation free of
// drawing. A NULL `user` is the calling plugin's state. For a start.
KOMA_API bool koma_scene_add_view(koma_engine *k, const char *name,
                                  void (*draw)(koma_engine *k, const void *user), void *user);

typedef enum koma_transition_kind {
    KOMA_FADE,
    KOMA_WIPE, // from left to right
    KOMA_IRIS, // closes on the middle
    KOMA_TILES,
} koma_transition_kind;

// A curtain closes on the old scene, which stands still, and opens on the new one, which runs.
typedef struct koma_transition {
    koma_transition_kind kind;
    uint32_t ms;      // for both halves; 0 means 400
    koma_color color; // zeroed means black
} koma_transition;

// These change the stack when the curtain has closed; with a NULL transition, at the end of this
// tick; and in a start, at once. Changes asked for meanwhile add up, under the last one's
// transition. An unknown name, a full stack and an empty one are reported. Simulation.
KOMA_API bool koma_scene_push(koma_engine *k, const char *name, const koma_transition *transition);
KOMA_API bool koma_scene_pop(koma_engine *k, const koma_transition *transition);
// Leaves the top scene for this one.
KOMA_API bool koma_scene_replace(koma_engine *k, const char *name,
                                 const koma_transition *transition);
// Leaves every scene for this one.
KOMA_API bool koma_scene_reset(koma_engine *k, const char *name, const koma_transition *transition);

// Looking. Any world.
KOMA_API size_t koma_scene_depth(koma_engine *k);
// The top scene's name, or "".
KOMA_API const char *koma_scene_top(koma_engine *k);
KOMA_API bool koma_scene_is_top(koma_engine *k, const char *name);
// Whether it is anywhere on the stack.
KOMA_API bool koma_scene_is_open(koma_engine *k, const char *name);
// True from asking for a change until it is made.
KOMA_API bool koma_scene_is_changing(koma_engine *k);
// How many times the scene that is being drawn, or else the top one, has ticked since it entered.
KOMA_API uint32_t koma_scene_ticks(koma_engine *k);

// Options that bind a task to the top scene. It then runs only while that scene ticks, and is
// cancelled when it leaves:
//     koma_spawn_plain(k, waves, KOMA_IN_SCENE(k));
#define KOMA_IN_SCENE(k) .owner = koma_scene_owner(k), .group = koma_scene_group(k)
KOMA_API koma_topic koma_scene_owner(koma_engine *k);
KOMA_API const char *koma_scene_group(koma_engine *k);

KOMA_END_C

#endif
