// The steps that a reload is made of: taking a checkpoint, restarting the game, and laying a
// checkpoint over it.
#include "internal.h"

#include <string.h>

// A stand-in for a built-in plugin, such as a platform, stays as the built-in one would.
bool koma_reload_is_restarted(const koma_plugin *plugin) {
    return !koma_builtin_find(plugin->name);
}

static bool out_of_memory(reloader *self) { return koma_refuse(self->k, "out of memory"); }

bool koma_reload_list_set(reloader *self, plugin_list *to, const plugin_list *from) {
    to->count = 0;
    if (!koma_array_reserve(self->allocator, to, from->count)) return out_of_memory(self);
    for (; to->count < from->count; to->count++) to->items[to->count] = from->items[to->count];
    return true;
}

bool koma_reload_find_group(reloader *self) {
    self->group.count = 0;
    const koma_plugin *plugin;
    for (size_t i = 0; (plugin = koma_plugin_at(self->k, i)); i++) {
        if (!koma_reload_is_restarted(plugin)) continue;
        const koma_plugin **added = koma_array_push(self->allocator, &self->group);
        if (!added) return out_of_memory(self);
        *added = plugin;
    }
    return true;
}

static bool export_plugin(reloader *self, const char *name, koma_buffer *bytes) {
    koma_transfer transfer = {.kind = KOMA_TRANSFER_RELOAD, .plugin = name};
    return koma_state_export(self->k, &transfer, bytes) ||
           koma_refuse(self->k, "%s", transfer.error.message);
}

void koma_reload_note_pristine(reloader *self, const koma_plugin *plugin) {
    if (!koma_reload_is_restarted(plugin)) export_plugin(self, plugin->name, &self->pristine);
}

// A built-in plugin's state is zeros until a game calls it, so zeros are exported in its place.
void koma_reload_assume_pristine(reloader *self) {
    const koma_block *block;
    for (size_t i = 0; (block = koma_block_at(self->k, i)); i++) {
        if (!koma_builtin_find(block->plugin)) continue;
        void *aside = koma_alloc(self->allocator, 1, block->size);
        if (!aside) {
            out_of_memory(self);
            return;
        }
        memcpy(aside, block->memory, block->size);
        memset(block->memory, 0, block->size);
        export_plugin(self, block->plugin, &self->pristine);
        memcpy(block->memory, aside, block->size);
        koma_free(self->allocator, aside);
    }
}

static bool is_the_groups(const koma_block *block) {
    return strcmp(block->plugin, "koma") != 0 && !koma_builtin_find(block->plugin);
}

// Of the other blocks only the names count, among which are those of the durable tasks.
void koma_reload_note_opening(reloader *self) {
    self->opening = 0;
    const koma_block *block;
    for (size_t i = 0; (block = koma_block_at(self->k, i)); i++)
        self->opening +=
            koma_builtin_find(block->plugin) ? koma_block_hash(block) : koma_name_key(block->name);
}

static uint64_t mix(uint64_t hash, uint64_t value) {
    return (hash ^ value) * UINT64_C(0x100000001b3);
}

static uint64_t shape_of(const koma_type *type, uint64_t hash) {
    for (size_t i = 0; type && i < type->field_count; i++) {
        const koma_field *field = &type->fields[i];
        const uint64_t facts[] = {koma_name_key(field->name), field->kind, field->item_size,
                                  field->offset, field->size};
        for (size_t j = 0; j < KOMA_COUNT(facts); j++) hash = mix(hash, facts[j]);
        hash = shape_of(field->type, hash);
    }
    return hash;
}

uint64_t koma_reload_shape(reloader *self) {
    uint64_t hash = 0;
    const koma_block *block;
    for (size_t i = 0; (block = koma_block_at(self->k, i)); i++)
        if (is_the_groups(block)) hash = shape_of(block->type, mix(hash, block->size));
    for (size_t i = 0; i < self->group.count; i++)
        hash = mix(hash, self->group.items[i]->data_size);
    return hash;
}

