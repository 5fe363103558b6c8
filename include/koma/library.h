// Shared libraries, and the plugins in them. They are native code: load only what the user names.
#ifndef KOMA_LIBRARY_H
#define KOMA_LIBRARY_H

#include <koma/plugin.h>

KOMA_BEGIN_C

#ifdef _WIN32
#define KOMA_LIBRARY_SUFFIX ".dll"
#else
#define KOMA_LIBRARY_SUFFIX ".so"
#endif

typedef struct koma_library koma_library;
typedef void (*koma_function)(void);

// Maps the library at `path`, with every symbol resolved now. NULL on failure, as for a file
// that is only partly written.
KOMA_API koma_library *koma_library_open(const char *path, koma_error *error);
// A function that the library exports, for the caller to cast, or NULL.
KOMA_API koma_function koma_library_function(koma_library *library, const char *name);
// Unmaps it. No engine may still hold its plugin. NULL is fine.
KOMA_API void koma_library_close(koma_library *library);

// Opens `path` and returns the plugin that it exports, valid until `*library` is closed.
KOMA_API const koma_plugin *koma_plugin_open(const char *path, koma_library **library,
                                             koma_error *error);
// The same from a copy under a name of its own, so that `path` may be written over, and opened
// again. The copy is removed as soon as the system allows, with any that a killed process left.
KOMA_API const koma_plugin *koma_plugin_open_copy(const char *path, koma_library **library,
                                                  koma_error *error);

KOMA_END_C

#endif
