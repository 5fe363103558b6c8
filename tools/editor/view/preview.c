// The preview: the selected clip at the playhead, or the actor that is being tried.
#include "editor.h"

static const float zooms[] = {0.0625f, 0.125f, 0.25f, 0.5f, 1,  2,  3,  4, 5,
                              6,       8,      10,    12,   16, 24, 32, 48};
static const uint32_t backdrops[] = {0x2b2e37, 0x596070, 0xb9bec9};

koma_vec2 preview_to_screen(const editor *e, koma_vec2 world) {
    const preview_view *view = &e->preview;
    koma_vec2 origin =
        koma_vec2_sub(koma_rect_center(view->rect), koma_vec2_scale(view->center, view->unit));
    return koma_vec2_add(koma_xy(roundf(origin.x), roundf(origin.y)),
                         koma_vec2_scale(world, view->unit));
}

// A clip is shown as it was drawn, so it travels the way that its art faces.
static void axes_of(const editor *e, koma_vec2 *forwards, koma_vec2 *sideways) {
    koma_direction facing = e->shown->direction;
    if (facing == KOMA_ANY_DIRECTION) facing = e->doc.def->faces_left ? KOMA_LEFT : KOMA_RIGHT;
    *forwards = koma_direction_vector(facing);
    *sideways = koma_vec2_scale(koma_xy(-forwards->y, forwards->x), forwards->x < 0 ? -1 : 1);
}

koma_vec2 preview_turn(const editor *e, koma_vec2 travel) {
    koma_vec2 forwards, sideways;
    axes_of(e, &forwards, &sideways);
    return koma_vec2_add(koma_vec2_scale(forwards, travel.x), koma_vec2_scale(sideways, travel.y));
}

koma_vec2 preview_turn_back(const editor *e, koma_vec2 world) {
    koma_vec2 forwards, sideways;
    axes_of(e, &forwards, &sideways);
    return koma_xy(koma_vec2_dot(world, forwards), koma_vec2_dot(world, sideways));
}

koma_vec2 preview_position(const editor *e, double ms) {
    return e->shown->active ? preview_turn(e, koma_clip_travel(e->doc.def, e->shown, ms))
                            : koma_xy(0, 0);
}

// All that the clip covers, from where it starts.
static koma_rect extent(editor *e, bool with_travel) {
    koma_rect all = {-4, -4, 8, 8};
    koma_vec2 at = {0}, end = preview_turn(e, document_travel(&e->doc, e->clip));
    with_travel = with_travel && e->shown->active;
    for (const koma_anim_frame *frame = e->lap; frame < e->lap + e->shown->frames.count; frame++) {
        koma_rect bounds = art_bounds(e, frame->image);
        bounds.x -= frame->pivot.x;
        bounds.y -= frame->pivot.y;
        all = rect_union(all, koma_xywh(bounds.x + at.x, bounds.y + at.y, bounds.w, bounds.h));
        if (!with_travel) continue;
        float seconds = (float)document_frame_ms(&e->doc, e->clip, frame) / 1000;
        at = koma_vec2_add(at, koma_vec2_scale(preview_turn(e, frame->velocity), seconds));
        if (frame == e->lap + e->shown->last_frame)
            all =
                rect_union(all, koma_xywh(bounds.x + end.x, bounds.y + end.y, bounds.w, bounds.h));
    }
    return all;
}

static bool is_in_view(const editor *e, koma_rect world) {
    koma_vec2 corner = preview_to_screen(e, koma_xy(world.x, world.y));
    koma_vec2 size = koma_vec2_scale(koma_xy(world.w, world.h), e->preview.unit);
    return koma_rect_contains(e->preview.rect, corner) &&
           koma_rect_contains(e->preview.rect, koma_vec2_add(corner, size));
}