static bool stop_group(reloader *self) {
    size_t count = 0;
    while (koma_plugin_at(self->k, count)) count++;
    while (count--) {
        const koma_plugin *plugin = koma_plugin_at(self->k, count);
        if (koma_reload_is_restarted(plugin) && !koma_plugin_suspend(self->k, plugin->name))
            return false;
    }
    return true;
}

// A start finds what it found the first time, so it has room for its tasks and actors, and they get
// the same handles.
bool koma_reload_restart(reloader *self) {
    koma_engine *k = self->k;
    // A crash may have left the scheduler halfway through a task's clean-up.
    const char *owner;
    koma_reload_crashed_task(self, &owner);
    if (!stop_group(self)) return false;
    // What a stop does is about to be undone, so a crash in one is of no consequence.
    self->crash.pending = false;
    koma_transfer transfer = {.kind = KOMA_TRANSFER_RELOAD};
    if (!koma_state_import(k, &transfer, self->pristine.items, self->pristine.count))
        return koma_refuse(k, "%s", transfer.error.message);
    koma_tick_restart(k);
    if (!koma_array_reserve(self->allocator, &self->group, 1u)) return out_of_memory(self);
    self->group.items[self->group.count] = NULL;
    if (!koma_plugin_start_all(k, self->group.items) || self->crash.pending) return false;
    koma_reload_note_opening(self);
    koma_reload_note_openers(self);
    return true;
}

static bool take_log(reloader *self, checkpoint *to) {
    to->log = (koma_recording){.data = NULL};
    if (koma_plugin_find(self->k, "replay")) to->log = koma_replay_log(self->k);
    if (!to->log.data) return true;
    to->log_bytes.count = 0;
    koma_writer out = {self->allocator, &to->log_bytes, false};
    koma_write_bytes(&out, to->log.data, to->log.size);
    uint64_t ticks = to->log.ticks;
    if (out.failed ||
        !koma_recording_open(&to->log, to->log_bytes.items, to->log_bytes.count, NULL))
        return out_of_memory(self);
    to->log.ticks = to->log.whole_ticks = ticks;
    return true;
}

// Of a halted game, only the log is worth having.
bool koma_checkpoint_take(reloader *self, checkpoint *to) {
    to->valid = false;
    to->names.count = to->state.count = 0;
    if (!take_log(self, to) || !koma_reload_list_set(self, &to->plugins, &self->group))
        return false;
    if (self->halted) return true;
    if (!koma_array_reserve(self->allocator, &to->names, self->group.count + 1))
        return out_of_memory(self);
    for (size_t i = 0; i < self->group.count; i++) {
        to->names.items[to->names.count++] = self->group.items[i]->name;
        if (!export_plugin(self, self->group.items[i]->name, &to->state)) return false;
    }
    to->names.items[to->names.count] = NULL;
    to->rest.without = to->names.items;
    to->shape = koma_reload_shape(self);
    to->opening = self->opening;
    return to->valid = koma_snapshot_save(self->k, &to->rest);
}

bool koma_checkpoint_apply(reloader *self, const checkpoint *from, koma_error *error) {
    koma_engine *k = self->k;
    // Drops what the start has cued: the music is playing already.
    koma_tick_restart(k);
    if (!koma_snapshot_restore(k, &from->rest))
        return koma_error_set(error, "%s", koma_last_error(k));
    for (size_t i = 0; i < from->names.count; i++) {
        koma_transfer transfer = {.kind = KOMA_TRANSFER_RELOAD, .plugin = from->names.items[i]};
        if (!koma_state_import(k, &transfer, from->state.items, from->state.count))
            return koma_error_set(error, "%s", transfer.error.message);
    }
    return true;
}

void koma_checkpoint_free(reloader *self, checkpoint *point) {
    koma_free(self->allocator, point->plugins.items);
    koma_free(self->allocator, point->names.items);
    koma_free(self->allocator, point->state.items);
    koma_free(self->allocator, point->log_bytes.items);
    koma_snapshot_free(self->k, &point->rest);
    *point = (checkpoint){.valid = false};
}
