// Saying what happened: in the log, and at the bottom of the window.
#include "internal.h"

#include <koma/loop.h>
#include <koma/ui.h>

#include <stdarg.h>
#include <string.h>

#define SHOWN_NS (4 * KOMA_SECOND)
#define BUILD_SHOWN_AFTER_NS (100 * KOMA_MS) // one with nothing to do is over by then

enum { MOST_LOGGED_LINES = 200 };

void koma_reload_show(reloader *self, bool urgent, const char *text) {
    notice *note = &self->notice;
    koma_error_set(&note->headline, "%s", text);
    note->details[0] = '\0';
    note->since_ns = koma_now_ns(self->k);
    note->shown = note->is_asset = true;
    note->urgent = urgent;
    koma_redraw(self->k);
}

void koma_reload_hide(reloader *self) {
    self->notice.shown = false;
    koma_redraw(self->k);
}

bool koma_reload_report(reloader *self, koma_reload_outcome outcome, const char *format, ...) {
    notice *note = &self->notice;
    va_list args;
    va_start(args, format);
    vsnprintf(note->message.message, sizeof note->message.message, format, args);
    va_end(args);
    note->outcome = outcome;
    note->count++;
    bool good = outcome < KOMA_RELOAD_REFUSED;
    koma_reload_show(self, !good, note->message.message);
    note->is_asset = false;
    koma_log(self->k, good ? KOMA_LOG_INFO : KOMA_LOG_ERROR, "%s", note->message.message);
    return good;
}

// The window has little room, so paths are shown from the project's folder.
void koma_reload_report_details(reloader *self, const char *text, koma_log_level level) {
    const char *folder = self->watcher.build.desc.sources.text;
    char *details = self->notice.details;
    size_t used = 0, skip = strlen(folder);
    for (int count = 0; *text && count < MOST_LOGGED_LINES; count++) {
        int length = (int)strcspn(text, "\r\n");
        koma_log(self->k, KOMA_LOG_INFO, "%.*s", length, text);
        int from = strncmp(text, folder, skip) == 0 && text[skip] == '/' ? (int)skip + 1 : 0;
        if (level == KOMA_LOG_ERROR && used < sizeof self->notice.details)
            used += (size_t)snprintf(details + used, sizeof self->notice.details - used, "%.*s\n",
                                     length - from, text + from);
        text += length;
        text += strspn(text, "\r\n");
    }
}

void koma_reload_notice_step(reloader *self) {
    const notice *note = &self->notice;
    if (note->shown && !note->urgent && koma_now_ns(self->k) - note->since_ns > SHOWN_NS)
        koma_reload_hide(self);
    if (self->watcher.building) koma_redraw(self->k);
}

static koma_color color_of_line(const koma_ui_theme *look, const char *line) {
    if (strstr(line, "error") || strstr(line, "Error") || strstr(line, "undefined"))
        return look->danger;
    return strstr(line, "warning") ? look->warning : look->text_dim;
}

// Draws as much of the compiler's messages as fits in `room`, and returns the height of that.
static float draw_details(koma_ui *ui, const char *text, koma_rect room, bool measuring) {
    const koma_ui_theme *look = koma_ui_look(ui);
    float used = 0;
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\n");
        koma_path line = koma_path_format("%.*s", (int)length, text);
        koma_font_style style = {.family = KOMA_FAMILY_MONO,
                                 .size = look->text_size - 1,
                                 .color = color_of_line(look, line.text),
                                 .wrap = room.w};
        float height = koma_ui_text_size(ui, &style, line.text).y;
        if (used + height > room.h) break;
        if (!measuring)
            koma_ui_text(ui, koma_xywh(room.x, room.y + used, room.w, height), &style, "%s",
                         line.text);
        used += height;
    }
    return used;
}

static void draw_notice(koma_ui *ui, const char *headline, const char *details, koma_color mark) {
    const koma_ui_theme *look = koma_ui_look(ui);
    float pad = look->padding;
    koma_rect room = koma_rect_inset(koma_ui_screen(ui), pad, pad);
    koma_font_style style = {.color = look->text, .wrap = room.w - 3 * pad};
    koma_vec2 size = koma_ui_text_size(ui, &style, headline);
    float more = draw_details(ui, details, koma_xywh(0, 0, style.wrap, room.h / 2), true);
    koma_rect box = koma_cut_bottom(&room, size.y + (more > 0 ? more + look->gap : 0) + 2 * pad);
    if (!*details) box.w = size.x + 3 * pad;

    koma_ui_fill(ui, box, look->radius, koma_ui_faded(look->background, 0.96f));
    koma_ui_outline(ui, box, look->radius, mark);
    box = koma_rect_inset(box, 1.5f * pad, pad);
    koma_ui_text(ui, koma_cut_top(&box, size.y), &style, "%s", headline);
    koma_cut_top(&box, look->gap);
    draw_details(ui, details, koma_xywh(box.x, box.y, style.wrap, more + 1), false);
}

void koma_reload_notice_draw(koma_engine *k, void *user, void *ui) {
    const reloader *self = user;
    const notice *note = &self->notice;
    const koma_ui_theme *look = koma_ui_look(ui);
    if (!koma_ui_painting(ui)) return;
    if (self->watcher.building &&
        koma_now_ns(k) - self->watcher.building_since_ns > BUILD_SHOWN_AFTER_NS)
        draw_notice(ui, "Building…", "", look->accent);
    else if (note->shown)
        draw_notice(ui, note->headline.message, note->details,
                    note->urgent ? look->danger : look->success);
}
