// The transaction: keep or re-run, and the ways back when either goes wrong.
#include "internal.h"

#include <koma/assets.h>
#include <koma/loop.h>
#include <koma/setting.h>

#include <string.h>

static void pause_game(reloader *self, bool paused) {
    bool is_paused = *koma_setting_find(self->k, "loop.paused")->boolean;
    if (paused ? !is_paused : self->paused_by_us && is_paused)
        koma_setting_set(self->k, "loop.paused", paused ? "true" : "false");
    self->paused_by_us = paused && (self->paused_by_us || !is_paused);
}

// With no window, nobody is there to unpause, and a run that counts its ticks would never end.
static bool is_attended(reloader *self) {
    return !koma_plugin_find(self->k, "headless") ||
           *koma_setting_find(self->k, "loop.ticks")->count == UINT64_MAX;
}

static void halt(reloader *self, const char *reason) {
    self->halted = true;
    self->previous.valid = self->crash.pending = false;
    if (!is_attended(self)) {
        koma_fail(self->k, "%s", reason);
        return;
    }
    pause_game(self, true);
    koma_reload_report(self, KOMA_RELOAD_HALTED, "%s. The game waits for new code", reason);
}

static bool put_back(reloader *self, const checkpoint *point) {
    koma_error error;
    self->crash.pending = self->halted = false;
    self->lingering.count = 0;
    return point->valid && koma_reload_list_set(self, &self->group, &point->plugins) &&
           koma_reload_restart(self) && koma_checkpoint_apply(self, point, &error) &&
           (!point->log.data || koma_replay_resume(self->k, &point->log)) && !self->crash.pending;
}

// `reason` must not be the crash's own, which putting back may overwrite.
static void roll_back(reloader *self, const checkpoint *point, const char *reason, bool crashed) {
    if (!put_back(self, point)) {
        self->crash.pending = false;
        // A re-run that broke off has left only part of the input in the log.
        if (point == &self->next && point->log.data) koma_replay_resume(self->k, &point->log);
        halt(self, reason);
    } else if (crashed) {
        if (is_attended(self)) pause_game(self, true);
        koma_reload_report(self, KOMA_RELOAD_ROLLED_BACK, "%s. The old code is back%s", reason,
                           self->paused_by_us ? ", and paused" : "");
    } else {
        koma_reload_report(self, KOMA_RELOAD_REFUSED, "%s. The old code goes on", reason);
    }
}

static koma_error crash_reason(reloader *self) {
    koma_error reason = self->crash.reason;
    koma_path line = self->crash.has_trace ? koma_reload_crash_line(self) : (koma_path){""};
    if (line.text[0]) koma_error_set(&reason, "%s: %s", line.text, reason.message);
    return reason;
}

void koma_reload_recover(reloader *self) {
    koma_error reason = crash_reason(self);
    self->crash.pending = false;
    if (self->halted && self->crash.in_engine) {
        koma_fail(self->k, "%s", reason.message);
        return;
    }
    self->swapping = true;
    if (!self->previous.valid) koma_reload_find_group(self);
    roll_back(self, &self->previous, reason.message, true);
    self->previous.valid = self->swapping = false;
}

bool koma_reload_go_back(reloader *self) {
    if (!self->previous.valid) return koma_refuse(self->k, "there is no reload to undo");
    self->swapping = true;
    bool ok = put_back(self, &self->previous);
    self->previous.valid = self->swapping = false;
    if (ok) return koma_reload_report(self, KOMA_RELOAD_UNDONE, "Back to before the last reload");
    halt(self,
         koma_path_format("The old code cannot be put back: %s", koma_last_error(self->k)).text);
    return false;
}

// For a group that has just restarted. If it fails, `why` has the reason to re-run instead.
static bool keep(reloader *self, koma_reload_way way, koma_error *why) {
    const checkpoint *before = &self->next;
    bool cares = way == KOMA_RELOAD_AUTO && before->log.data;
    if (cares && self->opening != before->opening)
        return koma_error_set(why, "the start now makes other tasks or actors");
    if (!koma_checkpoint_apply(self, before, why)) return false;

    const char *task = koma_reload_suspended_task(self);
    if (task && koma_reload_shape(self) != before->shape)
        return koma_error_set(why, "the state's layout changed under the task %s", task);
    task = cares ? koma_reload_opening_task(self) : NULL;
    if (task)
        return koma_error_set(why, "the task %s runs from the start and is not durable", task);
    koma_hook_run_as_start(self->k, KOMA_ON_KEPT, NULL);
    return true;
}

