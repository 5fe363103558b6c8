// The runtime's state, and what its files share.
//
// Most actors, in most ticks, only move on and grow older. So each has a lane in a group, which one
// branch-free loop sweeps, and with it a guard: the bounds of velocity and time within which
// nothing else can happen to it. An actor that leaves them is woken. Only then is the rest of it
// touched, and it is armed with a new guard.
#ifndef ANIM_ACTORS_H
#define ANIM_ACTORS_H

#include <koma/anim.h>

enum { LANES = 8, NORMAL_SPEED = 1000, MAX_SPEED = 1000 };

// From a table, since the oldest vector units cannot shift each lane by its own amount.
static const int32_t anim_lane_bits[LANES] = {1, 2, 4, 8, 16, 32, 64, 128};

// All derived from the actors and their sets. A zeroed lane never moves or wakes.
typedef struct {
    float own_x[LANES], own_y[LANES];   // seconds of the game's velocity that a tick applies
    float push_x[LANES], push_y[LANES]; // the clip's pixels a tick
    float per_tick[LANES], per_speed[LANES], due[LANES]; // what progress gains, and its bound
    float weight_y[LANES];                               // of y, in speed and heading
    float slowest[LANES], fastest[LANES];
    float facing_x[LANES], facing_y[LANES], cosine[LANES];
    float least_y[LANES], most_y[LANES];
} anim_guards;

typedef struct {
    float x[LANES], y[LANES], from_x[LANES], from_y[LANES];
    float velocity_x[LANES], velocity_y[LANES];
    // Time not yet added to the actor's: ticks, or for a clip that follows speed, the speeds' sum.
    float progress[LANES];
    anim_guards guards;
} anim_group;

// Remembers the answers of koma_anim_choose and koma_anim_find, which scan the set.
typedef struct {
    uint64_t question;
    koma_anim_choice answer;
} anim_memo;

typedef struct anim_file anim_file;

typedef struct {
    uint32_t key;
    char *name;
    const koma_anim_def *def;
    anim_file *file; // NULL unless it was loaded
    float cosine;    // of the widest heading that keeps a facing
    uint32_t flag_keys[KOMA_ANIM_MAX_FLAGS];
    anim_memo memo[256];
} anim_set;

typedef enum {
    MODE_PASSIVE,
    MODE_PLAYING,
    MODE_HOLDING, // its clip has ended
    MODE_LOST,    // its clip has left the set, and has yet to end
} anim_mode;

// What the keys of an actor stand for in this run.
typedef struct {
    anim_set *set;
    const koma_anim_clip *clip;
    uint32_t flags;
    uint32_t index; // its own
} anim_links;

// Sets, clips and flags are kept by the keys of their names, so saves outlive edits to the set.
typedef struct {
    // Into the lap, in units that make both a tick and a millisecond whole numbers.
    double time;
    uint32_t set, clip;
    uint32_t speed; // thousandths
    uint32_t hit_stop, plays, tag;
    uint16_t lap, frame;
    // The set's frames that struck in the last advance, but were over before it ended.
    koma_anim_range passed;
    koma_anim_stance stance;
    uint8_t mode, queued;
    bool flip, passed_flip, locked;
    bool restless; // wakes in the next advance
    bool flags_changed;
    uint8_t chained; // a bit for each place in the queue
    uint8_t flag_count;
    koma_vec2 shift; // how far the game moved it before this tick's advance
    uint32_t ticket; // if a task awaits the clip, what tells that wait from all others
    uint32_t queue[KOMA_ACTOR_MAX_QUEUED], flags[KOMA_ACTOR_MAX_FLAGS];
    anim_links links;
} anim_actor;

typedef struct {
    uint32_t revision; // of the sets that the links and guards were made from
    bool advanced;     // in this tick
} anim_marks;

// The state block is this, then the groups, slots and actors.
typedef struct {
    koma_pool_head pool;
    uint32_t group_count;
    uint64_t tickets;
    double units_per_ms, units_per_tick; // those that the actors' times were counted in
    anim_marks marks;
} anim_head;

typedef struct {
    koma_anim_notice public;
    uint32_t ticket;
} anim_notice;

typedef struct {
    koma_engine *k;
    anim_head *head;
    koma_pool_slot *slots;
    anim_group *groups;
    anim_actor *actors;
    uint32_t revision;
    int32_t capacity;
    float tick_seconds;
    double units_per_ms, seconds_per_unit;
    double units_per_tick; // at a speed of one thousandth

    KOMA_ARRAY(anim_set *) sets;
    KOMA_ARRAY(anim_notice) notices; // empty between ticks
    uint32_t round;                  // while delivering, how many times notices have led to more
    koma_vec2 reach;                 // no box of any set lies further from its actor
    bool show_boxes;

    koma_field fields[9];
    koma_type type;
} anim_stage;

// An actor with its group. Two words travel in registers, and a third made waking much slower.
typedef struct {
    anim_actor *actor;
    anim_group *group;
} anim_ref;

static inline anim_ref anim_ref_at(const anim_stage *stage, uint32_t index) {
    return (anim_ref){&stage->actors[index], &stage->groups[index / LANES]};
}

static inline size_t lane_of(anim_ref ref) { return ref.actor->links.index % LANES; }

