#include "sprite.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_sprite("fuzz.aseprite", data, size);
}
