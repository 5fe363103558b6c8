#include "way_out.h"

way_out koma_way_out_rects(koma_rect a, koma_rect b) {
    const way_out ways[] = {
        {{0, -1}, (a.y + a.h) - b.y},
        {{0, 1}, (b.y + b.h) - a.y},
        {{-1, 0}, (a.x + a.w) - b.x},
        {{1, 0}, (b.x + b.w) - a.x},
    };
    way_out shortest = ways[0];
    for (size_t i = 1; i < KOMA_COUNT(ways); i++)
        if (ways[i].depth < shortest.depth) shortest = ways[i];
    return shortest;
}

way_out koma_way_out_circles(koma_circle a, koma_circle b) {
    koma_vec2 apart = koma_vec2_sub(a.center, b.center);
    float distance = koma_vec2_length(apart);
    return (way_out){distance > 0 ? koma_vec2_normalize(apart) : koma_xy(0, -1),
                     a.radius + b.radius - distance};
}

way_out koma_way_out_circle_rect(koma_circle a, koma_rect b) {
    koma_vec2 nearest =
        koma_xy(koma_clamp(a.center.x, b.x, b.x + b.w), koma_clamp(a.center.y, b.y, b.y + b.h));
    if (nearest.x != a.center.x || nearest.y != a.center.y)
        return koma_way_out_circles(a, (koma_circle){nearest, 0});
    way_out inside = koma_way_out_rects(koma_xywh(a.center.x, a.center.y, 0, 0), b);
    inside.depth += a.radius;
    return inside;
}

// The place at which something of this size ends at `edge`, or a rounding error before it.
static float ending_at(float edge, float size) {
    float start = edge - size;
    return start + size > edge ? nextafterf(start, -INFINITY) : start;
}

koma_rect koma_collide_rest(koma_rect body, koma_rect wall, koma_vec2 normal) {
    if (normal.x != 0)
        body.x = normal.x > 0 ? wall.x + wall.w : ending_at(wall.x, body.w);
    else
        body.y = normal.y > 0 ? wall.y + wall.h : ending_at(wall.y, body.h);
    return body;
}

static bool report(way_out found, koma_vec2 *push) {
    bool overlaps = found.depth > 0;
    if (overlaps && push) *push = koma_vec2_scale(found.normal, found.depth);
    return overlaps;
}

bool koma_overlap_rects(koma_rect a, koma_rect b, koma_vec2 *push) {
    return koma_rect_overlaps(a, b) && report(koma_way_out_rects(a, b), push);
}

bool koma_overlap_circle_rect(koma_circle a, koma_rect b, koma_vec2 *push) {
    return report(koma_way_out_circle_rect(a, b), push);
}

bool koma_overlap_circles(koma_circle a, koma_circle b, koma_vec2 *push) {
    return report(koma_way_out_circles(a, b), push);
}
