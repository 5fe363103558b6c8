// The options of `koma run`. Most are a short way to write one setting.
#include <koma/launch.h>
#include <koma/setting.h>

#include <string.h>

typedef struct option {
    const char *name, *value, *help;
    const char *setting;
    bool (*take)(koma_launch *launch, const char *value, koma_error *error);
} option;

static bool take_headless(koma_launch *launch, const char *value, koma_error *error) {
    (void)value, (void)error;
    launch->headless = true;
    return true;
}

static bool take_set(koma_launch *launch, const char *value, koma_error *error) {
    const char *equals = strchr(value, '=');
    if (!equals) {
        koma_error_set(error, "--set takes NAME=VALUE, not \"%s\"", value);
        error->is_usage = true;
        return false;
    }
    koma_path name = koma_path_format("%.*s", (int)(equals - value), value);
    return koma_launch_set(launch, name.text, equals + 1, error);
}

static const option options[] = {
    {"--headless", NULL, "No window and, unless --fps is given, no waiting", NULL, take_headless},
    {"--ticks", "N", "Stop after N ticks", "loop.ticks", NULL},
    {"--fps", "R", "Frames a second; 0 is uncapped", "loop.fps", NULL},
    {"--seed", "N", "Seed the simulation", "loop.seed", NULL},
    {"--set", "NAME=VALUE", "Change a setting", NULL, take_set},
    {"--with", "PLUGIN", "Add a plugin: a name, a file or a project folder", NULL,
     koma_launch_with},
    {"--without", "NAME", "Leave a plugin out", NULL, koma_launch_without},
    {"--record", "FILE", "Record the run", "replay.record", NULL},
    {"--watch", NULL, "Rebuild and reload on each save", "reload.watch", NULL},
    {"--screenshot", "FILE.png", "Save the last frame", "draw.screenshot", NULL},
    {"--stats", "FILE.json", "Save the frame statistics", "stats.file", NULL},
    {"--trace", "FILE.json", "Save a trace that Perfetto opens", "stats.trace", NULL},
};

const char *koma_launch_help(size_t index, char *line, size_t size) {
    if (index >= KOMA_COUNT(options)) return NULL;
    const option *entry = &options[index];
    snprintf(line, size, "%s %-*s%s", entry->name, 24 - (int)strlen(entry->name),
             entry->value ? entry->value : "", entry->help);
    return line;
}

static const option *find_option(const char *name, koma_error *error) {
    koma_guess guess = {.typo = name};
    for (size_t i = 0; i < KOMA_COUNT(options); i++) {
        if (strcmp(options[i].name, name) == 0) return &options[i];
        koma_guess_consider(&guess, options[i].name);
    }
    koma_error_set(error, "unknown option %s", name);
    if (guess.best) koma_error_set(error, "%s; did you mean %s?", error->message, guess.best);
    return NULL;
}

bool koma_launch_option(koma_launch *launch, char **argv, int *index, koma_error *error) {
    const char *word = argv[(*index)++], *equals = strchr(word, '=');
    koma_path name = koma_path_format("%.*s", (int)strcspn(word, "="), word);
    const option *entry = find_option(name.text, error);
    if (entry) {
        const char *value = equals ? equals + 1 : entry->value ? argv[*index] : "true";
        // A forgotten value must not swallow the next option, nor an empty variable switch it off.
        if (value && entry->value && (!*value || (!equals && strncmp(value, "--", 2) == 0)))
            value = NULL;
        if (value && entry->value && !equals) ++*index;
        if (value && (entry->value || !equals))
            return entry->take ? entry->take(launch, value, error)
                               : koma_launch_set(launch, entry->setting, value, error);
        koma_error_set(error, "%s takes %s", entry->name, value ? "no value" : entry->value);
    }
    error->is_usage = true;
    return false;
}
