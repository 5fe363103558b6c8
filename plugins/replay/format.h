// What the reader and the writer of recordings share. See docs/formats/recording.md.
#ifndef KOMA_REPLAY_FORMAT_H
#define KOMA_REPLAY_FORMAT_H

#include <koma/recording.h>
#include <koma/serial.h>

#define RECORDING_MAGIC "KOMA-REC"

enum {
    RECORDING_MAGIC_SIZE = sizeof RECORDING_MAGIC - 1,
    RECORDING_VERSION = 1,
    LONGEST_CHECK_TICKS = 36000,
    LONGEST_REPEAT = 127, // so that a small file cannot stand for endless input
    CHECK_ENTRY_SIZE = 6,
};

typedef enum { RECORD_INPUT, RECORD_REPEAT, RECORD_CHECK, RECORD_NOTE, RECORD_KINDS } record_kind;

// A repeat is read as the input that it stands for.
typedef struct {
    record_kind kind;
    koma_tick_input body;
} record;

// Takes the next record, unless it belongs to a tick after `place`.
bool koma_record_take(const koma_recording *recording, koma_place *place, record *taken);
// The first message on `channel`; its `data` is NULL if there is none.
koma_message koma_record_find(koma_tick_input messages, const char *channel);
// Its data as text, or NULL if that does not end in a zero byte.
const char *koma_record_text(koma_message message);
uint64_t koma_record_checksum(const uint8_t *data, size_t size);
// Replaces the control characters in a message that quotes a file. Returns false.
bool koma_record_tame(koma_error *error);

// The body of a check: the hashes of the blocks that are in use.
void koma_check_write(koma_engine *k, koma_writer *out);
// Compares the state with one that was taken after `tick` ticks.
bool koma_check_compare(koma_engine *k, const koma_recording *recording, uint64_t tick,
                        koma_tick_input hashes, koma_error *error);

#endif
