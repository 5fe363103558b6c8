// What is dragged in the preview: the path, the boxes and the pivot. Each drag works from where it
// began, so that rounding does not add up.
#include "editor.h"

static const float grip = 14;

// An area that stops the playback, and holds the views still, while the left button has it.
static koma_ui_touch handle(editor *e, koma_rect rect, koma_ui_item item) {
    koma_ui_touch touch = koma_ui_area(e->ui, rect, &item);
    if (touch.button != KOMA_MOUSE_LEFT) return (koma_ui_touch){.hovered = touch.hovered};
    if (touch.pressed) e->playing = false;
    e->drag.holding |= touch.held;
    return touch;
}

static koma_rect around(koma_vec2 at, float side) {
    return koma_rect_around(at, koma_xy(side, side));
}

static koma_vec2 whole(koma_vec2 point) { return koma_xy(roundf(point.x), roundf(point.y)); }

// In the art's pixels.
static koma_vec2 dragged(const editor *e, koma_ui_touch touch) {
    return koma_vec2_scale(koma_vec2_sub(touch.at, touch.from), 1 / e->preview.unit);
}

// Where a point of the path has been dragged to: on a whole pixel, and level if it is nearly so.
static koma_vec2 path_target(editor *e, koma_ui_touch touch, koma_vec2 travel) {
    if (touch.pressed) e->drag.point = travel;
    koma_vec2 target = koma_vec2_add(e->drag.point, preview_turn_back(e, dragged(e, touch)));
    if (fabsf(target.y) * e->preview.unit < 5 || touch.modifiers & KOMA_SHIFT) target.y = 0;
    return whole(target);
}

static void path_dot(editor *e, int frame, koma_vec2 from, koma_vec2 to) {
    koma_vec2 at = preview_to_screen(e, preview_turn(e, to));
    koma_ui_scope(e->ui, (uint32_t)frame);
    koma_ui_touch touch =
        handle(e, around(at, grip),
               (koma_ui_item){
                   .name = "path dot", .tip = "Where this frame ends", .cursor = KOMA_CURSOR_MOVE});
    koma_ui_end(e->ui);
    if (touch.pressed) playback_select_frame(e, frame, false);
    koma_vec2 target = path_target(e, touch, to);
    uint32_t ms = document_frame_ms(&e->doc, e->clip, &e->lap[frame]);
    if (touch.moved && ms)
        edit_frame_velocity(&e->doc, playback_span_of(e, frame, frame),
                            koma_vec2_scale(koma_vec2_sub(target, from), 1000 / (float)ms));
    float radius = touch.hovered || frame == e->frame ? 5 : 4;
    dot_draw(e, at, radius + 1, COLOR_TAG);
    dot_draw(e, at, radius, frame == e->frame ? COLOR_WHITE : COLOR_ACTIVE);
}

static double hundredths(float value) { return round(value * 100.0) / 100; }

static void path_end(editor *e) {
    koma_vec2 travel = document_travel(&e->doc, e->clip);
    koma_vec2 at = preview_to_screen(e, preview_turn(e, travel));
    char text[80] = "Drag to travel";
    int used = 0;
    if (hundredths(travel.x) != 0)
        used = snprintf(text, sizeof text, "%g px %s", hundredths(fabsf(travel.x)),
                        travel.x > 0 ? "forwards" : "back");
    if (hundredths(travel.y) != 0)
        snprintf(text + used, sizeof text - (size_t)used, "%s%g px %s", used ? ", " : "",
                 hundredths(fabsf(travel.y)), travel.y > 0 ? "down" : "up");
    koma_rect tag = tag_draw(e, koma_xy(at.x, at.y + 24), COLOR_ACTIVE, text);
    koma_ui_area(e->ui, tag, &(koma_ui_item){.name = text, .disabled = true});

    koma_ui_touch touch =
        handle(e, around(at, grip + 6),
               (koma_ui_item){.name = "path end",
                              .cursor = KOMA_CURSOR_MOVE,
                              .tip = "Where the clip ends. Shift keeps it level."});
    koma_vec2 target = path_target(e, touch, travel);
    if (touch.moved) edit_travel(&e->doc, e->clip, target, PACE_KEPT);
    dot_draw(e, at, touch.hovered || touch.held ? 9 : 8, COLOR_ACTIVE);
    dot_draw(e, at, 5, COLOR_TAG);
}

