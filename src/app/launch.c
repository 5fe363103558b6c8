// Choosing the plugins and settings that a launch starts with.
#include <koma/hook.h>
#include <koma/launch.h>
#include <koma/setting.h>

#include <string.h>

bool koma_launch_set(koma_launch *launch, const char *name, const char *value, koma_error *error) {
    size_t size = strlen(name) + strlen(value) + sizeof "=";
    char *assignment =
        koma_array_reserve(NULL, &launch->settings, 1u) ? koma_alloc(NULL, size, 1) : NULL;
    if (!assignment) return koma_error_set(error, "out of memory");
    snprintf(assignment, size, "%s=%s", name, value);
    launch->settings.items[launch->settings.count++] = assignment;
    return strcmp(name, "game.folder") != 0 || koma_launch_folder(launch, value, error);
}

void koma_launch_free(koma_launch *launch) {
    for (size_t i = 0; i < launch->settings.count; i++) koma_free(NULL, launch->settings.items[i]);
    for (size_t i = launch->libraries.count; i--;) koma_library_close(launch->libraries.items[i]);
    koma_free(NULL, launch->with.items);
    koma_free(NULL, launch->without.items);
    koma_free(NULL, launch->settings.items);
    koma_free(NULL, launch->libraries.items);
    koma_free(NULL, launch->origins.items);
    koma_project_free(&launch->project);
    *launch = (koma_launch){.game = NULL};
}

static bool leaves_out(const koma_launch *launch, const char *name) {
    for (size_t i = 0; i < launch->without.count; i++)
        if (strcmp(launch->without.items[i], name) == 0) return true;
    return false;
}

static bool brings_own(const koma_launch *launch, const char *name) {
    for (size_t i = 0; i < launch->with.count; i++)
        if (launch->with.items[i]->name && strcmp(launch->with.items[i]->name, name) == 0)
            return true;
    return false;
}

static bool is_headless(const koma_launch *launch) {
    return launch->headless || leaves_out(launch, "sdl") || brings_own(launch, "headless");
}

// Whether the plugin could not start, because something that it needs is left out.
static bool is_stranded(const koma_launch *launch, const koma_plugin *plugin) {
    for (const char *const *need = plugin->needs; need && *need; need++) {
        const koma_plugin *builtin = koma_builtin_find(*need);
        if (leaves_out(launch, *need) || (builtin && is_stranded(launch, builtin))) return true;
    }
    return false;
}

static bool is_default(const koma_launch *launch, const koma_plugin *plugin) {
    if (brings_own(launch, plugin->name) || is_stranded(launch, plugin)) return false;
    if (strcmp(plugin->name, is_headless(launch) ? "headless" : "sdl") == 0) return true;
    if (launch->released && plugin->flags & KOMA_PLUGIN_DEVELOPMENT) return false;
    return !(plugin->flags & KOMA_PLUGIN_MANUAL);
}

bool koma_launch_includes(const koma_launch *launch, const koma_plugin *plugin) {
    if (!plugin->name || leaves_out(launch, plugin->name)) return false;
    for (size_t i = 0; i < launch->with.count; i++)
        if (launch->with.items[i] == plugin) return true;
    return plugin == launch->game || is_default(launch, plugin);
}

// The project file's line that has this very text, or NULL if the command line gave it.
static const koma_ini_entry *line_of(const koma_launch *launch, const char *name) {
    const koma_ini_entry *entry;
    for (size_t i = 0; (entry = koma_project_list(&launch->project, "without", i)); i++)
        if (entry->value == name) break;
    return entry;
}

static bool check_without(const koma_launch *launch, koma_error *error) {
    for (size_t i = 0; i < launch->without.count; i++) {
        koma_guess guess = {.typo = launch->without.items[i]};
        if (koma_builtin_find(guess.typo) || brings_own(launch, guess.typo)) continue;
        const koma_ini_entry *line = line_of(launch, guess.typo);
        // It may be a development plugin, which a released game does not know of.
        if (line && launch->released) continue;
        const koma_plugin *builtin;
        for (size_t j = 0; (builtin = koma_builtin_at(j)); j++)
            koma_guess_consider(&guess, builtin->name);
        koma_error_set(error, "no built-in or added plugin is called %s", guess.typo);
        if (guess.best) koma_error_set(error, "%s; did you mean %s?", error->message, guess.best);
        if (line)
            return koma_error_set(error, "%s:%d: %s", launch->project.file.text, line->line,
                                  error->message);
        koma_error_set(error, "--without: %s", error->message);
        error->is_usage = true;
        return false;
    }
    return true;
}

