#include "internal.h"

#include <koma/assets.h>
#include <koma/hook.h>
#include <koma/setting.h>

#include <stdarg.h>
#include <string.h>

// Text that keeps changing size would fill memory, so past this the pictures start afresh.
enum { MAX_PAGE_PIXELS = 8 << 20 };

// A start counts as the simulation too: what it measured could be kept in state.
static bool take_pen(koma_engine *k, const koma_font_style *style, const char *caller,
                     text_pen *pen) {
    text_system *self = koma_plugin_data(k, koma_text_plugin(), KOMA_DRAW | KOMA_HOST, caller);
    *pen = (text_pen){.system = self};
    if (!self) return false;
    if (koma_world_now(k) & KOMA_SIM)
        return koma_misuse(k, "%s is not for a start: fonts differ between machines", caller);
    if (style) pen->style = *style;
    koma_font_style *own = &pen->style;
    if ((unsigned)own->family >= KOMA_FAMILY_COUNT)
        return koma_misuse(k, "%s: no font family has the number %d", caller, (int)own->family);
    uint32_t font = koma_text_font_number(self, own->font);
    if (own->font.key && !font) koma_misuse(k, "%s: the font is not loaded", caller);
    pen->chain = font * KOMA_FAMILY_COUNT + own->family;

    own->size = own->size > 0 ? roundf(koma_clamp(own->size, 1, KOMA_TEXT_MAX_SIZE) * 4) / 4 : 16;
    if (!(own->line_height > 0)) own->line_height = roundf(own->size * 1.25f);
    if (own->family == KOMA_FAMILY_PIXEL && fmodf(own->size, 16) == 0) own->crisp = true;
    pen->built_in_scale = koma_max(1, floorf(own->size / KOMA_FONT_HEIGHT + 0.3f));
    return true;
}

koma_font koma_font_load(koma_engine *k, const char *name) {
    text_system *self = koma_plugin_data(k, koma_text_plugin(), KOMA_HOST, __func__);
    bool loaded = self && koma_text_font_add(self, name, koma_asset_path(k, name).text);
    return (koma_font){loaded ? koma_name_key(name) : 0};
}

const koma_font_file *koma_font_file_at(koma_engine *k, size_t index) {
    const text_system *self =
        koma_plugin_data(k, koma_text_plugin(), KOMA_DRAW | KOMA_HOST, __func__);
    for (size_t i = 0; self && i < self->faces.count; i++)
        if (self->faces.items[i]->used && index-- == 0) return &self->faces.items[i]->file;
    return NULL;
}

void koma_text_draw_span(koma_engine *k, koma_vec2 at, const koma_font_style *style,
                         const char *text, size_t length) {
    text_pen pen;
    if (take_pen(k, style, __func__, &pen)) koma_text_layout_draw(&pen, at, text, length);
}

void koma_text_draw(koma_engine *k, koma_vec2 at, const koma_font_style *style, const char *format,
                    ...) {
    text_pen pen;
    if (!take_pen(k, style, __func__, &pen)) return;
    text_system *self = pen.system;
    int length;
    bool fitted;
    do {
        va_list args;
        va_start(args, format);
        length = vsnprintf(self->formatted.items, self->formatted.capacity, format, args);
        va_end(args);
        if (length < 0) return;
        fitted = (size_t)length < self->formatted.capacity;
    } while (!fitted && koma_array_reserve(self->allocator, &self->formatted, (size_t)length + 1));
    if (fitted) koma_text_layout_draw(&pen, at, self->formatted.items, (size_t)length);
}

koma_vec2 koma_text_measure(koma_engine *k, const koma_font_style *style, const char *text) {
    koma_vec2 size = {0};
    text_pen pen;
    if (!take_pen(k, style, __func__, &pen)) return size;
    size_t length = strlen(text), offset = 0;
    for (koma_text_line line = {0}; !line.last; offset += line.next) {
        line = koma_text_layout_line(&pen, text + offset, length - offset);
        size = koma_xy(koma_max(size.x, line.width), size.y + pen.style.line_height);
    }
    return size;
}

float koma_text_width(koma_engine *k, const koma_font_style *style, const char *text,
                      size_t length) {
    text_pen pen;
    return take_pen(k, style, __func__, &pen) ? koma_text_layout_width(&pen, text, length) : 0;
}

size_t koma_text_offset_at(koma_engine *k, const koma_font_style *style, const char *text,
                           size_t length, float x) {
    text_pen pen;
    return take_pen(k, style, __func__, &pen) ? koma_text_layout_offset(&pen, text, length, x) : 0;
}

koma_text_line koma_text_first_line(koma_engine *k, const koma_font_style *style, const char *text,
                                    size_t length) {
    text_pen pen;
    if (!take_pen(k, style, __func__, &pen)) return (koma_text_line){length, length, 0, true};
    return koma_text_layout_line(&pen, text, length);
}

// Between frames, when no draw list refers to the pictures.
static void trim(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    text_system *self = user;
    if (self->page_pixels > MAX_PAGE_PIXELS) koma_text_atlas_free(self);
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    text_system *self = data;
    *self = (text_system){k, koma_engine_allocator(k), .system_fonts = true,
                          .folder = koma_asset_path(k, "fonts")};
    koma_setting_add(k, &(koma_setting){"text.system_fonts",
                                        "Uses the system's fonts as well as the game's",
                                        .boolean = &self->system_fonts});
    koma_hook_add(k, KOMA_ON_FRAME, trim, self, 0);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)k, (void)state;
    text_system *self = data;
    koma_text_atlas_free(self);
    koma_text_fonts_free(self);
    koma_free(self->allocator, self->pages.items);
    koma_free(self->allocator, self->pixels.items);
    koma_free(self->allocator, self->formatted.items);
    koma_free(self->allocator, self->scratch.memory);
}

const koma_plugin *koma_text_plugin(void) {
    static const char *const needs[] = {"assets", "draw", NULL};
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "text",
        .version = KOMA_VERSION,
        .summary = "Draws and measures text in TrueType fonts",
        .needs = needs,
        .data_size = sizeof(text_system),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
