// Text in the built-in font: formatting, breaking into lines, and a quad for each character.
#include "drawing.h"

#include <stdarg.h>

enum { TAB_CELLS = 4, REPLACEMENT = 0xfffd };

static const koma_text_style plain;

// Reads one character of UTF-8. Each malformed stretch is one replacement character.
static uint32_t next_character(const char **text) {
    uint32_t lead = (uint8_t) * (*text)++;
    if (lead < 0x80) return lead;
    if (lead < 0xc2 || lead > 0xf4) return REPLACEMENT;
    int rest = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    uint32_t character = lead & (0x3fu >> rest);
    for (; rest && (**text & 0xc0) == 0x80; rest--)
        character = character << 6 | (*(*text)++ & 0x3f);
    return rest || character < 0x80 ? REPLACEMENT : character;
}

static size_t advance(size_t column, uint32_t character) {
    if (character == '\t') return (column / TAB_CELLS + 1) * TAB_CELLS;
    return character == '\r' ? column : column + 1;
}

typedef struct {
    const char *end, *next; // `next` is NULL after the last line
    size_t cells;
} line;

static float scale_of(const koma_text_style *style) { return style->scale != 0 ? style->scale : 1; }

static line take_line(const char *text, const koma_text_style *style) {
    float room = style->wrap > 0 ? style->wrap / (KOMA_FONT_WIDTH * scale_of(style)) : INFINITY;
    line at_space = {0};
    size_t cells = 0;
    for (bool after_space = true; *text && *text != '\n';) {
        const char *start = text;
        uint32_t character = next_character(&text);
        size_t wider = advance(cells, character);
        if (character == ' ') {
            if (!after_space) at_space = (line){start, text, cells};
            at_space.next = text;
        } else if (cells && wider > cells && (float)wider > room) {
            return at_space.end ? at_space : (line){start, start, cells};
        }
        after_space = character == ' ';
        cells = wider;
    }
    return (line){text, *text ? text + 1 : NULL, cells};
}

koma_vec2 koma_draw_text_size(const koma_text_style *style, const char *text) {
    if (!style) style = &plain;
    koma_vec2 cells = {0, 0};
    while (text) {
        line taken = take_line(text, style);
        cells = koma_xy(koma_max(cells.x, (float)taken.cells), cells.y + 1);
        text = taken.next;
    }
    float scale = scale_of(style);
    return koma_xy(cells.x * KOMA_FONT_WIDTH * scale, cells.y * KOMA_FONT_HEIGHT * scale);
}

static void add_cell(drawing *self, box *shape, int cell) {
    int column = cell % FONT_COLUMNS, row = cell / FONT_COLUMNS;
    shape->source.x = (float)column * shape->source.w;
    shape->source.y = (float)row * shape->source.h;
    koma_draw_add_box(self, shape);
}

// `shape` is the line's first cell.
static void add_line(drawing *self, box shape, const char *text, const char *end) {
    koma_rect first = shape.place;
    for (size_t column = 0; text < end;) {
        uint32_t character = next_character(&text);
        shape.place.x = first.x + (float)column * first.w;
        column = advance(column, character);
        if (character == ' ' || character == '\t' || character == '\r') continue;
        glyph found = koma_draw_find_glyph(character);
        add_cell(self, &shape, found.cell);
        if (!found.mark) continue;
        shape.place.y -= (float)found.mark_rise * first.h / KOMA_FONT_HEIGHT;
        add_cell(self, &shape, found.mark);
        shape.place.y = first.y;
    }
}

static void add_text(drawing *self, koma_vec2 at, const koma_text_style *style, koma_color color,
                     float offset) {
    const koma_surface *font = &self->font;
    float scale = scale_of(style);
    box shape = {
        .texture = font,
        .at = at,
        .place = {0, offset * scale, KOMA_FONT_WIDTH * scale, KOMA_FONT_HEIGHT * scale},
        .source = {0, 0, KOMA_FONT_WIDTH / (float)font->width,
                   KOMA_FONT_HEIGHT / (float)font->height},
        .color = style_color(color, style->fade),
    };
    for (const char *text = self->text.items; text;) {
        line taken = take_line(text, style);
        float width = (float)taken.cells * shape.place.w;
        shape.place.x = offset * scale - width * (float)style->align / 2;
        add_line(self, shape, text, taken.end);
        shape.place.y += shape.place.h;
        text = taken.next;
    }
}

KOMA_PRINTF(2, 0) static bool format_text(drawing *self, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(self->text.items, self->text.capacity, format, arguments);
    bool done = length >= 0;
    if (done && (size_t)length >= self->text.capacity)
        done = koma_array_reserve(self->allocator, &self->text, (size_t)length + 1) &&
               vsnprintf(self->text.items, self->text.capacity, format, again) == length;
    va_end(again);
    return done;
}

KOMA_PRINTF(4, 0)
static void draw_text(drawing *self, koma_vec2 at, const koma_text_style *style, const char *format,
                      va_list arguments) {
    if (!koma_draw_font(self) || !format_text(self, format, arguments)) {
        koma_misuse(self->k, "cannot draw text: out of memory, or a format that printf refuses");
        return;
    }
    if (is_clipped_away(self)) return;
    if (style->shadow.a) add_text(self, at, style, style->shadow, 1);
    add_text(self, at, style, style->color, 0);
}

void koma_draw_text(koma_engine *k, koma_vec2 at, const char *format, ...) {
    drawing *self = koma_draw_enter(k, __func__);
    va_list arguments;
    va_start(arguments, format);
    if (self) draw_text(self, at, &plain, format, arguments);
    va_end(arguments);
}

void koma_draw_text_styled(koma_engine *k, koma_vec2 at, const koma_text_style *style,
                           const char *format, ...) {
    drawing *self = koma_draw_enter(k, __func__);
    va_list arguments;
    va_start(arguments, format);
    if (self) draw_text(self, at, style ? style : &plain, format, arguments);
    va_end(arguments);
}
