// Writes a value as its description, once, and then its fields' items. See docs/formats/save.md.
#include <koma/serial.h>

static void write_description(koma_writer *out, const koma_type *type) {
    size_t start = out->bytes->count;
    for (size_t i = 0; i < type->field_count; i++) {
        const koma_field *field = &type->fields[i];
        if (field->kind == KOMA_KIND_TRANSIENT) continue;
        koma_write_text(out, field->name);
        koma_write_number(out, field->kind);
        if (field->type)
            write_description(out, field->type);
        else
            koma_write_number(out, field->item_size);
    }
    koma_write_size_at(out, start);
}

static void write_struct(koma_writer *out, const koma_type *type, const uint8_t *base) {
    for (size_t i = 0; i < type->field_count; i++) {
        const koma_field *field = &type->fields[i];
        if (field->kind == KOMA_KIND_TRANSIENT) continue;
        const uint8_t *items = base + field->offset;
        size_t count = koma_field_length(field, base);
        koma_write_number(out, count);
        if (!field->type) koma_write_bytes(out, items, count * field->item_size);
        for (size_t j = 0; field->type && j < count; j++)
            write_struct(out, field->type, items + j * field->type->size);
    }
}

bool koma_serial_write(const koma_allocator *allocator, koma_buffer *bytes, const koma_type *type,
                       const void *value) {
    koma_writer out = {allocator, bytes, false};
    size_t start = bytes->count;
    write_description(&out, type);
    write_struct(&out, type, value);
    if (out.failed) bytes->count = start;
    return !out.failed;
}
