// The `anim` plugin: actors, which animate in two ways.
//
// Passive: the game sets a velocity and flags, and the set's rules pick the clip. Active: the game
// plays a clip, which locks the rules out and moves the actor itself.
//
//     g->hero = koma_actor_create(k, koma_anim_load(k, "hero.anim.json"), koma_xy(80, 120));
//     koma_actor_set_velocity(k, g->hero, velocity);
//     if (attack) koma_actor_play(k, g->hero, "slash");
//     koma_draw_actor(k, g->hero);
//
// Actors are state, and the setting `anim.actors` says how many fit. Functions that change one are
// for the simulation; those that only look work in any world. A stale handle is reported, and the
// call does nothing. Loading and drawing are in koma/anim_load.h.
#ifndef KOMA_ANIM_H
#define KOMA_ANIM_H

#include <koma/anim_def.h>
#include <koma/task.h>

KOMA_BEGIN_C

KOMA_API const koma_plugin *koma_anim_plugin(void);

// Keep these in state with KOMA_HANDLE_FIELD. Zeroed names nothing. A set's handle comes from its
// name alone, so it is the same in every run.
typedef struct koma_anim {
    uint32_t key;
} koma_anim;

typedef struct koma_actor {
    koma_id id;
} koma_actor;

static inline bool koma_actor_equal(koma_actor a, koma_actor b) {
    return koma_id_equal(a.id, b.id);
}

// Makes a set of tables that outlive the engine, such as those from `koma anim`. Under a name that
// is in use it replaces that set, and its actors carry on. Zeroed if refused. Start or host.
KOMA_API koma_anim koma_anim_define(koma_engine *k, const char *name, const koma_anim_def *def);
// A set's tables, valid until it is replaced or reloaded; NULL if there is no such set.
KOMA_API const koma_anim_def *koma_anim_get(koma_engine *k, koma_anim set);

// ---- Actors

// A new actor with its pivot at `at`, standing still and facing right. Zeroed if refused.
KOMA_API koma_actor koma_actor_create(koma_engine *k, koma_anim set, koma_vec2 at);
// Ends its clips as interrupted, and cancels the tasks bound to it. A stale handle is harmless.
KOMA_API void koma_actor_destroy(koma_engine *k, koma_actor actor);
KOMA_API bool koma_actor_alive(koma_engine *k, koma_actor actor);
// Steps through the living, in a fixed order, from a zeroed handle:
//     for (koma_actor actor = {0}; koma_actor_next(k, &actor);)
KOMA_API bool koma_actor_next(koma_engine *k, koma_actor *actor);
// A number of the game's own, which comes back in notices, even after the actor is gone.
KOMA_API void koma_actor_set_tag(koma_engine *k, koma_actor actor, uint32_t tag);

// Moves and animates every actor by one tick, then delivers the notices. The plugin does it in the
// tick hook at KOMA_ANIM_PRIORITY, after the game and its tasks, unless the game has: call it
// halfway through your tick to apply collision to the result.
KOMA_API void koma_actors_advance(koma_engine *k);
#define KOMA_ANIM_PRIORITY 1000

KOMA_API koma_vec2 koma_actor_position(koma_engine *k, koma_actor actor);
// Where to draw it in this frame, between its last two ticks.
KOMA_API koma_vec2 koma_actor_blend(koma_engine *k, koma_actor actor);
// Corrects its position, as collision does. A teleport is not drawn passing the places between.
KOMA_API void koma_actor_move(koma_engine *k, koma_actor actor, koma_vec2 to);
KOMA_API void koma_actor_teleport(koma_engine *k, koma_actor actor, koma_vec2 to);

// ---- Passive

// The game's own velocity, in pixels a second. It holds until it is set again.
KOMA_API void koma_actor_set_velocity(koma_engine *k, koma_actor actor, koma_vec2 velocity);
KOMA_API koma_vec2 koma_actor_velocity(koma_engine *k, koma_actor actor);
// The same for a crowd, a little faster than a call each.
KOMA_API void koma_actors_set_velocity(koma_engine *k, const koma_actor *actors,
                                       const koma_vec2 *velocities, size_t count);
// Raises or lowers a flag such as "grounded". It need not be one that the set's rules mention.
KOMA_API void koma_actor_set_flag(koma_engine *k, koma_actor actor, const char *flag, bool raised);
// Turns it at once, to the set's nearest direction, even while locked or in an active clip.
KOMA_API void koma_actor_face(koma_engine *k, koma_actor actor, koma_direction direction);
// While locked by hand it keeps its passive clip and facing. It still moves, and plays clips.
KOMA_API void koma_actor_set_locked(koma_engine *k, koma_actor actor, bool locked);

enum {
    KOMA_ACTOR_MAX_FLAGS = 8,  // raised at once
    KOMA_ACTOR_MAX_QUEUED = 4, // clips waiting
};

