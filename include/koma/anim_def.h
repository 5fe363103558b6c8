// What an animation set is once it is read: plain, constant tables, and the questions that can be
// asked of them with no engine. koma/anim_load.h makes them from JSON, and `koma anim` writes them
// as C for a target with no files. docs/formats/animation-set.md says what each value does.
//
// Places are in pixels from the top left of the unflipped picture; speeds are pixels a second.
#ifndef KOMA_ANIM_DEF_H
#define KOMA_ANIM_DEF_H

#include <koma/math.h>

KOMA_BEGIN_C

enum {
    KOMA_ANIM_MAX_CLIPS = 4096,
    KOMA_ANIM_MAX_RULES = 1024,
    KOMA_ANIM_MAX_FRAMES = 65535, // of all clips together; as many boxes and names
    KOMA_ANIM_MAX_BANDS = 16,
    KOMA_ANIM_MAX_FLAGS = 16,
    KOMA_ANIM_MAX_FRAME_MS = 65535,
};

// Clockwise on the screen, in steps of 45 degrees.
typedef enum koma_direction {
    KOMA_RIGHT,
    KOMA_DOWN_RIGHT,
    KOMA_DOWN,
    KOMA_DOWN_LEFT,
    KOMA_LEFT,
    KOMA_UP_LEFT,
    KOMA_UP,
    KOMA_UP_RIGHT,
    KOMA_ANY_DIRECTION,
} koma_direction;

// "right", "down_right" and so on; NULL for KOMA_ANY_DIRECTION.
KOMA_API const char *koma_direction_name(koma_direction direction);
// Of length 1.
KOMA_API koma_vec2 koma_direction_vector(koma_direction direction);
// The nearest to `heading` among 2, 4 or 8 `ways`. A tie goes to the more level one.
KOMA_API koma_direction koma_direction_of(koma_vec2 heading, int ways);

typedef enum koma_vertical {
    KOMA_LEVEL,
    KOMA_RISING,
    KOMA_FALLING,
    KOMA_ANY_VERTICAL
} koma_vertical;
typedef enum koma_box_kind { KOMA_BOX_HURT, KOMA_BOX_HIT, KOMA_BOX_OTHER } koma_box_kind;

// A stretch of one of the set's tables.
typedef struct koma_anim_range {
    uint16_t first, count;
} koma_anim_range;

typedef struct koma_anim_box {
    koma_rect area;
    const char *name; // may be ""
    uint8_t kind;     // a koma_box_kind
} koma_anim_box;

typedef struct koma_anim_frame {
    uint32_t end_ms;    // since the start of the lap
    koma_vec2 velocity; // x is forwards; y is down when facing right or left
    koma_vec2 pivot;
    koma_anim_range boxes;  // beside the clip's
    koma_anim_range events; // in `names`
    uint16_t image;         // the sprite's frame
    uint16_t source;        // its place in the file's list for this clip
    bool locks, cancels;
} koma_anim_frame;

// `frames` is one lap in playing order, so a ping-pong over three pictures has four. The clip ends
// after `last_frame` in its last lap.
typedef struct koma_anim_clip {
    const char *name, *action;
    uint32_t key, action_key; // koma_name_key of each
    koma_anim_range frames, boxes;
    koma_anim_range cancel_into; // in `names`; empty admits every clip
    uint16_t laps;               // 0 is forever
    uint16_t last_frame;
    float stride_speed; // a passive clip plays at its written pace at this speed; 0 at any speed
    int16_t priority;
    uint8_t direction; // a koma_direction
    bool active, holds, adds_x, adds_y;
    bool has_events; // on any frame
} koma_anim_clip;

typedef struct koma_anim_band {
    const char *name;
    float from; // 0 for the first, which is standing still; then rising
} koma_anim_band;

typedef struct koma_anim_rule {
    uint16_t clip;
    uint16_t bands;              // a bit for each band that it serves
    uint16_t when, unless;       // bits of `flags`
    uint8_t direction, vertical; // a koma_direction and a koma_vertical
    bool flip;
} koma_anim_rule;

typedef struct koma_anim_def {
    const koma_anim_clip *clips;
    const koma_anim_frame *frames;
    const koma_anim_box *boxes;
    const koma_anim_band *bands;
    const koma_anim_rule *rules;
    const char *const *flags, *const *names;
    uint16_t clip_count, frame_count, box_count, band_count, rule_count, flag_count, name_count;
    uint8_t directions; // 1, 2, 4 or 8
    bool side_view;     // only the x of a velocity counts as speed and heading
    bool mirrors, faces_left;
    float speed_hysteresis; // a fraction of a band's `from`
    float angle_hysteresis; // degrees
    float vertical_from;    // 0: the stance stays level
} koma_anim_def;

// Whether the tables are whole and every index is in range. The functions below assume it.
KOMA_API bool koma_anim_check(const koma_anim_def *def, koma_error *error);

// All that passive rules look at. Zeroed is standing still, facing right.
typedef struct koma_anim_stance {
    uint8_t band;
    uint8_t facing;   // a koma_direction
    uint8_t vertical; // a koma_vertical
    bool leftward;    // the last facing that was not straight up or down was to the left
} koma_anim_stance;

// The stance that follows `before` at this velocity, with hysteresis.
KOMA_API koma_anim_stance koma_anim_steer(const koma_anim_def *def, koma_anim_stance before,
                                          koma_vec2 velocity);

typedef enum koma_anim_match {
    KOMA_MATCH_EXACT,    // made for this direction, or for any
    KOMA_MATCH_MIRRORED, // borrowed from the other side
    KOMA_MATCH_FALLBACK, // nothing was made for this, so the nearest stands in
    KOMA_MATCH_NONE,
} koma_anim_match;

typedef struct koma_anim_choice {
    uint16_t clip;
    int16_t rule;  // -1 if none led to it
    uint8_t match; // a koma_anim_match
    bool flip;
} koma_anim_choice;

// The passive clip for a stance and the raised bits of `flags`. There always is one.
KOMA_API koma_anim_choice koma_anim_choose(const koma_anim_def *def, koma_anim_stance stance,
                                           unsigned flags);
// The clip that playing `name` means in this stance: a clip's name, or an action's.
KOMA_API koma_anim_choice koma_anim_find(const koma_anim_def *def, koma_anim_stance stance,
                                         const char *name);

// The clip's length at normal speed; of one lap, if it never ends.
KOMA_API double koma_clip_ms(const koma_anim_def *def, const koma_anim_clip *clip);
// The frame that shows `ms` after the clip's start; past the end, the last.
KOMA_API const koma_anim_frame *koma_clip_frame(const koma_anim_def *def,
                                                const koma_anim_clip *clip, double ms);
// How far the clip has moved an actor that faces right, `ms` after its start.
KOMA_API koma_vec2 koma_clip_travel(const koma_anim_def *def, const koma_anim_clip *clip,
                                    double ms);

KOMA_END_C

#endif
