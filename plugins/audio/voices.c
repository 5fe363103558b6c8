// Playing: a game's requests, and the host's side of the voices and buses.
#include "internal.h"

#include <koma/math.h>
#include <koma/setting.h>
#include <koma/tick.h>

#include <string.h>

static const char channel[] = "audio", music[] = "music", effects[] = "effects";

enum { MUSIC_BUS = 1 };

typedef struct {
    enum { PLAY, PLAY_MUSIC, ADJUST, STOP, SET_BUS } action;
    uint32_t sound, voice, bus; // keys
    float volume, pan, pitch, fade_seconds;
    bool loop;
} request;

// NaN gives `low`.
static float within(float value, float low, float high) {
    return value > low ? koma_min(value, high) : low;
}

static float fade_per_block(float seconds) {
    const float block_seconds = (float)BLOCK / KOMA_AUDIO_RATE;
    return block_seconds / within(seconds, block_seconds, 3600);
}

static void publish_buses(koma_engine *k, void *user) {
    (void)k;
    audio_system *self = user;
    for (size_t i = 0; i < KOMA_AUDIO_BUSES; i++) {
        double player = self->volume * (i == MUSIC_BUS ? self->music_volume : self->effects_volume);
        // Squared, so that a slider's steps sound about even.
        self->mixer.bus_gains[i] = self->bus_volumes[i] * (float)(player * player);
    }
}

static size_t find_bus(koma_engine *k, audio_system *self, uint32_t key) {
    for (size_t i = 0; i < KOMA_AUDIO_BUSES; i++) {
        if (!self->bus_keys[i]) self->bus_keys[i] = key;
        if (self->bus_keys[i] == key) return i;
    }
    koma_misuse(k, "audio has room for only %d buses", KOMA_AUDIO_BUSES);
    return 0;
}

static void free_voice(audio_system *self, size_t slot) {
    audio_voice *voice = &self->mixer.voices[slot];
    koma_free(self->allocator, voice->stream);
    koma_audio_clip_release(self->allocator, voice->clip);
    voice->state = VOICE_FREE;
    self->claims[slot] = (audio_claim){0};
}

void koma_audio_reap(audio_system *self) {
    for (size_t slot = 0; slot < SLOTS; slot++) {
        const audio_voice *voice = &self->mixer.voices[slot];
        if (!self->claims[slot].sound) continue;
        bool unheard = !self->output && (!voice->loop || self->claims[slot].stopping);
        if (unheard || voice->state == VOICE_DONE) free_voice(self, slot);
    }
}

static size_t slot_named(const audio_system *self, uint32_t name) {
    size_t slot = name ? 0 : SLOTS;
    while (slot < SLOTS && self->claims[slot].name != name) slot++;
    return slot;
}

static void fade_out(audio_system *self, size_t slot, float seconds) {
    if (slot == SLOTS) return;
    self->mixer.voices[slot].fade = -fade_per_block(seconds);
    self->claims[slot].name = 0;
    self->claims[slot].stopping = true;
}

// Returns a free slot, or SLOTS, and fades out the oldest voice if this one makes too many.
static size_t make_room(audio_system *self) {
    size_t free_slot = SLOTS, oldest = SLOTS, sounding = 0;
    for (size_t slot = 0; slot < SLOTS; slot++) {
        const audio_claim *claim = &self->claims[slot];
        if (!claim->sound) free_slot = slot;
        if (!claim->sound || claim->stopping) continue;
        sounding++;
        if (self->mixer.voices[slot].loop) continue;
        if (oldest == SLOTS || claim->serial < self->claims[oldest].serial) oldest = slot;
    }
    if (free_slot != SLOTS && sounding >= KOMA_AUDIO_VOICES) fade_out(self, oldest, 0);
    return free_slot;
}

static void adjust(audio_voice *voice, const request *asked) {
    voice->volume = within(asked->volume, 0, 16);
    voice->pan = isnan(asked->pan) ? 0 : within(asked->pan, -1, 1);
    voice->pitch = asked->pitch > 0 ? within(asked->pitch, 1.f / 16, MAX_PITCH) : 1;
}

