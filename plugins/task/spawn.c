// Making tasks.
#include "scheduler.h"

#include <string.h>

enum { LARGEST_STACK = 1 << 30, STACK_ALIGNMENT = KOMA_TASK_CANARIES ? 8 : 16 };

__attribute__((noinline)) static task_stack *add_stack(koma_task *t, uint32_t slot, uint32_t size,
                                                       const char *name) {
    koma_error error;
    task_stack *stack = koma_stack_create(t, size, &error);
    if (!stack) {
        koma_refuse(t->k, "cannot spawn %s: %s", name, error.message);
        return NULL;
    }
    stack->next = t->stacks[slot];
    return t->stacks[slot] = stack;
}

task_stack *koma_tasks_stack(koma_task *t, uint32_t slot, const koma_task_desc *desc) {
    uint64_t wanted = desc->stack_size ? desc->stack_size : (uint32_t)t->plugin->stack_size;
    // With guard pages, small arguments fit in the slack, and all such tasks share one size.
    if (KOMA_TASK_CANARIES || desc->args_size > 512) wanted += desc->args_size;
    if (wanted > LARGEST_STACK) {
        koma_refuse(t->k, "cannot spawn %s: a stack is 1 GB at most", desc->name);
        return NULL;
    }
    task_stack *stack = t->stacks[slot];
    if (USUALLY(stack && stack->size == wanted)) return stack;
    uint32_t size = koma_stack_class((uint32_t)wanted);
    while (stack && stack->size != size) stack = stack->next;
    return stack ? stack : add_stack(t, slot, size, desc->name);
}

void koma_tasks_admit(koma_task *t, uint32_t slot, const char *name, const char *plugin) {
    if (RARELY(t->is.positions == t->capacity || t->is.positions > 2 * t->ledger->live + 2 * FAN))
        koma_tasks_compact(t);
    uint32_t position = t->is.positions++;
    if (RARELY(position % FAN == 0)) {
        t->near[position / FAN] = NEVER;
        if (position % (FAN * FAN) == 0) t->far[position / FAN / FAN] = NEVER;
    }
    t->order[position] = slot;
    t->context[position] = t->context; // any address, should it never be launched

    const task_entry *entry = &t->ledger->entries[slot];
    if (!position || entry->priority < t->is.lowest) t->is.lowest = (int32_t)entry->priority;
    if (!position || entry->priority > t->is.highest) t->is.highest = (int32_t)entry->priority;
    task_record *record = &t->records[slot];
    // In halves, which compile to plain stores; the whole would be a slow string instruction.
    memset(record, 0, sizeof *record / 2);
    memset((char *)record + sizeof *record / 2, 0, sizeof *record / 2);
    record->name = name;
    record->plugin = plugin;
    record->position = position;
    if (!entry->parent) return;
    task_record *parent = &t->records[entry->parent];
    record->older = parent->child;
    if (parent->child) t->records[parent->child].newer = slot;
    parent->child = slot;
}

static char *align_down(char *address, size_t alignment) {
    return address - ((uintptr_t)address & (alignment - 1));
}

// The caller has only just stored them, field by field, and one wide load would wait for all that.
static void copy_args(char *to, const char *from, size_t size) {
    if (TUNED && USUALLY(size <= 32 && size % 4 == 0))
        for (size_t i = 0; i < size; i += 4) memcpy(to + i, from + i, 4);
    else if (size)
        memcpy(to, from, size);
}

// The high-water mark is kept only if the same function is to run there again.
OUT_OF_LINE static void wipe(koma_task *t, task_stack *stack, const koma_task_desc *desc) {
    stack_forget(t, stack);
    const task_call *call = call_of(stack);
    if (t->plugin->measuring &&
        (call->run != desc->run || (!desc->run && call->plain != desc->plain))) {
        size_t used = koma_stack_used(stack);
        memset((char *)stack - used, 0, used);
    }
}

void koma_tasks_launch(koma_task *t, uint32_t slot, task_stack *stack, const koma_task_desc *desc) {
    const task_entry *entry = &t->ledger->entries[slot];
    task_record *record = &t->records[slot];
    record->stack = stack;
    if (WITH_ASAN || RARELY(t->plugin->on_valgrind | t->plugin->measuring)) wipe(t, stack, desc);

    task_call *call = call_of(stack);
    char *top = (char *)call;
    if (entry->owner) {
        record->owner = (task_link *)(void *)top - 1;
        *record->owner = (task_link){
            .subject = entry->owner_subject, .key = entry->owner, .slot = slot, .kind = LINK_OWNER};
        koma_topic_file(t, record->owner);
        top = (char *)record->owner;
    }
    top =
        align_down(top - desc->args_size,
                   desc->args_alignment > STACK_ALIGNMENT ? desc->args_alignment : STACK_ALIGNMENT);
    copy_args(top, desc->args, desc->args_size);
    *call = desc->run ? (task_call){desc->run, .args = top} : (task_call){.plain = desc->plain};

    t->context[record->position] = koma_context_make(top, koma_tasks_main, t, stack->low);
    wake_at(t, record->position, t->is.now);
    if (entry->group) koma_group_hold(t, slot);
}

