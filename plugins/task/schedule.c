// Rounds: finding the tasks that are due, and passing the CPU straight from each to the next.
#include "scheduler.h"

#include <string.h>

enum { MOST_ROUNDS = 1000000 };

static inline uint32_t min_u32(uint32_t a, uint32_t b) { return a < b ? a : b; }

__attribute__((always_inline)) static inline koma_outcome take_turn(koma_task *t, uint32_t from,
                                                                    uint32_t *turn, void *to) {
    t->turn = turn;
    if (TUNED) {
        // The first fetch walks the page tables, which a second one at once would only wait for.
        char *soon = t->context[turn[2]];
        __builtin_prefetch(t->context[turn[AHEAD]]);
        __builtin_prefetch(soon + 64);
        t->coming = t->after;
        t->after = soon;
    }
    if (!WITH_ASAN) return koma_context_switch(&t->context[from], to);

    const task_stack *stack = *turn == t->capacity ? NULL : t->records[t->order[*turn]].stack;
    ASAN_LEAVE(stack ? stack->low : t->home_low, stack ? stack_span(stack) : t->home_size);
    koma_context_switch(&t->context[from], to);
    koma_tasks_arrive(t);
    return KOMA_DONE;
}

OUT_OF_LINE static koma_outcome search_and_pass_on(koma_task *t, uint32_t from) {
    uint32_t *turn = t->turn + 1;
    while (*turn != t->capacity && t->wake[*turn] > t->is.now) turn++;
    return take_turn(t, from, turn, t->context[*turn]);
}

// Resumes the next task of the round that is still due, or after the last, the scheduler.
__attribute__((always_inline)) static inline koma_outcome pass_on(koma_task *t, uint32_t from) {
    if (!TUNED || RARELY(!t->as_planned)) return search_and_pass_on(t, from);
    return take_turn(t, from, t->turn + 1, t->coming);
}

// The first task of a round comes from the scheduler, and so learns where its stack is.
void koma_tasks_arrive(koma_task *t) {
    bool first = t->turn == t->round + 1;
    ASAN_ARRIVE(first ? &t->home_low : NULL, first ? &t->home_size : NULL);
}

void koma_tasks_abandon(koma_task *t) {
    void *unused;
    t->overflowed = true;
    ASAN_LEAVE(t->home_low, t->home_size);
    koma_context_switch(&unused, t->context[t->capacity]);
}

static inline void check_canary(koma_task *t) {
    if (!KOMA_TASK_CANARIES) return;
    const uint32_t *low = (const void *)t->records[running_slot(t)].stack->low;
    if (low[-1] != STACK_CANARY) koma_tasks_abandon(t);
}

bool koma_tasks_may_wait(koma_task *t) {
    if (!t->turn || t->nested)
        return koma_misuse(t->k, "only a task's own code can wait, not a clean-up, a condition or "
                                 "anything outside the task");
    if (t->doomed) koma_tasks_exit(t);
    return true;
}

// The bounds need no update: gathering a task lowered them to the next tick.
void koma_tasks_sleep(koma_task *t, int32_t ticks) {
    check_canary(t);
    task_record *record = &t->records[running_slot(t)];
    record->held = ticks;
    t->wake[*t->turn] = ticks == NEVER || record->paused ? NEVER : t->is.now + ticks;
    t->quick = LONGEST_SLEEP;
    pass_on(t, *t->turn);
}

__attribute__((noinline)) static koma_outcome wait_carefully(koma_task *t, uint32_t ticks) {
    return koma_await_any(t, &(koma_awaited){.ticks = ticks}, 1, KOMA_FOREVER).outcome;
}

koma_outcome koma_wait(koma_task *t, uint32_t ticks) {
    if (RARELY(ticks - 1 >= t->quick)) return wait_carefully(t, ticks);
    check_canary(t);
    uint32_t position = *t->turn;
    t->wake[position] = t->is.now + (int32_t)ticks;
    return pass_on(t, position);
}

static inline void release(koma_task *t, uint32_t slot, uint32_t position) {
    t->order[position] = 0;
    t->wake[position] = NEVER;
    t->ledger->entries[slot].parent = t->ledger->free;
    t->ledger->free = slot;
}

void koma_tasks_release(koma_task *t, uint32_t slot) {
    uint32_t position = t->records[slot].position;
    if (t->wake[position] <= t->is.now) leave_plan(t);
    release(t, slot, position);
}

