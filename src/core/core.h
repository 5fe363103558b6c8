// The engine object, and what the core's files share. No plugin sees this.
#ifndef KOMA_SRC_CORE_CORE_H
#define KOMA_SRC_CORE_CORE_H

#include "core/loop.h"
#include "core/registry.h"

#include <koma/random.h>
#include <koma/state.h>
#include <koma/tick.h>

// A plugin in one engine. It outlives a stop, and serves again when that name restarts.
struct koma_member {
    const char *name;
    const koma_plugin *plugin; // NULL unless it is on, or about to start
    void *state, *data;
    union koma_owned *owned; // memory to free when it stops
    uint32_t rank;           // its place in plugin order, from 1
    uint64_t started_at;     // the engine's `layout` then
    uint32_t calls;          // its hook functions that are running now
    bool on;
    bool suspended; // its last stop set its blocks aside, and so does a start that fails
    bool fresh;     // taken on by the start that is under way, and dropped if that fails

    // For koma_plugins_order alone.
    koma_member *next, *waiters, *blocker;
    size_t needs_met;
};

// The block "koma".
typedef struct {
    uint64_t tick;
    koma_rng random;
} koma_core_state;

// The hooks that run for every tick or every call, found once.
typedef struct {
    koma_list *call, *sample, *input, *tick, *ticked, *snapshot, *restore, *restored;
} koma_hot_hooks;

// What a snapshot copies in one piece: `size` bytes, then the live items of any list that follows.
typedef struct {
    uint8_t *start;
    size_t size;
    const uint8_t *length; // of that list, or NULL
    size_t item_size, capacity;
} koma_span;

typedef struct {
    const koma_plugin *plugin;
    koma_member *member;
} koma_shortcut;

struct koma_engine {
    union {
        koma_engine_head head;
        koma_world world; // its first member
    };
    koma_member *current;
    koma_shortcut shortcuts[64]; // descriptor to member, for koma_plugin_data
    koma_core_state *state;
    koma_hot_hooks hot;

    koma_allocator allocator;
    koma_registry registry;
    koma_member root; // owns what the engine and its program register
    KOMA_ARRAY(koma_member *) members;
    const koma_plugin *(*find)(const char *name);
    uint64_t layout;          // changes with the set of blocks
    union koma_owned *spares; // what koma_plugin_suspend set aside
    KOMA_ARRAY(koma_span) spans;
    bool spans_are_whole;

    koma_rate tick_rate;
    uint64_t seed;
    koma_rng draw_random;
    koma_tick_mode mode;
    koma_buffer posts, sampled, cues;
    koma_loop loop;

    void (*log)(void *user, koma_log_level level, const char *text);
    void *log_user;
    koma_error error;
    uint32_t logged_misuses[16];
    uint64_t misuse_count, misuses_logged;

    bool starting, start_failed, ready, logging, quit, failed;
};

// These report when memory runs out. A member's memory is freed when the current plugin stops.
void *koma_core_alloc(koma_engine *k, size_t size);
void *koma_member_alloc(koma_engine *k, size_t size);
bool koma_core_out_of_memory(koma_engine *k);
// A member's memory that koma_plugin_suspend sets aside under `key`, and that this takes up again.
void *koma_member_alloc_keyed(koma_engine *k, uint32_t key, size_t size);
void koma_member_free(koma_engine *k, koma_member *member, bool suspending);

// Runs a list's functions in the present world. NULL is an empty list.
void koma_list_run(koma_engine *k, koma_list *list, void *arg);
// Calls one function as its owner, through the KOMA_ON_CALL functions of every plugin but `bypass`.
void koma_entry_call(koma_engine *k, const char *hook, koma_entry entry, void *arg,
                     const koma_member *bypass);
bool koma_names_include(const char *const *names, const char *name);

// The member of that name, if it is on or about to start.
koma_member *koma_member_find(const koma_engine *k, const char *name);
// Starts `plugins` and what they need, or none of them.
bool koma_plugins_start(koma_engine *k, const koma_plugin *const *plugins,
                        const char *const *without);
void koma_plugins_stop_all(koma_engine *k);
// Sorts and ranks `k->members`. Refuses a cycle of needs.
bool koma_plugins_order(koma_engine *k);

// Offers each "name=value" of a list, and later checks that each name came to exist.
bool koma_settings_offer(koma_engine *k, const char *const *assignments, koma_source source);
// A recording's list is packed: each assignment ends in a zero byte, and an empty one ends them
// all.
bool koma_settings_offer_recorded(koma_engine *k, const char *packed);
bool koma_settings_check(koma_engine *k, const char *const *assignments);
// Checks `text` as a value for `setting`, and assigns it if `assign` is set.
bool koma_value_read(const koma_setting *setting, const char *text, bool assign, koma_error *error);

// Each registers what one part of the core needs.
void koma_settings_install(koma_engine *k);
void koma_tick_install(koma_engine *k);

#endif
