// What only a hosted target has: saves, spare time, the overlay's list and the watchdog.
#include "system.h"

#include <koma/setting.h>
#include <koma/stats.h>

enum { LOOKS = 4 }; // in `task.stall_ms`

// On the watchdog's thread. It calls the engine only once the engine's own thread has long been
// stuck in one task, and nothing else could tell the user.
static void look(void *user) {
    task_plugin *self = user;
    task_system *system = self->system;
    const koma_task *t = &self->simulation;
    const uint32_t *turn = __atomic_load_n(&t->turn, __ATOMIC_RELAXED);
    const koma_task *background = __atomic_load_n(&self->background, __ATOMIC_RELAXED);
    if (!turn && background) turn = __atomic_load_n(&(t = background)->turn, __ATOMIC_RELAXED);
    uint32_t rounds = __atomic_load_n(&t->rounds, __ATOMIC_RELAXED);
    bool stuck = turn && turn == system->turn && rounds == system->rounds;
    system->turn = turn;
    system->rounds = rounds;
    system->looks = stuck ? system->looks + 1 : 0;
    if (system->looks != LOOKS) return;
    const task_record *record = &t->records[t->order[*turn]];
    if (record->name)
        koma_log(t->k, KOMA_LOG_ERROR, "the task %s of %s has run for %d ms without a wait",
                 record->name, record->plugin, (int)system->stall_ms);
}

void koma_tasks_watch(task_plugin *self) {
    koma_engine *k = self->simulation.k;
    task_system *system = self->system;
    const koma_plugin *plugin;
    for (size_t i = 0; system->stall_ms && !system->watchdog && (plugin = koma_plugin_at(k, i));
         i++)
        if (plugin->flags & KOMA_PLUGIN_DEVELOPMENT)
            system->watchdog =
                koma_watchdog_start(koma_engine_allocator(k),
                                    (uint32_t)(system->stall_ms + LOOKS - 1) / LOOKS, look, self);
}

static void on_stats(koma_engine *k, void *user, void *arg) {
    const task_plugin *self = user;
    koma_stats_page *page = arg;
    size_t count = koma_task_count(k) + (self->background ? self->background->ledger->live : 0);
    bool room = count && page->line(page, "%zu tasks", count);
    koma_task_info info;
    for (size_t cursor = 0; room && koma_task_inspect(k, koma_task_next(k, &cursor), &info);)
        room = page->line(page, " %-12s %5zu B of %zu KB  %s%s", info.name, info.stack_used,
                          info.stack_size >> 10, info.paused ? "paused: " : "", info.waiting);
}

void koma_tasks_system_start(koma_engine *k, task_plugin *self) {
    self->limit = 16384;
    self->stack_size = 64 << 10;
    self->on_valgrind = RUNNING_ON_VALGRIND;
    self->system = koma_alloc(koma_engine_allocator(k), 1, sizeof *self->system);
    if (!self->system) {
        koma_refuse(k, "out of memory");
        return;
    }
    self->system->stall_ms = 2000;
    koma_setting_add(k, &(koma_setting){"task.stall_ms",
                                        "In development, names a task that runs this long; 0 never",
                                        .integer = &self->system->stall_ms, .max = 3600000});
    koma_hook_add(k, KOMA_ON_STATS, on_stats, self, 0);
    koma_hook_add(k, KOMA_ON_IDLE, koma_background_on_idle, self, KOMA_TASK_HOOK_PRIORITY);
    koma_durable_install(k, self);
}

void koma_tasks_system_stop(koma_engine *k, task_plugin *self) {
    if (!self->system) return;
    koma_watchdog_stop(koma_engine_allocator(k), self->system->watchdog);
    koma_trap_stop(&self->system->trap);
    koma_free(koma_engine_allocator(k), self->system);
}
