// Who gets an event: areas for the mouse, the focus and shortcuts for the keyboard.
#include "internal.h"

#include <stdio.h>
#include <string.h>

static const float drag_threshold = 3;

static bool is_in_front(const koma_ui *ui) {
    return ui->levels[ui->depth < MAX_DEPTH ? ui->depth : MAX_DEPTH].layer >= ui->known.front_layer;
}

static bool is_under_mouse(koma_ui *ui, koma_rect rect) {
    return is_in_front(ui) && koma_rect_contains(rect, ui->mouse) &&
           koma_rect_contains(ui_top(ui)->clip, ui->mouse);
}

const koma_event *koma_ui_event(const koma_ui *ui) {
    return ui->run == RUN_EVENT && !ui->event->consumed && is_in_front(ui) ? ui->event : NULL;
}

const koma_event *koma_ui_focused_event(const koma_ui *ui, uint32_t id) {
    bool is_due = ui->run == RUN_FOCUSED && ui->focus == id && !ui->event->consumed;
    return is_due && is_in_front(ui) ? ui->event : NULL;
}

void koma_ui_consume(koma_ui *ui) {
    if (ui->event) ui->event->consumed = true;
}

uint32_t koma_ui_gesture(const koma_ui *ui) { return ui->gesture; }

bool koma_ui_busy(const koma_ui *ui) { return ui->line.id || ui->known.front_layer > LAYER_BASE; }

static bool chord_matches(const koma_event *event, const char *chord) {
    unsigned held = event->modifiers, wanted = 0;
    if (held & KOMA_SUPER) held = (held & ~(unsigned)KOMA_SUPER) | KOMA_CTRL;
    koma_key pressed = event->key == KOMA_KEY_KEYPAD_ENTER ? KOMA_KEY_ENTER : event->key;
    if (event->symbol >= 'a' && event->symbol <= 'z')
        pressed = (koma_key)(KOMA_KEY_A + (event->symbol - 'a'));
    else if (event->symbol && event->symbol < 0x80 && pressed <= KOMA_KEY_Z)
        return false;

    char part[32];
    while (koma_names_next(&chord, '+', part, sizeof part) && chord)
        wanted |= strcmp(part, "shift") == 0 ? KOMA_SHIFT
                  : strcmp(part, "alt") == 0 ? KOMA_ALT
                                             : KOMA_CTRL;
    return held == wanted && pressed && koma_key_from_name(part, NULL) == pressed;
}

bool koma_ui_keys_match(const koma_event *event, const char *keys) {
    if (!event || event->type != KOMA_EVENT_KEY || !event->down) return false;
    char chord[64];
    while (koma_names_next(&keys, ',', chord, sizeof chord))
        if (chord_matches(event, chord)) return true;
    return false;
}

bool koma_ui_shortcut(koma_ui *ui, const char *keys) {
    bool pressed = koma_ui_keys_match(koma_ui_event(ui), keys);
    if (pressed) koma_ui_consume(ui);
    return pressed;
}

bool koma_ui_focused_key(koma_ui *ui, uint32_t id, const char *keys) {
    bool pressed = koma_ui_keys_match(koma_ui_focused_event(ui, id), keys);
    if (pressed) koma_ui_consume(ui);
    return pressed;
}

void koma_ui_focus_on(koma_ui *ui, uint32_t id) {
    if (ui->focus != id) ui->focus_moved = true;
    ui->focus = id;
}

void koma_ui_focus(koma_ui *ui, const char *name) {
    koma_ui_focus_on(ui, name ? koma_ui_id(ui, name) : 0);
}

static void note_stop(koma_ui *ui, uint32_t id) {
    ui_findings *found = &ui->finding;
    if (!found->first_stop) found->first_stop = id;
    if (id == ui->focus) found->stop_before = found->last_stop;
    if (ui->focus && found->last_stop == ui->focus) found->stop_after = id;
    found->last_stop = id;
}

static void reveal(koma_ui *ui, koma_rect rect) {
    const ui_level *level = ui_top(ui);
    ui->tabbed = false;
    if (level->scroll)
        koma_ui_scroll_reveal(level->scroll, level->clip.h,
                              level->scroll->offset + rect.y - level->clip.y - 2, rect.h + 4);
}

