// UTF-8, and what characters mean for carets and line breaks.
#include "internal.h"

enum { REPLACEMENT = 0xfffd, ZERO_WIDTH_SPACE = 0x200b, IDEOGRAPHIC_SPACE = 0x3000 };

static bool continues(char byte) { return ((uint8_t)byte & 0xc0) == 0x80; }

static bool within(uint32_t character, uint32_t first, uint32_t last) {
    return character >= first && character <= last;
}

uint32_t koma_utf8_next(const char *text, size_t length, size_t *offset) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint32_t lead = (uint8_t)text[(*offset)++];
    if (lead < 0x80) return lead;
    size_t extra = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    if (!within(lead, 0xc2, 0xf4) || length - *offset < extra) return REPLACEMENT;
    uint32_t character = lead & (0x3fu >> extra);
    for (size_t i = 0; i < extra; i++) {
        if (!continues(text[*offset + i])) return REPLACEMENT;
        character = character << 6 | ((uint8_t)text[*offset + i] & 0x3fu);
    }
    if (!within(character, smallest[extra], 0x10ffff) || within(character, 0xd800, 0xdfff))
        return REPLACEMENT;
    *offset += extra;
    return character;
}

size_t koma_text_step(const char *text, size_t length, size_t offset) {
    if (offset >= length) return length;
    koma_utf8_next(text, length, &offset);
    for (size_t next = offset; next < length; offset = next)
        if (!koma_text_is_attached(koma_utf8_next(text, length, &next))) break;
    return offset;
}

size_t koma_text_step_back(const char *text, size_t offset) {
    while (offset > 0) {
        size_t start = offset - 1;
        while (start > 0 && offset - start < 4 && continues(text[start])) start--;
        size_t end = start;
        uint32_t character = koma_utf8_next(text, offset, &end);
        if (end != offset) return offset - 1;
        offset = start;
        if (!koma_text_is_attached(character)) break;
    }
    return offset;
}

bool koma_text_is_blank(uint32_t character) {
    return character == ' ' || character == '\t' || character == IDEOGRAPHIC_SPACE ||
           character == ZERO_WIDTH_SPACE;
}

static bool is_selector(uint32_t character) {
    return within(character, 0xfe00, 0xfe0f) || within(character, 0xe0100, 0xe01ef);
}

bool koma_text_is_invisible(uint32_t character) {
    return character < ' ' || within(character, 0x7f, 0x9f) || character == 0xad ||
           within(character, ZERO_WIDTH_SPACE, 0x200f) || character == 0x2060 ||
           character == 0xfeff || is_selector(character);
}

bool koma_text_is_attached(uint32_t character) {
    return character >= 0x300 &&
           (character <= 0x36f || within(character, 0x3099, 0x309a) || character == 0x200d ||
            within(character, 0x20d0, 0x20ff) || is_selector(character));
}

// Scripts that are written without spaces, and may break between any two characters.
static bool is_ideographic(uint32_t character) {
    return within(character, 0x2e80, 0x9fff) || within(character, 0xf900, 0xfaff) ||
           within(character, 0xff00, 0xffef) || within(character, 0x1f300, 0x3ffff);
}

static bool is_among(uint32_t character, const uint_least32_t *set) {
    while (*set && *set != character) set++;
    return *set != 0;
}

// Japanese typesetting's kinsoku: what may not begin a line, and what may not end one.
static bool never_begins(uint32_t character) {
    return is_among(character, U"、。，．・：；？！‼⁉ー〜～‐–゠…‥々ゝゞヽヾ゛゜％℃"
                               U"）］｝〕〉》」』】〙〗〟’”»｡､｣･ｰﾞﾟ)]}!?,.:;%"
                               U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶｧｨｩｪｫｯｬｭｮ");
}

static bool never_ends(uint32_t character) {
    return is_among(character, U"（［｛〔〈《「『【〘〖〝‘“«｢([{￥＄＃$#¥");
}

bool koma_text_may_break(uint32_t before, uint32_t after) {
    if (koma_text_is_blank(after) || koma_text_is_attached(after)) return false;
    if (koma_text_is_blank(before)) return true;
    bool after_dash = before == '-' || within(before, 0x2013, 0x2014);
    if (after_dash && before != after && !within(after, '0', '9')) return !never_begins(after);
    if (!is_ideographic(before) && !is_ideographic(after)) return false;
    return !never_begins(after) && !never_ends(before);
}
