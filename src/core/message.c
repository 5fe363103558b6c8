// Posts and cues, packed into bytes.
#include <koma/tick.h>

#include <string.h>

enum { LONGEST_SIZE = 5 }; // bytes of LEB128 for 32 bits

bool koma_message_append(const koma_allocator *allocator, koma_buffer *buffer,
                         const koma_message *message) {
    size_t channel_size = strlen(message->channel) + 1;
    if (message->size > INT32_MAX ||
        !koma_array_reserve(allocator, buffer, channel_size + LONGEST_SIZE + message->size))
        return false;
    uint8_t *out = buffer->items + buffer->count;
    memcpy(out, message->channel, channel_size);
    out += channel_size;
    size_t size = message->size;
    for (; size > 0x7f; size >>= 7) *out++ = (uint8_t)(size | 0x80);
    *out++ = (uint8_t)size;
    if (message->size) memcpy(out, message->data, message->size);
    buffer->count = (size_t)(out - buffer->items) + message->size;
    return true;
}

bool koma_message_next(koma_tick_input *input, koma_message *message) {
    const uint8_t *in = input->size ? memchr(input->data, 0, input->size) : NULL;
    if (!in) return false;
    const uint8_t *end = input->data + input->size;
    uint32_t size = 0;
    unsigned shift = 0;
    do {
        if (++in == end || shift == 7 * LONGEST_SIZE) return false;
        size |= (uint32_t)(*in & 0x7f) << shift;
        shift += 7;
    } while (*in & 0x80);
    if (size > (size_t)(end - ++in)) return false;
    *message = (koma_message){(const char *)input->data, in, size};
    input->data = in + size;
    input->size = (size_t)(end - input->data);
    return true;
}

bool koma_message_read(const koma_message *message, void *value, size_t size) {
    if (message->size != size) return false;
    memcpy(value, message->data, size);
    return true;
}
