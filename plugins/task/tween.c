#include <koma/tween.h>

// Four parabolas, each half as wide and a quarter as high as the next.
static float bounce_in(float x) {
    float at = (1 - x) * 2.75f;
    float centre = at < 1 ? 0 : at < 2 ? 1.5f : at < 2.5f ? 2.25f : 2.625f;
    float radius = at < 1 ? 1 : at < 2 ? 0.5f : at < 2.5f ? 0.25f : 0.125f;
    return radius * radius - (at - centre) * (at - centre);
}

static float ease_in(koma_easing easing, float x) {
    const float overshoot = 1.70158f; // goes back by a tenth
    switch (easing) {
    case KOMA_EASE_IN_QUAD: return x * x;
    case KOMA_EASE_IN_CUBIC: return x * x * x;
    case KOMA_EASE_IN_QUART: return x * x * x * x;
    case KOMA_EASE_IN_QUINT: return x * x * x * x * x;
    case KOMA_EASE_IN_SINE: return 1 - koma_cos(x * KOMA_PI / 2);
    case KOMA_EASE_IN_EXPO: return koma_exp2(10 * x - 10);
    case KOMA_EASE_IN_CIRC: return 1 - sqrtf(1 - x * x);
    case KOMA_EASE_IN_BACK: return x * x * (x + overshoot * (x - 1));
    case KOMA_EASE_IN_ELASTIC: return koma_exp2(10 * x - 10) * koma_cos((1 - x) * KOMA_TAU / 0.3f);
    case KOMA_EASE_IN_BOUNCE: return bounce_in(x);
    default: return x;
    }
}

float koma_ease(koma_easing easing, float progress) {
    if (!(progress > 0)) return 0;
    if (progress >= 1) return 1;
    if (easing == KOMA_EASE_LINEAR) return progress;
    unsigned variant = ((unsigned)easing - 1) % 3;
    koma_easing in = (koma_easing)((unsigned)easing - variant);
    if (variant == 0) return ease_in(in, progress);
    if (variant == 1) return 1 - ease_in(in, 1 - progress);
    return progress < 0.5f ? ease_in(in, 2 * progress) / 2 : 1 - ease_in(in, 2 - 2 * progress) / 2;
}

typedef struct {
    uint32_t ticks;
    koma_easing easing;
    uint32_t step;
    float amount;
    koma_outcome outcome;
} tween;

// Waits for the next step. False at the last, where the caller assigns the exact target.
static bool advance(koma_task *t, tween *self) {
    self->outcome = koma_wait(t, self->ticks > 0);
    if (self->outcome != KOMA_DONE || ++self->step >= self->ticks) return false;
    self->amount = koma_ease(self->easing, (float)self->step / (float)self->ticks);
    return true;
}

koma_outcome koma_tween(koma_task *t, float *value, float to, uint32_t ticks, koma_easing easing) {
    tween self = {.ticks = ticks, .easing = easing};
    for (float from = *value; advance(t, &self);) *value = koma_lerp(from, to, self.amount);
    *value = to;
    return self.outcome;
}

koma_outcome koma_tween_vec2(koma_task *t, koma_vec2 *value, koma_vec2 to, uint32_t ticks,
                             koma_easing easing) {
    tween self = {.ticks = ticks, .easing = easing};
    for (koma_vec2 from = *value; advance(t, &self);)
        *value = koma_vec2_lerp(from, to, self.amount);
    *value = to;
    return self.outcome;
}

static uint8_t mix(uint8_t from, uint8_t to, float amount) {
    return (uint8_t)koma_clamp(koma_lerp(from, to, amount) + 0.5f, 0, 255);
}

koma_outcome koma_tween_color(koma_task *t, koma_color *value, koma_color to, uint32_t ticks,
                              koma_easing easing) {
    tween self = {.ticks = ticks, .easing = easing};
    for (koma_color from = *value; advance(t, &self);)
        *value = (koma_color){mix(from.r, to.r, self.amount), mix(from.g, to.g, self.amount),
                              mix(from.b, to.b, self.amount), mix(from.a, to.a, self.amount)};
    *value = to;
    return self.outcome;
}

koma_outcome koma_tween_motion(koma_task *t, koma_motion *motion, koma_vec2 to, uint32_t ticks,
                               koma_easing easing) {
    koma_engine *k = koma_task_engine(t);
    tween self = {.ticks = ticks, .easing = easing};
    for (koma_vec2 from = motion->at; advance(t, &self);)
        koma_motion_move(k, motion, koma_vec2_lerp(from, to, self.amount));
    koma_motion_move(k, motion, to);
    return self.outcome;
}
