// The `audio` plugin: sounds and music from WAV and Ogg Vorbis files.
//
//     g->jump = koma_sound_load(k, "jump.wav");                          // in start
//     koma_sound_play(k, g->jump, 1, &(koma_sound_style){.pan = -0.5f}); // in a tick
//
// Playing is for the simulation and the host. From a tick it leaves as a cue, so a replay is heard,
// a seek is silent, and nothing about audio can change the game. With no device all is silent.
#ifndef KOMA_AUDIO_H
#define KOMA_AUDIO_H

#include <koma/plugin.h>
#include <koma/service.h>

KOMA_BEGIN_C

KOMA_API const koma_plugin *koma_audio_plugin(void);

enum {
    KOMA_AUDIO_RATE = 48000,
    KOMA_AUDIO_VOICES = 64,         // one more, and the oldest that does not loop fades out
    KOMA_AUDIO_BUSES = 8,           // "effects" and "music" among them
    KOMA_AUDIO_MAX_FILE = 64 << 20, // bytes
};

// A handle may be kept in state: it depends on the name alone. Zeroed is no sound.
typedef struct koma_sound {
    uint32_t key;
} koma_sound;

// Loads a mono or stereo asset. An Ogg file of more than ten seconds stays compressed, and is
// decoded as it plays. Loading it again gives the same handle. Start or host.
KOMA_API koma_sound koma_sound_load(koma_engine *k, const char *name);
// Makes a sound from a copy of `frames` interleaved samples, from -1 to 1. It replaces any other of
// that name. Start or host.
KOMA_API koma_sound koma_sound_create(koma_engine *k, const char *name, const float *samples,
                                      size_t frames, int channels, int rate);

// A NULL style, and each zeroed field, means the default.
typedef struct koma_sound_style {
    float pan;          // from -1, left, to 1
    float pitch;        // 2 is an octave up; from 1/16 to 4; 0 means 1
    float fade_seconds; // in
    bool loop;
    const char *bus;   // "effects" unless given
    const char *voice; // a name by which to adjust or stop it; it replaces what had that name
} koma_sound_style;

// Plays at `volume`, where 1 is as recorded.
KOMA_API void koma_sound_play(koma_engine *k, koma_sound sound, float volume,
                              const koma_sound_style *style);
// These glide to their new values, and do nothing to a voice that has ended.
KOMA_API void koma_voice_adjust(koma_engine *k, const char *voice, float volume, float pan,
                                float pitch);
KOMA_API void koma_voice_stop(koma_engine *k, const char *voice, float fade_seconds);

// Loops `music` on the voice and bus "music", crossfading from any other; a zeroed one fades to
// silence. Asking for what already plays does nothing, so call it every tick, and the music is
// right after a load or a rewind too.
KOMA_API void koma_music_play(koma_engine *k, koma_sound music, float fade_seconds);

// The game's own level for a bus, such as ducking the music under speech. The player's settings
// `audio.volume`, `audio.effects` and `audio.music`, each from 0 to 1, apply on top.
KOMA_API void koma_bus_set_volume(koma_engine *k, const char *bus, float volume);

// Fills `frames` interleaved stereo frames at KOMA_AUDIO_RATE. It takes no lock and allocates
// nothing, and may run on any one thread at a time.
typedef void (*koma_audio_render_fn)(void *mixer, float *samples, size_t frames);

// Where the sound goes. A platform provides this; all three are called in the host world.
#define koma_audio_output_name "audio_output"
#define koma_audio_output_version 1

typedef struct koma_audio_output {
    koma_service service;
    // Starts calling `render`. False, with no message, when there is no device.
    bool (*open)(koma_engine *k, koma_audio_render_fn render, void *mixer);
    // False once the device is lost; the output is then closed, and opened again.
    bool (*is_alive)(koma_engine *k);
    // Returns when `render` has been called for the last time. A provider also does this as it
    // stops.
    void (*close)(koma_engine *k);
} koma_audio_output;

KOMA_END_C

#endif
