// State memory: everything that a tick may change, in blocks that the engine owns and never moves.
//
// A plugin's descriptor asks for one block, named after the plugin. The engine's own, "koma", holds
// the tick number and the random stream.
#ifndef KOMA_STATE_H
#define KOMA_STATE_H

#include <koma/engine.h>
#include <koma/field.h>

KOMA_BEGIN_C

typedef struct koma_block {
    const char *name, *plugin;
    const koma_type *type; // NULL: plain bytes
    void *memory;
    size_t size;
} koma_block;

// Gives the current plugin a further zeroed block, for state whose size a setting decides. `name`
// and `type` (which may be NULL) are not copied. For a plugin's start; NULL on failure.
KOMA_API void *koma_block_add(koma_engine *k, const char *name, size_t size, const koma_type *type);
// By name, or by index in plugin order until NULL. Valid until its plugin stops.
KOMA_API const koma_block *koma_block_find(koma_engine *k, const char *name);
KOMA_API const koma_block *koma_block_at(koma_engine *k, size_t index);

// Hashes that are the same on every target. A block that is still all zeros hashes to 0 and adds
// nothing to the whole, so a plugin that the game never calls does not change its hashes.
KOMA_API uint64_t koma_block_hash(const koma_block *block);
KOMA_API uint64_t koma_state_hash(koma_engine *k);

// A copy of the whole game between two ticks. It holds addresses, so it is good only for the engine
// that made it, with the same plugins. Zeroed is empty; saving into it again reuses its memory.
typedef struct koma_snapshot {
    KOMA_ARRAY(uint8_t) bytes;
    const char *const
        *without; // optional: plugins whose blocks are left out, and which may restart
    const koma_engine *engine;
    uint64_t layout, tick;
    size_t cursor;
    bool incomplete;
} koma_snapshot;

// Host. Saving fails when memory runs out; restoring, when the snapshot does not fit this engine.
KOMA_API bool koma_snapshot_save(koma_engine *k, koma_snapshot *snapshot);
KOMA_API bool koma_snapshot_restore(koma_engine *k, const koma_snapshot *snapshot);
KOMA_API void koma_snapshot_free(koma_engine *k, koma_snapshot *snapshot);

// A plugin with state outside any block, such as stacks, joins these two hooks, whose `arg` is the
// koma_snapshot. They run after the blocks are copied, and must take back exactly what they put.
#define KOMA_ON_SNAPSHOT "snapshot"
#define KOMA_ON_RESTORE "restore"
// Runs in the host world once a snapshot is fully restored.
#define KOMA_ON_RESTORED "restored"

// Room for `size` more bytes, valid until the next call; NULL fails the snapshot.
KOMA_API void *koma_snapshot_put(koma_engine *k, koma_snapshot *snapshot, size_t size);
// The next `size` bytes. They are not aligned.
KOMA_API const void *koma_snapshot_take(koma_snapshot *snapshot, size_t size);

KOMA_END_C

#endif