void koma_tasks_exit(koma_task *t) {
    check_canary(t);
    release(t, running_slot(t), *t->turn);
    t->doomed = false;
    t->quick = LONGEST_SLEEP;
    pass_on(t, *t->turn);
}

void koma_tasks_wake(koma_task *t, uint32_t slot) {
    task_record *record = &t->records[slot];
    int32_t wake = t->wake[record->position];
    int32_t left = record->paused ? record->held : wake == NEVER ? NEVER : wake - t->is.now;
    if (left <= 0) return;
    if (left != NEVER) record->wait->unslept = (uint32_t)left;
    if (record->paused)
        record->held = 0;
    else
        wake_at(t, record->position, t->is.now);
}

// A bit for each of FAN tasks, set if it is due. A loop of a fixed length compiles to vector code.
static inline uint32_t due_bits(const int32_t *wake, int32_t now) {
#define FOUR(n) 1u << (n), 2u << (n), 4u << (n), 8u << (n)
    static const uint32_t bits[FAN] = {FOUR(0),  FOUR(4),  FOUR(8),  FOUR(12),
                                       FOUR(16), FOUR(20), FOUR(24), FOUR(28)};
    uint32_t asleep = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < FAN; i++) asleep |= wake[i] > now ? bits[i] : 0;
    return ~asleep;
}

// Appends `first` plus the number of each set bit, and may write four items past those. It goes by
// table, since a loop over the bits would be mispredicted at its end.
static inline uint32_t *append_bits(uint32_t *out, uint32_t first, uint32_t bits) {
    typedef uint32_t quartet __attribute__((vector_size(16)));
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    static const quartet numbers[16] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    if (bits == UINT32_MAX) {
#pragma GCC unroll 8
        for (uint32_t i = 0; i < FAN; i++) out[i] = first + i;
        return out + FAN;
    }
#pragma GCC unroll 8
    for (uint32_t low = 0; low < FAN; low += 4) {
        uint32_t four = bits >> low & 15;
        quartet positions = numbers[four] + first + low;
        memcpy(out, &positions, sizeof positions);
        out += counts[four];
    }
    return out;
}

// Appends the positions that are due under one `near` bound, and renews that bound.
static inline uint32_t *gather_near(koma_task *t, uint32_t near, uint32_t *out) {
    const int32_t *wake = t->wake, now = t->is.now;
    uint32_t first = near * FAN, end = min_u32(first + FAN, t->is.positions);
    uint32_t due = TUNED && end - first == FAN ? due_bits(wake + first, now) : 0;
    if (due) {
        t->near[near] = now + 1;
        return append_bits(out, first, due);
    }
    int32_t soonest = NEVER;
    for (uint32_t i = first; i < end; i++) {
        if (wake[i] <= now) *out++ = i;
        if (wake[i] < soonest) soonest = wake[i];
    }
    t->near[near] = soonest > now ? soonest : now + 1;
    return out;
}

static uint32_t *gather(koma_task *t, uint32_t *out) {
    uint32_t nears = (t->is.positions + FAN - 1) / FAN;
    t->is.soonest = NEVER;
    for (uint32_t far = 0; far * FAN < nears; far++) {
        if (t->far[far] <= t->is.now) {
            int32_t soonest = NEVER;
            for (uint32_t near = far * FAN; near < min_u32(far * FAN + FAN, nears); near++) {
                if (t->near[near] <= t->is.now) out = gather_near(t, near, out);
                if (t->near[near] < soonest) soonest = t->near[near];
            }
            t->far[far] = soonest;
        }
        if (t->far[far] < t->is.soonest) t->is.soonest = t->far[far];
    }
    return out;
}

// A counting sort, which keeps spawn order within a priority.
static void sort_by_priority(koma_task *t, size_t count) {
    uint32_t starts[t->is.highest - t->is.lowest + 2];
    memset(starts, 0, sizeof starts);
    const task_entry *entries = t->ledger->entries;
    for (size_t i = 0; i < count; i++)
        starts[entries[t->order[t->unsorted[i]]].priority - t->is.lowest + 1]++;
    for (size_t i = 1; i < KOMA_COUNT(starts); i++) starts[i] += starts[i - 1];
    for (size_t i = 0; i < count; i++) {
        uint32_t position = t->unsorted[i];
        t->round[1 + starts[entries[t->order[position]].priority - t->is.lowest]++] = position;
    }
}

