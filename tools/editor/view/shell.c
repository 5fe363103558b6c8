// The window's layout, with the bars along its top and bottom.
#include "editor.h"

#include <koma/setting.h>

#include <string.h>

static const float gutter = 6;

static void scale_interface(editor *e, double by) {
    const koma_setting *setting = koma_setting_find(e->k, "ui.scale");
    double scale = fmin(fmax(*setting->number + by, 0.75), 3);
    char text[32];
    koma_setting_set(e->k, "ui.scale",
                     koma_setting_format(&(koma_setting){.number = &scale}, text, sizeof text));
}

static void file_menu(editor *e, koma_rect *bar) {
    enum { OPEN, SAVE, SAVE_AS, SLICE, LARGER, SMALLER, QUIT, COUNT };
    bool empty = !e->doc.root;
    bool is_png = !empty && koma_path_has_extension(tree_text(e->doc.root, "sprite", ""), ".png");
    const koma_ui_item entries[COUNT] = {
        {"Open…", .icon = ICON_FOLDER, .key = "Ctrl+O"},
        {"Save", .icon = ICON_SAVE, .key = "Ctrl+S", .disabled = empty},
        {"Save as…", .key = "Ctrl+Shift+S", .disabled = empty},
        {"Slice the PNG…", .icon = ICON_GRID, .disabled = !is_png, .divided = true},
        {"Larger interface", .key = "Ctrl+Equals", .divided = true},
        {"Smaller interface", .key = "Ctrl+Minus"},
        {"Quit", .key = "Ctrl+Q", .divided = true},
    };
    koma_rect anchor = {bar->x, bar->y, 0, bar->h};
    if (bar_button(e, bar, false, (koma_ui_item){.label = "File"}))
        koma_ui_popup_open(e->ui, "file", anchor);
    int chosen = koma_ui_menu(e->ui, "file", entries, COUNT);
    for (int i = 0; i < COUNT; i++)
        if (entries[i].key && !entries[i].disabled && koma_ui_shortcut(e->ui, entries[i].key))
            chosen = i;

    if (chosen == OPEN || chosen == SAVE_AS)
        browser_open(e, chosen == OPEN ? DIALOG_OPEN : DIALOG_SAVE_AS,
                     empty ? e->file.text : koma_path_folder(e->doc.path.text).text);
    if (chosen == SAVE) e->request = REQUEST_SAVE;
    if (chosen == SLICE) slicer_open(e);
    if (chosen == LARGER || chosen == SMALLER) scale_interface(e, chosen == LARGER ? 0.25 : -0.25);
    if (chosen == QUIT) e->request = REQUEST_QUIT;
}

static void history_buttons(editor *e, koma_rect *bar) {
    const document *doc = &e->doc;
    const history *past = &doc->history;
    const char *undone = doc->unrecorded ? doc->step.label
                         : past->done    ? past->steps.items[past->done - 1].label
                                         : NULL;
    bool may_redo = !doc->unrecorded && past->done < past->steps.count;
    char undo_tip[80], redo_tip[80];
    snprintf(undo_tip, sizeof undo_tip, "Undo: %s", undone ? undone : "nothing");
    snprintf(redo_tip, sizeof redo_tip, "Redo: %s",
             may_redo ? past->steps.items[past->done].label : "nothing");
    if (bar_button(
            e, bar, false,
            (koma_ui_item){.name = "Undo", ICON_UNDO, undo_tip, "Ctrl+Z", .disabled = !undone}))
        e->request = REQUEST_UNDO;
    if (bar_button(
            e, bar, false,
            (koma_ui_item){
                .name = "Redo", ICON_REDO, redo_tip, "Ctrl+Shift+Z,Ctrl+Y", .disabled = !may_redo}))
        e->request = REQUEST_REDO;
}

static void top_bar(editor *e, koma_rect bar) {
    bar = koma_rect_inset(bar, gutter, 7);
    koma_rect middle = koma_rect_around(koma_rect_center(bar), koma_xy(200, bar.h + 4));
    file_menu(e, &bar);
    if (!e->doc.root) return;
    history_buttons(e, &bar);

    koma_ui_outline(e->ui, koma_rect_inset(middle, -1, -1), 6, e->theme->border);
    int trying = e->trial.on;
    koma_ui_item mode = {.name = "mode", .tip = "Edit one clip, or steer the character (T)"};
    if (koma_ui_segments(e->ui, middle, &mode, KOMA_NAMES("Edit", "Try it"), &trying) ||
        koma_ui_shortcut(e->ui, "T") || (e->trial.on && koma_ui_shortcut(e->ui, "Escape")))
        trial_switch(e, !e->trial.on);

    bool unsaved = document_modified(&e->doc) || !e->doc.on_disk.data;
    if (bar_button(e, &bar, true,
                   (koma_ui_item){"Save", .icon = ICON_SAVE, .tip = "Write the set (Ctrl+S)",
                                  .primary = unsaved}))
        e->request = REQUEST_SAVE;
    koma_cut_left(&bar, middle.x + middle.w + 8 - bar.x);
    koma_cut_right(&bar, 8);
    koma_ui_text(e->ui, bar,
                 &(koma_font_style){.color = e->theme->text_dim, .align = KOMA_ALIGN_RIGHT}, "%s%s",
                 koma_path_name(e->doc.path.text),
                 !e->doc.on_disk.data ? " (new)"
                 : unsaved            ? " (edited)"
                                      : "");
}

