// Breakout's sounds and music, as scores for synth.h. oggenc encodes each.
#include "synth.h"

#include <koma/file.h>
#include <koma/process.h>

#include <stdlib.h>

// clang-format off
#define LEAD   {WAVE_PULSE, 0.5f, 1.6f, .vibrato = 0.16f, .echo = 0.28f}
#define FLUTE  {WAVE_TRIANGLE, 0.6f, 0.9f, .vibrato = 0.14f, .echo = 0.35f}
#define PLUCK  {WAVE_SQUARE, 0.17f, 14, .echo = 0.35f}
#define BASS   {WAVE_TRIANGLE, 0.55f, 2.5f}
#define GROWL  {WAVE_PULSE, 0.2f, 6}
#define KICK   {WAVE_SINE, 0.8f, 20, .slide = -14}
#define SNARE  {WAVE_NOISE, 0.5f, 22}
#define HAT    {WAVE_NOISE, 0.16f, 70}
#define CHIME  {WAVE_SQUARE, 1, 5, .echo = 0.3f}

#define EIGHT_BARS_REST \
    ". . . . . . . .   . . . . . . . .   . . . . . . . .   . . . . . . . . " \
    ". . . . . . . .   . . . . . . . .   . . . . . . . .   . . . . . . . . "

static const piece pieces[] = {
    {"blip",   0.05f, 1, {{{WAVE_SQUARE, 1, 35}, 1, "E5"}}},
    {"wall",   0.06f, 1, {{{WAVE_TRIANGLE, 1, 40}, 1, "E4"}}},
    {"paddle", 0.12f, 1, {{{WAVE_SQUARE, 1, 22, .slide = 1.5f}, 1, "A3"}, {KICK, 1, "A3"}}},
    {"clang",  0.25f, 1, {{{WAVE_BELL, 1, 16}, 1, "E6"}, {{WAVE_NOISE, 0.8f, 90}, 1, "C8"}}},
    {"crack",  0.09f, 1, {{{WAVE_NOISE, 1, 45}, 1, "C7"}, {{WAVE_SQUARE, 0.5f, 35}, 1, "D4"}}},
    {"break",  0.2f,  1, {{{WAVE_PULSE, 1, 17}, 1, "A4"}, {{WAVE_SINE, 0.5f, 12}, 1, "A5"},
                          {{WAVE_NOISE, 0.5f, 60}, 1, "C7"}}},
    {"blast",  0.6f,  1, {{{WAVE_NOISE, 1, 6, .slide = -6}, 1, "C6"},
                          {{WAVE_SINE, 0.9f, 8, .slide = -3}, 1, "A2"}}},
    {"shot",   0.12f, 1, {{{WAVE_PULSE, 1, 18, .slide = -16}, 1, "A6"}}},
    {"catch",  0.24f, 1, {{CHIME, 4, "A4 E5 A5 E6"}}},
    {"pop",    0.22f, 1, {{{WAVE_SQUARE, 1, 12, .slide = 14}, 2, "E4 A4"},
                          {{WAVE_NOISE, 1, 25}, 1, "C6"}}},
    {"miss",   0.8f,  1, {{{WAVE_PULSE, 0.7f, 3, .slide = -3, .vibrato = 1}, 1, "A4"},
                          {{WAVE_NOISE, 1, 5, .slide = -4}, 1, "G5"}}},
    {"intro",  0.7f,  1, {{CHIME, 8, "A4 . A4 D5 E5 - A5 -"}}},
    {"cleared", 1.3f, 1, {{CHIME, 12, "C5 E5 G5 C6 . G5 C6 - - - - -"},
                          {BASS, 12, "C3 - - G3 - - C4 - - - - -"},
                          {PLUCK, 12, "E4 G4 C5 E5 . E5 E6 - - - - -"}}},
    {"lost",   2.2f,  1, {{FLUTE, 12, "E5 - D5 - C5 - B4 - A4 - - -"},
                          {BASS, 12, "F3 - - - E3 - - - A2 - - -"}}},
    {"won",    1.3f,  2, {{LEAD, 12, "G4 C5 E5 G5 - E5 A5 - F5 B5 - G5   C6 - G5 E5 G5 C6 E6 - - - - -"},
                          {BASS, 4, "C3 E3 F3 G3   C3 G3 C4 -"},
                          {PLUCK, 12, "E4 G4 C5 E5 - C5 F5 - C5 G5 - D5   E5 - E5 C5 E5 G5 C6 - - - - -"}}},

    {"title", 2.3f, 8, {
        {FLUTE, 8, "A4 - C5 - F5 - E5 C5   D5 - - B4 G4 - B4 D5   E5 - G5 - B5 - A5 G5 "
                   "A5 - - E5 C5 - - .     A5 - G5 F5 - E5 F5 -   G5 - F5 E5 - D5 B4 D5 "
                   "C5 - E5 - G5 - E5 D5   C5 - - - - - . ."},
        {PLUCK, 16, "0 2 3 4 5 4 3 2", 3},
        {BASS, 8, "0 - - 0 2 - 3 -", 2},
        {KICK, 8, "A2 . . . . A2 . ."},
        {HAT, 4, ". C9"}},
     "F G Em Am F G C C"},

    {"early", 1.82f, 24, {
        {LEAD, 8, "E5 - A5 - G5 E5 - D5   C5 - F5 - E5 C5 - A4   G4 - C5 D5 E5 - G5 E5 "
                  "D5 - - B4 G4 - . .     E5 - A5 - B5 C6 - B5   A5 - F5 - G5 A5 - F5 "
                  "G5 - D5 - B4 D5 G5 F5  E5 - - - G#4 - B4 - "
                  "A5 - - G5 - - F5 -     G5 - - F5 - - D5 -     E5 - G5 - B5 - G5 - "
                  "A5 - - - - . E5 G5     F5 - - E5 - - D5 -     C5 - F5 - A5 - C6 - "
                  "B5 - - G#5 - - E5 -    B4 - E5 - G#5 - B5 - " EIGHT_BARS_REST},
        {PLUCK, 16, "3 2 4 2 5 2 4 2 3 2 4 2 6 5 4 2", 3},
        {BASS, 8, "0 0 3 0 0 3 2 3", 2},
        {GROWL, 8, "0 0 3 0 0 3 2 3", 2},
        {KICK, 8, "C3 . . C3 C3 . . ."},
        {SNARE, 16, ". . . . G7 . . . . . . . G7 . . .   . . . . G7 . . . . . . . G7 . G7 G7"},
        {HAT, 8, "C9"}},
     "Am F C G Am F G E   F G Em Am Dm F E E   Am F C G Am F G E"},

    {"late", 1.62f, 24, {
        {LEAD, 8, "D5 - . D5 F5 - A5 -    G5 F5 E5 F5 D5 - A4 -  Bb4 - D5 - F5 - D5 F5 "
                  "G5 - E5 - C5 - E5 -    D5 - . D5 F5 - A5 -    D6 - C6 A5 - F5 G5 A5 "
                  "Bb5 - G5 - D5 - G5 Bb5 A5 - - - C#5 - E5 - "
                  "F5 - - - D5 - F5 -     G5 - - - E5 - G5 -     A5 - - F5 - - D5 - "
                  "C6 - - A5 - - F5 -     G5 - Bb5 - D6 - Bb5 -  F5 - Bb5 - D6 - Bb5 - "
                  "A5 - E5 - C#5 - E5 -   A5 - - - - - . . " EIGHT_BARS_REST},
        {PLUCK, 16, "3 4 5 3 4 5 3 4 6 5 4 6 5 4 3 2", 3},
        {BASS, 16, "0 - 0 0 3 - 0 0", 2},
        {GROWL, 16, "0 - 0 0 3 - 0 0", 2},
        {KICK, 4, "C3"},
        {SNARE, 16, ". . . . G7 . . . . . . . G7 . . G7"},
        {HAT, 16, ". . C9 C9"}},
     "Dm Dm Bb C Dm Dm Gm A   Bb C Dm F Gm Bb A A   Dm Dm Bb C Dm Dm Gm A"},
};
// clang-format on

