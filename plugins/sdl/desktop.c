// The window service: the cursor, the clipboard and input methods.
#include "platform.h"

static koma_window_view measure(koma_engine *k) { return koma_sdl_measure(koma_sdl_enter(k)); }

static void set_cursor(koma_engine *k, koma_cursor cursor) {
    static const SDL_SystemCursor shapes[KOMA_CURSOR_COUNT] = {
        [KOMA_CURSOR_ARROW] = SDL_SYSTEM_CURSOR_ARROW,
        [KOMA_CURSOR_TEXT] = SDL_SYSTEM_CURSOR_IBEAM,
        [KOMA_CURSOR_HAND] = SDL_SYSTEM_CURSOR_HAND,
        [KOMA_CURSOR_CROSSHAIR] = SDL_SYSTEM_CURSOR_CROSSHAIR,
        [KOMA_CURSOR_MOVE] = SDL_SYSTEM_CURSOR_SIZEALL,
        [KOMA_CURSOR_RESIZE_X] = SDL_SYSTEM_CURSOR_SIZEWE,
        [KOMA_CURSOR_RESIZE_Y] = SDL_SYSTEM_CURSOR_SIZENS,
    };
    koma_sdl *self = koma_sdl_enter(k);
    if (cursor == self->cursor) return;
    self->cursor = cursor;
    sdl_show_cursor(cursor != KOMA_CURSOR_HIDDEN);
    if (cursor == KOMA_CURSOR_HIDDEN) return;
    if (!self->cursors[cursor]) self->cursors[cursor] = SDL_CreateSystemCursor(shapes[cursor]);
    SDL_SetCursor(self->cursors[cursor]);
}

static const char *clipboard(koma_engine *k) {
    koma_sdl *self = koma_sdl_enter(k);
    SDL_free(self->clipboard);
    self->clipboard = SDL_GetClipboardText();
    return self->clipboard ? self->clipboard : "";
}

static bool copy(koma_engine *k, const char *text) {
    return sdl_ok(SDL_SetClipboardText(text)) || koma_refuse(k, "cannot copy: %s", SDL_GetError());
}

static int to_points(float pixels, float density) {
    return (int)koma_clamp(pixels / density, INT16_MIN, INT16_MAX);
}

static void text_input(koma_engine *k, const koma_rect *field) {
    koma_sdl *self = koma_sdl_enter(k);
    if (!field) {
        sdl_text_input(self->window, NULL);
        return;
    }
    float density = koma_sdl_map_point(self, 1, 1).pixel.x;
    sdl_text_input(self->window,
                   &(SDL_Rect){to_points(field->x, density), to_points(field->y, density),
                               to_points(field->w, density), to_points(field->h, density)});
}

void koma_sdl_desktop_start(koma_sdl *self) {
    static const koma_window window = {
        KOMA_PROVIDES(koma_window), .measure = measure, .cursor = set_cursor,
        .clipboard = clipboard,     .copy = copy,       .text_input = text_input,
    };
    koma_service_add(self->k, &window.service);
}

void koma_sdl_desktop_stop(koma_sdl *self) {
    for (size_t i = 0; i < KOMA_COUNT(self->cursors); i++)
        if (self->cursors[i]) SDL_FreeCursor(self->cursors[i]);
    SDL_free(self->clipboard);
}
