// Where Linux, macOS and the web differ. Each also supplies koma_os_sync and koma_path_program.
#ifndef KOMA_SRC_OS_POSIX_SYSTEM_H
#define KOMA_SRC_OS_POSIX_SYSTEM_H

#include "os/file.h"

#include <sys/stat.h>

struct timespec koma_os_modified(const struct stat *status);
const char *koma_os_data_below_home(void);

#endif