// ---- Active. Each clip that is accepted ends exactly once. An unknown name is reported.

// Starts a clip now, unless the one that is playing may not be interrupted by it. It may when the
// new one has the higher priority, in a cancel window, and on a frame that does not lock.
KOMA_API bool koma_actor_play(koma_engine *k, koma_actor actor, const char *clip);
// Starts a clip now, whatever is playing.
KOMA_API bool koma_actor_force(koma_engine *k, koma_actor actor, const char *clip);
// Starts a clip when those before it have finished, with no time lost between. False when the
// queue is full. Whatever interrupts a clip from outside also empties the queue.
KOMA_API bool koma_actor_queue(koma_engine *k, koma_actor actor, const char *clip);
// Likewise, but as soon as it may interrupt the one before it: a button pressed early in a combo.
KOMA_API bool koma_actor_chain(koma_engine *k, koma_actor actor, const char *clip);
// Interrupts the active clip, or lets go of a held one, and returns to the passive rules.
KOMA_API void koma_actor_stop(koma_engine *k, koma_actor actor);
// Whether the clip or action of that name, of either kind, is showing. NULL: any active clip.
KOMA_API bool koma_actor_playing(koma_engine *k, koma_actor actor, const char *clip);

// Playback speed, from 0 to 1000 in steps of 0.001. It changes how long a clip takes, not how far
// it travels.
KOMA_API void koma_actor_set_speed(koma_engine *k, koma_actor actor, float speed);
// Holds the actor still, in time and place, for at least the next `ticks` advances.
KOMA_API void koma_actor_hit_stop(koma_engine *k, koma_actor actor, uint32_t ticks);

// ---- Notices: hooks in the simulation, whose `arg` is a const koma_anim_notice. They run in the
// tick of their cause and in its order, once all actors have moved, so they may do anything.

#define KOMA_ON_CLIP_END "anim.end"
#define KOMA_ON_CLIP_EVENT "anim.event" // a frame with an event began, or was passed over

typedef enum koma_clip_end {
    KOMA_CLIP_FINISHED,
    KOMA_CLIP_INTERRUPTED,
    KOMA_CLIP_REFUSED, // only from koma_await_anim: it never started
} koma_clip_end;

typedef struct koma_anim_notice {
    koma_actor actor;
    uint32_t tag;
    const char *clip, *action;
    const char *event; // NULL at an end
    koma_clip_end end;
    bool destroyed; // it was interrupted because its actor was destroyed
} koma_anim_notice;

// ---- Tasks

// Plays a clip as koma_actor_play does, and returns when it ends. A refusal returns after one
// tick, so that a loop which tries again cannot hang.
KOMA_API koma_clip_end koma_await_anim(koma_task *t, koma_actor actor, const char *clip);

// Binds a task to an actor, whose end cancels it: koma_spawn(..., .owner =
// koma_actor_owner(actor)).
static inline koma_topic koma_actor_owner(koma_actor actor) {
    koma_topic owner = {"actor", actor.id};
    return owner;
}

// ---- Looking

typedef struct koma_actor_info {
    koma_anim set;
    uint32_t tag;
    koma_vec2 at;
    koma_vec2 moved; // in the last tick, by the game's velocity, the clip's and any correction
    koma_anim_stance stance;
    const koma_anim_clip *clip;   // NULL for a stale handle
    const koma_anim_frame *frame; // these two are valid as koma_anim_get's result is
    uint32_t frame_index;         // in the lap
    double ms;                    // into the lap
    float speed;
    uint32_t plays; // counts active clips started, which tells one swing from the next
    uint32_t queued, hit_stop;
    bool flipped;
    bool active; // an active clip is playing, or held
    bool locked; // by that clip's frame, or by hand
} koma_actor_info;

KOMA_API koma_actor_info koma_actor_inspect(koma_engine *k, koma_actor actor);

// Writes the first `capacity` boxes of the present frame, placed in the world, and returns how many
// there are. Among them are the hit boxes of an active clip's frames that came and went in one
// tick.
KOMA_API size_t koma_actor_boxes(koma_engine *k, koma_actor actor, koma_anim_box *boxes,
                                 size_t capacity);

typedef struct koma_hit {
    const char *hit, *hurt; // the boxes' names
    koma_rect overlap;
} koma_hit;

// Whether a hit box of `attacker` overlaps a hurt box of `target`. `hit` may be NULL.
KOMA_API bool koma_actor_hits(koma_engine *k, koma_actor attacker, koma_actor target,
                              koma_hit *hit);
// Writes the first `capacity` actors that have a box of this kind in `area`, and returns how many
// there are.
KOMA_API size_t koma_actors_in(koma_engine *k, koma_rect area, koma_box_kind kind,
                               koma_actor *actors, size_t capacity);

KOMA_END_C

#endif
