#include <koma/library.h>

const koma_plugin *koma_plugin_open(const char *path, koma_library **library, koma_error *error) {
    *library = koma_library_open(path, error);
    if (!*library) return NULL;
    koma_function entry = koma_library_function(*library, "koma_plugin_entry");
    if (entry) return ((const koma_plugin *(*)(void))entry)();
    koma_error_set(error, "%s: not a komaloop plugin: it lacks KOMA_GAME or KOMA_PLUGIN", path);
    koma_library_close(*library);
    *library = NULL;
    return NULL;
}
