// The bytes of a save file. See docs/formats/save.md.
#ifndef KOMA_SAVE_FILE_H
#define KOMA_SAVE_FILE_H

#include "internal.h"

// Appends the file for the slot's present state, all but the checksum's value.
bool koma_save_file_make(koma_engine *k, const save_slot *slot, koma_buffer *file,
                         koma_error *error);
// Fills in the checksum. Any thread.
void koma_save_file_seal(koma_buffer *file);
// Whether this game can load the file into that slot.
bool koma_save_file_check(koma_engine *k, const save_slot *slot, const koma_buffer *file,
                          koma_error *error);
// The game's version and the contents, of a file that was made or checked here.
koma_reader koma_save_file_body(const koma_buffer *file);

// Tells one content of a file from another. 0 stands for no file, or one that cannot be read.
uint64_t koma_save_file_stamp(const koma_buffer *file);
// The same for what is on disk now. Any thread.
uint64_t koma_save_file_stamp_at(const char *path);

#endif
