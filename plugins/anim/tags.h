// What the name of a tag, such as "walk_left" or "Run-Up", says.
#ifndef ANIM_TAGS_H
#define ANIM_TAGS_H

#include <koma/anim_def.h>

typedef enum { GAIT_JUMP, GAIT_FALL, GAIT_IDLE, GAIT_WALK, GAIT_RUN, GAIT_NONE } anim_gait;

typedef struct {
    char action[64]; // the words that are not a direction, in lower case, joined by _
    anim_gait gait;  // what the last of them means
    koma_direction direction;
    bool qualified; // more than one, as in "sword_idle"
} anim_tag;

// "back" is a direction only in art that has a "front"; from the side it means backwards.
anim_tag koma_anim_parse_tag(const char *name, bool back_is_up);

#endif
