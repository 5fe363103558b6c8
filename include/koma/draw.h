// The `draw` plugin: sprites, shapes and text.
//
//     koma_draw_sprite(k, g->ship, g->at, &(koma_sprite_style){.centered = true, .angle = 1});
//     koma_draw_text(k, koma_xy(4, 4), "Score %d", g->score);
//
// The koma_draw_ calls add to a list that is rendered when the frame is complete. In KOMA_ON_DRAW
// they draw the game, in logical pixels, which are then scaled to fit the window. In
// KOMA_ON_OVERLAY they draw on top of that, in window pixels. A NULL style, and each zeroed field
// of one, means the default.
#ifndef KOMA_DRAW_H
#define KOMA_DRAW_H

#include <koma/image.h>
#include <koma/math.h>
#include <koma/plugin.h>

KOMA_BEGIN_C

KOMA_API const koma_plugin *koma_draw_plugin(void);

// Textures, which need no window. Loading and painting are for a start or the host world. A cache
// may also create, update and free them while drawing; the whole frame shows the latest pixels.

// A handle may be kept in state: it is the same in every run, whichever other plugins are on, and
// again when its plugin restarts. Zeroed names nothing, and is what a failure returns.
typedef struct koma_texture {
    uint32_t key, generation;
} koma_texture;

typedef struct koma_texture_desc {
    // Loads this PNG asset, and again whenever its file changes. Otherwise:
    const char *asset;
    int width, height;
    const void *pixels; // laid out as in koma_image, and copied; NULL is clear
    const char *name;   // optional: making the same name again replaces it, under the same handle

    bool smooth;    // blends between pixels when scaled, rotated or placed between them
    bool per_frame; // a target that starts every frame clear, so that it can stay on the GPU
} koma_texture_desc;

KOMA_API koma_texture koma_texture_create(koma_engine *k, const koma_texture_desc *desc);
// Loads a PNG asset. Loading it again gives the same handle.
KOMA_API koma_texture koma_texture_load(koma_engine *k, const char *asset);
// Replaces the pixels of `area`, or of the whole texture if that is zeroed. `pixels` holds just
// those rows.
KOMA_API bool koma_texture_update(koma_engine *k, koma_texture texture, koma_area area,
                                  const void *pixels);
// Calls `paint`, whose koma_draw_ calls go into the texture, at once and to stay.
KOMA_API bool koma_texture_paint(koma_engine *k, koma_texture texture,
                                 void (*paint)(koma_engine *k, void *user), void *user);
// Optional, as textures go with the engine. A zeroed handle is fine.
KOMA_API void koma_texture_free(koma_engine *k, koma_texture texture);
// Whether the handle names a texture, and its size in pixels. Any world.
KOMA_API bool koma_texture_exists(koma_engine *k, koma_texture texture);
KOMA_API koma_vec2 koma_texture_size(koma_engine *k, koma_texture texture);

// Sprites. Unless it is rotated or smooth, a sprite lands on whole pixels.

typedef struct koma_sprite_style {
    koma_area source;    // the part of the texture to draw; all of it by default
    koma_vec2 origin;    // the pixel of that part which lands on `at`, and which it turns about
    bool centered;       // counts `origin` from the middle, not from the top left
    bool flip_x, flip_y; // mirrors the picture in place; a negative scale mirrors about `origin`
    koma_vec2 scale;     // {0, 0} means {1, 1}
    float angle;         // radians, clockwise
    koma_color tint;     // multiplies the colours; zeroed means white
    float fade;          // from 0 to 1, which is invisible
    koma_color flash;    // covers the sprite's own shape, as strongly as its alpha says
} koma_sprite_style;

KOMA_API void koma_draw_sprite(koma_engine *k, koma_texture texture, koma_vec2 at,
                               const koma_sprite_style *style);

// Shapes. A pixel is covered when its centre is. Outlines lie inside their shape.

// Sets every pixel within the clip, whatever the camera. As the first thing drawn on a target, it
// lies under every layer. Each frame starts black.
KOMA_API void koma_draw_clear(koma_engine *k, koma_color color);
KOMA_API void koma_draw_rect(koma_engine *k, koma_rect rect, koma_color color);
KOMA_API void koma_draw_rect_outline(koma_engine *k, koma_rect rect, float thickness,
                                     koma_color color);
KOMA_API void koma_draw_line(koma_engine *k, koma_vec2 from, koma_vec2 to, float thickness,
                             koma_color color);
KOMA_API void koma_draw_circle(koma_engine *k, koma_vec2 center, float radius, koma_color color);
KOMA_API void koma_draw_circle_outline(koma_engine *k, koma_vec2 center, float radius,
                                       float thickness, koma_color color);
