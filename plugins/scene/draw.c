// Draws the scenes that show, and the curtain over them.
#include "internal.h"

#include <koma/draw.h>
#include <koma/loop.h>

enum { DRAW_PRIORITY = 50, TILES_ACROSS = 16 };

static void draw_tiles(koma_engine *k, koma_vec2 size, float amount, koma_color color) {
    float side = ceilf(size.x / TILES_ACROSS);
    for (int row = 0; (float)row * side < size.y; row++)
        for (int column = 0; column < TILES_ACROSS; column++) {
            koma_vec2 middle = koma_xy(((float)column + 0.5f) * side, ((float)row + 0.5f) * side);
            float delay = koma_min((middle.x + middle.y) / (size.x + size.y), 1);
            float grown = side * koma_clamp(2 * amount - delay, 0, 1);
            koma_draw_rect(k, koma_rect_around(middle, koma_xy(grown, grown)), color);
        }
}

static void draw_curtain(koma_engine *k, const scene_state *state) {
    const scene_curtain *curtain = &state->curtain;
    if (!curtain->closed || !curtain->length) return;
    float to_go = (1 - koma_blend(k)) * (state->changing ? -1.0f : 1.0f);
    float amount = koma_clamp(((float)curtain->closed + to_go) / (float)curtain->length, 0, 1);
    koma_vec2 size = koma_draw_size(k), middle = koma_vec2_scale(size, 0.5f);
    koma_rect cover = koma_xywh(0, 0, size.x, size.y);
    koma_color color = curtain->color;
    float radius = koma_vec2_length(middle) + 1;
    switch (curtain->kind) {
    case KOMA_IRIS: koma_draw_circle_outline(k, middle, radius, radius * amount, color); return;
    case KOMA_TILES: draw_tiles(k, size, amount, color); return;
    case KOMA_WIPE: cover.x = size.x * (state->changing ? amount - 1 : 1 - amount); break;
    default: color.a = (uint8_t)(255 * amount);
    }
    koma_draw_rect(k, cover, color);
}

static bool is_overlay(const scene_host *host, const scene_stay *stay) {
    const scene_record *record = koma_scene_find(host, stay->key);
    return record && record->desc.overlay;
}

static void take_pen(koma_engine *k, size_t depth) {
    koma_draw_push(k);
    koma_draw_camera(k, NULL);
    koma_draw_layer(k, (int)depth * KOMA_SCENE_LAYERS);
}

static void draw(koma_engine *k, void *user, void *arg) {
    (void)arg;
    scene_host *host = user;
    const scene_stack *now = &host->state->now;
    if (!now->depth && !host->state->curtain.closed) return;
    size_t first = now->depth ? now->depth - 1 : 0;
    while (first && is_overlay(host, &now->stays[first])) first--;
    for (size_t i = first; i < now->depth; i++) {
        take_pen(k, i - first);
        host->drawn = &now->stays[i];
        koma_scene_call(k, host, host->drawn->key, SCENE_DRAW);
        koma_draw_pop(k);
    }
    host->drawn = NULL;
    take_pen(k, KOMA_MAX_SCENE_DEPTH);
    draw_curtain(k, host->state);
    koma_draw_pop(k);
}

void koma_scene_drawing_start(koma_engine *k, scene_host *host) {
    if (koma_plugin_find(k, "draw")) koma_hook_add(k, KOMA_ON_DRAW, draw, host, DRAW_PRIORITY);
}
