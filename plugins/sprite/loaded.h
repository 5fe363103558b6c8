// The plugin's record of loaded sprites.
#ifndef SPRITE_LOADED_H
#define SPRITE_LOADED_H

#include <koma/sprite.h>

// What there is to see of a frame, and where it is kept.
typedef struct atlas_piece {
    koma_area visible; // in the full frame; empty if it is clear
    int page, x, y;
} atlas_piece;

typedef struct sprite_atlas {
    atlas_piece *pieces; // one for each frame; NULL without the draw plugin
    KOMA_ARRAY(koma_texture) pages;
} sprite_atlas;

// Fills a zeroed atlas, or refuses. Either way it is for koma_sprite_atlas_free.
bool koma_sprite_atlas_create(koma_engine *k, sprite_atlas *atlas, const koma_sheet *sheet,
                              bool smooth);
void koma_sprite_atlas_free(koma_engine *k, sprite_atlas *atlas);

typedef struct loaded_sprite {
    koma_sprite handle;
    char *name;
    koma_sheet_grid grid;
    koma_sheet sheet;
    sprite_atlas atlas;
    bool is_stale; // its last reload failed
} loaded_sprite;

// NULL, with the misuse of `caller` reported, for the wrong world or a handle that is not loaded.
loaded_sprite *koma_sprite_enter(koma_engine *k, koma_sprite sprite, unsigned worlds,
                                 const char *caller);

#endif
