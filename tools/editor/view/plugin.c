#include "editor.h"

#include <koma/koma.h>

static void describe(koma_engine *k, void *user, void *ui) {
    editor *e = user;
    e->ui = ui;
    e->theme = koma_ui_look(ui);
    e->doc.gesture = koma_ui_gesture(ui);
    playback_sync(e);

    shell_describe(e);
    dialog_describe(e);

    if (e->doc.stale || e->request) koma_redraw(k);
    editor_carry_out(e);
}

// These come whatever has the focus, a dialog too.
static void on_event(koma_engine *k, void *user, void *arg) {
    editor *e = user;
    koma_event *event = arg;
    if (event->type == KOMA_EVENT_FOCUS_GAINED) e->poll_due_ns = 0;
    if (event->type == KOMA_EVENT_QUIT) {
        e->request = REQUEST_QUIT;
    } else if (event->type == KOMA_EVENT_DROP) {
        e->wanted = koma_path_format("%s", event->text);
        e->request = REQUEST_OPEN;
    } else {
        // Keys that are held with Ctrl are never for steering.
        if (event->type == KOMA_EVENT_KEY && event->modifiers & (KOMA_CTRL | KOMA_SUPER))
            event->consumed = true;
        return;
    }
    event->consumed = true;
    editor_carry_out(e);
    koma_redraw(k);
}

static void on_host(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    editor *e = user;
    // An edit is recorded at once, so that undoing it has less to do. The rest of a drag can wait.
    if (e->doc.unrecorded && e->doc.history.done == e->doc.step_index) document_commit(&e->doc);
    playback_sync(e);
    editor_keep_house(e);
}

static void on_ticked(koma_engine *k, void *user, void *arg) {
    (void)arg;
    editor *e = user;
    if (!e->playing || e->trial.on || !e->doc.root) return;
    playback_advance(e, 1000 * (double)koma_tick_seconds(k));
    koma_redraw(k);
}

static void on_art_reloaded(koma_engine *k, void *user, void *arg) {
    (void)k;
    editor *e = user;
    const koma_sprite *sprite = arg;
    if (sprite->id != e->doc.sprite.id) return;
    art_forget(e);
    document_commit(&e->doc);
    e->doc.stale = true;
    playback_sync(e);
    editor_say(e, false, "The art was loaded again");
}

static void on_log(koma_engine *k, void *user, void *arg) {
    const koma_log_line *line = arg;
    if (line->level != KOMA_LOG_INFO && koma_world_now(k) & KOMA_HOST)
        editor_say(user, true, "%s", line->text);
}

static void on_ready(koma_engine *k, void *user, void *arg) {
    (void)arg;
    editor *e = user;
    if (!e->doc.root) browser_open(e, DIALOG_OPEN, e->file.text);
    editor_keep_house(e);
    koma_redraw(k);
}

static void open_first(editor *e) {
    if (koma_file_stat(e->file.text).is_folder) return;
    koma_error error;
    if (!editor_open(e, e->file.text, &error)) {
        koma_fail(e->k, "%s", error.message);
    } else if (e->first_clip[0]) {
        koma_guess guess = {.typo = e->first_clip};
        for (int i = 0; i < e->doc.def->clip_count; i++)
            koma_guess_consider(&guess, e->doc.def->clips[i].name);
        int clip = document_find_clip(&e->doc, e->first_clip);
        if (clip < 0) koma_refuse_unknown(e->k, "clip", &guess);
        if (clip >= 0) playback_select_clip(e, clip);
    }
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    editor *e = data;
    e->k = k;
    e->loops = true;
    e->file = koma_path_format(".");
    koma_setting_add(k, &(koma_setting){"editor.file", "The set, sprite file or folder to open",
                                        .text = e->file.text, .text_size = sizeof e->file.text});
    koma_setting_add(k, &(koma_setting){"editor.clip", "The clip to select at first",
                                        .text = e->first_clip, .text_size = sizeof e->first_clip});
    koma_hook_add(k, KOMA_ON_UI, describe, e, 0);
    koma_hook_add(k, KOMA_ON_EVENT, on_event, e, KOMA_EVENT_PRIORITY_TOOL + 1);
    koma_hook_add(k, KOMA_ON_HOST, on_host, e, 0);
    koma_hook_add(k, KOMA_ON_TICKED, on_ticked, e, 0);
    koma_hook_add(k, KOMA_ON_READY, on_ready, e, -200);
    koma_hook_add(k, KOMA_ON_SPRITE_RELOADED, on_art_reloaded, e, 0);
    koma_hook_add(k, KOMA_ON_LOG, on_log, e, 0);
    trial_start(e);
    open_first(e);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    editor *e = data;
    // The run may have ended without asking, as when the window is lost.
    if (document_modified(&e->doc) && !e->discarded) document_back_up(&e->doc, NULL);
    document_close(&e->doc);
    browser_free(e);
    art_forget(e);
    koma_free(koma_engine_allocator(k), e->list.rows.items);
    koma_free(koma_engine_allocator(k), e->picker.picked.items);
}

const koma_plugin *editor_plugin(void) {
    static const char *const needs[] = {"anim", "assets", "input", "sprite", "ui", NULL};
    static const char *const settings[] = {"window.width=1280",   "window.height=800",
                                           "window.scaling=none", "window.show_fps=false",
                                           "loop.on_demand=true", NULL};
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "editor",
        .version = KOMA_VERSION,
        .summary = "Edits animation sets",
        .needs = needs,
        .settings = settings,
        .data_size = sizeof(editor),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