// It leaves room to drag a path, and to walk about.
static void fit(editor *e) {
    preview_view *view = &e->preview;
    if (view->manual || e->drag.going || (view->fitted && e->trial.on)) return;
    koma_rect all = extent(e, !e->trial.on);
    if (view->fitted && is_in_view(e, all)) return;
    float share = e->trial.on ? 0.36f : 0.62f, scale = koma_ui_scale(e->ui);
    float most =
        scale * koma_min(koma_min(view->rect.w * 0.8f / all.w, view->rect.h * share / all.h), 8);
    view->zoom = zooms[0];
    for (size_t i = 0; i < KOMA_COUNT(zooms); i++)
        if (zooms[i] <= most) view->zoom = zooms[i];
    view->center = koma_rect_center(all);
    view->fitted = true;
}

static void zoom_about(editor *e, int steps, koma_vec2 point) {
    preview_view *view = &e->preview;
    int index = 0;
    while (index + 1 < (int)KOMA_COUNT(zooms) && zooms[index] < view->zoom) index++;
    if (index + steps < 0 || index + steps >= (int)KOMA_COUNT(zooms)) return;
    float unit = zooms[index + steps] / koma_ui_scale(e->ui);
    koma_vec2 offset = koma_vec2_sub(point, koma_rect_center(view->rect));
    view->center = koma_vec2_add(view->center, koma_vec2_scale(offset, 1 / view->unit - 1 / unit));
    view->zoom = zooms[index + steps];
    view->unit = unit;
    view->manual = true;
}

static void paint_ground(const editor *e) {
    const preview_view *view = &e->preview;
    koma_rect rect = view->rect;
    koma_color ink = view->backdrop == 2 ? koma_rgb(0) : COLOR_WHITE;
    float hairline = 1 / koma_ui_scale(e->ui), step = 8 * view->unit;
    while (step < 24) step *= 2;
    koma_vec2 origin = preview_to_screen(e, koma_xy(0, 0));
    koma_vec2 first = {origin.x + ceilf((rect.x - origin.x) / step) * step,
                       origin.y + ceilf((rect.y - origin.y) / step) * step};
    for (int i = 0; i <= (int)(koma_max(rect.w, rect.h) / step); i++) {
        koma_color line = koma_ui_faded(ink, 0.045f);
        koma_ui_fill(e->ui, koma_xywh(first.x + (float)i * step, rect.y, hairline, rect.h), 0,
                     line);
        koma_ui_fill(e->ui, koma_xywh(rect.x, first.y + (float)i * step, rect.w, hairline), 0,
                     line);
    }
    koma_ui_fill(e->ui, koma_xywh(rect.x, origin.y, rect.w, 1), 0, koma_ui_faded(ink, 0.2f));
    koma_ui_fill(e->ui, koma_xywh(origin.x, rect.y, 1, rect.h), 0, koma_ui_faded(ink, 0.1f));
}

static void paint_frame(const editor *e, const koma_anim_frame *frame, koma_vec2 at, bool flip,
                        koma_sprite_style style) {
    style.scale = koma_xy(flip ? -e->preview.zoom : e->preview.zoom, e->preview.zoom);
    art_draw(e, e->doc.sprite, frame->image, frame->pivot, preview_to_screen(e, at), style);
}

static void paint_clip(const editor *e) {
    int count = e->shown->frames.count;
    double length = koma_clip_ms(e->doc.def, e->shown);
    koma_vec2 end = preview_position(e, length);
    if (e->tool == TOOL_MOTION && koma_vec2_length(end) >= 1)
        paint_frame(e, &e->lap[e->shown->laps ? e->shown->last_frame : count - 1], end, false,
                    (koma_sprite_style){.fade = 0.8f});
    static const int ghosts[] = {-2, 2, -1, 1};
    for (size_t i = 0; e->onion && i < KOMA_COUNT(ghosts); i++) {
        int index = e->frame + ghosts[i];
        if (!e->shown->laps) index = (index + 2 * count) % count;
        if (index < 0 || index >= count || index == e->frame) continue;
        const koma_anim_frame *frame = &e->lap[index];
        paint_frame(
            e, frame, preview_position(e, document_frame_start(&e->doc, e->clip, frame)), false,
            (koma_sprite_style){.fade = i < 2 ? 0.85f : 0.68f,
                                .flash = koma_rgba(ghosts[i] < 0 ? 0xff5a6ec0 : 0x5ab4ffc0)});
    }
    paint_frame(e, &e->lap[e->frame], preview_position(e, e->ms), false,
                (koma_sprite_style){.fade = 0});
}

