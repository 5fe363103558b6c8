// Editing one line of text: the caret, the selection, the clipboard and input methods.
#include "internal.h"

#include <string.h>

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

// Copies as many whole characters as fit in `room` bytes. Line ends and tabs become one space
// between words, and other control characters and bytes that are not UTF-8 are left out.
static size_t copy_printable(char *to, size_t room, const char *from) {
    size_t length = strlen(from), used = 0;
    bool owes_space = false;
    for (size_t start = 0, end = 0; start < length; start = end) {
        uint32_t character = koma_utf8_next(from, length, &end);
        owes_space |= used && (character == '\n' || character == '\t');
        if (character < ' ' || character == 0x7f || (character > 0x7f && end - start == 1))
            continue;
        if (used + owes_space + end - start > room) break;
        if (owes_space) to[used++] = ' ';
        owes_space = false;
        memcpy(to + used, from + start, end - start);
        used += end - start;
    }
    return used;
}

void koma_ui_line_begin(ui_line *line, uint32_t id, const char *text, size_t size, bool live) {
    *line = (ui_line){.id = id, .limit = smaller(size, MAX_LINE) - 1, .live = live};
    line->length = smaller(strlen(text), line->limit);
    memcpy(line->text, text, line->length);
    memcpy(line->undone, text, line->length);
    line->caret = line->length;
    line->anchor = live ? line->length : 0;
}

static void replace_selection(ui_line *line, const char *with, bool typing) {
    if (!typing || !line->typing) memcpy(line->undone, line->text, line->length + 1);
    line->typing = typing;
    size_t start = smaller(line->caret, line->anchor), end = line->caret + line->anchor - start;
    size_t tail = line->length - end;
    char inserted[MAX_LINE];
    size_t count = copy_printable(inserted, line->limit - start - tail, with);
    memmove(line->text + start + count, line->text + end, tail + 1);
    memcpy(line->text + start, inserted, count);
    line->caret = line->anchor = start + count;
    line->length = line->caret + tail;
}

static void swap_with_undone(ui_line *line) {
    char text[MAX_LINE];
    memcpy(text, line->text, sizeof text);
    memcpy(line->text, line->undone, sizeof text);
    memcpy(line->undone, text, sizeof text);
    line->caret = line->anchor = line->length = strlen(line->text);
    line->typing = false;
}

static bool in_word(char byte) { return !strchr(" !\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~", byte); }

static size_t word_before(const ui_line *line, size_t at) {
    while (at > 0 && !in_word(line->text[at - 1])) at--;
    while (at > 0 && in_word(line->text[at - 1])) at--;
    return at;
}

static size_t word_after(const ui_line *line, size_t at) {
    while (at < line->length && !in_word(line->text[at])) at++;
    while (at < line->length && in_word(line->text[at])) at++;
    return at;
}

void koma_ui_line_select_word(ui_line *line) {
    line->caret = word_after(line, line->caret - (line->caret > 0));
    line->anchor = word_before(line, line->caret);
}

static size_t neighbour(const ui_line *line, bool forwards, bool by_word) {
    if (by_word) return (forwards ? word_after : word_before)(line, line->caret);
    return forwards ? koma_text_step(line->text, line->length, line->caret)
                    : koma_text_step_back(line->text, line->caret);
}

static bool use_clipboard(koma_engine *k, ui_line *line, const koma_event *event) {
    bool cuts = koma_ui_keys_match(event, "Ctrl+X,Shift+Delete");
    if (cuts || koma_ui_keys_match(event, "Ctrl+C,Ctrl+Insert")) {
        size_t start = smaller(line->caret, line->anchor);
        char selected[MAX_LINE] = "";
        memcpy(selected, line->text + start, line->caret + line->anchor - 2 * start);
        if (*selected && koma_window_copy(k, selected) && cuts) replace_selection(line, "", false);
        return true;
    }
    bool pastes = koma_ui_keys_match(event, "Ctrl+V,Shift+Insert");
    if (pastes) replace_selection(line, koma_window_clipboard(k), false);
    return pastes;
}

static bool move_or_delete(ui_line *line, const koma_event *event) {
    koma_key key = event->key;
    bool by_word = event->modifiers & (KOMA_CTRL | KOMA_ALT),
         extends = event->modifiers & KOMA_SHIFT;
    bool selected = line->caret != line->anchor;
    if (key == KOMA_KEY_BACKSPACE || key == KOMA_KEY_DELETE) {
        if (!selected) line->caret = neighbour(line, key == KOMA_KEY_DELETE, by_word);
        replace_selection(line, "", !selected);
        return true;
    }
    if (key == KOMA_KEY_HOME || key == KOMA_KEY_END) {
        line->caret = key == KOMA_KEY_END ? line->length : 0;
    } else if (key != KOMA_KEY_LEFT && key != KOMA_KEY_RIGHT) {
        return false;
    } else if (!selected || extends || by_word) {
        line->caret = neighbour(line, key == KOMA_KEY_RIGHT, by_word);
    } else if ((key == KOMA_KEY_RIGHT) == (line->anchor > line->caret)) {
        line->caret = line->anchor;
    }
    if (!extends) line->anchor = line->caret;
    line->typing = false;
    return true;
}

// Whether the key makes text, or helps to: that arrives in an event of its own. AltGr is Ctrl+Alt.
static bool is_for_typing(const koma_event *event) {
    koma_key key = event->key;
    if (key >= KOMA_KEY_LEFT_CTRL) return true;
    if (event->modifiers & (KOMA_CTRL | KOMA_SUPER) && !(event->modifiers & KOMA_ALT)) return false;
    return key <= KOMA_KEY_0 || (key >= KOMA_KEY_SPACE && key < KOMA_KEY_F1) ||
           (key >= KOMA_KEY_NUM_LOCK && key != KOMA_KEY_KEYPAD_ENTER);
}

static bool press(koma_engine *k, ui_line *line, const koma_event *event) {
    // An input method has the keys until it is done, its Enter and Escape too.
    if (line->composing[0] || use_clipboard(k, line, event)) return true;
    if (koma_ui_keys_match(event, "Ctrl+A")) {
        line->anchor = 0;
        line->caret = line->length;
    } else if (koma_ui_keys_match(event, "Ctrl+Z,Ctrl+Y,Ctrl+Shift+Z")) {
        swap_with_undone(line);
    } else {
        return move_or_delete(line, event) || is_for_typing(event);
    }
    return true;
}

static void compose(ui_line *line, const koma_event *event) {
    size_t length = copy_printable(line->composing, sizeof line->composing - 1, event->text);
    line->composing[length] = '\0';
    if (length && line->caret != line->anchor) replace_selection(line, "", true);
    line->composing_caret = 0;
    for (int i = 0; i < event->cursor && line->composing_caret < length; i++)
        koma_utf8_next(line->composing, length, &line->composing_caret);
}

bool koma_ui_line_handle(koma_engine *k, ui_line *line, const koma_event *event) {
    if (event->type == KOMA_EVENT_KEY) return event->down && press(k, line, event);
    if (event->type == KOMA_EVENT_COMPOSE) {
        compose(line, event);
    } else {
        line->composing[0] = '\0';
        line->composing_caret = 0;
        replace_selection(line, event->text, true);
    }
    return true;
}
