#include "os/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define DRAFT_EXTENSION ".koma-draft"

static bool failed(koma_error *error, const char *action, const char *path) {
    if (!*path) return koma_error_set(error, "cannot %s a path that is empty or too long", action);
    return koma_error_set(error, "%s: cannot %s: %s", path, action, strerror(errno));
}

FILE *koma_file_open(const char *path, const char *mode, koma_error *error) {
    FILE *file = koma_os_open(path, mode);
    if (!file) failed(error, mode[0] == 'r' ? "read" : "write", path);
    return file;
}

static bool too_large(koma_error *error, const char *path, size_t limit) {
    return koma_error_set(error, "%s: larger than the limit of %zu bytes", path, limit);
}

bool koma_file_read(const koma_allocator *allocator, const char *path, size_t limit,
                    koma_bytes *bytes, koma_error *error) {
    *bytes = (koma_bytes){0};
    koma_file_info info = koma_file_stat(path);
    if (info.is_folder) return koma_error_set(error, "%s: is a folder, not a file", path);
    if (info.size > limit) return too_large(error, path, limit);
    FILE *file = koma_file_open(path, "rb", error);
    if (!file) return false;

    // The size is only a hint: a pipe has none, and a file may be growing.
    KOMA_ARRAY(uint8_t) all = {0};
    bool ok = true;
    for (size_t room = (size_t)info.size + 2; ok && !feof(file); room = 4096) {
        if (!koma_array_reserve(allocator, &all, room)) {
            ok = koma_error_set(error, "%s: out of memory", path);
            break;
        }
        all.count += fread(all.items + all.count, 1, all.capacity - all.count - 1, file);
        if (ferror(file)) ok = failed(error, "read", path);
        if (all.count > limit) ok = too_large(error, path, limit);
    }
    fclose(file);
    if (ok)
        *bytes = (koma_bytes){all.items, all.count};
    else
        koma_free(allocator, all.items);
    return ok;
}

static bool write_whole(const char *path, const void *data, size_t size, bool durable) {
    FILE *file = koma_os_open(path, "wb");
    if (!file) return false;
    bool ok = (!size || fwrite(data, 1, size, file) == size) && fflush(file) == 0 &&
              (!durable || koma_os_sync(file));
    int cause = errno;
    if (fclose(file) != 0) return false;
    errno = cause;
    return ok;
}

bool koma_file_write(const char *path, const void *data, size_t size, koma_error *error) {
    if (!*path || koma_os_is_stream(path))
        return write_whole(path, data, size, false) || failed(error, "write", path);

    // Resolved first, so that a link stays a link.
    koma_path resolved = koma_path_absolute(path);
    const char *target = resolved.text[0] ? resolved.text : path;
    koma_path draft = koma_path_format("%s.%lu" DRAFT_EXTENSION, target, koma_os_process_id());
    if (write_whole(draft.text, data, size, true) && koma_os_replace(draft.text, target))
        return true;
    failed(error, "write", path);
    koma_os_remove(draft.text);
    return false;
}

bool koma_file_move(const char *from, const char *to, koma_error *error) {
    return koma_os_replace(from, to) || failed(error, "move", from);
}

bool koma_file_check_place(const char *path, koma_error *error) {
    koma_path folder = koma_path_folder(path);
    if (!koma_file_stat(folder.text).is_folder)
        return koma_error_set(error, "cannot write %s: there is no folder %s", path, folder.text);
    return !koma_file_stat(path).is_folder ||
           koma_error_set(error, "cannot write %s: it is a folder", path);
}

typedef struct {
    const char *folder;
    koma_error *error;
} removal;

static bool remove_entry(void *user, const char *name) {
    const removal *job = user;
    koma_path entry = koma_path_join(job->folder, name);
    return koma_file_remove(entry.text, job->error);
}

bool koma_file_remove(const char *path, koma_error *error) {
    if (koma_os_remove(path) || errno == ENOENT) return true;
    if (errno != ENOTEMPTY && errno != EEXIST) return failed(error, "remove", path);
    if (!koma_folder_list(path, remove_entry, &(removal){path, error}, error)) return false;
    return koma_os_remove(path) || failed(error, "remove", path);
}

// A younger draft may be one that another process is still writing.
static bool remove_if_old_draft(void *folder, const char *name) {
    enum { LONGEST_WRITE_SECONDS = 60 };
    if (!koma_path_has_extension(name, DRAFT_EXTENSION)) return true;
    koma_path draft = koma_path_join(folder, name);
    if (time(NULL) - koma_file_stat(draft.text).modified_ns / 1000000000 > LONGEST_WRITE_SECONDS)
        koma_os_remove(draft.text);
    return true;
}

void koma_file_remove_drafts(const char *path) {
    koma_path folder = koma_path_folder(path);
    koma_os_list(folder.text, remove_if_old_draft, folder.text);
}

bool koma_folder_create(const char *path, koma_error *error) {
    if (koma_file_stat(path).is_folder) return true;
    koma_path parent = koma_path_folder(path);
    if (strlen(parent.text) < strlen(path) && !koma_folder_create(parent.text, error)) return false;
    if (koma_os_make_folder(path)) return true;
    return (errno == EEXIST && koma_file_stat(path).is_folder) ||
           failed(error, "create the folder", path);
}

bool koma_folder_create_scratch(koma_path *path, koma_error *error) {
    koma_path temp = koma_os_temp_folder();
    for (unsigned attempt = 0;; attempt++) {
        *path = koma_path_format("%s/koma-%lu-%u", temp.text, koma_os_process_id(), attempt);
        if (koma_os_make_folder(path->text)) return true;
        if (errno != EEXIST) return failed(error, "create the folder", path->text);
    }
}

typedef KOMA_ARRAY(char *) name_list;

static bool collect_name(void *user, const char *name) {
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) return true;
    name_list *names = user;
    char *copy = koma_array_reserve(NULL, names, 1u) ? koma_text_copy(NULL, name) : NULL;
    if (copy)
        names->items[names->count++] = copy;
    else
        errno = ENOMEM;
    return copy != NULL;
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool koma_folder_list(const char *path, bool (*visit)(void *user, const char *name), void *user,
                      koma_error *error) {
    name_list names = {0};
    bool ok = koma_os_list(path, collect_name, &names) || failed(error, "list", path);
    if (names.count) qsort(names.items, names.count, sizeof *names.items, by_name);
    for (size_t i = 0; i < names.count; i++) {
        ok = ok && visit(user, names.items[i]);
        koma_free(NULL, names.items[i]);
    }
    koma_free(NULL, names.items);
    return ok;
}
