// The draw plugin's data, and what its files share.
#ifndef PLUGINS_DRAW_DRAWING_H
#define PLUGINS_DRAW_DRAWING_H

#include <koma/file.h>
#include <koma/renderer.h>
#include <koma/window.h>

enum { MAX_PEN_DEPTH = 32, MAX_TEXTURES = 16384, MAX_QUADS = 1 << 22 };

// An entry outlives its texture, to remember the generation, so pointers to it never dangle.
typedef struct {
    koma_surface surface; // first, so that a surface leads back here; no pixels once freed
    koma_texture handle;
    char *name; // NULL if it has none
    bool is_asset;
    uint32_t owner;      // the key of the name of the plugin that made it
    bool orphaned;       // that plugin stopped, and gets the same handle if it starts again
    uint64_t used_frame; // the last frame to use it, if it is per-frame
} texture;

// What is drawn on, in the order of drawing. Lower stages are indices into `targets`.
enum { STAGE_GAME = MAX_QUADS, STAGE_VIEW, STAGE_OVERLAY };

// Turns and scales by `turn`, as complex numbers multiply, then moves by `shift`.
typedef struct {
    koma_vec2 turn, shift;
} transform;

typedef struct {
    uint32_t stage;
    int layer;
    koma_blend_mode blend;
    koma_area clip;
    transform camera;
    koma_vec2 size;
    const koma_surface *target; // NULL on the screen
} pen;

typedef struct {
    uint64_t order; // the stage, then the layer
    koma_batch batch;
} run;

static inline uint32_t stage_of(const run *entry) { return (uint32_t)(entry->order >> 32); }

typedef enum { PHASE_CLOSED, PHASE_GAME, PHASE_OVERLAY, PHASE_PAINT } phase;

typedef struct {
    koma_capture what;
    koma_image *image;
    bool done;
} capture;

typedef struct {
    koma_engine *k;
    const koma_allocator *allocator;

    KOMA_ARRAY(texture *) textures; // by key
    texture *recent;                // the last one looked up
    koma_surface canvas;            // the game, when it has to be scaled to the window
    koma_surface font;
    uint64_t revisions;

    phase phase;
    uint64_t frame;
    const bool *realtime; // the loop's setting
    bool unseen;          // the screen's clip is empty, so calls are checked but leave no quads
    unsigned unseen_frames;
    koma_window_view view;
    const char *painter; // the plugin whose overlay has the pen
    pen pen, saved[MAX_PEN_DEPTH];
    int depth; // goes on counting past the limit, so that pops still match

    KOMA_ARRAY(koma_quad) quads;
    KOMA_ARRAY(run) runs, spare_runs;
    KOMA_ARRAY(texture *) targets;  // one for each koma_draw_target of this frame
    KOMA_ARRAY(texture *) to_clear; // the per-frame textures that it uses
    KOMA_ARRAY(koma_batch) batches;
    KOMA_ARRAY(koma_pass) passes;
    KOMA_ARRAY(char) text;

    koma_draw_stats stats;
    capture *capture;
    koma_path screenshot, next_screenshot;
} drawing;

enum { SLOT_CANVAS, SLOT_FONT, SLOT_FIRST_TEXTURE };

static inline koma_area whole_area(const koma_surface *surface) {
    return (koma_area){0, 0, surface->width, surface->height};
}

// The part of a surface that a caller's `area` means: zeroed is all of it. False if it sticks out.
static inline bool resolve_area(const koma_surface *surface, koma_area *area) {
    if (!area->x && !area->y && !area->width && !area->height) *area = whole_area(surface);
    return area->x >= 0 && area->y >= 0 && area->width >= 0 && area->height >= 0 &&
           area->width <= surface->width - area->x && area->height <= surface->height - area->y;
}

static inline bool color_is_zero(koma_color color) {
    return !(color.r | color.g | color.b | color.a);
}

// Whether nothing drawn now could show, so that its geometry need not be worked out.
static inline bool is_clipped_away(const drawing *self) { return !self->pen.clip.width; }

// The product of two fractions of 255, rounded to nearest.
static inline uint8_t times(unsigned a, unsigned b) { return (uint8_t)((a * b + 127) / 255); }

