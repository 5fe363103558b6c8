// Textures and their handles. A handle's key comes from the texture's name, or else from its
// plugin's name and how many that plugin has made, and so never from what other plugins do.
#include "drawing.h"

#include <koma/assets.h>
#include <koma/hook.h>

#include <string.h>

static drawing *enter(koma_engine *k, unsigned worlds, const char *caller) {
    return koma_plugin_data(k, koma_draw_plugin(), worlds, caller);
}

static bool is_before(const void *entry, uint64_t key) {
    return (*(texture *const *)entry)->handle.key < key;
}

static size_t position(const drawing *self, uint32_t key) {
    return koma_array_bisect(&self->textures, key, is_before);
}

static texture *with_key(drawing *self, uint32_t key) {
    if (self->recent && self->recent->handle.key == key) return self->recent;
    size_t index = position(self, key);
    if (index == self->textures.count || self->textures.items[index]->handle.key != key)
        return NULL;
    return self->recent = self->textures.items[index];
}

static texture *with_handle(drawing *self, koma_texture handle) {
    texture *entry = with_key(self, handle.key);
    bool alive = entry && entry->surface.pixels && entry->handle.generation == handle.generation;
    return alive ? entry : NULL;
}

texture *koma_draw_find_texture(drawing *self, koma_texture handle, const char *caller) {
    texture *entry = with_handle(self, handle);
    if (entry) return entry;
    const char *why = !handle.key                  ? "a zeroed texture; did it fail to load?"
                      : with_key(self, handle.key) ? "a texture that was freed"
                                                   : "a texture that this run has not made";
    koma_misuse(self->k, "%s called %s with %s", koma_plugin_current(self->k), caller, why);
    return NULL;
}

// Whether a new texture of this name, or this owner's with none, may have the entry.
static bool suits(const texture *entry, const char *name, uint32_t owner) {
    if (name) return entry->name && strcmp(entry->name, name) == 0;
    return !entry->name && entry->owner == owner && (entry->orphaned || !entry->surface.pixels);
}

// The first key, from where its name or owner points, that is unused or suits the texture.
static uint32_t choose_key(drawing *self, const char *name, uint32_t owner) {
    uint32_t key = (name ? koma_name_key(name) : owner) / 2 + 1; // never 0, with room to count up
    for (size_t i = position(self, key); i < self->textures.count; i++, key++) {
        const texture *entry = self->textures.items[i];
        if (entry->handle.key != key || suits(entry, name, owner)) break;
    }
    return key;
}

static texture *add_entry(drawing *self, uint32_t key, const char *name) {
    if (!koma_array_reserve(self->allocator, &self->textures, 1u)) return NULL;
    texture *entry = koma_alloc(self->allocator, 1, sizeof *entry);
    if (!entry) return NULL;
    if (name && !(entry->name = koma_text_copy(self->allocator, name))) {
        koma_free(self->allocator, entry);
        return NULL;
    }
    entry->handle.key = key;
    entry->surface.slot = SLOT_FIRST_TEXTURE + (uint32_t)self->textures.count;
    size_t index = position(self, key);
    texture **place = &self->textures.items[index];
    memmove(place + 1, place, (self->textures.count++ - index) * sizeof *place);
    return *place = entry;
}

static size_t surface_bytes(const koma_surface *surface) {
    return (size_t)surface->width * (size_t)surface->height * sizeof *surface->pixels;
}

static void free_pixels(drawing *self, koma_surface *surface) {
    if (!surface->pixels) return;
    const koma_renderer *renderer = KOMA_SERVICE(self->k, koma_renderer, release);
    if (renderer) renderer->release(self->k, surface->slot);
    self->stats.textures -= surface->slot >= SLOT_FIRST_TEXTURE;
    self->stats.texture_bytes -= surface_bytes(surface);
    koma_free(self->allocator, surface->pixels);
    surface->pixels = NULL;
    surface->width = surface->height = 0;
}

