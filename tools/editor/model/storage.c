// The document and the disk: opening, saving, and other programs' changes.
#include "document.h"
#include "layout.h"

#include <string.h>

static const char extension[] = ".anim.json";

static bool out_of_memory(koma_error *error) { return koma_error_set(error, "out of memory"); }

static void replace_bytes(const document *self, koma_bytes *bytes, koma_bytes with) {
    koma_free(self->allocator, bytes->data);
    *bytes = with;
}

static koma_bytes copy_bytes(const document *self, const void *data, size_t size) {
    uint8_t *copy = data ? koma_alloc(self->allocator, size + 1, 1) : NULL;
    return copy ? (koma_bytes){memcpy(copy, data, size), size} : (koma_bytes){0};
}

static bool same_bytes(koma_bytes a, koma_bytes b) {
    return a.data && b.data && a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static void mark_saved(document *self, const char *text) {
    koma_free(self->allocator, self->saved);
    self->saved = text ? koma_text_copy(self->allocator, text) : NULL;
}

// After the tree has been read from `bytes`, which this takes over.
static void mark_opened(document *self, koma_bytes bytes) {
    mark_saved(self, self->history.text);
    koma_free(self->allocator, self->opened);
    self->opened = koma_text_copy(self->allocator, self->history.text);
    replace_bytes(self, &self->original, copy_bytes(self, bytes.data, bytes.size));
    replace_bytes(self, &self->on_disk, bytes);
}

static bool read_json(const document *self, const char *path, koma_bytes *bytes, koma_json *json,
                      koma_error *error) {
    *json = (koma_json){0};
    return koma_file_read(self->allocator, path, KOMA_JSON_MAX_SIZE, bytes, error) &&
           koma_json_parse(json, self->allocator, self->path.text, bytes->data, bytes->size, error);
}

static bool begin_history(document *self, koma_error *error) {
    self->history.text = koma_json_print(self->allocator, self->root, error);
    return self->history.text != NULL;
}

static bool open_set(document *self, koma_error *error) {
    koma_bytes bytes;
    koma_json json;
    self->seen = koma_file_stat(self->path.text);
    bool opened = read_json(self, self->path.text, &bytes, &json, error) &&
                  document_adopt(self, &json, error) && begin_history(self, error);
    koma_json_free(&json);
    if (opened)
        mark_opened(self, bytes);
    else
        koma_free(self->allocator, bytes.data);
    return opened;
}

// The art that the file at `path` is a set for; empty if it is no set.
static koma_path art_of(const document *self, const char *path) {
    koma_json json = {0};
    koma_anim_art art = {.path = {""}};
    if (koma_path_has_extension(path, ".json") &&
        koma_json_load(&json, self->allocator, path, NULL) && koma_anim_recognize(json.root))
        koma_anim_read_art(&json, &art, NULL);
    koma_json_free(&json);
    return art.path;
}

// Art whose tags say nothing gets one rule, for the first clip everywhere. That is also what no
// rules mean, and without it the regions that still need a clip stand out.
static void drop_catch_all_rule(cJSON *root) {
    cJSON *rules = tree_get(root, "rules");
    if (cJSON_GetArraySize(rules) != 1 || cJSON_GetArraySize(rules->child) != 1) return;
    const char *first = tree_text(cJSON_GetArrayItem(tree_get(root, "clips"), 0), "name", "");
    if (strcmp(tree_text(rules->child, "clip", ""), first) == 0) tree_remove(rules, rules->child);
}

static bool open_sprite(document *self, const char *art, koma_error *error) {
    const char *dot = strrchr(koma_path_name(art), '.');
    self->path =
        koma_path_format("%.*s%s", (int)(dot ? (size_t)(dot - art) : strlen(art)), art, extension);
    // hero.png and hero.ase cannot both have hero.anim.json.
    koma_path other = koma_path_absolute(art_of(self, self->path.text).text);
    if (other.text[0] && strcmp(other.text, koma_path_absolute(art).text) != 0)
        self->path = document_set_path(art);
    if (koma_file_stat(self->path.text).exists) return open_set(self, error);

    koma_sprite sprite = koma_sprite_load(self->k, art);
    if (!sprite.id) return koma_error_set(error, "%s", koma_last_error(self->k));
    koma_json json = {koma_anim_suggest(koma_sprite_sheet(self->k, sprite), koma_path_name(art)),
                      self->path.text, "", *self->allocator};
    drop_catch_all_rule(json.root);
    bool opened = json.root ? document_adopt(self, &json, error) && begin_history(self, error)
                            : out_of_memory(error);
    cJSON_Delete(json.root);
    if (opened) mark_saved(self, self->history.text);
    return opened;
}

// Links to the file itself are kept, since its art is looked for beside the name that a game uses.
static koma_path full_path(const char *path) {
    koma_path folder = koma_path_absolute(koma_path_folder(path).text);
    return folder.text[0] ? koma_path_join(folder.text, koma_path_name(path))
                          : koma_path_format("%s", path);
}

bool document_open(document *self, koma_engine *k, const char *path, koma_error *error) {
    const koma_allocator *allocator = koma_engine_allocator(k);
    koma_path full = full_path(path);
    *self = (document){k, allocator, full, .history.allocator = allocator};
    bool is_set = koma_path_has_extension(path, extension) || art_of(self, full.text).text[0];
    if (is_set ? open_set(self, error) : open_sprite(self, full.text, error)) return true;
    document_close(self);
    return false;
}

void document_close(document *self) {
    if (!self->k) return;
    cJSON_Delete(self->root);
    history_free(&self->history);
    koma_free(self->allocator, self->def);
    koma_free(self->allocator, self->kept.items);
    koma_free(self->allocator, self->saved);
    koma_free(self->allocator, self->opened);
    koma_free(self->allocator, self->original.data);
    koma_free(self->allocator, self->on_disk.data);
    *self = (document){0};
}

bool document_modified(const document *self) {
    return self->root &&
           (self->unrecorded || !self->saved || strcmp(self->history.text, self->saved) != 0);
}

// The file that holds `text`, laid out as the one that was opened.
static koma_bytes file_for(const document *self, const char *text) {
    return self->opened && self->original.data
               ? layout_keep(self->allocator, (const char *)self->original.data, self->opened, text)
               : copy_bytes(self, text, strlen(text));
}

bool document_save(document *self, koma_error *error) {
    document_commit(self);
    const char *text = self->history.text;
    koma_bytes bytes = file_for(self, text);
    if (!bytes.data) return out_of_memory(error);
    bool is_there = same_bytes(bytes, self->on_disk) && !document_changed_on_disk(self) &&
                    koma_file_stat(self->path.text).exists;
    if (!is_there && !koma_file_write(self->path.text, bytes.data, bytes.size, error)) {
        koma_free(self->allocator, bytes.data);
        return false;
    }
    replace_bytes(self, &self->on_disk, bytes);
    self->seen = (koma_file_info){0};
    mark_saved(self, text);
    document_drop_backup(self);
    return true;
}

koma_path document_set_path(const char *path) {
    return koma_path_format("%s%s", path,
                            koma_path_has_extension(path, extension) ? "" : extension);
}

static bool is_slash(char character) { return character == '/' || character == '\\'; }

// How to reach `to` from the folder of `from`. Both are full paths.
static koma_path relative_path(const char *from, const char *to) {
    size_t shared = 0;
    for (size_t i = 0; from[i] && (from[i] == to[i] || (is_slash(from[i]) && is_slash(to[i]))); i++)
        if (is_slash(from[i])) shared = i + 1;
    koma_path path = koma_path_format("%s", to + shared);
    for (const char *at = from + shared; shared && *at; at++)
        if (is_slash(*at)) path = koma_path_format("../%s", path.text);
    for (char *at = path.text; *at; at++)
        if (is_slash(*at)) *at = '/';
    return path;
}

static void point_at_art(document *self, cJSON *root, const char *art) {
    tree_set_text(root, "sprite", relative_path(self->path.text, art).text, NULL);
}

// The art is named from the set's folder, so each version in the history has to name it anew.
static bool move_history(document *self, const char *art, history *moved) {
    history *old = &self->history;
    size_t done = old->done, moved_done = 0;
    while (history_undo(old)) continue;
    bool ok = old->done == 0;
    for (const history_step *step = NULL; ok;) {
        koma_json json;
        char *text = NULL;
        if (koma_json_parse(&json, self->allocator, "", old->text, strlen(old->text), NULL)) {
            tree_keep_long_numbers(&json);
            point_at_art(self, json.root, art);
            text = koma_json_print(self->allocator, json.root, NULL);
        }
        koma_json_free(&json);
        if (!step) moved->text = text;
        ok = text && (!step || history_record(moved, text, *step));
        if (old->done == done) moved_done = moved->done;
        if (!(step = history_redo(old))) break;
    }
    ok = ok && old->done == old->steps.count;
    while (ok && moved->done > moved_done) ok = history_undo(moved) != NULL;
    while (old->done > done && history_undo(old)) continue;
    while (old->done < done && history_redo(old)) continue;
    return ok;
}

bool document_save_as(document *self, const char *path, koma_error *error) {
    document_commit(self);
    koma_path old_path = self->path;
    koma_path art = full_path(koma_sprite_name(self->k, self->sprite));
    self->path = full_path(document_set_path(path).text);
    history moved = {.allocator = self->allocator};
    bool has_moved = move_history(self, art.text, &moved) && moved.text;
    koma_bytes bytes = has_moved ? file_for(self, moved.text) : (koma_bytes){0};
    bool saved = bytes.data ? koma_file_write(self->path.text, bytes.data, bytes.size, error)
                            : out_of_memory(error);
    history_free(saved ? &self->history : &moved);
    if (!saved) {
        koma_free(self->allocator, bytes.data);
        self->path = old_path;
        return false;
    }
    self->history = moved;
    self->step.label = NULL;
    self->seen = (koma_file_info){0};
    point_at_art(self, self->root, art.text);
    mark_opened(self, bytes);
    document_drop_backup(self);
    return true;
}

bool document_changed_on_disk(document *self) {
    koma_file_info now = koma_file_stat(self->path.text);
    // With its file gone, the document is all that is left of it.
    if (!now.exists && self->on_disk.data) mark_saved(self, NULL);
    if (!now.exists || (now.modified_ns == self->seen.modified_ns && now.size == self->seen.size))
        return false;
    koma_bytes bytes;
    koma_file_read(self->allocator, self->path.text, KOMA_JSON_MAX_SIZE, &bytes, NULL);
    bool changed = !same_bytes(bytes, self->on_disk);
    koma_free(self->allocator, bytes.data);
    if (!changed) self->seen = now;
    return changed;
}

void document_ignore_disk(document *self) {
    koma_bytes bytes;
    self->seen = koma_file_stat(self->path.text);
    koma_file_read(self->allocator, self->path.text, KOMA_JSON_MAX_SIZE, &bytes, NULL);
    replace_bytes(self, &self->on_disk, bytes);
    mark_saved(self, NULL);
}

bool document_take_file(document *self, const char *path, const char *label, koma_bytes *bytes,
                        koma_error *error) {
    koma_json json;
    bool taken = read_json(self, path, bytes, &json, error);
    document_commit(self);
    self->step.label = NULL;
    document_edit(self, label);
    taken = taken && document_adopt(self, &json, error);
    document_commit(self);
    self->step.label = NULL;
    koma_json_free(&json);
    return taken;
}

bool document_reload(document *self, koma_error *error) {
    koma_file_info seen = koma_file_stat(self->path.text);
    koma_bytes bytes;
    if (!document_take_file(self, self->path.text, "Load from disk", &bytes, error)) {
        koma_free(self->allocator, bytes.data);
        return false;
    }
    self->seen = seen;
    mark_opened(self, bytes);
    return true;
}
