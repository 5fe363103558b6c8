// Before each live tick: works out every action's value, and posts those that are news.
//
// News is a value that differs from the state's, which puts things right after a rewind or a loaded
// save, or from the last sample's, which keeps timing true when a netcode delays the input.
#include "internal.h"

// An action goes down at one level and comes up at a lower one, so a trembling stick is quiet.
static const float press_level = 0.5f, release_level = 0.35f;

typedef struct {
    uint8_t bytes[24 * INPUT_RECORD_MAX];
    size_t size;
} post;

static void flush(koma_engine *k, post *out) {
    if (out->size) koma_post(k, INPUT_CHANNEL, out->bytes, out->size);
    out->size = 0;
}

static void write_change(koma_engine *k, post *out, input_change change) {
    if (out->size + INPUT_RECORD_MAX > sizeof out->bytes) flush(k, out);
    out->size += koma_input_encode(&change, out->bytes + out->size);
}

static bool is_zero(koma_vec2 v) { return v.x == 0 && v.y == 0; }

static int32_t to_fixed(float number, float limit) {
    float scaled = koma_clamp(number * INPUT_UNIT, -limit, limit);
    return (int32_t)(scaled + (scaled < 0 ? -0.5f : 0.5f));
}

static int16_t direction(float amount, int16_t before) {
    if (amount >= (before > 0 ? release_level : press_level)) return 1;
    return amount <= -(before < 0 ? release_level : press_level) ? -1 : 0;
}

static input_value quantize(const input_action *action, koma_vec2 v) {
    if (action->is_place)
        return (input_value){to_fixed(v.x, INPUT_LIMIT), to_fixed(v.y, INPUT_LIMIT), 0, 0};
    return (input_value){to_fixed(v.x, INPUT_UNIT), to_fixed(v.y, INPUT_UNIT),
                         direction(v.x, action->sampled.dx), direction(v.y, action->sampled.dy)};
}

// With `steady`, leaves out whatever went down since the last sample.
static koma_vec2 measure(const input_host *host, const input_action *action, bool steady) {
    if (!is_zero(action->tapped)) return steady ? koma_xy(0, 0) : action->tapped;
    if (!is_zero(action->injected)) return action->injected;
    if (action->is_place) return host->devices.mouse;
    float push[4] = {0};
    for (size_t i = 0; i < action->terms.count; i++) {
        input_term term = action->terms.items[i];
        push[term.towards] =
            koma_max(push[term.towards], koma_input_control(&host->devices, term, steady));
    }
    return koma_xy(push[TOWARDS_RIGHT] - push[TOWARDS_LEFT], push[TOWARDS_DOWN] - push[TOWARDS_UP]);
}

// A direction that was let go and pressed again since the last sample must show as a new step. If
// nothing else holds the action down, that is a new press too.
static void note_second_press(koma_engine *k, const input_host *host, const input_action *action,
                              input_change *change, post *out) {
    input_value now = change->value, before = action->sampled;
    bool same_x = now.dx && now.dx == before.dx, same_y = now.dy && now.dy == before.dy;
    if (!same_x && !same_y) return;
    input_value steady = quantize(action, measure(host, action, true));
    change->again = !input_is_down(steady);
    if (change->again || !((same_x && !steady.dx) || (same_y && !steady.dy))) return;
    write_change(k, out, (input_change){change->id, steady, false});
    write_change(k, out, *change);
}

// Until the mouse first moves, nobody knows where it is.
static bool is_unknown(const input_host *host, const input_action *action) {
    return action->is_place && !host->devices.mouse_seen && is_zero(action->injected) &&
           is_zero(action->tapped);
}

// Returns whether the state holds this action.
static bool sample_action(koma_engine *k, input_host *host, input_action *action, uint32_t player,
                          post *out) {
    const input_held *held = input_held_find(&host->state->players[player], action->id.key);
    if (is_unknown(host, action)) return held;
    input_change change = {{player, action->id.key}, action->sampled, false};
    if (host->stale) {
        change.value = quantize(action, measure(host, action, false));
        note_second_press(k, host, action, &change, out);
    }
    if (change.again || !input_same(change.value, action->sampled) ||
        !input_same(change.value, held ? held->value : (input_value){0}))
        write_change(k, out, change);
    action->sampled = change.value;
    return held;
}

