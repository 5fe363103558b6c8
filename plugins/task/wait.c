// Every wait but the plain one. The task itself looks at its items each time that it wakes.
#include "scheduler.h"

#include <koma/tick.h>

static koma_outcome how_it_ended(const koma_task *t, koma_id task) {
    uint32_t slot = task.index ^ t->id_bit;
    if (!(task.generation & 1) || slot >= t->ledger->used) return KOMA_GONE;
    const task_entry *entry = &t->ledger->entries[slot];
    uint32_t age = (entry->generation - task.generation - 1) / 2;
    if (age >= HISTORY_BITS) return KOMA_GONE;
    return entry->history >> age & 1 ? KOMA_CANCELLED : KOMA_DONE;
}

static void begin(koma_task *t, task_link *link, const koma_awaited *item) {
    *link = (task_link){.item = item, .slot = running_slot(t)};
    if (item->signal.name) {
        link->key = koma_name_key(item->signal.name);
        link->subject = item->signal.subject;
        koma_topic_file(t, link);
    } else if (item->task) {
        uint32_t slot = slot_of(t, *item->task);
        link->kind = LINK_TASK;
        link->subject = *item->task;
        link->ended = !slot;
        if (slot) {
            t->records[slot].awaited = true;
            koma_topic_file(t, link);
        } else {
            link->outcome = (uint8_t)how_it_ended(t, *item->task);
        }
    }
}

static bool holds(koma_task *t, const koma_awaited *item) {
    t->quick = 0;
    t->nested++;
    bool result = item->until(t->k, item->user);
    t->nested--;
    if (t->doomed) koma_tasks_exit(t);
    return result;
}

// Returns how long until the item needs another look; 0 once it has ended.
static uint32_t look(koma_task *t, task_link *link, uint32_t elapsed) {
    const koma_awaited *item = link->item;
    if (link->ended) return 0;
    if (item->signal.name || item->task) return KOMA_FOREVER;
    if (!item->until && item->ticks == KOMA_FOREVER) return KOMA_FOREVER;
    link->ended = item->until ? holds(t, item) : elapsed >= item->ticks;
    return link->ended ? 0 : item->until ? 1 : item->ticks - elapsed;
}

// Returns how long to sleep, or 0 with the result in `wake`.
static uint32_t review(koma_task *t, const task_wait *wait, koma_wake *wake) {
    uint32_t sleep = KOMA_FOREVER;
    bool complete = wait->all;
    *wake = (koma_wake){KOMA_DONE, -1};
    for (uint32_t i = 0; i < wait->count; i++) {
        uint32_t next = look(t, &wait->links[i], wait->elapsed);
        if (next) {
            complete = false;
            if (next < sleep) sleep = next;
        } else if (!wait->all || (wait->links[i].outcome && wake->index < 0)) {
            *wake = (koma_wake){wait->links[i].outcome, (int)i};
            if (!wait->all) return 0;
        }
    }
    if (complete) return 0;
    if (wait->timeout == KOMA_FOREVER) return sleep;
    *wake = (koma_wake){KOMA_TIMED_OUT, -1};
    uint32_t left = wait->timeout - wait->elapsed;
    return left < sleep ? left : sleep;
}

static koma_wake await(koma_task *t, const koma_awaited *items, size_t count, uint32_t timeout,
                       bool all) {
    koma_wake wake = {KOMA_REFUSED, -1};
    if (!koma_tasks_may_wait(t)) return wake;
    if (count > KOMA_AWAIT_MAX) {
        koma_misuse(t->k, "a task can wait for %d things at most", KOMA_AWAIT_MAX);
        return wake;
    }
    task_link links[count ? count : 1];
    task_wait wait = {items, links, (uint32_t)count, timeout, .all = all};
    for (size_t i = 0; i < count; i++) begin(t, &links[i], &items[i]);
    t->records[running_slot(t)].wait = &wait;
    for (uint32_t sleep; (sleep = review(t, &wait, &wake));) {
        bool endless = sleep == KOMA_FOREVER;
        if (sleep > LONGEST_SLEEP) sleep = LONGEST_SLEEP;
        wait.unslept = 0;
        koma_tasks_sleep(t, endless ? NEVER : (int32_t)sleep);
        if (!endless) wait.elapsed += sleep - wait.unslept;
    }
    for (size_t i = 0; i < count; i++) koma_topic_unfile(t, &links[i]);
    t->records[running_slot(t)].wait = NULL;
    return wake;
}

koma_wake koma_await_any(koma_task *t, const koma_awaited *items, size_t count,
                         uint32_t timeout_ticks) {
    return await(t, items, count, timeout_ticks, false);
}

koma_wake koma_await_all(koma_task *t, const koma_awaited *items, size_t count,
                         uint32_t timeout_ticks) {
    return await(t, items, count, timeout_ticks, true);
}

koma_outcome koma_await_signal(koma_task *t, koma_topic signal, void *payload, size_t size,
                               uint32_t timeout_ticks) {
    koma_awaited item = {.signal = signal, .payload = payload, .payload_size = size};
    if (signal.name) return await(t, &item, 1, timeout_ticks, false).outcome;
    koma_misuse(t->k, "a signal needs a name");
    return KOMA_REFUSED;
}

koma_outcome koma_await_task(koma_task *t, koma_id task, uint32_t timeout_ticks) {
    return await(t, &(koma_awaited){.task = &task}, 1, timeout_ticks, false).outcome;
}

koma_outcome koma_await_until(koma_task *t, koma_condition until, const void *user,
                              uint32_t timeout_ticks) {
    return await(t, &(koma_awaited){.until = until, .user = user}, 1, timeout_ticks, false).outcome;
}

static bool has_come(koma_engine *k, const void *time_ns) {
    return koma_now_ns(k) >= *(const int64_t *)time_ns;
}

koma_outcome koma_wait_seconds(koma_task *t, float seconds) {
    if (!(seconds > 0)) return koma_wait(t, 0);
    // A float is up to one part in ten million above the decimal that was typed.
    double exact = (double)koma_min(seconds, 1e9f) * (1 - 1e-7);
    if (t->id_bit) {
        int64_t time_ns = koma_now_ns(t->k) + (int64_t)(exact * 1e9);
        return koma_await_until(t, has_come, &time_ns, KOMA_FOREVER);
    }
    double ticks = ceil(exact * koma_rate_hz(koma_tick_rate(t->k)));
    return koma_wait(t, ticks < KOMA_FOREVER ? (uint32_t)ticks : KOMA_FOREVER);
}
