// Checking a set's tables, and measuring its clips.
#include "actors.h"

static bool fits(koma_anim_range range, size_t count) {
    return (size_t)range.first + range.count <= count;
}

static bool clip_is_whole(const koma_anim_def *def, const koma_anim_clip *clip) {
    if (!clip->name || !clip->action || !fits(clip->frames, def->frame_count) ||
        !fits(clip->boxes, def->box_count) || !fits(clip->cancel_into, def->name_count) ||
        clip->last_frame >= clip->frames.count || clip->direction > KOMA_ANY_DIRECTION ||
        clip->key != koma_name_key(clip->name) || clip->action_key != koma_name_key(clip->action))
        return false;
    uint32_t end_ms = 0;
    for (size_t i = 0; i < clip->frames.count; i++) {
        const koma_anim_frame *frame = &def->frames[clip->frames.first + i];
        if (frame->end_ms < end_ms || !fits(frame->boxes, def->box_count) ||
            !fits(frame->events, def->name_count) || (frame->events.count && !clip->has_events))
            return false;
        end_ms = frame->end_ms;
    }
    // Playback could never get to the end of a tick in a loop that takes no time.
    return clip->stride_speed >= 0 && (end_ms > 0 || clip->laps == 1);
}

bool koma_anim_check(const koma_anim_def *def, koma_error *error) {
    if (!def || !def->clip_count) return koma_error_set(error, "the set has no clips");
    if (!def->band_count || def->band_count > KOMA_ANIM_MAX_BANDS ||
        def->flag_count > KOMA_ANIM_MAX_FLAGS || def->rule_count > KOMA_ANIM_MAX_RULES)
        return koma_error_set(error, "the number of bands, flags or rules is out of range");
    if (!def->directions || 8 % def->directions)
        return koma_error_set(error, "directions must be 1, 2, 4 or 8");
    for (size_t i = 0; i < def->band_count; i++)
        if (i ? !(def->bands[i].from > def->bands[i - 1].from) : def->bands[i].from != 0)
            return koma_error_set(error, "the bands must start from 0 and rise");
    for (unsigned i = 0; i < def->clip_count; i++)
        if (!clip_is_whole(def, &def->clips[i]))
            return koma_error_set(error, "clip %u does not agree with the set's tables", i);
    for (unsigned i = 0; i < def->rule_count; i++) {
        const koma_anim_rule *rule = &def->rules[i];
        if (rule->clip >= def->clip_count || rule->direction > KOMA_ANY_DIRECTION)
            return koma_error_set(error, "rule %u does not agree with the set's tables", i);
    }
    return true;
}

static double lap_ms(const koma_anim_def *def, const koma_anim_clip *clip) {
    return def->frames[clip->frames.first + clip->frames.count - 1].end_ms;
}

double koma_clip_ms(const koma_anim_def *def, const koma_anim_clip *clip) {
    if (!clip->laps) return lap_ms(def, clip);
    return (clip->laps - 1) * lap_ms(def, clip) +
           def->frames[clip->frames.first + clip->last_frame].end_ms;
}

const koma_anim_frame *koma_clip_frame(const koma_anim_def *def, const koma_anim_clip *clip,
                                       double ms) {
    const koma_anim_frame *frames = def->frames + clip->frames.first;
    if (clip->laps && ms >= koma_clip_ms(def, clip)) return frames + clip->last_frame;
    return frames + anim_seek(frames, clip->frames.count, fmod(ms, lap_ms(def, clip)), 1);
}

koma_vec2 koma_clip_travel(const koma_anim_def *def, const koma_anim_clip *clip, double ms) {
    if (clip->laps) ms = fmin(ms, koma_clip_ms(def, clip));
    if (!(ms > 0)) return koma_xy(0, 0);
    double laps = floor(ms / lap_ms(def, clip)), rest = ms - laps * lap_ms(def, clip);
    double x = 0, y = 0, start = 0;
    for (size_t i = 0; i < clip->frames.count; i++) {
        const koma_anim_frame *frame = &def->frames[clip->frames.first + i];
        double length = frame->end_ms - start;
        double spent = laps * length + fmin(fmax(rest - start, 0), length);
        x += frame->velocity.x * spent;
        y += frame->velocity.y * spent;
        start = frame->end_ms;
    }
    return koma_xy((float)(x / 1000), (float)(y / 1000));
}
