// How two shapes lie against each other: what overlaps, sweeps and slides share.
#ifndef COLLIDE_CONTACT_H
#define COLLIDE_CONTACT_H

#include <koma/collide.h>

// The shortest way out for the first shape. The depth is negative when they are apart.
typedef struct {
    koma_vec2 normal;
    float depth;
} contact;

contact koma_contact_rects(koma_rect a, koma_rect b);
contact koma_contact_circle_rect(koma_circle a, koma_rect b);
contact koma_contact_circles(koma_circle a, koma_circle b);

// Puts `body` against the side of `wall` that has this normal, and never a rounding error inside.
koma_rect koma_contact_rest(koma_rect body, koma_rect wall, koma_vec2 normal);

#endif
