// Following sources, libraries and assets. Another thread looks at the sources and another process
// builds them, so a frame pays for one look at each library, and now and then at the assets.
#include "internal.h"

#include <koma/assets.h>

#include <string.h>

#define SCAN_PERIOD_NS (100 * KOMA_MS)
// A library that someone else is writing must stand still for this long.
#define SETTLE_NS (2 * KOMA_MS)

static void finish_scan(watcher *watch) {
    if (!watch->scanning) return;
    koma_thread_join(&watch->scanner);
    watch->scanning = false;
    for (size_t i = 0; i < watch->files.count; i++) {
        watched *file = &watch->files.items[i];
        // The first look builds too, for what was saved before it.
        file->stale = file->stale || file->scanned != file->built;
        file->built = file->scanned;
    }
}

static void scan_all(void *user) {
    const watcher *watch = user;
    for (size_t i = 0; i < watch->files.count; i++) {
        watched *file = &watch->files.items[i];
        if (file->origin.build.sources.text[0])
            file->scanned = koma_reload_scan(file->origin.build.sources.text);
    }
}

bool koma_reload_watch(koma_engine *k, const koma_origin *origin) {
    reloader *self = koma_reload_enter(k, __func__);
    if (!self) return false;
    watcher *watch = &self->watcher;
    finish_scan(watch);
    for (size_t i = 0; i < watch->files.count; i++)
        if (strcmp(watch->files.items[i].origin.file.text, origin->file.text) == 0) return true;
    watched *file = koma_array_push(self->allocator, &watch->files);
    if (file) *file = (watched){.origin = *origin, .seen = origin->loaded};
    return file || koma_refuse(k, "out of memory");
}

static bool is_same(koma_file_info a, koma_file_info b) {
    return a.size == b.size && a.modified_ns == b.modified_ns;
}

// A plugin that is switched off is left alone, and loaded once it is on again.
static bool is_on(const reloader *self, const watched *file) {
    const koma_plugin *plugin = file->origin.plugin;
    return self->halted || !plugin || koma_plugin_find(self->k, plugin->name);
}

static bool load_if_changed(reloader *self, watched *file) {
    koma_file_info now = koma_file_stat(file->origin.file.text);
    if (!now.exists || is_same(now, file->origin.loaded) || !is_on(self, file)) return false;
    file->origin.loaded = file->seen = now;
    koma_reload_load(self, file->origin.file.text, (koma_reload_way)self->way,
                     &file->origin.plugin);
    return true;
}

static void look_at_library(reloader *self, watched *file, int64_t now_ns) {
    koma_file_info now = koma_file_stat(file->origin.file.text);
    if (!is_same(now, file->seen)) {
        file->seen = now;
        file->seen_ns = now_ns;
    } else if (!is_same(now, file->origin.loaded) && now_ns - file->seen_ns >= SETTLE_NS) {
        load_if_changed(self, file);
    }
}

static void finish_build(reloader *self) {
    watcher *watch = &self->watcher;
    watched *file = &watch->files.items[watch->building - 1];
    const char *messages = koma_build_messages(&watch->build);
    watch->building = 0;
    if (!watch->build.ok) {
        koma_reload_report(self, KOMA_RELOAD_REFUSED, "%s. The %s",
                           *messages ? "The build failed" : watch->build.error.message,
                           self->halted ? "game waits for new code" : "old code goes on");
    } else if (!load_if_changed(self, file) && self->notice.details[0]) {
        koma_reload_hide(self);
    }
    koma_reload_report_details(self, messages, watch->build.ok ? KOMA_LOG_WARNING : KOMA_LOG_ERROR);
}

static void start_build(reloader *self) {
    watcher *watch = &self->watcher;
    for (size_t i = 0; !watch->building && i < watch->files.count; i++) {
        watched *file = &watch->files.items[i];
        if (!file->stale) continue;
        file->stale = false;
        watch->building = i + 1;
        watch->building_since_ns = koma_now_ns(self->k);
        watch->build.process.allocator = self->allocator;
        watch->build.process.background = true;
        koma_build_start(&watch->build, &file->origin.build);
    }
}

