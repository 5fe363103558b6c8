// From a command line to a running engine: what `koma run` and a game's own executable share.
// No `error` here may be NULL.
#ifndef KOMA_LAUNCH_H
#define KOMA_LAUNCH_H

#include <koma/file.h>
#include <koma/library.h>
#include <koma/project.h>

KOMA_BEGIN_C

// Where a plugin came from.
typedef struct koma_origin {
    const koma_plugin *plugin;
    koma_path file;
    koma_file_info loaded; // the file as it was then
    koma_build_desc build; // what makes the file; `sources` is empty if that is not known
} koma_origin;

// Runs after koma_launch_start for each plugin that is from a file; `arg` is its const koma_origin.
#define KOMA_ON_ORIGIN "origin"

// Zeroed is empty. Fill it with the functions below, start any number of engines from it, and free
// it after the last is destroyed.
typedef struct koma_launch {
    const koma_plugin *game;
    koma_path folder; // its assets
    bool headless;
    bool released; // leaves out the development plugins
    bool live;     // loads copies, so that the files can be built again while the game runs
    // Optional: hears the errors and warnings of each project that has to be built.
    void (*built)(const char *messages);

    KOMA_ARRAY(const koma_plugin *) with;
    KOMA_ARRAY(const char *) without;
    KOMA_ARRAY(char *) settings;
    KOMA_ARRAY(koma_library *) libraries;
    KOMA_ARRAY(koma_origin) origins;
    koma_project project;
} koma_launch;

// Loads the game: a project folder, which is built first, a bundled example's name, or a plugin
// file. Then it goes on as koma_launch_folder.
KOMA_API bool koma_launch_game(koma_launch *launch, const char *game, koma_error *error);
// Says where the game's assets are, and takes the plugins that a project file there names.
KOMA_API bool koma_launch_folder(koma_launch *launch, const char *folder, koma_error *error);
// Adds a plugin: a built-in one's name, or anything that a game can be.
KOMA_API bool koma_launch_with(koma_launch *launch, const char *plugin, koma_error *error);
// Leaves a plugin out. `name` is not copied.
KOMA_API bool koma_launch_without(koma_launch *launch, const char *name, koma_error *error);
// As `--set NAME=VALUE`.
KOMA_API bool koma_launch_set(koma_launch *launch, const char *name, const char *value,
                              koma_error *error);
// Takes the option at `argv[*index]`, with its value, and moves `*index` past them. `argv` ends in
// NULL and must outlive the launch.
KOMA_API bool koma_launch_option(koma_launch *launch, char **argv, int *index, koma_error *error);
// A line of help for each option; NULL past the last.
KOMA_API const char *koma_launch_help(size_t index, char *line, size_t size);

// Whether the launch would ask for this plugin: its game, an added one or a built-in one.
KOMA_API bool koma_launch_includes(const koma_launch *launch, const koma_plugin *plugin);
// Starts the game, a platform and the built-in plugins. `base` may give a clock, log or allocator.
KOMA_API koma_engine *koma_launch_start(const koma_launch *launch, const koma_engine_desc *base,
                                        koma_error *error);
KOMA_API void koma_launch_free(koma_launch *launch);

// Fills all but the `plugin` of `origin`, for a project folder, a bundled name or a plugin file.
KOMA_API bool koma_origin_find(koma_origin *origin, const char *name, koma_error *error);
// Where the engine is installed: the folder above the running program's.
KOMA_API koma_path koma_install_path(const char *name);

// For the koma command and koma::main, not in the library: these print to the terminal.
// Takes the options in `argv`, which ends in NULL, runs the game and frees the launch. Returns the
// exit status.
int koma_launch_run(koma_launch *launch, char **argv);
// Main's arguments in UTF-8, which on Windows they are not. Valid until the program ends.
char **koma_launch_arguments(char **argv);
// koma_run, or on the web its like on the browser's animation frames. On POSIX, Ctrl+C finishes a
// headless run, with the status 130.
int koma_launch_loop(koma_engine *k);
// Prints an error and returns the exit status that goes with it.
int koma_launch_report(const koma_error *error);

KOMA_END_C

#endif
