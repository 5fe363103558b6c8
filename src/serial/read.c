// Reads a value by field name. One walk serves twice: with no struct it finds every reason to fail,
// and then with the struct it cannot.
#include "number.h"

#include <koma/serial.h>

#include <string.h>

// With these limits, and a count in the data for every field, time is linear in the bytes.
enum { DEEPEST = 32, LONGEST_NAME = 255 };

typedef struct {
    koma_reader data;
    koma_error *error;
    unsigned depth;
} reading;

// A field as the bytes have it.
typedef struct {
    const char *name;
    koma_kind kind;
    uint64_t width, count;
    koma_reader description; // of a struct
} stored_field;

static bool read_struct(reading *r, koma_reader description, const koma_type *type, uint8_t *base);

static bool damaged(const reading *r) { return koma_error_set(r->error, "the data is damaged"); }

static bool next_field(reading *r, koma_reader *description, stored_field *stored) {
    *stored = (stored_field){.name = koma_read_text(description)};
    uint64_t kind = koma_read_number(description);
    if (kind > KOMA_KIND_STRUCT || strlen(stored->name) > LONGEST_NAME) return false;
    stored->kind = (koma_kind)kind;
    if (kind == KOMA_KIND_STRUCT)
        stored->description = koma_read_sized(description);
    else
        stored->width = koma_read_number(description);
    stored->count = koma_read_number(&r->data);
    return !description->failed && !r->data.failed && (stored->width | stored->count) <= UINT32_MAX;
}

// Looks from `*hint` on, which is right at once unless fields have moved.
static const koma_field *find_field(const koma_type *type, const char *name, size_t *hint) {
    for (size_t tried = 0; type && tried < type->field_count; tried++) {
        if (*hint == type->field_count) *hint = 0;
        const koma_field *field = &type->fields[(*hint)++];
        if (field->kind != KOMA_KIND_TRANSIENT && strcmp(field->name, name) == 0) return field;
    }
    return NULL;
}

// Zeroes what is described in the first `count` items, and all of those that were not live.
static void clear_items(const koma_field *field, uint8_t *base, size_t count) {
    size_t size = koma_field_item_size(field);
    size_t live = field->type ? koma_field_length(field, base) : 0;
    if (live > count) live = count;
    memset(base + field->offset + live * size, 0, (count - live) * size);
    for (size_t i = 0; i < live; i++) {
        uint8_t *item = base + field->offset + i * size;
        for (size_t j = field->type->field_count; j--;) {
            const koma_field *inner = &field->type->fields[j];
            if (inner->kind != KOMA_KIND_TRANSIENT)
                clear_items(inner, item, koma_field_length(inner, item));
        }
    }
}

static bool counts(const koma_field *list, uint32_t length_offset) {
    return list->length_back && list->offset - list->length_back == length_offset;
}

static bool is_length(const koma_type *type, const koma_field *field) {
    if (field->size != sizeof(uint32_t)) return false;
    for (const koma_field *later = field + 1; later < type->fields + type->field_count; later++)
        if (counts(later, field->offset)) return true;
    return false;
}

// A length is only ever set here, so whatever the bytes say, its lists hold that many fresh items.
static void set_length(const koma_type *type, uint8_t *base, uint32_t offset, uint32_t length) {
    const koma_field *end = type->fields + type->field_count;
    for (const koma_field *list = type->fields; list < end; list++)
        if (counts(list, offset) && length > koma_field_capacity(list))
            length = (uint32_t)koma_field_capacity(list);
    for (const koma_field *list = type->fields; list < end; list++)
        if (counts(list, offset)) clear_items(list, base, length);
    memcpy(base + offset, &length, sizeof length);
}

static bool retyped(const reading *r, const koma_type *type, const koma_field *field) {
    return koma_error_set(r->error, "%s.%s was of a type that cannot be converted to its new one",
                          type->name, field->name);
}

