// Reading the two files, and applying what they say. A mistake in the project's settings stops the
// game. One in the player's file is a warning, so that it can never lock them out.
#include "internal.h"

#include <koma/assets.h>
#include <koma/command.h>
#include <koma/input.h>

#include <limits.h>
#include <string.h>
#include <strings.h>

bool koma_config_check(koma_engine *k, const koma_setting *setting, const char *text,
                       koma_error *error) {
    void *spare =
        koma_alloc(koma_engine_allocator(k), 1, setting->text_size + 2 * sizeof(uint64_t));
    if (!spare) return koma_error_set(error, "out of memory");
    koma_setting trial = *setting;
    if (trial.boolean) trial.boolean = spare;
    if (trial.integer) trial.integer = spare;
    if (trial.count) trial.count = spare;
    if (trial.number) trial.number = spare;
    if (trial.rate) trial.rate = spare;
    if (trial.text) trial.text = spare;
    bool ok = koma_setting_parse(&trial, text, error);
    koma_free(koma_engine_allocator(k), spare);
    return ok;
}

bool koma_config_apply_key(koma_engine *k, const char *key, const char *line) {
    return koma_command_run(k, *line ? koma_path_format("bind %s %s", key, line).text
                                     : koma_path_format("unbind %s", key).text);
}

typedef struct {
    const koma_ini *ini;
    const char *path;
    koma_source source;
} config_file;

static config_file project_file(const config *self) {
    return (config_file){&self->project.ini, self->project.file.text, KOMA_FROM_PROJECT};
}

static config_file user_file(const config *self) {
    return (config_file){&self->user, self->user_file.text, KOMA_FROM_USER};
}

// The entry of `section` after `entry`, which is NULL at first.
static const koma_ini_entry *next_in(config_file file, const char *section,
                                     const koma_ini_entry *entry) {
    const koma_ini_entry *items = file.ini->entries.items;
    for (size_t i = entry ? (size_t)(entry - items) + 1 : 0; i < file.ini->entries.count; i++)
        if (strcmp(items[i].section, section) == 0) return &items[i];
    return NULL;
}

static void warn(koma_engine *k, config_file file, const koma_ini_entry *entry, const char *why) {
    koma_log(k, KOMA_LOG_WARNING, "%s:%d is ignored: %s", file.path, entry->line, why);
}

static void object(koma_engine *k, config_file file, const koma_ini_entry *entry, const char *why) {
    if (file.source == KOMA_FROM_PROJECT)
        koma_refuse(k, "%s:%d: %s", file.path, entry->line, why);
    else
        warn(k, file, entry, why);
}

static void offer(koma_engine *k, config_file file, const koma_setting *setting) {
    koma_error error;
    for (const koma_ini_entry *entry = NULL; (entry = next_in(file, "settings", entry));) {
        if (strcasecmp(entry->name, setting->name) != 0) continue;
        if (koma_config_check(k, setting, entry->value, &error))
            koma_setting_offer(k, setting->name, entry->value, file.source);
        else
            object(k, file, entry, error.message);
    }
}

static void offer_to_existing(koma_engine *k, config_file file) {
    const koma_setting *setting;
    for (size_t i = 0; file.ini->entries.count && (setting = koma_setting_at(k, i)); i++)
        offer(k, file, setting);
}

static void on_setting(koma_engine *k, void *self, void *setting) {
    offer(k, project_file(self), setting);
    offer(k, user_file(self), setting);
}

// Whether a setting's name begins with that of a plugin that is on, or a part of the engine.
static bool has_owner(koma_engine *k, const char *name) {
    size_t length = strcspn(name, ".");
    const koma_setting *setting;
    for (size_t i = 0; (setting = koma_setting_at(k, i)); i++)
        if (strncmp(setting->name, name, length + 1) == 0) return true;
    return false;
}

// A name may belong to a plugin that is off in this run. Then it is no mistake.
static void check_names(koma_engine *k, config_file file) {
    for (const koma_ini_entry *entry = NULL; (entry = next_in(file, "", entry));)
        if (file.source == KOMA_FROM_USER) warn(k, file, entry, "it belongs under [settings]");
    for (const koma_ini_entry *entry = NULL; (entry = next_in(file, "settings", entry));) {
        if (koma_setting_find(k, entry->name)) continue;
        koma_guess guess = {.typo = entry->name};
        const koma_setting *setting;
        for (size_t i = 0; (setting = koma_setting_at(k, i)); i++)
            koma_guess_consider(&guess, setting->name);
        if (guess.best && strcasecmp(guess.best, entry->name) == 0) continue;
        bool is_near = guess.best && guess.distance <= 2;
        if (!is_near && strchr(entry->name, '.') && !has_owner(k, entry->name)) continue;
        koma_error why;
        koma_error_set(&why, "no setting is called \"%s\"", entry->name);
        if (guess.best) koma_error_set(&why, "%s; did you mean \"%s\"?", why.message, guess.best);
        object(k, file, entry, why.message);
    }
}

