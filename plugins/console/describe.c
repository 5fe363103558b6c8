// The commands `help` and `describe`.
#include "internal.h"

#include <koma/file.h>
#include <koma/input.h>
#include <koma/state.h>

#include <string.h>

#define SAY(...) koma_log(k, KOMA_LOG_INFO, __VA_ARGS__)

static const char *or_blank(const char *text) { return text ? text : ""; }

static koma_path value_of(const koma_setting *setting) {
    koma_path value;
    koma_setting_format(setting, value.text, sizeof value.text);
    return value;
}

static bool mentions(const char *name, const char *help, const char *word) {
    return strstr(name, word) || strstr(or_blank(help), word);
}

bool koma_console_help(koma_engine *k, void *user, const char *text) {
    (void)user;
    size_t count = 0;
    const koma_command *command;
    const koma_setting *setting;
    for (size_t i = 0; (command = koma_command_at(k, i)); i++) {
        if (!mentions(command->name, command->help, text)) continue;
        SAY(command->key ? "%-11s %s (%s)" : "%-11s %s%.0s", command->name, or_blank(command->help),
            or_blank(command->key));
        count++;
    }
    for (size_t i = 0; *text && (setting = koma_setting_at(k, i)); i++) {
        if (!mentions(setting->name, setting->help, text)) continue;
        SAY("%s = %s   %s", setting->name, value_of(setting).text, or_blank(setting->help));
        count++;
    }
    if (!*text)
        SAY("Type a setting's name to see or change it. `help .` lists them, and Tab completes.");
    return count || koma_refuse(k, "no command or setting mentions \"%s\"", text);
}

static koma_error what_it_takes(const koma_setting *setting) {
    koma_error takes;
    koma_error_set(&takes, "%s",
                   setting->boolean   ? "true or false"
                   : setting->text    ? "text"
                   : setting->choices ? "one of"
                   : setting->rate    ? "a rate"
                   : setting->number  ? "a number"
                                      : "a whole number");
    for (const char *const *choice = setting->choices; choice && *choice; choice++)
        koma_error_set(&takes, "%s %s", takes.message, *choice);
    if (setting->min || setting->max)
        koma_error_set(&takes, "%s from %d to %d", takes.message, (int)setting->min,
                       (int)setting->max);
    return takes;
}

static bool describe_setting(koma_engine *k, const koma_setting *setting) {
    static const char *const sources[] = {"the default",           "from the game",
                                          "from the project file", "from your settings file",
                                          "set for this run",      "from the recording"};
    static const char *const scopes[] = {"", "; a change is recorded as input",
                                         "; it is fixed once the game has started"};
    if (!setting) return false;
    SAY("setting %s = %s (%s)", setting->name, value_of(setting).text,
        setting->scope == KOMA_SETTING_STATE ? "part of the state"
                                             : sources[koma_setting_source(k, setting->name)]);
    if (setting->help) SAY("  %s", setting->help);
    SAY("  Takes %s%s", what_it_takes(setting).message, scopes[setting->scope]);
    return true;
}

static bool describe_command(koma_engine *k, const koma_command *command) {
    if (!command) return false;
    SAY("command %s: %s", command->name, or_blank(command->help));
    if (command->key) SAY("  Its usual key is %s", command->key);
    return true;
}

static bool is_needed_by(const koma_plugin *plugin, const koma_plugin *other) {
    for (const char *const *need = other->needs; need && *need; need++)
        if (strcmp(*need, plugin->name) == 0) return true;
    return false;
}

static bool describe_plugin(koma_engine *k, const char *name) {
    const koma_plugin *on = koma_plugin_find(k, name), *plugin = on ? on : koma_builtin_find(name),
                      *other;
    if (!plugin) return false;
    SAY("plugin %s%s%s is %s: %s", name, plugin->version ? " " : "", or_blank(plugin->version),
        on ? "on" : "off", or_blank(plugin->summary));
    koma_error needs = {.message = ""}, users = {.message = ""};
    for (const char *const *need = plugin->needs; need && *need; need++)
        koma_error_set(&needs, "%s %s", needs.message, *need);
    for (size_t i = 0; (other = koma_plugin_at(k, i)); i++)
        if (is_needed_by(plugin, other))
            koma_error_set(&users, "%s %s", users.message, other->name);
    if (needs.message[0]) SAY("  Needs%s", needs.message);
    if (users.message[0]) SAY("  Needed by%s", users.message);
    return true;
}

