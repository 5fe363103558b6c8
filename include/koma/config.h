// The `config` plugin: settings, keys and controls from the project's koma.ini, and then from the
// player's settings.ini in the user folder. docs/settings.md describes both.
//
//     koma_config_set(k, "window.fullscreen", "true");    // in an options menu
//     koma_config_rebind(k, "jump", "Z, pad.south");
//
// Each function below makes a change now, and writes it to the player's file for later runs. With
// NULL it takes the line out of the file. A value that is refused is not written. In the host world
// they return whether that worked. A tick only asks, by a cue, so a replay never writes the file.
#ifndef KOMA_CONFIG_H
#define KOMA_CONFIG_H

#include <koma/plugin.h>

KOMA_BEGIN_C

KOMA_API const koma_plugin *koma_config_plugin(void);

#define KOMA_USER_FILE "settings.ini"

// A setting that cannot change in a running game changes in the next run, as does one taken out.
KOMA_API bool koma_config_set(koma_engine *k, const char *setting, const char *value);
// As the `bind` command: a key such as "Ctrl+S", and the command line that it runs, or "" for none.
KOMA_API bool koma_config_bind(koma_engine *k, const char *key, const char *line);
// As koma_input_rebind.
KOMA_API bool koma_config_rebind(koma_engine *k, const char *action, const char *controls);

KOMA_END_C

#endif
