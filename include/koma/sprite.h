// The `sprite` plugin: loads sprite files from the game's folder, packs their frames into atlases,
// draws them, and loads them again when they change. sheet.h has the formats and the data.
#ifndef KOMA_SPRITE_H
#define KOMA_SPRITE_H

#include <koma/draw.h>
#include <koma/service.h>
#include <koma/sheet.h>

KOMA_BEGIN_C

KOMA_API const koma_plugin *koma_sprite_plugin(void);

// A loaded file; zero is none. The number comes from the file's name and grid alone, so it is the
// same in every run that loads the file, and may be kept in state and in saves.
typedef struct koma_sprite {
    uint32_t id;
} koma_sprite;

// Loads an asset such as "art/hero.aseprite", or finds it loaded. It lasts as long as the plugin.
// A failure is refused with the file, place and cause, and gives zero. Start or host.
KOMA_API koma_sprite koma_sprite_load(koma_engine *k, const char *name);
// The same for a PNG to be cut into a grid.
KOMA_API koma_sprite koma_sprite_load_grid(koma_engine *k, const char *name,
                                           const koma_sheet_grid *grid);
// Reads the file again, and runs KOMA_ON_SPRITE_RELOADED. A failure is refused, and leaves the
// sprite as it was. With `--watch`, saving the file or its image does this. Host.
KOMA_API bool koma_sprite_reload(koma_engine *k, koma_sprite sprite);

// Host world; `arg` is the const koma_sprite. Its frames and clips may be fewer, or others.
#define KOMA_ON_SPRITE_RELOADED "sprite_reloaded"

// The frames, clips and slices. The sheet stays at one address, but what it points to lasts only
// until a reload. A handle that is not loaded is a misuse, and gives NULL. Any world.
KOMA_API const koma_sheet *koma_sprite_sheet(koma_engine *k, koma_sprite sprite);
// The name that it was loaded by, or "" after such a misuse. Any world.
KOMA_API const char *koma_sprite_name(koma_engine *k, koma_sprite sprite);

// Draws a frame with its pivot at `at`, or its top left corner if it has none. In `style`,
// `centered` puts the pivot in the middle, `origin` counts from the pivot, and `source` is a part
// of the full frame, left where it lies. A flip mirrors about the pivot, or in place without one.
KOMA_API void koma_draw_frame(koma_engine *k, koma_sprite sprite, int frame, koma_vec2 at,
                              const koma_sprite_style *style);

// A service for another file format. The topmost provider of a file's extension imports it, and
// koma_sheet_import takes the rest.
//     static const koma_sprite_importer gif = {KOMA_PROVIDES(koma_sprite_importer), ".gif", read};
typedef struct koma_sprite_importer {
    koma_service service;
    const char *extension; // matched in any letter case
    koma_sheet_importer *import;
} koma_sprite_importer;
#define koma_sprite_importer_name "sprite.importer"
#define koma_sprite_importer_version 1

KOMA_END_C

#endif
