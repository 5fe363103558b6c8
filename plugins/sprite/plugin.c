// Loads sprites by name, keeps them, and replaces them when their files change.
#include "loaded.h"

#include <koma/assets.h>
#include <koma/hook.h>
#include <koma/setting.h>

#include <string.h>

typedef struct sprites {
    KOMA_ARRAY(loaded_sprite *) all; // by id
    bool smooth;
} sprites;

static bool is_before(const void *sprite, uint64_t id) {
    return (*(loaded_sprite *const *)sprite)->handle.id < id;
}

static size_t position_of(const sprites *self, uint32_t id) {
    return koma_array_bisect(&self->all, id, is_before);
}

static loaded_sprite *find(const sprites *self, uint32_t id) {
    size_t at = position_of(self, id);
    return at < self->all.count && self->all.items[at]->handle.id == id ? self->all.items[at]
                                                                        : NULL;
}

loaded_sprite *koma_sprite_enter(koma_engine *k, koma_sprite sprite, unsigned worlds,
                                 const char *caller) {
    const sprites *self = koma_plugin_data(k, koma_sprite_plugin(), worlds, caller);
    loaded_sprite *found = self ? find(self, sprite.id) : NULL;
    if (self && !found) koma_misuse(k, "%s: that sprite is not loaded", caller);
    return found;
}

const koma_sheet *koma_sprite_sheet(koma_engine *k, koma_sprite sprite) {
    const loaded_sprite *found = koma_sprite_enter(k, sprite, KOMA_ANY_WORLD, __func__);
    return found ? &found->sheet : NULL;
}

const char *koma_sprite_name(koma_engine *k, koma_sprite sprite) {
    const loaded_sprite *found = koma_sprite_enter(k, sprite, KOMA_ANY_WORLD, __func__);
    return found ? found->name : "";
}

static koma_sheet_importer *importer_for(koma_engine *k, const char *name) {
    for (size_t i = 0;; i++) {
        const koma_sprite_importer *importer =
            koma_service_at(k, koma_sprite_importer_name, koma_sprite_importer_version, i);
        if (!importer) return koma_sheet_import;
        if (importer->extension && importer->import &&
            koma_path_has_extension(name, importer->extension))
            return importer->import;
    }
}

static koma_path asset_beside(const loaded_sprite *sprite, const char *name) {
    int folder_length = (int)(koma_path_name(sprite->name) - sprite->name);
    return koma_path_format("%.*s%s", folder_length, sprite->name, name);
}

typedef struct reading {
    koma_engine *k;
    const loaded_sprite *sprite;
} reading;

// A sheet's images are assets too, so that they are watched and noted in recordings.
static bool read_beside(void *user, const char *name, koma_bytes *bytes, koma_error *error) {
    const reading *from = user;
    koma_path asset = asset_beside(from->sprite, name);
    return koma_asset_read(from->k, asset.text, KOMA_IMAGE_MAX_FILE_SIZE, bytes, error);
}

static bool read_sheet(koma_engine *k, const loaded_sprite *sprite, koma_sheet *sheet,
                       koma_error *error) {
    koma_bytes file;
    if (!koma_asset_read(k, sprite->name, KOMA_SHEET_MAX_FILE_SIZE, &file, error)) return false;
    koma_path path = koma_asset_path(k, sprite->name);
    koma_sheet_source source = {.path = path.text,
                                .data = file.data,
                                .size = file.size,
                                .grid = sprite->grid,
                                .read = read_beside,
                                .user = &(reading){k, sprite}};
    const koma_allocator *allocator = koma_engine_allocator(k);
    bool read = koma_sheet_decode(sheet, allocator, importer_for(k, sprite->name), &source, error);
    koma_free(allocator, file.data);
    return read;
}

// Replaces what the sprite holds with what its file holds now, or leaves it as it is.
static bool refresh(koma_engine *k, loaded_sprite *sprite) {
    koma_sheet sheet;
    koma_error error;
    if (!read_sheet(k, sprite, &sheet, &error)) return koma_refuse(k, "%s", error.message);
    const sprites *self = koma_plugin_data(k, koma_sprite_plugin(), KOMA_HOST, __func__);
    sprite_atlas atlas = {0};
    if (koma_plugin_find(k, "draw") && !koma_sprite_atlas_create(k, &atlas, &sheet, self->smooth)) {
        koma_sprite_atlas_free(k, &atlas);
        koma_sheet_free(&sheet);
        return false;
    }
    koma_sprite_atlas_free(k, &sprite->atlas);
    koma_sheet_free(&sprite->sheet);
    sprite->atlas = atlas;
    sprite->sheet = sheet;
    return true;
}

