#include "layout.h"

#include <string.h>

// Members that have moved further than REACH are written anew, which keeps the time linear.
enum { REACH = 64, PRINTED_INDENT = 2 };

typedef struct {
    const char *start, *end;
} span;

// Of an object or a list. `key` runs up to the value, and is empty in a list.
typedef struct {
    span key, value;
    span identity; // its key, or else what it begins with, which is a clip's name
} member;

typedef KOMA_ARRAY(member) member_list;

typedef struct {
    const koma_allocator *allocator;
    const char *line_end;
    span indent; // of one level
    KOMA_ARRAY(char) text;
    bool failed;
} writer;

static size_t length_of(span text) { return (size_t)(text.end - text.start); }
static bool has_lines(span text) { return memchr(text.start, '\n', length_of(text)) != NULL; }
static bool is_container(const char *at) { return *at == '{' || *at == '['; }

static bool same(span a, span b) {
    return length_of(a) == length_of(b) && memcmp(a.start, b.start, length_of(a)) == 0;
}

static const char *skip_punctuation(const char *at) {
    while (*at && ((unsigned char)*at <= ' ' || *at == ',' || *at == ':')) at++;
    return at;
}

static span value_at(const char *start) {
    const char *at = start;
    int depth = 0;
    do {
        if (*at == '"') {
            for (at++; *at != '"'; at++) at += *at == '\\';
        } else if (is_container(at) || *at == '}' || *at == ']') {
            depth += is_container(at) ? 1 : -1;
        } else if (!depth) {
            while ((unsigned char)at[1] > ' ' && !strchr(",]}", at[1])) at++;
        }
        at++;
    } while (depth);
    return (span){start, at};
}

// The member that follows `at` in `container`. False if there is none.
static bool next_member(span container, const char *at, member *next) {
    at = skip_punctuation(at);
    if (at == container.end - 1) return false;
    const char *value = *container.start == '{' ? skip_punctuation(value_at(at).end) : at;
    *next = (member){.key = {at, value}, .value = value_at(value)};
    return true;
}

static span identity_of(const member *of) {
    if (length_of(of->key)) return of->key;
    member first;
    if (is_container(of->value.start) && next_member(of->value, of->value.start + 1, &first))
        return (span){first.key.start, first.value.end};
    return of->value;
}

static member_list members_of(writer *out, span container) {
    member_list list = {0};
    member next;
    for (const char *at = container.start + 1;
         is_container(container.start) && next_member(container, at, &next); at = next.value.end) {
        out->failed |= !koma_array_reserve(out->allocator, &list, 1u);
        if (out->failed) break;
        next.identity = identity_of(&next);
        list.items[list.count++] = next;
    }
    return list;
}

static void put(writer *out, span text) {
    out->failed |= !koma_array_reserve(out->allocator, &out->text, length_of(text) + 1);
    if (out->failed || !out->text.items) return;
    memcpy(out->text.items + out->text.count, text.start, length_of(text));
    out->text.count += length_of(text);
    out->text.items[out->text.count] = '\0';
}

static void put_text(writer *out, const char *text) { put(out, (span){text, text + strlen(text)}); }

// Printed text, with the file's line ends and indentation, or else on one line.
static void put_new(writer *out, span text, bool on_lines) {
    for (const char *end; (end = memchr(text.start, '\n', length_of(text)));) {
        put(out, (span){text.start, end});
        size_t spaces = strspn(end + 1, " ");
        put_text(out, on_lines ? out->line_end : end[-1] == ',' ? " " : "");
        for (size_t i = 0; on_lines && i < spaces / PRINTED_INDENT; i++) put(out, out->indent);
        text.start = end + 1 + spaces;
    }
    put(out, text);
}

// The comma and blanks that the file has before this member, or before the nearest that has any.
static void put_comma(writer *out, span container, member_list file, size_t index) {
    if (file.count > 1) {
        index = index == 0 ? 1 : index < file.count ? index : file.count - 1;
        put(out, (span){file.items[index - 1].value.end, file.items[index].key.start});
        return;
    }
    span opening = {container.start + 1, file.items[0].key.start};
    put_text(out, has_lines(opening) ? "," : ", ");
    if (has_lines(opening)) put(out, opening);
}

static bool is_within(member_list list, size_t from, size_t reach, const member *sought) {
    for (size_t i = from; i < list.count && i < from + reach; i++)
        if (same(list.items[i].identity, sought->identity)) return true;
    return false;
}

// Whether member `now` of `after` is one that `before` had. Moves `old` past those that are gone.
static bool find_old(member_list before, size_t *old, member_list after, size_t now) {
    const member *sought = &after.items[now];
    bool has_key = length_of(sought->key) > 0;
    for (; *old < before.count; ++*old) {
        bool next_agree = now + 1 < after.count && is_within(before, *old + 1, 1, sought + 1);
        if (is_within(before, *old, 1, sought) || (next_agree && !has_key)) return true;
        if (!is_within(before, *old, REACH, sought))
            return !has_key && !is_within(after, now, REACH, &before.items[*old]);
    }
    return false;
}

static void merge(writer *out, span file, span before, span after, bool on_lines) {
    if (same(before, after)) {
        put(out, file);
        return;
    }
    member_list written = members_of(out, file), was = members_of(out, before),
                is = members_of(out, after);
    if (out->failed || !written.count || !was.count || !is.count || *file.start != *after.start) {
        put_new(out, after, on_lines);
    } else {
        on_lines = has_lines(file);
        put(out, (span){file.start, written.items[0].key.start});
        for (size_t old = 0, now = 0; now < is.count; now++) {
            const member *next = &is.items[now];
            bool is_old = find_old(was, &old, is, now);
            if (now) put_comma(out, file, written, old);
            put(out, is_old ? written.items[old].key : next->key);
            if (is_old)
                merge(out, written.items[old].value, was.items[old].value, next->value, on_lines);
            else
                put_new(out, next->value, on_lines);
            old += is_old;
        }
        put(out, (span){written.items[written.count - 1].value.end, file.end});
    }
    koma_free(out->allocator, written.items);
    koma_free(out->allocator, was.items);
    koma_free(out->allocator, is.items);
}

koma_bytes layout_keep(const koma_allocator *allocator, const char *file, const char *before,
                       const char *after) {
    span root = value_at(strchr(file, '{'));
    const char *line = root.start + strcspn(root.start, "\r\n");
    const char *second = line + strspn(line, "\r\n");
    writer out = {.allocator = allocator,
                  .line_end = line[0] != '\r'   ? "\n"
                              : line[1] == '\n' ? "\r\n"
                                                : "\r",
                  .indent = {second, second + strspn(second, " \t")}};
    put(&out, (span){file, root.start});
    merge(&out, root, value_at(before), value_at(after), true);
    put_text(&out, root.end);
    if (!out.failed) return (koma_bytes){(uint8_t *)out.text.items, out.text.count};
    koma_free(allocator, out.text.items);
    return (koma_bytes){0};
}
