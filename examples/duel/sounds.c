// The sounds, which are made from a few numbers each when the game starts.
#include "duel.h"

enum { RATE = 24000, BEAT = RATE * 3 / 10, BEATS = 64 };

// A sliding tone, a band of noise and the overtones of metal, under one envelope.
typedef struct {
    const char *name;
    float seconds, attack_seconds;
    float from_hz, to_hz; // of the tone, and the middle of the band
    float tone, noise, metal;
} recipe;

static const recipe recipes[SOUNDS] = {
    [SOUND_SWING] = {"swing", 0.16f, 0.04f, 2600, 700, 0, 0.45f, 0},
    [SOUND_JUMP] = {"jump", 0.12f, 0.01f, 220, 520, 0.15f, 0.2f, 0},
    [SOUND_LAND] = {"land", 0.11f, 0.002f, 160, 60, 0.25f, 0.3f, 0},
    [SOUND_HIT] = {"hit", 0.17f, 0.001f, 420, 70, 0.45f, 0.6f, 0.05f},
    [SOUND_HEAVY] = {"heavy", 0.45f, 0.001f, 240, 32, 0.55f, 0.7f, 0.08f},
    [SOUND_BLOCK] = {"block", 0.22f, 0.001f, 820, 780, 0.15f, 0.3f, 0.25f},
    [SOUND_PARRY] = {"parry", 0.8f, 0.001f, 1320, 1320, 0.25f, 0.08f, 0.25f},
    [SOUND_GLINT] = {"glint", 0.4f, 0.05f, 1100, 1900, 0.15f, 0.04f, 0.08f},
    [SOUND_GONG] = {"gong", 1.8f, 0.004f, 150, 143, 0.35f, 0.05f, 0.25f},
};

// Adds it to a tape of `length` samples, going round at the end so that music loops.
static void add_recipe(float *tape, size_t length, size_t start, const recipe *r, float volume) {
    koma_rng rng = koma_rng_seed(start);
    size_t count = (size_t)(r->seconds * RATE);
    float angle = 0, low = 0, band = 0;
    for (size_t i = 0; i < count; i++) {
        float left = 1 - (float)i / (float)count;
        float step = koma_lerp(r->to_hz, r->from_hz, left * left) * KOMA_TAU / RATE;
        angle += step;
        low += step * band;
        band += step * (koma_rng_float(&rng, -1, 1) - low - band);
        float sample = r->tone * koma_sin(angle) + r->noise * band / sqrtf(step) +
                       r->metal * left * (koma_sin(angle * 2.41f) + left * koma_sin(angle * 3.87f));
        float rise = koma_min(1, (float)i / (r->attack_seconds * RATE));
        tape[(start + i) % length] += volume * rise * left * left * left * sample;
    }
}

// A plucked string: a burst of noise goes round one period, and is smoothed on each pass.
static void add_pluck(float *tape, size_t length, size_t start, float hz, float volume) {
    enum { LOWEST_HZ = 60, RING = 4 * BEAT };
    float string[RATE / LOWEST_HZ] = {0};
    size_t period = (size_t)(RATE / hz) + 1;
    koma_rng rng = koma_rng_seed(start);
    for (size_t i = 0; i < period; i++)
        string[i] = koma_sin(KOMA_TAU * (float)i / (float)period) + koma_rng_float(&rng, -1, 1);
    for (size_t i = 0, at = 0, next; i < RING; i++, at = next) {
        next = at + 1 < period ? at + 1 : 0;
        string[at] = (string[at] + string[next]) / 2;
        tape[(start + i) % length] += volume * string[at] * (1 - (float)i / RING);
    }
}

static void compose(float *tape, size_t length) {
    static const float scale_hz[] = {220, 246.9f, 261.6f, 329.6f, 349.2f, 440, 493.9f, 523.3f};
    static const char melody[BEATS + 1] =
        "5.3.4.3.1.0.1.3.5.3.4.3.6.5.3...7.6.5.3.4.5.3.1.2.1.0.1.0.......";
    static const char bass[] = "00430033", drums[] = "X..x..x.X..x.xx.";
    static const recipe drum = {"drum", 0.35f, 0.002f, 130, 55, 0.5f, 0.12f, 0};
    for (size_t beat = 0; beat < BEATS; beat++) {
        size_t at = beat * BEAT;
        if (melody[beat] != '.') add_pluck(tape, length, at, scale_hz[melody[beat] - '0'], 0.1f);
        if (beat % 4 == 0) add_pluck(tape, length, at, scale_hz[bass[beat / 8] - '0'] / 2, 0.08f);
        if (drums[beat % 16] != '.')
            add_recipe(tape, length, at, &drum, drums[beat % 16] == 'X' ? 0.4f : 0.2f);
    }
}

// With no recipe, it makes the music.
static koma_sound make(koma_engine *k, const recipe *r) {
    size_t length = r ? (size_t)(r->seconds * RATE) : (size_t)BEATS * BEAT;
    float *tape = koma_alloc(koma_engine_allocator(k), length, sizeof *tape);
    if (!tape) {
        koma_refuse(k, "out of memory for the sounds");
        return (koma_sound){0};
    }
    if (r)
        add_recipe(tape, length, 0, r, 1);
    else
        compose(tape, length);
    koma_sound sound = koma_sound_create(k, r ? r->name : "music", tape, length, 1, RATE);
    koma_free(koma_engine_allocator(k), tape);
    return sound;
}

void sounds_start(koma_engine *k, duel *g) {
    for (size_t i = 0; i < SOUNDS; i++) g->sounds[i] = make(k, &recipes[i]);
    g->music = make(k, NULL);
}

// The pitch wanders a little with the tick, so that a combo is not one sound three times.
void sound_at(koma_engine *k, const duel *g, int sound, float x) {
    float wander = (float)(koma_tick_number(k) % 7) / 60;
    koma_sound_play(k, g->sounds[sound], 0.7f,
                    &(koma_sound_style){.pan = (x - g->camera.at.x) / SCREEN_WIDTH,
                                        .pitch = sound == SOUND_GONG ? 1 : 0.95f + wander});
}
