// Playing a recording from memory. It needs no plugin, file or heap, so it runs on a board too.
//
//     koma_recording recording;
//     koma_recording_open(&recording, bytes, size, &error);
//     koma_engine *k = koma_engine_create(
//         &(koma_engine_desc){.plugins = ..., .recorded = recording.settings}, &error);
//     for (koma_place place = {0}; place.tick < recording.ticks;)
//         if (!koma_recording_play(k, &recording, &place, KOMA_TICK_SILENT, &error)) ...
//
// koma/replay.h makes recordings, and docs/formats/recording.md describes their bytes.
#ifndef KOMA_RECORDING_H
#define KOMA_RECORDING_H

#include <koma/tick.h>

KOMA_BEGIN_C

enum { KOMA_RECORDING_LIMIT = 256 << 20 }; // bytes

// A view of the bytes, which must outlive it.
typedef struct koma_recording {
    const char *game;
    const char *settings; // for koma_engine_desc's `recorded`
    uint64_t ticks;
    uint32_t check_ticks; // between two sets of hashes

    // A run that crashed is not finished. It ended somewhere from `whole_ticks` to `ticks`.
    bool finished;
    uint64_t whole_ticks;
    uint64_t state_hash; // at the end, if koma_finish was called; otherwise 0

    // The last time that code, assets or state were changed under the run, or NULL. Hashes from
    // before it are of another game, and are not checked.
    const char *change;
    uint64_t change_tick;

    const uint8_t *data;
    size_t size;
    size_t first_record, checked_from; // offsets
    koma_tick_input manifest;          // the plugins and assets, as messages
} koma_recording;

// Checks the bytes, which may come from anyone. Ones that are cut short are read up to the cut.
KOMA_API bool koma_recording_open(koma_recording *recording, const void *data, size_t size,
                                  koma_error *error);

// A place between two ticks of a recording. Zeroed is its start. It counts ticks played, which is
// not koma_tick_number once a save has been loaded.
typedef struct koma_place {
    uint64_t tick;
    uint64_t record_tick, offset; // of the last record passed, and of its end
} koma_place;

// Runs the tick at `place`, and moves past it. False, with the ticks and plugins named, when the
// state is then not as recorded; playing may go on. Host.
KOMA_API bool koma_recording_play(koma_engine *k, const koma_recording *recording,
                                  koma_place *place, koma_tick_mode mode, koma_error *error);

// The two halves of that. The first gives the input at `place` and moves past it, in any world.
KOMA_API koma_tick_input koma_recording_next(const koma_recording *recording, koma_place *place);
// The second compares the state with any hashes at `place`, and applies any change there. Host.
KOMA_API bool koma_recording_check(koma_engine *k, const koma_recording *recording,
                                   koma_place *place, koma_error *error);

KOMA_END_C

#endif