static bool write_raw(const piece *music, const char *path, koma_error *error) {
    size_t count;
    float *samples = synth_render(music, &count);
    uint8_t *bytes = malloc(2 * count);
    for (size_t i = 0; samples && bytes && i < count; i++) {
        uint16_t sample = (uint16_t)(int16_t)(samples[i] * INT16_MAX);
        bytes[2 * i] = (uint8_t)sample;
        bytes[2 * i + 1] = (uint8_t)(sample >> 8);
    }
    bool written = samples && bytes ? koma_file_write(path, bytes, 2 * count, error)
                                    : koma_error_set(error, "out of memory");
    free(samples);
    free(bytes);
    return written;
}

static bool encode(const char *raw, const char *ogg, koma_error *error) {
    koma_path rate = koma_path_format("--raw-rate=%d", SYNTH_RATE);
    const char *argv[] = {"oggenc",  "--quiet",     "--raw",      "--raw-chan=1",
                          rate.text, "--quality=1", "--serial=1", "--output",
                          ogg,       raw,           NULL};
    koma_process encoder = {0};
    if (!koma_process_start(&encoder, argv, error)) return false;
    koma_process_poll(&encoder, true);
    bool ok = !encoder.status || koma_error_set(error, "oggenc: %s", koma_process_output(&encoder));
    koma_process_close(&encoder);
    return ok;
}

int main(int argc, char **argv) {
    koma_error error = {"usage: breakout_compose FOLDER", true};
    bool ok = argc == 2;
    for (size_t i = 0; ok && i < KOMA_COUNT(pieces); i++) {
        koma_path raw = koma_path_format("%s/%s.raw", argv[1], pieces[i].name);
        koma_path ogg = koma_path_format("%s/%s.ogg", argv[1], pieces[i].name);
        ok = write_raw(&pieces[i], raw.text, &error) && encode(raw.text, ogg.text, &error);
        koma_file_remove(raw.text, NULL);
    }
    if (!ok) fprintf(stderr, "%s\n", error.message);
    return !ok;
}
