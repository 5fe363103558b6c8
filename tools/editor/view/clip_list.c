// The list of clips: the passive ones, and then the active ones.
#include "editor.h"

#include <string.h>
#include <strings.h>

static const float row_height = 34;

static bool contains(const char *text, const char *part) {
    for (size_t length = strlen(part); *text; text++)
        if (strncasecmp(text, part, length) == 0) return true;
    return !*part;
}

static void add_row(editor *e, int row) {
    int *added = koma_array_push(e->doc.allocator, &e->list.rows);
    if (added) *added = row;
}

static void gather_rows(editor *e) {
    clip_list *list = &e->list;
    list->revision = e->doc.revision;
    list->rows.count = 0;
    for (int active = 0; active < 2; active++) {
        size_t heading = list->rows.count;
        add_row(e, active ? ROW_ACTIVE : ROW_PASSIVE);
        for (int i = 0; i < e->doc.def->clip_count; i++) {
            const koma_anim_clip *clip = &e->doc.def->clips[i];
            if (clip->active == active && contains(clip->name, list->filter)) add_row(e, i);
        }
        if (list->rows.count == heading + 1) list->rows.count = heading;
    }
}

static int selected_row(const editor *e) {
    for (size_t i = 0; i < e->list.rows.count; i++)
        if (e->list.rows.items[i] == e->clip) return (int)i;
    return -1;
}

static void step_selection(editor *e, int step) {
    for (int row = selected_row(e) + step; row >= 0 && row < (int)e->list.rows.count; row += step) {
        if (e->list.rows.items[row] < 0) continue;
        playback_select_clip(e, e->list.rows.items[row]);
        return;
    }
}

static void heading_row(editor *e, koma_rect rect, bool active) {
    koma_cut_top(&rect, 10);
    koma_cut_left(&rect, 4);
    dot_draw(e, koma_rect_center(koma_cut_left(&rect, 8)), 3,
             active ? COLOR_ACTIVE : COLOR_PASSIVE);
    koma_cut_left(&rect, 5);
    koma_ui_area(
        e->ui, rect,
        &(koma_ui_item){.name = active ? "active clips" : "passive clips",
                        .tip = active ? "The game plays these. They can lock the actor and move it."
                                      : "Rules choose among these, from the actor's velocity."});
    koma_font_style style = small_text(e->theme->text_dim, KOMA_ALIGN_LEFT);
    style.family = KOMA_FAMILY_BOLD;
    koma_ui_text(e->ui, rect, &style, active ? "ACTIVE" : "PASSIVE");
}

static bool has_lost_tag(const editor *e, int clip) {
    if (!e->doc.problem.message[0]) return false;
    const char *tag = document_tag(document_clip_node(&e->doc, clip));
    return tag && !koma_sheet_find_clip(e->doc.sheet, tag);
}

static void paint_clip(editor *e, koma_rect rect, int index) {
    const koma_anim_clip *clip = &e->doc.def->clips[index];
    rect = koma_rect_inset(rect, 3, 2);
    koma_rect picture = koma_cut_left(&rect, rect.h + 4);
    koma_ui_fill(e->ui, picture, 4, koma_ui_faded(COLOR_WHITE, 0.07f));
    koma_ui_clip(e->ui, picture);
    art_clip_thumbnail(e, index, picture, false, 0);
    koma_ui_end(e->ui);
    rect = koma_rect_inset(rect, 7, 0);
    koma_font_style count = small_text(e->theme->text_faint, KOMA_ALIGN_RIGHT);
    if (has_lost_tag(e, index))
        koma_ui_icon(e->ui, koma_cut_right(&rect, 18), ICON_WARNING, e->theme->warning);
    else if (e->trial.on && e->trial.seen_clip == clip->key)
        koma_ui_icon(e->ui, koma_cut_right(&rect, 18), ICON_PLAY, kind_color(clip));
    else
        koma_ui_text(e->ui, koma_cut_right(&rect, clip->frames.count > 99 ? 32 : 18), &count, "%d",
                     clip->frames.count);
    koma_ui_text(e->ui, rect, NULL, "%s", clip->name);
}

// It is selected by a click, not a press, so that dragging it leaves velocity space in view.
static bool clip_row(editor *e, koma_rect rect, int index) {
    const char *name = e->doc.def->clips[index].name;
    koma_ui_touch touch =
        koma_ui_entry(e->ui, rect, &(koma_ui_item){.name = name, .on = index == e->clip});
    if (touch.dragging && touch.held) koma_ui_drag(e->ui, "clip", index, name);
    if (touch.clicked || touch.right_clicked) playback_select_clip(e, index);
    // A second press may be the start of a drag, so renaming waits for its release.
    if (touch.pressed) e->drag.flag = touch.double_clicked;
    if (touch.clicked && e->drag.flag) e->renames = true;
    if (koma_ui_painting(e->ui)) paint_clip(e, rect, index);
    if (touch.right_clicked) e->drag.point = touch.at;
    return touch.right_clicked;
}