bool koma_draw_resize_surface(drawing *self, koma_surface *surface, int width, int height) {
    uint32_t *pixels = koma_alloc(self->allocator, (size_t)width * (size_t)height, sizeof *pixels);
    if (!pixels) return false;
    free_pixels(self, surface);
    surface->pixels = pixels;
    surface->width = surface->stride = width;
    surface->height = height;
    surface->cutout = false;
    surface->revision = surface->base_revision = ++self->revisions;
    surface->dirty = (koma_area){0};
    self->stats.textures += surface->slot >= SLOT_FIRST_TEXTURE;
    self->stats.texture_bytes += surface_bytes(surface);
    return true;
}

static int lesser(int a, int b) { return a < b ? a : b; }

void koma_draw_touch_surface(drawing *self, koma_surface *surface, koma_area area) {
    koma_area old = surface->dirty.width ? surface->dirty : area;
    int left = lesser(old.x, area.x), top = lesser(old.y, area.y);
    int right = -lesser(-old.x - old.width, -area.x - area.width);
    int bottom = -lesser(-old.y - old.height, -area.y - area.height);
    surface->dirty = (koma_area){left, top, right - left, bottom - top};
    surface->revision = ++self->revisions;
}

static void import_pixels(drawing *self, koma_surface *surface, koma_area area,
                          const uint8_t *from) {
    bool cutout =
        surface->cutout || (area.width == surface->width && area.height == surface->height);
    for (int y = area.y; y < area.y + area.height; y++) {
        uint32_t *row = surface->pixels + (ptrdiff_t)y * surface->stride + area.x;
        for (int x = 0; x < area.width; x++, from += 4) {
            row[x] = color_to_pixel(premultiply((koma_color){from[0], from[1], from[2], from[3]}));
            cutout &= from[3] == 0 || from[3] == 255;
        }
    }
    surface->cutout = cutout;
    koma_draw_touch_surface(self, surface, area);
}

static bool fill(drawing *self, koma_surface *surface, const koma_texture_desc *desc,
                 koma_error *error) {
    if (!koma_image_check_size(desc->width, desc->height, error)) return false;
    if (!koma_draw_resize_surface(self, surface, desc->width, desc->height))
        return koma_error_set(error, "out of memory");
    if (desc->pixels) import_pixels(self, surface, whole_area(surface), desc->pixels);
    return true;
}

static bool fill_from_asset(drawing *self, koma_surface *surface, const char *asset,
                            koma_error *error) {
    koma_bytes file;
    if (!koma_asset_read(self->k, asset, KOMA_IMAGE_MAX_FILE_SIZE, &file, error)) return false;
    koma_image image;
    bool done = koma_image_decode(&image, self->allocator, file.data, file.size, error);
    koma_free(self->allocator, file.data);
    koma_texture_desc desc = {.width = image.width, .height = image.height, .pixels = image.pixels};
    done = done && fill(self, surface, &desc, error);
    koma_image_free(&image, self->allocator);
    return done || koma_error_set(error, "%s: %s", asset, error->message);
}

static texture *make(drawing *self, const koma_texture_desc *desc, koma_error *error) {
    const char *name = desc->asset ? desc->asset : desc->name;
    uint32_t owner = koma_name_key(koma_plugin_current(self->k));
    uint32_t key = choose_key(self, name, owner);
    texture *entry = with_key(self, key);
    bool existed = entry && entry->surface.pixels;
    if (desc->per_frame && (desc->asset || desc->pixels)) {
        koma_error_set(error, "a per-frame texture starts clear, so it takes no pixels");
        return NULL;
    }
    if (!existed && self->stats.textures >= MAX_TEXTURES) {
        koma_error_set(error, "there are already %d, which is the limit", MAX_TEXTURES);
        return NULL;
    }
    if (!entry && !(entry = add_entry(self, key, name))) {
        koma_error_set(error, "out of memory");
        return NULL;
    }
    entry->owner = owner;
    bool loaded = existed && entry->is_asset && desc->asset;
    if (!loaded && !(desc->asset ? fill_from_asset(self, &entry->surface, name, error)
                                 : fill(self, &entry->surface, desc, error)))
        return NULL;

    if (!existed && !entry->orphaned) entry->handle.generation++;
    entry->orphaned = false;
    entry->is_asset = desc->asset != NULL;
    entry->surface.smooth = desc->smooth;
    entry->surface.per_frame = desc->per_frame;
    return entry;
}

