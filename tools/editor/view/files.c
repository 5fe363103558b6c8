// Opening, saving and quitting, and the questions that keep them from losing anything.
#include "editor.h"

#include <koma/koma.h>

#include <stdarg.h>
#include <string.h>

static const int64_t status_ns = 6000 * KOMA_MS, poll_ns = 500 * KOMA_MS, backup_ns = 500 * KOMA_MS;

void editor_say(editor *e, bool is_warning, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(e->status.message, sizeof e->status.message, format, args);
    va_end(args);
    e->status_is_warning = is_warning;
    e->status_ends_ns = koma_now_ns(e->k) + status_ns;
    koma_redraw(e->k);
}

static void show_error(editor *e, const char *title, const koma_error *error) {
    e->message_title = title;
    e->message = *error;
    e->dialog = DIALOG_MESSAGE;
    e->postponed = REQUEST_NONE;
}

bool editor_open(editor *e, const char *path, koma_error *error) {
    document opened;
    if (!document_open(&opened, e->k, path, error)) return false;
    // Only now that there is something in their place are the changes given up.
    if (e->discarded) document_drop_backup(&e->doc);
    opened.revision += e->doc.revision;
    document_close(&e->doc);
    e->doc = opened;
    art_forget(e);
    e->seen_revision = opened.revision;
    e->backup_due_ns = 0;
    e->list.filter[0] = '\0';
    e->preview.manual = false;
    e->dialog = DIALOG_NONE;
    e->clip = -1;

    bool is_bare_png = koma_path_has_extension(path, ".png") && !opened.on_disk.data;
    koma_path copy = document_find_backup(&e->doc);
    bool is_overtaken = opened.seen.modified_ns > koma_file_stat(copy.text).modified_ns;
    if (!copy.text[0]) {
        if (is_bare_png) slicer_open(e);
    } else if (document_recover(&e->doc, copy.text, error)) {
        e->dialog = is_overtaken ? DIALOG_OVERTAKEN : DIALOG_RECOVERED;
    } else {
        show_error(e, "Unsaved changes could not be recovered", error);
    }
    playback_select_clip(e, 0);
    playback_sync(e);
    return true;
}

static void after_saving(editor *e, bool saved, const koma_error *error) {
    if (!saved) {
        show_error(e, "Not saved", error);
        return;
    }
    editor_say(e, false, "Saved %s", e->doc.path.text);
    e->request = e->postponed;
    e->postponed = REQUEST_NONE;
}

static void save(editor *e) {
    koma_error error;
    if (document_changed_on_disk(&e->doc)) {
        e->dialog = DIALOG_CHANGED;
        e->postponed = REQUEST_NONE;
    } else {
        after_saving(e, document_save(&e->doc, &error), &error);
    }
}

static void leave(editor *e, editor_request request) {
    if (e->doc.root) document_commit(&e->doc);
    koma_error error;
    if (document_modified(&e->doc) && !e->discarded) {
        e->postponed = request;
        e->dialog = DIALOG_UNSAVED;
    } else if (request == REQUEST_QUIT) {
        if (e->doc.root) document_drop_backup(&e->doc);
        koma_quit(e->k);
    } else {
        if (e->doc.root && !document_modified(&e->doc)) document_drop_backup(&e->doc);
        if (koma_file_stat(e->wanted.text).is_folder)
            browser_open(e, DIALOG_OPEN, e->wanted.text);
        else if (!editor_open(e, e->wanted.text, &error))
            show_error(e, "Not opened", &error);
        e->discarded = false;
    }
}

static void reload(editor *e) {
    koma_error error;
    if (document_reload(&e->doc, &error)) {
        editor_say(e, true, "The file changed on disk, and was loaded again. Undo goes back.");
    } else {
        document_ignore_disk(&e->doc);
        show_error(e, "The file changed on disk, and cannot be read", &error);
    }
}

static void carry_out(editor *e, editor_request request) {
    koma_error error;
    if (request == REQUEST_OPEN || request == REQUEST_QUIT) leave(e, request);
    if (!e->doc.root) return;
    if (request == REQUEST_SAVE) save(e);
    if (request == REQUEST_SAVE_AS)
        after_saving(e, document_save_as(&e->doc, e->wanted.text, &error), &error);
    if (request == REQUEST_RELOAD) reload(e);
    if (request == REQUEST_UNDO || request == REQUEST_REDO) {
        const char *label = (request == REQUEST_UNDO ? document_undo : document_redo)(&e->doc);
        if (label)
            editor_say(e, false, "%s: %s", request == REQUEST_UNDO ? "Undone" : "Redone", label);
    }
}

void editor_carry_out(editor *e) {
    while (e->request) {
        editor_request request = e->request;
        e->request = REQUEST_NONE;
        carry_out(e, request);
        playback_sync(e);
        e->poll_due_ns = 0;
    }
}

static void update_title(editor *e) {
    enum { LONGEST_NAME = 100 };
    const char *name = e->doc.root ? koma_path_name(e->doc.path.text) : "No file";
    size_t length = strlen(name);
    while (length > LONGEST_NAME) length = koma_text_step_back(name, length);
    char title[128];
    snprintf(title, sizeof title, "%s%.*s - koma edit", document_modified(&e->doc) ? "*" : "",
             (int)length, name);
    const koma_setting *setting = koma_setting_find(e->k, "window.title");
    if (!setting || strcmp(setting->text, title) == 0) return;
    koma_setting_set(e->k, "window.title", title);
    koma_redraw(e->k);
}

static void watch_disk(editor *e) {
    koma_assets_poll(e->k);
    if (document_backup_is_gone(&e->doc)) document_back_up(&e->doc, NULL);
    if (e->dialog || e->drag.going || !document_changed_on_disk(&e->doc)) return;
    if (document_modified(&e->doc)) {
        e->dialog = DIALOG_CHANGED;
    } else {
        e->request = REQUEST_RELOAD;
        editor_carry_out(e);
    }
    koma_redraw(e->k);
}

void editor_keep_house(editor *e) {
    int64_t now_ns = koma_now_ns(e->k);
    if (e->status.message[0] && now_ns >= e->status_ends_ns) {
        e->status.message[0] = '\0';
        koma_redraw(e->k);
    }
    if (e->doc.revision != e->seen_revision) {
        e->seen_revision = e->doc.revision;
        e->backup_due_ns = now_ns + backup_ns;
    }
    if (e->backup_due_ns && now_ns >= e->backup_due_ns) {
        e->backup_due_ns = 0;
        koma_error error;
        if (!document_back_up(&e->doc, &error))
            editor_say(e, true, "No copy is kept against a crash: %s", error.message);
    }
    if (now_ns < e->poll_due_ns) return;
    e->poll_due_ns = now_ns + poll_ns;
    if (e->doc.root) watch_disk(e);
    update_title(e);
}
