// Commands: named actions for people, typed in the console or bound to a key. They run in the host
// world; one that changes the game does so through koma_post, and so is recorded.
#ifndef KOMA_COMMAND_H
#define KOMA_COMMAND_H

#include <koma/engine.h>

KOMA_BEGIN_C

typedef struct koma_command {
    const char *name, *help;
    const char *key; // bound unless the user says otherwise, such as "F3"; may be NULL
    // `text` is what followed the name, or "". It fails by koma_refuse.
    bool (*run)(koma_engine *k, void *user, const char *text);
    void *user;
} koma_command;

// Adds a copy on behalf of the current plugin; its strings are not copied. Where two plugins use
// one name, the later in plugin order has it.
KOMA_API bool koma_command_add(koma_engine *k, const koma_command *command);
// Runs a line such as "speed 0.5". An unknown name is refused, with the nearest one. Host.
KOMA_API bool koma_command_run(koma_engine *k, const char *line);
// By name, or by index until NULL. Valid until its plugin stops.
KOMA_API const koma_command *koma_command_find(koma_engine *k, const char *name);
KOMA_API const koma_command *koma_command_at(koma_engine *k, size_t index);

KOMA_END_C

#endif
