// Cutting rectangles, and the stack of scopes, clips and layers.
#include "internal.h"

koma_rect koma_ui_screen(const koma_ui *ui) { return ui->screen; }
float koma_ui_scale(const koma_ui *ui) { return ui->scale; }
koma_ui_theme *koma_ui_look(koma_ui *ui) { return &ui->theme; }

koma_rect koma_cut_left(koma_rect *from, float width) {
    koma_rect piece = {from->x, from->y, koma_clamp(width, 0, from->w), from->h};
    from->x += piece.w;
    from->w -= piece.w;
    return piece;
}

koma_rect koma_cut_right(koma_rect *from, float width) {
    width = koma_clamp(width, 0, from->w);
    from->w -= width;
    return koma_xywh(from->x + from->w, from->y, width, from->h);
}

koma_rect koma_cut_top(koma_rect *from, float height) {
    koma_rect piece = {from->x, from->y, from->w, koma_clamp(height, 0, from->h)};
    from->y += piece.h;
    from->h -= piece.h;
    return piece;
}

koma_rect koma_cut_bottom(koma_rect *from, float height) {
    height = koma_clamp(height, 0, from->h);
    from->h -= height;
    return koma_xywh(from->x, from->y + from->h, from->w, height);
}

koma_rect koma_rect_inset(koma_rect rect, float x, float y) {
    x = koma_min(x, rect.w / 2);
    y = koma_min(y, rect.h / 2);
    return koma_xywh(rect.x + x, rect.y + y, rect.w - 2 * x, rect.h - 2 * y);
}

koma_rect koma_ui_row(const koma_ui *ui, koma_rect *from) {
    koma_rect row = koma_cut_top(from, ui->theme.row_height);
    koma_cut_top(from, ui->theme.gap);
    return row;
}

koma_rect koma_ui_column(const koma_ui *ui, koma_rect *from, int count) {
    float gap = ui->theme.gap;
    koma_rect column = koma_cut_left(from, (from->w + gap) / koma_max((float)count, 1) - gap);
    koma_cut_left(from, gap);
    return column;
}

koma_rect koma_ui_to_pixels(const koma_ui *ui, koma_rect rect) {
    float left = roundf(rect.x * ui->scale), top = roundf(rect.y * ui->scale);
    return koma_xywh(left, top, roundf((rect.x + rect.w) * ui->scale) - left,
                     roundf((rect.y + rect.h) * ui->scale) - top);
}

static uint32_t mix(uint32_t scope, uint32_t key) {
    uint32_t mixed = (scope * 0x9e3779b1u + key + 1) * 0x85ebca6bu;
    return mixed ^ mixed >> 15;
}

uint32_t koma_ui_id(koma_ui *ui, const char *name) {
    uint32_t id = mix(ui_top(ui)->scope, koma_name_key(name));
    return id ? id : 1;
}

void koma_ui_push(koma_ui *ui, ui_level level) {
    if (++ui->depth > MAX_DEPTH)
        koma_misuse(ui->k, "%s nests its interface more than %d deep", koma_plugin_current(ui->k),
                    MAX_DEPTH);
    *ui_top(ui) = level;
    koma_ui_apply_level(ui);
}

void koma_ui_push_layer(koma_ui *ui, int layer, uint32_t scope) {
    if (layer > ui->finding.front_layer) ui->finding.front_layer = layer;
    koma_ui_push(ui, (ui_level){scope, ui->screen, layer, NULL});
}

void koma_ui_scope(koma_ui *ui, uint32_t key) {
    ui_level level = *ui_top(ui);
    level.scope = mix(level.scope, key);
    koma_ui_push(ui, level);
}

void koma_ui_clip(koma_ui *ui, koma_rect rect) {
    ui_level level = *ui_top(ui);
    koma_rect outer = level.clip;
    float left = koma_max(rect.x, outer.x), right = koma_min(rect.x + rect.w, outer.x + outer.w);
    float top = koma_max(rect.y, outer.y), bottom = koma_min(rect.y + rect.h, outer.y + outer.h);
    level.clip = koma_xywh(left, top, koma_max(right - left, 0), koma_max(bottom - top, 0));
    koma_ui_push(ui, level);
}

void koma_ui_end(koma_ui *ui) {
    if (ui->depth == 0) {
        koma_misuse(ui->k, "%s called koma_ui_end with nothing begun", koma_plugin_current(ui->k));
        return;
    }
    ui->depth--;
    koma_ui_apply_level(ui);
}
