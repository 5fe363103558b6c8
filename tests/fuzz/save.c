// A save's contents, past the checksum that would stop nearly every input: they load and the game
// plays on, or nothing changes. Start from tests/save/samples.
#include "toy_engine.h"

#include <koma/serial.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    koma_reader in = {data, size < 8 ? 0 : size - 8, false};
    koma_read_bytes(&in, 8);
    koma_read_number(&in);
    koma_read_text(&in);
    koma_read_number(&in);

    koma_engine *k = fuzz_toy(NULL);
    uint64_t before = koma_state_hash(k);
    koma_transfer transfer = {.kind = KOMA_TRANSFER_SAVE};
    if (koma_state_import(k, &transfer, in.data, in.size)) {
        koma_buffer again = {0};
        uint64_t loaded = koma_state_hash(k);
        fuzz_require(koma_state_export(k, &transfer, &again));
        for (int i = 0; i < 50; i++) koma_tick_with(k, (koma_tick_input){.mode = KOMA_TICK_SILENT});
        fuzz_require(koma_state_import(k, &transfer, again.items, again.count));
        fuzz_require(koma_state_hash(k) == loaded);
        koma_free(NULL, again.items);
    } else {
        fuzz_require(koma_state_hash(k) == before);
    }
    koma_engine_destroy(k);
    return 0;
}
