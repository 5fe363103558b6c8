// Which of a slot's files is in use.
#ifndef KOMA_SAVE_PLACE_H
#define KOMA_SAVE_PLACE_H

#include "internal.h"

#include <koma/file.h>

typedef struct {
    koma_path path;    // empty if no file can be used
    koma_buffer bytes; // the caller's to free; empty if the file does not exist yet
    bool any_unreadable;
} save_place;

// Reads and checks the slot's files, and logs each that it cannot use.
save_place koma_save_place(koma_engine *k, const save_slot *slot);

#endif