static void note(koma_ui *ui, uint32_t id, koma_rect rect, const koma_ui_item *item) {
    ui_findings *found = &ui->finding;
    int layer = ui_top(ui)->layer;
    if (is_under_mouse(ui, rect) && layer >= found->hot_layer) {
        found->hot = id;
        found->hot_layer = layer;
        if (item->scrolls) found->scroller = id;
    }
    if (id == (ui->active.id ? ui->active.id : ui->known.hot)) {
        if (!item->disabled) found->cursor = item->cursor;
        if (ui->run == RUN_PAINT && item->tip) {
            const char *key = item->key ? item->key : "";
            snprintf(ui->tip.text, sizeof ui->tip.text, "%s", item->tip);
            snprintf(ui->tip.key, sizeof ui->tip.key, "%.*s", (int)strcspn(key, ","), key);
        }
    }
    if (ui->search.name && is_in_front(ui) && strcmp(ui->search.name, ui_name(item)) == 0) {
        ui->search.rect = rect;
        ui->search.found = true;
    }
    if (item->disabled) return;
    if (id == ui->active.id) found->has_active = true;
    if (id == ui->focus && (layer >= LAYER_MODAL || !ui->known.has_modal)) found->has_focus = true;
    if (id == ui->focus && ui->tabbed) reveal(ui, rect);
    if (item->focusable && is_in_front(ui)) note_stop(ui, id);
}

static void press(koma_ui *ui, uint32_t id, const koma_event *event, koma_ui_touch *touch) {
    if (event->button == KOMA_MOUSE_RIGHT) {
        touch->right_clicked = true;
    } else if (event->button <= KOMA_MOUSE_MIDDLE) {
        touch->pressed = true;
        touch->double_clicked = event->button == KOMA_MOUSE_LEFT && event->clicks == 2;
        ui->active.id = id;
        ui->active.button = event->button;
        ui->active.from = ui->active.last = ui->mouse;
        ui->active.dragging = false;
        ui->finding.has_active = true;
    }
}

static void follow(koma_ui *ui, const koma_event *event, koma_ui_touch *touch) {
    if (event->type == KOMA_EVENT_MOUSE_MOVE) {
        koma_vec2 delta = koma_vec2_sub(ui->mouse, ui->active.last);
        if (koma_vec2_length(delta) >= drag_threshold) ui->active.dragging = true;
        if (!ui->active.dragging) return;
        touch->moved = true;
        touch->delta = delta;
        ui->active.last = ui->mouse;
    } else if (event->type == KOMA_EVENT_MOUSE_BUTTON && !event->down &&
               event->button == ui->active.button) {
        touch->released = true;
        touch->clicked = touch->hovered && event->button == KOMA_MOUSE_LEFT && !ui->cargo.kind;
    }
}

koma_ui_touch koma_ui_area(koma_ui *ui, koma_rect rect, const koma_ui_item *item) {
    uint32_t id = koma_ui_id(ui, ui_name(item));
    note(ui, id, rect, item);
    koma_ui_touch touch = {.at = ui->mouse, .from = ui->mouse, .modifiers = ui->modifiers};
    if (item->disabled) return touch;
    touch.hovered = ui->known.hot == id && (!ui->active.id || ui->active.id == id);
    touch.focused = ui->focus == id;

    const koma_event *event = koma_ui_event(ui);
    if (event && ui->active.id == id)
        follow(ui, event, &touch);
    else if (event && event->type == KOMA_EVENT_MOUSE_BUTTON && event->down && touch.hovered)
        press(ui, id, event, &touch);
    if (event && event->type == KOMA_EVENT_WHEEL && ui->known.scroller == id)
        touch.scroll = event->scroll;
    if (ui->active.id == id) {
        touch.held = !touch.released;
        touch.dragging = ui->active.dragging;
        touch.button = ui->active.button;
        touch.from = ui->active.from;
    }
    return touch;
}

void koma_ui_drag(koma_ui *ui, const char *kind, int value, const char *label) {
    ui->cargo.kind = koma_name_key(kind);
    ui->cargo.value = value;
    snprintf(ui->cargo.label, sizeof ui->cargo.label, "%s", label);
}

koma_ui_cargo koma_ui_drop(koma_ui *ui, koma_rect rect, const char *kind) {
    if (!ui->cargo.kind || ui->cargo.kind != koma_name_key(kind)) return (koma_ui_cargo){0};
    koma_ui_cargo cargo = {true, is_under_mouse(ui, rect), false, ui->cargo.value, ui->mouse};
    const koma_event *event = koma_ui_event(ui);
    cargo.dropped = cargo.over && event && event->type == KOMA_EVENT_MOUSE_BUTTON && !event->down &&
                    event->button == ui->active.button;
    return cargo;
}
