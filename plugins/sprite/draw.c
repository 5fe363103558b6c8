// Draws a trimmed piece of an atlas just where the full frame would have put its pixels.
#include "loaded.h"

// Where a span starts once it is mirrored about `axis`.
static float span_start(int start, int length, float axis, bool mirrored) {
    return mirrored ? 2 * axis - (float)(start + length) : (float)start;
}

void koma_draw_frame(koma_engine *k, koma_sprite sprite, int frame, koma_vec2 at,
                     const koma_sprite_style *style) {
    const loaded_sprite *loaded = koma_sprite_enter(k, sprite, KOMA_DRAW | KOMA_HOST, __func__);
    if (!loaded) return;
    if (!loaded->atlas.pieces) {
        koma_misuse(k, "%s: the draw plugin was off when %s was loaded", __func__, loaded->name);
        return;
    }
    if (frame < 0 || frame >= loaded->sheet.frame_count) {
        koma_misuse(k, "%s: %s has no frame %d", __func__, loaded->name, frame);
        return;
    }
    const koma_sheet_frame *full = &loaded->sheet.frames[frame];
    const atlas_piece *piece = &loaded->atlas.pieces[frame];
    koma_sprite_style placed = style ? *style : (koma_sprite_style){0};
    koma_area part = piece->visible;
    if (placed.source.width || placed.source.height)
        part = koma_area_intersect(part, placed.source);
    if (!part.width) return;

    koma_vec2 middle = koma_xy((float)full->width / 2, (float)full->height / 2);
    koma_vec2 pivot = placed.centered ? middle : koma_xy(full->pivot_x, full->pivot_y);
    koma_vec2 axis = full->has_pivot ? pivot : middle;
    placed.origin.x += pivot.x - span_start(part.x, part.width, axis.x, placed.flip_x);
    placed.origin.y += pivot.y - span_start(part.y, part.height, axis.y, placed.flip_y);
    placed.centered = false;
    placed.source = (koma_area){piece->x + part.x - piece->visible.x,
                                piece->y + part.y - piece->visible.y, part.width, part.height};
    koma_draw_sprite(k, loaded->atlas.pages.items[piece->page], at, &placed);
}
