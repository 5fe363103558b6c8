// Ticks, and the two doors of the simulation.
//
// All that affects a tick comes in as posts: keys, menu choices, settings, a loaded save. A tick's
// posts are its input, which is all that a recording or a network peer needs. All that a tick does
// to the world goes out as cues, so that a replayed tick does not do it again.
#ifndef KOMA_TICK_H
#define KOMA_TICK_H

#include <koma/hook.h>

KOMA_BEGIN_C

// Ticks completed. Inside a tick, that tick's number, from 0.
KOMA_API uint64_t koma_tick_number(const koma_engine *k);
// The setting `loop.tick_rate`, and the length of one tick.
KOMA_API koma_rate koma_tick_rate(const koma_engine *k);
KOMA_API float koma_tick_seconds(const koma_engine *k);
// The ticks that a duration takes, rounded up: 300 ms is exactly 18 at 60 a second.
KOMA_API uint32_t koma_ticks_from_ms(const koma_engine *k, uint32_t ms);

// A post or a cue: the `arg` of its listeners. `data` is not aligned, and a post may come from a
// file, so check it.
typedef struct koma_message {
    const char *channel;
    const uint8_t *data;
    size_t size;
} koma_message;

// Copies the data out, if it is exactly `size` bytes.
KOMA_API bool koma_message_read(const koma_message *message, void *value, size_t size);

// Queues bytes for the next live tick. They may be recorded, so keep padding and addresses out.
// Host.
KOMA_API bool koma_post(koma_engine *k, const char *channel, const void *data, size_t size);
// Hears a channel's posts in the simulation, in order, before the tick hook.
KOMA_API bool koma_post_listen(koma_engine *k, const char *channel, koma_hook_fn fn, void *user);

typedef enum koma_cue_kind {
    KOMA_CUE_ACT,  // changes the user's world, as saving does: only from a live tick
    KOMA_CUE_SHOW, // only shows, as sound does: also when a recording plays
} koma_cue_kind;

// Queues bytes for the host, which hears them when this tick is over. Simulation.
KOMA_API void koma_cue(koma_engine *k, koma_cue_kind kind, const char *channel, const void *data,
                       size_t size);
// Hears a channel's cues in the host world.
KOMA_API bool koma_cue_listen(koma_engine *k, const char *channel, koma_hook_fn fn, void *user);

typedef enum koma_tick_mode {
    KOMA_TICK_LIVE,     // happening for the first time: every cue is heard
    KOMA_TICK_PLAYBACK, // being watched again: only KOMA_CUE_SHOW
    KOMA_TICK_SILENT,   // being computed again, to seek, verify or roll back: no cues
} koma_tick_mode;

// One tick's posts, packed: for each, its channel and a zero byte, its size as LEB128, its data.
// Inputs joined end to end are an input too. Most ticks have none.
typedef struct koma_tick_input {
    const uint8_t *data;
    size_t size;
    koma_tick_mode mode;
} koma_tick_input;

// Runs one live tick now, on what is sampled and posted. The loop calls this. Host.
KOMA_API void koma_tick(koma_engine *k);
// The two halves of koma_tick, for rollback networking. The first samples and takes the posts,
// which stay valid until it is next called; the second runs a tick on any input. Host.
KOMA_API koma_tick_input koma_tick_sample(koma_engine *k);
KOMA_API void koma_tick_with(koma_engine *k, koma_tick_input input);
// Sets the tick number and the random stream back to how the first plugin found them, and drops
// the cues that wait. Host.
KOMA_API void koma_tick_restart(koma_engine *k);

// Takes the first message off `input`. False at its end, or where it is damaged.
KOMA_API bool koma_message_next(koma_tick_input *input, koma_message *message);

typedef KOMA_ARRAY(uint8_t) koma_buffer;
// Packs a message onto the end of `buffer`. False when memory runs out.
KOMA_API bool koma_message_append(const koma_allocator *allocator, koma_buffer *buffer,
                                  const koma_message *message);

KOMA_END_C

#endif