KOMA_API void koma_draw_triangle(koma_engine *k, koma_vec2 a, koma_vec2 b, koma_vec2 c,
                                 koma_color color);

typedef struct koma_vertex {
    koma_vec2 at;
    koma_color color; // as it is: white leaves a texture unchanged
    koma_vec2 source; // in the texture's pixels
} koma_vertex;

// Each three vertices are a triangle, with colours blended across it. `texture` may be zeroed.
KOMA_API void koma_draw_triangles(koma_engine *k, koma_texture texture, const koma_vertex *vertices,
                                  size_t count);

// Text: UTF-8, formatted as by printf, in the built-in font. "\n" starts a new line.

// Every character takes one cell of this size. Capitals fill 5 x 7 of it, from the second row.
enum { KOMA_FONT_WIDTH = 6, KOMA_FONT_HEIGHT = 10 };

typedef enum koma_align { KOMA_ALIGN_LEFT, KOMA_ALIGN_CENTER, KOMA_ALIGN_RIGHT } koma_align;

typedef struct koma_text_style {
    koma_color color;  // zeroed means white
    koma_color shadow; // one font pixel down and to the right
    float fade;        // from 0 to 1, which is invisible
    float scale;       // 0 means 1
    koma_align align;  // which point of each line's top edge is at `at.x`
    float wrap;        // breaks lines, between words where it can, to fit this width
} koma_text_style;

KOMA_API void koma_draw_text(koma_engine *k, koma_vec2 at, const char *format, ...)
    KOMA_PRINTF(3, 4);
KOMA_API void koma_draw_text_styled(koma_engine *k, koma_vec2 at, const koma_text_style *style,
                                    const char *format, ...) KOMA_PRINTF(4, 5);
// The size of the cells that `text` would take.
KOMA_API koma_vec2 koma_draw_text_size(const koma_text_style *style, const char *text);

// The pen: what applies to the calls that follow. It starts afresh for each frame's game, and for
// each plugin's overlay.

typedef enum koma_blend_mode {
    KOMA_BLEND_NORMAL,
    KOMA_BLEND_ADD,      // lightens: fire, glows
    KOMA_BLEND_MULTIPLY, // darkens: shadows, light maps
    KOMA_BLEND_REPLACE,  // overwrites, alpha too: cuts holes in a target
} koma_blend_mode;

typedef struct koma_camera {
    koma_vec2 center; // the point of the world that is in the middle of the target
    float zoom;       // 0 means 1
    float angle;      // turning the camera clockwise turns the world the other way
} koma_camera;

// Higher layers cover lower ones; within one, later calls cover earlier ones. The first is 0.
KOMA_API void koma_draw_layer(koma_engine *k, int layer);
KOMA_API void koma_draw_blend(koma_engine *k, koma_blend_mode mode);
// Looks through a camera; NULL goes back to the target's own pixels.
KOMA_API void koma_draw_camera(koma_engine *k, const koma_camera *camera);
// Narrows the clip to `rect`, in the target's pixels, until the next koma_draw_pop.
KOMA_API void koma_draw_clip(koma_engine *k, koma_rect rect);
// Draws into a texture, with a fresh pen, until the next koma_draw_pop. Textures are drawn into in
// the order of these calls, and all before the screen.
KOMA_API void koma_draw_target(koma_engine *k, koma_texture texture);
// Saves and restores the pen, up to 32 deep.
KOMA_API void koma_draw_push(koma_engine *k);
KOMA_API void koma_draw_pop(koma_engine *k);

// The size of what is being drawn on; outside a frame, the logical size. Drawing or host.
KOMA_API koma_vec2 koma_draw_size(koma_engine *k);
// Between the world and a target of that `size`, as for a mouse position. Any world.
KOMA_API koma_vec2 koma_camera_to_screen(const koma_camera *camera, koma_vec2 size,
                                         koma_vec2 world);
KOMA_API koma_vec2 koma_camera_to_world(const koma_camera *camera, koma_vec2 size,
                                        koma_vec2 screen);

// Looking at the result. Host, outside a frame.

typedef enum koma_capture {
    KOMA_CAPTURE_WINDOW, // what the player sees, with the overlay
    KOMA_CAPTURE_GAME,   // the game alone, at its logical size
} koma_capture;

// Renders a frame now into a new image, for koma_image_free with the engine's allocator.
KOMA_API bool koma_draw_capture(koma_engine *k, koma_capture what, koma_image *image);

typedef struct koma_draw_stats {
    size_t quads, batches; // in the last frame whose list was built
    size_t textures, texture_bytes;
} koma_draw_stats;

KOMA_API koma_draw_stats koma_draw_measure(koma_engine *k);

KOMA_END_C

#endif
