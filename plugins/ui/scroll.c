// Views that scroll. Offsets are doubles, so that the millionth row still lands on a pixel.
#include "internal.h"

static const float bar_width = 10, shortest_thumb = 24, wheel_step = 60;

static void scroll_bar(koma_ui *ui, koma_rect track, koma_ui_scroll *scroll, double height) {
    double range = height - track.h;
    float length = koma_clamp((float)(track.h * track.h / height), shortest_thumb, track.h);
    double per_point = range / koma_max(track.h - length, 1);
    koma_ui_touch touch = koma_ui_area(ui, track, &(koma_ui_item){.name = "scroll bar"});
    koma_rect thumb = {track.x, track.y + (float)(scroll->offset / per_point), track.w, length};
    if (touch.pressed)
        ui->active.value = koma_rect_contains(thumb, touch.at) ? touch.at.y - thumb.y : length / 2;
    if (touch.pressed || touch.moved) {
        scroll->offset = (touch.at.y - ui->active.value - track.y) * per_point;
        scroll->away = scroll->offset < range;
    }
    bool lit = touch.hovered || touch.held;
    koma_ui_fill(ui, koma_rect_inset(thumb, lit ? 2 : 3, 1), 3,
                 lit ? ui->theme.text_faint : ui->theme.control_hover);
}

// Returns the view without its bar.
static koma_rect begin(koma_ui *ui, koma_rect rect, const char *name, koma_ui_scroll *scroll,
                       double height) {
    double range = fmax(height - rect.h, 0);
    if (scroll->follows && !scroll->away) scroll->offset = range;
    koma_ui_touch touch = koma_ui_area(ui, rect, &(koma_ui_item){.name = name, .scrolls = true});
    if (touch.scroll.y != 0) {
        scroll->offset -= touch.scroll.y * wheel_step;
        scroll->away = scroll->offset < range;
    }
    scroll->offset = fmin(fmax(scroll->offset, 0), range);
    if (range > 0 && rect.h > 0) {
        koma_ui_scope(ui, koma_name_key(name));
        scroll_bar(ui, koma_cut_right(&rect, bar_width), scroll, height);
        koma_ui_end(ui);
    }
    scroll->offset = fmin(fmax(scroll->offset, 0), range);
    koma_ui_clip(ui, koma_rect_inset(rect, -2, 0));
    ui_top(ui)->scroll = scroll;
    return rect;
}

koma_rect koma_ui_scroll_begin(koma_ui *ui, koma_rect rect, const char *name,
                               koma_ui_scroll *scroll, float height) {
    rect = begin(ui, rect, name, scroll, height);
    return koma_xywh(rect.x, rect.y - (float)round(scroll->offset), rect.w, height);
}

void koma_ui_scroll_reveal(koma_ui_scroll *scroll, float view_height, double top, float height) {
    scroll->offset = fmin(fmax(scroll->offset, top + height - view_height), top);
    scroll->away = true;
}

koma_ui_rows koma_ui_list_begin(koma_ui *ui, koma_rect rect, const char *name,
                                koma_ui_scroll *scroll, size_t count, float row_height) {
    row_height = koma_max(row_height, 1);
    rect = begin(ui, rect, name, scroll, (double)count * row_height);
    double offset = round(scroll->offset);
    double end = fmin(ceil((offset + rect.h) / row_height), (double)count);
    double first = fmin(floor(offset / row_height), end);
    rect.y += (float)(first * row_height - offset);
    rect.h = (float)((end - first) * row_height);
    return (koma_ui_rows){(size_t)first, (size_t)end, rect};
}
