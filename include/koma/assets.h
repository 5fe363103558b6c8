// The `assets` plugin: where a game's files are, whatever the working directory.
//
// Assets are read from the game's folder. What the player makes goes to the user folder, which for
// a headless run or a bot is a scratch one. Everything here is for a start or the host world.
#ifndef KOMA_ASSETS_H
#define KOMA_ASSETS_H

#include <koma/file.h>
#include <koma/plugin.h>

KOMA_BEGIN_C

KOMA_API const koma_plugin *koma_assets_plugin(void);

// The name of the plugin that is the game, from the setting `game.name`.
KOMA_API const char *koma_game_name(koma_engine *k);

// Where the asset `name`, such as "art/ship.png", is. An absolute name stands by itself.
KOMA_API koma_path koma_asset_path(koma_engine *k, const char *name);
// Reads an asset as koma_file_read does, with the engine's allocator. From then on recordings note
// it, and koma_assets_poll watches it.
KOMA_API bool koma_asset_read(koma_engine *k, const char *name, size_t limit, koma_bytes *bytes,
                              koma_error *error);

typedef struct koma_asset {
    const char *name;
    uint64_t hash; // of its bytes as last read
} koma_asset;

// The assets read so far, by index until NULL. Valid until the next read.
KOMA_API const koma_asset *koma_asset_at(koma_engine *k, size_t index);

// Runs in the host world when an asset's file has changed; `arg` is its name. Whoever read it reads
// it again, and keeps the old one if that fails.
#define KOMA_ON_ASSET_CHANGED "asset_changed"
// Looks at each asset's file, and runs that hook for those that changed. `--watch` calls this.
KOMA_API void koma_assets_poll(koma_engine *k);

// Gives the path of the player's file `name`, and creates the folder that holds it.
KOMA_API bool koma_user_path(koma_engine *k, const char *name, koma_path *path, koma_error *error);

KOMA_END_C

#endif
