// Finds the image of a JSON sheet. Exporters write the path that it had on the artist's machine.
#include "import.h"

#include <koma/file.h>

#include <string.h>

typedef struct search {
    const char *wanted;
    koma_path found;
} search;

static bool take_if_same_in_any_case(void *user, const char *name) {
    search *s = user;
    if (strlen(name) != strlen(s->wanted) || !koma_path_has_extension(name, s->wanted)) return true;
    s->found = koma_path_format("%s", name);
    return false;
}

static bool is_file(const char *folder, const char *name) {
    koma_path path = koma_path_join(folder, name);
    koma_file_info info = koma_file_stat(path.text);
    return info.exists && !info.is_folder;
}

// Names that differ in case are one file on the systems where most art is made.
static bool find_in(const char *folder, const char *name, koma_path *found) {
    search s = {.wanted = name};
    if (is_file(folder, name))
        s.found = koma_path_format("%s", name);
    else
        koma_folder_list(folder, take_if_same_in_any_case, &s, NULL);
    *found = s.found;
    return is_file(folder, found->text);
}

const char *koma_sheet_find_image(koma_sheet *sheet, const char *sheet_path, const char *named,
                                  bool *guessed, koma_error *error) {
    koma_path folder = koma_path_folder(sheet_path);
    koma_path given = koma_path_format("%s", named ? named : "");
    for (char *slash; (slash = strchr(given.text, '\\'));) *slash = '/';
    // An absolute path is never followed: it would work for the artist and for nobody else.
    bool relative = given.text[0] && given.text[0] != '/' && given.text[1] != ':';
    const char *name = koma_path_name(given.text), *own = koma_path_name(sheet_path);
    koma_path like_sheet = koma_path_format("%.*s.png", (int)koma_sheet_stem_length(own), own);

    koma_path found;
    *guessed = !(relative && find_in(folder.text, given.text, &found)) &&
               !(*name && find_in(folder.text, name, &found));
    if (!*guessed || find_in(folder.text, like_sheet.text, &found))
        return koma_sheet_copy_text(sheet, found.text, strlen(found.text), error);

    koma_error tried;
    koma_error_set(&tried, "\"%s\"", like_sheet.text);
    if (*name && strcmp(name, like_sheet.text) != 0)
        koma_error_set(&tried, "\"%s\", %s", name, tried.message);
    if (relative && name != given.text)
        koma_error_set(&tried, "\"%s\", %s", given.text, tried.message);
    koma_error_set(error, "the image is missing: looked for %s in %s", tried.message, folder.text);
    return NULL;
}

bool koma_sheet_read_image(koma_sheet *sheet, const koma_sheet_source *source, const char *name,
                           koma_image *image, koma_error *error) {
    koma_path folder = koma_path_folder(source->path), path = koma_path_join(folder.text, name);
    if (!source->read) return koma_image_load(image, &sheet->allocator, path.text, error);
    koma_bytes file;
    if (!source->read(source->user, name, &file, error)) return false;
    bool decoded = koma_image_decode(image, &sheet->allocator, file.data, file.size, error);
    koma_free(&sheet->allocator, file.data);
    return decoded || koma_error_set(error, "%s: %s", path.text, error->message);
}
