#include <koma/file.h>

#include <stdarg.h>
#include <string.h>
#include <strings.h>

koma_path koma_path_format(const char *format, ...) {
    koma_path path;
    va_list args;
    va_start(args, format);
    int length = vsnprintf(path.text, sizeof path.text, format, args);
    va_end(args);
    if (length < 0 || (size_t)length >= sizeof path.text) path.text[0] = '\0';
    return path;
}

static bool is_slash(char c) { return c == '/' || c == '\\'; }

static bool is_absolute(const char *path) {
    return is_slash(path[0]) || (path[0] && path[1] == ':' && is_slash(path[2]));
}

koma_path koma_path_join(const char *folder, const char *name) {
    if (is_absolute(name) || !*folder || strcmp(folder, ".") == 0)
        return koma_path_format("%s", name);
    return koma_path_format("%s%s%s", folder, is_slash(folder[strlen(folder) - 1]) ? "" : "/",
                            name);
}

const char *koma_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_slash(name[-1])) name--;
    return name;
}

koma_path koma_path_folder(const char *path) {
    int length = (int)(koma_path_name(path) - path);
    if (length == 0) return koma_path_format(".");
    bool is_root = length == 1 || (length == 3 && path[1] == ':');
    return koma_path_format("%.*s", is_root ? length : length - 1, path);
}

bool koma_path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}
