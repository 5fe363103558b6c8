// The scheduler, and what its files share.
//
// A task has a slot, which its id names, and a position, which is its place in spawn order. What a
// tick needs is in dense arrays by position. The ledger is the described state: who exists, and all
// that a durable task needs to come back. The rest is only ever copied into snapshots.
#ifndef KOMA_TASK_SCHEDULER_H
#define KOMA_TASK_SCHEDULER_H

#include "checkers.h"
#include "context.h"

#include <koma/hook.h>
#include <koma/state.h>

enum {
    NEVER = INT32_MAX,
    LONGEST_SLEEP = 1 << 29,     // the clock is wound back at this value, so sums stay below NEVER
    FAN = 32,                    // positions under a `near` bound, and those under a `far` one
    TUNED = !KOMA_TASK_CANARIES, // has the paths that only buy speed; a board is short of flash
    AHEAD = TUNED ? 16 : 0,      // how many turns early a stack is prefetched
    BACKGROUND_BIT = 1 << 30,    // in an id's index
    PAUSED_MAX = 16,
    HISTORY_BITS = 16,
};

// These make a busy path one straight function, except where size matters more.
#ifdef __OPTIMIZE_SIZE__
#define FLATTEN
#define OUT_OF_LINE
#define USUALLY(condition) (condition)
#else
#define FLATTEN __attribute__((flatten))
#define OUT_OF_LINE __attribute__((noinline))
#define USUALLY(condition) __builtin_expect(!!(condition), 1)
#endif
#define RARELY(condition) (!USUALLY(!(condition)))

enum { IS_DURABLE = 1, IS_DISPOSABLE = 2, IS_SETTLED = 4 /* older than its parent's checkpoint */ };

// Slot 0 is never used, so 0 means none.
typedef struct {
    uint32_t generation; // odd while it lives
    uint32_t parent;     // or, in a free slot, the next free one
    uint32_t serial;     // counts spawns
    uint32_t group, owner;
    koma_id owner_subject;
    uint16_t history; // a bit for each task that ended here, the latest lowest: it was cancelled
    int8_t priority;
    uint8_t flags;
} task_entry;

typedef struct {
    uint32_t paused[PAUSED_MAX];
    uint32_t serial, live, free, used;
    task_entry entries[];
} task_ledger;

// Lies at the top of the stack that it describes. A slot keeps its stacks, one of each size that it
// has needed, so that a restored task always finds its own.
typedef struct task_stack {
    struct task_stack *next;
    char *low;
    uint32_t size; // as asked for
} task_stack;

// Lies just below that; the owner's link and the arguments follow.
typedef struct {
    koma_task_fn run;
    union {
        const void *args;
        void (*plain)(koma_task *t);
    };
} task_call;

typedef enum { LINK_SIGNAL, LINK_TASK, LINK_OWNER } link_kind;

// Files a task under a topic. It lies on that task's stack.
typedef struct task_link {
    struct task_link *next, **back; // `back` is NULL when it is not filed
    const koma_awaited *item;
    koma_id subject;
    uint32_t key, slot;
    uint8_t kind, outcome;
    bool ended;
} task_link;

typedef struct {
    const koma_awaited *items;
    task_link *links;
    uint32_t count, timeout, elapsed;
    uint32_t unslept; // of the latest sleep, if something cut it short
    bool all;
} task_wait;

typedef struct durable_kind durable_kind;

typedef struct {
    const char *name, *plugin;
    task_stack *stack;
    task_wait *wait;
    task_link *owner;
    durable_kind *kind;
    uint32_t position, row;
    uint32_t child, older, newer; // its newest child, and its siblings
    uint32_t cleanup;
    int32_t held; // while it is paused, the ticks left of its sleep
    bool paused, dying, awaited;
} task_record;

typedef union {
    unsigned char bytes[KOMA_PAYLOAD_MAX];
    uint64_t alignment;
} task_payload;

typedef struct {
    koma_cleanup run;
    uint32_t next;
    task_payload data;
} task_cleanup;

typedef struct {
    koma_id subject;
    uint32_t key, size;
    task_payload payload;
} task_signal;

