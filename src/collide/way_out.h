// How two shapes lie against each other: what overlaps, sweeps and slides share.
#ifndef COLLIDE_WAY_OUT_H
#define COLLIDE_WAY_OUT_H

#include <koma/collide.h>

// The shortest way out for the first shape. The depth is negative when they are apart.
typedef struct {
    koma_vec2 normal;
    float depth;
} way_out;

way_out koma_way_out_rects(koma_rect a, koma_rect b);
way_out koma_way_out_circle_rect(koma_circle a, koma_rect b);
way_out koma_way_out_circles(koma_circle a, koma_circle b);

// Puts `body` against the side of `wall` that has this normal, and never a rounding error inside.
koma_rect koma_collide_rest(koma_rect body, koma_rect wall, koma_vec2 normal);

#endif
