// The inspector: which sections a clip's kind calls for, and those that both kinds share.
#include "form.h"

#include <koma/loop.h>

#include <string.h>

static void name_and_kind(form *f) {
    editor *e = f->e;
    koma_rect row = koma_cut_top(&f->rest, 28);
    int active = e->shown->active;
    koma_ui_item kind = {
        .name = "kind",
        .tip = "Rules choose a passive clip from the velocity. The game plays an active one."};
    if (koma_ui_segments(f->ui, koma_cut_right(&row, 140), &kind, KOMA_NAMES("Passive", "Active"),
                         &active)) {
        tree_set_text(edit_clip(f->doc, e->clip, "Change kind"), "kind", active ? "active" : NULL,
                      NULL);
        e->list.reveals = true;
    }
    koma_cut_right(&row, 6);
    if (e->renames) koma_ui_focus(f->ui, "Name");
    e->renames = false;
    char name[256];
    snprintf(name, sizeof name, "%s", e->shown->name);
    if (koma_ui_field(f->ui, row, &(koma_ui_item){"Name", .tip = "The clip's name (F2)"}, name,
                      sizeof name))
        edit_rename_clip(f->doc, e->clip, name);
    koma_cut_top(&f->rest, 4);
}

static void tag_row(form *f) {
    enum { MOST_TAGS = 1024 };
    const koma_sheet *sheet = f->doc->sheet;
    const char *tag = document_tag(f->clip), *labels[MOST_TAGS + 2] = {"Every picture"};
    int chosen = tag && !*tag ? 0 : -1;
    for (int i = 0; i < sheet->clip_count && i < MOST_TAGS; i++) {
        labels[i + 1] = sheet->clips[i].name;
        if (tag && chosen < 0 && strcmp(tag, labels[i + 1]) == 0) chosen = i + 1;
    }
    char other[160] = "Its own list";
    if (tag)
        snprintf(other, sizeof other,
                 koma_sheet_find_clip(sheet, tag) ? "%s" : "%s (gone from the art)", tag);
    koma_ui_item item = {
        other, "Pictures",
        .tip =
            "A clip that follows a tag of the art changes with it when the art is exported again"};
    if (koma_ui_choice(f->ui, form_row(f, "Pictures", item.tip), &item, labels, &chosen))
        edit_clip_tag(f->doc, f->e->clip, chosen ? labels[chosen] : "");
}

static int order_of(const form *f) {
    const char *tag = document_tag(f->clip);
    const koma_sheet_clip *art = tag ? koma_sheet_find_clip(f->doc->sheet, tag) : NULL;
    const char *name = tree_text(f->clip, "order", "");
    for (int order = 0; order <= KOMA_SHEET_PING_PONG_REVERSE; order++)
        if (strcmp(name, koma_sheet_direction_name((koma_sheet_direction)order)) == 0) return order;
    return art ? (int)art->direction : KOMA_SHEET_FORWARD;
}

// The one-way passes that the tables amount to, wherever the number came from.
static double passes_of(const form *f, int order) {
    const koma_anim_clip *clip = f->e->shown;
    int pictures = document_source_count(f->doc, f->e->clip);
    if (!clip->laps || order < KOMA_SHEET_PING_PONG || pictures == 1) return clip->laps;
    return ((clip->laps - 1.0) * clip->frames.count + clip->last_frame) / (pictures - 1);
}

static void inspect_playback(form *f) {
    editor *e = f->e;
    if (!form_section(f, SECTION_PLAYBACK, "Playback")) return;
    tag_row(f);
    int order = order_of(f);
    double passes = passes_of(f, order);
    if (form_choice(f, "Order", NULL,
                    KOMA_NAMES("Forward", "Reverse", "Ping-pong", "Ping-pong, reversed"), &order))
        tree_set_text(edit_clip(f->doc, e->clip, "Change order"), "order",
                      koma_sheet_direction_name((koma_sheet_direction)order), NULL);
    if (form_number(
            f, "Repeat", "One-way passes. 0 is forever.",
            (koma_ui_range){.max = 65535, .whole = true, .unit = passes == 0 ? "(forever)" : "×"},
            &passes))
        tree_set_number(edit_clip(f->doc, e->clip, "Change repeat"), "repeat", passes, NAN);
    if (e->shown->active) return;
    double stride = e->shown->stride_speed;
    if (form_number(f, "Stride speed",
                    "At this speed the clip plays at its written pace, and in proportion at "
                    "others, so that feet do not slide. 0 is off.",
                    (koma_ui_range){.max = 100000, .unit = stride == 0 ? "(off)" : "px/s"},
                    &stride))
        tree_set_number(edit_clip(f->doc, e->clip, "Change stride speed"), "stride_speed", stride,
                        0);
}

void inspector_describe(editor *e, koma_rect rect) {
    form f = {e, e->ui, &e->doc, document_clip_node(&e->doc, e->clip), koma_ui_panel(e->ui, rect)};
    f.rest = koma_rect_inset(f.rest, 2, 0);
    // A clip that was deleted earlier in this run has nothing to show.
    if (!f.clip) return;
    name_and_kind(&f);

    f.rest =
        koma_ui_scroll_begin(e->ui, f.rest, "inspector", &e->inspector_scroll, e->inspector_height);
    if (f.rest.w < rect.w - 24) koma_cut_right(&f.rest, 4);
    float top = f.rest.y;
    f.rest.h = 1e6f;
    if (!e->trial.on && e->tool == TOOL_BOXES) inspect_boxes(&f);
    if (!e->trial.on && e->tool == TOOL_PIVOT) inspect_pivot(&f);
    if (e->trial.on || !e->shown->active) {
        if (!e->trial.on && e->in_timeline) inspect_frame(&f);
        inspect_movement(&f);
        inspect_bands(&f);
        inspect_playback(&f);
        inspect_rules(&f);
        if (!e->trial.on && !e->in_timeline) inspect_frame(&f);
    } else {
        inspect_travel(&f);
        inspect_frame(&f);
        inspect_control(&f);
        inspect_playback(&f);
    }
    if (e->inspector_height != f.rest.y - top) koma_redraw(e->k);
    e->inspector_height = f.rest.y - top;
    koma_ui_end(e->ui);
}