static bool report_kept(reloader *self, const char *name, koma_reload_way way) {
    char tasks[64] = "";
    size_t count = koma_reload_note_lingering(self);
    if (count)
        snprintf(tasks, sizeof tasks, "; %zu %s on the old code", count,
                 count == 1 ? "task finishes" : "tasks finish");
    if (way == KOMA_RELOAD_KEEP || !self->next.log.data) self->lingering.count = 0;
    if (self->next.log.data)
        koma_replay_mark(self->k, koma_path_format("%s was reloaded", name).text);
    return koma_reload_report(self, KOMA_RELOAD_KEPT, "Reloaded %s: kept the state%s", name, tasks);
}

static bool restart(koma_engine *k, void *self) {
    (void)k;
    return koma_reload_restart(self);
}

static koma_path verdict(const koma_rerun *result, const koma_recording *log) {
    if (!result->differs) return koma_path_format("Nothing differs");
    if (!result->tick) return koma_path_format("It differs from the start");
    return koma_path_format("It first differs %s tick %llu", log->check_ticks == 1 ? "in" : "by",
                            (unsigned long long)result->tick - 1);
}

static bool rerun(reloader *self, const char *name, const char *why) {
    const koma_recording *log = &self->next.log;
    koma_path cause = koma_path_format("%s%s", *why ? ", because " : "", why);
    self->lingering.count = 0;
    if (!log->data)
        return koma_reload_restart(self) &&
               koma_reload_report(self, KOMA_RELOAD_RERAN,
                                  "Reloaded %s: started afresh%s. No input is logged to re-run",
                                  name, cause.text);
    koma_rerun result;
    if (!koma_replay_rerun(self->k, log, restart, self, &result) || self->crash.pending)
        return false;
    return koma_reload_report(self, KOMA_RELOAD_RERAN, "Reloaded %s: re-ran %llu tick%s%s. %s",
                              name, (unsigned long long)result.ticks, result.ticks == 1 ? "" : "s",
                              cause.text, verdict(&result, log).text);
}

static bool go_forward(reloader *self, const char *name, koma_reload_way way, const char *reason) {
    koma_error why;
    koma_error_set(&why, "%s", self->halted ? "the game had stopped" : reason ? reason : "");
    self->halted = false;
    if (why.message[0] || way == KOMA_RELOAD_RERUN) return rerun(self, name, why.message);
    if (!koma_reload_restart(self)) return false;
    bool kept = keep(self, way, &why);
    if (self->crash.pending) return false;
    return kept ? report_kept(self, name, way) : rerun(self, name, why.message);
}

static bool find_place(reloader *self, const koma_plugin *plugin, size_t *index) {
    const char *name = plugin->name ? plugin->name : "";
    for (*index = 0; *index < self->group.count; ++*index)
        if (strcmp(self->group.items[*index]->name, name) == 0) return true;
    return koma_reload_report(
        self, KOMA_RELOAD_REFUSED,
        koma_builtin_find(name)
            ? "%s stands in for a built-in plugin: run the game again"
            : "No plugin called \"%s\" is on: to rename one, run the game again",
        name);
}

static bool transact(reloader *self, const koma_plugin *plugin, koma_reload_way way,
                     const char *why) {
    koma_engine *k = self->k;
    size_t index = 0;
    if (!self->halted && !koma_reload_find_group(self)) return false;
    if (plugin && !find_place(self, plugin, &index)) return false;
    if (!koma_checkpoint_take(self, &self->next))
        return koma_reload_report(self, KOMA_RELOAD_REFUSED, "Cannot reload: %s",
                                  koma_last_error(k));
    if (plugin) self->group.items[index] = plugin;
    koma_path name = koma_path_format("%s", plugin ? plugin->name : koma_game_name(k));

    if (go_forward(self, name.text, way, why)) {
        checkpoint spare = self->previous;
        self->previous = self->next;
        self->next = spare;
        pause_game(self, false);
        return true;
    }
    bool crashed = self->crash.pending;
    koma_path reason =
        koma_path_format("%s", crashed ? crash_reason(self).message : koma_last_error(k));
    if (koma_running(k)) roll_back(self, &self->next, reason.text, crashed);
    self->previous.valid = false;
    return false;
}

bool koma_reload_swap(reloader *self, const koma_plugin *plugin, koma_reload_way way,
                      const char *why) {
    const koma_plugin *caller = koma_plugin_find(self->k, koma_plugin_current(self->k));
    if (self->swapping || (caller && koma_reload_is_restarted(caller)))
        return koma_refuse(self->k, "%s cannot reload from inside its own code: run the command",
                           koma_plugin_current(self->k));
    if (self->crash.pending) koma_reload_recover(self);
    koma_reload_guard(self);
    // Only the checkpoint that is about to be replaced could still use them.
    koma_plugin_free_spares(self->k);
    self->swapping = true;
    bool ok = transact(self, plugin, way, why);
    self->swapping = false;
    return ok;
}
