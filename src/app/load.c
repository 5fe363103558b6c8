// Finding and loading the plugins that a command line names.
#include <koma/launch.h>
#include <koma/setting.h>

#include <string.h>

koma_path koma_install_path(const char *name) {
    koma_path program = koma_path_program();
    koma_path bin = koma_path_folder(program.text), prefix = koma_path_folder(bin.text);
    return koma_path_join(prefix.text, name);
}

static koma_path bundled_library(const char *name) {
    koma_path folder = koma_install_path("lib/koma");
    return koma_path_format("%s/%s" KOMA_LIBRARY_SUFFIX, folder.text, name);
}

static bool is_bundled(const char *name) {
    koma_path library = bundled_library(name);
    return koma_path_name(name) == name && koma_file_stat(library.text).exists;
}

static bool add_bundled_name(void *user, const char *file) {
    koma_error *error = user;
    if (!koma_path_has_extension(file, KOMA_LIBRARY_SUFFIX)) return true;
    koma_error_set(error, "%s %.*s", error->message, (int)strcspn(file, "."), file);
    return true;
}

static koma_path bundled_folder(const char *name) {
    return koma_path_join(koma_install_path("share/koma/examples").text, name);
}

// In a checkout, the engine's own build folder makes it again.
static void find_bundled(koma_origin *origin, const char *name) {
    origin->file = bundled_library(name);
    if (!koma_file_stat(koma_install_path("CMakeCache.txt").text).exists) return;
    origin->build.sources = koma_path_absolute(bundled_folder(name).text);
    origin->build.folder = koma_install_path("");
    origin->build.configured = true;
    snprintf(origin->build.target, sizeof origin->build.target, "%s", name);
}

static bool find_project(koma_origin *origin, const char *folder, koma_error *error) {
    if (!koma_file_stat(koma_path_join(folder, KOMA_PROJECT_FILE).text).exists)
        return koma_error_set(
            error, "%s is not a project: it has no " KOMA_PROJECT_FILE " (koma new makes one)",
            folder);
    koma_project project;
    bool ok = koma_project_read(&project, NULL, folder, error);
    koma_build_desc *build = &origin->build;
    build->sources = koma_path_absolute(folder);
    build->folder = koma_path_join(build->sources.text, KOMA_PROJECT_BUILD_FOLDER);
    snprintf(build->target, sizeof build->target, "%s", project.target);
    origin->file = koma_path_format("%s/%s" KOMA_LIBRARY_SUFFIX, build->folder.text, build->target);
    koma_project_free(&project);
    return ok;
}

// A project of the user's comes before an example of the same name.
static const char *bundled_name(const char *name, const koma_path *path) {
    const char *last = koma_path_name(path->text);
    if (is_bundled(last) &&
        strcmp(koma_path_absolute(bundled_folder(last).text).text, path->text) == 0)
        return last;
    bool is_project = koma_file_stat(koma_path_join(name, KOMA_PROJECT_FILE).text).exists;
    return is_bundled(name) && !is_project ? name : NULL;
}

bool koma_origin_find(koma_origin *origin, const char *name, koma_error *error) {
    koma_path path = koma_path_absolute(name);
    *origin = (koma_origin){.file = path};
    const char *bundled = bundled_name(name, &path);
    if (bundled) {
        find_bundled(origin, bundled);
    } else if (koma_file_stat(path.text).is_folder) {
        if (!find_project(origin, name, error)) return false;
    } else if (!path.text[0]) {
        koma_error_set(error, "%s: no such file, and not among the bundled plugins:", name);
        koma_folder_list(koma_install_path("lib/koma").text, add_bundled_name, error, NULL);
        return false;
    }
    origin->loaded = koma_file_stat(origin->file.text);
    return true;
}

static bool is_project(const koma_origin *origin) {
    return origin->build.sources.text[0] && !origin->build.configured;
}

