// Panels, buttons, toggles and sliders.
#include "internal.h"

static const float icon_width = 16, icon_gap = 5;

void koma_ui_focus_ring(koma_ui *ui, koma_rect rect, koma_ui_touch touch) {
    if (touch.focused)
        koma_ui_outline(ui, koma_rect_inset(rect, -1, -1), ui->theme.radius + 1, ui->theme.accent);
}

koma_rect koma_ui_panel(koma_ui *ui, koma_rect rect) {
    koma_ui_area(ui, rect, &(koma_ui_item){.name = "panel", .scrolls = true, .disabled = true});
    koma_ui_fill(ui, rect, ui->theme.radius + 2, ui->theme.panel);
    return koma_rect_inset(rect, ui->theme.padding, ui->theme.padding);
}

// The area of something that a click, its key, or Enter or Space while it has the focus, presses.
static koma_ui_touch pressable(koma_ui *ui, koma_rect rect, const koma_ui_item *item) {
    koma_ui_item area = *item;
    area.focusable = true;
    koma_ui_touch touch = koma_ui_area(ui, rect, &area);
    if (touch.focused && koma_ui_focused_key(ui, ui->focus, "Enter,Space")) touch.clicked = true;
    if (item->key && !item->disabled && koma_ui_shortcut(ui, item->key)) touch.clicked = true;
    return touch;
}

static float content_width(koma_ui *ui, const koma_ui_item *item) {
    float width = item->label ? koma_ui_text_size(ui, NULL, item->label).x : 0;
    return width + (item->icon ? icon_width : 0) + (item->icon && item->label ? icon_gap : 0);
}

float koma_ui_button_width(koma_ui *ui, const koma_ui_item *item) {
    return item->label ? content_width(ui, item) + 2 * ui->theme.padding + 4
                       : ui->theme.row_height + 2;
}

static void paint_content(koma_ui *ui, koma_rect rect, const koma_ui_item *item, koma_color icon,
                          koma_color label) {
    if (item->icon) {
        koma_ui_icon(ui, koma_cut_left(&rect, icon_width), item->icon, icon);
        koma_cut_left(&rect, icon_gap);
    }
    if (item->label) koma_ui_text(ui, rect, &(koma_font_style){.color = label}, "%s", item->label);
}

static void paint_button(koma_ui *ui, koma_rect rect, const koma_ui_item *item,
                         koma_ui_touch touch) {
    const koma_ui_theme *theme = &ui->theme;
    koma_color face = touch.hovered && !touch.held ? theme->control_hover : theme->control;
    koma_color ink = theme->text;
    if (item->disabled) {
        face = koma_ui_faded(face, item->flat ? 0 : 0.5f);
        ink = theme->text_faint;
    } else if (item->primary) {
        face = koma_ui_faded(theme->accent, touch.hovered && !touch.held ? 1 : 0.88f);
        ink = theme->on_accent;
    } else if (item->on) {
        face = koma_ui_faded(theme->accent, touch.hovered ? 0.3f : 0.2f);
        ink = theme->accent;
    } else if (item->flat && !touch.hovered) {
        face.a = 0;
        ink = theme->text_dim;
    }
    koma_ui_fill(ui, rect, theme->radius, face);
    float margin = koma_max(floorf((rect.w - content_width(ui, item)) / 2), 2);
    paint_content(ui, koma_rect_inset(rect, margin, 0), item, ink, ink);
    koma_ui_focus_ring(ui, rect, touch);
}

bool koma_ui_button(koma_ui *ui, koma_rect rect, const koma_ui_item *item) {
    koma_ui_touch touch = pressable(ui, rect, item);
    if (koma_ui_painting(ui)) paint_button(ui, rect, item, touch);
    return touch.clicked;
}

