// The controls of `koma replay` in a window: a seek bar, and keys to pause, step and change speed.
#include "replay.h"

#include <koma/draw.h>
#include <koma/event.h>
#include <koma/loop.h>
#include <koma/setting.h>

enum { JUMP_SECONDS = 5, SHOWN_SECONDS = 3, TOP_LAYER = 1000 };

typedef struct {
    koma_rect bar; // as last drawn, in window pixels
    bool dragging;
    bool seeks; // at the next step: many events may ask, and only the last one counts
    uint64_t target;
    int64_t touched_ns; // the bar makes way for the game some time after the last event
} viewer;

static bool is_paused(koma_engine *k) { return *koma_setting_find(k, "loop.paused")->boolean; }
static double speed(koma_engine *k) { return *koma_setting_find(k, "loop.speed")->number; }

static void set_paused(koma_engine *k, bool paused) {
    koma_setting_set(k, "loop.paused", paused ? "true" : "false");
}

static void scale_speed(koma_engine *k, double by) {
    double wanted = fmin(fmax(speed(k) * by, 1.0 / 16), 64);
    char text[32];
    koma_setting_format(&(koma_setting){.number = &wanted}, text, sizeof text);
    koma_setting_set(k, "loop.speed", text);
}

static void seek(viewer *self, uint64_t tick) {
    self->seeks = true;
    self->target = tick;
}

static void jump(koma_engine *k, viewer *self, int64_t ticks) {
    int64_t from = (int64_t)(self->seeks ? self->target : koma_replay_measure(k).tick);
    seek(self, from + ticks > 0 ? (uint64_t)(from + ticks) : 0);
}

static void toggle_pause(koma_engine *k, viewer *self) {
    koma_replay_status status = koma_replay_measure(k);
    if (status.tick >= status.last) seek(self, 0);
    set_paused(k, !is_paused(k));
}

static bool press(koma_engine *k, viewer *self, koma_key key) {
    int64_t far = koma_ticks_from_ms(k, JUMP_SECONDS * 1000);
    if (key == KOMA_KEY_COMMA || key == KOMA_KEY_PERIOD) set_paused(k, true);
    switch (key) {
    case KOMA_KEY_SPACE: toggle_pause(k, self); break;
    case KOMA_KEY_COMMA: jump(k, self, -1); break;
    case KOMA_KEY_PERIOD: jump(k, self, 1); break;
    case KOMA_KEY_LEFT: jump(k, self, -far); break;
    case KOMA_KEY_RIGHT: jump(k, self, far); break;
    case KOMA_KEY_HOME: seek(self, 0); break;
    case KOMA_KEY_END: seek(self, koma_replay_measure(k).last); break;
    case KOMA_KEY_UP: scale_speed(k, 2); break;
    case KOMA_KEY_DOWN: scale_speed(k, 0.5); break;
    case KOMA_KEY_ESCAPE: koma_quit(k); break;
    default: return false;
    }
    return true;
}

static void on_event(koma_engine *k, void *user, void *arg) {
    viewer *self = user;
    koma_event *event = arg;
    bool is_click = event->type == KOMA_EVENT_MOUSE_BUTTON && event->button == KOMA_MOUSE_LEFT;
    if (event->type == KOMA_EVENT_FOCUS_LOST || (is_click && !event->down)) self->dragging = false;
    if (event->consumed) return;
    self->touched_ns = koma_now_ns(k);
    if (event->type == KOMA_EVENT_KEY && event->down && !event->modifiers)
        event->consumed = press(k, self, event->key);
    if (is_click && event->down) self->dragging = event->window_at.y >= self->bar.y - self->bar.h;
    if (self->dragging && self->bar.w > 0 && (is_click || event->type == KOMA_EVENT_MOUSE_MOVE)) {
        double part = koma_clamp((event->window_at.x - self->bar.x) / self->bar.w, 0, 1);
        seek(self, (uint64_t)(part * (double)koma_replay_measure(k).last + 0.5));
    }
}

static void on_host(koma_engine *k, void *user, void *arg) {
    (void)arg;
    viewer *self = user;
    koma_replay_status status = koma_replay_measure(k);
    if (self->seeks || status.tick > status.last) {
        koma_replay_seek(k, self->seeks ? self->target : status.last);
        koma_redraw(k);
    }
    if (self->seeks || self->dragging) koma_loop_hold(k);
    self->seeks = false;
    if (koma_replay_measure(k).tick >= status.last && !is_paused(k)) set_paused(k, true);
}

