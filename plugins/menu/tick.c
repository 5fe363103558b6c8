// The simulation's side: moving the cursor, and working the row that it is on.
#include "internal.h"

enum { REPEAT_AFTER_MS = 400, REPEAT_EVERY_MS = 100, LISTEN_MS = 5000 };

static uint8_t *cursor_of(koma_engine *k, const menu_record *menu) {
    return &menu->host->state->cursors[koma_scene_depth(k) - 1];
}

// A cursor on a row that is left out counts as on the next one.
menu_rows koma_menu_rows(koma_engine *k, const menu_record *menu) {
    menu_rows rows = {.count = 0};
    size_t cursor = *cursor_of(k, menu);
    for (size_t i = 0; i < menu->count; i++) {
        const koma_menu_item *item = &menu->items[i];
        if (item->shown && !item->shown(k, menu->desc.user)) continue;
        rows.items[rows.count++] = item;
        rows.selected += i < cursor;
    }
    if (rows.count && rows.selected == rows.count) rows.selected--;
    return rows;
}

koma_rect koma_menu_row_rect(const menu_record *menu, size_t row) {
    koma_rect rect = menu->desc.first_row;
    rect.y += (float)row * rect.h;
    return rect;
}

koma_rect koma_menu_value_rect(koma_rect row) {
    float width = floorf(row.w * 0.4f), margin = floorf(row.h / 2);
    return koma_xywh(row.x + row.w - margin - width, row.y, width, row.h);
}

static void announce(koma_engine *k, koma_menu_event event) {
    koma_cue(k, KOMA_CUE_SHOW, KOMA_MENU_CUE, &(uint8_t){(uint8_t)event}, 1);
}

void koma_menu_enter(koma_engine *k, void *user) {
    const menu_record *menu = user;
    menu_state *state = menu->host->state;
    *cursor_of(k, menu) = 0;
    state->listening_ticks = state->held_ticks = 0;
    state->dragging = false;
}

static void select_row(koma_engine *k, const menu_record *menu, menu_rows *rows, size_t row) {
    if (row == rows->selected) return;
    rows->selected = row;
    *cursor_of(k, menu) = (uint8_t)(rows->items[row] - menu->items);
    announce(k, KOMA_MENU_MOVED);
}

static void ask_host(koma_engine *k, const menu_record *menu, const koma_menu_item *item,
                     menu_turn turn) {
    menu_request request = {menu->key, (uint32_t)(item - menu->items), turn};
    koma_cue(k, KOMA_CUE_ACT, MENU_CUE_TURN, &request, sizeof request);
}

// False for a row that has no value.
static bool turn_row(koma_engine *k, const menu_record *menu, const koma_menu_item *item,
                     menu_turn turn) {
    if (item->setting) {
        ask_host(k, menu, item, turn);
        if (!turn.drags) announce(k, KOMA_MENU_CHANGED);
        return true;
    }
    menu_dial dial;
    if (!koma_menu_dial_of(k, item, &dial)) return false;
    double value = koma_menu_dial_turned(&dial, turn);
    if (value == dial.value) return true;
    if (item->toggle) *item->toggle = value != 0;
    if (item->value) *item->value = (int32_t)value;
    announce(k, KOMA_MENU_CHANGED);
    if (item->press) item->press(k, menu->desc.user);
    return true;
}

static void press_row(koma_engine *k, const menu_record *menu, const koma_menu_item *item,
                      menu_turn turn) {
    if (turn_row(k, menu, item, turn)) return;
    announce(k, item->back ? KOMA_MENU_CANCELLED : KOMA_MENU_PRESSED);
    if (item->action) menu->host->state->listening_ticks = koma_ticks_from_ms(k, LISTEN_MS);
    if (item->resets_controls) ask_host(k, menu, item, turn);
    if (item->back) koma_scene_pop(k, NULL);
    if (item->opens) koma_scene_push(k, item->opens, NULL);
    if (item->press) item->press(k, menu->desc.user);
}

