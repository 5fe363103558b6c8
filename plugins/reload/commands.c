// The commands. Those that restart the game wait for the next step, since the game may run them.
#include "internal.h"

#include <koma/command.h>
#include <koma/setting.h>

#include <string.h>

static bool run_reload(koma_engine *k, void *self, const char *text) {
    (void)k, (void)text;
    ((reloader *)self)->requested = REQUEST_RELOAD;
    return true;
}

static bool run_rerun(koma_engine *k, void *self, const char *text) {
    (void)k, (void)text;
    ((reloader *)self)->requested = REQUEST_RERUN;
    return true;
}

static bool run_undo(koma_engine *k, void *self, const char *text) {
    (void)k, (void)text;
    ((reloader *)self)->requested = REQUEST_UNDO;
    return true;
}

static void log_plugin(koma_engine *k, const koma_plugin *plugin, const char *state) {
    koma_log(k, KOMA_LOG_INFO, "%-12s %-4s %s", plugin->name, state,
             plugin->summary ? plugin->summary : "");
}

static void list_plugins(reloader *self) {
    const koma_plugin *plugin;
    for (size_t i = 0; (plugin = koma_plugin_at(self->k, i)); i++)
        log_plugin(self->k, plugin, "on");
    for (size_t i = 0; (plugin = koma_builtin_at(i)); i++)
        if (!koma_plugin_find(self->k, plugin->name)) log_plugin(self->k, plugin, "off");
    for (size_t i = 0; i < self->switched.count; i++)
        log_plugin(self->k, self->switched.items[i], "off");
}

static bool refuse_unknown(reloader *self, const char *name) {
    koma_guess guess = {.typo = name};
    const koma_plugin *plugin;
    for (size_t i = 0; (plugin = koma_plugin_at(self->k, i)); i++)
        koma_guess_consider(&guess, plugin->name);
    for (size_t i = 0; (plugin = koma_builtin_at(i)); i++)
        koma_guess_consider(&guess, plugin->name);
    for (size_t i = 0; i < self->switched.count; i++)
        koma_guess_consider(&guess, self->switched.items[i]->name);
    return koma_refuse_unknown(self->k, "plugin", &guess);
}

static bool switch_off(reloader *self, const char *name) {
    const koma_plugin *plugin = koma_plugin_find(self->k, name);
    if (!plugin) return refuse_unknown(self, name);
    if (!koma_array_reserve(self->allocator, &self->switched, 1u))
        return koma_refuse(self->k, "out of memory");
    if (!koma_plugin_stop(self->k, name)) return false;
    if (koma_builtin_find(name) != plugin) self->switched.items[self->switched.count++] = plugin;
    return true;
}

static bool load_and_start(reloader *self, const char *name) {
    koma_origin origin;
    koma_error error;
    if (!koma_origin_find(&origin, name, &error))
        return strpbrk(name, "./\\") ? koma_refuse(self->k, "%s", error.message)
                                     : refuse_unknown(self, name);
    if (!origin.loaded.exists)
        return koma_refuse(self->k, "%s is not built yet: start the game --with it", name);
    origin.plugin = koma_reload_open(self, origin.file.text, &error);
    if (!origin.plugin) return koma_refuse(self->k, "%s", error.message);
    return koma_plugin_start(self->k, origin.plugin) && koma_reload_watch(self->k, &origin);
}

static bool switch_on(reloader *self, const char *name) {
    if (koma_plugin_find(self->k, name)) return true;
    for (size_t i = 0; i < self->switched.count; i++) {
        if (strcmp(self->switched.items[i]->name, name) != 0) continue;
        if (!koma_plugin_start(self->k, self->switched.items[i])) return false;
        self->switched.items[i] = self->switched.items[--self->switched.count];
        return true;
    }
    const koma_plugin *builtin = koma_builtin_find(name);
    return builtin ? koma_plugin_start(self->k, builtin) : load_and_start(self, name);
}

static bool run_plugin(koma_engine *k, void *self, const char *text) {
    size_t length = strcspn(text, " \t");
    const char *name = text + length + strspn(text + length, " \t");
    bool on = length == 2 && strncmp(text, "on", 2) == 0;
    if (!*text) {
        list_plugins(self);
        return true;
    }
    if (!*name || !(on || (length == 3 && strncmp(text, "off", 3) == 0)))
        return koma_refuse(k, "plugin takes: on NAME, on FILE or off NAME");
    if (!(on ? switch_on(self, name) : switch_off(self, name))) return false;
    koma_log(k, KOMA_LOG_INFO, "%s is %s", name, on ? "on" : "off");
    return true;
}

void koma_reload_commands_start(reloader *self) {
    const koma_command commands[] = {
        {"reload", "Builds the game and its add-ons, and loads what has changed", NULL, run_reload,
         self},
        {"rerun", "Starts the game again, and runs all the input so far", "F9", run_rerun, self},
        {"undo", "Goes back to before the last reload or re-run", "Shift+F9", run_undo, self},
        {"plugin", "[on|off NAME] Lists the plugins, or switches one; NAME may be a file", NULL,
         run_plugin, self},
    };
    for (size_t i = 0; i < KOMA_COUNT(commands); i++) koma_command_add(self->k, &commands[i]);
}
