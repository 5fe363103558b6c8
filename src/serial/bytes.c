#include <koma/serial.h>

#include <string.h>

enum { LONGEST_NUMBER = 10 };

void koma_write_bytes(koma_writer *writer, const void *data, size_t size) {
    koma_buffer *bytes = writer->bytes;
    writer->failed = writer->failed || !koma_array_reserve(writer->allocator, bytes, size);
    if (writer->failed || !size) return;
    memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
}

static size_t encode(uint64_t number, uint8_t digits[LONGEST_NUMBER]) {
    size_t count = 0;
    for (; number > 0x7f; number >>= 7) digits[count++] = (uint8_t)(number | 0x80);
    digits[count++] = (uint8_t)number;
    return count;
}

void koma_write_number(koma_writer *writer, uint64_t number) {
    uint8_t digits[LONGEST_NUMBER];
    koma_write_bytes(writer, digits, encode(number, digits));
}

void koma_write_text(koma_writer *writer, const char *text) {
    koma_write_bytes(writer, text, strlen(text) + 1);
}

void koma_write_size_at(koma_writer *writer, size_t start) {
    uint8_t digits[LONGEST_NUMBER];
    size_t size = writer->bytes->count - start, count = encode(size, digits);
    koma_write_bytes(writer, digits, count);
    if (writer->failed) return;
    uint8_t *place = writer->bytes->items + start;
    memmove(place + count, place, size);
    memcpy(place, digits, count);
}

const uint8_t *koma_read_bytes(koma_reader *reader, uint64_t size) {
    if (reader->failed || size > reader->size) {
        *reader = (koma_reader){.failed = true};
        return NULL;
    }
    const uint8_t *data = reader->data;
    if (size) reader->data += size;
    reader->size -= (size_t)size;
    return data;
}

uint64_t koma_read_number(koma_reader *reader) {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const uint8_t *digit = koma_read_bytes(reader, 1);
        if (!digit) break;
        number |= (uint64_t)(*digit & 0x7f) << shift;
        if (*digit < 0x80) return number;
    }
    *reader = (koma_reader){.failed = true};
    return 0;
}

const char *koma_read_text(koma_reader *reader) {
    const uint8_t *end = reader->size ? memchr(reader->data, 0, reader->size) : NULL;
    const uint8_t *text =
        koma_read_bytes(reader, end ? (uint64_t)(end - reader->data) + 1 : UINT64_MAX);
    return text ? (const char *)text : "";
}

koma_reader koma_read_sized(koma_reader *reader) {
    uint64_t size = koma_read_number(reader);
    const uint8_t *data = koma_read_bytes(reader, size);
    return (koma_reader){data, reader->failed ? 0 : (size_t)size, reader->failed};
}
