// The file calls that differ between systems. Each reports its failure in errno.
#ifndef KOMA_SRC_OS_FILE_H
#define KOMA_SRC_OS_FILE_H

#include <koma/file.h>

// Ends the name of a library's copy, as koma_plugin_open_copy makes it.
#define COPY_SUFFIX ".live"

FILE *koma_os_open(const char *path, const char *mode);
// A device or pipe, which cannot be replaced by renaming.
bool koma_os_is_stream(const char *path);
// Makes what was written to `file` survive a power cut.
bool koma_os_sync(FILE *file);
// Puts `from` in the place of `to` in one step, with the permissions that `to` had.
bool koma_os_replace(const char *from, const char *to);
// Removes a file, a link or an empty folder.
bool koma_os_remove(const char *path);
bool koma_os_make_folder(const char *path);
// Visits each entry, "." and ".." too, in any order, until `visit` returns false.
bool koma_os_list(const char *path, bool (*visit)(void *user, const char *name), void *user);
koma_path koma_os_temp_folder(void);
unsigned long koma_os_process_id(void);

#endif
