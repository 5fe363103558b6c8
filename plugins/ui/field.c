// The widgets that are typed in: text fields and numbers. They share the one line being edited.
#include "internal.h"

#include <koma/setting.h>

#include <stdio.h>
#include <string.h>

static const float margin = 7, points_per_step = 3;

typedef struct {
    koma_rect rect;
    uint32_t id;
    koma_ui_touch touch;
    koma_font_style style; // in pixels
    bool live;
} field;

static field field_at(koma_ui *ui, koma_rect rect, koma_ui_item item, koma_font_family family) {
    item.focusable = true;
    field self = {rect, koma_ui_id(ui, ui_name(&item)), koma_ui_area(ui, rect, &item),
                  koma_ui_pixel_style(ui, &(koma_font_style){.family = family}), false};
    koma_color edge = self.touch.hovered ? ui->theme.text_faint : ui->theme.border;
    koma_ui_fill(ui, rect, ui->theme.radius, ui->theme.well);
    koma_ui_outline(ui, rect, ui->theme.radius, self.touch.focused ? ui->theme.accent : edge);
    return self;
}

static float width_of(koma_ui *ui, const field *self, const char *text, size_t length) {
    return koma_text_width(ui->k, &self->style, text, length);
}

static void paint_line(koma_ui *ui, const field *self, koma_rect box) {
    const ui_line *line = &ui->line;
    koma_font_style style = self->style;
    style.line_height = box.h;
    koma_rect caret = line->caret_pixels;
    float left = box.x - line->scroll, before = width_of(ui, self, line->text, line->caret);
    float anchor = width_of(ui, self, line->text, line->anchor);
    float composed = width_of(ui, self, line->composing, strlen(line->composing));

    koma_ui_clip(ui, koma_rect_inset(self->rect, 2, 0));
    koma_draw_rect(
        ui->k, koma_xywh(left + koma_min(before, anchor), caret.y, fabsf(before - anchor), caret.h),
        koma_ui_faded(ui->theme.accent, 0.4f));
    if (composed > 0) {
        koma_text_draw_span(ui->k, koma_xy(left, box.y), &style, line->text, line->caret);
        koma_text_draw(ui->k, koma_xy(left + before, box.y), &style, "%s%s", line->composing,
                       line->text + line->caret);
        koma_draw_rect(ui->k, koma_xywh(left + before, caret.y + caret.h, composed, caret.w),
                       ui->theme.accent);
    } else {
        koma_text_draw_span(ui->k, koma_xy(left, box.y), &style, line->text, line->length);
    }
    koma_draw_rect(ui->k, caret, ui->theme.text);
    koma_ui_end(ui);
}

// Follows the mouse, keeps the caret in view, and paints.
static void show_line(koma_ui *ui, const field *self) {
    ui_line *line = &ui->line;
    koma_rect box = koma_ui_to_pixels(ui, koma_rect_inset(self->rect, margin, 0));
    if (self->touch.pressed || self->touch.moved) {
        float x = self->touch.at.x * ui->scale - box.x + line->scroll;
        line->caret = koma_text_offset_at(ui->k, &self->style, line->text, line->length, x);
        if (self->touch.pressed && !(self->touch.modifiers & KOMA_SHIFT))
            line->anchor = line->caret;
        if (self->touch.double_clicked) koma_ui_line_select_word(line);
        line->typing = false;
    }
    float caret = width_of(ui, self, line->text, line->caret) +
                  width_of(ui, self, line->composing, line->composing_caret);
    float spare = width_of(ui, self, line->text, line->length) - box.w;
    line->scroll = koma_clamp(koma_min(line->scroll, koma_max(spare, 0)), caret - box.w, caret);
    float height = roundf(self->style.size * 1.2f);
    line->caret_pixels = koma_xywh(roundf(box.x + caret - line->scroll),
                                   box.y + roundf((box.h - height) / 2), roundf(ui->scale), height);
    if (koma_ui_painting(ui)) paint_line(ui, self, box);
}

// Edits while the field has the focus, starting from `text`. True when the line is to be taken.
static bool edit(koma_ui *ui, const field *self, const char *text, size_t size) {
    ui_line *line = &ui->line;
    bool focused = ui->focus == self->id, is_ours = line->id == self->id;
    if (focused && (!line->id || (is_ours && self->live && strcmp(line->text, text) != 0)))
        koma_ui_line_begin(line, self->id, text, size, self->live);
    if (line->id != self->id) return false;

    const koma_event *event = koma_ui_focused_event(ui, self->id);
    bool used = event && koma_ui_line_handle(ui->k, line, event);
    if (used) koma_ui_consume(ui);
    bool cancelled = !self->live && koma_ui_focused_key(ui, self->id, "Escape");
    if (cancelled || (!self->live && koma_ui_focused_key(ui, self->id, "Enter")))
        koma_ui_focus_on(ui, 0);
    if (ui->focus != self->id) {
        line->id = 0;
        return !cancelled && !self->live;
    }
    ui->finding.has_line = true;
    show_line(ui, self);
    return used && self->live;
}

static bool text_field(koma_ui *ui, koma_rect rect, koma_ui_item item, koma_font_family family,
                       bool live, char *text, size_t size) {
    item.cursor = KOMA_CURSOR_TEXT;
    field self = field_at(ui, rect, item, family);
    self.live = live;
    if (self.touch.pressed) koma_ui_focus_on(ui, self.id);
    bool changed = edit(ui, &self, text, size) && strcmp(text, ui->line.text) != 0;
    if (changed) snprintf(text, size, "%s", ui->line.text);

    bool editing = ui->line.id == self.id;
    bool empty = editing ? !ui->line.length && !ui->line.composing[0] : !*text;
    koma_font_style style = {.family = family};
    if (empty || item.disabled) style.color = ui->theme.text_faint;
    if (empty ? item.label != NULL : !editing)
        koma_ui_text(ui, koma_rect_inset(rect, margin, 0), &style, "%s", empty ? item.label : text);
    return changed;
}

