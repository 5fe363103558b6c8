// What a reload has to know of tasks. One that is not durable goes on in the old code, so it must
// not see the state's layout change, and if it never ends, only a re-run brings it the edit.
#include "internal.h"

#include <koma/task.h>

static bool has_tasks(const reloader *self) { return koma_plugin_find(self->k, "task"); }

// Steps through the group's tasks that are not durable.
static bool next_plain(reloader *self, size_t *cursor, koma_task_info *info) {
    while (has_tasks(self)) {
        koma_id id = koma_task_next(self->k, cursor);
        if (!id.generation) break;
        if (koma_task_inspect(self->k, id, info) && !info->durable && !info->background &&
            !koma_builtin_find(info->plugin))
            return true;
    }
    return false;
}

static bool is_opener(const reloader *self, const char *name) {
    uint32_t key = koma_name_key(name);
    for (size_t i = 0; i < self->openers.count; i++)
        if (self->openers.items[i] == key) return true;
    return false;
}

void koma_reload_note_openers(reloader *self) {
    koma_task_info info;
    self->openers.count = 0;
    for (size_t cursor = 0; next_plain(self, &cursor, &info);) {
        uint32_t *key =
            is_opener(self, info.name) ? NULL : koma_array_push(self->allocator, &self->openers);
        if (key) *key = koma_name_key(info.name);
    }
}

const char *koma_reload_opening_task(reloader *self) {
    koma_task_info info;
    for (size_t cursor = 0; self->openers.count && next_plain(self, &cursor, &info);)
        if (is_opener(self, info.name)) return info.name;
    return NULL;
}

const char *koma_reload_suspended_task(reloader *self) {
    const char *name = NULL;
    for (size_t i = 0; !name && has_tasks(self) && i < self->group.count; i++)
        name = koma_tasks_suspended(self->k, self->group.items[i]->name);
    return name;
}

void koma_reload_restart_tasks(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const reloader *self = user;
    for (size_t i = 0; has_tasks(self) && i < self->group.count; i++)
        koma_tasks_restart(k, self->group.items[i]->name);
}

size_t koma_reload_note_lingering(reloader *self) {
    koma_task_info info;
    self->lingering.count = 0;
    for (size_t cursor = 0; next_plain(self, &cursor, &info);) {
        koma_id *id = koma_array_push(self->allocator, &self->lingering);
        if (id) *id = info.id;
    }
    self->lingering_until =
        koma_tick_number(self->k) + koma_ticks_from_ms(self->k, (uint32_t)self->patience * 1000);
    return self->lingering.count;
}

const char *koma_reload_overdue_task(reloader *self) {
    if (!self->lingering.count || koma_tick_number(self->k) < self->lingering_until) return NULL;
    koma_task_info info;
    while (has_tasks(self) && self->lingering.count) {
        koma_id id = self->lingering.items[--self->lingering.count];
        if (koma_task_alive(self->k, id) && koma_task_inspect(self->k, id, &info)) return info.name;
    }
    return NULL;
}

const char *koma_reload_crashed_task(reloader *self, const char **plugin) {
    koma_task_info info;
    if (!has_tasks(self) || !koma_tasks_recover(self->k, &info)) return NULL;
    *plugin = info.plugin;
    return info.name;
}
