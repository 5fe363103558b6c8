#include "form.h"

static const float label_width = 92;

const char *const direction_labels[] = {"Right",         "Down right", "Down", "Down left",
                                        "Left",          "Up left",    "Up",   "Up right",
                                        "Any direction", NULL};

bool form_section(form *f, form_section_id id, const char *title) {
    const koma_ui_theme *theme = f->e->theme;
    koma_cut_top(&f->rest, 5);
    koma_ui_fill(f->ui, koma_cut_top(&f->rest, 1), 0, theme->border);
    koma_rect row = koma_cut_top(&f->rest, 30);
    koma_ui_scope(f->ui, id);
    koma_ui_touch touch = koma_ui_area(f->ui, row, &(koma_ui_item){.name = title});
    koma_ui_end(f->ui);
    if (touch.clicked) f->e->folded ^= 1u << id;
    bool is_open = !(f->e->folded >> id & 1);
    koma_ui_icon(f->ui, koma_cut_right(&row, 18), is_open ? ICON_DOWN : ICON_NEXT,
                 touch.hovered ? theme->text : theme->text_faint);
    koma_ui_text(f->ui, row, &(koma_font_style){.family = KOMA_FAMILY_BOLD}, "%s", title);
    return is_open;
}

koma_rect form_row(form *f, const char *label, const char *tip) {
    koma_rect row = koma_ui_row(f->ui, &f->rest), left = koma_cut_left(&row, label_width);
    koma_ui_scope(f->ui, koma_name_key(label));
    if (tip) koma_ui_area(f->ui, left, &(koma_ui_item){.name = "label", .tip = tip});
    koma_ui_end(f->ui);
    koma_ui_text(f->ui, left, &(koma_font_style){.color = f->e->theme->text_dim}, "%s", label);
    return row;
}

void form_note(form *f, const char *text) {
    koma_font_style style = {.size = 12, .color = f->e->theme->text_faint, .wrap = f->rest.w};
    koma_ui_text(f->ui, koma_cut_top(&f->rest, koma_ui_text_size(f->ui, &style, text).y + 6),
                 &style, "%s", text);
}

bool form_number(form *f, const char *label, const char *tip, koma_ui_range range, double *value) {
    return koma_ui_number(f->ui, form_row(f, label, tip),
                          &(koma_ui_item){.name = label, .tip = tip}, &range, value);
}

bool form_point(form *f, const char *label, const char *tip, const char *const parts[2],
                koma_ui_range range, koma_vec2 *point) {
    koma_rect row = form_row(f, label, tip);
    float *values[] = {&point->x, &point->y};
    bool changed = false;
    for (int i = 0; i < 2; i++) {
        char name[48];
        snprintf(name, sizeof name, "%s %s", label, parts[i]);
        // Sums of floats are a little off, which is not worth showing.
        double value = round(*values[i] * 100.0) / 100;
        if (!koma_ui_number(f->ui, koma_ui_column(f->ui, &row, 2 - i),
                            &(koma_ui_item){parts[i], name, .tip = tip}, &range, &value))
            continue;
        *values[i] = (float)value;
        changed = true;
    }
    return changed;
}

bool form_segments(form *f, const char *label, const char *tip, const char *const *choices,
                   int *chosen) {
    return koma_ui_segments(f->ui, form_row(f, label, tip),
                            &(koma_ui_item){.name = label, .tip = tip}, choices, chosen);
}

bool form_choice(form *f, const char *label, const char *tip, const char *const *choices,
                 int *chosen) {
    return koma_ui_choice(f->ui, form_row(f, label, tip),
                          &(koma_ui_item){.name = label, .tip = tip}, choices, chosen);
}

bool form_text(form *f, const char *label, const char *tip, const char *empty, char *text,
               size_t size) {
    return koma_ui_field(f->ui, form_row(f, label, tip), &(koma_ui_item){empty, label, .tip = tip},
                         text, size);
}

bool form_toggle(form *f, koma_rect rect, const char *label, const char *tip, bool *value) {
    return koma_ui_toggle(f->ui, rect, &(koma_ui_item){label, .tip = tip}, value);
}
