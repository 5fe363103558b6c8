// The `save` plugin: the game's described state, in named slots in the player's folder.
//
//     koma_save_open(k, &(koma_save_desc){.name = "game"});          // in start
//     if (koma_save_exists(k, "game")) koma_load(k, "game");         // in a tick
//     koma_save(k, "game");
//
// A tick only asks. The save is taken when that tick is over, and written by another thread. What
// is on disk, and a loaded save, come in as input, so a recording plays alike on any machine and
// never touches the player's files.
#ifndef KOMA_SAVE_H
#define KOMA_SAVE_H

#include <koma/plugin.h>

KOMA_BEGIN_C

KOMA_API const koma_plugin *koma_save_plugin(void);

enum { KOMA_MAX_SLOTS = 32, KOMA_SAVE_LIMIT = 64 << 20 }; // the limit is in bytes

typedef struct koma_save_desc {
    const char *name; // up to 31 of a-z, 0-9, - and _; the file is NAME.ksave
    uint32_t version; // raise it with the game: a save of a higher one is left alone

    // Optional: the slot holds only this part of the state, such as high scores. A part loads by
    // itself before the first tick, and loading a whole game leaves it as it is.
    const koma_type *type;
    void *part;
} koma_save_desc;

// Declares a slot, for as long as the calling plugin is on. For its start.
KOMA_API bool koma_save_open(koma_engine *k, const koma_save_desc *desc);

typedef struct koma_slot {
    bool exists;     // there is a save to load
    bool unreadable; // a file is damaged or from a newer game; it stays, and saves go beside it
    bool failed;     // the last save was not written; the log says why
} koma_slot;

// Any world. What happens to a slot shows from the next tick on.
KOMA_API koma_slot koma_save_status(koma_engine *k, const char *slot);
KOMA_API bool koma_save_exists(koma_engine *k, const char *slot);

// These four are for the simulation.
// Saves the state as this tick leaves it. It fails if a task is live that is neither durable nor
// disposable, or if state has no description.
KOMA_API void koma_save(koma_engine *k, const char *slot);
// Replaces the state, tick number included, at the start of the next tick. A field that the save
// lacks is as the game's start left it.
KOMA_API void koma_load(koma_engine *k, const char *slot);
KOMA_API void koma_save_erase(koma_engine *k, const char *slot);
// While on, the end of the run saves to this slot, unless the game has failed.
KOMA_API void koma_save_on_exit(koma_engine *k, const char *slot, bool on);

// Runs in the simulation after a load, before the tick hook. `arg` is a const koma_loaded.
#define KOMA_ON_LOADED "loaded"

typedef struct koma_loaded {
    const char *slot;
    uint32_t version; // of the game that saved it
} koma_loaded;

// Waits until every save so far is on disk or has failed. The end of a run does this. Host.
KOMA_API void koma_save_wait(koma_engine *k);

KOMA_END_C

#endif
