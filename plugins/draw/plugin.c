#include "drawing.h"

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    drawing *self = data;
    self->k = k;
    self->allocator = koma_engine_allocator(k);
    self->canvas = (koma_surface){.slot = SLOT_CANVAS, .per_frame = true};
    self->font.slot = SLOT_FONT;
    koma_draw_textures_start(self);
    koma_draw_frames_start(self);
    koma_draw_captures_start(self);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)k, (void)state;
    drawing *self = data;
    koma_draw_textures_stop(self);
    void *arrays[] = {self->quads.items,   self->runs.items,     self->spare_runs.items,
                      self->targets.items, self->to_clear.items, self->batches.items,
                      self->passes.items,  self->text.items};
    for (size_t i = 0; i < KOMA_COUNT(arrays); i++) koma_free(self->allocator, arrays[i]);
}

koma_draw_stats koma_draw_measure(koma_engine *k) {
    const drawing *self = koma_plugin_data(k, koma_draw_plugin(), KOMA_DRAW | KOMA_HOST, __func__);
    return self ? self->stats : (koma_draw_stats){0};
}

const koma_plugin *koma_draw_plugin(void) {
    static const char *const needs[] = {"assets", NULL};
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "draw",
        .version = KOMA_VERSION,
        .summary = "Sprites, shapes and text",
        .needs = needs,
        .priority = -50,
        .data_size = sizeof(drawing),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
