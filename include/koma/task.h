// The `task` plugin: game logic that reads top to bottom. A task is a plain function on a stack of
// its own, which can wait at any call depth.
//
//     static void boss(koma_task *t, const boss_args *a) {
//         for (;;) {
//             fire_ring(t, a->actor);
//             koma_wait(t, 90);
//         }
//     }
//     koma_spawn(k, boss, boss_args, {.actor = actor}, .priority = -1);
//
// Tasks run after the game's tick, in rounds. A round resumes every task that is ready, by priority
// and then oldest first. One that is spawned or woken meanwhile is in the next round of that tick.
// Stacks are state: snapshots hold them, so keep heap memory and files out of a task's locals.
#ifndef KOMA_TASK_H
#define KOMA_TASK_H

#include <koma/plugin.h>

KOMA_BEGIN_C

KOMA_API const koma_plugin *koma_task_plugin(void);

// The priority of the tick hook that runs the tasks.
#define KOMA_TASK_HOOK_PRIORITY 100

// The right to wait, which a task's function passes down to its helpers. To name a task, or to keep
// one in state, use its koma_id.
typedef struct koma_task koma_task;

// A signal or an owner: {.name = "dawn"}, or {"actor", id} for one of many. The name is not copied.
typedef struct koma_topic {
    const char *name;
    koma_id subject;
} koma_topic;

// ---- Spawning

// What may follow the arguments in koma_spawn. All are optional.
#define KOMA_TASK_OPTIONS                                                                     \
    const char *name;    /* not copied; the function's by default */                          \
    const char *group;   /* for koma_group_pause; the parent's by default */                  \
    koma_topic owner;    /* koma_owner_end cancels it */                                      \
    koma_id parent;      /* cancels it on ending; if that has happened, nothing is spawned */ \
    uint32_t stack_size; /* bytes for its locals; the setting `task.stack_size` by default */ \
    int priority;        /* -128 to 127; lower runs earlier */                                \
    bool durable;        /* restarts after a load or a reload: see koma_durable */            \
    bool disposable;     /* a save may leave it out, and its children too */

typedef void (*koma_task_fn)(koma_task *t, const void *args);

typedef struct koma_task_desc {
    KOMA_TASK_OPTIONS
    koma_task_fn run;            // either this,
    void (*plain)(koma_task *t); // or this, for a task with no arguments
    const void *args;            // copied
    uint32_t args_size, args_alignment;
} koma_task_desc;

// Makes a task, which first runs in the next round. Returns a zeroed id, and refuses, when tasks,
// memory or guard pages run out. The task ends with the plugin that spawned it. Simulation.
KOMA_API koma_id koma_task_spawn(koma_engine *k, const koma_task_desc *desc);

// The same, checking that `function` takes a `const T *`. A value of T follows, then any options.
#define koma_spawn(k, function, T, ...) \
    KOMA_SPAWN_WITH(koma_task_spawn, k, function, T, .args = __VA_ARGS__)
// Spawns a child of the running task.
#define koma_spawn_child(t, function, T, ...)                          \
    KOMA_SPAWN_WITH(koma_task_spawn, koma_task_engine(t), function, T, \
                    .parent = koma_task_self(t), .args = __VA_ARGS__)
