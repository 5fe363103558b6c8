#include <koma/ini.h>
#include <koma/serial.h>
#include <koma/setting.h>
#include <koma/text.h>

#include <string.h>
#include <strings.h>

// Also the byte order mark, and the spaces that web pages and Japanese keyboards put in.
static size_t blank_length(const char *text) {
    static const char *const blanks[] = {" ", "\t", "\xef\xbb\xbf", "\xc2\xa0", "\xe3\x80\x80"};
    for (size_t i = 0; i < KOMA_COUNT(blanks); i++)
        if (strncmp(text, blanks[i], strlen(blanks[i])) == 0) return strlen(blanks[i]);
    return 0;
}

static char *skip_blanks(char *text) {
    while (blank_length(text)) text += blank_length(text);
    return text;
}

static bool is_comment(const char *text) { return *text == '#' || *text == ';'; }

// Cuts off the blanks around `text`, and any comment after it. "Level #1" has none.
static char *trim(char *text) {
    char *end = text;
    for (char *at = text; *at; end = ++at) {
        char *next = skip_blanks(at);
        if (!*next || (next != at && is_comment(next) && (!next[1] || blank_length(next + 1))))
            break;
        at = next;
    }
    *end = '\0';
    return skip_blanks(text);
}

// Returns the value, or NULL if its quotes are wrong.
static char *read_value(char *text) {
    char *value = skip_blanks(text);
    if (*value != '"') return trim(text);
    char *from = value + 1, *to = value;
    for (; *from && (*from != '"' || from[1] == '"'); from++) *to++ = *(from += *from == '"');
    if (!*from) return NULL;
    *to = '\0';
    from = skip_blanks(from + 1);
    return !*from || is_comment(from) ? value : NULL;
}

static bool is_utf8(const char *text) {
    for (size_t at = 0, length = strlen(text); at < length;)
        if (koma_utf8_next(text, length, &at) == 0xFFFD) return false;
    return true;
}

// At most one of `section` and `name` is set. A `name` comes with a `value` or a `mistake`.
typedef struct {
    const char *section, *name, *value, *mistake;
} ini_line;

static ini_line read_line(char *text) {
    text = skip_blanks(text);
    if (!*text || is_comment(text)) return (ini_line){.name = NULL};
    char *mark = strchr(text, *text == '[' ? ']' : '=');
    if (!mark || mark == text) return (ini_line){.mistake = "expected NAME = VALUE, or [SECTION]"};
    *mark++ = '\0';
    if (*text == '[') {
        mark = skip_blanks(mark);
        bool alone = !*mark || is_comment(mark);
        return (ini_line){trim(text + 1), .mistake = alone ? NULL : "text after the [SECTION]"};
    }
    ini_line line = {.name = trim(text), .value = read_value(mark)};
    if (!line.value)
        line.mistake = "a value that begins with a quote must end with one";
    else if (!is_utf8(line.name) || !is_utf8(line.value))
        line.mistake = "the text is not UTF-8; save the file as that";
    return line;
}

// Ends the line at `*rest` with a zero byte, and moves past it.
static char *next_line(char **rest) {
    char *line = *rest, *end = line + strcspn(line, "\r\n");
    *rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
    *end = '\0';
    return line;
}

static bool load(const koma_allocator *allocator, const char *path, koma_bytes *text,
                 koma_error *error) {
    if (!koma_file_read(allocator, path, KOMA_INI_LIMIT, text, error)) return false;
    return strlen((const char *)text->data) == text->size ||
           koma_error_set(error, "%s: the text is not UTF-8; save the file as that", path);
}

static bool check_version(const char *value, koma_error *error) {
    int32_t version;
    koma_setting setting = {"version", .integer = &version, .min = 1, .max = INT32_MAX};
    if (!koma_setting_parse(&setting, value, error)) return false;
    return version <= KOMA_INI_VERSION ||
           koma_error_set(error, "version %s is from a newer engine; this one reads version %d",
                          value, KOMA_INI_VERSION);
}

static const char *find_section(const char *const *sections, const char *name, koma_error *error) {
    koma_guess guess = {.typo = name};
    for (; *sections; sections++) {
        if (strcasecmp(*sections, name) == 0) return *sections;
        koma_guess_consider(&guess, *sections);
    }
    koma_error_set(error, "no section is called [%s]", name);
    if (guess.best) koma_error_set(error, "%s; did you mean [%s]?", error->message, guess.best);
    return NULL;
}

static bool add_entry(koma_ini *ini, koma_ini_entry entry, koma_error *error) {
    if (!*entry.section && strcasecmp(entry.name, "version") == 0) {
        ini->unreadable = !check_version(entry.value, error);
        return !ini->unreadable;
    }
    for (size_t i = 0; *entry.section && i < ini->entries.count; i++) {
        const koma_ini_entry *other = &ini->entries.items[i];
        if (other->section == entry.section && strcasecmp(other->name, entry.name) == 0)
            return koma_error_set(error, "%s is already given on line %d", entry.name, other->line);
    }
    koma_ini_entry *added = koma_array_push(ini->allocator, &ini->entries);
    if (added) *added = entry;
    return added || koma_error_set(error, "out of memory");
}

