// How a menu looks.
#include "internal.h"

#include <stdio.h>
#include <string.h>

static koma_color or_else(koma_color color, uint32_t rgba) {
    return color.a ? color : koma_rgba(rgba);
}

static koma_menu_style complete(koma_menu_style style) {
    if (!(style.font.size > 0)) {
        style.font.size = 16;
        if (!style.font.family) style.font.family = KOMA_FAMILY_PIXEL;
    }
    style.text = or_else(style.text, 0xaab4d4ff);
    style.chosen = or_else(style.chosen, 0xffffffff);
    style.accent = or_else(style.accent, 0x4a6cf0ff);
    style.panel = or_else(style.panel, 0x141830ff);
    style.shade = or_else(style.shade, 0x000000a0);
    return style;
}

static const char *translate(const koma_menu_style *style, const char *text) {
    const char *translated = style->translate ? style->translate(style->user, text) : NULL;
    return translated ? translated : text;
}

static koma_control label_of(const koma_menu_style *style, koma_control control) {
    koma_control label = control;
    const char *translated = translate(style, control.name);
    snprintf(label.name, sizeof label.name, "%s", translated);
    if (strcmp(translated, control.name) != 0) return label;
    const char *words = control.name + (strstr(control.name, "_stick") ? strlen("pad.") : 0);
    snprintf(label.name, sizeof label.name, "%s", words);
    for (char *letter = label.name; (letter = strpbrk(letter, "._"));) *letter = ' ';
    if (*label.name >= 'a' && *label.name <= 'z') *label.name = (char)(*label.name - 'a' + 'A');
    return label;
}

koma_control koma_menu_label(koma_engine *k, koma_control control) {
    const menu_host *host =
        koma_plugin_data(k, koma_menu_plugin(), KOMA_DRAW | KOMA_HOST, __func__);
    return host ? label_of(&host->style, control) : control;
}

typedef struct {
    koma_engine *k;
    const koma_menu_style *style;
    koma_color color;
} pen;

static void write_in(const pen *p, koma_rect rect, koma_align align, const char *text) {
    koma_font_style font = p->style->font;
    font.color = p->color;
    font.align = align;
    font.line_height = rect.h;
    float x = rect.x + floorf(rect.w * (float)align / 2);
    koma_text_draw(p->k, koma_xy(x, rect.y), &font, "%s", text);
}

static koma_color faded(koma_color color, int alpha) {
    color.a = (uint8_t)alpha;
    return color;
}

static void draw_arrow(const pen *p, float x, float middle, float towards) {
    float size = floorf(p->style->font.size / 4);
    float base = x - towards * size;
    koma_draw_triangle(p->k, koma_xy(x, middle), koma_xy(base, middle - size),
                       koma_xy(base, middle + size), p->color);
}

static void draw_slider(const pen *p, koma_rect rect, const menu_dial *dial) {
    float part = koma_clamp((float)((dial->value - dial->min) / (dial->max - dial->min)), 0, 1);
    float middle = rect.y + floorf(rect.h / 2), filled = roundf(rect.w * part);
    koma_draw_rect(p->k, koma_xywh(rect.x, middle - 1, rect.w, 2), faded(p->color, 70));
    koma_draw_rect(p->k, koma_xywh(rect.x, middle - 2, filled, 4), p->color);
    koma_draw_rect(p->k, koma_xywh(rect.x + filled - 2, middle - 5, 4, 10), p->color);
}

static void draw_dial(const pen *p, koma_rect rect, const menu_dial *dial) {
    if (!dial->is_toggle && !dial->choices) {
        draw_slider(p, rect, dial);
        return;
    }
    const char *text = dial->value != 0 ? "On" : "Off";
    if (dial->choices)
        text = dial->value >= 0 && dial->value <= dial->max ? dial->choices[(int)dial->value] : "";
    write_in(p, rect, KOMA_ALIGN_CENTER, translate(p->style, text));
    draw_arrow(p, rect.x, rect.y + floorf(rect.h / 2), -1);
    draw_arrow(p, rect.x + rect.w, rect.y + floorf(rect.h / 2), 1);
}

