#include "os/file.h"

#include <koma/clock.h>
#include <koma/library.h>

#include <string.h>

// A copy this much older than ours is not one that another process is about to open.
#define STALE_NS (10 * KOMA_SECOND)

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

typedef struct {
    koma_path folder;
    const char *library;
    int64_t now_ns;
} sweep;

static bool remove_if_stale(void *user, const char *name) {
    const sweep *job = user;
    if (strncmp(name, job->library, strlen(job->library)) != 0 ||
        !koma_path_has_extension(name, COPY_SUFFIX))
        return true;
    koma_path path = koma_path_join(job->folder.text, name);
    if (koma_file_stat(path.text).modified_ns < job->now_ns - STALE_NS) koma_os_remove(path.text);
    return true;
}

// Not koma_file_write, which would wait for the disk.
static bool copy_file(const char *from, const char *to, koma_error *error) {
    koma_bytes bytes;
    if (!koma_file_read(NULL, from, 1u << 30, &bytes, error)) return false;
    FILE *file = koma_file_open(to, "wb", error);
    bool written = file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    koma_free(NULL, bytes.data);
    if (!file) return false;
    return (fclose(file) == 0 && written) || koma_error_set(error, "%s: cannot write", to);
}

// The copy lies beside the library, where code may be run and the libraries that it needs are.
const koma_plugin *koma_plugin_open_copy(const char *path, koma_library **library,
                                         koma_error *error) {
    koma_path copy = koma_path_format("%s.%lx-%llx" COPY_SUFFIX, path, koma_os_process_id(),
                                      (unsigned long long)koma_system_now_ns());
    *library = NULL;
    koma_error cause;
    const koma_plugin *plugin =
        copy_file(path, copy.text, &cause) ? koma_plugin_open(copy.text, library, &cause) : NULL;
    sweep job = {koma_path_folder(path), koma_path_name(path),
                 koma_file_stat(copy.text).modified_ns};
    koma_os_list(job.folder.text, remove_if_stale, &job);
    koma_os_remove(copy.text);
    if (plugin) return plugin;

    size_t suffix = strlen(copy.text) - strlen(path);
    for (char *at; copy.text[0] && (at = strstr(cause.message, copy.text));)
        memmove(at + strlen(path), at + strlen(path) + suffix, strlen(at + strlen(copy.text)) + 1);
    koma_error_set(error, "%s", cause.message);
    return NULL;
}
