// Durable tasks. Each kind is a described block of the plugin that registered it, with a row for
// each live task, so saves, hashes and migration treat the arguments like any other state.
#include "scheduler.h"

#include <koma/serial.h>

#include <stdlib.h>
#include <string.h>

enum { USUAL_LIMIT = 64, ROW_ALIGNMENT = 8, LARGEST_BLOCK = 1 << 30 };

typedef struct {
    koma_id id;
    uint32_t stack_size, unused;
    unsigned char args[];
} durable_row;

// Kept until the task plugin stops, because records in snapshots point here.
struct durable_kind {
    durable_kind *next;
    koma_durable_desc desc;
    const char *plugin;
    uint32_t *count; // the block, whose rows follow; NULL while its plugin is off
    koma_field row_fields[4], fields[2];
    koma_type row_type, type;
    char block_name[]; // "task." and its name
};

static const char prefix[] = "task.";

static const char *name_of(const durable_kind *kind) { return kind->block_name + strlen(prefix); }
static size_t args_size(const durable_kind *kind) {
    return kind->desc.type ? kind->desc.type->size : 0;
}

static durable_row *row_at(const durable_kind *kind, uint32_t row) {
    return (void *)((char *)kind->count + ROW_ALIGNMENT + row * kind->row_type.size);
}

static durable_kind *kind_named(const task_plugin *self, const char *name) {
    durable_kind *kind = self->kinds;
    while (kind && strcmp(name_of(kind), name) != 0) kind = kind->next;
    return kind;
}

static void describe(durable_kind *kind) {
    static const koma_field head[] = {KOMA_FIELD(durable_row, id),
                                      KOMA_FIELD(durable_row, stack_size),
                                      KOMA_TRANSIENT_FIELD(durable_row, unused)};
    uint32_t size = (uint32_t)args_size(kind), offset = sizeof(durable_row);
    memcpy(kind->row_fields, head, sizeof head);
    kind->row_fields[3] =
        (koma_field){"args", KOMA_KIND_STRUCT, 0, offset, size, kind->desc.type, 0};
    // Rows are only ever copied as bytes, but a description may not leave a gap at the end.
    kind->row_type =
        (koma_type){"task", offset + (size + 3) / 4 * 4, kind->row_fields, size ? 4 : 3};

    uint32_t rows = kind->desc.limit * (uint32_t)kind->row_type.size;
    kind->fields[0] = (koma_field){"count", KOMA_KIND_UINT, 4, 0, 8, NULL, 0};
    kind->fields[1] = (koma_field){"tasks",         KOMA_KIND_STRUCT, 0, ROW_ALIGNMENT, rows,
                                   &kind->row_type, ROW_ALIGNMENT};
    kind->type = (koma_type){"durable tasks", ROW_ALIGNMENT + rows, kind->fields, 2};
}

bool koma_task_register(koma_engine *k, const koma_durable_desc *desc) {
    task_plugin *self = koma_plugin_data(k, koma_task_plugin(), KOMA_SIM, __func__);
    if (!self) return false;
    if (!desc->name || !desc->run == !desc->plain || !desc->run != !desc->type)
        return koma_refuse(k, "a durable task needs a name, one function and described arguments");
    uint64_t limit = desc->limit ? desc->limit : USUAL_LIMIT;
    if (limit * (2 * sizeof(durable_row) + (desc->type ? desc->type->size : 0)) > LARGEST_BLOCK)
        return koma_refuse(k, "the durable task %s would take more than 1 GB", desc->name);
    durable_kind *kind = kind_named(self, desc->name);
    if (kind && kind->count)
        return (kind->desc.run == desc->run && kind->desc.plain == desc->plain) ||
               koma_refuse(k, "%s already has a durable task called %s", kind->plugin, desc->name);
    if (!kind) {
        size_t size = strlen(desc->name) + 1;
        kind = koma_alloc(koma_engine_allocator(k), 1, sizeof *kind + strlen(prefix) + size);
        if (!kind) return koma_refuse(k, "out of memory");
        memcpy(kind->block_name, prefix, sizeof prefix);
        memcpy(kind->block_name + strlen(prefix), desc->name, size);
        kind->next = self->kinds;
        self->kinds = kind;
    }
    kind->desc = *desc;
    kind->desc.limit = (uint32_t)limit;
    kind->plugin = koma_plugin_current(k);
    describe(kind);
    kind->count = koma_block_add(k, kind->block_name, kind->type.size, &kind->type);
    return kind->count != NULL;
}

