// The menus that have been declared.
#include "internal.h"

#include <koma/state.h>

#include <string.h>

static const koma_rect default_first_row = {40, 48, 240, 18};

const menu_record *koma_menu_top(koma_engine *k, const menu_host *host) {
    uint32_t key = koma_name_key(koma_scene_top(k));
    const menu_record *menu = host->newest;
    while (menu && menu->key != key) menu = menu->older;
    return menu;
}

// They are bound only now, so that a game with no menus records no presses of them.
static bool bind_actions(koma_engine *k) {
    return koma_input_bind(k, "menu.move", "arrows, WASD, pad.dpad, pad.left_stick") &&
           koma_input_bind(k, "menu.confirm", "Enter, Space, KeypadEnter, pad.south") &&
           koma_input_bind(k, "menu.cancel", "Escape, mouse.right, pad.east, pad.start") &&
           koma_input_bind(k, "menu.click", "mouse.left");
}

static bool check_item(koma_engine *k, const char *menu, const koma_menu_item *item) {
    if (!!item->toggle + !!item->value + !!item->setting + !!item->action > 1)
        return koma_refuse(k, "%s: the row \"%s\" is of more than one kind", menu, item->label);
    if (item->value && (item->choices ? !item->choices[0] : item->min >= item->max))
        return koma_refuse(k, "%s: the row \"%s\" needs choices, or a min below its max", menu,
                           item->label);
    if (item->action && !koma_input_binding(k, item->action).action)
        return koma_refuse(k, "%s: no action is called \"%s\"; bind it first", menu, item->action);
    return true;
}

bool koma_menu_add(koma_engine *k, const koma_menu_desc *desc) {
    menu_host *host = koma_plugin_data(k, koma_menu_plugin(), KOMA_HOST, __func__);
    if (!host || (!host->newest && !bind_actions(k))) return false;
    if (!desc->name || !desc->items) return koma_refuse(k, "a menu needs a name and items");
    size_t count = 0;
    for (; desc->items[count].label; count++)
        if (!check_item(k, desc->name, &desc->items[count])) return false;
    if (count > KOMA_MENU_MAX_ITEMS)
        return koma_refuse(k, "%s: a menu has up to %d rows", desc->name, KOMA_MENU_MAX_ITEMS);

    size_t items_size = count * sizeof *desc->items;
    menu_record *menu = koma_alloc(koma_engine_allocator(k), 1, sizeof *menu + items_size);
    if (!menu) return koma_refuse(k, "out of memory");
    const char *plugin = koma_plugin_current(k);
    *menu = (menu_record){host->newest,          host, *desc, koma_name_key(desc->name),
                          koma_name_key(plugin), count};
    menu->desc.items = memcpy(menu->items, desc->items, items_size);
    const koma_block *state = koma_block_find(k, plugin);
    if (!desc->user && state) menu->desc.user = state->memory;
    if (!(desc->first_row.w > 0 && desc->first_row.h > 0)) menu->desc.first_row = default_first_row;

    if (!koma_scene_add(k, &(koma_scene_desc){desc->name, koma_menu_enter, koma_menu_tick,
                                              koma_menu_draw, .user = menu, .overlay = true})) {
        koma_free(koma_engine_allocator(k), menu);
        return false;
    }
    host->newest = menu;
    return true;
}

// The rows follow the game's bindings and not the player's, which a replay does not know.
bool koma_menu_add_controls(koma_engine *k, const koma_menu_desc *desc,
                            const char *const *actions) {
    static const int ways[4][2] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    koma_menu_item items[KOMA_MENU_MAX_ITEMS + KOMA_COUNT(ways) + 3];
    size_t count = 0;
    for (; *actions && count <= KOMA_MENU_MAX_ITEMS; actions++) {
        const char *controls = koma_input_binding(k, *actions).defaults;
        size_t first = count;
        for (size_t i = 0; i < KOMA_COUNT(ways); i++) {
            int x = ways[i][0], y = ways[i][1];
            if (*koma_controls_find(controls, x, y, false).name ||
                *koma_controls_find(controls, x, y, true).name)
                items[count++] = (koma_menu_item){*actions, .action = *actions, .x = x, .y = y};
        }
        if (count > first + 1) continue;
        items[first] = (koma_menu_item){*actions, .action = *actions};
        count = first + 1;
    }
    items[count++] = (koma_menu_item){"Reset", .resets_controls = true};
    items[count++] = (koma_menu_item){"Back", .back = true};
    items[count] = (koma_menu_item){0};
    koma_menu_desc whole = *desc;
    whole.items = items;
    return koma_menu_add(k, &whole);
}

void koma_menu_set_style(koma_engine *k, const koma_menu_style *style) {
    menu_host *host = koma_plugin_data(k, koma_menu_plugin(), KOMA_HOST, __func__);
    if (!host) return;
    host->style = *style;
    host->style_owner = koma_name_key(koma_plugin_current(k));
}

const char *koma_menu_selected(koma_engine *k) {
    const menu_host *host = koma_plugin_data(k, koma_menu_plugin(), KOMA_ANY_WORLD, __func__);
    const menu_record *menu = host ? koma_menu_top(k, host) : NULL;
    if (!menu) return "";
    menu_rows rows = koma_menu_rows(k, menu);
    return rows.count ? rows.items[rows.selected]->label : "";
}

// Forgets one plugin's menus, or with 0 everyone's.
static void forget(koma_engine *k, menu_host *host, uint32_t owner) {
    if (host->style_owner == owner) host->style = (koma_menu_style){0};
    for (menu_record **link = &host->newest, *menu; (menu = *link);) {
        if (owner && menu->owner != owner) {
            link = &menu->older;
            continue;
        }
        *link = menu->older;
        koma_free(koma_engine_allocator(k), menu);
    }
}

static void on_unload(koma_engine *k, void *host, void *plugin) {
    forget(k, host, koma_name_key(((const koma_plugin *)plugin)->name));
}

static void on_heard(koma_engine *k, void *state, void *post) {
    (void)post;
    ((menu_state *)state)->listening_ticks = 0;
    koma_cue(k, KOMA_CUE_SHOW, KOMA_MENU_CUE, &(uint8_t){KOMA_MENU_CHANGED}, 1);
}

static void start(koma_engine *k, void *state, void *data) {
    menu_host *host = data;
    host->state = state;
    koma_post_listen(k, MENU_POST_HEARD, on_heard, state);
    koma_hook_add(k, KOMA_ON_UNLOAD, on_unload, host, 0);
    koma_menu_player_start(k, host);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    forget(k, data, 0);
}

KOMA_TYPE(state_type, menu_state, KOMA_FIELD(menu_state, cursors), KOMA_FIELD(menu_state, pointer),
          KOMA_FIELD(menu_state, held_ticks), KOMA_FIELD(menu_state, listening_ticks),
          KOMA_FIELD(menu_state, dragging));

const koma_plugin *koma_menu_plugin(void) {
    static const char *const needs[] = {"input", "scene", "?text", "?config", NULL};
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "menu",
        .version = KOMA_VERSION,
        .summary = "A game's menus, by keyboard, mouse and gamepad",
        .needs = needs,
        .state_size = sizeof(menu_state),
        .state_type = &state_type,
        .data_size = sizeof(menu_host),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
