// Reads little-endian fields. Past the end it gives zeros and remembers, so that a whole chunk can
// be read and then checked once.
#ifndef SPRITE_ASEPRITE_CURSOR_H
#define SPRITE_ASEPRITE_CURSOR_H

#include <koma/base.h>

typedef struct cursor {
    const uint8_t *bytes;
    size_t at, end;
    bool overrun;
} cursor;

static inline size_t bytes_left(const cursor *in) { return in->end - in->at; }

// Moves past `size` bytes, and says whether they were there.
static inline bool skip(cursor *in, size_t size) {
    if (size > bytes_left(in)) in->overrun = true;
    in->at = in->overrun ? in->end : in->at + size;
    return !in->overrun;
}

// The next `size` bytes as a cursor of their own.
static inline cursor take(cursor *in, size_t size) {
    cursor part = {.bytes = in->bytes, .at = in->at};
    part.overrun = !skip(in, size);
    part.end = part.overrun ? part.at : in->at;
    return part;
}

static inline uint32_t little_endian(const uint8_t *bytes, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++) value |= (uint32_t)bytes[i] << 8 * i;
    return value;
}

static inline uint32_t read_field(cursor *in, int size) {
    return skip(in, (size_t)size) ? little_endian(in->bytes + in->at - size, size) : 0;
}

// Named as in the format's specification.
static inline int read_byte(cursor *in) { return (int)read_field(in, 1); }
static inline int read_word(cursor *in) { return (int)read_field(in, 2); }
static inline int read_short(cursor *in) { return (int16_t)read_field(in, 2); }
static inline uint32_t read_dword(cursor *in) { return read_field(in, 4); }
static inline cursor read_string(cursor *in) { return take(in, read_field(in, 2)); }

#endif
