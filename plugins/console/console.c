// The console: the log, and a line to type commands and settings in.
#include "internal.h"

#include <koma/loop.h>
#include <koma/serial.h>

#include <stdio.h>
#include <string.h>

void koma_console_print(console *self, int level, const char *text) {
    size_t size = strlen(text) + 2;
    if (self->used + size > SCROLLBACK_SIZE) {
        size_t kept = 0;
        while (kept < SCROLLBACK_SIZE / 4) kept += strlen(self->scrollback + kept + 1) + 2;
        memmove(self->scrollback, self->scrollback + kept, self->used -= kept);
    }
    self->scrollback[self->used] = (char)level;
    memcpy(self->scrollback + self->used + 1, text, size - 1);
    self->used += size;
}

static void on_log(koma_engine *k, void *user, void *arg) {
    console *self = user;
    const koma_log_line *line = arg;
    koma_console_print(self, (int)line->level, line->text);
    if (self->open) koma_redraw(k);
}

// A line that begins with a setting's name shows or sets it.
static void run_line(koma_engine *k, const char *line) {
    char name[LINE_SIZE], whole[LINE_SIZE + sizeof "set "];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(line, " \t="), line);
    bool is_setting = !koma_command_find(k, name) && strchr(name, '.');
    snprintf(whole, sizeof whole, "%s%s", is_setting ? "set " : "", line);
    koma_command_run(k, whole);
}

// Commands may draw or stop plugins, so they do not run in the middle of the interface.
static void run_entered(koma_engine *k, void *user, void *arg) {
    (void)arg;
    console *self = user;
    koma_hook_remove(k, KOMA_ON_HOST, run_entered, self);
    for (koma_reader in = {self->entered.items, self->entered.count, false};
         in.size && !in.failed;) {
        const char *line = koma_read_text(&in);
        koma_console_print(self, LEVEL_TYPED, line);
        run_line(k, line);
    }
    self->entered.count = 0;
    koma_redraw(k);
}

void koma_console_enter(koma_engine *k, console *self) {
    char *line = self->line + strspn(self->line, " \t");
    for (size_t length = strlen(line); length && line[length - 1] == ' ';) line[--length] = '\0';
    if (*line) {
        if (!self->entered.count) koma_hook_add(k, KOMA_ON_HOST, run_entered, self, 0);
        koma_write_text(&(koma_writer){koma_engine_allocator(k), &self->entered, false}, line);
        koma_console_history_add(k, &self->history, line);
    }
    self->line[0] = '\0';
    self->scroll.away = false;
}

static bool run_console(koma_engine *k, void *user, const char *text) {
    console *self = user;
    bool open = !self->open;
    koma_error error;
    if (*text && !koma_setting_parse(&(koma_setting){"console", .boolean = &open}, text, &error))
        return koma_refuse(k, "%s", error.message);
    self->open = open;
    self->just_toggled = self->key_types;
    koma_hook_remove(k, KOMA_ON_UI, koma_console_view, self);
    koma_redraw(k);
    if (open) koma_console_history_load(k, &self->history);
    return !open || koma_hook_add(k, KOMA_ON_UI, koma_console_view, self, 200);
}

// The text field would take the ` key for itself.
static void on_event(koma_engine *k, void *user, void *arg) {
    console *self = user;
    koma_event *event = arg;
    bool is_press = event->type == KOMA_EVENT_KEY && event->down;
    if (event->type == KOMA_EVENT_KEY)
        self->key_types = is_press && event->key < KOMA_KEY_CAPS_LOCK;
    if (!self->open) return;
    if (event->type == KOMA_EVENT_TEXT && self->just_toggled) event->consumed = true;
    if (event->type == KOMA_EVENT_KEY && !event->repeat) self->just_toggled = false;
    if (!is_press || event->key != KOMA_KEY_GRAVE || event->modifiers || self->line[0]) return;
    event->consumed = true;
    if (!event->repeat) run_console(k, self, "off");
}

static bool run_clear(koma_engine *k, void *user, const char *text) {
    (void)k, (void)text;
    ((console *)user)->used = 0;
    return true;
}

static bool run_quit(koma_engine *k, void *user, const char *text) {
    (void)user, (void)text;
    koma_event_emit(k, &(koma_event){.type = KOMA_EVENT_QUIT});
    return true;
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    console *self = data;
    self->scroll.follows = true;
    const koma_command commands[] = {
        {"console", "[on|off] Opens or closes the console", "F1, Grave", run_console, self},
        {"help", "[WORD] Lists the commands, or all that mentions a word",
         .run = koma_console_help},
        {"describe", "NAME Tells of a command, setting, plugin, action, key or part of the state",
         .run = koma_console_describe},
        {"clear", "Empties the console", .run = run_clear, .user = self},
        {"quit", "Ends the run", .run = run_quit},
    };
    for (size_t i = 0; i < KOMA_COUNT(commands); i++) koma_command_add(k, &commands[i]);
    koma_hook_add(k, KOMA_ON_LOG, on_log, self, 0);
    koma_hook_add(k, KOMA_ON_EVENT, on_event, self, KOMA_EVENT_PRIORITY_TOOL - 1);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    console *self = data;
    koma_console_history_free(k, &self->history);
    koma_free(koma_engine_allocator(k), self->entered.items);
}

const koma_plugin *koma_console_plugin(void) {
    static const char *const needs[] = {"ui", "config", NULL};
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "console",
        .version = KOMA_VERSION,
        .summary = "Shows the log and takes commands, on F1",
        .needs = needs,
        .flags = KOMA_PLUGIN_DEVELOPMENT,
        .data_size = sizeof(console),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
