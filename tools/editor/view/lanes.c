// The timeline's lanes. An active clip has them all, and a passive one those that apply to it.
#include "editor.h"

static const float lane_gap = 2, thin_lane = 20;

static bool is_selected(const editor *e, int frame) {
    return (frame - e->anchor) * (frame - e->frame) <= 0;
}

static void select_by_click(editor *e, koma_ui_touch touch, int frame) {
    if (touch.pressed || (touch.right_clicked && !is_selected(e, frame)))
        playback_select_frame(e, frame, touch.modifiers & KOMA_SHIFT);
    if (touch.pressed || touch.right_clicked) {
        e->in_timeline = true;
        e->box = -1;
    }
    e->drag.holding |= touch.held;
}

static void paint_picture(editor *e, koma_rect cell, int frame, koma_rect bounds, bool hovered) {
    const koma_ui_theme *theme = e->theme;
    bool selected = is_selected(e, frame);
    cell.w -= 2;
    koma_ui_fill(e->ui, cell, 4,
                 selected  ? koma_rgb(0x34466a)
                 : hovered ? theme->control_hover
                           : theme->control);
    if (selected) koma_ui_outline(e->ui, cell, 4, koma_ui_faded(theme->accent, 0.8f));
    if (cell.w < 12) return;
    koma_rect caption = koma_rect_inset(koma_cut_bottom(&cell, 17), 5, 0);
    koma_font_style style = small_text(selected ? theme->text : theme->text_dim, KOMA_ALIGN_RIGHT);
    if (caption.w >= 20)
        koma_ui_text(e->ui, caption, &style, "%u%s",
                     (unsigned)document_frame_ms(&e->doc, e->clip, &e->lap[frame]),
                     caption.w > 56 ? " ms" : "");
    style = small_text(theme->text_faint, KOMA_ALIGN_LEFT);
    if (caption.w > 56) koma_ui_text(e->ui, caption, &style, "%d", frame + 1);
    koma_ui_clip(e->ui, koma_rect_inset(cell, 1, 1));
    cell.y += 2;
    // All at the zoom that suits a frame of the mean length. A shorter one is cropped.
    float width = (float)(playback_lap_ms(e) / e->shown->frames.count * e->timeline.points_per_ms);
    art_thumbnail(
        e, e->lap[frame].image, bounds,
        koma_rect_around(koma_rect_center(cell), koma_xy(koma_max(width - 6, 40), cell.h - 4)),
        false, 0);
    koma_ui_end(e->ui);
}

static void frame_edge(editor *e, koma_rect cell, int frame) {
    koma_rect edge = {cell.x + cell.w - 5, cell.y, 8, cell.h};
    koma_ui_scope(e->ui, (uint32_t)frame);
    koma_ui_touch touch =
        koma_ui_area(e->ui, edge,
                     &(koma_ui_item){.name = "frame edge",
                                     .tip = "Drag to change the frame's time. Shift is finer.",
                                     .cursor = KOMA_CURSOR_RESIZE_X});
    koma_ui_end(e->ui);
    if (touch.pressed) {
        if (!is_selected(e, frame)) playback_select_frame(e, frame, false);
        e->playing = false;
        e->drag.index = (int)document_frame_ms(&e->doc, e->clip, &e->lap[frame]);
    }
    if (touch.moved) {
        double step = touch.modifiers & KOMA_SHIFT ? 1 : 10;
        double ms = e->drag.index + (touch.at.x - touch.from.x) / e->timeline.points_per_ms;
        edit_frame_ms(&e->doc, playback_span(e), (int)fmax(round(ms / step) * step, step));
    }
    e->drag.holding |= touch.held;
    if (touch.hovered || touch.held)
        koma_ui_fill(e->ui, koma_rect_inset(edge, 2, 4), 2, e->theme->text);
}

static void frames_lane(editor *e, koma_rect lane) {
    const timeline_view *view = &e->timeline;
    koma_rect bounds = {0};
    for (int i = 0; koma_ui_painting(e->ui) && i < e->shown->frames.count; i++)
        bounds = rect_union(bounds, art_bounds(e, e->lap[i].image));
    for (int i = view->first; i < view->end; i++) {
        koma_rect cell = timeline_cell(e, lane, i);
        if (cell.w < 1) continue;
        char name[24];
        snprintf(name, sizeof name, "frame %d", i + 1);
        koma_ui_touch touch = koma_ui_area(e->ui, cell, &(koma_ui_item){.name = name});
        select_by_click(e, touch, i);
        if (touch.moved) playback_select_frame(e, timeline_frame_at(e, touch.at.x), true);
        if (touch.right_clicked)
            koma_ui_popup_open(e->ui, "frames", koma_rect_around(touch.at, koma_xy(0, 0)));
        if (koma_ui_painting(e->ui)) paint_picture(e, cell, i, bounds, touch.hovered);
    }
    for (int i = view->first; i < view->end; i++) {
        koma_rect cell = timeline_cell(e, lane, i);
        if (cell.w >= 14 || (is_selected(e, i) && (cell.w >= 1 || i == e->frame)))
            frame_edge(e, cell, i);
    }
}

