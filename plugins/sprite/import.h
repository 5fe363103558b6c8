// The parts of reading a sheet that its files share.
#ifndef SPRITE_IMPORT_H
#define SPRITE_IMPORT_H

#include <koma/sheet.h>

// No place or size in a sprite file is further from 0, so sums of a few fit in an int or a float.
enum { FARTHEST = 1 << 20 };

koma_sheet_importer koma_sheet_import_aseprite, koma_sheet_import_json;

// Gives the sheet `count` zeroed frames.
bool koma_sheet_create_frames(koma_sheet *sheet, int64_t count, koma_error *error);
// Whether the frames may store this many pixels in all.
bool koma_sheet_check_pixels(int64_t pixels, koma_error *error);
// Counts `count` frames of a clip against the limit, and returns room for their numbers.
int *koma_sheet_create_order(koma_sheet *sheet, koma_sheet_clip *clip, int64_t count,
                             koma_error *error);
// Makes a clip of each set of frames whose names differ only in a final number. `fallback` names
// the one whose frames have nothing else for a name.
bool koma_sheet_clips_from_names(koma_sheet *sheet, const char *fallback, koma_error *error);

// Puts frames named as Aseprite numbers them, "hero 0.aseprite" and on, in that order.
bool koma_sheet_restore_order(koma_sheet *sheet, koma_error *error);

// Finds the image of the JSON sheet at `sheet_path`, which calls it `named` (NULL if it does not).
// `*guessed` says whether the only thing to go by was the sheet's own name.
const char *koma_sheet_find_image(koma_sheet *sheet, const char *sheet_path, const char *named,
                                  bool *guessed, koma_error *error);
// Reads what that found.
bool koma_sheet_read_image(koma_sheet *sheet, const koma_sheet_source *source, const char *name,
                           koma_image *image, koma_error *error);
bool koma_sheet_cut_grid(koma_sheet *sheet, const koma_image *image, koma_sheet_grid grid,
                         koma_error *error);

// The length of a file or frame name without its extension.
size_t koma_sheet_stem_length(const char *name);

#endif
