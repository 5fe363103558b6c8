// The inspector's sections for an active clip: how it moves the actor, and how it starts and ends.
#include "form.h"

static void pace_row(form *f, koma_vec2 travel) {
    static const koma_ui_item paces[] = {
        {"Even", .tip = "The same distance, at one speed"},
        {"Ease out",
         .tip = "The same distance, fast at first and slowing down, as a knockback does"},
        {"Ease in", .tip = "The same distance, speeding up"},
    };
    koma_rect row = form_row(f, "Reshape", "Spreads the distance over the frames anew");
    for (int i = 0; i < 3; i++) {
        koma_ui_item item = paces[i];
        item.disabled = travel.x == 0 && travel.y == 0;
        if (koma_ui_button(f->ui, koma_ui_column(f->ui, &row, 3 - i), &item))
            edit_travel(f->doc, f->e->clip, travel, (travel_pace)(PACE_EVEN + i));
    }
}

void inspect_travel(form *f) {
    if (!form_section(f, SECTION_TRAVEL, "Travel")) return;
    editor *e = f->e;
    koma_vec2 travel = document_travel(f->doc, e->clip);
    if (form_point(
            f, "Distance",
            "How far the whole clip moves the actor, in pixels: forwards, and down or sideways",
            (const char *[]){"ahead", "down"}, (koma_ui_range){-10000, 10000, .step = 1}, &travel))
        edit_travel(f->doc, e->clip, travel, PACE_KEPT);
    pace_row(f, travel);

    static const char tip[] =
        "Adds the clip's velocity to the game's own on this axis, instead of replacing it";
    koma_rect row = form_row(f, "Adds to", tip);
    bool adds_x = e->shown->adds_x, adds_y = e->shown->adds_y;
    if (form_toggle(f, koma_ui_column(f->ui, &row, 2), "Game's x", tip, &adds_x))
        tree_set_text(edit_clip(f->doc, e->clip, "Change mixing"), "x", adds_x ? "add" : NULL,
                      NULL);
    if (form_toggle(f, row, "Game's y", tip, &adds_y))
        tree_set_text(edit_clip(f->doc, e->clip, "Change mixing"), "y", adds_y ? "add" : "replace",
                      f->doc->def->side_view ? "add" : "replace");
}

void inspect_control(form *f) {
    if (!form_section(f, SECTION_CONTROL, "Starting and ending")) return;
    editor *e = f->e;
    const koma_anim_clip *clip = e->shown;
    char text[1024];
    snprintf(text, sizeof text, "%s", tree_text(f->clip, "action", ""));
    if (form_text(f, "Action",
                  "Clips that share an action are one move in several directions. The game plays "
                  "the action.",
                  clip->name, text, sizeof text))
        edit_clip_action(f->doc, e->clip, text);
    int direction = clip->direction;
    if (form_choice(f, "Drawn facing",
                    "Of an action's clips, the one nearest the actor's facing plays",
                    direction_labels, &direction))
        tree_set_text(edit_clip(f->doc, e->clip, "Change direction"), "direction",
                      koma_direction_name((koma_direction)direction), NULL);
    double priority = clip->priority;
    if (form_number(f, "Priority", "A higher one interrupts a lower one at any time",
                    (koma_ui_range){INT16_MIN, INT16_MAX, .whole = true}, &priority))
        tree_set_number(edit_clip(f->doc, e->clip, "Change priority"), "priority", priority, 0);
    tree_format_names(f->clip, "cancel_into", text, sizeof text);
    if (form_text(f, "Cancels into",
                  "The clips or actions that its cancel window admits, with commas between",
                  "Any clip", text, sizeof text))
        tree_set_names(edit_clip(f->doc, e->clip, "Change cancel list"), "cancel_into", text);
    int holds = clip->holds;
    if (form_segments(
            f, "At the end",
            "Return to the passive rules, or hold the last frame until the game plays or stops",
            KOMA_NAMES("Return", "Hold"), &holds))
        tree_set_bool(edit_clip(f->doc, e->clip, "Change ending"), "hold", holds, false);
}
