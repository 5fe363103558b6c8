// The `reload` plugin: new code in a running game. docs/reload.md describes it for those who use it
// through `koma run --watch`; these calls are for tools, tests and programs with their own loop.
//
// A reload is a transaction between two ticks. The game and its add-ons stop and start again, the
// changed ones on new code. Then either their state is kept, or this run's input is run again. If
// that fails, or the new code crashes later, all goes back to the moment before. Old code stays
// mapped. Everything here is for the host world, outside the hooks of the game and its add-ons.
#ifndef KOMA_RELOAD_H
#define KOMA_RELOAD_H

#include <koma/launch.h>

KOMA_BEGIN_C

KOMA_API const koma_plugin *koma_reload_plugin(void);

// Runs in KOMA_START once the old state has been kept for new code, to rebuild what follows from
// it.
#define KOMA_ON_KEPT "reload.kept"

typedef enum koma_reload_way {
    KOMA_RELOAD_AUTO,  // keeps the state, unless that is impossible or would hide the edit
    KOMA_RELOAD_KEEP,  // keeps it unless that is impossible
    KOMA_RELOAD_RERUN, // always runs the input again
} koma_reload_way;

// Replaces the running plugin of that name. The descriptor must outlive the engine; NULL restarts
// the present code. On failure the old code runs, and koma_reload_measure says why.
KOMA_API bool koma_reload(koma_engine *k, const koma_plugin *plugin, koma_reload_way way);
// The same for the plugin in a library.
KOMA_API bool koma_reload_file(koma_engine *k, const char *path, koma_reload_way way);
// Goes back to the code, state and recording from before the last reload.
KOMA_API bool koma_reload_undo(koma_engine *k);
// Adds a library to those that the setting `reload.watch` follows. A launch's are added already.
KOMA_API bool koma_reload_watch(koma_engine *k, const koma_origin *origin);

typedef enum koma_reload_outcome {
    KOMA_RELOAD_NONE,
    KOMA_RELOAD_KEPT,
    KOMA_RELOAD_RERAN,
    KOMA_RELOAD_UNDONE,
    KOMA_RELOAD_REFUSED,     // it did not build, load or start; the old code runs
    KOMA_RELOAD_ROLLED_BACK, // it crashed; the old code is back, and paused
    KOMA_RELOAD_HALTED,      // it crashed with nothing to go back to; the game waits for new code
} koma_reload_outcome;

typedef struct koma_reload_status {
    koma_reload_outcome outcome; // the latest
    uint64_t count;              // of outcomes so far
    const char *message;         // what the window and the log say; valid until the next outcome
    bool building;
} koma_reload_status;

KOMA_API koma_reload_status koma_reload_measure(koma_engine *k);

KOMA_END_C

#endif
