// The state of one pass over an Aseprite file's chunks.
#ifndef SPRITE_ASEPRITE_PARSE_H
#define SPRITE_ASEPRITE_PARSE_H

#include "aseprite.h"
#include "aseprite_cursor.h"

typedef struct ase_parser {
    ase_file *file;
    koma_sheet *sheet;
    koma_error *error;
    uint32_t flags;
    int frame;

    int groups[KOMA_SHEET_MAX_GROUP_DEPTH]; // those that the next layer could be in
    int open_groups, root_count;
    bool has_new_palette;
    int palette_frame; // the frame that last changed it

    KOMA_ARRAY(koma_sheet_clip) clips;
    KOMA_ARRAY(koma_sheet_slice) slices;
    // A user data chunk describes what came before it: a slice, or each of several tags in turn.
    size_t tags_awaiting_data;
    bool slice_awaits_data;
} ase_parser;

// The chunks that hold no pixels. Each fails with the cause alone.
bool koma_ase_read_tags(ase_parser *parser, cursor *in);
bool koma_ase_read_slice(ase_parser *parser, cursor *in);
bool koma_ase_read_user_data(ase_parser *parser, cursor *in);
bool koma_ase_read_palette(ase_parser *parser, cursor *in);
bool koma_ase_read_old_palette(ase_parser *parser, cursor *in, int brightest);

#endif
