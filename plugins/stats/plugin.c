// Joins the hooks that the settings call for, and no others.
#include "internal.h"

#include <koma/command.h>
#include <koma/plugin.h>
#include <koma/setting.h>

#include <string.h>

// Outside other wrappers and overlays, so that it times them and is drawn over them.
enum { FIRST = -1000, LAST = 1000 };

typedef struct {
    koma_path file, trace_file;
    bool summary, shown, profile;

    bool changed, recording, profiling, finished;
    recorder *recorder;
    overlay *overlay;
    trace *trace;
} stats;

static void on_call(koma_engine *k, void *user, void *arg) {
    stats *self = user;
    int64_t times_ns[2];
    size_t number = koma_stats_time_call(k, self->recorder, arg, times_ns);
    if (self->trace) koma_stats_trace_call(self->trace, number, times_ns);
}

static void on_frame(koma_engine *k, void *user, void *arg) {
    stats *self = user;
    bool was_late = koma_stats_record_step(k, self->recorder, arg, self->profiling);
    if (self->trace) koma_stats_trace_step(k, self->trace, self->recorder, arg, was_late);
    if (self->overlay) koma_redraw(k);
}

static void on_overlay(koma_engine *k, void *user, void *arg) {
    (void)arg;
    stats *self = user;
    if (koma_plugin_find(k, "draw")) koma_stats_overlay_draw(k, self->overlay, self->recorder);
}

// Adds or removes a function, and returns whether it is on now.
static bool join(koma_engine *k, stats *self, const char *hook, koma_hook_fn fn, bool wanted) {
    koma_hook_remove(k, hook, fn, self);
    return wanted && koma_hook_add(k, hook, fn, self, fn == on_call ? FIRST : LAST);
}

static void *allocate(koma_engine *k, size_t size) {
    void *memory = koma_alloc(koma_engine_allocator(k), 1, size);
    if (!memory) koma_refuse(k, "stats: out of memory");
    return memory;
}

static void close_trace(koma_engine *k, stats *self) {
    trace *open = self->trace;
    self->trace = NULL;
    koma_error error;
    if (!koma_stats_trace_close(k, open, &error)) koma_fail(k, "%s", error.message);
}

static void arrange_trace(koma_engine *k, stats *self) {
    const char *path = self->trace_file.text;
    if (self->trace && strcmp(self->trace->path.text, path) != 0) close_trace(k, self);
    if (self->trace || !path[0] || self->finished) return;
    self->trace = koma_stats_trace_open(k, path);
    if (!self->trace) self->trace_file.text[0] = '\0';
}

static void arrange_overlay(koma_engine *k, stats *self) {
    if (self->shown == (self->overlay != NULL)) return;
    koma_free(koma_engine_allocator(k), self->overlay);
    self->overlay = self->shown ? allocate(k, koma_stats_overlay_size()) : NULL;
    join(k, self, KOMA_ON_OVERLAY, on_overlay, self->overlay);
    koma_redraw(k);
}

// A setting changes on behalf of whoever set it, so the hooks are arranged here instead.
static void arrange(koma_engine *k, void *user, void *arg) {
    (void)arg;
    stats *self = user;
    if (!self->changed) return;
    self->changed = false;
    bool wanted = self->shown || self->summary || self->file.text[0] || self->trace_file.text[0];
    if (wanted && !self->recording) {
        koma_free(koma_engine_allocator(k), self->recorder);
        self->recorder = allocate(k, sizeof *self->recorder);
        if (self->recorder) koma_stats_recorder_start(self->recorder);
    }
    if (!self->recorder) return;
    arrange_trace(k, self);
    arrange_overlay(k, self);
    self->recording = join(k, self, KOMA_ON_FRAME, on_frame, wanted);
    self->profiling =
        join(k, self, KOMA_ON_CALL, on_call, wanted && (self->profile || self->trace));
}

// A report that has nowhere to go is better refused before the run than after it.
static void on_ready(koma_engine *k, void *user, void *arg) {
    stats *self = user;
    koma_error error;
    if (self->file.text[0] && !koma_file_check_place(self->file.text, &error))
        koma_refuse(k, "%s", error.message);
    else
        arrange(k, self, arg);
}

static void on_finish(koma_engine *k, void *user, void *arg) {
    stats *self = user;
    arrange(k, self, arg);
    self->finished = true;
    close_trace(k, self);
    if (!self->recorder) return;
    if (self->summary) koma_stats_log_summary(k, self->recorder);
    koma_error error;
    if (self->file.text[0] && !koma_stats_save(k, self->recorder, self->file.text, &error))
        koma_fail(k, "%s", error.message);
}

static void on_change(koma_engine *k, void *user) {
    (void)k;
    ((stats *)user)->changed = true;
}

static bool toggle(koma_engine *k, void *user, const char *text) {
    const stats *self = user;
    return koma_setting_set(k, "stats.overlay", text[0] ? text : self->shown ? "off" : "on");
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    stats *self = data;
    self->profile = self->changed = true;
    koma_setting settings[] = {
        {"stats.overlay", "Shows the frame statistics", .boolean = &self->shown},
        {"stats.summary", "Logs the frame statistics at the end", .boolean = &self->summary},
        {"stats.profile", "Times each plugin's hooks, while measuring", .boolean = &self->profile},
        {"stats.file", "Saves the frame statistics here, as JSON", .text = self->file.text,
         .text_size = sizeof self->file},
        {"stats.trace", "Saves a trace here, for Perfetto", .text = self->trace_file.text,
         .text_size = sizeof self->trace_file},
    };
    for (size_t i = 0; i < KOMA_COUNT(settings); i++) {
        settings[i].changed = on_change;
        settings[i].user = self;
        koma_setting_add(k, &settings[i]);
    }
    koma_command_add(
        k, &(koma_command){"stats", "Shows or hides the frame statistics", "F3", toggle, self});
    koma_hook_add(k, KOMA_ON_READY, on_ready, self, LAST);
    koma_hook_add(k, KOMA_ON_POLL, arrange, self, LAST);
    koma_hook_add(k, KOMA_ON_FINISH, on_finish, self, LAST);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    stats *self = data;
    koma_hook_remove(k, KOMA_ON_CALL, on_call, self);
    close_trace(k, self);
    koma_free(koma_engine_allocator(k), self->overlay);
    koma_free(koma_engine_allocator(k), self->recorder);
}

const koma_plugin *koma_stats_plugin(void) {
    static const char *const needs[] = {"?draw", NULL};
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "stats",
        .version = KOMA_VERSION,
        .summary = "Frame statistics: an overlay, a JSON report and a trace",
        .needs = needs,
        .data_size = sizeof(stats),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
