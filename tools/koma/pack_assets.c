// Which of a project's files a release has.
#include "pack.h"

#include <string.h>

enum { MAX_DEPTH = 32 };

typedef struct {
    pack_job *job;
    const char *folder;
    pack_visit_fn visit;
    void *user;
    int depth;
} walk;

static bool is_release(const char *folder) {
    return koma_file_stat(koma_path_join(folder, PACK_MARK).text).exists;
}

static bool is_archived_release(const char *path, const char *ending) {
    return koma_path_has_extension(path, ending) &&
           is_release(koma_path_format("%.*s", (int)(strlen(path) - strlen(ending)), path).text);
}

static bool is_made_by_tools(const pack_job *job, const char *folder) {
    return koma_file_stat(koma_path_join(folder, "CMakeCache.txt").text).exists ||
           is_release(folder) || strcmp(koma_path_absolute(folder).text, job->out.text) == 0;
}

static bool walk_entry(void *user, const char *name) {
    walk inner = *(const walk *)user;
    koma_path path = koma_path_join(inner.folder, name);
    if (name[0] == '.' || is_archived_release(path.text, ".tar.gz") ||
        is_archived_release(path.text, ".zip"))
        return true;
    if (!koma_file_stat(path.text).is_folder) return inner.visit(inner.job, path.text, inner.user);
    if (is_made_by_tools(inner.job, path.text)) return true;
    if (++inner.depth > MAX_DEPTH)
        return koma_error_set(&inner.job->error, "%s: folders are nested more than %d deep",
                              path.text, MAX_DEPTH);
    inner.folder = path.text;
    return koma_folder_list(path.text, walk_entry, &inner, &inner.job->error);
}

bool pack_walk(pack_job *job, const char *folder, pack_visit_fn visit, void *user) {
    return koma_folder_list(folder, walk_entry, &(walk){job, folder, visit, user, 0}, &job->error);
}

bool pack_is_source(const char *path) {
    static const char *const endings[] = {".c", ".h", ".cpp", ".hpp", ".cmake", "/CMakeLists.txt"};
    for (size_t i = 0; i < KOMA_COUNT(endings); i++)
        if (koma_path_has_extension(path, endings[i])) return true;
    return false;
}

bool pack_copy_file(const char *from, const char *to, koma_error *error) {
    koma_bytes bytes;
    if (!koma_file_read(NULL, from, INT32_MAX, &bytes, error)) return false;
    bool copied = koma_folder_create(koma_path_folder(to).text, error) &&
                  koma_file_write(to, bytes.data, bytes.size, error);
    koma_free(NULL, bytes.data);
    return copied;
}

static bool ship(pack_job *job, const char *path, void *user) {
    (void)user;
    const char *relative = path + strlen(job->sources.text) + 1;
    koma_path copy = koma_path_join(job->release.text, relative);
    return pack_is_source(path) || pack_copy_file(path, copy.text, &job->error);
}

bool pack_assets(pack_job *job) {
    if (!koma_project_list(&job->project, "files", 0))
        return pack_walk(job, job->sources.text, ship, NULL);

    const koma_ini_entry *entry;
    for (size_t i = 0; (entry = koma_project_list(&job->project, "files", i)); i++) {
        koma_path path = koma_path_format("%s/%s", job->sources.text, entry->value);
        koma_file_info info = koma_file_stat(path.text);
        if (!info.exists || strstr(entry->value, ".."))
            return koma_error_set(&job->error, "%s:%d: \"%s\" is not in the project's folder",
                                  job->project.file.text, entry->line, entry->value);
        if (!(info.is_folder ? pack_walk(job, path.text, ship, NULL) : ship(job, path.text, NULL)))
            return false;
    }
    // No game names these, so the trial would not miss them.
    koma_path fonts = koma_path_join(job->sources.text, "fonts");
    if (koma_file_stat(fonts.text).is_folder && !pack_walk(job, fonts.text, ship, NULL))
        return false;
    return ship(job, job->project.file.text, NULL);
}
