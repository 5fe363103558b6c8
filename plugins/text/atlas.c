// The pictures of glyphs, made when first drawn and packed in rows on textures.
#include "internal.h"

enum {
    PAGE_SIDE = 512,
    MAX_GLYPH_SIDE = 4 * KOMA_TEXT_MAX_SIZE,
    SCRATCH_SIZE = 512 << 10,
    // Small letters are spaced unevenly on whole pixels, so each has a picture for each quarter.
    PHASES = 4,
    MAX_PHASED_SIZE = 32,
};

static bool place_on(text_page *page, text_picture *picture) {
    int width = picture->width + 1, height = picture->height + 1;
    bool next_row = page->x + width > page->side;
    int x = next_row ? 0 : page->x, y = next_row ? page->y + page->row_height : page->y;
    if (width > page->side || y + height > page->side) return false;
    if (next_row || height > page->row_height) page->row_height = height;
    page->x = x + width;
    page->y = y;
    picture->x = (uint16_t)x;
    picture->y = (uint16_t)y;
    return true;
}

static bool place(text_system *self, text_picture *picture) {
    size_t count = self->pages.count;
    if (!count || !place_on(&self->pages.items[count - 1], picture)) {
        if (count == UINT16_MAX || !koma_array_reserve(self->allocator, &self->pages, 1u))
            return false;
        text_page page = {.side = PAGE_SIDE};
        while (!place_on(&page, picture)) page.side *= 2;
        // Without a name, it would be counted among the textures of the game that is drawing.
        char name[32];
        snprintf(name, sizeof name, "text/page %u", (unsigned)count);
        page.texture = koma_texture_create(
            self->k, &(koma_texture_desc){.name = name, .width = page.side, .height = page.side});
        if (!page.texture.key) return false;
        self->pages.items[self->pages.count++] = page;
        self->page_pixels += (size_t)page.side * (size_t)page.side;
    }
    picture->page = (uint16_t)(self->pages.count - 1);
    return true;
}

// Spreads coverage into white pixels in place. Blending is not gamma-correct, which thins the
// strokes of light text, so partial coverage is raised a little.
static void whiten(uint8_t *pixels, size_t count, bool crisp) {
    for (size_t i = count; i-- > 0;) {
        int coverage = pixels[i];
        int alpha = crisp ? (coverage >= 128) * 255 : coverage + coverage * (255 - coverage) / 640;
        uint8_t *pixel = pixels + 4 * i;
        pixel[0] = pixel[1] = pixel[2] = 255;
        pixel[3] = (uint8_t)alpha;
    }
}

static bool make_picture(const text_pen *pen, text_letter letter, float phase,
                         text_picture *picture) {
    text_system *self = pen->system;
    text_outlines *outlines = self->faces.items[letter.face]->outlines;
    koma_vec2 shift = pen->style.crisp
                          ? koma_text_outlines_snap(outlines, letter.glyph, pen->style.size)
                          : koma_xy(phase, 0);
    koma_area box = koma_text_outlines_box(outlines, letter.glyph, pen->style.size, shift);
    *picture = (text_picture){0};
    if (box.width <= 0 || box.height <= 0) return true;
    if (box.width > MAX_GLYPH_SIDE || box.height > MAX_GLYPH_SIDE) return true;

    if (!self->scratch.memory)
        self->scratch = (koma_arena){koma_alloc(self->allocator, SCRATCH_SIZE, 1), SCRATCH_SIZE, 0};
    size_t count = (size_t)box.width * (size_t)box.height;
    *picture = (text_picture){.width = (uint16_t)box.width,
                              .height = (uint16_t)box.height,
                              .left = (int16_t)box.x,
                              .top = (int16_t)box.y};
    if (!self->scratch.memory || !koma_array_reserve(self->allocator, &self->pixels, 4 * count) ||
        !place(self, picture))
        return false;
    koma_text_outlines_fill(outlines, self->scratch, letter.glyph, pen->style.size, shift, box,
                            self->pixels.items);
    whiten(self->pixels.items, count, pen->style.crisp);
    return koma_texture_update(self->k, self->pages.items[picture->page].texture,
                               (koma_area){picture->x, picture->y, box.width, box.height},
                               self->pixels.items);
}

void koma_text_atlas_draw(const text_pen *pen, text_letter letter, koma_vec2 at, koma_color color) {
    text_system *self = pen->system;
    const koma_font_style *style = &pen->style;
    float phases = style->crisp || style->size > MAX_PHASED_SIZE ? 1 : PHASES;
    float exact = floorf(at.x * phases + 0.5f) / phases, x = floorf(exact);
    if (!isfinite(exact)) return;

    uint64_t key = (uint64_t)letter.face << 48 | (uint64_t)letter.glyph << 32 |
                   (uint64_t)(style->size * 4) << 8 | (uint64_t)((exact - x) * PHASES) << 1 |
                   style->crisp;
    const text_entry *known = koma_text_table_find(&self->pictures, key);
    text_picture picture;
    if (known) {
        picture = known->picture;
    } else {
        if (!make_picture(pen, letter, exact - x, &picture)) return;
        koma_text_table_add(self->allocator, &self->pictures,
                            (text_entry){key, .picture = picture});
    }
    if (!picture.width) return;
    koma_draw_sprite(self->k, self->pages.items[picture.page].texture,
                     koma_xy(x + picture.left, at.y + picture.top),
                     &(koma_sprite_style){
                         .source = {picture.x, picture.y, picture.width, picture.height},
                         .tint = color,
                         .fade = style->fade,
                     });
}

void koma_text_atlas_free(text_system *self) {
    for (size_t i = 0; i < self->pages.count; i++)
        koma_texture_free(self->k, self->pages.items[i].texture);
    self->pages.count = self->page_pixels = 0;
    koma_text_table_free(self->allocator, &self->pictures);
}
