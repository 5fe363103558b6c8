#include "way_out.h"

// The times between which two shapes overlap along one axis.
typedef struct {
    float enter, leave;
} span;

// They overlap once the body has moved more than `near`, and until it has moved `far`.
static span span_of(float near, float far, float by, float size) {
    if (by > 0) return (span){near / by, far / by};
    if (by < 0) return (span){far / by, near / by};
    // A ray down the seam between two tiles must meet one of them.
    bool overlaps = (size > 0 ? near < 0 : near <= 0) && far > 0;
    return overlaps ? (span){-INFINITY, INFINITY} : (span){INFINITY, -INFINITY};
}

// When and on which side the boxes first overlap. The time is negative if they already do.
static koma_contact cross(span x, span y, koma_vec2 by) {
    float enter = koma_max(x.enter, y.enter), leave = koma_min(x.leave, y.leave);
    bool is_line = x.enter == x.leave || y.enter == y.leave; // too thin to spend any time in
    return (koma_contact){
        .found = (enter < leave || (enter == leave && is_line)) && enter <= 1 && leave > 0,
        .corner = x.enter == y.enter,
        .time = enter,
        .normal = x.enter > y.enter ? koma_xy(by.x > 0 ? -1 : 1, 0) : koma_xy(0, by.y > 0 ? -1 : 1),
    };
}

// At the seam between two tiles, one's side and the other's corner are met at the same time. The
// side is the one that means something.
static bool keep_first(koma_contact *first, koma_contact other) {
    bool sooner = !first->found || other.time < first->time ||
                  (other.time == first->time && first->corner && !other.corner);
    if (!other.found || !sooner) return false;
    *first = other;
    return true;
}

static koma_contact hit_from_within(way_out start, koma_vec2 at, koma_vec2 by) {
    return (koma_contact){.found = koma_vec2_dot(by, start.normal) < 0,
                          .corner = start.normal.x != 0 && start.normal.y != 0,
                          .at = at,
                          .normal = start.normal};
}

static koma_vec2 along(koma_vec2 from, koma_vec2 by, float time) {
    return koma_vec2_add(from, koma_vec2_scale(by, time));
}

bool koma_sweep_rect(koma_rect body, koma_vec2 by, koma_rect wall, koma_contact *hit) {
    koma_contact found =
        cross(span_of(wall.x - (body.x + body.w), (wall.x + wall.w) - body.x, by.x, body.w),
              span_of(wall.y - (body.y + body.h), (wall.y + wall.h) - body.y, by.y, body.h), by);
    if (!found.found) return false;
    koma_vec2 from = koma_xy(body.x, body.y);
    if (found.time < 0)
        return keep_first(hit, hit_from_within(koma_way_out_rects(body, wall), from, by));

    koma_vec2 to = along(from, by, found.time);
    body = koma_collide_rest(koma_xywh(to.x, to.y, body.w, body.h), wall, found.normal);
    found.at = koma_xy(body.x, body.y);
    return keep_first(hit, found);
}

// Works from the path's closest approach, which keeps its precision on long paths where the
// quadratic formula loses it.
static koma_contact hit_circle(koma_circle body, koma_vec2 by, koma_circle wall) {
    way_out start = koma_way_out_circles(body, wall);
    if (start.depth >= 0) return hit_from_within(start, body.center, by);

    koma_vec2 heading = koma_vec2_normalize(by), apart = koma_vec2_sub(wall.center, body.center);
    float ahead = koma_vec2_dot(apart, heading), aside = apart.y * heading.x - apart.x * heading.y;
    float reach = body.radius + wall.radius;
    if (!(ahead > 0 && fabsf(aside) < reach)) return (koma_contact){.found = false};
    float before = sqrtf(reach * reach - aside * aside);
    float time = koma_max(ahead - before, 0) / koma_vec2_length(by);
    koma_vec2 outwards =
        koma_xy(aside * heading.y - before * heading.x, -aside * heading.x - before * heading.y);
    return (koma_contact){.found = time <= 1,
                          .time = time,
                          .at = along(body.center, by, time),
                          .normal = koma_vec2_normalize(outwards)};
}

bool koma_sweep_circles(koma_circle body, koma_vec2 by, koma_circle wall, koma_contact *hit) {
    return keep_first(hit, hit_circle(body, by, wall));
}

// The centre is a ray against the wall grown by the radius: a box, with its corners rounded.
bool koma_sweep_circle(koma_circle body, koma_vec2 by, koma_rect wall, koma_contact *hit) {
    koma_vec2 from = body.center, low = {wall.x, wall.y}, high = {wall.x + wall.w, wall.y + wall.h};
    float radius = body.radius;
    koma_contact found =
        cross(span_of((low.x - from.x) - radius, (high.x - from.x) + radius, by.x, radius),
              span_of((low.y - from.y) - radius, (high.y - from.y) + radius, by.y, radius), by);
    if (!found.found) return false;

    found.at = along(from, by, koma_max(found.time, 0));
    koma_vec2 nearest =
        koma_xy(koma_clamp(found.at.x, low.x, high.x), koma_clamp(found.at.y, low.y, high.y));
    if (radius > 0 && nearest.x != found.at.x && nearest.y != found.at.y) {
        found = hit_circle(body, by, (koma_circle){nearest, 0});
        found.corner = true;
    } else if (found.time < 0) {
        found = hit_from_within(koma_way_out_circle_rect(body, wall), from, by);
    }
    return keep_first(hit, found);
}

koma_rect koma_sweep_bounds(koma_rect body, koma_vec2 by) {
    return koma_xywh(body.x + koma_min(by.x, 0), body.y + koma_min(by.y, 0), body.w + fabsf(by.x),
                     body.h + fabsf(by.y));
}
