// When the interface is run, and what happens to an event before and after.
#include "internal.h"

#include <koma/loop.h>
#include <koma/setting.h>

static const int64_t tip_delay_ns = 450000000;
static const koma_vec2 nowhere = {-1e6f, -1e6f};

static void let_go(koma_ui *ui) { ui->active.id = ui->cargo.kind = 0; }

static void tell_platform(koma_ui *ui) {
    if (ui->cursor != ui->known.cursor) koma_window_cursor(ui->k, ui->cursor = ui->known.cursor);
    koma_rect caret = ui->line.id ? ui->line.caret_pixels : (koma_rect){0}, told = ui->text_entry;
    if (caret.x == told.x && caret.y == told.y && caret.h == told.h) return;
    ui->text_entry = caret;
    koma_window_text_input(ui->k, ui->line.id ? &caret : NULL);
}

// What was not described is gone.
static void conclude(koma_ui *ui) {
    const ui_findings *found = &ui->finding;
    if (found->hot != ui->known.hot) {
        ui->tip.due_ns = koma_now_ns(ui->k) + tip_delay_ns;
        ui->tip.waiting = found->hot != 0;
    }
    if (found->hot != ui->known.hot || found->front_layer != ui->known.front_layer ||
        ui->focus_moved)
        koma_redraw(ui->k);
    if (!found->has_active) let_go(ui);
    if (!found->has_focus && !ui->focus_moved) ui->focus = 0;
    if (!found->has_line) ui->line.id = 0;
    if (!found->has_popup) ui->popup.id = 0;
    ui->known = *found;
    tell_platform(ui);
}

static void measure_window(koma_ui *ui) {
    koma_window_view view = koma_window_measure(ui->k);
    ui->scale = koma_max(view.density * (float)ui->zoom, 0.5f);
    ui->screen = koma_xywh(0, 0, (float)view.width / ui->scale, (float)view.height / ui->scale);
}

static void run(koma_ui *ui, ui_run kind, koma_event *event) {
    ui->run = kind;
    ui->event = event;
    ui->finding = (ui_findings){0};
    ui->focus_moved = false;
    ui->tip.text[0] = '\0';
    ui->depth = 0;
    ui->levels[0] = (ui_level){.clip = ui->screen};
    ui->has_pushed = false;
    koma_hook_run(ui->k, KOMA_ON_UI, ui);
    if (ui->depth) koma_misuse(ui->k, "a function on KOMA_ON_UI lacks a koma_ui_end");
    if (kind == RUN_PAINT) koma_ui_paint_floating(ui);
    conclude(ui);
    ui->run = RUN_NONE;
    ui->event = NULL;
}

static void probe(koma_ui *ui) {
    uint32_t focus = ui->focus, line = ui->line.id;
    int front_layer = ui->known.front_layer;
    run(ui, RUN_PROBE, NULL);
    if (focus != ui->focus || line != ui->line.id || front_layer != ui->known.front_layer)
        run(ui, RUN_PROBE, NULL);
}

// A field hands over its text before whatever took the focus acts, such as a save.
static void move_focus(koma_ui *ui, uint32_t to) {
    if (ui->focus == to) return;
    ui->focus = to;
    ui->tabbed = to != 0;
    probe(ui);
    ui->gesture++;
    koma_redraw(ui->k);
}

static void leave_field(koma_ui *ui) {
    if (ui->line.id && !ui->line.live) move_focus(ui, 0);
}

static void on_mouse(koma_ui *ui, koma_event *event) {
    bool is_button = event->type == KOMA_EVENT_MOUSE_BUTTON;
    bool is_ours = ui->known.hot || ui->active.id || ui->known.front_layer;
    if (is_button && event->down && !ui->active.id) {
        ui->gesture++;
        ui->engaged = is_ours;
        ui->tip.due_ns = INT64_MAX;
        if (ui->popup.id && !koma_rect_contains(ui->popup.rect, ui->mouse)) {
            koma_ui_popup_close(ui);
            event->consumed = true;
        }
        if (ui->focus != ui->known.hot) move_focus(ui, 0);
    }
    if (is_ours || event->type != KOMA_EVENT_MOUSE_MOVE) run(ui, RUN_EVENT, event);
    if (is_button && !event->down && event->button == ui->active.button) let_go(ui);
    if (is_ours) event->consumed = true;
}

static bool take_leftover_key(koma_ui *ui, const koma_event *event) {
    const ui_findings *known = &ui->known;
    bool may_tab = known->first_stop && (ui->focus || ui->engaged || known->front_layer);
    if (may_tab && koma_ui_keys_match(event, "Tab"))
        move_focus(ui, known->stop_after ? known->stop_after : known->first_stop);
    else if (may_tab && koma_ui_keys_match(event, "Shift+Tab"))
        move_focus(ui, known->stop_before ? known->stop_before : known->last_stop);
    else if (ui->popup.id && koma_ui_keys_match(event, "Escape"))
        koma_ui_popup_close(ui);
    else if (ui->focus && koma_ui_keys_match(event, "Escape"))
        move_focus(ui, 0);
    else
        return known->front_layer && (event->key < KOMA_KEY_F1 || event->key > KOMA_KEY_F12);
    return true;
}

