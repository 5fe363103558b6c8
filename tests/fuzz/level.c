// A Breakout level is refused with its place, or has a brick to break. Seed it with the game's.
#include "fuzz.h"

#include "simulation/simulation.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static koma_engine *k;
    if (!k)
        k = koma_engine_create(
            &(koma_engine_desc){KOMA_PLUGINS(&breakout_simulation), .find = koma_builtin_find},
            NULL);
    level parsed;
    koma_error error;
    if (!level_parse(k, &(level_file){"fuzz", (const char *)data, size}, &parsed, &error)) {
        fuzz_require(strncmp(error.message, "fuzz:", strlen("fuzz:")) == 0);
        return 0;
    }
    bool can_break = false;
    for (size_t i = 0; i < CELLS; i++)
        can_break |= parsed.bricks[i].letter && parsed.bricks[i].strength != UNBREAKABLE;
    fuzz_require(can_break && parsed.drones <= MOST_DRONES && !parsed.name[LEVEL_NAME_SIZE - 1]);
    return 0;
}
