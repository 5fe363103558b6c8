// Changing settings and bindings in a running game: for this run, or for good.
#include "internal.h"

#include <koma/assets.h>
#include <koma/command.h>
#include <koma/input.h>
#include <koma/serial.h>

#include <string.h>

#define CUE "config"

typedef enum { SETTINGS, KEYS, CONTROLS, SECTION_COUNT } section;

static bool apply_setting(koma_engine *k, const char *name, const char *value) {
    if (!value) return true;
    const koma_setting *setting = koma_setting_find(k, name);
    if (!setting || setting->scope != KOMA_SETTING_FIXED) return koma_setting_set(k, name, value);
    koma_error error;
    if (!koma_config_check(k, setting, value, &error)) return koma_refuse(k, "%s", error.message);
    koma_log(k, KOMA_LOG_INFO, "%s will be %s from the next run on", name, value);
    return true;
}

static bool apply(koma_engine *k, section where, const char *name, const char *value) {
    if (where == SETTINGS) return apply_setting(k, name, value);
    if (where == KEYS) return !value || koma_config_apply_key(k, name, value);
    if (value && !koma_input_binding(k, name).action)
        return koma_refuse(k, "no action is called \"%s\"", name);
    return koma_input_rebind(k, name, value);
}

static bool keep(koma_engine *k, section where, const char *name, const char *value) {
    static const char *const sections[SECTION_COUNT] = {"settings", "keys", "controls"};
    koma_path path;
    koma_error error;
    if (!apply(k, where, name, value)) return false;
    if (koma_user_path(k, KOMA_USER_FILE, &path, &error) &&
        koma_ini_store(koma_engine_allocator(k), path.text, sections[where], name, value, &error))
        return true;
    return koma_refuse(k, "%s is changed for this run only: %s", name, error.message);
}

// A cue is the section, the name, and the value if there is one.
static bool change(koma_engine *k, section where, const char *name, const char *value,
                   const char *caller) {
    if (!koma_plugin_data(k, koma_config_plugin(), KOMA_SIM | KOMA_HOST, caller)) return false;
    if (koma_world_now(k) != KOMA_SIM) return keep(k, where, name, value);
    char cue[512];
    int size = snprintf(cue, sizeof cue, "%c%s%c%s", (char)where, name, '\0', value ? value : "");
    if (size >= (int)sizeof cue) return koma_refuse(k, "%s: the value is too long", name);
    koma_cue(k, KOMA_CUE_ACT, CUE, cue, (size_t)size + (value != NULL));
    return true;
}

static void on_cue(koma_engine *k, void *user, void *arg) {
    (void)user;
    const koma_message *cue = arg;
    koma_reader in = {cue->data, cue->size, false};
    uint64_t where = koma_read_number(&in);
    const char *name = koma_read_text(&in);
    const char *value = in.size ? koma_read_text(&in) : NULL;
    if (!in.failed && where < SECTION_COUNT) keep(k, (section)where, name, value);
}

bool koma_config_set(koma_engine *k, const char *setting, const char *value) {
    return change(k, SETTINGS, setting, value, __func__);
}

bool koma_config_bind(koma_engine *k, const char *key, const char *line) {
    return change(k, KEYS, key, line, __func__);
}

bool koma_config_rebind(koma_engine *k, const char *action, const char *controls) {
    return change(k, CONTROLS, action, controls, __func__);
}

// Takes a word off `*text`, and the blanks or the = after it.
static koma_path take_word(const char **text) {
    size_t length = strcspn(*text, " \t=");
    koma_path word = koma_path_format("%.*s", (int)length, *text);
    *text += length + strspn(*text + length, " \t");
    if (**text == '=') *text += 1 + strspn(*text + 1, " \t");
    return word;
}

static const koma_setting *known_setting(koma_engine *k, const char *name) {
    const koma_setting *setting = koma_setting_find(k, name);
    if (!setting) koma_setting_refuse_unknown(k, name);
    return setting;
}

static const char *unless_empty(const char *value) { return strcmp(value, "\"\"") ? value : ""; }

static bool run_set(koma_engine *k, void *user, const char *text) {
    (void)user;
    if (!*text) return koma_refuse(k, "set takes a setting's name, and perhaps a value");
    const koma_setting *setting = known_setting(k, take_word(&text).text);
    if (!setting) return false;
    if (*text) return koma_setting_set(k, setting->name, unless_empty(text));
    koma_path value;
    koma_log(k, KOMA_LOG_INFO, "%s = %s", setting->name,
             koma_setting_format(setting, value.text, sizeof value.text));
    return true;
}

static bool run_toggle(koma_engine *k, void *user, const char *text) {
    (void)user;
    const koma_setting *setting = known_setting(k, take_word(&text).text);
    if (!setting) return false;
    if (!setting->boolean) return koma_refuse(k, "%s is not true or false", setting->name);
    return koma_setting_set(k, setting->name, *setting->boolean ? "false" : "true");
}

// Takes SETTING, `bind KEY` or `rebind ACTION` off `*text`.
static section take_subject(const char **text, koma_path *name) {
    *name = take_word(text);
    section where = strcmp(name->text, "bind") == 0     ? KEYS
                    : strcmp(name->text, "rebind") == 0 ? CONTROLS
                                                        : SETTINGS;
    if (where != SETTINGS) *name = take_word(text);
    if (where == KEYS && strcmp(name->text, "hold") == 0)
        *name = koma_path_format("hold %s", take_word(text).text);
    return where;
}

static bool run_remember(koma_engine *k, void *user, const char *text) {
    (void)user;
    koma_path name, value;
    section where = take_subject(&text, &name);
    if (*text) return keep(k, where, name.text, unless_empty(text));
    if (where != SETTINGS || !name.text[0])
        return koma_refuse(
            k, "remember takes SETTING [VALUE], bind KEY LINE or rebind ACTION CONTROLS");
    const koma_setting *setting = known_setting(k, name.text);
    return setting &&
           keep(k, where, name.text, koma_setting_format(setting, value.text, sizeof value.text));
}

static bool run_forget(koma_engine *k, void *user, const char *text) {
    (void)user;
    koma_path name;
    section where = take_subject(&text, &name);
    return keep(k, where, name.text, NULL);
}

void koma_config_changes_start(koma_engine *k) {
    static const koma_command commands[] = {
        {"set", "SETTING [VALUE] Shows a setting, or changes it for this run", .run = run_set},
        {"toggle", "SETTING Turns a setting on or off", .run = run_toggle},
        {"remember",
         "SETTING [VALUE] | bind KEY LINE | rebind ACTION CONTROLS Changes it for later runs too",
         .run = run_remember},
        {"forget", "SETTING | bind KEY | rebind ACTION Undoes remember", .run = run_forget},
    };
    for (size_t i = 0; i < KOMA_COUNT(commands); i++) koma_command_add(k, &commands[i]);
    koma_cue_listen(k, CUE, on_cue, NULL);
}
