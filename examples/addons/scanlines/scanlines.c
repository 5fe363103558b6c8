// A wrapper round the renderer, which adds an old television's lines to any game.
//
//     koma run breakout --with examples/addons/scanlines --set scanlines.darkness=0.5
#include <koma/koma.h>

// A draw list may not be changed, so the renderer below gets a longer copy.
typedef struct {
    double darkness;
    KOMA_ARRAY(koma_quad) quads;
    KOMA_ARRAY(koma_batch) batches;
    KOMA_ARRAY(koma_pass) passes;
    koma_draw_list longer;
} scanlines;

static void submit(koma_engine *k, const koma_draw_list *list);
static bool read_frame(koma_engine *k, const koma_surface *to);

// What this table lacks comes from the renderer below.
static const koma_renderer wrapper = {KOMA_WRAPS(koma_renderer), .submit = submit,
                                      .read = read_frame};

static koma_quad line(koma_area game, float top, float bottom, koma_color color) {
    float left = (float)game.x, right = (float)(game.x + game.width);
    return (koma_quad){{{{left, top}, .color = color},
                        {{right, top}, .color = color},
                        {{right, bottom}, .color = color},
                        {{left, bottom}, .color = color}}};
}

// Out of memory, it leaves the list as it is.
static void add_lines(koma_engine *k, scanlines *self, koma_draw_list *list) {
    const koma_allocator *allocator = koma_engine_allocator(k);
    koma_window_view view = koma_window_measure(k);
    const koma_pass *last = &list->passes[list->pass_count - 1];
    size_t rows = (size_t)view.logical_height;
    if (!koma_array_reserve(allocator, &self->quads, list->quad_count + rows) ||
        !koma_array_reserve(allocator, &self->batches, last->batch_count + 1) ||
        !koma_array_reserve(allocator, &self->passes, list->pass_count))
        return;
    for (size_t i = 0; i < list->quad_count; i++) self->quads.items[i] = list->quads[i];
    for (size_t i = 0; i < last->batch_count; i++) self->batches.items[i] = last->batches[i];
    for (size_t i = 0; i < list->pass_count; i++) self->passes.items[i] = list->passes[i];

    // The lower part of each of the game's rows; with no room for that, every other row.
    float step = fmaxf((float)view.game.height / (float)rows, 2);
    koma_color shade = {0, 0, 0, (uint8_t)(255 * self->darkness)};
    uint32_t count = 0;
    for (; count < rows && (float)(count + 1) * step <= (float)view.game.height; count++) {
        float bottom = (float)view.game.y + (float)(count + 1) * step;
        self->quads.items[list->quad_count + count] =
            line(view.game, bottom - floorf(step / 2), bottom, shade);
    }
    self->batches.items[last->batch_count] = (koma_batch){.clip = {0, 0, list->width, list->height},
                                                          .first = (uint32_t)list->quad_count,
                                                          .count = count};
    koma_pass *pass = &self->passes.items[list->pass_count - 1];
    pass->batches = self->batches.items;
    pass->batch_count++;
    list->passes = self->passes.items;
    list->quads = self->quads.items;
    list->quad_count += count;
}

static void submit(koma_engine *k, const koma_draw_list *list) {
    scanlines *self = koma_plugin_data(k, KOMA_PLUGIN_ENTRY(), KOMA_HOST, __func__);
    const koma_renderer *below = KOMA_SERVICE_BELOW(k, koma_renderer, submit, &wrapper);
    self->longer = *list;
    add_lines(k, self, &self->longer);
    if (below) below->submit(k, &self->longer);
}

// A headless renderer keeps no frame to read, so a screenshot is drawn from the longer list.
static bool read_frame(koma_engine *k, const koma_surface *to) {
    const scanlines *self = koma_plugin_data(k, KOMA_PLUGIN_ENTRY(), KOMA_HOST, __func__);
    const koma_renderer *below = KOMA_SERVICE_BELOW(k, koma_renderer, read, &wrapper);
    if (below) return below->read(k, to);
    koma_raster_list(&self->longer, to);
    return true;
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    scanlines *self = data;
    self->darkness = 0.3;
    koma_setting_add(k, &(koma_setting){"scanlines.darkness", "How dark the lines are",
                                        .number = &self->darkness, .max = 1});
    koma_service_add(k, &wrapper.service);
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    const scanlines *self = data;
    koma_free(koma_engine_allocator(k), self->quads.items);
    koma_free(koma_engine_allocator(k), self->batches.items);
    koma_free(koma_engine_allocator(k), self->passes.items);
}

KOMA_PLUGIN(.name = "scanlines", .version = "1.0", .summary = "Draws a television's lines",
            .needs = KOMA_NAMES("draw"), .data_size = sizeof(scanlines), .start = start,
            .stop = stop)
