// The project file.
#include <koma/project.h>
#include <koma/setting.h>

#include <string.h>
#include <strings.h>

const koma_ini_entry *koma_project_list(const koma_project *project, const char *key,
                                        size_t index) {
    for (size_t i = 0; i < project->ini.entries.count; i++) {
        const koma_ini_entry *entry = &project->ini.entries.items[i];
        if (!*entry->section && strcasecmp(entry->name, key) == 0 && index-- == 0) return entry;
    }
    return NULL;
}

static bool check_key(const char *name, koma_error *error) {
    static const char *const keys[] = {"version", "name", "target", "with", "without", "files"};
    koma_guess guess = {.typo = name};
    for (size_t i = 0; i < KOMA_COUNT(keys); i++) {
        if (strcasecmp(keys[i], name) == 0) return true;
        koma_guess_consider(&guess, keys[i]);
    }
    if (strchr(name, '.')) return koma_error_set(error, "%s belongs under [settings]", name);
    koma_error_set(error, "a project has no \"%s\"", name);
    if (guess.best) koma_error_set(error, "%s; did you mean \"%s\"?", error->message, guess.best);
    return false;
}

// It is passed to a build tool, which would take other characters for options or paths.
static bool is_target(const char *name) {
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    return length && !name[length] && *name != '-' && length < sizeof((koma_build_desc *)0)->target;
}

static bool take_entry(koma_project *project, const koma_ini_entry *entry, koma_error *error) {
    if (!check_key(entry->name, error)) return false;
    if (!*entry->value) return koma_error_set(error, "%s has no value", entry->name);
    const char **single = strcasecmp(entry->name, "name") == 0     ? &project->name
                          : strcasecmp(entry->name, "target") == 0 ? &project->target
                                                                   : NULL;
    if (!single) return true;
    const koma_ini_entry *first = koma_project_list(project, entry->name, 0);
    if (first != entry)
        return koma_error_set(error, "%s is already given on line %d", entry->name, first->line);
    if (single == &project->target && !is_target(entry->value))
        return koma_error_set(error, "a target is up to 63 letters, digits, _ and -");
    *single = entry->value;
    return true;
}

bool koma_project_read(koma_project *project, const koma_allocator *allocator, const char *folder,
                       koma_error *error) {
    static const char *const sections[] = {"settings", "keys", "controls", NULL};
    *project =
        (koma_project){koma_path_join(folder, KOMA_PROJECT_FILE), .name = "", .target = "game"};
    if (!koma_ini_read(&project->ini, allocator, project->file.text, sections, error)) return false;
    for (size_t i = 0; i < project->ini.entries.count; i++) {
        const koma_ini_entry *entry = &project->ini.entries.items[i];
        if (!*entry->section && !take_entry(project, entry, error))
            return koma_error_set(error, "%s:%d: %s", project->file.text, entry->line,
                                  error->message);
    }
    return true;
}

void koma_project_free(koma_project *project) { koma_ini_free(&project->ini); }