// The camera moves only when the actor nears an edge, so that a knockback is seen to travel.
static void follow_actor(editor *e) {
    preview_view *view = &e->preview;
    if (!koma_actor_alive(e->k, e->trial.actor) || e->drag.going) return;
    koma_vec2 middle = koma_rect_center(extent(e, false));
    koma_vec2 at = koma_vec2_add(koma_actor_blend(e->k, e->trial.actor), koma_xy(0, middle.y));
    koma_vec2 slack = {view->rect.w * 0.28f / view->unit, view->rect.h * 0.2f / view->unit};
    view->center.x = koma_clamp(view->center.x, at.x - slack.x, at.x + slack.x);
    view->center.y = koma_clamp(view->center.y, at.y - slack.y, at.y + slack.y);
}

static void paint_actor(editor *e) {
    const trial *t = &e->trial;
    if (!koma_actor_alive(e->k, t->actor)) return;
    for (int i = 0; i < t->trail_count; i++)
        dot_draw(e, preview_to_screen(e, t->trail[i]), 2, koma_ui_faded(COLOR_ACTIVE, 0.7f));
    koma_actor_info now = koma_actor_inspect(e->k, t->actor);
    koma_vec2 at = koma_actor_blend(e->k, t->actor);
    paint_frame(e, now.frame, at, now.flipped, (koma_sprite_style){.fade = 0});

    koma_anim_box boxes[32];
    size_t count = koma_actor_boxes(e->k, t->actor, boxes, KOMA_COUNT(boxes));
    for (size_t i = 0; i < count && i < KOMA_COUNT(boxes); i++) {
        koma_rect area = boxes[i].area;
        koma_vec2 corner =
            preview_to_screen(e, koma_xy(area.x + at.x - now.at.x, area.y + at.y - now.at.y));
        koma_ui_outline(
            e->ui,
            koma_xywh(corner.x, corner.y, area.w * e->preview.unit, area.h * e->preview.unit), 0,
            koma_ui_faded(box_color(boxes[i].kind), 0.7f));
    }
    koma_vec2 below = koma_vec2_add(preview_to_screen(e, at), koma_xy(0, 20));
    koma_rect tag = tag_draw(e, below, kind_color(now.clip), now.clip->name);
    if (now.locked)
        koma_ui_icon(e->ui, koma_xywh(tag.x - 20, tag.y, 18, 18), ICON_LOCK, COLOR_LOCK);
}

static koma_rect floating_bar(editor *e, koma_rect rect) {
    koma_ui_area(e->ui, rect, &(koma_ui_item){.name = "bar"});
    koma_ui_fill(e->ui, rect, 6, koma_ui_faded(e->theme->panel, 0.94f));
    return koma_rect_inset(rect, 3, 3);
}

static void tool_bar(editor *e, koma_vec2 at) {
    const koma_ui_item tools[] = {
        {e->shown->active ? "Path" : "View", .icon = e->shown->active ? ICON_PATH : ICON_PICTURE,
         .tip = e->shown->active ? "Drag the path that the clip travels" : "Just look", .key = "V"},
        {"Boxes", .icon = ICON_BOX, .tip = "Draw and drag hit and hurt boxes", .key = "B"},
        {"Pivot", .icon = ICON_PIVOT, .tip = "Drag the pivot", .key = "P"},
    };
    float width = 4;
    for (size_t i = 0; i < KOMA_COUNT(tools); i++)
        width += koma_ui_button_width(e->ui, &tools[i]) + 2;
    koma_rect bar = floating_bar(e, koma_xywh(at.x, at.y, width, 30));
    for (size_t i = 0; i < KOMA_COUNT(tools); i++) {
        koma_ui_item tool = tools[i];
        tool.on = e->tool == (editor_tool)i;
        if (!bar_button(e, &bar, false, tool)) continue;
        e->tool = (editor_tool)i;
        e->inspector_scroll.offset = 0;
    }
}

