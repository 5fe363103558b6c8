// The simulation's side of saving.
#include "internal.h"

#include <string.h>

size_t koma_save_find(const saves *self, const char *name) {
    for (size_t i = 0; i < self->slot_count; i++)
        if (self->slots[i].owner && strcmp(self->slots[i].name, name) == 0) return i;
    return KOMA_MAX_SLOTS;
}

static bool is_in_state(koma_engine *k, const void *part, size_t size) {
    const koma_block *block;
    for (size_t i = 0; (block = koma_block_at(k, i)); i++) {
        uintptr_t offset = (uintptr_t)part - (uintptr_t)block->memory;
        if (offset < block->size && size <= block->size - offset) return true;
    }
    return false;
}

static bool is_good(koma_engine *k, const koma_save_desc *desc) {
    const char *name = desc->name ? desc->name : "";
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    if (!length || name[length] || length >= sizeof((save_slot *)0)->name)
        return koma_refuse(k, "\"%s\" cannot name a slot: use up to 31 of a-z, 0-9, - and _", name);
    if (!desc->type && !desc->part) return true;
    if (!desc->type || !is_in_state(k, desc->part, desc->type->size))
        return koma_refuse(k, "the slot %s needs both a type and a part of the state", name);
    koma_error error;
    return koma_type_check(desc->type, &error) || koma_refuse(k, "%s", error.message);
}

bool koma_save_open(koma_engine *k, const koma_save_desc *desc) {
    saves *self = koma_plugin_data(k, koma_save_plugin(), KOMA_HOST, __func__);
    if (!self || !is_good(k, desc)) return false;
    if (koma_world_now(k) != KOMA_START)
        return koma_refuse(k, "only a plugin's start can open the slot %s", desc->name);
    size_t index = 0;
    while (index < self->slot_count && strcmp(self->slots[index].name, desc->name) != 0) index++;
    if (index == KOMA_MAX_SLOTS) return koma_refuse(k, "a game has up to %d slots", KOMA_MAX_SLOTS);
    save_slot *slot = &self->slots[index];
    const char *owner = koma_plugin_current(k);
    if (slot->owner && slot->owner != owner)
        return koma_refuse(k, "the slot %s belongs to %s", desc->name, slot->owner);

    *slot = (save_slot){"", owner, desc->version, desc->type, desc->part};
    memcpy(slot->name, desc->name, strlen(desc->name) + 1);
    self->slot_count += index == self->slot_count;
    self->fresh_is_due = true;
    return true;
}

static uint8_t *flags_of(koma_engine *k, const char *name, unsigned worlds, const char *caller) {
    saves *self = koma_plugin_data(k, koma_save_plugin(), worlds, caller);
    if (!self) return NULL;
    size_t index = koma_save_find(self, name);
    if (index < KOMA_MAX_SLOTS) return &self->state->flags[index];
    koma_misuse(k, "%s: no slot is called \"%s\"; koma_save_open makes one", caller, name);
    return NULL;
}

static koma_slot status_of(const uint8_t *flags) {
    unsigned bits = flags ? *flags : 0;
    return (koma_slot){bits & SLOT_EXISTS, bits & SLOT_UNREADABLE, bits & SLOT_FAILED};
}

koma_slot koma_save_status(koma_engine *k, const char *slot) {
    return status_of(flags_of(k, slot, KOMA_ANY_WORLD, __func__));
}

bool koma_save_exists(koma_engine *k, const char *slot) {
    return status_of(flags_of(k, slot, KOMA_ANY_WORLD, __func__)).exists;
}

static void ask(koma_engine *k, const char *cue, const char *slot, const char *caller) {
    if (flags_of(k, slot, KOMA_SIM, caller)) koma_cue(k, KOMA_CUE_ACT, cue, slot, strlen(slot) + 1);
}

void koma_save(koma_engine *k, const char *slot) { ask(k, SAVE_CUE_SAVE, slot, __func__); }
void koma_load(koma_engine *k, const char *slot) { ask(k, SAVE_CUE_LOAD, slot, __func__); }
void koma_save_erase(koma_engine *k, const char *slot) { ask(k, SAVE_CUE_ERASE, slot, __func__); }

void koma_save_on_exit(koma_engine *k, const char *slot, bool on) {
    uint8_t *flags = flags_of(k, slot, KOMA_SIM, __func__);
    if (flags) *flags = (uint8_t)(on ? *flags | SLOT_ON_EXIT : *flags & ~SLOT_ON_EXIT);
}

