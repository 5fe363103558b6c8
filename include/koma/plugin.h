// Plugins: every feature is one, the game too.
//
// A plugin is a descriptor. Its start registers hooks, services, commands, settings and state; the
// engine knows who owns each, and removes them all when the plugin stops. Plugins start after what
// they need, then by priority, then by name, and never in the order they were given.
#ifndef KOMA_PLUGIN_H
#define KOMA_PLUGIN_H

#include <koma/engine.h>
#include <koma/field.h>

KOMA_BEGIN_C

// Rises whenever a plugin built against these headers could not run on an older engine.
#define KOMA_ABI 1

enum koma_plugin_flags {
    KOMA_PLUGIN_DEVELOPMENT = 1, // a tool for making games, which a released game leaves out
    KOMA_PLUGIN_MANUAL = 2,      // a built-in plugin that is off until something names it
    KOMA_PLUGIN_UNSAVED = 4,     // its state belongs to this run, as held keys do: saves skip it
};

struct koma_plugin {
    uint32_t abi; // KOMA_ABI
    const char *name, *version, *summary;
    const char *const *needs;    // KOMA_NAMES("draw", "?audio"); "?" only if it is on
    const char *const *settings; // "name=value": its own defaults for any plugin's settings
    int priority;                // lower starts earlier
    unsigned flags;

    size_t state_size;           // simulation state: zeroed, snapshotted and hashed
    const koma_type *state_type; // describes it; without one it is hashed as bytes and not saved
    size_t data_size;            // host data: zeroed, and private to this run

    // Fails by koma_fail or koma_refuse. A registration that cannot be made does that by itself.
    void (*start)(koma_engine *k, void *state, void *data);
    // Frees what start and the hooks allocated. It also runs after a start that failed.
    void (*stop)(koma_engine *k, void *state, void *data);
};

// The function through which a loadable plugin gives its descriptor. To link several plugins into
// one program, compile each with its own -DKOMA_PLUGIN_ENTRY=name.
#ifndef KOMA_PLUGIN_ENTRY
#define KOMA_PLUGIN_ENTRY koma_plugin_entry
#endif
KOMA_EXPORT const koma_plugin *KOMA_PLUGIN_ENTRY(void);

// Makes this file a loadable plugin: KOMA_PLUGIN(.name = "clock", .start = start)
#define KOMA_PLUGIN(...)                                                        \
    static const koma_plugin koma_plugin_self = {.abi = KOMA_ABI, __VA_ARGS__}; \
    const koma_plugin *KOMA_PLUGIN_ENTRY(void) { return &koma_plugin_self; }

// How a plugin's plain functions find its blocks. Each returns NULL, and reports the misuse of
// `caller`, when the plugin is off or the present world is not among `worlds`.
KOMA_API void *koma_plugin_state(koma_engine *k, const koma_plugin *plugin, unsigned worlds,
                                 const char *caller);
KOMA_API void *koma_plugin_data(koma_engine *k, const koma_plugin *plugin, unsigned worlds,
                                const char *caller);

// How every engine begins. Only the function below should read it.
typedef struct koma_engine_head {
    koma_world world;
    const koma_plugin *recent_plugin;
    void *recent_data;
} koma_engine_head;

// For a function that is called for each of thousands of things: koma_plugin_data's result with no
// call, if its last was for this plugin. Otherwise NULL, and nothing is reported.
static inline void *koma_plugin_recent_data(const koma_engine *k, const koma_plugin *plugin,
                                            unsigned worlds) {
    const koma_engine_head *head = (const koma_engine_head *)(const void *)k;
    return head->recent_plugin == plugin && head->world & worlds ? head->recent_data : NULL;
}

// The plugin of that name if it is on, or NULL.
KOMA_API const koma_plugin *koma_plugin_find(const koma_engine *k, const char *name);
// The plugins that are on, in order; NULL past the last.
KOMA_API const koma_plugin *koma_plugin_at(const koma_engine *k, size_t index);
// The name of the plugin whose start or hook is running, or "koma" outside them all.
KOMA_API const char *koma_plugin_current(const koma_engine *k);

// Starts a plugin, and any that it needs, in a running engine. A failure leaves all as it was.
// Host.
KOMA_API bool koma_plugin_start(koma_engine *k, const koma_plugin *plugin);
// The same for a list that ends in NULL. All have started before any is told KOMA_ON_READY.
KOMA_API bool koma_plugin_start_all(koma_engine *k, const koma_plugin *const *plugins);
// Stops a plugin. Refused while another needs it, or from inside its own hooks. Host.
KOMA_API bool koma_plugin_stop(koma_engine *k, const char *name);
// Stops it, but sets its state and data aside. When that name starts again, each block of the same
// size is zeroed at the same address, so that pointers on task stacks still hold.
KOMA_API bool koma_plugin_suspend(koma_engine *k, const char *name);
// Frees what was set aside and not taken up again.
KOMA_API void koma_plugin_free_spares(koma_engine *k);

// The plugins that come with the library: by name, and by index until NULL.
KOMA_API const koma_plugin *koma_builtin_find(const char *name);
KOMA_API const koma_plugin *koma_builtin_at(size_t index);

KOMA_END_C

#endif
