// Files are in memory. cmake/web/runtime.js puts the game's there, and keeps the user's.
#include "os/posix/system.h"

bool koma_os_sync(FILE *file) { return fflush(file) == 0; }
struct timespec koma_os_modified(const struct stat *status) {
    return status->st_mtim;
}
koma_path koma_path_program(void) { return koma_path_format("/game/program"); }
const char *koma_os_data_below_home(void) { return "kept"; }
