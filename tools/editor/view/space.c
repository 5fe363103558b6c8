// Velocity space: a ring for each speed band, cut into a sector for each direction.
#include "editor.h"

typedef struct {
    editor *e;
    const koma_anim_def *def;
    koma_vec2 center;
    float radius, still; // of the whole, and of the disc that stands for no speed at all
    region base;
} space;

static float radius_of(const space *s, float speed) {
    return koma_lerp(s->still, s->radius, koma_min(speed / s->e->top_speed, 1));
}

static float speed_at(const space *s, koma_vec2 point) {
    float distance = koma_vec2_length(koma_vec2_sub(point, s->center));
    return koma_clamp((distance - s->still) / (s->radius - s->still), 0, 1) * s->e->top_speed;
}

static float inner_radius(const space *s, int band) {
    if (band >= s->def->band_count) return s->radius;
    return band ? radius_of(s, s->def->bands[band].from) : 0;
}

static koma_vec2 polar(const space *s, float angle, float radius) {
    return koma_vec2_add(s->center, koma_vec2_polar(angle, radius));
}

// Its band is -1 outside the picture.
static region region_at(const space *s, koma_vec2 point) {
    koma_vec2 offset = koma_vec2_sub(point, s->center);
    region where = s->base;
    where.direction = koma_direction_of(offset, s->def->directions);
    where.band = koma_vec2_length(offset) <= s->radius ? s->def->band_count - 1 : -1;
    while (where.band > 0 && koma_vec2_length(offset) < inner_radius(s, where.band)) where.band--;
    return where;
}

static bool covers(region wide, region cell) {
    return wide.band == cell.band &&
           (wide.direction == KOMA_ANY_DIRECTION || wide.direction == cell.direction);
}

// Its edges are hard, and are covered by the lines between regions.
static void paint_sector(const space *s, region cell, koma_color color) {
    int steps = 64 / s->def->directions;
    float scale = koma_ui_scale(s->e->ui), span = KOMA_TAU / (float)s->def->directions;
    float start = (float)cell.direction * KOMA_TAU / 8 - span / 2;
    float radii[] = {inner_radius(s, cell.band), inner_radius(s, cell.band + 1)};
    for (int i = 0; i < steps; i++) {
        koma_vec2 corners[4];
        for (int j = 0; j < 4; j++) {
            int step = i + j / 2;
            corners[j] = koma_vec2_scale(
                polar(s, start + span * (float)step / (float)steps, radii[j % 2]), scale);
        }
        koma_draw_triangle(s->e->k, corners[0], corners[1], corners[3], color);
        koma_draw_triangle(s->e->k, corners[0], corners[3], corners[2], color);
    }
}

static void paint_ring(const space *s, float radius, float thickness, koma_color color) {
    enum { STEPS = 64 };
    for (int i = 0; i < STEPS; i++)
        koma_ui_line(s->e->ui, polar(s, KOMA_TAU * ((float)i - 0.02f) / STEPS, radius),
                     polar(s, KOMA_TAU * ((float)i + 1.02f) / STEPS, radius), thickness, color);
}

static koma_color mixed(koma_color from, koma_color to, float share) {
    return (koma_color){(uint8_t)koma_lerp(from.r, to.r, share),
                        (uint8_t)koma_lerp(from.g, to.g, share),
                        (uint8_t)koma_lerp(from.b, to.b, share), 255};
}

static koma_color cell_color(const space *s, region cell, region lit, region target) {
    const koma_ui_theme *theme = s->e->theme;
    koma_anim_choice choice = region_choice(s->def, cell);
    if (covers(target, cell)) return mixed(theme->well, theme->accent, 0.6f);
    if (choice.match >= KOMA_MATCH_FALLBACK)
        return mixed(theme->well, theme->danger, covers(lit, cell) ? 0.5f : 0.24f);
    bool is_selected = !s->e->trial.on && choice.clip == s->e->clip;
    float strength = covers(lit, cell) || is_selected ? 0.46f : 0.2f;
    return mixed(theme->well, COLOR_PASSIVE,
                 choice.match == KOMA_MATCH_MIRRORED ? strength * 0.6f : strength);
}

