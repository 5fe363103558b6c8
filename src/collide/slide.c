#include "way_out.h"

// Rounding can leave a body a hair inside a wall that the sweep just missed. From there, the next
// tile of the same floor would stop it as if it were a step.
static koma_rect shed_rounding(koma_rect from, koma_rect to, const koma_rect *walls, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!koma_rect_overlaps(to, walls[i]) || koma_rect_overlaps(from, walls[i])) continue;
        to = koma_collide_rest(to, walls[i], koma_way_out_rects(to, walls[i]).normal);
    }
    return to;
}

// A cheap test that most walls fail. It allows for the rounding of the bounds.
static koma_rect reach_of(koma_rect body, koma_vec2 by) {
    koma_rect bounds = koma_sweep_bounds(body, by);
    float margin = 1 + (fabsf(bounds.x) + fabsf(bounds.y) + bounds.w + bounds.h) * 1e-6f;
    return koma_xywh(bounds.x - margin, bounds.y - margin, bounds.w + 2 * margin,
                     bounds.h + 2 * margin);
}

koma_slide koma_move_and_slide(koma_rect body, koma_vec2 by, const koma_rect *walls, size_t count) {
    koma_slide slide = {.body = body};
    if (!isfinite(by.x) || !isfinite(by.y)) return slide;

    // Each hit ends the move along one axis, so there are two legs at most.
    while (by.x != 0 || by.y != 0) {
        koma_rect from = slide.body, reach = reach_of(from, by);
        koma_contact hit = {.time = 1, .at = {from.x + by.x, from.y + by.y}};
        for (size_t i = 0; i < count; i++)
            if (koma_rect_overlaps(reach, walls[i])) koma_sweep_rect(from, by, walls[i], &hit);
        koma_rect to = koma_xywh(hit.at.x, hit.at.y, body.w, body.h);
        slide.body = shed_rounding(from, to, walls, count);

        slide.left |= hit.normal.x > 0;
        slide.right |= hit.normal.x < 0;
        slide.ceiling |= hit.normal.y > 0;
        slide.floor |= hit.normal.y < 0;
        by = koma_xy(hit.normal.x != 0 ? 0 : by.x * (1 - hit.time),
                     hit.normal.y != 0 ? 0 : by.y * (1 - hit.time));
    }
    return slide;
}
