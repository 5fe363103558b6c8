// Loading sets, and loading them again when they or their art change.
#include "file.h"

#include <koma/assets.h>
#include <koma/hook.h>
#include <koma/setting.h>

#include <cJSON.h>

#include <string.h>

void koma_anim_file_free(anim_stage *stage, anim_set *set) {
    if (!set->file) return;
    const koma_allocator *allocator = koma_engine_allocator(stage->k);
    koma_json_free(&set->file->json);
    koma_free(allocator, set->file->def);
    koma_free(allocator, set->file);
    set->file = NULL;
}

static koma_anim_def *build_from_tags(const koma_allocator *allocator, const char *name,
                                      const koma_sheet *sheet, koma_error *error) {
    koma_json json = {.root = koma_anim_suggest(sheet, name), .name = (char *)name, .text = ""};
    if (!json.root) koma_error_set(error, "%s: out of memory", name);
    koma_anim_def *def = json.root ? koma_anim_build(allocator, &json, sheet, error) : NULL;
    cJSON_Delete(json.root);
    return def;
}

// Builds the tables of `file`, and makes them the set's. A failure is refused, and changes nothing.
static anim_set *install(anim_stage *stage, const char *name, anim_file *file) {
    const koma_allocator *allocator = koma_engine_allocator(stage->k);
    const koma_sheet *sheet = koma_sprite_sheet(stage->k, file->sprite);
    if (!sheet) return NULL;
    koma_error error;
    koma_anim_def *def = file->json.root ? koma_anim_build(allocator, &file->json, sheet, &error)
                                         : build_from_tags(allocator, name, sheet, &error);
    if (!def) koma_refuse(stage->k, "%s", error.message);
    anim_set *set = def ? koma_anim_set_put(stage, name, def) : NULL;
    koma_free(allocator, set ? file->def : def);
    if (set) file->def = def;
    return set;
}

static koma_sprite load_art(koma_engine *k, const char *name, const koma_json *json) {
    if (!json->root) return koma_sprite_load(k, name);
    koma_anim_art art;
    koma_error error;
    if (koma_anim_read_art(json, &art, &error))
        return koma_sprite_load_grid(k, art.path.text, &art.grid);
    koma_refuse(k, "%s", error.message);
    return (koma_sprite){0};
}

// Takes over `json`, which is empty for a sprite file.
static koma_anim load(anim_stage *stage, const char *name, koma_json json, bool is_asset) {
    const koma_allocator *allocator = koma_engine_allocator(stage->k);
    koma_sprite sprite = load_art(stage->k, name, &json);
    anim_file *file = sprite.id ? koma_alloc(allocator, 1, sizeof *file) : NULL;
    if (sprite.id && !file) koma_refuse(stage->k, "%s: out of memory", name);
    if (file) *file = (anim_file){.sprite = sprite, .json = json, .is_asset = is_asset};
    anim_set *set = file ? install(stage, name, file) : NULL;
    if (!set) {
        koma_json_free(&json);
        koma_free(allocator, file);
        return (koma_anim){0};
    }
    koma_anim_file_free(stage, set);
    set->file = file;
    return (koma_anim){set->key};
}

static koma_anim refuse(koma_engine *k, const koma_error *error) {
    koma_refuse(k, "%s", error->message);
    return (koma_anim){0};
}

static koma_anim load_asset(anim_stage *stage, const char *name) {
    koma_json json = {0};
    if (!koma_path_has_extension(name, ".json")) return load(stage, name, json, false);
    const koma_allocator *allocator = koma_engine_allocator(stage->k);
    koma_error error;
    koma_bytes bytes;
    bool ok = koma_asset_read(stage->k, name, KOMA_JSON_MAX_SIZE, &bytes, &error) &&
              koma_json_parse(&json, allocator, name, bytes.data, bytes.size, &error);
    koma_free(allocator, bytes.data);
    if (!ok) return refuse(stage->k, &error);
    bool is_set = koma_path_has_extension(name, ".anim.json") || koma_anim_recognize(json.root);
    if (!is_set) koma_json_free(&json);
    return load(stage, name, json, is_set);
}

koma_anim koma_anim_load(koma_engine *k, const char *name) {
    anim_stage *stage = koma_anim_enter(k, KOMA_HOST, __func__);
    if (!stage) return (koma_anim){0};
    const anim_set *set = koma_anim_set_find(stage, koma_name_key(name));
    return set && strcmp(set->name, name) == 0 ? (koma_anim){set->key} : load_asset(stage, name);
}

koma_anim koma_anim_load_text(koma_engine *k, const char *name, const char *text) {
    anim_stage *stage = koma_anim_enter(k, KOMA_HOST, __func__);
    if (!stage) return (koma_anim){0};
    koma_json json;
    koma_error error;
    if (!koma_json_parse(&json, koma_engine_allocator(k), name, text, strlen(text), &error))
        return refuse(k, &error);
    return load(stage, name, json, false);
}

koma_anim koma_anim_load_tree(koma_engine *k, const char *name, const cJSON *root) {
    anim_stage *stage = koma_anim_enter(k, KOMA_HOST, __func__);
    if (!stage) return (koma_anim){0};
    const koma_allocator *allocator = koma_engine_allocator(k);
    koma_json json = {cJSON_Duplicate(root, true), koma_text_copy(allocator, name),
                      koma_text_copy(allocator, ""), *allocator};
    if (json.root && json.name && json.text) return load(stage, name, json, false);
    koma_json_free(&json);
    koma_refuse(k, "%s: %s", name, root ? "out of memory" : "there is no document");
    return (koma_anim){0};
}

koma_sprite koma_anim_sprite(koma_engine *k, koma_anim set) {
    const anim_stage *stage = koma_anim_enter(k, KOMA_ANY_WORLD, __func__);
    const anim_set *found = stage ? koma_anim_set_find(stage, set.key) : NULL;
    return found && found->file ? found->file->sprite : (koma_sprite){0};
}

static void on_asset_changed(koma_engine *k, void *user, void *arg) {
    (void)k;
    const anim_set *set = koma_anim_set_find(user, koma_name_key(arg));
    if (set && set->file && set->file->is_asset) load_asset(user, set->name);
}

static void on_sprite_reloaded(koma_engine *k, void *user, void *arg) {
    (void)k;
    anim_stage *stage = user;
    const koma_sprite *sprite = arg;
    for (size_t i = 0; i < stage->sets.count; i++) {
        const anim_set *set = stage->sets.items[i];
        if (!set->file || set->file->sprite.id != sprite->id) continue;
        // A set that was refused for naming a tag before the art had it is good now.
        if (!set->file->is_asset || !load_asset(stage, set->name).key)
            install(stage, set->name, set->file);
    }
}

void koma_anim_files_start(anim_stage *stage) {
    koma_hook_add(stage->k, KOMA_ON_ASSET_CHANGED, on_asset_changed, stage, 0);
    koma_hook_add(stage->k, KOMA_ON_SPRITE_RELOADED, on_sprite_reloaded, stage, 0);
    koma_setting_add(stage->k, &(koma_setting){"anim.boxes", "Outlines the boxes of actors",
                                               .boolean = &stage->show_boxes});
}
