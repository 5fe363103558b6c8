#include "os/posix/system.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

FILE *koma_os_open(const char *path, const char *mode) {
    char unshared[8]; // "e": a compiler that we start must not inherit the file
    snprintf(unshared, sizeof unshared, "%se", mode);
    return fopen(path, unshared);
}

bool koma_os_is_stream(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

bool koma_file_truncate(FILE *file, size_t size) {
    return fseeko(file, (off_t)size, SEEK_SET) == 0 && ftruncate(fileno(file), (off_t)size) == 0;
}

bool koma_os_replace(const char *from, const char *to) {
    struct stat old;
    if (stat(to, &old) == 0) {
        if (access(to, W_OK) != 0) return false;
        chmod(from, old.st_mode & 0777);
    }
    return rename(from, to) == 0;
}

bool koma_os_remove(const char *path) { return remove(path) == 0; }
bool koma_os_make_folder(const char *path) { return mkdir(path, 0777) == 0; }
unsigned long koma_os_process_id(void) { return (unsigned long)getpid(); }

bool koma_os_list(const char *path, bool (*visit)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    if (!folder) return false;
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(folder));)
        ok = visit(user, entry->d_name);
    closedir(folder);
    return ok;
}

koma_file_info koma_file_stat(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (koma_file_info){0};
    struct timespec modified = koma_os_modified(&status);
    return (koma_file_info){
        .exists = true,
        .is_folder = S_ISDIR(status.st_mode),
        .size = (uint64_t)status.st_size,
        .modified_ns = (int64_t)modified.tv_sec * 1000000000 + modified.tv_nsec,
    };
}

koma_path koma_path_absolute(const char *path) {
    char *resolved = realpath(path, NULL);
    koma_path absolute = koma_path_format("%s", resolved ? resolved : "");
    free(resolved);
    return absolute;
}

koma_path koma_path_user_data(void) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && data[0] == '/') return koma_path_format("%s", data);
    return koma_path_join(home ? home : ".", koma_os_data_below_home());
}

koma_path koma_path_fonts(size_t index) {
    static const char *const folders[] = {
        ".fonts",        "/usr/local/share/fonts", "/usr/share/fonts",
        "Library/Fonts", "/Library/Fonts",         "/System/Library/Fonts",
    };
    if (index == 0) return koma_path_join(koma_path_user_data().text, "fonts");
    if (index > KOMA_COUNT(folders)) return (koma_path){""};
    const char *home = getenv("HOME");
    return koma_path_join(home ? home : "/", folders[index - 1]);
}

koma_path koma_os_temp_folder(void) {
    const char *folder = getenv("TMPDIR");
    return koma_path_format("%s", folder && *folder ? folder : "/tmp");
}
