// Whatever opens can be compared, played and sought in. Start from tests/replay/samples.
#include "toy_engine.h"

#include <koma/replay.h>

enum { MOST_TICKS = 400 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    koma_recording recording;
    koma_error error;
    if (!koma_recording_open(&recording, data, size, &error)) return 0;
    fuzz_require(recording.size <= size && recording.whole_ticks <= recording.ticks);
    koma_engine *k = fuzz_toy(recording.settings);
    if (k && koma_replay_compare(k, &recording) >= 0 && koma_replay_play(k, &recording)) {
        uint64_t last = recording.ticks < MOST_TICKS ? recording.ticks : MOST_TICKS;
        fuzz_require(koma_replay_seek(k, last) && koma_replay_seek(k, last / 2));
    }
    koma_engine_destroy(k);
    return 0;
}
