// Hooks: named lists of functions. The loop runs the ones below, and any plugin may make up its
// own, such as "breakout.brick_hit", for others to join.
//
// Functions run by priority, lowest first, then in plugin order, then as added. One that is added
// while its hook runs waits for the next run; one that is removed is never called again.
#ifndef KOMA_HOOK_H
#define KOMA_HOOK_H

#include <koma/engine.h>

KOMA_BEGIN_C

// The engine's hooks, in the order of a run. All are in the host world unless they say otherwise.
#define KOMA_ON_READY "ready" // once for each plugin: all have started, and the settings are final
#define KOMA_ON_POLL "poll"   // each step: the platform drains its events
#define KOMA_ON_HOST "host"   // each step, even when paused
#define KOMA_ON_SAMPLE "sample"   // before each live tick: the last chance to koma_post to it
#define KOMA_ON_INPUT "input"     // before each tick; `arg` is its koma_tick_input, free to change
#define KOMA_ON_TICK "tick"       // simulation
#define KOMA_ON_TICKED "ticked"   // after each tick and its cues; `arg` is its koma_tick_input
#define KOMA_ON_DRAW "draw"       // drawing world, unless the frame is late
#define KOMA_ON_OVERLAY "overlay" // after the draw: tools draw on top, with the host's rights
#define KOMA_ON_RENDER "render"   // the draw list goes to the renderer
#define KOMA_ON_PRESENT "present" // the frame goes to the display, which may block
#define KOMA_ON_FRAME "frame"     // each step, drawn or not; `arg` is a const koma_frame
#define KOMA_ON_IDLE "idle"       // spare time; `arg` is the const int64_t time when it ends
#define KOMA_ON_FINISH "finish"   // once, when the run is over and every plugin is still on

#define KOMA_ON_LOG "log"         // any world; `arg` is a const koma_log_line
#define KOMA_ON_STARTED "started" // a plugin has just started; `arg` is its const koma_plugin
#define KOMA_ON_UNLOAD "unload"   // in KOMA_START, before a stop; `arg` is the const koma_plugin
#define KOMA_ON_CALL "call"       // wraps every other hook function; `arg` is a koma_call

typedef struct koma_log_line {
    koma_log_level level;
    const char *text;
} koma_log_line;

// `user` is what was added with the function; `arg` is what the hook's runner passes.
typedef void (*koma_hook_fn)(koma_engine *k, void *user, void *arg);

// Adds a function on behalf of the current plugin. False when memory runs out.
KOMA_API bool koma_hook_add(koma_engine *k, const char *hook, koma_hook_fn fn, void *user,
                            int priority);
// Removes every addition of this function with this `user`.
KOMA_API void koma_hook_remove(koma_engine *k, const char *hook, koma_hook_fn fn, void *user);
// Runs a hook in the present world. One that nobody has joined does nothing.
KOMA_API void koma_hook_run(koma_engine *k, const char *hook, void *arg);
// Runs it in KOMA_START, for a tool that changes the game between ticks. Host.
KOMA_API void koma_hook_run_as_start(koma_engine *k, const char *hook, void *arg);

// One hook function about to be called. Profilers and crash guards wrap it through KOMA_ON_CALL.
// They also see commands, starts and stops, for which `hook` is "command", "start" and "stop".
typedef struct koma_call {
    const char *hook, *plugin; // valid for the life of the engine
} koma_call;

// Makes the call. A KOMA_ON_CALL function does this at most once, and may jump back out of it.
KOMA_API void koma_call_proceed(koma_engine *k, koma_call *call);

KOMA_END_C

#endif