static void view_bar(editor *e, koma_rect rect) {
    preview_view *view = &e->preview;
    koma_rect bar = floating_bar(e, rect);
    koma_vec2 middle = koma_rect_center(view->rect);
    if (bar_button(e, &bar, false,
                   (koma_ui_item){.name = "Zoom out", ICON_LESS, "Zoom out", "Minus"}))
        zoom_about(e, -1, middle);
    koma_font_style style = small_text(e->theme->text_dim, KOMA_ALIGN_CENTER);
    koma_ui_text(e->ui, koma_cut_left(&bar, 42), &style, "%.0f%%", view->unit * 100);
    if (bar_button(e, &bar, false,
                   (koma_ui_item){.name = "Zoom in", ICON_ADD, "Zoom in", "Equals"}))
        zoom_about(e, 1, middle);
    if (bar_button(
            e, &bar, false,
            (koma_ui_item){.name = "Fit", ICON_FIT, "Fit the preview and the timeline", "F"}))
        view->manual = view->fitted = e->timeline.manual = false;
    if (bar_button(e, &bar, false,
                   (koma_ui_item){.name = "Backdrop", ICON_BACKDROP, "Change the backdrop", "G"}))
        view->backdrop = (view->backdrop + 1) % (int)KOMA_COUNT(backdrops);
}

static void navigate(editor *e) {
    preview_view *view = &e->preview;
    koma_ui_touch touch =
        koma_ui_area(e->ui, view->rect, &(koma_ui_item){.name = "preview", .scrolls = true});
    // The middle button pans over handles too.
    const koma_event *event = koma_ui_event(e->ui);
    if (event && event->type == KOMA_EVENT_MOUSE_BUTTON && event->button == KOMA_MOUSE_MIDDLE)
        view->panning = event->down && koma_rect_contains(view->rect, touch.at);
    if (event && event->type == KOMA_EVENT_FOCUS_LOST) view->panning = false;
    if (event && event->type == KOMA_EVENT_MOUSE_MOVE && (view->panning || touch.held)) {
        koma_vec2 delta = koma_vec2_sub(touch.at, view->mouse);
        view->center = koma_vec2_sub(view->center, koma_vec2_scale(delta, 1 / view->unit));
        view->manual = true;
    }
    if (event) view->mouse = touch.at;
    view->wheel += touch.scroll.y;
    if (fabsf(view->wheel) < 1) return;
    zoom_about(e, view->wheel > 0 ? 1 : -1, touch.at);
    view->wheel = 0;
}

void preview_describe(editor *e, koma_rect rect) {
    preview_view *view = &e->preview;
    if (rect.w != view->rect.w || rect.h != view->rect.h) view->fitted = false;
    view->rect = rect;
    fit(e);
    view->unit = view->zoom / koma_ui_scale(e->ui);
    navigate(e);
    // The picture stays where it is while its pivot is dragged across it.
    koma_vec2 pivot = e->lap[e->frame].pivot;
    if (e->drag.moves_pivot)
        view->center = koma_vec2_add(view->center, koma_vec2_sub(view->pivot, pivot));
    view->pivot = pivot;

    koma_ui_fill(e->ui, rect, 6, koma_rgb(backdrops[view->backdrop]));
    koma_ui_clip(e->ui, rect);
    if (koma_ui_painting(e->ui)) {
        if (e->trial.on) follow_actor(e);
        paint_ground(e);
        if (e->trial.on)
            paint_actor(e);
        else
            paint_clip(e);
    }
    if (!e->trial.on) {
        handles_describe(e);
        tool_bar(e, koma_xy(rect.x + 8, rect.y + 8));
    }
    float width = 158, y = rect.w > 430 ? rect.y + 8 : rect.y + rect.h - 38;
    view_bar(e, koma_xywh(rect.x + rect.w - width - 8, y, width, 30));
    koma_ui_end(e->ui);
}
