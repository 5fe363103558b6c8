// Pausing groups. A paused task is never due, and its record keeps what was left of its sleep.
#include "scheduler.h"

static uint32_t *find(task_ledger *ledger, uint32_t key) {
    for (size_t i = 0; i < PAUSED_MAX; i++)
        if (ledger->paused[i] == key) return &ledger->paused[i];
    return NULL;
}

void koma_group_hold(koma_task *t, uint32_t slot) {
    task_record *record = &t->records[slot];
    if (!find(t->ledger, t->ledger->entries[slot].group)) return;
    int32_t *wake = &t->wake[record->position];
    record->paused = true;
    record->held = *wake == NEVER ? NEVER : *wake - t->is.now;
    *wake = NEVER;
    leave_plan(t);
    if (slot == running_slot(t)) t->quick = 0;
}

static void resume(koma_task *t, uint32_t slot) {
    task_record *record = &t->records[slot];
    record->paused = false;
    if (record->held != NEVER) wake_at(t, record->position, t->is.now + record->held);
}

bool koma_group_pause(koma_engine *k, const char *group, bool paused) {
    koma_task *t = koma_tasks_enter(k, __func__);
    if (!t) return false;
    uint32_t key = koma_name_key(group), *place = find(t->ledger, key);
    if (paused == (place != NULL)) return true;
    if (paused && !(place = find(t->ledger, 0)))
        return koma_refuse(k, "cannot pause %s: %d groups are paused", group, PAUSED_MAX);
    *place = paused ? key : 0;
    for (uint32_t slot = 1; slot < t->ledger->used; slot++) {
        const task_entry *entry = &t->ledger->entries[slot];
        if (entry->generation & 1 && entry->group == key)
            (paused ? koma_group_hold : resume)(t, slot);
    }
    return true;
}

bool koma_group_paused(koma_engine *k, const char *group) {
    const koma_task *t = koma_tasks_of(k, (koma_id){0}, KOMA_ANY_WORLD, __func__);
    return t && find(t->ledger, koma_name_key(group));
}
