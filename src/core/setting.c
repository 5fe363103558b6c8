// Which value a setting has: who offered it, and when it may take effect.
#include "core/core.h"

#include <stdio.h>
#include <string.h>

// Carries "name=value" into a tick.
static const char channel[] = "setting";

enum { LONGEST_NAME = 64, LONGEST_POST = 256 };

const koma_setting *koma_setting_find(koma_engine *k, const char *name) {
    return koma_registry_find(k, KOMA_LIST_SETTING, name);
}

const koma_setting *koma_setting_at(koma_engine *k, size_t index) {
    return koma_registry_at(k, KOMA_LIST_SETTING, index);
}

koma_source koma_setting_source(koma_engine *k, const char *name) {
    const koma_list *list = koma_list_find(k, KOMA_LIST_SETTING, name);
    return list ? list->source : KOMA_FROM_DEFAULT;
}

static bool blame(koma_engine *k, koma_source source) {
    k->error.is_usage = source == KOMA_FROM_COMMAND;
    return false;
}

static bool read_value(koma_engine *k, const koma_setting *setting, const char *text,
                       koma_source source, bool assign) {
    static const char *const origins[] = {
        "", " (from the game)",     " (from the project file)", " (from the user's settings)",
        "", " (from the recording)"};
    koma_error error;
    if (source == KOMA_FROM_RECORDING && setting->scope == KOMA_SETTING_HOST)
        return koma_refuse(k, "a recording may not set %s", setting->name);
    if (koma_value_read(setting, text, assign, &error)) return true;
    koma_refuse(k, "%s%s", error.message, origins[source]);
    return blame(k, source);
}

bool koma_setting_add(koma_engine *k, const koma_setting *setting) {
    int types = !!setting->boolean + !!setting->integer + !!setting->count + !!setting->number +
                !!setting->rate + (setting->text && setting->text_size);
    if (!setting->name || types != 1)
        return koma_refuse(k, "a setting needs a name and exactly one variable");
    const koma_entry *taken = koma_registry_top(k, KOMA_LIST_SETTING, setting->name);
    if (taken)
        return koma_refuse(k, "the setting %s belongs to %s", setting->name, taken->owner->name);
    koma_hook_run(k, KOMA_ON_SETTING, (void *)setting);
    if (!koma_registry_publish(k, KOMA_LIST_SETTING, setting->name, setting, sizeof *setting))
        return false;
    const koma_list *list = koma_list_find(k, KOMA_LIST_SETTING, setting->name);
    return !list->value || read_value(k, setting, list->value, list->source, true);
}

static bool post(koma_engine *k, const char *name, const char *text) {
    char assignment[LONGEST_POST];
    int length = snprintf(assignment, sizeof assignment, "%s=%s", name, text);
    if (length >= LONGEST_POST) return koma_refuse(k, "%s: the value is too long", name);
    return koma_post(k, channel, assignment, (size_t)length);
}

static bool is_input(const koma_engine *k, const koma_setting *setting) {
    return setting->scope == KOMA_SETTING_STATE && k->ready;
}

static bool apply(koma_engine *k, const koma_entry *entry, const char *text, koma_source source) {
    const koma_setting *setting = entry->item;
    bool has_started = entry->owner == &k->root ? k->ready : entry->owner != k->current || k->ready;
    if (setting->scope == KOMA_SETTING_FIXED && has_started)
        return koma_refuse(k, "%s cannot change once the game has started", setting->name);
    if (!read_value(k, setting, text, source, !is_input(k, setting))) return false;
    if (is_input(k, setting)) return post(k, setting->name, text);
    if (setting->changed) setting->changed(k, setting->user);
    return true;
}

