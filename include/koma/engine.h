// The engine object: making one, its three worlds, and how it reports trouble.
//
// An engine belongs to one thread. Most games never create one: `koma run` does.
#ifndef KOMA_ENGINE_H
#define KOMA_ENGINE_H

#include <koma/base.h>
#include <koma/clock.h>

KOMA_BEGIN_C

typedef struct koma_plugin koma_plugin;

// NULL-terminated lists, for the fields that take one.
#define KOMA_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define KOMA_PLUGINS(...) ((const koma_plugin *const[]){__VA_ARGS__, NULL})

typedef enum koma_log_level { KOMA_LOG_INFO, KOMA_LOG_WARNING, KOMA_LOG_ERROR } koma_log_level;

// Zeroed fields mean defaults. Only the plugins' descriptors must outlive the call.
typedef struct koma_engine_desc {
    const koma_plugin *const *plugins;            // the plugins to start, in any order
    const koma_plugin *(*find)(const char *name); // supplies needed ones: koma_builtin_find
    const char *const *without;                   // names that stay off, even when needed
    const char *const *settings;                  // "name=value", as on the command line
    const char *const *defaults;                  // likewise, but anything else outranks them
    const char *recorded;                         // a koma_recording's `settings`, above all
    koma_allocator allocator;
    koma_clock clock;
    void (*log)(void *user, koma_log_level level, const char *text); // default: standard error
    void *log_user;
} koma_engine_desc;

// Starts the plugins and returns an engine ready for koma_run or koma_step, or NULL.
KOMA_API koma_engine *koma_engine_create(const koma_engine_desc *desc, koma_error *error);
// Stops the plugins, the last started first, and frees everything. NULL is fine.
KOMA_API void koma_engine_destroy(koma_engine *k);
KOMA_API const koma_allocator *koma_engine_allocator(const koma_engine *k);

// Code runs in one world at a time. The values are bits, so that a set of worlds is a mask.
typedef enum koma_world {
    KOMA_SIM = 1,  // a tick: state, its input, loaded assets, koma_random_*; nothing else
    KOMA_DRAW = 2, // const state; may be skipped or repeated, so it changes nothing
    KOMA_HOST = 4, // the clock, files, the heap and raw events; never snapshotted
    KOMA_START = KOMA_SIM | KOMA_HOST, // a plugin's start and stop: load assets and set up state
    KOMA_ANY_WORLD = KOMA_SIM | KOMA_DRAW | KOMA_HOST,
} koma_world;

KOMA_API koma_world koma_world_now(const koma_engine *k);
// True in one of the `allowed` worlds. Anywhere else, reports the misuse of function `caller`.
KOMA_API bool koma_world_check(koma_engine *k, unsigned allowed, const char *caller);

// The engine's clock. Not for a tick, which counts ticks instead.
KOMA_API int64_t koma_now_ns(koma_engine *k);

// Writes one message to the log.
KOMA_API void koma_log(koma_engine *k, koma_log_level level, const char *format, ...)
    KOMA_PRINTF(3, 4);
// Reports that a request could not be met, and returns false. The message is logged and becomes
// koma_last_error. During a plugin's start it makes that start fail.
KOMA_API bool koma_refuse(koma_engine *k, const char *format, ...) KOMA_PRINTF(2, 3);
// Reports a mistake in the calling code, such as a stale handle, and returns false. The game goes
// on, and a message that repeats is logged once.
KOMA_API bool koma_misuse(koma_engine *k, const char *format, ...) KOMA_PRINTF(2, 3);
// The latest refusal, misuse or failure; "" before the first.
KOMA_API const char *koma_last_error(const koma_engine *k);
KOMA_API uint64_t koma_misuse_count(const koma_engine *k);

// Ends the run after this tick. A tick that is only replayed cannot end it.
KOMA_API void koma_quit(koma_engine *k);
// Ends the run with a message and exit status 1; during a plugin's start, fails that start.
KOMA_API void koma_fail(koma_engine *k, const char *format, ...) KOMA_PRINTF(2, 3);
// False after koma_quit or koma_fail.
KOMA_API bool koma_running(const koma_engine *k);
// 1 after koma_fail, otherwise 0.
KOMA_API int koma_exit_status(const koma_engine *k);

KOMA_END_C

#endif
