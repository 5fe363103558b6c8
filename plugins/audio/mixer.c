// What runs on the audio thread. A click is a step in the signal, so every start, end and change of
// gain here is a slope.
#include "mixer.h"

#include <koma/math.h>

#include <string.h>

#define LOAD(atomic) atomic_load_explicit(&(atomic), memory_order_relaxed)

enum { TAIL_FRAMES = 256 };
static const float tail_decay = 0.96f;  // to -90 dB over TAIL_FRAMES
static const float gain_glide = 0.125f; // a block: from silence to full in 11 ms
static const float limiter_release = 0.002f;

static size_t read_clip(audio_voice *voice, float *samples, size_t frames) {
    if (voice->stream) return koma_audio_stream_read(voice->stream, samples, frames);
    const audio_clip *clip = voice->clip;
    size_t channels = (size_t)clip->channels, left = clip->frames - voice->cursor;
    if (frames > left) frames = left;
    memcpy(samples, clip->samples + voice->cursor * channels, frames * channels * sizeof(float));
    voice->cursor += frames;
    return frames;
}

static size_t read_stereo(audio_voice *voice, float (*out)[2], size_t frames) {
    float *samples = (float *)out;
    frames = read_clip(voice, samples, frames);
    for (size_t i = voice->clip->channels == 1 ? frames : 0; i--;)
        samples[2 * i] = samples[2 * i + 1] = samples[i];
    if (frames) memcpy(voice->last, out[frames - 1], sizeof voice->last);
    return frames;
}

// The voice's next frames: the clip, then the clip again or a tail.
static void pull(audio_voice *voice, float (*out)[2], size_t frames) {
    size_t done = voice->frames_past_end ? 0 : read_stereo(voice, out, frames);
    for (size_t more = 1; voice->loop && more && done < frames; done += more) {
        voice->cursor = 0;
        if (voice->stream) koma_audio_stream_rewind(voice->stream);
        more = read_stereo(voice, out + done, frames - done);
    }
    for (; done < frames; done++) {
        float decay = ++voice->frames_past_end < TAIL_FRAMES ? tail_decay : 0;
        for (int side = 0; side < 2; side++) out[done][side] = voice->last[side] *= decay;
    }
}

// Catmull-Rom, between the second and third of four frames.
static void interpolate(float out[2], const float *frames, float t) {
    float tt = t * t, ttt = tt * t;
    float weights[TAPS] = {tt - 0.5f * (ttt + t), 1.5f * ttt - 2.5f * tt + 1,
                           2 * tt + 0.5f * t - 1.5f * ttt, 0.5f * (ttt - tt)};
    for (int side = 0; side < 2; side++)
        out[side] = weights[0] * frames[side] + weights[1] * frames[2 + side] +
                    weights[2] * frames[4 + side] + weights[3] * frames[6 + side];
}

static void resample(audio_mixer *mixer, audio_voice *voice, float out[BLOCK][2]) {
    const uint64_t one = UINT64_C(1) << 32;
    double ratio = (double)LOAD(voice->pitch) * voice->clip->rate / KOMA_AUDIO_RATE;
    uint64_t step = (uint64_t)(ratio * (double)one), at = voice->phase, end = at + step * BLOCK;
    memcpy(mixer->source, voice->history, sizeof voice->history);
    pull(voice, mixer->source + TAPS, (size_t)(end >> 32));
    const float *source = (const float *)mixer->source;
    if (step == one && !at) {
        memcpy(out, source + 2, sizeof(float[BLOCK][2]));
    } else {
        for (int i = 0; i < BLOCK; i++, at += step)
            interpolate(out[i], source + 2 * (at >> 32), (float)(uint32_t)at * 0x1p-32f);
    }
    memcpy(voice->history, source + 2 * (end >> 32), sizeof voice->history);
    voice->phase = (uint32_t)end;
}

// Where each side's gain should be at the end of this block.
static void aim_gains(const audio_mixer *mixer, audio_voice *voice, float gains[2]) {
    voice->envelope = koma_clamp(voice->envelope + LOAD(voice->fade), 0, 1);
    float level = voice->envelope * LOAD(voice->volume) * LOAD(mixer->bus_gains[voice->bus]);
    float pan = LOAD(voice->pan);
    for (int side = 0; side < 2; side++) {
        gains[side] = level * sqrtf(koma_min(1, side ? 1 + pan : 1 - pan));
        // The first block rises all the way, or a drum would lose its attack.
        if (voice->started) gains[side] = koma_approach(voice->gain[side], gains[side], gain_glide);
    }
}

static void add_voice(audio_mixer *mixer, audio_voice *voice, float mix[BLOCK][2]) {
    float gains[2], frames[BLOCK][2];
    aim_gains(mixer, voice, gains);
    if (!voice->started) pull(voice, voice->history + 1, TAPS - 1);
    voice->started = true;
    resample(mixer, voice, frames);

    float from[2] = {voice->gain[0], voice->gain[1]};
    float slope[2] = {(gains[0] - from[0]) / BLOCK, (gains[1] - from[1]) / BLOCK};
    for (int i = 0; i < BLOCK; i++)
        for (int side = 0; side < 2; side++)
            mix[i][side] += frames[i][side] * (from[side] + slope[side] * (float)(i + 1));
    memcpy(voice->gain, gains, sizeof gains);

    bool faded = voice->envelope == 0 && gains[0] == 0 && gains[1] == 0 && LOAD(voice->fade) < 0;
    if (faded || voice->frames_past_end > TAIL_FRAMES + TAPS)
        atomic_store_explicit(&voice->state, VOICE_DONE, memory_order_release);
}

// Turns the held block down just enough that neither it nor the next passes full scale.
static void limit(audio_mixer *mixer, float next[BLOCK][2]) {
    float next_peak = 0;
    for (int i = 0; i < BLOCK; i++)
        next_peak = koma_max(next_peak, koma_max(fabsf(next[i][0]), fabsf(next[i][1])));
    float needed = 1 - 1 / koma_max(1, koma_max(mixer->held_peak, next_peak));
    float reduction = koma_max(needed, mixer->reduction - limiter_release);
    for (int i = 0; i < BLOCK; i++) {
        float gain = 1 - koma_lerp(mixer->reduction, reduction, (float)(i + 1) / BLOCK);
        for (int side = 0; side < 2; side++)
            mixer->ready[i][side] = koma_clamp(mixer->held[i][side] * gain, -1, 1);
    }
    memcpy(mixer->held, next, sizeof mixer->held);
    mixer->held_peak = next_peak;
    mixer->reduction = reduction;
}

static void mix_block(audio_mixer *mixer) {
    float mix[BLOCK][2] = {{0}};
    for (audio_voice *voice = mixer->voices; voice < mixer->voices + SLOTS; voice++)
        if (atomic_load_explicit(&voice->state, memory_order_acquire) == VOICE_PLAYING)
            add_voice(mixer, voice, mix);
    limit(mixer, mix);
    mixer->ready_left = BLOCK;
}

void koma_audio_render(void *user, float *samples, size_t frames) {
    audio_mixer *mixer = user;
    while (frames) {
        if (!mixer->ready_left) mix_block(mixer);
        size_t count = frames < mixer->ready_left ? frames : mixer->ready_left;
        memcpy(samples, mixer->ready + (BLOCK - mixer->ready_left), count * sizeof *mixer->ready);
        mixer->ready_left -= count;
        samples += 2 * count;
        frames -= count;
    }
}
