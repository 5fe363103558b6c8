// The timeline's frame: its controls, ruler, zoom and playhead. lanes.c fills it.
#include "editor.h"

static const float label_width = 76, ruler_height = 20, end_margin = 24;

static float x_of(const editor *e, double ms) {
    const timeline_view *view = &e->timeline;
    return view->lanes.x + (float)((ms - view->left_ms) * view->points_per_ms);
}

static double ms_at(const editor *e, float x) {
    return e->timeline.left_ms + (x - e->timeline.lanes.x) / e->timeline.points_per_ms;
}

koma_rect timeline_cell(const editor *e, koma_rect lane, int frame) {
    float left = roundf(x_of(e, document_frame_start(&e->doc, e->clip, &e->lap[frame])));
    return koma_xywh(left, lane.y, roundf(x_of(e, e->lap[frame].end_ms)) - left, lane.h);
}

int timeline_frame_at(const editor *e, float x) {
    double ms = ms_at(e, x);
    int low = 0;
    for (int high = e->shown->frames.count - 1; low < high;) {
        int middle = (low + high) / 2;
        if (e->lap[middle].end_ms > ms)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static double mean_frame_ms(const editor *e) {
    return fmax(playback_lap_ms(e) / e->shown->frames.count, 1);
}

// The whole lap, unless its frames would then be too narrow to work on, or absurdly wide.
static void place_view(editor *e, koma_rect lanes) {
    timeline_view *view = &e->timeline;
    view->lanes = lanes;
    double lap = playback_lap_ms(e), mean = mean_frame_ms(e), head = playback_head_ms(e);
    if (!view->manual && !e->drag.going)
        view->points_per_ms =
            fmin(fmax((lanes.w - end_margin) / fmax(lap, 1), 40 / mean), 150 / mean);
    double width = (lanes.w - end_margin) / view->points_per_ms;
    if (head != view->seen_head && !e->drag.going &&
        (head < view->left_ms || head > view->left_ms + width))
        view->left_ms = head - width / 8;
    view->seen_head = head;
    if (!e->drag.going) view->left_ms = fmax(fmin(view->left_ms, lap - width), 0);
    view->first = view->left_ms > 0 ? timeline_frame_at(e, lanes.x) : 0;
    view->end = timeline_frame_at(e, lanes.x + lanes.w) + 1;
}

static void take_wheel(editor *e, koma_rect rect) {
    timeline_view *view = &e->timeline;
    koma_ui_touch touch =
        koma_ui_area(e->ui, rect, &(koma_ui_item){.name = "timeline", .scrolls = true});
    if (touch.scroll.y != 0 && touch.modifiers & KOMA_CTRL) {
        double held = ms_at(e, touch.at.x), mean = mean_frame_ms(e);
        double zoomed = view->points_per_ms * koma_pow(1.25f, touch.scroll.y);
        view->points_per_ms = fmin(fmax(zoomed, 6 / mean), 600 / mean);
        view->left_ms += held - ms_at(e, touch.at.x);
        view->manual = true;
    } else {
        view->left_ms += (touch.scroll.x - touch.scroll.y) * 80 / view->points_per_ms;
    }
}

static void ruler(editor *e, koma_rect rect) {
    koma_ui_touch touch =
        koma_ui_area(e->ui, rect,
                     &(koma_ui_item){.name = "ruler",
                                     .tip = "Drag to scrub. Ctrl and the wheel zoom.",
                                     .cursor = KOMA_CURSOR_RESIZE_X});
    if (touch.pressed || touch.moved) {
        e->playing = false;
        e->in_timeline = true;
        playback_seek(e, fmin(ms_at(e, touch.at.x), playback_lap_ms(e)));
    }
    if (!koma_ui_painting(e->ui)) return;
    double step = 1;
    for (int i = 0; step * e->timeline.points_per_ms < 56; i++) step *= i % 3 == 1 ? 2.5 : 2;
    koma_font_style style = small_text(e->theme->text_faint, KOMA_ALIGN_LEFT);
    double first = floor(e->timeline.left_ms / step) * step;
    for (int i = 0; x_of(e, first + i * step) < rect.x + rect.w; i++) {
        float x = roundf(x_of(e, first + i * step));
        koma_ui_fill(e->ui, koma_xywh(x, rect.y + 5, 1, rect.h - 7), 0, e->theme->control_hover);
        if (x + 24 < rect.x + rect.w)
            koma_ui_text(e->ui, koma_xywh(x + 6, rect.y, 50, rect.h - 2), &style, "%.0f",
                         first + i * step);
    }
}

// Only there when the lap is wider than the view.
static void scroll_bar(editor *e, koma_rect track) {
    timeline_view *view = &e->timeline;
    double lap = playback_lap_ms(e), hidden = lap - (track.w - end_margin) / view->points_per_ms;
    if (hidden * view->points_per_ms < 1) return;
    float length = koma_max(track.w * (float)(1 - hidden / lap), 24),
          room = koma_max(track.w - length, 1);
    koma_ui_touch touch =
        koma_ui_area(e->ui, track, &(koma_ui_item){.name = "timeline scroll bar"});
    koma_rect thumb = {track.x + room * (float)fmin(view->left_ms / hidden, 1), track.y, length,
                       track.h};
    if (touch.pressed)
        e->drag.point.x = koma_rect_contains(thumb, touch.at) ? touch.at.x - thumb.x : length / 2;
    if (touch.pressed || touch.moved)
        view->left_ms = hidden * koma_clamp((touch.at.x - e->drag.point.x - track.x) / room, 0, 1);
    koma_ui_fill(e->ui, koma_rect_inset(thumb, 0, 2), 2,
                 touch.hovered || touch.held ? e->theme->text_dim : e->theme->text_faint);
}

static void playhead(editor *e, koma_rect rect) {
    float x = roundf(x_of(e, playback_head_ms(e)));
    koma_ui_fill(e->ui, koma_xywh(x - 1, rect.y + 8, 2, rect.h - 8), 0, e->theme->accent);
    const koma_vec2 head[] = {{x - 5, rect.y + 3},
                              {x + 5, rect.y + 3},
                              {x + 5, rect.y + 11},
                              {x, rect.y + 17},
                              {x - 5, rect.y + 11}};
    koma_ui_polygon(e->ui, head, KOMA_COUNT(head), e->theme->accent);
}

static void step_frame(editor *e, int by, bool extends) {
    int count = e->shown->frames.count;
    playback_select_frame(e, extends ? e->frame + by : (e->frame + by + count) % count, extends);
}

static void transport(editor *e, koma_rect *bar) {
    if (bar_button(e, bar, false,
                   (koma_ui_item){.name = "First frame", ICON_FIRST, "First frame", "Home"}))
        playback_select_frame(e, 0, false);
    if (bar_button(
            e, bar, false,
            (koma_ui_item){.name = "Previous frame", ICON_BACK, "Previous frame", "Left,Comma"}))
        step_frame(e, -1, false);
    koma_ui_item play = {.name = "Play",
                         e->playing ? ICON_PAUSE : ICON_PLAY,
                         e->playing ? "Pause" : "Play",
                         "Space"};
    if (koma_ui_button(e->ui, koma_cut_left(bar, 40), &play)) playback_toggle(e);
    koma_cut_left(bar, 2);
    if (bar_button(e, bar, false,
                   (koma_ui_item){.name = "Next frame", ICON_NEXT, "Next frame", "Right,Period"}))
        step_frame(e, 1, false);
    koma_cut_left(bar, 8);
    if (bar_button(
            e, bar, false,
            (koma_ui_item){.name = "Loop", ICON_LOOP, "Loop the preview", "L", .on = e->loops}))
        e->loops = !e->loops;
    if (bar_button(e, bar, false,
                   (koma_ui_item){.name = "Onion skin",
                                  ICON_ONION,
                                  "Onion skin: red before, blue after",
                                  "O",
                                  .on = e->onion}))
        e->onion = !e->onion;

    if (koma_ui_shortcut(e->ui, "End")) playback_select_frame(e, e->shown->frames.count - 1, false);
    if (koma_ui_shortcut(e->ui, "Shift+Left")) step_frame(e, -1, true);
    if (koma_ui_shortcut(e->ui, "Shift+Right")) step_frame(e, 1, true);
    if (koma_ui_shortcut(e->ui, "Ctrl+A")) {
        playback_select_frame(e, 0, false);
        e->anchor = e->shown->frames.count - 1;
    }
}

static void controls(editor *e, koma_rect bar) {
    transport(e, &bar);
    if (bar_button(
            e, &bar, true,
            (koma_ui_item){"Frames", .icon = ICON_ADD, .tip = "Add pictures after this frame"}))
        picker_open(e, DIALOG_ADD_FRAMES);
    koma_cut_left(&bar, 12);
    koma_ui_text(e->ui, koma_cut_left(&bar, 104), NULL, "Frame %d of %d", e->frame + 1,
                 e->shown->frames.count);
    koma_ui_text(e->ui, bar, &(koma_font_style){.color = e->theme->text_dim}, "%.0f / %.0f ms%s",
                 e->ms, koma_clip_ms(e->doc.def, e->shown), e->shown->laps ? "" : ", looping");
}

static void move_frames(editor *e, bool later) {
    bool is_reversed = e->lap[0].source > 0;
    if (!edit_move_frames(&e->doc, playback_span(e), later != is_reversed)) return;
    playback_select_frame(e, e->frame + (later ? 1 : -1), true);
    e->anchor = (int)koma_clamp((float)(e->anchor + (later ? 1 : -1)), 0,
                                (float)e->shown->frames.count - 1);
}

static void frame_commands(editor *e) {
    enum { DUPLICATE, REMOVE, EARLIER, LATER, ADD, COUNT };
    static const koma_ui_item entries[COUNT] = {
        {"Duplicate", .icon = ICON_COPY, .key = "Ctrl+D"},
        {"Delete", .icon = ICON_DELETE, .key = "Delete"},
        {"Move earlier", .icon = ICON_BACK, .key = "Alt+Left", .divided = true},
        {"Move later", .icon = ICON_NEXT, .key = "Alt+Right"},
        {"Add pictures…", .icon = ICON_ADD, .divided = true},
    };
    int chosen = koma_ui_menu(e->ui, "frames", entries, COUNT);
    for (int i = e->in_timeline ? DUPLICATE : EARLIER; i <= LATER; i++)
        if (koma_ui_shortcut(e->ui, entries[i].key)) chosen = i;
    if (chosen == DUPLICATE) edit_duplicate_frames(&e->doc, playback_span(e));
    if (chosen == REMOVE && edit_delete_frames(&e->doc, playback_span(e)))
        playback_select_frame(e, e->anchor < e->frame ? e->anchor : e->frame, false);
    if (chosen == EARLIER || chosen == LATER) move_frames(e, chosen == LATER);
    if (chosen == ADD) picker_open(e, DIALOG_ADD_FRAMES);
}

void timeline_describe(editor *e, koma_rect rect) {
    rect = koma_ui_panel(e->ui, rect);
    controls(e, koma_cut_top(&rect, 26));
    koma_cut_top(&rect, 4);
    koma_rect labels = koma_cut_left(&rect, label_width);
    place_view(e, rect);
    take_wheel(e, rect);

    koma_rect lanes = rect, above = koma_cut_top(&lanes, ruler_height);
    koma_font_style style = small_text(e->theme->text_faint, KOMA_ALIGN_LEFT);
    koma_ui_text(e->ui, koma_rect_inset(koma_cut_top(&labels, ruler_height), 4, 0), &style, "ms");
    lanes_describe(e, labels, lanes);
    koma_ui_clip(e->ui, koma_rect_inset(rect, -5, 0));
    ruler(e, above);
    playhead(e, rect);
    koma_ui_end(e->ui);
    scroll_bar(e, koma_xywh(rect.x, rect.y + rect.h, rect.w, e->theme->padding));
    frame_commands(e);
}
