// The inspector's sections for passive animation: velocity space, its bands, and a clip's rules.
#include "form.h"

static void directions_row(form *f) {
    static const int counts[] = {1, 2, 4, 8};
    int index = 0;
    while (counts[index] != f->doc->def->directions) index++;
    if (form_segments(f, "Directions", "How many ways the actor can face",
                      KOMA_NAMES("1", "2", "4", "8"), &index))
        tree_set_number(document_edit(f->doc, "Change directions"), "directions", counts[index],
                        NAN);
}

// What the picture is drawn for, beside the velocity. None of it is in the file.
static void circumstances(form *f) {
    editor *e = f->e;
    const koma_anim_def *def = f->doc->def;
    if (def->vertical_from > 0) {
        int vertical = (int)trial_region(e).vertical;
        if (form_segments(f, "Showing", "The regions above are for an actor that is doing this",
                          KOMA_NAMES("Level", "Rising", "Falling"), &vertical))
            e->trial.vertical = vertical;
    }
    koma_rect row = {0};
    for (int i = 0; i < def->flag_count; i++) {
        if (i % 2 == 0) row = form_row(f, i ? "" : "With flags", NULL);
        bool raised = trial_flag(e, def->flags[i]);
        koma_ui_scope(f->ui, (uint32_t)i);
        if (form_toggle(f, koma_ui_column(f->ui, &row, 2 - i % 2), def->flags[i],
                        "Shows and tries the rules as if the game had raised this flag", &raised))
            trial_set_flag(e, def->flags[i], raised);
        koma_ui_end(f->ui);
    }
}

void inspect_movement(form *f) {
    if (!form_section(f, SECTION_MOVEMENT, "Velocity space")) return;
    const koma_anim_def *def = f->doc->def;
    space_describe(f->e, koma_cut_top(&f->rest, koma_min(f->rest.w, 300)));
    koma_cut_top(&f->rest, 26);
    circumstances(f);
    directions_row(f);
    int side = def->side_view;
    if (form_segments(f, "Seen from",
                      "From the side, only the x of a velocity counts as speed and heading",
                      KOMA_NAMES("Above", "The side"), &side))
        tree_set_text(document_edit(f->doc, "Change view"), "view", side ? "side" : "top", NULL);
    koma_rect row = form_row(f, "Sides", NULL);
    bool mirrors = def->mirrors, faces_left = def->faces_left;
    if (form_toggle(f, koma_cut_left(&row, 76), "Mirror",
                    "A direction with no clip borrows the other side's, flipped", &mirrors))
        tree_set_bool(document_edit(f->doc, "Change mirroring"), "mirror", mirrors, true);
    if (form_toggle(f, row, "Faces left", "The way that clips with no direction are drawn",
                    &faces_left))
        tree_set_text(document_edit(f->doc, "Change facing"), "faces", faces_left ? "left" : NULL,
                      NULL);
}

static void band_row(form *f, int band) {
    const koma_anim_band *shown = &f->doc->def->bands[band];
    koma_rect row = koma_ui_row(f->ui, &f->rest), end = koma_cut_right(&row, 26);
    char name[128];
    snprintf(name, sizeof name, "%s", shown->name);
    if (koma_ui_field(f->ui, koma_ui_column(f->ui, &row, 2), &(koma_ui_item){.name = "band name"},
                      name, sizeof name))
        edit_rename_band(f->doc, band, name);
    double from = shown->from;
    koma_cut_right(&row, 2);
    if (koma_ui_number(f->ui, row, &(koma_ui_item){"from", "band speed", .disabled = band == 0},
                       &(koma_ui_range){.max = 100000, .unit = "px/s"}, &from))
        edit_band_from(f->doc, band, (float)from);

    if (band > 0 &&
        koma_ui_button(
            f->ui, end,
            &(koma_ui_item){.name = "Delete band", ICON_CLOSE, "Delete the band", .flat = true}))
        edit_delete_band(f->doc, band);
}

