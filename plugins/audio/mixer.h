// The mixer, and all that the host shares with the audio thread.
//
// There is no queue and no lock. The host fills a free voice and marks it playing; from then on it
// writes only the voice's atomics, until the audio thread marks it done.
#ifndef PLUGINS_AUDIO_MIXER_H
#define PLUGINS_AUDIO_MIXER_H

#include "clip.h"

#include <stdatomic.h>

enum {
    BLOCK = 64,                    // frames mixed at a time; gains glide across one
    SLOTS = 2 * KOMA_AUDIO_VOICES, // with room for those that are fading out
    MAX_PITCH = 4,
    TAPS = 4, // frames that the resampler looks at
};

enum { VOICE_FREE, VOICE_PLAYING, VOICE_DONE };

typedef struct {
    atomic_int state;
    _Atomic float volume, pan, pitch;
    _Atomic float fade; // added to the envelope each block; negative, it ends the voice

    // Set before it plays.
    audio_clip *clip;
    audio_stream *stream;
    size_t bus;
    bool loop;

    // The audio thread's.
    bool started;
    size_t cursor, frames_past_end;
    uint32_t phase; // of the next output frame, between history[1] and history[2]
    float history[TAPS][2];
    float last[2]; // the clip's final frame, dying away
    float envelope, gain[2];
} audio_voice;

typedef struct {
    audio_voice voices[SLOTS];
    _Atomic float bus_gains[KOMA_AUDIO_BUSES];

    // The audio thread's.
    float source[BLOCK * MAX_PITCH * MAX_RATE / KOMA_AUDIO_RATE + TAPS][2];
    float held[BLOCK][2]; // mixed a block ahead, so that the limiter sees a peak coming
    float ready[BLOCK][2];
    size_t ready_left;
    float held_peak, reduction;
} audio_mixer;

// A koma_audio_render_fn. A zeroed mixer is silent.
void koma_audio_render(void *user, float *samples, size_t frames);

#endif
