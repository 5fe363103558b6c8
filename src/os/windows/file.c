#include "os/file.h"
#include "os/windows/wide.h"

#include <direct.h>
#include <dirent.h>
#include <errno.h>
#include <io.h>
#include <string.h>

FILE *koma_os_open(const char *path, const char *mode) {
    char plain[8]; // "b": line ends stay as they are; "N": no program that we start inherits it
    snprintf(plain, sizeof plain, "%s%sN", mode, strchr(mode, 'b') ? "" : "b");
    return _wfopen(widen(path).text, widen(plain).text);
}

bool koma_os_is_stream(const char *path) {
    return _stricmp(path, "NUL") == 0 || _stricmp(path, "CON") == 0;
}

bool koma_os_sync(FILE *file) { return _commit(_fileno(file)) == 0; }

bool koma_file_truncate(FILE *file, size_t size) {
    return _fseeki64(file, (int64_t)size, SEEK_SET) == 0 &&
           _chsize_s(_fileno(file), (int64_t)size) == 0;
}

bool koma_os_replace(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExW(widen(from).text, widen(to).text,
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

bool koma_os_remove(const char *path) {
    wide_path wide = widen(path);
    return (koma_file_stat(path).is_folder ? _wrmdir(wide.text) : _wremove(wide.text)) == 0;
}

bool koma_os_make_folder(const char *path) { return _wmkdir(widen(path).text) == 0; }
unsigned long koma_os_process_id(void) { return GetCurrentProcessId(); }

bool koma_os_list(const char *path, bool (*visit)(void *user, const char *name), void *user) {
    _WDIR *folder = _wopendir(widen(path).text);
    if (!folder) return false;
    bool ok = true;
    for (const struct _wdirent *entry; ok && (entry = _wreaddir(folder));)
        ok = visit(user, narrow(entry->d_name).text);
    _wclosedir(folder);
    return ok;
}

koma_file_info koma_file_stat(const char *path) {
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (!GetFileAttributesExW(widen(path).text, GetFileExInfoStandard, &data))
        return (koma_file_info){0};
    const int64_t from_1601_to_1970 = INT64_C(116444736000000000); // in units of 100 ns
    int64_t written =
        (int64_t)data.ftLastWriteTime.dwHighDateTime << 32 | data.ftLastWriteTime.dwLowDateTime;
    return (koma_file_info){
        .exists = true,
        .is_folder = data.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY,
        .size = (uint64_t)data.nFileSizeHigh << 32 | data.nFileSizeLow,
        .modified_ns = (written - from_1601_to_1970) * 100,
    };
}

koma_path koma_path_absolute(const char *path) {
    wide_path full;
    if (!koma_file_stat(path).exists) return narrow(NULL);
    return narrow(_wfullpath(full.text, widen(path).text, WIDE_LENGTH));
}

koma_path koma_path_program(void) {
    wide_path program;
    return narrow(GetModuleFileNameW(NULL, program.text, WIDE_LENGTH) ? program.text : NULL);
}

koma_path koma_path_user_data(void) { return narrow(_wgetenv(L"APPDATA")); }

koma_path koma_path_fonts(size_t index) {
    if (index == 0) return koma_path_join(narrow(_wgetenv(L"WINDIR")).text, "Fonts");
    if (index > 1) return (koma_path){""};
    return koma_path_join(narrow(_wgetenv(L"LOCALAPPDATA")).text, "Microsoft/Windows/Fonts");
}

koma_path koma_os_temp_folder(void) {
    wide_path temp;
    return koma_path_folder(narrow(GetTempPathW(WIDE_LENGTH, temp.text) ? temp.text : NULL).text);
}
