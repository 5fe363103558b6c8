#include <koma/field.h>

#include <string.h>

size_t koma_field_length(const koma_field *field, const void *base) {
    size_t capacity = koma_field_capacity(field);
    if (!field->length_back) return capacity;
    uint32_t length;
    memcpy(&length, (const char *)base + field->offset - field->length_back, sizeof length);
    return length < capacity ? length : capacity;
}

// What C aligns a field to. Of a transient one only the size is known, which bounds it.
static size_t alignment_of(const koma_field *field) {
    size_t size = field->kind == KOMA_KIND_TRANSIENT ? field->size : field->item_size;
    size_t alignment = size & -size;
    for (size_t i = 0; field->type && i < field->type->field_count; i++) {
        size_t inner = alignment_of(&field->type->fields[i]);
        if (inner > alignment) alignment = inner;
    }
    return alignment;
}

static bool skips(const koma_type *type, const char *place, koma_error *error) {
    return koma_error_set(error, "the description of %s skips a field before %s", type->name,
                          place);
}

bool koma_type_check(const koma_type *type, koma_error *error) {
    size_t end = 0;
    for (size_t i = 0; i < type->field_count; i++) {
        const koma_field *field = &type->fields[i];
        size_t item_size = koma_field_item_size(field);
        if (field->offset < end || field->length_back > field->offset)
            return koma_error_set(error, "%s.%s is described out of order", type->name,
                                  field->name);
        if (!item_size || field->size % item_size)
            return koma_error_set(error, "%s.%s is not of the type described", type->name,
                                  field->name);
        if (field->type && !koma_type_check(field->type, error)) return false;
        // Padding is always shorter than the alignment of what follows it.
        if (field->offset - end >= alignment_of(field)) return skips(type, field->name, error);
        end = field->offset + field->size;
    }
    size_t alignment = alignment_of(&(koma_field){.kind = KOMA_KIND_STRUCT, .type = type});
    return end == type->size || type->size - end < alignment || skips(type, "its end", error);
}
