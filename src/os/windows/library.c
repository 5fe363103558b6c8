#include "os/windows/wide.h"

#include <koma/library.h>

koma_library *koma_library_open(const char *path, koma_error *error) {
    // A full path, or LoadLibrary would search the system's folders.
    koma_path file = koma_path_absolute(path);
    if (!file.text[0]) {
        koma_error_set(error, "%s: cannot load: no such file", path);
        return NULL;
    }
    HMODULE library = LoadLibraryW(widen(file.text).text);
    if (!library) koma_error_set(error, "%s: cannot load: Windows error %lu", path, GetLastError());
    return (koma_library *)library;
}

koma_function koma_library_function(koma_library *library, const char *name) {
    return (koma_function)GetProcAddress((HMODULE)library, name);
}

void koma_library_close(koma_library *library) {
    if (library) FreeLibrary((HMODULE)library);
}