// The scheduler's scalars that a snapshot holds.
typedef struct {
    int32_t now;     // the tick whose rounds are running, or are next
    int32_t soonest; // no task wakes before this
    uint32_t positions, buckets, links;
    uint32_t free_cleanup, next_signal;
    int32_t lowest, highest; // no priority is outside these
} task_counts;

// Every task of a world is handed the same koma_task, so a wait touches no record of its own.
struct koma_task {
    uint32_t *turn;       // in `round`, the running task's position; NULL outside the rounds
    int32_t *wake;        // by position; at `capacity`, never due
    void **context;       // by position; at `capacity`, the scheduler's own
    uint32_t quick;       // waits shorter than this need no second look; 0 when every wait does
    bool as_planned;      // every task left in the round is still due, so these two can be trusted:
    void *coming, *after; // the next turns' contexts, fetched early so that a switch need not wait
    task_counts is;

    koma_engine *k;
    struct task_plugin *plugin;
    task_ledger *ledger;
    task_record *records;
    task_stack **stacks;
    task_link **buckets;
    uint32_t *order;     // by position, the slot; 0 where a task has ended
    int32_t *near, *far; // lower bounds of `wake`, so that sleepers cost nothing
    uint32_t *round, *unsorted;
    KOMA_ARRAY(task_cleanup) cleanups;
    KOMA_ARRAY(task_signal) signals;
    uint32_t limit, capacity, id_bit;

    uint32_t nested; // clean-ups and conditions that are running
    uint32_t rounds; // ever begun
    bool doomed;     // the running task has ended, and is still on its stack
    bool overflowed;
    const void *home_low; // the scheduler's own stack, for AddressSanitizer
    size_t home_size;
};

typedef struct task_plugin {
    koma_task simulation, *background;
    int32_t limit, stack_size;
    koma_field fields[6];
    koma_type type;
    durable_kind *kinds;
    struct task_system *system;
    bool on_valgrind;
    bool measuring; // someone reads high-water marks, so a reused stack is wiped first
} task_plugin;

static inline uint32_t running_slot(const koma_task *t) { return t->turn ? t->order[*t->turn] : 0; }

static inline koma_id id_of(const koma_task *t, uint32_t slot) {
    return (koma_id){slot | t->id_bit, t->ledger->entries[slot].generation};
}

// 0 unless it is alive.
static inline uint32_t slot_of(const koma_task *t, koma_id id) {
    uint32_t slot = id.index ^ t->id_bit;
    bool alive = id.generation & 1 && slot < t->ledger->used &&
                 t->ledger->entries[slot].generation == id.generation;
    return alive ? slot : 0;
}

static inline task_call *call_of(task_stack *stack) { return (task_call *)(void *)stack - 1; }

static inline size_t stack_span(const task_stack *stack) {
    return (size_t)((const char *)stack - stack->low);
}

// Tells the checkers that what was on a stack is gone, before another's frames are written there.
static inline void stack_forget(const koma_task *t, const task_stack *stack) {
    ASAN_FORGET(stack->low, stack_span(stack));
    if (t->plugin->on_valgrind) VALGRIND_MAKE_MEM_DEFINED(stack->low, stack_span(stack));
}

// For whatever stops a task from being due, or moves it, while it may be in the round.
static inline void leave_plan(koma_task *t) {
    if (TUNED) t->as_planned = false;
}

static inline void wake_at(koma_task *t, uint32_t position, int32_t tick) {
    t->wake[position] = tick;
    if (tick < t->near[position / FAN]) t->near[position / FAN] = tick;
    if (tick < t->far[position / FAN / FAN]) t->far[position / FAN / FAN] = tick;
    if (tick < t->is.soonest) t->is.soonest = tick;
}

// plugin.c. The scheduler that `caller` may change from the present world, or NULL.
koma_task *koma_tasks_enter(koma_engine *k, const char *caller);
// The one that an id belongs to, or NULL.
koma_task *koma_tasks_of(koma_engine *k, koma_id id, unsigned worlds, const char *caller);
bool koma_tasks_allocate(koma_task *t);
// Forgets every task but leaves the ledger alone.
void koma_tasks_clear(koma_task *t);
void koma_tasks_free(koma_task *t);

