// What tools ask about tasks.
#include "scheduler.h"

#include <stdio.h>
#include <string.h>

// Stacks start as zeros, so the mark is the lowest word that is not.
__attribute__((no_sanitize_address)) size_t koma_stack_used(const task_stack *stack) {
    const uint32_t *word = (const void *)stack->low;
    while (word < (const uint32_t *)(const void *)stack && !*word) word++;
    return (size_t)((const char *)stack - (const char *)word);
}

static void append(koma_task_info *info, const char *first, const char *second) {
    size_t used = strlen(info->waiting);
    snprintf(info->waiting + used, sizeof info->waiting - used, "%s%s", first, second);
}

static void append_ticks(koma_task_info *info, const char *before, uint32_t ticks) {
    char text[24];
    snprintf(text, sizeof text, "%u tick%s", (unsigned)ticks, ticks == 1 ? "" : "s");
    append(info, before, ticks == KOMA_FOREVER ? "ever" : text);
}

static void describe_wait(const koma_task *t, const task_record *record, koma_task_info *info) {
    int32_t wake = t->wake[record->position];
    int32_t left = record->paused ? record->held : wake == NEVER ? NEVER : wake - t->is.now;
    const task_wait *wait = record->wait;
    if (!wait) append_ticks(info, "", left < 0 ? 1 : (uint32_t)left + 1);
    for (uint32_t i = 0; wait && i < wait->count; i++) {
        const koma_awaited *item = &wait->items[i];
        if (wait->links[i].ended) continue;
        if (info->waiting[0]) append(info, wait->all ? " and " : " or ", "");
        if (item->signal.name)
            append(info, "signal ", item->signal.name);
        else if (item->task)
            append(info, "task ", t->records[slot_of(t, wait->links[i].subject)].name);
        else if (item->until)
            append(info, "a condition", "");
        else
            append_ticks(info, "", item->ticks);
    }
    if (wait && wait->timeout != KOMA_FOREVER) append_ticks(info, ", time-out ", wait->timeout);
}

static void describe(const koma_task *t, uint32_t slot, koma_task_info *info) {
    const task_entry *entry = &t->ledger->entries[slot];
    const task_record *record = &t->records[slot];
    if (t->plugin->on_valgrind)
        VALGRIND_MAKE_MEM_DEFINED(record->stack->low, stack_span(record->stack));
    *info = (koma_task_info){
        .id = id_of(t, slot),
        .parent = entry->parent ? id_of(t, entry->parent) : (koma_id){0},
        .name = record->name,
        .plugin = record->plugin,
        .stack_size = record->stack->size,
        .stack_used = koma_stack_used(record->stack),
        .priority = entry->priority,
        .durable = entry->flags & IS_DURABLE,
        .disposable = entry->flags & IS_DISPOSABLE,
        .paused = record->paused,
        .background = t->id_bit != 0,
    };
}

bool koma_task_inspect(koma_engine *k, koma_id task, koma_task_info *info) {
    const koma_task *t = koma_tasks_of(k, task, KOMA_HOST, __func__);
    uint32_t slot = t ? slot_of(t, task) : 0;
    if (!slot) return false;
    t->plugin->measuring = true;
    describe(t, slot, info);
    describe_wait(t, &t->records[slot], info);
    return true;
}

size_t koma_task_count(koma_engine *k) {
    const koma_task *t = koma_tasks_of(k, (koma_id){0}, KOMA_ANY_WORLD, __func__);
    return t ? t->ledger->live : 0;
}

koma_id koma_task_next(koma_engine *k, size_t *cursor) {
    const task_plugin *self = koma_plugin_data(k, koma_task_plugin(), KOMA_HOST, __func__);
    for (; self; ++*cursor) {
        size_t position = *cursor, first_count = self->simulation.is.positions;
        const koma_task *t = position < first_count ? &self->simulation : self->background;
        if (t != &self->simulation) position -= first_count;
        if (!t || position >= t->is.positions) break;
        if (!t->order[position]) continue;
        ++*cursor;
        return id_of(t, t->order[position]);
    }
    return (koma_id){0};
}

bool koma_tasks_recover(koma_engine *k, koma_task_info *info) {
    task_plugin *self = koma_plugin_data(k, koma_task_plugin(), KOMA_ANY_WORLD, __func__);
    if (!self) return false;
    koma_task *t =
        self->simulation.turn || !self->background ? &self->simulation : self->background;
    self->simulation.nested = t->nested = 0;
    if (!running_slot(t)) return false;
    ASAN_LEAVE(t->home_low, t->home_size);
    ASAN_ARRIVE(NULL, NULL);
    if (info) describe(t, running_slot(t), info);
    koma_tasks_drop_running(t);
    return true;
}
