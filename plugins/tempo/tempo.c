// Commands for the loop's settings, and a badge that says when time is not as usual.
#include <koma/command.h>
#include <koma/draw.h>
#include <koma/hook.h>
#include <koma/loop.h>
#include <koma/setting.h>
#include <koma/tick.h>

#include <math.h>

#define SLOWEST (1.0 / 64)
#define FASTEST 64.0

typedef struct {
    const bool *paused;
    const double *speed;
    const uint64_t *steps;
    bool has_acted; // a game that pauses the loop for itself gets no badge
} tempo;

static bool set(koma_engine *k, tempo *self, const char *name, const char *value) {
    self->has_acted = true;
    koma_redraw(k);
    return koma_setting_set(k, name, value);
}

static bool set_as(koma_engine *k, tempo *self, const char *name, koma_setting value) {
    char text[32];
    return set(k, self, name, koma_setting_format(&value, text, sizeof text));
}

static bool run_pause(koma_engine *k, void *user, const char *text) {
    tempo *self = user;
    return set(k, self, "loop.paused",
               text[0]         ? text
               : *self->paused ? "off"
                               : "on") &&
           set(k, self, "loop.steps", "0");
}

static bool run_step(koma_engine *k, void *user, const char *text) {
    tempo *self = user;
    uint64_t steps = 1;
    koma_error error;
    if (text[0] && !koma_setting_parse(&(koma_setting){"step", .count = &steps}, text, &error))
        return koma_refuse(k, "%s", error.message);
    steps = steps < UINT64_MAX - *self->steps ? steps + *self->steps : UINT64_MAX;
    return set(k, self, "loop.paused", "on") &&
           set_as(k, self, "loop.steps", (koma_setting){.count = &steps});
}

// These two go to the next power of two, so that they always lead back to 1.
static bool run_slower(koma_engine *k, void *user, const char *text) {
    (void)text;
    tempo *self = user;
    double speed = FASTEST;
    while (speed >= *self->speed && speed > SLOWEST) speed /= 2;
    return speed > *self->speed || set_as(k, self, "loop.speed", (koma_setting){.number = &speed});
}

static bool run_faster(koma_engine *k, void *user, const char *text) {
    (void)text;
    tempo *self = user;
    double speed = SLOWEST;
    while (speed <= *self->speed && speed < FASTEST) speed *= 2;
    return set_as(k, self, "loop.speed", (koma_setting){.number = &speed});
}

static bool run_speed(koma_engine *k, void *user, const char *text) {
    return set(k, user, "loop.speed", text[0] ? text : "1");
}

static void on_overlay(koma_engine *k, void *user, void *arg) {
    (void)arg;
    tempo *self = user;
    if (!*self->paused && *self->speed == 1) self->has_acted = false;
    if (!self->has_acted || !koma_plugin_find(k, "draw")) return;
    koma_vec2 window = koma_draw_size(k);
    float scale = fmaxf(1, floorf(window.y / 240));
    koma_text_style style = {.color = koma_rgb(0xffd866),
                             .shadow = koma_rgb(0x000000),
                             .scale = scale,
                             .align = KOMA_ALIGN_RIGHT};
    koma_vec2 at = {window.x - 4 * scale, window.y - (KOMA_FONT_HEIGHT + 3) * scale};
    if (*self->paused)
        koma_draw_text_styled(k, at, &style, "paused at tick %.0f", (double)koma_tick_number(k));
    else
        koma_draw_text_styled(k, at, &style, "speed %g", *self->speed);
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    tempo *self = data;
    self->paused = koma_setting_find(k, "loop.paused")->boolean;
    self->speed = koma_setting_find(k, "loop.speed")->number;
    self->steps = koma_setting_find(k, "loop.steps")->count;
    const koma_command commands[] = {
        {"pause", "Stops the ticks, or lets them go on", "F5", run_pause, self},
        {"step", "Pauses, and runs one tick or the number given", "F6", run_step, self},
        {"slower", "Halves the speed", "F7", run_slower, self},
        {"faster", "Doubles the speed", "F8", run_faster, self},
        {"speed", "Sets the speed; 1 if none is given", NULL, run_speed, self},
    };
    for (size_t i = 0; i < KOMA_COUNT(commands); i++) koma_command_add(k, &commands[i]);
    koma_hook_add(k, KOMA_ON_OVERLAY, on_overlay, self, 0);
}

const koma_plugin *koma_tempo_plugin(void) {
    static const char *const needs[] = {"?draw", NULL};
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "tempo",
        .version = KOMA_VERSION,
        .summary = "Pause, single step, slow motion and fast-forward",
        .needs = needs,
        .flags = KOMA_PLUGIN_DEVELOPMENT,
        .data_size = sizeof(tempo),
        .start = start,
    };
    return &plugin;
}
