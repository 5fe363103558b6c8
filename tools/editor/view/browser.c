// The file list, for opening and for saving under another name.
#include "editor.h"

#include <stdlib.h>
#include <string.h>

static const float row_height = 26;

void browser_free(editor *e) {
    browser *b = &e->browser;
    for (size_t i = 0; i < b->entries.count; i++)
        koma_free(koma_engine_allocator(e->k), b->entries.items[i]);
    koma_free(koma_engine_allocator(e->k), b->entries.items);
    memset(&b->entries, 0, sizeof b->entries);
}

static bool is_folder(const char *entry) { return !*koma_path_name(entry); }

static bool add_entry(void *user, const char *name) {
    static const char *const extensions[] = {".anim.json", ".json", ".ase", ".aseprite", ".png"};
    editor *e = user;
    browser *b = &e->browser;
    bool folder = koma_file_stat(koma_path_join(b->folder.text, name).text).is_folder,
         wanted = folder;
    for (size_t i = 0; i < (e->dialog == DIALOG_OPEN ? KOMA_COUNT(extensions) : 1); i++)
        wanted |= koma_path_has_extension(name, extensions[i]);
    const koma_allocator *allocator = koma_engine_allocator(e->k);
    if (!wanted || name[0] == '.' || !koma_array_reserve(allocator, &b->entries, 1u)) return true;
    char *entry = koma_text_copy(allocator, koma_path_format("%s%s", name, folder ? "/" : "").text);
    if (entry) b->entries.items[b->entries.count++] = entry;
    return true;
}

static int folders_first(const void *a, const void *b) {
    const char *left = *(char *const *)a, *right = *(char *const *)b;
    int order = is_folder(right) - is_folder(left);
    return order ? order : strcmp(left, right);
}

static void enter(editor *e, const char *folder) {
    browser *b = &e->browser;
    koma_path full = koma_path_absolute(folder);
    b->folder = full.text[0] ? full : koma_path_format("%s", folder);
    browser_free(e);
    b->selected = -1;
    b->scroll.offset = 0;
    b->error.message[0] = '\0';
    koma_folder_list(b->folder.text, add_entry, e, &b->error);
    if (b->entries.count)
        qsort(b->entries.items, b->entries.count, sizeof *b->entries.items, folders_first);
}

void browser_open(editor *e, editor_dialog dialog, const char *folder) {
    e->dialog = dialog;
    e->browser.starts = true;
    snprintf(e->browser.name, sizeof e->browser.name, "%s",
             dialog == DIALOG_SAVE_AS ? koma_path_name(e->doc.path.text) : "");
    enter(e, folder);
}

// `name` may be a whole path, as one that was pasted is.
static void choose(editor *e, editor_dialog dialog, const char *name) {
    browser *b = &e->browser;
    koma_path path = koma_path_join(b->folder.text, name);
    e->dialog = DIALOG_NONE;
    if (koma_file_stat(path.text).is_folder) {
        browser_open(e, dialog, path.text);
    } else if (dialog == DIALOG_OPEN) {
        e->wanted = path;
        e->request = REQUEST_OPEN;
    } else {
        e->wanted = document_set_path(path.text);
        if (strcmp(e->wanted.text, e->doc.path.text) == 0)
            e->request = REQUEST_SAVE;
        else if (koma_file_stat(e->wanted.text).exists)
            e->dialog = DIALOG_REPLACE;
        else
            e->request = REQUEST_SAVE_AS;
    }
}

static void select_entry(browser *b, int index) {
    if (index < 0 || index >= (int)b->entries.count) return;
    b->selected = index;
    snprintf(b->name, sizeof b->name, "%s", b->entries.items[index]);
}

// Returns whether an entry was double-clicked.
static bool entry_list(editor *e, koma_rect rect) {
    browser *b = &e->browser;
    koma_ui_fill(e->ui, rect, 4, e->theme->well);
    rect = koma_rect_inset(rect, 4, 4);
    int step = koma_ui_shortcut(e->ui, "Down") ? 1 : koma_ui_shortcut(e->ui, "Up") ? -1 : 0;
    if (step) {
        select_entry(b, b->selected + step);
        koma_ui_scroll_reveal(&b->scroll, rect.h, b->selected * (double)row_height, row_height);
    }
    if (!b->entries.count)
        koma_ui_text(e->ui, rect,
                     &(koma_font_style){.color = e->theme->text_faint, .align = KOMA_ALIGN_CENTER},
                     "%s", b->error.message[0] ? b->error.message : "Nothing here can be opened");
    bool opens = false;
    koma_ui_rows rows =
        koma_ui_list_begin(e->ui, rect, "files", &b->scroll, b->entries.count, row_height);
    for (int i = (int)rows.first; i < (int)rows.end; i++) {
        const char *name = b->entries.items[i];
        const char *icon = is_folder(name)                          ? ICON_FOLDER
                           : koma_path_has_extension(name, ".json") ? ICON_FILE
                                                                    : ICON_PICTURE;
        koma_ui_touch touch =
            koma_ui_entry(e->ui, koma_cut_top(&rows.rect, row_height),
                          &(koma_ui_item){name, .icon = icon, .on = i == b->selected});
        if (touch.pressed) select_entry(b, i);
        opens |= touch.double_clicked;
    }
    koma_ui_end(e->ui);
    return opens;
}

void browser_describe(editor *e) {
    browser *b = &e->browser;
    editor_dialog dialog = e->dialog;
    bool opening = dialog == DIALOG_OPEN;
    koma_rect rect = koma_ui_modal_begin(e->ui, opening ? "Open a set or a sprite file" : "Save as",
                                         koma_xy(600, 420));
    koma_rect bar = koma_cut_top(&rect, 28);
    if (bar_button(e, &bar, false,
                   (koma_ui_item){.name = "Up", ICON_UP, "The folder above", "Alt+Up"}))
        enter(e, koma_path_folder(b->folder.text).text);
    koma_path typed = b->folder;
    if (koma_ui_field(e->ui, bar, &(koma_ui_item){.label = "Folder"}, typed.text,
                      sizeof typed.text))
        enter(e, typed.text);

    bar = koma_cut_bottom(&rect, 28);
    bool chosen = entry_list(e, koma_rect_inset(rect, 0, 10));
    chosen |= dialog_buttons(e, &bar, opening ? "Open" : "Save", b->name[0]);
    if (b->starts) koma_ui_focus(e->ui, "File name");
    b->starts = false;
    koma_ui_live_field(e->ui, bar, &(koma_ui_item){.label = "File name"}, KOMA_FAMILY_SANS, b->name,
                       sizeof b->name);
    koma_ui_end(e->ui);
    if (chosen) choose(e, dialog, b->name);
}
