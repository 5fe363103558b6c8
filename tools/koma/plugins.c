// `koma plugins`: the built-in plugins, and those that a command line adds. Nothing is started.
#include "tools.h"

#include <koma/json.h>

#include <cJSON.h>

#include <string.h>

static const koma_plugin *listed_plugin(const koma_launch *launch, size_t index) {
    if (launch->game && index-- == 0) return launch->game;
    if (index < launch->with.count) return launch->with.items[index];
    return koma_builtin_at(index - launch->with.count);
}

static bool repeats(const koma_launch *launch, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (listed_plugin(launch, i) == listed_plugin(launch, index)) return true;
    return false;
}

static const char *or_blank(const char *text) { return text ? text : ""; }

static void print_row(const koma_plugin *plugin, bool on) {
    printf("%-10s %-4s %-7s %s", or_blank(plugin->name), on ? "on" : "off",
           or_blank(plugin->version), or_blank(plugin->summary));
    const char *separator = " (needs ";
    for (const char *const *need = plugin->needs; need && *need; need++) {
        if (**need == '?') continue;
        printf("%s%s", separator, *need);
        separator = ", ";
    }
    puts(*separator == ',' ? ")" : "");
}

static void add_row(cJSON *rows, const koma_plugin *plugin, bool on) {
    cJSON *row = cJSON_CreateObject();
    cJSON_AddStringToObject(row, "name", or_blank(plugin->name));
    cJSON_AddStringToObject(row, "version", or_blank(plugin->version));
    cJSON_AddStringToObject(row, "summary", or_blank(plugin->summary));
    cJSON_AddBoolToObject(row, "on", on);
    cJSON_AddBoolToObject(row, "development", (plugin->flags & KOMA_PLUGIN_DEVELOPMENT) != 0);
    cJSON *needs = cJSON_AddArrayToObject(row, "needs");
    for (const char *const *need = plugin->needs; need && *need; need++)
        if (**need != '?') cJSON_AddItemToArray(needs, cJSON_CreateString(*need));
    cJSON_AddItemToArray(rows, row);
}

static int list(const koma_launch *launch, bool as_json) {
    cJSON *rows = as_json ? cJSON_CreateArray() : NULL;
    const koma_plugin *plugin;
    for (size_t i = 0; (plugin = listed_plugin(launch, i)); i++) {
        if (repeats(launch, i)) continue;
        if (as_json)
            add_row(rows, plugin, koma_launch_includes(launch, plugin));
        else
            print_row(plugin, koma_launch_includes(launch, plugin));
    }
    if (!as_json) return 0;

    koma_error error;
    char *text = koma_json_print(NULL, rows, &error);
    cJSON_Delete(rows);
    if (!text) return koma_launch_report(&error);
    fputs(text, stdout);
    koma_free(NULL, text);
    return 0;
}

int tool_plugins(int argc, char **argv) {
    koma_launch launch = {0};
    koma_error error;
    bool as_json = false, ok = true;
    int i = 0;
    if (argc && argv[0][0] != '-') ok = koma_launch_game(&launch, argv[i++], &error);
    while (ok && i < argc) {
        if (strcmp(argv[i], "--json") == 0) {
            as_json = true;
            i++;
        } else {
            ok = koma_launch_option(&launch, argv, &i, &error);
        }
    }
    int status = ok ? list(&launch, as_json) : koma_launch_report(&error);
    koma_launch_free(&launch);
    return status;
}
