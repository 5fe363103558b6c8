// The save plugin has two sides. save.c is the simulation's, which only hears posts and gives cues.
// The store is the host's, which has the files; a board has none.
#ifndef KOMA_SAVE_INTERNAL_H
#define KOMA_SAVE_INTERNAL_H

#include <koma/save.h>
#include <koma/serial.h>

// Cues carry a slot's name. Posts carry its name, then its flags or else a version and contents.
#define SAVE_CUE_SAVE "save.save"
#define SAVE_CUE_LOAD "save.load"
#define SAVE_CUE_ERASE "save.erase"
#define SAVE_POST_STATUS "save.status"
#define SAVE_POST_LOAD "save.load"

enum {
    SLOT_EXISTS = 1,
    SLOT_UNREADABLE = 2,
    SLOT_FAILED = 4,
    SLOT_STATUS = SLOT_EXISTS | SLOT_UNREADABLE | SLOT_FAILED,
    SLOT_ON_EXIT = 8,
    SLOT_PRIMED = 16, // the simulation has heard of the slot, and a part has had its first load
};

typedef struct {
    uint8_t flags[KOMA_MAX_SLOTS];
} save_state;

// A slot keeps its place when its plugin stops, so that one opened again has its flags.
typedef struct {
    char name[32];
    const char *owner; // NULL while closed
    uint32_t version;
    const koma_type *type;
    void *part;
} save_slot;

typedef struct {
    save_state *state;
    save_slot slots[KOMA_MAX_SLOTS];
    size_t slot_count;
    koma_buffer fresh; // the state as the starts left it
    bool fresh_is_due;
    koma_buffer parts; // set aside during a load
    struct save_store *store;
} saves;

// The index of the open slot of that name, or KOMA_MAX_SLOTS.
size_t koma_save_find(const saves *self, const char *name);

extern const char *const koma_save_store_needs[];
void koma_save_store_start(koma_engine *k, saves *self);
void koma_save_store_stop(koma_engine *k, saves *self);

#endif
