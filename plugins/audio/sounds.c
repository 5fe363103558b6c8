// Loaded sounds, by name.
#include "internal.h"

#include <koma/assets.h>
#include <koma/hook.h>

#include <string.h>

bool koma_audio_clip_prepare(const koma_allocator *allocator, audio_clip *clip, bool streamed,
                             koma_error *error) {
    if (clip->channels != 1 && clip->channels != 2)
        return koma_error_set(error, "it has %d channels, and must be mono or stereo",
                              clip->channels);
    if (clip->rate < MIN_RATE || clip->rate > MAX_RATE)
        return koma_error_set(error, "its rate of %d Hz is not from %d to %d", clip->rate, MIN_RATE,
                              MAX_RATE);
    if (streamed) return true;
    clip->samples = koma_alloc(allocator, clip->frames, (size_t)clip->channels * sizeof(float));
    return clip->samples || koma_error_set(error, "out of memory");
}

void koma_audio_clip_release(const koma_allocator *allocator, audio_clip *clip) {
    if (!clip || --clip->users) return;
    koma_free(allocator, clip->samples);
    koma_free(allocator, clip->ogg.data);
    koma_free(allocator, clip);
}

audio_sound *koma_audio_find(audio_system *self, uint32_t key) {
    for (size_t i = 0; i < self->sounds.count; i++)
        if (self->sounds.items[i].key == key) return &self->sounds.items[i];
    return NULL;
}

static audio_sound *find_or_add(audio_system *self, const char *name, koma_error *error) {
    uint32_t key = koma_name_key(name);
    audio_sound *sound = koma_audio_find(self, key);
    if (sound && strcmp(sound->name, name) == 0) return sound;
    if (sound) {
        koma_error_set(error, "its handle would be that of %s; rename one of them", sound->name);
        return NULL;
    }
    char *copy = koma_text_copy(self->allocator, name);
    sound = copy ? koma_array_push(self->allocator, &self->sounds) : NULL;
    if (sound) {
        *sound = (audio_sound){key, copy, NULL};
    } else {
        koma_free(self->allocator, copy);
        koma_error_set(error, "out of memory");
    }
    return sound;
}

// Takes `made`, whole or not, and puts it under `name`. Voices that play the old clip keep it.
static koma_sound keep(koma_engine *k, audio_system *self, const char *name, audio_clip made,
                       bool is_whole, koma_error *error) {
    audio_clip *clip = is_whole ? koma_alloc(self->allocator, 1, sizeof *clip) : NULL;
    if (is_whole && !clip) koma_error_set(error, "out of memory");
    audio_sound *sound = clip ? find_or_add(self, name, error) : NULL;
    if (!sound) {
        koma_free(self->allocator, made.samples);
        koma_free(self->allocator, made.ogg.data);
        koma_free(self->allocator, clip);
        koma_refuse(k, "%s: %s", name, error->message);
        return (koma_sound){0};
    }
    *clip = made;
    clip->users = 1;
    koma_audio_clip_release(self->allocator, sound->clip);
    sound->clip = clip;
    koma_audio_wake(k, self);
    return (koma_sound){sound->key};
}

static bool decode(const koma_allocator *allocator, koma_bytes *file, audio_clip *clip,
                   koma_error *error) {
    if (file->size >= 4 && memcmp(file->data, "OggS", 4) == 0)
        return koma_audio_ogg_decode(allocator, file, clip, error);
    if (file->size >= 12 && memcmp(file->data, "RIFF", 4) == 0 &&
        memcmp(file->data + 8, "WAVE", 4) == 0)
        return koma_audio_wav_decode(allocator, *file, clip, error);
    return koma_error_set(error, "not a WAV or Ogg Vorbis file");
}

static koma_sound read_sound(koma_engine *k, audio_system *self, const char *name) {
    koma_error error;
    koma_bytes file;
    if (!koma_asset_read(k, name, KOMA_AUDIO_MAX_FILE, &file, &error)) {
        koma_refuse(k, "%s", error.message);
        return (koma_sound){0};
    }
    audio_clip clip = {0};
    bool decoded = decode(self->allocator, &file, &clip, &error);
    koma_free(self->allocator, file.data);
    return keep(k, self, name, clip, decoded, &error);
}

static bool is_loaded(audio_system *self, const char *name) {
    const audio_sound *sound = koma_audio_find(self, koma_name_key(name));
    return sound && strcmp(sound->name, name) == 0;
}

koma_sound koma_sound_load(koma_engine *k, const char *name) {
    audio_system *self = koma_audio_enter(k, KOMA_HOST, __func__);
    // The handle is the same with the plugin off, so that the game's state is too.
    if (!self || is_loaded(self, name)) return (koma_sound){koma_name_key(name)};
    return read_sound(k, self, name);
}

koma_sound koma_sound_create(koma_engine *k, const char *name, const float *samples, size_t frames,
                             int channels, int rate) {
    audio_system *self = koma_audio_enter(k, KOMA_HOST, __func__);
    if (!self) return (koma_sound){koma_name_key(name)};
    koma_error error;
    audio_clip clip = {.channels = channels, .rate = rate, .frames = frames};
    bool made = koma_audio_clip_prepare(self->allocator, &clip, false, &error);
    for (size_t i = 0; clip.samples && i < frames * (size_t)channels; i++)
        clip.samples[i] = fabsf(samples[i]) <= LOUDEST_SAMPLE ? samples[i] : 0;
    return keep(k, self, name, clip, made, &error);
}

static void on_asset_changed(koma_engine *k, void *self, void *name) {
    if (is_loaded(self, name)) read_sound(k, self, name);
}

void koma_audio_sounds_start(koma_engine *k, audio_system *self) {
    koma_hook_add(k, KOMA_ON_ASSET_CHANGED, on_asset_changed, self, 0);
}

void koma_audio_sounds_stop(audio_system *self) {
    for (size_t i = 0; i < self->sounds.count; i++) {
        koma_audio_clip_release(self->allocator, self->sounds.items[i].clip);
        koma_free(self->allocator, self->sounds.items[i].name);
    }
    koma_free(self->allocator, self->sounds.items);
}
