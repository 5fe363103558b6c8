// Font files, through stb_truetype.
#include "internal.h"

#include <setjmp.h>
#include <string.h>

enum { MAX_FILE_SIZE = 128 << 20 };

// stb does not check every allocation, so one that fails leaves the glyph unfinished instead.
typedef struct {
    koma_allocator allocator;
    jmp_buf give_up;
} glyph_memory;

static void *glyph_alloc(glyph_memory *memory, size_t size) {
    void *block = koma_alloc(&memory->allocator, size ? size : 1, 1);
    if (!block) longjmp(memory->give_up, 1);
    return block;
}

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_malloc(size, user) glyph_alloc(user, size)
#define STBTT_free(block, user) ((void)(block), (void)(user))
#define STBTT_assert(condition) ((void)0)
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_truetype.h>

struct text_outlines {
    stbtt_fontinfo info;
    koma_bytes file;
    float ems_per_unit;
};

// stb trusts the directory of tables, and a download that was cut short would send it astray.
static bool tables_fit(koma_bytes file, size_t start) {
    enum { HEADER_SIZE = 12, RECORD_SIZE = 16 };
    if (start + HEADER_SIZE > file.size) return false;
    size_t count = ttUSHORT(file.data + start + 4);
    if (start + HEADER_SIZE + count * RECORD_SIZE > file.size) return false;
    for (size_t i = 0; i < count; i++) {
        uint8_t *record = file.data + start + HEADER_SIZE + i * RECORD_SIZE;
        if ((uint64_t)ttULONG(record + 8) + ttULONG(record + 12) > file.size) return false;
    }
    return true;
}

static const char *parse(text_outlines *outlines) {
    koma_bytes file = outlines->file;
    int start = file.size >= 16 ? stbtt_GetFontOffsetForIndex(file.data, 0) : -1;
    if (start < 0) return "not a TrueType or OpenType font";
    if (!tables_fit(file, (size_t)start)) return "the font is cut short";
    if (!stbtt_InitFont(&outlines->info, file.data, start))
        return "the font has no outlines for Unicode characters";
    outlines->ems_per_unit = stbtt_ScaleForMappingEmToPixels(&outlines->info, 1);
    return isfinite(outlines->ems_per_unit) ? NULL : "the font's em has no size";
}

text_outlines *koma_text_outlines_load(const koma_allocator *allocator, const char *path,
                                       koma_error *error) {
    text_outlines *outlines = koma_alloc(allocator, 1, sizeof *outlines);
    if (!outlines) {
        koma_error_set(error, "%s: out of memory", path);
    } else if (koma_file_read(allocator, path, MAX_FILE_SIZE, &outlines->file, error)) {
        const char *fault = parse(outlines);
        if (!fault) return outlines;
        koma_error_set(error, "%s: %s", path, fault);
    }
    koma_text_outlines_free(allocator, outlines);
    return NULL;
}

void koma_text_outlines_free(const koma_allocator *allocator, text_outlines *outlines) {
    if (outlines) koma_free(allocator, outlines->file.data);
    koma_free(allocator, outlines);
}

bool koma_text_outlines_find(const text_outlines *outlines, uint32_t character,
                             text_letter *letter) {
    int glyph = stbtt_FindGlyphIndex(&outlines->info, (int)character), advance;
    if (glyph <= 0 || glyph >= outlines->info.numGlyphs) return false;
    stbtt_GetGlyphHMetrics(&outlines->info, glyph, &advance, NULL);
    letter->glyph = (uint16_t)glyph;
    letter->advance = (float)advance * outlines->ems_per_unit;
    return true;
}

float koma_text_outlines_kerning(const text_outlines *outlines, int left, int right) {
    return (float)stbtt_GetGlyphKernAdvance(&outlines->info, left, right) * outlines->ems_per_unit;
}

koma_vec2 koma_text_outlines_snap(const text_outlines *outlines, int glyph, float size) {
    int left = 0, bottom = 0;
    stbtt_GetGlyphBox(&outlines->info, glyph, &left, &bottom, NULL, NULL);
    koma_vec2 corner =
        koma_vec2_scale(koma_xy((float)left, (float)-bottom), size * outlines->ems_per_unit);
    return koma_xy(roundf(corner.x) - corner.x, roundf(corner.y) - corner.y);
}

koma_area koma_text_outlines_box(const text_outlines *outlines, int glyph, float size,
                                 koma_vec2 shift) {
    float scale = size * outlines->ems_per_unit;
    int left, top, right, bottom;
    stbtt_GetGlyphBitmapBoxSubpixel(&outlines->info, glyph, scale, scale, shift.x, shift.y, &left,
                                    &top, &right, &bottom);
    return (koma_area){left, top, right - left, bottom - top};
}

void koma_text_outlines_fill(text_outlines *outlines, koma_arena scratch, int glyph, float size,
                             koma_vec2 shift, koma_area box, uint8_t *coverage) {
    memset(coverage, 0, (size_t)box.width * (size_t)box.height);
    glyph_memory memory = {.allocator = koma_arena_allocator(&scratch)};
    outlines->info.userdata = &memory;
    if (!setjmp(memory.give_up)) {
        float scale = size * outlines->ems_per_unit;
        stbtt_MakeGlyphBitmapSubpixel(&outlines->info, coverage, box.width, box.height, box.width,
                                      scale, scale, shift.x, shift.y, glyph);
    }
    outlines->info.userdata = NULL;
}
