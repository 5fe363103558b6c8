#include "core/core.h"

#include <koma/command.h>

#include <stdio.h>
#include <string.h>

bool koma_command_add(koma_engine *k, const koma_command *command) {
    if (!command->run) return koma_refuse(k, "a command needs a function to run");
    return koma_registry_publish(k, KOMA_LIST_COMMAND, command->name, command, sizeof *command);
}

const koma_command *koma_command_find(koma_engine *k, const char *name) {
    return koma_registry_find(k, KOMA_LIST_COMMAND, name);
}

const koma_command *koma_command_at(koma_engine *k, size_t index) {
    return koma_registry_at(k, KOMA_LIST_COMMAND, index);
}

static bool refuse_unknown(koma_engine *k, const char *name) {
    koma_guess guess = {.typo = name};
    const koma_command *command;
    for (size_t i = 0; (command = koma_command_at(k, i)); i++)
        koma_guess_consider(&guess, command->name);
    return koma_refuse_unknown(k, "command", &guess);
}

typedef struct {
    const char *text;
    bool ok;
} request;

static void run_command(koma_engine *k, void *user, void *arg) {
    const koma_command *command = user;
    request *asked = arg;
    asked->ok = command->run(k, command->user, asked->text);
}

bool koma_command_run(koma_engine *k, const char *line) {
    static const char blanks[] = " \t";
    if (!koma_world_check(k, KOMA_HOST, __func__)) return false;
    line += strspn(line, blanks);
    size_t length = strcspn(line, blanks);
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)length, line);
    const koma_entry *entry = koma_registry_top(k, KOMA_LIST_COMMAND, name);
    if (!entry) return refuse_unknown(k, name);

    request asked = {.text = line + length + strspn(line + length, blanks)};
    koma_entry call = {.owner = entry->owner, .fn = run_command, .item = entry->item};
    koma_entry_call(k, "command", call, &asked, NULL);
    return asked.ok;
}