bool koma_setting_offer(koma_engine *k, const char *name, const char *text, koma_source source) {
    if (!koma_world_check(k, KOMA_HOST, __func__)) return false;
    koma_list *list = koma_list_make(k, KOMA_LIST_SETTING, name);
    if (!list) return false;
    if (source < list->source) return true;
    // A plugin that restarts offers its defaults again, which changes nothing.
    if (source == KOMA_FROM_GAME && list->value && strcmp(list->value, text) == 0) return true;

    // Input is not kept here, so that a game that is run again starts from the value it first had.
    const koma_entry *entry = koma_registry_top(k, KOMA_LIST_SETTING, name);
    if (entry && is_input(k, entry->item)) return apply(k, entry, text, source);
    char *copy = koma_text_copy(&k->allocator, text);
    if (!copy) return koma_core_out_of_memory(k);
    if (entry && !apply(k, entry, copy, source)) {
        koma_free(&k->allocator, copy);
        return false;
    }
    koma_free(&k->allocator, list->value);
    list->value = copy;
    list->source = source;
    return true;
}

bool koma_setting_refuse_unknown(koma_engine *k, const char *name) {
    koma_guess guess = {.typo = name};
    const koma_setting *setting;
    for (size_t i = 0; (setting = koma_setting_at(k, i)); i++)
        koma_guess_consider(&guess, setting->name);
    return koma_refuse_unknown(k, "setting", &guess);
}

bool koma_setting_set(koma_engine *k, const char *name, const char *text) {
    if (!koma_setting_find(k, name)) return koma_setting_refuse_unknown(k, name);
    // Once the game runs, the user's word is the last, even after a recording's.
    koma_list *list = koma_list_find(k, KOMA_LIST_SETTING, name);
    if (k->ready && list->source > KOMA_FROM_COMMAND) list->source = KOMA_FROM_COMMAND;
    return koma_setting_offer(k, name, text, KOMA_FROM_COMMAND);
}

// Copies out the name of "name=value", and returns the value, or NULL if there is no "=".
static const char *split(const char *assignment, char name[LONGEST_NAME]) {
    const char *equals = strchr(assignment, '=');
    if (!equals) return NULL;
    snprintf(name, LONGEST_NAME, "%.*s", (int)(equals - assignment), assignment);
    return equals + 1;
}

bool koma_settings_offer(koma_engine *k, const char *const *assignments, koma_source source) {
    for (; assignments && *assignments; assignments++) {
        char name[LONGEST_NAME];
        const char *value = split(*assignments, name);
        if (!value) koma_refuse(k, "\"%s\" is not of the form NAME=VALUE", *assignments);
        if (!value || !koma_setting_offer(k, name, value, source)) return blame(k, source);
    }
    return true;
}

bool koma_settings_offer_recorded(koma_engine *k, const char *packed) {
    for (; packed && *packed; packed += strlen(packed) + 1)
        if (!koma_settings_offer(k, KOMA_NAMES(packed), KOMA_FROM_RECORDING)) return false;
    return true;
}

bool koma_settings_check(koma_engine *k, const char *const *assignments) {
    for (; assignments && *assignments; assignments++) {
        char name[LONGEST_NAME];
        if (!split(*assignments, name) || koma_setting_find(k, name)) continue;
        koma_setting_refuse_unknown(k, name);
        return blame(k, KOMA_FROM_COMMAND);
    }
    return true;
}

static void on_post(koma_engine *k, void *user, void *arg) {
    (void)user;
    const koma_message *message = arg;
    char assignment[LONGEST_POST] = "", name[LONGEST_NAME];
    if (message->size >= sizeof assignment) return;
    memcpy(assignment, message->data, message->size);
    const char *value = split(assignment, name);
    const koma_setting *setting = value ? koma_setting_find(k, name) : NULL;
    if (!setting || setting->scope != KOMA_SETTING_STATE) return;
    if (read_value(k, setting, value, KOMA_FROM_RECORDING, true) && setting->changed)
        setting->changed(k, setting->user);
}

void koma_settings_install(koma_engine *k) { koma_post_listen(k, channel, on_post, NULL); }