static void on_keyboard(koma_ui *ui, koma_event *event) {
    bool is_press = event->type == KOMA_EVENT_KEY && event->down;
    if (is_press && !event->repeat && event->key < KOMA_KEY_LEFT_CTRL && !ui->active.id)
        ui->gesture++;
    if (ui->cargo.kind && koma_ui_keys_match(event, "Escape")) {
        let_go(ui);
        event->consumed = true;
    }
    if (!event->consumed && ui->focus) run(ui, RUN_FOCUSED, event);
    if (event->consumed) return;
    if (is_press && event->key != KOMA_KEY_TAB) leave_field(ui);
    run(ui, RUN_EVENT, event);
    if (!event->consumed) event->consumed = take_leftover_key(ui, event);
}

static void deliver(koma_ui *ui, koma_event *event) {
    koma_event_type type = event->type;
    measure_window(ui);
    bool is_mouse = type >= KOMA_EVENT_MOUSE_MOVE && type <= KOMA_EVENT_WHEEL;
    if (is_mouse) ui->mouse = koma_vec2_scale(event->window_at, 1 / ui->scale);
    if (is_mouse || type == KOMA_EVENT_KEY) ui->modifiers = event->modifiers;
    probe(ui);

    if (is_mouse) {
        on_mouse(ui, event);
    } else if (type <= KOMA_EVENT_COMPOSE) {
        on_keyboard(ui, event);
    } else {
        if (type == KOMA_EVENT_QUIT || type == KOMA_EVENT_DROP) leave_field(ui);
        if (type == KOMA_EVENT_FOCUS_LOST) let_go(ui);
        run(ui, RUN_EVENT, event);
    }
    if (event->consumed) koma_redraw(ui->k);
}

static void deliver_kept_move(koma_ui *ui) {
    koma_event move = ui->kept_move;
    ui->kept_move.type = 0;
    if (move.type) deliver(ui, &move);
}

static void on_event(koma_engine *k, void *user, void *arg) {
    (void)k;
    koma_ui *ui = user;
    koma_event *event = arg;
    if (event->consumed || ui->run != RUN_NONE) return;
    // A mouse may report a thousand moves a second, and what a drag changes may be costly, so of
    // several in a row only the last is delivered.
    if (event->type == KOMA_EVENT_MOUSE_MOVE && ui->active.id && ui->active.dragging) {
        ui->kept_move = *event;
        event->consumed = true;
        return;
    }
    deliver_kept_move(ui);
    deliver(ui, event);
}

static void paint(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    koma_ui *ui = user;
    if (ui->run != RUN_NONE) return;
    measure_window(ui);
    run(ui, RUN_PAINT, NULL);
}

static void on_host(koma_engine *k, void *user, void *arg) {
    (void)arg;
    koma_ui *ui = user;
    deliver_kept_move(ui);
    if (!ui->tip.waiting || koma_now_ns(k) < ui->tip.due_ns) return;
    ui->tip.waiting = false;
    koma_redraw(k);
}

bool koma_ui_find(koma_engine *k, const char *name, koma_rect *pixels) {
    koma_ui *ui = koma_plugin_data(k, koma_ui_plugin(), KOMA_HOST, __func__);
    if (!ui) return false;
    if (ui->run != RUN_NONE) return koma_misuse(k, "%s was called inside KOMA_ON_UI", __func__);
    deliver_kept_move(ui);
    measure_window(ui);
    probe(ui);
    ui->search.name = name;
    ui->search.found = false;
    run(ui, RUN_PROBE, NULL);
    ui->search.name = NULL;
    if (ui->search.found) *pixels = koma_ui_to_pixels(ui, ui->search.rect);
    return ui->search.found;
}

static koma_ui_theme dark_theme(void) {
    return (koma_ui_theme){
        .background = koma_rgb(0x141519),
        .panel = koma_rgb(0x1f2127),
        .well = koma_rgb(0x17181d),
        .border = koma_rgb(0x32353e),
        .control = koma_rgb(0x30333c),
        .control_hover = koma_rgb(0x3d414c),
        .accent = koma_rgb(0x5b9dff),
        .on_accent = koma_rgb(0x0b1220),
        .text = koma_rgb(0xe4e6eb),
        .text_dim = koma_rgb(0xa0a5b1),
        .text_faint = koma_rgb(0x6c717e),
        .danger = koma_rgb(0xff6b6b),
        .warning = koma_rgb(0xffbe55),
        .success = koma_rgb(0x5fd39a),
        .text_size = 13,
        .row_height = 24,
        .gap = 4,
        .padding = 8,
        .radius = 4,
    };
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    koma_ui *ui = data;
    ui->k = k;
    ui->theme = dark_theme();
    ui->zoom = 1;
    ui->mouse = nowhere;
    koma_setting_add(k, &(koma_setting){"ui.scale", "Enlarges tools, beyond the display's density",
                                        .number = &ui->zoom, .max = 4});
    koma_hook_add(k, KOMA_ON_EVENT, on_event, ui, KOMA_EVENT_PRIORITY_TOOL);
    koma_hook_add(k, KOMA_ON_HOST, on_host, ui, 0);
    koma_hook_add(k, KOMA_ON_OVERLAY, paint, ui, 100);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    koma_ui *ui = data;
    ui->known.cursor = KOMA_CURSOR_ARROW;
    ui->line.id = 0;
    tell_platform(ui);
    koma_texture_free(k, ui->corners);
}

const koma_plugin *koma_ui_plugin(void) {
    static const char *const needs[] = {"draw", "text", NULL};
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "ui",
        .version = KOMA_VERSION,
        .summary = "Buttons, fields and lists for tools",
        .needs = needs,
        .data_size = sizeof(koma_ui),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