// Spawns `void function(koma_task *t)`. Any options follow.
#define koma_spawn_plain(k, function, ...) \
    koma_task_spawn_named(k, #function, (koma_task_desc){.plain = function, __VA_ARGS__})

KOMA_API koma_engine *koma_task_engine(const koma_task *t);
KOMA_API koma_id koma_task_self(const koma_task *t);
// The state block of the plugin that spawned the task, such as a KOMA_GAME's struct.
KOMA_API void *koma_task_state(const koma_task *t);
// False once it has ended, and for a zeroed id. Any world.
KOMA_API bool koma_task_alive(koma_engine *k, koma_id task);

// ---- Waiting. Only a task's own code may wait: not a hook, condition or clean-up that it runs.

typedef enum koma_outcome {
    KOMA_DONE,      // what it waited for happened
    KOMA_TIMED_OUT, // the time-out came first
    KOMA_CANCELLED, // the task that it waited for was cancelled
    KOMA_GONE,      // the id names no task, or one that ended too long ago to say how
    KOMA_REFUSED,   // the wait was a misuse, and has been reported
} koma_outcome;

// As a time-out, none. A time-out of 0 only looks.
#define KOMA_FOREVER UINT32_MAX

// Resumes `ticks` ticks from now. 0 returns at once.
KOMA_API koma_outcome koma_wait(koma_task *t, uint32_t ticks);
// Rounds up to whole ticks: 0.3 is exactly 18 at 60 a second.
KOMA_API koma_outcome koma_wait_seconds(koma_task *t, float seconds);

// Looked at when the wait begins, and then once a tick in the task's turn.
typedef bool (*koma_condition)(koma_engine *k, const void *user);

// One thing to wait for: set one of `signal`, `task`, `until` and `ticks`.
typedef struct koma_awaited {
    koma_topic signal;
    void *payload; // receives the signal's, unless NULL; a local or state
    size_t payload_size;
    const koma_id *task;
    koma_condition until;
    const void *user;
    uint32_t ticks;
} koma_awaited;

typedef struct koma_wake {
    koma_outcome outcome;
    int index; // the item that the outcome is about, or -1
} koma_wake;

enum { KOMA_AWAIT_MAX = 64, KOMA_PAYLOAD_MAX = 32 };

// Ends when one of the items has; of several at once, the first.
KOMA_API koma_wake koma_await_any(koma_task *t, const koma_awaited *items, size_t count,
                                  uint32_t timeout_ticks);
// Ends when each has, at some time. The outcome is the first that is not KOMA_DONE.
KOMA_API koma_wake koma_await_all(koma_task *t, const koma_awaited *items, size_t count,
                                  uint32_t timeout_ticks);
// The same for one item.
KOMA_API koma_outcome koma_await_signal(koma_task *t, koma_topic signal, void *payload, size_t size,
                                        uint32_t timeout_ticks);
KOMA_API koma_outcome koma_await_task(koma_task *t, koma_id task, uint32_t timeout_ticks);
KOMA_API koma_outcome koma_await_until(koma_task *t, koma_condition until, const void *user,
                                       uint32_t timeout_ticks);

// Queues a signal with a copy of its payload. Signals are delivered one at a time, whenever no task
// is ready, to all that wait then; so a task that waits in a loop hears every one. False when
// memory runs out. Simulation.
KOMA_API bool koma_signal(koma_engine *k, koma_topic signal, const void *payload, size_t size);
// Delivers it at once to those that already wait, and returns how many. They resume in the next
// round. It needs no room, so plugins build waits of their own on it. Simulation.
KOMA_API size_t koma_signal_now(koma_engine *k, koma_topic signal, const void *payload,
                                size_t size);

// ---- Ending. A task's children end before it, newest first; then its clean-ups run, newest first.

// Ends a task now; one that has ended is harmless. A task that cancels itself or an ancestor does
// not return from this, unless it is inside a hook or clean-up: then it stops at its next wait.
KOMA_API void koma_task_cancel(koma_engine *k, koma_id task);
// Cancels the tasks with this owner, newest first. It always returns, so that whatever is
// destroying the owner can finish: a caller that is among them stops at its next wait. Simulation.
KOMA_API void koma_owner_end(koma_engine *k, koma_topic owner);

typedef void (*koma_cleanup)(koma_engine *k, void *data);

// Runs `cleanup` once when the task ends, however it ends, on a copy of up to KOMA_PAYLOAD_MAX
// bytes. False, with nothing registered, when memory runs out.
KOMA_API bool koma_defer(koma_task *t, koma_cleanup cleanup, const void *data, size_t size);
// Takes back the task's newest clean-up, and runs it now if `run` is set.
KOMA_API void koma_undefer(koma_task *t, bool run);

// Stops or restarts time for a group's tasks, present and future. What they wait for is still
// noted. Up to 16 groups may be paused at once. Simulation.
KOMA_API bool koma_group_pause(koma_engine *k, const char *group, bool paused);
KOMA_API bool koma_group_paused(koma_engine *k, const char *group);

// ---- Durable tasks. A save holds no stacks, so these start again from their arguments.

typedef struct koma_durable_desc {
    const char *name; // not copied
    koma_task_fn run;
    void (*plain)(koma_task *t);
    const koma_type *type; // describes the arguments of `run`
    uint32_t limit;        // how many may be live at once; 64 by default
} koma_durable_desc;

// Lets tasks of this name be spawned with `.durable = true`. For a plugin's start.
KOMA_API bool koma_task_register(koma_engine *k, const koma_durable_desc *desc);
// The same for a function whose arguments, a T, are described by `args_type`.
#define koma_durable(k, function, T, args_type, ...)                                 \
    koma_task_register(k, &(koma_durable_desc){#function, KOMA_TASK_FN(function, T), \
                                               .type = &(args_type), __VA_ARGS__})
#define koma_durable_plain(k, function, ...) \
    koma_task_register(k, &(koma_durable_desc){#function, .plain = function, __VA_ARGS__})
// Replaces the arguments from which the running durable task would restart. Its durable children so
// far will restart beside it; later ones will not, since it will spawn those again.
KOMA_API void koma_task_checkpoint(koma_task *t, const void *args, size_t size);

// ---- Background tasks: host world, in the frame's spare time. They are not state, their waits
// count frames, and the functions above work on them from the host world.

KOMA_API koma_id koma_task_spawn_background(koma_engine *k, const koma_task_desc *desc);
#define koma_spawn_background(k, function, T, ...) \
    KOMA_SPAWN_WITH(koma_task_spawn_background, k, function, T, .args = __VA_ARGS__)
// Call it between pieces of work. It gives way to the others, and to the next frame if one more
// piece would make that late.
KOMA_API void koma_share(koma_task *t);

// ---- For tools. Host.

typedef struct koma_task_info {
    koma_id id, parent;
    const char *name, *plugin;
    char waiting[96];              // such as "12 ticks", or "signal hit or task boss"
    size_t stack_size, stack_used; // the second is the high-water mark
    int priority;
    bool durable, disposable, paused, background;
} koma_task_info;

// How many simulation tasks are live. Any world.
KOMA_API size_t koma_task_count(koma_engine *k);
// Steps through every task, oldest first. Start with `*cursor` at 0; zeroed after the last.
KOMA_API koma_id koma_task_next(koma_engine *k, size_t *cursor);
KOMA_API bool koma_task_inspect(koma_engine *k, koma_id task, koma_task_info *info);

// Live reload, once a plugin has started again and a snapshot has brought its tasks back: runs the
// clean-ups of its durable tasks, and restarts them on the code now registered, with the same ids.
// One whose name is no longer registered is cancelled.
KOMA_API void koma_tasks_restart(koma_engine *k, const char *plugin);
// The name of a task of this plugin that would outlive that restart, on its old stack, or NULL.
KOMA_API const char *koma_tasks_suspended(koma_engine *k, const char *plugin);
// For a crash guard that has jumped out of a fault. If that was in a task, describes it, drops it
// without its clean-ups, leaves the scheduler fit to run or restore, and returns true. Any world.
KOMA_API bool koma_tasks_recover(koma_engine *k, koma_task_info *info);

// Runs when a task has overflowed its stack, or tasks wake each other without end. The task is
// already dropped. Unless a function sets `handled`, the run then fails with the message.
#define KOMA_ON_TASK_FAULT "task.fault"

typedef struct koma_task_fault {
    const char *message;
    bool handled;
} koma_task_fault;

// ---- What the macros above are made of.

static inline koma_id koma_task_spawn_named(koma_engine *k, const char *name, koma_task_desc desc) {
    if (!desc.name) desc.name = name;
    return koma_task_spawn(k, &desc);
}

#define KOMA_TASK_FN(function, T) \
    _Generic((function), void (*)(koma_task *, const T *) : (koma_task_fn)(function))
// Every field is named, since compilers clear a whole koma_task_desc with a slow instruction.
#define KOMA_SPAWN_WITH(spawn, k, function, T, ...)                                                \
    __extension__({                                                                                \
        const struct {                                                                             \
            KOMA_TASK_OPTIONS                                                                      \
            T args;                                                                                \
        } koma_call_ = {__VA_ARGS__};                                                              \
        spawn(k, &(koma_task_desc){koma_call_.name ? koma_call_.name : #function,                  \
                                   koma_call_.group, koma_call_.owner, koma_call_.parent,          \
                                   koma_call_.stack_size, koma_call_.priority, koma_call_.durable, \
                                   koma_call_.disposable, KOMA_TASK_FN(function, T), NULL,         \
                                   &koma_call_.args, sizeof(T), __alignof__(T)});                  \
    })

KOMA_END_C

#endif
