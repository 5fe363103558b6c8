// Ending tasks, and their clean-ups.
#include "scheduler.h"

#include <string.h>

// Clean-ups are numbered from 1.
bool koma_defer(koma_task *t, koma_cleanup cleanup, const void *data, size_t size) {
    if (!t->turn || t->nested || !cleanup || size > KOMA_PAYLOAD_MAX)
        return koma_misuse(t->k, "koma_defer takes a running task, a function and up to %d bytes",
                           KOMA_PAYLOAD_MAX);
    if (t->doomed) koma_tasks_exit(t);
    uint32_t number = t->is.free_cleanup;
    if (number)
        t->is.free_cleanup = t->cleanups.items[number - 1].next;
    else if (koma_array_push(koma_engine_allocator(t->k), &t->cleanups))
        number = (uint32_t)t->cleanups.count;
    else
        return koma_refuse(t->k, "out of memory");

    task_record *record = &t->records[running_slot(t)];
    task_cleanup *item = &t->cleanups.items[number - 1];
    *item = (task_cleanup){.run = cleanup, .next = record->cleanup};
    if (size) memcpy(&item->data, data, size);
    record->cleanup = number;
    return true;
}

void koma_tasks_clean_one(koma_task *t, uint32_t slot, bool run) {
    uint32_t number = t->records[slot].cleanup;
    task_cleanup cleanup = t->cleanups.items[number - 1];
    t->records[slot].cleanup = cleanup.next;
    t->cleanups.items[number - 1].next = t->is.free_cleanup;
    t->is.free_cleanup = number;
    if (!run) return;
    t->quick = 0;
    t->nested++;
    cleanup.run(t->k, &cleanup.data);
    t->nested--;
}

void koma_undefer(koma_task *t, bool run) {
    uint32_t slot = running_slot(t);
    if (slot && t->records[slot].cleanup)
        koma_tasks_clean_one(t, slot, run);
    else if (!t->doomed)
        koma_misuse(t->k, "koma_undefer found no clean-up to take back");
}

void koma_tasks_unlink(koma_task *t, task_record *record) {
    if (record->owner) koma_topic_unfile(t, record->owner);
    for (uint32_t i = 0; record->wait && i < record->wait->count; i++)
        koma_topic_unfile(t, &record->wait->links[i]);
    record->owner = NULL;
    record->wait = NULL;
}

// Takes a task out of its parent's children and the ledger's living.
static inline void strike_off(koma_task *t, uint32_t slot, koma_outcome outcome) {
    task_entry *entry = &t->ledger->entries[slot];
    const task_record *record = &t->records[slot];
    if (entry->parent) {
        if (record->older) t->records[record->older].newer = record->newer;
        if (record->newer)
            t->records[record->newer].older = record->older;
        else
            t->records[entry->parent].child = record->older;
    }
    entry->generation++;
    entry->history = (uint16_t)(entry->history << 1 | (outcome == KOMA_CANCELLED));
    t->ledger->live--;
}

// Ends a task that has no children or clean-ups left.
static inline void retire(koma_task *t, uint32_t slot, koma_outcome outcome) {
    task_record *record = &t->records[slot];
    if (record->owner || record->wait) koma_tasks_unlink(t, record);
    if (record->kind) koma_durable_remove(t, record);
    if (record->awaited) koma_topic_task_ended(t, id_of(t, slot), outcome);
    strike_off(t, slot, outcome);
    if (slot == running_slot(t)) {
        t->doomed = true;
        t->quick = 0;
    } else {
        koma_tasks_release(t, slot);
    }
}

// A loop, since a family may be deeper than a stack. A clean-up may end any of these tasks itself.
__attribute__((noinline)) static void end_family(koma_task *t, uint32_t root,
                                                 koma_outcome outcome) {
    koma_id root_id = id_of(t, root);
    for (uint32_t slot = root; slot_of(t, root_id);) {
        task_record *record = &t->records[slot];
        record->dying = true;
        if (record->child) {
            slot = record->child;
        } else if (record->cleanup) {
            koma_id id = id_of(t, slot);
            koma_tasks_clean_one(t, slot, true);
            if (!slot_of(t, id)) slot = root;
        } else {
            uint32_t parent = t->ledger->entries[slot].parent;
            retire(t, slot, slot == root ? outcome : KOMA_CANCELLED);
            slot = parent;
        }
    }
}

void koma_tasks_end(koma_task *t, uint32_t slot, koma_outcome outcome) {
    if (t->records[slot].child || t->records[slot].cleanup)
        end_family(t, slot, outcome);
    else
        retire(t, slot, outcome);
}

// Whether only its parent need hear of its end.
static bool is_alone(const task_record *record) {
    return !(record->child | record->cleanup | record->awaited) && !record->owner && !record->kind;
}

void koma_tasks_main(koma_task *t) {
    if (WITH_ASAN) koma_tasks_arrive(t);
    uint32_t slot = t->order[*t->turn];
    const task_call *call = call_of(t->records[slot].stack);
    if (call->run)
        call->run(t, call->args);
    else
        call->plain(t);
    const task_record *record = &t->records[slot];
    if (TUNED && USUALLY(!t->doomed && is_alone(record)))
        strike_off(t, slot, KOMA_DONE);
    else if (!t->doomed)
        koma_tasks_end(t, slot, KOMA_DONE);
    koma_tasks_exit(t);
}

void koma_task_cancel(koma_engine *k, koma_id task) {
    if (!task.generation) return;
    koma_task *t =
        koma_tasks_of(k, task, task.index & BACKGROUND_BIT ? KOMA_HOST : KOMA_SIM, __func__);
    if (!t) return;
    uint32_t slot = slot_of(t, task);
    if (slot) koma_tasks_end(t, slot, KOMA_CANCELLED);
    // Leaving from inside another plugin's hook would leave that hook half run.
    if (t->doomed && !t->nested && strcmp(koma_plugin_current(k), "task") == 0) koma_tasks_exit(t);
}
