// What floats above the rest: popups, menus, modal boxes, tips and whatever is being dragged.
#include "internal.h"

#include <stdio.h>
#include <string.h>

static const float popup_padding = 4, modal_padding = 16, title_height = 32, tick_width = 24;
static const char tick_icon[] = "4 9 7 12 13 5";

static void paint_card(koma_ui *ui, koma_rect rect, koma_color face) {
    float radius = ui->theme.radius + 2;
    for (int i = 1; i <= 6; i++) {
        koma_rect shadow = koma_rect_inset(rect, (float)-i, (float)-i);
        koma_ui_outline(ui, shadow, radius + (float)i, (koma_color){0, 0, 0, (uint8_t)(70 / i)});
    }
    koma_ui_fill(ui, rect, radius, face);
    koma_ui_outline(ui, rect, radius, ui->theme.control_hover);
}

static koma_rect beside(const koma_ui *ui, koma_rect anchor, koma_vec2 size) {
    koma_rect room = koma_rect_inset(ui->screen, 4, 4);
    koma_rect rect = {anchor.x, anchor.y + anchor.h + 2, koma_min(size.x, room.w),
                      koma_min(size.y, room.h)};
    if (rect.y + rect.h > room.y + room.h) rect.y = anchor.y - 2 - rect.h;
    rect.x = roundf(koma_clamp(rect.x, room.x, room.x + room.w - rect.w));
    rect.y = roundf(koma_clamp(rect.y, room.y, room.y + room.h - rect.h));
    return rect;
}

void koma_ui_popup_open(koma_ui *ui, const char *name, koma_rect anchor) {
    ui->popup.id = koma_ui_id(ui, name);
    ui->popup.anchor = anchor;
    ui->popup.row = -1;
    ui->popup.scroll = (koma_ui_scroll){0};
    ui->finding.has_popup = true;
    // The press that opened it is not also for what is in it.
    koma_ui_consume(ui);
}

void koma_ui_popup_close(koma_ui *ui) { ui->popup.id = 0; }

bool koma_ui_popup_begin(koma_ui *ui, const char *name, koma_vec2 size, koma_rect *inside) {
    if (!ui->popup.id || ui->popup.id != koma_ui_id(ui, name)) return false;
    ui->finding.has_popup = true;
    size = koma_vec2_add(size, koma_xy(2 * popup_padding, 2 * popup_padding));
    koma_rect rect = ui->popup.rect = beside(ui, ui->popup.anchor, size);
    koma_ui_push_layer(ui, LAYER_POPUP, ui->popup.id);
    paint_card(ui, rect, ui->theme.panel);
    *inside = koma_rect_inset(rect, popup_padding, popup_padding);
    return true;
}

// A menu's entries: either items, or labels of which one is ticked.
typedef struct {
    const koma_ui_item *items;
    const char *const *labels;
    int count, ticked;
} menu;

static koma_ui_item entry_of(const menu *self, int index) {
    return self->labels ? (koma_ui_item){self->labels[index], .on = index == self->ticked}
                        : self->items[index];
}

static koma_vec2 menu_size(koma_ui *ui, const menu *self) {
    float width = 0;
    for (int i = 0; i < self->count; i++) {
        koma_ui_item entry = entry_of(self, i);
        float key = entry.key ? koma_ui_text_size(ui, NULL, entry.key).x + tick_width : 0;
        width = koma_max(width, koma_ui_text_size(ui, NULL, entry.label).x + key);
    }
    return koma_xy(koma_max(width + 2 * tick_width, ui->popup.anchor.w - 2 * popup_padding),
                   koma_min((float)self->count, 16) * ui->theme.row_height);
}

static int steer_menu(koma_ui *ui, const menu *self, float view_height) {
    int step = koma_ui_shortcut(ui, "Down") ? 1 : koma_ui_shortcut(ui, "Up") ? -1 : 0;
    int *row = &ui->popup.row;
    for (int tries = 0; step && tries < self->count; tries++) {
        *row = (*row < 0 && step < 0 ? self->count - 1 : *row + step + self->count) % self->count;
        koma_ui_scroll_reveal(&ui->popup.scroll, view_height, (double)*row * ui->theme.row_height,
                              ui->theme.row_height);
        if (!entry_of(self, *row).disabled) break;
    }
    bool may_choose = *row >= 0 && *row < self->count && !entry_of(self, *row).disabled;
    return may_choose && koma_ui_shortcut(ui, "Enter,Space") ? *row : -1;
}

