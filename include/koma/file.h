// Files and folders, named in UTF-8 on every system. For the host world and a plugin's start: a
// tick never touches files. Each failure's message names the path and the cause.
#ifndef KOMA_FILE_H
#define KOMA_FILE_H

#include <koma/base.h>

#include <stdio.h>

KOMA_BEGIN_C

typedef struct koma_bytes {
    uint8_t *data;
    size_t size;
} koma_bytes;

// Reads a whole file, and refuses one above `limit` bytes. Free `data` with koma_free. A zero byte
// follows the last one, so that text can be used as it is.
KOMA_API bool koma_file_read(const koma_allocator *allocator, const char *path, size_t limit,
                             koma_bytes *bytes, koma_error *error);
// Replaces a file atomically: whatever happens, it holds either the old bytes or all the new ones.
KOMA_API bool koma_file_write(const char *path, const void *data, size_t size, koma_error *error);
// Removes the drafts that killed writes left in the folder of `path` over a minute ago.
KOMA_API void koma_file_remove_drafts(const char *path);
// Refuses a path that is a folder, or is in none, before the work whose result is to go there.
KOMA_API bool koma_file_check_place(const char *path, koma_error *error);
// fopen, for streaming. Close it with fclose.
KOMA_API FILE *koma_file_open(const char *path, const char *mode, koma_error *error);
// Cuts a file that is open for writing to `size` bytes, and goes on from there. Sets errno.
KOMA_API bool koma_file_truncate(FILE *file, size_t size);
// Gives a file another name in the same file system, in one step, replacing any file of that name.
KOMA_API bool koma_file_move(const char *from, const char *to, koma_error *error);
// Removes a file, or a folder with all that it holds. Links are removed, not followed. A path that
// does not exist is a success.
KOMA_API bool koma_file_remove(const char *path, koma_error *error);

typedef struct koma_file_info {
    bool exists, is_folder;
    uint64_t size;
    int64_t modified_ns; // since 1970
} koma_file_info;

KOMA_API koma_file_info koma_file_stat(const char *path);

// Creates a folder and its missing parents. One that exists is a success.
KOMA_API bool koma_folder_create(const char *path, koma_error *error);
// Calls `visit` with each entry's name, in byte order, until it returns false; then so does this.
KOMA_API bool koma_folder_list(const char *path, bool (*visit)(void *user, const char *name),
                               void *user, koma_error *error);

// A path by value. One that would not fit is made empty, and so names no file.
typedef struct koma_path {
    char text[2048];
} koma_path;

KOMA_API koma_path koma_path_format(const char *format, ...) KOMA_PRINTF(1, 2);
// `name` inside `folder`. An absolute `name` stands by itself.
KOMA_API koma_path koma_path_join(const char *folder, const char *name);
// The folder that holds `path`; "." for a bare name.
KOMA_API koma_path koma_path_folder(const char *path);
// The last part of `path`, after either kind of slash.
KOMA_API const char *koma_path_name(const char *path);
// Whether `path` ends in `extension` (".png"), in any letter case.
KOMA_API bool koma_path_has_extension(const char *path, const char *extension);
// The full path of something that exists, with links resolved; otherwise empty.
KOMA_API koma_path koma_path_absolute(const char *path);
// The running executable.
KOMA_API koma_path koma_path_program(void);
// Where this system keeps programs' data for the user, such as ~/.local/share.
KOMA_API koma_path koma_path_user_data(void);
// The folders where this system may keep fonts, by index until an empty one.
KOMA_API koma_path koma_path_fonts(size_t index);
// Creates a new, empty folder among the system's temporary files. The caller removes it.
KOMA_API bool koma_folder_create_scratch(koma_path *path, koma_error *error);

KOMA_END_C

#endif