koma_ui_touch koma_ui_entry(koma_ui *ui, koma_rect rect, const koma_ui_item *item) {
    const koma_ui_theme *theme = &ui->theme;
    koma_ui_touch touch = koma_ui_area(ui, rect, item);
    if (item->on || touch.hovered)
        koma_ui_fill(ui, rect, theme->radius,
                     item->on ? koma_ui_faded(theme->accent, 0.24f) : theme->control);
    paint_content(ui, koma_rect_inset(rect, theme->padding - 2, 0), item,
                  item->on ? theme->accent : theme->text_dim,
                  item->disabled ? theme->text_faint : theme->text);
    koma_ui_focus_ring(ui, rect, touch);
    return touch;
}

bool koma_ui_toggle(koma_ui *ui, koma_rect rect, const koma_ui_item *item, bool *value) {
    const koma_ui_theme *theme = &ui->theme;
    koma_ui_touch touch = pressable(ui, rect, item);
    if (touch.clicked) *value = !*value;
    koma_rect box = koma_rect_around(koma_rect_center(koma_cut_left(&rect, 16)), koma_xy(16, 16));
    koma_color lit = item->disabled ? theme->text_faint : theme->accent;
    koma_ui_fill(ui, box, theme->radius, *value ? lit : theme->well);
    if (*value)
        koma_ui_icon(ui, box, "5 9 7 11 12 6", theme->on_accent);
    else
        koma_ui_outline(ui, box, theme->radius,
                        touch.hovered ? theme->text_dim : theme->text_faint);
    koma_ui_focus_ring(ui, koma_rect_inset(box, -1, -1), touch);
    koma_cut_left(&rect, theme->padding - 1);
    koma_color ink = item->disabled ? theme->text_faint : theme->text;
    paint_content(ui, rect, item, ink, ink);
    return touch.clicked;
}

bool koma_ui_segments(koma_ui *ui, koma_rect rect, const koma_ui_item *item,
                      const char *const *labels, int *chosen) {
    int count = 0, before = *chosen;
    while (labels[count]) count++;
    koma_ui_fill(ui, rect, ui->theme.radius + 1, ui->theme.well);
    rect = koma_rect_inset(rect, 2, 2);
    koma_ui_scope(ui, koma_name_key(ui_name(item)));
    for (int i = 0; i < count; i++) {
        koma_ui_item segment = {labels[i], .tip = item->tip, .on = i == before, .flat = true,
                                .disabled = item->disabled};
        if (koma_ui_button(ui, koma_cut_left(&rect, rect.w / (float)(count - i)), &segment))
            *chosen = i;
    }
    koma_ui_end(ui);
    return *chosen != before;
}

bool koma_ui_slider(koma_ui *ui, koma_rect rect, const koma_ui_item *item,
                    const koma_ui_range *range, double *value) {
    const koma_ui_theme *theme = &ui->theme;
    koma_ui_item area = *item;
    area.focusable = true;
    koma_ui_touch touch = koma_ui_area(ui, rect, &area);
    double before = *value, span = range->max - range->min;
    if ((touch.pressed || touch.moved) && rect.w > 0)
        *value = koma_ui_stepped(range, range->min + span * (touch.at.x - rect.x) / rect.w, 0);
    if (touch.focused && koma_ui_focused_key(ui, ui->focus, "Left,Shift+Left"))
        *value = koma_ui_stepped(range, *value, touch.modifiers & KOMA_SHIFT ? -10 : -1);
    if (touch.focused && koma_ui_focused_key(ui, ui->focus, "Right,Shift+Right"))
        *value = koma_ui_stepped(range, *value, touch.modifiers & KOMA_SHIFT ? 10 : 1);

    koma_rect filled = rect;
    filled.w *= span > 0 ? koma_clamp((float)((*value - range->min) / span), 0, 1) : 0;
    koma_ui_fill(ui, rect, theme->radius, theme->well);
    koma_ui_fill(ui, filled, theme->radius,
                 koma_ui_faded(theme->accent, touch.hovered ? 0.45f : 0.32f));
    koma_ui_paint_number(ui, rect, item, range, *value);
    koma_ui_focus_ring(ui, rect, touch);
    return *value != before;
}