static menu_turn point_at(koma_rect row, koma_vec2 pointer) {
    koma_rect value = koma_menu_value_rect(row);
    float fraction = (pointer.x - value.x) / value.w;
    bool points = pointer.x >= value.x - row.h / 2;
    return (menu_turn){koma_clamp(fraction, 0, 1), points && fraction < 0.33f ? -1 : 1,
                       .wraps = !points, .points = points};
}

// Only a pointer that moves takes the cursor. One that a window merely opens under does not.
static void follow_pointer(koma_engine *k, const menu_record *menu, menu_rows *rows) {
    menu_state *state = menu->host->state;
    koma_action pointer = koma_input_action(k, 0, "pointer");
    koma_action click = koma_input_action(k, 0, "menu.click");
    bool moved = pointer.changed && (state->pointer.x != 0 || state->pointer.y != 0);
    state->pointer = pointer.value;
    state->dragging = state->dragging && click.down && !click.pressed;
    if (state->dragging) {
        menu_turn turn = point_at(koma_menu_row_rect(menu, rows->selected), pointer.value);
        turn = (menu_turn){turn.fraction, .points = true, .drags = true};
        if (moved) turn_row(k, menu, rows->items[rows->selected], turn);
        return;
    }
    for (size_t row = 0; row < rows->count && (moved || click.pressed); row++) {
        koma_rect rect = koma_menu_row_rect(menu, row);
        if (!koma_rect_contains(rect, pointer.value)) continue;
        select_row(k, menu, rows, row);
        if (!click.pressed) return;
        menu_turn turn = point_at(rect, pointer.value);
        state->dragging = turn.points;
        press_row(k, menu, rows->items[row], turn);
    }
}

// A direction repeats only if it was pressed in this menu, and not merely held on the way in.
static koma_action read_repeating(koma_engine *k, menu_state *state) {
    koma_action move = koma_input_action(k, 0, "menu.move");
    if (move.step_x || move.step_y)
        state->held_ticks = 1;
    else
        state->held_ticks = move.down && state->held_ticks ? state->held_ticks + 1 : 0;
    uint32_t delay = koma_ticks_from_ms(k, REPEAT_AFTER_MS);
    if (state->held_ticks > delay &&
        (state->held_ticks - delay - 1) % koma_ticks_from_ms(k, REPEAT_EVERY_MS) == 0) {
        move.step_x = move.x;
        move.step_y = move.y;
    }
    return move;
}

static void cancel(koma_engine *k, const menu_record *menu) {
    if (!menu->desc.cancel && koma_scene_depth(k) == 1) return;
    announce(k, KOMA_MENU_CANCELLED);
    if (menu->desc.cancel)
        menu->desc.cancel(k, menu->desc.user);
    else
        koma_scene_pop(k, NULL);
}

void koma_menu_tick(koma_engine *k, void *user) {
    const menu_record *menu = user;
    menu_state *state = menu->host->state;
    if (state->listening_ticks) {
        state->listening_ticks--;
        return;
    }
    if (koma_input_pressed(k, "menu.cancel")) {
        cancel(k, menu);
        return;
    }
    menu_rows rows = koma_menu_rows(k, menu);
    if (!rows.count) return;
    koma_action move = read_repeating(k, state);
    if (move.step_y)
        select_row(k, menu, &rows,
                   (rows.selected + (move.step_y > 0 ? 1 : rows.count - 1)) % rows.count);
    const koma_menu_item *item = rows.items[rows.selected];
    if (koma_input_pressed(k, "menu.confirm"))
        press_row(k, menu, item, (menu_turn){.step = 1, .wraps = true});
    else if (move.step_x && !move.y)
        turn_row(k, menu, item, (menu_turn){.step = (int8_t)move.step_x});
    else
        follow_pointer(k, menu, &rows);
}
