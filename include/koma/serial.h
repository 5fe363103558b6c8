// Described state as portable bytes, and back by field name: what saves and live reload stand on.
//
// The bytes carry their own description, so the struct may have changed since they were written:
//
//     a field is added        it keeps the value that it has; in the items of a list it is zero
//     removed or reordered    nothing to do
//     an array is resized     the items that fit are read; a list or pool that no longer fits fails
//     a number is retyped     it is converted, and fails if the new type cannot hold it
//
// Transient fields are neither written nor touched. Bytes may come from anyone: reading never goes
// outside them or the struct, and one that fails changes nothing.
#ifndef KOMA_SERIAL_H
#define KOMA_SERIAL_H

#include <koma/state.h>
#include <koma/tick.h>

KOMA_BEGIN_C

// Appends one value. False when memory runs out.
KOMA_API bool koma_serial_write(const koma_allocator *allocator, koma_buffer *bytes,
                                const koma_type *type, const void *value);
// Reads what that wrote into `value`, or with NULL only checks that it could. Allocates nothing.
KOMA_API bool koma_serial_read(const void *bytes, size_t size, const koma_type *type, void *value,
                               koma_error *error);

typedef enum koma_transfer_kind {
    // For another process. Leaves out KOMA_PLUGIN_UNSAVED plugins, and fails on a block that is in
    // use and has no description.
    KOMA_TRANSFER_SAVE,
    // Across a change of code. Takes every block; one with no description must keep its size.
    KOMA_TRANSFER_RELOAD,
} koma_transfer_kind;

// One export or import of the engine's state, and the `arg` of the three hooks below.
typedef struct koma_transfer {
    koma_transfer_kind kind;
    const char *plugin;          // only this plugin's blocks; NULL for all
    const koma_buffer *defaults; // optional: an export to import first, for what the bytes lack
    koma_error error;            // why it failed
} koma_transfer;

// State is about to be exported. To object, as a task that is not durable does, fill `error`. It
// must not change what is hashed, because a replay does not export.
#define KOMA_ON_EXPORT "export"
// The blocks are about to be replaced, and nothing can fail any more: let go of what they refer to.
#define KOMA_ON_IMPORT "import"
// The blocks were replaced, the tick number with them. Rebuild what is transient, and check every
// index, since it may come from a file. For a save this runs in a tick, before the tick hook.
#define KOMA_ON_IMPORTED "imported"

// Appends the blocks to `bytes`, which uses the engine's allocator. Between ticks.
KOMA_API bool koma_state_export(koma_engine *k, koma_transfer *transfer, koma_buffer *bytes);
// Replaces the blocks that the bytes name, and skips those that this engine lacks. A listener of
// posts may call it; from the host world, tell the recording with koma_replay_mark.
KOMA_API bool koma_state_import(koma_engine *k, koma_transfer *transfer, const void *bytes,
                                size_t size);
// Whether that import would succeed. Changes nothing.
KOMA_API bool koma_state_fits(koma_engine *k, koma_transfer *transfer, const void *bytes,
                              size_t size);

// The first place at which two states differ.
typedef struct koma_difference {
    const char *plugin;
    char field[160];          // "breakout.balls.items[2].at[1]", or "hello, byte 12"
    char left[32], right[32]; // its two values
} koma_difference;

// Compares the hashed bytes of two engines that run the same plugins. True if they differ.
KOMA_API bool koma_state_differs(koma_engine *left, koma_engine *right,
                                 koma_difference *difference);

// What the engine's binary formats are written and read with. After one failure each call does
// nothing, so it is enough to look at `failed` in the end.
typedef struct koma_writer {
    const koma_allocator *allocator;
    koma_buffer *bytes;
    bool failed; // memory ran out
} koma_writer;

KOMA_API void koma_write_bytes(koma_writer *writer, const void *data, size_t size);
KOMA_API void koma_write_number(koma_writer *writer, uint64_t number); // as LEB128
KOMA_API void koma_write_text(koma_writer *writer, const char *text);  // with its zero byte
// Puts, in front of all that was written since the buffer held `start` bytes, its size.
KOMA_API void koma_write_size_at(koma_writer *writer, size_t start);

typedef struct koma_reader {
    const uint8_t *data;
    size_t size; // bytes left
    bool failed; // something ran past the end
} koma_reader;

// On failure these give NULL, 0, "" and a failed reader.
KOMA_API const uint8_t *koma_read_bytes(koma_reader *reader, uint64_t size);
KOMA_API uint64_t koma_read_number(koma_reader *reader);
KOMA_API const char *koma_read_text(koma_reader *reader);
KOMA_API koma_reader koma_read_sized(koma_reader *reader); // a size, then that many bytes

KOMA_END_C

#endif