durable_kind *koma_durable_find(koma_task *t, koma_task_desc *desc) {
    durable_kind *kind = desc->name ? kind_named(t->plugin, desc->name) : NULL;
    const char *why = !kind || !kind->count ? "no start has called koma_durable for it"
                      : desc->args_size != args_size(kind) ? "its arguments are not as described"
                      : *kind->count >= kind->desc.limit   ? "as many as its limit are live"
                                                           : NULL;
    if (why) {
        koma_refuse(t->k, "cannot spawn the durable task %s: %s", desc->name ? desc->name : "",
                    why);
        return NULL;
    }
    // A task from before a reload still names the old function.
    desc->run = kind->desc.run;
    desc->plain = kind->desc.plain;
    return kind;
}

static void bind(koma_task *t, uint32_t slot, durable_kind *kind, uint32_t row) {
    task_record *record = &t->records[slot];
    record->kind = kind;
    record->row = row;
    record->name = name_of(kind);
    record->plugin = kind->plugin;
}

void koma_durable_add(koma_task *t, uint32_t slot, durable_kind *kind, const koma_task_desc *desc) {
    durable_row *row = row_at(kind, *kind->count);
    *row = (durable_row){.id = id_of(t, slot), .stack_size = desc->stack_size};
    if (desc->args_size) memcpy(row->args, desc->args, desc->args_size);
    t->ledger->entries[slot].flags |= IS_DURABLE;
    bind(t, slot, kind, (*kind->count)++);
}

// NULL if a reload has taken the row away.
static durable_row *row_of(const koma_task *t, const task_record *record) {
    const durable_kind *kind = record->kind;
    if (!kind || !kind->count || record->row >= *kind->count) return NULL;
    durable_row *row = row_at(kind, record->row);
    return koma_id_equal(row->id, id_of(t, (uint32_t)(record - t->records))) ? row : NULL;
}

static void remove_row(const durable_kind *kind, durable_row *row) {
    memmove(row, row_at(kind, --*kind->count), kind->row_type.size);
}

void koma_durable_remove(koma_task *t, const task_record *record) {
    durable_row *row = row_of(t, record);
    if (!row) return;
    remove_row(record->kind, row);
    t->records[slot_of(t, row->id)].row = record->row;
}

void koma_task_checkpoint(koma_task *t, const void *args, size_t size) {
    if (t->doomed) return;
    const task_record *record = t->turn ? &t->records[running_slot(t)] : NULL;
    durable_row *row = record ? row_of(t, record) : NULL;
    if (!row || size != args_size(record->kind)) {
        koma_misuse(t->k, "koma_task_checkpoint takes a durable task, and all of its arguments");
        return;
    }
    if (size) memcpy(row->args, args, size);
    for (uint32_t child = record->child; child; child = t->records[child].older)
        t->ledger->entries[child].flags |= IS_SETTLED;
}

void koma_durable_unload(task_plugin *self, const char *plugin) {
    for (durable_kind *kind = self->kinds; kind; kind = kind->next)
        if (strcmp(kind->plugin, plugin) == 0) kind->count = NULL;
}

void koma_durable_free(task_plugin *self) {
    for (durable_kind *kind = self->kinds, *next; kind; kind = next) {
        next = kind->next;
        koma_free(koma_engine_allocator(self->simulation.k), kind);
    }
}