static void new_clip_menu(editor *e, koma_rect *bar) {
    enum { MOST_TAGS = 256 };
    koma_rect anchor = {bar->x, bar->y, 0, bar->h};
    koma_ui_item button = {"New", .icon = ICON_ADD, .tip = "Make a clip", .key = "Ctrl+N"};
    if (bar_button(e, bar, false, button)) koma_ui_popup_open(e->ui, "new", anchor);
    if (!koma_ui_busy(e->ui)) {
        koma_ui_menu(e->ui, "new", &button, 1);
        return;
    }
    koma_ui_item entries[1 + MOST_TAGS] = {{"Choose pictures…", .icon = ICON_PICTURE}};
    int count = 1;
    for (; count <= e->doc.sheet->clip_count && count <= MOST_TAGS; count++)
        entries[count] = (koma_ui_item){e->doc.sheet->clips[count - 1].name, .divided = count == 1};
    int chosen = koma_ui_menu(e->ui, "new", entries, count);
    if (chosen == 0) picker_open(e, DIALOG_NEW_CLIP);
    if (chosen > 0) edit_add_tagged_clip(&e->doc, entries[chosen].label);
    if (chosen >= 0) trial_switch(e, false);
}

static void clip_commands(editor *e, koma_rect bar) {
    enum { RENAME, DUPLICATE, REMOVE, COUNT };
    static const koma_ui_item entries[COUNT] = {
        {"Rename", .key = "F2"},
        {"Duplicate", .icon = ICON_COPY, .key = "Ctrl+D"},
        {"Delete", .icon = ICON_DELETE, .key = "Delete"},
    };
    int chosen = koma_ui_menu(e->ui, "clip", entries, COUNT);
    new_clip_menu(e, &bar);
    bool has_keys = !e->in_timeline && !e->trial.on;
    if (bar_button(
            e, &bar, true,
            (koma_ui_item){
                .name = "Delete clip", ICON_DELETE, "Delete the clip", has_keys ? "Delete" : NULL}))
        chosen = REMOVE;
    if (bar_button(e, &bar, true,
                   (koma_ui_item){.name = "Duplicate clip",
                                  ICON_COPY,
                                  "Duplicate the clip",
                                  has_keys ? "Ctrl+D" : NULL}))
        chosen = DUPLICATE;
    if (chosen == RENAME || koma_ui_shortcut(e->ui, "F2")) e->renames = true;
    if (chosen == DUPLICATE) edit_duplicate_clip(&e->doc, e->clip);
    if (chosen == REMOVE && edit_delete_clip(&e->doc, e->clip))
        editor_say(e, false, "Deleted %s", e->shown->name);
    if (e->trial.on) return;
    if (koma_ui_shortcut(e->ui, "Up")) step_selection(e, -1);
    if (koma_ui_shortcut(e->ui, "Down")) step_selection(e, 1);
}

void clip_list_describe(editor *e, koma_rect rect) {
    clip_list *list = &e->list;
    rect = koma_ui_panel(e->ui, rect);
    if (koma_ui_shortcut(e->ui, "Ctrl+F")) koma_ui_focus(e->ui, "Find a clip");
    bool filtered =
        koma_ui_live_field(e->ui, koma_cut_top(&rect, 26), &(koma_ui_item){.label = "Find a clip"},
                           KOMA_FAMILY_SANS, list->filter, sizeof list->filter);
    if (filtered || list->revision != e->doc.revision) gather_rows(e);
    koma_rect bar = koma_cut_bottom(&rect, 26);
    rect = koma_rect_inset(rect, -2, 4);

    int row = list->reveals ? selected_row(e) : -1;
    if (row >= 0)
        koma_ui_scroll_reveal(&list->scroll, rect.h, (row - 1) * (double)row_height,
                              2 * row_height);
    list->reveals = false;
    koma_ui_rows rows =
        koma_ui_list_begin(e->ui, rect, "clips", &list->scroll, list->rows.count, row_height);
    koma_ui_scope(e->ui, 0);
    bool wants_menu = false;
    for (size_t i = rows.first; i < rows.end; i++) {
        koma_rect place = koma_cut_top(&rows.rect, row_height);
        if (list->rows.items[i] < 0)
            heading_row(e, place, list->rows.items[i] == ROW_ACTIVE);
        else
            wants_menu |= clip_row(e, place, list->rows.items[i]);
    }
    koma_ui_end(e->ui);
    koma_ui_end(e->ui);
    if (wants_menu)
        koma_ui_popup_open(e->ui, "clip", koma_rect_around(e->drag.point, koma_xy(0, 0)));
    clip_commands(e, bar);
}
