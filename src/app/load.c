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

static const koma_plugin *open_plugin(koma_launch *launch, const char *name, koma_path *file,
                                      koma_error *error) {
    *file = is_bundled(name) ? bundled_library(name) : koma_path_absolute(name);
    if (!file->text[0]) {
        koma_path folder = koma_install_path("lib/koma");
        koma_error_set(error, "%s: no such file, and not among the bundled plugins:", name);
        koma_folder_list(folder.text, add_bundled_name, error, NULL);
        return NULL;
    }
    koma_library **library = koma_array_push(NULL, &launch->libraries);
    if (library) return koma_plugin_open(file->text, library, error);
    koma_error_set(error, "out of memory");
    return NULL;
}

bool koma_launch_game(koma_launch *launch, const char *game, koma_error *error) {
    launch->game = open_plugin(launch, game, &launch->file, error);
    if (is_bundled(game)) {
        koma_path examples = koma_install_path("share/koma/examples");
        launch->folder = koma_path_join(examples.text, game);
    } else {
        launch->folder = koma_path_folder(launch->file.text);
    }
    return launch->game != NULL;
}

bool koma_launch_with(koma_launch *launch, const char *plugin, koma_error *error) {
    koma_path file;
    const koma_plugin *found = koma_builtin_find(plugin);
    if (!found) found = open_plugin(launch, plugin, &file, error);
    if (!found) return false;
    const koma_plugin **added = koma_array_push(NULL, &launch->with);
    if (added) *added = found;
    return added || koma_error_set(error, "out of memory");
}