// Draws the path's line, or else describes its dots. Those that would overlap are left out.
static void walk_path(editor *e, bool dots) {
    int count = e->shown->laps == 1 ? e->shown->last_frame + 1 : e->shown->frames.count;
    koma_vec2 from = {0}, last = preview_to_screen(e, from);
    for (int i = 0; i < count; i++) {
        float seconds = (float)document_frame_ms(&e->doc, e->clip, &e->lap[i]) / 1000;
        koma_vec2 to = koma_vec2_add(from, koma_vec2_scale(e->lap[i].velocity, seconds));
        koma_vec2 at = preview_to_screen(e, preview_turn(e, to));
        bool is_apart = koma_vec2_length(koma_vec2_sub(at, last)) >= (dots ? 9 : 1);
        if (!dots && is_apart) koma_ui_line(e->ui, last, at, 2, COLOR_ACTIVE);
        if (dots && ((is_apart && koma_rect_contains(e->preview.rect, at)) || i == e->frame))
            path_dot(e, i, from, to);
        if (is_apart) last = at;
        from = to;
    }
    koma_vec2 end = preview_to_screen(e, preview_turn(e, document_travel(&e->doc, e->clip)));
    if (!dots) koma_ui_line(e->ui, last, end, 2, koma_ui_faded(COLOR_ACTIVE, 0.45f));
}

// From the picture's own pixels.
static koma_vec2 on_screen(const editor *e, koma_vec2 pixel) {
    koma_vec2 from_pivot = koma_vec2_sub(pixel, e->lap[e->frame].pivot);
    return preview_to_screen(e, koma_vec2_add(preview_position(e, e->ms), from_pivot));
}

static koma_vec2 in_picture(const editor *e, koma_vec2 point) {
    return whole(
        koma_vec2_scale(koma_vec2_sub(point, on_screen(e, koma_xy(0, 0))), 1 / e->preview.unit));
}

static koma_rect rect_on_screen(const editor *e, koma_rect area) {
    koma_vec2 corner = on_screen(e, koma_xy(area.x, area.y));
    return koma_xywh(corner.x, corner.y, area.w * e->preview.unit, area.h * e->preview.unit);
}

static void paint_box(editor *e, const koma_anim_box *box, float strength) {
    koma_rect rect = rect_on_screen(e, box->area);
    koma_ui_fill(e->ui, rect, 0, koma_ui_faded(box_color(box->kind), 0.2f * strength));
    koma_ui_outline(e->ui, rect, 0, koma_ui_faded(box_color(box->kind), 0.3f + 0.7f * strength));
}

// `side` is -1 for the start, 1 for the end and 0 for neither.
static void stretch(float *start, float *length, int side, float by) {
    float change = koma_max(*length + by * (float)side, 1) - *length;
    if (side == 0) return;
    *length += change;
    if (side < 0) *start -= change;
}

static void box_grips(editor *e, const koma_anim_box *box) {
    koma_rect rect = rect_on_screen(e, box->area);
    for (int i = 0; i < 9; i++) {
        int across = i % 3 - 1, down = i / 3 - 1;
        if (!across && !down) continue;
        koma_vec2 at = {rect.x + rect.w * (float)(across + 1) / 2,
                        rect.y + rect.h * (float)(down + 1) / 2};
        koma_cursor cursor = !down     ? KOMA_CURSOR_RESIZE_X
                             : !across ? KOMA_CURSOR_RESIZE_Y
                                       : KOMA_CURSOR_MOVE;
        koma_ui_scope(e->ui, (uint32_t)i);
        koma_ui_touch touch =
            handle(e, around(at, 10), (koma_ui_item){.name = "box grip", .cursor = cursor});
        koma_ui_end(e->ui);
        if (touch.pressed) e->drag.rect = box->area;
        if (touch.moved) {
            koma_rect area = e->drag.rect;
            koma_vec2 by = whole(dragged(e, touch));
            stretch(&area.x, &area.w, across, by.x);
            stretch(&area.y, &area.h, down, by.y);
            tree_set_rect(edit_box(&e->doc, playback_box(e), "Size box"), "area", area);
        }
        koma_ui_fill(e->ui, around(at, 8), 2, COLOR_TAG);
        koma_ui_fill(e->ui, around(at, 6), 1, touch.hovered ? COLOR_WHITE : box_color(box->kind));
    }
    tag_draw(e, koma_xy(rect.x + rect.w / 2, rect.y - 16), box_color(box->kind),
             *box->name ? box->name : box_kinds[box->kind]);
}

