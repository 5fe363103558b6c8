// What happens when a hit box meets a hurt box, and the sparks that fly.
#include "duel.h"

#include <string.h>

enum { PARRY_TICKS = 9, LAUNCH_SPEED = 170, POPUP_TICKS = 40 };

void show_effect(koma_engine *k, const duel *g, const char *clip, koma_vec2 at) {
    koma_actor effect = koma_actor_create(k, g->sets[EFFECT], at);
    koma_actor_set_tag(k, effect, EFFECT);
    koma_actor_play(k, effect, clip);
}

static void show_popup(duel *g, koma_vec2 at, int32_t damage) {
    popup *added = koma_pool_add(&g->popups);
    if (added) *added = (popup){.at = {at.x, at.y - 52}, .damage = damage};
}

static void on_clip_end(koma_engine *k, void *user, void *arg) {
    (void)user;
    const koma_anim_notice *notice = arg;
    if (notice->tag == EFFECT) koma_actor_destroy(k, notice->actor);
}

static void on_clip_event(koma_engine *k, void *user, void *arg) {
    duel *g = user;
    const koma_anim_notice *notice = arg;
    if (notice->tag > RIVAL || !koma_actor_alive(k, notice->actor)) return;
    koma_vec2 at = koma_actor_position(k, notice->actor);
    if (strcmp(notice->event, "swing") == 0) sound_at(k, g, SOUND_SWING, at.x);
    if (strcmp(notice->event, "dust") == 0) show_effect(k, g, "dust", at);
    if (strcmp(notice->event, "glint") == 0) {
        g->fighters[notice->tag].glint_ticks = 20;
        sound_at(k, g, SOUND_GLINT, at.x);
    }
}

static void wound(koma_engine *k, duel *g, fighter *attacker, fighter *target, bool heavy) {
    // The rival is slower, and hits harder.
    int32_t damage = (attacker == &g->fighters[RIVAL] ? 11 : 6) * (heavy ? 2 : 1);
    attacker->combo = koma_actor_playing(k, target->actor, "hurt") ? attacker->combo + 1 : 1;
    target->health = target->health > damage ? target->health - damage : 0;
    target->flash_ticks = 5;
    show_popup(g, koma_actor_position(k, target->actor), damage);
    heavy = heavy || !target->health;
    koma_actor_force(k, target->actor, !target->health ? "defeat" : heavy ? "thrown" : "hurt");
    koma_actor_set_velocity(k, target->actor, koma_xy(0, heavy ? -LAUNCH_SPEED : 0));
    g->shake_ticks = heavy ? 12 : 4;
}

static void land_blow(koma_engine *k, duel *g, int side, const koma_hit *hit) {
    fighter *attacker = &g->fighters[side], *target = &g->fighters[!side];
    bool heavy = strcmp(hit->hit, "heavy") == 0;
    bool guarded = koma_actor_playing(k, target->actor, "guard") ||
                   koma_actor_playing(k, target->actor, "block");
    bool parried = guarded && target->guard_ticks && target->guard_ticks <= PARRY_TICKS;

    // Knockback is relative to facing, so facing the blow is all that it takes to fly the right
    // way.
    koma_actor_face(k, target->actor, fighter_gap(k, g, side) < 0 ? KOMA_RIGHT : KOMA_LEFT);
    if (parried) {
        koma_actor_force(k, attacker->actor, "stagger");
        show_popup(g, koma_actor_position(k, target->actor), 0);
    } else if (guarded) {
        koma_actor_force(k, target->actor, heavy ? "stagger" : "block");
    } else {
        wound(k, g, attacker, target, heavy);
    }
    show_effect(k, g, guarded ? "clash" : "spark", koma_rect_center(hit->overlap));
    int blow = heavy || !target->health ? SOUND_HEAVY : SOUND_HIT;
    sound_at(k, g, parried ? SOUND_PARRY : guarded ? SOUND_BLOCK : blow, hit->overlap.x);
    uint32_t stop_ticks = !target->health ? 28 : heavy || parried ? 9 : 4;
    koma_actor_hit_stop(k, attacker->actor, stop_ticks);
    koma_actor_hit_stop(k, target->actor, stop_ticks);
}

static void fade(koma_engine *k, duel *g) {
    for (fighter *f = g->fighters; f < g->fighters + 2; f++) {
        if (f->flash_ticks) f->flash_ticks--;
        if (f->glint_ticks) f->glint_ticks--;
        if (!koma_actor_playing(k, f->actor, "hurt"))
            f->bar = koma_approach(f->bar, (float)f->health, 0.5f);
    }
    koma_pool_each (shown, &g->popups) {
        if (++shown->age >= POPUP_TICKS) koma_pool_remove(&g->popups, shown);
    }
    if (g->shake_ticks) g->shake_ticks--;
}

void blows_tick(koma_engine *k, duel *g) {
    fade(k, g);
    // Both are looked at before either lands, so that neither side wins a tie.
    koma_hit hits[2];
    bool lands[2];
    for (int side = HERO; side <= RIVAL; side++) {
        fighter *f = &g->fighters[side];
        uint32_t play = koma_actor_inspect(k, f->actor).plays;
        lands[side] = g->phase == PHASE_FIGHT && play != f->landed_play &&
                      koma_actor_hits(k, f->actor, g->fighters[!side].actor, &hits[side]);
        if (lands[side]) f->landed_play = play;
    }
    for (int side = HERO; side <= RIVAL; side++)
        if (lands[side]) land_blow(k, g, side, &hits[side]);
}

void blows_start(koma_engine *k, duel *g) {
    koma_hook_add(k, KOMA_ON_CLIP_END, on_clip_end, g, 0);
    koma_hook_add(k, KOMA_ON_CLIP_EVENT, on_clip_event, g, 0);
}
