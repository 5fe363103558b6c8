// The rival's mind: one task, which picks a tactic, sees it through, and picks again.
#include "duel.h"

typedef struct {
    koma_task *t;
    koma_engine *k;
    duel *g;
    fighter *self;
} mind;

static float distance(const mind *m) { return fabsf(fighter_gap(m->k, m->g, RIVAL)); }
static float toward_hero(const mind *m) { return copysignf(1, fighter_gap(m->k, m->g, RIVAL)); }

static bool is_free(koma_engine *k, const void *user) {
    const duel *g = user;
    koma_actor_info now = koma_actor_inspect(k, g->fighters[RIVAL].actor);
    return g->phase == PHASE_FIGHT && !now.active && now.at.y >= GROUND_Y;
}

static bool is_threatened(koma_engine *k, const void *user) {
    const duel *g = user;
    return fighter_is_attacking(k, &g->fighters[HERO]) &&
           fabsf(fighter_gap(k, g, RIVAL)) < SWORD_REACH + 20;
}

static bool sees_opening(koma_engine *k, const void *user) {
    const duel *g = user;
    return koma_actor_playing(k, g->fighters[HERO].actor, "stagger");
}

// False if it did not get there in time, or met a blade on the way.
static bool approach(const mind *m, float within) {
    for (int ticks = 0; ticks < 100 && distance(m) > within; ticks++) {
        if (!is_free(m->k, m->g) || is_threatened(m->k, m->g)) break;
        m->self->wants.move = toward_hero(m);
        koma_wait(m->t, 1);
    }
    m->self->wants.move = 0;
    return distance(m) <= within;
}

static bool strike(const mind *m, const char *clip) {
    if (!is_free(m->k, m->g)) return false;
    koma_actor_face(m->k, m->self->actor, toward_hero(m) < 0 ? KOMA_LEFT : KOMA_RIGHT);
    return koma_await_anim(m->t, m->self->actor, clip) == KOMA_CLIP_FINISHED;
}

static void press_in(const mind *m) {
    if (!approach(m, SWORD_REACH) || !strike(m, "cut")) return;
    if (distance(m) > SWORD_REACH + 16 || !strike(m, "lift")) return;
    if (koma_random_chance(m->k, 0.6f)) strike(m, "thrust");
}

static void leap(const mind *m) {
    if (!approach(m, 100)) return;
    m->self->wants = (intent){.move = toward_hero(m) * 0.8f, .jump = true};
    koma_wait_seconds(m->t, 0.45f);
    m->self->wants.attack = true;
    koma_wait_seconds(m->t, 0.25f);
}

// A guard raised in time is a parry, which it follows up.
static void stand_guard(const mind *m) {
    m->self->wants.guard = true;
    uint32_t patience = (uint32_t)koma_random_int(m->k, 20, 45);
    bool parried = koma_await_until(m->t, sees_opening, m->g, patience) == KOMA_DONE;
    m->self->wants.guard = false;
    koma_await_until(m->t, is_free, m->g, KOMA_FOREVER);
    if (parried)
        press_in(m);
    else if (distance(m) < SWORD_REACH + 10)
        strike(m, "lift");
}

static void back_off_and_charge(const mind *m) {
    if (distance(m) < 90) {
        m->self->wants = (intent){.move = -toward_hero(m), .jump = true};
        koma_wait_seconds(m->t, 0.6f);
        m->self->wants.move = 0;
        koma_await_until(m->t, is_free, m->g, KOMA_FOREVER);
    }
    if (approach(m, 150)) strike(m, "charge");
}

void rival_mind(koma_task *t) {
    duel *g = koma_task_state(t);
    const mind m = {t, koma_task_engine(t), g, &g->fighters[RIVAL]};
    for (;;) {
        m.self->wants = (intent){0};
        koma_await_until(t, is_free, g, KOMA_FOREVER);

        // It sizes the hero up at a walk, for less time the more it is hurt.
        m.self->wants.move = distance(&m) > 70 ? 0.6f * toward_hero(&m) : 0;
        uint32_t pause = (uint32_t)koma_random_int(m.k, 4, 14 + m.self->health / 2);
        bool threatened = koma_await_until(t, is_threatened, g, pause) == KOMA_DONE;
        m.self->wants.move = 0;

        int32_t roll = koma_random_int(m.k, 0, 99);
        if (roll < (threatened ? 62 : 8))
            stand_guard(&m);
        else if (roll < 55)
            press_in(&m);
        else if (roll < 76)
            leap(&m);
        else
            back_off_and_charge(&m);
    }
}
