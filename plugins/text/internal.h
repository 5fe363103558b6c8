// How text becomes pixels: fonts.c picks a face for each character, layout.c places them in lines,
// and atlas.c keeps the pictures that truetype.c makes of them.
#ifndef KOMA_PLUGINS_TEXT_INTERNAL_H
#define KOMA_PLUGINS_TEXT_INTERNAL_H

#include <koma/file.h>
#include <koma/text.h>

// What a font has for one character.
typedef struct {
    uint16_t face; // an index into `faces`, or one of the two below
    uint16_t glyph;
    float advance; // in ems
} text_letter;

enum { FACE_BUILT_IN = 0xffff, FACE_BLANK = 0xfffe, MAX_FACES = 0xfff0 };

// A glyph's picture at one size.
typedef struct {
    uint16_t page, x, y, width, height;
    int16_t left, top; // from the pen on the baseline
} text_picture;

typedef struct {
    uint64_t key; // 0 while the slot is free
    union {
        text_letter letter;
        text_picture picture;
        float kerning; // in ems
    };
} text_entry;

typedef struct {
    text_entry *slots;
    size_t count, capacity;
} text_table;

typedef struct text_outlines text_outlines;

// A font file, which is read only when a character is looked for in it.
typedef struct {
    koma_font_file file;
    text_outlines *outlines;
    bool broken, used;
} text_face;

typedef struct {
    uint32_t key;
    uint16_t face;
    char *name;
} text_font;

typedef struct {
    koma_texture texture;
    int side, x, y, row_height;
} text_page;

typedef struct {
    koma_engine *k;
    const koma_allocator *allocator;
    bool system_fonts;
    koma_path folder; // the game's fonts

    bool scanned;
    KOMA_ARRAY(text_face *) faces;
    KOMA_ARRAY(text_font) fonts;
    text_table letters, kernings, pictures;

    KOMA_ARRAY(text_page) pages;
    size_t page_pixels;
    KOMA_ARRAY(uint8_t) pixels;
    KOMA_ARRAY(char) formatted;
    koma_arena scratch;
} text_system;

// A style with its defaults filled in.
typedef struct {
    text_system *system;
    koma_font_style style;
    float built_in_scale;
    uint32_t chain; // names the font and the family together
} text_pen;

// table.c
text_entry *koma_text_table_find(const text_table *table, uint64_t key);
// Remembers an entry, unless memory has run out.
void koma_text_table_add(const koma_allocator *allocator, text_table *table, text_entry entry);
void koma_text_table_free(const koma_allocator *allocator, text_table *table);

// truetype.c
text_outlines *koma_text_outlines_load(const koma_allocator *allocator, const char *path,
                                       koma_error *error);
void koma_text_outlines_free(const koma_allocator *allocator, text_outlines *outlines);
// Fills in the glyph and the advance, if the font has the character.
bool koma_text_outlines_find(const text_outlines *outlines, uint32_t character,
                             text_letter *letter);
float koma_text_outlines_kerning(const text_outlines *outlines, int left, int right);
// The shift that puts a glyph's corner on the grid. A pixel font's dots may lie between pixels.
koma_vec2 koma_text_outlines_snap(const text_outlines *outlines, int glyph, float size);
// The pixels that a glyph covers when it is `shift` from the pen.
koma_area koma_text_outlines_box(const text_outlines *outlines, int glyph, float size,
                                 koma_vec2 shift);
// Draws a byte of coverage for each pixel of that box.
void koma_text_outlines_fill(text_outlines *outlines, koma_arena scratch, int glyph, float size,
                             koma_vec2 shift, koma_area box, uint8_t *coverage);

// fonts.c
// A name that it already has is a success.
bool koma_text_font_add(text_system *self, const char *name, const char *asset_path);
// 0 for no font, otherwise its place in `fonts` plus 1.
uint32_t koma_text_font_number(const text_system *self, koma_font font);
text_letter koma_text_letter(const text_pen *pen, uint32_t character);
float koma_text_kerning(text_system *self, text_letter left, text_letter right);
void koma_text_fonts_free(text_system *self);

// atlas.c
void koma_text_atlas_draw(const text_pen *pen, text_letter letter, koma_vec2 at, koma_color color);
void koma_text_atlas_free(text_system *self);

// layout.c
koma_text_line koma_text_layout_line(const text_pen *pen, const char *text, size_t length);
float koma_text_layout_width(const text_pen *pen, const char *text, size_t length);
size_t koma_text_layout_offset(const text_pen *pen, const char *text, size_t length, float x);
void koma_text_layout_draw(const text_pen *pen, koma_vec2 at, const char *text, size_t length);

// unicode.c
bool koma_text_is_blank(uint32_t character);
bool koma_text_is_invisible(uint32_t character);
// Whether it belongs to the character before it, as an accent does.
bool koma_text_is_attached(uint32_t character);
bool koma_text_may_break(uint32_t before, uint32_t after);

#endif
