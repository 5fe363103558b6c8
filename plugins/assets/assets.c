#include <koma/assets.h>
#include <koma/hook.h>
#include <koma/setting.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <string.h>

typedef struct {
    koma_asset public;
    uint32_t key;
    koma_file_info seen;
} asset;

typedef struct {
    char game[64];
    koma_path folder, user_folder, scratch_folder;
    bool scratch;
    KOMA_ARRAY(asset) read;
} assets;

static assets *enter(koma_engine *k, const char *caller) {
    return koma_plugin_data(k, koma_assets_plugin(), KOMA_HOST, caller);
}

const char *koma_game_name(koma_engine *k) {
    const assets *self = enter(k, __func__);
    return self ? self->game : "";
}

koma_path koma_asset_path(koma_engine *k, const char *name) {
    const assets *self = enter(k, __func__);
    return self ? koma_path_join(self->folder.text, name) : (koma_path){""};
}

static asset *find_or_add(koma_engine *k, assets *self, const char *name) {
    uint32_t key = koma_name_key(name);
    for (size_t i = 0; i < self->read.count; i++) {
        asset *known = &self->read.items[i];
        if (known->key == key && strcmp(known->public.name, name) == 0) return known;
    }
    const koma_allocator *allocator = koma_engine_allocator(k);
    if (!koma_array_reserve(allocator, &self->read, 1u)) return NULL;
    asset *added = &self->read.items[self->read.count];
    *added = (asset){.public.name = koma_text_copy(allocator, name), .key = key};
    if (!added->public.name) return NULL;
    self->read.count++;
    return added;
}

bool koma_asset_read(koma_engine *k, const char *name, size_t limit, koma_bytes *bytes,
                     koma_error *error) {
    *bytes = (koma_bytes){0};
    assets *self = enter(k, __func__);
    if (!self) return koma_error_set(error, "%s", koma_last_error(k));
    const koma_allocator *allocator = koma_engine_allocator(k);
    koma_path path = koma_path_join(self->folder.text, name);
    // Taken first, so that a save in the middle of the read still counts as a change.
    koma_file_info seen = koma_file_stat(path.text);
    if (!koma_file_read(allocator, path.text, limit, bytes, error)) return false;

    asset *entry = find_or_add(k, self, name);
    if (!entry) {
        koma_free(allocator, bytes->data);
        *bytes = (koma_bytes){0};
        return koma_error_set(error, "%s: out of memory", path.text);
    }
    entry->seen = seen;
    entry->public.hash = bytes->data ? XXH64(bytes->data, bytes->size, 0) : 0;
    return true;
}

const koma_asset *koma_asset_at(koma_engine *k, size_t index) {
    const assets *self = enter(k, __func__);
    return self && index < self->read.count ? &self->read.items[index].public : NULL;
}

void koma_assets_poll(koma_engine *k) {
    assets *self = enter(k, __func__);
    for (size_t i = 0; self && i < self->read.count; i++) {
        asset *entry = &self->read.items[i];
        koma_path path = koma_path_join(self->folder.text, entry->public.name);
        koma_file_info now = koma_file_stat(path.text);
        // A file that is gone is usually in the middle of being saved.
        if (!now.exists) continue;
        if (now.modified_ns == entry->seen.modified_ns && now.size == entry->seen.size) continue;
        entry->seen = now;
        koma_hook_run(k, KOMA_ON_ASSET_CHANGED, (void *)entry->public.name);
    }
}

static bool user_folder(assets *self, koma_path *folder, koma_error *error) {
    if (self->user_folder.text[0]) {
        *folder = self->user_folder;
    } else if (self->scratch) {
        if (!self->scratch_folder.text[0]) {
            if (!koma_folder_create_scratch(folder, error)) return false;
            self->scratch_folder = *folder;
        }
        *folder = self->scratch_folder;
    } else {
        koma_path data = koma_path_user_data();
        *folder = koma_path_format("%s/komaloop/%s", data.text, koma_path_name(self->game));
    }
    return true;
}

bool koma_user_path(koma_engine *k, const char *name, koma_path *path, koma_error *error) {
    assets *self = enter(k, __func__);
    if (!self) return koma_error_set(error, "%s", koma_last_error(k));
    koma_path folder;
    if (!user_folder(self, &folder, error)) return false;
    *path = koma_path_join(folder.text, name);
    folder = koma_path_folder(path->text);
    return koma_folder_create(folder.text, error);
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    assets *self = data;
    // An engine that nobody has named a game for, as in a test, has no user to write for.
    *self = (assets){.game = "game", .folder = {"."}, .scratch = true};
    koma_setting_add(k, &(koma_setting){"game.name", "The plugin that is the game",
                                        .text = self->game, .text_size = sizeof self->game});
    koma_setting_add(k, &(koma_setting){"game.folder", "Where the assets are",
                                        .text = self->folder.text, .text_size = sizeof(koma_path)});
    koma_setting_add(k, &(koma_setting){"game.user_folder",
                                        "Where the player's files go, if not the usual place",
                                        .text = self->user_folder.text,
                                        .text_size = sizeof(koma_path)});
    koma_setting_add(k,
                     &(koma_setting){"game.scratch", "Keeps the player's files only for this run",
                                     .boolean = &self->scratch});
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    assets *self = data;
    const koma_allocator *allocator = koma_engine_allocator(k);
    for (size_t i = 0; i < self->read.count; i++)
        koma_free(allocator, (void *)self->read.items[i].public.name);
    koma_free(allocator, self->read.items);
    if (self->scratch_folder.text[0]) koma_file_remove(self->scratch_folder.text, NULL);
}

const koma_plugin *koma_assets_plugin(void) {
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "assets",
        .version = KOMA_VERSION,
        .summary = "Finds the game's files and the player's folder",
        .priority = -100,
        .data_size = sizeof(assets),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
