// Capsules: dropping them, catching them, and the time that their powers have left.
#include "simulation.h"

#include <koma/random.h>

#include <string.h>

enum { FALL_SPEED = 95, CATCH_POINTS = 100 };
enum { PATIENCE_MS = 9000 }; // with no brick broken, before help comes

static const breakout_power *power_at(koma_engine *k, size_t index) {
    return koma_service_at(k, breakout_power_name, breakout_power_version, index);
}

const breakout_power *capsules_power(koma_engine *k, uint32_t key) {
    const breakout_power *power;
    for (size_t i = 0; (power = power_at(k, i)); i++)
        if (koma_name_key(power->name) == key) break;
    return power;
}

// Each in turn takes the choice over, with its share of the weight so far.
static const char *random_power(koma_engine *k) {
    const char *chosen = "";
    const breakout_power *power;
    float total = 0;
    for (size_t i = 0; (power = power_at(k, i)); i++) {
        total += (float)power->weight;
        if (power->weight && koma_random_chance(k, (float)power->weight / total))
            chosen = power->name;
    }
    return chosen;
}

void capsules_drop(koma_engine *k, match *m, koma_vec2 at, const char *power) {
    uint32_t key = koma_name_key(power ? power : random_power(k));
    if (!capsules_power(k, key)) {
        koma_misuse(k, "no power is called \"%s\"", power ? power : "");
        return;
    }
    capsule *dropped = koma_pool_add(&m->capsules);
    if (!dropped) return;
    dropped->power = key;
    koma_motion_teleport(&dropped->motion, at);
}

static void retune(koma_engine *k, match *m) {
    m->tuning = (breakout_tuning){.paddle_width = PADDLE_WIDTH, .ball_speed = 1, .score = 1};
    for (size_t i = 0; i < MOST_POWERS; i++) {
        const power_timer *timer = &m->powers[i];
        const breakout_power *power = timer->ticks_left ? capsules_power(k, timer->power) : NULL;
        if (power && power->tune) power->tune(&m->tuning);
    }
}

// The power's own timer, or else the one with the least to lose.
static power_timer *timer_for(match *m, uint32_t key) {
    power_timer *least = m->powers;
    for (power_timer *timer = m->powers; timer < m->powers + MOST_POWERS; timer++) {
        if (timer->power == key) return timer;
        if (timer->ticks_left < least->ticks_left) least = timer;
    }
    return least;
}

static void catch_capsule(koma_engine *k, match *m, const capsule *caught) {
    const breakout_power *power = capsules_power(k, caught->power);
    if (!power) return;
    if (power->ms)
        *timer_for(m, caught->power) =
            (power_timer){caught->power, koma_ticks_from_ms(k, power->ms)};
    retune(k, m);
    if (power->caught) power->caught(k);
    course_announce(
        k, m,
        (breakout_moment){BREAKOUT_CATCH, .at = caught->motion.at, .color = power->color,
                          .points = course_score(m, CATCH_POINTS), .power = caught->power});
}

void capsules_clear(koma_engine *k, match *m) {
    koma_pool_each (falling, &m->capsules) koma_pool_remove(&m->capsules, falling);
    koma_pool_each (flying, &m->shots) koma_pool_remove(&m->shots, flying);
    memset(m->powers, 0, sizeof m->powers);
    retune(k, m);
}

// Hunting the last few bricks is the dull part, so it is cut short.
static void send_help(koma_engine *k, match *m) {
    if (m->clock - m->last_break < koma_ticks_from_ms(k, PATIENCE_MS)) return;
    m->last_break = m->clock;
    float x = koma_random_float(k, FIELD_LEFT + 2 * BRICK_WIDTH, FIELD_RIGHT - 2 * BRICK_WIDTH);
    capsules_drop(k, m, koma_xy(x, BRICKS_TOP), koma_random_chance(k, 0.5f) ? "Laser" : "Multi");
}

void capsules_tick(koma_engine *k, match *m) {
    send_help(k, m);
    for (size_t i = 0; i < MOST_POWERS; i++)
        if (m->powers[i].ticks_left && --m->powers[i].ticks_left == 0) retune(k, m);

    koma_vec2 by = koma_xy(0, FALL_SPEED * koma_tick_seconds(k));
    koma_pool_each (falling, &m->capsules) {
        koma_motion_move(k, &falling->motion, koma_vec2_add(falling->motion.at, by));
        koma_rect body =
            koma_rect_around(falling->motion.at, koma_xy(CAPSULE_WIDTH, CAPSULE_HEIGHT));
        bool is_caught = koma_rect_overlaps(body, paddle_rect(&m->paddle));
        if (is_caught) catch_capsule(k, m, falling);
        if (is_caught || body.y > SCREEN_HEIGHT) koma_pool_remove(&m->capsules, falling);
    }
}
