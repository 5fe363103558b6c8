// The short way to write a game: a state struct, a tick and a draw.
//
//     KOMA_GAME(hello, tick, draw)
//     KOMA_GAME(hello, tick, draw, .start = start, .title = "Hello", .width = 320, .height = 180)
//
// This makes a plugin named after the struct, which starts after the built-in ones. The same file
// builds for `koma run` (koma_add_plugin) and into one executable (koma_add_executable).
#ifndef KOMA_GAME_H
#define KOMA_GAME_H

#include <koma/hook.h>
#include <koma/plugin.h>

KOMA_BEGIN_C

// What may follow `draw`. All are optional.
#define KOMA_GAME_OPTIONS(T)                                                          \
    void (*start)(koma_engine * k, T * state); /* load assets and set up the state */ \
    void (*stop)(koma_engine * k, T * state);                                         \
    const char *name, *version, *title;                                               \
    int width, height;           /* the logical resolution */                         \
    double tick_rate, fps;       /* 60, and the display's rate */                     \
    const koma_type *type;       /* describes T, so that it can be saved */           \
    const char *const *needs;    /* in place of KOMA_NAMES("input", "draw") */        \
    const char *const *settings; /* other defaults: KOMA_NAMES("window.scaling=letterbox") */

// Makes this file a game, from its state struct T, a tick, a draw and any options. The wrappers
// give each callback its own pointer type, with no casts between function types.
#define KOMA_GAME(T, ...)                                                                     \
    static const struct {                                                                     \
        void (*tick)(koma_engine * k, T *state);                                              \
        void (*draw)(koma_engine * k, const T *state);                                        \
        KOMA_GAME_OPTIONS(T)                                                                  \
    } koma_game_self = {.tick = __VA_ARGS__};                                                 \
    static void koma_game_tick(koma_engine *k, void *state, void *arg) {                      \
        (void)arg;                                                                            \
        if (koma_game_self.tick) koma_game_self.tick(k, (T *)state);                          \
    }                                                                                         \
    static void koma_game_draw(koma_engine *k, void *state, void *arg) {                      \
        (void)arg;                                                                            \
        if (koma_game_self.draw) koma_game_self.draw(k, (T *)state);                          \
    }                                                                                         \
    static void koma_game_start(koma_engine *k, void *state, void *data) {                    \
        (void)data;                                                                           \
        koma_game_offer(k, koma_game_self.title, koma_game_self.width, koma_game_self.height, \
                        koma_game_self.tick_rate, koma_game_self.fps);                        \
        koma_hook_add(k, KOMA_ON_TICK, koma_game_tick, state, 0);                             \
        koma_hook_add(k, KOMA_ON_DRAW, koma_game_draw, state, 0);                             \
        if (koma_game_self.start) koma_game_self.start(k, (T *)state);                        \
    }                                                                                         \
    static void koma_game_stop(koma_engine *k, void *state, void *data) {                     \
        (void)data;                                                                           \
        if (koma_game_self.stop) koma_game_self.stop(k, (T *)state);                          \
    }                                                                                         \
    const koma_plugin *KOMA_PLUGIN_ENTRY(void) {                                              \
        static const char *const usual_needs[] = {"input", "draw", NULL};                     \
        static koma_plugin plugin = {.abi = KOMA_ABI,                                         \
                                     .priority = KOMA_GAME_PRIORITY,                          \
                                     .state_size = sizeof(T),                                 \
                                     .start = koma_game_start,                                \
                                     .stop = koma_game_stop};                                 \
        plugin.name = koma_game_self.name ? koma_game_self.name : #T;                         \
        plugin.version = koma_game_self.version;                                              \
        plugin.summary = koma_game_self.title;                                                \
        plugin.needs = koma_game_self.needs ? koma_game_self.needs : usual_needs;             \
        plugin.settings = koma_game_self.settings;                                            \
        plugin.state_type = koma_game_self.type;                                              \
        return &plugin;                                                                       \
    }

// Puts a game after the built-in plugins, so that its start can call any of them.
#define KOMA_GAME_PRIORITY 100

// Offers a game's title, size and rates as settings, leaving those that are zero. For its start.
KOMA_API void koma_game_offer(koma_engine *k, const char *title, int width, int height,
                              double tick_rate, double fps);

KOMA_END_C

#endif