static void on_ticked(koma_engine *k, void *user, void *arg) {
    (void)user;
    if (((const koma_tick_input *)arg)->mode != KOMA_TICK_PLAYBACK) return;
    koma_replay_status status = koma_replay_measure(k);
    if (status.tick >= status.last) set_paused(k, true);
}

// With vsync a frame has no spare time to speak of, so indexing takes a share of each.
static void on_frame(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    if (koma_replay_index(k, 6 * KOMA_MS)) koma_redraw(k);
}

static const char *clock_text(koma_engine *k, uint64_t tick, char *text, size_t size) {
    long long seconds = koma_rate_time_ns(koma_tick_rate(k), (int64_t)tick) / KOMA_SECOND;
    snprintf(text, size, "%lld:%02lld", seconds / 60, seconds % 60);
    return text;
}

static void draw_part(koma_engine *k, koma_rect bar, uint64_t tick, uint64_t last, uint32_t hex) {
    if (tick < last) bar.w *= (float)tick / (float)last;
    koma_draw_rect(k, bar, koma_rgb(hex));
}

static void on_overlay(koma_engine *k, void *user, void *arg) {
    (void)arg;
    viewer *self = user;
    koma_replay_status status = koma_replay_measure(k);
    koma_vec2 size = koma_draw_size(k);
    float unit = koma_max(1, floorf(size.x / 480)), line = unit * KOMA_FONT_HEIGHT;
    self->bar = koma_xywh(line / 2, size.y - line, size.x - line, line / 2);
    bool is_idle = koma_now_ns(k) - self->touched_ns > SHOWN_SECONDS * KOMA_SECOND;
    if (is_idle && !is_paused(k) && !status.desync) return;
    koma_text_style style = {.scale = unit, .shadow = koma_rgb(0)};

    koma_draw_layer(k, TOP_LAYER);
    koma_draw_rect(k, koma_xywh(0, size.y - line * 2.5f, size.x, line * 2.5f), koma_rgba(0xa0));
    draw_part(k, self->bar, status.last, status.last, 0x303038);
    draw_part(k, self->bar, status.indexed, status.last, 0x606070);
    draw_part(k, self->bar, status.tick, status.last, status.desync ? 0xff6050 : 0x60c0ff);

    char now[32], whole[32];
    koma_vec2 at = {self->bar.x, self->bar.y - line * 1.25f};
    koma_draw_text_styled(
        k, at, &style, "%s / %s  tick %llu  x%g%s", clock_text(k, status.tick, now, sizeof now),
        clock_text(k, status.last, whole, sizeof whole), (unsigned long long)status.tick, speed(k),
        is_paused(k) ? "  paused" : "");
    style.align = KOMA_ALIGN_RIGHT;
    if (size.x >= unit * 480)
        koma_draw_text_styled(k, koma_xy(self->bar.x + self->bar.w, at.y), &style,
                              "Space  , . step  arrows seek, speed");
    if (!status.desync) return;
    style = (koma_text_style){koma_rgb(0xff6050), koma_rgb(0), .scale = unit, .wrap = self->bar.w};
    koma_draw_text_styled(k, koma_xy(at.x, line / 2), &style, "%s", status.desync);
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    ((viewer *)data)->touched_ns = koma_now_ns(k);
    koma_hook_add(k, KOMA_ON_EVENT, on_event, data, KOMA_EVENT_PRIORITY_KEYS + 1);
    koma_hook_add(k, KOMA_ON_HOST, on_host, data, 0);
    koma_hook_add(k, KOMA_ON_TICKED, on_ticked, data, 0);
    koma_hook_add(k, KOMA_ON_FRAME, on_frame, data, 0);
    koma_hook_add(k, KOMA_ON_OVERLAY, on_overlay, data, 0);
}

const koma_plugin *replay_viewer_plugin(void) {
    static const char *const needs[] = {"replay", "draw", NULL};
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "viewer",
        .version = KOMA_VERSION,
        .summary = "The seek bar of koma replay",
        .needs = needs,
        .flags = KOMA_PLUGIN_DEVELOPMENT,
        .data_size = sizeof(viewer),
        .start = start,
    };
    return &plugin;
}