static void free_sprite(koma_engine *k, loaded_sprite *sprite) {
    if (!sprite) return;
    koma_sprite_atlas_free(k, &sprite->atlas);
    koma_sheet_free(&sprite->sheet);
    koma_free(koma_engine_allocator(k), sprite->name);
    koma_free(koma_engine_allocator(k), sprite);
}

static bool add(koma_engine *k, sprites *self, uint32_t id, const char *name,
                koma_sheet_grid grid) {
    const koma_allocator *allocator = koma_engine_allocator(k);
    loaded_sprite *sprite = koma_alloc(allocator, 1, sizeof *sprite);
    if (sprite)
        *sprite =
            (loaded_sprite){.handle = {id}, .name = koma_text_copy(allocator, name), .grid = grid};
    bool has_room = sprite && sprite->name && koma_array_reserve(allocator, &self->all, 1u);
    if (!has_room) koma_refuse(k, "%s: out of memory", name);
    if (!has_room || !refresh(k, sprite)) {
        free_sprite(k, sprite);
        return false;
    }
    size_t at = position_of(self, id);
    loaded_sprite **all = self->all.items;
    memmove(all + at + 1, all + at, (self->all.count++ - at) * sizeof *all);
    all[at] = sprite;
    return true;
}

static koma_sprite load(koma_engine *k, const char *name, koma_sheet_grid grid,
                        const char *caller) {
    sprites *self = koma_plugin_data(k, koma_sprite_plugin(), KOMA_HOST, caller);
    if (!self) return (koma_sprite){0};
    koma_path key = koma_path_format("%s %d %d %d %d %d %d", name, grid.width, grid.height,
                                     grid.margin, grid.spacing, grid.count, grid.ms);
    uint32_t id = koma_name_key(key.text);
    const loaded_sprite *known = find(self, id);
    if (known &&
        (strcmp(known->name, name) != 0 || memcmp(&known->grid, &grid, sizeof grid) != 0)) {
        koma_refuse(k, "\"%s\" and \"%s\" happen to give one id; rename either", name, known->name);
        return (koma_sprite){0};
    }
    return (koma_sprite){known || add(k, self, id, name, grid) ? id : 0};
}

koma_sprite koma_sprite_load(koma_engine *k, const char *name) {
    return load(k, name, (koma_sheet_grid){0}, __func__);
}

koma_sprite koma_sprite_load_grid(koma_engine *k, const char *name, const koma_sheet_grid *grid) {
    return load(k, name, grid ? *grid : (koma_sheet_grid){0}, __func__);
}

bool koma_sprite_reload(koma_engine *k, koma_sprite sprite) {
    loaded_sprite *found = koma_sprite_enter(k, sprite, KOMA_HOST, __func__);
    if (!found) return false;
    found->is_stale = !refresh(k, found);
    if (found->is_stale) return false;
    koma_hook_run(k, KOMA_ON_SPRITE_RELOADED, &sprite);
    return true;
}

static bool depends_on(const loaded_sprite *sprite, const char *asset) {
    // The version that failed may name an image that the one in use does not.
    if (sprite->is_stale && koma_path_has_extension(asset, ".png")) return true;
    for (int i = 0; i < sprite->sheet.image_count; i++) {
        koma_path image = asset_beside(sprite, sprite->sheet.images[i]);
        if (!strcmp(image.text, asset)) return true;
    }
    return !strcmp(sprite->name, asset);
}

static void on_asset_changed(koma_engine *k, void *user, void *name) {
    const sprites *self = user;
    for (size_t i = 0; i < self->all.count; i++) {
        koma_sprite sprite = self->all.items[i]->handle;
        if (depends_on(self->all.items[i], name)) koma_sprite_reload(k, sprite);
        i = position_of(self, sprite.id); // the reload's hook may have loaded others
    }
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    sprites *self = data;
    koma_setting_add(
        k, &(koma_setting){"sprite.smooth",
                           "Sprites loaded from now on blend between pixels when scaled or turned",
                           .boolean = &self->smooth});
    koma_hook_add(k, KOMA_ON_ASSET_CHANGED, on_asset_changed, self, 0);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    sprites *self = data;
    for (size_t i = 0; i < self->all.count; i++) free_sprite(k, self->all.items[i]);
    koma_free(koma_engine_allocator(k), self->all.items);
}

const koma_plugin *koma_sprite_plugin(void) {
    static const char *const needs[] = {"assets", "?draw", NULL};
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "sprite",
        .version = KOMA_VERSION,
        .summary = "Loads and draws Aseprite files, JSON sheets and PNG grids",
        .needs = needs,
        .priority = -40,
        .data_size = sizeof(sprites),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
