#include "os/posix/system.h"

#include <unistd.h>

bool koma_os_sync(FILE *file) { return fsync(fileno(file)) == 0; }
struct timespec koma_os_modified(const struct stat *status) {
    return status->st_mtim;
}
koma_path koma_path_program(void) { return koma_path_absolute("/proc/self/exe"); }
const char *koma_os_data_below_home(void) { return ".local/share"; }