// One area for the whole lane, with a faint cell for each frame.
static koma_ui_touch lane_area(editor *e, koma_rect lane, const char *name, const char *tip) {
    koma_ui_touch touch = koma_ui_area(e->ui, lane, &(koma_ui_item){.name = name, .tip = tip});
    int under = timeline_frame_at(e, touch.at.x);
    select_by_click(e, touch, under);
    for (int i = e->timeline.first; koma_ui_painting(e->ui) && i < e->timeline.end; i++) {
        koma_rect cell = timeline_cell(e, lane, i);
        cell.w -= 2;
        if (cell.w >= 1)
            koma_ui_fill(e->ui, cell, 3,
                         touch.hovered && i == under ? e->theme->control : e->theme->well);
    }
    return touch;
}

static void paint_velocity(editor *e, koma_rect cell, koma_vec2 velocity) {
    float middle = roundf(cell.y + cell.h / 2), reach = (cell.h / 2 - 2) / e->timeline.top_speed;
    float height = koma_clamp(velocity.x * reach, -cell.h / 2, cell.h / 2);
    cell.w -= 2;
    koma_ui_fill(e->ui, koma_xywh(cell.x, middle, cell.w, 1), 0, e->theme->border);
    koma_ui_fill(e->ui, koma_xywh(cell.x, middle - koma_max(height, 0), cell.w, fabsf(height)), 2,
                 koma_ui_faded(COLOR_ACTIVE, 0.85f));
    if (velocity.y != 0) {
        float y = middle + koma_clamp(velocity.y * reach, -cell.h / 2, cell.h / 2 - 1);
        koma_ui_fill(e->ui, koma_xywh(cell.x + cell.w / 4, y - 1, cell.w / 2, 2), 1, COLOR_WHITE);
    }
    if (cell.w < 32 || fabsf(velocity.x) < 0.5f) return;
    koma_font_style style = small_text(COLOR_ACTIVE, KOMA_ALIGN_CENTER);
    koma_ui_text(e->ui, koma_xywh(cell.x, velocity.x > 0 ? middle : middle - 18, cell.w, 18),
                 &style, "%.0f", velocity.x);
}

static void velocity_lane(editor *e, koma_rect lane) {
    timeline_view *view = &e->timeline;
    if (!e->drag.going) {
        view->top_speed = 200;
        for (int i = view->first; i < view->end; i++)
            view->top_speed = koma_max(view->top_speed, koma_max(fabsf(e->lap[i].velocity.x),
                                                                 fabsf(e->lap[i].velocity.y)));
    }
    koma_ui_touch touch = lane_area(
        e, lane, "velocity lane",
        "Drag up for forwards and down for back, in pixels a second. The white mark is sideways.");
    if (touch.moved || touch.double_clicked) {
        int frame = timeline_frame_at(e, touch.at.x);
        float speed = (lane.y + lane.h / 2 - touch.at.y) / (lane.h / 2 - 2) * view->top_speed;
        playback_select_frame(e, frame, false);
        edit_frame_velocity(&e->doc, playback_span(e),
                            koma_xy(touch.moved ? roundf(speed / 10) * 10 : 0, NAN));
    }
    for (int i = view->first; koma_ui_painting(e->ui) && i < view->end; i++) {
        koma_rect cell = timeline_cell(e, lane, i);
        if (cell.w >= 3) paint_velocity(e, cell, e->lap[i].velocity);
    }
}

static bool is_marked(const editor *e, int frame, bool lock) {
    return lock ? e->lap[frame].locks : e->lap[frame].cancels;
}

// A click switches a frame, and a drag paints the same over others.
static void switch_lane(editor *e, koma_rect lane, bool lock) {
    koma_ui_touch touch =
        lock ? lane_area(
                   e, lane, "lock lane",
                   "On a locked frame, moving and other clips cannot interrupt. Click or drag.")
             : lane_area(e, lane, "cancel lane",
                         "In the cancel window, another clip may interrupt in spite of the lock. "
                         "Click or drag.");
    int under = timeline_frame_at(e, touch.at.x);
    if (touch.pressed) e->drag.flag = !is_marked(e, under, lock);
    if (touch.pressed || touch.moved)
        (lock ? edit_frame_lock : edit_frame_cancel)(
            &e->doc, playback_span_of(e, timeline_frame_at(e, touch.from.x), under), e->drag.flag);

    for (int i = e->timeline.first; koma_ui_painting(e->ui) && i < e->timeline.end; i++) {
        if (!is_marked(e, i, lock)) continue;
        koma_rect bar = timeline_cell(e, lane, i);
        while (i + 1 < e->timeline.end && is_marked(e, i + 1, lock)) i++;
        koma_rect last = timeline_cell(e, lane, i);
        bar.w = last.x + last.w - 2 - bar.x;
        koma_ui_fill(e->ui, koma_rect_inset(bar, 0, 2), 4,
                     koma_ui_faded(lock ? COLOR_LOCK : COLOR_CANCEL, 0.85f));
        koma_font_style style = small_text(e->theme->on_accent, KOMA_ALIGN_LEFT);
        koma_ui_text(e->ui, koma_rect_inset(bar, 8, 0), &style, lock ? "locked" : "may cancel");
    }
}