static koma_task_desc desc_of(const durable_kind *kind, const durable_row *row) {
    return (koma_task_desc){.name = name_of(kind),
                            .stack_size = row->stack_size,
                            .run = kind->desc.run,
                            .plain = kind->desc.plain,
                            .args = row->args,
                            .args_size = (uint32_t)args_size(kind)};
}

// Cancels what the task's function will spawn again, and runs its clean-ups.
static void unwind(koma_task *t, koma_id id) {
    for (uint32_t slot; (slot = slot_of(t, id));) {
        uint32_t child = t->records[slot].child;
        // Settled children are the oldest, so they come last.
        if (child && !(t->ledger->entries[child].flags & IS_SETTLED))
            koma_tasks_end(t, child, KOMA_CANCELLED);
        else if (t->records[slot].cleanup)
            koma_tasks_clean_one(t, slot, true);
        else
            return;
    }
}

static bool belongs_to(const koma_task *t, uint32_t slot, const char *plugin) {
    return t->ledger->entries[slot].generation & 1 && strcmp(t->records[slot].plugin, plugin) == 0;
}

void koma_tasks_restart(koma_engine *k, const char *plugin) {
    koma_task *t = koma_tasks_of(k, (koma_id){0}, KOMA_HOST, __func__);
    for (uint32_t slot = 1; t && slot < t->ledger->used; slot++) {
        task_record *record = &t->records[slot];
        if (!belongs_to(t, slot, plugin) || !record->kind) continue;
        koma_id id = id_of(t, slot);
        unwind(t, id);
        if (!slot_of(t, id)) continue;
        const durable_row *row = row_of(t, record);
        koma_task_desc desc = row ? desc_of(record->kind, row) : (koma_task_desc){0};
        task_stack *stack = row ? koma_tasks_stack(t, slot, &desc) : NULL;
        if (stack) {
            koma_tasks_unlink(t, record);
            koma_tasks_launch(t, slot, stack, &desc);
        } else {
            koma_tasks_end(t, slot, KOMA_CANCELLED);
        }
    }
}

const char *koma_tasks_suspended(koma_engine *k, const char *plugin) {
    const koma_task *t = koma_tasks_of(k, (koma_id){0}, KOMA_HOST, __func__);
    for (uint32_t slot = 1; t && slot < t->ledger->used; slot++) {
        if (!belongs_to(t, slot, plugin) || t->records[slot].kind) continue;
        const task_entry *entry = &t->ledger->entries[slot];
        while (entry->parent && (entry->flags & IS_SETTLED || !t->records[entry->parent].kind ||
                                 !belongs_to(t, entry->parent, plugin)))
            entry = &t->ledger->entries[entry->parent];
        if (!entry->parent) return t->records[slot].name;
    }
    return NULL;
}

static void on_export(koma_engine *k, void *user, void *arg) {
    (void)k;
    const koma_task *t = user;
    koma_transfer *transfer = arg;
    for (uint32_t i = 0; transfer->kind == KOMA_TRANSFER_SAVE && i < t->is.positions; i++) {
        uint32_t slot = t->order[i];
        if (!slot || t->ledger->entries[slot].flags & (IS_DURABLE | IS_DISPOSABLE)) continue;
        koma_error_set(&transfer->error,
                       "the task %s of %s is live: spawn it as .durable or .disposable",
                       t->records[slot].name, t->records[slot].plugin);
        return;
    }
}