static inline bool anim_alive(const anim_stage *stage, koma_actor actor) {
    const koma_pool_slot *slots = stage->slots;
    return actor.id.index < stage->head->pool.used && actor.id.generation & 1 &&
           slots[actor.id.index].generation == actor.id.generation;
}

static inline const koma_anim_frame *anim_frames(const anim_actor *actor) {
    return actor->links.set->def->frames + actor->links.clip->frames.first;
}

// The first frame of a lap that ends after `time`, where a millisecond is `unit` long.
static inline uint16_t anim_seek(const koma_anim_frame *frames, uint16_t count, double time,
                                 double unit) {
    unsigned low = 0;
    for (unsigned left = count; left > 1; left -= left / 2) {
        unsigned half = left / 2;
        double end = frames[low + half - 1].end_ms * unit;
        low += end <= time ? half : 0;
    }
    return (uint16_t)low;
}

static inline koma_vec2 anim_vector(koma_direction direction) {
    static const float cosines[] = {1,  0.70710678f,  0, -0.70710678f,
                                    -1, -0.70710678f, 0, 0.70710678f};
    return koma_xy(cosines[(unsigned)direction % 8], cosines[((unsigned)direction + 6) % 8]);
}

// plugin.c
extern const koma_plugin koma_anim_descriptor;
bool koma_anim_report_stale(koma_engine *k, const char *caller);

// The way in for every public call. These report misuse, and return NULL.
static inline anim_stage *koma_anim_enter(koma_engine *k, unsigned worlds, const char *caller) {
    return koma_plugin_data(k, &koma_anim_descriptor, worlds, caller);
}

static inline anim_stage *koma_anim_enter_actor(koma_engine *k, unsigned worlds, koma_actor actor,
                                                const char *caller) {
    anim_stage *stage = koma_anim_enter(k, worlds, caller);
    if (!stage || anim_alive(stage, actor)) return stage;
    koma_anim_report_stale(k, caller);
    return NULL;
}

// sets.c
anim_set *koma_anim_set_find(const anim_stage *stage, uint32_t key);
// Adds or replaces a set, and relinks the actors. NULL, and refused, on failure.
anim_set *koma_anim_set_put(anim_stage *stage, const char *name, const koma_anim_def *def);
uint32_t koma_anim_flag_bits(const anim_set *set, const anim_actor *actor);
void koma_anim_relink(anim_stage *stage);
koma_anim_choice koma_anim_set_choose(anim_set *set, koma_anim_stance stance, uint32_t flags);
koma_anim_choice koma_anim_set_action(anim_set *set, koma_anim_stance stance, uint32_t key);

// choose.c
float koma_anim_cone(const koma_anim_def *def);
koma_anim_stance koma_anim_steer_in(const koma_anim_def *def, float cosine, koma_anim_stance before,
                                    koma_vec2 velocity);
koma_anim_stance koma_anim_turn(koma_anim_stance stance, koma_direction facing);
koma_anim_choice koma_anim_find_key(const koma_anim_def *def, koma_anim_stance stance,
                                    uint32_t key);

// playback.c. Whatever changes an actor ends by arming it.
void koma_anim_arm(const anim_stage *stage, anim_ref ref);
// Adds the lane's progress to the actor's time, and returns how far its clips travelled in it,
// forwards and sideways.
koma_vec2 koma_anim_catch_up(anim_stage *stage, anim_ref ref);
// The actor as it would be after catching up, but with no notices.
anim_actor koma_anim_peek(const anim_stage *stage, anim_ref ref);
void koma_anim_wake(anim_stage *stage, uint32_t index);

// switch.c
void koma_anim_show_passive(anim_stage *stage, anim_ref ref, koma_anim_stance stance);
void koma_anim_resume_passive(anim_stage *stage, anim_ref ref);
void koma_anim_begin(anim_stage *stage, anim_ref ref, koma_anim_choice choice, anim_mode mode);
bool koma_anim_may_interrupt(const anim_actor *actor, koma_anim_choice choice);
void koma_anim_end(anim_stage *stage, anim_ref ref, koma_clip_end end);
// Ends the active clip and those that are queued.
void koma_anim_interrupt(anim_stage *stage, anim_ref ref);
bool koma_anim_dequeue(anim_stage *stage, anim_ref ref);
bool koma_anim_chain_is_due(anim_actor *actor);

// notice.c. A NULL clip is one that has left the set. The notice is NULL if memory ran out.
anim_notice *koma_anim_notify(anim_stage *stage, anim_ref ref, const koma_anim_clip *clip);
void koma_anim_announce_frame(anim_stage *stage, anim_ref ref);
void koma_anim_deliver(anim_stage *stage);
// Arms an actor that a public call has changed. A start has no tick to deliver its notices in.
void koma_anim_commit(anim_stage *stage, anim_ref ref);

// advance.c
void koma_anim_advance(anim_stage *stage);

// await.c, or no_tasks.c on a target that has none.
void koma_anim_cancel_tasks(koma_engine *k, koma_actor actor);
void koma_anim_wake_waiter(koma_engine *k, const anim_notice *notice);

// load.c, or bare.c on a target with no files.
void koma_anim_files_start(anim_stage *stage);
void koma_anim_file_free(anim_stage *stage, anim_set *set);

#endif