static bool check_platform(const koma_launch *launch, koma_error *error) {
    if (!is_headless(launch) || !brings_own(launch, "sdl") || leaves_out(launch, "sdl"))
        return true;
    koma_error_set(error, "--with sdl opens a window, so the run cannot also be headless");
    error->is_usage = true;
    return false;
}

// Whether the last word on `loop.fps` asks for a rate to be held.
static bool is_paced(const koma_launch *launch) {
    static const char prefix[] = "loop.fps=";
    koma_rate rate = {0};
    for (size_t i = 0; i < launch->settings.count; i++)
        if (strncmp(launch->settings.items[i], prefix, sizeof prefix - 1) == 0)
            koma_setting_parse(&(koma_setting){.rate = &rate},
                               launch->settings.items[i] + sizeof prefix - 1, NULL);
    return rate.count != 0;
}

static koma_engine *create(const koma_launch *launch, koma_engine_desc desc,
                           const koma_plugin **plugins, koma_error *error) {
    bool headless = is_headless(launch);
    koma_path name = koma_path_format("game.name=%s", launch->game ? launch->game->name : "koma");
    koma_path folder = koma_path_format("game.folder=%s", launch->folder.text);
    // A player gets a new game each time; a headless run gets the same one.
    koma_path seed = koma_path_format(
        "loop.seed=%lu", headless ? 0 : (unsigned long)(uint32_t)(koma_system_now_ns() / KOMA_US));
    bool rewinds = !headless && !launch->released;
    desc.defaults = KOMA_NAMES(name.text, folder.text, seed.text,
                               headless ? "game.scratch=true" : "game.scratch=false",
                               launch->released ? "replay.always=false" : "replay.always=true",
                               rewinds ? "replay.history_mb=64" : "replay.history_mb=0",
                               headless && !is_paced(launch) ? "loop.realtime=false" : NULL);

    desc.plugins = plugins;
    desc.find = koma_builtin_find;
    if (launch->game) *plugins++ = launch->game;
    for (size_t i = 0; i < launch->with.count; i++) *plugins++ = launch->with.items[i];
    const koma_plugin *builtin;
    for (size_t i = 0; (builtin = koma_builtin_at(i)); i++)
        if (is_default(launch, builtin)) *plugins++ = builtin;
    return koma_engine_create(&desc, error);
}

// A copy of `count` names, with the NULL that the engine's lists end in.
static const char **terminated(const void *names, size_t count) {
    const char **list = koma_alloc(NULL, count + 1, sizeof *list);
    return list && count ? memcpy(list, names, count * sizeof *list) : list;
}

koma_engine *koma_launch_start(const koma_launch *launch, const koma_engine_desc *base,
                               koma_error *error) {
    if (!check_without(launch, error) || !check_platform(launch, error)) return NULL;
    size_t builtins = 0;
    while (koma_builtin_at(builtins)) builtins++;
    const koma_plugin **plugins =
        koma_alloc(NULL, 1 + launch->with.count + builtins + 1, sizeof *plugins);
    koma_engine_desc desc = base ? *base : (koma_engine_desc){.plugins = NULL};
    desc.without = terminated(launch->without.items, launch->without.count);
    desc.settings = terminated(launch->settings.items, launch->settings.count);

    koma_engine *k = NULL;
    if (plugins && desc.without && desc.settings)
        k = create(launch, desc, plugins, error);
    else
        koma_error_set(error, "out of memory");
    koma_free(NULL, plugins);
    koma_free(NULL, (void *)desc.without);
    koma_free(NULL, (void *)desc.settings);
    for (size_t i = 0; k && i < launch->origins.count; i++)
        koma_hook_run(k, KOMA_ON_ORIGIN, &launch->origins.items[i]);
    return k;
}
