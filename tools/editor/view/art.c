// Small pieces that several views draw.
#include "editor.h"

koma_color kind_color(const koma_anim_clip *clip) {
    return clip->active ? COLOR_ACTIVE : COLOR_PASSIVE;
}

koma_color box_color(int kind) {
    return koma_rgb(kind == KOMA_BOX_HIT ? 0xff4d5e : kind == KOMA_BOX_HURT ? 0x4cc9f0 : 0xffd166);
}

koma_font_style small_text(koma_color color, koma_align align) {
    return (koma_font_style){.size = 11, .color = color, .align = align};
}

koma_rect rect_union(koma_rect a, koma_rect b) {
    if (a.w <= 0 || b.w <= 0) return a.w > 0 ? a : b;
    float left = koma_min(a.x, b.x), top = koma_min(a.y, b.y);
    return koma_xywh(left, top, koma_max(a.x + a.w, b.x + b.w) - left,
                     koma_max(a.y + a.h, b.y + b.h) - top);
}

void art_draw(const editor *e, koma_sprite sprite, int image, koma_vec2 pivot, koma_vec2 at,
              koma_sprite_style style) {
    if (!koma_ui_painting(e->ui)) return;
    const koma_sheet *sheet = koma_sprite_sheet(e->k, sprite);
    if (image >= sheet->frame_count) return;
    const koma_sheet_frame *art = &sheet->frames[image];
    style.origin = koma_xy(pivot.x - art->pivot_x, pivot.y - art->pivot_y);
    koma_draw_frame(e->k, sprite, image, koma_vec2_scale(at, koma_ui_scale(e->ui)), &style);
}

koma_rect tag_draw(editor *e, koma_vec2 at, koma_color color, const char *text) {
    koma_font_style style = small_text(color, KOMA_ALIGN_CENTER);
    koma_rect rect =
        koma_rect_around(at, koma_xy(koma_ui_text_size(e->ui, &style, text).x + 14, 18));
    koma_ui_fill(e->ui, rect, 9, COLOR_TAG);
    koma_ui_text(e->ui, rect, &style, "%s", text);
    return rect;
}

void dot_draw(const editor *e, koma_vec2 at, float radius, koma_color color) {
    koma_ui_fill(e->ui, koma_rect_around(at, koma_xy(2 * radius, 2 * radius)), radius, color);
}

bool bar_button(editor *e, koma_rect *bar, bool from_right, koma_ui_item item) {
    koma_rect (*cut)(koma_rect *, float) = from_right ? koma_cut_right : koma_cut_left;
    item.flat = !item.primary;
    koma_rect rect = cut(bar, koma_ui_button_width(e->ui, &item));
    cut(bar, 2);
    return koma_ui_button(e->ui, rect, &item);
}
