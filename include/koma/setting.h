// Settings: typed variables that people set by name, as in `--set loop.fps=144`.
//
// The variable belongs to the plugin, which reads it directly. Text means the same in every locale.
#ifndef KOMA_SETTING_H
#define KOMA_SETTING_H

#include <koma/engine.h>

KOMA_BEGIN_C

typedef enum koma_setting_scope {
    KOMA_SETTING_HOST,  // the simulation never reads it
    KOMA_SETTING_STATE, // lives in state; a change enters the next tick as recorded input
    KOMA_SETTING_FIXED, // shapes the simulation; recorded, and final once the game has started
} koma_setting_scope;

// Exactly one of the pointers is set, and gives the type. Its present value is the default.
typedef struct koma_setting {
    const char *name, *help;
    koma_setting_scope scope;

    bool *boolean;    // true, false, on, off, yes, no, 1, 0
    int32_t *integer; // or, with `choices`, the index of one
    uint64_t *count;
    double *number;  // up to nine digits on each side of the point
    koma_rate *rate; // 60, 59.94 or 60000/1001
    char *text;

    int32_t min, max;           // of an integer, number or rate, unless both are 0
    const char *const *choices; // a KOMA_NAMES at file scope
    size_t text_size;

    void (*changed)(koma_engine *k, void *user); // optional; not called by koma_setting_add
    void *user;
} koma_setting;

// Adds a copy on behalf of the current plugin, and applies any value that was offered for it. The
// strings are not copied.
KOMA_API bool koma_setting_add(koma_engine *k, const koma_setting *setting);
// Runs just before that, for those who have a value to offer; `arg` is the const koma_setting.
#define KOMA_ON_SETTING "setting"

// Where a value came from. A later source outranks an earlier one.
typedef enum koma_source {
    KOMA_FROM_DEFAULT,
    KOMA_FROM_GAME,
    KOMA_FROM_PROJECT,
    KOMA_FROM_USER,
    KOMA_FROM_COMMAND,   // --set, or the console
    KOMA_FROM_RECORDING, // untrusted, so it never reaches a host setting
} koma_source;

// Offers a value, which holds unless a higher source has spoken. It is kept for a setting that does
// not exist yet, and across a restart of its plugin, unless it has entered as input. Host.
KOMA_API bool koma_setting_offer(koma_engine *k, const char *name, const char *text,
                                 koma_source source);
// Sets it now, as the console does. An unknown name is refused, with the nearest one. Host.
KOMA_API bool koma_setting_set(koma_engine *k, const char *name, const char *text);

// Where its present value came from.
KOMA_API koma_source koma_setting_source(koma_engine *k, const char *name);

// By name, or by index until NULL. Valid until its plugin stops.
KOMA_API const koma_setting *koma_setting_find(koma_engine *k, const char *name);
KOMA_API const koma_setting *koma_setting_at(koma_engine *k, size_t index);
// Writes the present value as text that reads back as the same value, and returns `text`.
KOMA_API const char *koma_setting_format(const koma_setting *setting, char *text, size_t size);
// Reads `text` into the variable of a setting, added or not: the engine's one parser of values.
KOMA_API bool koma_setting_parse(const koma_setting *setting, const char *text, koma_error *error);

// Finds the name that a typo was meant to be: start with {typo}, consider each name, read `best`.
typedef struct koma_guess {
    const char *typo;
    const char *best; // NULL until a name is near enough
    size_t distance;
} koma_guess;

KOMA_API void koma_guess_consider(koma_guess *guess, const char *name);
// Refuses with: no KIND is called "TYPO"; did you mean "BEST"?
KOMA_API bool koma_refuse_unknown(koma_engine *k, const char *kind, const koma_guess *guess);
// That refusal for a setting.
KOMA_API bool koma_setting_refuse_unknown(koma_engine *k, const char *name);

KOMA_END_C

#endif
