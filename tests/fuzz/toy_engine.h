// The toy game, for the fuzzers of recordings and saves.
#ifndef TESTS_FUZZ_TOY_ENGINE_H
#define TESTS_FUZZ_TOY_ENGINE_H

#include "fuzz.h"

#include <koma/plugin.h>

// NULL if a recorded setting is refused.
static inline koma_engine *fuzz_toy(const char *recorded) {
    koma_engine_desc desc = {KOMA_PLUGINS(koma_plugin_entry(), koma_builtin_find("replay")),
                             koma_builtin_find, .defaults = KOMA_NAMES("game.name=toy"),
                             .recorded = recorded, .log = fuzz_log};
    return koma_engine_create(&desc, NULL);
}

#endif
