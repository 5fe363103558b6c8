// Ogg Vorbis files, through stb_vorbis, which is given all its memory up front.
#include "clip.h"
#include "stb_vorbis_names.h"

#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

#include <stdalign.h>
#include <string.h>

enum {
    STREAMED_SECONDS = 10,
    USUAL_DECODER_SIZE = 256 << 10,
    MAX_DECODER_SIZE = 16 << 20, // cover art is a comment, which the decoder keeps
    PAGE_HEADER = 27,
    PAGE_CHECKSUM = 22,
};

struct audio_stream {
    stb_vorbis *decoder;
    int channels;
    alignas(max_align_t) char memory[];
};

static uint32_t page_checksum(const uint32_t table[256], const uint8_t *page, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        bool is_checksum = i - PAGE_CHECKSUM < sizeof sum;
        sum = sum << 8 ^ table[sum >> 24 ^ (is_checksum ? 0u : page[i])];
    }
    return sum;
}

// stb_vorbis trusts its input, and would meet any damage in the middle of playing.
static bool check_pages(koma_bytes file, koma_error *error) {
    uint32_t table[256];
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i << 24;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] << 1 ^ (table[i] >> 31 ? 0x04c11db7u : 0);
    }
    for (size_t at = 0;;) {
        const uint8_t *page = file.data + at;
        size_t left = file.size - at;
        size_t segments = left >= PAGE_HEADER ? page[PAGE_HEADER - 1] : 0;
        size_t size = PAGE_HEADER + segments;
        for (size_t i = 0; size <= left && i < segments; i++) size += page[PAGE_HEADER + i];
        if (size > left) return koma_error_set(error, "the Ogg file is cut short");
        uint32_t sum = page_checksum(table, page, size);
        if (memcmp(page + PAGE_CHECKSUM, &sum, sizeof sum) != 0)
            return koma_error_set(error, "the Ogg page at byte %zu is damaged", at);
        at += size;
        bool is_last = page[5] & 4;
        if (is_last || at == file.size) return true;
    }
}

static audio_stream *open_stream(const koma_allocator *allocator, koma_bytes file, size_t size,
                                 int *cause) {
    *cause = VORBIS_outofmem;
    audio_stream *stream = koma_alloc(allocator, 1, sizeof *stream + size);
    if (!stream) return NULL;
    stream->decoder = stb_vorbis_open_memory(file.data, (int)file.size, cause,
                                             &(stb_vorbis_alloc){stream->memory, (int)size});
    if (!stream->decoder) {
        koma_free(allocator, stream);
        return NULL;
    }
    stream->channels = stb_vorbis_get_info(stream->decoder).channels;
    return stream;
}

audio_stream *koma_audio_stream_open(const koma_allocator *allocator, const audio_clip *clip) {
    int cause;
    return open_stream(allocator, clip->ogg, clip->decoder_size, &cause);
}

size_t koma_audio_stream_read(audio_stream *stream, float *samples, size_t frames) {
    return (size_t)stb_vorbis_get_samples_float_interleaved(
        stream->decoder, stream->channels, samples, (int)frames * stream->channels);
}

void koma_audio_stream_rewind(audio_stream *stream) { stb_vorbis_seek_start(stream->decoder); }

bool koma_audio_ogg_decode(const koma_allocator *allocator, koma_bytes *file, audio_clip *clip,
                           koma_error *error) {
    if (!check_pages(*file, error)) return false;
    audio_stream *stream = NULL;
    int cause = VORBIS_outofmem;
    for (size_t size = USUAL_DECODER_SIZE;
         !stream && cause == VORBIS_outofmem && size <= MAX_DECODER_SIZE; size *= 2) {
        stream = open_stream(allocator, *file, size, &cause);
        clip->decoder_size = size;
    }
    if (!stream && cause == VORBIS_outofmem) return koma_error_set(error, "out of memory");
    if (!stream)
        return koma_error_set(error, "the Ogg file does not hold Vorbis; is it Opus or FLAC?");

    clip->channels = stream->channels;
    clip->rate = (int)stb_vorbis_get_info(stream->decoder).sample_rate;
    clip->frames = stb_vorbis_stream_length_in_samples(stream->decoder);
    bool streamed = clip->frames / STREAMED_SECONDS > (size_t)clip->rate;
    bool ok = koma_audio_clip_prepare(allocator, clip, streamed, error);
    if (ok && streamed) {
        clip->ogg = *file;
        *file = (koma_bytes){0};
    } else if (ok) {
        clip->frames = koma_audio_stream_read(stream, clip->samples, clip->frames);
    }
    koma_free(allocator, stream);
    return ok;
}
