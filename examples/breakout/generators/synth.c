#include "synth.h"

#include <koma/math.h>
#include <koma/random.h>

#include <stdlib.h>
#include <string.h>

static const float attack = 0.003f, release = 0.03f, highest_hz = 9000, peak = 0.8f;

// Each wave is a sum of sines that stops short of `highest_hz`, so nothing aliases or shrieks.
static float tone(enum wave wave, double turns, float hz) {
    static const float bell[] = {1, 2.76f, 5.4f};
    float sum = 0;
    for (int n = 1; n <= 24; n++) {
        float ratio = wave == WAVE_BELL && n <= 3 ? bell[n - 1] : (float)n, strength = 1 / (float)n;
        if (ratio * hz > highest_hz || (wave == WAVE_SINE && n > 1) || (wave == WAVE_BELL && n > 3))
            break;
        if (wave == WAVE_TRIANGLE) strength *= strength * koma_sin((float)n * KOMA_PI / 2);
        if (wave == WAVE_SQUARE) strength *= (float)(n % 2);
        if (wave == WAVE_PULSE) strength *= koma_sin((float)n * KOMA_PI / 4);
        float softening = 1 - ratio * hz / highest_hz;
        sum += strength * softening * koma_sin((float)fmod(turns * ratio, 1) * KOMA_TAU);
    }
    return sum;
}

typedef struct {
    float *samples;
    size_t count;
    size_t echo_delay;
} tape;

// What runs past the end comes round to the start, which makes a loop seamless.
static void play_note(const tape *t, const instrument *voice, int note, size_t start,
                      float seconds) {
    koma_rng rng = koma_rng_seed(start);
    double turns = 0;
    float low = 0, lower = 0;
    for (size_t i = 0; (float)i < (seconds + release) * SYNTH_RATE; i++) {
        float time = (float)i / SYNTH_RATE;
        float wobble = voice->vibrato * koma_min(3 * time, 1) * koma_sin(5.5f * KOMA_TAU * time);
        float hz = 440 * koma_exp2(((float)(note - 69) + wobble) / 12 + voice->slide * time);
        turns += hz / SYNTH_RATE;
        float follow = koma_min(KOMA_TAU * hz / SYNTH_RATE, 0.8f);
        low += follow * (koma_rng_float(&rng, -1, 1) - low);
        lower += follow / 4 * (low - lower);
        float sample = voice->wave == WAVE_NOISE ? (low - lower) / sqrtf(follow)
                                                 : tone(voice->wave, turns, hz);
        sample *= voice->volume * koma_min(time / attack, 1) *
                  koma_exp2(-1.44f * voice->decay * time) *
                  koma_min((seconds + release - time) / release, 1);
        for (size_t echo = 0; echo < 3; echo++) {
            t->samples[(start + i + echo * t->echo_delay) % t->count] += sample;
            sample *= voice->echo;
        }
    }
}

// The word of that number, going round at the end.
static const char *word_at(const char *text, int index) {
    const char *word = text + strspn(text, " ");
    for (; index > 0; index--) {
        word += strcspn(word, " ");
        word += strspn(word, " ");
        if (!*word) word = text + strspn(text, " ");
    }
    return word;
}

// Reads a letter with its sharp or flat, as semitones above C.
static int take_pitch(const char **word) {
    static const int semitones[] = {9, 11, 0, 2, 4, 5, 7};
    int pitch = semitones[*(*word)++ - 'A'];
    if (**word == '#' || **word == 'b') pitch += *(*word)++ == '#' ? 1 : -1;
    return pitch;
}

// As a MIDI number.
static int note_of(const piece *music, const part *p, int step) {
    const char *word = word_at(p->steps, step);
    if (*word >= 'A') {
        int pitch = take_pitch(&word);
        return pitch + 12 * (*word - '0' + 1);
    }
    const char *chord = word_at(music->chords ? music->chords : "C", step / p->steps_per_bar);
    int root = take_pitch(&chord), degree = *word - '0';
    const int triad[] = {0, *chord == 'm' ? 3 : 4, 7};
    return root + triad[degree % 3] + 12 * (degree / 3 + p->octave + 1);
}

static void play_part(const tape *t, const piece *music, const part *p) {
    int steps = music->bars * p->steps_per_bar;
    float step_seconds = music->bar_seconds / (float)p->steps_per_bar;
    for (int step = 0; step < steps; step++) {
        if (strchr(".-", *word_at(p->steps, step))) continue;
        int length = 1;
        while (step + length < steps && *word_at(p->steps, step + length) == '-') length++;
        play_note(t, &p->instrument, note_of(music, p, step),
                  (size_t)((double)step * step_seconds * SYNTH_RATE),
                  ((float)length - 0.15f) * step_seconds);
    }
}

float *synth_render(const piece *music, size_t *count) {
    float echo_seconds = music->chords ? music->bar_seconds * 3 / 16 : 0.09f;
    float tail =
        music->chords ? 0 : release + (music->parts[0].instrument.echo > 0 ? 2 * echo_seconds : 0);
    *count = (size_t)((music->bar_seconds * (float)music->bars + tail) * SYNTH_RATE);
    tape t = {calloc(*count, sizeof(float)), *count, (size_t)(echo_seconds * SYNTH_RATE)};
    if (!t.samples) return NULL;
    for (size_t i = 0; i < SYNTH_PARTS && music->parts[i].steps; i++)
        play_part(&t, music, &music->parts[i]);
    float loudest = 0;
    for (size_t i = 0; i < t.count; i++) loudest = koma_max(loudest, fabsf(t.samples[i]));
    for (size_t i = 0; i < t.count; i++) t.samples[i] *= peak / loudest;
    return t.samples;
}
