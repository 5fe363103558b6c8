// Catching a crash in any hook, command or start. From then until it is dealt with, the game is not
// called. After a crash in a tick nothing is, so that a torn state is neither logged nor saved.
#include "internal.h"

#include <koma/task.h>

#include <limits.h>
#include <string.h>

typedef struct {
    koma_engine *k;
    koma_call *call;
} guarded;

static void proceed(void *user) {
    const guarded *job = user;
    koma_call_proceed(job->k, job->call);
}

static bool is_ours(const koma_call *call) { return strcmp(call->plugin, "reload") == 0; }

static bool is_the_engines(const char *plugin) {
    return koma_builtin_find(plugin) || strcmp(plugin, "koma") == 0;
}

// A plugin whose start has crashed is stopped next, and the others must still let go of it.
static bool is_held_back(const reloader *self, const koma_call *call) {
    if (is_ours(call) || strcmp(call->hook, "stop") == 0 || strcmp(call->hook, KOMA_ON_UNLOAD) == 0)
        return false;
    return (self->crash.pending && self->crash.in_tick) || !is_the_engines(call->plugin);
}

static void set_pending(reloader *self, const char *plugin) {
    self->crash.pending = true;
    self->crash.in_tick = koma_world_now(self->k) == KOMA_SIM;
    self->crash.in_engine = is_the_engines(plugin);
}

static void note_crash(reloader *self, const koma_call *call, const char *cause) {
    const char *plugin = call->plugin, *task = NULL;
    // A hook that a task ran has caught its own crash, and that task is still running.
    if (strcmp(plugin, "task") == 0) task = koma_reload_crashed_task(self, &plugin);
    if (self->crash.pending) return;
    bool is_start = strcmp(call->hook, "start") == 0;
    bool is_hook =
        !is_start && strcmp(call->hook, "stop") != 0 && strcmp(call->hook, "command") != 0;
    koma_error *reason = &self->crash.reason;
    if (task)
        koma_error_set(reason, "its task %s", task);
    else
        koma_error_set(reason, is_hook ? "its %s hook" : "its %s", call->hook);
    koma_error_set(reason, "%s crashed in %s at tick %llu: %s", plugin, reason->message,
                   (unsigned long long)koma_tick_number(self->k), cause);
    // Outside a reload, a start that fails is undone by whoever asked for it.
    if (is_start) koma_fail(self->k, "it crashed: %s", cause);
    if (!is_start || self->swapping) set_pending(self, plugin);
    self->crash.has_trace = true;
}

static void on_task_fault(koma_engine *k, void *user, void *arg) {
    (void)k;
    reloader *self = user;
    koma_task_fault *fault = arg;
    fault->handled = true;
    if (self->crash.pending) return;
    koma_error_set(&self->crash.reason, "%s", fault->message);
    set_pending(self, "");
    self->crash.has_trace = false;
}

// This may be on a task's small stack, so the message lives elsewhere.
static void on_call(koma_engine *k, void *user, void *arg) {
    reloader *self = user;
    koma_call *call = arg;
    if ((self->crash.pending || self->halted) && is_held_back(self, call)) return;
    if (!koma_guard_call(proceed, &(guarded){k, call}, &self->crash.cause))
        note_crash(self, call, self->crash.cause.message);
}

void koma_reload_guard(reloader *self) {
    if (self->guard) return;
    self->guard = koma_guard_open(self->allocator);
    if (!self->guard) return;
    koma_hook_add(self->k, KOMA_ON_TASK_FAULT, on_task_fault, self, 0);
    // Innermost, so that no other wrapper is jumped over.
    koma_hook_add(self->k, KOMA_ON_CALL, on_call, self, INT_MAX);
}

void koma_reload_unguard(reloader *self) {
    koma_hook_remove(self->k, KOMA_ON_CALL, on_call, self);
    koma_guard_close(self->guard, self->allocator);
    self->guard = NULL;
}
