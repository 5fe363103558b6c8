// Collision for rectangles and circles: overlap, sweep, and move and slide. Any world.
//
// A sweep tests a whole path, so nothing is too fast or too thin to be hit. Shapes that only touch
// do not overlap, and may slide along or leave each other. The results have the same bits on every
// machine.
#ifndef KOMA_COLLIDE_H
#define KOMA_COLLIDE_H

#include <koma/math.h>

KOMA_BEGIN_C

typedef struct koma_circle {
    koma_vec2 center;
    float radius;
} koma_circle;

// Whether two shapes overlap. If so, `push`, unless NULL, gets the shortest move that frees `a`.
KOMA_API bool koma_overlap_rects(koma_rect a, koma_rect b, koma_vec2 *push);
KOMA_API bool koma_overlap_circle_rect(koma_circle a, koma_rect b, koma_vec2 *push);
KOMA_API bool koma_overlap_circles(koma_circle a, koma_circle b, koma_vec2 *push);

// The first contact along a path. Zeroed is none yet.
typedef struct koma_contact {
    bool found;
    bool corner;      // it met a corner, not a side
    float time;       // the part of the move that was made, from 0 to 1
    koma_vec2 at;     // where the mover stops: a rectangle's top left, or a circle's centre
    koma_vec2 normal; // of length 1, pointing out of what was hit
} koma_contact;

// Sweeps `body` along `by`. If it meets `wall` sooner than what `hit` holds, updates `hit` and
// returns true, so one `hit` taken past many walls ends as the first contact:
//
//     koma_contact hit = {0};
//     for (int i = 0; i < count; i++)
//         if (koma_sweep_circle(ball, by, walls[i], &hit)) struck = i;
//
// A body that starts inside the wall hits at time 0 if it moves deeper, and is free to leave. A
// body of no size is a ray.
KOMA_API bool koma_sweep_rect(koma_rect body, koma_vec2 by, koma_rect wall, koma_contact *hit);
KOMA_API bool koma_sweep_circle(koma_circle body, koma_vec2 by, koma_rect wall, koma_contact *hit);
KOMA_API bool koma_sweep_circles(koma_circle body, koma_vec2 by, koma_circle wall,
                                 koma_contact *hit);
// All that `body` could touch on its way, for choosing which tiles to test.
KOMA_API koma_rect koma_sweep_bounds(koma_rect body, koma_vec2 by);

typedef struct koma_slide {
    koma_rect body;                   // where it ended
    bool left, right, ceiling, floor; // the sides on which it was stopped
} koma_slide;

// Moves `body` along `by`, and on meeting a wall spends the rest of the move along it. The seams
// between tiles do not catch it.
KOMA_API koma_slide koma_move_and_slide(koma_rect body, koma_vec2 by, const koma_rect *walls,
                                        size_t count);

KOMA_END_C

#endif
