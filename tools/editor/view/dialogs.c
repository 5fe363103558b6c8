// The questions that the editor asks.
#include "editor.h"

bool dialog_buttons(editor *e, koma_rect *bar, const char *confirm, bool may_confirm) {
    koma_ui_item item = {confirm, .key = "Enter", .primary = true, .disabled = !may_confirm};
    bool confirmed = koma_ui_button(
        e->ui, koma_cut_right(bar, koma_max(koma_ui_button_width(e->ui, &item), 84)), &item);
    koma_cut_right(bar, 8);
    if (koma_ui_button(e->ui, koma_cut_right(bar, 84),
                       &(koma_ui_item){"Cancel", .key = "Escape"}) ||
        confirmed)
        e->dialog = DIALOG_NONE;
    koma_cut_right(bar, 12);
    return confirmed;
}

// `message` has the name of the file at `path` before it.
static int ask(editor *e, const char *title, const char *path, const char *message,
               const char *const *answers) {
    int answer = koma_ui_prompt(
        e->ui, title, koma_path_format("%s%s", koma_path_name(path), message).text, answers);
    if (answer >= 0) e->dialog = DIALOG_NONE;
    return answer;
}

static void ask_unsaved(editor *e) {
    enum { SAVE, DISCARD, CANCEL };
    int answer = ask(e, "Save the changes?", e->doc.path.text, " has changes that are not saved.",
                     KOMA_NAMES("Save", "Discard", "Cancel"));
    if (answer == SAVE) e->request = REQUEST_SAVE;
    if (answer == DISCARD) {
        e->discarded = true;
        e->request = e->postponed;
    }
    if (answer > SAVE) e->postponed = REQUEST_NONE;
}

static void ask_changed(editor *e) {
    int answer =
        ask(e, "The file changed on disk", e->doc.path.text,
            " was changed by another program. If you load it, Undo brings your version back. "
            "If you keep yours, the next save replaces it.",
            KOMA_NAMES("Load it", "Keep mine"));
    if (answer == 0) e->request = REQUEST_RELOAD;
    if (answer == 1) document_ignore_disk(&e->doc);
}

static void ask_overtaken(editor *e) {
    if (ask(e, "The file is newer than its unsaved changes", e->doc.path.text,
            " had changes that an editor never saved, and has been written since. If you use the "
            "file, Redo brings the changes back. If you use them, the next save replaces it.",
            KOMA_NAMES("Use the file", "Use the changes")) == 0)
        e->request = REQUEST_UNDO;
}

void dialog_describe(editor *e) {
    switch (e->dialog) {
    case DIALOG_NONE: break;
    case DIALOG_MESSAGE: ask(e, e->message_title, "", e->message.message, KOMA_NAMES("OK")); break;
    case DIALOG_UNSAVED: ask_unsaved(e); break;
    case DIALOG_CHANGED: ask_changed(e); break;
    case DIALOG_RECOVERED:
        ask(e, "Unsaved changes were recovered", e->doc.path.text,
            " had changes that an editor never saved. They are back. "
            "Undo returns to the file as it is on disk.",
            KOMA_NAMES("OK"));
        break;
    case DIALOG_OVERTAKEN: ask_overtaken(e); break;
    case DIALOG_REPLACE:
        if (ask(e, "Replace the file?", e->wanted.text, " already exists.",
                KOMA_NAMES("Replace", "Cancel")) == 0)
            e->request = REQUEST_SAVE_AS;
        break;
    case DIALOG_OPEN:
    case DIALOG_SAVE_AS: browser_describe(e); break;
    case DIALOG_SLICE: slicer_describe(e); break;
    case DIALOG_NEW_CLIP:
    case DIALOG_ADD_FRAMES: picker_describe(e); break;
    }
}
