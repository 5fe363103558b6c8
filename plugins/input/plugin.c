#include "internal.h"

#include <koma/command.h>
#include <koma/setting.h>

#include <limits.h>

KOMA_TYPE(held_type, input_held, KOMA_FIELD(input_held, key), KOMA_FIELD(input_held, value.x),
          KOMA_FIELD(input_held, value.y), KOMA_FIELD(input_held, value.dx),
          KOMA_FIELD(input_held, value.dy), KOMA_FIELD(input_held, edges));
KOMA_TYPE(player_type, input_player, KOMA_FIELD(input_player, count),
          KOMA_LIST_FIELD(input_player, held, count, held_type));
KOMA_TYPE(state_type, input_state, KOMA_STRUCT_FIELD(input_state, players, player_type));

static void resample(koma_engine *k, void *host) {
    (void)k;
    ((input_host *)host)->stale = true;
}

static void add_controls(koma_engine *k, input_host *host) {
    host->devices.dead_zone = 0.2;
    koma_setting_add(k, &(koma_setting){"input.dead_zone",
                                        "The part of a stick's or trigger's travel that is ignored",
                                        .number = &host->devices.dead_zone, .max = 1,
                                        .changed = resample, .user = host});
    koma_setting_add(k, &(koma_setting){"input.player",
                                        "Over a network, the one player who is here; 0 is all",
                                        .integer = &host->only_player, .max = KOMA_MAX_PLAYERS,
                                        .changed = resample, .user = host});
    koma_command_add(k, &(koma_command){"rebind",
                                        "[ACTION [CONTROLS|none|default]] Shows or sets bindings",
                                        .run = koma_input_rebind_command, .user = host});
}

static void start(koma_engine *k, void *state, void *data) {
    input_host *host = data;
    host->state = state;
    koma_hook_add(k, KOMA_ON_EVENT, koma_input_on_event, &host->devices, KOMA_EVENT_PRIORITY_INPUT);
    koma_hook_add(k, KOMA_ON_SAMPLE, koma_input_on_sample, host, INT_MAX); // after any bot
    koma_post_listen(k, INPUT_CHANNEL, koma_input_on_post, state);
    koma_hook_add(k, KOMA_ON_TICK, koma_input_on_tick_end, state, INT_MAX);
    koma_hook_add(k, KOMA_ON_TICKED, koma_input_on_ticked, host, 0);
    koma_hook_add(k, KOMA_ON_UNLOAD, koma_input_on_unload, host, 0);
    add_controls(k, host);

    // An arena never takes memory back, so growing one action at a time would waste it.
    if (!koma_array_reserve(koma_engine_allocator(k), &host->actions, 8u))
        koma_refuse(k, "out of memory");
    koma_input_bind(k, "move", "arrows, WASD, pad.dpad, pad.left_stick");
    koma_input_bind(k, "confirm", "Enter, Space, KeypadEnter, pad.south");
    koma_input_bind(k, "cancel", "Escape, pad.east");
    koma_input_bind(k, "pointer", "mouse.position");
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    input_host *host = data;
    const koma_allocator *allocator = koma_engine_allocator(k);
    for (size_t i = 0; i < host->actions.count; i++) {
        koma_free(allocator, host->actions.items[i].terms.items);
        koma_free(allocator, host->actions.items[i].defaults);
        koma_free(allocator, host->actions.items[i].choice);
    }
    koma_free(allocator, host->actions.items);
}

const koma_plugin *koma_input_plugin(void) {
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "input",
        .version = KOMA_VERSION,
        .summary = "Named actions over the keyboard, mouse and gamepads",
        .priority = -50,
        .flags = KOMA_PLUGIN_UNSAVED, // what is held belongs to this run
        .state_size = sizeof(input_state),
        .state_type = &state_type,
        .data_size = sizeof(input_host),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
