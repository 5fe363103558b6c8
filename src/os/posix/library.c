#include <koma/file.h>
#include <koma/library.h>

#include <dlfcn.h>
#include <stdint.h>
#include <string.h>

// The loader crashes on an ELF file that is cut short, or whose end is still blank. The table of
// sections comes last, so a file that has all of that is whole.
static bool is_partial(const char *path) {
    // Where the header has the table's offset and, after its entries' size, their count.
    enum { TABLE_AT = 24 + 2 * sizeof(size_t), SIZES_AT = TABLE_AT + sizeof(size_t) + 10 };
    uint8_t header[SIZES_AT + 4] = {0};
    FILE *file = koma_file_open(path, "rb", NULL);
    if (!file) return false;
    size_t size = fread(header, 1, sizeof header, file);
    bool is_elf = memcmp(header, "\177ELF", 4) == 0,
         partial = !size || (is_elf && size < sizeof header);
    if (is_elf && !partial && header[4] == sizeof(size_t) / 4) {
        size_t table;
        uint16_t sizes[2];
        uint32_t last[16] = {0};
        memcpy(&table, header + TABLE_AT, sizeof table);
        memcpy(sizes, header + SIZES_AT, sizeof sizes);
        partial = sizes[1] && sizes[0] <= sizeof last &&
                  (fseek(file, (long)(table + (size_t)sizes[0] * (sizes[1] - 1u)), SEEK_SET) != 0 ||
                   fread(last, sizes[0], 1, file) != 1 || !last[1]);
    }
    fclose(file);
    return partial;
}

koma_library *koma_library_open(const char *path, koma_error *error) {
    if (is_partial(path)) {
        koma_error_set(error, "%s: cannot load: the file is only partly written", path);
        return NULL;
    }
    // Given a bare name, dlopen would search the system's folders.
    koma_path file = koma_path_format("%s%s", strchr(path, '/') ? "" : "./", path);
    void *library = dlopen(file.text, RTLD_NOW | RTLD_LOCAL);
    if (!library) koma_error_set(error, "%s: cannot load: %s", path, dlerror());
    return library;
}

koma_function koma_library_function(koma_library *library, const char *name) {
    return (koma_function)dlsym(library, name);
}

void koma_library_close(koma_library *library) {
    if (library) dlclose(library);
}