static const char *hint(const editor *e) {
    if (e->trial.on)
        return "W A S D or a gamepad steers, and Shift hurries. Space or 1 to 9 fires an active "
               "clip.";
    if (e->tool == TOOL_BOXES)
        return "Drag on the sprite to draw a box. Drag a box to move it, or its edges to size it.";
    if (e->tool == TOOL_PIVOT)
        return "Drag the pivot: the point of the picture that stands at the actor's position.";
    return e->shown->active ? "Drag the end of the path to set how far the clip travels, or a dot "
                              "to change one frame."
                            : "Drag a clip from the list onto a region of velocity space. With "
                              "Shift it takes the whole ring.";
}

static void status_bar(editor *e, koma_rect bar) {
    const koma_ui_theme *theme = e->theme;
    int pictures = e->doc.sheet->frame_count, clips = e->doc.def->clip_count;
    bar = koma_rect_inset(bar, gutter + 6, 0);
    koma_font_style style = {.size = 12, .color = theme->text_faint, .align = KOMA_ALIGN_RIGHT};
    koma_ui_text(e->ui, koma_cut_right(&bar, 280), &style, "%s · %d picture%s · %d clip%s",
                 koma_path_name(tree_text(e->doc.root, "sprite", "")), pictures,
                 pictures == 1 ? "" : "s", clips, clips == 1 ? "" : "s");
    style.align = KOMA_ALIGN_LEFT;
    if (e->status.message[0]) style.color = e->status_is_warning ? theme->warning : theme->text;
    koma_ui_text(e->ui, bar, &style, "%s", e->status.message[0] ? e->status.message : hint(e));
}

static void problem_bar(editor *e, koma_rect bar) {
    const char *problem = e->doc.problem.message, *path = e->doc.path.text;
    if (strncmp(problem, path, strlen(path)) == 0) problem += strlen(path);
    koma_ui_area(e->ui, bar, &(koma_ui_item){.name = "problem", .tip = e->doc.problem.message});
    koma_ui_fill(e->ui, bar, 6, koma_ui_faded(e->theme->warning, 0.16f));
    koma_ui_icon(e->ui, koma_cut_left(&bar, 32), ICON_WARNING, e->theme->warning);
    koma_ui_text(e->ui, bar, &(koma_font_style){.color = e->theme->warning},
                 "A game cannot load this set: %s", problem + strspn(problem, "0123456789: "));
}

void shell_describe(editor *e) {
    koma_rect rest = koma_ui_screen(e->ui);
    koma_ui_fill(e->ui, rest, 0, e->theme->background);
    top_bar(e, koma_cut_top(&rest, 40));
    if (!e->doc.root) {
        koma_ui_text(e->ui, rest,
                     &(koma_font_style){.color = e->theme->text_dim, .align = KOMA_ALIGN_CENTER},
                     "Drop an animation set or a sprite file here, or press Ctrl+O");
        return;
    }
    status_bar(e, koma_cut_bottom(&rest, 26));
    rest = koma_rect_inset(rest, gutter, 0);
    if (e->doc.problem.message[0]) {
        problem_bar(e, koma_cut_top(&rest, 30));
        koma_cut_top(&rest, gutter);
    }
    koma_rect list = koma_cut_left(&rest, roundf(koma_clamp(rest.w * 0.17f, 150, 260)));
    koma_rect inspector = koma_cut_right(&rest, roundf(koma_clamp(rest.w * 0.32f, 280, 360)));
    rest = koma_rect_inset(rest, gutter, 0);
    bool is_tall = e->trial.on || e->shown->active;
    koma_rect below =
        koma_cut_bottom(&rest, roundf(koma_clamp(rest.h * 0.39f, 226, 320)) - (is_tall ? 0 : 70));
    koma_cut_bottom(&rest, gutter);

    e->drag.holding = false;
    preview_describe(e, rest);
    (e->trial.on ? trial_describe : timeline_describe)(e, below);
    clip_list_describe(e, list);
    inspector_describe(e, inspector);
    e->drag.going = e->drag.holding;
}
