// The wall: where its bricks are, and what a hit does to one.
#include "simulation.h"

#include <koma/random.h>

enum { BEST_STREAK = 8 };
static const float drop_chance = 0.11f;

const breakout_brick *wall_kind(koma_engine *k, char letter) {
    const breakout_brick *kind;
    for (size_t i = 0; (kind = koma_service_at(k, breakout_brick_name, breakout_brick_version, i));
         i++)
        if (kind->letter == letter) break;
    return kind;
}

brick wall_new_brick(const breakout_brick *kind) {
    return kind ? (brick){kind->letter, kind->strength ? kind->strength : UNBREAKABLE} : (brick){0};
}

breakout_cell wall_cell(int index) {
    return (breakout_cell){index % BREAKOUT_COLUMNS, index / BREAKOUT_COLUMNS};
}

int wall_index(breakout_cell cell) {
    bool inside = cell.column >= 0 && cell.column < BREAKOUT_COLUMNS && cell.row >= 0 &&
                  cell.row < BREAKOUT_ROWS;
    return inside ? cell.row * BREAKOUT_COLUMNS + cell.column : -1;
}

koma_rect wall_rect(breakout_cell cell) {
    return koma_xywh(FIELD_LEFT + (float)cell.column * BRICK_WIDTH,
                     BRICKS_TOP + (float)cell.row * BRICK_HEIGHT, BRICK_WIDTH, BRICK_HEIGHT);
}

static bool can_break(brick b) { return b.letter && b.strength != UNBREAKABLE; }

void wall_set(match *m, int index, brick to) {
    m->bricks_left = m->bricks_left - can_break(m->bricks[index]) + can_break(to);
    m->bricks[index] = to;
}

static int columns_before(float x) {
    return (int)koma_clamp((x - FIELD_LEFT) / BRICK_WIDTH, 0, BREAKOUT_COLUMNS);
}

static int rows_above(float y) {
    return (int)koma_clamp((y - BRICKS_TOP) / BRICK_HEIGHT, 0, BREAKOUT_ROWS);
}

int wall_sweep(const match *m, koma_circle body, koma_vec2 by, koma_contact *hit) {
    koma_vec2 size = koma_xy(2 * body.radius, 2 * body.radius);
    koma_rect path = koma_sweep_bounds(koma_rect_around(body.center, size), by);
    int left = columns_before(path.x), right = columns_before(path.x + path.w + BRICK_WIDTH);
    int bottom = rows_above(path.y + path.h + BRICK_HEIGHT), struck = -1;
    for (breakout_cell cell = {0, rows_above(path.y)}; cell.row < bottom; cell.row++)
        for (cell.column = left; cell.column < right; cell.column++) {
            int index = wall_index(cell);
            if (m->bricks[index].letter && koma_sweep_circle(body, by, wall_rect(cell), hit))
                struck = index;
        }
    return struck;
}

// Each brick that breaks before a ball comes back is worth more than the last.
static void shatter(koma_engine *k, match *m, int index, const breakout_brick *kind,
                    breakout_moment moment) {
    wall_set(m, index, (brick){0});
    m->streak += m->streak < BEST_STREAK;
    m->last_break = m->clock;
    moment.kind = BREAKOUT_BREAK;
    moment.points = course_score(m, kind->points * m->streak);
    course_announce(k, m, moment);
    if (kind->broken)
        kind->broken(k, wall_cell(index));
    else if (koma_pool_count(&m->capsules) < 2 && koma_random_chance(k, drop_chance))
        capsules_drop(k, m, moment.at, NULL);
}

void wall_strike(koma_engine *k, match *m, int index, int hits) {
    static const breakout_brick forgotten = {.strength = 1}; // saved with an add-on that is now off
    brick *struck = &m->bricks[index];
    const breakout_brick *kind = wall_kind(k, struck->letter);
    if (!kind) kind = &forgotten;
    breakout_moment moment = {BREAKOUT_CLANG, .at = koma_rect_center(wall_rect(wall_cell(index))),
                              .color = kind->color};
    if (can_break(*struck) && struck->strength <= hits) {
        shatter(k, m, index, kind, moment);
        return;
    }
    if (can_break(*struck)) {
        struck->strength = (uint8_t)(struck->strength - hits);
        moment.kind = BREAKOUT_CRACK;
    }
    course_announce(k, m, moment);
}
