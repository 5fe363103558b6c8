// `koma new`: copies the template, with the folder's name as the game's.
#include "tools.h"

#include <koma/serial.h>

#include <string.h>

// What the template calls its plugin and its CMake targets.
static const char placeholder[] = "new_game";

enum { ID_SIZE = 48, LONGEST_STEM = 32 };

static bool is_taken(const char *id) {
    static const char *const names[] = {"all",  "clean",   "help",       "install",      "koma",
                                        "loop", "package", "recordings", "test",         "window",
                                        "game", "m",       "edit_cache", "rebuild_cache"};
    for (size_t i = 0; i < KOMA_COUNT(names); i++)
        if (strcmp(names[i], id) == 0) return true;
    return koma_builtin_find(id);
}

// A name is any text. C, CMake and the player's folder get an identifier made from it.
static void make_id(const char *name, char id[ID_SIZE]) {
    size_t length = 0;
    bool lossy = false;
    for (const char *at = name; *at; at++) {
        char c = *at >= 'A' && *at <= 'Z' ? (char)(*at - 'A' + 'a') : *at;
        lossy = lossy || (unsigned char)c > 127 || length == LONGEST_STEM;
        if (length == LONGEST_STEM) break;
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'))
            id[length++] = c;
        else if (length && id[length - 1] != '_')
            id[length++] = '_';
    }
    if (length && id[length - 1] == '_') length--;
    id[length] = '\0';
    // Two names that differ only in what was dropped must not share their players' saves.
    if (lossy || !length)
        snprintf(id + length, ID_SIZE - length, "%s_%06x", length ? "" : "game",
                 (unsigned)(koma_name_key(name) & 0xffffff));
    else if (is_taken(id))
        snprintf(id + length, ID_SIZE - length, "_game");
}

typedef struct {
    koma_path from, to;
    const char *id;
    koma_error *error;
} copying;

static bool copy_file(const copying *job) {
    koma_bytes bytes;
    if (!koma_file_read(NULL, job->from.text, 1 << 20, &bytes, job->error)) return false;
    koma_buffer copy = {0};
    koma_writer out = {NULL, &copy, false};
    const char *rest = (const char *)bytes.data, *end = rest + bytes.size;
    for (const char *at; (at = strstr(rest, placeholder)); rest = at + strlen(placeholder)) {
        koma_write_bytes(&out, rest, (size_t)(at - rest));
        koma_write_bytes(&out, job->id, strlen(job->id));
    }
    koma_write_bytes(&out, rest, (size_t)(end - rest));
    bool ok = out.failed ? koma_error_set(job->error, "out of memory")
                         : koma_file_write(job->to.text, copy.items, copy.count, job->error);
    koma_free(NULL, copy.items);
    koma_free(NULL, bytes.data);
    return ok;
}

static bool copy_entry(void *user, const char *name) {
    const copying *parent = user;
    copying job = {koma_path_join(parent->from.text, name), koma_path_join(parent->to.text, name),
                   parent->id, parent->error};
    if (!koma_file_stat(job.from.text).is_folder) return copy_file(&job);
    return koma_folder_create(job.to.text, job.error) &&
           koma_folder_list(job.from.text, copy_entry, &job, job.error);
}

// A new repository, or what a file manager leaves, still counts as empty.
static bool is_harmless(void *user, const char *name) {
    const copying *job = user;
    if (name[0] == '.' && !koma_file_stat(koma_path_join(job->from.text, name).text).exists)
        return true;
    return koma_error_set(job->error, "%s is not empty: it has %s", job->to.text, name);
}

static bool create(const char *folder, koma_error *error) {
    char id[ID_SIZE];
    copying job = {koma_install_path("share/koma/template"), koma_path_format("%s", folder), id,
                   error};
    if (!koma_folder_create(folder, error) || !koma_folder_list(folder, is_harmless, &job, error))
        return false;
    koma_path whole = koma_path_absolute(folder);
    const char *name = koma_path_name(whole.text);
    make_id(name, id);
    if (!koma_folder_list(job.from.text, copy_entry, &job, error)) return false;
    // A name that is not one line of UTF-8 leaves the template's.
    koma_ini_store(NULL, koma_path_join(folder, KOMA_PROJECT_FILE).text, "", "name", name, NULL);
    return true;
}

int tool_new(int argc, char **argv) {
    if (argc != 1 || argv[0][0] == '-') return tool_usage("new");
    koma_error error;
    if (!create(argv[0], &error)) return koma_launch_report(&error);
    printf(
        "Made a game in %s\nIn that folder, `koma run . --watch` plays it, and follows your edits "
        "to game.c.\n",
        argv[0]);
    return 0;
}