bool koma_ui_field(koma_ui *ui, koma_rect rect, const koma_ui_item *item, char *text, size_t size) {
    return text_field(ui, rect, *item, KOMA_FAMILY_SANS, false, text, size);
}

bool koma_ui_live_field(koma_ui *ui, koma_rect rect, const koma_ui_item *item,
                        koma_font_family family, char *text, size_t size) {
    return text_field(ui, rect, *item, family, true, text, size);
}

static double thousandths(double value) { return round(value * 1000) / 1000 + 0.0; }

static const char *format_number(double value, char *text, size_t size) {
    value = thousandths(value);
    return koma_setting_format(&(koma_setting){.number = &value}, text, size);
}

double koma_ui_stepped(const koma_ui_range *range, double value, double steps) {
    double step = range->step > 0 ? range->step : 1;
    value = round(round(value / step + steps) * step * 1e6) / 1e6;
    return fmin(fmax(value, range->min), range->max) + 0.0;
}

// With an input method on, digits and signs arrive in their full-width forms.
static bool parse_number(const ui_line *line, const koma_ui_range *range, double *value) {
    char text[64] = "";
    size_t used = 0;
    for (size_t at = 0; at < line->length && used + 1 < sizeof text;) {
        uint32_t character = koma_utf8_next(line->text, line->length, &at);
        if (character >= 0xff01 && character <= 0xff5e) character -= 0xff01 - '!';
        if (character == 0x2212 || character == 0x30fc) character = '-';
        if (character == 0x3002) character = '.';
        if (character != ' ') text[used++] = (char)(character < 0x80 ? character : '?');
    }
    size_t unit = range->unit ? strlen(range->unit) : 0;
    if (unit && used > unit && strcmp(text + used - unit, range->unit) == 0)
        text[used - unit] = '\0';
    double typed = 0;
    if (!koma_setting_parse(&(koma_setting){"number", .number = &typed}, text, NULL)) return false;
    *value = fmin(fmax(range->whole ? round(typed) : typed, range->min), range->max);
    return true;
}

void koma_ui_paint_number(koma_ui *ui, koma_rect rect, const koma_ui_item *item,
                          const koma_ui_range *range, double value) {
    if (!koma_ui_painting(ui)) return;
    const koma_ui_theme *theme = &ui->theme;
    koma_font_style style = {.color = theme->text_faint, .align = KOMA_ALIGN_RIGHT};
    rect = koma_rect_inset(rect, margin, 0);
    if (range->unit) {
        float width = koma_ui_text_size(ui, NULL, range->unit).x;
        koma_ui_text(ui, koma_cut_right(&rect, width), &style, "%s", range->unit);
        koma_cut_right(&rect, 3);
    }
    char text[32];
    float width = koma_ui_text_size(ui, NULL, format_number(value, text, sizeof text)).x;
    if (!item->disabled) style.color = theme->text;
    koma_ui_text(ui, koma_cut_right(&rect, width), &style, "%s", text);
    if (item->label)
        koma_ui_text(ui, rect, &(koma_font_style){.color = theme->text_dim}, "%s", item->label);
}

static void drag_number(koma_ui *ui, const field *self, const koma_ui_range *range, double *value) {
    koma_ui_touch touch = self->touch;
    if (touch.pressed) ui->active.value = *value;
    if (touch.moved) {
        double step = (range->step > 0 ? range->step : 1) * (touch.modifiers & KOMA_SHIFT ? 10 : 1);
        double exact = ui->active.value + step * touch.delta.x / points_per_step;
        ui->active.value = fmin(fmax(exact, range->min), range->max);
        *value = koma_ui_stepped(range, ui->active.value, 0);
    }
    if (touch.clicked && !touch.dragging) koma_ui_focus_on(ui, self->id);
}

bool koma_ui_number(koma_ui *ui, koma_rect rect, const koma_ui_item *item,
                    const koma_ui_range *range, double *value) {
    bool typing = ui->line.id == koma_ui_id(ui, ui_name(item));
    koma_ui_item area = *item;
    area.cursor = typing ? KOMA_CURSOR_TEXT : KOMA_CURSOR_RESIZE_X;
    field self = field_at(ui, rect, area, KOMA_FAMILY_SANS);
    double before = *value;
    if (!typing) drag_number(ui, &self, range, value);

    bool up = typing && koma_ui_focused_key(ui, self.id, "Up,Shift+Up");
    if (up || (typing && koma_ui_focused_key(ui, self.id, "Down,Shift+Down"))) {
        parse_number(&ui->line, range, value);
        int steps = self.touch.modifiers & KOMA_SHIFT ? 10 : 1;
        *value = koma_ui_stepped(range, *value, up ? steps : -steps);
        ui->line.id = 0;
    }
    if (typing || ui->focus == self.id) {
        // Text that was not touched leaves the value alone, as it may have more digits than shown.
        char text[32];
        format_number(*value, text, sizeof text);
        if (edit(ui, &self, text, sizeof text) && strcmp(text, ui->line.text) != 0)
            parse_number(&ui->line, range, value);
    }
    if (ui->line.id != self.id) koma_ui_paint_number(ui, rect, item, range, *value);
    return *value != before;
}