static bool build_project(const koma_launch *launch, koma_origin *origin, koma_error *error) {
    koma_build build = {.ok = false};
    koma_build_start(&build, &origin->build);
    koma_build_poll(&build, true);
    if (launch->built && *koma_build_messages(&build)) launch->built(koma_build_messages(&build));
    bool ok = build.ok || koma_error_set(error, "%s", build.error.message);
    koma_build_close(&build);
    origin->loaded = koma_file_stat(origin->file.text);
    return ok;
}

static const koma_origin *open_plugin(koma_launch *launch, const char *name, koma_error *error) {
    if (!koma_array_reserve(NULL, &launch->libraries, 1u) ||
        !koma_array_reserve(NULL, &launch->origins, 1u)) {
        koma_error_set(error, "out of memory");
        return NULL;
    }
    koma_origin *origin = &launch->origins.items[launch->origins.count];
    if (!koma_origin_find(origin, name, error)) return NULL;
    for (const koma_origin *known = launch->origins.items; known < origin; known++)
        if (strcmp(known->file.text, origin->file.text) == 0) return known;
    if (is_project(origin) && !build_project(launch, origin, error)) return NULL;

    koma_library **library = &launch->libraries.items[launch->libraries.count];
    origin->plugin = launch->live ? koma_plugin_open_copy(origin->file.text, library, error)
                                  : koma_plugin_open(origin->file.text, library, error);
    if (!origin->plugin) return NULL;
    launch->libraries.count++;
    launch->origins.count++;
    return origin;
}

bool koma_launch_game(koma_launch *launch, const char *game, koma_error *error) {
    const koma_origin *origin = open_plugin(launch, game, error);
    if (!origin) return false;
    launch->game = origin->plugin;
    koma_path path = koma_path_absolute(game), folder = koma_path_folder(origin->file.text);
    const char *bundled = bundled_name(game, &path);
    if (bundled || is_project(origin)) folder = bundled ? bundled_folder(bundled) : path;
    return koma_launch_folder(launch, folder.text, error);
}

// What is named last wins, so a command line can bring back what the project file leaves out.
static void bring_back(koma_launch *launch, const char *name) {
    for (size_t i = launch->without.count; name && i--;)
        if (strcmp(launch->without.items[i], name) == 0)
            launch->without.items[i] = launch->without.items[--launch->without.count];
}

bool koma_launch_with(koma_launch *launch, const char *plugin, koma_error *error) {
    const koma_plugin *found = koma_builtin_find(plugin);
    const koma_origin *origin = found ? NULL : open_plugin(launch, plugin, error);
    if (origin) found = origin->plugin;
    if (!found) return false;
    bring_back(launch, found->name);
    const koma_plugin **added = koma_array_push(NULL, &launch->with);
    if (added) *added = found;
    return added || koma_error_set(error, "out of memory");
}

static bool take_with(koma_launch *launch, const char *name, koma_error *error) {
    koma_path path = koma_path_join(launch->folder.text, name);
    bool is_name = koma_builtin_find(name) || is_bundled(name);
    return koma_launch_with(launch, is_name ? name : path.text, error);
}

bool koma_launch_folder(koma_launch *launch, const char *folder, koma_error *error) {
    launch->folder = koma_path_format("%s", folder);
    koma_project *project = &launch->project;
    if (project->ini.text.data) return true;
    if (!koma_project_read(project, NULL, folder, error)) return false;
    const koma_ini_entry *entry;
    for (size_t i = 0; (entry = koma_project_list(project, "with", i)); i++)
        if (!take_with(launch, entry->value, error))
            return koma_error_set(error, "%s:%d: %s", project->file.text, entry->line,
                                  error->message);
    for (size_t i = 0; (entry = koma_project_list(project, "without", i)); i++)
        if (!koma_launch_without(launch, entry->value, error)) return false;
    return true;
}

bool koma_launch_without(koma_launch *launch, const char *name, koma_error *error) {
    const char **added = koma_array_push(NULL, &launch->without);
    if (added) *added = name;
    return added || koma_error_set(error, "out of memory");
}