static bool convert(const reading *r, const stored_field *stored, const uint8_t *from,
                    const koma_type *type, const koma_field *field, uint8_t *to, size_t count) {
    size_t width = field->item_size;
    bool is_text = stored->kind == KOMA_KIND_CHAR || field->kind == KOMA_KIND_CHAR;
    if (stored->width == width && field->kind != KOMA_KIND_BOOL &&
        (stored->kind == field->kind || is_text)) {
        if (to && count) memcpy(to, from, count * width);
        return true;
    }
    if (!koma_number_is_type(stored->kind, stored->width) ||
        !koma_number_is_type(field->kind, width))
        return retyped(r, type, field);
    for (size_t i = 0; i < count; i++, from += stored->width) {
        koma_number number = koma_number_load(stored->kind, (size_t)stored->width, from);
        uint8_t nowhere[8];
        if (koma_number_store(number, field->kind, width, to ? to + i * width : nowhere)) continue;
        char text[32];
        return koma_error_set(r->error, "%s.%s was %s, which its new type cannot hold", type->name,
                              field->name, koma_number_format(number, text, sizeof text));
    }
    return true;
}

// Text that was cut, or is shorter than its array has become, ends in zeros.
static void end_text(const koma_field *field, uint8_t *text, uint64_t stored_count) {
    if (stored_count == field->size || field->length_back) return;
    size_t end = stored_count < field->size ? (size_t)stored_count : field->size - 1;
    if (field->size > 1) memset(text + end, 0, field->size - end);
}

// `field` is NULL for one that the struct no longer has.
static bool read_items(reading *r, const stored_field *stored, const koma_type *type,
                       const koma_field *field, uint8_t *items) {
    size_t kept = field ? koma_field_capacity(field) : 0;
    if (kept > stored->count) kept = (size_t)stored->count;
    if (field && (stored->kind == KOMA_KIND_STRUCT) != (field->type != NULL))
        return retyped(r, type, field);
    if (stored->kind == KOMA_KIND_STRUCT) {
        for (size_t i = 0; stored->description.size && i < stored->count; i++)
            if (!read_struct(r, stored->description, i < kept ? field->type : NULL,
                             items && i < kept ? items + i * field->type->size : NULL))
                return false;
        return true;
    }
    const uint8_t *from = koma_read_bytes(&r->data, stored->count * stored->width);
    if (r->data.failed) return damaged(r);
    if (field && !convert(r, stored, from, type, field, items, kept)) return false;
    if (items && field->kind == KOMA_KIND_CHAR) end_text(field, items, stored->count);
    return true;
}

static bool read_field(reading *r, const stored_field *stored, const koma_type *type,
                       const koma_field *field, uint8_t *base) {
    if (field && field->length_back && stored->count > koma_field_capacity(field))
        return koma_error_set(r->error, "%s.%s had %lu items, but now has room for %lu", type->name,
                              field->name, (unsigned long)stored->count,
                              (unsigned long)koma_field_capacity(field));
    if (!field || !base) return read_items(r, stored, type, field, NULL);
    if (is_length(type, field)) {
        uint32_t length = 0;
        if (!read_items(r, stored, type, field, (uint8_t *)&length)) return false;
        set_length(type, base, field->offset, length);
        return true;
    }
    if (field->length_back && koma_field_length(field, base) != stored->count)
        set_length(type, base, field->offset - field->length_back, (uint32_t)stored->count);
    return read_items(r, stored, type, field, base + field->offset);
}

static bool read_struct(reading *r, koma_reader description, const koma_type *type, uint8_t *base) {
    if (++r->depth > DEEPEST) return damaged(r);
    for (size_t hint = 0; description.size;) {
        stored_field stored;
        if (!next_field(r, &description, &stored)) return damaged(r);
        if (!read_field(r, &stored, type, find_field(type, stored.name, &hint), base)) return false;
    }
    r->depth--;
    return true;
}

static bool read_value(koma_reader data, const koma_type *type, void *value, koma_error *error) {
    koma_reader description = koma_read_sized(&data);
    reading r = {data, error, 0};
    if (!read_struct(&r, description, type, value)) return false;
    return (!r.data.failed && !r.data.size) || damaged(&r);
}

bool koma_serial_read(const void *bytes, size_t size, const koma_type *type, void *value,
                      koma_error *error) {
    koma_reader data = {bytes, size, false};
    return read_value(data, type, NULL, error) && (!value || read_value(data, type, value, error));
}
