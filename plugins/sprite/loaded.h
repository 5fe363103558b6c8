// The plugin's record of loaded sprites.
#ifndef SPRITE_LOADED_H
#define SPRITE_LOADED_H

#include <koma/sprite.h>

typedef struct loaded_sprite {
    koma_sprite handle;
    char *name;
    koma_sheet_grid grid;
    koma_sheet sheet;
    bool is_stale; // its last reload failed
} loaded_sprite;

// NULL, with the misuse of `caller` reported, for the wrong world or a handle that is not loaded.
loaded_sprite *koma_sprite_enter(koma_engine *k, koma_sprite sprite, unsigned worlds,
                                 const char *caller);

#endif
