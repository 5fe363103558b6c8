// What the word that is being typed could be, going by the words before it.
#include "internal.h"

#include <koma/input.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COMMANDS = 1, SETTINGS = 2, PLUGINS = 4, ACTIONS = 8, SWITCHES = 16 };

static bool begins(const char *name, const char *word) {
    return strncmp(name, word, strlen(word)) == 0;
}

// "fps" finds loop.fps too.
static void consider(matches *found, const char *name, const char *help) {
    const char *dot = strchr(name, '.');
    if (!begins(name, found->word) && !(dot && begins(dot + 1, found->word))) return;
    for (size_t i = 0; i < found->count; i++)
        if (strcmp(found->items[i].name, name) == 0) return;
    if (found->count < MOST_MATCHES) found->items[found->count++] = (match){name, help ? help : ""};
}

static void consider_names(koma_engine *k, matches *found, unsigned kinds) {
    const koma_command *command;
    const koma_setting *setting;
    const koma_plugin *plugin;
    for (size_t i = 0; kinds & COMMANDS && (command = koma_command_at(k, i)); i++)
        consider(found, command->name, command->help);
    for (size_t i = 0; kinds & SETTINGS && (setting = koma_setting_at(k, i)); i++)
        consider(found, setting->name, setting->help);
    for (size_t i = 0; kinds & PLUGINS && (plugin = koma_plugin_at(k, i)); i++)
        consider(found, plugin->name, plugin->summary);
    for (size_t i = 0; kinds & PLUGINS && (plugin = koma_builtin_at(i)); i++)
        consider(found, plugin->name, plugin->summary);
    for (size_t i = 0; kinds & ACTIONS && koma_plugin_find(k, "input"); i++) {
        koma_binding binding = koma_input_binding_at(k, i);
        if (!binding.action) break;
        consider(found, binding.action, binding.controls);
    }
    if (kinds & SWITCHES) consider(found, "on", "");
    if (kinds & SWITCHES) consider(found, "off", "");
}

static void consider_values(matches *found, const koma_setting *setting) {
    if (setting->boolean) consider(found, "true", "");
    if (setting->boolean) consider(found, "false", "");
    for (const char *const *choice = setting->choices; choice && *choice; choice++)
        consider(found, *choice, "");
}

// What may follow `last`, which followed `earlier`. Either may be "".
static unsigned kinds_after(const char *earlier, const char *last) {
    static const struct {
        const char *earlier, *last; // NULL is any
        unsigned kinds;
    } rules[] = {
        {NULL, "", COMMANDS | SETTINGS}, {NULL, "set", SETTINGS},
        {NULL, "toggle", SETTINGS},      {"", "remember", SETTINGS},
        {"", "forget", SETTINGS},        {"", "describe", COMMANDS | SETTINGS | PLUGINS | ACTIONS},
        {"", "help", COMMANDS},          {NULL, "rebind", ACTIONS},
        {NULL, "plugin", SWITCHES},      {"plugin", NULL, PLUGINS},
        {"bind", NULL, COMMANDS},
    };
    for (size_t i = 0; i < KOMA_COUNT(rules); i++)
        if ((!rules[i].earlier || strcmp(rules[i].earlier, earlier) == 0) &&
            (!rules[i].last || strcmp(rules[i].last, last) == 0))
            return rules[i].kinds;
    return 0;
}

// Copies out the word that ends at `end`, blanks aside, and returns where it begins.
static const char *word_before(const char *line, const char *end, char word[LINE_SIZE]) {
    while (end > line && end[-1] == ' ') end--;
    const char *start = end;
    while (start > line && start[-1] != ' ') start--;
    snprintf(word, LINE_SIZE, "%.*s", (int)(end - start), start);
    return start;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const match *)a)->name, ((const match *)b)->name);
}

void koma_console_match(koma_engine *k, const char *line, matches *found) {
    const char *blank = strrchr(line, ' ');
    found->word = blank ? blank + 1 : line;
    found->count = 0;
    char last[LINE_SIZE], earlier[LINE_SIZE];
    word_before(line, word_before(line, found->word, last), earlier);
    const koma_setting *setting = koma_setting_find(k, last);
    if (setting)
        consider_values(found, setting);
    else
        consider_names(k, found, kinds_after(earlier, last));

    // Names that begin with the word hide those that only have it after the dot.
    size_t direct = 0;
    for (size_t i = 0; i < found->count; i++)
        if (begins(found->items[i].name, found->word)) found->items[direct++] = found->items[i];
    if (direct) found->count = direct;
    qsort(found->items, found->count, sizeof(match), by_name);
}

void koma_console_complete(koma_engine *k, console *self) {
    if (!self->tabs) memcpy(self->stem, self->line, LINE_SIZE);
    matches found;
    koma_console_match(k, self->stem, &found);
    if (!found.count) return;
    const char *first = found.items[0].name, *last = found.items[found.count - 1].name;
    int shared = 0;
    while (first[shared] && first[shared] == last[shared]) shared++;
    bool can_extend =
        found.count == 1 || (begins(first, found.word) && (size_t)shared > strlen(found.word));
    if (!can_extend) {
        first = found.items[self->tabs++ % found.count].name;
        shared = (int)strlen(first);
    }
    size_t kept = (size_t)(found.word - self->stem);
    snprintf(self->line + kept, LINE_SIZE - kept, "%.*s%s", shared, first,
             found.count == 1 ? " " : "");
}
