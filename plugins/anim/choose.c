// From a velocity to a stance, and from a stance to a clip.
#include "actors.h"

#include <stdlib.h>

const char *koma_direction_name(koma_direction direction) {
    static const char *const names[] = {"right", "down_right", "down", "down_left",
                                        "left",  "up_left",    "up",   "up_right"};
    return (size_t)direction < KOMA_COUNT(names) ? names[direction] : NULL;
}

koma_vec2 koma_direction_vector(koma_direction direction) { return anim_vector(direction); }

koma_direction koma_direction_of(koma_vec2 heading, int ways) {
    if (ways < 2) return KOMA_RIGHT;
    float slope = ways == 8 ? 0.41421356f : 1; // the tangent of half a sector
    float across = fabsf(heading.x), along = fabsf(heading.y);
    bool left = heading.x < 0;
    if (ways == 2 || along <= across * slope) return left ? KOMA_LEFT : KOMA_RIGHT;
    if (across < along * slope) return heading.y < 0 ? KOMA_UP : KOMA_DOWN;
    if (heading.y < 0) return left ? KOMA_UP_LEFT : KOMA_UP_RIGHT;
    return left ? KOMA_DOWN_LEFT : KOMA_DOWN_RIGHT;
}

koma_anim_stance koma_anim_turn(koma_anim_stance stance, koma_direction facing) {
    stance.facing = (uint8_t)facing;
    if (facing != KOMA_UP && facing != KOMA_DOWN)
        stance.leftward = facing > KOMA_DOWN && facing < KOMA_UP;
    return stance;
}

float koma_anim_cone(const koma_anim_def *def) {
    if (def->directions == 1) return -2; // below any cosine
    return koma_cos(KOMA_PI / (float)def->directions + def->angle_hysteresis * (KOMA_PI / 180));
}

// Rising gives way to falling, never to level, so the top of a jump shows no standing frame.
static koma_vertical next_vertical(float from, koma_vertical before, float velocity) {
    if (from == 0) return KOMA_LEVEL;
    if (velocity < -from || (before == KOMA_RISING && velocity < 0)) return KOMA_RISING;
    if (velocity > from || before == KOMA_RISING) return KOMA_FALLING;
    return before == KOMA_FALLING && velocity > 0 ? KOMA_FALLING : KOMA_LEVEL;
}

// The sweep in advance.c does the same arithmetic, so it wakes an actor whenever this would differ.
koma_anim_stance koma_anim_steer_in(const koma_anim_def *def, float cosine, koma_anim_stance before,
                                    koma_vec2 velocity) {
    koma_vec2 heading = koma_xy(velocity.x, def->side_view ? 0 : velocity.y);
    float speed = koma_vec2_length(heading);
    koma_anim_stance stance = before;
    stance.band = 0;
    for (unsigned i = 1; i < def->band_count; i++) {
        float slack = i <= before.band ? 1 - def->speed_hysteresis : 1;
        if (speed >= def->bands[i].from * slack) stance.band++;
    }
    stance.vertical = (uint8_t)next_vertical(def->vertical_from, before.vertical, velocity.y);
    if (stance.band && koma_vec2_dot(heading, anim_vector(before.facing)) < cosine * speed)
        stance = koma_anim_turn(stance, koma_direction_of(heading, def->directions));
    return stance;
}

koma_anim_stance koma_anim_steer(const koma_anim_def *def, koma_anim_stance before,
                                 koma_vec2 velocity) {
    return koma_anim_steer_in(def, koma_anim_cone(def), before, velocity);
}

// How well art for one direction serves a stance. A lower cost is better.
typedef struct {
    int cost;
    bool flip;
} fit;

enum { COST_EXACT, COST_MIRRORED, COST_ANY, COST_FALLBACK, COST_OF_STEP = 8, COST_NONE = 100 };

static int cost_of_turn(koma_anim_stance stance, int direction) {
    int steps = abs((direction - stance.facing + 12) % 8 - 4);
    if (!steps) return COST_EXACT;
    // Between equals, side art reads better than art from the front or back, and the side that the
    // actor last faced better than the other.
    bool upright = direction == KOMA_UP || direction == KOMA_DOWN;
    bool crosses = koma_anim_turn(stance, (koma_direction)direction).leftward != stance.leftward;
    return COST_FALLBACK + steps * COST_OF_STEP + crosses * 4 + upright * 2;
}

