// Copies of unsaved changes. Each editor has its own, named KEY-TIME-NAME after the set's path, so
// that two on one file cannot replace or remove each other's.
#include "document.h"

#include <koma/assets.h>
#include <koma/clock.h>

#include <string.h>

static koma_path name_start(const document *self) {
    return koma_path_format("%08lx-", (unsigned long)koma_name_key(self->path.text));
}

void document_drop_backup(document *self) {
    if (self->backup.text[0]) koma_file_remove(self->backup.text, NULL);
    self->backup.text[0] = '\0';
}

bool document_back_up(document *self, koma_error *error) {
    document_commit(self);
    if (!document_modified(self)) {
        document_drop_backup(self);
        return true;
    }
    koma_path path = self->backup;
    koma_path name =
        koma_path_format("recovery/%s%llx-%s", name_start(self).text,
                         (unsigned long long)koma_system_now_ns(), koma_path_name(self->path.text));
    if ((!path.text[0] && !koma_user_path(self->k, name.text, &path, error)) ||
        !koma_file_write(path.text, self->history.text, strlen(self->history.text), error))
        return false;
    self->backup = path;
    return true;
}

bool document_backup_is_gone(const document *self) {
    return self->backup.text[0] && !koma_file_stat(self->backup.text).exists;
}

typedef struct {
    const document *doc;
    koma_path folder, newest;
} search;

static bool consider(void *user, const char *name) {
    search *found = user;
    const document *doc = found->doc;
    koma_path start = name_start(doc), path = koma_path_join(found->folder.text, name);
    koma_bytes bytes;
    if (strncmp(name, start.text, strlen(start.text)) != 0 ||
        !koma_path_has_extension(name, koma_path_name(doc->path.text)) ||
        !koma_file_read(doc->allocator, path.text, KOMA_JSON_MAX_SIZE, &bytes, NULL))
        return true;
    if (strcmp((const char *)bytes.data, doc->history.text) == 0)
        koma_file_remove(path.text, NULL);
    else if (koma_file_stat(path.text).modified_ns >=
             koma_file_stat(found->newest.text).modified_ns)
        found->newest = path;
    koma_free(doc->allocator, bytes.data);
    return true;
}

koma_path document_find_backup(const document *self) {
    search found = {.doc = self};
    if (koma_user_path(self->k, "recovery", &found.folder, NULL))
        koma_folder_list(found.folder.text, consider, &found, NULL);
    return found.newest;
}

bool document_recover(document *self, const char *copy, koma_error *error) {
    koma_bytes bytes = {0};
    bool taken = document_take_file(self, copy, "Recover changes", &bytes, error);
    koma_free(self->allocator, bytes.data);
    if (taken && document_back_up(self, NULL)) koma_file_remove(copy, NULL);
    // Under its own name it would be offered again each time.
    koma_path kept = koma_path_format("%s.kept", copy);
    if (!taken && koma_file_move(copy, kept.text, NULL))
        koma_error_set(error, "They are kept in %s. %s", kept.text, error->message);
    return taken;
}