static bool is_known(const input_host *host, uint32_t seat, uint32_t key) {
    for (size_t i = 0; i < host->actions.count; i++)
        if (host->actions.items[i].id.player == seat && host->actions.items[i].id.key == key)
            return true;
    return false;
}

// Drives `player` with the bindings written for `seat`.
static void sample_player(koma_engine *k, input_host *host, uint32_t seat, uint32_t player,
                          post *out) {
    size_t found = 0;
    for (size_t i = 0; i < host->actions.count; i++)
        if (host->actions.items[i].id.player == seat)
            found += sample_action(k, host, &host->actions.items[i], player, out);

    // A save or a recording may have left an action held that nothing here could release.
    const input_player *state = &host->state->players[player];
    if (found == state->count) return;
    for (size_t i = 0; i < input_held_count(state); i++)
        if (!is_known(host, seat, state->held[i].key))
            write_change(k, out, (input_change){.id = {player, state->held[i].key}});
}

static void forget_taps(input_host *host) {
    // A tap that is forgotten changes the next sample, as an event would.
    host->stale = host->devices.touched;
    koma_input_forget_taps(&host->devices);
    for (size_t i = 0; i < host->actions.count; i++) {
        host->stale |= !is_zero(host->actions.items[i].tapped);
        host->actions.items[i].tapped = koma_xy(0, 0);
    }
}

void koma_input_on_sample(koma_engine *k, void *user, void *arg) {
    (void)arg;
    input_host *host = user;
    post out;
    out.size = 0;
    host->stale |= host->devices.touched;
    if (host->only_player)
        sample_player(k, host, 0, (uint32_t)host->only_player - 1, &out);
    else
        for (uint32_t i = 0; i < KOMA_MAX_PLAYERS; i++) sample_player(k, host, i, i, &out);
    flush(k, &out);
    if (host->stale) forget_taps(host);
}

// What is tapped while a recording plays must not fire when the player takes over.
void koma_input_on_ticked(koma_engine *k, void *user, void *input) {
    (void)k;
    input_host *host = user;
    if (((const koma_tick_input *)input)->mode != KOMA_TICK_PLAYBACK) return;
    forget_taps(host);
    host->stale = true;
}

void koma_input_on_unload(koma_engine *k, void *user, void *plugin) {
    (void)k;
    input_host *host = user;
    uint32_t leaving = koma_name_key(((const koma_plugin *)plugin)->name);
    for (size_t i = 0; i < host->actions.count; i++)
        if (host->actions.items[i].injector == leaving)
            host->actions.items[i].injected = koma_xy(0, 0);
    host->stale = true;
}

static input_action *prepare_injection(koma_engine *k, const char *name, const char *caller) {
    input_host *host = koma_plugin_data(k, koma_input_plugin(), KOMA_HOST, caller);
    if (!host) return NULL;
    host->stale = true;
    return koma_input_declare(k, host, name);
}

void koma_input_inject(koma_engine *k, const char *name, koma_vec2 value) {
    if (!isfinite(value.x) || !isfinite(value.y)) {
        koma_misuse(k, "%s was given a value that is not a finite number", __func__);
        return;
    }
    input_action *action = prepare_injection(k, name, __func__);
    if (!action) return;
    // Leaving rest is a tap, which follows the value until the sample, and outlasts a return to 0.
    if (!is_zero(value) && (is_zero(action->injected) || !is_zero(action->tapped)))
        action->tapped = value;
    action->injected = value;
    action->injector = koma_name_key(koma_plugin_current(k));
}

void koma_input_tap(koma_engine *k, const char *name) {
    input_action *action = prepare_injection(k, name, __func__);
    if (action) action->tapped = koma_xy(1, 0);
}