static bool check(koma_task *t, const koma_task_desc *desc) {
    if (RARELY(!desc->name || !desc->run == !desc->plain || (desc->args_size && !desc->args)))
        return koma_misuse(t->k, "a task needs a name, one function, and any arguments it counts");
    if (RARELY(desc->priority < INT8_MIN || desc->priority > INT8_MAX))
        return koma_misuse(t->k, "cannot spawn %s: a priority is from -128 to 127", desc->name);
    if (RARELY(!t->ledger->free && t->ledger->used > t->limit))
        return koma_refuse(t->k, "cannot spawn %s: %u tasks are live, which is task.limit",
                           desc->name, (unsigned)t->limit);
    return USUALLY(t->records) || koma_tasks_allocate(t);
}

static uint32_t next_slot(const task_ledger *ledger) {
    return ledger->free ? ledger->free : ledger->used ? ledger->used : 1;
}

static task_entry *take_slot(task_ledger *ledger, uint32_t slot) {
    task_entry *entry = &ledger->entries[slot];
    if (USUALLY(ledger->free)) {
        ledger->free = entry->parent;
    } else {
        // Beyond `used` lie the leavings of a future that was rewound.
        ledger->used = slot + 1;
        ledger->entries[0] = *entry = (task_entry){0};
    }
    ledger->live++;
    entry->generation++;
    entry->serial = ledger->serial++;
    return entry;
}

FLATTEN koma_id koma_tasks_spawn(koma_task *t, const koma_task_desc *desc) {
    uint32_t parent = 0;
    if (desc->parent.generation) {
        parent = slot_of(t, desc->parent);
        if (!parent || t->records[parent].dying) return (koma_id){0};
    }
    if (!check(t, desc)) return (koma_id){0};
    uint32_t slot = next_slot(t->ledger);
    task_stack *stack = koma_tasks_stack(t, slot, desc);
    if (!stack) return (koma_id){0};

    task_entry *entry = take_slot(t->ledger, slot);
    const task_entry *above = &t->ledger->entries[parent];
    entry->parent = parent;
    entry->group = desc->group ? koma_name_key(desc->group) : parent ? above->group : 0;
    entry->owner = desc->owner.name ? koma_name_key(desc->owner.name) : 0;
    entry->owner_subject = desc->owner.subject;
    entry->priority = (int8_t)desc->priority;
    entry->flags = desc->disposable || (parent && above->flags & IS_DISPOSABLE) ? IS_DISPOSABLE : 0;

    const char *plugin = t->turn ? t->records[running_slot(t)].plugin : koma_plugin_current(t->k);
    koma_tasks_admit(t, slot, desc->name, plugin);
    koma_tasks_launch(t, slot, stack, desc);
    return id_of(t, slot);
}

__attribute__((noinline)) static koma_id spawn_durable(koma_task *t, koma_task_desc desc) {
    durable_kind *kind = koma_durable_find(t, &desc);
    koma_id id = kind ? koma_tasks_spawn(t, &desc) : (koma_id){0};
    if (id.generation) koma_durable_add(t, id.index, kind, &desc);
    return id;
}

FLATTEN koma_id koma_task_spawn(koma_engine *k, const koma_task_desc *desc) {
    task_plugin *self = koma_plugin_data(k, koma_task_plugin(), KOMA_SIM, "koma_spawn");
    if (!self) return (koma_id){0};
    if (RARELY(desc->durable)) return spawn_durable(&self->simulation, *desc);
    return koma_tasks_spawn(&self->simulation, desc);
}

koma_engine *koma_task_engine(const koma_task *t) { return t->k; }

// A task that has been cancelled but is still running keeps the id that it had.
koma_id koma_task_self(const koma_task *t) {
    if (!t->turn) return (koma_id){0};
    koma_id id = id_of(t, running_slot(t));
    id.generation -= t->doomed;
    return id;
}

void *koma_task_state(const koma_task *t) {
    const koma_block *block =
        t->turn ? koma_block_find(t->k, t->records[running_slot(t)].plugin) : NULL;
    return block ? block->memory : NULL;
}

bool koma_task_alive(koma_engine *k, koma_id task) {
    const koma_task *t = koma_tasks_of(k, task, KOMA_ANY_WORLD, __func__);
    return t && slot_of(t, task);
}
