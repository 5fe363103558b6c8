// A frame's life: recording the game and the overlay, putting the runs in order, and handing the
// list to the renderer.
#include "drawing.h"

#include <koma/hook.h>
#include <koma/setting.h>

#include <limits.h>

void koma_draw_begin(drawing *self, phase next) {
    self->phase = next;
    self->frame++;
    self->depth = 0;
    self->quads.count = self->runs.count = self->targets.count = self->to_clear.count = 0;
}

static void merge(const run *from, run *to, size_t start, size_t middle, size_t end) {
    for (size_t i = start, left = start, right = middle; i < end; i++) {
        bool take_left = left < middle && (right == end || from[left].order <= from[right].order);
        to[i] = from[take_left ? left++ : right++];
    }
}

// The end of the stretch from `start` that is already in order.
static size_t ordered_until(const run *runs, size_t start, size_t count) {
    while (start + 1 < count && runs[start].order <= runs[start + 1].order) start++;
    return start < count ? start + 1 : count;
}

// A merge sort, as the order of equal runs must hold, and qsort may allocate.
static bool sort_runs(drawing *self) {
    size_t count = self->runs.count;
    while (ordered_until(self->runs.items, 0, count) < count) {
        self->spare_runs.count = 0;
        if (!koma_array_reserve(self->allocator, &self->spare_runs, self->runs.capacity))
            return false;
        run *from = self->runs.items;
        for (size_t start = 0, end; start < count; start = end) {
            size_t middle = ordered_until(from, start, count);
            end = ordered_until(from, middle, count);
            merge(from, self->spare_runs.items, start, middle, end);
        }
        // Both have at least the capacity that `runs` records.
        self->runs.items = self->spare_runs.items;
        self->spare_runs.items = from;
        self->spare_runs.capacity = self->runs.capacity;
    }
    return true;
}

// Makes a pass of the runs from `*next` up to `last_stage`. A tool may have freed or resized a
// texture since they were recorded.
static koma_pass take_pass(drawing *self, size_t *next, uint32_t last_stage, koma_area bounds) {
    koma_pass pass = {.batches = self->batches.items + self->batches.count};
    for (; *next < self->runs.count && stage_of(&self->runs.items[*next]) <= last_stage; ++*next) {
        koma_batch batch = self->runs.items[*next].batch;
        if (batch.clip.x + batch.clip.width > bounds.width ||
            batch.clip.y + batch.clip.height > bounds.height)
            batch.clip = koma_area_intersect(batch.clip, bounds);
        if (!batch.clip.width || (batch.texture && !batch.texture->pixels)) continue;
        self->batches.items[self->batches.count++] = batch;
        pass.batch_count++;
    }
    return pass;
}

static void add_pass(drawing *self, koma_pass pass, const koma_surface *target, bool clear) {
    pass.target = target;
    pass.clear = clear;
    if (!target || target->pixels) self->passes.items[self->passes.count++] = pass;
}

// Starts the list with the passes into textures, and returns the index of the first other run.
static size_t add_texture_passes(drawing *self, bool with_kept) {
    self->batches.count = self->passes.count = 0;
    for (size_t i = 0; i < self->to_clear.count; i++) {
        const koma_surface *surface = &self->to_clear.items[i]->surface;
        if (surface->per_frame) add_pass(self, (koma_pass){0}, surface, true);
    }
    size_t next = 0;
    for (uint32_t stage = 0; stage < self->targets.count; stage++) {
        const koma_surface *target = &self->targets.items[stage]->surface;
        koma_pass pass = take_pass(self, &next, stage, whole_area(target));
        if (pass.batch_count && (with_kept || target->per_frame))
            add_pass(self, pass, target, false);
    }
    return next;
}

// How many of the passes it takes to have every per-frame texture that a kept one is drawn from.
static size_t passes_feeding_kept(const drawing *self) {
    size_t count = 0;
    for (size_t i = 0; i < self->passes.count; i++) {
        const koma_pass *pass = &self->passes.items[i];
        for (size_t j = 0; !pass->target->per_frame && j < pass->batch_count; j++)
            if (pass->batches[j].texture && pass->batches[j].texture->per_frame) count = i;
    }
    return count;
}

// Kept textures are drawn here, not by the renderer, so that no lost device takes them along.
static void paint_kept_textures(drawing *self) {
    add_texture_passes(self, true);
    size_t feeding = passes_feeding_kept(self);
    for (size_t i = 0; i < self->passes.count; i++) {
        const koma_pass *pass = &self->passes.items[i];
        koma_surface *target = (koma_surface *)pass->target;
        if (target->per_frame && i >= feeding) continue;
        koma_raster_pass(pass, self->quads.items, target);
        target->cutout = false;
        if (!target->per_frame) koma_draw_touch_surface(self, target, whole_area(target));
    }
}

bool koma_draw_end(drawing *self) {
    self->phase = PHASE_CLOSED;
    self->batches.count = self->passes.count = 0;
    size_t passes = self->to_clear.count + self->targets.count + 2;
    if (!sort_runs(self) ||
        !koma_array_reserve(self->allocator, &self->batches, self->runs.count + 1) ||
        !koma_array_reserve(self->allocator, &self->passes, passes))
        return koma_draw_report_no_memory(self);
    if (self->targets.count) paint_kept_textures(self);
    return true;
}

static bool is_scaled(const koma_window_view *view) {
    return view->width != view->logical_width || view->height != view->logical_height;
}

