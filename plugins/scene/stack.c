// Changing the stack. A request edits a copy of it, which takes its place behind the curtain.
#include "internal.h"

#include <koma/tick.h>

enum { DEFAULT_MS = 400 };

// The tasks of the scene at each depth.
static const char *const groups[KOMA_MAX_SCENE_DEPTH] = {
    "scene.1", "scene.2", "scene.3", "scene.4", "scene.5", "scene.6", "scene.7", "scene.8"};

static koma_topic owner_of(const scene_stay *stay) {
    return (koma_topic){"scene", {stay->key, stay->serial}};
}

static void let_only_the_top_run(koma_engine *k, const scene_state *state) {
    if (!koma_plugin_find(k, "task")) return;
    for (size_t i = 0; i < KOMA_MAX_SCENE_DEPTH; i++)
        koma_group_pause(k, groups[i], i + !state->changing < state->now.depth);
}

static void leave_top(koma_engine *k, const scene_host *host) {
    scene_stack *now = &host->state->now;
    const scene_stay *top = &now->stays[now->depth - 1];
    if (koma_plugin_find(k, "task")) koma_owner_end(k, owner_of(top));
    koma_scene_call(k, host, top->key, SCENE_LEAVE);
    now->depth--;
}

// What an `enter` or a `leave` asks for is the next change.
static void change(koma_engine *k, scene_host *host) {
    scene_state *state = host->state;
    scene_stack *now = &state->now, goal = state->next;
    state->changing = false;
    host->is_busy = true;
    size_t kept = 0;
    while (kept < now->depth && kept < goal.depth &&
           now->stays[kept].serial == goal.stays[kept].serial)
        kept++;
    while (now->depth > kept) leave_top(k, host);
    while (now->depth < goal.depth) {
        scene_stay stay = goal.stays[now->depth];
        now->stays[now->depth++] = stay;
        koma_scene_call(k, host, stay.key, SCENE_ENTER);
    }
    host->is_busy = false;
    let_only_the_top_run(k, state);
}

void koma_scene_on_tick(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const scene_host *host = user;
    scene_stack *now = &host->state->now;
    if (!now->depth || host->state->changing) return;
    scene_stay *top = &now->stays[now->depth - 1];
    koma_scene_call(k, host, top->key, SCENE_TICK);
    top->ticks++;
}

void koma_scene_on_tick_end(koma_engine *k, void *user, void *arg) {
    (void)arg;
    scene_host *host = user;
    scene_curtain *curtain = &host->state->curtain;
    if (!host->state->changing)
        curtain->closed -= curtain->closed > 0;
    else if (curtain->closed < curtain->length)
        curtain->closed++;
    else
        change(k, host);
}

// A curtain that is still opening closes again from where it is.
static void hang(koma_engine *k, scene_curtain *curtain, const koma_transition *transition) {
    if (!transition) {
        *curtain = (scene_curtain){0};
        return;
    }
    uint32_t length = koma_ticks_from_ms(k, (transition->ms ? transition->ms : DEFAULT_MS) / 2);
    uint64_t closed = curtain->length ? (uint64_t)curtain->closed * length / curtain->length : 0;
    *curtain =
        (scene_curtain){(uint32_t)closed, length, transition->color, (uint8_t)transition->kind};
    curtain->color.a = 255;
}

typedef struct {
    uint32_t pops;    // scenes to leave, of those that there are
    const char *name; // then the one to enter, if any
} request;

static bool ask(koma_engine *k, request wanted, const koma_transition *transition,
                const char *caller) {
    scene_host *host = koma_scene_enter(k, KOMA_SIM, caller);
    if (!host || (wanted.name && !koma_scene_check_name(k, host, wanted.name))) return false;
    scene_state *state = host->state;
    scene_stack *next = &state->next;
    if (!wanted.name && !next->depth) return koma_misuse(k, "%s: no scene is open", caller);
    if (!wanted.pops && next->depth == KOMA_MAX_SCENE_DEPTH)
        return koma_misuse(k, "%s: %d scenes are open already, so \"%s\" does not fit", caller,
                           KOMA_MAX_SCENE_DEPTH, wanted.name);
    next->depth -= wanted.pops < next->depth ? wanted.pops : next->depth;
    if (wanted.name)
        next->stays[next->depth++] = (scene_stay){koma_name_key(wanted.name), ++state->serials, 0};

    bool at_once = koma_world_now(k) == KOMA_START && !host->is_busy;
    state->changing = true;
    hang(k, &state->curtain, transition);
    let_only_the_top_run(k, state);
    if (at_once) {
        state->curtain.closed = state->curtain.length;
        change(k, host);
    }
    return true;
}

bool koma_scene_push(koma_engine *k, const char *name, const koma_transition *transition) {
    return ask(k, (request){0, name ? name : ""}, transition, __func__);
}

bool koma_scene_pop(koma_engine *k, const koma_transition *transition) {
    return ask(k, (request){1, NULL}, transition, __func__);
}

bool koma_scene_replace(koma_engine *k, const char *name, const koma_transition *transition) {
    return ask(k, (request){1, name ? name : ""}, transition, __func__);
}

bool koma_scene_reset(koma_engine *k, const char *name, const koma_transition *transition) {
    return ask(k, (request){KOMA_MAX_SCENE_DEPTH, name ? name : ""}, transition, __func__);
}

static const scene_host *look(koma_engine *k, const char *caller) {
    static const scene_state empty = {.serials = 0};
    static const scene_host off = {.state = (scene_state *)&empty};
    const scene_host *host = koma_scene_enter(k, KOMA_ANY_WORLD, caller);
    return host ? host : &off;
}

static const scene_stay *top_of(const scene_host *host) {
    static const scene_stay none = {0};
    const scene_stack *now = &host->state->now;
    return now->depth ? &now->stays[now->depth - 1] : &none;
}

size_t koma_scene_depth(koma_engine *k) { return look(k, __func__)->state->now.depth; }
bool koma_scene_is_changing(koma_engine *k) { return look(k, __func__)->state->changing; }
koma_topic koma_scene_owner(koma_engine *k) { return owner_of(top_of(look(k, __func__))); }

const char *koma_scene_top(koma_engine *k) {
    const scene_host *host = look(k, __func__);
    const scene_record *record = koma_scene_find(host, top_of(host)->key);
    return record ? record->desc.name : "";
}

bool koma_scene_is_top(koma_engine *k, const char *name) {
    return top_of(look(k, __func__))->key == koma_name_key(name);
}

bool koma_scene_is_open(koma_engine *k, const char *name) {
    const scene_stack *now = &look(k, __func__)->state->now;
    uint32_t key = koma_name_key(name);
    for (size_t i = 0; i < now->depth; i++)
        if (now->stays[i].key == key) return true;
    return false;
}

uint32_t koma_scene_ticks(koma_engine *k) {
    const scene_host *host = look(k, __func__);
    return (host->drawn ? host->drawn : top_of(host))->ticks;
}

const char *koma_scene_group(koma_engine *k) {
    size_t depth = look(k, __func__)->state->now.depth;
    return depth ? groups[depth - 1] : NULL;
}