static bool menu_row(koma_ui *ui, koma_rect rect, const koma_ui_item *entry, int index) {
    const koma_ui_theme *theme = &ui->theme;
    koma_ui_scope(ui, (uint32_t)index);
    koma_ui_touch touch = koma_ui_area(ui, rect, entry);
    koma_ui_end(ui);
    const koma_event *event = koma_ui_event(ui);
    if (touch.hovered && event && event->type == KOMA_EVENT_MOUSE_MOVE) ui->popup.row = index;
    if (entry->divided) koma_ui_fill(ui, koma_xywh(rect.x, rect.y, rect.w, 1), 0, theme->border);
    if (ui->popup.row == index)
        koma_ui_fill(ui, rect, theme->radius, koma_ui_faded(theme->accent, 0.24f));
    koma_color ink = entry->disabled ? theme->text_faint : theme->text;
    koma_ui_icon(ui, koma_cut_left(&rect, tick_width), entry->on ? tick_icon : entry->icon,
                 entry->on ? theme->accent : koma_ui_faded(ink, 0.75f));
    koma_cut_right(&rect, theme->padding);
    koma_ui_text(ui, rect, &(koma_font_style){.color = ink}, "%s", entry->label);
    if (entry->key)
        koma_ui_text(ui, rect,
                     &(koma_font_style){.color = theme->text_faint, .align = KOMA_ALIGN_RIGHT},
                     "%.*s", (int)strcspn(entry->key, ","), entry->key);
    return touch.clicked;
}

static int run_menu(koma_ui *ui, const char *name, const menu *self) {
    koma_rect inside;
    if (!ui->popup.id || ui->popup.id != koma_ui_id(ui, name)) return -1;
    if (!koma_ui_popup_begin(ui, name, menu_size(ui, self), &inside)) return -1;
    int chosen = steer_menu(ui, self, inside.h);
    koma_ui_rows rows = koma_ui_list_begin(ui, inside, "entries", &ui->popup.scroll,
                                           (size_t)self->count, ui->theme.row_height);
    for (int i = (int)rows.first; i < (int)rows.end; i++) {
        koma_ui_item entry = entry_of(self, i);
        if (menu_row(ui, koma_cut_top(&rows.rect, ui->theme.row_height), &entry, i)) chosen = i;
    }
    koma_ui_end(ui);
    koma_ui_end(ui);
    if (chosen >= 0) koma_ui_popup_close(ui);
    return chosen;
}

int koma_ui_menu(koma_ui *ui, const char *name, const koma_ui_item *entries, int count) {
    return entries ? run_menu(ui, name, &(menu){.items = entries, .count = count}) : -1;
}

bool koma_ui_choice(koma_ui *ui, koma_rect rect, const koma_ui_item *item,
                    const char *const *labels, int *chosen) {
    menu entries = {.labels = labels, .ticked = *chosen};
    while (labels[entries.count]) entries.count++;
    koma_ui_item face = {.name = ui_name(item), .tip = item->tip, .disabled = item->disabled};
    if (koma_ui_button(ui, rect, &face)) {
        koma_ui_popup_open(ui, face.name, rect);
        ui->popup.row = *chosen;
        ui->popup.scroll.offset = (*chosen - 7) * (double)ui->theme.row_height;
    }
    koma_ui_icon(ui, koma_cut_right(&rect, tick_width - 2), "5 7 8 10 11 7", ui->theme.text_dim);
    koma_cut_left(&rect, ui->theme.padding);
    bool is_known = *chosen >= 0 && *chosen < entries.count;
    koma_color ink = item->disabled || !is_known ? ui->theme.text_faint : ui->theme.text;
    koma_ui_text(ui, rect, &(koma_font_style){.color = ink}, "%s",
                 is_known      ? labels[*chosen]
                 : item->label ? item->label
                               : "");
    int picked = run_menu(ui, face.name, &entries);
    if (picked < 0 || picked == *chosen) return false;
    *chosen = picked;
    return true;
}