bool koma_ini_read(koma_ini *ini, const koma_allocator *allocator, const char *path,
                   const char *const *sections, koma_error *error) {
    *ini = (koma_ini){.allocator = allocator};
    if (!koma_file_stat(path).exists) return true;
    ini->unreadable = !load(allocator, path, &ini->text, error);
    bool ok = !ini->unreadable;
    const char *section = ""; // NULL inside an unknown one
    char *rest = (char *)ini->text.data;
    for (int number = 1; !ini->unreadable && *rest; number++) {
        ini_line line = read_line(next_line(&rest));
        koma_error mistake = {.message = ""};
        if (line.section) section = find_section(sections, line.section, &mistake);
        if (line.mistake)
            koma_error_set(&mistake, "%s", line.mistake);
        else if (line.name && section)
            add_entry(ini, (koma_ini_entry){section, line.name, line.value, number}, &mistake);
        if (mistake.message[0] && (ok || ini->unreadable))
            ok = koma_error_set(error, "%s:%d: %s", path, number, mistake.message);
    }
    if (ini->unreadable) ini->entries.count = 0;
    return ok;
}

void koma_ini_free(koma_ini *ini) {
    koma_free(ini->allocator, ini->entries.items);
    koma_free(ini->allocator, ini->text.data);
    *ini = (koma_ini){.allocator = NULL};
}

// Where in a file's text a name is, or would go.
typedef struct {
    size_t from, to;
    bool has_section;
} ini_place;

// Takes `text` apart.
static bool find_place(char *text, const char *section, const char *name, ini_place *place,
                       koma_error *error) {
    size_t size = strlen(text);
    *place = (ini_place){size, size, false};
    const char *within = "";
    for (char *rest = text; *rest;) {
        char *start = next_line(&rest);
        ini_line line = read_line(start);
        if (line.section) within = line.section;
        if (!*within && line.value && strcasecmp(line.name, "version") == 0 &&
            !check_version(line.value, error))
            return false;
        if (strcasecmp(within, section) != 0 || !(line.section || line.name)) continue;
        *place = (ini_place){(size_t)(rest - text), (size_t)(rest - text), true};
        if (!line.name || strcasecmp(line.name, name) != 0) continue;
        place->from = (size_t)(start - text);
        break;
    }
    return true;
}

static void write_plain(koma_writer *out, const char *text) {
    koma_write_bytes(out, text, strlen(text));
}

static void write_value(koma_writer *out, const char *value) {
    bool quoted = value[strspn(value, "abcdefghijklmnopqrstuvwxyz0123456789_./-")] || !*value;
    write_plain(out, quoted ? "\"" : "");
    for (; *value; value++)
        koma_write_bytes(out, *value == '"' ? "\"\"" : value, 1u + (*value == '"'));
    write_plain(out, quoted ? "\"" : "");
}

static void write_changed(koma_writer *out, const char *old, ini_place place,
                          koma_ini_entry entry) {
    const char *line_end = strstr(old, "\r\n") ? "\r\n" : "\n";
    koma_write_bytes(out, old, place.from);
    if (entry.value) {
        if (place.from && !strchr("\r\n", old[place.from - 1])) write_plain(out, line_end);
        const char *heading[] = {line_end, "[", entry.section, "]", line_end};
        for (size_t i = 0; !place.has_section && i < KOMA_COUNT(heading); i++)
            write_plain(out, heading[i]);
        write_plain(out, entry.name);
        write_plain(out, " = ");
        write_value(out, entry.value);
        write_plain(out, line_end);
    }
    write_plain(out, old + place.to);
}

static bool rewrite(koma_writer *out, const char *old, koma_ini_entry entry, koma_error *error) {
    char *scratch = koma_text_copy(out->allocator, old);
    if (!scratch) return koma_error_set(error, "out of memory");
    ini_place place;
    bool ok = find_place(scratch, entry.section, entry.name, &place, error);
    koma_free(out->allocator, scratch);
    if (!ok) return false;
    write_changed(out, old, place, entry);
    if (out->failed) return koma_error_set(error, "out of memory");
    return out->bytes->count <= KOMA_INI_LIMIT ||
           koma_error_set(error, "it would pass the limit of %d bytes", KOMA_INI_LIMIT);
}

bool koma_ini_store(const koma_allocator *allocator, const char *path, const char *section,
                    const char *name, const char *value, koma_error *error) {
    if (!*name || strpbrk(name, "=[#;\r\n") || !is_utf8(name))
        return koma_error_set(error, "%s: \"%s\" cannot be a name in it", path, name);
    if (value && (strpbrk(value, "\r\n") || !is_utf8(value)))
        return koma_error_set(error, "%s: the value of %s must be one line of UTF-8", path, name);
    koma_bytes old = {0};
    koma_buffer bytes = {0};
    koma_error cause;
    bool ok = !koma_file_stat(path).exists || load(allocator, path, &old, error);
    if (ok && !rewrite(&(koma_writer){allocator, &bytes, false},
                       old.data ? (const char *)old.data : "version = 1\n",
                       (koma_ini_entry){section, name, value, 0}, &cause))
        ok = koma_error_set(error, "%s: %s", path, cause.message);
    ok = ok && koma_file_write(path, bytes.items, bytes.count, error);
    koma_free(allocator, old.data);
    koma_free(allocator, bytes.items);
    return ok;
}
