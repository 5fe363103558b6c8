// "Try it": a real actor, steered and set off as a game would, and a log of what the runtime does.
// No run of the editor is replayed, so its tick reads the editor directly instead of through posts.
#include "editor.h"

#include <koma/koma.h>

#include <stdarg.h>
#include <string.h>

static const char grounded[] = "grounded";

static void note(editor *e, koma_color color, const char *format, ...) KOMA_PRINTF(3, 4);

static void note(editor *e, koma_color color, const char *format, ...) {
    trial *t = &e->trial;
    log_line *line = &t->log[t->log_count++ % LOG_LINES];
    line->seconds = (float)t->ticks * koma_tick_seconds(e->k);
    line->color = color;
    va_list args;
    va_start(args, format);
    vsnprintf(line->text, sizeof line->text, format, args);
    va_end(args);
}

void trial_switch(editor *e, bool on) {
    trial *t = &e->trial;
    if (t->on == on) return;
    t->on = on;
    t->point = t->velocity = koma_xy(0, 0);
    t->steered_vertical = KOMA_LEVEL;
    e->preview.fitted = false;
    if (!on) return;
    t->log_count = 0;
    t->trail_count = 0;
    t->seen_clip = 0;
    t->ticks = 0;
    if (e->shown->active) t->action = e->shown->key;
}

void trial_fire(editor *e, const koma_anim_clip *clip) {
    e->trial.action = clip->key;
    e->trial.fires = true;
}

static koma_vertical vertical_now(const editor *e) {
    if (e->doc.def->vertical_from == 0) return KOMA_LEVEL;
    return e->trial.steered_vertical ? e->trial.steered_vertical : (koma_vertical)e->trial.vertical;
}

bool trial_flag(const editor *e, const char *name) {
    if (e->doc.def->side_view && vertical_now(e) && strcmp(name, grounded) == 0) return false;
    for (int i = 0; i < KOMA_ACTOR_MAX_FLAGS; i++)
        if (e->trial.flags[i] == koma_name_key(name)) return true;
    return false;
}

void trial_set_flag(editor *e, const char *name, bool raised) {
    uint32_t key = koma_name_key(name), *flags = e->trial.flags;
    for (int i = 0; i < KOMA_ACTOR_MAX_FLAGS; i++)
        if (flags[i] == key) flags[i] = 0;
    for (int i = 0; raised && i < KOMA_ACTOR_MAX_FLAGS; i++) {
        if (flags[i]) continue;
        flags[i] = key;
        return;
    }
}

region trial_region(const editor *e) {
    region where = {.vertical = vertical_now(e)};
    for (int i = 0; i < e->doc.def->flag_count; i++)
        where.flags |= (unsigned)trial_flag(e, e->doc.def->flags[i]) << i;
    return where;
}

float trial_band_speed(const koma_anim_def *def, int band) {
    if (band >= def->band_count) return 60;
    float from = def->bands[band].from;
    if (band + 1 < def->band_count) return (from + def->bands[band + 1].from) / 2;
    return koma_max(from * 1.4f, 60);
}

static void steer(editor *e) {
    trial *t = &e->trial;
    const koma_anim_def *def = e->doc.def;
    int fastest = def->band_count > 1 ? def->band_count - 1 : 1;
    koma_vec2 keys = koma_input_vector(e->k, "steer"), stick = koma_input_vector(e->k, "stick");
    bool by_keys = keys.x != 0 || keys.y != 0;
    koma_vec2 wish = by_keys ? keys : stick;
    bool steers = wish.x != 0 || wish.y != 0;
    if (steers) {
        trial_switch(e, true);
        t->point = koma_xy(0, 0);
    }
    t->steered_vertical = KOMA_LEVEL;
    if (def->side_view) {
        if (fabsf(wish.y) > 0.6f) t->steered_vertical = wish.y < 0 ? KOMA_RISING : KOMA_FALLING;
        wish = by_keys ? koma_vec2_normalize(koma_xy(wish.x, 0)) : koma_xy(wish.x, 0);
    }
    float speed = trial_band_speed(def, by_keys && !koma_input_down(e->k, "hurry") ? 1 : fastest);
    t->velocity = steers ? koma_vec2_scale(wish, speed) : t->point;
}

// The active clip after the chosen one, going round; with a `step` of 0, that one if there is one.
static const koma_anim_clip *chosen_action(const editor *e, int step) {
    const koma_anim_def *def = e->doc.def;
    int at = 0;
    for (int i = 0; i < def->clip_count; i++)
        if (def->clips[i].key == e->trial.action) at = i + step + def->clip_count;
    for (int i = 0; i < def->clip_count; i++, at += step < 0 ? def->clip_count - 1 : 1)
        if (def->clips[at % def->clip_count].active) return &def->clips[at % def->clip_count];
    return NULL;
}

static void fire(editor *e, const koma_anim_clip *clip) {
    trial *t = &e->trial;
    if (koma_actor_play(e->k, t->actor, clip->action)) return;
    note(e, koma_rgb(0xff6b6b), "%s is refused: %s is locked, and not in a cancel window for it",
         clip->action, koma_actor_inspect(e->k, t->actor).clip->name);
}

