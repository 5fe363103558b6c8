// What takes the timeline's place while the set is tried: the active clips to fire, and the log.
#include "editor.h"

static const float action_height = 28, line_height = 20;

static void action_row(editor *e, koma_rect rect, int index, size_t number) {
    const koma_anim_clip *clip = &e->doc.def->clips[index];
    koma_ui_scope(e->ui, (uint32_t)index);
    koma_ui_item item = {.on = clip->key == e->trial.action};
    koma_path name = koma_path_format("fire %s", clip->name);
    item.name = name.text;
    if (koma_ui_entry(e->ui, rect, &item).pressed) trial_fire(e, clip);
    koma_ui_end(e->ui);
    rect = koma_rect_inset(rect, 5, 5);
    koma_rect key = koma_cut_left(&rect, rect.h);
    if (number <= 9) {
        koma_font_style style = small_text(COLOR_ACTIVE, KOMA_ALIGN_CENTER);
        koma_ui_outline(e->ui, key, 4, koma_ui_faded(COLOR_ACTIVE, 0.6f));
        koma_ui_text(e->ui, key, &style, "%d", (int)number);
    }
    koma_cut_left(&rect, 8);
    koma_ui_text(e->ui, rect, NULL, "%s", clip->name);
}

static void actions(editor *e, koma_rect rect) {
    const koma_anim_def *def = e->doc.def;
    size_t count = 0;
    for (int i = 0; i < def->clip_count; i++) {
        if (!def->clips[i].active || ++count > 9) continue;
        if (koma_ui_shortcut(e->ui, koma_path_format("%d,Shift+%d", (int)count, (int)count).text))
            trial_fire(e, &def->clips[i]);
    }
    if (!count)
        koma_ui_text(e->ui, koma_rect_inset(rect, 4, 4),
                     &(koma_font_style){.color = e->theme->text_faint, .wrap = rect.w - 8},
                     "There are no active clips yet. Select a clip, and make it Active.");
    koma_ui_rows rows =
        koma_ui_list_begin(e->ui, rect, "actions", &e->trial.action_scroll, count, action_height);
    size_t number = 0;
    for (int i = 0; i < def->clip_count && number < rows.end; i++)
        if (def->clips[i].active && number++ >= rows.first)
            action_row(e, koma_cut_top(&rows.rect, action_height), i, number);
    koma_ui_end(e->ui);
}

static void log_lines(editor *e, koma_rect rect) {
    trial *t = &e->trial;
    koma_ui_fill(e->ui, rect, 4, e->theme->well);
    size_t count = t->log_count < LOG_LINES ? t->log_count : LOG_LINES;
    koma_ui_rows rows = koma_ui_list_begin(e->ui, koma_rect_inset(rect, 4, 4), "log",
                                           &t->log_scroll, count, line_height);
    for (size_t i = rows.first; i < rows.end; i++) {
        const log_line *line = &t->log[(t->log_count - count + i) % LOG_LINES];
        koma_rect row = koma_cut_top(&rows.rect, line_height);
        koma_font_style time = small_text(e->theme->text_faint, KOMA_ALIGN_RIGHT);
        koma_ui_text(e->ui, koma_cut_left(&row, 48), &time, "%.2f s", line->seconds);
        dot_draw(e, koma_rect_center(koma_cut_left(&row, 22)), 3, line->color);
        koma_ui_text(e->ui, row, &(koma_font_style){.size = 12}, "%s", line->text);
    }
    koma_ui_end(e->ui);
}

static void chip(editor *e, koma_rect *bar, const char *text, koma_color color, bool lit) {
    koma_font_style style =
        small_text(lit ? e->theme->on_accent : e->theme->text_faint, KOMA_ALIGN_CENTER);
    koma_rect rect =
        koma_rect_inset(koma_cut_right(bar, koma_ui_text_size(e->ui, &style, text).x + 22), 2, 4);
    koma_ui_fill(e->ui, rect, rect.h / 2, lit ? color : e->theme->well);
    koma_ui_text(e->ui, rect, &style, "%s", text);
}

static void state_chips(editor *e, koma_rect *bar) {
    if (!koma_actor_alive(e->k, e->trial.actor)) return;
    koma_actor_info now = koma_actor_inspect(e->k, e->trial.actor);
    chip(e, bar, "may cancel", COLOR_CANCEL, now.active && now.frame->cancels);
    chip(e, bar, "locked", COLOR_LOCK, now.locked);
    chip(e, bar, "active", COLOR_ACTIVE, now.active);
    chip(e, bar, "passive", COLOR_PASSIVE, !now.active);
}

void trial_describe(editor *e, koma_rect rect) {
    rect = koma_ui_panel(e->ui, rect);
    koma_rect left = koma_cut_left(&rect, koma_min(190, rect.w * 0.3f));
    koma_cut_left(&rect, 10);
    koma_font_style heading = {.family = KOMA_FAMILY_BOLD};
    koma_ui_text(e->ui, koma_rect_inset(koma_cut_top(&left, 28), 4, 0), &heading, "Fire");
    actions(e, left);
    koma_rect bar = koma_cut_top(&rect, 28);
    state_chips(e, &bar);
    koma_ui_text(e->ui, bar, &heading, "Log");
    log_lines(e, rect);
}
