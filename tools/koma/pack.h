// What the files of `koma pack` share.
#ifndef TOOLS_KOMA_PACK_H
#define TOOLS_KOMA_PACK_H

#include <koma/project.h>

// A file that every release has, and by which an earlier one is known.
#define PACK_MARK "licenses/komaloop.txt"

typedef struct {
    const char *name;     // as --target takes it; NULL for this machine's own
    const char *platform; // in the release's name
    const char *suffix;   // of its programs
    bool is_page;
} pack_system;

typedef struct {
    koma_project project;
    const pack_system *system;
    koma_path engine;    // where the engine for that system is installed
    koma_path sources;   // the project's folder, in full
    koma_path out;       // where the release and its archive go
    koma_path release;   // the folder being made
    koma_error borrowed; // the system's files that were copied, as a CMake list
    koma_error error;
} pack_job;

bool pack_copy_file(const char *from, const char *to, koma_error *error);
// Copies the project file and the game's assets into the release.
bool pack_assets(pack_job *job);
// Copies the system's fonts that the game's text needs into the release.
bool pack_fonts(pack_job *job);

// Makes the release a web page around the built `script`. Its other files must be in place.
bool pack_page(pack_job *job, const char *script);

// Calls `visit` with each file below `folder`, but for hidden ones, build folders and releases.
typedef bool (*pack_visit_fn)(pack_job *job, const char *path, void *user);
bool pack_walk(pack_job *job, const char *folder, pack_visit_fn visit, void *user);
bool pack_is_source(const char *path);

#endif
