// How the console looks, and what its keys do.
#include "internal.h"

#include <string.h>

#define FIELD "console.line"

enum { MOST_SUGGESTED = 8 };

// The length of the first row of `text` in a monospaced font, broken at a blank if there is one.
static size_t row_length(const char *text, size_t columns) {
    size_t length = strcspn(text, "\n"), at = 0, blank = 0;
    for (size_t used = 0; at < length;) {
        size_t before = at;
        uint32_t character = koma_utf8_next(text, length, &at);
        used += character >= 0x2E80 ? 2 : 1; // from there on, most are full width
        if (used > columns && before) return blank ? blank : before;
        if (character == ' ') blank = at;
    }
    return length;
}

typedef struct {
    const console *self;
    size_t columns, at;
    size_t length; // of the row at `at`
    int level;
} row_walk;

// Start with `at`, `length` and `level` zeroed.
static bool next_row(row_walk *walk) {
    const char *text = walk->self->scrollback;
    size_t at = walk->at + walk->length;
    if (at && text[at] == '\n') at++;
    if (!at || !text[at]) {
        at += at != 0;
        if (at >= walk->self->used) return false;
        walk->level = (unsigned char)text[at++];
    }
    walk->at = at;
    walk->length = row_length(text + at, walk->columns);
    return true;
}

static void show_log(koma_ui *ui, console *self, koma_rect rect, koma_font_style style) {
    const koma_ui_theme *look = koma_ui_look(ui);
    const koma_color colors[] = {look->text, look->warning, look->danger, look->accent};
    koma_vec2 cell = koma_ui_text_size(ui, &style, "MMMMMMMMMM");
    float columns = (rect.w - 2 * look->padding) / (cell.x / 10) - 2;
    row_walk first = {self, .columns = columns > 1 ? (size_t)columns : 1}, walk = first;
    size_t count = 0;
    while (next_row(&walk)) count++;
    // A short log sits just above the line that is typed.
    if ((float)count * cell.y < rect.h) rect = koma_cut_bottom(&rect, (float)count * cell.y);

    koma_ui_rows rows = koma_ui_list_begin(ui, rect, "console.log", &self->scroll, count, cell.y);
    walk = first;
    for (size_t i = 0; i < rows.end && koma_ui_painting(ui) && next_row(&walk); i++) {
        if (i < rows.first) continue;
        style.color = colors[walk.level];
        koma_ui_text(ui, koma_cut_top(&rows.rect, cell.y), &style, "%s%.*s",
                     walk.level == LEVEL_TYPED ? "> " : "", (int)walk.length,
                     self->scrollback + walk.at);
    }
    koma_ui_end(ui);
    bool up = koma_ui_shortcut(ui, "PageUp");
    if (!up && !koma_ui_shortcut(ui, "PageDown")) return;
    self->scroll.offset += (up ? -0.8 : 0.8) * rect.h;
    self->scroll.away = self->scroll.offset + rect.h < (double)count * cell.y;
}

static void show_matches(koma_engine *k, koma_ui *ui, const console *self, koma_rect below,
                         koma_font_style style) {
    if (!self->line[0] || self->history.back || !koma_ui_painting(ui)) return;
    matches found;
    koma_console_match(k, self->tabs ? self->stem : self->line, &found);
    if (!found.count) return;
    const koma_ui_theme *look = koma_ui_look(ui);
    size_t chosen = self->tabs ? (self->tabs - 1) % found.count : 0;
    size_t first = chosen < MOST_SUGGESTED ? 0 : chosen + 1 - MOST_SUGGESTED;
    size_t count = found.count < MOST_SUGGESTED ? found.count : MOST_SUGGESTED;
    koma_vec2 name_size = koma_ui_text_size(ui, &style, "MMMMMMMMMMMMMMMMMMMMMM");
    koma_rect box = koma_cut_top(&below, (float)count * name_size.y + 2 * look->gap);
    koma_ui_fill(ui, box, 0, look->well);
    box = koma_rect_inset(box, look->padding, look->gap);
    for (size_t i = first; i < first + count; i++) {
        koma_rect row = koma_cut_top(&box, name_size.y);
        style.color = self->tabs && i == chosen ? look->accent : look->text;
        koma_ui_text(ui, koma_cut_left(&row, name_size.x), &style, "%s", found.items[i].name);
        style.color = look->text_dim;
        koma_ui_text(ui, row, &style, "%s", found.items[i].help);
    }
}

static void take_keys(koma_engine *k, koma_ui *ui, console *self) {
    if (koma_ui_shortcut(ui, "Tab")) {
        koma_console_complete(k, self);
        return;
    }
    if (koma_ui_shortcut(ui, "Enter,KeypadEnter"))
        koma_console_enter(k, self);
    else if (koma_ui_shortcut(ui, "Up"))
        koma_console_history_step(&self->history, true, self->line);
    else if (koma_ui_shortcut(ui, "Down"))
        koma_console_history_step(&self->history, false, self->line);
    else if (koma_ui_shortcut(ui, "Escape"))
        koma_command_run(k, "console off");
    else
        return;
    self->tabs = 0;
}

void koma_console_view(koma_engine *k, void *user, void *ui) {
    console *self = user;
    const koma_ui_theme *look = koma_ui_look(ui);
    koma_font_style style = {.family = KOMA_FAMILY_MONO, .size = look->text_size - 1};
    koma_rect screen = koma_ui_screen(ui);
    koma_rect inside = koma_ui_panel(ui, koma_cut_top(&screen, screen.h * 0.55f));
    koma_rect field = koma_cut_bottom(&inside, look->row_height);
    koma_cut_bottom(&inside, look->gap);

    koma_ui_focus(ui, FIELD);
    if (koma_ui_live_field(ui, field,
                           &(koma_ui_item){"A command or a setting; try help", .name = FIELD},
                           KOMA_FAMILY_MONO, self->line, sizeof self->line))
        self->tabs = self->history.back = 0;
    show_log(ui, self, inside, style);
    take_keys(k, ui, self);
    show_matches(k, ui, self, screen, style);
}
