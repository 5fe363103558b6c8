#ifndef MENU_INTERNAL_H
#define MENU_INTERNAL_H

#include <koma/menu.h>
#include <koma/setting.h>
#include <koma/tick.h>

typedef struct {
    uint8_t cursors[KOMA_MAX_SCENE_DEPTH]; // an item's index, for the menu at each depth
    koma_vec2 pointer;                     // where it was last seen; zeroed before that
    uint32_t held_ticks;                   // of a direction
    uint32_t listening_ticks;              // left to wait for a control
    bool dragging;
} menu_state;

typedef struct menu_host menu_host;

typedef struct menu_record {
    struct menu_record *older;
    menu_host *host;
    koma_menu_desc desc;
    uint32_t key, owner; // of its name, and of its plugin's
    size_t count;
    koma_menu_item items[];
} menu_record;

struct menu_host {
    menu_state *state;
    menu_record *newest;
    koma_menu_style style;
    uint32_t style_owner;
    bool is_live; // the player, and not a recording, opened the wait for a control
};

// The rows that show, from the top.
typedef struct {
    const koma_menu_item *items[KOMA_MENU_MAX_ITEMS];
    size_t count, selected;
} menu_rows;

// What the player did to a row. Only whoever knows the row's kind can say what it means.
typedef struct {
    float fraction; // of the way along the value's rectangle that the pointer is
    int8_t step;    // -1 or 1
    bool wraps;     // a press goes round from the last value to the first
    bool points;    // the pointer is on the value
    bool drags;
} menu_turn;

// A toggle, a choice or a slider, whether in the game's state or among the player's settings.
typedef struct {
    double value, min, max, step;
    const char *const *choices;
    bool is_toggle;
} menu_dial;

// A KOMA_CUE_ACT for a row that is the player's business, and the post that ends a wait.
#define MENU_CUE_TURN "menu.turn"
#define MENU_POST_HEARD "menu.heard"

// plugin.c
// The menu that is the top scene, or NULL.
const menu_record *koma_menu_top(koma_engine *k, const menu_host *host);

// tick.c. Each `user` is the menu_record.
menu_rows koma_menu_rows(koma_engine *k, const menu_record *menu);
koma_rect koma_menu_row_rect(const menu_record *menu, size_t row);
koma_rect koma_menu_value_rect(koma_rect row);
void koma_menu_enter(koma_engine *k, void *user);
void koma_menu_tick(koma_engine *k, void *user);

typedef struct {
    uint32_t menu, item;
    menu_turn turn;
} menu_request;

// dial.c
// False for a row of another kind, and for a setting that this run lacks or a menu cannot show.
bool koma_menu_dial_of(koma_engine *k, const koma_menu_item *item, menu_dial *dial);
double koma_menu_dial_turned(const menu_dial *dial, menu_turn turn);

// player.c and draw.c, or player_none.c on a target with no settings and no screen.
void koma_menu_player_start(koma_engine *k, menu_host *host);
void koma_menu_draw(koma_engine *k, const void *user);

static inline int menu_way_x(const koma_menu_item *item) {
    return item->x || item->y ? item->x : 1;
}

#endif
