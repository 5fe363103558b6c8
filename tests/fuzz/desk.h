// An engine with the console, settings and keys, whose files are in a scratch folder.
#ifndef TESTS_FUZZ_DESK_H
#define TESTS_FUZZ_DESK_H

#include "fuzz.h"

#include <koma/koma.h>

#include <string.h>

typedef struct {
    koma_path folder; // both the game's and the user's
    koma_engine *k;
    int64_t now_ns;
} desk;

static inline int64_t desk_now_ns(void *self) { return ((desk *)self)->now_ns; }

static inline void desk_sleep_until(void *user, int64_t deadline_ns) {
    desk *self = user;
    if (deadline_ns > self->now_ns) self->now_ns = deadline_ns;
}

static inline void desk_step(desk *self) { desk_sleep_until(self, koma_step(self->k)); }

// Other plugins write to any path that they are given: in a command, or as the run finishes.
static inline void desk_filter_calls(koma_engine *k, void *user, void *arg) {
    (void)user;
    koma_call *call = arg;
    bool allowed = strcmp(call->hook, "command") != 0 && strcmp(call->hook, KOMA_ON_FINISH) != 0;
    for (const char *const *name = KOMA_NAMES("console", "config", "keys", "input"); *name; name++)
        allowed = allowed || strcmp(call->plugin, *name) == 0;
    if (allowed) koma_call_proceed(k, call);
}

static inline void desk_open(desk *self) {
    *self = (desk){.k = NULL};
    fuzz_require(koma_folder_create_scratch(&self->folder, NULL));
}

// Returns false if the project file is refused.
static inline bool desk_start(desk *self) {
    koma_path game = koma_path_format("game.folder=%s", self->folder.text);
    koma_path user = koma_path_format("game.user_folder=%s", self->folder.text);
    koma_engine_desc desc = {KOMA_PLUGINS(koma_builtin_find("input"), koma_builtin_find("keys"),
                                          koma_builtin_find("headless"),
                                          koma_builtin_find("console")),
                             koma_builtin_find, .settings = KOMA_NAMES(game.text, user.text),
                             .clock = {desk_now_ns, desk_sleep_until, self}, .log = fuzz_log};
    self->k = koma_engine_create(&desc, NULL);
    if (!self->k) return false;
    koma_hook_add(self->k, KOMA_ON_CALL, desk_filter_calls, NULL, 0);
    desk_step(self);
    return true;
}

static inline void desk_stop(desk *self) {
    if (self->k) koma_engine_destroy(self->k);
    self->k = NULL;
}

static inline void desk_close(desk *self) {
    desk_stop(self);
    fuzz_require(koma_file_remove(self->folder.text, NULL));
}

#endif