static koma_path number_text(const koma_field *field, const uint8_t *at) {
    union {
        uint64_t whole;
        float single;
        double twice;
    } value = {0};
    memcpy(&value, at, field->item_size);
    unsigned unused_bits = 64 - 8 * field->item_size;
    if (field->kind == KOMA_KIND_BOOL) return koma_path_format(value.whole ? "true" : "false");
    if (field->kind == KOMA_KIND_FLOAT)
        return koma_path_format("%g", field->item_size == 4 ? (double)value.single : value.twice);
    if (field->kind == KOMA_KIND_INT)
        return koma_path_format("%lld", (long long)(value.whole << unused_bits) >> unused_bits);
    return koma_path_format("%llu", (unsigned long long)value.whole);
}

static void say_field(koma_engine *k, const char *owner, const koma_field *field,
                      const uint8_t *base) {
    enum { MOST_SHOWN = 8 };
    const uint8_t *items = base + field->offset;
    size_t count = koma_field_length(field, base);
    koma_error text = {.message = ""};
    if (field->kind == KOMA_KIND_TRANSIENT)
        koma_error_set(&text, " (transient)");
    else if (field->type)
        koma_error_set(&text, " %zu of %s", count, field->type->name);
    else if (field->kind == KOMA_KIND_CHAR)
        koma_error_set(&text, " \"%.*s\"", (int)count, (const char *)items);
    else
        for (size_t i = 0; i < count && i <= MOST_SHOWN; i++)
            koma_error_set(&text, "%s %s", text.message,
                           i < MOST_SHOWN ? number_text(field, items + i * field->item_size).text
                                          : "...");
    SAY("  %s.%s =%s", owner, field->name, text.message);
}

// Says the fields whose full names begin with `wanted`, going into a struct that it names.
static size_t say_fields(koma_engine *k, const char *owner, const koma_type *type,
                         const uint8_t *base, const char *wanted) {
    size_t said = 0;
    for (const koma_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        koma_path name = koma_path_format("%s.%s", owner, field->name);
        size_t length = strlen(name.text), count = field->type ? koma_field_length(field, base) : 0;
        bool is_inside =
            count && strncmp(wanted, name.text, length) == 0 && strchr(".[", wanted[length]);
        if (!is_inside && strncmp(name.text, wanted, strlen(wanted)) == 0) {
            say_field(k, owner, field, base);
            said++;
        }
        for (size_t i = 0; is_inside && i < count && said < 200; i++) {
            koma_path item =
                koma_field_capacity(field) > 1 ? koma_path_format("%s[%zu]", name.text, i) : name;
            said += say_fields(k, item.text, field->type,
                               base + field->offset + i * field->type->size, wanted);
        }
    }
    return said;
}

static bool describe_state(koma_engine *k, const char *name) {
    const koma_block *block =
        koma_block_find(k, koma_path_format("%.*s", (int)strcspn(name, "."), name).text);
    return block && block->type && say_fields(k, block->name, block->type, block->memory, name);
}

static bool describe_action(koma_engine *k, const char *name) {
    koma_binding binding = {.action = NULL};
    if (koma_plugin_find(k, "input")) binding = koma_input_binding(k, name);
    if (!binding.action) return false;
    SAY("action %s: %s", name, binding.controls);
    if (binding.rebound) SAY("  The game's own controls are %s", binding.defaults);
    return true;
}

static bool describe_key(koma_engine *k, const char *name) {
    const char *plus = strrchr(name, '+');
    return koma_key_from_name(plus ? plus + 1 : name, NULL) && !strchr(name, ' ') &&
           koma_command_find(k, "bind") &&
           koma_command_run(k, koma_path_format("bind %s", name).text);
}

bool koma_console_describe(koma_engine *k, void *user, const char *text) {
    (void)user;
    if (!*text) return koma_refuse(k, "describe takes a name");
    // One name may be several things, as `stats` is.
    int found = describe_command(k, koma_command_find(k, text));
    found += describe_setting(k, koma_setting_find(k, text));
    found += describe_action(k, text);
    found += describe_plugin(k, text);
    found += describe_state(k, text);
    if (found || describe_key(k, text)) return true;

    matches all;
    koma_guess guess = {.typo = text};
    koma_console_match(k, "describe ", &all);
    for (size_t i = 0; i < all.count; i++) koma_guess_consider(&guess, all.items[i].name);
    return koma_refuse_unknown(k, "command, setting, plugin or action", &guess);
}