void inspect_bands(form *f) {
    if (!form_section(f, SECTION_BANDS, "Speed bands")) return;
    const koma_anim_def *def = f->doc->def;
    for (int band = 0; band < def->band_count; band++) {
        koma_ui_scope(f->ui, (uint32_t)band);
        band_row(f, band);
        koma_ui_end(f->ui);
    }
    if (koma_ui_button(f->ui, koma_ui_row(f->ui, &f->rest),
                       &(koma_ui_item){"Add a faster band", .icon = ICON_ADD}))
        edit_add_band(f->doc);
    koma_rect row =
        form_row(f, "Hysteresis",
                 "How far past an edge the velocity must go, so that clips do not flicker there");
    double speed = round(def->speed_hysteresis * 1000.0) / 10, angle = def->angle_hysteresis;
    if (koma_ui_number(f->ui, koma_ui_column(f->ui, &row, 2), &(koma_ui_item){.label = "speed"},
                       &(koma_ui_range){.max = 90, .unit = "%"}, &speed))
        tree_set_number(document_edit(f->doc, "Change hysteresis"), "speed_hysteresis", speed / 100,
                        NAN);
    if (koma_ui_number(f->ui, row, &(koma_ui_item){.label = "angle"},
                       &(koma_ui_range){.max = 20, .unit = "°"}, &angle))
        tree_set_number(document_edit(f->doc, "Change hysteresis"), "angle_hysteresis", angle, NAN);
}

static void names_field(form *f, koma_rect rect, int rule, const char *key, koma_ui_item item) {
    char names[512];
    tree_format_names(rule_node(f->doc, rule), key, names, sizeof names);
    if (koma_ui_field(f->ui, rect, &item, names, sizeof names))
        tree_set_names(edit_rule(f->doc, rule, "Change rule"), key, names);
}

static void rule_rows(form *f, int index) {
    const koma_anim_rule *rule = &f->doc->def->rules[index];
    koma_rect card = koma_cut_top(&f->rest, 3 * 28 + 8);
    koma_cut_top(&f->rest, 4);
    koma_ui_outline(f->ui, card, 6, f->e->theme->border);
    card = koma_rect_inset(card, 6, 6);

    koma_rect row = koma_ui_row(f->ui, &card);
    names_field(
        f, koma_ui_column(f->ui, &row, 2), index, "band",
        (koma_ui_item){"Any band", .tip = "The speed bands that it serves, with commas between"});
    int direction = rule->direction, vertical = rule->vertical;
    if (koma_ui_choice(f->ui, row, &(koma_ui_item){.name = "rule direction"}, direction_labels,
                       &direction))
        tree_set_text(edit_rule(f->doc, index, "Change rule"), "direction",
                      koma_direction_name((koma_direction)direction), NULL);

    row = koma_ui_row(f->ui, &card);
    koma_rect half = koma_ui_column(f->ui, &row, 2);
    koma_font_style word = {.color = f->e->theme->text_dim, .align = KOMA_ALIGN_CENTER};
    koma_ui_text(f->ui, koma_cut_left(&half, 42), &word, "when");
    names_field(f, half, index, "when",
                (koma_ui_item){"flags", "when", .tip = "Flags that the game must have raised"});
    koma_ui_text(f->ui, koma_cut_left(&row, 48), &word, "unless");
    names_field(
        f, row, index, "unless",
        (koma_ui_item){"flags", "unless", .tip = "Flags that the game must not have raised"});

    row = koma_ui_row(f->ui, &card);
    if (koma_ui_choice(f->ui, koma_ui_column(f->ui, &row, 2),
                       &(koma_ui_item){.name = "rule vertical"},
                       KOMA_NAMES("Level", "Rising", "Falling", "Level or not"), &vertical))
        tree_set_text(edit_rule(f->doc, index, "Change rule"), "vertical", vertical_names[vertical],
                      NULL);
    if (bar_button(f->e, &row, true,
                   (koma_ui_item){.name = "Delete rule", ICON_DELETE, "Delete the rule"}))
        edit_delete_rule(f->doc, index);
    if (bar_button(f->e, &row, true,
                   (koma_ui_item){.name = "Rule first",
                                  ICON_UP,
                                  "Put it before all other rules. The first that fits wins.",
                                  .disabled = index == 0}))
        edit_rule_first(f->doc, index);
    bool flip = rule->flip;
    if (form_toggle(f, row, "Flip", "Shows the clip mirrored", &flip))
        tree_set_bool(edit_rule(f->doc, index, "Change rule"), "flip", flip, false);
}

void inspect_rules(form *f) {
    if (!form_section(f, SECTION_RULES, "Rules that show this clip")) return;
    const koma_anim_def *def = f->doc->def;
    bool has_any = false;
    for (int i = 0; i < def->rule_count; i++) {
        if (def->rules[i].clip != f->e->clip) continue;
        koma_ui_scope(f->ui, (uint32_t)i + 100);
        rule_rows(f, i);
        koma_ui_end(f->ui);
        has_any = true;
    }
    if (!has_any) form_note(f, "None yet. Drag the clip from the list onto velocity space.");
    if (koma_ui_button(f->ui, koma_ui_row(f->ui, &f->rest),
                       &(koma_ui_item){"Add a rule", .icon = ICON_ADD}))
        edit_add_rule(f->doc, f->e->clip);
}
