// The pen: where the next call draws, through which camera, and how it blends.
#include "drawing.h"

void koma_draw_reset_pen(drawing *self, uint32_t stage, int width, int height) {
    self->pen = (pen){.stage = stage,
                      .clip = {0, 0, width, height},
                      .camera.turn.x = 1,
                      .size = {(float)width, (float)height}};
    if (self->unseen && stage >= STAGE_GAME) self->pen.clip = (koma_area){0};
}

// One tool's leftover clip or layer must not spoil the next one's overlay.
static void hand_over_pen(drawing *self) {
    const char *painter = koma_plugin_current(self->k);
    if (painter == self->painter) return;
    self->painter = painter;
    self->depth = 0;
    koma_draw_reset_pen(self, STAGE_OVERLAY, self->view.width, self->view.height);
}

drawing *koma_draw_enter(koma_engine *k, const char *caller) {
    drawing *self = koma_plugin_data(k, koma_draw_plugin(), KOMA_DRAW | KOMA_HOST, caller);
    if (!self || self->phase == PHASE_GAME) return self;
    if (self->phase == PHASE_OVERLAY) hand_over_pen(self);
    if (self->phase != PHASE_CLOSED) return self;
    koma_misuse(k, "%s called %s outside a draw, an overlay or koma_texture_paint",
                koma_plugin_current(k), caller);
    return NULL;
}

bool koma_draw_report_no_memory(drawing *self) {
    return koma_misuse(self->k, "out of memory: some drawing is left out");
}

static texture *use(drawing *self, koma_texture handle, const char *caller) {
    texture *entry = koma_draw_find_texture(self, handle, caller);
    if (!entry || !entry->surface.per_frame || entry->used_frame == self->frame) return entry;
    texture **place = koma_array_push(self->allocator, &self->to_clear);
    if (!place) {
        koma_draw_report_no_memory(self);
        return NULL;
    }
    entry->used_frame = self->frame;
    return *place = entry;
}

const koma_surface *koma_draw_use_texture(drawing *self, koma_texture handle, const char *caller) {
    const texture *entry = use(self, handle, caller);
    if (!entry) return NULL;
    if (&entry->surface != self->pen.target) return &entry->surface;
    koma_misuse(self->k, "%s called %s to draw a texture into itself", koma_plugin_current(self->k),
                caller);
    return NULL;
}

// Goes on with the pen's target in a new stage, after all that has been drawn into others.
static void open_stage(drawing *self, texture *entry) {
    texture **place = entry && self->targets.count < STAGE_GAME
                          ? koma_array_push(self->allocator, &self->targets)
                          : NULL;
    if (place) {
        *place = entry;
        self->pen.stage = (uint32_t)self->targets.count - 1;
    } else {
        if (entry) koma_draw_report_no_memory(self);
        self->pen.clip = (koma_area){0};
    }
}

void koma_draw_target(koma_engine *k, koma_texture handle) {
    drawing *self = koma_draw_enter(k, __func__);
    if (!self) return;
    texture *entry = use(self, handle, __func__);
    if (entry) {
        koma_draw_reset_pen(self, 0, entry->surface.width, entry->surface.height);
        self->pen.target = &entry->surface;
    }
    open_stage(self, entry);
}

void koma_draw_push(koma_engine *k) {
    drawing *self = koma_draw_enter(k, __func__);
    if (!self) return;
    if (self->depth < MAX_PEN_DEPTH)
        self->saved[self->depth] = self->pen;
    else
        koma_misuse(k, "%s called %s more than %d deep", koma_plugin_current(k), __func__,
                    MAX_PEN_DEPTH);
    self->depth++;
}

void koma_draw_pop(koma_engine *k) {
    drawing *self = koma_draw_enter(k, __func__);
    if (!self) return;
    if (!self->depth) {
        koma_misuse(k, "%s called %s with nothing pushed", koma_plugin_current(k), __func__);
        return;
    }
    if (--self->depth >= MAX_PEN_DEPTH) return;
    self->pen = self->saved[self->depth];
    uint32_t stage = self->pen.stage;
    if (stage + 1 < self->targets.count) open_stage(self, self->targets.items[stage]);
}

void koma_draw_layer(koma_engine *k, int layer) {
    drawing *self = koma_draw_enter(k, __func__);
    if (self) self->pen.layer = layer;
}

void koma_draw_blend(koma_engine *k, koma_blend_mode mode) {
    drawing *self = koma_draw_enter(k, __func__);
    if (!self) return;
    if ((unsigned)mode <= KOMA_BLEND_REPLACE)
        self->pen.blend = mode;
    else
        koma_misuse(k, "%s called %s with no such mode", koma_plugin_current(k), __func__);
}

static int clip_edge(float x, int from, int length) {
    return (int)koma_clamp(snap(x), (float)from, (float)(from + length));
}

void koma_draw_clip(koma_engine *k, koma_rect rect) {
    drawing *self = koma_draw_enter(k, __func__);
    if (!self) return;
    koma_area old = self->pen.clip;
    int left = clip_edge(rect.x, old.x, old.width), top = clip_edge(rect.y, old.y, old.height);
    int width = clip_edge(rect.x + rect.w, old.x, old.width) - left;
    int height = clip_edge(rect.y + rect.h, old.y, old.height) - top;
    self->pen.clip =
        width > 0 && height > 0 ? (koma_area){left, top, width, height} : (koma_area){0};
}

// The shift is whole pixels, so that things which stand still never move against each other.
static transform camera_transform(const koma_camera *camera, koma_vec2 size) {
    if (!camera) return (transform){.turn.x = 1};
    float zoom = camera->zoom != 0 ? camera->zoom : 1;
    koma_vec2 turn = camera->angle != 0 ? koma_vec2_polar(-camera->angle, zoom) : koma_xy(zoom, 0);
    koma_vec2 center = turn_by(camera->center, turn);
    if (camera->angle == 0) center = koma_xy(snap(center.x), snap(center.y));
    return (transform){turn, {floorf(size.x / 2) - center.x, floorf(size.y / 2) - center.y}};
}

void koma_draw_camera(koma_engine *k, const koma_camera *camera) {
    drawing *self = koma_draw_enter(k, __func__);
    if (self) self->pen.camera = camera_transform(camera, self->pen.size);
}

koma_vec2 koma_camera_to_screen(const koma_camera *camera, koma_vec2 size, koma_vec2 world) {
    transform view = camera_transform(camera, size);
    return transform_point(&view, world);
}

koma_vec2 koma_camera_to_world(const koma_camera *camera, koma_vec2 size, koma_vec2 screen) {
    transform view = camera_transform(camera, size);
    float square = koma_vec2_dot(view.turn, view.turn);
    return turn_by(koma_vec2_sub(screen, view.shift),
                   koma_xy(view.turn.x / square, -view.turn.y / square));
}

koma_vec2 koma_draw_size(koma_engine *k) {
    drawing *self = koma_plugin_data(k, koma_draw_plugin(), KOMA_DRAW | KOMA_HOST, __func__);
    if (!self) return koma_xy(0, 0);
    if (self->phase == PHASE_OVERLAY) hand_over_pen(self);
    if (self->phase != PHASE_CLOSED) return self->pen.size;
    koma_window_view view = koma_window_measure(k);
    return koma_xy((float)view.logical_width, (float)view.logical_height);
}