koma_draw_list koma_draw_build(drawing *self, koma_capture what) {
    const koma_window_view *view = &self->view;
    koma_area game = {0, 0, view->logical_width, view->logical_height};
    koma_area window =
        what == KOMA_CAPTURE_GAME ? game : (koma_area){0, 0, view->width, view->height};
    size_t next = add_texture_passes(self, false);
    bool through_canvas = what == KOMA_CAPTURE_WINDOW && is_scaled(view);
    if (through_canvas)
        add_pass(self, take_pass(self, &next, STAGE_GAME, whole_area(&self->canvas)), &self->canvas,
                 true);
    uint32_t last_stage = what == KOMA_CAPTURE_GAME ? STAGE_GAME : STAGE_OVERLAY;
    add_pass(self, take_pass(self, &next, last_stage, window), NULL, !through_canvas);
    return (koma_draw_list){window.width,       window.height,     self->passes.items,
                            self->passes.count, self->quads.items, self->quads.count};
}

static void add_view_part(drawing *self, const koma_surface *source, koma_area area) {
    koma_rect place = {(float)area.x, (float)area.y, (float)area.width, (float)area.height};
    koma_color color = source ? koma_rgb(0xffffff) : koma_rgb(0);
    if (area.width > 0 && area.height > 0)
        koma_draw_add_box(
            self,
            &(box){.texture = source, .place = place, .source = {0, 0, 1, 1}, .color = color});
}

// The scaled game and the bars around it. Together they cover the window, which saves clearing it.
static void add_view(drawing *self) {
    const koma_window_view *view = &self->view;
    koma_surface *canvas = &self->canvas;
    if ((canvas->width != view->logical_width || canvas->height != view->logical_height) &&
        !koma_draw_resize_surface(self, canvas, view->logical_width, view->logical_height))
        koma_draw_report_no_memory(self);
    canvas->smooth = view->smooth;

    koma_area game = view->game;
    int right = game.x + game.width, bottom = game.y + game.height;
    koma_draw_reset_pen(self, STAGE_VIEW, view->width, view->height);
    self->pen.blend = KOMA_BLEND_REPLACE;
    add_view_part(self, canvas, game);
    add_view_part(self, NULL, (koma_area){0, 0, view->width, game.y});
    add_view_part(self, NULL, (koma_area){0, game.y, game.x, game.height});
    add_view_part(self, NULL, (koma_area){right, game.y, view->width - right, game.height});
    add_view_part(self, NULL, (koma_area){0, bottom, view->width, view->height - bottom});
}

// Building lists that nobody sees would take most of an unpaced headless run. One in so many is
// still built, so that a game which outgrows the limits of a frame is told.
static bool goes_unseen(drawing *self) {
    enum { FRAMES_PER_LIST = 64 };
    if (*self->realtime || self->capture) return false;
    const koma_renderer *renderer = KOMA_SERVICE(self->k, koma_renderer, submit);
    return (!renderer || renderer->discards) && self->unseen_frames++ % FRAMES_PER_LIST != 0;
}

static void on_draw(koma_engine *k, void *user, void *arg) {
    (void)arg;
    drawing *self = user;
    koma_draw_begin(self, PHASE_GAME);
    self->unseen = goes_unseen(self);
    self->view = koma_window_measure(k);
    koma_draw_reset_pen(self, STAGE_GAME, self->view.logical_width, self->view.logical_height);
}

static void on_overlay(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    drawing *self = user;
    if (self->phase != PHASE_GAME) return;
    if (is_scaled(&self->view)) add_view(self);
    self->phase = PHASE_OVERLAY;
    self->painter = NULL;
}

// The renderer has now seen these textures, so later changes count from here.
static void mark_uploaded(drawing *self) {
    for (size_t i = 0; i < self->batches.count; i++) {
        koma_surface *surface = (koma_surface *)self->batches.items[i].texture;
        if (!surface) continue;
        surface->base_revision = surface->revision;
        surface->dirty = (koma_area){0};
    }
}

static void on_render(koma_engine *k, void *user, void *arg) {
    (void)arg;
    drawing *self = user;
    if (self->phase != PHASE_OVERLAY || !koma_draw_end(self)) return;
    koma_draw_list list = koma_draw_build(self, KOMA_CAPTURE_WINDOW);
    if (!self->unseen) {
        self->stats.quads = list.quad_count;
        self->stats.batches = self->batches.count;
    }
    const koma_renderer *renderer = KOMA_SERVICE(k, koma_renderer, submit);
    if (renderer) renderer->submit(k, &list);
    mark_uploaded(self);
    if (self->capture) koma_draw_take_capture(self, &list);
}

void koma_draw_frames_start(drawing *self) {
    self->realtime = koma_setting_find(self->k, "loop.realtime")->boolean;
    koma_hook_add(self->k, KOMA_ON_DRAW, on_draw, self, INT_MIN);
    koma_hook_add(self->k, KOMA_ON_OVERLAY, on_overlay, self, INT_MIN);
    koma_hook_add(self->k, KOMA_ON_RENDER, on_render, self, 0);
}

bool koma_texture_paint(koma_engine *k, koma_texture handle,
                        void (*paint)(koma_engine *k, void *user), void *user) {
    drawing *self = koma_plugin_data(k, koma_draw_plugin(), KOMA_HOST, __func__);
    const texture *entry = self ? koma_draw_find_texture(self, handle, __func__) : NULL;
    if (!entry) return false;
    if (entry->surface.per_frame)
        return koma_misuse(k, "%s called %s with a per-frame texture, which keeps nothing",
                           koma_plugin_current(k), __func__);
    bool is_outermost = self->phase == PHASE_CLOSED;
    if (is_outermost) {
        koma_draw_begin(self, PHASE_PAINT);
        koma_draw_reset_pen(self, STAGE_GAME, 0, 0);
    }
    koma_draw_push(k);
    koma_draw_target(k, handle);
    paint(k, user);
    koma_draw_pop(k);
    return !is_outermost || koma_draw_end(self);
}
