#include "os/file.h"
#include "os/windows/wide.h"

#include <koma/library.h>

static bool read_at(FILE *file, int64_t offset, void *to, size_t size) {
    return _fseeki64(file, offset, SEEK_SET) == 0 && fread(to, size, 1, file) == 1;
}

// Whether the file reaches the end of each section, and of the symbols that MinGW writes last. A
// loader that maps half a library may crash in it while holding its lock.
static bool is_whole(FILE *file) {
    IMAGE_DOS_HEADER stub;
    IMAGE_NT_HEADERS headers;
    char last;
    if (!read_at(file, 0, &stub, sizeof stub) ||
        !read_at(file, stub.e_lfanew, &headers, sizeof headers) ||
        headers.Signature != IMAGE_NT_SIGNATURE)
        return false;
    const IMAGE_FILE_HEADER *about = &headers.FileHeader;
    int64_t at = (int64_t)stub.e_lfanew + FIELD_OFFSET(IMAGE_NT_HEADERS, OptionalHeader) +
                 about->SizeOfOptionalHeader;
    for (int i = 0; i < about->NumberOfSections; i++, at += IMAGE_SIZEOF_SECTION_HEADER) {
        IMAGE_SECTION_HEADER section;
        if (!read_at(file, at, &section, sizeof section)) return false;
        int64_t end = (int64_t)section.PointerToRawData + section.SizeOfRawData;
        if (end && !read_at(file, end - 1, &last, 1)) return false;
    }
    if (!about->PointerToSymbolTable) return true;
    int64_t names =
        about->PointerToSymbolTable + (int64_t)about->NumberOfSymbols * IMAGE_SIZEOF_SYMBOL;
    DWORD size;
    char ending[2] = {1}; // of the last name, if there is one
    return read_at(file, names, &size, sizeof size) && size >= sizeof size &&
           (size == sizeof size || read_at(file, names + size - 2, ending, sizeof ending)) &&
           ending[0];
}

koma_library *koma_library_open(const char *path, koma_error *error) {
    // A full path, or LoadLibrary would search the system's folders.
    koma_path file = koma_path_absolute(path);
    if (!file.text[0]) {
        koma_error_set(error, "%s: cannot load: no such file", path);
        return NULL;
    }
    FILE *bytes = koma_file_open(file.text, "rb", error);
    if (!bytes) return NULL;
    bool whole = is_whole(bytes);
    fclose(bytes);
    if (!whole) {
        koma_error_set(error, "%s: cannot load: it is not a whole library", path);
        return NULL;
    }
    // Otherwise Windows would also report a failure in a message box.
    DWORD mode = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    HMODULE library = LoadLibraryW(widen(file.text).text);
    if (!library) koma_error_set(error, "%s: cannot load: Windows error %lu", path, GetLastError());
    SetThreadErrorMode(mode, NULL);
    return (koma_library *)library;
}

koma_function koma_library_function(koma_library *library, const char *name) {
    return (koma_function)GetProcAddress((HMODULE)library, name);
}

void koma_library_close(koma_library *library) {
    if (!library) return;
    wide_path name;
    koma_path path =
        narrow(GetModuleFileNameW((HMODULE)library, name.text, WIDE_LENGTH) ? name.text : NULL);
    FreeLibrary((HMODULE)library);
    // A copy could not be removed while it was mapped.
    if (koma_path_has_extension(path.text, COPY_SUFFIX)) koma_os_remove(path.text);
}
