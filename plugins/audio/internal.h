// The audio plugin's host data, and what its files share.
#ifndef PLUGINS_AUDIO_INTERNAL_H
#define PLUGINS_AUDIO_INTERNAL_H

#include "mixer.h"

typedef struct {
    uint32_t key;
    char *name;
    audio_clip *clip;
} audio_sound;

// What the host remembers of the voice in the same slot.
typedef struct {
    uint32_t sound, name; // keys; a voice that is fading out has given up its name
    uint64_t serial;
    bool stopping;
} audio_claim;

typedef struct {
    const koma_allocator *allocator;
    KOMA_ARRAY(audio_sound) sounds;

    audio_mixer mixer;
    audio_claim claims[SLOTS];
    uint64_t serial;
    uint32_t bus_keys[KOMA_AUDIO_BUSES];
    float bus_volumes[KOMA_AUDIO_BUSES];         // the game's
    double volume, effects_volume, music_volume; // the player's

    const koma_audio_output *output; // NULL while nothing renders
    bool has_tried;                  // to open one
    bool is_looking;                 // for another, since the device was lost
    int64_t next_look_ns;
} audio_system;

audio_system *koma_audio_enter(koma_engine *k, unsigned worlds, const char *caller);
// Opens the output, the first time that there is something to play.
void koma_audio_wake(koma_engine *k, audio_system *self);

// sounds.c
audio_sound *koma_audio_find(audio_system *self, uint32_t key);
void koma_audio_sounds_start(koma_engine *k, audio_system *self);
void koma_audio_sounds_stop(audio_system *self);

// voices.c
// Frees the voices that are done. With no output, that is all but the loops.
void koma_audio_reap(audio_system *self);
void koma_audio_voices_start(koma_engine *k, audio_system *self);
void koma_audio_voices_stop(audio_system *self);

#endif