static void play(koma_engine *k, audio_system *self, const request *asked) {
    const audio_sound *sound = koma_audio_find(self, asked->sound);
    if (!sound) {
        if (asked->sound) koma_misuse(k, "a sound was played that was never loaded");
        return;
    }
    koma_audio_reap(self);
    size_t slot = self->output || asked->loop ? make_room(self) : SLOTS;
    if (slot == SLOTS) return;
    audio_clip *clip = sound->clip;
    audio_stream *stream = clip->samples ? NULL : koma_audio_stream_open(self->allocator, clip);
    if (!clip->samples && !stream) {
        koma_refuse(k, "%s: out of memory", sound->name);
        return;
    }

    // The audio thread goes on reading `state`, so that alone is left as it is.
    audio_voice *voice = &self->mixer.voices[slot];
    const size_t kept = offsetof(audio_voice, volume);
    memset((char *)voice + kept, 0, sizeof *voice - kept);
    voice->clip = clip;
    voice->stream = stream;
    voice->bus = find_bus(k, self, asked->bus);
    voice->loop = asked->loop;
    voice->fade = fade_per_block(asked->fade_seconds);
    adjust(voice, asked);
    clip->users++;
    self->claims[slot] = (audio_claim){asked->sound, asked->voice, self->serial++, false};
    voice->state = VOICE_PLAYING;
}

static bool is_playing(audio_system *self, size_t slot, uint32_t key) {
    if (slot == SLOTS) return false;
    // By clip, so that music whose file has changed starts again.
    const audio_sound *sound = koma_audio_find(self, key);
    return sound && sound->clip == self->mixer.voices[slot].clip;
}

static void carry_out(koma_engine *k, audio_system *self, const request *asked) {
    size_t named = slot_named(self, asked->voice);
    if (asked->action == SET_BUS) {
        self->bus_volumes[find_bus(k, self, asked->bus)] = within(asked->volume, 0, 16);
        publish_buses(k, self);
    } else if (asked->action == ADJUST) {
        if (named != SLOTS) adjust(&self->mixer.voices[named], asked);
    } else if (asked->action != PLAY_MUSIC || !is_playing(self, named, asked->sound)) {
        fade_out(self, named, asked->fade_seconds);
        if (asked->action != STOP) play(k, self, asked);
    }
}

static void on_cue(koma_engine *k, void *self, void *message) {
    request asked;
    if (koma_message_read(message, &asked, sizeof asked)) carry_out(k, self, &asked);
}

static void ask(koma_engine *k, request asked, const char *caller) {
    audio_system *self = koma_audio_enter(k, KOMA_SIM | KOMA_HOST, caller);
    if (!self) return;
    if (koma_world_now(k) == KOMA_SIM)
        koma_cue(k, KOMA_CUE_SHOW, channel, &asked, sizeof asked);
    else
        carry_out(k, self, &asked);
}

static uint32_t key_of(const char *name) { return name ? koma_name_key(name) : 0; }

void koma_sound_play(koma_engine *k, koma_sound sound, float volume,
                     const koma_sound_style *style) {
    koma_sound_style how = style ? *style : (koma_sound_style){0};
    ask(k,
        (request){PLAY, sound.key, key_of(how.voice), key_of(how.bus ? how.bus : effects), volume,
                  how.pan, how.pitch, how.fade_seconds, how.loop},
        __func__);
}

void koma_voice_adjust(koma_engine *k, const char *voice, float volume, float pan, float pitch) {
    ask(k, (request){ADJUST, .voice = key_of(voice), .volume = volume, .pan = pan, .pitch = pitch},
        __func__);
}

void koma_voice_stop(koma_engine *k, const char *voice, float fade_seconds) {
    ask(k, (request){STOP, .voice = key_of(voice), .fade_seconds = fade_seconds}, __func__);
}

void koma_music_play(koma_engine *k, koma_sound sound, float fade_seconds) {
    ask(k,
        (request){PLAY_MUSIC, sound.key, key_of(music), key_of(music), .volume = 1,
                  .fade_seconds = fade_seconds, .loop = true},
        __func__);
}

void koma_bus_set_volume(koma_engine *k, const char *bus, float volume) {
    ask(k, (request){SET_BUS, .bus = key_of(bus ? bus : effects), .volume = volume}, __func__);
}

static void add_level(koma_engine *k, audio_system *self, const char *name, const char *help,
                      double *level) {
    *level = 1;
    koma_setting_add(k, &(koma_setting){name, help, .number = level, .max = 1,
                                        .changed = publish_buses, .user = self});
}

void koma_audio_voices_start(koma_engine *k, audio_system *self) {
    for (size_t i = 0; i < KOMA_AUDIO_BUSES; i++) self->bus_volumes[i] = 1;
    self->bus_keys[0] = key_of(effects);
    self->bus_keys[MUSIC_BUS] = key_of(music);
    add_level(k, self, "audio.volume", "How loud everything is", &self->volume);
    add_level(k, self, "audio.effects", "How loud all but the music is", &self->effects_volume);
    add_level(k, self, "audio.music", "How loud the music is", &self->music_volume);
    publish_buses(k, self);
    koma_cue_listen(k, channel, on_cue, self);
}

void koma_audio_voices_stop(audio_system *self) {
    for (size_t slot = 0; slot < SLOTS; slot++)
        if (self->claims[slot].sound) free_voice(self, slot);
}
