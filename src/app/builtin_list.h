// Defines koma_builtin_at and koma_builtin_find over the plugins that the build lists in
// builtins.h.
#include <koma/plugin.h>

#include <string.h>

#define KOMA_BUILTIN(name) const koma_plugin *koma_##name##_plugin(void);
#include "builtins.h"
#undef KOMA_BUILTIN

static const koma_plugin *(*const builtins[])(void) = {
#define KOMA_BUILTIN(name) koma_##name##_plugin,
#include "builtins.h"
#undef KOMA_BUILTIN
    NULL};

const koma_plugin *koma_builtin_at(size_t index) {
    return index + 1 < KOMA_COUNT(builtins) ? builtins[index]() : NULL;
}

const koma_plugin *koma_builtin_find(const char *name) {
    const koma_plugin *plugin;
    for (size_t i = 0; (plugin = koma_builtin_at(i)); i++)
        if (strcmp(plugin->name, name) == 0) break;
    return plugin;
}