// The ledger may come from a file. This keeps a sound free list as it is, so that loading changes
// no hash, and makes a new one otherwise.
static void repair_ledger(task_ledger *ledger, uint32_t limit) {
    if (ledger->used > limit + 1) ledger->used = limit + 1;
    ledger->entries[0] = (task_entry){0};
    ledger->live = 0;
    for (uint32_t slot = 1; slot < ledger->used; slot++)
        ledger->live += ledger->entries[slot].generation & 1;
    uint32_t left = ledger->used ? ledger->used - 1 - ledger->live : 0, slot = ledger->free;
    for (; left && slot && slot < ledger->used && !(ledger->entries[slot].generation & 1); left--)
        slot = ledger->entries[slot].parent;
    if (!left && !slot) return;
    ledger->free = 0;
    for (slot = 1; slot < ledger->used; slot++) {
        if (ledger->entries[slot].generation & 1) continue;
        ledger->entries[slot].parent = ledger->free;
        ledger->free = slot;
    }
}

// Ties each row to its task's record, and drops those that name no task.
static void bind_rows(koma_task *t, durable_kind *kind) {
    if (*kind->count > kind->desc.limit) *kind->count = kind->desc.limit;
    for (uint32_t row = 0; row < *kind->count;) {
        uint32_t slot = slot_of(t, row_at(kind, row)->id);
        if (slot && !t->records[slot].kind)
            bind(t, slot, kind, row++);
        else
            remove_row(kind, row_at(kind, row));
    }
}

// A task comes back if it is durable, and its parent has come back and will not spawn it again.
static void revive(koma_task *t, uint32_t slot) {
    task_entry *entry = &t->ledger->entries[slot];
    task_record *record = &t->records[slot], bound = *record;
    bool has_parent = entry->parent < t->ledger->used && t->records[entry->parent].stack &&
                      entry->flags & IS_SETTLED;
    const durable_row *row = !entry->parent || has_parent ? row_of(t, record) : NULL;
    koma_task_desc desc = row ? desc_of(bound.kind, row) : (koma_task_desc){0};
    task_stack *stack = row ? koma_tasks_stack(t, slot, &desc) : NULL;
    if (!stack) entry->parent = 0;
    koma_tasks_admit(t, slot, "", "");
    if (bound.kind) bind(t, slot, bound.kind, bound.row);
    if (stack)
        koma_tasks_launch(t, slot, stack, &desc);
    else
        koma_tasks_end(t, slot, KOMA_CANCELLED);
}

static int oldest_first(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a < b) - (a > b);
}

// No clean-up runs: the state that it would have tidied is gone.
static void on_imported(koma_engine *k, void *user, void *arg) {
    koma_task *t = user;
    task_ledger *ledger = t->ledger;
    const koma_transfer *transfer = arg;
    if (transfer->plugin && strcmp(transfer->plugin, "task") != 0) return;
    koma_tasks_clear(t);
    repair_ledger(ledger, t->limit);
    uint64_t *ages = koma_alloc(koma_engine_allocator(k), ledger->live, sizeof *ages);
    if (!ages || (ledger->used && !t->records && !koma_tasks_allocate(t))) {
        koma_fail(k, "out of memory for the loaded tasks");
        ledger->used = ledger->live = ledger->free = 0;
    }
    if (ledger->used) memset(t->records, 0, ledger->used * sizeof *t->records);
    for (durable_kind *kind = t->plugin->kinds; kind; kind = kind->next)
        if (kind->count) bind_rows(t, kind);

    size_t count = 0;
    for (uint32_t slot = 1; slot < ledger->used; slot++)
        if (ledger->entries[slot].generation & 1)
            ages[count++] = (uint64_t)(ledger->serial - ledger->entries[slot].serial) << 32 | slot;
    if (count) qsort(ages, count, sizeof *ages, oldest_first);
    for (size_t i = 0; i < count; i++) revive(t, (uint32_t)ages[i]);
    koma_free(koma_engine_allocator(k), ages);
}

void koma_durable_install(koma_engine *k, task_plugin *self) {
    koma_hook_add(k, KOMA_ON_EXPORT, on_export, &self->simulation, 0);
    koma_hook_add(k, KOMA_ON_IMPORTED, on_imported, &self->simulation, 0);
}
