// The console's host data, and what its files share.
#ifndef KOMA_CONSOLE_INTERNAL_H
#define KOMA_CONSOLE_INTERNAL_H

#include <koma/command.h>
#include <koma/setting.h>
#include <koma/tick.h>
#include <koma/ui.h>

enum { LINE_SIZE = 256, SCROLLBACK_SIZE = 32 << 10, HISTORY_LINES = 100, MOST_MATCHES = 256 };
enum { LEVEL_TYPED = KOMA_LOG_ERROR + 1 };

typedef struct {
    KOMA_ARRAY(char *) lines; // oldest first
    size_t back;              // how far Up has gone
    char draft[LINE_SIZE];    // what was typed before that
    bool loaded;
} history;

typedef struct {
    bool open;
    bool key_types;    // the key that is down is one that types a character
    bool just_toggled; // by such a key, whose character is still to come
    char line[LINE_SIZE];
    size_t tabs;          // how many in a row have gone through the matches
    char stem[LINE_SIZE]; // `line` before the first of them
    koma_buffer entered;  // lines that wait for the next step, each with its zero byte
    history history;
    koma_ui_scroll scroll;

    // Each line is its level, its text and a zero byte. Fixed, since a tick may log.
    char scrollback[SCROLLBACK_SIZE];
    size_t used;
} console;

typedef struct {
    const char *name, *help;
} match;

// What the last word of a line could become, in alphabetical order.
typedef struct {
    const char *word;
    match items[MOST_MATCHES];
    size_t count;
} matches;

const koma_plugin *koma_console_plugin(void);

void koma_console_print(console *self, int level, const char *text);
void koma_console_enter(koma_engine *k, console *self);
void koma_console_view(koma_engine *k, void *user, void *ui);

void koma_console_match(koma_engine *k, const char *line, matches *found);
// What Tab does: completes as far as the matches agree, and then goes through them.
void koma_console_complete(koma_engine *k, console *self);

void koma_console_history_load(koma_engine *k, history *self);
void koma_console_history_add(koma_engine *k, history *self, const char *line);
// Puts an older or a newer line in `line`.
void koma_console_history_step(history *self, bool older, char line[LINE_SIZE]);
void koma_console_history_free(koma_engine *k, history *self);

bool koma_console_help(koma_engine *k, void *user, const char *text);
bool koma_console_describe(koma_engine *k, void *user, const char *text);

#endif