koma_texture koma_texture_create(koma_engine *k, const koma_texture_desc *desc) {
    drawing *self = enter(k, desc->asset ? KOMA_HOST : KOMA_HOST | KOMA_DRAW, __func__);
    if (!self) return (koma_texture){0};
    koma_error error;
    const texture *entry = make(self, desc, &error);
    if (entry) return entry->handle;
    koma_refuse(k, "cannot %s a texture: %s", desc->asset ? "load" : "make", error.message);
    return (koma_texture){0};
}

koma_texture koma_texture_load(koma_engine *k, const char *asset) {
    if (!enter(k, KOMA_HOST, __func__)) return (koma_texture){0};
    return koma_texture_create(k, &(koma_texture_desc){.asset = asset});
}

bool koma_texture_update(koma_engine *k, koma_texture handle, koma_area area, const void *pixels) {
    drawing *self = enter(k, KOMA_HOST | KOMA_DRAW, __func__);
    texture *entry = self ? koma_draw_find_texture(self, handle, __func__) : NULL;
    if (!entry) return false;
    koma_surface *surface = &entry->surface;
    if (surface->per_frame || !pixels)
        return koma_misuse(k, "%s called %s with %s", koma_plugin_current(k), __func__,
                           pixels ? "a per-frame texture" : "no pixels");
    if (!resolve_area(surface, &area))
        return koma_misuse(k, "%s called %s with %dx%d at %d,%d, outside a texture of %dx%d",
                           koma_plugin_current(k), __func__, area.width, area.height, area.x,
                           area.y, surface->width, surface->height);
    if (area.width && area.height) import_pixels(self, surface, area, pixels);
    return true;
}

void koma_texture_free(koma_engine *k, koma_texture handle) {
    drawing *self = handle.key ? enter(k, KOMA_HOST | KOMA_DRAW, __func__) : NULL;
    texture *entry = self ? koma_draw_find_texture(self, handle, __func__) : NULL;
    if (entry) free_pixels(self, &entry->surface);
}

bool koma_texture_exists(koma_engine *k, koma_texture handle) {
    drawing *self = enter(k, KOMA_ANY_WORLD, __func__);
    return self && with_handle(self, handle);
}

koma_vec2 koma_texture_size(koma_engine *k, koma_texture handle) {
    drawing *self = enter(k, KOMA_ANY_WORLD, __func__);
    const texture *entry = self ? koma_draw_find_texture(self, handle, __func__) : NULL;
    if (!entry) return koma_xy(0, 0);
    return koma_xy((float)entry->surface.width, (float)entry->surface.height);
}

static void on_asset_changed(koma_engine *k, void *user, void *name) {
    drawing *self = user;
    texture *entry = with_key(self, choose_key(self, name, 0));
    if (!entry || !entry->is_asset || !entry->surface.pixels) return;
    koma_error error;
    if (!fill_from_asset(self, &entry->surface, name, &error))
        koma_log(k, KOMA_LOG_WARNING, "%s; keeping the old picture", error.message);
}

// The textures stay, because state that outlives the plugin may still hold their handles.
static void on_unload(koma_engine *k, void *user, void *arg) {
    (void)k;
    drawing *self = user;
    uint32_t owner = koma_name_key(((const koma_plugin *)arg)->name);
    for (size_t i = 0; i < self->textures.count; i++) {
        texture *entry = self->textures.items[i];
        if (entry->owner == owner && entry->surface.pixels) entry->orphaned = true;
    }
}

void koma_draw_textures_start(drawing *self) {
    koma_hook_add(self->k, KOMA_ON_ASSET_CHANGED, on_asset_changed, self, 0);
    koma_hook_add(self->k, KOMA_ON_UNLOAD, on_unload, self, 0);
}

void koma_draw_textures_stop(drawing *self) {
    for (size_t i = 0; i < self->textures.count; i++) {
        texture *entry = self->textures.items[i];
        free_pixels(self, &entry->surface);
        koma_free(self->allocator, entry->name);
        koma_free(self->allocator, entry);
    }
    koma_free(self->allocator, self->textures.items);
    free_pixels(self, &self->canvas);
    free_pixels(self, &self->font);
}
