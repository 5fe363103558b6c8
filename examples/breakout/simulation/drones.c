// Drones drift over the wall, knock the ball off course, and carry a capsule. They are actors: the
// rules in art/drone.anim.json choose how they look from how they move.
#include "simulation.h"

#include <koma/random.h>

enum { ARRIVAL_MS = 9000, DRONE_POINTS = 250 };

// It stays well above the paddle, so that a ball which it turns can still be reached.
static koma_vec2 place_on(float course) {
    return koma_xy(FIELD_MIDDLE + 160 * koma_sin(0.45f * course),
                   140 + 85 * koma_sin(0.31f * course));
}

static void arrive(koma_engine *k, match *m) {
    drone *d = koma_pool_add(&m->drones);
    if (!d) return;
    d->course = koma_random_float(k, 0, 200);
    d->actor = koma_actor_create(k, breakout_setup_of(k)->drone_set, place_on(d->course));
    koma_actor_play(k, d->actor, "arrive");
}

static void remove_drone(koma_engine *k, match *m, drone *d) {
    koma_actor_destroy(k, d->actor);
    koma_pool_remove(&m->drones, d);
}

bool drones_hit(koma_engine *k, match *m, koma_circle body, koma_vec2 *normal) {
    koma_pool_each (d, &m->drones) {
        koma_circle hull = {koma_actor_position(k, d->actor), DRONE_RADIUS};
        koma_vec2 push;
        if (!koma_overlap_circles(body, hull, &push) || koma_actor_playing(k, d->actor, NULL))
            continue;
        if (normal) *normal = koma_vec2_normalize(push);
        d->popped = koma_actor_play(k, d->actor, "pop");
        capsules_drop(k, m, hull.center, NULL);
        course_announce(k, m,
                        (breakout_moment){BREAKOUT_POP, .at = hull.center,
                                          .color = koma_rgb(0x8cf0c8),
                                          .points = course_score(m, DRONE_POINTS)});
        return true;
    }
    return false;
}

void drones_hold(koma_engine *k, match *m) {
    koma_pool_each (d, &m->drones) koma_actor_hit_stop(k, d->actor, 1);
}

void drones_clear(koma_engine *k, match *m) {
    koma_pool_each (d, &m->drones) remove_drone(k, m, d);
}

void drones_tick(koma_engine *k, match *m) {
    if (m->phase != PHASE_PLAY || koma_pool_count(&m->drones) >= m->drones_allowed) {
        m->next_drone = m->clock + koma_ticks_from_ms(k, ARRIVAL_MS / 3);
    } else if (m->clock >= m->next_drone) {
        m->next_drone = m->clock + koma_ticks_from_ms(k, ARRIVAL_MS);
        arrive(k, m);
    }
    float seconds = koma_tick_seconds(k);
    koma_pool_each (d, &m->drones) {
        if (koma_actor_playing(k, d->actor, NULL)) continue;
        if (d->popped) {
            remove_drone(k, m, d);
            continue;
        }
        d->course += seconds;
        koma_vec2 step = koma_vec2_sub(place_on(d->course), koma_actor_position(k, d->actor));
        koma_actor_set_velocity(k, d->actor, koma_vec2_scale(step, 1 / seconds));
    }
}