static void show_asset_error(koma_engine *k, void *self, void *arg) {
    (void)k;
    const koma_log_line *line = arg;
    if (line->level != KOMA_LOG_INFO) koma_reload_show(self, true, line->text);
}

static void show_asset(koma_engine *k, void *self, void *name) {
    (void)k;
    const notice *shown = &((reloader *)self)->notice;
    // The errors of a build or a crash are still true.
    if (shown->shown && shown->urgent && !shown->is_asset) return;
    koma_reload_show(self, false, koma_path_format("Reloaded %s", (const char *)name).text);
}

// Comes after the asset's readers, one of which may have refused it.
static void log_asset(koma_engine *k, void *self, void *name) {
    const notice *shown = &((reloader *)self)->notice;
    if (!(shown->urgent && shown->is_asset))
        koma_log(k, KOMA_LOG_INFO, "Reloaded %s", (const char *)name);
}

static void poll_assets(reloader *self) {
    koma_hook_add(self->k, KOMA_ON_ASSET_CHANGED, show_asset, self, INT32_MIN);
    koma_hook_add(self->k, KOMA_ON_ASSET_CHANGED, log_asset, self, INT32_MAX);
    koma_hook_add(self->k, KOMA_ON_LOG, show_asset_error, self, 0);
    koma_assets_poll(self->k);
    koma_hook_remove(self->k, KOMA_ON_LOG, show_asset_error, self);
    koma_hook_remove(self->k, KOMA_ON_ASSET_CHANGED, log_asset, self);
    koma_hook_remove(self->k, KOMA_ON_ASSET_CHANGED, show_asset, self);
}

void koma_reload_watch_step(reloader *self) {
    watcher *watch = &self->watcher;
    if (watch->scanning && !koma_thread_busy(&watch->scanner)) finish_scan(watch);
    if (!watch->scanning) start_build(self);
    if (watch->building && !koma_build_poll(&watch->build, false)) finish_build(self);
    if (!self->watching) return;

    int64_t now_ns = koma_now_ns(self->k);
    for (size_t i = 0; i < watch->files.count; i++)
        if (i + 1 != watch->building) look_at_library(self, &watch->files.items[i], now_ns);
    if (now_ns < watch->scan_due_ns || watch->scanning) return;
    watch->scan_due_ns = now_ns + SCAN_PERIOD_NS;
    poll_assets(self);
    for (size_t i = 0; i < watch->files.count; i++)
        watch->scanning = watch->scanning || watch->files.items[i].origin.build.sources.text[0];
    if (watch->scanning) koma_thread_start(&watch->scanner, scan_all, watch);
}

bool koma_reload_watch_all(reloader *self) {
    watcher *watch = &self->watcher;
    bool any = false;
    poll_assets(self);
    for (size_t i = 0; i < watch->files.count; i++) {
        watched *file = &watch->files.items[i];
        file->stale = file->origin.build.sources.text[0];
        any = file->stale || load_if_changed(self, file) || any;
    }
    return any;
}

koma_path koma_reload_crash_line(reloader *self) {
    koma_path line = {""};
    for (size_t i = 0, offset; !line.text[0] && i < self->watcher.files.count; i++) {
        const koma_origin *origin = &self->watcher.files.items[i].origin;
        if (!is_same(koma_file_stat(origin->file.text), origin->loaded) ||
            !koma_guard_locate(origin->plugin, &offset))
            continue;
        koma_process process = {.allocator = self->allocator};
        koma_path address = koma_path_format("%zx", offset);
        if (koma_process_start(&process,
                               KOMA_NAMES("addr2line", "-s", "-e", origin->file.text, address.text),
                               NULL))
            koma_process_poll(&process, true);
        const char *text = koma_process_output(&process);
        if (process.status == 0 && !strchr(text, '?'))
            line = koma_path_format("%.*s", (int)strcspn(text, "(\n") - (strchr(text, '(') != NULL),
                                    text);
        koma_process_close(&process);
    }
    return line;
}

void koma_reload_watch_stop(reloader *self) {
    koma_thread_join(&self->watcher.scanner);
    koma_build_close(&self->watcher.build);
    koma_free(self->allocator, self->watcher.files.items);
}
