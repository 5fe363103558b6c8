// The host's side: the player's settings and bindings, which no tick may touch.
#include "internal.h"

#include <koma/config.h>

#include <stdio.h>
#include <string.h>

enum { LONGEST_LIST = 1536 };

static void rebind(koma_engine *k, const char *action, const char *controls) {
    if (koma_plugin_find(k, "config"))
        koma_config_rebind(k, action, controls);
    else
        koma_input_rebind(k, action, controls);
}

static void turn_setting(koma_engine *k, const koma_menu_item *item, menu_turn turn) {
    menu_dial dial;
    if (!koma_menu_dial_of(k, item, &dial)) return;
    double number = koma_menu_dial_turned(&dial, turn);
    if (number == dial.value) return;

    // A copy of the setting, pointed at the new value, spells it as the setting would.
    koma_setting turned = *koma_setting_find(k, item->setting);
    bool boolean = number != 0;
    int32_t integer = (int32_t)number;
    if (turned.boolean) turned.boolean = &boolean;
    if (turned.integer) turned.integer = &integer;
    if (turned.number) turned.number = &number;
    char text[128];
    koma_setting_format(&turned, text, sizeof text);
    if (koma_plugin_find(k, "config"))
        koma_config_set(k, item->setting, text);
    else
        koma_setting_set(k, item->setting, text);
}

static void on_turn(koma_engine *k, void *user, void *cue) {
    const menu_host *host = user;
    menu_request request;
    if (!koma_message_read(cue, &request, sizeof request)) return;
    const menu_record *menu = host->newest;
    while (menu && menu->key != request.menu) menu = menu->older;
    if (!menu || request.item >= menu->count) return;
    const koma_menu_item *item = &menu->items[request.item];
    if (item->setting) turn_setting(k, item, request.turn);
    for (size_t i = 0; item->resets_controls && i < menu->count; i++)
        if (menu->items[i].action) rebind(k, menu->items[i].action, NULL);
}

static bool has_control(const char *controls, const char *name) {
    koma_control control;
    for (size_t i = 0; *(control = koma_controls_at(controls, i)).name; i++)
        if (strcmp(control.name, name) == 0) return true;
    return false;
}

static void swap(koma_engine *k, const char *action, const char *one, const char *other) {
    char controls[LONGEST_LIST];
    if (koma_controls_swap(koma_input_binding(k, action).controls, one, other, controls,
                           sizeof controls))
        rebind(k, action, controls);
}

static bool is_first_row_of_its_action(const menu_record *menu, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (menu->items[i].action && strcmp(menu->items[i].action, menu->items[index].action) == 0)
            return false;
    return true;
}

// Whether two actions belong to one player: "p2.jump" and "jump" may both be on `pad.south`.
static bool is_same_player(const char *one, const char *other) {
    bool one_is_named = one[0] == 'p' && one[1] && one[2] == '.';
    bool other_is_named = other[0] == 'p' && other[1] && other[2] == '.';
    return (one_is_named ? one[1] : '1') == (other_is_named ? other[1] : '1');
}

static void assign(koma_engine *k, const menu_record *menu, const koma_menu_item *item,
                   koma_control pressed) {
    const char *controls = koma_input_binding(k, item->action).controls;
    koma_control old = koma_controls_find(controls, menu_way_x(item), item->y, pressed.is_pad);
    if (!*old.name) { // a button can gain a control, but an axis cannot gain half of one
        char longer[LONGEST_LIST];
        snprintf(longer, sizeof longer, "%s%s%s", controls, *controls ? ", " : "", pressed.name);
        if (!item->x && !item->y) rebind(k, item->action, longer);
        return;
    }
    for (size_t i = 0; i < menu->count; i++) {
        const char *action = menu->items[i].action;
        if (!action || !is_first_row_of_its_action(menu, i)) continue;
        bool clashes = has_control(koma_input_binding(k, action).controls, pressed.name) &&
                       (!pressed.is_pad || is_same_player(action, item->action));
        if (clashes || strcmp(action, item->action) == 0) swap(k, action, old.name, pressed.name);
    }
}

static void on_event(koma_engine *k, void *user, void *arg) {
    menu_host *host = user;
    koma_event *event = arg;
    char name[sizeof(koma_control)];
    if (!host->is_live || !host->state->listening_ticks || event->consumed ||
        !koma_input_control_name(event, name, sizeof name))
        return;
    const menu_record *menu = koma_menu_top(k, host);
    if (!menu) return;
    menu_rows rows = koma_menu_rows(k, menu);
    bool backs_out = event->type == KOMA_EVENT_KEY && event->key == KOMA_KEY_ESCAPE;
    if (!backs_out && rows.count && rows.items[rows.selected]->action)
        assign(k, menu, rows.items[rows.selected], koma_controls_at(name, 0));
    event->consumed = true;
    host->is_live = false;
    koma_post(k, MENU_POST_HEARD, "", 0);
}

static void on_ticked(koma_engine *k, void *host, void *input) {
    (void)k;
    ((menu_host *)host)->is_live = ((const koma_tick_input *)input)->mode == KOMA_TICK_LIVE;
}

void koma_menu_player_start(koma_engine *k, menu_host *host) {
    koma_cue_listen(k, MENU_CUE_TURN, on_turn, host);
    koma_hook_add(k, KOMA_ON_EVENT, on_event, host, 0);
    koma_hook_add(k, KOMA_ON_TICKED, on_ticked, host, 0);
}