static void paint_contents(const space *s, region cell) {
    editor *e = s->e;
    koma_anim_choice choice = region_choice(s->def, cell);
    int ways = s->def->directions;
    float inner = inner_radius(s, cell.band), outer = inner_radius(s, cell.band + 1);
    float distance = cell.band ? (inner + outer) / 2
                               : outer * (ways == 1   ? 0
                                          : ways == 2 ? 0.5f
                                                      : 0.62f);
    float side =
        koma_min(koma_min(outer - inner - 6, ways > 2 ? distance * 5.6f / (float)ways : 52), 52);
    koma_vec2 at = polar(s, (float)cell.direction * KOMA_TAU / 8, distance);
    if (side < 10) return;

    bool is_missing = choice.match >= KOMA_MATCH_FALLBACK,
         has_caption = ways <= (cell.band ? 4 : 2) && side >= 34;
    koma_rect picture = koma_rect_around(koma_xy(at.x, at.y - (has_caption ? 6 : 0)),
                                         koma_xy(side, side - (has_caption ? 10 : 0)));
    if (is_missing)
        koma_ui_text(e->ui, picture,
                     &(koma_font_style){.family = KOMA_FAMILY_BOLD,
                                        .size = 16,
                                        .color = e->theme->danger,
                                        .align = KOMA_ALIGN_CENTER},
                     "?");
    else
        art_clip_thumbnail(e, choice.clip, picture, choice.flip,
                           choice.match == KOMA_MATCH_MIRRORED ? 0.35f : 0);
    if (!has_caption) return;
    float width = cell.direction % 4 ? 70 : koma_min(outer - inner - 2, 70);
    koma_font_style style =
        small_text(is_missing ? e->theme->danger : e->theme->text, KOMA_ALIGN_CENTER);
    style.size = 10;
    if (choice.match == KOMA_MATCH_MIRRORED) style.color = e->theme->text_dim;
    koma_ui_text(e->ui, koma_xywh(at.x - width / 2, picture.y + picture.h + 1, width, 14), &style,
                 "%s", is_missing ? "no clip" : s->def->clips[choice.clip].name);
}

static region region_number(const space *s, int number) {
    region cell = s->base;
    cell.band = number / s->def->directions;
    cell.direction = (koma_direction)(number % s->def->directions * 8 / s->def->directions);
    return cell;
}

static void paint_regions(const space *s, region target) {
    editor *e = s->e;
    region lit = {.band = -1};
    if (e->trial.on && e->trial.seen_clip)
        lit = (region){e->trial.seen.stance.band, e->trial.seen.stance.facing, KOMA_LEVEL, 0};
    int ways = s->def->directions, cells = s->def->band_count * ways;
    for (int i = 0; i < cells; i++)
        paint_sector(s, region_number(s, i), cell_color(s, region_number(s, i), lit, target));
    for (int i = 0; ways > 1 && i < ways; i++)
        koma_ui_line(e->ui, s->center,
                     polar(s, KOMA_TAU * ((float)i + 0.5f) / (float)ways, s->radius), 2,
                     e->theme->panel);
    for (int band = 1; band <= s->def->band_count; band++)
        paint_ring(s, inner_radius(s, band), 2.5f, e->theme->panel);
    for (int i = 0; i < cells; i++) paint_contents(s, region_number(s, i));
}

static void describe_region(const space *s, region where, char *text, size_t size) {
    koma_anim_choice choice = region_choice(s->def, where);
    const char *clip = s->def->clips[choice.clip].name;
    snprintf(text, size, "%s, %s: %s%s%s", s->def->bands[where.band].name,
             koma_direction_name(where.direction),
             choice.match >= KOMA_MATCH_FALLBACK ? "no clip, so " : "", clip,
             choice.match >= KOMA_MATCH_FALLBACK   ? " stands in"
             : choice.match == KOMA_MATCH_MIRRORED ? ", mirrored from the other side"
             : choice.flip                         ? ", flipped"
                                                   : "");
}

static void region_menu(const space *s) {
    enum { USE, USE_FOR_RING, MIRROR, FLIP, CLEAR, COUNT };
    editor *e = s->e;
    region where = e->menu_region;
    if (where.band >= s->def->band_count) return;
    koma_anim_choice here = region_choice(s->def, where),
                     other = region_choice(s->def, region_opposite(where));
    bool is_empty = here.match >= KOMA_MATCH_FALLBACK;
    const koma_ui_item entries[COUNT] = {
        {.label = "Use the selected clip here"},
        {.label = "Use it for the whole ring"},
        {"Mirror the other side here", .icon = ICON_MIRROR, .divided = true,
         .disabled = other.match != KOMA_MATCH_EXACT || where.direction % 4 == KOMA_DOWN ||
                     s->def->directions == 1},
        {"Flipped", .on = here.flip && !is_empty, .disabled = is_empty},
        {"Clear", .icon = ICON_CLOSE, .disabled = here.match != KOMA_MATCH_EXACT, .divided = true},
    };
    int chosen = koma_ui_menu(e->ui, "region", entries, COUNT);
    if (chosen == USE_FOR_RING) where.direction = KOMA_ANY_DIRECTION;
    if (chosen == USE || chosen == USE_FOR_RING) edit_assign(&e->doc, where, e->clip, false);
    if (chosen == MIRROR) edit_assign(&e->doc, where, other.clip, !other.flip);
    if (chosen == FLIP) edit_assign(&e->doc, where, here.clip, !here.flip);
    if (chosen == CLEAR) edit_unassign(&e->doc, where);
}

static void steer_to(const space *s, koma_vec2 point) {
    koma_vec2 heading = koma_vec2_sub(point, s->center);
    if (s->def->side_view) heading.y = 0;
    trial_switch(s->e, true);
    s->e->trial.point = s->e->trial.velocity = koma_vec2_scale(
        koma_vec2_normalize(heading), speed_at(s, koma_vec2_add(s->center, heading)));
}