static void bind_keys(koma_engine *k, config_file file) {
    if (!koma_plugin_find(k, "keys")) return;
    for (const koma_ini_entry *entry = NULL; (entry = next_in(file, "keys", entry));)
        if (!koma_config_apply_key(k, entry->name, entry->value))
            warn(k, file, entry, koma_last_error(k));
}

// The action that a line means. As with settings, letter case does not matter.
static const char *action_of(koma_engine *k, const koma_ini_entry *entry) {
    const char *action = koma_input_binding(k, entry->name).action, *each;
    for (size_t i = 0; !action && (each = koma_input_binding_at(k, i).action); i++)
        if (strcasecmp(each, entry->name) == 0) return each;
    return action;
}

static void bind_controls(koma_engine *k, config_file file) {
    if (!koma_plugin_find(k, "input")) return;
    for (const koma_ini_entry *entry = NULL; (entry = next_in(file, "controls", entry));) {
        const char *action = action_of(k, entry);
        const char *name = action ? action : entry->name;
        if (file.source == KOMA_FROM_USER && !action)
            warn(k, file, entry, "the game has no such action");
        else if (!(file.source == KOMA_FROM_USER ? koma_input_rebind
                                                 : koma_input_bind)(k, name, entry->value))
            warn(k, file, entry, koma_last_error(k));
    }
}

// Bindings wait for the first step, since a refusal before that would stop the engine. Until then,
// the project's actions only have to exist.
static void on_ready(koma_engine *k, void *self, void *arg) {
    (void)arg;
    check_names(k, project_file(self));
    check_names(k, user_file(self));
    if (!koma_plugin_find(k, "input")) return;
    for (const koma_ini_entry *entry = NULL;
         (entry = next_in(project_file(self), "controls", entry));)
        if (!action_of(k, entry)) koma_input_bind(k, entry->name, "");
}

// A game that has started again has bound its own controls again, which the project's outrank.
static void on_poll(koma_engine *k, void *user, void *arg) {
    (void)arg;
    config *self = user;
    koma_hook_remove(k, KOMA_ON_POLL, on_poll, self);
    bind_controls(k, project_file(self));
    if (self->bound) return;
    self->bound = true;
    bind_controls(k, user_file(self));
    bind_keys(k, project_file(self));
    bind_keys(k, user_file(self));
}

static void on_started(koma_engine *k, void *user, void *arg) {
    config *self = user;
    const koma_plugin *plugin = arg;
    if (strcmp(plugin->name, "keys") == 0 || strcmp(plugin->name, "input") == 0)
        self->bound = false;
    koma_hook_remove(k, KOMA_ON_POLL, on_poll, self);
    koma_hook_add(k, KOMA_ON_POLL, on_poll, self, INT_MIN);
}

static void read_user_file(koma_engine *k, config *self) {
    static const char *const sections[] = {"settings", "keys", "controls", NULL};
    // A scratch folder is new, and asking for it would make it.
    if (*koma_setting_find(k, "game.scratch")->boolean &&
        !*koma_setting_find(k, "game.user_folder")->text)
        return;
    koma_error error;
    if (!koma_user_path(k, KOMA_USER_FILE, &self->user_file, &error) ||
        !koma_ini_read(&self->user, koma_engine_allocator(k), self->user_file.text, sections,
                       &error))
        koma_log(k, KOMA_LOG_WARNING, "%s", error.message);
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    config *self = data;
    koma_error error;
    if (!koma_project_read(&self->project, koma_engine_allocator(k), koma_asset_path(k, "").text,
                           &error)) {
        koma_refuse(k, "%s", error.message);
        return;
    }
    if (*self->project.name)
        koma_setting_offer(k, "window.title", self->project.name, KOMA_FROM_DEFAULT);
    offer_to_existing(k, project_file(self));
    read_user_file(k, self);
    offer_to_existing(k, user_file(self));
    koma_config_changes_start(k);
    if (!self->project.ini.entries.count && !self->user.entries.count) return;
    koma_hook_add(k, KOMA_ON_SETTING, on_setting, self, 0);
    koma_hook_add(k, KOMA_ON_STARTED, on_started, self, 0);
    koma_hook_add(k, KOMA_ON_READY, on_ready, self, INT_MIN);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)k, (void)state;
    config *self = data;
    koma_project_free(&self->project);
    koma_ini_free(&self->user);
}

const koma_plugin *koma_config_plugin(void) {
    static const char *const needs[] = {"assets", NULL};
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "config",
        .version = KOMA_VERSION,
        .summary = "Reads the project file, and keeps the player's settings",
        .needs = needs,
        .priority = -95,
        .data_size = sizeof(config),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