static void draw_new_box(editor *e) {
    koma_ui_touch touch = handle(
        e, e->preview.rect, (koma_ui_item){.name = "new box", .cursor = KOMA_CURSOR_CROSSHAIR});
    if (touch.pressed) e->box = -1;
    if (!touch.dragging) return;
    koma_vec2 from = in_picture(e, touch.from), to = in_picture(e, touch.at);
    koma_anim_box box = {{koma_min(from.x, to.x), koma_min(from.y, to.y), fabsf(to.x - from.x),
                          fabsf(to.y - from.y)},
                         "",
                         (uint8_t)e->box_kind};
    paint_box(e, &box, 1);
    if (!touch.released || box.area.w < 1 || box.area.h < 1) return;
    e->box = box_count(&e->doc, e->clip, e->lap[e->frame].source);
    edit_add_box(&e->doc, playback_span(e), &box);
}

static void box_body(editor *e, box_place place, const koma_anim_box *box) {
    koma_ui_scope(e->ui, (uint32_t)place.index);
    koma_ui_touch touch = handle(e, rect_on_screen(e, box->area),
                                 (koma_ui_item){.name = "box", .cursor = KOMA_CURSOR_MOVE});
    koma_ui_end(e->ui);
    if (touch.pressed) {
        e->box = place.index;
        e->drag.rect = box->area;
    }
    if (touch.moved) {
        koma_vec2 by = whole(dragged(e, touch));
        koma_rect area = e->drag.rect;
        tree_set_rect(edit_box(&e->doc, place, "Move box"), "area",
                      koma_xywh(area.x + by.x, area.y + by.y, area.w, area.h));
    }
    paint_box(e, box, touch.hovered || place.index == e->box ? 1 : 0.6f);
}

static void boxes(editor *e) {
    bool editable = e->tool == TOOL_BOXES;
    if (editable) draw_new_box(e);
    const koma_anim_box *box;
    box_place place = playback_box(e);
    for (place.index = 0; (box = box_at(&e->doc, place)); place.index++) {
        if (editable)
            box_body(e, place, box);
        else
            paint_box(e, box, 0.3f);
    }
    box = editable ? box_at(&e->doc, playback_box(e)) : NULL;
    if (!box) return;
    box_grips(e, box);
    if (!koma_ui_shortcut(e->ui, "Delete,Backspace")) return;
    edit_delete_box(&e->doc, playback_box(e));
    e->box = -1;
}

static void pivot(editor *e) {
    koma_vec2 now = e->lap[e->frame].pivot, at = on_screen(e, now);
    koma_ui_touch touch =
        handle(e, around(at, 26), (koma_ui_item){.name = "pivot", .cursor = KOMA_CURSOR_MOVE});
    if (touch.pressed) e->drag.point = now;
    if (touch.moved)
        edit_pivot(&e->doc, playback_span(e), (edit_scope)e->pivot_scope,
                   whole(koma_vec2_add(e->drag.point, dragged(e, touch))));
    e->drag.moves_pivot = touch.held;

    const koma_sheet *sheet = e->doc.sheet;
    const koma_sheet_frame *art = &sheet->frames[e->lap[e->frame].image % sheet->frame_count];
    koma_ui_outline(e->ui,
                    rect_on_screen(e, koma_xywh(0, 0, (float)art->width, (float)art->height)), 0,
                    koma_ui_faded(COLOR_WHITE, 0.25f));
    dot_draw(e, at, 12, koma_ui_faded(e->theme->accent, touch.hovered ? 0.9f : 0.7f));
    koma_ui_icon(e->ui, around(at, 16), ICON_PIVOT, COLOR_WHITE);
    char text[48];
    snprintf(text, sizeof text, "%g, %g", now.x, now.y);
    tag_draw(e, koma_xy(at.x, at.y + 26), e->theme->accent, text);
}

void handles_describe(editor *e) {
    boxes(e);
    if (e->shown->active && e->tool == TOOL_MOTION) {
        if (koma_ui_painting(e->ui)) walk_path(e, false);
        dot_draw(e, preview_to_screen(e, koma_xy(0, 0)), 3, COLOR_ACTIVE);
        walk_path(e, true);
        path_end(e);
    }
    e->drag.moves_pivot = false;
    if (e->tool == TOOL_PIVOT) pivot(e);
}