static inline koma_color premultiply(koma_color c) {
    if (c.a == 255) return c;
    return (koma_color){times(c.r, c.a), times(c.g, c.a), times(c.b, c.a), c.a};
}

static inline uint32_t color_to_pixel(koma_color c) {
    return (uint32_t)c.a << 24 | (uint32_t)c.r << 16 | (uint32_t)c.g << 8 | c.b;
}

// The premultiplied colour of a style's `color` and `fade`.
static inline koma_color style_color(koma_color color, float fade) {
    if (color_is_zero(color)) color = (koma_color){255, 255, 255, 255};
    if (fade > 0) color.a = (uint8_t)lrintf((float)color.a * koma_max(1 - fade, 0));
    return premultiply(color);
}

static inline koma_vec2 turn_by(koma_vec2 v, koma_vec2 turn) {
    return koma_xy(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

static inline koma_vec2 transform_point(const transform *by, koma_vec2 point) {
    return koma_vec2_add(turn_by(point, by->turn), by->shift);
}

// To the nearest whole number, with halves going up. The nudge breaks those ties, and the sum then
// rounds in two additions, where floorf takes a dozen steps on CPUs that lack an instruction for
// it.
static inline float snap(float x) {
    const double rounder = 0x1.8p52;
    double sum = (double)x + 0x1p-20 + rounder;
    return (float)(sum - rounder);
}

// texture.c
// The live texture of a handle; otherwise reports the misuse of `caller`.
texture *koma_draw_find_texture(drawing *self, koma_texture handle, const char *caller);
// Gives a surface clear pixels of a new size. False, and no change, when memory runs out.
bool koma_draw_resize_surface(drawing *self, koma_surface *surface, int width, int height);
void koma_draw_touch_surface(drawing *self, koma_surface *surface, koma_area area);
void koma_draw_textures_start(drawing *self);
void koma_draw_textures_stop(drawing *self);

// pen.c
// The plugin's data if drawing is allowed now; otherwise reports the misuse of `caller`.
drawing *koma_draw_enter(koma_engine *k, const char *caller);
// Returns false. It is logged once, though it may happen in every frame.
bool koma_draw_report_no_memory(drawing *self);
void koma_draw_reset_pen(drawing *self, uint32_t stage, int width, int height);
// The surface to sample or draw on in this frame, or NULL after reporting a misuse.
const koma_surface *koma_draw_use_texture(drawing *self, koma_texture handle, const char *caller);

// quad.c
// A rectangle of a texture, or of plain colour, that turns about a point of the world.
typedef struct {
    const koma_surface *texture;
    koma_vec2 at;
    koma_rect place;  // from `at`; a negative size mirrors it
    koma_rect source; // from 0 to 1
    float angle;
    koma_color color; // premultiplied
    bool flash;       // adds the texture's silhouette
} box;

void koma_draw_add_box(drawing *self, const box *shape);
// Adds a quad in the target's pixels, unless it is outside the clip.
void koma_draw_add_quad(drawing *self, const koma_surface *source, bool flash,
                        const koma_quad *quad);

// frame.c
void koma_draw_begin(drawing *self, phase next);
// Closes the recording, and draws into the textures that keep their pixels.
bool koma_draw_end(drawing *self);
// The recording as a list, for the window or for the game alone. Valid until the next call.
koma_draw_list koma_draw_build(drawing *self, koma_capture what);
void koma_draw_frames_start(drawing *self);

// capture.c
void koma_draw_take_capture(drawing *self, const koma_draw_list *list);
void koma_draw_captures_start(drawing *self);

// raster.c
void koma_raster_pass(const koma_pass *pass, const koma_quad *quads, const koma_surface *target);

// font.c
// A character's place in the font's surface. `mark` is an accent to draw with it, or 0.
typedef struct {
    int cell, mark, mark_rise;
} glyph;

enum { FONT_COLUMNS = 12 };

glyph koma_draw_find_glyph(uint32_t character);
// The font's surface, made on first use. NULL when memory runs out.
const koma_surface *koma_draw_font(drawing *self);

#endif
