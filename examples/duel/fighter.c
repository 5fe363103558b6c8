// From what a fighter wants to velocities and clips, and keeping the result inside the arena.
#include "duel.h"

enum { WALK_SPEED = 55, RUN_SPEED = 135, JUMP_SPEED = 285, GRAVITY = 800, TICKS_TO_RUN = 12 };
enum { WALL = 36, BODY_WIDTH = 20, BODY_HEIGHT = 26, START_GAP = 130 };

void fighter_enter(koma_engine *k, duel *g, int side) {
    fighter *f = &g->fighters[side];
    koma_actor_destroy(k, f->actor); // with it go the tasks bound to it
    koma_vec2 at = {ARENA_WIDTH / 2.0f + (side == HERO ? -0.5f : 0.5f) * START_GAP, GROUND_Y};
    *f = (fighter){.actor = koma_actor_create(k, g->sets[side], at),
                   .health = FULL_HEALTH,
                   .wins = f->wins,
                   .bar = FULL_HEALTH};
    koma_actor_set_tag(k, f->actor, (uint32_t)side);
    koma_actor_set_flag(k, f->actor, "grounded", true);
    koma_actor_face(k, f->actor, side == HERO ? KOMA_RIGHT : KOMA_LEFT);
}

float fighter_gap(koma_engine *k, const duel *g, int side) {
    return koma_actor_position(k, g->fighters[!side].actor).x -
           koma_actor_position(k, g->fighters[side].actor).x;
}

bool fighter_is_attacking(koma_engine *k, const fighter *f) {
    static const char *const attacks[] = {"cut", "lift", "thrust", "dive", "charge"};
    for (size_t i = 0; i < KOMA_COUNT(attacks); i++)
        if (koma_actor_playing(k, f->actor, attacks[i])) return true;
    return false;
}

// A press during a blow is kept until that clip's cancel window opens.
static void attack(koma_engine *k, koma_actor actor, const koma_actor_info *now) {
    if (now->queued) return;
    if (now->at.y < GROUND_Y)
        koma_actor_play(k, actor, "dive");
    else if (koma_actor_playing(k, actor, "cut"))
        koma_actor_chain(k, actor, "lift");
    else if (koma_actor_playing(k, actor, "lift"))
        koma_actor_chain(k, actor, "thrust");
    else if (koma_actor_playing(k, actor, "block"))
        koma_actor_chain(k, actor, "cut");
    else
        koma_actor_play(k, actor, "cut");
}

static void guard(koma_engine *k, fighter *f, bool wanted) {
    bool guarding = koma_actor_playing(k, f->actor, "guard");
    if (wanted && !guarding) koma_actor_play(k, f->actor, "guard");
    if (!wanted && guarding) koma_actor_stop(k, f->actor);
    f->guard_ticks = wanted ? f->guard_ticks + 1 : 0;
}

void fighter_act(koma_engine *k, duel *g, int side) {
    fighter *f = &g->fighters[side];
    intent wants = g->phase == PHASE_FIGHT ? f->wants : (intent){0};
    f->wants.jump = f->wants.attack = false;
    koma_actor_info now = koma_actor_inspect(k, f->actor);
    bool grounded = now.at.y >= GROUND_Y;

    // At rest, and to strike or guard, a fighter turns to the other.
    bool squares_up =
        wants.attack || wants.guard || (grounded && !now.stance.band && wants.move == 0);
    if (!now.locked && squares_up)
        koma_actor_face(k, f->actor, fighter_gap(k, g, side) < 0 ? KOMA_LEFT : KOMA_RIGHT);
    guard(k, f, wants.guard && grounded && !wants.attack);
    if (wants.attack) attack(k, f->actor, &now);
    if (now.hit_stop) return;

    koma_vec2 velocity = koma_actor_velocity(k, f->actor);
    float seconds = koma_tick_seconds(k);
    f->moving_ticks = fabsf(wants.move) > 0.6f ? f->moving_ticks + 1 : 0;
    float top_speed = f->moving_ticks > TICKS_TO_RUN || !grounded ? RUN_SPEED : WALK_SPEED;
    velocity.x =
        koma_approach(velocity.x, wants.move * top_speed, (grounded ? 1100 : 500) * seconds);
    if (now.locked && grounded) velocity.x = 0;
    velocity.y += GRAVITY * seconds;
    if (wants.jump && grounded && !now.locked) {
        velocity.y = -JUMP_SPEED;
        show_effect(k, g, "dust", now.at);
        sound_at(k, g, SOUND_JUMP, now.at.x);
    }
    koma_actor_set_velocity(k, f->actor, velocity);
    koma_actor_set_flag(k, f->actor, "grounded", grounded && velocity.y >= 0);
}

void fighter_collide(koma_engine *k, duel *g, int side) {
    koma_actor actor = g->fighters[side].actor;
    koma_vec2 at = koma_actor_position(k, actor), velocity = koma_actor_velocity(k, actor);
    koma_vec2 gap = koma_vec2_sub(koma_actor_position(k, g->fighters[!side].actor), at);
    if (fabsf(gap.x) < BODY_WIDTH && fabsf(gap.y) < BODY_HEIGHT)
        at.x -= copysignf((BODY_WIDTH - fabsf(gap.x)) * 0.6f, gap.x);
    at.x = koma_clamp(at.x, WALL, ARENA_WIDTH - WALL);
    if (at.y >= GROUND_Y && velocity.y >= 0) {
        at.y = GROUND_Y;
        if (velocity.y > JUMP_SPEED * 0.8f) {
            show_effect(k, g, "dust", at);
            sound_at(k, g, SOUND_LAND, at.x);
        }
        koma_actor_set_velocity(k, actor, koma_xy(velocity.x, 0));
    }
    koma_actor_move(k, actor, at);
}