koma_rect koma_ui_modal_begin(koma_ui *ui, const char *title, koma_vec2 size) {
    ui->finding.has_modal = true;
    koma_ui_push_layer(ui, LAYER_MODAL, koma_name_key(title));
    koma_ui_fill(ui, ui->screen, 0, koma_rgba(0x08090cb0));
    size = koma_xy(koma_min(size.x + 2 * modal_padding, ui->screen.w),
                   koma_min(size.y + 2 * modal_padding + title_height, ui->screen.h));
    koma_rect rect = {roundf((ui->screen.w - size.x) / 2), roundf((ui->screen.h - size.y) * 0.42f),
                      size.x, size.y};
    paint_card(ui, rect, ui->theme.panel);
    rect = koma_rect_inset(rect, modal_padding, modal_padding);
    koma_rect heading = koma_cut_top(&rect, title_height);
    heading.h -= 10;
    koma_ui_text(ui, heading,
                 &(koma_font_style){.family = KOMA_FAMILY_BOLD, .size = ui->theme.text_size + 2},
                 "%s", title);
    return rect;
}

int koma_ui_prompt(koma_ui *ui, const char *title, const char *message,
                   const char *const *answers) {
    koma_font_style style = {.color = ui->theme.text_dim,
                             .wrap = koma_clamp(ui->screen.w - 2 * modal_padding, 1, 400)};
    float button_height = ui->theme.row_height + 4;
    float height = koma_ui_text_size(ui, &style, message).y + modal_padding + button_height;
    koma_rect rect = koma_ui_modal_begin(ui, title, koma_xy(style.wrap, height));
    koma_rect buttons = koma_cut_bottom(&rect, button_height);
    koma_ui_text(ui, rect, &style, "%s", message);

    int count = 0, given = -1;
    while (answers[count]) count++;
    for (int i = 0; i < count; i++) {
        koma_ui_item answer = {answers[i], .primary = i == 0, .key = i == 0 ? "Enter" : NULL};
        float width = koma_max(koma_ui_button_width(ui, &answer), 76);
        if (koma_ui_button(ui, koma_cut_right(&buttons, width), &answer)) given = i;
        koma_cut_right(&buttons, ui->theme.padding);
    }
    if (koma_ui_shortcut(ui, "Escape")) given = count - 1;
    koma_ui_end(ui);
    return given;
}

static void paint_tag(koma_ui *ui, const char *text, const char *key) {
    koma_font_style style = {.size = ui->theme.text_size - 1, .wrap = 280};
    koma_vec2 size = koma_ui_text_size(ui, &style, text);
    float key_width = *key ? koma_ui_text_size(ui, &style, key).x + 10 : 0;
    koma_rect rect = beside(ui, koma_xywh(ui->mouse.x + 8, ui->mouse.y - 6, 0, 24),
                            koma_xy(size.x + key_width + 16, size.y + 10));
    paint_card(ui, rect, ui->theme.control);
    rect = koma_rect_inset(rect, 8, 5);
    koma_ui_text(ui, rect, &style, "%s", text);
    style.color = ui->theme.text_dim;
    style.align = KOMA_ALIGN_RIGHT;
    koma_ui_text(ui, rect, &style, "%s", key);
}

void koma_ui_paint_floating(koma_ui *ui) {
    bool has_tip = ui->tip.text[0] && !ui->active.id && koma_now_ns(ui->k) >= ui->tip.due_ns;
    if (!has_tip && !ui->cargo.kind) return;
    koma_ui_push(ui, (ui_level){.clip = ui->screen, .layer = LAYER_FLOATING});
    if (ui->cargo.kind)
        paint_tag(ui, ui->cargo.label, "");
    else
        paint_tag(ui, ui->tip.text, ui->tip.key);
    koma_ui_end(ui);
}
