// The plugin: its settings, state and hooks, and a scheduler's memory.
#include "scheduler.h"

#include <koma/setting.h>

#include <string.h>

KOMA_TYPE(entry_type, task_entry, KOMA_FIELD(task_entry, generation),
          KOMA_FIELD(task_entry, parent), KOMA_FIELD(task_entry, serial),
          KOMA_FIELD(task_entry, group), KOMA_FIELD(task_entry, owner),
          KOMA_FIELD(task_entry, owner_subject), KOMA_FIELD(task_entry, history),
          KOMA_FIELD(task_entry, priority), KOMA_FIELD(task_entry, flags));

koma_task *koma_tasks_enter(koma_engine *k, const char *caller) {
    task_plugin *self = koma_plugin_data(k, koma_task_plugin(), KOMA_ANY_WORLD, caller);
    if (!self) return NULL;
    if (koma_world_now(k) & KOMA_SIM || self->simulation.nested) return &self->simulation;
    if (koma_world_now(k) == KOMA_HOST && self->background) return self->background;
    koma_world_check(k, KOMA_SIM, caller);
    return NULL;
}

koma_task *koma_tasks_of(koma_engine *k, koma_id id, unsigned worlds, const char *caller) {
    task_plugin *self = koma_plugin_data(k, koma_task_plugin(), worlds, caller);
    return !self ? NULL : id.index & BACKGROUND_BIT ? self->background : &self->simulation;
}

static void *carve(char **memory, size_t size) {
    *memory += size;
    return *memory - size;
}

// Put off until the first spawn, so that a game with no tasks pays nothing.
bool koma_tasks_allocate(koma_task *t) {
    t->capacity = t->limit + t->limit / 4 + 1;
    size_t slots = t->limit + 1, positions = t->capacity + 1;
    size_t nears = positions / FAN + 1, fars = nears / FAN + 1, turns = slots + AHEAD + 2;
    char *memory =
        koma_alloc(koma_engine_allocator(t->k), 1,
                   slots * sizeof *t->records + (2 * slots + positions) * sizeof(void *) +
                       (2 * positions + nears + fars + turns + slots + AHEAD) * sizeof(int32_t));
    if (!memory) return koma_refuse(t->k, "out of memory");
    t->records = carve(&memory, slots * sizeof *t->records);
    t->stacks = carve(&memory, slots * sizeof *t->stacks);
    t->buckets = carve(&memory, slots * sizeof *t->buckets);
    t->context = carve(&memory, positions * sizeof *t->context);
    t->wake = carve(&memory, positions * sizeof *t->wake);
    t->order = carve(&memory, positions * sizeof *t->order);
    t->near = carve(&memory, nears * sizeof *t->near);
    t->far = carve(&memory, fars * sizeof *t->far);
    t->round = carve(&memory, turns * sizeof *t->round);
    t->unsorted = carve(&memory, (slots + AHEAD) * sizeof *t->unsorted);
    t->wake[t->capacity] = NEVER;
    t->context[t->capacity] = t->context; // any address: it is prefetched before it is set
    t->round[0] = t->capacity;
    return true;
}

void koma_tasks_clear(koma_task *t) {
    t->is = (task_counts){.soonest = NEVER, .buckets = 1};
    t->cleanups.count = t->signals.count = 0;
    if (t->buckets) t->buckets[0] = NULL;
}

void koma_tasks_free(koma_task *t) {
    // Slots are taken in order, but a loaded save may have skipped some.
    for (uint32_t slot = 1; t->records && slot <= t->limit; slot++)
        for (task_stack *stack = t->stacks[slot], *next; stack; stack = next) {
            next = stack->next;
            koma_stack_destroy(t, stack);
        }
    const koma_allocator *allocator = koma_engine_allocator(t->k);
    koma_free(allocator, t->records);
    koma_free(allocator, t->cleanups.items);
    koma_free(allocator, t->signals.items);
}

// Every task goes when this plugin does.
static void cancel_for(koma_task *t, const char *plugin) {
    for (uint32_t slot = t->ledger->used; slot-- > 1;)
        if (t->ledger->entries[slot].generation & 1 &&
            (strcmp(plugin, "task") == 0 || strcmp(t->records[slot].plugin, plugin) == 0))
            koma_tasks_end(t, slot, KOMA_CANCELLED);
}

static void on_unload(koma_engine *k, void *user, void *arg) {
    (void)k;
    task_plugin *self = user;
    const koma_plugin *plugin = arg;
    if (self->simulation.ledger) cancel_for(&self->simulation, plugin->name);
    if (self->background) cancel_for(self->background, plugin->name);
    koma_durable_unload(self, plugin->name);
}

static void on_tick(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    koma_tasks_run_rounds(user);
    koma_tasks_advance(user);
}

static task_ledger *add_ledger(koma_engine *k, task_plugin *self) {
    uint32_t offset = offsetof(task_ledger, entries);
    uint32_t size = ((uint32_t)self->limit + 1) * (uint32_t)sizeof(task_entry);
    static const koma_field head[] = {KOMA_FIELD(task_ledger, paused),
                                      KOMA_FIELD(task_ledger, serial),
                                      KOMA_FIELD(task_ledger, live), KOMA_FIELD(task_ledger, free),
                                      KOMA_FIELD(task_ledger, used)};
    memcpy(self->fields, head, sizeof head);
    self->fields[KOMA_COUNT(head)] =
        (koma_field){"entries", KOMA_KIND_STRUCT, 0, offset, size, &entry_type, sizeof(uint32_t)};
    self->type = (koma_type){"tasks", offset + size, self->fields, KOMA_COUNT(self->fields)};
    return koma_block_add(k, "task", self->type.size, &self->type);
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    task_plugin *self = data;
    koma_task *t = &self->simulation;
    *t = (koma_task){.k = k, .plugin = self};
    koma_tasks_clear(t);
    koma_tasks_system_start(k, self);
    koma_setting_add(k,
                     &(koma_setting){"task.limit", "How many tasks may be live", KOMA_SETTING_FIXED,
                                     .integer = &self->limit, .min = 1, .max = 1 << 22});
    koma_setting_add(k, &(koma_setting){"task.stack_size", "Bytes for a task's locals",
                                        .integer = &self->stack_size, .min = 1, .max = 1 << 30});
    t->limit = (uint32_t)self->limit;
    t->ledger = add_ledger(k, self);
    koma_hook_add(k, KOMA_ON_TICK, on_tick, t, KOMA_TASK_HOOK_PRIORITY);
    koma_hook_add(k, KOMA_ON_SNAPSHOT, koma_tasks_on_snapshot, t, 0);
    koma_hook_add(k, KOMA_ON_RESTORE, koma_tasks_on_restore, t, 0);
    koma_hook_add(k, KOMA_ON_UNLOAD, on_unload, self, -KOMA_TASK_HOOK_PRIORITY);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    task_plugin *self = data;
    koma_tasks_system_stop(k, self);
    koma_tasks_free(&self->simulation);
    if (self->background) koma_tasks_free(self->background);
    koma_free(koma_engine_allocator(k), self->background);
    koma_durable_free(self);
}

const koma_plugin *koma_task_plugin(void) {
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "task",
        .version = KOMA_VERSION,
        .summary = "Runs functions that can wait",
        .priority = -50,
        .data_size = sizeof(task_plugin),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
