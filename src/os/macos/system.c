#include "os/posix/system.h"

#include <fcntl.h>
#include <mach-o/dyld.h>
#include <unistd.h>

// Here fsync stops at the drive's cache. Not every file system offers more.
bool koma_os_sync(FILE *file) {
    return fcntl(fileno(file), F_FULLFSYNC) == 0 || fsync(fileno(file)) == 0;
}

struct timespec koma_os_modified(const struct stat *status) {
    return status->st_mtimespec;
}

koma_path koma_path_program(void) {
    koma_path path;
    uint32_t size = sizeof path.text;
    return koma_path_absolute(_NSGetExecutablePath(path.text, &size) == 0 ? path.text : "");
}

const char *koma_os_data_below_home(void) { return "Library/Application Support"; }
