// Noticing that a source file was saved, added or removed.
#include "internal.h"

#include <string.h>

enum { DEEPEST = 8 }; // links may lead in a circle

typedef struct {
    const char *folder;
    int depth;
    uint64_t *sum;
} scan;

static bool is_source(const char *name) {
    static const char *const endings[] = {".c",   ".h",   ".cc",    ".cpp",
                                          ".cxx", ".hh",  ".hpp",   ".inc",
                                          ".inl", ".def", ".cmake", "CMakeLists.txt"};
    for (size_t i = 0; i < KOMA_COUNT(endings); i++)
        if (koma_path_has_extension(name, endings[i])) return true;
    return false;
}

static bool visit(void *user, const char *name) {
    const scan *job = user;
    if (name[0] == '.') return true;
    koma_path path = koma_path_join(job->folder, name);
    koma_file_info info = koma_file_stat(path.text);
    if (info.is_folder) {
        bool is_build = koma_file_stat(koma_path_join(path.text, "CMakeCache.txt").text).exists;
        if (!is_build && job->depth < DEEPEST)
            koma_folder_list(path.text, visit, &(scan){path.text, job->depth + 1, job->sum}, NULL);
    } else if (is_source(name)) {
        *job->sum +=
            (koma_name_key(path.text) | 1u) * ((uint64_t)info.modified_ns + 31 * info.size + 1);
    }
    return true;
}

uint64_t koma_reload_scan(const char *folder) {
    uint64_t sum = 0;
    koma_folder_list(folder, visit, &(scan){folder, 0, &sum}, NULL);
    return sum ? sum : 1;
}
