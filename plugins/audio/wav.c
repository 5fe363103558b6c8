// RIFF WAVE files: integer samples of 8 to 32 bits, and floats.
#include "clip.h"

#include <string.h>

enum { FORMAT_PCM = 1, FORMAT_FLOAT = 3, FORMAT_EXTENSIBLE = 0xfffe };

static uint32_t little_endian(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    memcpy(&value, bytes, size);
    return value;
}

static koma_bytes find_chunk(koma_bytes file, const char *id, uint32_t *claimed) {
    for (size_t at = 12; at + 8 <= file.size;) {
        size_t left = file.size - at - 8;
        *claimed = little_endian(file.data + at + 4, 4);
        if (memcmp(file.data + at, id, 4) == 0)
            return (koma_bytes){file.data + at + 8, *claimed < left ? *claimed : left};
        if (*claimed > left) break;
        at += 8 + (size_t)*claimed + (*claimed & 1);
    }
    return (koma_bytes){0};
}

static float integer_sample(const uint8_t *bytes, size_t width) {
    if (width == 1) return (float)(*bytes - 128) / 128;
    if (width == 2) return (float)(int16_t)little_endian(bytes, 2) * 0x1p-15f;
    if (width == 3) return (float)(int32_t)(little_endian(bytes, 3) << 8) * 0x1p-31f;
    return (float)(int32_t)little_endian(bytes, 4) * 0x1p-31f;
}

static float float_sample(const uint8_t *bytes, size_t width) {
    float single;
    double value;
    if (width == sizeof single) {
        memcpy(&single, bytes, sizeof single);
        value = single;
    } else {
        memcpy(&value, bytes, sizeof value);
    }
    return fabs(value) <= LOUDEST_SAMPLE ? (float)value : 0;
}

bool koma_audio_wav_decode(const koma_allocator *allocator, koma_bytes file, audio_clip *clip,
                           koma_error *error) {
    uint32_t claimed;
    koma_bytes format = find_chunk(file, "fmt ", &claimed);
    koma_bytes data = find_chunk(file, "data", &claimed);
    if (format.size < 16 || !data.data)
        return koma_error_set(error, "the WAV file has no %s chunk",
                              format.size < 16 ? "whole format" : "data");
    // A program that wrote to a pipe could not go back to fill in the size, and left a huge one.
    if (claimed > data.size && claimed < 0x7ff00000)
        return koma_error_set(error, "the WAV file is cut short: it has %zu of %lu bytes of sound",
                              data.size, (unsigned long)claimed);

    uint32_t encoding = little_endian(format.data, 2), bits = little_endian(format.data + 14, 2);
    if (encoding == FORMAT_EXTENSIBLE && format.size >= 26)
        encoding = little_endian(format.data + 24, 2);
    size_t width = (bits + 7) / 8;
    bool is_float = encoding == FORMAT_FLOAT && (bits == 32 || bits == 64);
    if (!is_float && !(encoding == FORMAT_PCM && width >= 1 && width <= 4))
        return koma_error_set(error,
                              "WAV encoding %lu of %lu bits is not supported; save it as PCM",
                              (unsigned long)encoding, (unsigned long)bits);

    clip->channels = (int)little_endian(format.data + 2, 2);
    clip->rate = (int)little_endian(format.data + 4, 4);
    clip->frames = clip->channels ? data.size / width / (size_t)clip->channels : 0;
    if (!koma_audio_clip_prepare(allocator, clip, false, error)) return false;
    for (size_t i = 0; i < clip->frames * (size_t)clip->channels; i++) {
        const uint8_t *bytes = data.data + i * width;
        clip->samples[i] = is_float ? float_sample(bytes, width) : integer_sample(bytes, width);
    }
    return true;
}
