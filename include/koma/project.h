// A project: a folder with a game's or an add-on's source, its CMakeLists.txt and a koma.ini.
// docs/settings.md describes that file. No `error` here may be NULL.
#ifndef KOMA_PROJECT_H
#define KOMA_PROJECT_H

#include <koma/ini.h>
#include <koma/process.h>

KOMA_BEGIN_C

#define KOMA_PROJECT_FILE "koma.ini"
// Where, inside a project, `koma run` builds it.
#define KOMA_PROJECT_BUILD_FOLDER ".koma"

typedef struct koma_project {
    koma_path file;
    const char *name;   // for people; "" if it has none
    const char *target; // of its koma_add_plugin; "game" unless it says
    koma_ini ini;
} koma_project;

// Reads the project file in `folder`; with none there, the project is empty. Free it either way.
KOMA_API bool koma_project_read(koma_project *project, const koma_allocator *allocator,
                                const char *folder, koma_error *error);
// The lines of one `key` that may repeat, "with", "without" or "files", by index until NULL.
KOMA_API const koma_ini_entry *koma_project_list(const koma_project *project, const char *key,
                                                 size_t index);
KOMA_API void koma_project_free(koma_project *project);

// What CMake is to build.
typedef struct koma_build_desc {
    koma_path sources, folder; // both absolute; `folder` is where it builds
    char target[64];
    bool configured;            // `folder` is someone else's, and is only built in
    const char *const *options; // optional, for configuring: KOMA_NAMES("-DKOMA_PACK=ON")
} koma_build_desc;

// One run of CMake. Zero it, and set the process's allocator and `background` if need be.
typedef struct koma_build {
    koma_process process;
    koma_build_desc desc;
    bool configuring;
    bool ok;          // once it is over
    koma_error error; // if not: the first thing that went wrong
} koma_build;

// Builds against the running engine. A folder that was configured for other sources, or for another
// engine, is configured afresh. Libraries and programs land in `folder` itself.
KOMA_API void koma_build_start(koma_build *build, const koma_build_desc *desc);
// Returns whether it is still going. With `wait`, it returns at the end.
KOMA_API bool koma_build_poll(koma_build *build, bool wait);
// Once it is over: its errors and warnings, without the progress lines. Valid until the next call.
KOMA_API const char *koma_build_messages(const koma_build *build);
// Ends it if it is going, and frees the messages.
KOMA_API void koma_build_close(koma_build *build);

KOMA_END_C

#endif
