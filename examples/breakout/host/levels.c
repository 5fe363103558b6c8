// Reads the .txt files of the levels folder, in the order of their names.
#include "host.h"

#include <koma/assets.h>
#include <koma/setting.h>

#include <string.h>

static bool read_text(koma_engine *k, level_file *file, koma_error *error) {
    koma_bytes bytes;
    if (!koma_asset_read(k, file->name, LEVEL_FILE_LIMIT, &bytes, error)) return false;
    file->text = (const char *)bytes.data;
    file->size = bytes.size;
    return true;
}

static bool add_level(void *user, const char *name) {
    level_shelf *shelf = user;
    breakout_setup *setup = shelf->setup;
    if (*name == '.' || !koma_path_has_extension(name, ".txt")) return true;
    if (setup->level_count == MOST_LEVELS)
        return koma_error_set(&shelf->error, "%s: there may be up to %d levels", shelf->folder.text,
                              MOST_LEVELS);
    level_file *file = &setup->levels[setup->level_count++];
    koma_path path = koma_path_join(shelf->folder.text, name);
    file->name = koma_text_copy(koma_engine_allocator(shelf->k), path.text);
    if (!file->name) return koma_error_set(&shelf->error, "out of memory");
    return read_text(shelf->k, file, &shelf->error);
}

// Only now have the add-ons, whose bricks a level may use, all started.
static void check_levels(koma_engine *k, void *user, void *arg) {
    (void)arg;
    level_shelf *shelf = user;
    for (uint32_t i = 0; i < shelf->setup->level_count; i++)
        if (!level_parse(k, &shelf->setup->levels[i], &(level){0}, &shelf->error)) {
            koma_fail(k, "%s", shelf->error.message);
            return;
        }
}

// A text with a mistake in it is reported, and the last good one stays.
static void reread(koma_engine *k, void *user, void *name) {
    level_shelf *shelf = user;
    for (uint32_t i = 0; i < shelf->setup->level_count; i++) {
        level_file *file = &shelf->setup->levels[i], spare = {.name = file->name};
        if (strcmp(file->name, name) != 0) continue;
        if (read_text(k, &spare, &shelf->error) &&
            level_parse(k, &spare, &(level){0}, &shelf->error)) {
            level_file fresh = spare;
            spare = *file;
            *file = fresh;
            koma_post(k, LEVEL_CHANGED, &(uint8_t){(uint8_t)i}, 1);
        } else {
            koma_refuse(k, "%s", shelf->error.message);
        }
        koma_free(koma_engine_allocator(k), (char *)spare.text);
    }
}

bool levels_start(koma_engine *k, level_shelf *shelf, breakout_setup *setup) {
    *shelf = (level_shelf){.k = k, .setup = setup, .folder = {"levels"}};
    koma_setting_add(
        k, &(koma_setting){"breakout.levels", "The folder of levels, read at the start",
                           .text = shelf->folder.text, .text_size = sizeof shelf->folder.text});
    koma_path folder = koma_asset_path(k, shelf->folder.text);
    if (!koma_folder_list(folder.text, add_level, shelf, &shelf->error))
        return koma_refuse(k, "%s", shelf->error.message);
    if (!setup->level_count) return koma_refuse(k, "%s has no .txt file", folder.text);
    return koma_hook_add(k, KOMA_ON_READY, check_levels, shelf, 0) &&
           koma_hook_add(k, KOMA_ON_ASSET_CHANGED, reread, shelf, 0);
}

void levels_stop(level_shelf *shelf) {
    for (uint32_t i = 0; shelf->setup && i < shelf->setup->level_count; i++) {
        koma_free(koma_engine_allocator(shelf->k), (char *)shelf->setup->levels[i].name);
        koma_free(koma_engine_allocator(shelf->k), (char *)shelf->setup->levels[i].text);
    }
}
