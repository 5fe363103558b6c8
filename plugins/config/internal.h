// The config plugin's host data, and what its files share.
#ifndef KOMA_CONFIG_INTERNAL_H
#define KOMA_CONFIG_INTERNAL_H

#include <koma/config.h>
#include <koma/project.h>
#include <koma/setting.h>

typedef struct {
    koma_project project;
    koma_path user_file;
    koma_ini user;
    bool bound; // the keys and controls have been applied
} config;

// Whether `text` is a value for the setting, which is left as it is.
bool koma_config_check(koma_engine *k, const koma_setting *setting, const char *text,
                       koma_error *error);
// Runs `bind`, or for an empty line `unbind`.
bool koma_config_apply_key(koma_engine *k, const char *key, const char *line);
// Adds the commands, and hears what ticks ask for.
void koma_config_changes_start(koma_engine *k);

#endif