// A round is the scheduler's position, the due tasks', and the scheduler's again.
static size_t plan_round(koma_task *t) {
    bool mixed = t->is.lowest != t->is.highest;
    uint32_t *first = mixed ? t->unsorted : t->round + 1;
    size_t count = (size_t)(gather(t, first) - first);
    if (mixed) sort_by_priority(t, count);
    for (size_t i = 0; i <= AHEAD + 1; i++) t->round[1 + count + i] = t->capacity;
    return count;
}

void koma_tasks_compact(koma_task *t) {
    // The rest of the round is held as slots while the positions change.
    uint32_t *end = t->turn;
    for (const uint32_t *turn = t->turn; turn && *turn != t->capacity; turn++)
        if (t->order[*turn]) *end++ = t->order[*turn];

    uint32_t kept = 0;
    for (uint32_t position = 0; position < t->is.positions; position++) {
        uint32_t slot = t->order[position];
        if (!slot) continue;
        t->order[kept] = slot;
        t->wake[kept] = t->wake[position];
        t->context[kept] = t->context[position];
        t->records[slot].position = kept++;
    }
    t->is.positions = kept;
    // Bounds that are too low are put right by the next round.
    for (uint32_t i = 0; i * FAN < kept; i++) t->near[i] = t->far[i / FAN] = t->is.now;
    t->is.soonest = t->is.now;

    if (!end) return;
    for (uint32_t *turn = t->turn; turn < end; turn++) *turn = t->records[*turn].position;
    *end = t->capacity;
    leave_plan(t);
}

void koma_tasks_drop_running(koma_task *t) {
    uint32_t slot = running_slot(t);
    task_record *record = &t->records[slot];
    t->turn = NULL;
    t->quick = t->nested = 0;
    t->is.soonest = t->is.now;
    koma_stack_rearm(record->stack);
    while (record->cleanup) koma_tasks_clean_one(t, slot, false);
    if (t->doomed)
        koma_tasks_release(t, slot);
    else
        koma_tasks_end(t, slot, KOMA_CANCELLED);
    t->doomed = false;
}

__attribute__((noinline)) static void report_fault(koma_task *t) {
    const task_record *record = &t->records[running_slot(t)];
    koma_error error;
    if (t->overflowed)
        koma_error_set(&error, "the task %s of %s overflowed its stack of %u bytes", record->name,
                       record->plugin, (unsigned)record->stack->size);
    else
        koma_error_set(&error, "the task %s of %s is woken or spawned without end in one tick",
                       record->name, record->plugin);
    t->overflowed = false;
    koma_tasks_drop_running(t);
    koma_task_fault fault = {error.message, false};
    koma_hook_run(t->k, KOMA_ON_TASK_FAULT, &fault);
    if (!fault.handled) koma_fail(t->k, "%s", error.message);
}

static void wind_clock_back(koma_task *t) {
    for (uint32_t i = 0; i < t->is.positions; i++)
        if (t->wake[i] != NEVER) t->wake[i] -= t->is.now;
    t->is.now = 0;
    koma_tasks_compact(t);
}

void koma_tasks_run_rounds(koma_task *t) {
    uint32_t before = t->rounds;
    while (t->is.soonest <= t->is.now || (t->signals.count && koma_topic_deliver(t))) {
        size_t count = t->is.soonest > t->is.now ? 0 : plan_round(t);
        if (!count) continue;
        if (++t->rounds - before > MOST_ROUNDS) {
            t->turn = t->round + 1;
            report_fault(t);
            break;
        }
        t->turn = t->round;
        if (TUNED) {
            // A shorter round would fetch the scheduler's own context before it is stored.
            t->as_planned = count > 2;
            t->after = t->context[t->round[2]];
        }
        t->quick = LONGEST_SLEEP;
        search_and_pass_on(t, t->capacity);
        if (t->overflowed) {
            report_fault(t);
            break;
        }
        t->turn = NULL;
        t->quick = 0;
        if (!t->ledger->live) t->is.positions = 0;
    }
}

void koma_tasks_advance(koma_task *t) {
    if (++t->is.now == LONGEST_SLEEP) wind_clock_back(t);
}
