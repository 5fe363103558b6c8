// Rewinding for people: a key to hold, and a command.
#include <koma/command.h>
#include <koma/loop.h>
#include <koma/replay.h>
#include <koma/setting.h>

#include <string.h>

typedef struct {
    bool held;
    int64_t since_ns;
    uint64_t from;
} rewinder;

static bool go_back(koma_engine *k, uint64_t from, double seconds) {
    double ticks = seconds * koma_rate_hz(koma_tick_rate(k)) + 0.5;
    return koma_replay_seek(k, ticks < (double)from ? from - (uint64_t)ticks : 0);
}

// Time runs back at its own speed at first, and gains that much again every two seconds.
static void on_host(koma_engine *k, void *user, void *arg) {
    (void)arg;
    rewinder *self = user;
    if (!self->held) return;
    double held = (double)(koma_now_ns(k) - self->since_ns) / KOMA_SECOND;
    self->held = go_back(k, self->from, held + held * held / 4);
    koma_loop_hold(k);
    koma_redraw(k);
}

static bool run(koma_engine *k, void *user, const char *text) {
    rewinder *self = user;
    uint64_t now = koma_replay_measure(k).tick;
    if (strcmp(text, "on") == 0 || strcmp(text, "off") == 0) {
        *self = (rewinder){strcmp(text, "on") == 0, koma_now_ns(k), now};
        return true;
    }
    double seconds = 1;
    koma_error error;
    koma_setting amount = {.name = "rewind", .number = &seconds, .max = 1000000};
    if (*text && !koma_setting_parse(&amount, text, &error))
        return koma_refuse(k, "%s", error.message);
    koma_redraw(k);
    return go_back(k, now, seconds);
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    koma_command_add(k, &(koma_command){"rewind", "Goes back SECONDS, or for as long as it is on",
                                        "hold Backspace", run, data});
    koma_hook_add(k, KOMA_ON_HOST, on_host, data, 0);
}

const koma_plugin *koma_rewind_plugin(void) {
    static const char *const needs[] = {"replay", NULL};
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "rewind",
        .version = KOMA_VERSION,
        .summary = "Runs the game backwards while Backspace is held",
        .needs = needs,
        .flags = KOMA_PLUGIN_DEVELOPMENT,
        .data_size = sizeof(rewinder),
        .start = start,
    };
    return &plugin;
}