// The handles sit on the line between two sectors, clear of the pictures.
static void threshold(const space *s, int band) {
    editor *e = s->e;
    int ways = s->def->directions;
    float angle = ways <= 2 ? -KOMA_TAU / 4 : KOMA_PI / (float)ways - KOMA_TAU / 4;
    koma_vec2 at = polar(s, angle, inner_radius(s, band));
    char text[24];
    snprintf(text, sizeof text, "%g", s->def->bands[band].from);
    koma_path name = koma_path_format("%s threshold", s->def->bands[band].name);
    koma_ui_item item = {.name = name.text,
                         .cursor = KOMA_CURSOR_RESIZE_Y,
                         .tip = "Drag the speed at which this band begins, in pixels a second"};
    koma_ui_touch touch = koma_ui_area(e->ui, koma_rect_around(at, koma_xy(30, 18)), &item);
    if (touch.moved) edit_band_from(&e->doc, band, roundf(speed_at(s, touch.at)));
    e->drag.holding |= touch.held;
    if (touch.hovered || touch.held) paint_ring(s, inner_radius(s, band), 2, e->theme->accent);
    koma_ui_outline(e->ui, tag_draw(e, at, e->theme->text, text), 9,
                    touch.hovered || touch.held ? e->theme->accent : e->theme->text_faint);
}

static void steering_point(const space *s) {
    editor *e = s->e;
    koma_vec2 velocity = e->trial.velocity;
    float speed = koma_vec2_length(velocity);
    koma_vec2 at = speed > 0 ? polar(s, koma_vec2_angle(velocity), radius_of(s, speed)) : s->center;
    koma_ui_item item = {.name = "steering point",
                         .cursor = KOMA_CURSOR_MOVE,
                         .tip = "Drag this, and the preview walks. Drag it back to stop."};
    koma_ui_touch touch = koma_ui_area(e->ui, koma_rect_around(at, koma_xy(16, 16)), &item);
    if (touch.moved) steer_to(s, touch.at);
    if (speed > 0) koma_ui_line(e->ui, s->center, at, 1.5f, koma_ui_faded(COLOR_WHITE, 0.6f));
    dot_draw(e, at, 7, COLOR_TAG);
    dot_draw(e, at, touch.hovered ? 6 : 5, COLOR_WHITE);
}

static region take_drop(const space *s, koma_rect rect, unsigned modifiers) {
    koma_ui_cargo cargo = koma_ui_drop(s->e->ui, rect, "clip");
    region target = cargo.over ? region_at(s, cargo.at) : (region){.band = -1};
    if (modifiers & KOMA_SHIFT) target.direction = KOMA_ANY_DIRECTION;
    if (cargo.dropped && target.band >= 0) edit_assign(&s->e->doc, target, cargo.value, false);
    return target;
}

void space_describe(editor *e, koma_rect rect) {
    const koma_anim_def *def = e->doc.def;
    int bands = def->band_count;
    float radius = floorf(koma_min(rect.w, rect.h) / 2) - 2;
    space s = {e,
               def,
               koma_rect_center(rect),
               radius,
               radius * (bands > 2 ? 0.33f : 0.44f),
               trial_region(e)};
    if (!e->drag.going)
        e->top_speed = koma_max(
            def->bands[bands - 1].from * (bands > 2 ? 1 + 1 / (float)(bands - 2) : 2), 120);

    koma_ui_touch touch = koma_ui_area(e->ui, rect, &(koma_ui_item){.name = "velocity space"});
    region under = region_at(&s, touch.at);
    koma_anim_choice choice = region_choice(def, under.band >= 0 ? under : s.base);
    if (touch.moved) steer_to(&s, touch.at);
    if (touch.clicked && !touch.dragging && under.band >= 0 && choice.match <= KOMA_MATCH_MIRRORED)
        e->doc.clip = choice.clip;
    if (touch.right_clicked && under.band >= 0) {
        e->menu_region = under;
        koma_ui_popup_open(e->ui, "region", koma_rect_around(touch.at, koma_xy(0, 0)));
    }
    region_menu(&s);
    region target = take_drop(&s, rect, touch.modifiers);
    if (koma_ui_painting(e->ui)) paint_regions(&s, target);
    for (int band = 1; band < bands; band++) threshold(&s, band);
    steering_point(&s);

    char caption[256] = "Drop a clip on a region. Right-click for more.";
    if (target.band >= 0 && target.direction == KOMA_ANY_DIRECTION)
        snprintf(caption, sizeof caption, "%s, in every direction", def->bands[target.band].name);
    else if (under.band >= 0 && (touch.hovered || target.band >= 0))
        describe_region(&s, under, caption, sizeof caption);
    else if (e->trial.on)
        snprintf(caption, sizeof caption, "%.0f px/s", koma_vec2_length(e->trial.velocity));
    koma_font_style style = small_text(e->theme->text_dim, KOMA_ALIGN_CENTER);
    koma_ui_text(e->ui, koma_xywh(rect.x - 4, rect.y + rect.h + 2, rect.w + 8, 18), &style, "%s",
                 caption);
}
