// The inspector's sections for the selected frames, their boxes and their pivot.
#include "form.h"

#include <stdlib.h>

static const char *const axes[] = {"x", "y"};
static const char *const scopes[] = {"Frame", "Clip", "Set", NULL};
static const koma_ui_range pixels = {-100000, 100000, .step = 1};

// These rows follow the playhead, so it stops before one of them is used.
static void pause_when_touched(form *f, float top) {
    const koma_event *event = koma_ui_event(f->ui);
    if (!event || event->type != KOMA_EVENT_MOUSE_BUTTON) return;
    koma_vec2 at = koma_vec2_scale(event->window_at, 1 / koma_ui_scale(f->ui));
    if (koma_rect_contains(koma_xywh(f->rest.x, top, f->rest.w, f->rest.y - top), at))
        f->e->playing = false;
}

static void motion_rows(form *f, frame_span span, const koma_anim_frame *frame) {
    koma_vec2 old = frame->velocity, velocity = old;
    if (form_point(f, "Velocity", "In pixels a second: forwards, and down or sideways",
                   (const char *[]){"ahead", "down"}, (koma_ui_range){-100000, 100000, .step = 5},
                   &velocity))
        edit_frame_velocity(f->doc, span,
                            koma_xy(velocity.x == old.x ? NAN : velocity.x,
                                    velocity.y == old.y ? NAN : velocity.y));
    koma_rect row = form_row(f, "Interrupts", NULL);
    bool locks = frame->locks, cancels = frame->cancels;
    if (form_toggle(f, koma_ui_column(f->ui, &row, 2), "Locked",
                    "Moving and other clips cannot interrupt", &locks))
        edit_frame_lock(f->doc, span, locks);
    if (form_toggle(f, row, "May cancel", "Another clip may interrupt in spite of the lock",
                    &cancels))
        edit_frame_cancel(f->doc, span, cancels);
}

void inspect_frame(form *f) {
    editor *e = f->e;
    int first = e->frame < e->anchor ? e->frame : e->anchor, more = abs(e->frame - e->anchor);
    char title[48];
    snprintf(title, sizeof title, more ? "Frames %d to %d" : "Frame %d", first + 1,
             first + more + 1);
    if (!form_section(f, SECTION_FRAME, title)) return;
    float top = f->rest.y;
    const koma_anim_frame *frame = &e->lap[e->frame];
    double ms = document_frame_ms(f->doc, e->clip, frame);
    if (form_number(f, "Time", "How long the frame shows",
                    (koma_ui_range){0, KOMA_ANIM_MAX_FRAME_MS, 5, true, "ms"}, &ms))
        edit_frame_ms(f->doc, playback_span(e), (int)ms);
    if (e->shown->active) motion_rows(f, playback_span(e), frame);
    events_field(e, form_row(f, "Events", NULL), "Events");
    pause_when_touched(f, top);
}

static void box_rows(form *f, box_place place, const koma_anim_box *box) {
    editor *e = f->e;
    char name[256];
    snprintf(name, sizeof name, "%s", box->name);
    if (form_text(f, "Box name", "It comes back from the game's overlap queries", "None", name,
                  sizeof name))
        tree_set_text(edit_box(f->doc, place, "Rename box"), "name", name, "");
    koma_vec2 corner = {box->area.x, box->area.y}, size = {box->area.w, box->area.h};
    bool moved = form_point(f, "Corner", "From the top left of the picture", axes, pixels, &corner);
    if (form_point(f, "Size", NULL, (const char *[]){"w", "h"}, (koma_ui_range){.max = pixels.max},
                   &size) ||
        moved)
        tree_set_rect(edit_box(f->doc, place, "Change box"), "area",
                      koma_xywh(corner.x, corner.y, size.x, size.y));
    int scope = (int)box_scope(f->doc, place);
    if (form_segments(
            f, "Applies to",
            "This frame, every frame of the clip, or every clip that has no boxes of its own",
            scopes, &scope))
        e->box = edit_box_scope(f->doc, place, (edit_scope)scope);

    koma_rect row = koma_ui_row(f->ui, &f->rest);
    int next = e->frame + 1;
    koma_ui_item copy = {"Copy to next", .icon = ICON_COPY,
                         .tip = "Gives the next frame this box too, and goes there", .key = "C",
                         .disabled = scope != SCOPE_FRAME || next == e->shown->frames.count};
    if (koma_ui_button(f->ui, koma_ui_column(f->ui, &row, 2), &copy)) {
        playback_select_frame(e, next, false);
        e->box = box_count(f->doc, e->clip, e->lap[next].source);
        edit_add_box(f->doc, playback_span(e), box);
    }
    if (koma_ui_button(f->ui, row, &(koma_ui_item){"Delete box", .icon = ICON_DELETE})) {
        edit_delete_box(f->doc, place);
        e->box = -1;
    }
}

void inspect_boxes(form *f) {
    editor *e = f->e;
    box_place place = playback_box(e);
    const koma_anim_box *box = box_at(f->doc, place);
    if (!form_section(f, SECTION_BOXES, box ? "Box" : "New box")) return;
    float top = f->rest.y;
    int kind = box ? box->kind : e->box_kind;
    if (form_segments(f, "Kind", "A hit box strikes the hurt boxes of other actors",
                      KOMA_NAMES("Hurt", "Hit", "Other"), &kind)) {
        e->box_kind = kind;
        if (box)
            tree_set_text(edit_box(f->doc, place, "Change box"), "kind", box_kinds[kind],
                          box_kinds[0]);
    }
    if (box) {
        box_rows(f, place, box);
    } else if (koma_ui_button(f->ui, koma_ui_row(f->ui, &f->rest),
                              &(koma_ui_item){"Add one around the art", .icon = ICON_ADD,
                                              .tip = "Or drag on the sprite to draw one"})) {
        e->box = box_count(f->doc, e->clip, place.source);
        edit_add_box(f->doc, playback_span(e),
                     &(koma_anim_box){art_bounds(e, e->lap[e->frame].image), "", (uint8_t)kind});
    }
    pause_when_touched(f, top);
}

void inspect_pivot(form *f) {
    editor *e = f->e;
    if (!form_section(f, SECTION_PIVOT, "Pivot point")) return;
    float top = f->rest.y;
    koma_vec2 pivot = e->lap[e->frame].pivot;
    if (form_point(f, "At", "From the top left of the picture", axes, pixels, &pivot))
        edit_pivot(f->doc, playback_span(e), (edit_scope)e->pivot_scope, pivot);
    form_segments(f, "Move it for",
                  "The selected frames, the whole clip, or every clip that has no pivot of its own",
                  scopes, &e->pivot_scope);
    pause_when_touched(f, top);
}
