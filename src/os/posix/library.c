#include <koma/file.h>
#include <koma/library.h>

#include <dlfcn.h>
#include <string.h>

koma_library *koma_library_open(const char *path, koma_error *error) {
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
