// A release for the web: a page that fetches the game's files by a list, and then starts it.
#include "pack.h"

#include <string.h>

typedef KOMA_ARRAY(char) file_list;

static bool list_file(pack_job *job, const char *path, void *user) {
    file_list *list = user;
    const char *name = path + strlen(job->release.text) + 1;
    size_t length = strlen(name);
    if (strcmp(name, PACK_MARK) == 0) return true;
    if (strpbrk(name, "\r\n"))
        return koma_error_set(&job->error, "%s: a page cannot list a name with a line break", name);
    if (!koma_array_reserve(NULL, list, length + 1))
        return koma_error_set(&job->error, "out of memory");
    memcpy(list->items + list->count, name, length);
    list->count += length;
    list->items[list->count++] = '\n';
    return true;
}

static bool add(pack_job *job, const char *folder, const char *name) {
    return pack_copy_file(koma_path_join(folder, name).text,
                          koma_path_join(job->release.text, name).text, &job->error);
}

static bool has(const pack_job *job, const char *name) {
    return koma_file_stat(koma_path_join(job->release.text, name).text).exists;
}

bool pack_page(pack_job *job, const char *script) {
    static const char *const ours[] = {"files.txt", "koma.js", "game.js", "game.wasm"};
    for (size_t i = 0; i < KOMA_COUNT(ours); i++)
        if (has(job, ours[i]))
            return koma_error_set(
                &job->error,
                "the page needs the name %s for itself; move the project's file into a folder",
                ours[i]);

    file_list list = {0};
    koma_path page = koma_path_join(job->engine.text, "share/koma/page");
    bool ok = pack_walk(job, job->release.text, list_file, &list) &&
              koma_file_write(koma_path_join(job->release.text, "files.txt").text, list.items,
                              list.count, &job->error) &&
              add(job, koma_path_folder(script).text, "game.wasm") &&
              add(job, page.text, "koma.js") &&
              (has(job, "index.html") || add(job, page.text, "index.html"));
    koma_free(NULL, list.items);
    return ok;
}