static fit fit_of(const koma_anim_def *def, koma_anim_stance stance, int direction) {
    if (direction == KOMA_ANY_DIRECTION)
        return (fit){COST_ANY,
                     def->mirrors && def->directions > 1 && stance.leftward != def->faces_left};
    int plain = cost_of_turn(stance, direction);
    int mirrored = cost_of_turn(stance, (12 - direction) % 8) + COST_MIRRORED;
    return def->mirrors && mirrored < plain ? (fit){mirrored, true} : (fit){plain, false};
}

static uint8_t match_of(fit found) {
    if (found.cost >= COST_FALLBACK) return KOMA_MATCH_FALLBACK;
    return found.cost == COST_MIRRORED ? KOMA_MATCH_MIRRORED : KOMA_MATCH_EXACT;
}

static bool applies(const koma_anim_rule *rule, koma_anim_stance stance, unsigned flags) {
    return rule->bands >> stance.band & 1 && (rule->when & flags) == rule->when &&
           !(rule->unless & flags) &&
           (rule->vertical == KOMA_ANY_VERTICAL || rule->vertical == stance.vertical);
}

static bool same_conditions(const koma_anim_rule *a, const koma_anim_rule *b) {
    return a->bands == b->bands && a->when == b->when && a->unless == b->unless &&
           a->vertical == b->vertical;
}

static koma_anim_choice choose_in_band(const koma_anim_def *def, koma_anim_stance stance,
                                       unsigned flags, int *cost) {
    const koma_anim_rule *best = NULL;
    fit best_fit = {COST_NONE, false};
    for (size_t i = 0; i < def->rule_count; i++) {
        const koma_anim_rule *rule = &def->rules[i];
        if (!applies(rule, stance, flags)) continue;
        fit found = fit_of(def, stance, rule->direction);
        if (found.cost >= best_fit.cost) continue;
        if (best && !same_conditions(rule, best) &&
            (best_fit.cost < COST_FALLBACK || found.cost >= COST_FALLBACK))
            continue;
        best = rule;
        best_fit = found;
    }
    *cost = best_fit.cost;
    if (!best) return (koma_anim_choice){.match = KOMA_MATCH_NONE};
    return (koma_anim_choice){best->clip, (int16_t)(best - def->rules), match_of(best_fit),
                              best_fit.flip != best->flip};
}

koma_anim_choice koma_anim_choose(const koma_anim_def *def, koma_anim_stance stance,
                                  unsigned flags) {
    koma_anim_choice best = {0, -1, KOMA_MATCH_FALLBACK,
                             fit_of(def, stance, def->clips[0].direction).flip};
    unsigned wanted = stance.band;
    for (unsigned i = 0; i < def->band_count; i++) {
        stance.band = (uint8_t)(i <= wanted ? wanted - i : i);
        // Walking the right way looks better than running the wrong way, but standing does not.
        if (best.rule >= 0 && (!wanted || !stance.band)) continue;
        int cost;
        koma_anim_choice choice = choose_in_band(def, stance, flags, &cost);
        if (i) choice.match = KOMA_MATCH_FALLBACK;
        if (cost < COST_FALLBACK + 2 * COST_OF_STEP) return choice;
        if (cost != COST_NONE && best.rule < 0) best = choice;
    }
    return best;
}

koma_anim_choice koma_anim_find_key(const koma_anim_def *def, koma_anim_stance stance,
                                    uint32_t key) {
    koma_anim_choice choice = {0, -1, KOMA_MATCH_NONE, false};
    int best_cost = COST_NONE;
    for (uint16_t i = 0; i < def->clip_count; i++) {
        const koma_anim_clip *clip = &def->clips[i];
        if (clip->action_key != key && clip->key != key) continue;
        fit found = fit_of(def, stance, clip->direction);
        // One variant of an action that is asked for by its own name shows as it was drawn.
        if (clip->action_key != key && clip->direction != KOMA_ANY_DIRECTION)
            found = (fit){COST_ANY, false};
        if (found.cost >= best_cost) continue;
        best_cost = found.cost;
        choice = (koma_anim_choice){i, -1, match_of(found), found.flip};
    }
    return choice;
}

koma_anim_choice koma_anim_find(const koma_anim_def *def, koma_anim_stance stance,
                                const char *name) {
    return koma_anim_find_key(def, stance, koma_name_key(name));
}
