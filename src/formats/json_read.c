// Text to tree, and from a node back to its place in the text.
#include <koma/file.h>
#include <koma/json.h>

#include <cJSON.h>
#include <stdarg.h>
#include <string.h>

static const char blanks[] = " \t\r\n";

static bool fail_at(const koma_json *json, const char *at, koma_error *error, const char *cause) {
    int line = 1, column = 1;
    for (const char *c = json->text; c < at; c++) {
        if (*c == '\n' || (*c == '\r' && c[1] != '\n'))
            line++, column = 1;
        else if ((*c & 0xC0) != 0x80)
            column++;
    }
    return koma_error_set(error, "%s:%d:%d: %s", json->name, line, column, cause);
}

// The end of the token that starts at `at`: a string, a mark, or a run of anything else.
static const char *token_end(const char *at) {
    if (*at != '"') {
        size_t length = strcspn(at, "{}[],:\" \t\r\n");
        return at + (length ? length : 1);
    }
    for (at++; *at && *at != '"'; at++)
        if (*at == '\\' && at[1]) at++;
    return *at ? at + 1 : at;
}

// Moves `*at` to the next token that starts a value, which keys do not, and tracks the depth.
static bool find_value(const char **at, int *depth) {
    for (*at += strspn(*at, blanks); **at;) {
        if (**at == ']' || **at == '}') --*depth;
        const char *next = token_end(*at);
        next += strspn(next, blanks);
        if (!strchr("]},:", **at) && (**at != '"' || *next != ':')) {
            if (**at == '[' || **at == '{') ++*depth;
            return true;
        }
        *at = next;
    }
    return false;
}

static bool check_limits(const koma_json *json, koma_error *error) {
    int depth = 0, count = 0;
    for (const char *at = json->text; find_value(&at, &depth); at = token_end(at)) {
        if (depth <= KOMA_JSON_MAX_DEPTH && ++count <= KOMA_JSON_MAX_VALUES) continue;
        koma_error cause;
        if (depth > KOMA_JSON_MAX_DEPTH)
            koma_error_set(&cause, "nested past the limit of %d levels", KOMA_JSON_MAX_DEPTH);
        else
            koma_error_set(&cause, "past the limit of %d values", KOMA_JSON_MAX_VALUES);
        return fail_at(json, at, error, cause.message);
    }
    return true;
}

// cJSON passes any bytes through, which would turn names into others without a word.
static bool check_utf8(const koma_json *json, size_t size, koma_error *error) {
    const uint8_t *text = (const uint8_t *)json->text;
    for (size_t at = 0; at < size; at++) {
        uint8_t lead = text[at];
        if (lead && lead < 0x80) continue;
        size_t start = at;
        int missing = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
        for (; missing && (text[at + 1] & 0xC0) == 0x80; missing--) at++;
        if (missing || lead < 0xC2 || lead > 0xF4)
            return fail_at(json, json->text + start, error, "not UTF-8 text; save it as UTF-8");
    }
    return true;
}

// cJSON says only roughly where it stopped. Guesses why from the slips that people make.
static bool fail_syntax(const koma_json *json, const char *stop, koma_error *error) {
    const char *previous = NULL, *at = json->text + strspn(json->text, blanks);
    for (; *at; previous = at, at = token_end(at), at += strspn(at, blanks)) {
        if (*at == '/') return fail_at(json, at, error, "JSON has no comments");
        if (*at == '\'' || !strncmp(at, "“", 3))
            return fail_at(json, at, error, "text needs plain double quotes");
        if (previous && *previous == ',' && (*at == '}' || *at == ']'))
            return fail_at(json, previous, error, "a comma with nothing after it");
        if (token_end(at) > stop) break;
    }
    if (!*at) return fail_at(json, at, error, previous ? "the text ends too soon" : "no JSON here");
    if (previous && !strchr("{[,:", *previous) && *previous != '"' && !strchr("]},:", *at))
        return fail_at(json, at, error, "a comma is missing, or there is text after the end");
    return fail_at(json, at, error, "not valid JSON: check commas, quotes and brackets here");
}

static bool parse_text(koma_json *json, size_t size, koma_error *error) {
    if (!check_utf8(json, size, error) || !check_limits(json, error)) return false;
    const char *stop = json->text;
    json->root = cJSON_ParseWithLengthOpts(json->text, size + 1, &stop, true);
    return json->root || fail_syntax(json, stop, error);
}

bool koma_json_parse(koma_json *json, const koma_allocator *allocator, const char *name,
                     const void *text, size_t size, koma_error *error) {
    *json = (koma_json){0};
    if (size > KOMA_JSON_MAX_SIZE)
        return koma_error_set(error, "%s: past the limit of %d bytes", name, KOMA_JSON_MAX_SIZE);
    if (size >= 3 && !memcmp(text, "\xEF\xBB\xBF", 3)) text = (const char *)text + 3, size -= 3;
    if (allocator) json->allocator = *allocator;
    json->name = koma_text_copy(allocator, name);
    json->text = koma_alloc(allocator, size + 1, 1);
    if (json->name && json->text) {
        if (size) memcpy(json->text, text, size);
        if (parse_text(json, size, error)) return true;
    } else {
        koma_error_set(error, "%s: out of memory", name);
    }
    koma_json_free(json);
    return false;
}

bool koma_json_load(koma_json *json, const koma_allocator *allocator, const char *path,
                    koma_error *error) {
    *json = (koma_json){0};
    koma_bytes file;
    if (!koma_file_read(allocator, path, KOMA_JSON_MAX_SIZE, &file, error)) return false;
    bool parsed = koma_json_parse(json, allocator, path, file.data, file.size, error);
    koma_free(allocator, file.data);
    return parsed;
}

void koma_json_free(koma_json *json) {
    cJSON_Delete(json->root);
    koma_free(&json->allocator, json->name);
    koma_free(&json->allocator, json->text);
    *json = (koma_json){0};
}

// cJSON keeps no positions, but its nodes are in the order of the text's values, so the two can be
// walked side by side until `wanted` turns up.
static bool locate(const cJSON *node, const cJSON *wanted, const char **at) {
    for (int depth = 0; node && find_value(at, &depth); node = node->next) {
        if (node == wanted) return true;
        *at = token_end(*at);
        if (locate(node->child, wanted, at)) return true;
    }
    return false;
}

bool koma_json_fail(const koma_json *json, const cJSON *node, koma_error *error, const char *format,
                    ...) {
    koma_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    const char *at = json->text;
    if (locate(json->root, node, &at)) return fail_at(json, at, error, cause.message);
    return koma_error_set(error, "%s: %s", json->name, cause.message);
}
