// Characters in lines. Measuring and drawing take the same walk, so they always agree.
#include "internal.h"

enum { TAB_SPACES = 4 };

// Where the baseline is below the middle of a line, in ems: half the height of a capital, which is
// also near the middle of a kanji. No font's own figure is used, so a fallback moves nothing.
static const float middle_to_baseline = 0.37f;

typedef struct {
    const text_pen *pen;
    const char *text;
    size_t length;
    size_t start, end; // of the present character
    uint32_t character;
    text_letter letter;
    float left, right;
} walk;

static walk walk_over(const text_pen *pen, const char *text, size_t length) {
    return (walk){pen, text, length, .letter.face = FACE_BLANK};
}

static bool walk_on(walk *w) {
    if (w->end >= w->length) return false;
    const text_pen *pen = w->pen;
    w->start = w->end;
    w->character = koma_utf8_next(w->text, w->length, &w->end);
    bool is_tab = w->character == '\t';
    text_letter letter = koma_text_letter(pen, is_tab ? ' ' : w->character);
    float kerning = koma_text_kerning(pen->system, w->letter, letter) * pen->style.size;
    float advance = letter.face == FACE_BUILT_IN ? KOMA_FONT_WIDTH * pen->built_in_scale
                                                 : letter.advance * pen->style.size;
    w->letter = letter;
    w->left = w->right + kerning;
    w->right = w->left + advance;
    if (is_tab && advance > 0) {
        float stop = TAB_SPACES * advance;
        w->right = (floorf(w->left / stop + 0.01f) + 1) * stop;
    }
    return true;
}

// Blanks at the end of a line count, unless they would make it too wide.
static koma_text_line fit(koma_text_line line, koma_text_line inked, float wrap) {
    if (wrap > 0 && line.width > wrap) {
        line.length = inked.length;
        line.width = inked.width;
    }
    return line;
}

koma_text_line koma_text_layout_line(const text_pen *pen, const char *text, size_t length) {
    float wrap = pen->style.wrap;
    koma_text_line inked = {0};  // up to the last character that is not a blank
    koma_text_line broken = {0}; // up to the last place where the line may break
    uint32_t before = 0;
    walk w = walk_over(pen, text, length);
    for (; walk_on(&w); before = w.character) {
        if (w.character == '\n')
            return fit((koma_text_line){w.start - (before == '\r'), w.end, w.left, false}, inked,
                       wrap);
        if (!(wrap > 0) || koma_text_is_blank(w.character) || w.character == '\r') continue;
        inked.next = w.start;
        if (inked.length && koma_text_may_break(before, w.character)) broken = inked;
        if (w.right > wrap && inked.length && !koma_text_is_attached(w.character))
            return broken.length ? broken : inked;
        inked.length = w.end;
        inked.width = w.right;
    }
    return fit((koma_text_line){length, length, w.right, true}, inked, wrap);
}

float koma_text_layout_width(const text_pen *pen, const char *text, size_t length) {
    walk w = walk_over(pen, text, length);
    while (walk_on(&w)) continue;
    return w.right;
}

size_t koma_text_layout_offset(const text_pen *pen, const char *text, size_t length, float x) {
    walk w = walk_over(pen, text, length);
    while (walk_on(&w))
        if (!koma_text_is_attached(w.character) && x < (w.left + w.right) / 2) return w.start;
    return length;
}

static void draw_built_in(const walk *w, koma_vec2 at, koma_color color) {
    enum { BASELINE = 8 };
    const text_pen *pen = w->pen;
    koma_draw_text_styled(
        pen->system->k, koma_xy(at.x, at.y - BASELINE * pen->built_in_scale),
        &(koma_text_style){.color = color, .fade = pen->style.fade, .scale = pen->built_in_scale},
        "%.*s", (int)(w->end - w->start), w->text + w->start);
}

static void draw_run(const text_pen *pen, koma_vec2 at, const char *text, size_t length,
                     koma_color color) {
    for (walk w = walk_over(pen, text, length); walk_on(&w);) {
        if (w.letter.face == FACE_BLANK || koma_text_is_blank(w.character)) continue;
        koma_vec2 origin = koma_xy(at.x + w.left, at.y);
        if (w.letter.face == FACE_BUILT_IN)
            draw_built_in(&w, origin, color);
        else
            koma_text_atlas_draw(pen, w.letter, origin, color);
    }
}

void koma_text_layout_draw(const text_pen *pen, koma_vec2 at, const char *text, size_t length) {
    const koma_font_style *style = &pen->style;
    float baseline = roundf(style->line_height / 2 + middle_to_baseline * style->size);
    float drop = koma_max(1, roundf(style->size / 16));
    float share = style->align == KOMA_ALIGN_RIGHT ? 1 : style->align ? 0.5f : 0;
    for (koma_text_line line = {0}; !line.last;) {
        text += line.next;
        length -= line.next;
        line = koma_text_layout_line(pen, text, length);
        // A line starts on a whole pixel, so that moving text does not shimmer.
        koma_vec2 start = koma_xy(roundf(at.x - line.width * share), roundf(at.y) + baseline);
        if (style->shadow.a)
            draw_run(pen, koma_vec2_add(start, koma_xy(drop, drop)), text, line.length,
                     style->shadow);
        draw_run(pen, start, text, line.length, style->color);
        at.y += style->line_height;
    }
}
