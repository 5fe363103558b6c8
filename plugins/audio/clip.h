// A sound in memory, and the decoders that make one.
#ifndef PLUGINS_AUDIO_CLIP_H
#define PLUGINS_AUDIO_CLIP_H

#include <koma/audio.h>
#include <koma/file.h>

#include <math.h>

enum { MIN_RATE = 1000, MAX_RATE = 192000 };
// A sample beyond this, or NaN, is damage. It becomes silence, where it would deafen the whole mix.
enum { LOUDEST_SAMPLE = 1000 };

// Never changes once it is made, so the audio thread reads it freely.
typedef struct {
    int channels, rate;
    size_t frames;
    float *samples;      // interleaved; NULL for a clip that is streamed
    koma_bytes ogg;      // what a streamed clip is decoded from
    size_t decoder_size; // the memory that its decoder takes
    uint32_t users;      // its name, and each voice that plays it; the host alone counts
} audio_clip;

// Checks the clip's format, and allocates its samples unless it is `streamed`.
bool koma_audio_clip_prepare(const koma_allocator *allocator, audio_clip *clip, bool streamed,
                             koma_error *error);
// Gives up one use, and frees the clip after its last. NULL is fine.
void koma_audio_clip_release(const koma_allocator *allocator, audio_clip *clip);

// Each fills a zeroed clip from a whole file. A streamed clip takes the file's bytes for its own.
bool koma_audio_wav_decode(const koma_allocator *allocator, koma_bytes file, audio_clip *clip,
                           koma_error *error);
bool koma_audio_ogg_decode(const koma_allocator *allocator, koma_bytes *file, audio_clip *clip,
                           koma_error *error);

// A decoder, in one block for koma_free. Reading and rewinding allocate nothing.
typedef struct audio_stream audio_stream;
audio_stream *koma_audio_stream_open(const koma_allocator *allocator, const audio_clip *clip);
// Returns the frames read: fewer than asked for only at the end.
size_t koma_audio_stream_read(audio_stream *stream, float *samples, size_t frames);
void koma_audio_stream_rewind(audio_stream *stream);

#endif
