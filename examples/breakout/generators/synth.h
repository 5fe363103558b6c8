// A small synthesiser that plays scores written as text.
//
// A part is a list of steps with blanks between, and repeats until the piece ends:
//     C4 F#5 Bb3    a note
//     0 1 2 3 ...   a note of the bar's chord, counting up from its root in the part's octave
//     -             holds the note before
//     .             a rest
#ifndef BREAKOUT_SYNTH_H
#define BREAKOUT_SYNTH_H

#include <stdbool.h>
#include <stddef.h>

enum { SYNTH_RATE = 32000, SYNTH_PARTS = 7 };
enum wave { WAVE_SINE, WAVE_TRIANGLE, WAVE_SQUARE, WAVE_PULSE, WAVE_BELL, WAVE_NOISE };

typedef struct {
    enum wave wave; // the note of a noise says how bright it is
    float volume;
    float decay; // how fast it fades: by 1/e in 1/decay seconds
    float slide; // octaves a second
    float vibrato, echo;
} instrument;

typedef struct {
    instrument instrument;
    int steps_per_bar;
    const char *steps;
    int octave; // for notes of the chord
} part;

typedef struct {
    const char *name;
    float bar_seconds;
    int bars;
    part parts[SYNTH_PARTS];
    const char *chords; // one a bar, such as "Am F C G". A piece that has them is a loop.
} piece;

// Returns mono samples, for free(), whose peak is a little under 1; or NULL.
float *synth_render(const piece *music, size_t *count);

#endif
