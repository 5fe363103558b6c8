// Reads a level's text. README.md describes it.
#include "simulation.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Some of the file's bytes.
typedef struct {
    const char *start, *end;
} span;

typedef struct {
    koma_engine *k;
    const char *file_name;
    span text;
    level *parsed;
    koma_error *error;
    int rows;
    const char *row_starts[BREAKOUT_ROWS];
    bool has_name, has_drones;
} reader;

static bool is_line_end(char c) { return c == '\n' || c == '\r'; }
static bool continues_character(char c) { return ((unsigned char)c & 0xc0) == 0x80; }
static int length_of(span text) { return (int)(text.end - text.start); }

KOMA_PRINTF(3, 4) static bool fail_at(const reader *r, const char *place, const char *format, ...) {
    int line = 1, column = 1;
    for (const char *c = r->text.start; c < place; c++) {
        line += *c == '\n' || (*c == '\r' && (c + 1 == r->text.end || c[1] != '\n'));
        column = is_line_end(*c) ? 1 : column + !continues_character(*c);
    }
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return koma_error_set(r->error, "%s:%d:%d: %s", r->file_name, line, column, cause);
}

static bool take_prefix(span *text, const char *prefix) {
    int length = (int)strlen(prefix);
    if (length_of(*text) < length || memcmp(text->start, prefix, (size_t)length) != 0) return false;
    text->start += length;
    return true;
}

static bool take_suffix(span *text, const char *suffix) {
    int length = (int)strlen(suffix);
    if (length_of(*text) < length || memcmp(text->end - length, suffix, (size_t)length) != 0)
        return false;
    text->end -= length;
    return true;
}

// No-break and Japanese spaces cannot be seen either.
static span trimmed(span text) {
    static const char *const blanks[] = {" ", "\t", "\xc2\xa0", "\xe3\x80\x80"};
    for (size_t i = 0; i < KOMA_COUNT(blanks);)
        i = take_prefix(&text, blanks[i]) || take_suffix(&text, blanks[i]) ? 0 : i + 1;
    return text;
}

// In any letter case, and followed by : or =. What is left is the value.
static bool take_key(span *line, const char *key) {
    span rest = *line;
    for (; *key; key++, rest.start++)
        if (rest.start == rest.end || (*rest.start | 0x20) != *key) return false;
    rest = trimmed(rest);
    if (!take_prefix(&rest, ":") && !take_prefix(&rest, "=")) return false;
    *line = trimmed(rest);
    return true;
}

static bool read_name(reader *r, span value) {
    if (r->has_name) return fail_at(r, value.start, "the level already has a name");
    if (length_of(value) >= LEVEL_NAME_SIZE)
        return fail_at(r, value.start, "a name has up to %d bytes", LEVEL_NAME_SIZE - 1);
    memcpy(r->parsed->name, value.start, (size_t)length_of(value));
    return r->has_name = true;
}

static bool read_drones(reader *r, span value) {
    if (r->has_drones) return fail_at(r, value.start, "the drones are already given");
    if (length_of(value) != 1 || *value.start < '0' || *value.start > '0' + MOST_DRONES)
        return fail_at(r, value.start, "drones is a number from 0 to %d", MOST_DRONES);
    r->parsed->drones = (uint32_t)(*value.start - '0');
    return r->has_drones = true;
}

static bool refuse_letter(const reader *r, span line, const char *letter) {
    if (memchr(line.start, ':', (size_t)length_of(line)))
        return fail_at(r, line.start, "a level's settings are \"name:\" and \"drones:\"");
    if ((unsigned char)*letter <= ' ')
        return fail_at(r, letter, "a row has no blanks in it; write . where there is no brick");
    int length = 1;
    while (length < 4 && letter + length < line.end && continues_character(letter[length]))
        length++;
    return fail_at(r, letter, "no brick has the letter \"%.*s\"", length, letter);
}

static bool read_row(reader *r, span line) {
    if (r->rows == BREAKOUT_ROWS)
        return fail_at(r, line.start, "a level has up to %d rows", BREAKOUT_ROWS);
    int columns = length_of(line);
    for (int column = 0; column < columns; column++) {
        const char *letter = line.start + column;
        const breakout_brick *kind = *letter == '.' ? NULL : wall_kind(r->k, *letter);
        if (!kind && *letter != '.') return refuse_letter(r, line, letter);
        if (column == BREAKOUT_COLUMNS) break;
        r->parsed->bricks[wall_index((breakout_cell){column, r->rows})] = wall_new_brick(kind);
    }
    if (columns != BREAKOUT_COLUMNS)
        return fail_at(r, columns < BREAKOUT_COLUMNS ? line.end : line.start + BREAKOUT_COLUMNS,
                       "a row has %d places, and this one has %d", BREAKOUT_COLUMNS, columns);
    r->row_starts[r->rows++] = line.start;
    return true;
}

// Takes the next line off `rest`, without its comment.
static span next_line(span *rest) {
    span line = {rest->start, rest->start};
    while (line.end < rest->end && !is_line_end(*line.end) && *line.end != '#') line.end++;
    for (rest->start = line.end; rest->start < rest->end;)
        if (is_line_end(*rest->start++)) break;
    return trimmed(line);
}

// Marks the cells that a ball can get to from below, if need be by going round over the top.
static void flood(const brick *bricks, bool *reached) {
    static const breakout_cell sides[] = {{0, 1}, {-1, 0}, {1, 0}, {0, -1}};
    bool is_top_open = false;
    for (bool grew = true; grew;) {
        grew = false;
        for (int i = CELLS - 1; i >= 0; i--) {
            if (reached[i] || bricks[i].strength == UNBREAKABLE) continue;
            breakout_cell cell = wall_cell(i);
            reached[i] = cell.row == BREAKOUT_ROWS - 1 || (cell.row == 0 && is_top_open);
            for (size_t side = 0; side < KOMA_COUNT(sides); side++) {
                int next = wall_index(
                    (breakout_cell){cell.column + sides[side].column, cell.row + sides[side].row});
                if (next >= 0 && reached[next]) reached[i] = true;
            }
            grew |= reached[i];
            is_top_open |= reached[i] && cell.row == 0;
        }
    }
}

static bool check_winnable(const reader *r) {
    bool reached[CELLS] = {false}, has_any = false;
    const brick *bricks = r->parsed->bricks;
    flood(bricks, reached);
    for (int i = 0; i < CELLS; i++) {
        if (!bricks[i].letter || bricks[i].strength == UNBREAKABLE) continue;
        if (!reached[i])
            return fail_at(r, r->row_starts[wall_cell(i).row] + wall_cell(i).column,
                           "no ball can reach this brick past the ones that never break");
        has_any = true;
    }
    return has_any || fail_at(r, r->text.end, "the level has no brick to break");
}

bool level_parse(koma_engine *k, const level_file *file, level *parsed, koma_error *error) {
    *parsed = (level){.drones = 0};
    reader r = {k, file->name, {file->text, file->text + file->size}, parsed, .error = error};
    take_prefix(&r.text, "\xef\xbb\xbf");
    const char *zero = memchr(r.text.start, '\0', (size_t)length_of(r.text));
    if (zero) return fail_at(&r, zero, "this is not UTF-8 text; save it as that");
    for (span rest = r.text; rest.start < rest.end;) {
        span line = next_line(&rest);
        if (!length_of(line)) continue;
        bool is_good = take_key(&line, "name")     ? read_name(&r, line)
                       : take_key(&line, "drones") ? read_drones(&r, line)
                                                   : read_row(&r, line);
        if (!is_good) return false;
    }
    return check_winnable(&r);
}