static void before_actors(koma_engine *k, void *user, void *arg) {
    (void)arg;
    editor *e = user;
    trial *t = &e->trial;
    if (!e->doc.root) return;
    if (!e->dialog) steer(e);
    bool alive = koma_actor_alive(k, t->actor);
    if (alive && (!t->on || t->ticks == 0)) {
        koma_actor gone = t->actor;
        t->actor = (koma_actor){0};
        koma_actor_destroy(k, gone);
        alive = false;
    }
    if (!t->on) return;
    if (!alive) {
        t->actor = koma_actor_create(k, e->doc.set, koma_xy(0, 0));
        t->seen = (koma_actor_info){0};
    }

    const koma_anim_def *def = e->doc.def;
    for (int i = 0; i < def->flag_count; i++)
        koma_actor_set_flag(k, t->actor, def->flags[i], trial_flag(e, def->flags[i]));
    koma_vec2 velocity = t->velocity;
    if (def->side_view && vertical_now(e))
        velocity.y = (vertical_now(e) == KOMA_RISING ? -2 : 2) * def->vertical_from;
    koma_actor_set_velocity(k, t->actor, velocity);

    int step = koma_input_pressed(k, "next") - koma_input_pressed(k, "previous");
    const koma_anim_clip *action = chosen_action(e, step);
    if (action) t->action = action->key;
    if (action && (t->fires || koma_input_pressed(k, "fire"))) fire(e, action);
    t->fires = false;
}

static void on_notice(koma_engine *k, void *user, void *arg) {
    editor *e = user;
    const koma_anim_notice *notice = arg;
    if (!koma_actor_equal(notice->actor, e->trial.actor)) return;
    if (notice->event) {
        note(e, COLOR_EVENT, "Event \"%s\" of %s", notice->event, notice->clip);
        return;
    }
    koma_vec2 moved = koma_vec2_sub(koma_actor_position(k, notice->actor), e->trial.trail[0]);
    note(e, COLOR_ACTIVE, "End hook: %s %s, having moved %.1f px", notice->clip,
         notice->end == KOMA_CLIP_FINISHED ? "finished" : "was interrupted",
         e->trial.trail_count ? koma_vec2_length(moved) : 0);
}

static void note_changes(editor *e, const koma_actor_info *now) {
    trial *t = &e->trial;
    if (now->plays != t->seen.plays) {
        note(e, COLOR_ACTIVE, "%s starts", now->clip->name);
        t->trail[0] = koma_vec2_sub(now->at, now->moved);
        t->trail_count = 1;
    }
    if (now->locked != t->seen.locked)
        note(e, COLOR_LOCK, now->locked ? "Locked: the passive rules are shut out" : "Unlocked");
    if (!now->active && (t->seen.active || now->clip->key != t->seen_clip))
        note(e, COLOR_PASSIVE, "%s: %s", t->seen.active ? "Back to passive" : "Passive",
             now->clip->name);
    if ((now->active || t->seen.active) && t->trail_count < TRAIL_POINTS)
        t->trail[t->trail_count++] = now->at;
}

// In the host world, after the tick, so that it may ask for a frame.
static void after_actors(koma_engine *k, void *user, void *arg) {
    (void)arg;
    editor *e = user;
    trial *t = &e->trial;
    if (!t->on || !koma_actor_alive(k, t->actor)) return;
    koma_actor_info now = koma_actor_inspect(k, t->actor);
    note_changes(e, &now);
    bool moves =
        now.moved.x != 0 || now.moved.y != 0 || t->seen.moved.x != 0 || t->seen.moved.y != 0;
    if (moves || now.active || now.frame != t->seen.frame || now.flipped != t->seen.flipped)
        koma_redraw(k);
    t->ticks++;
    t->seen = now;
    t->seen_clip = now.clip->key;
}

// There is no gravity here, so seen from the side the actor is put back on the ground.
static void keep_grounded(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const editor *e = user;
    if (!koma_actor_alive(k, e->trial.actor) || !e->doc.def->side_view) return;
    koma_actor_info now = koma_actor_inspect(k, e->trial.actor);
    if (!now.active && now.at.y != 0)
        koma_actor_move(k, e->trial.actor, koma_xy(now.at.x, koma_approach(now.at.y, 0, 4)));
}

void trial_start(editor *e) {
    koma_engine *k = e->k;
    e->trial.log_scroll.follows = true;
    trial_set_flag(e, grounded, true);
    koma_input_bind(k, "steer", "WASD, arrows, pad.dpad");
    koma_input_bind(k, "stick", "pad.left_stick");
    koma_input_bind(k, "hurry", "LeftShift, RightShift, pad.west");
    koma_input_bind(k, "fire", "Space, pad.south");
    koma_input_bind(k, "next", "pad.right_shoulder");
    koma_input_bind(k, "previous", "pad.left_shoulder");
    koma_hook_add(k, KOMA_ON_TICK, before_actors, e, 0);
    koma_hook_add(k, KOMA_ON_TICK, keep_grounded, e, KOMA_ANIM_PRIORITY + 1);
    koma_hook_add(k, KOMA_ON_TICKED, after_actors, e, 0);
    koma_hook_add(k, KOMA_ON_CLIP_END, on_notice, e, 0);
    koma_hook_add(k, KOMA_ON_CLIP_EVENT, on_notice, e, 0);
}
