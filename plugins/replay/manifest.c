// What a recording says it was made with, and how the present engine differs from that.
#include "internal.h"

#include <koma/assets.h>
#include <koma/setting.h>

#include <stdarg.h>
#include <string.h>

// Windows, overlays and other tools come and go without touching the game.
static bool shapes_the_game(koma_engine *k, const koma_plugin *plugin) {
    if (plugin->state_size || koma_block_find(k, plugin->name)) return true;
    return !(plugin->flags & KOMA_PLUGIN_DEVELOPMENT) && !koma_builtin_find(plugin->name);
}

// The engine's version stands for those of its own plugins.
static const char *version_of(const koma_plugin *plugin) {
    return plugin->version && plugin != koma_builtin_find(plugin->name) ? plugin->version : "";
}

static void write_texts(koma_writer *out, const char *channel, const char *first,
                        const char *second) {
    size_t start = koma_message_begin(out, channel);
    koma_write_text(out, first);
    if (second) koma_write_text(out, second);
    koma_write_size_at(out, start);
}

static void write_settings(koma_engine *k, koma_writer *out) {
    size_t start = koma_message_begin(out, "settings");
    const koma_setting *setting;
    for (size_t i = 0; (setting = koma_setting_at(k, i)); i++) {
        if (setting->scope == KOMA_SETTING_HOST) continue;
        char value[128];
        koma_write_bytes(out, setting->name, strlen(setting->name));
        koma_write_bytes(out, "=", 1);
        koma_write_text(out, setting->text ? setting->text
                                           : koma_setting_format(setting, value, sizeof value));
    }
    koma_write_text(out, "");
    koma_write_size_at(out, start);
}

static const char *hash_text(const koma_asset *asset, char text[17]) {
    snprintf(text, 17, "%016llx", (unsigned long long)asset->hash);
    return text;
}

void koma_manifest_write(koma_engine *k, koma_writer *out) {
    write_texts(out, "game", koma_game_name(k), NULL);
    write_texts(out, "engine", KOMA_VERSION, NULL);
    write_settings(k, out);
    const koma_plugin *plugin;
    for (size_t i = 0; (plugin = koma_plugin_at(k, i)); i++)
        if (shapes_the_game(k, plugin))
            write_texts(out, "plugin", plugin->name, version_of(plugin));
    const koma_asset *asset;
    char hash[17];
    for (size_t i = 0; (asset = koma_asset_at(k, i)); i++)
        write_texts(out, "asset", asset->name, hash_text(asset, hash));
}

bool koma_manifest_same_game(koma_engine *k, const koma_recording *recording) {
    if (strcmp(recording->game, koma_game_name(k)) == 0) return true;
    koma_error error;
    koma_error_set(&error, "this is a recording of %s, not of %s", recording->game,
                   koma_game_name(k));
    koma_record_tame(&error);
    return koma_refuse(k, "%s", error.message);
}

// More than this many lines tell nobody anything.
enum { MOST_WARNINGS = 20 };

typedef struct {
    koma_engine *k;
    int count;
} comparison;

KOMA_PRINTF(2, 3) static void warn(comparison *c, const char *format, ...) {
    koma_error line;
    va_list args;
    va_start(args, format);
    vsnprintf(line.message, sizeof line.message, format, args);
    va_end(args);
    koma_record_tame(&line);
    if (c->count++ < MOST_WARNINGS) koma_log(c->k, KOMA_LOG_WARNING, "%s", line.message);
}

static void compare_plugin(comparison *c, const char *name, const char *version) {
    const koma_plugin *plugin = koma_plugin_find(c->k, name);
    if (!plugin)
        warn(c, "recorded with the %s plugin, which is not on", name);
    else if (strcmp(version, version_of(plugin)) != 0)
        warn(c, "recorded with version \"%s\" of %s; this is \"%s\"", version, name,
             version_of(plugin));
}

static void compare_asset(comparison *c, const char *name, const char *hash) {
    const koma_asset *asset;
    char now[17];
    for (size_t i = 0; (asset = koma_asset_at(c->k, i)); i++)
        if (strcmp(asset->name, name) == 0) break;
    if (!asset)
        warn(c, "recorded with the asset %s, which the game has not loaded", name);
    else if (strcmp(hash, hash_text(asset, now)) != 0)
        warn(c, "the asset %s has changed since the recording", name);
}

static bool lists(koma_tick_input manifest, const char *channel, const char *name) {
    for (koma_message entry; koma_message_next(&manifest, &entry);)
        if (strcmp(entry.channel, channel) == 0 && koma_record_text(entry) &&
            strcmp(koma_record_text(entry), name) == 0)
            return true;
    return false;
}

// A built-in plugin that the recorded game did not use left no trace, so it is no difference.
static void find_additions(comparison *c, koma_tick_input manifest) {
    const koma_plugin *plugin;
    for (size_t i = 0; (plugin = koma_plugin_at(c->k, i)); i++)
        if (shapes_the_game(c->k, plugin) && !koma_builtin_find(plugin->name) &&
            !lists(manifest, "plugin", plugin->name))
            warn(c, "recorded without the %s plugin, which is on", plugin->name);
    const koma_asset *asset;
    for (size_t i = 0; (asset = koma_asset_at(c->k, i)); i++)
        if (!lists(manifest, "asset", asset->name))
            warn(c, "recorded without the asset %s", asset->name);
}

int koma_replay_compare(koma_engine *k, const koma_recording *recording) {
    if (!koma_manifest_same_game(k, recording)) return -1;
    comparison c = {k, 0};
    koma_tick_input rest = recording->manifest;
    for (koma_message entry; koma_message_next(&rest, &entry);) {
        koma_reader in = {entry.data, entry.size, false};
        const char *name = koma_read_text(&in), *detail = koma_read_text(&in);
        if (strcmp(entry.channel, "plugin") == 0) compare_plugin(&c, name, detail);
        if (strcmp(entry.channel, "asset") == 0) compare_asset(&c, name, detail);
        if (strcmp(entry.channel, "engine") == 0 && strcmp(name, KOMA_VERSION) != 0)
            warn(&c, "recorded by komaloop %s; this is " KOMA_VERSION, name);
    }
    find_additions(&c, recording->manifest);
    for (const char *setting = recording->settings; *setting; setting += strlen(setting) + 1) {
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(setting, "="), setting);
        if (!koma_setting_find(k, name))
            warn(&c, "recorded with %s, a setting that the game does not have", setting);
    }
    if (recording->change)
        warn(&c, "%s at tick %llu of the recording, so its earlier hashes are not checked",
             recording->change, (unsigned long long)recording->change_tick);
    return c.count;
}