static const char *way_name(const koma_menu_item *item) {
    if (item->y) return item->y < 0 ? "up" : "down";
    return item->x < 0 ? "left" : "right";
}

// The ready-made screen labels rows with their action's name, which needs the way added.
static void draw_binding(const pen *p, koma_rect rect, const koma_menu_item *item, bool listening) {
    char label[160];
    bool adds_way = item->label == item->action && (item->x || item->y);
    snprintf(label, sizeof label, "%s %s", translate(p->style, item->label),
             adds_way ? translate(p->style, way_name(item)) : "");
    if (*label >= 'a' && *label <= 'z') *label = (char)(*label - 'a' + 'A');
    write_in(p, rect, KOMA_ALIGN_LEFT, label);
    koma_control control =
        label_of(p->style, koma_input_prompt(p->k, item->action, menu_way_x(item), item->y));
    const char *bound = *control.name ? control.name : "-";
    write_in(p, rect, KOMA_ALIGN_RIGHT, listening ? translate(p->style, "Press a key") : bound);
}

static void draw_row(koma_engine *k, const koma_menu_style *style, const koma_menu_item *item,
                     koma_rect row, bool chosen, bool listening) {
    pen p = {k, style, chosen ? style->chosen : style->text};
    if (chosen) koma_draw_rect(k, row, faded(style->accent, listening ? 110 : style->accent.a));
    float margin = floorf(row.h / 2);
    koma_rect inside = koma_xywh(row.x + margin, row.y, row.w - 2 * margin, row.h);
    menu_dial dial;
    bool has_dial = koma_menu_dial_of(k, item, &dial);
    if (item->setting && !has_dial) p.color = faded(p.color, 90);
    if (has_dial) draw_dial(&p, koma_menu_value_rect(row), &dial);
    if (item->action)
        draw_binding(&p, inside, item, listening);
    else
        write_in(&p, inside, has_dial || item->setting ? KOMA_ALIGN_LEFT : KOMA_ALIGN_CENTER,
                 translate(style, item->label));
}

static void draw_frame(koma_engine *k, const koma_menu_style *style, const koma_menu_desc *desc,
                       size_t rows) {
    koma_rect row = desc->first_row;
    float margin = floorf(row.h / 2), heading = desc->title ? row.h + margin : 0;
    koma_rect panel = koma_xywh(row.x - margin, row.y - heading - margin, row.w + 2 * margin,
                                heading + (float)rows * row.h + 2 * margin);
    if (!desc->plain) {
        koma_vec2 screen = koma_draw_size(k);
        koma_draw_rect(k, koma_xywh(0, 0, screen.x, screen.y), style->shade);
        koma_draw_rect(k, panel, style->panel);
        koma_draw_rect_outline(k, panel, 1, style->accent);
    }
    if (!desc->title) return;
    write_in(&(pen){k, style, style->chosen}, koma_xywh(row.x, row.y - heading, row.w, row.h),
             KOMA_ALIGN_CENTER, translate(style, desc->title));
    koma_draw_rect(k, koma_xywh(row.x, row.y - floorf(margin / 2) - 1, row.w, 1),
                   faded(style->accent, 120));
}

void koma_menu_draw(koma_engine *k, const void *user) {
    const menu_record *menu = user;
    if (koma_menu_top(k, menu->host) != menu) return;
    koma_menu_style style = complete(menu->host->style);
    menu_rows rows = koma_menu_rows(k, menu);
    draw_frame(k, &style, &menu->desc, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        bool chosen = i == rows.selected;
        draw_row(k, &style, rows.items[i], koma_menu_row_rect(menu, i), chosen,
                 chosen && menu->host->state->listening_ticks);
    }
}