// schedule.c
void koma_tasks_run_rounds(koma_task *t);
// Moves on to the next tick.
void koma_tasks_advance(koma_task *t);
// Closes the gaps in the order.
void koma_tasks_compact(koma_task *t);
// Runs the other tasks until the running one is due, in `ticks` or NEVER.
void koma_tasks_sleep(koma_task *t, int32_t ticks);
// Whether the running task may wait. If it has been cancelled, this does not return.
bool koma_tasks_may_wait(koma_task *t);
void koma_tasks_wake(koma_task *t, uint32_t slot);
// Frees the slot and position of a task that has ended.
void koma_tasks_release(koma_task *t, uint32_t slot);
// Leaves for good the running task, which has ended; or one that has overflowed its stack.
void koma_tasks_exit(koma_task *t);
void koma_tasks_abandon(koma_task *t);
// A new task's first act.
void koma_tasks_arrive(koma_task *t);
// Back on the scheduler's stack after a fault: ends the running task without its clean-ups.
void koma_tasks_drop_running(koma_task *t);

// spawn.c
koma_id koma_tasks_spawn(koma_task *t, const koma_task_desc *desc);
// Finds or makes the slot's stack for `desc`, or refuses.
task_stack *koma_tasks_stack(koma_task *t, uint32_t slot, const koma_task_desc *desc);
// Gives a slot whose entry is filled in its record, its position and its place under its parent.
void koma_tasks_admit(koma_task *t, uint32_t slot, const char *name, const char *plugin);
// Points an admitted task at the start of its function, due in the next round.
void koma_tasks_launch(koma_task *t, uint32_t slot, task_stack *stack, const koma_task_desc *desc);

// end.c. Where every task begins: runs its function, and ends it.
void koma_tasks_main(koma_task *t);
void koma_tasks_end(koma_task *t, uint32_t slot, koma_outcome outcome);
// Runs a task's newest clean-up, or only forgets it.
void koma_tasks_clean_one(koma_task *t, uint32_t slot, bool run);
// Takes a task's links out of the topics, before its stack is reused.
void koma_tasks_unlink(koma_task *t, task_record *record);

// topic.c
void koma_topic_file(koma_task *t, task_link *link);
void koma_topic_unfile(koma_task *t, task_link *link);
void koma_topic_task_ended(koma_task *t, koma_id task, koma_outcome outcome);
// Delivers the oldest queued signal. False if there is none.
bool koma_topic_deliver(koma_task *t);

// group.c. Stops a task's time if its group is paused.
void koma_group_hold(koma_task *t, uint32_t slot);

// background.c
void koma_background_on_idle(koma_engine *k, void *user, void *arg);

// snapshot.c
void koma_tasks_on_snapshot(koma_engine *k, void *user, void *arg);
void koma_tasks_on_restore(koma_engine *k, void *user, void *arg);

// durable.c. The kind for `desc`, which is made to agree with it; NULL when refused.
durable_kind *koma_durable_find(koma_task *t, koma_task_desc *desc);
void koma_durable_add(koma_task *t, uint32_t slot, durable_kind *kind, const koma_task_desc *desc);
void koma_durable_remove(koma_task *t, const task_record *record);
void koma_durable_unload(task_plugin *self, const char *plugin);
void koma_durable_free(task_plugin *self);
// Joins the hooks of saving and loading.
void koma_durable_install(koma_engine *k, task_plugin *self);

// hosted/ or bare/. Sets the default limits, and adds what only that kind of target has.
void koma_tasks_system_start(koma_engine *k, task_plugin *self);
void koma_tasks_system_stop(koma_engine *k, task_plugin *self);
// The size of stack that serves a need for `size` bytes.
uint32_t koma_stack_class(uint32_t size);
task_stack *koma_stack_create(koma_task *t, uint32_t size, koma_error *error);
void koma_stack_destroy(koma_task *t, task_stack *stack);
void koma_stack_rearm(task_stack *stack);
// Where there is no guard page, the word below `low` holds this.
#define STACK_CANARY 0xC0DEFACEu

// inspect.c
size_t koma_stack_used(const task_stack *stack);

#endif