static void on_status(koma_engine *k, void *user, void *arg) {
    (void)k;
    saves *self = user;
    const koma_message *post = arg;
    koma_reader in = {post->data, post->size, false};
    size_t index = koma_save_find(self, koma_read_text(&in));
    uint64_t status = koma_read_number(&in) & SLOT_STATUS;
    if (in.failed || index == KOMA_MAX_SLOTS) return;
    uint8_t *flags = &self->state->flags[index];
    *flags = (uint8_t)((*flags & SLOT_ON_EXIT) | SLOT_PRIMED | status);
}

static bool is_part(const save_slot *slot) { return slot->owner && slot->part; }

static bool set_parts_aside(koma_engine *k, saves *self) {
    koma_writer out = {koma_engine_allocator(k), &self->parts, false};
    self->parts.count = 0;
    for (const save_slot *slot = self->slots; slot < self->slots + self->slot_count; slot++) {
        if (!is_part(slot)) continue;
        size_t start = self->parts.count;
        if (!koma_serial_write(out.allocator, out.bytes, slot->type, slot->part)) return false;
        koma_write_size_at(&out, start);
    }
    return !out.failed;
}

static void put_parts_back(const saves *self) {
    koma_reader in = {self->parts.items, self->parts.count, false};
    for (const save_slot *slot = self->slots; slot < self->slots + self->slot_count; slot++) {
        if (!is_part(slot)) continue;
        koma_reader part = koma_read_sized(&in);
        koma_serial_read(part.data, part.size, slot->type, slot->part, NULL);
    }
}

static bool load(koma_engine *k, saves *self, const save_slot *slot, koma_reader contents,
                 koma_error *error) {
    if (slot->part)
        return koma_serial_read(contents.data, contents.size, slot->type, slot->part, error);
    if (!set_parts_aside(k, self)) return koma_error_set(error, "out of memory");
    koma_transfer transfer = {.kind = KOMA_TRANSFER_SAVE, .defaults = &self->fresh};
    bool loaded = koma_state_import(k, &transfer, contents.data, contents.size);
    if (loaded) put_parts_back(self);
    *error = transfer.error;
    return loaded;
}

static void on_load(koma_engine *k, void *user, void *arg) {
    saves *self = user;
    const koma_message *post = arg;
    koma_reader in = {post->data, post->size, false};
    size_t index = koma_save_find(self, koma_read_text(&in));
    uint32_t version = (uint32_t)koma_read_number(&in);
    if (in.failed || index == KOMA_MAX_SLOTS) return;
    const save_slot *slot = &self->slots[index];
    koma_error error;
    if (load(k, self, slot, in, &error))
        koma_hook_run(k, KOMA_ON_LOADED, &(koma_loaded){slot->name, version});
    else
        koma_refuse(k, "cannot load the slot %s: %s", slot->name, error.message);
}

// Runs before the first tick after a start, or before a reload lays the old state over the new.
static void keep_fresh_state(koma_engine *k, void *user, void *arg) {
    (void)arg;
    saves *self = user;
    if (!self->fresh_is_due || !(koma_world_now(k) & KOMA_HOST)) return;
    self->fresh_is_due = false;
    self->fresh.count = 0;
    // As for a reload, because no task may object to this one.
    koma_transfer transfer = {.kind = KOMA_TRANSFER_RELOAD};
    if (!koma_state_export(k, &transfer, &self->fresh))
        koma_refuse(k, "new fields will not get their defaults: %s", transfer.error.message);
}

static void on_unload(koma_engine *k, void *user, void *plugin) {
    (void)k;
    saves *self = user;
    for (save_slot *slot = self->slots; slot < self->slots + self->slot_count; slot++)
        if (slot->owner && strcmp(slot->owner, ((koma_plugin *)plugin)->name) == 0)
            slot->owner = NULL;
}

static void start(koma_engine *k, void *state, void *data) {
    saves *self = data;
    self->state = state;
    koma_post_listen(k, SAVE_POST_STATUS, on_status, self);
    koma_post_listen(k, SAVE_POST_LOAD, on_load, self);
    koma_hook_add(k, KOMA_ON_INPUT, keep_fresh_state, self, 0);
    koma_hook_add(k, KOMA_ON_IMPORT, keep_fresh_state, self, -100);
    koma_hook_add(k, KOMA_ON_UNLOAD, on_unload, self, 0);
    koma_save_store_start(k, self);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    saves *self = data;
    koma_save_store_stop(k, self);
    koma_free(koma_engine_allocator(k), self->fresh.items);
    koma_free(koma_engine_allocator(k), self->parts.items);
}

KOMA_TYPE(state_type, save_state, KOMA_FIELD(save_state, flags));

const koma_plugin *koma_save_plugin(void) {
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "save",
        .version = KOMA_VERSION,
        .summary = "Saves and loads the game",
        .needs = koma_save_store_needs,
        .flags = KOMA_PLUGIN_UNSAVED,
        .state_size = sizeof(save_state),
        .state_type = &state_type,
        .data_size = sizeof(saves),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
