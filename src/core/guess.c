#include <koma/setting.h>

#include <string.h>

enum { LONGEST = 63, CASE_BIT = 'a' - 'A' };

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

// Levenshtein's distance, over the first LONGEST characters, ignoring case.
static size_t edits_between(const char *a, const char *b) {
    size_t width = least(strlen(b), LONGEST);
    uint8_t row[LONGEST + 1];
    for (size_t j = 0; j <= width; j++) row[j] = (uint8_t)j;
    for (size_t i = 0; a[i] && i < LONGEST; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < width; j++) {
            size_t replaced = diagonal + ((a[i] | CASE_BIT) != (b[j] | CASE_BIT));
            diagonal = row[j + 1];
            row[j + 1] = (uint8_t)least(replaced, least(row[j], row[j + 1]) + 1);
        }
    }
    return row[width];
}

void koma_guess_consider(koma_guess *guess, const char *name) {
    // People leave out the plugin's part, as in "fps" for "loop.fps".
    const char *dot = strchr(name, '.');
    size_t distance = edits_between(guess->typo, name);
    if (dot) distance = least(distance, edits_between(guess->typo, dot + 1) + 1);
    if (distance > 1 + strlen(guess->typo) / 3) return;
    if (guess->best && distance >= guess->distance) return;
    guess->best = name;
    guess->distance = distance;
}

bool koma_refuse_unknown(koma_engine *k, const char *kind, const koma_guess *guess) {
    if (!guess->best) return koma_refuse(k, "no %s is called \"%s\"", kind, guess->typo);
    return koma_refuse(k, "no %s is called \"%s\"; did you mean \"%s\"?", kind, guess->typo,
                       guess->best);
}