static void lock_lane(editor *e, koma_rect lane) { switch_lane(e, lane, true); }
static void cancel_lane(editor *e, koma_rect lane) { switch_lane(e, lane, false); }

static void events_popup(editor *e) {
    koma_rect inside;
    if (!koma_ui_popup_begin(e->ui, "events", koma_xy(240, 26), &inside)) return;
    if (e->drag.flag) koma_ui_focus(e->ui, "event names");
    e->drag.flag = false;
    if (events_field(e, inside, "event names")) koma_ui_popup_close(e->ui);
    koma_ui_end(e->ui);
}

bool events_field(editor *e, koma_rect rect, const char *name) {
    const koma_anim_frame *frame = &e->lap[e->frame];
    char names[1024] = "";
    for (size_t i = 0, used = 0; i < frame->events.count && used < sizeof names; i++)
        used += (size_t)snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "",
                                 e->doc.def->names[frame->events.first + i]);
    koma_ui_item item = {"Names, with commas between", name,
                         .tip = "The game hears these as the frame begins"};
    if (!koma_ui_field(e->ui, rect, &item, names, sizeof names)) return false;
    edit_frame_events(&e->doc, playback_span_of(e, e->frame, e->frame), names);
    return true;
}

static void events_lane(editor *e, koma_rect lane) {
    koma_ui_touch touch =
        lane_area(e, lane, "events lane", "Click a frame to name its events, such as a footstep");
    if (touch.clicked) {
        koma_ui_popup_open(e->ui, "events", timeline_cell(e, lane, e->frame));
        e->drag.flag = true;
    }
    events_popup(e);
    float limit = lane.x + lane.w;
    for (int i = e->timeline.end - 1; koma_ui_painting(e->ui) && i >= e->timeline.first; i--) {
        koma_anim_range events = e->lap[i].events;
        koma_rect rest = timeline_cell(e, lane, i);
        if (!events.count || limit - rest.x < 2) continue;
        rest.w = koma_max(limit - rest.x, 18);
        limit = rest.x;
        koma_ui_icon(e->ui, koma_cut_left(&rest, 18), ICON_DIAMOND, COLOR_EVENT);
        koma_font_style style = small_text(COLOR_EVENT, KOMA_ALIGN_LEFT);
        koma_ui_text(e->ui, rest, &style, "%s%s", e->doc.def->names[events.first],
                     events.count > 1 ? " +" : "");
    }
}

static void boxes_lane(editor *e, koma_rect lane) {
    koma_ui_touch touch = lane_area(
        e, lane, "boxes lane", "Click a frame to edit its boxes: hit is red, and hurt is blue");
    if (touch.pressed) {
        e->tool = TOOL_BOXES;
        e->box = box_count(&e->doc, e->clip, e->lap[e->frame].source) - 1;
    }
    for (int i = e->timeline.first; koma_ui_painting(e->ui) && i < e->timeline.end; i++) {
        koma_rect cell = koma_rect_inset(timeline_cell(e, lane, i), 0, 2);
        cell.w -= 2;
        const koma_anim_box *box;
        for (box_place place = {e->clip, e->lap[i].source, 0};
             cell.w >= 1 && (box = box_at(&e->doc, place)); place.index++) {
            // Each kind has a track, with hit on top.
            float track = box->kind == KOMA_BOX_HIT ? 0 : box->kind == KOMA_BOX_HURT ? 1 : 2;
            koma_ui_fill(e->ui, koma_xywh(cell.x, cell.y + track * 6, cell.w, 4), 2,
                         box_color(box->kind));
        }
    }
}

void lanes_describe(editor *e, koma_rect labels, koma_rect lanes) {
    const struct {
        const char *label;
        float height;
        bool shows;
        void (*describe)(editor *e, koma_rect lane);
    } from_bottom[] = {
        {"Boxes", thin_lane, true, boxes_lane},
        {"Events", thin_lane, true, events_lane},
        {"Cancel", thin_lane, e->shown->active, cancel_lane},
        {"Lock", thin_lane, e->shown->active, lock_lane},
        {"Velocity", roundf(lanes.h * 0.22f), e->shown->active, velocity_lane},
        {"Frames", lanes.h, true, frames_lane},
    };
    for (size_t i = 0; i < KOMA_COUNT(from_bottom); i++) {
        if (!from_bottom[i].shows) continue;
        koma_rect lane = koma_cut_bottom(&lanes, from_bottom[i].height);
        koma_cut_bottom(&lanes, lane_gap);
        koma_ui_text(e->ui, koma_xywh(labels.x + 4, lane.y, labels.w - 4, lane.h),
                     &(koma_font_style){.size = 12, .color = e->theme->text_dim}, "%s",
                     from_bottom[i].label);
        koma_ui_clip(e->ui, lane);
        from_bottom[i].describe(e, lane);
        koma_ui_end(e->ui);
    }
}
