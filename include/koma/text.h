// The `text` plugin: UTF-8 text in TrueType and OpenType fonts.
//
//     koma_text_draw(k, koma_xy(160, 40), &(koma_font_style){.size = 24}, "ステージ %d", g->level);
//
// Nothing needs setting up. Each character comes from the first font that has it: the style's own,
// then its family's, then any in the game's `fonts` folder, and last `draw`'s built-in pixel font.
// Fonts differ between machines, so a tick may not measure text: unless a function says otherwise,
// it is for the drawing and host worlds. A NULL style, and each zeroed field, means the default.
#ifndef KOMA_TEXT_H
#define KOMA_TEXT_H

#include <koma/draw.h>

KOMA_BEGIN_C

KOMA_API const koma_plugin *koma_text_plugin(void);

// A handle may be kept in state: it depends on the name alone. Zeroed is no font of one's own.
typedef struct koma_font {
    uint32_t key;
} koma_font;

// Loads a .ttf, .otf or .ttc asset. A bare file name is also looked for in the game's `fonts`
// folder and among the system's. Loading it again gives the same handle. Start or host.
KOMA_API koma_font koma_font_load(koma_engine *k, const char *name);

// Each family is the first of some common fonts that is installed, with a Japanese one behind it.
typedef enum koma_font_family {
    KOMA_FAMILY_SANS,
    KOMA_FAMILY_BOLD,
    KOMA_FAMILY_MONO,
    KOMA_FAMILY_PIXEL, // DotGothic16, with hard edges at 16, 32, 48...
    KOMA_FAMILY_COUNT,
} koma_font_family;

enum { KOMA_TEXT_MAX_SIZE = 1024 };

typedef struct koma_font_style {
    koma_font font;
    koma_font_family family;
    float size;        // of an em, in pixels; 0 means 16
    float line_height; // in pixels; 0 means a quarter more than the size
    koma_color color;  // zeroed means white
    koma_color shadow; // a sixteenth of the size down and to the right
    float fade;        // from 0 to 1, which is invisible
    koma_align align;  // which point of each line's top edge is at `at.x`
    float wrap;        // breaks lines to fit this width, by English and Japanese rules
    bool crisp;        // hard edges, for a pixel font at its own size
} koma_font_style;

// Draws text formatted as by printf. A line ends at "\n" or "\r\n". In a draw or an overlay.
KOMA_API void koma_text_draw(koma_engine *k, koma_vec2 at, const koma_font_style *style,
                             const char *format, ...) KOMA_PRINTF(4, 5);
// Draws `length` bytes as they are.
KOMA_API void koma_text_draw_span(koma_engine *k, koma_vec2 at, const koma_font_style *style,
                                  const char *text, size_t length);

// The width of the longest line, and the height of them all. Empty text has one line.
KOMA_API koma_vec2 koma_text_measure(koma_engine *k, const koma_font_style *style,
                                     const char *text);
// The width of `length` bytes as one line, blanks at its end included: where a caret after them is.
KOMA_API float koma_text_width(koma_engine *k, const koma_font_style *style, const char *text,
                               size_t length);
// The offset in those bytes of the caret position that is nearest to `x`.
KOMA_API size_t koma_text_offset_at(koma_engine *k, const koma_font_style *style, const char *text,
                                    size_t length, float x);

typedef struct koma_text_line {
    size_t length; // without its line end, or the blanks at which it was wrapped
    size_t next;   // where the following line begins
    float width;
    bool last;
} koma_text_line;

// The first line of `length` bytes: for typewriter effects, paging and other layout of one's own.
KOMA_API koma_text_line koma_text_first_line(koma_engine *k, const koma_font_style *style,
                                             const char *text, size_t length);

typedef struct koma_font_file {
    const char *path;
    bool from_system;  // a copy in the game's `fonts` folder would be used in its place
    bool free_licence; // it is one of the families' fonts, and may be passed on with its licence
} koma_font_file;

// The files that were loaded by name or have supplied a character so far, by index until NULL. To
// learn what some text needs, measure it first. Valid until the plugin stops.
KOMA_API const koma_font_file *koma_font_file_at(koma_engine *k, size_t index);

// Decodes the character at `text[*offset]`, which is before `length`, and moves `*offset` past it.
// A byte that is not UTF-8 gives U+FFFD. Any world.
KOMA_API uint32_t koma_utf8_next(const char *text, size_t length, size_t *offset);
// The caret positions after and before `offset`. They step over a character with its accents, and
// stop at the ends. Any world.
KOMA_API size_t koma_text_step(const char *text, size_t length, size_t offset);
KOMA_API size_t koma_text_step_back(const char *text, size_t offset);

KOMA_END_C

#endif
